"""The course of a cave that runs across one flank of a built level.

The level is looked at from several slanting directions. From each, a line is draped over its
skyline: low enough to bite the rooms, and high enough to miss the corridors. A line is better the
more rooms it bites, and the less it adds to the size of the map.
"""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.floorplan import rough
from booklet.model.symbols import Points, smoothed

# In squares.
CAVERN = 1.6  # added to the half width, where one end swells into a cavern
CAVERN_AT, CAVERN_REACH = 3.6, 2.2  # from the tip to its middle, and from there to its sides
TAPER = 2.5  # the ends narrow over this length
LENGTHS = (18, 23)  # it is about as long as the level, within these
STATION = 3.0  # between the points of a course
OVER_ROOMS, OVER_CORRIDORS = -0.3, 2.8  # how far the centre line keeps from them
WANDER = 1.1
BERTH = 3.5  # from the centre line to what it shuns
BITE_REACH = 1.0  # a centre line that comes this near to a room breaks into it
STRAIGHTENING = 1.2  # that a mine may stray from the course
CRACK_LENGTHS = (2.2, 3.0)
CRACK_HALF_WIDTHS = np.array((0.8, 0.6, 0.36, 0.3, 0.17, 0.02))
CRACK_BEND = 0.55

TIP = 0.25  # as a share of its width
STEEPEST = 0.55  # the slope at which a course falls away from what it has passed over
SLANTS = (0.15, 0.7)  # radians from the grid
DIRECTIONS = 16
FEWEST_STATIONS = 4
MOST_ROOMS_WANTED = 4
STATION_WEIGHT = 2  # prefers a course that has not been cut short
ROOM_WEIGHT = 5  # against one for each square that is added to the map's width or height


def courses(
    rooms: Sequence[shapely.Polygon],
    corridors: Sequence[BaseGeometry],
    shunned: Sequence[BaseGeometry],
    dice: Dice,
) -> list[Points]:
    """A few points of each centre line, the best first. They stop short of what is `shunned`."""
    in_rooms = shapely.get_coordinates(shapely.segmentize(rooms, STATION / 2))
    beside = shapely.GeometryCollection(list(corridors)).segmentize(STATION / 2)
    points = np.vstack((in_rooms, shapely.get_coordinates(beside)))
    lifts = np.where(np.arange(len(points)) < len(in_rooms), OVER_ROOMS, OVER_CORRIDORS)

    scored = []
    for index in range(DIRECTIONS):
        angle = index * math.pi / 2 + dice.choice((-1, 1)) * dice.between(*SLANTS)
        course = rough.turned(_draped(rough.turned(points, -angle), lifts, dice), angle)
        course = _longest_clear_run(course, shunned)
        if len(course) < FEWEST_STATIONS:
            continue
        bitten = shapely.dwithin(shapely.linestrings(course), rooms, BITE_REACH).sum()
        sprawl = np.ptp(np.vstack((points, course)), axis=0).sum()
        score = sprawl - ROOM_WEIGHT * min(bitten, MOST_ROOMS_WANTED) - STATION_WEIGHT * len(course)
        scored.append((score, course))
    return [course for _, course in sorted(scored, key=lambda pair: pair[0])]


def _draped(points: Points, lifts: Points, dice: Dice) -> Points:
    """A line from west to east, or back, over the tops of these points."""
    xs, ys = points.T
    length = float(np.clip(np.ptp(xs), *LENGTHS))
    spare = abs(np.ptp(xs) - length) / 2
    middle = (xs.min() + xs.max()) / 2 + dice.between(-spare, spare) / 2
    stations = middle + np.linspace(-length / 2, length / 2, round(length / STATION))
    heights = (ys + lifts - STEEPEST * np.abs(stations[:, None] - xs)).max(axis=1)
    heights += WANDER * np.abs(rough.noise(len(stations), dice))
    return np.column_stack((stations, heights))[:: dice.choice((-1, 1))]


def _longest_clear_run(course: Points, shunned: Sequence[BaseGeometry]) -> Points:
    if not shunned:
        return course
    is_near = shapely.dwithin(shapely.points(course), shapely.GeometryCollection(shunned), BERTH)
    stops = np.concatenate(([-1], np.flatnonzero(is_near), [len(course)]))
    widest = np.diff(stops).argmax()
    return course[stops[widest] + 1 : stops[widest + 1]]


def hollowed(
    course: Points, widths: tuple[float, float], dice: Dice
) -> tuple[Points, shapely.Polygon]:
    """A cave's whole centre line, and its floor, which is mostly between the two widths."""
    line = rough.paced(smoothed(course, closed=False))
    length = len(line) * rough.PACE
    along = np.linspace(0, length, len(line))
    taper = np.clip(np.minimum(along, length - along) / TAPER, TIP, 1)
    cavern = CAVERN * np.exp(-np.square((along - CAVERN_AT) / CAVERN_REACH))
    rightward = rough.rightward(rough.headings(line))
    sides = []
    for side in (1, -1):
        half_widths = np.interp(rough.swells(len(line), length, dice), (-0.8, 0.8), widths) / 2
        sides.append(line + side * rightward * ((half_widths + cavern) * taper)[:, None])
    return line, rough.mended(np.vstack((sides[0], sides[1][::-1])))


def driven(course: Points, width: float) -> tuple[Points, shapely.Polygon]:
    """As `hollowed`, for a mine. It keeps its width, and runs straight between a few bends."""
    bends = shapely.LineString(course).simplify(STRAIGHTENING).segmentize(STATION)
    line = rough.paced(smoothed(shapely.get_coordinates(bends), closed=False))
    return line, rough.tidied(shapely.LineString(line).buffer(width / 2, cap_style="flat"))


def crack(start: Points, heading: Points, dice: Dice) -> shapely.Polygon:
    """A crooked wedge, by which a cave runs on into the rock."""
    along = np.linspace(0, dice.between(*CRACK_LENGTHS), len(CRACK_HALF_WIDTHS))
    aside = np.cumsum(CRACK_BEND * rough.noise(len(along), dice)) * along / along[-1]
    right = np.column_stack((along, aside - CRACK_HALF_WIDTHS))
    left = np.column_stack((along, aside + CRACK_HALF_WIDTHS))
    angle = math.atan2(heading[1], heading[0])
    return rough.mended(start + rough.turned(np.vstack((right, left[::-1])), angle))
