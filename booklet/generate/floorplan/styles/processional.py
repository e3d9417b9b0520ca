"""One broad axis, with chapels that face each other across it, and a sanctum at its end.

The rooms of the axis are laid first, from west to east, and the arranger puts the others beside
them. Chapels are built in pairs whatever doors they have, so that none points at a secret.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from booklet.dice import Dice
from booklet.generate.floorplan import axes, naves, outlines, reshaping, sanctums, sizes
from booklet.generate.floorplan.arrangement import Arranged, try_to_arrange
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.corridors import Rect
from booklet.generate.floorplan.naves import Form, Nave, Order
from booklet.generate.floorplan.passages import as_passage, drawn_in, widened
from booklet.generate.floorplan.site import APPROACH_LENGTH, OUTSIDE, Habits, Placement, Route, Site
from booklet.generate.floorplan.sizes import Footprint
from booklet.model.base import Shape
from booklet.model.graph import both_ways
from booklet.model.plan import ANGLE, Corridor, Doorway, Passage, PlacedProp, Point, Side

AXIS = 0.5  # the y of its centre line, which is the middle of a square
AVENUE_WIDTH = 3
LEAST_BREADTH = 5  # of a room that an avenue enters
BARE_AVENUE = 2  # squares long
ALCOVE_WIDTH = 1.4
ALCOVE_REACH = 2.8  # from the axis to its back
ALCOVES_TAKE = 7  # squares of breadth
ALCOVE_BAY = 2
MOST_ALCOVE_PAIRS = 3  # on one avenue
WANTED_LENGTH = 26  # of the whole axis, with some more for each room of the level
WANTED_LENGTH_A_ROOM = 1
LESSER_DOOR = 2  # squares wide; only the sanctum's door fills its avenue
FORM_OF_SHAPE: dict[Shape, Form] = {"hall": "nave", "long": "gallery", "apse": "crossing"}

AXES_TRIED = 6
HABITS = Habits(
    gaps=(0, 0, 1, 1, 1, 1, 3), bend_chance=(1, 8), most_attempts=10, also_share=("octagon", "apse")
)
PAST_THE_END_WEIGHT = 2  # for each square by which a room lies further east than the sanctum
MIRRORED_BONUS = 12


@dataclass
class Axis:
    """The rooms in line, with their sizes, and the avenue that leads to each but the first."""

    rooms: list[int]
    footprints: dict[int, Footprint]  # of the whole level; on the axis, `length` runs along it
    entrance: int | None
    naves: dict[int, Nave] = field(default_factory=dict)
    alcove_pairs: dict[int, int] = field(default_factory=dict)

    def avenue_length(self, room: int) -> int:
        """Of the one that leads to this room."""
        return BARE_AVENUE + self.alcove_pairs[room] * ALCOVE_BAY

    def length(self) -> int:
        """From the west wall of the first room to the east wall of the last."""
        avenues = sum(map(self.avenue_length, self.rooms[1:]))
        return avenues + sum(self.footprints[room].length for room in self.rooms)

    def lay(self, site: Site) -> bool:
        """Begin a site with these rooms. They always fit."""
        east = 0
        for before, room in pairwise([OUTSIDE, *self.rooms]):
            west = east
            routes = []
            if before != OUTSIDE:
                west += self.avenue_length(room)
                routes = [Route((before, room), ("E", "W"), [(east, AXIS), (west, AXIS)])]
                site.reserved.append(_astride(east, west, AVENUE_WIDTH))
                if self.alcove_pairs[room]:
                    site.reserved.append(_astride(east + 1, west - 1, ALCOVES_TAKE))
            breadth, length, *_ = self.footprints[room]
            east = west + length
            site.build(room, _astride(west, east, breadth), routes)
        if self.rooms[0] == self.entrance:
            site.open_to_outside(self.rooms[0], "W")
            site.reserved.append(_astride(-APPROACH_LENGTH, 0, AVENUE_WIDTH))
        if self.footprints[self.rooms[-1]].doors < sizes.WALLS:
            site.open_walls[self.rooms[-1]].remove("E")
        return True

    def penalty(self, site: Site, placement: Placement) -> float:
        """Nothing should stand beyond the sanctum, and a room is best opposite another."""
        left, bottom, right, top = placement.rect
        penalty = PAST_THE_END_WEIGHT * max(0, right - site.rects[self.rooms[-1]].right)
        if Rect(left, 2 * AXIS - top, right, 2 * AXIS - bottom) in site.rects.values():
            penalty -= MIRRORED_BONUS
        return penalty


def build(brief: Brief, dice: Dice) -> Walls | None:
    """None if the other rooms cannot be fitted round any of the best few axes."""
    order = naves.roll_order(dice.stream("order"))
    for rooms in axes.best_first(brief)[:AXES_TRIED]:
        axis = Axis(rooms, reshaping.squared(brief, dice.stream("shapes")), brief.entrance)
        _size_rooms(axis, brief, order)
        _add_alcoves(axis)
        _match_side_rooms(axis, brief)
        habits = HABITS._replace(begin=axis.lay, penalty=axis.penalty)
        walls_dice = dice.stream("walls")
        arranged = try_to_arrange(axis.footprints, brief.pairs, brief.entrance, walls_dice, habits)
        if arranged:
            return _walls(axis, brief, arranged, dice)
    return None


def _astride(west: float, east: float, breadth: float) -> Rect:
    return Rect(west, AXIS - breadth / 2, east, AXIS + breadth / 2)


def _forms(rooms: list[int], brief: Brief, order: Order) -> dict[int, Form]:
    """The rooms that may have chapels. One of them is the nave, if need be the sanctum itself."""
    forms: dict[int, Form] = {}
    for room in rooms:
        footprint = brief.footprints[room]
        if footprint.is_hub:
            continue
        if reshaping.may_become(brief, room, "cross"):
            forms[room] = "crossing"
        elif footprint.shape == "hall" and order.nave != "statues":
            forms[room] = order.nave
        elif footprint.shape in FORM_OF_SHAPE:
            forms[room] = FORM_OF_SHAPE[footprint.shape]
    if set(forms.values()) == {"crossing"}:
        before_the_end = [room for room in forms if room != rooms[-1]]
        largest = max(before_the_end or forms, key=lambda room: brief.footprints[room].floor)
        forms[largest] = order.nave
    return forms


def _size_rooms(axis: Axis, brief: Brief, order: Order) -> None:
    """Every room of the axis has odd sides, so that a square lies on it."""
    forms = _forms(axis.rooms, brief, order)
    for room in axis.rooms:
        width, length, shape, doors = axis.footprints[room]
        if room not in forms:
            breadth = sizes.odd(width, at_least=LEAST_BREADTH)
            axis.footprints[room] = Footprint(breadth, sizes.odd(length, breadth), shape, doors)
            continue
        apse: Side | None = None
        if room == axis.rooms[-1]:
            apse = "E"
        elif shape == "apse" and brief.draft.room[room].keeps_shape:
            apse = "W"
        floor = brief.footprints[room].floor
        nave = axis.naves[room] = naves.measure(forms[room], apse, floor, order)
        axis.footprints[room] = Footprint(nave.height, nave.length, "cross", doors)


def _add_alcoves(axis: Axis) -> None:
    """Lengthen the avenues, starting from the sanctum's, while the axis is short for its level."""
    wanted = WANTED_LENGTH + WANTED_LENGTH_A_ROOM * len(axis.footprints)
    axis.alcove_pairs = dict.fromkeys(axis.rooms[1:], 0)
    for before, room in pairwise(axis.rooms):
        if before not in axis.naves and room not in axis.naves:
            axis.alcove_pairs[room] = 1
    for room in axis.rooms[:0:-1] * MOST_ALCOVE_PAIRS:
        if axis.length() + ALCOVE_BAY <= wanted and axis.alcove_pairs[room] < MOST_ALCOVE_PAIRS:
            axis.alcove_pairs[room] += 1


