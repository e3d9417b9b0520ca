"""batch."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from booklet.cli.app import command
from booklet.cli.options import Files, Kind, Pages, Printer, Reader, Rolling, settings_of
from booklet.errors import UserError

MOST_IN_A_STACK = 1000
INTERRUPTED = 130


@command(
    "batch crypt --count 20",
    "batch crypt --count 50 --format mini --seed gull",
    "batch dungeon --count 5 --edition solo",
)
def batch(
    *,
    kind: Kind,
    count: Annotated[int, typer.Option(min=1, max=MOST_IN_A_STACK, help="How many dungeons.")] = 10,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="How many cores to use.", show_default="all")] = None,
    rolling: Rolling,
    reader: Reader,
    pages: Pages,
    printer: Printer,
    files: Files,
) -> None:
    """Make a stack of different dungeons, and one file that prints them all."""
    settings, recipe, seed = settings_of(reader, pages, printer), rolling.recipe(kind), rolling.the_seed

    from rich.console import Console
    from rich.progress import track

    from booklet import shelf
    from booklet.cli import report
    from booklet.rolling import Roller

    Roller(recipe).roll(f"{seed}/1")  # a mistake that would spoil every member is told once, and at once
    folder: Path = files.output / shelf.name_of_stack(kind, seed, dict(recipe.pins), settings)
    shelf.make_folder(folder)
    report.advise("stack-seed", seed=seed)
    try:
        from booklet import stacks

        stack = stacks.Stack(recipe, seed, rolling.title, settings, folder, files.force)
        console = Console(stderr=True)
        making = stacks.make_members(stack, count, jobs or os.cpu_count() or 1)
        made = list(
            track(
                making,
                "Printing",
                total=count,
                console=console,
                transient=True,
                disable=not console.is_terminal,
            )
        )
        members = sorted((each for each in made if isinstance(each, stacks.Member)), key=lambda each: each.number)
        job, sheets = stacks.gather(stack, members) if members else ([], 0)
    except KeyboardInterrupt:
        report.advise("stopped", seed=shlex.quote(seed))
        raise typer.Exit(INTERRUPTED) from None
    report.written([*(path for member in members for path in member.paths), *job], files, job)
    if members:
        report.advise("stack-made", count=len(members), rules=settings.rules != "none")
        report.how_to_print(job, sheets, settings)
    if failures := sorted(f"{each.seed}: {each.reason}" for each in made if isinstance(each, stacks.Failure)):
        raise UserError(
            "\n".join([f"{len(failures)} of the {count} could not be made, and the stack goes without.", *failures])
        )
