"""A room's floor as a grid of half squares, for finding clear places on it."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from booklet.model.plan import STEP, Doorway, Point, Side, box_of, unit_step
from booklet.model.symbols import Points

CELLS_A_SQUARE = 2
REACH = 0.49 / CELLS_A_SQUARE  # from the middle of a cell almost to its edge
ROUNDING = 0.01  # cells; a size that is over by no more than this takes no further cell
Cells = NDArray[np.bool_]


@lru_cache(maxsize=1024)  # a room is asked this when it is furnished, and whenever it is drawn
def _inside(outline: tuple[Point, ...], holes: tuple[tuple[Point, ...], ...]) -> Cells:
    """The cells that lie wholly within the outline."""
    left, bottom, width, height = box_of(outline)
    inside = np.ones((width * CELLS_A_SQUARE, height * CELLS_A_SQUARE), dtype=bool)
    shape = shapely.Polygon(np.array(outline), holes)
    if shape.area == width * height:
        return inside
    shapely.prepare(shape)
    xs = left + (np.arange(inside.shape[0]) + 0.5) / CELLS_A_SQUARE
    ys = bottom + (np.arange(inside.shape[1]) + 0.5) / CELLS_A_SQUARE
    for dx, dy in product((-REACH, REACH), repeat=2):
        columns, rows = np.nonzero(inside)
        inside[columns, rows] = shapely.contains_xy(shape, xs[columns] + dx, ys[rows] + dy)
    return inside


@lru_cache(maxsize=32)  # a river is taken from the floor of each room that it crosses
def _with_margin(shape: BaseGeometry) -> BaseGeometry:
    return shape.buffer(0.5 / CELLS_A_SQUARE)


def _cells_for(squares: float) -> int:
    return max(1, math.ceil(squares * CELLS_A_SQUARE - ROUNDING))


def _ends_of_back(step: int, cells: int) -> tuple[int, int]:
    """Along one axis, the first and last cell behind a block, whose own cells count from 1."""
    if step > 0:
        return cells + 1, cells + 1
    if step < 0:
        return 0, 0
    return 1, cells


class Floor:
    """Which cells of a room are still free. Cells are indexed by column, and then by row."""

    def __init__(self, outline: Sequence[Point], holes: tuple[tuple[Point, ...], ...] = ()) -> None:
        self.box = box_of(outline)
        left, bottom, width, height = self.box
        self.centre = np.array((left + width / 2, bottom + height / 2))
        self.inside = _inside(tuple(outline), holes)
        self.free = self.inside.copy()

    def _span(self, axis: int, middle: float, size: float) -> slice:
        """The cells that something of this size covers or touches."""
        offset = middle - self.box[axis]
        half = size / 2 + REACH
        low = (offset - half) * CELLS_A_SQUARE - 0.5
        high = (offset + half) * CELLS_A_SQUARE - 0.5
        return slice(max(math.floor(low) + 1, 0), max(math.ceil(high), 0))

    def take(self, centre: Sequence[float], size: Sequence[float]) -> None:
        """Mark an upright rectangle as no longer free."""
        columns = self._span(0, centre[0], size[0])
        rows = self._span(1, centre[1], size[1])
        self.free[columns, rows] = False

    def take_shape(self, shape: BaseGeometry) -> None:
        """Mark the cells under an area, or along a line, as no longer free."""
        left, bottom, width, height = self.box
        near = shapely.box(left, bottom, left + width, bottom + height)
        if not shape.intersects(near):
            return
        columns, rows = np.nonzero(self.free)
        xs = left + (columns + 0.5) / CELLS_A_SQUARE
        ys = bottom + (rows + 0.5) / CELLS_A_SQUARE
        is_under = shapely.intersects_xy(_with_margin(shape), xs, ys)
        self.free[columns[is_under], rows[is_under]] = False

    def keep_door_clear(self, doorway: Doorway, inset: float = 0.5) -> None:
        """Take a strip one square deep across a doorway, with its middle `inset` into the room."""
        dx, dy = map(abs, unit_step(doorway.facing))
        self.take(doorway.ahead(-inset), (doorway.width * dy + dx, doorway.width * dx + dy))

    def places(self, size: Sequence[float], against: Side | None = None) -> Points:
        """The centres at which something of this size is on free floor, and `against` a wall."""
        wide, high = _cells_for(size[0]), _cells_for(size[1])
        if wide > self.free.shape[0] or high > self.free.shape[1]:
            return np.empty((0, 2))
        xs, ys = np.nonzero(self._free_blocks(wide, high))
        if against:
            dx, dy = STEP[against]
            first_x, last_x = _ends_of_back(dx, wide)
            first_y, last_y = _ends_of_back(dy, high)
            rock = self._rock()
            backed = rock[xs + first_x, ys + first_y] & rock[xs + last_x, ys + last_y]
            xs, ys = xs[backed], ys[backed]
        first_centre = (
            self.box[0] + wide / 2 / CELLS_A_SQUARE,
            self.box[1] + high / 2 / CELLS_A_SQUARE,
        )
        return np.asarray(np.array((xs, ys)).T / CELLS_A_SQUARE + first_centre)

    def has_place(self, size: Sequence[float]) -> bool:
        """Whether `places` would find any, which is quicker to tell."""
        return bool(self._free_blocks(_cells_for(size[0]), _cells_for(size[1])).any())

    def _free_blocks(self, wide: int, high: int) -> Cells:
        """Whether the block of this size that has each cell at its lower left is wholly free.

        A table of running totals gives the free cells of any block from its four corners.
        """
        columns, rows = self.free.shape
        totals = np.zeros((columns + 1, rows + 1), dtype=int)
        totals[1:, 1:] = self.free.cumsum(0).cumsum(1)
        strips = totals[wide:] - totals[:-wide]
        free_cells = strips[:, high:] - strips[:, :-high]
        return np.asarray(free_cells == wide * high)

    def _rock(self) -> Cells:
        """The cells outside the room, with a border of one cell all round."""
        columns, rows = self.inside.shape
        rock = np.ones((columns + 2, rows + 2), dtype=bool)
        rock[1:-1, 1:-1] = ~self.inside
        return rock
