"""The kinds of dungeon. Each is the module of its name in booklet.generate.methods."""

from dataclasses import dataclass
from pathlib import Path

from booklet.errors import UserError, suggestion

# Each kind, and the options of its own that pin a roll.
KINDS: dict[str, tuple[str, ...]] = {
    "dungeon": ("layout", "function"),
    "crypt": ("floors",),
    "delve": ("size", "site", "parts", "function"),
    "depths": ("size", "function"),
    "gauntlet": ("length", "die", "roll", "repeat", "function", "encounters"),
    "journey": ("size", "map", "coast", "hexes"),
}
USUAL_KIND = "dungeon"
OUTDOOR_KINDS = ("journey",)
LEVELS = range(1, 9)  # of characters
# What each pin may be.
PINS: dict[str, range | tuple[str, ...]] = {
    "level": LEVELS,
    "tone": ("grim", "classic", "wry"),
    "layout": range(1, 7),
    "function": ("tomb", "prison", "treasury", "reliquary"),
    "floors": range(2, 6),
    "size": ("small", "medium", "large", "huge", "mega"),
    "site": ("dungeon", "cave", "lair"),
    "parts": range(2, 6),
    "length": range(2, 31),
    "die": range(1, 101),
    "roll": ("rising", "flat"),
    "repeat": ("nearest", "again"),
    "map": ("road", "hex"),
    "coast": ("yes", "no"),
    "hexes": range(7, 62),
}
OPTIONS = ("scenario", "theme", *PINS)  # in the order that they are saved


def allowed_values(pin: str) -> str:
    """In words, for help and for errors: "2 to 5", or "road, hex"."""
    values = PINS[pin]
    if isinstance(values, range):
        return f"{values[0]} to {values[-1]}"
    return ", ".join(values)


def kinds_with(option: str) -> list[str]:
    """The kinds that have this option as one of their own."""
    return [kind for kind, options in KINDS.items() if option in options]


@dataclass(frozen=True)
class Recipe:
    """All that decides a dungeon, but for its seed."""

    kind: str
    pins: tuple[tuple[str, str], ...] = ()
    tables: tuple[Path, ...] = ()
    encounters: Path | None = None

    def __post_init__(self) -> None:
        check_kind(self.kind)
        options = self.options
        for option, value in options.items():
            self._check_applies(option)
            check_value(option, value)
        if options.get("map") == "road" and ("coast" in options or "hexes" in options):
            raise UserError("A road has no --coast or --hexes. Leave them out, or use --map hex.")

    def _check_applies(self, option: str) -> None:
        known = ("level", "scenario", "tone", "theme", "tables", *KINDS[self.kind])
        if option in known:
            return
        owners = kinds_with(option)
        if owners:
            cure = f"Leave it out, or make a {' or '.join(owners)}."
        else:
            cure = suggestion(option, known)
        raise UserError(f"--{option} does not apply to a {self.kind}. {cure}")

    @property
    def options(self) -> dict[str, str]:
        """As the command line would give them, with one line for each use of an option."""
        options = dict(self.pins)
        if self.tables:
            options["tables"] = "\n".join(path.as_posix() for path in self.tables)
        if self.encounters:
            options["encounters"] = self.encounters.as_posix()
        return options


def check_kind(kind: str) -> None:
    """Refuse a kind that there is not, and offer the nearest."""
    if kind not in KINDS:
        raise UserError(f"There is no kind '{kind}'. {suggestion(kind, KINDS)}")


def check_value(option: str, value: str) -> None:
    """Refuse a value that a pin cannot have. Themes and scenarios are checked by their tables."""
    if option in PINS and value not in map(str, PINS[option]):
        raise UserError(f"--{option} cannot be '{value}'. It takes {allowed_values(option)}.")
