"""Rooms whose walls are lined with recesses, such as cells or burial niches.

The recesses are part of the room. It is arranged in a box that takes them in, with doors only in
the middles of its sides. A door in plain view takes the place of the recess there. A secret one is
at the back of that recess, so that no gap in the row points at it.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.floorplan import outlines, props, reshaping, sizes
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.passages import drawn_in
from booklet.generate.floorplan.sizes import Footprint
from booklet.generate.floorplan.wings import rooms_in_view
from booklet.model.base import Shape
from booklet.model.graph import both_ways
from booklet.model.plan import ANGLE, Box, Outline, PlacedProp, Point, Side, box_of, unit_step

Form = Literal["spine", "corner", "court", "radial"]

# The walls that are lined, in a room whose length runs from west to east.
ROWS: dict[Form, tuple[Side, ...]] = {
    "spine": ("N", "S"),
    "corner": ("N", "E"),
    "court": ("N", "S", "E", "W"),
    "radial": ("N", "S", "E", "W"),
}
TURNED: dict[Side, Side] = {"N": "W", "W": "S", "S": "E", "E": "N"}
FORMS_OF_SHAPE: dict[Shape, tuple[Form, ...]] = {
    "plain": ("spine", "corner", "court"),
    "hall": ("spine",),
    "long": ("spine",),
    "round": ("radial",),
    "octagon": ("radial",),
}
FREE_FORMS: tuple[Form, ...] = ("spine", "spine", "spine", "corner", "court", "radial")
LEAST_CIRCLE = 7  # across; round a smaller one the doors leave too few recesses
SPINE_WIDTH = 3
SHORTEST_SPINE, LONGEST_SPINE = 9, 13  # a room that needs more floor is made wider
SPARE_FLOOR = 1.05  # since little can stand against a lined wall
ROOT = 0.4  # how far a recess reaches into its room, so as to meet a curved wall
OCTAGON_SIDES = 8
HAIR = 0.01


class Lining(NamedTuple):
    """The measures of one sort of recess, in squares."""

    width: float
    depth: int
    pitch: float
    fans_out: bool = False  # round a circle, they widen and fill it; or else there are eight


class Recess(NamedTuple):
    """`mouth` is in the wall of its room, and `facing` is the angle at which one walks in."""

    mouth: Point
    facing: float
    width: float
    depth: float
    back_width: float

    def point(self, inward: float, aside: float = 0) -> Point:
        """That far in from its mouth, and that far to the right."""
        dx, dy = unit_step(self.facing)
        x, y = self.mouth
        return round(x + dx * inward + dy * aside, 2), round(y + dy * inward - dx * aside, 2)

    def floor(self, root: float = 0) -> shapely.Polygon:
        """It starts `root` squares before its mouth."""
        near, far = self.width / 2, self.back_width / 2
        right = [self.point(-root, near), self.point(0, near), self.point(self.depth, far)]
        left = [self.point(self.depth, -far), self.point(0, -near), self.point(-root, -near)]
        return shapely.Polygon(right + left)

    def prop(self, symbol: str, size: Point, inward: float, aside: float = 0) -> PlacedProp:
        """One that stands in it, and faces out."""
        at = self.point(inward, aside)
        return PlacedProp(symbol=symbol, at=at, size=size, turn=round(self.facing) % 360)


class Lined(NamedTuple):
    """A room that is to have recesses."""

    form: Form
    core: Footprint  # without them
    lining: Lining

    @property
    def footprint(self) -> Footprint:
        """With them. The arranger keeps the doors of a cross to the middles of its sides."""
        rows, depth = ROWS[self.form], self.lining.depth
        width = self.core.width + depth * len({"N", "S"}.intersection(rows))
        length = self.core.length + depth * len({"E", "W"}.intersection(rows))
        return Footprint(sizes.odd(width), sizes.odd(length), "cross", self.core.doors)

    def rows(self, box: Box) -> tuple[Side, ...]:
        """The lined walls, as the room has been turned."""
        if box[2] == self.footprint.length:
            return ROWS[self.form]
        return tuple(TURNED[side] for side in ROWS[self.form])

    def core_box(self, box: Box) -> Box:
        """The part of its box that is open floor."""
        left, bottom, width, height = box
        inset = dict.fromkeys(ANGLE, 0) | dict.fromkeys(self.rows(box), self.lining.depth)
        width -= inset["W"] + inset["E"]
        height -= inset["S"] + inset["N"]
        return left + inset["W"], bottom + inset["S"], width, height

    def recesses(self, box: Box) -> list[Recess]:
        """All of them. There is one at the middle of each lined side of the box."""
        if self.form == "radial":
            return list(self._all_round(box))
        return [recess for side in self.rows(box) for recess in self._row(box, side)]

    def _row(self, box: Box, side: Side) -> Iterator[Recess]:
        width, depth, pitch, _ = self.lining
        left, bottom, wide, high = self.core_box(box)
        wall = {"N": bottom + high, "S": bottom, "E": left + wide, "W": left}[side]
        middle, start, end = box[1] + box[3] / 2, bottom, bottom + high
        if side in "NS":
            middle, start, end = box[0] + box[2] / 2, left, left + wide
        most = math.ceil((end - start) / pitch)
        for index in range(-most, most + 1):
            along = middle + index * pitch
            if start <= along - width / 2 and along + width / 2 <= end:
                mouth = (along, wall) if side in "NS" else (wall, along)
                yield Recess(mouth, ANGLE[side], width, depth, width)

    def _all_round(self, box: Box) -> Iterator[Recess]:
        width, depth, pitch, fans_out = self.lining
        radius = self.core.width / 2
        count = OCTAGON_SIDES
        back_width = width
        if self.core.shape == "round" and fans_out:
            count = sizes.WALLS * round(2 * math.pi * radius / pitch / sizes.WALLS)
            spread = 2 * math.tan(math.pi / count)
            width = spread * radius - (pitch - width)
            back_width = width + spread * depth
        for index in range(count):
            facing = 360 * index / count
            dx, dy = unit_step(facing)
            mouth = (box[0] + box[2] / 2 + dx * radius, box[1] + box[3] / 2 + dy * radius)
            yield Recess(mouth, facing, width, depth, back_width)


def choose(brief: Brief, most: int, lining: Lining, dice: Dice) -> dict[int, Lined]:
    """The rooms to line: no two are side by side, or alike if that can be helped."""
    neighbours = both_ways(brief.pairs)
    rooms = dice.shuffled(brief.footprints)
    in_view = rooms_in_view(brief)
    rooms.sort(key=lambda room: (room not in in_view, _unfitness(brief, room)))
    chosen: dict[int, Lined] = {}
    for room in rooms:
        if len(chosen) == most:
            break
        forms = _forms(brief, room, dice.stream(room))
        if not forms or not chosen.keys().isdisjoint(neighbours(room)):
            continue
        used = [lined.form for lined in chosen.values()]
        form = min(forms, key=used.count)
        chosen[room] = Lined(form, _core(brief, room, form), lining)
    return chosen


def _unfitness(brief: Brief, room: int) -> tuple[bool, bool, bool]:
    """A small room's words may call it cramped, and a large one would make the map too big."""
    stocked = brief.draft.room[room]
    is_large = brief.footprints[room].floor > LONGEST_SPINE * SPINE_WIDTH
    return stocked.size == "small", stocked.keeps_shape and stocked.shape != "long", is_large


