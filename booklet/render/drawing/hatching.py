"""Hatching that looks drawn by hand.

Tufts of parallel strokes stand on a jittered lattice, and each stroke is cut off where a
neighbouring tuft is nearer. All chance here is a hash of position and a `salt`, so rock is
hatched alike whatever else is on the map.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points
from booklet.render.drawing.sketch import turned

Cells = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Lengths are in steps of the lattice.
STROKE_OFFSETS = np.array((-1.5, -0.5, 0.5, 1.5)) * 0.245  # sideways, from a tuft's centre
LONGEST_HALF_STROKE = 0.75
SHORTEST_STROKE = 0.2
TUFT_JITTER = 0.7  # the side of the square in which a tuft's centre may fall
SCATTER_JITTER = 0.3
ANGLE_JITTER = 0.8  # of the 60 degrees that part one tuft's slope from its neighbour's
FRINGE_SHARE = 0.35  # of the tufts in a fringe, those that are drawn
WOBBLE_CELLS = 8  # to a unit of length; points in the same cell wobble alike
NEARLY_ZERO = 1e-6
NEIGHBOURS = np.array([(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)])


def noise(cells: Cells, salt: int) -> Points:
    """A fraction for each pair of whole numbers. The large factors serve only to mix the bits."""
    mixed = cells[..., 0] * 374_761_393 + cells[..., 1] * 668_265_263
    mixed = (mixed + (salt % 65_521) * 2_246_822_519) & 0xFFFFFFFF
    mixed = ((mixed ^ (mixed >> 13)) * 1_274_126_177) & 0xFFFFFFFF
    return ((mixed ^ (mixed >> 16)) & 0xFFFF) / 65_536.0


def jitter(cells: Cells, salt: int) -> Points:
    """A step of up to a half in x and in y, for each pair of whole numbers."""
    return np.stack((noise(cells, salt), noise(cells, salt + 1)), axis=-1) - 0.5


def wobbled(points: Points, by: float, salt: int) -> Points:
    """The points as an unsteady hand would place them. Lines that meet still meet."""
    cells = np.rint(points * WOBBLE_CELLS).astype(np.int64)
    return points + jitter(cells, salt) * by


def crossings(rings: list[Points], gap: float, angle: float) -> Points:
    """Where parallels, at whole multiples of `gap` from the origin, cross some lines or rings.

    All is turned so that the parallels are level. The points come in order along each of them.
    """
    edges = np.concatenate([np.stack((ring[:-1], ring[1:]), axis=1) for ring in rings])
    edges = edges @ turned(-angle, 1)
    (x0, y0), (x1, y1) = edges.transpose(1, 2, 0)
    lowest, highest = edges[..., 1].min(), edges[..., 1].max()
    heights = gap * np.arange(np.ceil(lowest / gap), highest / gap)[:, None]
    line, edge = np.nonzero((y0 <= heights) != (y1 <= heights))
    y = heights[line, 0]
    x = x0[edge] + (y - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    points: Points = np.column_stack((x, y))[np.lexsort((x, y))] @ turned(angle, 1)
    return points


def ruled(rings: list[Points], gap: float, angle: float) -> Points:
    """Parallel strokes inside the rings. Along each parallel, the crossings pair off."""
    return crossings(rings, gap, angle).reshape(-1, 2, 2)


def stations(lines: list[Points], gap: float) -> tuple[Points, Points]:
    """Points about `gap` apart along the lines, and the direction of its line at each."""
    points, directions = [np.empty((0, 2))], [np.empty((0, 2))]
    for line in lines:
        run = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
        count = round(run[-1] / gap)
        if not count:
            continue
        marks = np.linspace(0, run[-1], count + 1)
        ends = np.column_stack([np.interp(marks, run, axis) for axis in line.T])
        steps = np.diff(ends, axis=0)
        points.append(ends[:-1] + steps / 2)
        directions.append(steps / np.maximum(np.hypot(*steps.T), NEARLY_ZERO)[:, None])
    return np.concatenate(points), np.concatenate(directions)


def _centres(cells: Cells, salt: int) -> Points:
    return cells + jitter(cells, salt) * TUFT_JITTER


def cells_over(area: BaseGeometry, spacing: float) -> Cells:
    """The cells of a lattice that covers the box round the area."""
    left, bottom, right, top = np.array(area.bounds) / spacing
    lattice = np.mgrid[int(left) - 1 : int(right) + 2, int(bottom) - 1 : int(top) + 2]
    return lattice.reshape(2, -1).T


def scatter(area: BaseGeometry, spacing: float, salt: int) -> Points:
    """Points in the area, in staggered rows, that look loose but never come close together."""
    cells = cells_over(area, spacing)
    points = cells + jitter(cells, salt) * SCATTER_JITTER
    points[:, 0] += cells[:, 1] % 2 / 2
    points *= spacing
    inside: Points = points[shapely.contains_xy(area, points[:, 0], points[:, 1])]
    return inside


def tufts(
    area: BaseGeometry,
    spacing: float,
    salt: int,
    fringe: BaseGeometry | None = None,
    keep_off: Sequence[BaseGeometry] = (),
) -> Cells:
    """The lattice cells whose tufts stand in `area`, and some of those in a `fringe` beyond it.

    None stands in a shape of `keep_off`. That is quicker than cutting those shapes out first.
    """
    cells = cells_over(fringe or area, spacing)
    x, y = (_centres(cells, salt) * spacing).T
    shapely.prepare(area)
    chosen = shapely.contains_xy(area, x, y)
    if fringe:
        shapely.prepare(fringe)
        lucky = noise(cells, salt + 3) < FRINGE_SHARE
        chosen |= shapely.contains_xy(fringe, x, y) & lucky
    for shape in keep_off:
        shapely.prepare(shape)
        chosen &= ~shapely.contains_xy(shape, x, y)
    kept: Cells = cells[chosen]
    return kept


def directions(cells: Cells, salt: int) -> Points:
    """The way that each tuft's strokes run. Neighbours differ, so that tufts never merge."""
    sixths = (cells[:, 0] + 2 * cells[:, 1]) % 3 + noise(cells, salt + 2) * ANGLE_JITTER
    angle = sixths * np.pi / 3
    return np.column_stack((np.cos(angle), np.sin(angle)))


