from functools import cache
from itertools import cycle, islice
from statistics import mean

import pytest
from combat import Hero, fight
from samples import loose, rolled

from booklet.dice import Dice
from booklet.systems import house, party, threat
from booklet.systems.house import House
from booklet.systems.system import Outing

LEVELS = (1, 3, 5, 8)
FIGHTS_A_MARK = 300
PARTIES = 30


@cache
def encounters(level):
    """Those of the rooms and the wandering sheets of many dungeons, each with its bestiary."""
    dungeons = [loose("crypt", seed, level=level) for seed in range(30)]  # these are deadliest
    dungeons += [rolled("dungeon", seed, level=level) for seed in range(30)]
    if level == 1:  # which alone may have nothing that a party of eight should run from
        dungeons += [loose("crypt", seed, level=2) for seed in range(4)]
    found = []
    for dungeon in dungeons:
        for room in dungeon.rooms:
            found += [(met, dungeon.bestiary) for met in room.all_encounters()]
        found += [(line.encounter, dungeon.bestiary) for line in dungeon.wandering.lines]
    return found


def shares_won(level, size):
    """By mark, each over the same number of fights."""
    game = House(Outing(level, size))
    marked = {"fair": [], "hard": [], "run": []}
    for met, bestiary in encounters(level):
        marked[game.threat(met, bestiary)].append((met, bestiary))
    parties = [party.roll_characters(str(seed), size, level) for seed in range(PARTIES)]
    dice = Dice(level, size)
    won = {}
    for mark, found in marked.items():
        results = []
        for met, bestiary in islice(cycle(dice.shuffled(found)), FIGHTS_A_MARK):
            heroes = [Hero.fresh(sheet) for sheet in dice.choice(parties)]
            results.append(fight(dice, heroes, met, bestiary))
        won[mark] = mean(results)
    return won


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("size", [1, 2, 4, 8])
def test_the_marks_are_borne_out_by_fights(level, size):
    won = shares_won(level, size)
    assert won["fair"] > 0.85
    assert 0.4 < won["hard"] < 0.8
    assert won["run"] < 0.3


@pytest.mark.parametrize("level", LEVELS)
def test_a_larger_party_is_never_worse_off(level):
    for met, bestiary in encounters(level):
        odds = [threat.odds(met, bestiary, house.party_of(size, level)) for size in range(1, 9)]
        assert odds == sorted(odds, reverse=True)


def test_a_party_of_a_higher_level_is_better_off():
    for met, bestiary in encounters(3):
        odds = [threat.odds(met, bestiary, house.party_of(4, level)) for level in range(1, 9)]
        assert odds == sorted(odds, reverse=True)


def test_another_game_can_give_the_foes_numbers():
    def tougher(creature, hp):
        return threat.as_rolled(creature, 2 * hp)

    four = house.party_of(4)
    for met, bestiary in encounters(1):
        assert threat.odds(met, bestiary, four, tougher) > threat.odds(met, bestiary, four)


def test_ready_characters_are_a_rounded_party_of_different_people():
    characters = party.roll_characters("gull", 12)
    assert {it.calling.name for it in characters[:4]} == {"Fighter", "Cleric", "Thief", "Wizard"}
    assert len({it.name for it in characters}) == len({it.quirk for it in characters}) == 12
    assert all(it.scores[it.calling.best] == max(it.scores.values()) for it in characters)


@pytest.mark.parametrize("level", range(2, 9))
def test_each_level_brings_what_the_rules_say(level):
    before = party.roll_characters("gull", 8, level - 1)
    for was, now in zip(before, party.roll_characters("gull", 8, level), strict=True):
        assert (now.name, now.scores) == (was.name, was.scores)
        assert 1 <= now.hp - was.hp <= 6
        assert now.calling.attack == was.calling.attack + 1
        assert now.standing.save == was.standing.save - 1
        assert now.calling.defence >= was.calling.defence
        if was.calling.magic_dice:
            assert now.calling.magic_dice == was.calling.magic_dice + 1
        else:
            assert not now.calling.magic_dice
