"""Rings round a strongroom, with thick walls between them and one narrow way through each.

The rooms that lead to the strongroom become its rings, as far as their words and links allow. If
none can, corridors ring it. The whole nest is arranged as if it were one room. Each way inward is
a part of a turn from the last, so that no door is in line with another. Stone guards stand in
niches round the strongroom's own wall.
"""

from dataclasses import dataclass
from itertools import pairwise

import shapely

from booklet.dice import Dice
from booklet.generate.floorplan import outlines, recesses, reshaping, sizes
from booklet.generate.floorplan.arrangement import try_to_arrange
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.passages import as_passage
from booklet.generate.floorplan.recesses import Recess
from booklet.generate.floorplan.rings import Rings
from booklet.generate.floorplan.site import Habits, Route
from booklet.generate.floorplan.sizes import Footprint
from booklet.generate.floorplan.wings import rooms_in_view
from booklet.model.base import Shape
from booklet.model.graph import both_ways, walk
from booklet.model.plan import ANGLE, OPPOSITE, STEP, Corridor, Doorway, Passage, PlacedProp, Side

RINGS = 2
MANY_ROOMS = 8  # with this many, two rooms as rings would make the map print too small
INNER_WALL = 2  # squares thick
OUTER_WALL = 1
BROAD_CORRIDOR = 2  # of a ring that is the only one
LONGEST_IN_TWO_CORRIDORS = 7  # a larger strongroom has one, or it would dwarf the other rooms
TWO_CORRIDORS_CHANCE = (1, 2)
GUARD_SIZE = (0.9, 0.9)
GATE_DEPTH = 1
LEAST_ROOM_RING = 3  # squares broad; props and a number need this much
RING_FLOOR_SHARE = 0.55  # of a ring's floor that is as useful as an ordinary room's
FORMS: tuple[Shape, ...] = ("octagon", "plain", "round")
HABITS = Habits(gaps=(2, 2, 2, 3), most_attempts=30, aspect=1.3)
CORES_TRIED = 3


@dataclass
class Nest:
    """A strongroom and its rings. They are either corridors or rooms."""

    core: int
    footprint: Footprint  # of the strongroom
    form: Shape
    corridors: list[float]  # the reach of each one's centre line, from the inside out
    rooms: dict[int, tuple[int, int]]  # the reach of each one's inner and outer walls, likewise

    @property
    def corridor_width(self) -> int:
        """In squares."""
        return BROAD_CORRIDOR if len(self.corridors) == 1 else 1

    @property
    def outermost(self) -> int:
        """The room that stands for the whole nest while the level is arranged."""
        return [self.core, *self.rooms][-1]

    @property
    def reach(self) -> int:
        """Of its outer wall."""
        if self.rooms:
            return self.rooms[self.outermost][1]
        return int(self.corridors[-1] + self.corridor_width / 2)


def build(brief: Brief, dice: Dice) -> Walls | None:
    """None if no room can be ringed."""
    for core in _strongrooms(brief)[:CORES_TRIED]:
        nest = _nest(brief, core, dice.stream("form"))
        inner = {core, *nest.rooms} - {nest.outermost}
        pairs = [pair for pair in brief.pairs if inner.isdisjoint(pair)]
        footprints = {}
        for room, footprint in reshaping.squared(brief, dice.stream("shapes")).items():
            if room not in inner:
                footprints[room] = footprint
        width, length, *_ = nest.footprint
        doors = brief.footprints[nest.outermost].doors
        margin = 2 * nest.reach
        # The arranger keeps a round room's doors to the middles of its sides.
        footprints[nest.outermost] = Footprint(width + margin, length + margin, "round", doors)
        arranged = try_to_arrange(footprints, pairs, brief.entrance, dice.stream("walls"), HABITS)
        if arranged is None:
            continue

        boxes, routes = arranged
        left, bottom, width, height = boxes[nest.outermost]
        box = (left + nest.reach, bottom + nest.reach, width - margin, height - margin)
        shapes = {room: footprint.shape for room, footprint in footprints.items()}
        walls = Walls(outlines.trace_all(shapes, boxes, routes, dice), [], shapes=shapes)
        _build_nest(walls, nest, Rings(nest.form, box), routes, brief, dice.stream("nest"))
        return walls
    return None


