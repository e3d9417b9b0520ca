"""Checks on rows beyond their shape: slots exist, names refer to something, and calls end."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel

from booklet import dice
from booklet.content import catalogue, slots, templates
from booklet.content.catalogue import CATALOGUE, FIXED_TABLES, Table
from booklet.content.facts import facts_of
from booklet.content.library import Library, built_in, table_named
from booklet.content.method_rows import Section
from booklet.content.rows import Line, Row
from booklet.content.story_rows import Aesthetic, Body, History
from booklet.errors import UserError, suggestion
from booklet.inputs.kinds import KINDS
from booklet.inputs.user_files import Place, spelled
from booklet.model.rules import Mechanic, rule_shapes
from booklet.model.symbols import landmark_pictures, symbols
from booklet.model.symbols.grounds import grounds

_COUNTER_TABLES = ("depths", "journey")
# These fields of these tables are checked by `own_pictures`.
_DRAWN = ("picture", "figure", "cover")
_PICTURED_TABLES = ("creature", "body", "faction", "scenario")
_COUNTER_ROWS = 12
_FUNCTIONS = ("roll", "table", templates.ASKS_THE_GAME)


class Sourced(NamedTuple):
    """A row, and where it was written."""

    table: str
    row: Row
    source: str


def texts(thing: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every piece of text in a row, with its place. Texts in a list share their list's place."""
    if isinstance(thing, str):
        yield place, thing
    elif isinstance(thing, BaseModel):
        for name in sorted(thing.model_fields_set):
            yield from texts(getattr(thing, name), (*place, name))
    elif isinstance(thing, frozenset):
        yield from texts(tuple(sorted(thing)), place)
    elif isinstance(thing, tuple):
        for number, each in enumerate(thing):
            yield from texts(each, (*place, number) if isinstance(each, BaseModel) else place)


def _ids(library: Library, *tables: Table[Row]) -> set[str]:
    rows = [row for table in tables for row in (*built_in(table), *library.rows(table))]
    return {row.id for row in rows if row.id}


def _tags(library: Library) -> set[str]:
    """All that `needs` and `rules_out` can ask about."""
    tags = {*KINDS, "cave", "mystery", "scenario", *facts_of("site")}
    tags |= _ids(library, catalogue.AESTHETIC, catalogue.FUNCTION, catalogue.DELVE_THEME)
    for row in (*built_in(catalogue.HISTORY), *library.rows(catalogue.HISTORY)):
        assert isinstance(row, History)
        tags |= row.tags
    return tags


def _known_names(library: Library, field: str) -> Collection[str] | None:
    """What a field may name, if it is one that names something."""
    match field:
        case "needs" | "rules_out":
            return _tags(library)
        case "prop" | "props":
            return {*symbols("props"), *grounds()}
        case "picture":
            return {*landmark_pictures(), *grounds()}
        case "terrain":
            return _ids(library, catalogue.TERRAIN)
        case "delve_themes":
            return _ids(library, catalogue.DELVE_THEME)
        case "themes":
            return _ids(library, catalogue.AESTHETIC)
        case "like":
            return _ids(Library(), catalogue.AESTHETIC)
        case "emblem":
            return symbols("emblems")
        case "force":
            return _ids(library, catalogue.FORCE)
        case "spells":
            return {"any", *_ids(library, catalogue.LORE["spell"])}
        case "gain" | "brings" | "lore":
            return catalogue.LORE
        case "kind":
            return _ids(library, catalogue.TRAP_KIND)
        case "code":
            codes = {row.code for row in Library().rows(catalogue.LANDMARK)}
            codes |= {row.code for row in Library().rows(catalogue.FIXTURE)}
            return codes | _ids(library, catalogue.ROOM_CODE)
    return None


def _must_be_among(name: object, known: Collection[str], fault: str) -> None:
    if name not in known:
        raise ValueError(f"{fault}. {suggestion(str(name), known)}")


