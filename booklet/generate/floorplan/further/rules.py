"""Which rooms a further way may join, without spoiling a barrier or anything that the key says.

A ward is a part of a level within which one can walk freely. An open way stays inside one ward. The
only way that may be cut between two wards is a second door, locked with the key of the first.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import shapely

from booklet.generate import remoteness
from booklet.generate.draft import Draft, DraftLink, any_link
from booklet.model import graph
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.plan import Plan
from booklet.model.story import GOAL

MOST_DOORS = {"small": 3, "medium": 4, "large": 5, "vast": 6}
STEPS_FOR_A_SHORTCUT = 4  # a walk to the lair or the prize may lose one step in this many
ONE_APPROACH = ("vault", "processional")  # styles whose heart has only the doors it was built with


class Walk(NamedTuple):
    """Two rooms that must stay some way apart, for anyone who keeps to certain links."""

    start: int
    end: int
    least: int  # links
    usable: Callable[[DraftLink], bool]


def is_free(link: DraftLink) -> bool:
    """Whether it is a way on the level that anyone can see and walk through."""
    return link.kind in ON_THE_LEVEL and not (link.secret or link.one_way or link.barriers)


class Rules:
    """Made from a draft that has no further ways yet. Call `refresh` after each is added."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.ward: dict[int, int] = {}  # for each room, the first room of its ward
        for room in draft.room:
            if room not in self.ward:
                self.ward |= dict.fromkeys(draft.distances(room, is_free), room)
        self._closed = _closed_rooms(draft)
        self._walks = [*_walks_to_goals(draft), *_walks_round_barriers(draft)]
        self.refresh()

    def refresh(self) -> None:
        """Measure again the walks that must stay long."""
        self._steps = []
        for walk in self._walks:
            from_start = self._draft.distances(walk.start, walk.usable)
            self._steps.append((walk, from_start, self._draft.distances(walk.end, walk.usable)))

    def is_closed(self, room: int) -> bool:
        """Whether it must keep just the exits that it has."""
        return room in self._closed

    def may_overlook(self, bridge: DraftLink, room: int) -> bool:
        """Whether it would spoil nothing to climb down from a bridge into a room."""
        if self.ward[room] != self.ward[bridge.source] or self.is_closed(room):
            return False
        ends = {bridge.source, bridge.target} - {room}
        return all(self.link_for(room, end) for end in ends)

    def has_wall_to_spare(self, room: int) -> bool:
        """Whether it may be given another door."""
        doors = len(self._draft.doors(room))
        return room not in self._closed and doors < MOST_DOORS[self._draft.room[room].size]

    def link_for(self, one: int, other: int) -> DraftLink | None:
        """The link that two rooms of a level may be given, if any. An open one is a passage."""
        if self._is_a_shortcut(one, other) or self._is_a_shortcut(other, one):
            return None
        if self.ward[one] == self.ward[other]:
            return DraftLink(one, other, "passage", added=True)
        for source, target in ((one, other), (other, one)):
            locks = self._between_wards(source, target)
            if len(locks) == 1 and _is_a_plain_lock(locks[0]):
                barriers = [locks[0].barriers[0].edited(room=source)]
                return replace(
                    locks[0], source=source, target=target, barriers=barriers, added=True
                )
        return None

    def _between_wards(self, source: int, target: int) -> Sequence[DraftLink]:
        wards = self.ward[source], self.ward[target]
        links = self._draft.links
        return [it for it in links if (self.ward[it.source], self.ward[it.target]) == wards]

    def _is_a_shortcut(self, one: int, other: int) -> bool:
        for walk, from_start, from_end in self._steps:
            is_on_the_walk = one in from_start and other in from_end
            if is_on_the_walk and from_start[one] + 1 + from_end[other] < walk.least:
                return True
        return False


def _is_a_plain_lock(link: DraftLink) -> bool:
    return not link.secret and [barrier.kind for barrier in link.barriers] == ["key"]


def _closed_rooms(draft: Draft) -> set[int]:
    """Those that were written as dead ends, or built with one approach."""
    closed = {room.number for room in draft.rooms if room.is_dead_end}
    for number, level in draft.level.items():
        if level.plan and level.plan.style in ONE_APPROACH:
            closed.add(draft.heart_of(number))
        if level.plan and level.plan.style == "vault":
            closed |= _rings_and_their_middles(level.plan)
    return closed


def _rings_and_their_middles(plan: Plan) -> set[int]:
    rooms = set()
    for ring in plan.chambers:
        for hole in map(shapely.Polygon, ring.holes):
            inside = {
                it.room for it in plan.chambers if hole.contains(shapely.Point(it.outline[0]))
            }
            if inside:
                rooms |= {ring.room, *inside}
    return rooms


def _walks_to_goals(draft: Draft) -> list[Walk]:
    """The lair and the prizes stay far in, and a lair that had to be passed still has to be."""
    prizes = {draft.prime or draft.lair}
    for place in draft.rooms:
        if any(GOAL in step.grants for step in place.steps()):
            prizes.add(place.number)

    def is_dry(link: DraftLink) -> bool:
        return link.kind != "terrain"

    def avoids_lair(link: DraftLink) -> bool:
        return is_dry(link) and not link.touches(draft.lair)

    walks = []
    # Terrain has its price, so the walk without it must stay long too.
    for usable in (is_dry, any_link):
        steps = draft.distances(usable=usable)
        for room in sorted({draft.lair, *prizes}):
            least = steps[room] - (steps[room] + 1) // STEPS_FOR_A_SHORTCUT
            walks.append(Walk(draft.entrance, room, least, usable))
    for start, far in remoteness.least_walks(draft).items():
        least = min(far, draft.distances(start).get(draft.goal, 0))
        walks.append(Walk(start, draft.goal, least, any_link))
    for room in sorted(prizes - {draft.lair, *draft.distances(usable=avoids_lair)}):
        walks.append(Walk(draft.entrance, room, 2 * len(draft.room), avoids_lair))
    return walks


def _walks_round_barriers(draft: Draft) -> list[Walk]:
    """The dice may have left a way round a barrier already. It is made no shorter."""
    free = graph.both_ways((link.source, link.target) for link in draft.links if is_free(link))
    walks = []
    for link in draft.links:
        if link.secret or link.barriers:
            steps = graph.walk(link.source, free)
            if link.target in steps:
                walks.append(Walk(link.source, link.target, steps[link.target], is_free))
    return walks
