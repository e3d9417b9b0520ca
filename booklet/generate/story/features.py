"""Rows become features and traps: their text filled in, and their quantities rolled."""

from typing import NamedTuple

from booklet.content.catalogue import TRAP, TRAP_KIND
from booklet.content.method_rows import TrapKind
from booklet.content.rows import EffectsRow, FeatureRow, Harm, Row, Step, TrapRow, Workings
from booklet.dice import Dice
from booklet.generate.challenge import harder, multiplied
from booklet.generate.context import Context
from booklet.generate.story import lore, monsters, treasure
from booklet.generate.writer import OMIT
from booklet.model.contents import Effects, Feature, Item, Trap
from booklet.model.story import ENDINGS, GIFT, GOAL
from booklet.model.text import NO_TEXT, ItemRef, Text


def effects(context: Context, dice: Dice, row: EffectsRow | None) -> Effects | None:
    """Dice thrown in play stay as dice. Time, and which disease or curse, are rolled now."""
    if row is None:
        return None
    brought = []
    if row.disease:
        brought.append(lore.pick(context, dice, "disease"))
    if row.curse:
        brought.append(lore.pick(context, dice, "curse", row.curse))
    if row.gain:
        brought.append(lore.pick(context, dice, row.gain))
    return Effects(
        damage=row.damage and multiplied(row.damage, context.challenge.harm),
        damage_type=row.damage_type,
        heal=row.heal,
        trauma=row.trauma,
        calm=row.calm,
        turns=dice.roll(row.turns) if row.turns else 0,
        light=row.light,
        noise=row.noise,
        condition=row.condition,
        lore=tuple(brought),
    )


def _referred_to(context: Context, item: Item, found: Text) -> tuple[Item, Text]:
    """Where a step's words give its own item's name in full, they refer to the item instead."""
    name = item.name.prose
    if name not in found.prose and name not in found.short.prose:
        return item, found
    item = context.draft.identify(item)
    return item, found.with_reference(name, ItemRef(item=item.id))


def feature(context: Context, dice: Dice, row: Step, level: int) -> Feature:
    """A feature or a step, with all of its further steps. `level` sets the worth of any reward."""
    writer = context.writer
    items = []
    found = writer.sentence(row.found, row.brief)
    if row.item:
        item, found = _referred_to(context, treasure.item(context, dice, row.item), found)
        items.append(item)
    if row.treasure:
        items.append(treasure.named(context, dice, row.treasure, level))
    grants = [row.gives] if row.gives else []
    if row.reward in context.draft.promised:
        items.append(context.draft.promised[row.reward])
    elif row.reward:
        items += treasure.reward(context, dice, row.reward, level)
    encounter = monsters.encounter(context, dice, row.meets) if row.meets else None
    if row.reward == treasure.PRIZE and (twist := context.draft.twist):
        found = Text.joined(found, twist.found)
        encounter = encounter or twist.encounter
    if row.reward == GIFT:
        grants.append(GIFT)
    if row.ending:
        grants.append(GOAL)
    # In brief, a failure's effects say enough.
    failure = writer.sentence(row.failure, OMIT if row.failure_effects else None)
    return Feature(
        noun=writer.words(row.noun) if isinstance(row, FeatureRow) else NO_TEXT,
        action=writer.words(row.action),
        stake=harder(writer.words(row.stake), context.challenge.harm),
        cost=row.cost,
        tool=row.tool,
        one_of=ENDINGS if row.ending else writer.plain_words(row.one_of),
        harmless=isinstance(row, FeatureRow) and row.harmless,
        found=harder(found, context.challenge.harm),
        check=row.check,
        against=row.against,
        failure=harder(failure, context.challenge.harm),
        effects=effects(context, dice, row.effects),
        failure_effects=effects(context, dice, row.failure_effects),
        items=tuple(items),
        encounter=encounter,
        needs=row.requires,
        grants=tuple(grants),
        note=writer.sentence(row.note),
        ending=writer.sentence(row.ending),
        die=row.die,
        then=tuple(feature(context, dice, step, level) for step in row.then),
    )


def moving_to(old: Effects | None, room: int | None) -> Effects | None:
    """The same effects, which also move their victim to a room if there is one."""
    if room is None:
        return old
    return (old or Effects()).edited(move_to=room)


def _after_the_fall(context: Context, target: str, landing: int | None) -> Text:
    if landing is None:
        return context.writer.phrase("shallow")
    if target == "everyone":
        return NO_TEXT
    return context.writer.phrase("rope-down")


def trap(
    context: Context,
    dice: Dice,
    name: str,
    workings: Workings,
    harm: Harm,
    level: int,
    landing: int | None = None,
) -> Trap:
    """A trap that drops its victim does so to the room `landing`, or else into a blind hole."""
    writer = context.writer
    does = effects(context, dice, harm.effects)
    # A trap that attacks, or hits harder, by its floor is as if deeper for stronger characters.
    floor = level + context.challenge.more_hd
    rule = writer.sentence(harm.rule, harm.brief or None, floor=floor)
    if isinstance(harm, TrapKind) and harm.adds_floor and does:
        does = does.edited(damage=f"{does.damage}+{floor}")
    if isinstance(harm, TrapKind) and harm.falls:
        does = moving_to(does, landing)
        rule = Text.joined(rule, _after_the_fall(context, harm.target, landing))
    return Trap(
        name=writer.words(name),
        # The short form of the way round names the trigger too.
        trigger=writer.words(workings.trigger).with_brief(NO_TEXT),
        sprung=writer.sentence(workings.sprung, OMIT),
        disarm=writer.sentence(workings.disarm, workings.brief),
        disarm_tool=workings.tool,
        disarm_check=workings.check,
        target=harm.target,
        check=harm.check,
        against=harm.against,
        effects=does,
        rule=harder(rule, context.challenge.harm),
    )


def falling(context: Context, trap: Trap, landing: int | None) -> Trap:
    """The same trap, which also drops its victim to the room `landing`, or into a blind hole."""
    after = _after_the_fall(context, trap.target, landing)
    return trap.edited(effects=moving_to(trap.effects, landing), rule=Text.joined(trap.rule, after))


def harm_of(context: Context, row: TrapRow) -> Harm:
    """Its own, or that of its kind."""
    return row.harm or context.picker.library.row(TRAP_KIND, row.kind)


class BareTrap(NamedTuple):
    """For a lid or a Glint, which has a tell and a trigger of its own."""

    row: Row
    name: str
    sprung: str
    harm: Harm


def roll_bare_trap(context: Context, dice: Dice) -> BareTrap:
    if own := context.picker.deal_own(TRAP):
        return BareTrap(own, own.name, own.trap.sprung, harm_of(context, own))
    kind = context.picker.roll(TRAP_KIND, dice)
    return BareTrap(kind, kind.name, kind.sprung, kind)
