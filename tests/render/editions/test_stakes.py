"""What a choice risks, costs and calls for, from a user's rows to each kind of page."""

from typing import get_args

import pytest
from samples import markdown, text_of
from solo_reader import Gamebook

from booklet import api
from booklet.content.catalogue import CATALOGUE
from booklet.content.library import Library
from booklet.errors import UserError
from booklet.inputs.settings import Settings
from booklet.model.stakes import Tool
from booklet.render import printing
from booklet.render.editions import stakes

ROOM = """
[[encounter]]
name = "Toll House"
look = "A **wicket**, a **strongbox** and a **sampler** face a **red bell** and a **blue bell**."
meets = [{ creature = "tollkeeper" }]
trap = true

[[encounter.feature]]
noun = "wicket"
action = "Use the wicket"
stake = "it may swallow the fee"
cost = { turns = 2, silver = 3, copper = 4, rations = 2, light = 1, item = "oil" }
found = "It swings."
hides = "Behind it is {{ hidden }}."

[[encounter.feature]]
noun = "strongbox"
action = "Force the strongbox"
tool = "crowbar"
check = "str"
found = "It has two drawers."
failure = "It holds."
then = [
  { action = "Pull the upper", one_of = "drawers", found = "Buttons." },
  { action = "Pull the lower", one_of = "drawers", found = "String." },
  { action = "Look behind it", tool = "mirror", found = "A maker's mark." },
]

[[encounter.feature]]
noun = "sampler"
action = "Read the sampler"
harmless = true
found = "It says that exact change is a virtue."

[[encounter.feature]]
noun = "red bell"
action = "Ring the red"
one_of = "bells"
found = "It clanks."

[[encounter.feature]]
noun = "blue bell"
action = "Ring the blue"
one_of = "bells"
found = "It sings."

[[encounter]]
name = "Far Side"
look = "The road goes on."

[[creature]]
id = "tollkeeper"
name = "tollkeeper"
mind = "speaks"
roams = false
bargain = { silver = 5 }

[[trap]]
name = "toll bar"
look = "A **bar** hangs overhead."
noun = "bar"
action = "Study the bar"
found = "It is held by a hair."
harm = { effects = { damage = "1d4" } }

[trap.trap]
trigger = "a step"
sprung = "Down it comes."
disarm = "Prop it, or dart under."
tool = "pole"
check = "dex"
"""
PRICE = "costs two turns, 3 sp, 4 cp, 2 rations, 1 light level and a flask of oil"


def roll_toll_house(folder, rows=ROOM):
    file = folder / "toll.toml"
    file.write_text(rows, encoding="utf-8")
    return api.roll("gauntlet", "toll", encounters=str(file))


@pytest.fixture(scope="module")
def dungeon(tmp_path_factory):
    return roll_toll_house(tmp_path_factory.mktemp("rows"))


@pytest.fixture(scope="module")
def book(dungeon):
    return Gamebook(markdown(dungeon, edition="solo"))


@pytest.fixture(scope="module")
def look(dungeon, book):
    return book.first_look(dungeon.room[1])


def test_a_lone_player_is_told_the_terms_before_choosing(book, look):
    text = book.entries[look].text
    assert f"Use the wicket ({PRICE}; it may swallow the fee) §" in text
    assert "Force the strongbox (Str check, or no roll with a crowbar) §" in text
    strongbox = book.entries[book.choice(look, "Force the strongbox")].text
    assert "Str check, or no roll with a crowbar. Pass:" in strongbox
    assert "Look behind it (needs a mirror) §" in strongbox


def test_taking_one_choice_closes_its_rivals_and_no_others(book, look):
    strongbox = book.choice(look, "Force the strongbox")
    bells = {book.choice(look, action) for action in ("Ring the red", "Ring the blue")}
    drawers = {book.choice(strongbox, action) for action in ("Pull the upper", "Pull the lower")}
    trap_found = book.entries[book.choice(look, "Study the bar")].ticks

    def on_offer(ticked):
        return {*book.onward(look, ticked, ()), *book.onward(strongbox, ticked, ())}

    for rivals in (bells, drawers):
        for taken in rivals:
            ticked = set(trap_found)
            before = on_offer(ticked)
            book.read(taken, ticked, set())
            assert before - on_offer(ticked) == rivals


def test_a_harmless_thing_is_told_in_the_first_look_and_is_no_choice(book, look):
    assert book.saying("exact change is a virtue") == [look]
    assert not book.saying("Read the sampler")


