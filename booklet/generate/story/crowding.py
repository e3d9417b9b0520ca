"""How full a room's entry is, and so which room should take the next thing.

These judge prose, not facts: whether an entry runs long, or would say one word twice.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from booklet.content.rows import Insert
from booklet.dice import Dice
from booklet.generate.draft import DraftRoom
from booklet.model.plan import OCCUPANTS

MOST_WORDS = 80  # in one room's entry, without its stats and exits
WORDS_AN_ENCOUNTER = 25  # about what its stats take
LUCK = 15  # words; without it, the barest room would take everything in turn
FEWEST_THINGS_TO_THIN = 3
MOST_IN_A_HOST = 2  # features
MOST_ADDITIONS = 1  # to a look, before those that only dress it are left out

_START_OF_A_LONG_WORD = re.compile(r"\b[a-z]{6}")
_SLOT = re.compile(r"\{[{%].*?[}%]\}")


def word_count(room: DraftRoom) -> int:
    texts = room.sentences
    for encounter in room.encounters:
        texts += [encounter.doing, encounter.wants]
    for step in room.steps():
        texts += [step.found, step.hides, step.failure]
        texts += [item.use for item in step.items]
        if step.trap:
            texts += [step.trap.sprung, step.trap.disarm, step.trap.rule]
    return sum(text.prose.count(" ") + 1 for text in texts if text.parts)


def stem_of(noun: str) -> str:
    """What 'brass bells' and 'a bell' have in common."""
    return noun.lower().split()[-1].removesuffix("s")


def mentions(room: DraftRoom, noun: str) -> bool:
    stem = stem_of(noun)
    return any(stem in text.prose.lower() for text in room.sentences)


@lru_cache(maxsize=8192)
def _long_words(template: str) -> frozenset[str]:
    return frozenset(_START_OF_A_LONG_WORD.findall(_SLOT.sub("", template).lower()))


def echoes(room: DraftRoom, sentence: str) -> bool:
    """Whether it repeats a long word of the look, which reads as a stammer or as the same thing."""
    return any(_long_words(sentence) & _long_words(text.prose) for text in room.sentences)


def can_host(room: DraftRoom, row: Insert) -> bool:
    return not row.host or not row.host.isdisjoint(room.facts)


def has_place_for(room: DraftRoom, row: Insert) -> bool:
    return not (mentions(room, row.noun) or echoes(room, row.look))


def emptiest(dice: Dice, rooms: Iterable[DraftRoom], addition: Insert | str = "") -> DraftRoom:
    """The room that can best take an insert or a sentence. The worst objection counts first."""

    def objections(room: DraftRoom) -> tuple[bool, int, bool, bool, int]:
        length = word_count(room) + WORDS_AN_ENCOUNTER * len(room.encounters) + dice.d(LUCK)
        if isinstance(addition, str):
            return False, 0, False, echoes(room, addition), length
        puts_someone_in_danger = addition.prop in OCCUPANTS and not room.is_quiet()
        is_out_of_place = puts_someone_in_danger or not can_host(room, addition)
        has_one_already = mentions(room, addition.noun)
        is_echo = echoes(room, addition.look)
        return is_out_of_place, room.inserts, has_one_already, is_echo, length

    return min(rooms, key=objections)


def has_hiding_place(room: DraftRoom) -> bool:
    return any(each.hiding_place for each in room.contents)


def can_say_more(room: DraftRoom) -> bool:
    """Whether its look can take a sentence that it could do without, and still have one subject."""
    return len(room.additions) < MOST_ADDITIONS


def without_inserts(rooms: Iterable[DraftRoom]) -> list[DraftRoom]:
    """A room takes one insert at most, unless the dungeon could not be played without another."""
    return [room for room in rooms if not room.inserts]


def hosts(rooms: Iterable[DraftRoom]) -> list[DraftRoom]:
    """Those that can take a hidden thing that the dungeon could do without."""
    simple = [room for room in without_inserts(rooms) if len(room.contents) <= MOST_IN_A_HOST]
    return [room for room in simple if has_hiding_place(room) or room.as_written]


def best_hiding_room(dice: Dice, rooms: Sequence[DraftRoom]) -> DraftRoom:
    """One with a hiding place of its own, or else one where a search would find nothing else."""
    rooms = without_inserts(rooms) or rooms
    furnished = [room for room in rooms if has_hiding_place(room) and word_count(room) < MOST_WORDS]
    unsearched = [room for room in rooms if all(feature.noun for feature in room.features)]
    return emptiest(dice, furnished or unsearched or rooms)


def thin_out(room: DraftRoom) -> None:
    """A crowded room gives up its spare feature, and the sentence of its look that shows it."""
    things = len(room.contents) + len(room.encounters)
    is_crowded = room.inserts or word_count(room) > MOST_WORDS
    if not room.spare or things < FEWEST_THINGS_TO_THIN or not is_crowded:
        return
    spare = room.spare.feature
    feature = spare.feature
    if feature.hides or feature.grants or feature.note or feature.trap:  # it has been put to use
        return
    room.contents.remove(spare)
    room.look = room.spare.look_without
    if spare.prop:
        room.props.remove(spare.prop)
