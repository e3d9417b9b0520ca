"""What terrain must know of a plan: its floors, and all that it has to keep clear of."""

import math
from functools import cached_property
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model import shapes
from booklet.model.plan import Chamber, Doorway, Plan
from booklet.model.shapes import prop_area
from booklet.model.symbols import Points

# In squares.
DOORSTEP = 0.6  # left dry on each side of a doorway
APPROACH = 6  # left clear in front of an entrance
WALL_MARGIN = 0.7  # a course that is nearer than this to a wall or a corridor would eat it away
CELL = 0.2  # of the grid on which that is judged
NEARBY = 5  # from its line, beyond which the widest terrain cannot reach

SAMPLES = np.linspace(0, 1, 40)[:, None]  # along a line, to measure what it passes under
NO_ROOM = 0  # owns what no terrain may touch, whichever rooms it crosses


def _doorstep(doorway: Doorway) -> BaseGeometry:
    behind = DOORSTEP if doorway.room else APPROACH
    return shapes.strip((doorway.ahead(-behind), doorway.ahead(DOORSTEP)), doorway.width)


class Ground:
    """The shapes of one plan. In a tower, `is_walled_in`, there is only air outside them."""

    def __init__(self, plan: Plan, is_walled_in: bool) -> None:
        self.plan = plan
        self.chamber: dict[int, Chamber] = {it.room: it for it in plan.chambers}
        self.floor = {it.room: shapes.room_floor(it) for it in plan.chambers}
        self.fixtures: list[BaseGeometry]
        self.fixtures = [prop_area(prop) for it in plan.chambers for prop in it.props]
        tiers = [tier for it in plan.chambers for tier in it.tiers]
        self.fixtures += [shapely.Polygon(tier.outline) for tier in tiers]
        self.fixtures += [_doorstep(door) for it in plan.passages for door in it.doorways]
        self.owners = np.array([*self.floor, *[NO_ROOM] * len(self.fixtures)])
        self.index = shapely.STRtree([*self.floor.values(), *self.fixtures])
        self.limit: BaseGeometry | None = None
        if is_walled_in:
            self.limit = shapely.GeometryCollection(list(self.floor.values())).convex_hull

    @cached_property
    def corridors(self) -> BaseGeometry:
        """The floors of all the passages, roughly."""
        legs = [leg for passage in self.plan.passages for leg in passage.legs]
        lines = shapely.linestrings(np.reshape([(leg.start, leg.end) for leg in legs], (-1, 2, 2)))
        bands = shapely.buffer(lines, [leg.width / 2 for leg in legs], cap_style="flat")
        corridors = shapely.union_all(bands)
        shapely.prepare(corridors)
        return corridors

    @cached_property
    def corners(self) -> Points:
        """The lower left and upper right of all that is built."""
        return np.reshape(shapely.total_bounds([*self.floor.values(), self.corridors]), (2, 2))

    @cached_property
    def _cells_by_walls(self) -> np.ndarray:
        """A grid over the whole plan, which is far quicker to make than the band as one shape."""
        walls = shapely.boundary([*self.floor.values(), *shapely.get_parts(self.corridors)])
        on_walls = self._cells_of(shapely.get_coordinates(shapely.segmentize(walls, CELL)))
        reach = int(WALL_MARGIN / CELL) + 1
        grid = np.zeros(on_walls.max(axis=0) + reach + 1, dtype=bool)
        columns, rows = on_walls.T
        for dx, dy in product(range(-reach, reach + 1), repeat=2):
            if math.hypot(dx, dy) * CELL <= WALL_MARGIN:
                grid[columns + dx, rows + dy] = True
        return grid

    def _cells_of(self, points: Points) -> np.ndarray:
        return np.asarray(np.rint((points - self.corners[0] + NEARBY) / CELL), dtype=int)

    def is_in_masonry(self, points: Points) -> np.ndarray:
        """Whether each is by a wall or in a corridor, which a course should cross and not follow.

        They must lie within the plan's `corners`.
        """
        cells = self._cells_of(points)
        is_by_wall = self._cells_by_walls[cells[..., 0], cells[..., 1]]
        is_in_corridor = shapely.contains_xy(self.corridors, points[..., 0], points[..., 1])
        return np.asarray(is_by_wall | is_in_corridor)

    def are_clear(self, lines: np.ndarray, rooms: tuple[int, ...], by: float) -> np.ndarray:
        """Which of them keep that far from every fixture, and from all rooms but these."""
        # Measuring is slow, so it is kept for what is nearby and would matter.
        boxes = shapely.box(*(shapely.bounds(lines) + by * np.array((-1, -1, 1, 1))).T)
        near, things = self.index.query(boxes)
        matters = np.ones(len(things), dtype=bool)
        for room in rooms:
            matters &= self.owners[things] != room
        near, things = near[matters], self.index.geometries[things[matters]]
        shapely.prepare(things)
        are_clear = np.ones(len(lines), dtype=bool)
        are_clear[near[shapely.intersects(things, lines[near])]] = False
        in_doubt = are_clear[near]
        near, things = near[in_doubt], things[in_doubt]
        are_clear[near[shapely.dwithin(things, lines[near], by)]] = False
        return are_clear

    def length_under_corridors(self, starts: Points, ends: Points) -> Points:
        """Of each straight line, roughly."""
        samples = starts[:, None] * (1 - SAMPLES) + ends[:, None] * SAMPLES
        is_under = shapely.contains_xy(self.corridors, samples[..., 0], samples[..., 1])
        return np.asarray(is_under.mean(axis=1) * np.hypot(*(ends - starts).T))

    def obstacles(self, crossed: tuple[int, ...], near: BaseGeometry) -> list[BaseGeometry]:
        """Those `near` a line, for terrain that crosses these rooms and no others."""
        found = sorted(self.index.query(near, predicate="dwithin", distance=NEARBY))
        return [self.index.geometries[it] for it in found if self.owners[it] not in crossed]
