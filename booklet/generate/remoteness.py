"""How far in a room lies, for a party that takes every short cut. The job's goal must lie far.

Falls and teleports count, in their one direction, and any other way in is a step from the entrance.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median_high

from booklet.generate.draft import Draft, DraftLink
from booklet.model import graph

ROOMS_FOR_A_LONG_WALK = 10
LONG_WALK = 4  # links


def _steps(draft: Draft, also: Iterable[DraftLink]) -> dict[int, int]:
    onward: defaultdict[int, list[int]] = defaultdict(list)
    for link in (*draft.links, *also):
        onward[link.source].append(link.target)
        if not link.one_way:
            onward[link.target].append(link.source)
    return graph.walk(draft.entrance, onward.__getitem__)


def _other_ways_in(draft: Draft) -> list[DraftLink]:
    return [DraftLink(draft.entrance, gate.room) for gate in draft.gates]


def _far_enough(steps: dict[int, int]) -> int:
    least = median_high(steps.values())
    if len(steps) < ROOMS_FOR_A_LONG_WALK:
        return least
    return max(least, min(LONG_WALK, max(steps.values())))


def _far_by(steps: dict[int, int]) -> set[int]:
    least = _far_enough(steps)
    return {room for room, walk in steps.items() if walk >= least}


def least_walks(draft: Draft) -> dict[int, int]:
    """For each way in, the links from it at which a room begins to lie far."""
    by_any_way = _far_enough(_steps(draft, _other_ways_in(draft)))
    least = {gate.room: by_any_way - 1 for gate in draft.gates}
    return least | {draft.entrance: _far_enough(_steps(draft, ()))}


def far_rooms(draft: Draft, also: Sequence[DraftLink] = ()) -> set[int]:
    """Those as far in as most, and a long walk in if any is, were `also` among the links.

    For choice, they are so whether or not the party finds the other ways in.
    """
    by_any_way = _far_by(_steps(draft, (*also, *_other_ways_in(draft))))
    return (by_any_way & _far_by(_steps(draft, also))) or by_any_way


def brings_goal_near(draft: Draft, links: Sequence[DraftLink]) -> bool:
    """Whether the goal lies far now, and would not with these."""
    return draft.goal in far_rooms(draft) - far_rooms(draft, links)
