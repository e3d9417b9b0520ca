"""The haunted crypt: floors of coded rooms, sarcophagi and the walking dead."""

from booklet.model.story import SpareGroup
from booklet.procedures.crypt import codes, floors
from booklet.procedures.method import Pins, Stocked, vary_doors
from booklet.story import monsters
from booklet.story.history import roll_causes
from booklet.story.teller import Teller
from booklet.story.wanderers import Roster
from booklet.tables.catalogue import CREATURE, WANDERER


def roster(teller: Teller) -> Roster:
    teller.turn_to("roster")
    library = teller.library
    spares = tuple(
        tuple(
            SpareGroup(creature=monsters.enlist(teller, library.row(CREATURE, group.creature)), number=group.number)
            for group in row.meets
        )
        for row in library.rows(WANDERER)
    )
    return Roster(lambda level: monsters.meeting(teller, library.roll(WANDERER, teller.dice).meets), spares)


def roll(teller: Teller, pins: Pins) -> Stocked:
    draft, rolled = floors.roll_floors(teller.library, teller.turn_to("layout"), pins)
    causes = roll_causes(teller, "crypt", "tomb", pins.get("theme"), len(draft.rooms))
    vary_doors(teller, draft)
    draft.lair = min(draft.farthest_first(draft.depth), key=lambda room: room.stock == "monster").number
    codes.stock(teller, draft, rolled)
    return Stocked(draft, causes, roster(teller))
