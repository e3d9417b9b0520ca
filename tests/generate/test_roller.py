import pytest
from repetition import looks, repeated_share
from samples import rolled

from booklet.generate.roller import Roller
from booklet.inputs.kinds import Recipe
from booklet.systems.wording import Wording


@pytest.mark.parametrize("kind", ["crypt", "dungeon"])
def test_a_stack_of_twenty_does_not_repeat_itself(kind):
    roller = Roller(Recipe(kind))
    stack = [roller.roll(f"gull/{n}") for n in range(1, 21)]
    every_look = [look for dungeon in stack for look in looks(dungeon)]
    assert len({dungeon.title for dungeon in stack}) == 20
    assert len({Wording(dungeon).creature_name("signature") for dungeon in stack}) == 20
    assert len(set(every_look)) == len(every_look)
    assert sum(len(look.split()) for look in every_look) / len(every_look) >= 15
    assert repeated_share(stack, looks) < 0.15


def test_a_member_rolled_alone_is_the_one_from_its_stack():
    roller = Roller(Recipe("crypt"))
    in_turn = {n: roller.roll(f"tern/{n}") for n in (1, 2, 3, 5, 21, 22, 4)}
    assert all(dungeon == rolled("crypt", f"tern/{n}") for n, dungeon in in_turn.items())


def test_a_title_changes_nothing_else():
    plain, titled = rolled("crypt", 0), rolled("crypt", 0, title="Mine")
    assert titled.title == "Mine"
    assert (titled.rooms, titled.levels) == (plain.rooms, plain.levels)
