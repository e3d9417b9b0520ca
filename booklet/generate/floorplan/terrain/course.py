"""The line that terrain takes from room to room. It pays no heed to the grid or to the doors.

A few clear spots are picked in each room. A course is a chain of them, one or two to a room, with a
clear line from each to the next. Courses grow a room at a time, and only the best few are kept:
those that bend gently, cross walls squarely, and join rooms that no door joins.
"""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from booklet.dice import Dice
from booklet.generate.floorplan.terrain.ground import Ground
from booklet.model.plan import Point

FEWEST_ROOMS = 3
MOST_ROOMS = 5
SPOTS_TRIED = 40  # in a room
SPOTS_KEPT = 10
STARTS = 5  # rooms that courses grow from
COURSES_KEPT = 22  # at each length
SHARPEST_BEND = 100  # degrees
SAMPLES = np.linspace(0, 1, 12)[:, None]  # along a stretch, to measure how much wall it takes

# In squares.
CLEARANCE = 0.5  # from the line to a prop, a doorstep or another room
FROM_THE_WALL = 0.75  # to a spot
SHORTEST_STRETCH = 1.8
WIDEST_ROCK = 6  # between one room and the next

# What makes one course better than another.
FOR_A_ROOM = 5.0
FOR_A_NEW_WAY = 6.0
FOR_A_SQUARE_OF_WALL = -1.1
FOR_A_RIGHT_ANGLE = -7.0


class Course(NamedTuple):
    """Its rooms and its spots, both in order."""

    rooms: tuple[int, ...]
    spots: tuple[Point, ...]
    worth: float = 0


class Stretch(NamedTuple):
    """A clear line to another spot."""

    end: Point
    worth: float


def _heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def _bend(course: Course, onward: Point) -> float:
    if len(course.spots) < 2:
        return 0
    turn = _heading(course.spots[-1], onward) - _heading(*course.spots[-2:])
    return abs((turn + 180) % 360 - 180)


class Survey:
    """Finds courses. `joined` says, of each two rooms that are linked, if their way is open."""

    def __init__(self, ground: Ground, joined: Mapping[frozenset[int], bool], dice: Dice) -> None:
        self.ground = ground
        self.joined = joined
        self.dice = dice
        self._spots: dict[int, list[Point]] = {}
        self._stretches: dict[tuple[int, int], dict[Point, list[Stretch]]] = {}

    def courses(self, rooms: list[int]) -> list[Course]:
        """Some that cross enough of these rooms and no others, the best first."""
        growing = []
        for room in self.dice.shuffled(rooms)[:STARTS]:
            growing += [Course((room,), (spot,)) for spot in self._spots_in(room)]
        floors = [self.ground.floor[room] for room in rooms]
        neighbours = {}
        for room, floor in zip(rooms, floors, strict=True):
            neighbours[room] = np.array(rooms)[shapely.dwithin(floor, floors, WIDEST_ROCK)].tolist()

        found = []
        for length in range(2, MOST_ROOMS + 1):
            longer: list[Course] = []
            for course in growing:
                for room in neighbours[course.rooms[-1]]:
                    if room not in course.rooms:
                        longer += self._grown(course, room)
            growing = _best_of(longer)
            if length >= FEWEST_ROOMS:
                found += growing
            if length == MOST_ROOMS:
                break
            # It may go to another spot of the same room, to get round a prop.
            for course in growing:
                longer += self._grown(course, course.rooms[-1])
            growing = _best_of(longer)
        return sorted(found, key=lambda course: -course.worth)

    def _grown(self, course: Course, room: int) -> Iterator[Course]:
        rooms = course.rooms if room in course.rooms else (*course.rooms, room)
        for stretch in self._between(course.rooms[-1], room).get(course.spots[-1], ()):
            bend = _bend(course, stretch.end)
            if bend <= SHARPEST_BEND:
                worth = course.worth + stretch.worth + FOR_A_RIGHT_ANGLE * (bend / 90) ** 2
                yield Course(rooms, (*course.spots, stretch.end), worth)

    def _spots_in(self, room: int) -> list[Point]:
        if room not in self._spots:
            floor = self.ground.floor[room]
            left, bottom, right, top = floor.bounds
            between = self.dice.between
            tried = [(between(left, right), between(bottom, top)) for _ in range(SPOTS_TRIED)]
            points = np.asarray(shapely.points(tried))
            is_good = shapely.contains(floor, points)
            is_good &= ~shapely.dwithin(floor.boundary, points, FROM_THE_WALL)
            is_good &= self.ground.are_clear(points, (room,), CLEARANCE)
            self._spots[room] = [tried[index] for index in np.flatnonzero(is_good)[:SPOTS_KEPT]]
        return self._spots[room]

    def _between(self, room: int, other: int) -> dict[Point, list[Stretch]]:
        """The stretches from each spot of a room to the other room."""
        if (room, other) in self._stretches:
            return self._stretches[room, other]
        back = self._stretches[other, room] = {}
        stretches = self._stretches[room, other] = {}
        every_pair = product(self._spots_in(room), self._spots_in(other))
        ends = [pair for pair in every_pair if math.dist(*pair) > SHORTEST_STRETCH]
        # It would make a mockery of a lock or a secret door to run just beside it.
        if not ends or not self.joined.get(frozenset((room, other)), True):
            return stretches
        pairs = np.array(ends)
        lines = np.asarray(shapely.linestrings(pairs))
        clear = np.flatnonzero(self.ground.are_clear(lines, (room, other), CLEARANCE))
        pairs = pairs[clear]
        samples = pairs[:, :1] * (1 - SAMPLES) + pairs[:, 1:] * SAMPLES
        in_masonry = self.ground.is_in_masonry(samples)
        wall_taken = in_masonry.mean(axis=1) * shapely.length(lines[clear])
        gain = self._gain(room, other)
        for index, squares in zip(clear.tolist(), wall_taken.tolist(), strict=True):
            start, end = ends[index]
            worth = gain + FOR_A_SQUARE_OF_WALL * squares
            stretches.setdefault(start, []).append(Stretch(end, worth))
            back.setdefault(end, []).append(Stretch(start, worth))
        return stretches

    def _gain(self, room: int, other: int) -> float:
        if room == other:
            return 0
        if frozenset((room, other)) in self.joined:
            return FOR_A_ROOM
        return FOR_A_ROOM + FOR_A_NEW_WAY


def _best_of(courses: list[Course]) -> list[Course]:
    """No two that end at the same spot, so that a few good starts do not crowd out the rest."""
    best: dict[Point, Course] = {}
    for course in sorted(courses, key=lambda course: -course.worth):
        best.setdefault(course.spots[-1], course)
    return list(best.values())[:COURSES_KEPT]