def _check_call(call: templates.Call, allowed: Collection[str], names: Collection[str]) -> None:
    """Raises ValueError for a slot or rule that could not be filled. `names` are the row's."""
    name, arguments = call
    if name in allowed:
        if arguments and name not in slots.NAME_SLOTS and name not in names:
            raise ValueError(f"'{name}' is not a name, so nothing can follow it in brackets.")
    elif name in rule_shapes():
        templates.rule_token(name, arguments)
    elif name not in _FUNCTIONS or not arguments:
        known = {*allowed, *rule_shapes()} if arguments else allowed
        _must_be_among(name, known, f"there is no slot '{name}' here")
    elif name == "roll":
        dice.parse(str(arguments[0]))
    elif name == templates.ASKS_THE_GAME:
        _must_be_among(arguments[0], get_args(Mechanic), f"no game has '{arguments[0]}'")


def _tables_called(
    text: str, allowed: Collection[str], names: Collection[str], lists: Collection[str]
) -> set[str]:
    """The tables that a text calls. Raises ValueError if any of it could not be filled."""
    called = set()
    for call in templates.calls_in(text):
        _check_call(call, allowed, names)
        if call.name == "table":
            (name,) = call.arguments
            _must_be_among(name, lists, f"there is no list '{name}' to call")
            called.add(str(name))
    return called


def _declared_names(library: Library, row: Row) -> set[str]:
    """The keys of the row's own names and its scenario's. Raises ValueError for a stray `truth`."""
    names = set(dict(row.names))
    truths: tuple[str, ...] = ()
    if row.scenario:
        scenario = library.row(catalogue.SCENARIO, row.scenario)
        names.update(dict(scenario.names))
        truths = scenario.truths
    if row.truth and not truths:
        raise ValueError("it has a `truth`, but its file has no scenario with `truths`. Add one.")
    if row.truth:
        _must_be_among(row.truth, truths, f"its scenario has no truth '{row.truth}'")
    return names


def _check_names(table: str, row: Row) -> None:
    if row.names and row.scenario:
        raise ValueError("a scenario's `names` all go in its first row. Move these there.")
    if row.names and table not in slots.TABLES_THAT_DECLARE_NAMES:
        tables = ", ".join(slots.TABLES_THAT_DECLARE_NAMES)
        raise ValueError(f"only rows of these tables may have `names`: {tables}. Remove it.")
    for key, _name in row.names:
        is_taken = key in slots.ALL_SLOTS or key in rule_shapes() or key in _FUNCTIONS
        if is_taken or not key.isidentifier():
            raise ValueError(
                f"'{key}' cannot be the key of a name. Use one plain word of your own."
            )


def _check_outside_a_scenario(row: Row) -> None:
    for place, text in texts(row):
        is_promised = place[-1] == "reward" and text in ("prize", "letter", "gift")
        is_in_a_step = place[-1] in ("gives", "requires") or (place[-1] == "ending" and place[:-1])
        if is_promised or is_in_a_step:
            raise ValueError(f"only a scenario's rooms may have this `{place[-1]}`. Remove it.")


def _check_row(library: Library, table: str, row: Row) -> None:
    """Raises ValueError for a row that its table's code could not use."""
    _check_names(table, row)
    if not row.scenario:
        _check_outside_a_scenario(row)
    if table in FIXED_TABLES:
        fault = f"rows of '{table}' can only be changed, by id, and none is '{row.id}'"
        _must_be_among(row.id, _ids(Library(), CATALOGUE[table]), fault)
    if isinstance(row, Aesthetic):
        is_built_in = Library().has_row(catalogue.AESTHETIC, row.id)
        if not (row.id and (row.like or is_built_in)):
            raise ValueError(
                'a new theme needs an `id`, and `like = "flooded"` or another built-in theme to '
                "fill its gaps."
            )
    if isinstance(row, Line) and table == "hiding-place" and "hidden" not in row.text:
        raise ValueError("it must say where the thing is. Put {{ hidden }} in it.")
    if isinstance(row, Section):
        least, most = dice.bounds(Library().row(catalogue.SECTION, row.id).rooms)
        if not all(least <= bound <= most for bound in dice.bounds(row.rooms)):
            raise ValueError(
                f"this section has space for {least} to {most} rooms. Use dice within that."
            )
    if isinstance(row, Body) and row.family:
        for powers in (catalogue.TIMED_POWER, catalogue.PLACE_POWER):
            families = {power.family for power in library.rows(powers)}
            fault = f"no {powers.name} has the family '{row.family}'. Write one, or borrow a family"
            _must_be_among(row.family, families, fault)


