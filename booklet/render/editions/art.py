"""Which woodcut shows a creature, an item or an adventure. Each is None if there is none."""

import re
from functools import cache

from booklet.model import artwork, figures
from booklet.model.dungeon import Room
from booklet.model.english import singular
from booklet.model.figures import Figure, Sort
from booklet.model.story import SIGNATURE
from booklet.render.editions import markup
from booklet.render.editions.blocks import Picture
from booklet.render.editions.phrasing import Phrasing

MOST_OCCUPANTS = 3  # in the picture of a room
# What follows one of these describes the thing, and is not the thing: "a cup of teeth".
_QUALIFIER = re.compile(
    r"[,:;(]| (?:of|with|in|on|from|for|that|which|full|made|set|worth|named|called|shaped like"
    r"|bearing|holding|\w{3,}ed (?:with|in|on|from|by|to|like)) "
)
# But what follows one of these is the thing: "a pair of boots".
_COUNTER = re.compile(r"^(?:an? |the )?(?:\w+ )?(?:pair|set|swarm|pack|flock|band) of ")


@cache
def _by_word(sort: Sort) -> dict[str, Figure]:
    drawn = [figures.figure(sort, name) for name in figures.names(sort)]
    return {word: figure for figure in drawn for word in figure.words}


def _called(sort: Sort, name: str) -> Figure | None:
    """By the last word of the name itself, or its last two."""
    thing = _COUNTER.sub("", markup.plain(name).lower())
    head = _QUALIFIER.split(thing)[0].strip()
    words = re.findall(r"[^\W\d]+", singular(head))
    known = _by_word(sort)
    return known.get(" ".join(words[-2:])) or known.get(" ".join(words[-1:]))


def of_creature(phrasing: Phrasing, key: str) -> Figure | None:
    """Its own if it has one, or else its family's."""
    picture = phrasing.dungeon.bestiary[key].true_picture
    own = picture.drawn(artwork.OF_CREATURES) if picture else None
    name = phrasing.creature_name(key)
    if not own and key == SIGNATURE:  # a dungeon of format 1 has no pictures saved
        own = _called("monsters", name)
    return own or _called("families", name)


def of_item(name: str) -> Figure | None:
    return _called("items", name)


def of_cover(phrasing: Phrasing) -> Figure | None:
    cover = phrasing.dungeon.cover
    return cover.drawn(artwork.OF_COVERS) if cover else None


def room_picture(phrasing: Phrasing, room: Room) -> Picture:
    """With those who are met on entering it. Its level must have a floor plan."""
    occupants: list[Figure] = []
    for encounter in room.encounters:
        for group in encounter.groups:
            figure = of_creature(phrasing, group.creature)
            if figure and not figure.jpeg:  # an image has no outline to stand in a room
                occupants += [figure] * len(group.hp)
    return Picture("room", room=room.number, occupants=tuple(occupants[:MOST_OCCUPANTS]))
