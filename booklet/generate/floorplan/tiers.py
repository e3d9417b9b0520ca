"""Where in a furnished room a gallery, a ledge, a dais or a sunken floor will fit.

Each kind has a few shapes that it may take against each wall. The first is taken that is clear of
all else, leaves the rest of the floor in one piece, and leaves space for the room's number.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.content.method_rows import HeightRow
from booklet.dice import Dice
from booklet.generate.floorplan import rough
from booklet.generate.floorplan.props import NUMBER_SPACE
from booklet.model import shapes
from booklet.model.floor import Floor
from booklet.model.plan import ANGLE, STEP, Chamber, Plan, Point, Side, Steps, Tier, TierKind
from booklet.model.shapes import prop_area

# In squares.
DOOR_CLEARANCE = 1.2
DEPTHS = {"gallery": (2, 1.5), "sunken": (3, 2.5, 2), "ledge": (2.2, 1.7), "dais": (2.5, 2)}
BAY_WIDTH = 3  # of a gallery or a sunken floor that cannot have a whole wall
CORNER_DAIS = 2.7  # its radius
BASIN_SIZES = ((4, 3), (3, 4), (3, 3), (3, 2.5))  # of a sunken floor that is clear of the walls
RIM = 0.5
LEDGE_REACH = 2.6  # along the wall, each way
LEDGE_WOBBLE = 0.3
LEDGE_RING = shapely.get_coordinates(shapely.Point(0, 0).buffer(1, quad_segs=5))[:-1]
LABEL_SPACE = (1.45, 0.95)
SMALLEST_AREA = 3.5
CELL_MARGIN = 0.2  # a floor's cells are taken with about this much to spare
GRAZE = 0.02  # what overlaps by no more than this only touches

LARGEST_SHARE = 0.45  # of the room's floor


def _rectangle(at: Sequence[float], size: Sequence[float]) -> shapely.Polygon:
    x, y = at
    return shapely.box(x - size[0] / 2, y - size[1] / 2, x + size[0] / 2, y + size[1] / 2)


def _taken(chamber: Chamber, plan: Plan) -> BaseGeometry:
    """The room's props, the floor before its doors, terrain, and whatever passes over or under."""
    taken: list[BaseGeometry] = [prop_area(prop) for prop in chamber.props]
    taken += map(shapes.terrain_area, plan.terrain)
    for passage in plan.passages:
        for doorway in passage.doorways:
            if doorway.room == chamber.room:
                before = (doorway.ahead(DOOR_CLEARANCE), doorway.ahead(-DOOR_CLEARANCE))
                taken.append(shapes.strip(before, doorway.width))
        if passage.legs and passage.elevation != chamber.elevation:
            taken.append(shapes.corridor_floor(passage.legs))
    others = [other for other in plan.chambers if other.elevation != chamber.elevation]
    taken += map(shapes.room_floor, others)
    is_near = shapely.intersects(shapes.room_floor(chamber).envelope, taken)
    return shapely.union_all(np.array(taken)[is_near]).buffer(-GRAZE)


def _ledge(along: float, depth: float, dice: Dice) -> BaseGeometry:
    """A ragged half oval, with its flat side on a north wall."""
    stretches = 1 + rough.noise(len(LEDGE_RING), dice) * LEDGE_WOBBLE / 2
    return rough.polygon(LEDGE_RING * (LEDGE_REACH, depth) * stretches[:, None] + (along, 0))


def _stood(shape: BaseGeometry, side: Side, at: Point) -> BaseGeometry:
    """Turned from the north wall to this one, whose middle is `at`."""
    dx, dy = STEP[side]
    return shapely.transform(shape, lambda points: points @ np.array(((dy, -dx), (dx, dy))) + at)


