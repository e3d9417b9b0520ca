"""The command scenarios."""

import shutil
import sys
import textwrap
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from booklet.cli.app import command
from booklet.cli.notices import tell_left_out
from booklet.cli.options import Tables
from booklet.cli.rolling_options import Tone
from booklet.inputs import kinds

if TYPE_CHECKING:
    from booklet.jobs.scenarios import ScenarioListing

OnlyKind = Annotated[
    str | None,
    typer.Argument(
        metavar="KIND",
        help=f"Only those that can be made as one of: {', '.join(kinds.KINDS)}.",
        autocompletion=lambda: list(kinds.KINDS),
        show_default=False,
    ),
]
NARROWEST_PREMISE = 30  # columns


def _heading(listing: "ScenarioListing") -> str:
    return "Your own" if listing.is_own else listing.function.capitalize()


def _line(listing: "ScenarioListing", id_width: int) -> str:
    """A terminal gets it wrapped, with the premise kept in its column."""
    start = f"{listing.id:{id_width}}  {listing.tone:7}  "
    rest = f"{listing.premise} ({', '.join(listing.kinds)})"
    if not sys.stdout.isatty():
        return start + rest
    width = max(shutil.get_terminal_size().columns - 1, len(start) + NARROWEST_PREMISE)
    return textwrap.fill(rest, width, initial_indent=start, subsequent_indent=" " * len(start))


@command("scenarios", "scenarios crypt --tone grim")
def scenarios(*, kind: OnlyKind = None, tone: Tone = None, tables: Tables = None) -> None:
    """List the adventures, with no spoilers: id, tone, premise and the kinds that each can be."""
    from booklet.content.own import open_library
    from booklet.jobs.scenarios import listings

    library = open_library(tables or ())
    tell_left_out(library)
    found = listings(library, kind and kind.lower(), tone and tone.lower())
    if not found:
        typer.echo("There are none of that kind and tone.", err=True)
        return
    id_width = max(len(listing.id) for listing in found)
    # Headings go to standard error, so that a script reads one line a scenario.
    for heading, group in groupby(found, _heading):
        typer.echo(heading, err=True)
        for listing in group:
            typer.echo(_line(listing, id_width))
        typer.echo(err=True)
    typer.echo(f"Make one with: booklet make --scenario {found[0].id}", err=True)
