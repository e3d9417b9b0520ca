"""Props stand where their sort belongs: on the axis, against a wall or by the door they bar.

Props are placed one at a time and never moved. Each has an aim, which is where it would stand in
an empty room, and takes the nearest clear place to that. If there is none it is turned, then
shrunk, and at last brought away from the wall. Space is always left for the room's number.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from booklet.dice import Dice
from booklet.generate.draft import DraftRoom, WantedProp
from booklet.model.floor import Floor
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
SCATTER = 0.7  # how far toward the walls a prop with no special place may aim
CELL = 0.5  # props are placed on a grid of half squares

COLUMN_DRAWN = (0.6, 0.6)
COLUMN_TAKES = (0.5, 0.5)
NARROW_HALL = 5  # in a hall of this width the columns stand nearer the walls


class Aim(NamedTuple):
    """Where a prop would stand for choice, and which way its back would face."""

    at: Points
    back: Side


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
) -> tuple[PlacedProp, ...] | None:
    """The room's props in their places, or None if it is too small for all that its text names."""
    floor = Floor(outline, holes)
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
    # Otherwise, those that belong by a door have first choice.
    for prop in sorted(wanted, key=lambda prop: (prop.secret, prop.near is None)):
        previous = None
        for _ in range(prop.count):
            aim = _aim(floor, prop, doors, previous, dice)
            previous = _stand(floor, prop, aim)
            if previous is None:
                return None
            placed.append(previous)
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


def _aim(
    floor: Floor, prop: WantedProp, doors: Doors, previous: PlacedProp | None, dice: Dice
) -> Aim:
    """`previous` is the last one placed, where a room has several of this prop."""
    door_sides = [doorway.side for doorway in doors.values()]
    far_side = OPPOSITE[door_sides[0]] if door_sides else "N"
    walls = _walls_to_stand_by(far_side, door_sides, dice)

    if prop.near is not None and prop.near in doors:
        doorway = doors[prop.near]
        return Aim(np.array(doorway.at), doorway.side)
    if previous:
        return _mirror_image(previous, floor.centre)

    symbol = symbols("props")[prop.symbol]
    _, _, room_width, room_height = floor.box
    centre_to_corner = np.array((room_width, room_height)) / 2
    match symbol.place:
        case "centre":
            width, depth = symbol.size
            if room_width > room_height and depth > width:
                return Aim(floor.centre, "E")  # a long thing lies along a long room
            return Aim(floor.centre, far_side)
        case "wall":
            side = walls[0] if dice.chance(*FAR_WALL_CHANCE) else dice.choice(walls)
            at = floor.centre + centre_to_corner * STEP[side]
            if prop.count > 1:
                at += STEP[side][::-1]  # a square along the wall, to make space for its pair
            return Aim(at, side)
        case "corner":
            corner = (dice.choice((-1, 1)), dice.choice((-1, 1)))
            return Aim(floor.centre + centre_to_corner * corner, walls[0])
        case _:
            anywhere = (dice.between(-SCATTER, SCATTER), dice.between(-SCATTER, SCATTER))
            return Aim(floor.centre + centre_to_corner * anywhere, walls[0])


def _walls_to_stand_by(far_side: Side, door_sides: list[Side], dice: Dice) -> list[Side]:
    """The walls with no door, the far one first. If all have doors, any one of them."""
    sides = [far_side, *dice.shuffled(STEP)]
    blank = [side for side in sides if side not in door_sides]
    return blank or [dice.choice(door_sides)]


def _mirror_image(prop: PlacedProp, centre: Points) -> Aim:
    """Several alike stand in mirrored pairs along one wall."""
    back = BACK[prop.turn]
    flip = (-1, 1) if back in "NS" else (1, -1)
    return Aim(centre + (np.array(prop.at) - centre) * flip, back)


def _stand(floor: Floor, prop: WantedProp, aim: Aim) -> PlacedProp | None:
    """Take floor for the prop in the first pose that fits."""
    for pose in _poses(prop, aim.back):
        at = _take_nearest_place(floor, pose, aim.at)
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


def _take_nearest_place(floor: Floor, pose: Pose, target: Points) -> Points | None:
    """Mark as taken the clear place nearest `target` that leaves space for the room's number."""
    width, depth = pose.size
    size = (width, depth) if pose.back in "NS" else (depth, width)
    places = floor.places(size, against=pose.back if pose.on_wall else None)
    distances = np.square(places - target).sum(axis=1)
    for index in np.argsort(distances, kind="stable")[PLACES_TRIED]:
        at: Points = places[index]
        free_before = floor.free.copy()
        floor.take(at.tolist(), size)
        if floor.has_place(NUMBER_SPACE):
            return at
        floor.free = free_before
    return None
