"""Props stand where their sort belongs: on the axis, against a wall or by the door they bar.

Props are placed one at a time and never moved. Each has an aim, which is where it would stand in
an empty room, and takes the nearest clear place to that, apart from the others if it can. If there
is none it is turned, then shrunk, and at last brought away from the wall. Several alike stand in
rows. Space is always left for the room's number.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.draft import DraftRoom, WantedProp
from booklet.model.floor import Cells, Floor
from booklet.model.plan import ANGLE, OPPOSITE, STEP, Box, Doorway, PlacedProp, Point, Side
from booklet.model.symbols import Points, symbols

# A room's doors by where they lead, which is None for the outside. The way in comes first.
Doors = Mapping[int | None, Doorway]

# The side that a prop's back is to, by the degrees that it is turned.
BACK: dict[int, Side] = {turn: side for side, turn in ANGLE.items()}

NUMBER_SPACE = (2.0, 1.5)  # kept clear for the room's number, even on a small map
SCALES = (1.0, 0.7)  # a prop is tried at full size, then smaller
PLACES_TRIED = slice(0, 40, 3)  # every third of the nearest 40, since neighbours fail alike
FAR_WALL_CHANCE = (2, 3)  # that a wall prop faces the way in, without rolling for a wall
WALLS_TRIED = 2  # of those that have no prop yet, blank ones first
SCATTER = 0.7  # how far toward the walls a prop with no special place may aim
CELL = 0.5  # props are placed on a grid of half squares
ELBOW_ROOM = 0.4  # squares between two props, if the room allows
TOUCHING_COST = 9  # a prop goes the root of this many squares out of its way to have that
OFF_AXIS_COST = 3  # how much worse it is for a centrepiece to stray across a room than along it
WIDEST_GAP = 1.5  # between the props of a row
LONGEST_SINGLE_ROW = 3
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
HEAPS = ("rubble", "bones", "skulls")  # each already shows many, so a few stand for any number
MOST_HEAPS = 3
STREWN = (*HEAPS, "body", "puddle", "scorch", "cracks", "hole")  # these lie together, not in rows

COLUMN_DRAWN = (0.6, 0.6)
COLUMN_TAKES = (0.5, 0.5)
NARROW_HALL = 5  # in a hall of this width the columns stand nearer the walls


class Aim(NamedTuple):
    """Where a prop would stand for choice, and which way its back would face."""

    at: Points
    back: Side
    cost: tuple[float, ...] = (1, 1)  # of straying east or west, and north or south


class Pose(NamedTuple):
    """One way to stand a prop."""

    size: Point  # before turning
    back: Side
    on_wall: bool


def place(
    room: DraftRoom,
    outline: Sequence[Point],
    doors: Doors,
    dice: Dice,
    holes: tuple[tuple[Point, ...], ...] = (),
    fixtures: Sequence[PlacedProp] = (),
    kept_clear: BaseGeometry | None = None,
) -> tuple[PlacedProp, ...] | None:
    """The room's props in their places, or None if it is too small for all that its text names."""
    floor = Floor(outline, holes)
    if kept_clear:
        floor.take_shape(kept_clear)
    for doorway in doors.values():
        floor.keep_door_clear(doorway)

    placed = list(fixtures)
    for fixture in fixtures:
        floor.take(fixture.at, fixture.footprint)
    wanted = room.props
    if room.shape == "hall" and not fixtures:
        placed = columns(floor.box)
        for column in placed:
            floor.take(column.at, COLUMN_TAKES)
        wanted = [prop for prop in wanted if prop.symbol != "column"]

    # Secret things go last, so that they leave no gap in a players' map.
    # Otherwise, those that belong by a door have first choice, and litter has the last.
    for prop in sorted(wanted, key=lambda it: (it.secret, it.near is None, it.symbol in STREWN)):
        for aim in _aims(floor, prop, doors, placed, dice):
            stood = _stand(floor, prop, aim, placed)
            if stood is None:
                return None
            placed.append(stood)
    return tuple(placed)


