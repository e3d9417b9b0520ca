"""The parts that the one-sheet formats share, with every room, exit, stat and effect."""

from collections.abc import Iterator

from booklet.model.contents import Encounter
from booklet.model.dungeon import Level, Room
from booklet.model.exits import Exit
from booklet.model.offers import offers
from booklet.model.story import SIGNATURE
from booklet.render.editions import (
    again,
    art,
    brokers,
    features,
    foes,
    game_notes,
    key,
    markup,
    plot,
    shared_pages,
    wandering,
)
from booklet.render.editions.abridging import Abridger, Length
from booklet.render.editions.blocks import Block, Entry, Para, Woodcut
from booklet.render.editions.exit_lines import exits_line
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, joined, sentences
from booklet.render.editions.words import Words

words = Words("compact")

# What brokers buy that has no price in the key, since the party makes it.
MADE_GOODS = ("dungeon-map", "terrain-map", "history")
PORTRAIT_HEIGHT = 130


def for_whom(phrasing: Phrasing) -> Para:
    return Para(markup.italic(sentences(phrasing.game("cover"))), "subtitle")


def _job(phrasing: Phrasing) -> Iterator[Block]:
    dungeon = phrasing.dungeon
    story = dungeon.story
    if dungeon.series:
        yield Para(markup.bold(dungeon.series))
    goal_room = phrasing.room(story.goal_room)
    goal = words("goal", goal=phrasing.long(story.goal), room=goal_room, pay=phrasing.pay())
    rulings = []
    for rule in dungeon.rulings:
        if text := phrasing.text(rule.text):
            name = markup.bold(f"{phrasing.long(rule.name)}:")
            rulings.append(f"{name} {sentences(text)}")
    yield Para(" ".join([phrasing.long(story.hook), goal, *dict.fromkeys(rulings)]))


def opening(phrasing: Abridger) -> Iterator[Block]:
    """What happened, the job, who is hostile, and the clock."""
    dungeon = phrasing.dungeon
    yield Para(words("story"), "subhead")
    yield Para(phrasing.long(dungeon.story.calamity))
    yield from _job(phrasing)
    camps = [plot.faction_line(phrasing, faction) for faction in dungeon.factions]
    if camps and not factions(phrasing):
        yield Para(joined(*camps))
    if phrasing.length == Length.FULL:
        yield from plot.clock(phrasing)
    elif clock := dungeon.story.clock:
        yield Para(plot.clock_title(phrasing, clock), "subhead")
        yield Para(plot.clock_in_brief(phrasing))


def factions(phrasing: Abridger) -> list[Block]:
    """A paragraph to play each one from, if there is space."""
    return plot.factions(phrasing) if phrasing.length >= Length.PLOT else []


def level_heading(phrasing: Phrasing, level: Level, style: str = "subhead") -> Para:
    return Para(key.level_title(phrasing, level), style)


def room_entry(phrasing: Abridger, room: Room, ways: list[Exit]) -> Entry:
    """Under its heading, a line for each thing in it, or else one paragraph for them all."""
    name = f"{room.number}{markup.WIDE_SPACE}{room.name}"
    look = sentences(markup.starred(phrasing.text(room.look_text)))
    things = [_encounter(phrasing, encounter) for encounter in room.encounters]
    for feature in room.features:
        met = [_encounter(phrasing, step.encounter) for step in feature.steps() if step.encounter]
        things.append(joined(features.bullet(phrasing, feature), *met))
    ways_out = exits_line(phrasing, room, ways)

    parts = [Para(f"{name}\t{phrasing.size(room.number)}", "room")]
    if phrasing.length == Length.RUN_IN:
        parts.append(Para(joined(look, *things, ways_out), "look"))
    else:
        parts.append(Para(look, "look"))
        parts += [Para(thing, "bullet") for thing in things]
        parts.append(Para(ways_out, "exits"))
    written = [part for part in parts if part.text]
    return Entry(written, anchor=f"room-{room.number}", room=room.number)


