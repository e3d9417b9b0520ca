from collections import Counter
from fractions import Fraction

import pytest
from odds import exact_odds
from samples import loose, many, rolled

from booklet.content import catalogue
from booklet.content.library import Library
from booklet.dice import Dice, bounds
from booklet.generate.methods import hexes
from booklet.generate.methods.delve import layout as delve
from booklet.generate.methods.delve.outline import roll_landmark
from booklet.model.chart import are_neighbours
from booklet.model.story import SIGNATURE

LIBRARY = Library()
DELVES = [it for it in many(40, ["delve"]) if "site" not in it.options] + [
    rolled("delve", "mega", parts=5)
]
IN_36 = {
    "dead-end": 2,
    "shortcut": 4,
    "sight": 6,
    "hazard": 2,
    "trap": 2,
    "encounter": 8,
    "cipher": 6,
    "treasure": 4,
    "npc": 2,
}


def test_sizes():
    sizes = LIBRARY.rows(catalogue.DELVE_SIZE)
    assert [size.weight for size in sizes] == [2, 4, 3, 2, 1]
    assert [bounds(size.landmarks) for size in sizes[:4]] == [(2, 7), (8, 15), (16, 25), (26, 37)]
    assert [(size.themes, size.boxes) for size in sizes[:4]] == [(2, 4), (3, 3), (4, 2), (5, 1)]


def test_a_megadungeon_has_2_to_5_parts_sized_on_a_d10():
    assert {len(delve.roll_sizes(LIBRARY, Dice(n), {"size": "mega"})) for n in range(60)} == {
        2,
        3,
        4,
        5,
    }
    odds = exact_odds(
        lambda dice: delve.roll_sizes(LIBRARY, dice, {"size": "mega", "parts": "1"})[0].id
    )
    assert [10 * odds[size] for size in ("small", "medium", "large", "huge")] == [2, 4, 3, 1]


@pytest.mark.parametrize(
    ("in_mega", "expected"), [(False, IN_36), (True, IN_36 | {"sight": 4, "connector": 2})]
)
def test_landmarks_in_36(in_mega, expected):
    odds = exact_odds(
        lambda dice: roll_landmark(LIBRARY.rows(catalogue.LANDMARK_KIND), dice, in_mega).id
    )
    assert odds == {name: Fraction(ways, 36) for name, ways in expected.items()}


def test_46_percent_of_small_delves_roll_no_cipher():
    kinds = LIBRARY.rows(catalogue.LANDMARK_KIND)
    miss = exact_odds(lambda dice: roll_landmark(kinds, dice, False).id == "cipher")[False]
    sizes = exact_odds(lambda dice: dice.roll(LIBRARY.row(catalogue.DELVE_SIZE, "small").landmarks))
    assert round(float(sum(chance * miss**count for count, chance in sizes.items())), 2) == 0.46


def test_the_outline_is_one_blob_entered_at_its_edge():
    for count in range(1, 38):
        cells = hexes.blob(Dice(count), count, 2.5)
        assert len(set(cells)) == count
        assert hexes.is_connected(cells)
        assert any(near not in cells for near in hexes.neighbours(cells[0]))


def test_lines_join_neighbouring_hexes_in_a_tree_and_dead_ends_are_leaves():
    for dungeon in DELVES:
        spots = {spot.room: spot for level in dungeon.levels for spot in level.chart.spots}
        lines = [link for link in dungeon.links if link.kind != "connector"]
        assert all(are_neighbours(spots[link.source], spots[link.target]) for link in lines)
        assert sum(link.kind == "path" for link in lines) == len(dungeon.rooms) - len(
            dungeon.levels
        )
        for room in (room for room in dungeon.rooms if room.stock == "dead-end"):
            assert sum(room.number in (link.source, link.target) for link in dungeon.links) == 1


def check_mystery(mystery, rooms):
    clues = [step.effects.progress for room in rooms for step in room.steps() if step.effects]
    assert sum(clues) >= 8
    assert mystery.answer
    assert len(mystery.spare_clues) == 3


def test_a_scenario_has_one_mystery_whose_track_can_reach_8():
    for dungeon in DELVES:
        (mystery,) = [level.mystery for level in dungeon.levels if level.mystery]
        check_mystery(mystery, dungeon.rooms)


def test_without_a_scenario_each_part_has_its_own_mystery():
    for dungeon in (loose("delve", "mega", parts=3), *(loose("delve", n) for n in range(6))):
        for level in dungeon.levels:
            check_mystery(level.mystery, dungeon.rooms_on(level.number))


def test_a_scenario_leaves_the_landmarks_as_they_were_rolled_and_marks_them_so():
    for seed in range(6):
        dungeon = rolled("delve", seed)
        stock = Counter(room.stock for room in dungeon.rooms)
        assert stock == Counter(room.stock for room in loose("delve", seed).rooms)
        for spot in dungeon.levels[0].chart.spots:
            kind = LIBRARY.row(catalogue.LANDMARK_KIND, dungeon.room[spot.room].stock)
            assert spot.mark == kind.shape or spot.room == dungeon.signature.lair


def test_the_tension_pool_has_its_d12_of_complications():
    (pool,) = (rule.text.prose for rule in DELVES[0].rulings if rule.name.prose == "Tension")
    assert all(faces in pool for faces in ("1, ", "2–3, ", "4–6, ", "7–9, ", "10–11, ", "12, "))
    assert (
        round(float(exact_odds(lambda dice: any(dice.d(6) == 1 for _ in range(6)))[True]), 4)
        == 0.6651
    )


def test_caves_and_lairs():
    for n in range(10):
        cave, lair = (rolled("delve", n, site=site) for site in ("cave", "lair"))
        assert len(cave.rooms) <= 15
        assert len(loose("delve", n, site="cave").bestiary) <= 2
        assert not cave.levels[0].mystery
        assert len(lair.rooms) <= 2
        assert [met.groups[0].creature for room in lair.rooms for met in room.encounters] == [
            SIGNATURE
        ]
