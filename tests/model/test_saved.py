import json
import re
from importlib.resources import files
from pathlib import Path

import matplotlib
import pikepdf
import pytest
from samples import HOSTILE, loose, many, markdown, page_texts, text_of

from booklet import api
from booklet.errors import UserError
from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Settings
from booklet.model import saved
from booklet.model.json_layout import laid_out
from booklet.model.text import digest
from booklet.render import printing
from booklet.systems.wording import Wording

KEPT = Path(__file__).parent.parent / "saved"


def edited(change, kind="crypt"):
    written = json.loads(saved.as_file(loose(kind, 0)))
    change(written)
    Path("mine.json").write_text(json.dumps(written), encoding="utf-8")
    return "mine.json"


def reading_copy(ran):
    assert ran.status == 0, ran.err
    [path] = [line for line in ran.out.splitlines() if line.endswith("-read.pdf")]
    return Path(path).read_bytes()


def with_story(**fields):
    written = json.loads(saved.as_file(loose("crypt", 0)))
    written["story"] |= fields
    return saved.parse(json.dumps(written).encode(), Path("mine.json"))


def test_a_saved_dungeon_comes_back_whole_and_saves_to_the_same_bytes():
    for dungeon in many(3):
        data = saved.as_file(dungeon)
        again = saved.parse(data, Path("x"))
        assert again == dungeon
        assert again.is_as_rolled()
        assert saved.as_file(again) == data
        assert json.loads(data) == json.loads(saved.as_line(dungeon))


def test_the_fields_that_scripts_rely_on():
    for dungeon in many(1):
        written = json.loads(saved.as_line(dungeon))
        assert written["format_version"] == 2
        assert written.keys() >= {"kind", "seed", "scenario", "tone", "entrance", "rooms", "links"}
        assert isinstance(written["title"], str)
        for room in written["rooms"]:
            assert room.keys() >= {"number", "level", "row", "stock"}
            assert isinstance(room["name"], str)
            assert isinstance(room["look"], str)
        for link, rolled_link in zip(written["links"], dungeon.links, strict=True):
            assert link.keys() >= {"from", "to", "kind", "secret", "one_way", "key_room"}
            assert link.get("added", False) == rolled_link.added


@pytest.mark.parametrize("kind", KINDS)
def test_format_2_always_opens_and_prints(kind):
    path = KEPT / "format-2" / f"{kind}.json"
    dungeon = api.load(path)
    assert json.loads(saved.as_file(dungeon)) == json.loads(path.read_bytes())
    text = text_of(printing.print_dungeon(dungeon, Settings()).files["read"])
    assert all(f"{room.number} {room.name}" in text for room in dungeon.rooms)


def test_parts_and_numbers_are_laid_out_on_one_line():
    parts = ["It is a long way. " * 10, {"name": "site"}, " is longer."]
    points = [[number + 0.5, -number] for number in range(40)]
    clues = ["A long clue. " * 10, {"text": "Another. " * 10, "brief": "short"}]
    lines = laid_out({"now": parts, "outline": points, "clues": clues}).splitlines()
    assert lines[1] == f'  "now": {json.dumps(parts)},'
    assert lines[2] == f'  "outline": {json.dumps(points)},'
    assert lines[3:5] == ['  "clues": [', f'    "{clues[0]}",']


def test_the_layout_leaves_users_text_alone():
    typed = 'a [\n  1,   2\n] b [\n [1, 2],\n] \\ "c" {"room": 7} {{ d }}'
    data = saved.as_file(with_story(now=typed))
    assert json.loads(data)["story"]["now"] == typed


def test_a_plain_string_can_be_given_from_python():
    old = loose("crypt", 0)
    new = old.edited(story=old.story.edited(now="Bees live here."))
    assert saved.parse(saved.as_file(new), Path("x")).story.now.prose == "Bees live here."


def test_a_short_form_lasts_until_its_text_is_edited():
    given = with_story(now={"text": "Bees live here.", "brief": "bees"})
    now = json.loads(saved.as_file(given))["story"]["now"]
    assert with_story(now=now).story.now.short.prose == "bees"
    now["text"] = "Wasps live here."
    assert with_story(now=now).story.now.short.prose == "Wasps live here."


