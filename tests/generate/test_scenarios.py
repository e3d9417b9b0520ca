"""Built-in scenarios as they are rolled and printed."""

from itertools import combinations, count, product
from statistics import mean

import pytest
from samples import many, markdown, rolled

from booklet import api
from booklet.content.catalogue import AESTHETIC, CATALOGUE, FACTION, ROOM, SCENARIO
from booklet.content.library import Library
from booklet.generate.roller import Roller
from booklet.generate.story.choosing import kinds_for
from booklet.inputs.kinds import PINS, Recipe
from booklet.model import integrity
from booklet.model.story import GOAL, WEAKNESS
from booklet.systems.wording import Wording

LIBRARY = Library()
HEADS = LIBRARY.rows(SCENARIO)
SMALLEST = {
    "dungeon": {"layout": "1"},
    "crypt": {"floors": "2"},
    "delve": {"size": "small"},
    "depths": {"size": "small"},
    "gauntlet": {"length": "2"},
    "journey": {"size": "small"},
}
LARGEST = {
    "dungeon": {"layout": "6"},
    "crypt": {"floors": "5"},
    "delve": {"size": "huge"},
    "depths": {"size": "large"},
    "gauntlet": {"length": "30"},
    "journey": {"size": "large"},
}
CAVES = ({"site": "lair"}, {"size": "medium"})


def extremes():
    """Each truth is made at both sizes. The kinds that suit a scenario take turns."""
    turn = count()
    for head in HEADS:
        kinds = kinds_for(head)
        for truth, size in product(head.truths, (0, 1)):
            kind = kinds[next(turn) % len(kinds)]
            pins = CAVES[size] if head.function == "cave" else (SMALLEST, LARGEST)[size][kind]
            name = f"{head.id}-{truth}-{kind}-{('smallest', 'largest')[size]}"
            yield pytest.param(head, truth, kind, pins, id=name)


def in_truth(head, truth, kind, pins):
    roller = Roller(Recipe(kind, (("scenario", head.id), *pins.items())), LIBRARY)
    seed = next(seed for seed in map(str, count()) if roller.story_for(seed)[1] == truth)
    return roller.roll(seed)


def rows_in(dungeon):
    rooms = {room.row for room in dungeon.rooms}
    return rooms | {feature.row for room in dungeon.rooms for feature in room.features}


@pytest.mark.parametrize(("head", "truth", "kind", "pins"), list(extremes()))
def test_all_that_the_spine_names_is_printed_in_some_room(head, truth, kind, pins):
    dungeon = in_truth(head, truth, kind, pins)
    integrity.check(dungeon, head.id)
    rows = LIBRARY.scenario_rows(head, truth)
    key_rooms = {f"{head.id}/{room.id}" for room in rows.of(ROOM) if room.is_key}
    assert key_rooms <= rows_in(dungeon)
    assert len(dungeon.factions) == len(rows.of(FACTION))

    steps = [step for room in dungeon.rooms for step in room.steps()]
    given = {flag for step in steps for flag in step.grants}
    assert {GOAL, WEAKNESS} | {step.needs for step in steps if step.needs} <= given
    endings = [step for step in dungeon.room[dungeon.story.goal_room].steps() if step.ending]
    assert len(endings) >= 2

    printed = markdown(dungeon).replace("*", "")
    rooms_only = printed[printed.index(f"### {dungeon.rooms[0].number} ") :].lower()
    wording = Wording(dungeon)
    for key, _name in head.names:
        words = wording.say(dungeon.names[key]).lower().split()
        assert any(word in rooms_only for word in words if len(word) > 2 and word != "the"), key
    for id in ("prize", "letter"):
        assert wording.say(dungeon.item[id].name).lower() in rooms_only


def stack_of(kind):
    roller = Roller(Recipe(kind), LIBRARY)
    return [roller.roll(f"shelf/{number}") for number in range(1, 21)]


@pytest.mark.parametrize("kind", ["crypt", "dungeon"])
def test_a_stack_of_twenty_has_no_scenario_twice_and_most_rooms_are_their_scenarios(kind):
    stack = stack_of(kind)
    assert len({dungeon.scenario for dungeon in stack}) == 20
    ours = [room.row.startswith(f"{it.scenario}/") for it in stack for room in it.rooms]
    assert mean(ours) >= 0.55


@pytest.mark.parametrize("kind", ["crypt", "dungeon"])
def test_two_runs_of_one_scenario_differ(kind):
    runs = [rolled(kind, seed, scenario="ninety-first-bell") for seed in range(12)]
    shares = []
    for pair in combinations(runs, 2):
        first, second = ({room.row for room in dungeon.rooms} for dungeon in pair)
        shares.append(len(first & second) / mean(len(dungeon.rooms) for dungeon in pair))
    assert mean(shares) < 0.6


@pytest.mark.parametrize("kind", ["dungeon", "depths", "delve", "gauntlet"])
def test_every_theme_has_a_scenario_with_every_function(kind):
    themes = {row.id for row in LIBRARY.rows(AESTHETIC)}
    for theme, function in product(themes, PINS["function"]):
        roller = Roller(Recipe(kind, (("theme", theme), ("function", function))), LIBRARY)
        scenario, _truth = roller.story_for("any")
        assert (scenario.function, theme in scenario.themes) == (function, True)


def test_stock_rows_suit_the_tone_and_assume_only_what_is_so():
    for dungeon in many(12):
        if not dungeon.scenario:
            continue
        head = LIBRARY.row(SCENARIO, dungeon.scenario)
        for table, ids in dungeon.dealt.items():
            stock = [it for it in LIBRARY.rows(CATALOGUE[table]) if it.id in ids]
            assert [it.id for it in stock if it.tone and dungeon.tone not in it.tone] == []
            assert [it.id for it in stock if not it.assumes <= head.establishes] == []


def test_a_delve_poses_its_scenarios_mystery_once():
    delve = api.roll("delve", "one", scenario="ninety-first-bell", parts=2)
    (mystery,) = [level.mystery for level in delve.levels if level.mystery]
    assert mystery.question.prose == "What gave the last bell its note?"
