"""What a method is: a way to roll rooms and links and to stock them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from booklet.model.draft import Draft
from booklet.story.history import Causes
from booklet.story.teller import Teller
from booklet.story.wanderers import Roster

# Options that pin a roll, by their names on the command line.
Pins = Mapping[str, str]


@dataclass(frozen=True)
class Stocked:
    draft: Draft
    causes: Causes
    roster: Roster


Method = Callable[[Teller, Pins], Stocked]


def pinned(pins: Pins, name: str, rolled: int) -> int:
    """The die is thrown even when it is pinned, so that pinning it moves no later roll."""
    return int(pins.get(name, rolled))


def vary_doors(teller: Teller, draft: Draft) -> None:
    dice = teller.turn_to("doors")
    for link in draft.links:
        if link.kind == "door" and not link.secret:
            link.kind = dice.choice(("door", "door", "door", "arch", "arch", "passage"))
