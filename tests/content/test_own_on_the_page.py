"""A user's rows, from the file to the printed page."""

import json
import re
from pathlib import Path

import pytest
from samples import markdown, text_of

from booklet import api
from booklet.content.meaning.from_text import patterns
from booklet.generate.roller import Roller
from booklet.inputs.kinds import KINDS, Recipe
from booklet.inputs.settings import Settings
from booklet.jobs import make
from booklet.model import saved
from booklet.render import printing

FORMS = [{}, {"edition": "solo"}, {"format": "sheet"}, {"format": "mini"}]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def roll(name, *lines, kind="crypt", seed="a", **pins):
    return api.roll(kind, seed, tables=[write(name, *lines)], **pins)


def page(dungeon, **settings):
    printed = printing.print_dungeon(dungeon, Settings(**settings))
    return text_of(next(iter(printed.files.values())))


def words(dungeon, **settings):
    return " ".join(markdown(dungeon, **settings).replace("*", "").split())


def handouts(dungeon, *wanted):
    return " ".join(map(text_of, make.handouts(dungeon, Settings(), wanted).values()))


def prices_of(thing, text):
    return set(re.findall(rf"{thing} \(([^)]*)\)", text, re.IGNORECASE))


@pytest.mark.parametrize("form", FORMS, ids=str)
def test_the_given_price_is_the_only_one_printed(form):
    rows = ("1. A gold crown worth 5,000 gp", "2. A tin whistle (1 cp)", "3. 3d6 x 10 gp")
    text = page(roll("treasure.replace.txt", *rows), **form)
    assert prices_of("gold crown", text) == {"5,000 gp"}
    assert prices_of("tin whistle", text) == {"1 cp"}
    coins = prices_of("cache of coins", text)
    assert coins
    assert coins <= {f"{tens}0 gp" for tens in range(3, 19)}


def test_prices_come_from_a_column_and_stay_off_the_players_cards():
    rows = ("Item,Value", '"a ring, cracked",50 gp', "a silver cup,120 gp", "a jade frog,300 gp")
    dungeon = roll("treasure.replace.txt", *rows, floors=5)
    text, cards = words(dungeon), handouts(dungeon, "cards")
    assert prices_of("a ring, cracked", text) == {"50 gp"}
    assert prices_of("a jade frog", text) == {"300 gp"}
    assert "jade frog" in cards
    assert "gp" not in cards


def test_columns_of_coins_are_rolled_in_their_own_coins():
    head = ("| dice: 1d6 | CP | SP | GP |", "| --- | --- | --- | --- |")
    rows = ("| 1–3 | `dice: 5d6` | – | – |", "| 4–6 | – | `dice: 4d6` | 2 |")
    found = prices_of("cache of coins", words(roll("treasure.replace.txt", *head, *rows)))
    assert {price[-2:] for price in found} == {"cp", "gp"}
    assert found <= {f"{n} cp" for n in range(5, 31)} | {f"{n} sp, 2 gp" for n in range(4, 25)}


def test_an_edited_worth_wins_over_the_given_price():
    written = saved.as_line(roll("treasure.replace.txt", "a jade frog (300 gp)"))
    edited = json.loads(written.replace('"copper":30000', '"copper":70'))
    dungeon = saved.parse(json.dumps(edited).encode(), Path("edited.json"))
    assert prices_of("a jade frog", words(dungeon)) == {"7 sp"}


def test_toml_rows_give_prices_and_stats():
    dungeon = roll(
        "mine.toml",
        'replace = ["treasure", "wanderer"]',
        'treasure = [{ name = "a jade frog", sort = "any", price = "300 gp" }]',
        'wanderer = [{ meets = [{ creature = "wight", hd = "6+3", defence = 7 }] },'
        ' { text = "Dust." }]',
    )
    text = words(dungeon)
    assert prices_of("a jade frog", text) == {"300 gp"}
    assert "Wight: Peat" in text
    assert "HD 6+3, Def 7, 2 × claw" in text
    assert "d2: 1 wight; 2 Dust." in text


