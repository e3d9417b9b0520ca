"""A scenario that a user writes: the starter, changed as a writer would change it."""

import re
from pathlib import Path

import pytest
import rtoml
from contexts import bare_context
from samples import markdown

from booklet import api
from booklet.content.catalogue import SCENARIO
from booklet.content.finding import find
from booklet.content.own import open_library
from booklet.content.own_scenarios import STARTER
from booklet.content.rows import InsertRow
from booklet.dice import Dice
from booklet.generate.draft import DraftRoom
from booklet.generate.story import crowding

WHOLE = STARTER.read_text(encoding="utf-8")
HEAD = WHOLE[WHOLE.index("[[scenario]]") : WHOLE.index("[[plot]]")]
STOCK_ROOM = """
[[purpose]]
id = "{id}"
name = "Room {id}"
size = "large"
{says}
look = "A **stool**."
feature = [{{ noun = "stool", action = "Sit", found = "It holds." }}]
"""


def changed(old, new):
    assert old in WHOLE
    return WHOLE.replace(old, new, 1)


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def small(*tables, **pins):
    return api.roll("dungeon", "a", tables=tables, layout=1, **pins)


def test_check_says_where_each_thing_is_placed(booklet):
    assert booklet("tables", "new", "scenario").out == "scenario.toml\n"
    assert booklet("tables", "new", "scenario").status == 2
    # One kind is enough here, since the manual's test checks the starter in all five.
    only_gauntlet = changed('function = "tomb"', 'function = "tomb"\nneeds = ["gauntlet"]')
    Path("scenario.toml").write_text(only_gauntlet, encoding="utf-8")
    ran = booklet("tables", "check", "scenario.toml")
    assert ran.status == 0
    assert "guest-book: Edda Marl, the history's letter, the page from the guest book" in ran.out
    assert "All 4 dungeons, of 2 to 30 rooms" in ran.out


def test_it_is_used_at_once_beside_other_tables(saved, tmp_path):
    saved(changed("A pilgrim's tin cup", "A {{ table('metal') }} cup"))
    saved("tin\nlead\n", "metal.md")
    saved("Old Tom wants his hat back.\n", "hook.txt")
    dungeon = small(tmp_path)
    assert (dungeon.scenario, dungeon.tone) == ("stolen-spring", "classic")
    assert dungeon.room[dungeon.entrance].row == "stolen-spring/blessed-door"
    assert small(tmp_path / "hook.txt").scenario is None


def test_it_sets_the_kind_or_else_the_user_is_told_why_it_is_not_used(booklet, saved):
    cave = saved(changed('function = "tomb"', 'function = "cave"'))
    dungeon = api.roll(seed="a", tables=[cave], size="small")
    assert (dungeon.kind, dungeon.scenario) == ("delve", "stolen-spring")
    ran = booklet("roll", "dungeon", "--layout", 1, "--tables", cave)
    assert "not used: 'stolen-spring' cannot be a dungeon. It can be: delve." in ran.err


def test_one_with_a_built_in_id_takes_its_place(saved):
    mine = saved(changed("stolen-spring", "ninety-first-bell"))
    assert small(mine, scenario="ninety-first-bell").title == "The Stolen Spring"
    assert len(api.scenarios(tables=[mine])) == len(api.scenarios())


def test_the_truth_that_is_rolled_decides_the_words():
    rolled = [api.roll("gauntlet", str(seed), tables=[STARTER], length=2) for seed in range(6)]
    told = {(it.truth, "drowned son" in markdown(it)) for it in rolled}
    assert told == {("greed", False), ("grief", True)}


def test_its_rules_are_worded_for_the_game_and_its_names_follow_a_renaming():
    dungeon = small(STARTER)
    assert "holds a torch checks Dex" in markdown(dungeon)
    assert "holds a torch checks Dex" not in markdown(dungeon, stats="5e")
    renamed = dungeon.edited(names=dungeon.names | {"miller": dungeon.story.patron})
    assert "Edda Marl" in markdown(dungeon)
    assert "Edda Marl" not in markdown(renamed)


def test_a_stock_row_comes_only_where_its_tone_and_what_it_assumes_allow(saved):
    says = {
        "priests": 'assumes = ["clergy"]',
        "shore": 'assumes = ["coast"]',
        "joke": 'tone = "wry"',
        "chill": 'tone = ["grim", "classic"]',
    }
    stock = saved("".join(STOCK_ROOM.format(id=id, says=it) for id, it in says.items()))
    dungeon = api.roll("dungeon", "a", tables=[STARTER, stock], layout=6)
    assert set(dungeon.dealt["purpose"]) & set(says) == {"priests", "chill"}


