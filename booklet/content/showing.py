"""A table's rows as TOML, for a user to copy and change."""

from pathlib import Path
from typing import Any

import rtoml

from booklet.content import own_scenarios
from booklet.content.catalogue import PLOT, ROOM, SCENARIO, Table
from booklet.content.library import Library, scenario_files, spelled_out
from booklet.content.own import LARGEST_FILE
from booklet.content.rows import Row
from booklet.content.scenario_rows import Scenario
from booklet.content.templates import as_template
from booklet.errors import UserError
from booklet.inputs import user_files

ONLY_IN_SCENARIOS = (PLOT.name, ROOM.name)


def _file_of(library: Library, scenario: Scenario) -> Path:
    if library.is_own(scenario):
        return Path(library.sources[id(scenario)].rpartition(", ")[0])
    return scenario_files()[scenario.id]


def _text_of(path: Path) -> str:
    return user_files.decode(user_files.read_bytes(path, LARGEST_FILE), path)


def _written_in(path: Path, table: Table[Row]) -> list[Any]:
    """As the file has them, with every truth."""
    written = rtoml.loads(_text_of(path))
    return spelled_out(own_scenarios.with_double_brackets(written).get(table.name, []))


def count_rows(library: Library, table: Table[Row]) -> int:
    """For a table that only scenarios have, this is the count in all of their files."""
    if table.name not in ONLY_IN_SCENARIOS:
        return len(library.rows(table))
    paths = [_file_of(library, scenario) for scenario in library.rows(SCENARIO)]
    return sum(len(_written_in(path, table)) for path in paths)


def _from_file(path: Path, table: Table[Row]) -> str:
    """A head is no use without its other rows, so for that the whole file is shown."""
    if table == SCENARIO:
        return _text_of(path)
    rows = _written_in(path, table)
    if not rows:
        raise UserError(f"That scenario has no rows of '{table.name}'. Leave out --scenario.")
    return rtoml.dumps({table.name: rows})


def scenario_as_toml(library: Library, table: Table[Row], scenario: Scenario) -> str:
    """One scenario's rows of the table."""
    return _from_file(_file_of(library, scenario), table)


def as_toml(library: Library, table: Table[Row]) -> str:
    """A scenario's tables show the user's own or else the starter's, to spoil no other."""
    if table.name not in (SCENARIO.name, *ONLY_IN_SCENARIOS):
        rows = [row.model_dump(mode="json", exclude_defaults=True) for row in library.rows(table)]
        return as_template(rtoml.dumps({table.name: rows}, none_value=None))
    own = next(filter(library.is_own, library.rows(SCENARIO)), None)
    path = _file_of(library, own) if own else own_scenarios.STARTER
    whose = f"'{own.id}'" if own else "the starter scenario"
    return f"# From {whose}. For another, add --scenario NAME.\n{_from_file(path, table)}"
