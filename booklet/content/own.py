"""A user's own tables, read from TOML or pasted text. Every mistake is traced to its place."""

from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import rtoml

from booklet.content import checking, creatures, own_files, own_scenarios
from booklet.content.catalogue import CATALOGUE, ENCOUNTER, WANDERER
from booklet.content.library import Library, spelled_out, table_named
from booklet.content.meaning.from_text import patterns, row_from
from booklet.content.notices import Notice
from booklet.content.own_rows import MOST_ROWS, Gathered
from booklet.content.pasted import read_pasted
from booklet.content.rows import CreatureRow
from booklet.errors import UserError, suggestion
from booklet.inputs import user_files
from booklet.inputs.user_text import clean

LARGEST_FILE = 5_000_000  # bytes
_LONGEST_REASON = 300  # characters of the TOML parser's own message
LONGEST_LINE = 5_000
MOST_LINES = 10 * MOST_ROWS  # a row may have a name, a number and gaps on lines of their own


def _parsed_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        reason = " ".join(str(error).split())[:_LONGEST_REASON]
        raise UserError(
            f"{path} is not valid TOML: {reason}. Look for a missing quote, comma or bracket there."
        ) from None


def _check_are_rows(rows: Any, name: str, path: Path) -> None:
    if not isinstance(rows, list | dict) or not rows:
        raise UserError(
            f"{path}, {name}: this should be a table's rows. Start each row with [[{name}]]."
        )
    if isinstance(rows, list) or name == "phrase":
        return
    # Under single brackets each key is a row's id, and a line's row may be bare text.
    fields = table_named(name).shape.model_fields
    are_lines = name in CATALOGUE and "text" in fields and fields.keys().isdisjoint(rows)
    allowed = (dict, str) if are_lines else (dict,)
    if not all(isinstance(row, allowed) for row in rows.values()):
        raise UserError(f"{path}, [{name}]: a row needs double brackets. Write [[{name}]].")


def _read_toml(text: str, path: Path, into: Gathered) -> None:
    written = _parsed_toml(text, path)
    replaced = written.pop("replace", [])
    if not isinstance(replaced, list):
        replaced = [replaced]
    for name in replaced:
        if not isinstance(name, str) or name not in written:
            cure = suggestion(str(name), written)
            raise UserError(f"{path}, replace: this file has no rows for '{name}'. {cure}")
        into.replaced.add(name)
    if not written:
        raise UserError(
            f"{path} has no tables in it. Start from `booklet tables new`, or leave the file out."
        )
    is_scenario = own_scenarios.is_scenario(written, path)
    if is_scenario:
        own_scenarios.check_replaced(replaced, path)
        written = own_scenarios.with_double_brackets(written)
    of_scenario = {}
    for name, as_written in written.items():
        _check_are_rows(as_written, name, path)
        into.check_limit(len(as_written), path)
        rows = spelled_out(user_files.cleaned(as_written, str(path), (name,)))
        is_own_list = isinstance(rows[0], dict) and "text" in rows[0]
        if name not in CATALOGUE and not is_own_list:
            raise UserError(f"{path}: there is no table '{name}'. {suggestion(name, CATALOGUE)}")
        if is_scenario and name in CATALOGUE:
            of_scenario[name] = rows
            continue
        for number, row in enumerate(rows):
            into.add_from(path, name, number, row)
    if is_scenario:
        own_scenarios.read(of_scenario, path, into)


def _read_text(text: str, path: Path, name: str, into: Gathered) -> None:
    if name in CATALOGUE and name not in patterns():
        raise UserError(
            f"{path}: rows of '{name}' have too many parts for plain text. "
            f"Write them in TOML; see `booklet tables show {name}`."
        )
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise UserError(
            f"{path} has over {MOST_LINES:,} lines, which is the limit. Split it or shorten it."
        )
    lines = [clean(line, f"{path}, line {n}", LONGEST_LINE) for n, line in enumerate(lines, 1)]
    rows, left_out = read_pasted("\n".join(lines), str(path), name)
    into.notices += left_out
    into.check_limit(len(rows), path)
    for row in rows:
        try:
            written = row_from(row, name)
        except ValueError as error:
            raise UserError(f"{path}, line {row.line}: {error}") from None
        into.pasted[len(into.rows)] = row
        into.add(name, written, f"{path}, line {row.line}")


