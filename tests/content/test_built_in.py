import re
from collections import Counter

import pytest

from booklet.content import catalogue, checking, phrases, slots
from booklet.content.catalogue import CATALOGUE
from booklet.content.library import Library
from booklet.content.rows import Step
from booklet.dice import Dice
from booklet.generate.decks import Decks
from booklet.generate.draft import Draft
from booklet.generate.picker import Picker
from booklet.generate.story import features
from booklet.generate.story.causes import begin_story
from booklet.model.symbols import symbols
from booklet.model.text import NameRef
from booklet.render import fonts
from booklet.render.editions.words import Words

LIBRARY = Library()
ROWS = [(name, row) for name, table in CATALOGUE.items() for row in LIBRARY.rows(table)]
GAME_TERMS = (
    "HD|HP|MD|XP|AC|DC|THAC0|Def|Defence|Str|Dex|Con|Int|Wis|Cha|Goodness|Trauma|Morale|Attack|"
    "Move|Save|[csge]p|saving throws?|armour class|(?:dis)?advantage|initiative|surprise|reaction|"
    "bloodied|prone|paralysed|maimed|poisoned|blessed|shaken|burning|stunned|grappled|"
    "incapacitated|critical|fatigue|light levels?|slots?|wandering checks?|front rank|back rank|"
    "rearguard|slashing|bludgeoning|piercing damage|skill checks?|hit dice|proficiency"
)
AESTHETICS = {row.id for row in LIBRARY.rows(catalogue.AESTHETIC)}


@pytest.fixture(scope="module")
def texts():
    """Every text of every row, in house terms."""
    found = []
    for _, row in ROWS:
        for place, template in checking.texts(row):
            if place[-1] not in ("id", "code", "damage_type", "against"):
                found += phrases.wordings(template)
    return [text.replace(phrases.ANY_WORDS, "x").replace(phrases.ANY_NUMBER, "2") for text in found]


def indoors(table):
    return [row for row in LIBRARY.rows(table) if not row.outdoors]


def steps_in(thing):
    if isinstance(thing, Step):
        yield thing
    elif isinstance(thing, tuple):
        for each in thing:
            yield from steps_in(each)
    elif hasattr(thing, "model_fields_set"):
        yield from steps_in(tuple(vars(thing).values()))


def test_they_pass_the_checks_that_a_users_tables_must():
    rows = [checking.Sourced(name, row, f"{name} {row.id}") for name, row in ROWS]
    assert checking.check(LIBRARY, rows) is None


def test_every_row_is_in_letters_that_the_fonts_have(texts):
    assert [text for text in texts if "{" in text or "  " in text] == []
    for face in ("body", "bold", "italic"):
        assert not fonts.BUNDLED[face].missing("".join(texts))


def test_every_step_becomes_a_feature():
    dice = Dice("all")
    draft = Draft()
    draft.add_rooms(1, level=1)
    picker = Picker(Decks(LIBRARY, dice), dice)
    context, _ = begin_story(draft, picker, dice, kind="crypt", function="tomb", pins={})
    made = []
    for _, row in ROWS:
        given = {name: NameRef(name="site") for name in {*slots.ALL_SLOTS, *dict(row.names)}}
        for step in steps_in(row):
            made.append(features.feature(context.with_slots(**given), dice, step, 1))
    assert len(made) > 3000
    assert all(feature.action and feature.found for feature in made)


def test_house_style(texts):
    banned = re.compile(
        r"\b(eerie|mysterious|ancient evil|seems to|you feel|a sense of)\b|—", re.IGNORECASE
    )
    assert [text for text in texts if banned.search(text)] == []


def test_no_table_uses_a_game_term_that_the_rules_do_not_define(texts):
    jargon = re.compile(rf"\b(?:{GAME_TERMS})\b|\[sum\]|\[dice\]")
    rules = " ".join(f"{rule['name']} {rule['text']}" for rule in Words("rules")["rule"]).lower()
    used = {term.lower().removesuffix("s") for text in texts for term in jargon.findall(text)}
    assert len(used) > 25
    assert {term for term in used if not re.search(rf"(?<![a-z]){re.escape(term)}", rules)} == set()


