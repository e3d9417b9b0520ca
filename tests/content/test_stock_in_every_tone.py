"""Whatever its tone and theme, a site that has established nothing still finds stock rows."""

from collections import Counter

import pytest

from booklet.content import catalogue
from booklet.content.catalogue import CATALOGUE
from booklet.content.library import Library
from booklet.dice import Dice
from booklet.generate.decks import Decks
from booklet.generate.picker import Picker

LIBRARY = Library()
THEMES = sorted({row.id for row in LIBRARY.rows(catalogue.AESTHETIC)})
LEAST = {
    "pocket": 24,
    "twist": 20,
    "key": 20,
    "graffiti": 12,
    "mix-up": 6,
    "stranger": 8,
    "hiding-place": 16,
    "glint": 8,
    "trap": 12,
    "lever": 5,
    "relic": 16,
    "magic-weapon": 8,
    "draught": 8,
    "tool": 8,
    "state-secret": 8,
    "ingredient": 8,
    "token": 8,
    "lead": 12,
    "site-rumour": 12,
    "delve-theme": 12,
    "dressing": 9,
}

pytestmark = pytest.mark.parametrize("tone", ["grim", "classic", "wry"])


def stock(name, tone, *facts, outdoors=False):
    dice = Dice("stock")
    picker = Picker(Decks(LIBRARY, dice), dice, outdoors, tone=tone)
    return picker.knowing(facts).suited(CATALOGUE[name])


@pytest.mark.parametrize("outdoors", [False, True])
def test_no_table_runs_short(tone, outdoors):
    short = [
        (name, theme)
        for name, least in LEAST.items()
        for theme in THEMES
        if len(stock(name, tone, theme, outdoors=outdoors)) < least
    ]
    assert short == []


@pytest.mark.parametrize(
    ("name", "field", "least"),
    [
        ("fixture", "code", 3),
        ("buyer", "trade", 3),
        ("treasure", "sort", 5),
        ("secret-way", "way", 8),
    ],
)
def test_every_sort_that_is_asked_for_has_rows(tone, name, field, least):
    sorts = {getattr(row, field) for row in LIBRARY.rows(CATALOGUE[name])}
    for theme in THEMES:
        counts = Counter(getattr(row, field) for row in stock(name, tone, theme))
        assert [sort for sort in sorts if counts[sort] < least] == [], theme


def test_every_theme_has_dressing_for_every_depth(tone):
    for theme in THEMES:
        counts = Counter(row.strength for row in stock("dressing", tone, theme))
        assert min(counts[1], counts[2], counts[3]) >= 8, theme


@pytest.mark.parametrize("outdoors", [False, True])
def test_creatures_of_every_strength_roam(tone, outdoors):
    for theme in THEMES:
        rows = stock("creature", tone, theme, outdoors=outdoors)
        counts = Counter(row.hd for row in rows if row.roams)
        assert counts[1] >= 3, theme
        assert all(counts[hd] for hd in range(2, 8)), theme


def test_every_delve_theme_has_natives_that_new_characters_can_fight(tone):
    for theme in [*(row.id for row in stock("delve-theme", tone)), "cave"]:
        natives = [row for row in stock("creature", tone, theme) if theme in row.needs]
        assert {1, 2} <= {row.hd for row in natives}, theme


def test_the_creatures_that_a_method_names_suit_any_tone(tone):
    named = [row for row in LIBRARY.rows(catalogue.CREATURE) if not (row.roams or row.scenario)]
    assert [row.id for row in named if row.tone and tone not in row.tone] == []
