"""The pictures that a zine may have wherever it has space to spare, the best first."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from booklet.dice import Dice
from booklet.model.dungeon import Level, Room
from booklet.model.story import SIGNATURE
from booklet.render.editions import art, markup
from booklet.render.editions.blocks import Illustration, Map, Woodcut
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital
from booklet.render.editions.words import Words

words = Words("referee")

SPOT_HEIGHT = 240  # at most
PLATE_HEIGHT = 480
LEAST_ROOM_HEIGHT = 125
LEAST_COVER_HEIGHT = 220
LEAST_PLATE_HEIGHT = 500  # a page to itself, so that it can be shown to the players
# A party brings such things with it, so they give nothing away.
KIT = (
    *("lantern", "torch", "candle", "rope", "crowbar", "sack", "bottle", "ration", "spade", "book"),
    *("sword", "dagger", "axe", "bow", "hammer", "spear", "staff", "shield", "helmet", "boot"),
)


def of_kit(seed: str) -> list[Illustration]:
    figures = [art.of_item(name) for name in Dice(seed, "kit").shuffled(KIT)]
    return [Illustration(Woodcut(it, SPOT_HEIGHT), is_spot=True) for it in figures if it]


def giving_nothing_away(phrasing: Phrasing) -> list[Illustration]:
    """The kit, and as a last resort the cover's picture again."""
    found = of_kit(phrasing.dungeon.seed)
    if figure := art.of_cover(phrasing):
        found.append(Illustration(Woodcut(figure, PLATE_HEIGHT), least_height=LEAST_COVER_HEIGHT))
    return found


def of_creatures(phrasing: Phrasing, keys: Iterable[str]) -> Iterator[Illustration]:
    """Never the signature monster, which has its own page."""
    for key in keys:
        if key != SIGNATURE and (figure := art.of_creature(phrasing, key)):
            name = capital(phrasing.creature_name(key))
            yield Illustration(Woodcut(figure, SPOT_HEIGHT), name, is_spot=True)


def of_level(phrasing: Phrasing, level: Level) -> list[Illustration]:
    """Its rooms, the best furnished first, and then the creatures and the items in them."""
    rooms = phrasing.dungeon.rooms_on(level.number)
    found = []
    if level.plan:
        props = {chamber.room: len(chamber.props) for chamber in level.plan.chambers}
        for room in sorted(rooms, key=lambda room: -props[room.number]):
            caption = words("room-picture", name=room.name, room=phrasing.room(room.number))
            picture = art.room_picture(phrasing, room)
            found.append(Illustration(picture, caption, room.number, LEAST_ROOM_HEIGHT))
    for room in rooms:
        for spot in _spots(phrasing, room):
            caption = words("room-picture", name=spot.caption, room=phrasing.room(room.number))
            found.append(replace(spot, caption=caption, room=room.number))
    return found


def _spots(phrasing: Phrasing, room: Room) -> Iterator[Illustration]:
    met = [group.creature for encounter in room.all_encounters() for group in encounter.groups]
    yield from of_creatures(phrasing, met)
    for step in room.steps():
        for item in step.items:
            name = phrasing.long(item.name)
            if figure := art.of_item(name):
                caption = capital(markup.plain(name))
                yield Illustration(Woodcut(figure, SPOT_HEIGHT), caption, is_spot=True)


def players_maps(phrasing: Phrasing) -> Iterator[Illustration]:
    for level in phrasing.dungeon.levels:
        # Without its landmarks, a cave's chart is only an outline.
        if level.plan or (level.chart and level.chart.style != "landmarks"):
            caption = words("players-map", name=phrasing.long(level.name))
            picture = Map(level.number, for_players=True)
            yield Illustration(picture, caption, least_height=LEAST_PLATE_HEIGHT)


def monster_plate(phrasing: Phrasing) -> Iterator[Illustration]:
    if figure := art.of_creature(phrasing, SIGNATURE):
        name = capital(phrasing.creature_name(SIGNATURE))
        yield Illustration(Woodcut(figure, PLATE_HEIGHT), name, least_height=LEAST_PLATE_HEIGHT)
