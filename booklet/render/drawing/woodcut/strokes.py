"""The cuts of the knife: lines that are trimmed to an area, and swell and thin along their length.

A line's points have a third number, its weight there, which survives trimming.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points

SAME_PLACE = 2**-24  # as a share of a step


class Lines(NamedTuple):
    """The points of many lines, end to end, and for each point which line it is on."""

    points: Points
    weights: Points
    line: NDArray[np.intp]


def _edges(area: BaseGeometry) -> tuple[Points, Points]:
    """Where each of its sides starts, and where it ends."""
    rings = shapely.get_rings(shapely.get_parts(area))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    is_side = ring[1:] == ring[:-1]
    return corners[:-1][is_side], corners[1:][is_side]


def _abreast(
    steps: tuple[Points, Points], edges: tuple[Points, Points]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each step and edge that might meet. Ends are given by how far they lie across the lines."""
    lows = np.minimum(*steps)
    order = lows.argsort()
    broadest = np.abs(steps[1] - steps[0]).max()
    firsts = np.searchsorted(lows[order], np.minimum(*edges) - broadest)
    counts = np.searchsorted(lows[order], np.maximum(*edges), side="right") - firsts
    edge = np.repeat(np.arange(len(counts)), counts)
    # Count on from each edge's first step.
    rank = np.arange(len(edge)) + (firsts - counts.cumsum() + counts)[edge]
    return order[rank], edge


def _crossings(lines: Points, area: BaseGeometry) -> Points:
    """The places where the lines meet its edge. 7.5 is halfway from point 7 to point 8."""
    length = lines.shape[1]
    starts, ends = lines[:, :-1, :2].reshape(-1, 2), lines[:, 1:, :2].reshape(-1, 2)
    corners, next_corners = _edges(area)
    across = (lines[0, -1, :2] - lines[0, 0, :2])[::-1] * (1, -1)
    step, edge = _abreast(
        (starts @ across, ends @ across), (corners @ across, next_corners @ across)
    )

    x, y = (ends - starts).take(step, axis=0).T
    edge_x, edge_y = (next_corners - corners).take(edge, axis=0).T
    apart_x, apart_y = (corners.take(edge, axis=0) - starts.take(step, axis=0)).T
    slant = x * edge_y - y * edge_x
    slant[slant == 0] = np.nan  # parallels never meet
    along_step = (apart_x * edge_y - apart_y * edge_x) / slant
    along_edge = (apart_x * y - apart_y * x) / slant
    meets = np.maximum(np.abs(along_step - 0.5), np.abs(along_edge - 0.5)) <= 0.5 + SAME_PLACE
    # A line has one more point than it has steps.
    point = step[meets] + step[meets] // (length - 1)
    places: Points = point + along_step[meets].clip(0, 1)
    return places


def trimmed(lines: Points, area: BaseGeometry) -> Lines:
    """What lies within the area, of an array of equal lines.

    shapely's `intersection` gives the same, but sorts through the whole edge anew for each line.
    """
    written = lines.reshape(-1, 3)
    numbers = np.arange(len(written))
    crossings = np.round(_crossings(lines, area) / SAME_PLACE) * SAME_PLACE
    places = np.union1d(numbers, crossings)
    points = np.column_stack([np.interp(places, numbers, column) for column in written.T])

    # From one break to the next, a line is wholly inside or wholly outside.
    firsts = numbers[:: lines.shape[1]]
    breaks = np.searchsorted(places, np.union1d(firsts, crossings))
    breaks = breaks[breaks < len(places) - 1]
    probes = (points[breaks] + points[breaks + 1]) / 2
    shapely.prepare(area)
    is_inside = shapely.intersects_xy(area, probes[:, 0], probes[:, 1])
    goes_on = np.repeat(is_inside, np.diff(breaks, append=len(places)))
    goes_on[np.searchsorted(places, firsts) - 1] = False

    is_reached = np.roll(goes_on, 1)
    is_kept = goes_on | is_reached
    return Lines(points[is_kept, :2], points[is_kept, 2], np.cumsum(~is_reached[is_kept]))


def pointed(lines: Lines, widths: Points) -> Points:
    """The widths, but with none at the ends of a line, where it may have been cut off square."""
    is_end = (np.diff(lines.line, prepend=-1) != 0) | (np.diff(lines.line, append=-1) != 0)
    return np.where(is_end, 0, widths)


def outlines(lines: Lines, widths: Points, thinnest: float) -> list[Points]:
    """Closed outlines, all running one way. A stroke ends in a point where it gets too thin."""
    points, _, line = lines
    if len(points) < 2:
        return []
    joined = line[1:] == line[:-1]
    steps = np.diff(points, axis=0) * joined[:, None]
    along = np.zeros_like(points)
    along[1:] += steps
    along[:-1] += steps
    is_inked = widths >= thinnest
    side = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9)
    side *= (widths * is_inked)[:, None] / 2
    one_edge, other_edge = points - side, points + side

    is_drawn = joined & (is_inked[1:] | is_inked[:-1])
    changes = np.flatnonzero(np.diff(is_drawn, prepend=False, append=False))
    rings = []
    for first, last in changes.reshape(-1, 2).tolist():
        there, back = one_edge[first : last + 1], other_edge[first : last + 1][::-1]
        rings.append(np.concatenate((there, back, there[:1])))
    return rings
