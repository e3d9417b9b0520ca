"""The one-sheet formats: the key in its short forms, with every room, exit, stat and effect."""

from collections.abc import Iterator

from booklet.inputs.settings import Settings
from booklet.model.contents import Encounter
from booklet.model.dungeon import Dungeon, Level, Room
from booklet.model.exits import Exit, exits
from booklet.model.offers import offers
from booklet.model.story import SIGNATURE
from booklet.render.editions import (
    again,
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
from booklet.render.editions.blocks import Block, Document, Entry, Map, Para, Picture, Section
from booklet.render.editions.exit_lines import exits_line
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, joined, sentences
from booklet.render.editions.words import Words

words = Words("compact")

# What brokers buy that has no price in the key, since the party makes it.
MADE_GOODS = ("dungeon-map", "terrain-map", "history")


def compose(dungeon: Dungeon, settings: Settings) -> Document:
    """The flat sheet or the folded mini, as the settings ask."""
    phrasing = Phrasing(dungeon, settings)
    if settings.format == "sheet":
        return _sheet(phrasing)
    return _mini(phrasing)


def _sheet(phrasing: Phrasing) -> Document:
    dungeon = phrasing.dungeon
    body = [
        Para(dungeon.title, "title"),
        _for_whom(phrasing),
        Para(phrasing.long(dungeon.story.calamity)),
        *_job(phrasing),
        *_pressures(phrasing),
        *_key(phrasing, with_maps=True),
        *_reference(phrasing),
    ]
    fillers = shared_pages.fillers(phrasing.settings)
    return Document(dungeon.title, [Section(body=body)], dungeon, fillers)


def _mini(phrasing: Phrasing) -> Document:
    """The key is on the small pages, and the maps and tables are on the back of the sheet."""
    dungeon = phrasing.dungeon
    story = dungeon.story
    fillers = shared_pages.fillers(phrasing.settings)
    picture = Picture("cover", story.emblem, dungeon.seed, story.aesthetic)
    title = Para(dungeon.title, "title")
    cover = Section(head=[title, picture, _for_whom(phrasing), *_job(phrasing)], bare=True)
    calamity = Para(phrasing.long(story.calamity))
    inside = Section(body=[calamity, *_pressures(phrasing), *_key(phrasing, with_maps=False)])
    back = Section(body=[*_maps(phrasing), *_reference(phrasing)])
    reverse = Document(dungeon.title, [back], dungeon, fillers[:1])
    return Document(dungeon.title, [cover, inside], dungeon, fillers, reverse=reverse)


def _maps(phrasing: Phrasing) -> Iterator[Entry]:
    """They are all on one side of the sheet, so a legend under the last serves for them all."""
    *upper_levels, last = phrasing.dungeon.levels
    for level in upper_levels:
        yield Entry([_heading(phrasing, level), Map(level.number, legend="none")])
    yield Entry([_heading(phrasing, last), Map(last.number, legend="shared")])


def _for_whom(phrasing: Phrasing) -> Para:
    return Para(markup.italic(sentences(phrasing.game("cover"))))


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


def _pressures(phrasing: Phrasing) -> Iterator[Para]:
    """The factions and the clock. The endings are in the key, in the room of the goal."""
    if camps := [plot.faction_line(phrasing, faction) for faction in phrasing.dungeon.factions]:
        yield Para(joined(*camps))
    if clock := plot.clock_in_brief(phrasing):
        yield Para(clock)


def _heading(phrasing: Phrasing, level: Level) -> Para:
    return Para(key.level_title(phrasing, level), "subhead")


def _key(phrasing: Phrasing, with_maps: bool) -> Iterator[Block]:
    dungeon = phrasing.dungeon
    ways = exits(dungeon)
    for level in dungeon.levels:
        opening: list[Block] = [_heading(phrasing, level)]
        if with_maps:
            opening.append(Map(level.number))
        yield Entry([*opening, *key.level_head(phrasing, level)])
        for room in dungeon.rooms_on(level.number):
            yield _room(phrasing, room, ways[room.number])
    yield Para(capital(phrasing.creature_name(SIGNATURE)), "subhead")
    looks = phrasing.text(dungeon.bestiary[SIGNATURE].looks)
    stats = foes.rules_of(phrasing, SIGNATURE)
    yield Para(sentences(looks, stats, *shared_pages.monster_rules(phrasing)))


def _room(phrasing: Phrasing, room: Room, ways: list[Exit]) -> Entry:
    parts = [
        markup.bold(f"{room.number}{markup.NO_BREAK}{room.name}."),
        sentences(markup.starred(phrasing.text(room.look_text))),
    ]
    parts += [_encounter(phrasing, encounter) for encounter in room.encounters]
    for feature in room.features:
        parts.append(features.bullet(phrasing, feature))
        parts += [
            _encounter(phrasing, step.encounter) for step in feature.steps() if step.encounter
        ]
    parts.append(exits_line(phrasing, room, ways))
    return Entry([Para(joined(*parts))], anchor=f"room-{room.number}", room=room.number)


def _encounter(phrasing: Phrasing, encounter: Encounter) -> str:
    mood = sentences(foes.reaction(phrasing, encounter))
    return joined(foes.who(phrasing, encounter), mood, foes.in_a_line(phrasing, encounter))


def _reference(phrasing: Phrasing) -> Iterator[Block]:
    """All that is looked up from the key: wanderers, stats, lore and prices."""
    dungeon = phrasing.dungeon
    yield Para(words("wandering", checks=phrasing.text(dungeon.wandering.checks)), "subhead")
    for level in dungeon.levels:
        yield _wanderers(phrasing, level.number)
    yield from wandering.spare_tables(phrasing, dungeon.wandering)

    yield Para(words("stats", key=phrasing.game("stats-key")), "subhead")
    keys = [each for each in dungeon.creatures_met if each != SIGNATURE]
    keys.sort(key=phrasing.creature_name)
    yield from wandering.stats(phrasing, keys)
    yield Para(sentences(phrasing.game("marks-brief"), game_notes.totals(phrasing)), "line")
    if notes := game_notes.lines(phrasing, "notes"):
        yield Para(" ".join(notes), "line")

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
    yield from _colophon(phrasing)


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


def _colophon(phrasing: Phrasing) -> Iterator[Para]:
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
