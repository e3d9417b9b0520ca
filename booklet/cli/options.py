"""The options that commands share, in the groups that `--help` shows."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from booklet import kinds, settings
from booklet.errors import UserError, suggestion
from booklet.kinds import Recipe
from booklet.settings import Settings
from booklet.typed import clean_name

Kind = Annotated[
    str,
    typer.Argument(metavar="KIND", help=f"One of: {', '.join(kinds.KINDS)}.", autocompletion=lambda: list(kinds.KINDS)),
]
SavedFile = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="A saved dungeon: its JSON, or a -read.pdf made here.", show_default=False),
]


def _rolled(help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="The dungeon", show_default=False, **more)


def _pin(help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="Pin a roll", show_default=False, **more)


def lasting(name: str, panel: str, help: str, *short: str, **more: Any) -> Any:
    """An option that an environment variable can set for good."""
    variable = "BOOKLET_" + name.upper().replace("-", "_")
    return typer.Option(
        f"--{name}", *short, help=help, envvar=variable, rich_help_panel=panel, case_sensitive=False, **more
    )


Party = Annotated[int, lasting("party", "The reader", "How many characters.", min=1, max=settings.MOST_PARTY)]
StatLines = Annotated[settings.Stats, lasting("stats", "The reader", "Our own stat lines, or B/X ones.")]
Large = Annotated[bool, lasting("large-print", "The pages", "Set the text in 12 pt.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAMES",
        help=f"Only these handouts: {', '.join(get_args(settings.Handout))}. Battle maps come only on request.",
        rich_help_panel="The pages",
    ),
]


def handouts_in(only: list[str] | None) -> tuple[settings.Handout, ...]:
    known = get_args(settings.Handout)
    named = " ".join(only or ()).lower().replace(",", " ").split()
    for name in named:
        if name not in known:
            raise UserError(f"--only: there is no handout '{name}'. {suggestion(name, known)}")
    return tuple(name for name in known if name in named) or settings.USUAL_HANDOUTS


def new_seed() -> str:
    """Easy to say and to type."""
    return "".join(secrets.choice("bdfghjklmnprstvz") + secrets.choice("aeiou") for _ in range(4))


@dataclass
class Rolling:
    seed: Annotated[str | None, _rolled("Any text. The same seed gives the same dungeon.")] = None
    title: Annotated[str | None, _rolled("Your own title.")] = None
    theme: Annotated[
        str | None,
        _rolled("inhabited, flooded, fungal, hive, dark, burnt, reused or crystal.", metavar="NAME"),
    ] = None
    layout: Annotated[int | None, _pin("dungeon: its size, from 1 (3-9 rooms) to 6 (12-33).", min=1, max=6)] = None
    function: Annotated[
        Literal["tomb", "prison", "treasury", "reliquary"] | None,
        _pin("dungeon: what it was built for.", case_sensitive=False),
    ] = None
    floors: Annotated[int | None, _pin("crypt: how many floors.", min=2, max=5)] = None

    def __post_init__(self) -> None:
        self.the_seed = new_seed() if self.seed is None else clean_name(self.seed, "--seed")
        self.title = None if self.title is None else clean_name(self.title, "--title")

    def recipe(self, kind: str) -> Recipe:
        names = dict.fromkeys(("theme", *(name for own in kinds.KINDS.values() for name in own)))
        pins = tuple((name, str(value).lower()) for name in names if (value := getattr(self, name)) is not None)
        return Recipe(kind.lower(), pins)


@dataclass
class Sheets:
    paper: Annotated[settings.Paper, lasting("paper", "Your printer", "The paper size.")] = "a4"
    ink: Annotated[settings.Ink, lasting("ink", "Your printer", "Low drops hatching and tints.")] = "full"


@dataclass
class Printer(Sheets):
    duplex: Annotated[
        settings.Duplex,
        lasting("duplex", "Your printer", "The edge it flips on; manual writes fronts and backs apart."),
    ] = "short"
    backs_order: Annotated[
        settings.BacksOrder, lasting("backs-order", "Your printer", "With manual duplex: the backs' order.")
    ] = "same"
    backs_turn: Annotated[
        settings.BacksTurn, lasting("backs-turn", "Your printer", "With manual duplex: which way up.")
    ] = "upright"


@dataclass
class Reader:
    edition: Annotated[
        settings.Edition,
        lasting("edition", "The reader", "A key for a referee, or a gamebook to play alone."),
    ] = "referee"
    party: Party = 4
    stats: StatLines = "house"
    rules: Annotated[
        settings.Rules,
        lasting("rules", "The reader", "How much of the rules to print. A solo edition has all, unless none."),
    ] = "reference"


@dataclass
class Pages:
    format: Annotated[
        settings.Format, lasting("format", "The pages", "A stapled zine, one flat sheet, or a pocket zine.")
    ] = "zine"
    large_print: Large = False


@dataclass
class Files:
    output: Annotated[Path, lasting("output", "Files", "The folder to write under.", "-o", metavar="DIR")] = Path(
        "output"
    )
    force: Annotated[
        bool,
        typer.Option("--force", help="Replace edited files, and files that aren't ours.", rich_help_panel="Files"),
    ] = False
    open: Annotated[bool, typer.Option("--open", help="Open the result.", rich_help_panel="Files")] = False


def settings_of(*groups: object) -> Settings:
    return Settings(**{name: value for group in groups for name, value in vars(group).items()})