def test_the_example_in_the_docs_is_a_text():
    docs = (KEPT.parent.parent / "docs" / "file-format.md").read_text(encoding="utf-8")
    [example] = [line for line in docs.splitlines() if line.startswith('["Whoever')]
    dungeon = with_story(now=json.loads(example))
    wording = Wording(dungeon)
    said = wording.say(dungeon.story.now)
    assert said.startswith(f"Whoever wakes {wording.creature_name('signature')} must save")
    assert said.endswith(" or flee to 7.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (5, "story › now: this should be text in quotes, or a list of parts"),
        ({"name": "site"}, "story › now: a token goes in a list of parts"),
        (["a", {"nam": "site"}], "#2: this should be text, or have one of: rule, room, name"),
        ([{"name": "site", "wrds": "x"}], "there is no field 'wrds'. Did you mean 'words'?"),
        ([{"rule": "sav"}], "there is no rule 'sav'. Did you mean 'save'?"),
        ([{"name": "sight"}], "story › now: there is no name 'sight'. Did you mean 'site'?"),
        ([{"creature": "gru"}], "in the bestiary 'gru'. Did you mean 'grue'?"),
        ([{"item": "gif"}], "there is no item with the id 'gif'. Did you mean 'gift'?"),
        ([{"name": ""}], "story › now: there is no name ''"),
        ([{"met_in": 99}], "there is no room 99"),
        ({"text": "a", "brief": [{"room": 99}]}, "there is no room 99"),
        ([{"if_game_has": "xp", "otherwise": [{"room": 99}]}], "there is no room 99"),
    ],
)
def test_a_fault_inside_a_text_is_named(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        with_story(now=text)


def test_a_name_that_leads_back_to_itself_is_refused():
    with pytest.raises(UserError, match=r"story › site: .* back to itself, through story › patron"):
        with_story(site=["the house of ", {"name": "patron"}], patron=[{"name": "site"}])


def test_a_reference_behind_an_edited_look_no_longer_matters():
    written = json.loads(saved.as_file(loose("crypt", 0)))
    room = written["rooms"][0]
    room["look_source"] = {"digest": digest(room["look"]), "text": [{"name": "nobody"}]}
    with pytest.raises(UserError, match="rooms #1 › look_source: there is no name 'nobody'"):
        saved.parse(json.dumps(written).encode(), Path("x"))
    room["look"] = "Jam."
    assert saved.parse(json.dumps(written).encode(), Path("x")).rooms[0].look_text.prose == "Jam."


def test_the_shipped_schema_is_that_of_the_models():
    assert json.loads((files("booklet") / "dungeon.schema.json").read_bytes()) == saved.schema()


def test_an_edit_is_printed_and_the_old_short_form_is_not(booklet):
    old = loose("crypt", 0)
    room = next(room for room in old.rooms if room.encounters)

    def change(written):
        mine = written["rooms"][room.number - 1]
        mine |= {"name": "Jam Cupboard", "look": "Nothing but **jam**."}
        mine["meetings"][0]["groups"] = [{"creature": "grue", "hp": [13, 14]}]

    for form in ("zine", "sheet"):
        text = text_of(reading_copy(booklet("render", edited(change), "--format", form)))
        assert all(words in text for words in ("Jam Cupboard", "Nothing but jam.", "2 grues"))
        assert Wording(old).say(room.look_text.short) not in text


@pytest.mark.parametrize(
    "name", [HOSTILE, "Café Żółć Σπήλαιο Склеп", "**a** __b__ ~ [c](d) `e` | f"]
)
def test_users_text_stays_text(booklet, name):
    def change(written):
        written |= {"title": name, "seed": name}
        written["rooms"][0]["name"] = name

    pages = page_texts(reading_copy(booklet("render", edited(change))))
    assert name in pages[0]
    assert " ".join(pages).count(f"1 {name[:12]}") == 1
    assert f"seed {name}" in pages[-1]
    assert markdown(api.load("mine.json")).splitlines()[0].replace("\\", "") == f"# {name}"
    assert "<img" not in markdown(api.load("mine.json")).replace("\\<", "")


def test_a_monsters_name_stays_text_on_an_exported_map(booklet):
    ran = booklet(
        "export",
        edited(lambda it: it["bestiary"]["signature"].update(name="$x^$<b>&")),
        "--as",
        "svg",
    )
    assert any(
        "$x^$&lt;b&gt;&amp;" in Path(path).read_text(encoding="utf-8")
        for path in ran.out.splitlines()
    )


def test_a_letter_that_no_font_has_is_named_and_another_font_cures_it(booklet):
    ran = booklet("make", "--title", "Կիրճ", "--seed", "a")
    assert ran.status == 2
    assert all(words in ran.err for words in ("U+053F", "--font"))
    font = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"
    ran = booklet("make", "--title", "Կիրճ", "--seed", "a", "--font", font)
    assert "Կիրճ" in page_texts(reading_copy(ran))[0]
    assert "cannot be used as a font" in booklet("make", "--font", edited(lambda it: None)).err


@pytest.mark.parametrize("edition", ["referee", "solo"])
def test_a_very_long_entry_flows_on_and_is_never_cut(booklet, edition):
    look = " ".join(f"word{n}" for n in range(4000)) + " " + "z" * 3000
    file = edited(lambda it: it["rooms"][1].update(look=look))
    text = text_of(reading_copy(booklet("render", file, "--edition", edition)))
    assert re.findall(r"\bword\d+", text) == look.split()[:-1]
    assert sum(len(word) for word in text.split() if set(word) == {"z"}) == 3000


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.update(format_version=3), "format 3"),
        (lambda it: it.update(format_version="2"), "should be a whole number"),
        (lambda it: it["signature"]["treasure"].update(id="gift"), "2 items have the id 'gift'"),
        (lambda it: it["levels"][1].update(arrival=1), "room 1 is on another level"),
        (lambda it: it.pop("format_version"), "not a saved dungeon"),
        (
            lambda it: it["rooms"][2].update(lok="x"),
            "rooms #3: there is no field 'lok'. Did you mean 'look'?",
        ),
        (lambda it: it["rooms"][2].pop("name"), "rooms #3: the field 'name' is missing"),
        (
            lambda it: it["rooms"][0].update(level="top"),
            "rooms #1 › level: input should be a valid integer",
        ),
        (lambda it: it["rooms"][0].update(number=2), "have the number 2"),
        (lambda it: it["links"][0].update(to=99), "links #1 › to: there is no room 99"),
        (
            lambda it: it["levels"][0]["plan"]["chambers"][0].update(
                outline=[[0, 0], [4, 4], [4, 0], [0, 4]]
            ),
            "crosses",
        ),
        (lambda it: it["links"].pop(0), "no link does"),
        (lambda it: it["links"][0].update(to=len(it["rooms"])), "the map shows no"),
        (
            lambda it: it["wandering"]["meetings"][0]["meeting"]["groups"][0].update(
                creature="zomby"
            ),
            "Did you mean 'zombie'?",
        ),
        (lambda it: it["bestiary"]["grue"]["attack"].update(damage="lots"), "'lots' is not dice"),
        (lambda it: it["rooms"][0].update(look="a\x01b"), "control character"),
        (lambda it: it["rooms"][0].update(look="a" * 50_001), "Shorten it"),
        (lambda it: it.update(rooms=it["rooms"] * 200), "at most 1000"),
    ],
)
def test_a_bad_edit_is_named_and_nothing_is_written(booklet, change, message):
    ran = booklet("render", edited(change))
    assert (ran.status, ran.err.count("\n")) == (2, 1)
    assert "mine.json" in ran.err
    assert message in ran.err
    assert not Path("output").exists()


def test_files_that_are_not_dungeons(booklet):
    pikepdf.new().save("other.pdf")
    Path("broken.pdf").write_bytes(b"%PDF-1.4 and then nothing")
    Path("comma.json").write_text('{\n"a": 1,\n}')
    Path("ansi.json").write_bytes('{"title": "Café"}'.encode("cp1252"))
    Path("deep.json").write_text("[" * 100_000)
    said = {
        "other.pdf": "holds no dungeon",
        "broken.pdf": "holds no dungeon",
        "comma.json": "line",
        "ansi.json": "not UTF-8",
        "deep.json": "nested",
        "absent.json": "cannot be read",
        ".": "cannot be read",
    }
    for name, message in said.items():
        ran = booklet("render", name)
        assert (ran.status, name in ran.err, message in ran.err) == (2, True, True), ran.err
