"""What --level does to a dungeon, and to the house rules that are printed with it."""

import re
from statistics import mean, median

import pytest
from samples import loose, markdown, paths_of, rolled, text_of

from booklet import api, dice
from booklet.generate.challenge import multiplied, scaled_number
from booklet.generate.voyage import roll_voyage
from booklet.inputs.kinds import KINDS
from booklet.model.story import SIGNATURE
from booklet.render.editions.spare_sheets import reroll
from booklet.systems import party
from booklet.systems.house import House
from booklet.systems.system import Outing
from booklet.systems.wording import Wording

LEVELS = (1, 3, 5, 8)
SEEDS = range(10)


def dungeons(kind, level, seeds=SEEDS):
    return [rolled(kind, seed, level=level) for seed in seeds]


def fights(dungeon):
    found = []
    for room in dungeon.for_party(4).rooms:
        found += [met for met in room.all_encounters() if not met.peaceful]
    return found


def total_hd(dungeon, met):
    return sum(dungeon.bestiary[group.creature].hd * len(group.hp) for group in met.groups)


def harms(dungeon):
    """The mean damage of each trap, and of each hazard, since a journey has only those."""
    effects = []
    for step in dungeon.steps():
        effects += [step.effects, step.failure_effects, step.trap and step.trap.effects]
    return [dice.mean(it.damage) for it in effects if it and it.damage]


def rises(numbers):
    return numbers == sorted(set(numbers))


@pytest.mark.parametrize(
    ("damage", "times", "expected"),
    [
        ("1d6", 1, "1d6"),
        ("d6", 3, "3d6"),
        ("1d6+1", 2, "2d6+1"),
        ("1d8", 2.5, "2d8+2"),
        ("2d4-1", 1.5, "3d4-1"),
        ("2", 4, "2"),
        ("sum", 4, "sum"),
    ],
)
def test_damage_is_multiplied_by_its_dice(damage, times, expected):
    assert multiplied(damage, times) == expected


@pytest.mark.parametrize("number", ["1d4", "2d4", "1d6+3", "2d6"])
@pytest.mark.parametrize("share", [0.5, 0.7, 1.5])
def test_a_number_appearing_is_near_its_share(number, share):
    wanted = dice.mean(number) * share
    assert dice.mean(scaled_number(number, share)) == pytest.approx(wanted, rel=0.25)


@pytest.mark.parametrize("kind", KINDS)
def test_level_1_is_the_dungeon_that_no_level_gives(kind):
    usual = rolled(kind, 0)
    first = rolled(kind, 0, level=1)
    assert first.edited(options=usual.options).with_checksum() == usual


@pytest.mark.parametrize("kind", KINDS)
def test_monsters_traps_treasure_and_pay_rise_with_the_level(kind):
    groups, bosses, traps, hoards, pay = [], [], [], [], []
    for level in LEVELS:
        sample = dungeons(kind, level)
        groups.append(mean(total_hd(each, met) for each in sample for met in fights(each)))
        bosses.append(mean(each.bestiary[SIGNATURE].hd for each in sample))
        hoards.append(mean(each.hoard for each in sample))
        pay.append(mean(each.story.pay for each in sample))
        traps.append(mean(harm for each in sample for harm in harms(each)))
    for numbers in (groups, bosses, traps, hoards, pay):
        assert rises(numbers)


@pytest.mark.parametrize(("level", "published"), [(1, 5), (2, 8), (3, 10.5), (5, 12.5), (8, 18)])
def test_a_crypts_wanderers_have_the_hit_dice_usual_at_their_level(level, published):
    totals = []
    for seed in range(20):
        crypt = loose("crypt", seed, level=level)  # a scenario has wanderers of its own
        totals += [total_hd(crypt, line.encounter) for line in crypt.wandering.lines]
    assert median(totals) == pytest.approx(published, rel=0.3)


def share_marked_fair(level):
    game = House(Outing(level))
    marks = []
    for kind in KINDS:
        for dungeon in dungeons(kind, level):
            marks += [game.threat(met, dungeon.bestiary) for met in fights(dungeon)]
    return marks.count("fair") / len(marks)


def silver_in(dungeon):
    return sum(item.copper for item in dungeon.treasure_in_rooms()) / 10 + dungeon.story.pay


def share_of_a_level(level):
    """A dungeon's silver, over the XP from this level to the next."""
    silver = mean(silver_in(each) for kind in KINDS for each in dungeons(kind, level))
    return silver / (party.standing_at(level + 1).xp - party.standing_at(level).xp)


@pytest.mark.parametrize("level", [3, 5, 8])
def test_fights_are_about_as_often_fair_at_every_level(level):
    assert share_marked_fair(level) == pytest.approx(share_marked_fair(1), abs=0.12)


@pytest.mark.parametrize("level", [3, 5, 7])
def test_silver_is_a_like_share_of_every_level(level):
    assert share_of_a_level(level) == pytest.approx(share_of_a_level(1), rel=0.2)


def test_people_who_live_there_stay_as_they_are():
    def folk(dungeon):
        kinds = set()
        for faction in dungeon.factions:
            for met in dungeon.room[faction.room].encounters:
                if met.peaceful:
                    kinds.add(dungeon.bestiary[met.groups[0].creature].edited(lore=()))
        return {(it.name.prose, it.hd, it.attack.damage) for it in kinds}

    compared = 0
    for first, last in zip(dungeons("dungeon", 1), dungeons("dungeon", 8), strict=True):
        assert folk(first) == folk(last)
        for name, hd, _ in folk(first):
            assert {it.hd for it in last.bestiary.values() if it.name.prose == name} == {hd}
            compared += 1
    assert compared