def _find_own_creatures(gathered: Gathered, own: dict[str, CreatureRow]) -> None:
    """Read again the rows that may mention a creature from a file that was read after theirs."""
    for place, pasted in gathered.pasted.items():
        table, _, source = gathered.rows[place]
        if own and table in (WANDERER.name, ENCOUNTER.name):
            again = Gathered()
            again.add(table, row_from(pasted, table, own), source)
            gathered.rows[place] = again.rows[0]


def _read(path: Path, into: Gathered, text_table: str | None = None) -> None:
    """`text_table` is the table that a list is for, whatever the file's name."""
    data = user_files.read_bytes(path, LARGEST_FILE)
    ending = path.suffix.lower()
    if ending not in own_files.ENDINGS:
        raise UserError(
            f"{path} is not a table file. "
            f"Save the table under a name that ends in {own_files.ENDINGS_IN_WORDS}."
        )
    text = user_files.decode(data, path)
    into.called |= own_files.lists_called(text)
    if ending == ".toml":
        _read_toml(text, path, into)
        return
    name, mode = own_files.name_and_mode(path)
    if text_table:
        name, mode = text_table, ""
    if mode not in ("", "replace"):
        raise UserError(
            f"{path}: name the file {name}{ending} to add to that table, "
            f"or {name}.replace{ending} to replace it."
        )
    if mode:
        into.replaced.add(name)
    _read_text(text, path, name, into)


def _leave_out(path: Path, into: Gathered) -> None:
    name = own_files.name_and_mode(path)[0]
    reason = f"there is no table '{name}', and no row calls it."
    if own_files.is_paperwork(path):
        reason = "its name says that it is not a table."
    elif get_close_matches(name, CATALOGUE, cutoff=0.75):
        reason += f" {suggestion(name, CATALOGUE)}"
    into.notices.append(Notice(str(path), 0, reason))


def _is_note(path: Path, given: Sequence[Path], called: set[str]) -> bool:
    """A file that was given by name is taken for a table, unless it is a README or the like."""
    if path in given and not own_files.is_paperwork(path):
        return False
    return own_files.may_be_a_note(path, called)


def _read_tables(paths: Sequence[Path], into: Gathered) -> None:
    found: dict[Path, None] = {}
    for each in dict.fromkeys(paths):
        listing = own_files.listing_of(each)
        found.update(dict.fromkeys(listing.files))
        into.notices += listing.skipped
    # A note in a folder is a list of the user's own only if some row calls it. Each file that is
    # read may call more of them, so the rest are looked at again until none is wanted.
    waiting = list(found)
    while True:
        notes = [path for path in waiting if _is_note(path, paths, into.called)]
        if len(notes) == len(waiting):
            break
        for path in waiting:
            if path not in notes:
                _read(path, into)
        waiting = notes
    for path in waiting:
        _leave_out(path, into)


def _read_encounters(given: Path, into: Gathered) -> None:
    listing = own_files.listing_of(given)
    into.notices += listing.skipped
    for path in listing.files:
        if path != given and own_files.is_paperwork(path):
            _leave_out(path, into)
        else:
            _read(path, into, ENCOUNTER.name)


def open_library(
    paths: Sequence[Path] = (), encounters: Path | None = None, asked_for: str = ""
) -> Library:
    """`asked_for` is a table that is wanted for its own sake, though no row may call it."""
    gathered = Gathered(called={asked_for})
    # Encounters are read first, as they may call lists that are among the tables.
    met = Gathered(called=gathered.called)
    if encounters:
        _read_encounters(encounters, met)
    _read_tables(paths, gathered)
    if encounters:
        gathered.check_limit(len(met.rows), encounters)
    own_creatures = creatures.by_name(each.row for each in gathered.rows + met.rows)
    _find_own_creatures(gathered, own_creatures)
    _find_own_creatures(met, own_creatures)
    rows, replaced = gathered.rows + met.rows, gathered.replaced | met.replaced
    own: dict[str, list[Any]] = {}
    for each in rows:
        own.setdefault(each.table, []).append(each.row)
    if encounters and ENCOUNTER.name not in own:
        raise UserError(f"{encounters} has no encounters. Start each with [[encounter]].")
    library = Library(own, frozenset(replaced))
    library.notices = (*gathered.notices, *met.notices)
    library.sources = {id(each.row): each.source for each in rows}
    called = own_scenarios.add_to(library, gathered.scenarios + met.scenarios)
    if rows:
        checking.check(library, rows, {asked_for, *called})
    return library