def _encounter(phrasing: Phrasing, encounter: Encounter) -> str:
    mood = sentences(foes.reaction(phrasing, encounter))
    return joined(foes.who(phrasing, encounter), mood, foes.in_a_line(phrasing, encounter))


def monster(phrasing: Abridger) -> Iterator[Block]:
    """The signature monster, with its woodcut unless space is at its shortest."""
    yield Para(capital(phrasing.creature_name(SIGNATURE)), "subhead")
    looks = phrasing.text(phrasing.dungeon.bestiary[SIGNATURE].looks)
    numbers = sentences(looks, foes.rules_of(phrasing, SIGNATURE))
    rules = list(shared_pages.monster_rules(phrasing))
    if phrasing.length == Length.RUN_IN:
        yield Para(sentences(numbers, *rules))
        return
    if figure := art.of_creature(phrasing, SIGNATURE):
        yield Entry([Woodcut(figure, PORTRAIT_HEIGHT), Para(numbers)])
    else:
        yield Para(numbers)
    for rule in rules:
        yield Para(sentences(rule), "bullet")


def stats(phrasing: Phrasing) -> Iterator[Block]:
    yield Para(words("stats"), "subhead")
    keys = [each for each in phrasing.dungeon.creatures_met if each != SIGNATURE]
    keys.sort(key=phrasing.creature_name)
    yield from wandering.stats(phrasing, keys)
    yield Para(
        sentences(
            phrasing.game("stats-key"), phrasing.game("marks-brief"), game_notes.totals(phrasing)
        ),
        "line",
    )


def wanderers(phrasing: Phrasing) -> Iterator[Block]:
    dungeon = phrasing.dungeon
    checks = Para(sentences(phrasing.text(dungeon.wandering.checks)), "line")
    first, *others = [_wanderers(phrasing, level.number) for level in dungeon.levels]
    yield Entry([Para(words("wandering"), "subhead"), checks, first])
    yield from others
    yield from wandering.spare_tables(phrasing, dungeon.wandering)


def small_print(phrasing: Phrasing) -> Iterator[Block]:
    """What is seldom looked up: the game's notes, lore and prices."""
    dungeon = phrasing.dungeon
    if notes := game_notes.lines(phrasing, "notes"):
        yield Para(" ".join(notes))
    if dungeon.lore_in_use:
        yield Para(words("lore"), "subhead")
        yield from shared_pages.lore_entries(phrasing)

    prices = []
    for offer in offers(dungeon):
        if offer.kind in MADE_GOODS:
            name = brokers.what_sells(phrasing, offer)
            prices.append(words("good", name=name, price=phrasing.worth(offer.copper)))
    if prices:
        yield Para(words("goods", goods="; ".join(prices)))
    if conversion := game_notes.conversion(phrasing):
        yield Para(conversion)


def _wanderers(phrasing: Phrasing, level: int) -> Para:
    sheet = phrasing.dungeon.wandering
    lines = []
    for line in sheet.lines:
        if line.level == level:
            lines.append(wandering.wanderer_line(phrasing, line))
    for glint in sheet.glints:
        if glint.level == level:
            lines.append(f"{markup.italic(words('glint'))} {wandering.glint_line(phrasing, glint)}")
    boxed = [f"{foes.BOX}{markup.NO_BREAK}{line}" for line in lines]
    return Para(joined(words("level", n=level), *boxed), "line")


def colophon(phrasing: Phrasing) -> Iterator[Para]:
    dungeon = phrasing.dungeon
    first_credit = dungeon.credit.partition("\n")[0]
    credit_without_address = first_credit.partition(", http")[0]
    made_by = words("colophon", version=dungeon.made_by, seed=dungeon.seed)
    how, *command = again.for_dungeon(dungeon, phrasing.settings)
    yield Para(sentences(made_by, credit_without_address, words("sharing"), how), "colophon")
    for line in command:
        yield Para(line, "colophon")
    if notice := phrasing.game("notice"):
        yield Para(notice, "colophon")
