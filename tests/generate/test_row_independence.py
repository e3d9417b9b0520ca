"""Adding or deleting a row changes only the dungeons that would have dealt it."""

from collections import Counter
from functools import cache

import pytest

from booklet.content.catalogue import CATALOGUE, FIXED_TABLES
from booklet.content.library import Library, built_in
from booklet.content.lottery import Lottery
from booklet.dice import Dice
from booklet.generate.roller import Roller
from booklet.inputs.kinds import KINDS, Recipe

# Other rows name these by id, or they are lists whose order is the whole of their meaning.
KEPT_WHOLE = (*FIXED_TABLES, "depths", "journey", "gauntlet", "force", "ruling", "trap-kind")
SEEDS = [(kind, f"row {n}") for kind in KINDS for n in range(2)]


class Without(Library):
    """The built-in tables, as they would be if some rows had never been written."""

    def __init__(self, is_deleted):
        super().__init__()
        self._is_deleted = is_deleted

    def _merged(self, table):
        return tuple(row for row in built_in(table) if not self._is_deleted(table.name, row))


@cache
def as_shipped(kind, seed):
    return Roller(Recipe(kind)).roll(seed)


def can_go(table, row):
    is_named_by_others = table in ("spell", "aesthetic") or not getattr(row, "roams", True)
    return table not in KEPT_WHOLE and not is_named_by_others


@pytest.mark.parametrize(("kind", "seed"), SEEDS)
def test_rows_that_a_dungeon_did_not_deal_make_no_difference_to_it(kind, seed):
    before = as_shipped(kind, seed)

    def is_deleted(table, row):
        was_dealt = row.id in before.dealt.get(table, ())
        return can_go(table, row) and not was_dealt and Dice(seed, table, row.id).chance(1, 2)

    library = Without(is_deleted)
    assert len(library.rows(CATALOGUE["purpose"])) < 0.6 * len(built_in(CATALOGUE["purpose"]))
    assert Roller(Recipe(kind), library).roll(seed) == before


def test_deleting_one_room_changes_just_the_dungeons_that_had_it():
    crypts = [as_shipped("crypt", f"room {n}") for n in range(12)]
    gone = next(room.row for room in crypts[0].rooms if room.row.startswith("telling:"))
    library = Without(lambda table, row: f"{table}:{row.id}" == gone)
    for before in crypts:
        after = Roller(Recipe("crypt"), library).roll(before.seed)
        had_it = any(room.row == gone for room in before.rooms)
        assert (after != before) == had_it


def test_a_row_of_your_own_changes_just_the_dungeons_that_deal_it(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('[[stranger]]\nid = "mine"\nneeds = ["prison"]\nlook = "A **clerk** waits."\n'
                    'noun = "clerk"\naction = "Ask"\nfound = "He shrugs."\n')  # fmt: skip
    roller = Roller(Recipe("delve", tables=(mine,)))
    outcomes = Counter()
    for n in range(16):
        before, after = as_shipped("delve", f"own {n}"), roller.roll(f"own {n}")
        has_it = "mine" in after.dealt.get("stranger", ())
        assert (after.rooms != before.rooms) == has_it
        outcomes[has_it] += 1
    assert outcomes[True] and outcomes[False]


def test_a_lottery_is_won_in_proportion_to_weight():
    lottery = Lottery("abc", ["a", "b", "c"], [1, 2, 5])
    dice = Dice("lottery")
    wins = Counter(lottery.draw(dice) for _ in range(16_000))
    assert [wins[row] / 2000 for row in "abc"] == pytest.approx([1, 2, 5], rel=0.08)
