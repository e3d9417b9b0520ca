from collections import Counter
from fractions import Fraction

import pytest
from odds import Loaded, exact_odds
from samples import loose, many, rolled

from booklet.content import catalogue
from booklet.content.library import Library
from booklet.dice import Dice
from booklet.generate.draft import Draft
from booklet.generate.methods.crypt import codes, floors, sarcophagi

LIBRARY = Library()
LOOSE = [loose("crypt", seed) for seed in range(6)]
CRYPTS = many(40, ["crypt"]) + LOOSE
LAYOUTS = [floors.lay_out(LIBRARY, Dice(n), {}) for n in range(3000)]


def shape(name, rooms, dice=None):
    draft = Draft()
    floors.join_floor(draft, dice or Loaded(), name, draft.add_rooms(rooms, 1))
    return [len(draft.doors(room.number)) for room in draft.rooms]


def test_a_crypt_has_6_to_30_rooms_and_15_75_on_average():
    sizes = [len(draft.rooms) for draft in LAYOUTS]
    assert min(sizes) == 6
    assert 27 <= max(sizes) <= 30
    assert sum(sizes) / len(sizes) == pytest.approx(15.75, abs=0.3)


def test_floor_shapes_come_2_2_1_1():
    odds = exact_odds(lambda dice: LIBRARY.roll(catalogue.FLOOR_SHAPE, dice).id)
    assert [6 * odds[name] for name in ("line", "loop", "tee", "cluster")] == [2, 2, 1, 1]


def test_each_shape():
    assert shape("line", 4) == [1, 2, 2, 1]
    assert shape("loop", 5) == [2] * 5
    assert shape("tee", 3) == [2, 1, 1]
    assert all(
        sorted(shape("tee", n))[-1] == 3 and shape("tee", n).count(1) == 3 for n in (4, 5, 6)
    )
    assert shape("cluster", 3) == [2, 2, 2]
    assert {sum(shape("cluster", 6, Dice(n))) // 2 for n in range(40)} == {6, 7}


def test_there_are_48_equally_likely_codes():
    odds = exact_odds(lambda dice: codes.roll_codes(dice, 1)[0])
    assert set(odds.values()) == {Fraction(1, 48)}
    assert set(odds) | {f"point-{n}" for n in range(1, 7)} == {
        row.id for row in LIBRARY.rows(catalogue.ROOM_CODE)
    }


def test_the_later_of_two_equal_codes_is_a_point_of_interest():
    assert codes.roll_codes(Loaded(5, 8, 1, 1, 5, 8, 4), 3) == [
        "monster-8",
        "terrain-1",
        "point-4",
    ]


def test_shares_of_floors_with_a_point_of_interest_and_without_stairs():
    dice = Dice("codes")
    sizes = [len(draft.on_level(level)) for draft in LAYOUTS for level in draft.level]
    by_floor = [codes.roll_codes(dice, size) for size in sizes]
    with_a_point = sum(any("point" in code for code in rolled) for rolled in by_floor)
    assert with_a_point / len(by_floor) == pytest.approx(0.163, abs=0.012)
    stairs = {"travel-1", "travel-2", "travel-3"}
    stairless = sum(stairs.isdisjoint(rolled) for rolled in by_floor)
    assert stairless / len(by_floor) == pytest.approx(0.75, abs=0.012)


@pytest.mark.parametrize(
    ("state", "marks", "loot"),
    [(1, (1, 3), (0, 4)), (3, (1, 3), (0, 4)), (4, (0, 2), (0, 4)), (8, (0, 2), (1, 5))],
)
def test_a_sarcophagus_has_two_different_disturbances(state, marks, loot):
    rolls = [
        sarcophagi.roll_contents(
            LIBRARY, Dice(n), LIBRARY.row(catalogue.ROOM_CODE, f"sarcophagus-{state}")
        )
        for n in range(400)
    ]
    assert (
        len(
            {
                frozenset(it.id for it in roll.disturbances)
                for roll in rolls
                if len(set(roll.disturbances)) == 2
            }
        )
        == 15
    )
    assert (min(roll.marks for roll in rolls), max(roll.marks for roll in rolls)) == marks
    assert (min(roll.loot for roll in rolls), max(roll.loot for roll in rolls)) == loot


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("inhabitant", 10),
        ("wanderer", 6),
        ("badass", 6),
        ("common-treasure", 6),
        ("sarcophagus-treasure", 6),
        ("disease", 20),
        ("curse", 20),
    ],
)
def test_each_rolled_table_has_a_row_for_each_face(table, rows):
    assert [row.weight for row in LIBRARY.rows(catalogue.CATALOGUE[table])] == [1] * rows


def test_a_glint_is_a_monster_trap_nothing_or_treasure_2_1_2_1():
    odds = exact_odds(lambda dice: LIBRARY.roll(catalogue.GLINT_RESULT, dice).id)
    assert [6 * odds[name] for name in ("monster", "trap", "nothing", "treasure")] == [2, 1, 2, 1]


def test_the_signature_monster_starts_from_2_plus_floors_hd_and_a_lair_on_the_last_floor():
    for crypt in CRYPTS:
        lair, last = crypt.room[crypt.signature.lair], crypt.rooms_on(len(crypt.levels))
        assert crypt.signature.growth.usual_hd == 2 + len(crypt.levels)
        assert lair in last


def test_without_a_scenario_the_lair_is_where_no_other_monster_was_rolled():
    assert all(crypt.room[crypt.signature.lair].stock != "monster" for crypt in LOOSE)


def test_a_scenario_leaves_the_codes_as_they_were_rolled():
    def stock(crypt):
        return Counter(room.stock for room in crypt.rooms)

    for seed, crypt in enumerate(LOOSE):
        assert stock(rolled("crypt", seed)) == stock(crypt)


def test_every_floor_has_stairs_to_the_next():
    for crypt in CRYPTS:
        stairs = Counter(
            (crypt.room[it.source].level, crypt.room[it.target].level)
            for it in crypt.links
            if it.kind == "stairs"
        )
        assert all(stairs[floor, floor + 1] for floor in range(1, len(crypt.levels)))


def test_only_a_1_hd_skeleton_or_zombie_with_8_hp_is_badass():
    groups = [
        group
        for crypt in CRYPTS
        for room in crypt.rooms
        for met in room.encounters
        for group in met.groups
    ]
    undead = [
        group
        for group in groups
        if group.creature in ("zombie", "skeleton", "skeleton-archer", "zombie-squire")
    ]
    assert any(group.traits for group in undead)
    assert all(
        len(group.traits) == (group.hp.count(8) if group in undead else 0) for group in groups
    )


def test_a_coffins_key_is_lower_down_or_elsewhere_on_the_last_floor():
    locked = [
        (crypt, room, step)
        for crypt in CRYPTS
        for room in crypt.rooms
        for step in room.steps()
        if step.forced
    ]
    assert locked
    for crypt, room, step in locked:
        holder = crypt.room[crypt.thread[step.needs].rooms[0]]
        assert holder.level > room.level or (holder is not room and room.level == len(crypt.levels))
        assert any(step.needs in feature.grants for feature in holder.features)


def test_stairs_that_the_dice_did_not_roll_are_marked_as_added():
    links = [link for crypt in CRYPTS for link in crypt.links]
    added = [link for link in links if link.added and link.kind != "terrain"]
    assert added
    assert all(link.kind == "stairs" and link.secret for link in added)
    assert all(link.added for link in links if link.plain_from)