def _strongrooms(brief: Brief) -> list[int]:
    """The rooms that could be ringed: those with one way in first, then those in plain view.

    One with a secret door will not do, since its rings would show on the players' map.
    """
    depths = walk(brief.arrival, both_ways(brief.pairs))
    rooms = [room for room in reversed(depths) if _is_enclosable(brief, room)]
    heart = brief.heart
    in_view = rooms_in_view(brief)

    def demerit(room: int) -> tuple[bool, ...]:
        ways = sum(link.touches(room) for link in brief.draft.links)
        is_cave = brief.footprints[room].shape == "cave"
        return ways > 1, room not in in_view, room != heart, is_cave

    return sorted(rooms, key=demerit)


def _is_enclosable(brief: Brief, room: int) -> bool:
    has_secret = any(brief.link(*pair).secret for pair in brief.pairs if room in pair)
    return not (has_secret or room == brief.entrance or brief.footprints[room].is_hub)


def _nest(brief: Brief, core: int, dice: Dice) -> Nest:
    footprint = brief.footprints[core]
    neighbours = both_ways(brief.pairs)
    forms = [form for form in dice.shuffled(FORMS) if reshaping.may_become(brief, core, form)]
    if forms:
        # The room before it can be a ring only in a form that suits that room too.
        before = neighbours(core)[:1]
        forms.sort(key=lambda form: not all(_may_be_ring(brief, room, form) for room in before))
        footprint = sizes.reshaped(footprint, forms[0])
    footprint = footprint._replace(
        width=sizes.odd(footprint.width, at_least=5), length=sizes.odd(footprint.length, at_least=5)
    )
    form: Shape = "octagon" if footprint.shape == "cross" else "plain"
    if forms:
        form = forms[0]

    chain = [core]
    most_rooms = RINGS if len(brief.footprints) < MANY_ROOMS else 1
    while len(chain) <= most_rooms and _is_enclosable(brief, chain[-1]):
        onward = [room for room in neighbours(chain[-1]) if room not in chain]
        if len(onward) != 1 or not _may_be_ring(brief, onward[0], form):
            break
        chain += onward

    nest = Nest(core, footprint, form, [], {})
    reach = INNER_WALL
    if len(chain) == 1:
        nest.corridors = [reach + BROAD_CORRIDOR / 2]
        if footprint.length <= LONGEST_IN_TWO_CORRIDORS and dice.chance(*TWO_CORRIDORS_CHANCE):
            nest.corridors = [reach + 0.5, reach + 1 + OUTER_WALL + 0.5]
    for room in chain[1:]:
        girth = 2 * (footprint.width + footprint.length) + 8 * reach
        needed = brief.footprints[room].floor / RING_FLOOR_SHARE / girth
        breadth = max(LEAST_ROOM_RING, round(needed))
        nest.rooms[room] = (reach, reach + breadth)
        reach += breadth + OUTER_WALL
    return nest


def _may_be_ring(brief: Brief, room: int, form: Shape) -> bool:
    """A small room's words may call it cramped, and a ring is a long walk."""
    if brief.draft.room[room].size == "small" or brief.footprints[room].is_hub:
        return False
    return reshaping.may_become(brief, room, form)


def _build_nest(
    walls: Walls, nest: Nest, rings: Rings, routes: list[Route], brief: Brief, dice: Dice
) -> None:
    """Add the nest's rooms to the walls, and then all of the level's passages."""
    for room, (inside, outside) in nest.rooms.items():
        walls.outlines[room] = rings.outline(outside)
        walls.holes[room] = (rings.outline(inside),)
        walls.shapes[room] = nest.form
        walls.remarks[room] = ["ring-room"]
    walls.shapes[nest.core] = nest.footprint.shape
    walls.remarks[nest.core] = ["strongroom-ringed" if nest.corridors else "strongroom"]

    arriving = [route for route in routes if nest.outermost in route.rooms]
    sides = [route.sides[route.rooms.index(nest.outermost)] for route in arriving]
    joins_corridors = [] if nest.rooms else arriving
    on_the_rings = {room for route in joins_corridors for room in route.rooms}
    for route in routes:
        if route in joins_corridors:
            continue
        passage = as_passage(route, walls.outlines)
        walls.passages.append(_named(passage) if on_the_rings >= set(route.rooms) else passage)

    approaches = []
    for route, side in zip(joins_corridors, sides, strict=False):
        outward = route if route.rooms[0] == nest.core else route.reversed()
        far = as_passage(outward, walls.outlines).doorways[1]
        points = (rings.at(side, nest.corridors[-1]), *outward.points[1:-1], far.at)
        approaches.append((far, Corridor(points=points)))

    for outer, inner in pairwise([*reversed(nest.rooms), nest.core]):
        sides = [_turned_from(sides, dice)]
        start = _doorway(outer, rings, sides[0], nest.rooms[outer][0], inward=True)
        reach = nest.rooms[inner][1] if inner in nest.rooms else 0
        ends = [start, _doorway(inner, rings, sides[0], reach, inward=False)]
        if (outer, inner) not in brief.pairs:
            ends.reverse()
        walls.passages.append(Passage(doorways=tuple(ends)))

    if nest.corridors:
        passage = _ring_passage(nest, rings, approaches, sides, dice)
        walls.passages.append(passage)
        sides = [passage.doorways[-1].side]
    else:
        _add_guards(walls, next(iter(nest.rooms)), rings)
    walls.outlines[nest.core] = outlines.trace(nest.footprint.shape, rings.core, sides, dice)
    if nest.footprint.shape == "octagon":
        walls.outlines[nest.core] = rings.outline(0)