@pytest.mark.parametrize("level", [2, 5, 8])
def test_riders_have_a_mount_each_and_a_champion_comes_alone(level):
    pairs = 0
    for gauntlet in dungeons("gauntlet", level):
        for room in gauntlet.rooms:
            for met in room.encounters:
                numbers = [it.per_party for it in met.groups if it.per_party]
                if len(numbers) == 2:
                    assert numbers[0] == numbers[1]
                    pairs += 1
                if room.row.endswith("stage-10") and numbers:
                    assert numbers[0].of(4) == 1
    assert pairs


@pytest.mark.parametrize("level", [2, 5, 8])
def test_a_number_that_the_text_counts_on_is_kept(level):
    followers = []
    for seed in range(20):
        for met in fights(loose("crypt", seed, level=level)):
            if met.groups[0].creature.startswith("necromancer"):
                followers.append(len(met.groups[1].hp))
    assert set(followers) == {10}


OWN_TABLES = """
[[creature]]
name = "mud imp"
hd = 1
attack = { name = "slap", damage = "1d3" }

[[creature]]
id = "zombie"
name = "zombie"
hd = 1
attack = { name = "fists", damage = "1d5" }

[[wanderer]]
meets = [{ name = "toll ogre", hd = 3, damage = "1d7", number = "1d2+4" }]
"""


def test_a_users_numbers_are_as_given_at_any_level(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(OWN_TABLES, encoding="utf-8")
    given = {"mud imp": (1, "1d3"), "zombie": (1, "1d5"), "toll ogre": (3, "1d7")}
    seen = set()
    for kind in ("crypt", "dungeon"):
        for seed in SEEDS:
            dungeon = api.roll(kind, str(seed), level=8, tables=[file])
            for met in dungeon.encounters():
                for group in met.groups:
                    creature = dungeon.bestiary[group.creature]
                    name = creature.name.prose
                    if name in given:
                        assert (creature.hd, creature.attack.damage) == given[name]
                        assert name != "toll ogre" or len(group.hp) in (5, 6)
                        seen.add(name)
    assert seen == set(given)


def test_a_voyage_and_its_brokers_follow_the_level():
    def map_rate(region):
        rates = [Wording(region).say(it.text) for it in region.harbour.brokers]
        return int(re.search(r"Dungeon maps: (\d+)", " ".join(rates))[1])

    first, first_sites = roll_voyage("gull", 2, None, (), "1")
    fifth, fifth_sites = roll_voyage("gull", 2, None, (), "5")
    assert {site.character_level for _, site in fifth_sites} == {fifth.character_level} == {5}
    assert min(it.hoard for _, it in fifth_sites) > max(it.hoard for _, it in first_sites)
    assert map_rate(fifth) == map_rate(first) * fifth.story.pay // first.story.pay


def test_bounties_follow_the_level():
    rates = [[it.silver for it in rolled("crypt", 0, level=level).bounties] for level in (1, 5, 8)]
    assert rates[0] == [10, 5]
    assert rates[2][0] > rates[1][0] >= 50
    assert rates[2][1] > rates[1][1] >= 25


def test_the_coins_on_a_spare_sheet_follow_the_level():
    def purses(level):
        found = []
        for dungeon in dungeons("crypt", level):
            for glint in reroll(dungeon, 0, "coins").glints:
                found += [item.copper for item in glint.followed.items]
        return found

    assert mean(purses(5)) > 10 * mean(purses(1))


@pytest.mark.parametrize(("level", "whole", "part"), [(1, 100, 30), (3, 500, 150)])
def test_a_mystery_earns_xp_by_the_level(level, whole, part):
    dungeon = rolled("delve", 0, level=level, site="dungeon")
    said = " ".join(Wording(dungeon).say(it.text) for it in dungeon.rulings)
    assert re.findall(r"(\d+)\sXP", said) == [str(whole), str(part)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_dungeon_of_a_high_level_is_saved_whole(kind):
    dungeon = rolled(kind, 0, level=8)
    assert api.from_bytes(api.to_bytes(dungeon)) == dungeon


@pytest.mark.parametrize("command", [["make", "crypt"], ["voyage"], ["rules"]])
@pytest.mark.parametrize("level", ["0", "9", "two", "2.5", ""])
def test_a_bad_level_is_refused_by_name(booklet, command, level):
    ran = booklet(*command, "--level", level)
    assert ran.status
    assert "--level" in ran.err
    assert not ran.out


@pytest.mark.parametrize("edition", ["referee", "solo"])
def test_the_printed_rules_and_party_are_of_the_dungeons_level(edition):
    text = markdown(rolled("crypt", 0, level=5), edition=edition, rules="full")
    text = " ".join(text.replace("&nbsp;", " ").split())
    assert "Each is level 5, with 1,000 XP and Save 11" in text
    assert "6 MD: Spark" in text
    assert not re.search(r"Save is 15|and Save 15|for a new character|new characters", text)


@pytest.mark.parametrize("command", [["rules"], ["batch", "gauntlet", "--count", 2, "--jobs", 1]])
def test_a_booklet_of_rules_follows_the_level(booklet, command):
    paths = paths_of(booklet(*command, "--level", 4, "--seed", "gull"))
    text = text_of(paths[-1].read_bytes())
    assert "With a party of 4 at level 4" in text
    assert "Save is 12" in text
