"""The rock round a floor plan: woven clusters of strokes, with a few stones beyond them.

A cluster stands at each point of a jittered lattice. All its strokes start short. Then the clusters
grow in four turns, no two neighbours in the same one, and a stroke stops where it meets another.
So inner clusters butt against each other, and outer ones end freely.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points, arc
from booklet.render.drawing import hatching
from booklet.render.drawing.hatching import Cells
from booklet.render.drawing.inker import Inker, within

# In squares.
CLOSEST_CLUSTERS, WIDEST_CLUSTERS = 0.42, 0.92
SPACING_AT_ONE_POINT = 2.4  # it falls with the root of the points to a square
SOLID_ROCK = 2.4  # the widest that is hatched right across
ROUGHLY = 0.15  # how closely the hatching follows a wall
SHALLOWEST, DEEPEST = 0.75, 0.9

# In steps of the lattice.
DEPTH = 1.3  # from a wall to the middle of the furthest cluster
UNDER_THE_FLOOR = 0.35  # clusters start inside the wall, so that their strokes reach it
OFF_LABELS = 0.55
STROKE_OFFSETS = np.array((-1.5, -0.5, 0.5, 1.5)) * 0.225  # sideways, from a cluster's middle
JITTER = 0.4
FIRST_HALF_STROKE = 0.2
HALF_STROKE, UNEVENNESS = 0.66, 0.2
SHORTEST_STROKE = 0.25
STONE_RADII = (0.05, 0.17)

STONE_SHARE = 0.14  # of the places for one
STONE_SIDES = 6
STONE_ROUGHNESS = 0.5  # of its radius
STROKE_WEIGHT = 0.95  # as a multiple of the fine pen


def _cross(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _neighbours(cells: Cells) -> Cells:
    """The index of each of the eight clusters round each, or its own where there is none."""
    places = cells - cells.min(axis=0) + 1
    own = np.arange(len(cells))
    table = np.full(places.max(axis=0) + 2, -1)
    table[places[:, 0], places[:, 1]] = own
    around = places[:, None] + hatching.NEIGHBOURS
    found = table[around[..., 0], around[..., 1]]
    return np.where(found < 0, own[:, None], found)


def _woven(cells: Cells, salt: int) -> Points:
    """Two-point strokes. Arrays go by cluster, stroke, neighbour and the neighbour's stroke."""
    along = hatching.directions(cells, salt)
    centres = cells + hatching.jitter(cells, salt) * JITTER
    middles = centres[:, None] + along[:, None, ::-1] * (-1, 1) * STROKE_OFFSETS[:, None]
    unevenness = [hatching.jitter(cells, salt + 5 + 2 * n) for n in range(len(STROKE_OFFSETS))]
    longest = HALF_STROKE + UNEVENNESS * np.stack(unevenness, axis=1)
    backward = np.full(middles.shape[:2], -FIRST_HALF_STROKE)
    forward = -backward

    neighbours = _neighbours(cells)
    turns = cells[:, 0] % 2 + 2 * (cells[:, 1] % 2)
    for turn in range(4):
        growing = np.flatnonzero(turns == turn)
        near = neighbours[growing]
        mine = along[growing][:, None, None, None]
        theirs = along[near][:, None, :, None]
        apart = middles[near][:, None] - middles[growing][:, :, None, None]
        slant = _cross(mine, theirs)
        slant[np.abs(slant) < hatching.NEARLY_ZERO] = np.nan  # parallels never meet
        along_mine = _cross(apart, theirs) / slant
        along_theirs = _cross(apart, mine) / slant
        meets = (along_theirs >= backward[near][:, None]) & (along_theirs <= forward[near][:, None])
        ahead = np.where(meets & (along_mine > 0), along_mine, np.inf).min(axis=(2, 3))
        behind = np.where(meets & (along_mine <= 0), -along_mine, np.inf).min(axis=(2, 3))
        forward[growing] = np.minimum(ahead, longest[growing, :, 0])
        backward[growing] = -np.minimum(behind, longest[growing, :, 1])

    reach = np.stack((backward, forward), axis=2)[..., None]
    ends = middles[:, :, None] + reach * along[:, None, None]
    strokes: Points = ends[forward - backward > SHORTEST_STROKE]
    return strokes


def stones(inker: Inker, places: Points, smallest: float, largest: float) -> Points:
    """An uneven outline round each place. Small ones are the commonest."""
    radii = smallest + (largest - smallest) * inker.chance(places, 1) ** 2
    corners = arc(0, 0, 1, 1, steps=STONE_SIDES)[:-1] * radii[:, None, None]
    nudges = hatching.jitter(np.rint((places[:, None] + corners) * 64).astype(np.int64), inker.salt)
    outlines = places[:, None] + corners + nudges * STONE_ROUGHNESS * radii[:, None, None]
    return np.concatenate((outlines, outlines[:, :1]), axis=1)


def ink_rock(inker: Inker, floor: BaseGeometry, bare: Sequence[BaseGeometry]) -> None:
    """Hatch a band round the floor, but not the `bare` patches. Strokes stray on to the floor."""
    spacing = SPACING_AT_ONE_POINT / inker.scale**0.5
    spacing = min(WIDEST_CLUSTERS, max(CLOSEST_CLUSTERS, spacing))
    depth = min(DEEPEST, max(SHALLOWEST, DEPTH * spacing))
    # Thin rock is hatched right across, or its white middle would look like another floor.
    rough = floor.simplify(ROUGHLY)
    swollen = rough.buffer(SOLID_ROCK / 2, quad_segs=2)
    band = swollen.buffer(depth - SOLID_ROCK / 2, quad_segs=2)
    clearings = shapely.GeometryCollection(list(bare)).buffer(OFF_LABELS * spacing, quad_segs=1)
    open_floor = rough.buffer(-UNDER_THE_FLOOR * spacing, quad_segs=1)

    cells = hatching.cells_over(swollen, spacing)
    centres = (cells + hatching.jitter(cells, inker.salt) * JITTER) * spacing
    is_rock = within(swollen, centres) & ~within(clearings, centres) & ~within(open_floor, centres)
    is_hatched = is_rock & within(band, centres)
    if not is_hatched.any():
        return
    strokes = _woven(cells[is_hatched], inker.salt) * spacing
    inker.line(strokes[inker.is_in_frame(strokes)], STROKE_WEIGHT)

    places = centres[is_rock & ~is_hatched]
    places = places[inker.chance(places) < STONE_SHARE]
    smallest, largest = STONE_RADII
    outlines = stones(inker, places, smallest * spacing, largest * spacing)
    inker.pebbles(outlines[inker.is_in_frame(outlines)])