def _match_side_rooms(axis: Axis, brief: Brief) -> None:
    """Two rooms that open off the same one are made alike, to stand opposite each other."""
    in_view = both_ways(pair for pair in brief.pairs if not brief.link(*pair).secret)
    for room in axis.rooms:
        twins = [other for other in in_view(room) if other not in axis.rooms]
        if len(twins) != 2 or any(brief.footprints[twin].is_hub for twin in twins):
            continue
        for shape in ("octagon", "round", "apse", "plain"):
            if all(reshaping.may_become(brief, twin, shape) for twin in twins):
                larger = max((brief.footprints[twin] for twin in twins), key=lambda f: f.floor)
                for twin in twins:
                    doors = brief.footprints[twin].doors
                    axis.footprints[twin] = sizes.reshaped(larger, shape)._replace(doors=doors)
                break


def _walls(axis: Axis, brief: Brief, arranged: Arranged, dice: Dice) -> Walls:
    boxes, routes = arranged
    shapes = {room: footprint.shape for room, footprint in axis.footprints.items()}
    walls = Walls(outlines.trace_all(shapes, boxes, routes, dice), [], shapes=shapes)
    for room, nave in axis.naves.items():
        walls.outlines[room] = nave.outline(boxes[room])
        walls.fixtures[room] = nave.fixtures(boxes[room])
        if nave.form != "crossing":  # which most rooms of an axis are, and the map shows it
            walls.remarks[room] = [f"chapels-{nave.form}"]
        if nave.form != "statues" and nave.statues():
            walls.remarks[room].append("chapel-statues")
        if brief.draft.room[room].keeps_shape:
            shapes[room] = brief.footprints[room].shape
    sanctum = axis.rooms[-1]
    sanctums.furnish(walls, brief.draft.room[sanctum], axis.naves.get(sanctum), boxes[sanctum])

    for route in routes:
        passage = as_passage(route, walls.outlines)
        if set(route.rooms) <= set(axis.rooms):
            inner = max(route.rooms, key=axis.rooms.index)
            has_door = brief.link(*route.rooms).kind == "door"
            opening = AVENUE_WIDTH
            if has_door and inner == axis.rooms[-1]:
                walls.remarks.setdefault(inner, []).append("great-door")
            elif has_door:
                opening = LESSER_DOOR
            passage = _avenue(passage, opening, axis.alcove_pairs[inner])
        elif route.rooms == (axis.rooms[0], OUTSIDE):
            passage = widened(passage, AVENUE_WIDTH, AVENUE_WIDTH)
        for room, nave in axis.naves.items():
            passage = drawn_in(passage, room, {"N": nave.door_depth, "S": nave.door_depth})
        walls.passages.append(passage)
    if not routes and not axis.naves:
        _add_blind_avenue(walls, axis.rooms[0])
    return walls


