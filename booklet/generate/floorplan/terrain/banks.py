"""The shape of terrain along its course.

The course is rounded and made to wander. Each bank is then pushed out from it, station by station,
until it is as far out as the row wants or is about to touch something. So the banks go round props.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.content.story_rows import TerrainRow
from booklet.dice import Dice
from booklet.generate.floorplan.terrain.ground import NEARBY, Ground
from booklet.model.plan import FEET_A_SQUARE, Point
from booklet.model.symbols import Points

# In squares.
STATION = 0.4  # between the points of a bank
REACH_STEP = 0.1
DRY_MARGIN = 0.15  # between a bank and what it goes round
WALL_FOOT = 0.35  # where it spreads over a floor, it stops this far from the wall
NARROWEST = 0.25  # from the middle to a bank
LEAST_WANTED = 0.4  # the same, where nothing is in the way
TAPER = 3.2  # over which an end comes to a point
WANDER = 0.55
WAVELENGTH = (6.0, 11.0)

ROUNDING = 7  # stations that are averaged to round a bend
SWELL = 0.36  # of its width
ROUGHNESS = {"smooth": 0.0, "lumpy": 0.2, "jagged": 0.42}  # of its width
TIP = 0.08  # of its width


class Banks(NamedTuple):
    """The three lines have a point for each station."""

    middle: Points
    left: Points
    right: Points
    area: shapely.Polygon


def _averaged(values: Points, count: int) -> Points:
    """Each with its neighbours, `count` in all."""
    padded = np.pad(values, count // 2, mode="edge")
    return np.convolve(padded, np.ones(count) / count, mode="valid")


def _normals(line: Points) -> Points:
    """The unit step to the left at each point."""
    dx, dy = np.gradient(line, axis=0).T
    return np.asarray(np.column_stack((-dy, dx)) / np.hypot(dx, dy)[:, None])


def _wave(count: int, dice: Dice) -> Points:
    phase = dice.between(0, math.tau)
    return np.sin(phase + np.arange(count) * STATION * math.tau / dice.between(*WAVELENGTH))


def _middle(points: list[Point], wander: float, blocked: BaseGeometry, dice: Dice) -> Points:
    line = shapely.LineString(points)
    along = np.linspace(0, line.length, round(line.length / STATION) + 1)
    stations = shapely.get_coordinates(shapely.line_interpolate_point(line, along))
    rounded = np.column_stack([_averaged(axis, ROUNDING) for axis in stations.T])
    sway = _normals(rounded) * (_wave(len(rounded), dice) * wander)[:, None]
    # It does not sway toward anything that is close by.
    is_free = ~shapely.contains_xy(blocked, *(rounded + sway * 2.5).T)
    return np.asarray(rounded + sway * _averaged(is_free.astype(float), ROUNDING)[:, None])


def _reach(middle: Points, outward: Points, most: float, blocked: BaseGeometry) -> Points:
    """How far one can go from each station before stepping into `blocked`."""
    steps = np.arange(0, most + REACH_STEP, REACH_STEP)
    probes = middle[:, None] + outward[:, None] * steps[:, None]
    is_free = ~shapely.contains_xy(blocked, probes[..., 0], probes[..., 1])
    return np.asarray((np.cumprod(is_free, axis=1).sum(axis=1) - 1) * REACH_STEP)


def _eased(widths: Points) -> Points:
    """Without sudden steps, and nowhere wider than before."""
    padded = np.pad(widths, 1, mode="edge")
    return _averaged(np.minimum.reduce([padded[:-2], widths, padded[2:]]), 3)


def _outside(floors: list[shapely.Polygon], ground: Ground) -> BaseGeometry:
    """All but the middle of these floors."""
    everything = shapely.GeometryCollection(list(ground.floor.values())).envelope.buffer(NEARBY * 2)
    outside = everything.difference(shapely.union_all(shapely.buffer(floors, -WALL_FOOT)))
    shapely.prepare(outside)
    return outside


def shape(
    row: TerrainRow,
    points: list[Point],
    ground: Ground,
    rooms: tuple[int, ...],
    open_rooms: list[int],
    dice: Dice,
) -> Banks | None:
    """None if it cannot get through. Of the `rooms` that it crosses, it spreads in `open_rooms`."""
    obstacles = shapely.GeometryCollection(ground.obstacles(rooms, shapely.LineString(points)))
    blocked = obstacles.buffer(DRY_MARGIN, quad_segs=2)
    shapely.prepare(blocked)
    middle = _middle(points, 0 if row.straight else WANDER, blocked, dice)
    count = len(middle)
    from_an_end = np.minimum(np.arange(count), np.arange(count)[::-1]) * STATION
    # In a tower it is cut off by the outer wall, and does not come to a point.
    taper = np.ones(count) if ground.limit else np.clip(from_an_end / TAPER, TIP, 1)
    half = row.feet / FEET_A_SQUARE / 2
    spread = row.spreads / FEET_A_SQUARE / 2
    walls = _outside([ground.floor[room] for room in open_rooms], ground) if spread else None

    swell = SWELL * _wave(count, dice)
    banks = []
    for outward in (_normals(middle), -_normals(middle)):
        wanted = np.full(count, half)
        if not row.straight:
            wanted *= 1 + swell + SWELL / 2 * _wave(count, dice)
        if walls:
            pool = spread * (1 + SWELL * _wave(count, dice))
            wanted = np.maximum(wanted, np.minimum(pool, _reach(middle, outward, spread, walls)))
        clear = _reach(middle, outward, wanted.max() + half, blocked)
        if clear.min() < 0:
            return None
        rough = np.array([dice.between(-1, 1) for _ in range(count)]) * ROUGHNESS[row.edge] * half
        widths = np.maximum(_eased(np.minimum(wanted, clear)) + rough, LEAST_WANTED)
        widths = np.minimum(widths, clear) * taper
        banks.append(middle + outward * np.maximum(widths, REACH_STEP / 2)[:, None])

    left, right = banks
    is_pinched = np.hypot(*(left - right).T) < 2 * NARROWEST * taper
    area = _area(left, right, ground.limit)
    if is_pinched.any() or not area or area.intersects(obstacles):
        return None
    return Banks(middle, left, right, area)


def _area(left: Points, right: Points, limit: BaseGeometry | None) -> shapely.Polygon | None:
    """Where a bank folds over itself inside a bend, the fold is dropped."""
    whole: BaseGeometry = shapely.Polygon(np.concatenate((left, right[::-1]))).buffer(0)
    if limit:
        whole = whole.intersection(limit.buffer(-REACH_STEP / 2))
    if whole.is_empty or not isinstance(whole, shapely.Polygon):
        return None
    outline = shapely.get_coordinates(whole.exterior.simplify(0.02)).round(2)
    area = shapely.Polygon(outline)
    return area if area.is_valid else None
