"""Lines as water or a pick leaves them, for the styles that are cut from living rock."""

import math
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.model.plan import Outline, Point
from booklet.model.symbols import Points

# In squares.
PACE = 0.55  # between the points of a rough wall
GRAIN = 0.15  # the most that one point is out of line with its neighbours
SWELL_LENGTH = 2.2  # along a wall, from one bulge or hollow to the next
GRID = 0.01  # what a saved point is rounded to
TOUCHING = 1e-9

LEAST_POINTS = 8


def noise(count: int, dice: Dice) -> Points:
    """That many numbers from -1 to 1."""
    return np.array([2 * dice.fraction() - 1 for _ in range(count)])


def swells(count: int, length: float, dice: Dice) -> Points:
    """Like `noise`, but it drifts, for points spread along a line of this length."""
    knots = max(3, round(length / SWELL_LENGTH))
    heights = noise(knots, dice)
    along = np.arange(count) * knots / count
    return np.asarray(np.interp(along, np.arange(knots + 1), np.append(heights, heights[0])))


def paced(points: Points) -> Points:
    """The same line, with its points evenly spaced. Both ends are kept."""
    steps = np.hypot(*(points[1:] - points[:-1]).T)
    along = np.append(0, steps.cumsum())
    stops = np.linspace(0, along[-1], max(LEAST_POINTS, round(along[-1] / PACE) + 1))
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])


def headings(points: Points) -> Points:
    """The way that a line runs at each of its points."""
    padded = np.concatenate((points[:1], points, points[-1:]))
    return np.asarray(padded[2:] - padded[:-2])


def rightward(steps: Points) -> Points:
    """Unit steps at right angles to these. Going anticlockwise round a room, they point out."""
    lengths = np.maximum(np.hypot(*steps.T), GRID)
    return np.asarray(steps[:, ::-1] * (1, -1) / lengths[:, None])


def angle_of(step: Points) -> int:
    """As a plan gives it: in whole degrees, anticlockwise from north."""
    return round(math.degrees(math.atan2(-step[0], step[1]))) % 360


def turned(points: Points, radians: float) -> Points:
    """Anticlockwise about the origin."""
    cos, sin = math.cos(radians), math.sin(radians)
    return np.asarray(points @ np.array(((cos, sin), (-sin, cos))))


def polygon(corners: Points) -> shapely.Polygon:
    """Several times quicker than the class's own constructor."""
    return cast(shapely.Polygon, shapely.polygons(corners))


def largest(shape: BaseGeometry) -> shapely.Polygon:
    """Its biggest piece, without any holes."""
    if not isinstance(shape, shapely.Polygon):
        shape = max(shapely.get_parts(shape), key=lambda part: part.area)
    return polygon(shapely.get_coordinates(shapely.get_exterior_ring(shape)))


def ring_of(shape: shapely.Polygon) -> Points:
    """Its outer wall, anticlockwise and with the first point repeated."""
    points = shapely.get_coordinates(shape.exterior)
    return points if shape.exterior.is_ccw else points[::-1]


def roughened(shape: shapely.Polygon, swell: float, dice: Dice) -> shapely.Polygon:
    """Its wall is moved in and out, slowly by up to `swell` squares and quickly by a little."""
    ring = paced(ring_of(shape))
    outward = rightward(headings(ring))[:-1]
    count = len(outward)
    shifts = swell * swells(count, shape.length, dice) + GRAIN * noise(count, dice)
    return mended(ring[:-1] + outward * shifts[:, None])


def mended(points: Points) -> shapely.Polygon:
    """The polygon with these corners, as it will be saved, less any loops that its wall makes."""
    shape = polygon(points.round(2))
    # A corner that only just misses a wall may cross it once the plan has been moved.
    if shape.is_valid and shape.minimum_clearance > TOUCHING:
        return shape
    whole = shapely.make_valid(shape, method="structure", keep_collapsed=False)
    if not whole.is_valid:  # as it can be, where a wall doubles back exactly along itself
        whole = shapely.make_valid(whole).buffer(0)
    return largest(shapely.set_precision(whole, GRID))


def tidied(shape: BaseGeometry) -> shapely.Polygon:
    """The biggest piece of a shape that was cut or joined, as it will be saved."""
    return mended(ring_of(largest(shape))[:-1])


def as_points(points: Points) -> tuple[Point, ...]:
    """Rounded, for a plan."""
    return tuple((x, y) for x, y in points.round(2).tolist())


def as_outline(shape: shapely.Polygon) -> Outline:
    """Its outer wall, for a plan."""
    return as_points(shapely.get_coordinates(shape.exterior)[:-1])