def _add_blind_avenue(walls: Walls, room: int) -> None:
    """A lone room that may have no chapels would otherwise show no axis at all."""
    doorway = Doorway(room=room, at=(0, AXIS), facing=ANGLE["W"], width=AVENUE_WIDTH)
    far_end = doorway.ahead(MOST_ALCOVE_PAIRS * ALCOVE_BAY + BARE_AVENUE)
    walls.passages.append(_with_alcoves((doorway,), far_end, doorway.at, MOST_ALCOVE_PAIRS))
    walls.remarks.setdefault(room, []).append("blind-avenue")


def _avenue(passage: Passage, opening: int, alcove_pairs: int) -> Passage:
    west, east = sorted(doorway.at for doorway in passage.doorways)
    doorways = widened(passage, AVENUE_WIDTH, opening).doorways
    return _with_alcoves(doorways, west, east, alcove_pairs)


def _with_alcoves(doorways: tuple[Doorway, ...], west: Point, east: Point, pairs: int) -> Passage:
    """A broad way along the axis, with statues that face each other across it."""
    corridors = [Corridor(points=(west, east), width=AVENUE_WIDTH)]
    statues = []
    for pair in range(pairs):
        x = (west[0] + east[0] + ALCOVE_BAY * (2 * pair + 1 - pairs)) / 2
        backs = ((x, AXIS - ALCOVE_REACH), (x, AXIS + ALCOVE_REACH))
        corridors.append(Corridor(points=backs, width=ALCOVE_WIDTH))
        for sign, turn in ((1, ANGLE["N"]), (-1, ANGLE["S"])):
            at = (x, AXIS + sign * (ALCOVE_REACH - ALCOVE_WIDTH / 2))
            statues.append(PlacedProp(symbol="statue", at=at, size=naves.STATUE_SIZE, turn=turn))
    return Passage(doorways=doorways, corridors=tuple(corridors), props=tuple(statues))