@pytest.mark.parametrize(
    ("table", "least"),
    [
        ("body", 24),
        ("faction", 10),
        ("hook", 10),
        ("mystery", 6),
        ("trap", 40),
        ("treasure", 150),
        ("relic", 40),
        ("delve-theme", 20),
    ],
)
def test_there_are_enough_rows(table, least):
    assert len(indoors(CATALOGUE[table])) >= least


def test_there_are_enough_monsters_sorts_of_thread_and_props():
    assert sum(row.roams and bool(row.trick) for row in indoors(catalogue.CREATURE)) >= 80
    assert len({row.sort for row in LIBRARY.rows(catalogue.THREAD)}) >= 12
    assert len(symbols("props")) >= 40


def test_every_family_of_monsters_has_both_of_its_powers():
    families = {row.family for row in LIBRARY.rows(catalogue.BODY)}
    for table in (catalogue.TIMED_POWER, catalogue.PLACE_POWER):
        assert {row.family for row in LIBRARY.rows(table)} == families


@pytest.mark.parametrize("function", ["tomb", "prison", "treasury", "reliquary", "cave"])
def test_every_function_has_histories_to_go_round_a_users_story(function):
    assert sum(function in row.needs for row in indoors(catalogue.HISTORY)) >= 5


def wry_rooms_for_any_site(table):
    return [
        row
        for row in LIBRARY.rows(table)
        if not (row.scenario or row.assumes) and (not row.tone or "wry" in row.tone)
    ]


def test_every_code_has_wry_rooms_that_assume_nothing():
    tellings = Counter(
        row.code for row in wry_rooms_for_any_site(catalogue.TELLING) if not row.needs
    )
    assert [row.id for row in LIBRARY.rows(catalogue.ROOM_CODE) if tellings[row.id] < 4] == []
    landmarks = Counter(row.code for row in wry_rooms_for_any_site(catalogue.LANDMARK))
    assert {
        row.code for row in LIBRARY.rows(catalogue.LANDMARK) if landmarks[row.code] < 4
    } == set()


@pytest.mark.parametrize("function", ["tomb", "prison", "treasury", "reliquary"])
def test_every_function_has_wry_rooms_of_each_size_and_role_that_assume_nothing(function):
    rows = [row for row in wry_rooms_for_any_site(catalogue.PURPOSE) if function in row.needs]
    counts = Counter(row.size if row.role == "room" else row.role for row in rows)
    assert all(counts[sort] >= 4 for sort in ("small", "medium", "large", "entrance", "prime"))


@pytest.mark.parametrize("aesthetic", sorted(AESTHETICS))
def test_each_aesthetic_is_written_to_the_same_depth(aesthetic):
    assert sum(aesthetic in row.needs for row in indoors(catalogue.BODY)) == 3
    assert {"mark", "cover"} == {
        name.split("-")[1] for name in symbols("motifs") if name.startswith(aesthetic)
    }


def test_each_delve_theme_shows_in_sights_and_encounters():
    for theme in LIBRARY.rows(catalogue.DELVE_THEME):
        assert all(
            sum(theme.id in row.needs for row in LIBRARY.rows(table)) >= 3
            for table in (catalogue.LANDMARK, catalogue.CREATURE)
        )


def test_each_telling_has_what_its_code_needs():
    for telling in LIBRARY.rows(catalogue.TELLING):
        code, subject = LIBRARY.row(catalogue.ROOM_CODE, telling.code), telling.feature[0]
        assert bool(code.trap) == bool(telling.trap), telling.name
        assert bool(code.meets) == bool(telling.doing), telling.name
        if (
            code.trap
            or (code.way and not code.way.hidden)
            or (code.obstacle and not code.obstacle.door)
        ):
            assert subject.prop, telling.name
        if (
            code.steps
            or code.trap
            or "sarcophagus" in code.id
            or (code.way and code.way.kind != "shaft")
        ):
            assert not (subject.then or subject.check), telling.name


def test_no_title_is_in_two_rows():
    titles = Counter(
        title
        for table in (catalogue.HISTORY, catalogue.BODY)
        for row in indoors(table)
        for title in row.titles
    )
    assert [title for title, count in titles.items() if count > 1] == []
