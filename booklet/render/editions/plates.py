"""Pictures to show the players. None is titled, since a name could give something away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt

import shapely

from booklet.model.dungeon import Room
from booklet.model.plan import Chamber
from booklet.model.story import SIGNATURE
from booklet.render.editions import art
from booklet.render.editions.blocks import Block, Entry, Para, Section, Slip, Woodcut
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.words import Words

words = Words("handouts")

ROOM_HEIGHTS = (420, 225, 225)  # one across the page and two in columns, on either paper
LEAST_MONSTER_HEIGHT = 400
MOST_HOLLOW = 0.15  # of a room's area; with more rock in its middle, it is only a ring
SMALL_ROOM = 30  # squares; a smaller one looks no fuller for it
OCCUPANT_WORTH = 2  # props


def sections(phrasing: Phrasing) -> Iterator[Section]:
    """The monster, if it has a figure, and the key rooms that have a floor plan."""
    if figure := art.of_creature(phrasing, SIGNATURE):
        woodcut = Woodcut(figure, LEAST_MONSTER_HEIGHT, stretches=True)
        yield Section(head=[woodcut, Para(words("show-monster"), "cue")], start="page")
    rooms: list[Block] = []
    for room, height in zip(_key_rooms(phrasing), ROOM_HEIGHTS, strict=False):
        picture = replace(art.room_picture(phrasing, room), height=height)
        cue = Para(words("show-room", room=room.number), "cue")
        rooms.append(Entry([Slip([picture]), cue]))
    if rooms:
        yield Section(head=rooms[:1], body=rooms[1:], start="page")


def _key_rooms(phrasing: Phrasing) -> list[Room]:
    """The monster's lair first, and then the fullest. A ring of corridor comes last of all."""
    dungeon = phrasing.dungeon
    chambers = [it for level in dungeon.levels if level.plan for it in level.plan.chambers]

    def merit(chamber: Chamber) -> tuple[bool, bool, float]:
        room = dungeon.room[chamber.room]
        met = [group.creature for encounter in room.encounters for group in encounter.groups]
        area = shapely.Polygon(chamber.outline).area
        hollow = sum(shapely.Polygon(hole).area for hole in chamber.holes)
        fullness = _sights(phrasing, room, chamber) / sqrt(max(area, SMALL_ROOM))
        return hollow < MOST_HOLLOW * area, SIGNATURE in met, fullness

    return [dungeon.room[it.room] for it in sorted(chambers, key=merit, reverse=True)]


def _sights(phrasing: Phrasing, room: Room, chamber: Chamber) -> float:
    """How much there is to look at. A row of like props counts for less than as many unlike."""
    props = Counter(prop.symbol for prop in chamber.props if not prop.secret)
    occupants = art.room_picture(phrasing, room).occupants
    return sum(map(sqrt, props.values())) + OCCUPANT_WORTH * sqrt(len(occupants))
