"""The cheapest line with few bends, over points that lie one square apart.

A set of points is one integer with a bit for each, so that a whole wave of the search moves with
one shift. There is a wave for each cost and heading. It holds the points that are one step on from
the wave before, and those where a wave of `BEND` less could turn to that heading.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.plan import Point, Side

BEND = 3  # squares of corridor that are as bad as one bend
ACROSS: dict[Side, tuple[Side, Side]] = {
    "N": ("E", "W"),
    "E": ("N", "S"),
    "S": ("E", "W"),
    "W": ("N", "S"),
}

Wave = dict[Side, int]


class End(NamedTuple):
    """A point where a line may start or stop, the way it heads there, and what using it costs."""

    at: Point
    heading: Side
    cost: int


class Lattice:
    """The points of an area that are still free. `offset` moves them off the squares' corners."""

    def __init__(self, area: BaseGeometry, offset: float) -> None:
        left, bottom, right, top = area.bounds
        # The outermost points lie outside the area, so no wave runs from one row into the next.
        self._left = math.floor(left) - 1 + offset
        self._bottom = math.floor(bottom) - 1 + offset
        self._xs, self._ys = np.meshgrid(
            np.arange(self._left, right + 2), np.arange(self._bottom, top + 2)
        )
        self._columns: int = self._xs.shape[1]
        self._shifts = {"N": self._columns, "E": 1, "S": -self._columns, "W": -1}
        self._free = self._points_in(area)

    def block(self, area: BaseGeometry) -> None:
        """No later line passes through it."""
        self._free &= ~self._points_in(area)

    def is_free(self, point: Point) -> bool:
        """It must be a point of the lattice, though it may be beyond the edge."""
        inside = 0 <= point[0] - self._left < self._columns and point[1] >= self._bottom
        return inside and bool(self._free >> self._index(point) & 1)

    def line(
        self, starts: Sequence[End], goals: Sequence[End], most: int
    ) -> tuple[End, list[Point], End] | None:
        """A start, the bends and a goal, or None if every line costs more than `most`."""
        waves = self._spread(starts, goals, most)
        arrivals = []
        for goal in goals:
            bit = 1 << self._index(goal.at)
            for cost, wave in enumerate(waves):
                if wave[goal.heading] & bit:
                    arrivals.append((cost + goal.cost, cost, goal))
                    break
        if not arrivals:
            return None
        total, cost, goal = min(arrivals, key=lambda arrival: arrival[0])
        if total > most:
            return None
        return *self._trace_back(waves[: cost + 1], starts, goal), goal

    def _spread(self, starts: Sequence[End], goals: Sequence[End], most: int) -> list[Wave]:
        joining: defaultdict[tuple[int, Side], int] = defaultdict(int)
        for start in starts:
            joining[start.cost, start.heading] |= 1 << self._index(start.at)
        wanted = dict.fromkeys(ACROSS, 0)
        for goal in goals:
            wanted[goal.heading] |= 1 << self._index(goal.at)
        unseen = dict.fromkeys(ACROSS, self._free)
        waves = [dict.fromkeys(ACROSS, 0)] * BEND
        cost = 0
        while cost <= most:
            wave = {}
            for heading, (left, right) in ACROSS.items():
                shift = self._shifts[heading]
                last = waves[-1][heading]
                points = last << shift if shift > 0 else last >> -shift
                points |= waves[-BEND][left] | waves[-BEND][right] | joining[cost, heading]
                wave[heading] = points & unseen[heading]
                unseen[heading] ^= wave[heading]
                if wave[heading] & wanted[heading]:
                    most = min(most, cost + BEND)  # a cheaper goal may be just beyond
            waves.append(wave)
            cost += 1
        return waves[BEND:]

    def _trace_back(
        self, waves: list[Wave], starts: Sequence[End], goal: End
    ) -> tuple[End, list[Point]]:
        begun = {(self._index(start.at), start.heading, start.cost): start for start in starts}
        index, heading, cost = self._index(goal.at), goal.heading, len(waves) - 1
        bends: list[Point] = []
        while (index, heading, cost) not in begun:
            behind = index - self._shifts[heading]
            if waves[cost - 1][heading] >> behind & 1:
                index = behind
                cost -= 1
                continue
            row, column = divmod(index, self._columns)
            bends.insert(0, (self._left + column, self._bottom + row))
            cost -= BEND
            left, right = ACROSS[heading]
            heading = left if waves[cost][left] >> index & 1 else right
        return begun[index, heading, cost], bends

    def _index(self, point: Point) -> int:
        return round(point[1] - self._bottom) * self._columns + round(point[0] - self._left)

    def _points_in(self, area: BaseGeometry) -> int:
        left, bottom, right, top = area.bounds
        xs, ys = self._xs, self._ys
        inside = (left < xs) & (xs < right) & (bottom < ys) & (ys < top)
        shapely.prepare(area)
        inside[inside] = shapely.contains_xy(area, xs[inside], ys[inside])
        return int.from_bytes(np.packbits(inside, bitorder="little").tobytes(), "little")
