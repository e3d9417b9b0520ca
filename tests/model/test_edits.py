"""An edit of the saved file shows everywhere, and leaves no trace of what it replaced."""

import dataclasses
import json
import re
from pathlib import Path
from typing import get_args

import pytest
from samples import loose, many, markdown, rolled, text_of

from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Handout, Settings
from booklet.jobs import export, make
from booklet.model import saved
from booklet.model.dungeon import Dungeon
from booklet.model.exits import exits
from booklet.model.figures import Figure
from booklet.model.text import Text
from booklet.render.drawing import charts, views
from booklet.render.editions import handouts, markup, printer
from booklet.render.editions.blocks import Entry, Map
from booklet.render.editions.choice import compose
from booklet.systems.wording import Wording

SEEDS = range(3)
EDITIONS = {
    "zine": Settings(),
    "sheet": Settings(format="sheet"),
    "mini": Settings(format="mini"),
    # Without its ready characters, who may happen to share a name with someone in the dungeon.
    "solo": Settings(edition="solo", rules="none"),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def as_json(dungeon):
    return json.loads(saved.as_file(dungeon))


def opened(written):
    return saved.parse(json.dumps(written).encode(), Path("edited.json"))


def objects_in(written):
    """Every object of a JSON file, however deep."""
    if isinstance(written, dict):
        yield written
        written = list(written.values())
    if isinstance(written, list):
        for value in written:
            yield from objects_in(value)


def parts_of(block):
    """A document or block, and everything in it but the dungeon that it was made from."""
    yield block
    if dataclasses.is_dataclass(block):
        inside = list(vars(block).values())
    elif isinstance(block, list | tuple):
        inside = block
    else:
        inside = []
    for part in inside:
        if not isinstance(part, Dungeon | Figure):
            yield from parts_of(part)


def words_of(block):
    texts = [markup.plain(part) for part in parts_of(block) if isinstance(part, str)]
    return "\n".join(texts).replace(markup.NO_BREAK, " ")


def map_labels(dungeon):
    """What the referee's maps say, in the booklet and as PNG or SVG."""
    labels = {}
    for level in dungeon.levels:
        if level.plan:
            labels |= views.referee_view(dungeon, level.plan, names={}).notes
    return labels


def everything_printed(dungeon):
    """The words of each edition, handout and export."""
    documents = {name: compose(dungeon, settings) for name, settings in EDITIONS.items()}
    documents |= handouts.compose(dungeon, Settings(), get_args(Handout))
    documents["index"] = printer.listing(dungeon, Settings())
    texts = {name: words_of(document) for name, document in documents.items()}
    texts["markdown"] = markdown(dungeon)
    texts["map labels"] = "\n".join(map_labels(dungeon).values())
    return texts


def lines_with(phrases, texts):
    """Where any of the phrases is printed, with a few words on each side.

    A name of one word, such as Oak, counts only inside a sentence, where its capital marks it out.
    """
    found = []
    for phrase in phrases:
        before = "(?<=[a-z,] )" if phrase.istitle() and " " not in phrase else r"(?<![\w-])"
        pattern = re.compile(rf"{before}{re.escape(phrase)}(?![\w-])")
        for where, text in texts.items():
            for match in pattern.finditer(text):
                found.append((phrase, where, text[max(match.start() - 50, 0) : match.end() + 30]))
    return found


def forms_of(name, written, /, **reference):
    """A name in full, and each shortening of it that a sentence of the saved file uses."""
    forms = {name}
    for token in objects_in(written):
        if "words" in token and reference.items() <= token.items():
            forms.add(token["words"])
    return {re.sub("^[Tt]he ", "", form) for form in forms}


def assert_renamed(old_forms, new_name, written, must_show=EDITIONS):
    if written["scenario"]:  # whose title and premise are plain words
        written["title"], written["story"]["premise"] = "Plain", "Plain words."
    texts = everything_printed(opened(written))
    assert lines_with(old_forms, texts) == []
    assert [where for where in must_show if new_name not in texts[where]] == []


@every_kind
def test_renaming_the_monster(kind):
    for seed in SEEDS:
        dungeon = rolled(kind, seed)
        written = as_json(dungeon)
        old = forms_of(Wording(dungeon).creature_name("signature"), written, creature="signature")
        written["bestiary"]["signature"]["name"] = "the Quorvex"
        assert_renamed(old, "Quorvex", written, [*EDITIONS, "referee-cards", "markdown"])


def test_the_map_follows_a_renamed_monster():
    dungeon = rolled("crypt", 0)
    written = as_json(dungeon)
    written["bestiary"]["signature"]["name"] = "the Quorvex"
    edited = opened(written)
    lair = dungeon.room[dungeon.signature.lair]
    assert map_labels(edited) == map_labels(dungeon) | {lair.number: "Quorvex"}
    file = f"-level-{lair.level}-referee.svg"
    assert export.maps(edited, "svg", 20, None)[file] != export.maps(dungeon, "svg", 20, None)[file]


@every_kind
def test_renaming_the_patron(kind):
    for seed in SEEDS:
        dungeon = rolled(kind, seed)
        written = as_json(dungeon)
        old = forms_of(Wording(dungeon).say(dungeon.story.patron), written, name="patron")
        # Patrons who are several people are renamed one by one, among the other names.
        for token in objects_in(written["story"]["patron"]):
            written["names"][token["name"]] = "Quorvex Oolm"
        written["story"]["patron"] = "Quorvex Oolm"
        assert_renamed(old, "Quorvex", written, ["handouts"])


@every_kind
def test_renaming_the_founder_and_the_people_of_factions(kind):
    for seed in SEEDS:
        dungeon = rolled(kind, seed)
        written = as_json(dungeon)
        assert "founder" in dungeon.names
        old = set()
        for key, name in dungeon.names.items():
            if key != "prime":  # often a thing, which the story also describes in plain words
                old |= forms_of(Wording(dungeon).say(name), written, name=key)
                written["names"][key] = "Quorvex Oolm"
        proper_names = {form for form in old if not form.islower()}
        assert_renamed(proper_names, "Quorvex", written, ["zine"])


@every_kind
def test_renaming_hidden_items(kind):
    for seed in SEEDS:
        dungeon = loose(kind, seed)  # a scenario may hide none
        written = as_json(dungeon)
        old = set()
        for step in objects_in(written["rooms"]):
            hidden = {token.get("item") for token in objects_in(step.get("hides"))} - {None}
            for item in step.get("items", ()):
                if item.get("id") in hidden:
                    name = Wording(dungeon).say(dungeon.item[item["id"]].name)
                    old.add(re.sub("^(an?|the) ", "", name))
                    item["name"] = "a quorvex"
        assert_renamed(old, "quorvex", written)


def test_a_step_that_names_its_own_item_follows_a_renaming():
    renamed = 0
    for dungeon in many(len(SEEDS)):
        written = as_json(dungeon)
        for step in objects_in(written["rooms"]):
            named = {token.get("item") for token in objects_in(step.get("found"))} - {None}
            for item in step.get("items", ()):
                if item.get("id") in named:
                    item["name"] = "a quorvex"
                    renamed += 1
                    found = Text.model_validate(step["found"])
                    say = Wording(opened(written)).say
                    assert "quorvex" in say(found) + say(found.short)
    assert renamed


@every_kind
def test_renaming_rooms(kind):
    for seed in SEEDS:
        dungeon = rolled(kind, seed)
        written = as_json(dungeon)
        # A name of one word, such as Well, may also open a sentence or name a feature.
        old = {room.name.removeprefix("The ") for room in dungeon.rooms}
        factions = " ".join(Wording(dungeon).say(faction.name) for faction in dungeon.factions)
        old = {name for name in old if " " in name and name not in factions}
        for room in written["rooms"]:
            room["name"] = f"Quorvex {room['number']}"
        assert_renamed(old, "Quorvex", written)


@every_kind
def test_changing_a_price(kind):
    for seed in SEEDS:
        written = as_json(rolled(kind, seed))
        (letter,) = [thing for thing in objects_in(written["rooms"]) if thing.get("id") == "letter"]
        letter["copper"] = 7770
        written["story"]["pay"] = 888
        texts = everything_printed(opened(written))
        assert "\n777\n" in texts["zine"], "the brokers pay the new price"
        for edition in EDITIONS:
            assert "777 sp" in texts[edition]
            assert "888 sp" in texts[edition]
        assert "Reward: 888 silver" in texts["handouts"]

        # Nothing else in any edition follows from the old prices, or is left over from them.
        letter["copper"] = 9990
        written["story"]["pay"] = 555
        for where, text in everything_printed(opened(written)).items():
            assert re.findall(r"\b(?:777|888)\b", text) == [], where


def test_a_price_in_odd_copper_is_not_rounded():
    written = as_json(rolled("crypt", 0))
    (letter,) = [thing for thing in objects_in(written["rooms"]) if thing.get("id") == "letter"]
    letter["copper"] = 125
    assert markdown(opened(written)).count("125 cp") == 2  # in its room, and at the brokers'


def with_creature_swapped(dungeon, keys):
    """A quorvex takes the place of each of these creatures in the rooms."""
    written = as_json(dungeon)
    changes = {"name": "quorvex", "unique": False, "hd": 9, "leak": "a whiff of ozone"}
    written["bestiary"]["quorvex"] = written["bestiary"]["signature"] | changes
    for group in objects_in(written["rooms"]):
        if "hp" in group and group["creature"] in keys:
            group["creature"] = "quorvex"
    return written


def names_of(dungeon, key):
    wording = Wording(dungeon)
    return {wording.creature_name(key), wording.creature_name(key, many=True)}


def test_a_creature_that_is_swapped_out_of_the_dungeon_leaves_no_trace():
    swaps = 0
    for dungeon in (loose(kind, seed) for kind in KINDS for seed in range(4)):
        # One that wanders is still about. One of a kind, or of a scenario, has a part in the story.
        staying = dungeon.wandering.creatures()
        staying += [key for key, creature in dungeon.bestiary.items() if creature.unique]
        swapped = dungeon.creatures_met.keys() - staying
        other_names = " ".join(Wording(dungeon).creature_name(key) for key in staying)
        old = set()
        for key in swapped:
            if Wording(dungeon).creature_name(key) not in other_names:
                old |= names_of(dungeon, key)
        old.discard("explorer")  # every dungeon has a lost explorer's notebook
        if old:
            swaps += 1
            written = with_creature_swapped(dungeon, swapped)
            assert_renamed(old, "uorvex", written, [*EDITIONS, "referee-cards"])
            assert "Trophy from any quorvex" in markdown(opened(written))
    assert swaps > 10


def test_what_is_sensed_next_door_follows_a_swapped_creature():
    dungeon = rolled("crypt", "papers", floors=5)
    edited = opened(with_creature_swapped(dungeon, dungeon.bestiary.keys() - {"signature"}))
    texts = everything_printed(edited)
    assert "a whiff of ozone" in texts["zine"]
    assert "a whiff of ozone" in texts["solo"]
    assert "Quorvex" in texts["map labels"]


def plain_links(dungeon):
    """The index of one link of each sort that can be walked and is not secret."""
    pairs = [{link.source, link.target} for link in dungeon.links]
    by_sort = {}
    for index, link in enumerate(dungeon.links):
        # Terrain may run beside a door, and either would still show if the other were secret.
        is_alone = pairs.count(pairs[index]) == 1
        if is_alone and not (link.secret or link.one_way):
            by_sort[link.kind, *(barrier.kind for barrier in link.barriers)] = index
    return by_sort


def with_secret_link(dungeon, index, secret=True):
    written = as_json(dungeon)
    written["links"][index]["secret"] = secret
    return opened(written)


def entry_of(document, room):
    (entry,) = [
        part for part in parts_of(document) if isinstance(part, Entry) and part.room == room
    ]
    return words_of(entry)


def ways_drawn(view):
    return [{doorway.room for doorway in passage.doors} for passage in view.passages]


def ends_shown_to_players(dungeon):
    """The two rooms of each way that a players' map, a battle map or the explorer's map shows."""
    shown = []
    for level in dungeon.levels:
        if level.plan:
            view = views.players_view(dungeon, level.plan)
            shown += ways_drawn(view)
            for chamber in view.chambers:
                saved_props = next(
                    it.props for it in level.plan.chambers if it.room == chamber.room
                )
                places = [prop.at for prop in chamber.props]
                shown += [{chamber.room, it.to} for it in saved_props if it.to and it.at in places]
        if level.chart:
            view = charts.chart_view(dungeon, level.chart, names={})
            shown += [{source.room, target.room} for source, target, _ in view.lines]
            shown += [{spot.room, to} for spot, to in view.exits]
    return shown


def test_a_link_made_secret_is_secret_in_every_edition():
    """What the solo edition makes of it is in test_solo_secret_ways.py."""
    tried = set()
    were_drawn = set()
    for kind in KINDS:
        for seed in SEEDS:
            dungeon = rolled(kind, seed)
            for sort, index in plain_links(dungeon).items():
                if (kind, sort) not in tried:
                    tried.add((kind, sort))
                    if is_shown_to_players(dungeon, dungeon.links[index]):
                        were_drawn.add(sort[0])
                    assert_secret(with_secret_link(dungeon, index), dungeon.links[index])
    sorts = {sort for _, sort in tried}
    assert {("door",), ("door", "key"), ("passage", "obstacle"), ("stairs",), ("path",)} <= sorts
    assert {"door", "passage", "stairs", "road"} <= were_drawn


def is_shown_to_players(dungeon, link):
    return any({link.source, link.target} <= ends for ends in ends_shown_to_players(dungeon))


def assert_secret(dungeon, link):
    ends = [(link.source, link.target), (link.target, link.source)]
    for edition in ("zine", "sheet", "mini"):
        document = compose(dungeon, EDITIONS[edition])
        for here, there in ends:
            marked = rf"secret [a-z ]+ to {there}( p\.)? \(found by a search"
            assert re.search(marked, entry_of(document, here)), (edition, link)
    for here, there in ends:
        (way,) = [way for way in exits(dungeon, roaming=True)[here] if way.to == there]
        assert way.hidden
        assert [barrier.kind for barrier in way.barriers].count("search") == 1
    assert not is_shown_to_players(dungeon, link)


def explorers_map(dungeon):
    (document,) = handouts.compose(dungeon, Settings(), ["papers"]).values()
    (found,) = [part for part in parts_of(document) if isinstance(part, Map)]
    return found.scrawls


def test_the_explorer_never_went_through_a_way_that_is_now_secret():
    dungeon = rolled("crypt", "papers", floors=5)
    (paper,) = [paper for paper in dungeon.papers if paper.kind == "map"]
    assert explorers_map(dungeon) == paper.notes
    assert len(paper.notes) > 1
    for index, link in enumerate(dungeon.links):
        if paper.room in (link.source, link.target):
            dungeon = with_secret_link(dungeon, index)
    assert list(explorers_map(dungeon)) == [paper.room]
    printed = make.handouts(dungeon, Settings(), ["papers", "maps", "battle"])
    assert paper.notes[paper.room] in text_of(printed["-handouts-maps-papers.pdf"])


def test_a_secret_link_made_plain_needs_no_search():
    dungeon = rolled("crypt", "papers", floors=5)
    secret = [index for index, link in enumerate(dungeon.links) if link.secret]
    assert secret
    for index in secret:
        dungeon = with_secret_link(dungeon, index, secret=False)
    for ways in exits(dungeon).values():
        for way in ways:
            if way.link:
                assert not way.hidden
                assert "search" not in [barrier.kind for barrier in way.barriers]
    assert "found by a search" not in markdown(dungeon)
