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


def _written_in(path: Path, table: Table[Row]) -> list[Any]:
    """As the file has them, with every truth."""
    written = rtoml.loads(user_files.decode(user_files.read_bytes(path, LARGEST_FILE), path))
    return spelled_out(own_scenarios.with_double_brackets(written).get(table.name, []))


def count_rows(library: Library, table: Table[Row]) -> int:
    """For a table that only scenarios have, this is the count in all of their files."""
    if table.name not in ONLY_IN_SCENARIOS:
        return len(library.rows(table))
    paths = [_file_of(library, scenario) for scenario in library.rows(SCENARIO)]
    return sum(len(_written_in(path, table)) for path in paths)


def scenario_as_toml(library: Library, table: Table[Row], scenario: Scenario) -> str:
    """One scenario's rows of the table."""
    rows = _written_in(_file_of(library, scenario), table)
    if not rows:
        raise UserError(f"'{scenario.id}' has no rows of '{table.name}'. Leave out --scenario.")
    return rtoml.dumps({table.name: rows})


def as_toml(library: Library, table: Table[Row]) -> str:
    """Rooms and plots are the user's own or else the starter's, as the rest would be spoilers."""
    if table.name not in ONLY_IN_SCENARIOS:
        rows = [row.model_dump(mode="json", exclude_defaults=True) for row in library.rows(table)]
        return as_template(rtoml.dumps({table.name: rows}, none_value=None))
    paths = [_file_of(library, row) for row in library.rows(SCENARIO) if library.is_own(row)]
    rows = [row for path in paths or [own_scenarios.STARTER] for row in _written_in(path, table)]
    whose = "your scenarios" if paths else "the starter scenario"
    comment = f"# From {whose}. For another's, add --scenario NAME.\n"
    return comment + rtoml.dumps({table.name: rows})
