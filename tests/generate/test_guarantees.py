"""What holds in every dungeon of every kind."""

import re

import pytest
from samples import loose, many, rolled

from booklet.inputs.kinds import KINDS
from booklet.model import saved
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.story import GOAL, SIGNATURE

DUNGEONS = [*many(40), *(loose(kind, seed) for kind in KINDS for seed in range(6))]
# In this one, a scenario's fall is traded down to the lowest floor.
DUNGEONS.append(rolled("crypt", "husiniro-101303"))
LINKED = [dungeon for dungeon in DUNGEONS if not dungeon.ladder]


def reach(dungeon, start, needs_keys=True):
    """Rooms that can be walked to, picking up keys on the way and forcing nothing."""
    reached = {start}
    while True:
        more = set()
        for link in dungeon.links:
            if link.source in reached and not (
                needs_keys and link.key_room and link.key_room not in reached
            ):
                more.add(link.target)
            if link.target in reached and not link.one_way:
                more.add(link.source)
        if more <= reached:
            return reached
        reached |= more


def test_every_room_can_be_reached_without_falling_or_forcing_a_lock():
    for dungeon in LINKED:
        walkable = dungeon.edited(links=tuple(link for link in dungeon.links if not link.one_way))
        assert reach(walkable, dungeon.entrance) == set(dungeon.room), dungeon.seed


def test_the_entrance_can_be_reached_from_every_room():
    for dungeon in LINKED:
        for number in dungeon.room:
            assert dungeon.entrance in reach(dungeon, number, needs_keys=False), (
                dungeon.kind,
                dungeon.seed,
                number,
            )


def test_every_key_lies_on_the_near_side_of_its_lock():
    locks = [(dungeon, link) for dungeon in LINKED for link in dungeon.links if link.key_room]
    assert len(locks) > 50
    for dungeon, lock in locks:
        others = dungeon.edited(
            links=tuple(link for link in dungeon.links if link is not lock and not link.one_way)
        )
        assert lock.key_room in reach(others, dungeon.entrance)
        (flag,) = (barrier.flag for barrier in lock.barriers if barrier.kind in ("key", "lever"))
        assert any(flag in step.grants for step in dungeon.room[lock.key_room].steps())


def test_both_ends_of_every_stair_and_shaft_agree():
    for dungeon in (dungeon for dungeon in LINKED if dungeon.levels[0].plan):
        marked = {
            (it.room, prop.to)
            for level in dungeon.levels
            for it in level.plan.chambers
            for prop in it.props
            if prop.to
        }
        no_stairs = (*ON_THE_LEVEL, "teleport", "terrain")
        between = [link for link in dungeon.links if link.kind not in no_stairs]
        ends = {(link.source, link.target) for link in between} | {
            (it.target, it.source) for it in between if not it.one_way
        }
        assert marked == ends, dungeon.seed


def test_every_fall_and_teleport_is_a_link():
    for dungeon in DUNGEONS:
        moves = {
            (room.number, effects.move_to)
            for room in dungeon.rooms
            for step in room.steps()
            for effects in (step.effects, step.failure_effects, step.trap and step.trap.effects)
            if effects and effects.move_to
        }
        assert moves == {(link.source, link.target) for link in dungeon.links if link.one_way}


def test_each_has_one_signature_monster_loot_rumours_and_a_wandering_sheet():
    for dungeon in DUNGEONS:
        lairs = [
            room.number
            for room in dungeon.rooms
            for met in room.all_encounters()
            for it in met.groups
            if it.creature == SIGNATURE
        ]
        assert lairs == [dungeon.signature.lair]
        assert len(dungeon.signature.powers) == 2
        assert dungeon.signature.treasure.copper > 0
        assert len(dungeon.story.rumours) == 6
        assert {rumour.true for rumour in dungeon.story.rumours} == {True, False}
        for level in dungeon.levels:
            assert level.rule
            assert any(line.level == level.number for line in dungeon.wandering.lines)
            assert any(glint.level == level.number for glint in dungeon.wandering.glints)


def test_the_goal_is_where_the_story_says():
    for dungeon in DUNGEONS:
        granted = {
            room.number for room in dungeon.rooms for step in room.steps() if GOAL in step.grants
        }
        assert (granted or {dungeon.signature.lair}) == {dungeon.story.goal_room}


@pytest.mark.parametrize(
    "pattern",
    [
        r"\{\{|\{%",
        r"[\x00-\x1f]|\\u00[01]",
        r"(?i)stats as",
        r"\b[Aa] [aeio][a-z]{3}(?<!once)(?<!one-)",
        r"\b(the|a|an) (the|a|an) ",
    ],
)
def test_nothing_is_left_unworded(pattern):
    for dungeon in DUNGEONS:
        assert not (found := re.search(pattern, saved.as_line(dungeon))), (
            dungeon.kind,
            dungeon.seed,
            found,
        )
