"""Which scenario a dungeon has, if any. It is chosen before the layout, from its head alone."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple, cast

from booklet.content import catalogue
from booklet.content.catalogue import AESTHETIC, ENCOUNTER, FUNCTION, SCENARIO, Table
from booklet.content.library import Library
from booklet.content.rows import Row
from booklet.content.scenario_rows import Scenario
from booklet.dice import Dice
from booklet.errors import UserError, suggestion
from booklet.generate.picker import Picker
from booklet.inputs.kinds import KINDS, PINS, USUAL_KIND, kinds_with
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
LAYOUTS_WITH_STAIRS = ("4", "5", "6")  # a scenario that is about a tower needs a climb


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
    return [kind for kind in KINDS if _can_be(scenario, kind, {})]


def _is_usual_for(scenario: Scenario, kind: str, pins: Pins) -> bool:
    return scenario.function in functions_for(kind, pins) and scenario.suits(frozenset([kind]))


def _can_be(scenario: Scenario, kind: str, pins: Pins) -> bool:
    """A cave is dealt only for --site, but one that is asked for needs no such option."""
    if scenario.function == "cave" and kind == "delve":
        pins = {"site": "cave", **pins}
    return _is_usual_for(scenario, kind, pins)


def _unmet(scenario: Scenario, kind: str, pins: Pins) -> list[str]:
    """The pins that it does not meet."""
    has: dict[str, Iterable[str]] = {"tone": scenario.tone, "theme": scenario.themes}
    if len(functions_for(kind, pins)) > 1:
        has["function"] = [scenario.function]
    return [pin for pin, values in has.items() if pin in pins and pins[pin] not in values]


def _as_options(scenario: Scenario, pins: Iterable[str]) -> str:
    (tone,) = scenario.tone
    options = {
        "tone": f"--tone {tone}",
        "theme": f"--theme {' or '.join(scenario.themes)}",
        "function": f"--function {scenario.function}",
    }
    if scenario.function == "cave":
        options["function"] = "--site cave"
    return " ".join(options[pin] for pin in pins)


def scenario_named(library: Library, name: str) -> Scenario:
    """By its id or its title, in any case. Raises UserError, with the nearest, if there is none."""
    scenarios = library.rows(SCENARIO)
    known = {row.name.casefold(): row for row in scenarios} | {row.id: row for row in scenarios}
    asked = name.strip().casefold()
    if asked in known:
        return known[asked]
    nearest = [each for each in known if asked and asked in each]
    nearest = nearest or get_close_matches(asked, known, n=1)
    cure = "`booklet scenarios` lists them."
    if asked.endswith(".toml"):
        cure = "Give a scenario's file with --tables."
    elif nearest:
        cure = f"Did you mean '{known[nearest[0]].id}'? {cure}"
    raise UserError(f"There is no scenario '{name}'. {cure}")


def why_not(scenario: Scenario, kind: str, pins: Pins) -> str | None:
    """What keeps a scenario that is asked for from this dungeon, with the cure."""
    kinds = kinds_for(scenario)
    if not kinds:
        return f"'{scenario.id}' suits no kind. Change its `needs` or its `function`."
    if kind not in kinds:
        return f"'{scenario.id}' cannot be a {kind}. It can be: {', '.join(kinds)}."
    if not _can_be(scenario, kind, pins):
        return f"'{scenario.id}' cannot have --site {pins['site']}. Leave that out."
    if unmet := _unmet(scenario, kind, pins):
        options = " and ".join(f"--{pin}" for pin in unmet)
        return f"'{scenario.id}' has {_as_options(scenario, unmet)}. Leave out {options}."
    return None


def asked_for(library: Library, pins: Pins) -> list[Scenario]:
    """The scenario that is pinned, or else those that the user has brought."""
    if "scenario" in pins:
        return [scenario_named(library, pins["scenario"])]
    return [row for row in library.rows(SCENARIO) if library.is_own(row) and row.weight]


def usual_kind(library: Library, options: Pins) -> str:
    """For when none is given: the first that suits a scenario that is asked for.

    One that takes all of the options is preferred, so a tomb with --floors is a crypt.
    """
    suited = {kind for scenario in asked_for(library, options) for kind in kinds_for(scenario)}
    kinds = [kind for kind in KINDS if kind in suited] or [USUAL_KIND]
    of_some_kinds = {option for option in options if kinds_with(option)}
    return min(kinds, key=lambda kind: not of_some_kinds.issubset(KINDS[kind]))


def _fits(library: Library, scenario: Scenario, kind: str, pins: Pins) -> bool:
    suits = _can_be if library.is_own(scenario) else _is_usual_for
    is_dealt = scenario.weight > 0 and suits(scenario, kind, pins)
    return is_dealt and not _unmet(scenario, kind, pins)


def possible(library: Library, kind: str, pins: Pins) -> list[Scenario]:
    """Those that a single dungeon could have. If any of a user's own fit, it has one of them."""
    if "scenario" in pins:
        return asked_for(library, pins)
    fitting = [row for row in library.rows(SCENARIO) if _fits(library, row, kind, pins)]
    return list(filter(library.is_own, fitting)) or fitting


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
    suited = [it for it in picker.library.rows(SCENARIO) if _is_usual_for(it, kind, pins)]
    suited = [it for it in suited if it.weight]
    if not suited:
        return UserError(f"No scenario suits this {kind}. `booklet scenarios` lists them all.")
    suited.sort(key=lambda it: (len(_unmet(it, kind, pins)), it.id))
    nearest = [
        f"{it.id} ({_as_options(it, _unmet(it, kind, pins))})" for it in suited[:MOST_SUGGESTED]
    ]
    pinned = [pin for pin in ("site", "function", "theme", "tone") if pin in pins]
    asked = " ".join(f"--{pin} {pins[pin]}" for pin in pinned)
    return UserError(
        f"No scenario for a {kind} has {asked}. The nearest: {', '.join(nearest)}. "
        "Change the option in brackets, or leave it out."
    )


