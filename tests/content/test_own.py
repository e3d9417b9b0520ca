import json
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from samples import HOSTILE, markdown

from booklet import api
from booklet.content.catalogue import CATALOGUE
from booklet.content.library import built_in
from booklet.content.meaning.from_text import patterns
from booklet.content.own import open_library
from booklet.systems.wording import Wording

TABLES_WITH_ROWS = [name for name, table in CATALOGUE.items() if built_in(table)]
ROOM = '[[purpose]]\nname = "Hold"\nlook = "Wet."\n'


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def test_the_starter_theme_works_as_it_stands(booklet):
    assert booklet("tables", "new", "Ice Cave").out == "ice-cave.toml\n"
    assert booklet("tables", "check", "ice-cave.toml").status == 0
    dungeon = api.roll("dungeon", "a", tables=["ice-cave.toml"], layout=6)
    assert "Ice House" in [room.name for room in dungeon.rooms]
    assert "rime hound" in dungeon.bestiary
    assert dungeon.levels[0].air.prose.startswith("Breath smokes")
    assert booklet("tables", "new", "ice-cave").status == 2


def test_rows_are_added_and_dealt_first_or_replace_the_table(booklet):
    write("add/treasure.txt", "a tin whistle")
    write("only/treasure.replace.txt", "\ufeff1-3 a tin whistle\r\n4 a glass eye\r\n")
    assert "a tin whistle" in markdown(api.roll("crypt", "a", tables=["add"]))
    added = booklet("tables", "roll", "treasure", "--tables", "add", "--count", 50)
    assert len(set(added.out.splitlines())) > 20
    only = booklet("tables", "roll", "treasure", "--tables", "only", "--count", 800, "--seed", 1)
    rolls = Counter(only.out.splitlines())
    assert set(rolls) == {"a tin whistle", "a glass eye"}
    assert rolls["a tin whistle"] == pytest.approx(600, abs=45)


def test_a_row_with_a_built_in_id_takes_its_place(booklet):
    write("z.toml", '[[creature]]\nid = "zombie"\nname = "shambler"\nroams = false\n')
    wording = Wording(api.roll("crypt", "a", tables=["z.toml"]))
    assert wording.creature_name("zombie", many=True) == "shamblers"


@pytest.mark.parametrize("kind", ["crypt", "dungeon", "journey"])
def test_pasted_wanderers_are_counted_and_given_stats(booklet, kind):
    write("wanderer.replace.txt", "d4\n1-3 2d4 goblins, arguing\n4 an owlbear (HD 5)")
    dungeon = api.roll(kind, "a", tables=["wanderer.replace.txt"])
    met = [
        (dungeon.bestiary[it.encounter.groups[0].creature], len(it.encounter.groups[0].hp))
        for it in dungeon.wandering.lines
    ]
    assert all(
        (it.name.prose, it.hd, count) == ("owlbear", 5, 1)
        or (it.name.prose == "goblin" and 2 <= count <= 8)
        for it, count in met
    )


@pytest.mark.parametrize("table", sorted(set(patterns()) - {"hiding-place", "depths", "journey"}))
def test_a_pasted_list_can_replace_any_table_that_takes_text(booklet, table):
    path = write(
        f"{table}.replace.txt",
        "1. Red One: 2d4 rats in a hat\n2. a plain thing\n3. {{ 7*7 }} **bold**",
    )
    for kind in ("crypt", "depths", "gauntlet"):
        assert markdown(api.roll(kind, "a", tables=[path]), edition="solo").count("### §") > 8


def test_a_counter_table_of_ones_own(booklet):
    write(
        "depths.replace.txt",
        "\n".join(f"{n}. Chamber of the {n}s +2" for n in range(1, 12)) + "\n12. The end. Reset",
    )
    dungeon = api.roll("depths", "a", tables=["depths.replace.txt"])
    assert all(room.look.startswith(("Chamber of the", "The end.")) for room in dungeon.rooms[1:])
    assert "+2" not in "".join(room.look for room in dungeon.rooms)


def test_an_encounter_list_is_printed_as_written(booklet):
    write(
        "mine.txt", f"Porch: A mat that says GO AWAY\nKitchen: 2d4 cooks at war\nAttic: {HOSTILE}"
    )
    dungeon = api.roll("gauntlet", "a", encounters="mine.txt")
    assert [(it.name, it.look) for it in dungeon.rooms] == [
        ("Porch", "A mat that says GO AWAY."),
        ("Kitchen", "Cooks at war."),
        ("Attic", f"{HOSTILE}."),
    ]
    assert 2 <= len(dungeon.room[2].encounters[0].groups[0].hp) <= 8


def test_a_rooms_name_in_a_table_stays_text(booklet):
    write("r.toml", f'[[purpose]]\nname = "{HOSTILE}"\nlook = "Wet."\n')
    assert HOSTILE in [room.name for room in api.roll("dungeon", "a", tables=["r.toml"]).rooms]


@pytest.mark.parametrize("table", [name for name in TABLES_WITH_ROWS if name != "scenario"])
def test_what_show_writes_is_read_back_as_the_same_rows(booklet, table):
    write("copy.toml", booklet("tables", "show", table).out)
    copied = open_library([Path("copy.toml")]).own[table]
    assert tuple(copied) == built_in(CATALOGUE[table])


