"""The cuts of the knife: lines that are trimmed to an area, and swell and thin along their length.

A line's points have a third number, its weight there, which survives trimming.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points


class Lines(NamedTuple):
    """The points of many lines, end to end, and for each point which line it is on."""

    points: Points
    weights: Points
    line: NDArray[np.intp]


def trimmed(lines: Points, area: BaseGeometry) -> Lines:
    """What lies within the area, of an array of equal lines."""
    whole = np.asarray(shapely.linestrings(lines))
    shapely.prepare(area)
    whole = whole[shapely.intersects(area, whole)]
    is_within = shapely.contains_properly(area, whole)
    crossing = shapely.intersection(whole[~is_within], area)
    pieces = np.concatenate((whole[is_within], shapely.get_parts(crossing)))
    points, line = shapely.get_coordinates(pieces, include_z=True, return_index=True)
    return Lines(points[:, :2], np.nan_to_num(points[:, 2]), line)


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
    along = np.pad(steps, ((1, 0), (0, 0))) + np.pad(steps, ((0, 1), (0, 0)))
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
