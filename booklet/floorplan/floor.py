"""A room's floor as a grid of half squares, for finding clear places on it."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from booklet.floorplan.outlines import Box
from booklet.model.plan import STEP, Point, Side
from booklet.symbols import Points

CELLS_A_SQUARE = 2


class Floor:
    def __init__(self, box: Box, outline: Sequence[Point]) -> None:
        left, bottom, width, height = box
        self.origin = np.array((left, bottom), dtype=float)
        self.centre = self.origin + np.array((width / 2, height / 2))
        self.xs = left + (np.arange(width * CELLS_A_SQUARE) + 0.5) / CELLS_A_SQUARE
        self.ys = bottom + (np.arange(height * CELLS_A_SQUARE) + 0.5) / CELLS_A_SQUARE
        self.inside = np.ones((len(self.xs), len(self.ys)), dtype=bool)
        if len(outline) > 4:
            shape, reach = shapely.Polygon(outline), 0.49 / CELLS_A_SQUARE
            for dx in (-reach, reach):
                for dy in (-reach, reach):
                    self.inside &= shapely.contains_xy(shape, self.xs[:, None] + dx, self.ys[None, :] + dy)
        self.free = self.inside.copy()

    def take(self, centre: Sequence[float], size: Sequence[float]) -> None:
        reach = 0.49 / CELLS_A_SQUARE
        across = np.abs(self.xs - centre[0]) < size[0] / 2 + reach
        self.free[np.ix_(across, np.abs(self.ys - centre[1]) < size[1] / 2 + reach)] = False

    def keep_door_clear(self, side: Side, door: Point) -> None:
        dx, dy = STEP[side]
        self.take((door[0] - dx / 2, door[1] - dy / 2), (1, 1))

    def places(self, size: Sequence[float], against: Side | None = None) -> Points:
        """The centres at which something of this size is on clear floor, and touches a wall if asked."""
        wide, high = (max(1, math.ceil(side * CELLS_A_SQUARE - 0.01)) for side in size)
        if wide > len(self.xs) or high > len(self.ys):
            return np.empty((0, 2))
        sums = np.zeros((len(self.xs) + 1, len(self.ys) + 1), dtype=int)
        sums[1:, 1:] = self.free.cumsum(0).cumsum(1)
        clear = sums[wide:, high:] - sums[:-wide, high:] - sums[wide:, :-high] + sums[:-wide, :-high] == wide * high
        xs, ys = np.nonzero(clear)
        if against:
            dx, dy = STEP[against]
            rock = np.ones((len(self.xs) + 2, len(self.ys) + 2), dtype=bool)
            rock[1:-1, 1:-1] = ~self.inside
            behind_x = {0: (1, wide), 1: (wide + 1,) * 2, -1: (0, 0)}[dx]
            behind_y = {0: (1, high), 1: (high + 1,) * 2, -1: (0, 0)}[dy]
            backed = rock[xs + behind_x[0], ys + behind_y[0]] & rock[xs + behind_x[1], ys + behind_y[1]]
            xs, ys = xs[backed], ys[backed]
        return np.asarray(np.column_stack((xs + wide / 2, ys + high / 2)) / CELLS_A_SQUARE + self.origin)