def test_an_insert_goes_to_a_room_that_can_host_it():
    pull = InsertRow(host=["desk"], look="A **pull**.", noun="pull", action="Pull", found="Ding.")
    bare, office = DraftRoom(1, 1), DraftRoom(2, 1, facts={"desk"})
    office.look = bare_context(Dice("text")).writer.sentence("Very full of words. " * 20)
    assert crowding.emptiest(Dice("host"), [bare, office], pull) is office


def rows_of(path):
    library = open_library([path])
    head = library.row(SCENARIO, "stolen-spring")
    return head, library.scenario_rows(head, "grief")


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"\[\[(scenario|plot|history|body|hook|faction|mystery)\]\]", r"[\1]", WHOLE),
        WHOLE.replace(HEAD, "") + HEAD,
        "\ufeff" + WHOLE.replace("\n", "\r\n"),
    ],
    ids=["single brackets", "head last", "saved on Windows"],
)
def test_it_may_be_written_another_way(tmp_path, text):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(text.encode())
    assert rows_of(mine) == rows_of(STARTER)
    found = find("stolen-spring/history-1", open_library([mine]))
    assert [it.table for it in found] == ["history"]


def test_it_may_have_a_list_of_its_own(saved):
    text = 'metal = ["pewter"]\n' + changed("a clay **jug**", "a {{ table('metal') }} **jug**")
    dungeon = api.roll("dungeon", "a", tables=[saved(text)], layout=3)
    assert "a pewter **jug**" in markdown(dungeon)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("letter.grief", "letter.greif", "letter: .* no truth 'greif'. Did you mean 'grief'"),
        ("ending.greed", "ending.gred", "ending: .* no truth 'gred'. Did you mean 'greed'"),
        ('["greed", "grief"]', '["money", "love"]', "no truth 'greed'. Choose from: love, money"),
        ('"greed", "grief"', '"greed", "grief", "fear"', "says nothing for the truth 'fear'"),
        ('id = "cup-room"', 'id = "cup-room"\ntruth = "gref"', "room #6: .* no truth 'gref'"),
        ('role = "lair"', "", '0 of its rooms have `role = "lair"`'),
        ('reward = "letter"', "", "letter must be in one place"),
        (HEAD, "", r"Start the file with \[\[scenario\]\]"),
        ("[[scenario]]", 'replace = ["room"]\n[[scenario]]', "Remove `replace`"),
        ("[[room.feature]]", "[room.feature]", "feature: .* double brackets"),
        ("[room.trap]", "[[room.trap]]", "trap: .* single brackets"),
        ('"stolen-spring"', '"Stolen Spring"', "small letters, digits and hyphens"),
        ('["flooded"]', '["floded"]', "Did you mean 'flooded'"),
        ('["flooded"]', '["flooded"]\nstyles = ["tower"]', "Add `needs = "),
        ('["flooded"]', '["flooded"]\nleaves_out = ["nonesuch"]', "'nonesuch', which is no row"),
        ('creature = "hag-toad"', 'creature = "hag-tod"', "Did you mean 'hag-toad'"),
        ('"clergy"', '"clerygy"', "no fact 'clerygy'. Did you mean 'clergy'"),
        ("{{ miller }} asked", "{{ miler }} asked", "no slot 'miler' here. Did you mean 'miller'"),
        ("checks('dex')", "saves('fire')", "in saves.*'poison'"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_named(saved, old, new, message):
    with pytest.raises(api.UserError, match=message):
        small(saved(changed(old, new)))


def test_show_gives_rows_as_they_are_written(booklet):
    starters = rtoml.loads(booklet("tables", "show", "room").out)
    assert starters == {"room": rtoml.loads(WHOLE)["room"]}
    ran = booklet("tables", "show", "plot", "--scenario", "ninety-first-bell")
    (plot,) = rtoml.loads(ran.out)["plot"]
    assert plot["clock"]["name"] == "The Strokes"


def test_find_takes_the_row_of_a_saved_room(booklet):
    line = booklet("tables", "find", "ninety-first-bell/porch").out.splitlines()[0]
    file, number = re.match(r"(.*):(\d+): \[ninety-first-bell/porch\]", line).groups()
    assert Path(file).read_text(encoding="utf-8").splitlines()[int(number) - 1] == 'id = "porch"'
