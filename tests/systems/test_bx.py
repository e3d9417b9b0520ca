import re
from collections import Counter, defaultdict
from statistics import median

import pytest
from samples import loose, markdown, rolled

from booklet import api
from booklet.dice import mean
from booklet.inputs.settings import Settings
from booklet.model.contents import Attack, Creature
from booklet.model.rules import Rule
from booklet.model.story import SIGNATURE
from booklet.systems import for_printing
from booklet.systems.bx import BX
from booklet.systems.growth import grown_for
from booklet.systems.system import Outing

LEVELS = (1, 3, 5, 8)
XP_TO_NEXT_LEVEL = {1: 2000, 3: 4000, 5: 16_000, 8: 120_000}
# The medians of the game's published monsters, from 1 HD up.
USUAL_AC = (13, 13, 13, 14, 14, 15, 14.5, 17, 15, 15)
USUAL_DAMAGE = (3.5, 4.5, 5, 5.5, 10, 12, 15, 13, 18, 14)


def dungeons(level):
    return [rolled("dungeon", seed, level=level) for seed in range(20)]


def game_for(dungeon, party=4):
    return for_printing(dungeon, Settings(stats="bx", party=party))


def creature(damage="1d6", **changes):
    fields = {"name": "lurker", "hd": 3, "defence": 2, "move": 30, "morale": 9, "mind": "speaks"}
    return Creature(attack=Attack(name="touch", damage=damage), **fields | changes)


def test_monsters_have_the_usual_numbers_for_their_hit_dice():
    by_hd = defaultdict(list)
    for level in LEVELS:
        for seed in range(20):
            saved = loose("dungeon", seed, level=level)  # stock monsters have the most variety
            dungeon = grown_for(saved, game_for(saved))
            for each in dungeon.creatures_met.values():
                stats = game_for(dungeon).stats(each)
                hd = int(re.match(r"\d+", stats.hit_dice)[0])
                by_hd[hd].append((stats, mean(stats.damage) * each.attack.times))
    for hd, (ac, damage) in enumerate(zip(USUAL_AC, USUAL_DAMAGE, strict=True), start=1):
        found = by_hd[hd]
        assert median(stats.ascending_ac for stats, _ in found) == pytest.approx(ac, rel=0.25)
        assert median(stats.hp for stats, _ in found) == pytest.approx(4.5 * hd, rel=0.25)
        assert median(a_round for _, a_round in found) == pytest.approx(damage, rel=0.25), hd
        assert len({a_round for _, a_round in found}) > 1


@pytest.mark.parametrize("party", [4, 6])
@pytest.mark.parametrize("level", LEVELS)
def test_the_overview_totals_a_quarter_to_a_half_of_a_level(level, party):
    of_about_16_rooms = [it for it in dungeons(level) if 14 <= len(it.rooms) <= 18]
    assert of_about_16_rooms
    for dungeon in of_about_16_rooms:
        page = markdown(dungeon, stats="bx", party=party).replace(",", "")
        monsters = int(re.search(r"(\d+)\sXP of monsters", page)[1])
        total = int(re.search(r"that is (\d+)\sXP", page)[1])
        a_level = XP_TO_NEXT_LEVEL[level] * party * len(dungeon.rooms) / 16
        assert 0.25 <= total / a_level <= 0.5
        assert monsters < total / 2


def test_prices_are_round_and_keep_their_order():
    game = BX(Outing(level=5, party=4, rooms=16, hoard=50_000))
    gold = [game.treasure_worth(copper) / 10 for copper in range(1, 50_000, 37)]
    assert gold == sorted(gold)
    assert gold[0] == 1
    assert all(len(f"{price:.0f}".rstrip("0")) <= 2 for price in gold)
    assert game.treasure_worth(0) == 0


@pytest.mark.parametrize("level", LEVELS)
def test_most_fights_can_be_won_but_the_signature_monster_is_never_fair(level):
    ordinary = Counter()
    signature = Counter()
    for saved in dungeons(level):
        dungeon = grown_for(saved, game_for(saved))
        for encounter in dungeon.for_party(4).encounters():
            marks = signature if encounter.groups[0].creature == SIGNATURE else ordinary
            marks[game_for(dungeon).threat(encounter, dungeon.bestiary)] += 1
    assert ordinary["hard"]
    assert ordinary["run"] < ordinary.total() / 4
    assert signature["hard"] > signature["run"]
    assert not signature["fair"]


@pytest.mark.parametrize(
    ("changes", "bonus", "saves", "saves_as", "xp"),
    [
        ({}, 2, "D12 W13 P14 B15 S16", 3, 35),
        ({"specials": 2}, 2, "D12 W13 P14 B15 S16", 3, 65),
        ({"hd": 1, "extra_hp": -1}, 0, "D14 W15 P16 B17 S18", 0, 5),
        ({"hd": 4, "extra_hp": 1}, 4, "D10 W11 P12 B13 S14", 4, 125),
        ({"hd": 8, "mind": "beast"}, 7, "D10 W11 P12 B13 S14", 4, 650),
    ],
)
def test_attacks_saves_and_xp_follow_the_games_tables(changes, bonus, saves, saves_as, xp):
    stats = BX().stats(creature(**changes))
    assert (stats.bonus, stats.saves, stats.saves_as, stats.xp) == (bonus, saves, saves_as, xp)


def test_a_users_creature_prints_with_the_numbers_that_it_was_given(tmp_path):
    table = tmp_path / "wanderer.txt"
    table.write_text("1d4 bog lurkers (HD 2, AC 5 [14], damage 1d4, ML 9)\n", encoding="utf-8")
    dungeon = api.roll("dungeon", "bog", tables=[table])
    page = " ".join(markdown(dungeon, stats="bx").replace("\\", "").split())
    assert re.search(
        r"AC 5 \[14\], HD 2 \(9 hp\), Att 1 × \w+ \(1d4\), THAC0 18 \[\+1\], MV 90′ \(30′\), "
        r"SV D12 W13 P14 B15 S16 \(1\), ML 9, AL Neutral, XP 20",
        page,
    )


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("save", ["blast"], "save vs breath"),
        ("coin", [120, "gold"], "1,200 gp"),
        ("coin", ["1d4", "gold"], "1d4 × 10 gp"),
        ("coin", [2, "cp"], "2 sp"),
        ("damage", ["sum+dice"], "2d6+2 damage"),
        ("damage", ["sum*dice"], "4d6 damage"),
        ("calm", [1], "gain +1 on the next save"),
        ("armour", [4], "AC 5 [14]"),
    ],
)
def test_rules_are_said_in_the_games_terms(name, arguments, said):
    assert BX().say(Rule.called(name, arguments)) == said


def test_xp_for_a_deed_keeps_pace_with_the_level():
    award = Rule.called("xp", [100])
    assert BX(Outing(level=1)).say(award) == "100 XP"
    assert BX(Outing(level=7)).say(award) == "2,800 XP"
    assert BX(Outing(level=7)).speaking_of("item").say(award) == "100 XP"
