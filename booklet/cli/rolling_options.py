"""The options that decide what is rolled."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from booklet.cli.notices import tell_left_out, tell_unused_scenarios
from booklet.cli.options import Tables, dungeon_option, seed_from
from booklet.inputs import kinds
from booklet.inputs.user_text import clean_name

if TYPE_CHECKING:
    from booklet.generate.roller import Roller

Kind = Annotated[
    str | None,
    typer.Argument(
        metavar="KIND",
        help=f"One of: {', '.join(kinds.KINDS)}. Without it, a {kinds.USUAL_KIND}, "
        "or else a kind that the scenario suits.",
        show_default=False,
        autocompletion=lambda: list(kinds.KINDS),
    ),
]
Seed = Annotated[str | None, dungeon_option("Any text. The same seed gives the same dungeon.")]
Title = Annotated[str | None, dungeon_option("Your own title.")]

_LEVEL_HELP = f"The characters' level, from {kinds.allowed_values('level')}. It is 1 unless given."
Level = Annotated[str | None, dungeon_option(_LEVEL_HELP, metavar="N")]

_SCENARIO_HELP = "The adventure to make. [bold]booklet scenarios[/] lists them."
Scenario = Annotated[str | None, dungeon_option(_SCENARIO_HELP, metavar="NAME")]

_TONE_HELP = "grim (frightening and sad), classic (villains and gold) or wry (a comedy)."
Tone = Annotated[
    str | None,
    dungeon_option(_TONE_HELP, metavar="NAME", autocompletion=lambda: list(kinds.PINS["tone"])),
]

_THEME_HELP = "inhabited, flooded, fungal, hive, dark, burnt, reused, crystal, or your own."
Theme = Annotated[str | None, dungeon_option(_THEME_HELP, metavar="NAME")]

_ENCOUNTERS_HELP = "[bold]gauntlet[/]: your own list. Try goblin-cave."
Encounters = Annotated[Path | None, dungeon_option(_ENCOUNTERS_HELP, metavar="FILE")]


def _pin(name: str, help: str) -> Any:
    """An option that fixes one of a kind's own rolls. Its values come from `kinds.PINS`."""
    values = kinds.PINS[name]
    owners = ", ".join(kinds.kinds_with(name))
    return typer.Option(
        f"--{name}",
        metavar="N" if isinstance(values, range) else "NAME",
        help=f"[bold]{owners}[/]: {help} ({kinds.allowed_values(name)}).",
        rich_help_panel="Pin a roll",
        show_default=False,
        autocompletion=lambda: [str(value) for value in values],
    )


def title_from(option: str | None) -> str | None:
    """The title that was typed, as one clean line. None leaves the title to be rolled."""
    if option is None:
        return None
    return clean_name(option, "--title")


@dataclass
class Rolling:
    """The options of make, roll and batch. `chosen_seed` is the one typed, or else a new one."""

    seed: Seed = None
    title: Title = None
    scenario: Scenario = None
    tone: Tone = None
    level: Level = None
    theme: Theme = None
    tables: Tables = None
    encounters: Encounters = None
    layout: Annotated[str | None, _pin("layout", "size, from 3-9 rooms up to 12-33")] = None
    function: Annotated[str | None, _pin("function", "what it was built for")] = None
    floors: Annotated[str | None, _pin("floors", "how many")] = None
    size: Annotated[str | None, _pin("size", "how big; only a delve is mega")] = None
    site: Annotated[str | None, _pin("site", "what sort of place")] = None
    parts: Annotated[str | None, _pin("parts", "the parts of a megadungeon")] = None
    length: Annotated[str | None, _pin("length", "how many encounters")] = None
    die: Annotated[str | None, _pin("die", "the sides of its die")] = None
    roll: Annotated[str | None, _pin("roll", "whether successes add to the die")] = None
    repeat: Annotated[str | None, _pin("repeat", "what an encounter rolled twice does")] = None
    map: Annotated[str | None, _pin("map", "a forking road, or a region")] = None
    coast: Annotated[str | None, _pin("coast", "whether a region has one")] = None
    hexes: Annotated[str | None, _pin("hexes", "how many a region has")] = None

    def __post_init__(self) -> None:
        self.chosen_seed = seed_from(self.seed)
        self.title = title_from(self.title)

    def open_roller(self, kind: str | None) -> "Roller":
        """Load the tables, and tell the user of anything in their own that was left out.

        Raises if an option does not apply to the kind.
        """
        from booklet.jobs.roll import roller_for

        pins = {}
        for name in kinds.OPTIONS:
            value = getattr(self, name)
            if value is not None:
                pins[name] = value.lower()
        roller = roller_for(kind and kind.lower(), pins, tuple(self.tables or ()), self.encounters)
        tell_left_out(roller.library)
        tell_unused_scenarios(roller)
        return roller
