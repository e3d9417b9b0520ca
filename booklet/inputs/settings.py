"""How a dungeon is to be printed."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal, get_args, get_origin

from booklet.errors import UserError, suggestion

Edition = Literal["referee", "solo"]
Format = Literal["zine", "sheet", "mini"]
Paper = Literal["a4", "letter"]
Duplex = Literal["short", "long", "manual"]
BacksOrder = Literal["same", "reversed"]
BacksTurn = Literal["upright", "turned"]
Stats = Literal["house", "bx", "5e", "cairn"]
Ink = Literal["full", "low"]
Rules = Literal["reference", "full", "none"]
Handout = Literal["maps", "papers", "cards", "monsters", "wanderers", "pictures", "battle"]
ExportForm = Literal["markdown", "png", "svg"]

USUAL_HANDOUTS: tuple[Handout, ...] = (
    "maps",
    "papers",
    "cards",
    "monsters",
    "wanderers",
    "pictures",
)
USUAL_PIXELS = 70  # to a square of an exported map
MOST_PARTY = 8

_SYLLABLES_A_SEED = 4
_CONSONANTS = "bdfghjklmnprstvz"
_VOWELS = "aeiou"
_ENTROPY = random.SystemRandom()


def new_seed() -> str:
    """A few random syllables, which are easy to say and to type."""
    seed = ""
    for _ in range(_SYLLABLES_A_SEED):
        seed += _ENTROPY.choice(_CONSONANTS) + _ENTROPY.choice(_VOWELS)
    return seed


def check_choice(name: str, value: object, choices: object) -> None:
    """Refuse a value that is not in `choices`, which is one of the Literal types above."""
    known = get_args(choices)
    if value not in known:
        raise UserError(f"The {name} cannot be '{value}'. {suggestion(str(value), known)}")


def handouts_named(only: Iterable[str]) -> tuple[Handout, ...]:
    """Those in these lists of names, parted by commas or spaces. No names gives the usual ones."""
    known = get_args(Handout)
    named = " ".join(only).lower().replace(",", " ").split()
    if not named:
        return USUAL_HANDOUTS
    for name in named:
        if name not in known:
            raise UserError(f"--only: there is no handout '{name}'. {suggestion(name, known)}")
    return tuple(name for name in known if name in named)


@dataclass(frozen=True)
class Settings:
    """The printing options. Making one that cannot be printed raises UserError."""

    edition: Edition = "referee"
    format: Format = "zine"
    paper: Paper = "a4"
    duplex: Duplex = "short"
    backs_order: BacksOrder = "same"
    backs_turn: BacksTurn = "upright"
    stats: Stats = "house"
    party: int = 4
    rules: Rules = "reference"
    ink: Ink = "full"
    large_print: bool = False
    font: Path | None = None  # for characters that no bundled font has

    def __post_init__(self) -> None:
        for field in fields(self):
            if get_origin(field.type) is Literal:
                check_choice(field.name, getattr(self, field.name), field.type)
        if not 1 <= self.party <= MOST_PARTY:
            raise UserError(f"A party cannot be {self.party}. Choose from 1 to {MOST_PARTY}.")
        if self.format != "zine" and self.edition == "solo":
            raise UserError(
                f"A solo edition needs far more than the two sheets that a {self.format} may have, "
                "since it keeps outcomes away from choices. "
                "Use --format zine, or --edition referee."
            )
        if self.format != "zine" and self.large_print:
            raise UserError(
                f"A dungeon in 12 pt type would not fit a {self.format}. "
                "Use --format zine with --large-print."
            )

    def changed(self) -> dict[str, object]:
        """The settings that are not at their defaults."""
        changed = {}
        for name, value in vars(self).items():
            if value != getattr(Settings, name):
                changed[name] = value
        return changed
