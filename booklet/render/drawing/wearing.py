"""Rough walls as they are drawn: worn into curves, while all that is built keeps its corners."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.shapes import KEPT_SHAPES
from booklet.model.symbols import Points
from booklet.render.drawing.hatching import Flags

# In squares.
SHORTEST_BUILT_SIDE = 1.6
SHORTEST_TRUE_SIDE = 0.2
SHORTEST_SQUARED_SIDE = 0.65
OUT_OF_TRUE = 1e-4
SHORTEST_RING = 2.0  # a smaller one would be worn to nothing
STEP = 0.15  # between the points of a worn wall
EASING = 0.7  # from a fixed point to where a wall is free to move
FURTHEST_MOVE = 0.3
STRAIGHT = 0.008  # a point that is no further than this out of line is left out

NOTHING = shapely.Polygon()
OUT_OF_SQUARE = 0.03  # the cosine of a corner
LEAST_ROUGH_SIDES = 5
# The weights of a point's neighbours along the wall, in a bell curve.
REACH = np.arange(-9, 10)
BELL = np.exp(-np.square(REACH / 3.4) / 2)


def _blurred(ring: Points) -> Points:
    wrapped = ring.take(np.arange(REACH[0], len(ring) + REACH[-1]), axis=0, mode="wrap")
    return np.column_stack([np.convolve(axis, BELL / BELL.sum(), "valid") for axis in wrapped.T])


def _built_sides(ring: Points) -> Flags:
    """Those that are long, or true to the grid, or at right angles to the next, as in a niche."""
    sides = np.diff(ring, axis=0)
    lengths = np.hypot(*sides.T)
    is_true = (np.abs(sides).min(axis=1) < OUT_OF_TRUE) & (lengths > SHORTEST_TRUE_SIDE)
    headings = np.arctan2(sides[:, 1], sides[:, 0])
    is_square = np.abs(np.cos(headings - np.roll(headings, -1))) < OUT_OF_SQUARE
    is_square &= np.minimum(lengths, np.roll(lengths, -1)) > SHORTEST_SQUARED_SIDE
    is_built: Flags = is_true | is_square | np.roll(is_square, 1) | (lengths > SHORTEST_BUILT_SIDE)
    return is_built


def _worn_ring(ring: Points, fixed: BaseGeometry) -> Points:
    is_built = _built_sides(ring)
    run = np.append(0, np.hypot(*np.diff(ring, axis=0).T).cumsum())
    if np.count_nonzero(~is_built) < LEAST_ROUGH_SIDES or run[-1] < SHORTEST_RING:
        return ring

    built_corners = np.concatenate((run[:-1][is_built], run[1:][is_built]))
    stops = np.union1d(np.arange(0, run[-1], STEP), built_corners % run[-1])
    points = np.column_stack([np.interp(stops, run, axis) for axis in ring.T])
    is_rough = ~is_built[np.searchsorted(run, stops, side="right") - 1]

    apart = np.abs(stops[is_rough, None] - built_corners)
    leeway = np.minimum(apart, run[-1] - apart).min(axis=1, initial=EASING)
    if not fixed.is_empty:
        leeway = np.fmin(leeway, shapely.distance(fixed, shapely.points(points[is_rough])))
    # Blurring shrinks a curve. Blurring what it took, and giving that back, restores the size.
    blurred = _blurred(points)
    moves = (blurred + _blurred(points - blurred) - points)[is_rough]
    moves *= FURTHEST_MOVE / np.maximum(np.hypot(*moves.T), FURTHEST_MOVE)[:, None]
    points[is_rough] += moves * (leeway / EASING)[:, None]
    return shapely.get_coordinates(shapely.simplify(shapely.linearrings(points), STRAIGHT))


@lru_cache(KEPT_SHAPES)
def worn(floor: BaseGeometry, fixed: BaseGeometry = NOTHING) -> BaseGeometry:
    """The floor with its rough walls smoothed. They stay put where they meet `fixed`."""
    if floor.is_empty:
        return floor
    parts = []
    for part in shapely.get_parts(floor):
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(part)]
        outline, *holes = (_worn_ring(ring, fixed) for ring in rings)
        parts.append(shapely.Polygon(outline, holes))
    smooth = shapely.MultiPolygon(parts)
    # A wall can cross another that was all but touching it.
    return smooth if smooth.is_valid else floor