def _against_north(kind: TierKind, length: float, dice: Dice) -> Iterator[BaseGeometry]:
    """Its shapes, the best first, for a north wall whose middle is at the origin."""
    end = length / 2
    corners = dice.shuffled((-end, end))
    for depth in DEPTHS[kind]:
        if kind == "ledge":
            for along in dice.shuffled((0, *corners)):
                yield _ledge(along, depth, dice)
        elif kind == "dais":
            yield shapely.Point(0, 0).buffer(depth, quad_segs=6)
        else:
            yield shapely.box(-end, -depth, end, 0)
    if kind == "dais":
        for along in corners:
            yield shapely.Point(along, 0).buffer(CORNER_DAIS, quad_segs=6)
    if kind in ("gallery", "sunken"):
        slack = max(end - BAY_WIDTH / 2, 0)
        for depth in DEPTHS[kind][-2:]:
            for along in dict.fromkeys((0, -slack, slack, -(slack // 2), slack // 2)):
                yield shapely.box(along - BAY_WIDTH / 2, -depth, along + BAY_WIDTH / 2, 0)


class Space:
    """The free floor of one room."""

    def __init__(self, chamber: Chamber, plan: Plan) -> None:
        self.chamber = chamber
        self.floor = shapes.room_floor(chamber)
        self.taken = _taken(chamber, plan)
        self.taken_floor = self.taken.intersection(self.floor)
        shapely.prepare([self.taken, self.taken_floor])

    @cached_property
    def _clear_cells(self) -> Floor:
        cells = Floor(self.chamber.outline, self.chamber.holes)
        cells.take_shape(self.taken.buffer(-CELL_MARGIN))
        return cells

    def _basins(self) -> Iterator[tuple[BaseGeometry, Side]]:
        """Sunken floors with a rim all round, as near the middle as may be."""
        cells = self._clear_cells
        for width, height in BASIN_SIZES:
            places = cells.places((width + 2 * RIM, height + 2 * RIM))
            if len(places):
                nearest = ((places - cells.centre) ** 2).sum(axis=1).argmin()
                yield _rectangle(places[nearest], (width, height)), "S"

    def _shapes(self, kind: TierKind, dice: Dice) -> Iterator[tuple[BaseGeometry, Side]]:
        """Each with the side of the room that its back is to."""
        if kind == "sunken":
            yield from self._basins()
        left, bottom, right, top = self.floor.bounds
        width, height = right - left, top - bottom
        for side in dice.shuffled(STEP):
            dx, dy = STEP[side]
            x = left + width * (1 + dx) / 2
            y = bottom + height * (1 + dy) / 2
            for shape in _against_north(kind, width if dy else height, dice):
                yield _stood(shape, side, (x, y)), side

    def _fits(self, area: BaseGeometry) -> bool:
        if not isinstance(area, shapely.Polygon) or area.interiors:
            return False
        if not SMALLEST_AREA <= area.area <= LARGEST_SHARE * self.floor.area:
            return False
        rest = self.floor.difference(area).buffer(-RIM / 2, join_style="mitre")
        if not isinstance(rest, shapely.Polygon):
            return False
        return area.covers(_rectangle(area.centroid.coords[0], LABEL_SPACE))

    def _steps(self, area: BaseGeometry, back: Side, is_raised: bool) -> Steps | None:
        """At the tier's front edge, on the lower floor, as far to one end as they will go."""
        dx, dy = STEP[back]
        left, bottom, right, top = area.bounds
        out = -0.5 if is_raised else 0.5
        places: list[Point]
        if dy:
            y = (bottom if dy > 0 else top) + dy * out
            places = [(left + half / 2, y) for half in range(1, int(2 * (right - left)))]
        else:
            x = (left if dx > 0 else right) + dx * out
            places = [(x, bottom + half / 2) for half in range(1, int(2 * (top - bottom)))]
        for x, y in places:
            flight = _rectangle((x, y), (1 - GRAZE, 1 - GRAZE))
            if self.floor.covers(flight) and not self.taken.intersects(flight):
                turn = ANGLE[back] if is_raised else (ANGLE[back] + 180) % 360
                return Steps(at=(round(x, 2), round(y, 2)), turn=turn)
        return None

    def tier(self, row: HeightRow, dice: Dice) -> Tier | None:
        """The tier that the row tells of, or None if it fits nowhere."""
        rise = -row.feet if row.tier == "sunken" else row.feet
        shaped_as: TierKind = "ledge" if row.natural else row.tier
        for shape, back in self._shapes(shaped_as, dice):
            # Most shapes fail here, which is far quicker to ask than what they leave of the floor.
            if self.taken_floor.intersects(shape):
                continue
            area = shape.intersection(self.floor)
            if not self._fits(area):
                continue
            steps = self._steps(area, back, rise > 0) if row.steps else None
            if row.steps and not steps:
                continue
            cells = deepcopy(self._clear_cells)
            cells.take_shape(area.buffer(-CELL_MARGIN))
            if steps:
                cells.take(steps.at, (1, 1))
            corners = shapely.get_coordinates(area)[:-1].round(2).tolist()
            outline = tuple((x, y) for x, y in corners)
            if cells.has_place(NUMBER_SPACE) and shapely.Polygon(outline).is_valid:
                elevation = self.chamber.elevation + rise
                return Tier(outline=outline, elevation=elevation, kind=row.tier, steps=steps)
        return None