def _forms(brief: Brief, room: int, dice: Dice) -> list[Form]:
    footprint = brief.footprints[room]
    if footprint.is_hub:
        return []
    if brief.draft.room[room].keeps_shape:
        return dice.shuffled(FORMS_OF_SHAPE.get(footprint.shape, ()))
    may_be_round = reshaping.may_become(brief, room, "round")
    return [form for form in dice.shuffled(FREE_FORMS) if may_be_round or form != "radial"]


def _core(brief: Brief, room: int, form: Form) -> Footprint:
    footprint = brief.footprints[room]
    floor = footprint.floor * SPARE_FLOOR
    keeps_shape = brief.draft.room[room].keeps_shape
    if form == "radial":
        circle = footprint if keeps_shape else sizes.reshaped(footprint, "round")
        across = max(circle.width, LEAST_CIRCLE)
        return circle._replace(width=across, length=across)
    if keeps_shape:
        width, length = sizes.odd(footprint.width), sizes.odd(footprint.length, at_least=5)
        return footprint._replace(width=width, length=length)
    if form == "spine":
        width = sizes.odd(math.ceil(floor / LONGEST_SPINE), at_least=SPINE_WIDTH)
        length = sizes.odd(math.ceil(floor / width), at_least=SHORTEST_SPINE)
    else:
        width = sizes.odd(math.isqrt(int(floor)) - 1, at_least=5)
        length = sizes.odd(math.ceil(floor / width), at_least=width)
    if form == "corner":
        length = max(length, width + 2)
    return Footprint(width, length, "plain", footprint.doors)


def with_room_for(brief: Brief, lined: dict[int, Lined], dice: Dice) -> Brief:
    """The brief to arrange, in which most other rooms are rectangles."""
    boxes = {room: each.footprint for room, each in lined.items()}
    return replace(brief, footprints=reshaping.squared(brief, dice.stream("shapes")) | boxes)


def line(walls: Walls, brief: Brief, room: int, lined: Lined, dice: Dice) -> list[Recess]:
    """Give the room its true walls, and bring its doors to them. Returns its recesses."""
    box = box_of(walls.outlines[room])
    core_box = lined.core_box(box)
    open_sides = _sides_in_view(walls, brief, room).intersection(lined.rows(box))
    depths = dict.fromkeys(open_sides, lined.lining.depth)
    walls.passages[:] = [drawn_in(passage, room, depths) for passage in walls.passages]

    recesses = lined.recesses(box)
    for side in open_sides:
        recesses.remove(_middle_one(recesses, side, box))
    core = shapely.Polygon(outlines.trace(lined.core.shape, core_box, (), dice))
    floor = shapely.union_all([core, *(recess.floor(ROOT) for recess in recesses)])
    walls.outlines[room] = outline_of(floor)
    walls.shapes[room] = lined.core.shape
    walls.kept_clear[room] = floor.difference(core.buffer(HAIR))
    walls.fixtures[room] = props.columns(core_box) if lined.core.shape == "hall" else []
    return recesses


def outline_of(shape: BaseGeometry) -> Outline:
    """Of a polygon with no holes."""
    corners = shapely.get_coordinates(shape.simplify(HAIR)).round(2).tolist()
    return tuple(dict.fromkeys((x, y) for x, y in corners))


def _middle_one(recesses: list[Recess], side: Side, box: Box) -> Recess:
    middle = (box[0] + box[2] / 2, box[1] + box[3] / 2)
    row = [recess for recess in recesses if recess.facing == ANGLE[side]]
    return min(row, key=lambda recess: math.dist(recess.mouth, middle))


def _sides_in_view(walls: Walls, brief: Brief, room: int) -> set[Side]:
    secret = [set(pair) for pair in brief.pairs if brief.link(*pair).secret]
    sides = set()
    for passage in walls.passages:
        if set(passage.rooms) not in secret:
            sides |= {doorway.side for doorway in passage.doorways if doorway.room == room}
    return sides
