"""Who wanders a dungeon: the rows of the wanderer table, or each level's own creatures."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle, islice

from booklet.content.catalogue import CREATURE, WANDERER
from booklet.content.method_rows import WandererRow
from booklet.content.rows import CreatureRow
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.methods import stocking
from booklet.generate.story import monsters
from booklet.generate.story.causes import Causes
from booklet.generate.story.factions import WORST_REACTION
from booklet.generate.story.wanderers import Roster
from booklet.model.story import SpareGroup, SpareTable, Wanderer
from booklet.model.text import NO_TEXT

MOST_SPARE_ROWS = 20
SPARE_DIE = 6
TRIES_FOR_NATIVES = 8  # the first level has only three kinds, and each try may repeat one


def _spare_row(context: Context, dice: Dice, row: WandererRow) -> tuple[SpareGroup, ...]:
    if not row.meets:
        return (SpareGroup(number="1", note=context.writer.sentence(row.text)),)
    context = context.for_row(row)
    groups = []
    for group in row.meets:
        creature = monsters.creature_for(context, dice, group)
        key = monsters.add_creature(context, dice, creature)
        number = monsters.at_level(context, group, creature).number
        note = monsters.speaking_of(context, key).writer.words(group.note)
        groups.append(SpareGroup(creature=key, number=number, note=note))
    return tuple(groups)


def _spare_table(context: Context, dice: Dice) -> SpareTable:
    """The whole table at its own odds or, if it is too long to print, twenty rolls on it."""
    picker = context.picker
    rows = [row for row in picker.library.rows(WANDERER) if row.weight]
    weights = [row.weight for row in rows]
    drawn_from = 0
    if len(rows) > MOST_SPARE_ROWS:
        drawn_from = len(rows)
        drawn = Counter(picker.roll(WANDERER, dice) for _ in range(MOST_SPARE_ROWS))
        rows = list(drawn)
        weights = list(drawn.values())
    return SpareTable(
        rows=tuple(_spare_row(context, dice, picker.take(WANDERER, row)) for row in rows),
        weights=tuple(weights) if max(weights) > 1 else (),
        drawn_from=drawn_from,
    )


def table_roster(context: Context, dice: Dice) -> Roster:
    """Wanderers from the table of that name."""

    def roll_line(dice: Dice, level: int) -> Wanderer:
        row = context.picker.roll_own_first(WANDERER, dice)
        text = context.writer.sentence(row.text)
        if not row.meets:
            return Wanderer(level=level, text=text)
        encounter = monsters.encounter(context.for_row(row), dice, row.meets, row.doing)
        if row.text and not row.doing:  # the text has said what they are doing
            encounter = encounter.edited(doing=NO_TEXT, wants=NO_TEXT)
        return Wanderer(level=level, encounter=encounter, text=text)

    return Roster(roll_line, (_spare_table(context, dice),))


def crypt_roster(context: Context, dice: Dice, causes: Causes) -> Roster:
    """A scenario's own wanderers, or else the crypt's d6.

    A user's creatures come first, or alone if they replace ours.
    """
    library = context.picker.library
    if context.picker.scenario and not library.has_own(CREATURE):
        return roster_by_depth(context, dice, causes, deeper_by=stocking.CRYPT_DEEPER_BY)
    if library.has_own(WANDERER) or not library.has_own(CREATURE):
        return table_roster(context, dice)
    if library.is_replaced(CREATURE):
        return roster_by_depth(context, dice, causes)
    usual = table_roster(context, dice)

    def roll_line(dice: Dice, level: int) -> Wanderer:
        own = context.picker.deal_own(CREATURE, lambda row: row.roams)
        if not own:
            return usual.roll_line(dice, level)
        encounter = monsters.band(context, dice, own, stocking.danger_of(level))
        return Wanderer(level=level, encounter=encounter)

    return Roster(roll_line, usual.spares)


def roster_of_natives(
    context: Context,
    dice: Dice,
    causes: Causes,
    natives: Mapping[int, list[CreatureRow]],
    danger: Mapping[int, int],
) -> Roster:
    """Each level's natives, and a slot for each faction, unless the user has their own table."""
    if context.picker.library.has_own(WANDERER):
        return table_roster(context, dice)
    folk = [faction.abroad for faction in causes.factions]
    foes = [faction.abroad for faction in causes.factions if faction.hostile]
    friends = [faction.abroad for faction in causes.factions if faction.is_friendly]

    def spare_table(level: int) -> SpareTable:
        rows = []
        for row in [*folk, *islice(cycle(natives[level]), SPARE_DIE - len(folk))]:
            key = monsters.add_creature(context, dice, row)
            number = monsters.number_appearing(context, row, danger[level])
            rows.append((SpareGroup(creature=key, number=number),))
        return SpareTable(level=level, rows=tuple(rows))

    unmet: dict[int, list[CreatureRow]] = {level: [] for level in natives}

    def roll_line(dice: Dice, level: int) -> Wanderer:
        """Dealt, so that a level's lines are not all of one kind. Natives are twice as common."""
        if not unmet[level]:
            unmet[level] = dice.shuffled([*natives[level], *natives[level], *folk])
        row = unmet[level].pop()
        encounter = monsters.band(context, dice, row, danger[level])
        if row in friends:
            encounter = encounter.edited(peaceful=True)
        elif row in foes:
            encounter = encounter.edited(reaction=WORST_REACTION)
        return Wanderer(level=level, encounter=encounter)

    return Roster(roll_line, tuple(map(spare_table, natives)))


def natives_of_scenario(context: Context, danger: int) -> list[CreatureRow]:
    """Its creatures that may roam at that danger, unless the user has brought their own."""
    if context.picker.library.has_own(CREATURE):
        return []
    ours = [row for row in context.picker.scenario_rows.of(CREATURE) if row.roams]
    return [monsters.stronger(context, row) for row in ours if row.hd in stocking.foes_hd(danger)]


def _natives_of(context: Context, dice: Dice, level: int) -> list[CreatureRow]:
    wanted = 3 if context.draft.depth < 3 else 2
    kinds: dict[CreatureRow, None] = {}
    if ours := natives_of_scenario(context, stocking.danger_of(level)):
        return ours
    for _ in range(TRIES_FOR_NATIVES):
        kinds[stocking.resident(context, dice, level)] = None
        if len(kinds) == wanted:
            break
    return list(kinds)


def roster_by_depth(context: Context, dice: Dice, causes: Causes, deeper_by: int = 0) -> Roster:
    """With two or three natives for each level, of the HD that are usual there or deeper."""
    if context.picker.library.has_own(WANDERER):
        return table_roster(context, dice)
    levels = sorted(context.draft.level)
    natives = {level: _natives_of(context, dice, level + deeper_by) for level in levels}
    danger = {level: stocking.danger_of(level + deeper_by) for level in levels}
    return roster_of_natives(context, dice, causes, natives, danger)
