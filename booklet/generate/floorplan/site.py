"""One attempt at a level: what is built so far, and whether another room would fit.

A square of rock must lie between any two things that are not joined, and a wall has one door at
most, unless its room is one of the `hubs`. A site can roll a possible place for a room, but
`arrangement` chooses among such places.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from booklet.dice import Dice
from booklet.generate.floorplan import hubs
from booklet.generate.floorplan.corridors import Rect, ahead, centre_lines, floor_of, ports
from booklet.generate.floorplan.sizes import Footprint
from booklet.model.base import Shape
from booklet.model.plan import OPPOSITE, STEP, Point, Side

CAN_SHARE_A_WALL: tuple[Shape, ...] = ("plain", "long", "hall")
DOORS_OFF_CENTRE: tuple[Shape, ...] = ("plain", "long")  # others have doors on or near their axes

# Chances, as (ways, out of).
EAST_WEST_CHANCE = (3, 5)  # that a room's length runs across the page, since maps are wide
CENTRED_DOOR_CHANCE = (2, 3)  # that a door takes the middle of its wall without a roll
BEND_CHANCE = (1, 6)  # that the corridor to a new room turns a corner
HUB_BEND_CHANCE = (1, 2)  # the same from a hub, whose neighbours must fan out

BEFORE_BEND = 2.5  # added to the gap; the half puts the bend in the middle of a square
MOST_AFTER_BEND = 3

LEG_COST = 2  # each straight leg of a corridor counts as this many more squares of length
MOST_CLOSING_COST = 17  # of a corridor that closes a loop
CLOSING_COST_A_SLACK = 8  # how much more is allowed for each point of slack

ENTRY_SIDES: tuple[Side, ...] = ("W", "W", "W", "S", "E")  # mostly the left, where reading starts
OUTSIDE = 0  # in place of a room's number
ENTRY_LENGTH = 3
APPROACH_LENGTH = 100  # nothing is built for this far in front of the entrance


class Habits(NamedTuple):
    """How a style of building likes its rooms to stand."""

    gaps: tuple[int, ...] = (0, 0, 0, 1, 2, 2, 3, 3, 4)  # squares from a room to its neighbour
    bend_chance: tuple[int, int] = BEND_CHANCE
    # Places some rooms, in place of `Site.start`, and returns whether they fitted.
    begin: Callable[["Site"], bool] | None = None
    penalty: Callable[["Site", "Placement"], float] | None = None  # added to a place's score
    most_attempts: int | None = None  # for a style that has something simpler to fall back on
    aspect: float | None = None  # the width over the height that is wanted of the whole
    also_share: tuple[Shape, ...] = ()  # other shapes whose flat walls may be a neighbour's too


class Route(NamedTuple):
    """A centre line from door to door. It is a single point where two rooms share a wall."""

    rooms: tuple[int, int]  # the second is OUTSIDE for the way in
    sides: tuple[Side, Side]  # the wall of each room that its door is in
    points: list[Point]

    def reversed(self) -> "Route":
        """The same line, from its other end."""
        return Route(self.rooms[::-1], self.sides[::-1], self.points[::-1])

    def length(self) -> float:
        """In squares."""
        return sum(map(math.dist, self.points, self.points[1:]))

    def cost(self) -> float:
        """Its length, with something added for each leg so that straighter is cheaper."""
        return self.length() + LEG_COST * (len(self.points) - 1)


class Placement(NamedTuple):
    """A possible place for a room, with the corridor that leads to it from a placed neighbour."""

    room: int
    rect: Rect
    corridor: Route


@dataclass
class Site:
    """A level being built. Call `start`, and then `try_to_build` until every room is placed."""

    footprints: dict[int, Footprint]
    dice: Dice
    slack: int  # the more there is, the wider the gaps and the longer a corridor may be
    habits: Habits = field(default_factory=Habits)
    rects: dict[int, Rect] = field(default_factory=dict)  # the placed rooms
    open_walls: dict[int, list[Side]] = field(default_factory=dict)  # that can take a door
    corridors: list[Route] = field(default_factory=list)
    reserved: list[Rect] = field(default_factory=list)  # corridors' floors, and the approach
    entry: Route | None = None

    def start(self, room: int, is_entrance: bool) -> None:
        """Place the first room at the origin, with a way in from outside if it needs one."""
        rect = Rect(0, 0, *self._roll_width_and_height(room))
        self.build(room, rect, [])
        if is_entrance:
            self.open_to_outside(room, self.dice.choice(ENTRY_SIDES))

    def open_to_outside(self, room: int, side: Side) -> None:
        """Put the way in at the middle of a wall, and keep the ground in front of it clear."""
        door = self._door_places(room, self.rects[room], side)[0]
        self._put_door_in(room, side, self.open_walls[room])
        self.reserved += floor_of([door, ahead(door, side, APPROACH_LENGTH)])
        points = [door, ahead(door, side, ENTRY_LENGTH)]
        self.entry = Route((room, OUTSIDE), (side, OPPOSITE[side]), points)

    def try_to_open(self, room: int) -> bool:
        """Put the way in at any wall of a room that still has clear ground in front of it."""
        others = [rect for other, rect in self.rects.items() if other != room]
        for side in ("W", "S", "N", "E"):
            door = self._door_places(room, self.rects[room], side)[0]
            (approach,) = floor_of([door, ahead(door, side, APPROACH_LENGTH)])
            if side in self.open_walls[room] and approach.is_clear_of(others + self.reserved):
                self.open_to_outside(room, side)
                return True
        return False

    def roll_placement(self, room: int, beside: int) -> Placement:
        """Run a corridor out of a placed room and put `room` on its end. It may not fit there."""
        dice = self.dice
        leaving, start = self._roll_way_out(beside)
        gap = dice.choice(self.habits.gaps) + dice.d(self.slack + 1) - 1
        bend_chance = self.habits.bend_chance
        if self.footprints[beside].is_hub:
            gap += dice.d(self.footprints[beside].doors) - 1
            bend_chance = HUB_BEND_CHANCE

        heading = leaving
        if gap == 0 and self._can_share_a_wall(beside) and self._can_share_a_wall(room):
            points = [start]
        elif dice.chance(*bend_chance):
            turns = [side for side in STEP if side not in (leaving, OPPOSITE[leaving])]
            heading = dice.choice(turns)
            bend = ahead(start, leaving, gap + BEFORE_BEND)
            points = [start, bend, ahead(bend, heading, dice.d(MOST_AFTER_BEND) + 0.5)]
        else:
            points = [start, ahead(start, leaving, max(gap, 1))]

        # Choose the new room's door, then slide the room until that door meets the corridor.
        entering = OPPOSITE[heading]
        width, height = self._roll_width_and_height(room)
        door_x, door_y = self._roll_door(room, Rect(0, 0, width, height), entering)
        end_x, end_y = points[-1]
        left, bottom = end_x - door_x, end_y - door_y
        rect = Rect(left, bottom, left + width, bottom + height)
        return Placement(room, rect, Route((beside, room), (leaving, entering), points))

    def try_to_build(self, placement: Placement, neighbours: list[int]) -> bool:
        """Build the room if it fits and can be joined to all of these placed neighbours.

        Its own corridor joins it to one of them. Each of the others closes a loop, by the
        cheapest corridor that fits. If this fails, the site is left as it was.
        """
        room, rect, first_corridor = placement
        rects = self.rects | {room: rect}
        if not self._room_fits(placement) or not _fits(first_corridor, rects, self.reserved):
            return False

        corridors = [first_corridor]
        reserved = self.reserved + floor_of(first_corridor.points)
        open_walls = list(STEP)
        self._put_door_in(room, first_corridor.sides[1], open_walls)
        for neighbour in neighbours:
            if neighbour in first_corridor.rooms:
                continue
            options = self._closing_corridors(placement, open_walls, neighbour)
            closing = next((option for option in options if _fits(option, rects, reserved)), None)
            if closing is None:
                return False
            corridors.append(closing)
            reserved += floor_of(closing.points)
            self._put_door_in(room, closing.sides[0], open_walls)
        if not self._hubs_have_lanes(rects, reserved, corridors):
            return False
        self.build(room, rect, corridors)
        return True

    def _clear_lanes(
        self, hub: int, rects: dict[int, Rect], reserved: list[Rect]
    ) -> list[tuple[Side, Point]]:
        is_rectangle = self.footprints[hub].shape in DOORS_OFF_CENTRE
        return hubs.clear_lanes(rects[hub], is_rectangle, [*rects.values(), *reserved])

    def _hubs_have_lanes(
        self, rects: dict[int, Rect], reserved: list[Rect], added: list[Route]
    ) -> bool:
        """Whether each hub could still be given the rest of its doors, after these corridors."""
        for room in rects:
            if not self.footprints[room].is_hub:
                continue
            routes = [self.entry, *self.corridors, *added]
            built = [route for route in routes if route and room in route.rooms]
            lacking = self.footprints[room].doors - len(built)
            if len(self._clear_lanes(room, rects, reserved)) < lacking:
                return False
        return True

    def _roll_way_out(self, room: int) -> tuple[Side, Point]:
        if self.footprints[room].is_hub:
            return self.dice.choice(self._clear_lanes(room, self.rects, self.reserved))
        side = self.dice.choice(self.open_walls[room])
        return side, self._roll_door(room, self.rects[room], side)

    def build(self, room: int, rect: Rect, corridors: list[Route]) -> None:
        """Place a room and its corridors without asking whether they fit."""
        self.rects[room] = rect
        self.open_walls[room] = list(STEP)
        for corridor in corridors:
            self.corridors.append(corridor)
            self.reserved += floor_of(corridor.points)
            for joined, side in zip(corridor.rooms, corridor.sides, strict=True):
                self._put_door_in(joined, side, self.open_walls[joined])

    def _put_door_in(self, room: int, side: Side, open_walls: list[Side]) -> None:
        if not self.footprints[room].is_hub:
            open_walls.remove(side)

    def _can_share_a_wall(self, room: int) -> bool:
        footprint = self.footprints[room]
        if footprint.shape in self.habits.also_share:
            return not footprint.is_hub
        return footprint.shape in CAN_SHARE_A_WALL

    def _may_be_curved(self, room: int, rect: Rect, side: Side) -> bool:
        """An apse can be at either end of its room."""
        lies_east_west = rect.right - rect.left > rect.top - rect.bottom
        return self.footprints[room].shape == "apse" and lies_east_west == (side in "EW")

    def _door_places(self, room: int, rect: Rect, side: Side) -> Sequence[Point]:
        """Where a door could be in this wall, the middle first."""
        footprint = self.footprints[room]
        anywhere = footprint.shape in DOORS_OFF_CENTRE
        if footprint.is_hub:
            return hubs.door_places(rect, side, anywhere)
        return ports(rect, side, anywhere)

    def _roll_door(self, room: int, rect: Rect, side: Side) -> Point:
        places = self._door_places(room, rect, side)
        if self.dice.chance(*CENTRED_DOOR_CHANCE):
            return places[0]
        return self.dice.choice(places)

    def _roll_width_and_height(self, room: int) -> tuple[int, int]:
        width, length, *_ = self.footprints[room]
        if self.dice.chance(*EAST_WEST_CHANCE):
            return length, width
        return width, length

    def _room_fits(self, placement: Placement) -> bool:
        others = dict(self.rects)
        shares_a_wall = len(placement.corridor.points) == 1
        if shares_a_wall:
            rects = self.rects | {placement.room: placement.rect}
            for room, side in zip(placement.corridor.rooms, placement.corridor.sides, strict=True):
                if self._may_be_curved(room, rects[room], side):
                    return False
            del others[placement.corridor.rooms[0]]
        return placement.rect.is_clear_of([*others.values(), *self.reserved])

    def _closing_corridors(
        self, placement: Placement, open_walls: list[Side], neighbour: int
    ) -> list[Route]:
        """The corridors from a new room to a placed one that are short enough, cheapest first."""
        limit = MOST_CLOSING_COST + CLOSING_COST_A_SLACK * self.slack
        room, rect, _ = placement
        if rect.gap_to(self.rects[neighbour]) + LEG_COST > limit:
            return []
        rooms = (room, neighbour)
        has_hub = self.footprints[room].is_hub or self.footprints[neighbour].is_hub
        near_walls = self._walls_with_places(room, rect, open_walls)
        far_walls = self._walls_with_places(
            neighbour, self.rects[neighbour], self.open_walls[neighbour]
        )
        options = []
        for (leaving, starts), (entering, ends) in product(near_walls, far_walls):
            if has_hub:
                doors = list(product(starts, ends))  # the best place may be taken
            else:
                doors = [_choose_doors(starts, leaving, ends, entering)]
            for start, end in doors:
                if abs(start[0] - end[0]) + abs(start[1] - end[1]) + LEG_COST > limit:
                    continue
                for points in centre_lines(start, leaving, end, entering):
                    corridor = Route(rooms, (leaving, entering), points)
                    if corridor.cost() <= limit:
                        options.append(corridor)
        return sorted(options, key=Route.cost)

    def _walls_with_places(
        self, room: int, rect: Rect, sides: list[Side]
    ) -> list[tuple[Side, Sequence[Point]]]:
        return [(side, self._door_places(room, rect, side)) for side in sides]


def _choose_doors(
    starts: Sequence[Point], leaving: Side, ends: Sequence[Point], entering: Side
) -> tuple[Point, Point]:
    """Two doors in a straight line if the walls allow it, or else the middle of each wall."""
    if entering == OPPOSITE[leaving]:
        along_wall = 1 if leaving in "EW" else 0
        end_in_lane = {end[along_wall]: end for end in ends}
        for start in starts:
            if start[along_wall] in end_in_lane:
                return start, end_in_lane[start[along_wall]]
    return starts[0], ends[0]


def _fits(corridor: Route, rects: dict[int, Rect], reserved: list[Rect]) -> bool:
    """Whether it is clear of everything, except that each end may touch its own room."""
    legs = floor_of(corridor.points)
    for index, leg in enumerate(legs):
        others = dict(rects)
        if index == 0:
            del others[corridor.rooms[0]]
        if index == len(legs) - 1:
            del others[corridor.rooms[1]]
        if not leg.is_clear_of([*reserved, *others.values()]):
            return False
    return True