def _ring_passage(
    nest: Nest,
    rings: Rings,
    approaches: list[tuple[Doorway, Corridor]],
    sides: list[Side],
    dice: Dice,
) -> Passage:
    """The corridors that ring the strongroom. Its own doorway, which is its only one, is last."""
    corridors = [corridor for _, corridor in approaches]
    for outer, inner in pairwise([*reversed(nest.corridors), 0]):
        ring = rings.outline(outer)
        sides = [_across_from(sides, dice)]
        corridors.append(Corridor(points=(*ring, ring[0]), width=nest.corridor_width))
        corridors.append(Corridor(points=(rings.at(sides[0], outer), rings.at(sides[0], inner))))
    doorways = [doorway for doorway, _ in approaches]
    doorways.append(_doorway(nest.core, rings, sides[0], 0, inward=False))
    niches = rings.niches(INNER_WALL)
    for niche in niches:
        points = (niche.point(-recesses.ROOT), niche.point(niche.depth))
        corridors.append(Corridor(points=points, width=niche.width))
    props = _guards(niches)
    for side in STEP:
        if sides[0] not in (side, OPPOSITE[side]):
            at = rings.at(side, nest.corridors[0])
            size = (nest.corridor_width, GATE_DEPTH)
            props.append(PlacedProp(symbol="open-gate", at=at, size=size, turn=ANGLE[sides[0]]))
    return Passage(doorways=tuple(doorways), corridors=tuple(corridors), props=tuple(props))


def _guards(niches: list[Recess]) -> list[PlacedProp]:
    return [niche.prop("statue", GUARD_SIZE, niche.depth / 2) for niche in niches]


def _add_guards(walls: Walls, room: int, rings: Rings) -> None:
    """To the room that is the innermost ring."""
    niches = rings.niches(INNER_WALL)
    cuts = shapely.union_all([niche.floor(recesses.ROOT) for niche in niches])
    wall = shapely.Polygon(rings.outline(INNER_WALL)).difference(cuts)
    walls.holes[room] = (recesses.outline_of(wall),)
    walls.fixtures[room] = _guards(niches)
    walls.remarks[room] = ["ring-room-guarded"]


def _named(passage: Passage) -> Passage:
    """With ids for its doorways, since the rings join the same two rooms."""
    near, far = passage.doorways
    doorways = (
        near.model_copy(update={"id": f"{near.room}-{far.room}"}),
        far.model_copy(update={"id": f"{far.room}-{near.room}"}),
    )
    return passage.model_copy(update={"doorways": doorways})


def _doorway(room: int, rings: Rings, side: Side, reach: int, inward: bool) -> Doorway:
    facing = OPPOSITE[side] if inward else side
    return Doorway(room=room, at=rings.at(side, reach), facing=ANGLE[facing])


def _turned_from(taken: list[Side], dice: Dice) -> Side:
    """A side for a ring room's inner door, which for choice faces as none of its others do."""
    return min(dice.shuffled(STEP), key=lambda side: (side in taken, OPPOSITE[side] in taken))


def _across_from(taken: list[Side], dice: Dice) -> Side:
    """A side that is as long a walk as can be from the ways into a ring."""
    return min(dice.shuffled(STEP), key=lambda side: (side in taken, OPPOSITE[side] not in taken))
