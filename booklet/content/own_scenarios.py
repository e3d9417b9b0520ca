"""A user's scenario file: reading its rows in each truth, and checking that they are whole."""

from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from booklet.content import checking, scenario_checks
from booklet.content.catalogue import CATALOGUE, PLOT, ROOM, SCENARIO
from booklet.content.library import Library
from booklet.content.own_rows import Gathered, ScenarioRead, source_at
from booklet.content.scenario_files import MissingTruthError, rows_in_truth
from booklet.content.scenario_rows import Scenario
from booklet.errors import UserError, suggestion

STARTER = Path(str(files("booklet.examples") / "starter-scenario.toml"))


def is_scenario(written: dict[str, Any], path: Path) -> bool:
    """Whether a file's tables are a scenario's. Raises if they are, but for the head."""
    if SCENARIO.name in written:
        return True
    for table in (PLOT, ROOM):
        if table.name in written:
            raise UserError(
                f"{path}: rows of '{table.name}' belong in a scenario's file. Start the file with "
                "[[scenario]], or for a room of any dungeon write [[purpose]]."
            )
    return False


def with_double_brackets(written: dict[str, Any]) -> dict[str, Any]:
    """Most of a scenario's tables have one row, and so are often written as [plot]."""
    mended = dict(written)
    for name, rows in written.items():
        if name not in CATALOGUE or not isinstance(rows, dict):
            continue
        if not CATALOGUE[name].shape.model_fields.keys().isdisjoint(rows):
            mended[name] = [rows]
    return mended


def check_replaced(replaced: list[str], path: Path) -> None:
    """Only the table of scenarios can be, since the file's other rows never join their tables."""
    for name in replaced:
        if name != SCENARIO.name and name in CATALOGUE:
            raise UserError(
                f"{path}, replace: a scenario's rows of '{name}' are its alone, and come before "
                "stock ones. Remove `replace`, and list any stock rows to avoid in `leaves_out`."
            )


def _check_truths_of_rows(tables: dict[str, list[Any]], scenario: Scenario, path: Path) -> None:
    """A row with a misspelt `truth` would otherwise be left out of every dungeon, in silence."""
    for name, rows in tables.items():
        for number, row in enumerate(rows):
            if not isinstance(row, dict) or "truth" not in row:
                continue
            truth = row["truth"]
            where = source_at(path, name, number)
            if not isinstance(truth, str):
                raise UserError(f"{where}: a row has just one `truth`. Copy the row for another.")
            if truth not in scenario.truths:
                cure = suggestion(truth, scenario.truths)
                raise UserError(f"{where}: its scenario has no truth '{truth}'. {cure}")


def read(tables: dict[str, list[Any]], path: Path, into: Gathered) -> None:
    """Its head joins the scenario table, and its other rows are kept apart for each truth."""
    if len(tables[SCENARIO.name]) > 1:
        raise UserError(f"{path} has more than one scenario. Give each a file of its own.")
    scenario = into.add_from(path, SCENARIO.name, 0, tables[SCENARIO.name][0])
    assert isinstance(scenario, Scenario)
    for earlier in into.scenarios:
        if earlier.scenario.id == scenario.id:
            raise UserError(
                f"{path}: {earlier.path} has the scenario '{scenario.id}' too. Change one's id."
            )
    _check_truths_of_rows(tables, scenario, path)
    for truth in scenario.truths:
        made = Gathered(truths=scenario.truths)
        try:
            rows = rows_in_truth(tables, scenario, truth, partial(made.add_from, path))
        except MissingTruthError as error:
            raise UserError(f"{source_at(path, *error.place)}: {error}") from None
        into.scenarios.append(ScenarioRead(path, scenario, truth, rows, made.rows))


def add_to(library: Library, scenarios: list[ScenarioRead]) -> set[str]:
    """Check each, and give it to the library. Returns the lists that their rows call."""
    called: set[str] = set()
    for read in scenarios:
        called.update(*checking.check_rows(library, read.sourced).values())
        for fault in scenario_checks.faults(library, read.scenario, read.rows):
            raise UserError(f"{read.path}, when the truth is '{read.truth}': {fault}")
        library.own_scenarios[read.scenario.id, read.truth] = read.rows
    return called