def test_a_scenario_is_shown_whole_and_so_is_read_back_too(booklet):
    head = built_in(CATALOGUE["scenario"])[0]
    write("copy.toml", booklet("tables", "show", "scenario", "--scenario", head.id).out)
    assert open_library([Path("copy.toml")]).own["scenario"] == [head]
    write("copy.toml", booklet("tables", "show", "scenario").out)
    (starter,) = open_library([Path("copy.toml")]).own["scenario"]
    assert starter.id == "stolen-spring"


def test_list_names_every_table_and_each_can_be_rolled(booklet):
    lines = booklet("tables", "list").out.splitlines()
    assert [line.split()[0] for line in lines] == sorted(CATALOGUE)
    assert set(CATALOGUE) - set(TABLES_WITH_ROWS) == {"encounter", "plot", "room"}
    for name in TABLES_WITH_ROWS:
        assert booklet("tables", "roll", name, "--count", 5, "--seed", "a")[::2] == (0, ""), name


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.toml", '[[purpose]]\nname = "Hold\n', "line 2"),
        ("a.toml", ROOM.replace("purpose", "porpose"), "Did you mean 'purpose'?"),
        ("a.toml", 'tresure = ["a cup"]', "Did you mean 'treasure'?"),
        (
            "a.toml",
            ROOM.replace("look", "lok"),
            "purpose #1: there is no field 'lok'. Did you mean 'look'?",
        ),
        ("a.toml", ROOM + "weight = 'lots'", "purpose #1, weight: input should be a valid integer"),
        ("a.toml", ROOM + 'needs = ["floded"]', "Did you mean 'flooded'?"),
        ("a.toml", ROOM + 'props = ["alter"]', "Did you mean 'altar'?"),
        (
            "a.toml",
            ROOM.replace("Wet.", "{{ fonder }}"),
            "look: there is no slot 'fonder' here. Did you mean 'founder'?",
        ),
        ("a.toml", ROOM.replace("Wet.", "{{ 9**(9**9) }}"), "only slots"),
        ("a.toml", ROOM.replace("Wet.", "{{ roll('9999d9') }}"), "too big"),
        ("a.toml", ROOM.replace("[[purpose]]", "[purpose]"), "double brackets"),
        ("a.toml", 'replace = ["key"]\n' + ROOM, "no rows for 'key'"),
        (
            "a.toml",
            """a = ["{{ table('b') }}"]\nb = ["{{ table('a') }}"]""",
            "a, b would call each other for ever",
        ),
        ("a.toml", '[[section]]\nid = "1b"\nrooms = "1d20"', "space for 2 to 5 rooms"),
        (
            "a.toml",
            '[[wanderer]]\nmeets = [{ creature = "rat", number = "900d9" }]',
            "more than 200",
        ),
        ("a.toml", "a = " + "[" * 5000, "not valid TOML"),
        ("a.toml", "key = ['é']".encode("latin-1"), "line 1: this is not UTF-8"),
        ("a.toml", "key = ['a']\n#" + "x" * 5_000_000, "over 5 MB"),
        ("key.txt", "a\n" * 10_001, "past 10,000 rows"),
        ("key.txt", "a" * 6000, "line 1 is 6,000 characters long"),
        ("tresure.txt", "a cup", "Did you mean 'treasure'?"),
        ("body.txt", "a worm", "Write them in TOML"),
        ("depths.replace.txt", "a\nb", "twelve rows"),
        ("a.toml", '[[treasure]]\nname = ""\nsort = "toy"', "treasure #1: its name is empty"),
        ("key.txt", "a" + "\n" * 100_001, "over 100,000 lines"),
        ("key.doc", "a", ".toml, .txt, .md, .csv or .tsv"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_file_and_nothing_is_written(booklet, name, text, message):
    ran = booklet("make", "--tables", write(name, text))
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert name in ran.err
    assert message in ran.err
    assert not Path("output").exists()


def test_calls_that_can_end_do_and_those_that_swell_are_stopped(booklet):
    write(
        "twice.toml",
        'replace = ["pocket"]\n'
        """pocket = ["{{ table('pocket') }} and {{ table('pocket') }}", "a nut"]""",
    )
    assert "a nut" in markdown(api.roll("crypt", "a", tables=["twice.toml"]))
    names = ["pocket", *(f"t{n}" for n in range(20))]
    swelling = [f"{a} = {json.dumps([f'{{{{ table({b!r}) }}}}' * 9])}" for a, b in pairwise(names)]
    write("bomb.toml", "\n".join([*swelling, 't19 = ["ha"]']))
    ran = booklet("roll", "crypt", "--seed", "a", "--tables", "bomb.toml")
    assert ran.status == 2
    assert "ran past the limits" in ran.err


def test_every_dungeon_of_a_stack_is_in_the_example_theme(booklet):
    ran = booklet(
        "roll", "--tables", "sunken-ship", "--layout", "2", "--seed", "ship", "--count", "5"
    )
    saved = [json.loads(line) for line in ran.out.splitlines()]
    source = (
        (Path(api.__file__).parent / "examples" / "sunken-ship.toml")
        .read_text(encoding="utf-8")
        .replace("'", "’")
    )
    assert len(saved) == 5
    for dungeon in saved:
        assert dungeon["story"]["site"] in source
        assert [room["name"] for room in dungeon["rooms"] if room["name"] not in source] == []
