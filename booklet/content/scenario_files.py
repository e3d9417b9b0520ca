"""A scenario's file: its head, which is quick to read, and its rows as they stand in one truth."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, cast

import rtoml

from booklet.content.catalogue import SCENARIO, Table
from booklet.content.rows import Row
from booklet.content.scenario_rows import Scenario
from booklet.inputs.user_files import Place

R = TypeVar("R", bound=Row)

OTHERWISE = "otherwise"  # stands for every truth that a field does not name
_SECOND_TABLE = re.compile(r"^\[\[(?!scenario\]\])", re.MULTILINE)


@dataclass(frozen=True)
class ScenarioRows:
    """All the rows of one scenario in one of its truths, by the names of their tables."""

    tables: Mapping[str, tuple[Row, ...]] = field(default_factory=dict)

    def of(self, table: Table[R]) -> tuple[R, ...]:
        return cast(tuple[R, ...], self.tables.get(table.name, ()))

    def only(self, table: Table[R]) -> R:
        """For a table of which every scenario has just one row."""
        (row,) = self.of(table)
        return row

    def with_id(self, table: Table[R], id: str) -> R | None:
        return next((row for row in self.of(table) if row.id == id), None)


def read_head(path: Path) -> Scenario:
    """A built-in file starts with its head, so the rest need not be parsed."""
    head = _SECOND_TABLE.split(path.read_text(encoding="utf-8"), maxsplit=1)[0]
    return Scenario.model_validate(rtoml.loads(head)[SCENARIO.name][0])


class MissingTruthError(ValueError):
    def __init__(self, place: Place, truth: str) -> None:
        super().__init__(f"it says nothing for the truth '{truth}'. Add that, or `{OTHERWISE}`.")
        self.place = place


def _in_truth(written: Any, scenario: Scenario, truth: str, place: Place) -> Any:
    """Any field may be a table of truths, each with its own value. This keeps one of them."""
    if isinstance(written, list):
        return [_in_truth(it, scenario, truth, (*place, n)) for n, it in enumerate(written)]
    if not isinstance(written, dict):
        return written
    is_by_truth = written.keys() <= {*scenario.truths, OTHERWISE}
    if not written or not is_by_truth or place[-1] in ("names", "finds"):
        return {key: _in_truth(it, scenario, truth, (*place, key)) for key, it in written.items()}
    if truth not in written and OTHERWISE not in written:
        raise MissingTruthError(place, truth)
    return _in_truth(written.get(truth, written.get(OTHERWISE)), scenario, truth, place)


def _written_rows(
    tables: Mapping[str, list[Any]], scenario: Scenario, truth: str
) -> Iterator[tuple[str, int, Any]]:
    for name, rows in tables.items():
        for number, row in enumerate(rows):
            if not isinstance(row, dict):
                yield name, number, row  # whoever makes the row will say what is wrong with it
            elif row.get("truth", truth) == truth:
                fields = _in_truth(row, scenario, truth, (name, number))
                # It was written for this site, whether that is indoors or out.
                ours = {"scenario": scenario.id, "anywhere": True}
                yield name, number, {"id": f"{name}-{number + 1}"} | fields | ours


def rows_in_truth(
    tables: Mapping[str, list[Any]],
    scenario: Scenario,
    truth: str,
    make_row: Callable[[str, int, Any], Row],
) -> ScenarioRows:
    """`make_row` is given a table's name, a row's place in the file's list, and its fields."""
    made: dict[str, tuple[Row, ...]] = {}
    others = {name: rows for name, rows in tables.items() if name != SCENARIO.name}
    for name, number, fields in _written_rows(others, scenario, truth):
        made[name] = (*made.get(name, ()), make_row(name, number, fields))
    return ScenarioRows(made)
