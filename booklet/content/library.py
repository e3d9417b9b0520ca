"""The tables in play: the built-in ones, each read when first needed, and a user's own on top."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, cast

import rtoml

from booklet.content.catalogue import CATALOGUE, FIXED_TABLES, Table
from booklet.content.lottery import Lottery
from booklet.content.notices import Notice
from booklet.content.rows import Line, Row
from booklet.dice import Dice
from booklet.errors import UserError, suggestion
from booklet.model.text import digest

R = TypeVar("R", bound=Row)

DATA = Path(str(files(__package__) / "data"))
# A user's row that declares nothing may say either of these, so neither is contradicted.
_MIGHT_BE_SAID = frozenset({"underground", "corners"})


def spelled_out(written: Any) -> list[Any]:
    """Rows as tables of fields, however TOML lists them: in an array, by id or as bare text."""
    if not isinstance(written, dict):
        return [{"text": row} if isinstance(row, str) else row for row in written]
    rows = []
    for id, row in zip(written, spelled_out(written.values()), strict=True):
        rows.append({"id": id, **row} if isinstance(row, dict) else row)
    return rows


def files_of(name: str) -> list[Path]:
    """A table is the file of its name, or all the files under the folder of its name.

    Either lies in one of data's own folders, which group the tables by subject.
    """
    if name not in CATALOGUE:
        return []
    return sorted([*DATA.glob(f"*/{name}.toml"), *DATA.glob(f"*/{name}/**/*.toml")])


@cache
def built_in(table: Table[Row]) -> tuple[Row, ...]:
    rows = []
    for file in files_of(table.name):
        written = rtoml.loads(file.read_text(encoding="utf-8"))[table.name]
        rows += [table.shape.model_validate(row) for row in spelled_out(written)]
    return tuple(rows)


def table_named(name: str) -> Table[Row]:
    """A name that is not built in is a plain list of a user's own, for other rows to call."""
    return CATALOGUE.get(name) or Table(name, Line, "a list of your own")


def _ids_for(rows: Sequence[Row]) -> dict[int, str]:
    """An id for each of a user's rows, by its id(). One with none is known by what it says."""
    ids = {}
    seen: Counter[str] = Counter()
    for row in rows:
        if row.id:
            ids[id(row)] = row.id
            continue
        said = digest(json.dumps(row.model_dump(exclude_defaults=True), default=sorted))
        seen[said] += 1  # a row may be repeated, to make it likelier
        ids[id(row)] = f"own-{said}" if seen[said] == 1 else f"own-{said}-{seen[said]}"
    return ids


def _place_of(row: Row) -> tuple[str, str, bool]:
    """Two rows with the same place cannot both be in a table."""
    return row.scenario, row.id, row.outdoors


class Library:
    """Every table, as it stands once a user's rows are added to it or have replaced it."""

    def __init__(
        self, own: Mapping[str, Sequence[Row]] | None = None, replaced: frozenset[str] = frozenset()
    ) -> None:
        self.own = own or {}
        self.notices: tuple[Notice, ...] = ()  # the lines and files that were left out
        self.sources: dict[int, str] = {}  # where each of a user's rows was written, by its id()
        self._replaced = replaced
        self._own_ids: dict[int, str] = {}
        for rows in self.own.values():
            self._own_ids |= _ids_for(rows)
        # Each of these is by table, and is filled when first asked for.
        self._rows: dict[str, tuple[Row, ...]] = {}
        self._by_id: dict[str, dict[str, Row]] = {}
        self._lotteries: dict[str, Lottery[Row]] = {}
        self._has_outdoor_rows: dict[str, bool] = {}

    def has_own(self, table: Table[Row]) -> bool:
        return table.name in self.own

    def is_replaced(self, table: Table[Row]) -> bool:
        return table.name in self._replaced

    def is_own(self, row: Row) -> bool:
        return id(row) in self._own_ids

    def is_added(self, table: Table[Row], row: Row) -> bool:
        """Whether it is a user's, and no mere change to a built-in row."""
        if not self.is_own(row):
            return False
        if not row.id or self.is_replaced(table):
            return True
        return all(row.id != usual.id for usual in built_in(table))

    def id_of(self, row: Row) -> str:
        """Every row has one, though a user need not write it."""
        own_id = row.id or self._own_ids[id(row)]
        return f"{row.scenario}/{own_id}" if row.scenario else own_id

    def established_by(self, row: Row) -> frozenset[str]:
        """The facts that must be taken as true once the row is dealt."""
        if self.is_own(row) and "establishes" not in row.model_fields_set:
            return _MIGHT_BE_SAID
        return row.establishes

    def rows(self, table: Table[R]) -> tuple[R, ...]:
        if table.name not in self._rows:
            self._rows[table.name] = self._merged(table)
        return cast(tuple[R, ...], self._rows[table.name])

    def _merged(self, table: Table[Row]) -> tuple[Row, ...]:
        """A user's row takes the place of one with the same id, and the rest follow ours."""
        own = self.own.get(table.name, ())
        usual = built_in(table)
        if self.is_replaced(table):
            # A creature that does not roam is named by other tables, and so outlasts a replacement.
            usual = tuple(row for row in usual if not getattr(row, "roams", True))
        if not own:
            return usual
        unplaced = {_place_of(row): row for row in own if row.id}
        rows = [unplaced.pop(_place_of(row), row) for row in usual]
        rows += [row for row in own if not row.id or unplaced.get(_place_of(row)) is row]
        return tuple(rows)

    def has_outdoor_rows(self, table: Table[Row]) -> bool:
        if table.name not in self._has_outdoor_rows:
            self._has_outdoor_rows[table.name] = any(row.outdoors for row in self.rows(table))
        return self._has_outdoor_rows[table.name]

    def _index(self, table: Table[Row]) -> dict[str, Row]:
        """A row that others name can still be had when its table has been replaced."""
        if table.name not in self._by_id:
            rows = (*built_in(table), *self.rows(table))
            self._by_id[table.name] = {row.id: row for row in rows if row.id}
        return self._by_id[table.name]

    def has_row(self, table: Table[Row], id: str) -> bool:
        return id in self._index(table)

    def row(self, table: Table[R], id: str) -> R:
        known = self._index(table)
        if id not in known:
            raise UserError(f"The table '{table.name}' has no row '{id}'. {suggestion(id, known)}")
        return cast(R, known[id])

    def lottery(self, table: Table[R]) -> Lottery[R]:
        """Of all the table's rows that have any weight."""
        if table.name not in self._lotteries:
            self._lotteries[table.name] = self._lottery_of(self.rows(table))
        return cast(Lottery[R], self._lotteries[table.name])

    def _lottery_of(self, rows: Sequence[R]) -> Lottery[R]:
        rows = [row for row in rows if row.weight]
        return Lottery(rows, [self.id_of(row) for row in rows], [row.weight for row in rows])

    def roll(self, table: Table[R], dice: Dice, among: Sequence[R] | None = None) -> R:
        """A row by its weight, from the whole table or from `among` its rows."""
        if table.name in FIXED_TABLES:  # no row can come or go, so the method's real die is thrown
            rows = among or self.rows(table)
            return dice.weighted(rows, [row.weight for row in rows])
        if among and any(row.weight for row in among):
            return self._lottery_of(among).draw(dice)
        return self.lottery(table).draw(dice)
