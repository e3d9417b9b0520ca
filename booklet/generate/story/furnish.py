"""Everything that all kinds of dungeon have, added to the rooms that a method has stocked."""

from dataclasses import dataclass

from booklet.content.catalogue import RULING
from booklet.dice import Dice
from booklet.generate.challenge import richer
from booklet.generate.context import Context
from booklet.generate.story import (
    aesthetic,
    brokers,
    crowding,
    errand,
    factions,
    overview,
    papers,
    scenario_rooms,
    signature,
    stakes,
    styles,
    threads,
    wanderers,
    ways,
)
from booklet.generate.story.causes import Causes
from booklet.model.dungeon import Level
from booklet.model.story import Bounty, Faction, NamedRule, Signature, Story, Wandering
from booklet.model.text import Text


@dataclass(frozen=True)
class Furnished:
    """The parts of a dungeon that are not kept in its draft."""

    title: Text
    story: Story
    signature: Signature
    factions: tuple[Faction, ...]
    levels: list[Level]
    wandering: Wandering
    bounties: tuple[Bounty, ...]
    rulings: tuple[NamedRule, ...]


def _rulings(context: Context) -> tuple[NamedRule, ...]:
    rulings = []
    if context.picker.scenario:  # a ruling that brings in a monster of its own would intrude
        context = context.knowing("scenario")
    for row in context.picker.library.rows(RULING):
        if row.suits(context.picker.facts) and context.picker.is_in_play(row):
            text = context.writer.sentence(row.text, row.brief)
            text = richer(text, context.challenge.worth)
            rulings.append(NamedRule(name=Text.of(row.name), text=text))
    return tuple(rulings)


def furnish(
    context: Context, dice: Dice, kind: str, causes: Causes, roster: wanderers.Roster
) -> Furnished:
    """Things that need a particular room go in first, and those that can go anywhere fill the gaps.

    Each step has a stream of its own, so that a change to one moves no roll of another.
    """
    draft = context.draft
    if not (draft.rises or draft.outdoors):
        context = context.knowing("underground")

    if draft.has_plans:
        styles.choose(context, dice.stream("style"), causes)
    scenario_rooms.lodge_the_rest(context, dice.stream("lodgers"))
    ways.conceal_secret_ways(context, dice.stream("secret ways"))
    ways.mark_stairs(context)
    monster = signature.settle(context, dice.stream("signature"), causes.body)
    camps = factions.settle(context, dice.stream("factions"), causes.factions)
    job = errand.set_errand(context, dice.stream("errand"))
    brokers.plant_secret(context, dice.stream("secret"), causes.history)
    if context.picker.scenario:
        scenario_rooms.tie_finds(context)
    else:
        signature.lay_threads(context, dice.stream("signature", "threads"), causes.body)
        threads.weave(context, dice.stream("threads"), causes.history)
    threads.add_locks(context, dice.stream("locks"))
    signature.leave_signs(context, dice.stream("signs"), causes.body)
    papers.leave_papers(context, dice.stream("papers"), causes)
    brokers.plant_curiosities(context, dice.stream("goods"))
    levels = aesthetic.spread(context, dice.stream("dressing"), causes)
    for room in draft.rooms:
        crowding.thin_out(room)
    stakes.keep_vital_choices_open(draft)

    checks = context.writer.phrase_for_kind("checks", kind)
    wandering = wanderers.roll_sheet(context, dice.stream("wanderers"), roster, checks)
    brokers.offer_for_work(context, dice.stream("work"))
    return Furnished(
        title=overview.title(context, dice.stream("title"), causes),
        story=overview.story(context, dice.stream("overview"), kind, causes, camps, job),
        signature=monster,
        factions=tuple(camp.faction for camp in camps),
        levels=levels,
        wandering=wandering,
        bounties=brokers.post_bounties(context, dice.stream("bounties")),
        rulings=_rulings(context),
    )
