"""Wings: stretches of a level that are all passage, such as a row of cells or a net of galleries.

A wing lies between one room, its keeper, and up to three rooms that the keeper's links lead on to.
All of those are farther in, so no one gets past the keeper by it. Each wing is arranged as if it
were one more room, with doors only in the middles of its sides. A style then fills its box.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from booklet.dice import Dice
from booklet.generate.draft import DraftLink
from booklet.generate.floorplan import outlines
from booklet.generate.floorplan.arrangement import arrange
from booklet.generate.floorplan.brief import Brief
from booklet.generate.floorplan.passages import as_passage
from booklet.generate.floorplan.site import Habits, Placement, Route, Site
from booklet.generate.floorplan.sizes import WALLS, Footprint
from booklet.model.graph import both_ways, walk
from booklet.model.plan import Box, Corridor, Doorway, Outline, Passage, Point, Side

SPREAD = 2  # a keeper that is next to another counts as having this many ways fewer
SIDE_DOOR_PENALTY = 7  # in the arranger's score, so that the way through a wing runs its length


class Wing(NamedTuple):
    """An empty box, and the corridors that come to it from its rooms."""

    keeper: int
    box: Box
    doorways: tuple[Doorway, ...]  # the keeper's is first
    approaches: tuple[Corridor, ...]
    mouths: dict[Side, Point]  # where those reach the box

    @property
    def centre(self) -> Point:
        """The middle of a square, in line with every mouth."""
        left, bottom, width, height = self.box
        return left + width / 2, bottom + height / 2


class Layout(NamedTuple):
    """A level that lacks only the insides of its wings."""

    outlines: dict[int, Outline]
    passages: list[Passage]  # those that are no part of a wing
    wings: list[Wing]


def lay_out(brief: Brief, sizes: Sequence[tuple[int, int]], habits: Habits, dice: Dice) -> Layout:
    """Arrange the rooms with a wing for each odd width and length, as far as the links allow."""
    footprints = brief.footprints
    groups = dict(enumerate(_groups(brief, len(sizes)), start=max(footprints) + 1))
    pairs = list(brief.pairs)
    boxed = dict(footprints)
    for (number, rooms), size in zip(groups.items(), sizes, strict=False):
        pairs = [pair for pair in pairs if not set(pair) <= set(rooms)]
        pairs += [(room, number) for room in rooms]
        keeper = boxed[rooms[0]]
        boxed[rooms[0]] = keeper._replace(doors=keeper.doors + 2 - len(rooms))
        boxed[number] = Footprint(*size, shape="hall", doors=len(rooms))
    habits = habits._replace(penalty=partial(_side_door_penalty, groups))
    boxes, routes = arrange(boxed, pairs, brief.entrance, dice.stream("walls"), habits)

    traced = {}
    for room in boxed:
        sides = [route.sides[route.rooms.index(room)] for route in routes if room in route.rooms]
        traced[room] = outlines.trace(boxed[room].shape, boxes[room], sides, dice.stream(room))
    wings = []
    for number, rooms in groups.items():
        own = [route for route in routes if route.rooms[1] == number]
        own.sort(key=lambda route: route.rooms[0] != rooms[0])
        wings.append(_wing(boxes[number], own, traced))
    passages = [as_passage(route, traced) for route in routes if route.rooms[1] not in groups]
    return Layout({room: traced[room] for room in footprints}, passages, wings)


def _side_door_penalty(wings: Collection[int], site: Site, placement: Placement) -> float:
    route = placement.corridor
    for room, side in zip(route.rooms, route.sides, strict=True):
        if room in wings:
            left, bottom, right, top = site.rects.get(room, placement.rect)
            ends = "EW" if right - left > top - bottom else "NS"
            return 0 if side in ends else SIDE_DOOR_PENALTY
    return 0


def _wing(box: Box, routes: Sequence[Route], traced: dict[int, Outline]) -> Wing:
    doorways = []
    approaches = []
    mouths = {}
    for route in routes:
        doorway, mouth = as_passage(route, traced).doorways
        doorways.append(doorway)
        mouths[route.sides[1]] = mouth.at
        if doorway.at != mouth.at:
            approaches.append(Corridor(points=(doorway.at, *route.points[1:-1], mouth.at)))
    return Wing(routes[0].rooms[0], box, tuple(doorways), tuple(approaches), mouths)


def links_in_view(brief: Brief) -> list[DraftLink]:
    """The level's doors and corridors that are not secret."""
    pairs = set(brief.pairs)
    links = [link for link in brief.draft.links if (link.source, link.target) in pairs]
    return [link for link in links if not link.secret]


def rooms_in_view(brief: Brief) -> dict[int, int]:
    """The rooms that are reached without finding a secret way, and through how many doors."""
    pairs = [(link.source, link.target) for link in links_in_view(brief)]
    return walk(brief.arrival, both_ways(pairs))


def _groups(brief: Brief, most: int) -> list[list[int]]:
    """The rooms of each wing, its keeper first. If no link will serve, one wing is a dead end."""
    distance = rooms_in_view(brief)
    links = links_in_view(brief)
    onward = {room: _onward(room, links, distance, brief) for room in distance}
    keepers = [room for room in distance if onward[room]]
    groups: list[list[int]] = []

    def merit(room: int) -> int:
        if any(room in group or group[0] in onward[room] for group in groups):
            return len(onward[room]) - SPREAD
        return len(onward[room])

    while keepers and len(groups) < most:
        keeper = max(keepers, key=merit)
        keepers.remove(keeper)
        groups.append([keeper, *onward[keeper]])
    return groups or [[brief.arrival]][:most]


def _onward(
    keeper: int, links: Sequence[DraftLink], distance: dict[int, int], brief: Brief
) -> list[int]:
    """The rooms that could share a wing: those behind open ways, or else one behind a barrier.

    No two of them are linked, since the wing would be a second way between them.
    """
    neighbours = both_ways(brief.pairs)
    shared: list[int] = []
    barred = []
    for link in links:
        room = link.other(keeper)
        if not link.touches(keeper) or distance[room] <= distance[keeper]:
            continue
        if link.barriers or link.key_room is not None or link.kind == "portcullis":
            barred.append(room)
        elif set(shared).isdisjoint(neighbours(room)):
            shared.append(room)
    return shared[: WALLS - 1] or barred[:1]