def hatch(cells: Cells, spacing: float, salt: int) -> Points:
    """Two-point strokes for each tuft.

    A stroke runs both ways from its middle until it meets the line halfway to a neighbouring
    tuft. The arrays are indexed by tuft (t), stroke (s), neighbour (n) and coordinate (c).
    """
    centres = _centres(cells, salt)
    to_neighbour = _centres(cells[:, None] + NEIGHBOURS, salt) - centres[:, None]
    along = directions(cells, salt)
    sideways = along[:, None, ::-1] * (-1, 1)
    middles = sideways * STROKE_OFFSETS[:, None]

    halfway = np.square(to_neighbour).sum(axis=2)[:, None] / 2
    clearance = halfway - np.einsum("tsc,tnc->tsn", middles, to_neighbour)
    approach = np.einsum("tc,tnc->tn", along, to_neighbour)[:, None]
    limit = clearance / np.where(np.abs(approach) < NEARLY_ZERO, NEARLY_ZERO, approach)
    forward = np.where(approach > 0, limit, LONGEST_HALF_STROKE).min(axis=2)
    backward = np.where(approach < 0, limit, -LONGEST_HALF_STROKE).max(axis=2)

    from_middle = np.stack((backward, forward), axis=2)[..., None] * along[:, None, None]
    ends = from_middle + (centres[:, None] + middles)[:, :, None]
    strokes: Points = ends[forward - backward > SHORTEST_STROKE] * spacing
    return strokes
