"""The rows gathered from a user's files, each checked for its shape and kept with its place."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import ValidationError

from booklet.content import checking, own_pictures
from booklet.content.library import table_named
from booklet.content.notices import Notice
from booklet.content.pasted_row import PastedRow
from booklet.content.rows import Row
from booklet.content.scenario_files import OTHERWISE, ScenarioRows
from booklet.content.scenario_rows import Scenario
from booklet.content.templates import BRACE, is_template, parsed
from booklet.errors import UserError, suggestion
from booklet.inputs import user_files

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MOST_ROWS = 10_000


class ScenarioRead(NamedTuple):
    """A scenario's rows in one of its truths."""

    path: Path
    scenario: Scenario
    truth: str
    rows: ScenarioRows
    sourced: list[checking.Sourced]


@dataclass
class Gathered:
    """What has been read so far."""

    rows: list[checking.Sourced] = field(default_factory=list)
    scenarios: list[ScenarioRead] = field(default_factory=list)
    replaced: set[str] = field(default_factory=set)
    notices: list[Notice] = field(default_factory=list)
    called: set[str] = field(default_factory=set)
    pasted: dict[int, PastedRow] = field(default_factory=dict)  # by their places in `rows`
    truths: tuple[str, ...] = ()  # if the rows are a scenario's

    def check_limit(self, count: int, path: Path) -> None:
        """Refuse a file whose `count` rows would be too many."""
        if len(self.rows) + count > MOST_ROWS:
            raise UserError(
                f"{path} takes your tables past {MOST_ROWS:,} rows, which is the limit. "
                "Use fewer at once."
            )

    def add(self, table: str, written: Any, source: str) -> None:
        """Check a row's fields against its table, and keep it."""
        shape = table_named(table).shape
        needs_name = "name" in shape.model_fields and shape.model_fields["name"].is_required()
        if needs_name and isinstance(written, dict) and written.get("name") == "":
            raise UserError(f"{source}: its name is empty. Write one, or remove the row.")
        try:
            self.rows.append(checking.Sourced(table, shape.model_validate(written), source))
        except ValidationError as error:
            fault = error.errors()[0]
            if slip := _slip_of_toml(fault, self.truths):
                raise UserError(f"{source}, {user_files.spelled(fault['loc'])}: {slip}") from None
            raise user_files.explained(error, shape, source) from None

    def add_from(self, path: Path, table: str, number: int, written: Any) -> Row:
        """The same for a row of a TOML file, where it is this `number` of its table, from 0."""
        source = source_at(path, table, number)
        written = own_pictures.with_artwork(written, table, path.parent, source)
        self.add(table, _with_name_as_typed(written), source)
        return self.rows[-1].row


def _slip_of_toml(fault: "ErrorDetails", truths: tuple[str, ...]) -> str | None:
    """The cause and the cure, where pydantic would tell only of a value of the wrong type."""
    sort, given, place = fault["type"], fault["input"], fault["loc"]
    if not place:
        return None
    if sort.endswith("_type") and isinstance(given, dict) and truths:
        # A field with a misspelt truth is left as a table, in place of one truth's value.
        known = [*truths, OTHERWISE]
        strays = [key for key in given if key not in known]
        if strays and (sort == "string_type" or len(strays) < len(given)):
            return f"its scenario has no truth '{strays[0]}'. {suggestion(strays[0], known)}"
    if sort == "tuple_type" and isinstance(given, dict):
        return "this is a list, even of one. Give its heading double brackets."
    if sort == "model_type" and isinstance(given, list):
        return "there is only one of these, and not a list. Give its heading single brackets."
    if sort == "string_pattern_mismatch" and place == ("id",):
        return f"'{given}' cannot be an id. Use only small letters, digits and hyphens."
    return None


def source_at(path: Path, *place: str | int) -> str:
    """A place in a TOML file, as a message names it."""
    return f"{path}, {user_files.spelled(place)}"


def _with_name_as_typed(row: Any) -> Any:
    """A name may hold a slot, but any other braces in it are just part of the name."""
    name = row.get("name") if isinstance(row, dict) else None
    if isinstance(name, str) and is_template(name):
        try:
            parsed(name)
        except ValueError:
            return row | {"name": name.replace("{", BRACE)}
    return row
