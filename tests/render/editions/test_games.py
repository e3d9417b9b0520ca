"""Every page is worded for the chosen game."""

import re
from pathlib import Path

import pytest
from house_terms import OTHER_GAMES, house_terms, markdown_of_each_edition, words_of_handouts
from samples import markdown, markdown_of_each_length, page_texts, paths_of, rolled, text_of

from booklet import api, systems
from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Settings
from booklet.model.contents import Feature, Item
from booklet.model.money import hoard_of
from booklet.model.rules import Rule
from booklet.model.text import Text
from booklet.render.editions import game_notes
from booklet.render.editions.as_printed import as_printed
from booklet.render.editions.phrasing import Phrasing
from booklet.systems.house import House
from booklet.systems.system import Outing

SAVED = Path(__file__).parents[2] / "saved"
NAME_ON_THE_COVER = {"house": "house rules", "bx": "B/X", "5e": "5E", "cairn": "Cairn"}
BOX = "Converting."


def plain(text):
    return " ".join(re.sub(r"[*\\]", "", text).split())


def with_feature(dungeon, feature):
    first, *others = dungeon.rooms
    return dungeon.edited(rooms=(first.edited(features=(*first.features, feature)), *others))


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_each_game_has_all_the_wording_that_the_house_rules_have(game):
    ours = House().data
    theirs = systems.SYSTEMS[game]().data
    assert theirs["rules"].keys() >= ours["rules"].keys()
    assert theirs["pages"].keys() == ours["pages"].keys()
    for table in ("services", "track-hallways", "track-turns", "track-days"):
        assert theirs["pages"][table].keys() == ours["pages"][table].keys()


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_the_search_for_house_terms_finds_them_in_every_house_edition(game):
    for text in markdown_of_each_edition(rolled("crypt", 0), "house"):
        assert house_terms(text, game)


@pytest.mark.parametrize("level", [1, 3, 5, 8])
@pytest.mark.parametrize("kind", KINDS)
def test_no_edition_or_handout_of_another_game_has_a_house_term(kind, level):
    dungeon = rolled(kind, level, level=level)
    for game in OTHER_GAMES:
        texts = [*markdown_of_each_edition(dungeon, game), *words_of_handouts(dungeon, game)]
        assert house_terms(" ".join(texts), game) == [], game


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize(
    "command",
    [
        "make crypt --level 3 --handouts --rules full",
        "batch delve --count 2 --level 5 --format sheet",
        "voyage --count 2 --level 8 --format mini",
    ],
)
def test_no_pdf_of_another_game_has_a_house_term_or_the_house_rules(booklet, command, game):
    ran = booklet(*command.split(), "--seed", "gull", "--stats", game)
    assert "booklet of rules" not in ran.err
    assert paths_of(ran)
    texts = {}
    for pdf in Path("output").rglob("*.pdf"):
        if pdf.name == "stack-print.pdf":
            texts["index"] = page_texts(pdf.read_bytes())[0]
        elif not pdf.name.endswith("-print.pdf"):  # whose turned panels are read out of order
            texts[pdf.name] = text_of(pdf.read_bytes())
    assert len(texts) > 2
    for name, text in texts.items():
        assert house_terms(text, game) == [], name
        assert "has the rules" not in text


@pytest.mark.parametrize("game", NAME_ON_THE_COVER)
def test_each_edition_names_the_game_and_the_level_and_has_its_notice(game):
    notice = plain(systems.SYSTEMS[game]().pages["notice"])
    for edition in ({}, {"edition": "solo"}, {"format": "sheet"}, {"format": "mini"}):
        covers = set()
        for level in (1, 8):
            text = markdown(rolled("crypt", level, level=level), stats=game, **edition)
            covers.add(next(line for line in text.splitlines() if NAME_ON_THE_COVER[game] in line))
        assert len(covers) == 2
    for text in markdown_of_each_edition(rolled("crypt", 0), game):
        assert notice in plain(text)
        assert "[fair]" in plain(text)


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_each_edition_has_the_games_notes(game):
    dungeon = rolled("crypt", 0)
    notes = game_notes.lines(Phrasing(dungeon, Settings(stats=game)), "notes")
    zine, _, sheet, mini = markdown_of_each_edition(dungeon, game)
    assert notes
    for text in (zine, sheet, mini):
        for note in notes:
            assert "".join(re.findall(r"[a-z]+", note)) in "".join(re.findall(r"[a-z]+", text))


