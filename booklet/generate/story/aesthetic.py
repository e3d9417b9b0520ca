"""The aesthetic, which grows with depth: a rule for each level and a touch in many rooms."""

from booklet.content.catalogue import DRESSING, PLOT
from booklet.content.rows import Dressing
from booklet.dice import Dice
from booklet.generate.challenge import harder
from booklet.generate.context import Context
from booklet.generate.draft import DraftRoom, WantedProp
from booklet.generate.story import crowding, rooms
from booklet.generate.story.causes import Causes
from booklet.generate.writer import OMIT
from booklet.model.dungeon import Level
from booklet.model.text import NO_TEXT, Text

FAINT, MIDDLING, STRONG = 1, 2, 3
ROOMS_IN_SIX = {FAINT: 2, MIDDLING: 3, STRONG: 4}  # that get a touch
WORDS_A_FEATURE = 25
LUCK = 30  # words; without it, the touches would always go to the shortest entries


def strength_on(level: int, depth: int) -> int:
    """How strongly it shows: faintly in the upper half, and strongly on the last level."""
    if depth == 1:
        return MIDDLING
    if level == depth:
        return STRONG
    return FAINT if level <= depth // 2 else MIDDLING


def _touch(context: Context, dice: Dice, room: DraftRoom, strength: int) -> None:
    """Add a sentence that is new to the dungeon, and neither repeats nor contradicts the room."""
    picker = context.picker
    nouns = [crowding.stem_of(each.noun.prose) for each in room.features if each.noun]
    has_space = crowding.word_count(room) < crowding.MOST_WORDS - WORDS_A_FEATURE
    has_space = has_space and not (room.inserts or picker.scenario)

    def fits(row: Dressing) -> bool:
        if row.strength not in (strength, 0) or not room.facts.isdisjoint(row.establishes):
            return False
        if row.feature and (not has_space or crowding.mentions(room, row.feature.noun)):
            return False
        if any(noun in row.look.lower() for noun in nouns) or crowding.echoes(room, row.look):
            return False
        return not picker.has_picked(DRESSING, row)

    row = picker.try_deal(DRESSING, fits)
    if not row:
        return
    room.additions.insert(0, context.writer.sentence(row.look))  # it is part of the setting
    room.facts |= row.establishes
    room.touched = strength
    if row.feature:
        room.inserts += 1
        added = rooms.add_feature(context.for_row(row), dice, room, row.feature)
        added.change(row=picker.source_of(DRESSING, row))
    if row.prop:
        room.props.append(WantedProp(row.prop))


def _rooms_to_touch(context: Context, dice: Dice, level: int, strength: int) -> list[DraftRoom]:
    """The lair, which is its source, and then those with most space."""
    here = context.draft.on_level(level)

    def claim(room: DraftRoom) -> tuple[bool, int]:
        return room.number != context.draft.lair, crowding.word_count(room) + dice.d(LUCK)

    # A scenario's own rooms show it already.
    stock = [room for room in here if not (room.as_written or room.scenario_room)]
    ranked = sorted(filter(crowding.can_say_more, stock), key=claim)
    return ranked[: max(1, round(len(here) * ROOMS_IN_SIX[strength] / 6))]


def _level_name(context: Context, causes: Causes, number: int) -> Text:
    if context.draft.depth == 1 and not context.draft.outdoors:
        return context.writer.phrase("only-level")
    names = causes.history.levels
    return context.writer.sentence(names[(number - 1) % len(names)])


def spread(context: Context, dice: Dice, causes: Causes) -> list[Level]:
    """Touch the rooms, and return the levels. Their floor plans are drawn later."""
    draft, writer = context.draft, context.writer
    harm = context.for_row(causes.aesthetic).challenge.harm
    stages = causes.aesthetic.stages
    for plot in context.picker.scenario_rows.of(PLOT):
        stages = plot.stages or stages
    levels: list[Level] = []
    for number, drafted in sorted(draft.level.items()):
        strength = strength_on(number, draft.depth)
        for room in _rooms_to_touch(context, dice, number, strength):
            _touch(context, dice, room, strength)
        stage = stages[strength - 1]
        is_as_above = bool(levels) and levels[-1].strength == strength
        level = Level(
            number=number,
            name=_level_name(context, causes, number),
            arrival=drafted.arrival,
            air=NO_TEXT if is_as_above else writer.sentence(stage.text, OMIT),
            rule=harder(writer.sentence(stage.rule, stage.brief), harm),
            strength=strength,
            themes=drafted.themes,
            mystery=drafted.mystery,
            plan=drafted.plan,
            chart=drafted.chart,
        )
        levels.append(level)
    return levels
