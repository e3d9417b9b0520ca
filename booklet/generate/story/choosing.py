"""Which scenario a dungeon has, if any. It is chosen before the layout, from its head alone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple, cast

from booklet.content import catalogue
from booklet.content.catalogue import AESTHETIC, ENCOUNTER, FUNCTION, SCENARIO, Table
from booklet.content.rows import Row
from booklet.content.scenario_rows import Scenario
from booklet.dice import Dice
from booklet.errors import UserError, suggestion
from booklet.generate.picker import Picker
from booklet.inputs.kinds import KINDS, PINS
from booklet.model.base import Tone

STOCK_TONE: Tone = "wry"  # that of the histories and monsters that belong to no scenario
MOST_SUGGESTED = 3
# A user's rows of these tables would have no place in a scenario, which has its own.
_STORY_TABLES: tuple[Table[Row], ...] = (
    catalogue.HISTORY,
    catalogue.BODY,
    catalogue.TIMED_POWER,
    catalogue.PLACE_POWER,
    catalogue.FACTION,
    catalogue.PRIZE,
    catalogue.HOOK,
    catalogue.THREAD,
)
_ROOM_TABLES: tuple[Table[Row], ...] = (catalogue.PURPOSE, catalogue.TELLING, catalogue.LANDMARK)

Pins = Mapping[str, str]


class Chosen(NamedTuple):
    picker: Picker  # within the scenario
    pins: Pins  # with those that the scenario fixes


def functions_for(kind: str, pins: Pins) -> tuple[str, ...]:
    """What a scenario must have been built for, to be a dungeon of this kind."""
    if kind == "crypt":
        return ("tomb",)
    if kind == "journey":
        return ("country",)
    if pins.get("site") in ("cave", "lair"):
        return ("cave",)
    return tuple(map(str, PINS["function"]))


def kinds_for(scenario: Scenario) -> list[str]:
    """Those that it can be made as."""
    pins = {"site": "cave"} if scenario.function == "cave" else {}
    kinds = ["delve"] if pins else KINDS
    return [kind for kind in kinds if _suits_kind(scenario, kind, pins)]


def _suits_kind(scenario: Scenario, kind: str, pins: Pins) -> bool:
    return scenario.function in functions_for(kind, pins) and scenario.suits(frozenset([kind]))


def _unmet(scenario: Scenario, kind: str, pins: Pins) -> list[str]:
    """The pins that it does not meet."""
    has: dict[str, Iterable[str]] = {"tone": scenario.tone, "theme": scenario.themes}
    if len(functions_for(kind, pins)) > 1:
        has["function"] = [scenario.function]
    return [pin for pin, values in has.items() if pin in pins and pins[pin] not in values]


def _as_options(scenario: Scenario, pins: Iterable[str]) -> str:
    (tone,) = scenario.tone
    values = {"tone": tone, "theme": scenario.themes[0], "function": scenario.function}
    return " ".join(f"--{pin} {values[pin]}" for pin in pins)


def _named(picker: Picker, kind: str, pins: Pins) -> Scenario:
    by_id = {row.id: row for row in picker.library.rows(SCENARIO)}
    by_name = {row.name.casefold(): row for row in by_id.values()}
    asked = pins["scenario"].strip().casefold()
    scenario = by_id.get(asked) or by_name.get(asked)
    if not scenario:
        nearest = get_close_matches(asked, by_id, n=1)
        cure = suggestion(asked, nearest) if nearest else "`booklet scenarios` lists them."
        raise UserError(f"There is no scenario '{pins['scenario']}'. {cure}")
    kinds = kinds_for(scenario)
    if kind not in kinds:
        raise UserError(f"'{scenario.id}' cannot be a {kind}. Make it as a {' or '.join(kinds)}.")
    if "site" in pins and not _suits_kind(scenario, kind, pins):
        raise UserError(f"'{scenario.id}' cannot have --site {pins['site']}. Leave that out.")
    if unmet := _unmet(scenario, kind, pins):
        options = " and ".join(f"--{pin}" for pin in unmet)
        raise UserError(f"'{scenario.id}' has {_as_options(scenario, unmet)}. Leave out {options}.")
    return picker.take(SCENARIO, scenario)


def _brings_own_story(picker: Picker, kind: str, pins: Pins) -> bool:
    """Whether the user's tables call for a story that is put together from separate rows."""
    library = picker.library
    if not library.own:
        return False
    if library.has_own(ENCOUNTER) or any(map(library.is_replaced, _ROOM_TABLES + _STORY_TABLES)):
        return True
    own_themes = [row.id for row in picker.suited(AESTHETIC) if library.is_own(row)]
    if own_themes and pins.get("theme", own_themes[0]) in own_themes:
        return True

    functions = [pins["function"]] if "function" in pins else functions_for(kind, pins)
    themes = [pins["theme"]] if "theme" in pins else [row.id for row in picker.suited(AESTHETIC)]
    could_be = {kind, *functions, *themes}

    def is_due(row: Row) -> bool:
        is_in_place = row.anywhere or row.outdoors == picker.outdoors
        is_wanted = not row.needs or not row.needs.isdisjoint(could_be)
        return library.is_own(row) and is_in_place and is_wanted

    tables = [*_STORY_TABLES, catalogue.MYSTERY] if kind == "delve" else _STORY_TABLES
    return any(picker.decks.has_fresh(it, is_due) for it in tables if library.has_own(it))