def test_a_harmless_thing_is_a_choice_again_once_something_is_in_it(dungeon):
    room = dungeon.room[1]
    treasure = (dungeon.signature.treasure,)
    features = [each.edited(items=treasure) if each.harmless else each for each in room.features]
    edited = dungeon.edited(rooms=(room.edited(features=tuple(features)), *dungeon.rooms[1:]))
    book = Gamebook(markdown(edited, edition="solo"))
    sampler = book.choice(book.first_look(room), "Read the sampler")
    assert book.saying("exact change is a virtue") == [sampler]
    assert "tell at once" not in markdown(edited)


def test_the_way_round_a_trap_takes_its_tool_or_a_check_that_can_set_it_off(book, look):
    studied = book.choice(look, "Study the bar")
    assert "That takes a pole, or else a Dex check." in book.entries[studied].text
    assert "Down it comes" in book.entries[book.choice(studied, "it goes off")].text


def test_talk_can_buy_a_creature_off(book, look):
    talk = book.entries[book.choice(look, "First talk")]
    assert "You can buy them off with 5 sp." in talk.text
    (dealt_with,) = talk.ticks
    assert f"Unless {dealt_with} is ticked" in book.entries[look].text


@pytest.mark.parametrize("form", ["zine", "sheet", "mini"])
def test_the_referee_has_all_the_terms_in_every_format(dungeon, form):
    text = text_of(printing.print_dungeon(dungeon, Settings(format=form)).files["read"])
    for terms in (
        f"Use the wicket ({PRICE}; it may swallow the fee)",
        "Force the strongbox (Str check, or no roll with a crowbar)",
        "Look behind it (needs a mirror)",
        "Pull the upper (this rules out the other drawers)",
        "Ring the blue (this rules out the other bells)",
        "Sampler (tell at once)",
        "dart under (a pole, or else a Dex check)",
        "Bought off with 5 sp",
    ):
        assert terms in text


def test_the_terms_are_saved(dungeon):
    assert api.from_bytes(api.to_bytes(dungeon)).rooms == dungeon.rooms
    assert api.from_bytes(api.to_bytes(dungeon)).bestiary == dungeon.bestiary


def test_nothing_that_the_errand_needs_is_hidden_behind_terms_or_can_be_closed(tmp_path):
    rows = """
    [[lever]]
    look = "An **iron crank** sticks out."
    noun = "crank"
    action = "Turn the crank"
    one_of = "cranks"
    found = "It turns."

    [[purpose]]
    name = "Dear Room"
    look = "A **slot** waits."
    [[purpose.feature]]
    noun = "slot"
    action = "Feed the slot"
    cost = { silver = 9 }
    found = "It opens."
    hides = "Inside is {{ hidden }}."
    """
    file = tmp_path / "dear.toml"
    file.write_text(rows, encoding="utf-8")
    steps = []
    for seed in range(20):
        steps += api.roll("dungeon", str(seed), tables=[file]).steps()
    cranks = [step for step in steps if step.noun.prose == "crank"]
    slots = [step for step in steps if step.noun.prose == "slot" and step.cost]
    assert cranks and slots
    assert not any(crank.one_of for crank in cranks)
    assert not any(slot.hides for slot in slots)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('tool = "crowbar"', 'tool = "crowbarr"', "crowbar"),
        ('tool = "pole"', 'tool = "ladder"', "rope"),
        ("bargain = { silver = 5 }", "bargain = {}", "costs nothing"),
        ("bargain = { silver = 5 }", "bargain = { silver = -5 }", "silver"),
        ("harmless = true", "harmless = true\neffects = { damage = 1 }", "only told"),
        ('failure = "It holds."', 'failure = "It holds."\ndie = 3', "die's face"),
    ],
)
def test_terms_that_make_no_sense_are_refused(tmp_path, right, wrong, message):
    with pytest.raises(UserError, match=message):
        roll_toll_house(tmp_path, ROOM.replace(right, wrong))


def test_every_tool_has_words_and_is_gear_that_a_character_can_start_with(dungeon):
    starting_gear = markdown(dungeon, edition="solo").partition("one roll of gear")[2]
    for tool in get_args(Tool):
        assert tool in stakes.words["gear"][tool]
        assert tool in starting_gear.splitlines()[0]


def test_built_in_rows_use_each_field():
    rows = [row for table in CATALOGUE.values() for row in Library().rows(table)]
    written = "".join(row.model_dump_json(exclude_defaults=True) for row in rows)
    for field in ("stake", "cost", "tool", "one_of", "harmless", "bargain"):
        assert f'"{field}":' in written
