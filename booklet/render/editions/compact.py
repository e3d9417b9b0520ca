"""The one-sheet formats: what goes where in a one-page dungeon and in a pocket zine."""

from dataclasses import replace
from functools import partial

from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.model.exits import exits
from booklet.render.editions import art, illustrations, key, plot, shared_pages
from booklet.render.editions import compact_parts as parts
from booklet.render.editions.abridging import Abridger, Length
from booklet.render.editions.blocks import (
    Block,
    Document,
    Entry,
    Illustration,
    Map,
    Section,
    Woodcut,
)
from booklet.render.editions.phrasing import Phrasing


def compose(dungeon: Dungeon, settings: Settings, length: Length = Length.FULL) -> Document:
    """The flat sheet or the folded mini, as the settings ask, with a way to its shorter forms."""
    phrasing = Abridger(dungeon, settings, length)
    document = _sheet(phrasing) if settings.format == "sheet" else _mini(phrasing)
    if length == Length.RUN_IN:
        return document
    return replace(document, shorter=partial(compose, dungeon, settings, Length(length - 1)))


def _sheet(phrasing: Abridger) -> Document:
    """The title stands over the maps, and the text runs round them and on to the back."""
    dungeon = phrasing.dungeon
    ways = exits(dungeon)
    maps = []
    body: list[Block] = [*parts.opening(phrasing)]
    for level in dungeon.levels:
        caption = parts.level_heading(phrasing, level, "caption")
        maps.append(Entry([caption, Map(level.number, legend="none")]))
        body += [parts.level_heading(phrasing, level), *key.level_head(phrasing, level)]
        for room in dungeon.rooms_on(level.number):
            body.append(parts.room_entry(phrasing, room, ways[room.number]))
    body += [
        *plot.endings(phrasing),
        *parts.factions(phrasing),
        *parts.monster(phrasing),
        *parts.stats(phrasing),
        *parts.wanderers(phrasing),
        *parts.small_print(phrasing),
    ]
    section = Section(head=[parts.for_whom(phrasing)], body=body)
    foot = Section(head=list(parts.colophon(phrasing)))
    pictures = _spare_pictures(phrasing, with_cover=True)
    return Document(dungeon.title, [section, foot], dungeon, illustrations=pictures, maps=maps)


def _mini(phrasing: Abridger) -> Document:
    """The story, the maps and the stats are always on the panels. The rest is, if it fits."""
    dungeon = phrasing.dungeon
    ways = exits(dungeon)
    sections = [
        shared_pages.cover(phrasing, subtitle=""),
        Section(body=list(parts.opening(phrasing))),
    ]
    for level in dungeon.levels:
        # One legend, under the first map, explains them all.
        level_map = Map(level.number, legend="shared" if level is dungeon.levels[0] else "none")
        heading_and_map = Entry([parts.level_heading(phrasing, level), level_map])
        sections.append(Section(body=[heading_and_map, *key.level_head(phrasing, level)]))
        for room in dungeon.rooms_on(level.number):
            entry = parts.room_entry(phrasing, room, ways[room.number])
            sections.append(Section(body=[entry], can_wait=True))
    sections += [
        Section(body=plot.endings(phrasing), can_wait=True),
        Section(body=parts.factions(phrasing), can_wait=True),
        Section(body=[*parts.monster(phrasing), *parts.stats(phrasing)]),
        Section(body=list(parts.wanderers(phrasing)), can_wait=True),
    ]
    inside = [*parts.small_print(phrasing), Entry(list(parts.colophon(phrasing)))]
    maps = [
        Illustration(Map(level.number, legend="none"), key.level_title(phrasing, level))
        for level in dungeon.levels
    ]
    reverse = Document(dungeon.title, [Section(body=inside)], dungeon, illustrations=maps)
    pictures = _spare_pictures(phrasing, with_cover=False)
    return Document(dungeon.title, sections, dungeon, reverse=reverse, illustrations=pictures)


def _spare_pictures(phrasing: Phrasing, with_cover: bool) -> list[Illustration]:
    """For space that the text leaves, the best first."""
    dungeon = phrasing.dungeon
    pictures = []
    if with_cover and (figure := art.of_cover(phrasing)):
        pictures.append(Illustration(Woodcut(figure, illustrations.PLATE_HEIGHT)))
    pictures += illustrations.of_creatures(phrasing, dungeon.creatures_met)
    for level in dungeon.levels:
        of_level = illustrations.of_level(phrasing, level)
        pictures += [each for each in of_level if not each.is_spot]
    pictures += illustrations.of_kit(dungeon.seed)
    return pictures
