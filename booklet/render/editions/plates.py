"""Pictures to show the players. None is titled, since a name could give something away."""

from collections.abc import Iterator
from dataclasses import replace

from booklet.model.dungeon import Dungeon, Room
from booklet.model.story import SIGNATURE
from booklet.render.editions import art
from booklet.render.editions.blocks import Block, Entry, Para, Section, Slip, Woodcut
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.words import Words

words = Words("handouts")

ROOM_HEIGHTS = (420, 225, 225)  # one across the page and two in columns, on either paper
LEAST_MONSTER_HEIGHT = 400


def sections(phrasing: Phrasing) -> Iterator[Section]:
    """The monster, if it has a figure, and the key rooms that have a floor plan."""
    if figure := art.of_creature(phrasing, SIGNATURE):
        woodcut = Woodcut(figure, LEAST_MONSTER_HEIGHT, stretches=True)
        yield Section(head=[woodcut, Para(words("show-monster"), "cue")], start="page")
    rooms: list[Block] = []
    for room, height in zip(_key_rooms(phrasing.dungeon), ROOM_HEIGHTS, strict=False):
        picture = replace(art.room_picture(phrasing, room), height=height)
        cue = Para(words("show-room", room=room.number), "cue")
        rooms.append(Entry([Slip([picture]), cue]))
    if rooms:
        yield Section(head=rooms[:1], body=rooms[1:], start="page")


def _key_rooms(dungeon: Dungeon) -> list[Room]:
    """The monster's lair first, and then the best furnished."""
    props = {}
    for level in dungeon.levels:
        for chamber in level.plan.chambers if level.plan else ():
            props[chamber.room] = len(chamber.props)

    def merit(number: int) -> tuple[bool, int]:
        encounters = dungeon.room[number].encounters
        met = [group.creature for encounter in encounters for group in encounter.groups]
        return SIGNATURE in met, props[number]

    return [dungeon.room[number] for number in sorted(props, key=merit, reverse=True)]
