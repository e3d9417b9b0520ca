import re

import pytest
from contexts import bare_context
from samples import loose, many, markdown

from booklet.content.catalogue import COMMON_TREASURE, HISTORY, SCENARIO, TREASURE
from booklet.content.library import Library
from booklet.dice import Dice
from booklet.generate.story import treasure
from booklet.model.english import curl_quotes
from booklet.model.exits import exits
from booklet.model.plan import OPPOSITE
from booklet.systems.wording import Wording


def test_every_disease_curse_and_spell_in_the_back_is_named_elsewhere():
    for dungeon in many(12):
        text = markdown(dungeon, rules="none")
        assert all(text.count(lore.name) > 1 for lore in dungeon.lore.values()), (
            dungeon.kind,
            dungeon.seed,
        )


@pytest.mark.parametrize("kind", ["crypt", "dungeon", "delve", "depths"])
def test_an_inhabited_dungeon_with_no_scenario_has_its_squatters(kind):
    for seed in range(5):
        dungeon = loose(kind, seed, theme="inhabited")
        assert "squatters" in Wording(dungeon).say(dungeon.story.now).lower()


def test_what_the_place_was_built_to_keep_is_in_it():
    for dungeon in many(8, ["crypt", "dungeon", "delve", "depths", "gauntlet"]):
        if "encounters" in dungeon.options:
            continue
        library = Library()
        rows = library.scenario_rows(library.row(SCENARIO, dungeon.scenario), dungeon.truth)
        promised = curl_quotes(rows.only(HISTORY).prime.treasure)
        prize = dungeon.item["prize"]
        assert promised.partition("{{")[0] in Wording(dungeon).say(prize.name)
        assert any(prize in room.items() for room in dungeon.rooms), (dungeon.kind, dungeon.seed)


def test_no_two_rooms_share_a_name():
    for dungeon in many(40, ["crypt", "dungeon"]):
        assert len({room.name for room in dungeon.rooms}) == len(dungeon.rooms)


def test_an_exit_bends_unless_it_arrives_by_the_opposite_wall():
    pairs = [
        (way, back)
        for ways in map(exits, many(12, ["crypt", "dungeon"]))
        for here, own in ways.items()
        for way in own
        for back in ways.get(way.to, ())
        if back.link is way.link and back.to == here and way.heading and way.direction in OPPOSITE
    ]
    assert all(way.bends == (back.direction != OPPOSITE[way.direction]) for way, back in pairs)
    assert any(way.bends for way, _ in pairs)


def test_selling_a_prize_to_one_camp_turns_the_other_against_a_lone_player():
    dungeons = [loose("dungeon", seed, layout=6) for seed in range(4)]
    contested = [it for it in dungeons if any(thread.sort == "rivalry" for thread in it.threads)]
    assert contested
    for dungeon in contested:
        text = markdown(dungeon, edition="solo").replace("*", "").replace("\u00a0", " ")
        ticked = re.findall(r"theirs now: rub out \w+\. Tick (\w+)\.", text)
        assert len(ticked) == 2
        assert sorted(ticked) == sorted(
            re.findall(r"If (\w+) is ticked, they attack on sight", text)
        )


def test_rags_that_fetch_a_price_say_why():
    rags = {curl_quotes(row.name) for row in Library().rows(TREASURE) if row.sort == "fabric"}
    dice = Dice("rags")
    context = bare_context(dice)
    found = [item for _ in range(500) for item in treasure.loot(context, dice, COMMON_TREASURE, 1)]
    priced = [item for item in found if item.name.prose in rags and item.copper]
    assert priced and all(item.use for item in priced)
