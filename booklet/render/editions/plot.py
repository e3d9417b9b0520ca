"""What drives an adventure, as the referee is told it: the factions, the clock and the endings."""

from booklet.model.story import Clock, Faction
from booklet.render.editions import features, markup
from booklet.render.editions.blocks import Block, Entry, Para
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import bracketed, capital, joined, sentences
from booklet.render.editions.words import Words

words = Words("plot")


def faction_line(phrasing: Phrasing, faction: Faction) -> str:
    """Where they are, whether they will fight, and what they want."""
    return words(
        "faction",
        name=capital(phrasing.long(faction.name)),
        room=phrasing.room(faction.room),
        hostile=faction.hostile,
        wants=phrasing.long(faction.wants),
    )


def factions(phrasing: Phrasing) -> list[Block]:
    """Why they have all come, and then a paragraph to play each one from."""
    dungeon = phrasing.dungeon
    if not (dungeon.story.now or dungeon.factions):
        return []
    blocks: list[Block] = [Para(words("who"), "subhead")]
    if dungeon.story.now:
        blocks.append(Para(phrasing.long(dungeon.story.now)))
    for faction in dungeon.factions:
        parts = [faction_line(phrasing, faction), phrasing.long(faction.thinks)]
        if faction.plan:
            parts.append(words("plan", text=phrasing.long(faction.plan)))
        if faction.price:
            parts.append(words("price", text=phrasing.long(faction.price)))
        blocks.append(Para(sentences(*parts), "bullet"))
    return blocks


def evening(phrasing: Phrasing) -> list[Block]:
    """How play is likely to go, if the dungeon says."""
    text = phrasing.long(phrasing.dungeon.story.evening)
    return [Para(words("evening"), "subhead"), Para(text)] if text else []


def clock_title(phrasing: Phrasing, clock: Clock) -> str:
    """It says 'clock', which is the word that the rooms use for it."""
    return words("clock", name=phrasing.long(clock.name))


def clock_pace(phrasing: Phrasing, clock: Clock) -> str:
    """When it moves on, as a phrase."""
    return words("pace", pace=phrasing.long(clock.pace), hastened=phrasing.long(clock.hastened))


def clock(phrasing: Phrasing) -> list[Block]:
    """Its steps, each with a box, in one piece so that it can be ticked without turning a page."""
    its = phrasing.dungeon.story.clock
    if not its:
        return []
    parts = [
        Para(clock_title(phrasing, its), "subhead"),
        Para(words("clock-rule", pace=clock_pace(phrasing, its))),
    ]
    for number, step in enumerate(its.steps, 1):
        parts.append(Para(words("clock-step", n=number, text=phrasing.long(step)), "line"))
    return [Entry(parts)]


def clock_in_brief(phrasing: Phrasing) -> str:
    """All of it in one paragraph, or nothing if there is no clock."""
    its = phrasing.dungeon.story.clock
    if not its:
        return ""
    steps = [sentences(phrasing.text(step) or phrasing.long(step)) for step in its.steps]
    return words("clock-in-brief", pace=clock_pace(phrasing, its), steps=steps)


def endings(phrasing: Phrasing) -> list[Block]:
    """Each choice that ends the adventure, what it needs, and what comes of it."""
    steps = features.endings(phrasing.dungeon)
    if not steps:
        return []
    room = phrasing.room(phrasing.dungeon.story.goal_room)
    blocks: list[Block] = [Para(words("endings"), "subhead")]
    lead = [Para(words("choose", room=room))]  # stays with the first ending
    for step in steps:
        label = markup.bold(features.ending_letter(phrasing.dungeon, step) + markup.WIDE_SPACE)
        action = markup.bold(capital(phrasing.long(step.action)))
        on_the_way = [it for it in phrasing.dungeon.steps() if it.needs and step in it.steps()]
        needs = "; ".join(features.need(phrasing, it) for it in on_the_way)
        choice = sentences(bracketed(action, needs))
        aftermath = Para(label + joined(choice, phrasing.long(step.ending)))
        anchor = features.ending_anchor(phrasing.dungeon, step)
        blocks.append(Entry([*lead, aftermath], anchor=anchor))
        lead = []
    return blocks
