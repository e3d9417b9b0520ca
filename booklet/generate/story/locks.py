"""Locked doors and portcullises, each with its key or lever on the near side."""

from collections.abc import Sequence

from booklet.content.catalogue import KEY, LEVER
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftLink, DraftRoom
from booklet.generate.story import crowding, rooms, treasure
from booklet.model.contents import Item
from booklet.model.dungeon import ON_THE_LEVEL, Barrier
from booklet.model.text import Text

KEYS_IN_5 = 3  # the rest are portcullises


def hide_key(
    context: Context, dice: Dice, places: Sequence[DraftRoom], lock_room: int, note: Text
) -> tuple[str, int]:
    """Hide a new key in one of `places`. Returns the flag that finding it grants, and its room."""
    name = context.writer.words(context.picker.deal(KEY).text)
    key = context.draft.identify(Item(name=name), "key")
    holder = crowding.best_hiding_room(dice, places)
    flag = context.draft.add_thread("key", treasure.reference_to(key), [holder.number, lock_room])
    rooms.hide(context, holder, key, flag, note)
    return flag, holder.number


def lock(
    context: Context,
    dice: Dice,
    link: DraftLink,
    places: Sequence[DraftRoom],
    state: str = "locked",
) -> None:
    """Make the link a door whose key is in one of `places`. `state` is the id of a phrase."""
    note = context.writer.note("opens-door", link.source, link.target)
    flag, link.key_room = hide_key(context, dice, places, link.source, note)
    link.kind = "door"
    name = context.writer.plain_phrase(state)
    link.barriers.append(Barrier(kind="key", name=name, room=link.source, flag=flag))


def _drop_portcullis(
    context: Context, dice: Dice, link: DraftLink, places: Sequence[DraftRoom]
) -> None:
    writer = context.writer
    row = context.picker.deal(LEVER)
    room = crowding.emptiest(dice, places, row)
    lever = rooms.insert(context, dice, room, row, LEVER)
    token = Text.of("the ", writer.words(row.noun))
    flag = context.draft.add_thread("lever", token, [room.number, link.source])
    lever.grant(flag)
    lever.add_note(writer.note("raises", link.source, link.target))
    link.kind = "portcullis"
    link.key_room = room.number
    name = writer.plain_phrase("lowered")
    link.barriers.append(Barrier(kind="lever", name=name, room=link.source, flag=flag))


def _open_rooms(draft: Draft, also_shut: DraftLink | None = None) -> set[int]:
    """The rooms that can be walked to with no key."""
    return set(draft.distances(usable=lambda link: not link.key_room and link is not also_shut))


def _places_for_key(draft: Draft, door: DraftLink) -> list[DraftRoom]:
    # A key that takes a secret way to reach might lie beyond its own door.
    def is_plainly_open(link: DraftLink) -> bool:
        return not (link.key_room or link.secret or link is door)

    in_plain_reach = draft.distances(door.source, is_plainly_open)
    # One reached only through the room behind, where the door opens freely, would be no use.
    sooner = set(draft.short_of(door.target)) - {door.source, door.target, draft.lair}
    return [draft.room[number] for number in in_plain_reach if number in sooner]


def lock_a_door(context: Context, dice: Dice) -> None:
    """Lock a door or drop a portcullis, if there is one that would shut away no key and nobody.

    Both open freely from behind.
    """
    draft = context.draft
    open_before = _open_rooms(draft)
    must_stay_open = {it.rooms[0] for it in draft.threads if it.sort in ("key", "lever")}
    must_stay_open |= {room.number for room in draft.rooms if room.is_peopled()}
    must_stay_open |= {room.number for room in draft.rooms if room.is_camp()}
    must_stay_open &= open_before

    for link in dice.shuffled(draft.links):
        is_plain_door = link.kind in ON_THE_LEVEL and not (link.secret or link.barriers)
        if not is_plain_door or link.source not in open_before:
            continue
        places = crowding.without_inserts(_places_for_key(draft, link))
        if not places or not {link.source, *must_stay_open} <= _open_rooms(draft, link):
            continue
        if dice.chance(KEYS_IN_5, 5):
            lock(context, dice, link, places)
        else:
            _drop_portcullis(context, dice, link, places)
        return
