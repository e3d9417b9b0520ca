import re
from collections import Counter, defaultdict
from itertools import product
from statistics import mean, median

import pytest
from cairn_combat import foes_in, new_character, party_wins
from samples import loose, markdown, rolled

from booklet.dice import Dice
from booklet.model.contents import Attack, Creature
from booklet.model.rules import Rule
from booklet.model.story import SIGNATURE
from booklet.model.text import Text
from booklet.systems.cairn import Cairn
from booklet.systems.growth import grown_for
from booklet.systems.system import Outing

LEVELS = (1, 3, 5, 8)


def dungeons(level):
    kinds = ("dungeon", "crypt", "delve")
    return [rolled(kind, seed, level=level) for kind in kinds for seed in range(3)]


def fights(level, party=4):
    """With the stock monsters, which have the widest range of strengths."""
    for kind, seed in product(("dungeon", "crypt", "delve"), range(3)):
        saved = loose(kind, seed, level=level)
        dungeon = grown_for(saved, Cairn(Outing(level, party)))
        for encounter in dungeon.for_party(party).encounters():
            if not encounter.peaceful:
                yield encounter, dungeon.bestiary


def creature(damage="1d6", times=1, **changes):
    attack = Attack(name="club", damage=damage, times=times)
    usual = {"hd": 1, "defence": 0, "move": 30, "morale": 8, "mind": "speaks"}
    return Creature(name=Text.of("ogre"), attack=attack, **usual | changes)


def say(name, *arguments, owner="creature"):
    return Cairn().speaking_of(owner).say(Rule.called(name, arguments))


def test_a_creature_is_converted_as_cairn_advises():
    stats = Cairn().stats(creature("1d10", hd=4, defence=2, morale=10))
    assert (stats.hp, stats.armor, stats.willpower, str(stats.blow)) == (7, 1, 15, "d10")
    assert str(Cairn().stats(creature("1d6", times=3)).blow) == "d6+d6"


def test_the_greatest_and_least_creatures_stay_on_cairns_scale():
    greatest = Cairn().stats(creature("20d12", hd=30, defence=20, move=240, morale=12))
    assert greatest[:5] == (18, 3, 18, 18, 18)
    assert str(greatest.blow) == "d12+d12"
    least = Cairn().stats(creature("1", hit_die=1))
    assert (least.hp, least.armor, str(least.blow)) == (2, 0, "d4")


def test_hp_is_near_three_more_than_hd():
    by_hd = defaultdict(list)
    for level in LEVELS:
        for dungeon in dungeons(level):
            for each in dungeon.bestiary.values():
                by_hd[each.hd].append(Cairn().stats(each).hp)
    assert len(by_hd) > 8
    for hd, points in by_hd.items():
        assert median(points) == pytest.approx(min(3 + hd, 18), rel=0.25)


def test_a_trap_harms_an_attribute_and_a_blow_does_not():
    assert say("damage", "1d6", owner="trap") == "d6 STR damage"
    assert say("damage", "8d6", "psychic", owner="trap") == "d12 WIL damage"
    assert say("damage", "1d6") == "d6 damage"
    assert say("short_damage", "1d6", "slashing", owner="item") == "d8"
    assert say("damage", "sum+dice", owner="spell") == "d10 damage"


def test_a_hazard_that_may_fall_on_foes_names_no_attribute():
    assert say("damage", "1d6", owner="place") == "d6 damage"
    assert say("short_damage", "1d6", owner="place") == "d6 damage"


def test_a_slight_mishap_stays_survivable_at_the_highest_level():
    assert say("damage", "4d4", owner="trap") == "d8 STR damage"


def test_no_condition_has_brackets():
    assert not [words for words in Cairn().data["conditions"].values() if "(" in words]


def test_a_trophy_is_worth_no_less_in_a_more_dangerous_place():
    def for_a_hit_die(level):
        bounty = rolled("crypt", 0, level=level).bounties[0]
        return Cairn(Outing(level)).treasure_worth(10 * bounty.silver)

    assert for_a_hit_die(8) >= for_a_hit_die(1)


def test_a_journey_uses_cairns_own_prices_and_events():
    page = markdown(rolled("journey", 0), stats="cairn")
    assert "beds and rations at Marketplace prices" in page
    assert "Roll for Wilderness Events" in page


def test_every_price_is_in_whole_gold():
    assert say("coin", 10) == "10 gp"
    assert say("coin", 4, "cp") == "1 gp"
    assert say("coin", 900, "gold") == "9,000 gp"
    assert say("coin", "1d6") == "d6 gp"


def test_treasure_grows_far_slower_than_in_a_game_with_levels():
    def hoard(level):
        return mean(Cairn(Outing(level)).treasure_worth(each.hoard) for each in dungeons(level))

    assert 2 < hoard(8) / hoard(1) < 8


@pytest.mark.parametrize("party", [2, 4, 6])
def test_the_marks_are_borne_out_by_fights(party):
    cairn = Cairn(Outing(party=party))
    dice = Dice("fights")
    wins = defaultdict(list)
    for level in LEVELS:
        for encounter, bestiary in fights(level, party):
            mark = cairn.threat(encounter, bestiary)
            for _ in range(4):
                heroes = [new_character(dice) for _ in range(party)]
                wins[mark].append(party_wins(dice, heroes, foes_in(cairn, encounter, bestiary)))
    assert mean(wins["fair"]) > 0.85
    assert 0.4 < mean(wins["hard"]) < 0.8
    assert mean(wins["run"]) < 0.3


def test_a_higher_level_is_more_danger_for_the_same_party():
    fair_shares = []
    for level in LEVELS:
        marks = Counter(Cairn(Outing(level)).threat(*fight) for fight in fights(level))
        assert marks == Counter(Cairn().threat(*fight) for fight in fights(level))
        assert marks["run"] < marks.total() / 2
        fair_shares.append(marks["fair"] / marks.total())
    assert fair_shares == sorted(fair_shares, reverse=True)


def test_the_signature_monster_is_never_a_fair_fight():
    marks = Counter()
    for level in LEVELS:
        for encounter, bestiary in fights(level):
            if encounter.groups[0].creature == SIGNATURE:
                marks[Cairn().threat(encounter, bestiary)] += 1
    assert marks["hard"]
    assert not marks["fair"]


@pytest.mark.parametrize("level", LEVELS)
def test_a_booklet_has_only_cairns_rolls_and_dice(level):
    for dungeon in dungeons(level):
        page = markdown(dungeon, stats="cairn")
        assert re.search(r"\d+\sHP, ([123]\sArmor, )?\d+\sSTR, \d+\sDEX, \d+\sWIL", page)
        assert not re.findall(r"\b(?:HD|XP|DC|Def|Trauma|MD|sp|cp|natural 20)\b", page)
        assert not re.findall(r"\b(?:Str|Dex|Con|Int|Wis|Cha|STR|DEX|WIL) check", page)
        assert "petty)" in page
        assert not re.findall(r"\bD\d+\s(?:STR|WIL|damage)", page)
        assert not re.findall(r"\dd\d+\s(?:STR\s|WIL\s|extra\s)?damage", page)
