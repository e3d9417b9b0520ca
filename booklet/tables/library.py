"""The tables in play, each read and checked when it is first needed."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar, cast

import rtoml

from booklet.dice import Dice
from booklet.errors import UserError, suggestion
from booklet.tables.catalogue import Table
from booklet.tables.rows import Row

R = TypeVar("R", bound=Row)


def spelled_out(written: Any) -> list[Any]:
    """Rows as tables of fields, from any of the ways TOML can list them: by id, or as bare text."""
    if isinstance(written, dict):
        return [{"id": id, **row} for id, row in zip(written, spelled_out([*written.values()]), strict=True)]
    return [{"text": row} if isinstance(row, str) else row for row in written]


def _files_of(name: str) -> Iterator[Traversable]:
    data = files("booklet.tables") / "data"
    if (data / name).is_dir():
        yield from sorted((data / name).iterdir(), key=lambda file: file.name)
    else:
        yield data / f"{name}.toml"


@cache
def _built_in(table: Table[Row]) -> tuple[Row, ...]:
    return tuple(
        table.shape.model_validate(row)
        for file in _files_of(table.name)
        for row in spelled_out(rtoml.loads(file.read_text(encoding="utf-8"))[table.name])
    )


class Library:
    def __init__(self) -> None:
        self._by_id: dict[str, dict[str, Row]] = {}

    def rows(self, table: Table[R]) -> tuple[R, ...]:
        return cast(tuple[R, ...], _built_in(table))

    def row(self, table: Table[R], id: str) -> R:
        if table.name not in self._by_id:
            self._by_id[table.name] = {row.id: row for row in self.rows(table) if row.id}
        known = self._by_id[table.name]
        if id not in known:
            raise UserError(f"The table '{table.name}' has no row '{id}'. {suggestion(id, known)}")
        return cast(R, known[id])

    def roll(self, table: Table[R], dice: Dice) -> R:
        rows = self.rows(table)
        return dice.weighted(rows, [row.weight for row in rows])
