"""Which woodcut shows a creature, an item or an adventure. Each is None if there is none."""

import re
from collections.abc import Iterator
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
    r"[,:;(]| and \w+$| (?:of|with|in|on|from|for|to|that|which|full of|made|set|worth|named"
    r"|called|bearing|holding|still|marked|labelled|engraved|inscribed|stamped|as \w+ as"
    r"|(?:\w{3,}ed|bent|bound|cut|drawn|given|hung|inlaid|left|sent|sewn|sunk|worn|woven)"
    r" (?:with|in|on|from|by|to|like|as|at|for|after|into)) "
)
# But what follows one of these is the thing: "a pair of boots", "a heap of rings".
_MEASURE = re.compile(
    r"(?:an? |the )?(?:[\w’-]+ )??(?:pair|set|swarm|pack|flock|band|heap|pile|stacks?|row|roll"
    r"|bunch|bundle|hoard|dowry|scoop|feet|quill|\w+fuls?) of (?P<contents>.+)"
)
# One of these shows what it holds, unless it has a picture of its own.
_HOLDER = re.compile(
    r"[^,]*?(?: full|\b(?:packets?|pillowcase|stocking|sock|tray|rag|string)) of (?P<contents>.+)"
)
# "A fistful of silver" is coins, though "a block of silver" is not.
_METALS = ("gold", "silver", "copper")
# This comma parts two adjectives: "a small, talkative cheese".
_FIRST_ADJECTIVE = re.compile(r"^(an? (?:small|big|huge|tiny|long|old|fat|thin)),")


@cache
def _by_word(sort: Sort) -> dict[str, Figure]:
    drawn = [figures.figure(sort, name) for name in figures.names(sort)]
    return {word: figure for figure in drawn for word in figure.words}


def _called(sort: Sort, name: str) -> Figure | None:
    name = _FIRST_ADJECTIVE.sub(r"\1", markup.plain(name).lower())
    return _shown(_by_word(sort), name)


def _shown(known: dict[str, Figure], name: str) -> Figure | None:
    """By the most exact phrase that has a figure, or else by what it holds."""
    for phrase in _whole_phrases(name):
        if phrase in known:
            return known[phrase]
    if measured := _MEASURE.match(name):
        return _contents(known, measured["contents"])
    words = _head(name)
    if figure := known.get(" ".join(words[-2:])) or known.get(" ".join(words[-1:])):
        return figure
    held = _HOLDER.match(name)
    return _contents(known, held["contents"]) if held else None


def _whole_phrases(name: str) -> Iterator[str]:
    """Such as "ball and chain", or "rope of pearl" for "a rope of river pearls"."""
    if " and " in name:
        yield " ".join(name.split()[-3:])
    for noun in _head(name)[-1:]:
        _, _, material = name.partition(f"{noun} of ")
        for last in _head(material)[-1:]:
            yield f"{noun} of {last}"


def _contents(known: dict[str, Figure], name: str) -> Figure | None:
    is_money = any(noun in (*_METALS, "coin") for noun in _head(name)[-1:])
    return known.get("money") if is_money else _shown(known, name)


def _head(name: str) -> list[str]:
    """The words of the name itself, with the last in the singular."""
    head = _QUALIFIER.split(name)[0].strip()
    return re.findall(r"[^\W\d]+", singular(head))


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
