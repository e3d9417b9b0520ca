"""Each built-in scenario passes a user's checks, and keeps its rules and names as tokens."""

import re
from collections import Counter

import pytest
from house_terms import NOT_PROSE

from booklet.content import checking, slots, templates
from booklet.content.catalogue import AESTHETIC, BODY, FACTION, HISTORY, HOOK, ROOM, SCENARIO
from booklet.content.library import Library, scenario_files
from booklet.content.own import open_library
from booklet.model.rules import Rule
from booklet.model.text import NameRef, Text
from booklet.render import fonts
from booklet.systems import SYSTEMS
from booklet.systems.plain_terms import plain_terms_in

HEADS = Library().rows(SCENARIO)
THEMES = {row.id for row in Library().rows(AESTHETIC)}
BANNED = re.compile(r"\b(eerie|mysterious|ancient evil|you feel|a sense of)\b|—", re.IGNORECASE)
GAMES = [game() for game in SYSTEMS.values()]


def names_in(head, rows):
    names = dict(head.names)
    for table in (HISTORY, BODY, HOOK):
        names |= slots.names_given_by(rows.only(table))
    return names


def filled(template, names):
    """With every slot left as a reference."""
    given = {name: NameRef(name=name) for name in {*slots.ALL_SLOTS, *names}}
    given |= {"floor": 1, "roll": lambda dice: 2, "table": Text.of, "where": Text.of}
    return templates.fill(template, given, lambda text: "")


def written_out(key, names):
    name = ""
    for part in filled(names[key], names).parts:
        if isinstance(part, str):
            name += part
        elif isinstance(part, NameRef):
            name += part.words or written_out(part.name, names)
    return name


def faults_in(template, names, people):
    text = filled(template, names)
    for term in plain_terms_in(text):
        yield f"'{term}' is a rule in plain words, and should be a token"
    if found := BANNED.search(text.prose):
        yield f"'{found[0]}' is not in the house style"
    if missing := fonts.BUNDLED["italic"].missing(text.prose):
        yield f"the fonts lack {missing}"
    if template not in names.values():
        for name in people:
            if re.search(rf"\b{re.escape(name)}\b", text.prose):
                yield f"'{name}' is typed out, and should be a slot"
    for token in text.tokens():
        is_part = isinstance(token, NameRef) and token.words and token.name in names
        if is_part and not token.still_fits(written_out(token.name, names)):
            yield f"'{token.words}' is no part of the name '{token.name}'"
        if isinstance(token, Rule) and not all(game.say(token).strip() for game in GAMES):
            yield f"some game has no words for {token.rule}"


def faults_of(id):
    library = open_library([scenario_files()[id]])
    head = library.row(SCENARIO, id)
    faults = {}
    seen = set()
    for truth in head.truths:
        rows = library.scenario_rows(head, truth)
        names = names_in(head, rows)
        people = [written_out(key, names) for key in (*dict(head.names), "founder")]
        people = [name for name in people if name[0].isupper()]
        for place, template in checking.texts(sum(rows.tables.values(), ())):
            if place[-1] not in NOT_PROSE and template not in seen:
                seen.add(template)
                for fault in faults_in(template, names, people):
                    faults[f"{fault}: {template[:60]}"] = None
    return list(faults)


@pytest.mark.parametrize("id", scenario_files())
def test_it_passes_a_users_checks_and_its_rules_and_names_are_tokens(id):
    assert faults_of(id) == []


@pytest.mark.parametrize("head", HEADS, ids=lambda head: head.id)
def test_it_is_filed_by_its_function_and_has_all_its_parts(head):
    path = scenario_files()[head.id]
    assert path.parent.name == head.function
    assert 2 <= len(head.truths) <= 3
    rows = Library().scenario_rows(head, head.truths[0])
    assert len(rows.of(ROOM)) >= 16
    assert any(room.role == "evidence" for room in rows.of(ROOM))
    assert all(faction.plan and faction.price and faction.thinks for faction in rows.of(FACTION))


def test_each_theme_has_a_tomb_in_each_tone_and_a_site_of_every_other_function():
    have = {(it.function, theme, *it.tone) for it in HEADS for theme in it.themes if not it.needs}
    for theme in THEMES:
        assert {("tomb", theme, tone) for tone in ("grim", "classic", "wry")} <= have
    functions = ("prison", "treasury", "reliquary", "cave", "country")
    wanted = {(function, theme) for function in functions for theme in THEMES}
    assert wanted <= {(function, theme) for function, theme, _tone in have}


def test_the_tones_have_equal_shares():
    counts = Counter(tone for head in HEADS for tone in head.tone)
    assert len(HEADS) >= 60
    assert max(counts.values()) - min(counts.values()) <= 1


def test_no_two_share_a_title():
    assert len({head.name for head in HEADS}) == len(HEADS)


def test_most_monsters_are_not_cured_by_a_gift_and_most_sites_have_a_hostile_camp():
    all_rows = [Library().scenario_rows(head, head.truths[0]) for head in HEADS]
    assert sum(bool(rows.only(BODY).gift) for rows in all_rows) <= len(HEADS) / 3
    hostile = [any(faction.hostile for faction in rows.of(FACTION)) for rows in all_rows]
    assert sum(hostile) >= len(HEADS) / 2