@pytest.mark.parametrize("form", [*FORMS, {"stats": "bx"}], ids=str)
def test_the_given_hit_dice_are_printed(form):
    rows = (
        "1. an owlbear, HD 5",
        "2. a dragon: HD 10",
        "3. a troll (HD 6+3)",
        "4. 2d6 kobolds (HD 1/2)",
    )
    text = page(roll("wanderer.replace.txt", *rows), **form)
    for name, hd in {"Owlbear": "5", "Dragon": "10", "Troll": "6+3", "Kobold": "1/2"}.items():
        assert re.search(rf"{name}: [^:]*?HD ([\d+/]+)", text)[1] == hd
    assert "1 owlbear; 2 dragon; 3 troll; 4 2d6 kobolds" in text


def test_a_great_monster_is_not_called_fair_for_want_of_its_damage():
    text = words(roll("wanderer.replace.txt", "a dragon: HD 10, breathes fire"))
    marks = set(re.findall(r"Dragon, breathes fire\. \\?\[(\w+)", text))
    assert "run" in marks
    assert "fair" not in marks


def test_half_a_hit_die_is_a_d4():
    dungeon = roll("wanderer.replace.txt", "9d6 kobolds (HD 1/2)")
    rolled = set()
    for line in dungeon.wandering.lines:
        rolled.update(line.encounter.groups[0].hp)
    assert rolled == {1, 2, 3, 4}


def test_columns_give_numbers_and_namesakes_keep_their_own_stats():
    rows = ("| d3 | Monster | No. | HD |", "|---|---|---|---|", "| 1 | Bog lurker | 2d4 | 3 |")
    text = words(
        roll("wanderer.replace.txt", *rows, "| 2 | Goblin | 3d6 | 1 |", "| 3 | Goblin | 1 | 4 |")
    )
    assert "1 2d4 bog lurkers; 2 3d6 goblins (HD 1); 3 goblin (HD 4)." in text
    assert sorted(re.findall(r"Goblin: [^:]*?HD (\d+)", text)) == ["1", "4"]


def test_bold_names_find_the_built_in_creatures():
    dungeon = roll(
        "wanderer.replace.txt", "1. 2d4 **Goblins** - sharing a boot", "2. d4 **Wights** - counting"
    )
    text = page(dungeon)
    assert "goblins, sharing a boot" in text
    assert "It claws away memories" in text
    assert "*" not in text


@pytest.mark.parametrize("kind", ["crypt", "journey"])
def test_rows_that_are_no_monsters_get_no_stats_anywhere(kind):
    dungeon = roll(
        "wanderer.replace.txt", "1-3 Nothing", "4 Roll twice", "5-6 Dust sifts down", kind=kind
    )
    assert [line.encounter for line in dungeon.wandering.lines] == [None] * 6
    assert not any(glint.followed.encounter for glint in dungeon.wandering.glints)
    assert not re.search("nothing|roll|dust", " ".join(dungeon.bestiary))
    spare_sheets = handouts(dungeon, "wanderers")
    assert not re.search(r"HD \d|\[(fair|hard|run)\]", spare_sheets)
    for text in (spare_sheets, *(page(dungeon, **form) for form in FORMS)):
        assert "d6: 1–3 Nothing; 4 Roll twice; 5–6 Dust sifts down." in text
        assert not re.search(r"(Nothing|Roll twice|Dust sifts down)\.? \[", text)


def test_a_long_wanderer_table_says_that_its_spare_table_is_drawn_from_it():
    rows = [f"{n}. 1d4 zorbs (HD {n})" for n in range(1, 31)]
    assert "d20: 1 1d4 zorbs (HD 1); " in words(roll("wanderer.replace.txt", *rows[:20]))
    assert "(drawn from a table of 30), d20" in words(roll("wanderer.replace.txt", *rows))


def test_a_wanderer_may_name_a_creature_of_ones_own():
    paths = [
        write("wanderer.replace.txt", "A zorb leaps out"),
        write("creature.txt", "zorb (HD 4)"),
    ]
    dungeon = api.roll("dungeon", "a", tables=paths)
    assert dungeon.bestiary[dungeon.wandering.lines[0].encounter.groups[0].creature].hd == 4


def test_rows_without_names_are_each_printed_whole():
    rows = ("The caster hears bells at all hours.", "The caster always walks a little to the left.")
    paths = [
        write("spell.replace.txt", *rows),
        write("w.toml", '[[creature]]\nname = "seer"\nspells = ["any", "any"]'),
    ]
    dungeon = api.roll("crypt", "a", tables=paths)
    spells = {each.name: each.text.prose for each in dungeon.lore.values() if each.kind == "spell"}
    assert set(spells) == {"Nameless Spell", "Nameless Spell 2"}
    assert set(spells.values()) == set(rows)