def columns(box: Box) -> list[PlacedProp]:
    """Two rows down a hall, which leave its middle clear for doors on any side."""
    left, bottom, width, height = box
    breadth, length = sorted((width, height))
    from_wall = 1.0 if breadth == NARROW_HALL else 1.5
    from_axis = breadth / 2 - from_wall

    offsets: list[Point] = []
    for across in (-from_axis, from_axis):
        for along in range(1, length // 2, 2):
            offsets += [(across, -along), (across, along)]
    if width > height:
        offsets = [(y, x) for x, y in offsets]

    placed = []
    for x, y in offsets:
        at = (left + width / 2 + x, bottom + height / 2 + y)
        placed.append(PlacedProp(symbol="column", at=at, size=COLUMN_DRAWN))
    return placed


def _aims(
    floor: Floor, prop: WantedProp, doors: Doors, others: list[PlacedProp], dice: Dice
) -> list[Aim]:
    """One for each of this prop that the room has."""
    if prop.near is not None and prop.near in doors:
        doorway = doors[prop.near]
        return [Aim(np.array(doorway.at), doorway.side)] * prop.count

    door_sides = [doorway.side for doorway in doors.values()]
    far_side = OPPOSITE[door_sides[0]] if door_sides else "N"
    walls = _walls_to_stand_by(far_side, door_sides, dice)
    centre_to_corner = np.array(floor.box[2:]) / 2
    place = symbols("props")[prop.symbol].place
    if place == "wall":
        in_use = [it.turn for it in others if symbols("props")[it.symbol].place == "wall"]
        unused = [side for side in dict.fromkeys((*walls, *STEP)) if ANGLE[side] not in in_use]
        walls = unused[:WALLS_TRIED] or walls
        side = walls[0] if dice.chance(*FAR_WALL_CHANCE) else dice.choice(walls)
        return _along_walls(floor, prop, side)
    if place == "corner":
        corners = cycle(dice.shuffled(CORNERS))
        places = [floor.centre + centre_to_corner * next(corners) for _ in range(prop.count)]
        return [Aim(at, walls[0]) for at in places]
    if place == "centre" or (prop.count > 1 and prop.symbol not in STREWN):
        return _in_rows(floor, prop, far_side)
    anywhere = (dice.between(-SCATTER, SCATTER), dice.between(-SCATTER, SCATTER))
    count = min(prop.count, MOST_HEAPS) if prop.symbol in HEAPS else prop.count
    return [Aim(floor.centre + centre_to_corner * anywhere, walls[0])] * count


def _spread(count: int, breadth: float, length: float) -> list[float]:
    """Even steps about the middle of a length, for things of this breadth."""
    pitch = min(length / count, breadth + WIDEST_GAP) // CELL * CELL
    return [(index - (count - 1) / 2) * pitch for index in range(count)]


def _along_walls(floor: Floor, prop: WantedProp, side: Side) -> list[Aim]:
    """A row along one wall, or two rows that face each other if one would be crowded."""
    breadth = prop.size[0]
    length = floor.box[2] if side in "NS" else floor.box[3]
    counts = {side: prop.count}
    if prop.count > 1 and prop.count * (breadth + CELL) > length:
        counts = {side: prop.count - prop.count // 2, OPPOSITE[side]: prop.count // 2}
    aims = []
    for back, count in counts.items():
        outward = np.array(STEP[back])
        middle = floor.centre + outward * floor.box[2:] / 2
        aims += [Aim(middle + outward[::-1] * by, back) for by in _spread(count, breadth, length)]
    return aims


def _in_rows(floor: Floor, prop: WantedProp, far_side: Side) -> list[Aim]:
    """One stands in the middle. Several stand down the room's length, in two rows if many."""
    _, _, room_width, room_height = floor.box
    width, depth = prop.size
    is_wide = room_width > room_height
    along = np.array((1, 0) if is_wide else (0, 1))
    if prop.count == 1:
        back = "E" if is_wide and depth > width else far_side  # it lies along a long room
        cost = 1 + along[::-1] * OFF_AXIS_COST
        return [Aim(floor.centre, back, tuple(cost))]

    breadth, length = sorted((room_width, room_height))
    rows = 2 if prop.count > LONGEST_SINGLE_ROW else 1
    aims = []
    for by in _spread(math.ceil(prop.count / rows), width, length - 1):
        for across in _spread(rows, depth + 1, breadth):
            at = floor.centre + along * by + along[::-1] * across
            aims.append(Aim(at, "N" if is_wide else "E"))
    return aims[: prop.count]


def _walls_to_stand_by(far_side: Side, door_sides: list[Side], dice: Dice) -> list[Side]:
    """The walls with no door, the far one first. If all have doors, any one of them."""
    sides = [far_side, *dice.shuffled(STEP)]
    blank = [side for side in sides if side not in door_sides]
    return blank or [dice.choice(door_sides)]


def _stand(floor: Floor, prop: WantedProp, aim: Aim, others: list[PlacedProp]) -> PlacedProp | None:
    """Take floor for the prop in the first pose that fits."""
    for pose in _poses(prop, aim.back):
        at = _take_nearest_place(floor, pose, aim, others)
        if at is None:
            continue
        if pose.on_wall:
            # It took whole cells, so push it back until it is flush with the wall.
            spare_depth = -pose.size[1] % CELL
            at = at + np.array(STEP[pose.back]) * spare_depth / 2
        x, y = at.round(2).tolist()
        return PlacedProp(
            symbol=prop.symbol,
            at=(x, y),
            size=pose.size,
            turn=ANGLE[pose.back],
            secret=prop.secret,
            leads=prop.leads,
            to=prop.to,
        )
    return None


def _poses(prop: WantedProp, back: Side) -> Iterator[Pose]:
    """The ways to stand a prop, the best first."""
    width, depth = prop.size
    sizes = [(round(width * scale, 2), round(depth * scale, 2)) for scale in SCALES]
    if symbols("props")[prop.symbol].place == "wall":
        other_sides = [side for side in STEP if side != back]
        for size in sizes:
            for side in (back, *other_sides):
                yield Pose(size, side, on_wall=True)
    # A curved or crowded wall may have no flat stretch left, and then near it will do.
    quarter_turn = BACK[(ANGLE[back] + 90) % 360]
    for size in sizes:
        for side in (back, quarter_turn):
            yield Pose(size, side, on_wall=False)


def _touches_any(places: Points, size: Point, others: list[PlacedProp]) -> Cells:
    """The places at which something of this size would stand hard by another prop."""
    if not others:
        return np.zeros(len(places), dtype=bool)
    boxes = np.array([(*other.at, *other.footprint) for other in others])
    gaps = np.abs(places[:, None] - boxes[:, :2]) - (boxes[:, 2:] + size) / 2
    return np.asarray((gaps.max(axis=2) < ELBOW_ROOM).any(axis=1))


def _take_nearest_place(
    floor: Floor, pose: Pose, aim: Aim, others: list[PlacedProp]
) -> Points | None:
    """Mark as taken the clear place nearest the aim that leaves space for the room's number."""
    width, depth = pose.size
    size = (width, depth) if pose.back in "NS" else (depth, width)
    places = floor.places(size, against=pose.back if pose.on_wall else None)
    if not len(places):
        return None
    distances = np.square(places - aim.at) @ aim.cost
    distances[_touches_any(places, size, others)] += TOUCHING_COST
    for index in np.argsort(distances, kind="stable")[PLACES_TRIED]:
        at: Points = places[index]
        free_before = floor.free.copy()
        floor.take(at.tolist(), size)
        if floor.has_place(NUMBER_SPACE):
            return at
        floor.free = free_before
    return None