def _refusal(picker: Picker, kind: str, pins: Pins) -> UserError:
    themes = [row.id for row in picker.suited(AESTHETIC)]
    if pins.get("theme", themes[0]) not in themes:
        theme = pins["theme"]
        return UserError(f"There is no theme '{theme}' for a {kind}. {suggestion(theme, themes)}")
    possible = [it for it in picker.library.rows(SCENARIO) if _suits_kind(it, kind, pins)]
    possible.sort(key=lambda it: (len(_unmet(it, kind, pins)), it.id))
    nearest = [
        f"{it.id} ({_as_options(it, _unmet(it, kind, pins))})" for it in possible[:MOST_SUGGESTED]
    ]
    asked = " ".join(f"--{pin} {pins[pin]}" for pin in ("function", "theme", "tone") if pin in pins)
    return UserError(
        f"No scenario for a {kind} has {asked}. The nearest are {', '.join(nearest)}. "
        "Leave out one of those options, or name one of these with --scenario."
    )


def _dealt(picker: Picker, kind: str, pins: Pins) -> Scenario | None:
    """A user's own comes first. Otherwise the function is dealt first, to keep the d4's odds."""
    library = picker.library

    def fits(row: Scenario) -> bool:
        return bool(row.weight) and _suits_kind(row, kind, pins) and not _unmet(row, kind, pins)

    def is_own(row: Scenario) -> bool:
        return library.is_own(row) and fits(row)

    if library.has_own(SCENARIO) and picker.decks.has_fresh(SCENARIO, is_own):
        return picker.decks.deal(SCENARIO, is_own)
    if _brings_own_story(picker, kind, pins):
        return None
    functions = {row.function for row in library.rows(SCENARIO) if fits(row)}
    if not functions:
        raise _refusal(picker, kind, pins)
    if len(functions) > 1:
        dealt = picker.deal(FUNCTION, lambda row: row.id in functions)
        return picker.decks.deal(SCENARIO, lambda row: fits(row) and row.function == dealt.id)
    return picker.decks.deal(SCENARIO, fits)


def choose_scenario(picker: Picker, kind: str, pins: Pins) -> Scenario | None:
    """None if the user has brought a story of their own. Raises UserError for hopeless pins."""
    if "scenario" in pins:
        return _named(picker, kind, pins)
    scenario = _dealt(picker, kind, pins)
    return scenario and picker.take(SCENARIO, scenario)


def within(scenario: Scenario | None, picker: Picker, dice: Dice, pins: Pins) -> Chosen:
    """Roll the scenario's truth, and read the rest of its file."""
    if not scenario:
        return Chosen(replace(picker, tone=cast(Tone, pins.get("tone", STOCK_TONE))), pins)
    truth = dice.stream("truth").choice(scenario.truths)
    (tone,) = scenario.tone
    picker = replace(
        picker,
        scenario=scenario,
        truth=truth,
        tone=tone,
        scenario_rows=picker.library.scenario_rows(scenario, truth),
    )
    fixed = {"theme": dice.stream("theme").choice(scenario.themes)}
    if scenario.function == "cave":
        fixed["site"] = "cave"
    elif scenario.function != "country":
        fixed["function"] = scenario.function
    return Chosen(picker.knowing(scenario.establishes), fixed | dict(pins))
