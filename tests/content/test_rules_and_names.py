"""The built-in rows and the examples keep rules and names as tokens, which any game can say."""

import re
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest
from house_terms import NOT_PROSE

from booklet.content import checking, slots, templates
from booklet.content.catalogue import CATALOGUE
from booklet.content.library import DATA, built_in, files_of, scenario_files
from booklet.content.own import open_library
from booklet.content.rows import Line
from booklet.model.rules import Rule, rule_shapes
from booklet.model.text import NameRef, Text
from booklet.systems import SYSTEMS
from booklet.systems.plain_terms import plain_terms_in

LONGEST_FILE = 1500
EXAMPLES = sorted(Path(str(files("booklet.examples"))).glob("*.toml"))


def shipped_rows():
    for name, table in CATALOGUE.items():
        for row in built_in(table):
            yield f"{name}/{row.id}", row
    for example in EXAMPLES:
        for name, rows in open_library([example]).own.items():
            for place, row in enumerate(rows):
                yield f"{example.name}, {name} {place + 1}", row


def filled(template, row):
    """With every slot left as a reference."""
    given = {name: NameRef(name=name) for name in {*slots.ALL_SLOTS, *dict(row.names)}}
    given |= {"floor": 1, "number": 2, "roll": lambda dice: 2, "table": Text.of}
    return templates.fill(template, given, lambda text: "")


def texts_of(row):
    for place, template in checking.texts(row):
        if place[-1] not in NOT_PROSE:
            yield filled(template, row)


def full_name(key, row):
    """A name that the row gives, with any names inside it written out."""
    name = ""
    for part in filled(slots.names_given_by(row)[key], row).parts:
        if isinstance(part, str):
            name += part
        elif isinstance(part, NameRef):
            name += part.words or full_name(part.name, row)
    return name


def misfit_names_in(text, row):
    given = slots.names_given_by(row)
    misfits = []
    for token in text.tokens():
        is_part = isinstance(token, NameRef) and token.words and token.name in given
        if is_part and not token.still_fits(full_name(token.name, row)):
            misfits.append(token.words)
    return misfits


@pytest.fixture(scope="module")
def shipped():
    """Every text, filled, with its row and where that is. A template that cannot fill raises."""
    found = []
    for where, row in shipped_rows():
        found += [(where, row, text) for text in texts_of(row)]
    return found


def test_every_template_fills(shipped):
    assert len(shipped) > 20_000
    assert [where for where, _, text in shipped if re.search("[{}]", text.prose)] == []


def test_no_rule_is_typed_as_plain_prose(shipped):
    typed = [(where, plain_terms_in(text)) for where, _, text in shipped if plain_terms_in(text)]
    assert typed == []


@pytest.mark.parametrize(
    ("prose", "with_token"),
    [
        ("It deals 1d6 damage.", "It deals {{ damage('1d6', 'fire') }}."),
        ("All must save or sleep.", "All must {{ save('magic') }} or sleep."),
        ("It takes a Str check.", "It takes {{ a_check('str') }}."),
        ("It lasts 3 turns.", "It lasts {{ turns(3) }}."),
        (
            "{% if has('xp') %}Rest.{% else %}Pass a Con check.{% endif %}",
            "{% if has('xp') %}Rest.{% else %}Pass {{ a_check('con') }}.{% endif %}",
        ),
    ],
)
def test_a_rule_typed_as_plain_prose_is_caught(prose, with_token):
    assert any(map(plain_terms_in, texts_of(Line(text=prose))))
    assert not any(map(plain_terms_in, texts_of(Line(text=with_token))))


@pytest.mark.parametrize("game", SYSTEMS)
def test_every_game_can_say_every_token(shipped, game):
    rules = set()
    for _, _, text in shipped:
        rules.update(token for token in text.tokens() if isinstance(token, Rule))
    for shape in rule_shapes().values():
        rules.update(filled(shape.example, Line(text="an example")).tokens())
    assert {rule.rule for rule in rules} == set(rule_shapes())
    system = SYSTEMS[game]()
    assert [rule for rule in rules if re.search(r"^\s*$|[{}]|None", system.say(rule))] == []


def test_the_words_of_a_part_name_are_words_of_that_name(shipped):
    assert [where for where, row, text in shipped if misfit_names_in(text, row)] == []


def test_a_part_name_with_other_words_is_caught():
    row = built_in(CATALOGUE["hook"])[0].model_copy(update={"patron": "Doctor Sabine Orrel"})
    text = filled("{{ patron('Doctor Orrel') }} and {{ patron('Doctor Oriel') }}", row)
    assert misfit_names_in(text, row) == ["Doctor Oriel"]


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_built_in_row_has_an_id_of_its_own(name):
    rows = built_in(CATALOGUE[name])
    # A theme's id is also its tag, so its row for journeys shares it.
    ids = Counter(row.id for row in rows if not (name == "aesthetic" and row.outdoors))
    assert all(row.id for row in rows)
    assert [id for id, count in ids.items() if count > 1] == []


def test_every_data_file_is_read_and_is_short_enough_to_find_a_row_in():
    read = set(scenario_files().values())
    for name in CATALOGUE:
        read.update(files_of(name))
    assert read == set(DATA.glob("*/**/*.toml"))
    lengths = {path: path.read_bytes().count(b"\n") for path in DATA.rglob("*.toml")}
    assert [path for path, lines in lengths.items() if lines > LONGEST_FILE] == []
