"""Where terrain comes from and goes to, beyond the first and last rooms that it crosses.

A tail has two stretches: out through the room's wall, and on through the rock. A fan of each is
tried. The best runs off the edge of the map, soon and with little turning. Failing that, it dies
away in the rock.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely

from booklet.generate.floorplan.terrain.course import CLEARANCE, Course
from booklet.generate.floorplan.terrain.ground import Ground
from booklet.model.plan import Point
from booklet.model.symbols import Points

# In squares.
PAST_THE_WALL = 1.4
PAST_A_TOWERS_WALL = 0.9
PAST_THE_MAP = 4.5  # so that its point is never seen
LONGEST = 20
DYING_LENGTHS = (4.0, 1.5)  # of the second stretch, if that stays on the map
ROCK = 1.1  # from the second stretch to any room
MOST_UNDER_CORRIDORS = 2.2

FIRST_TURNS = np.radians((0, 20, -20, 40, -40, 60, -60, 80, -80))
SECOND_TURNS = np.radians((0, 25, -25, 50, -50))

# What makes one tail better than another.
FOR_LEAVING_THE_MAP = 10.0
FOR_A_SQUARE = -0.3
FOR_A_SQUARE_OF_DYING = 0.6
FOR_A_RADIAN = -2.5
FOR_A_SQUARE_OF_CORRIDOR = -3.0


class Tail(NamedTuple):
    """Its points, going away from the room."""

    points: list[Point]
    worth: float


def _steps(angles: Points) -> Points:
    return np.column_stack((np.cos(angles), np.sin(angles)))


def _lines(starts: Points, ends: Points) -> np.ndarray:
    return np.asarray(shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1)))


class Tails:
    """Finds them, and remembers them, since many courses end alike."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self._found: dict[tuple[Point, Point], Tail | None] = {}

    def added_to(self, course: Course) -> Course | None:
        """The course with a tail at each end. None if it would have to stop on a floor."""
        before = self._tail(course.rooms[0], course.spots[1], course.spots[0])
        after = before and self._tail(course.rooms[-1], course.spots[-2], course.spots[-1])
        if not before or not after:
            return None
        spots = (*reversed(before.points), *course.spots, *after.points)
        return Course(course.rooms, spots, course.worth + before.worth + after.worth)

    def _tail(self, room: int, previous: Point, spot: Point) -> Tail | None:
        if (previous, spot) not in self._found:
            heading = math.atan2(spot[1] - previous[1], spot[0] - previous[0])
            self._found[previous, spot] = self._best(room, np.array(spot), heading)
        return self._found[previous, spot]

    def _best(self, room: int, spot: Points, heading: float) -> Tail | None:
        ground = self.ground
        floor = ground.floor[room]
        steps = _steps(heading + FIRST_TURNS)
        walls = shapely.intersection(_lines(spot, spot + steps * floor.length), floor.exterior)
        past = PAST_A_TOWERS_WALL if ground.limit else PAST_THE_WALL
        knees = spot + steps * (shapely.distance(walls, shapely.Point(spot)) + past)[:, None]
        lines = _lines(spot, knees)
        is_good = ground.are_clear(lines, (room,), CLEARANCE)
        is_good[is_good] = shapely.distance(floor, shapely.points(knees[is_good])) > past / 2
        is_good[is_good] = ~shapely.dwithin(ground.corridors, lines[is_good], CLEARANCE)
        if not is_good.any():
            return None
        if ground.limit:
            return Tail([tuple(knees[is_good][0])], 0)
        return self._through_rock(room, knees[is_good], heading, FIRST_TURNS[is_good])

    def _through_rock(self, room: int, knees: Points, heading: float, turns: Points) -> Tail | None:
        """The best second stretch from any of these ends of a first."""
        ground = self.ground
        starts = np.repeat(knees, len(SECOND_TURNS), axis=0)
        steps = _steps((heading + turns[:, None] + SECOND_TURNS).ravel())
        turning = FOR_A_RADIAN * (np.abs(turns)[:, None] + np.abs(SECOND_TURNS)).ravel()
        low, high = ground.corners
        to_edges = np.where(steps > 0, high - starts, starts - low) + PAST_THE_MAP
        to_edge = (to_edges / np.maximum(np.abs(steps), 1 / LONGEST**2)).min(axis=1)

        choices = [(to_edge, FOR_LEAVING_THE_MAP + FOR_A_SQUARE * to_edge)]
        for length in DYING_LENGTHS:
            lengths = np.full(len(starts), length)
            choices.append((lengths, FOR_A_SQUARE_OF_DYING * lengths))
        for lengths, gains in choices:
            ends = starts + steps * lengths[:, None]
            lines = _lines(starts, ends)
            is_good = (lengths < LONGEST) & ground.are_clear(lines, (room,), ROCK)
            is_good &= ~shapely.dwithin(ground.floor[room], lines, CLEARANCE)
            is_good &= ~shapely.dwithin(ground.corridors, shapely.points(ends), ROCK)
            good = np.flatnonzero(is_good)
            under = ground.length_under_corridors(starts[good], ends[good])
            worths = (gains + turning)[good] + FOR_A_SQUARE_OF_CORRIDOR * under
            worths[under > MOST_UNDER_CORRIDORS] = -np.inf
            if np.isfinite(worths).any():
                best = good[worths.argmax()]
                return Tail([tuple(starts[best]), tuple(ends[best])], worths.max())
        return None
