from samples import loose, many

from booklet.content.rows import BOLD
from booklet.inputs.kinds import KINDS
from booklet.model.story import SIGNATURE
from booklet.systems.wording import Wording

WITH_NO_SCENARIO = [loose(kind, seed) for kind in KINDS for seed in range(8)]
DUNGEONS = [it for it in many(40) if "encounters" not in it.options] + WITH_NO_SCENARIO


def test_each_room_that_a_thread_names_holds_what_is_said_to_be_there():
    for dungeon in DUNGEONS:
        say = Wording(dungeon).say
        for thread in dungeon.threads:
            first, *others = (dungeon.room[number] for number in thread.rooms)
            givers = [step for step in first.steps() if thread.id in step.grants]
            # A scenario may offer several ways to come by a thing.
            count = min(len(givers), 1) if dungeon.scenario else len(givers)
            assert count == (thread.sort != "signs"), (dungeon.seed, thread)
            if thread.sort in ("key", "want", "bargain", "rivalry", "cipher"):
                assert say(thread.token) in [say(item.name) for item in givers[0].items]
                assert dungeon.scenario or say(thread.token) in say(givers[0].hides)
            for room in others[-1:] if thread.sort == "signs" else others:
                if thread.sort in ("signs", "weakness", "want"):
                    assert any(met.groups[0].creature == SIGNATURE for met in room.encounters)
                else:
                    locks = [
                        it.flag
                        for link in dungeon.links
                        for it in link.barriers
                        if it.room == room.number
                    ]
                    assert thread.id in locks + [step.needs for step in room.steps()]


def test_with_no_scenario_there_is_a_thread_for_every_four_rooms_and_of_many_sorts():
    # A delve's clues take up the rooms that could host one.
    with_room = [dungeon for dungeon in WITH_NO_SCENARIO if dungeon.kind != "delve"]
    assert all(4 * len(dungeon.threads) >= len(dungeon.rooms) for dungeon in with_room)
    assert len({thread.sort for dungeon in DUNGEONS for thread in dungeon.threads}) >= 18


def test_the_weakness_is_learnt_in_another_room():
    for dungeon in (dungeon for dungeon in DUNGEONS if len(dungeon.rooms) > 1):
        assert dungeon.thread["weakness"].rooms[0] != dungeon.signature.lair


def test_each_secret_way_has_a_clue_in_view_and_something_that_opens_it():
    for dungeon in DUNGEONS:
        for link in (link for link in dungeon.links if link.secret):
            room = dungeon.room[link.source]
            (clue,) = (
                it
                for it in room.features
                if any(link.barriers[0].flag in step.grants for step in it.steps())
            )
            assert Wording(dungeon).say(clue.noun).lower() in room.look.lower()


def test_every_bold_thing_has_a_feature_and_every_room_something_to_do():
    for dungeon in DUNGEONS:
        say = Wording(dungeon).say
        for room in dungeon.rooms:
            bold = BOLD.findall(room.look.lower())
            nouns = [say(it.noun).lower() for it in room.features if it.noun]
            assert len(bold) == len(nouns) > 0, room.look
            assert all(any(noun in words for words in bold) for noun in nouns)


def test_larger_dungeons_have_two_factions():
    large = [it for it in DUNGEONS if len(it.rooms) >= 16 and it.kind != "gauntlet"]
    assert large
    assert all(len(dungeon.factions) == 2 for dungeon in large)
    assert all(
        any(met.peaceful for met in it.room[faction.room].encounters)
        for it in large
        if not it.scenario  # whose camps may be hostile
        for faction in it.factions
    )