def _check_table(library: Library, table: str, called: Collection[str]) -> None:
    """Raises ValueError for a table that could not be rolled on."""
    rows = library.rows(table_named(table))
    if table not in called:
        _must_be_among(table, CATALOGUE, f"there is no table '{table}', and no row calls it")
    if table in FIXED_TABLES and library.is_replaced(CATALOGUE[table]):
        raise ValueError(f"'{table}' cannot be replaced whole. Change its rows by id.")
    if table in _COUNTER_TABLES and [row.weight for row in rows] != [1] * _COUNTER_ROWS:
        raise ValueError(
            "a counter table has twelve rows, one to a number. Give twelve, and replace the "
            f"table ({table}.replace.txt)."
        )
    if not any(row.weight for row in rows):
        raise ValueError(f"every row of '{table}' has weight 0. Give one a weight.")


def _check_calls_end(library: Library, rows: Sequence[Sourced], calls: dict[int, set[str]]) -> None:
    """A table can finish if one of its rows calls only tables that can. Any others are stuck."""
    stuck = {each.table for each in rows}

    def can_finish(name: str) -> bool:
        weighted = [row for row in library.rows(table_named(name)) if row.weight]
        return any(stuck.isdisjoint(calls.get(id(row), ())) for row in weighted)

    while freed := set(filter(can_finish, stuck)):
        stuck -= freed
    for table, _row, source in rows:
        if table in stuck:
            raise UserError(
                f"{source}: {', '.join(sorted(stuck))} would call each other for ever. "
                "Give one of them a row that calls nothing."
            )


def _as_user_error(error: ValueError, *where: str) -> UserError:
    fault = str(error)
    if not fault.endswith((".", "?")):
        fault += "."
    return UserError(f"{', '.join(filter(None, where))}: {fault}")


def _lists_that_can_be_called(library: Library) -> set[str]:
    names = (*CATALOGUE, *library.own)
    return {
        name for name in names if table_named(name).shape.model_fields.keys() & {"text", "name"}
    }


def check_rows(library: Library, rows: Sequence[Sourced]) -> dict[int, set[str]]:
    """Raise UserError at the first fault. Returns the tables that each row calls, by its id()."""
    known_names = cache(partial(_known_names, library))
    lists = _lists_that_can_be_called(library)
    calls: dict[int, set[str]] = {}
    for table, row, source in rows:
        place: Place = ()
        try:
            _check_row(library, table, row)
            names = _declared_names(library, row)
            for place, text in texts(row):
                field = str(place[-1])
                if field in _DRAWN and table in _PICTURED_TABLES:
                    continue
                # Only a row's own `kind` is a trap's. One further in is a way's, and is typed.
                known = None if field == "kind" and len(place) > 1 else known_names(field)
                if text and known is not None:
                    _must_be_among(text, known, f"'{text}' is not known")
                if templates.is_template(text):
                    allowed = slots.slots_for(table, field, bool(row.scenario)) | names
                    called = _tables_called(text, allowed, names, lists)
                    calls.setdefault(id(row), set()).update(called)
        except ValueError as error:
            raise _as_user_error(error, source, spelled(place)) from None
    return calls


def check(library: Library, rows: Sequence[Sourced], wanted: Collection[str] = ()) -> None:
    """Each row, and then each table. `wanted` are lists that none of these rows need call."""
    calls = check_rows(library, rows)
    called = set(wanted).union(*calls.values())
    first_sources = {each.table: each.source for each in reversed(rows)}
    for table, source in first_sources.items():
        try:
            _check_table(library, table, called)
        except ValueError as error:
            raise _as_user_error(error, source) from None
    _check_calls_end(library, rows, calls)
