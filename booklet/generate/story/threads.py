"""What ties rooms together: traces of the history, a stranger, locks, and threads with two ends."""

from booklet.content.catalogue import STRANGER, THREAD
from booklet.content.story_rows import History, ThreadRow
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftRoom
from booklet.generate.story import crowding, factions, locks, rooms
from booklet.generate.story.causes import with_names_of
from booklet.model.english import definite
from booklet.model.text import ItemRef, RoomRef, Text

# A dungeon gets one of a thing at ROOMS_FOR it, and one more for every ROOMS_A.
ROOMS_FOR_A_TRACE = 5
ROOMS_A_TRACE = 20
ROOMS_FOR_A_STRANGER = 22
ROOMS_A_LOCK = 14
ROOMS_WITH_NO_LOCK = 4
ROOMS_FOR_A_TALE = 6
ROOMS_A_THREAD = 4  # counting every sort: keys, the monster's weakness and the rest


def add_stranger(context: Context, dice: Dice, room: DraftRoom) -> None:
    """Someone to talk to."""
    row = context.picker.deal(STRANGER)
    rooms.insert(with_names_of(context, row), dice, room, row, STRANGER)


def _pointing_at(context: Context, room: DraftRoom) -> Context:
    there = RoomRef(room=room.number)
    return context.with_slots(there=there, there_name=there.edited(by_name=True))


def _rooms_for_ends(draft: Draft, dice: Dice, row: ThreadRow) -> tuple[DraftRoom, DraftRoom]:
    """The first end comes earlier on the way in, so that nobody has to go back for it."""
    ordinary = {room.number for room in rooms.ordinary(draft)}
    nearest_first = [draft.room[number] for number in draft.distances() if number in ordinary]
    second = crowding.emptiest(dice, nearest_first[len(nearest_first) // 3 :], row.second)
    earlier = nearest_first[: nearest_first.index(second)]
    places = earlier or nearest_first[1:] or [draft.room[draft.lair]]
    return crowding.emptiest(dice, places, row.first), second


def _token(context: Context, row: ThreadRow, first_end: DraftFeature) -> Text:
    """If it is the item that the first end gives, it refers to that item."""
    item = row.first.item
    if not item or definite(item.name) != row.token:
        return context.writer.words(row.token)
    given, *others = first_end.feature.items
    given = context.draft.identify(given, "token")
    first_end.change(items=(given, *others))
    return Text.of(ItemRef(item=given.id, definite=True))


def _add_thread(context: Context, dice: Dice) -> None:
    """One of each sort is dealt before a second of any."""
    draft, picker = context.draft, context.picker
    sorts_used = {thread.sort for thread in draft.threads}
    looks = " ".join(text.prose for room in draft.rooms for text in room.sentences).lower()

    def is_novel(row: ThreadRow) -> bool:
        """Players would try the token on the wrong ferryman."""
        return row.first.noun.lower() not in looks and row.second.noun.lower() not in looks

    row = picker.try_deal(THREAD, lambda row: row.sort not in sorts_used, is_novel)
    row = row or picker.deal(THREAD)
    context = with_names_of(context, row)
    first_room, second_room = _rooms_for_ends(draft, dice, row)
    first = rooms.insert(_pointing_at(context, second_room), dice, first_room, row.first)
    second = rooms.insert(_pointing_at(context, first_room), dice, second_room, row.second)

    token = _token(context, row, first)
    flag = draft.add_thread(row.sort, token, [first_room.number, second_room.number])
    source = picker.source_of(THREAD, row)
    first.change(row=source, grants=(flag,))
    payoff, *other_steps = second.feature.then
    second.change(row=source, then=(payoff.edited(needs=flag), *other_steps))


def _size(draft: Draft) -> int:
    """A user's own rooms do not count."""
    return sum(not room.as_written for room in draft.rooms)


def add_locks(context: Context, dice: Dice) -> None:
    """As many as the dungeon's size calls for."""
    if not context.draft.has_plans:
        return
    # The die rounds up or down at random, so that the average follows the size smoothly.
    rooms_to_lock = _size(context.draft) - ROOMS_WITH_NO_LOCK + dice.d(ROOMS_A_LOCK)
    for _ in range(rooms_to_lock // ROOMS_A_LOCK):
        locks.lock_a_door(context, dice)


def weave(context: Context, dice: Dice, history: History) -> None:
    """With no scenario: as many of each as the size calls for and the rooms can take."""
    draft = context.draft
    size = _size(draft)

    def free_rooms() -> list[DraftRoom]:
        return crowding.without_inserts(rooms.ordinary(draft))

    if size >= ROOMS_FOR_A_TALE:
        _add_thread(context, dice)

    if size >= ROOMS_FOR_A_TRACE:
        for trace in dice.shuffled(history.trace)[: 1 + size // ROOMS_A_TRACE]:
            room = crowding.emptiest(dice, rooms.ordinary(draft), trace)
            rooms.insert(context, dice, room, trace)

    quiet = [room for room in free_rooms() if room.is_quiet()]
    if size >= ROOMS_FOR_A_STRANGER and quiet:
        room = crowding.emptiest(dice, factions.easiest_to_reach(draft, quiet))
        add_stranger(context, dice, room)

    while len(draft.threads) * ROOMS_A_THREAD < size and len(free_rooms()) >= 2:
        _add_thread(context, dice)