@pytest.mark.parametrize("game", ["bx", "5e"])
def test_one_great_price_is_not_most_of_the_hoard(game):
    prices = [6400, 750, 500, 400, 300, 300, 200, 200, 100, 50]
    system = systems.SYSTEMS[game](Outing(3, 4, 16, hoard_of(prices)))
    worths = [system.treasure_worth(price) for price in prices]
    assert worths[1] < worths[0] < sum(worths) / 3
    even = systems.SYSTEMS[game](Outing(3, 4, 16, hoard_of([100] * 20)))
    assert sum(worths) == pytest.approx(20 * even.treasure_worth(100), rel=0.05)


@pytest.mark.parametrize("game", ["bx", "5e"])
def test_the_overview_totals_the_xp_of_the_monsters_in_the_rooms(game):
    dungeon = rolled("dungeon", 3, level=3)
    system = systems.for_printing(dungeon, Settings(stats=game))
    shown = as_printed(dungeon, Settings(stats=game))  # a game may resize the monster
    xp = 0
    for room in shown.rooms:
        for encounter in room.all_encounters():
            for group in encounter.groups:
                xp += len(group.hp) * system.experience(shown.bestiary[group.creature])
    overview = markdown(dungeon, stats=game).split("\n## ")[1]
    assert xp > 0
    assert f"{xp:,}" in overview


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_plain_house_terms_bring_the_conversion_box_only_where_they_are_printed(game):
    found = Text.of("Whoever looks takes 1 Trauma.").with_brief(Text.of("a nasty sight"))
    dungeon = with_feature(rolled("crypt", 0), Feature(noun=Text.of("mirror"), found=found))
    assert [text.count(BOX) for text in markdown_of_each_edition(dungeon, game)] == [1] * 4
    shortest = markdown_of_each_length(dungeon, format="sheet", stats=game)[-1]
    assert not any(BOX in text for text in (shortest, *words_of_handouts(dungeon, game)))
    assert BOX not in markdown(dungeon)


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_a_card_with_plain_house_terms_brings_the_box_to_its_own_file(game):
    ring = Item(name=Text.of("a ring"), use=Text.of("Its wearer has +1 Def."))
    dungeon = with_feature(rolled("crypt", 0), Feature(found=Text.of("It glints."), items=(ring,)))
    files = api.handout_files(dungeon, Settings(stats=game), only="cards,monsters").files
    has_box = [BOX in text_of(data) for data in files.values()]
    assert has_box == [True, False]


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_a_dungeon_from_the_last_release_has_the_box_in_every_edition(game):
    dungeon = api.load(SAVED / "crypt.json")
    zine, solo, sheet, mini = markdown_of_each_edition(dungeon, game)
    for text in (zine, solo, sheet, mini):
        assert text.count(BOX) == 1
    assert "○" not in zine  # the game's own track would contradict the saved rule


def test_only_treasure_is_priced_by_the_game(monkeypatch):
    monkeypatch.setattr(House, "treasure_worth", lambda self, copper: copper * 7)
    dungeon = rolled("crypt", 0)
    phrasing = Phrasing(dungeon, Settings())
    spoon = Item(name=Text.of("a spoon"), copper=100)
    assert plain(phrasing.about(spoon)) == "70 sp"
    assert plain(phrasing.about(spoon.edited(everyday=True))) == "10 sp"
    assert plain(phrasing.about(spoon.edited(price="1 gp"))) == "1 gp"
    assert f"It pays {dungeon.story.pay * 7:,} sp" in plain(markdown(dungeon))


def test_a_game_is_told_when_damage_is_an_items_own(monkeypatch):
    monkeypatch.setattr(House, "say", lambda self, rule: self.owner)
    damage = Text.of(Rule(rule="damage", amount="1d8"))
    step = Feature(found=damage, items=(Item(name=Text.of("a sword"), use=damage),))
    said = Phrasing(rolled("crypt", 0), Settings()).finding(step)
    assert said.startswith("Place.")
    assert said.endswith("a sword (item).")


def test_booklets_and_handouts_for_different_games_stand_side_by_side(booklet):
    written = []
    for game in NAME_ON_THE_COVER:
        ran = booklet("make", "--seed", "gull", "--format", "sheet", "--stats", game)
        saved, *pdfs = paths_of(ran)
        written += pdfs
        written += paths_of(booklet("handouts", saved, "--only", "papers", "--stats", game))
    assert len(set(written)) == len(written) == 3 * len(NAME_ON_THE_COVER)
