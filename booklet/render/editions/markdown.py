"""A document's blocks as Markdown. Pictures and page numbers are left out."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from booklet.render.editions import markup
from booklet.render.editions.blocks import Block, Cover, Document, Entry, Para, Table

_SPECIAL = re.compile(r"([\\`*_\[\]<>|#$&~{}])")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+=.)])(?=\s|\2|$)")
_PAGE = f"{markup.PAGE}[^{markup.END}]*{markup.END}"
_PAGE_REFERENCE = re.compile(f"{markup.NO_BREAK}(?:p\\.{_PAGE}|{markup.BOLD}{_PAGE}{markup.BOLD})")
_ONLY_FOR_PAPER = ("caption", "contents-heading", "contents")  # styles
_PREFIX_FOR_STYLE = {
    "title": "# ",
    "back-title": "## ",
    "warning": "## ",
    "room": "### ",
    "subhead": "### ",
    "bullet": "- ",
    "step": "  - ",
    "inner-step": "    - ",
    "under-bullet": "  ",
    "under-step": "    ",
    "under-inner-step": "      ",
    "trick": "> - ",
    "line-trick": "- ",
    "choice": "- ",
    "stats": "> ",
    "boxes": "> ",
    "quote": "> ",
}


def as_markdown(document: Document) -> str:
    """Its sections and its back cover, without the forms that only fill paper."""
    sections = list(document.sections)
    if document.back:
        sections.append(document.back)
    paragraphs: list[str] = []
    for section in sections:
        if section.title:
            paragraphs.append(f"## {inline(section.title)}")
        paragraphs += _paragraphs([*section.head, *section.body])
    return "\n\n".join(paragraphs) + "\n"


def inline(text: str) -> str:
    """Marked-up text as one line of Markdown, in which none of its own words can be markup."""
    spans = markup.spans(_PAGE_REFERENCE.sub("", text))
    line = ""
    for (bold, italic), run in groupby(spans, key=lambda span: (span.bold, span.italic)):
        escaped = _SPECIAL.sub(r"\\\1", "".join(span.text for span in run))
        if bold:
            line += _emphasised(escaped, "**")
        elif italic:
            line += _emphasised(escaped, "*")
        else:
            line += escaped
    line = " ".join(line.replace("\t", " · ").split())
    return _OPENS_A_LIST.sub(r"\1\\\2", line.removesuffix(" ·"))


def _emphasised(text: str, mark: str) -> str:
    """Markdown wants the marks inside any spaces at the ends."""
    core = text.strip()
    return text.replace(core, f"{mark}{core}{mark}", 1) if core else text


def _paragraphs(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Para() if block.text and block.style not in _ONLY_FOR_PAPER:
                yield _PREFIX_FOR_STYLE.get(block.style, "") + inline(block.text)
            case Table() if block.style not in _ONLY_FOR_PAPER:
                yield _table(block)
            case Cover():
                yield from _paragraphs(block.parts)
            case Entry():
                yield from _entry(block)


def _entry(entry: Entry) -> Iterator[str]:
    parts = list(entry.parts)
    if entry.label:
        yield f"### {inline(entry.label)}"
        first = parts[0]
        if isinstance(first, Para) and first.style == "room":  # one heading is enough
            parts[0] = Para(markup.bold(first.text))
    yield from _paragraphs(parts)


def _table(table: Table) -> str:
    columns = len(table.shares)
    blank = [" "] * columns
    rows = [list(map(inline, row)) for row in table.rows]
    if not table.header:  # Markdown's tables must have one
        rows.insert(0, blank)
    rows.insert(1, ["---"] * columns)
    rows += [blank] * max(table.blank_rows, 0)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)
