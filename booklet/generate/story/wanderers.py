"""The pre-rolled wandering sheet: meetings and Glints, level by level."""

from collections.abc import Callable
from dataclasses import dataclass

from booklet.content.catalogue import COMMON_TREASURE, GLINT, GLINT_RESULT, GRAVE_TREASURE, POCKET
from booklet.content.rows import Workings
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.story import features, treasure
from booklet.generate.writer import OMIT
from booklet.model.contents import Feature, Item
from booklet.model.story import DISTANCE, Glint, SpareTable, Wanderer, Wandering
from booklet.model.text import NO_TEXT, Text

# By the dungeon's depth. Each is a factor of six, so that a d6 can pick a line.
LINES_A_LEVEL = {1: 6, 2: 3}
LINES_A_LEVEL_WHEN_DEEPER = 2


@dataclass(frozen=True)
class Roster:
    """Who wanders: a way to roll a line for a level, and tables for when the lines run out."""

    roll_line: Callable[[Dice, int], Wanderer]
    spares: tuple[SpareTable, ...]


def _line(context: Context, dice: Dice, roster: Roster, level: int) -> Wanderer:
    """With its distance, its mood and what it carries."""
    line = roster.roll_line(dice, level)
    if not line.encounter:
        return line
    leader = context.draft.bestiary[line.encounter.groups[0].creature]
    if leader.mind == "speaks":
        carries = treasure.loot(context, dice, COMMON_TREASURE, level)
    else:
        carries = [Item(name=context.writer.words(context.picker.deal(POCKET).text))]
    reaction = None if line.encounter.peaceful else line.encounter.reaction or dice.roll("2d6")
    encounter = line.encounter.edited(
        feet=dice.roll(DISTANCE), reaction=reaction, carries=tuple(carries)
    )
    return line.edited(encounter=encounter)


def _leads_to_company(explained: Text, line: Wanderer) -> Feature:
    if not line.encounter:
        return Feature(found=Text.joined(explained, line.text))
    # A user's words stay with their monsters, since a spare sheet gives this Glint others.
    encounter = line.encounter.edited(wants=NO_TEXT, twist=line.text)
    return Feature(found=NO_TEXT, encounter=encounter)


def _leads_to_trap(context: Context, dice: Dice, level: int) -> Feature:
    """The Glint is its only tell, so it has no trigger and no way round."""
    row, name, sprung, harm = features.roll_bare_trap(context, dice)
    context = context.for_row(row)
    workings = Workings(trigger="", sprung=sprung, disarm="")
    trap = features.trap(context, dice, name, workings, harm, level)
    return Feature(found=context.writer.phrase("glint-trap"), trap=trap)


def _leads_to_treasure(context: Context, dice: Dice, explained: Text, level: int) -> Feature:
    tables = [COMMON_TREASURE]
    if "tomb" in context.picker.facts:
        tables.append(GRAVE_TREASURE)
    items = treasure.loot(context, dice, dice.choice(tables), level)
    found = Text.joined(explained, context.writer.phrase("glint-treasure"))
    return Feature(found=found, items=tuple(items))


def _glint(context: Context, dice: Dice, roster: Roster, level: int) -> Glint:
    """Its harmless explanation is left out when monsters or a trap are the point of it."""
    writer = context.writer
    row = context.picker.deal(GLINT)
    explained = writer.sentence(row.nothing, OMIT)
    match context.picker.roll(GLINT_RESULT, dice).id:
        case "monster":
            followed = _leads_to_company(explained, roster.roll_line(dice, level))
        case "trap" if not context.draft.outdoors:
            followed = _leads_to_trap(context, dice, level)
        case "treasure" | "trap":  # nobody traps open country
            followed = _leads_to_treasure(context, dice, explained, level)
        case _:
            followed = Feature(found=explained.with_brief(writer.phrase("nothing")))
    return Glint(level=level, seen=writer.sentence(row.seen, OMIT), followed=followed)


def roll_sheet(context: Context, dice: Dice, roster: Roster, checks: Text) -> Wandering:
    """`checks` says when wanderers come."""
    each = LINES_A_LEVEL.get(context.draft.depth, LINES_A_LEVEL_WHEN_DEEPER)
    levels = [level for level in sorted(context.draft.level) for _ in range(each)]
    return Wandering(
        lines=tuple(_line(context, dice, roster, level) for level in levels),
        glints=tuple(_glint(context, dice, roster, level) for level in levels),
        checks=checks,
        spares=roster.spares,
        worth=context.challenge.worth,
    )
