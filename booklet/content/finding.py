"""Finds the file and line of a row, from its id or from some of its words."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import rtoml

from booklet.content import own_scenarios, phrases
from booklet.content.catalogue import CATALOGUE, SCENARIO
from booklet.content.library import DATA, Library
from booklet.content.own import LARGEST_FILE, LONGEST_LINE
from booklet.errors import UserError
from booklet.inputs import user_files

_NEVER_PRINTED = {"id", "needs", "rules_out", "tags", "assumes", "establishes"}
_NEVER_PRINTED |= {"truth", "truths", "role", "holds", "gives", "requires", "leaves_out"}
_COMMENT_OR_STRING = re.compile(
    r"#.*"
    r'|"""(?:\\[\s\S]|[^\\])*?"{3,5}'
    r"|'''[\s\S]*?'{3,5}"
    r'|"(?:\\.|[^"\\\n])*"'
    r"|'[^'\n]*'"
)
_LINE_MARK = re.compile(r"(\d+)§")


class Found(NamedTuple):
    """A line of a row. A user's row may have no id."""

    file: str
    line: int
    table: str
    id: str
    text: str
    scenario: str = ""

    @property
    def row(self) -> str:
        """As a saved dungeon names it."""
        if self.scenario:
            return f"{self.scenario}/{self.id}"
        return f"{self.table}:{self.id}" if self.id else self.table

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: [{self.row}] {self.text}".rstrip()


class _Row(NamedTuple):
    start: Found  # where its id is
    texts: list[tuple[int, str]]  # each with its line


def _with_line_marks(toml: str) -> str:
    """With each string's line written at its start, since the TOML parser keeps no positions."""
    line, counted_to = 1, 0

    def marked(found: re.Match[str]) -> str:
        nonlocal line, counted_to
        written = found[0]
        if written.startswith("#"):
            return written
        line += toml.count("\n", counted_to, found.start())
        counted_to = found.start()
        quotes = 3 if written.startswith(('"""', "'''")) else 1
        return f"{written[:quotes]}{line}§{written[quotes:]}"

    return _COMMENT_OR_STRING.sub(marked, toml)


def _unmarked(text: str) -> tuple[int, str]:
    """The line and the text. A key without quotes has no mark, and so has line 0."""
    mark = _LINE_MARK.match(text)
    if not mark:
        return 0, text
    return int(mark[1]), text[mark.end() :]


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for field, each in value.items():
            if field not in _NEVER_PRINTED:
                yield from _strings_in(each)
    elif isinstance(value, list):
        for each in value:
            yield from _strings_in(each)


def _lines_of_keys(toml: str) -> dict[str, int]:
    """Where each key is first set, as in `key = ...` or `[table.key]`."""
    lines: dict[str, int] = {}
    for number, line in enumerate(toml.split("\n"), 1):
        key = re.match(r"\s*(?:\[[\w-]+\.)?([\w-]+)\s*[=\].]", line)
        if key:
            lines.setdefault(key[1], number)
    return lines


def _keyed_rows(toml: str, rows: Any) -> Iterator[tuple[int, str, Any]]:
    """Each row with its id and that id's line, whether the id is its key or a field."""
    if isinstance(rows, dict):
        key_lines = _lines_of_keys(toml)
        for key, row in rows.items():
            line, id = _unmarked(key)
            yield line or key_lines.get(id, 1), id, row
        return
    for row in rows:
        written = row.get("id", "") if isinstance(row, dict) else ""
        line, id = _unmarked(str(written))
        yield line, id, row


def _rows_in_toml(toml: str, file: str) -> Iterator[_Row]:
    marked = rtoml.loads(_with_line_marks(toml))
    tables = {_unmarked(key)[1]: rows for key, rows in marked.items()}
    tables.pop("replace", None)
    scenario = ""
    if SCENARIO.name in tables:
        tables = own_scenarios.with_double_brackets(tables)
        _line, scenario, _head = next(_keyed_rows(toml, tables[SCENARIO.name]))
    for table, rows in tables.items():
        for number, (line, id, row) in enumerate(_keyed_rows(toml, rows), 1):
            texts = [_unmarked(text) for text in _strings_in(row)]
            start = Found(file, line, table, id, "")
            if scenario and table in CATALOGUE and table != SCENARIO.name:
                line = line or min((at for at, _text in texts), default=1)
                start = Found(file, line, table, id or f"{table}-{number}", "", scenario)
            yield _Row(start, texts)


def _built_in_rows() -> Iterator[_Row]:
    # The files at the top are not tables.
    for path in sorted(DATA.glob("*/**/*.toml")):
        yield from _rows_in_toml(path.read_text(encoding="utf-8"), str(path))


def _own_rows(library: Library) -> Iterator[_Row]:
    """A pasted row is searched as it was understood, and is placed at its first line."""
    toml_files: dict[Path, None] = {}
    for table, rows in library.own.items():
        for row in rows:
            file, _, place = library.sources[id(row)].rpartition(", ")
            if Path(file).suffix.lower() == ".toml":
                toml_files[Path(file)] = None
                continue
            line = int(place.removeprefix("line "))
            fields = row.model_dump(mode="json", exclude_defaults=True)
            texts = [(line, text) for text in _strings_in(fields)]
            yield _Row(Found(file, line, table, "", ""), texts)
    for path in toml_files:
        toml = user_files.decode(user_files.read_bytes(path, LARGEST_FILE), path)
        yield from _rows_in_toml(toml, str(path))


def _by_id(rows: Iterable[_Row], wanted: str) -> Iterator[Found]:
    for start, texts in rows:
        if start.id and wanted in (start.id.lower(), start.row.lower()):
            first = phrases.wordings(texts[0][1])[0] if texts else ""
            yield start._replace(text=phrases.shown(first))


def _by_words(rows: Iterable[_Row], phrase: phrases.Phrase) -> list[Found]:
    """The lines that hold the phrase with the least of it put down to slots."""
    by_guesses: dict[int, list[Found]] = {}
    for start, texts in rows:
        for line, text in texts:
            for wording in phrases.wordings(text):
                guessed = phrase.guessed_letters(wording)
                if guessed is not None:
                    found = start._replace(line=line, text=phrases.shown(wording))
                    by_guesses.setdefault(guessed, []).append(found)
    return by_guesses[min(by_guesses)] if by_guesses else []


def find(typed: str, library: Library) -> list[Found]:
    """The rows with that id, and then the lines with those words. A user's rows come first."""
    phrase = phrases.Phrase(typed)
    if not phrase.words or len(typed) > LONGEST_LINE:
        raise UserError(
            f"Give a row's id, or some of its words, in at most {LONGEST_LINE:,} characters."
        )
    rows = [*_own_rows(library), *_built_in_rows()]
    with_id = list(_by_id(rows, typed.strip().lower()))
    named = {(found.file, found.row) for found in with_id}
    lines: dict[tuple[str, int, str], Found] = {}
    for found in _by_words(rows, phrase):
        if (found.file, found.row) not in named:
            lines.setdefault((found.file, found.line, found.row), found)
    return [*with_id, *lines.values()]
