"""The commands make, roll and render."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from booklet.cli.app import command
from booklet.cli.options import (
    Files,
    Only,
    Pages,
    Printer,
    Reader,
    SavedFile,
    number_in,
    settings_of,
)
from booklet.cli.rolling_options import Kind, Rolling
from booklet.inputs import limits
from booklet.inputs.settings import Handout, Settings, handouts_named

if TYPE_CHECKING:
    from booklet.model.dungeon import Dungeon

WithHandouts = Annotated[
    bool, typer.Option("--handouts", help="Print handouts too.", rich_help_panel="The pages")
]
Count = Annotated[int | None, number_in(limits.ROLL_COUNTS, "Roll a stack, one line a dungeon.")]
SaveAs = Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file.")]
ForceSave = Annotated[bool, typer.Option("--force", help="With --save: replace the file.")]


def _print_booklet(
    dungeon: "Dungeon",
    settings: Settings,
    files: Files,
    *,
    handouts: Sequence[Handout] = (),
    keep_json: bool = False,
) -> None:
    from booklet.cli import report
    from booklet.jobs import advice, make

    made = make.booklet_files(dungeon, settings, handouts)
    report.deliver(made, files, keep_json)
    report.tell([advice.what_was_made(dungeon, made.pages)])
    report.how_to_print(made, settings)
    if handouts:
        report.advise("handouts")


@command(
    "make",
    "make crypt --seed gull --paper letter",
    "make --tone grim",
    "make --scenario ninety-first-bell",
    "make dungeon --theme flooded --function prison --layout 4",
)
def make(
    *,
    kind: Kind = None,
    rolling: Rolling,
    reader: Reader,
    pages: Pages,
    handouts: WithHandouts = False,
    only: Only = None,
    printer: Printer,
    files: Files,
) -> None:
    """Roll a dungeon and print it. With no --seed, it is one that you have not made yet."""
    settings = settings_of(reader, pages, printer)
    wanted: Sequence[Handout] = ()
    if handouts or only:
        wanted = handouts_named(only or ())

    roller = rolling.open_roller(kind)
    seed = rolling.chosen_seed
    if rolling.seed is None:
        from booklet.jobs import scenarios

        seed = scenarios.fresh_seed(roller, scenarios.made_in(files.output))
    dungeon = roller.roll(seed, rolling.title)
    _print_booklet(dungeon, settings, files, handouts=wanted)


@command("roll crypt --save crypt.json", "roll dungeon --seed gull --count 20")
def roll(
    *,
    kind: Kind = None,
    count: Count = None,
    rolling: Rolling,
    save: SaveAs = None,
    force: ForceSave = False,
) -> None:
    """Roll only, and write the dungeon as JSON, to a file or to standard output."""
    roller = rolling.open_roller(kind)

    from booklet.jobs import roll

    if save:
        from booklet.cli import report

        roll.save(roller, rolling.chosen_seed, rolling.title, count, save, force)
        report.name_file(save)
    else:
        roll.stream(roller, rolling.chosen_seed, rolling.title, count, sys.stdout.buffer)


@command("render crypt.json --paper letter")
def render(
    *, file: SavedFile, reader: Reader, pages: Pages, printer: Printer, files: Files
) -> None:
    """Print a saved dungeon, just as it was saved or edited."""
    settings = settings_of(reader, pages, printer)

    from booklet.model import saved

    _print_booklet(saved.load(file), settings, files, keep_json=True)