def _dealt(picker: Picker, kind: str, pins: Pins) -> Scenario | None:
    """A user's own comes first. Otherwise the function is dealt first, to keep the d4's odds."""
    library, decks = picker.library, picker.decks
    fitting = {row.id: row for row in library.rows(SCENARIO) if _fits(library, row, kind, pins)}

    def fits(row: Scenario) -> bool:
        return row.id in fitting

    def is_own(row: Scenario) -> bool:
        return library.is_own(row) and fits(row)

    def of_function(function: str) -> Callable[[Scenario], bool]:
        return lambda row: fits(row) and row.function == function

    if library.has_own(SCENARIO) and decks.has_fresh(SCENARIO, is_own):
        return decks.deal(SCENARIO, is_own)
    if _brings_own_story(picker, kind, pins):
        return None
    if not fitting:
        raise _refusal(picker, kind, pins)
    # A stack has no scenario twice while any is left, even if that bends the odds.
    functions = {row.function for row in fitting.values()}
    functions = {it for it in functions if decks.has_fresh(SCENARIO, of_function(it))}
    if len(functions) > 1:
        dealt = picker.deal(FUNCTION, lambda row: row.id in functions)
        return decks.deal(SCENARIO, of_function(dealt.id))
    return decks.deal(SCENARIO, fits)


def choose_scenario(picker: Picker, kind: str, pins: Pins) -> Scenario | None:
    """None if the user has brought a story of their own. Raises UserError for hopeless pins."""
    if "scenario" in pins:
        named = scenario_named(picker.library, pins["scenario"])
        if refusal := why_not(named, kind, pins):
            raise UserError(refusal)
        return picker.take(SCENARIO, named)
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
    if scenario.styles == ("tower",):
        fixed["layout"] = dice.stream("storeys").choice(LAYOUTS_WITH_STAIRS)
    return Chosen(picker.knowing(scenario.establishes), fixed | dict(pins))
