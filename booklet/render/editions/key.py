"""The referee's key: for each room, its first look, its monsters, its features and its exits."""

from collections.abc import Iterator

from booklet.model.dungeon import Level, Room
from booklet.model.exits import Exit
from booklet.render.editions import features, foes, illustrations, markup, play_aids
from booklet.render.editions.blocks import Block, Entry, Map, Para, Section
from booklet.render.editions.exit_lines import exits_line
from booklet.render.editions.phrasing import Phrasing, words
from booklet.render.editions.prose import sentences


def level_section(phrasing: Phrasing, level: Level, ways: dict[int, list[Exit]]) -> Section:
    """One level's rooms, with its map. `ways` has the exits of every room."""
    dungeon = phrasing.dungeon
    entries = []
    phrasing.level = level.number
    for room in dungeon.rooms_on(level.number):
        entry = Entry(
            list(_paragraphs(phrasing, room, ways[room.number])),
            anchor=f"room-{room.number}",
            bookmark=f"{room.number} {room.name}",
            room=room.number,
        )
        entries.append(entry)
    phrasing.level = None
    head: list[Block] = [*level_head(phrasing, level)]
    if dungeon.ladder:  # its track is ticked in play, so it is not repeated on each spread
        head.append(Map(level.number))
    return Section(
        level_title(phrasing, level),
        head=head,
        body=entries,
        anchor=f"level-{level.number}",
        map=None if dungeon.ladder else Map(level.number),
        illustrations=illustrations.of_level(phrasing, level),
    )


def _paragraphs(phrasing: Phrasing, room: Room, ways: list[Exit]) -> Iterator[Para]:
    size = phrasing.size(room.number)
    yield Para(f"{room.number}{markup.WIDE_SPACE}{room.name}\t{size}", "room")
    yield Para(markup.starred(phrasing.long(room.look_text)), "look")
    for encounter in room.encounters:
        yield from foes.in_full(phrasing, encounter)
    for feature in room.features:
        yield from features.paragraphs(phrasing, feature)
        for step in feature.steps():
            if step.encounter:
                yield from foes.in_full(phrasing, step.encounter)
    if line := exits_line(phrasing, room, ways):
        yield Para(line, "exits")


def level_number(level: Level) -> str:
    """As a word where there is one, since the display face has no usable digits."""
    spelt: list[str] = words["numbers"]
    if level.number <= len(spelt):
        return spelt[level.number - 1]
    return str(level.number)


def level_title(phrasing: Phrasing, level: Level) -> str:
    """Its name, after its number if there are other levels."""
    dungeon = phrasing.dungeon
    name = phrasing.long(level.name)
    if len(dungeon.levels) == 1:
        return name
    return words("level", level=dungeon.level_is, n=level_number(level), name=name)


def terrain_prices(phrasing: Phrasing, level: Level) -> list[str]:
    """What it costs to follow each river or the like on a level."""
    lines = []
    for terrain in level.terrain:
        if price := phrasing.text(terrain.price):
            name = terrain.name or terrain.kind
            lines.append(words("terrain-price", name=name, price=sentences(price)))
    return lines


def level_head(phrasing: Phrasing, level: Level) -> list[Para]:
    """What holds throughout a level, and whatever it has to be run by."""
    air = phrasing.text(level.air)
    rule = sentences(phrasing.text(level.rule))
    lines = [f"{markup.italic(air)} {rule}" if air else rule, phrasing.long(level.themes)]
    lines += terrain_prices(phrasing, level)
    if mystery := level.mystery:
        question = play_aids.question(phrasing, mystery)
        lines.append(f"{question} {play_aids.answer(phrasing, mystery)}")
        lines.append(play_aids.spare_clues(phrasing, mystery))
    elif not phrasing.brief:
        lines.append(play_aids.mystery_goes_on(phrasing))
    head = [Para(line, "air") for line in lines if line]
    if ladder := phrasing.dungeon.ladder:
        head += play_aids.ladder_rules(phrasing, ladder)
    return head
