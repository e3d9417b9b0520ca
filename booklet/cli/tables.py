"""tables list, show, find, roll, check and new."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from booklet.cli.app import Group, app, command
from booklet.cli.notices import tell_left_out
from booklet.cli.options import Tables, dungeon_option, seed_from
from booklet.errors import UserError, suggestion

if TYPE_CHECKING:
    from booklet.content.catalogue import Table
    from booklet.content.library import Library
    from booklet.content.rows import Row

group = typer.Typer(cls=Group, no_args_is_help=True, rich_markup_mode="rich")
app.add_typer(group, name="tables", help="Explore the tables, and check your own.")

Name = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table's name, from booklet tables list.")
]
OfScenario = Annotated[
    str | None, dungeon_option("Show this scenario's rows, spoilers and all.", metavar="NAME")
]
TRIALS = 3  # dungeons of each kind that `check` rolls
LONGEST_THEME_NAME = 40


def _opened(name: str, paths: list[Path] | None) -> tuple["Library", "Table[Row]"]:
    from booklet.content.catalogue import CATALOGUE
    from booklet.content.library import table_named
    from booklet.content.own import open_library

    library = open_library(paths or (), asked_for=name)
    known = {*CATALOGUE, *library.own}
    if name not in known:
        raise UserError(f"There is no table '{name}'. {suggestion(name, known)}")
    tell_left_out(library)
    return library, table_named(name)


@command("tables list", on=group, name="list")
def list_tables(*, tables: Tables = None) -> None:
    """List every table, with its count of rows and the sorts of file that it can be written in."""
    from booklet.content.catalogue import CATALOGUE
    from booklet.content.library import table_named
    from booklet.content.meaning.from_text import patterns
    from booklet.content.own import open_library
    from booklet.content.showing import count_rows

    library = open_library(tables or ())
    tell_left_out(library)
    for name in sorted({*CATALOGUE, *library.own}):
        table = table_named(name)
        forms = "toml txt md csv tsv" if name in patterns() or name not in CATALOGUE else "toml"
        yours = f" ({len(library.own[name])} yours)" if name in library.own else ""
        typer.echo(f"{name:21}{count_rows(library, table):5}  {forms:20} {table.about}{yours}")


@command(
    "tables show trap",
    "tables show treasure --tables mine",
    "tables show room --scenario ninety-first-bell",
    on=group,
)
def show(*, name: Name, scenario: OfScenario = None, tables: Tables = None) -> None:
    """Write a table's rows as TOML, ready to copy and change."""
    from booklet.content import showing

    library, table = _opened(name, tables)
    if scenario is None:
        toml = showing.as_toml(library, table)
    else:
        from booklet.generate.story.choosing import scenario_named

        toml = showing.scenario_as_toml(library, table, scenario_named(library, scenario))
    typer.echo(toml.encode())


@command('tables find "melted like candle wax"', "tables find carboy --tables mine", on=group)
def find(
    *,
    text: Annotated[
        list[str],
        typer.Argument(metavar="TEXT", help="Words as they were printed, or a row's id."),
    ],
    tables: Tables = None,
) -> None:
    """Give the file and line of each row that has some words, or an id."""
    from booklet.content import finding
    from booklet.content.own import open_library

    library = open_library(tables or ())
    tell_left_out(library)
    found = finding.find(" ".join(text), library)
    if not found:
        raise UserError(
            "No row has those words. A page joins several rows, so try a few words from one "
            "sentence. Leave out any rule, since each game words those in its own way. "
            "To search your own files too, add --tables."
        )
    typer.echo("\n".join(map(str, found)).encode())


@command(
    "tables roll treasure --count 5", "tables roll wanderer --tables wanderer.replace.txt", on=group
)
def roll(
    *,
    name: Name,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="How many times.")] = 1,
    seed: Annotated[
        str | None, typer.Option(help="Any text. The same seed gives the same rolls.")
    ] = None,
    tables: Tables = None,
) -> None:
    """Roll on a table, by its weights."""
    from booklet.content.showing import ONLY_IN_SCENARIOS
    from booklet.generate.sampling import sample

    library, table = _opened(name, tables)
    if name in ONLY_IN_SCENARIOS:
        raise UserError(
            f"A {name} makes sense only in its scenario. Try `booklet tables show {name}`."
        )
    for line in sample(library, table, seed_from(seed), count):
        typer.echo(line.encode())


def _as_understood(name: str, library: "Library") -> list[str]:
    """A table's count of rows, and under each file its rows: place, odds among yours, meaning."""
    from booklet.content.meaning.understood import describe

    rows = library.own[name]
    total = sum(row.weight for row in rows)
    lines = [f"{name}: {len(rows)}"]
    last_file = ""
    for row in rows:
        file, _, place = library.sources[id(row)].rpartition(", ")
        if file != last_file:
            lines.append(f"  {file}")
            last_file = file
        odds = f"{row.weight} in {total}"
        lines.append(f"    {place:9} {odds:>9}  {describe(row, name, library)}")
    return lines


@command(
    "tables check mine",
    "tables check sunken-ship treasure.txt",
    "tables check scenario.toml",
    on=group,
)
def check(
    *,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Table files, or folders of them.")
    ],
) -> None:
    """Show how each of your rows was understood, and roll a few dungeons of each kind with them.

    A scenario is rolled in every truth and kind, at its smallest and largest.
    """
    from booklet.content.catalogue import SCENARIO
    from booklet.content.own import open_library
    from booklet.generate.roller import Roller
    from booklet.inputs.kinds import KINDS, Recipe
    from booklet.jobs.scenario_report import report

    library = open_library(paths)
    if not library.own:
        tell_left_out(library)
        raise UserError(
            "None of these files is a table. Name each after one from `booklet tables list`."
        )
    other_tables = sorted(library.own.keys() - {SCENARIO.name})
    if other_tables:
        for kind in KINDS:
            roller = Roller(Recipe(kind, tables=tuple(paths)), library)
            for trial in range(TRIALS):
                roller.roll(f"check {trial}")
    for name in other_tables:
        typer.echo("\n".join(_as_understood(name, library)).encode())
    for scenario in filter(library.is_own, library.rows(SCENARIO)):
        for line in report(library, scenario):
            typer.echo(line.encode())
    for notice in library.notices:
        typer.echo(notice, err=True)
    typer.echo("No faults found. See that each row above says what you meant.", err=True)


@command("tables new ice-cave", "tables new scenario", on=group)
def new(
    *,
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="A theme's name, or [bold]scenario[/]. It is written to NAME.toml, here.",
        ),
    ] = "my-theme",
    force: Annotated[bool, typer.Option("--force", help="Replace a file of that name.")] = False,
) -> None:
    """Write a starter theme or scenario, with comments, that works as it stands."""
    from importlib.resources import files

    from booklet.content import own_scenarios
    from booklet.jobs import names, output_files

    theme = names.slug(name.removesuffix(".toml"), LONGEST_THEME_NAME)
    starter = files("booklet.examples") / "starter.toml"
    cure = "Choose another name"
    if theme == "scenario":
        starter = own_scenarios.STARTER
        cure = "Rename it"
    path = Path(f"{theme}.toml")
    if path.exists() and not force:
        raise UserError(f"{path} is there already. {cure}, or replace it with --force.")
    contents = starter.read_text(encoding="utf-8").replace("my-theme", theme).encode()
    written = output_files.write({path: contents}, force=True)
    typer.echo(written[0])
    typer.echo(f"Try it: booklet make --tables {path}", err=True)