@pytest.mark.parametrize(
    "lines",
    [
        ("### Tin Whistle", "- Calls one crow.", "", "### Wax Doll", "- Melts near a liar."),
        ("Tin Whistle", "Calls one crow.", "", "Wax Doll", "Melts near a liar."),
    ],
)
def test_a_name_given_apart_is_printed_with_its_text(lines):
    text = " ".join(
        words(roll("relic.replace.txt", *lines, kind="depths", seed=seed)) for seed in "abc"
    )
    assert re.search(r"Tin Whistle \(\d+ sp[^□]{0,90}?[Cc]alls one crow", text)
    assert re.search(r"Wax Doll \(\d+ sp[^□]{0,90}?[Mm]elts near a liar", text)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "journey"])
def test_replaced_traps_leave_only_the_crypts_ways_down(kind):
    names = set()
    for seed in "abcd":
        dungeon = roll(
            "trap.replace.txt", "Zorba: it bites", "Zorbb: it stings", kind=kind, seed=seed
        )
        rooms = [room for room in dungeon.rooms if room.stock != "travel"]
        steps = [step for room in rooms for step in room.steps()]
        steps += [glint.followed for glint in dungeon.wandering.glints]
        names |= {step.trap.name.prose for step in steps if step.trap}
    assert names == {"Zorba", "Zorbb"}


@pytest.mark.parametrize("kind", KINDS)
def test_added_creatures_are_met_in_every_kind(kind):
    rows = [f"zorb{letter} (HD {hd})" for letter, hd in zip("abc", (1, 2, 3), strict=True)]
    for seed in "abc":
        assert "zorb" in words(roll("creature.txt", *rows, kind=kind, seed=seed))


# The tables that each kind always or often uses, as docs/tables.md lists them.
EVERYWHERE = "creature treasure relic prize hook dressing glint hiding-place ruling spell"
EVERYWHERE += " state-secret ingredient token pocket"
ALSO = {
    "dungeon": "trap purpose key",
    "crypt": "trap key graffiti draught magic-weapon badass curse disease mutation boon",
    "delve": "trap purpose delve-theme",
    "depths": "trap purpose key tool draught",
    "gauntlet": "trap purpose twist",
    "journey": "",
}


def write_marked(table):
    mark = f"zq{table.replace('-', '')}x"
    forms = {"creature": "{} (HD 1)", "hiding-place": "{} has {{{{ hidden }}}}"}
    rows = [forms.get(table, "{}: it is odd").format(mark + letter) for letter in "abcdefghijkl"]
    return mark, Path(write(f"{table}.replace.txt", *rows))


@pytest.mark.parametrize("kind", KINDS)
def test_each_table_is_printed_in_every_kind_that_the_manual_lists(kind):
    marks = {table: write_marked(table) for table in f"{EVERYWHERE} {ALSO[kind]}".split()}
    roller = Roller(Recipe(kind, tables=tuple(path for _, path in marks.values())))
    unseen = set(marks)
    for seed in range(60):
        text = markdown(roller.roll(str(seed))).lower()
        unseen = {table for table in unseen if marks[table][0] not in text}
        if not unseen:
            break
    assert unseen == set()


def test_the_manual_says_which_kinds_use_each_table_that_takes_text():
    manual = (Path(__file__).parents[2] / "docs" / "tables.md").read_text(encoding="utf-8")
    listed = manual.partition("### Where your rows turn up")[2].partition("\n## ")[0]
    assert [table for table in patterns() if f"`{table}`" not in listed] == []


@pytest.mark.parametrize(
    ("count", "message"),
    [(1, "only one encounter"), (101, "There are 101 encounters, and a gauntlet can have 100")],
)
def test_the_wrong_number_of_encounters_is_named(booklet, count, message):
    write("mine.txt", *(f"Room {n}: A bare floor." for n in range(count)))
    ran = booklet("roll", "gauntlet", "--encounters", "mine.txt")
    assert ran.status == 2
    assert message in ran.err
    assert "--length" not in ran.err
