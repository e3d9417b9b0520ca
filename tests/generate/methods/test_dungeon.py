from collections import Counter
from fractions import Fraction

import pytest
from odds import Loaded, exact_odds, mean_of
from samples import loose, rolled

from booklet.content.catalogue import FUNCTION, SECTION, STOCKING
from booklet.content.library import Library
from booklet.dice import Dice, bounds, mean
from booklet.generate.draft import Draft
from booklet.generate.methods import dungeon, prime

LIBRARY = Library()


@pytest.mark.parametrize(
    ("layout", "fewest", "most", "average"),
    [
        (1, 3, 9, 6),
        (2, 5, 14, 9.5),
        (3, 7, 19, 13),
        (4, 9, 24, 16.5),
        (5, 10, 28, 19),
        (6, 12, 33, 22.5),
    ],
)
def test_rooms_for_each_layout(layout, fewest, most, average):
    dice = "+".join(section.rooms for section in LIBRARY.rows(SECTION)[:layout])
    assert (bounds(dice), mean(dice)) == ((fewest, most), average)
    sizes = [
        len(dungeon.lay_out(LIBRARY, Dice(n), {"layout": str(layout)}).rooms) for n in range(300)
    ]
    assert fewest <= min(sizes) <= max(sizes) <= most
    assert sum(sizes) / 300 == pytest.approx(average, abs=0.5)


def test_a_grid_alone_has_no_room_with_three_links_54_5_percent_of_the_time():
    def has_three(dice):
        draft = Draft()
        return any(
            len(draft.doors(n)) >= 3 for n in dungeon.add_grid(draft, dice, dice.roll("2d4+1"), 1)
        )

    assert round(float(exact_odds(has_three)[False]), 3) == 0.545


def test_five_rooms_in_eight_are_empty_and_seven_in_32_hold_a_monster():
    stock = exact_odds(lambda dice: LIBRARY.roll(STOCKING, dice).id)
    assert stock == {
        "empty": Fraction(5, 8),
        **dict.fromkeys(("monster", "treasure", "trap"), Fraction(1, 8)),
    }
    assert mean_of(
        exact_odds(lambda dice: dice.chance(LIBRARY.roll(STOCKING, dice).monster_in_4, 4))
    ) == Fraction(7, 32)


@pytest.mark.parametrize(
    ("function", "worth"),
    [("tomb", (20, 70)), ("treasury", (15, 90)), ("reliquary", (5, 30)), ("prison", (5, 40))],
)
def test_a_prime_room_is_worth_so_much_a_level_and_has_its_twist_one_time_in_four(function, worth):
    odds = exact_odds(lambda dice: prime.roll_prime(dice, LIBRARY.row(FUNCTION, function), 3))
    whole, twisted = (
        [copper / 10 for twist, _, copper in odds if twist == wanted] for wanted in (False, True)
    )
    assert (min(whole), max(whole)) == (3 * worth[0], 3 * worth[1])
    assert max(twisted) == max(whole) / (10 if function == "treasury" else 1)
    assert sum(chance for (twist, _, _), chance in odds.items() if twist) == Fraction(1, 4)


def test_the_worked_example():
    draft = dungeon.lay_out(LIBRARY, Loaded(6, 1, 2, 3, 1, 3, 2, 3), {})
    assert Counter(room.level for room in draft.rooms) == {1: 10, 2: 6, 3: 4}
    worth = LIBRARY.row(STOCKING, "treasure").worth
    assert [
        level * Loaded(face).roll(worth) for level, face in ((1, 2), (2, 7), (2, 4), (3, 5))
    ] == [10, 70, 40, 75]
    assert prime.roll_prime(Loaded(1, 1, 1, 8), LIBRARY.row(FUNCTION, "prison"), 3) == (
        True,
        2,
        1200,
    )


def test_sections_and_stairs_are_joined_as_the_method_says():
    for n in range(200):
        size = Dice(n)
        size.d(6)
        a, b, c = (size.roll(section.rooms) for section in LIBRARY.rows(SECTION)[:3])
        draft = dungeon.lay_out(LIBRARY, Dice(n), {"layout": "6"})

        def between(low, high, draft=draft, a=a):
            return [link for link in draft.links if link.source <= a and low < link.target <= high]

        wing, hidden = between(a, a + b), between(a + b, a + b + c)
        assert (
            len({link.source for link in wing})
            == len({link.target for link in wing})
            == len(wing)
            == 2
        )
        assert [link.secret for link in hidden] == [True]
        plain, secret, _ = (link for link in draft.links if link.kind == "stairs")
        links = [len(draft.doors(room)) for room in range(1, a + 1)]
        assert links[plain.source - 1] == (3 if 3 in links else max(links))
        assert a < secret.source <= a + b
        assert secret.plain_from == secret.target


def test_there_is_one_prime_room_and_it_is_on_the_last_level():
    for seed in range(4):
        for made in (rolled("dungeon", seed, layout=6), loose("dungeon", seed, layout=6)):
            assert [room.level for room in made.rooms if room.stock == "prime"] == [3]


def test_a_scenario_leaves_the_d8_as_it_was_rolled():
    for seed in range(6):
        told, untold = rolled("dungeon", seed), loose("dungeon", seed)
        assert Counter(it.stock for it in told.rooms) == Counter(it.stock for it in untold.rooms)


def test_pins_settle_function_theme_and_size():
    pinned = rolled("dungeon", "pins", function="prison", theme="fungal", layout=4)
    assert (pinned.story.function, pinned.story.aesthetic, len(pinned.levels)) == (
        "prison",
        "fungal",
        2,
    )
    assert [level.strength for level in pinned.levels] == [1, 3]
