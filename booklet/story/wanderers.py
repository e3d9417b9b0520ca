"""The pre-rolled wandering sheet: meetings and Glints, level by level."""

from collections.abc import Callable
from dataclasses import dataclass

from booklet.model.contents import Feature, Item, Meeting
from booklet.model.story import DISTANCE, Glint, SpareTable, Wanderer, Wandering
from booklet.story import features, treasure
from booklet.story.teller import Teller
from booklet.tables.catalogue import COMMON_TREASURE, GLINT, GLINT_RESULT, GRAVE_TREASURE, POCKET, TRAP_KIND
from booklet.tables.method_rows import TrapKind
from booklet.tables.rows import Workings

TRAP_KINDS = 8  # the rest of the table are ways down, not traps to roll


@dataclass(frozen=True)
class Roster:
    """Who wanders: a way to roll a meeting on a level, and a small table for when the lines run out."""

    meet: Callable[[int], Meeting]
    spares: tuple[SpareTable, ...]


def lines_a_level(depth: int) -> int:
    """Always a factor of six, so that a d6 can pick one."""
    return 6 if depth == 1 else 3 if depth == 2 else 2


def roll_trap_kind(teller: Teller) -> TrapKind:
    return teller.dice.choice(teller.library.rows(TRAP_KIND)[:TRAP_KINDS])


def _meeting(teller: Teller, roster: Roster, level: int) -> Meeting:
    met, dice = roster.meet(level), teller.dice
    speaks = teller.bestiary[met.groups[0].creature].mind == "speaks"
    carries = (
        treasure.loot(teller, COMMON_TREASURE, level) if speaks else [Item(name=teller.name(teller.deal(POCKET).text))]
    )
    return met.model_copy(update={"feet": dice.roll(DISTANCE), "reaction": dice.roll("2d6"), "carries": tuple(carries)})


def _glint(teller: Teller, roster: Roster, level: int) -> Glint:
    row = teller.deal(GLINT)
    explained = teller.say(row.nothing, "")
    match teller.library.roll(GLINT_RESULT, teller.dice).id:
        case "monster":
            met = roster.meet(level).model_copy(update={"wants": ""})
            followed = Feature(found=teller.join(explained, teller.phrase("glint-monster")), meeting=met)
        case "trap" if not teller.outdoors:
            kind = roll_trap_kind(teller)
            workings = Workings(trigger="", sprung=kind.sprung, disarm="", brief="")
            followed = Feature(found=explained, trap=features.trap(teller, kind.name, workings, kind, level))
        case "treasure" | "trap":  # nobody traps open country
            tables = [COMMON_TREASURE, GRAVE_TREASURE] if "tomb" in teller.tags else [COMMON_TREASURE]
            items = treasure.loot(teller, teller.dice.choice(tables), level)
            followed = Feature(found=teller.join(explained, teller.phrase("glint-treasure")), items=tuple(items))
        case _:
            followed = Feature(
                found=teller.join(teller.say(row.nothing, teller.phrase("nothing")), teller.phrase("worthless"))
            )
    return Glint(level=level, seen=teller.say(row.seen, ""), followed=followed)


def roll_sheet(teller: Teller, roster: Roster, depth: int, checks: str) -> Wandering:
    teller.turn_to("wanderers")
    lines = [level for level in range(1, depth + 1) for _ in range(lines_a_level(depth))]
    return Wandering(
        meetings=tuple(Wanderer(level=level, meeting=_meeting(teller, roster, level)) for level in lines),
        glints=tuple(_glint(teller, roster, level) for level in lines),
        checks=checks,
        spares=roster.spares,
    )
