"""The commands batch and voyage.

Imports are made with Ctrl-C held, since in a compiled library it comes out as an ImportError.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from booklet.cli.app import command
from booklet.cli.notices import tell_left_out
from booklet.cli.options import (
    Files,
    Pages,
    Printer,
    Reader,
    Tables,
    number_in,
    seed_from,
    settings_of,
)
from booklet.cli.rolling_options import Kind, Level, Rolling, Seed, Title, Tone, title_from
from booklet.inputs import limits
from booklet.inputs.quoting import command_line
from booklet.inputs.settings import Settings
from booklet.jobs import interrupts

if TYPE_CHECKING:
    from booklet.jobs.stacks import Stack

INTERRUPTED = 130  # the exit status

Cores = Annotated[
    int | None, number_in(limits.CORE_COUNTS, "How many cores to use.", show_default="all")
]


@contextmanager
def _stoppable(seed: str) -> Iterator[None]:
    """Tell the seed, and after Ctrl-C tell how to go on."""
    from booklet.cli import report

    try:
        report.advise("stack-seed", seed=seed)
        yield
    except KeyboardInterrupt:
        # A seed that cannot be quoted was typed, so the same command has it already.
        report.advise("stopped", seed_option=command_line(["--seed", seed]))
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[], None]]:
    """Gives the function that moves the bar on by one. Only a terminal shows it."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Printing", total=total)
        yield partial(progress.advance, task)


def _print_stack(stack: "Stack", settings: Settings, cores: int | None, files: Files) -> None:
    with _stoppable(stack.seed):
        with interrupts.held():
            from booklet.cli import report
            from booklet.jobs.stack_printing import print_stack

        with _progress_bar(len(stack.orders)) as advance:
            outcome = print_stack(
                stack, settings, files.output, force=files.force, cores=cores, after_each=advance
            )
        if outcome.members:
            report.written(outcome.paths, files, to_open=outcome.print_job)
            report.tell(outcome.advice(settings))
        outcome.raise_failures()


@command(
    "batch crypt --count 20",
    "batch crypt --count 50 --format mini --seed gull",
    "batch dungeon --count 5 --edition solo",
)
def batch(
    *,
    kind: Kind = None,
    count: Annotated[int, number_in(limits.STACK_COUNTS, "How many dungeons.")] = 10,
    jobs: Cores = None,
    rolling: Rolling,
    reader: Reader,
    pages: Pages,
    printer: Printer,
    files: Files,
) -> None:
    """Make a stack of different dungeons, and one file that prints them all."""
    settings = settings_of(reader, pages, printer)

    with interrupts.held():
        from booklet.jobs import stacks

    stack = stacks.plan(rolling.open_roller(kind), rolling.chosen_seed, count, rolling.title)
    _print_stack(stack, settings, jobs, files)


@command("voyage --count 8", "voyage --count 12 --edition solo --seed gull")
def voyage(
    *,
    count: Annotated[int, number_in(limits.VOYAGE_COUNTS, "How many dungeons.")] = 6,
    jobs: Cores = None,
    seed: Seed = None,
    title: Title = None,
    tone: Tone = None,
    level: Level = None,
    tables: Tables = None,
    reader: Reader,
    pages: Pages,
    printer: Printer,
    files: Files,
) -> None:
    """Make a campaign for a long trip: a region, a home town, and linked dungeons."""
    settings = settings_of(reader, pages, printer)
    seed = seed_from(seed)
    title = title_from(title or None)

    with interrupts.held():
        from booklet.content.own import open_library
        from booklet.jobs import voyage

    tell_left_out(open_library(tables or ()))
    stack = voyage.plan(seed, count, title, tables or (), level, tone and tone.lower())
    _print_stack(stack, settings, jobs, files)
