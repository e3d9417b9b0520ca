"""The job's goal lies beyond most of the finished dungeon, and the help lies short of the lair."""

from collections import defaultdict

from samples import loose, many

from booklet.inputs.kinds import KINDS
from booklet.model import graph

DUNGEONS = [*many(40), *(loose(kind, seed) for kind in KINDS for seed in range(6))]
LINKED = [dungeon for dungeon in DUNGEONS if not dungeon.ladder]


def walks(dungeon, avoiding=None):
    """By every link, and by every other way in, which is a step from the entrance."""
    onward = defaultdict(list)
    onward[dungeon.entrance] += [gate.room for gate in dungeon.gates]
    for link in dungeon.links:
        onward[link.source].append(link.target)
        if not link.one_way:
            onward[link.target].append(link.source)
    return graph.walk(dungeon.entrance, lambda room: set(onward[room]) - {avoiding})


def test_most_rooms_are_no_farther_than_the_goal():
    for dungeon in LINKED:
        steps = walks(dungeon)
        no_farther = [room for room in steps if steps[room] <= steps[dungeon.story.goal_room]]
        assert len(no_farther) > len(dungeon.rooms) / 2, (dungeon.kind, dungeon.seed)


def test_among_ten_rooms_the_goal_is_four_from_the_door_if_any_room_is():
    for dungeon in LINKED:
        steps = walks(dungeon)
        if len(steps) >= 10:
            least = min(4, max(steps.values()))
            assert steps[dungeon.story.goal_room] >= least, (dungeon.kind, dungeon.seed)


def test_a_gauntlet_ends_at_its_goal():
    for dungeon in DUNGEONS:
        if dungeon.ladder and dungeon.scenario:
            assert dungeon.story.goal_room == max(dungeon.room)


def test_the_weakness_and_the_evidence_can_be_reached_without_passing_the_lair():
    for dungeon in LINKED:
        # A scenario may put a find in the lair itself, but never the weakness.
        lair = dungeon.signature.lair
        short_of_the_lair = {lair, *walks(dungeon, avoiding=lair)}
        for thread in dungeon.threads:
            if thread.sort in ("weakness", "want", "find") and len(dungeon.rooms) > 2:
                assert thread.rooms[0] in short_of_the_lair, (dungeon.kind, dungeon.seed, thread.id)
