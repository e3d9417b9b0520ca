"""The jobs that make PDFs: a dungeon's booklet, its handouts, the rules and the test sheet."""

import hashlib
from collections.abc import Collection
from dataclasses import replace

from booklet import __version__
from booklet.errors import UserError
from booklet.inputs.settings import Handout, Settings
from booklet.jobs import names
from booklet.jobs.file_set import FileSet
from booklet.model import saved
from booklet.model.dungeon import Dungeon
from booklet.render import printing
from booklet.render.editions import handouts as handout_pages
from booklet.render.editions import printer, rules

STAMP_DIGITS = 20


def stamp(record: bytes, settings: Settings) -> str:
    """Kept in each PDF, to tell whether it is of this very dungeon, printed this very way."""
    how_printed = repr((settings, __version__)).encode()
    return hashlib.sha1(record + how_printed).hexdigest()[:STAMP_DIGITS]


def booklet(dungeon: Dungeon, settings: Settings, record: bytes | None = None) -> printing.Printed:
    """Its PDFs by the whole ending of each one's name, stamped, with the dungeon attached.

    Give `record` if its saved file has been written out already, which is slow.
    """
    record = record or saved.as_file(dungeon)
    printed = printing.print_dungeon(dungeon, settings, stamp(record, settings), record)
    files = {names.pdf_ending(settings, copy): data for copy, data in printed.files.items()}
    return replace(printed, files=files)


def handouts(dungeon: Dungeon, settings: Settings, wanted: Collection[Handout]) -> dict[str, bytes]:
    """Their PDFs by the ending of each one's name. The booklet's format does not bear on them."""
    sheet_settings = Settings(paper=settings.paper, ink=settings.ink, font=settings.font)
    layout = printing.layout_for(sheet_settings, "handout")
    documents = handout_pages.compose(dungeon, settings, wanted)
    if not documents:
        lacking = "battle maps" if "battle" in wanted else "pictures"
        raise UserError(
            f"'{dungeon.title}' has no floor plans, so it has no {lacking}. Ask for other handouts."
        )
    game = names.variant(Settings(stats=settings.stats))
    files = {}
    for name, document in documents.items():
        files[f"{game}-{name}.pdf"] = printing.reading_copy(document, layout)
    return files


def booklet_files(
    dungeon: Dungeon, settings: Settings, with_handouts: Collection[Handout] = ()
) -> FileSet:
    """The saved JSON, the reading copy, the copy to print and any handouts, in that order."""
    record = saved.as_file(dungeon)
    printed = booklet(dungeon, settings, record)
    by_ending = {".json": record} | printed.files
    if with_handouts:
        by_ending |= handouts(dungeon, settings, with_handouts)
    return FileSet.named(names.of_dungeon(dungeon), by_ending, printed.pages, printed.sheets)


def handout_files(dungeon: Dungeon, settings: Settings, wanted: Collection[Handout]) -> FileSet:
    """The handouts alone, for the same folder as the dungeon's booklet."""
    return FileSet.named(names.of_dungeon(dungeon), handouts(dungeon, settings, wanted))


def rules_files(seed: str, settings: Settings, level: int = 1) -> FileSet:
    """A booklet of the rules, with the party that the seed rolls."""
    printed = printing.print_document(rules.compose(seed, settings, level), settings)
    sort = "rules"
    if "party" in settings.changed():
        sort = f"rules-for-{settings.party}"
    if level > 1:
        sort += f"-level-{level}"
    by_ending = {f"-{copy}.pdf": data for copy, data in printed.files.items()}
    return FileSet.named(names.of_set(sort, seed, {}), by_ending, printed.pages, printed.sheets)


def test_sheet_files(settings: Settings) -> FileSet:
    """The one sheet that shows how a printer turns its paper."""
    sheet = printing.print_test_sheet(printer.test_sheet(), settings)
    return FileSet.named("test-sheet", {".pdf": sheet})
