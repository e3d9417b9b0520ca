"""Papers that lie in the dungeon and can be handed to the players."""

from booklet.content.catalogue import STEP
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftLink, DraftRoom
from booklet.generate.story import crowding, features, rooms, treasure
from booklet.generate.story.causes import Causes
from booklet.model.contents import Item
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.story import Paper
from booklet.model.text import Text

ROOMS_FOR_A_NOTEBOOK = 10
ROOMS_FOR_A_CIPHER = 18
MOST_MAPPED = 6
WORTH_COMING_BACK_FOR = 100  # copper


def _what_they_met(context: Context, room: DraftRoom) -> str:
    """The phrase that an explorer scrawled on this room."""
    steps = room.steps()
    if room.is_hostile() or any(step.encounter for step in steps):
        return "map-monster"
    if any(step.trap for step in steps):
        return "map-trap"
    enough = WORTH_COMING_BACK_FOR * context.challenge.worth
    if any(item.copper >= enough for step in steps for item in step.items):
        return "map-treasure"
    return "map-plain"


def _is_plain_door(link: DraftLink) -> bool:
    return link.kind in ON_THE_LEVEL and not link.secret


def _leave_notebook(context: Context, dice: Dice, causes: Causes) -> None:
    """The explorer's map shows what they walked: rooms near the notebook, by plain doors."""
    draft, writer = context.draft, context.writer
    upper = [room for room in draft.rooms if room.level == 1 or room.level < draft.depth]
    hosts = crowding.hosts(room for room in upper if room.number != draft.lair)
    if not hosts:
        return
    room = crowding.emptiest(dice, hosts)
    notebook = Item(
        name=writer.phrase("explorer-kit"), use=writer.phrase("notebook-use"), paper="journal"
    )
    rooms.hide(context, room, draft.identify(notebook, "journal"))
    journal = Paper(
        id="journal",
        kind="journal",
        room=room.number,
        title=writer.phrase("journal-title"),
        text=writer.sentence(causes.body.journal),
    )
    draft.papers.append(journal)
    if not draft.has_plans:
        return
    walked = list(draft.distances(room.number, _is_plain_door))[:MOST_MAPPED]
    notes = {
        number: writer.plain_phrase(_what_they_met(context, draft.room[number]))
        for number in walked
    }
    title = writer.phrase("map-title")
    draft.papers.append(Paper(id="map", kind="map", room=room.number, title=title, notes=notes))


def _leave_cipher(context: Context, dice: Dice, causes: Causes) -> None:
    """A tablet in one room, and the wheel that reads it in another."""
    draft, writer = context.draft, context.writer
    hosts = crowding.hosts(draft.rooms)
    if len(hosts) < 2:
        return
    tablet_room = crowding.emptiest(dice, hosts)
    wheel_room = crowding.emptiest(dice, [it for it in hosts if it is not tablet_room])
    motto = Text.of(causes.history.inscription.upper())

    wheel = draft.identify(Item(name=writer.phrase("cipher-key"), paper="cipher-key"), "cipher-key")
    ends = [wheel_room.number, tablet_room.number]
    flag = draft.add_thread("cipher", treasure.reference_to(wheel), ends)
    rooms.hide(context, wheel_room, wheel, flag, writer.note("reads-with", tablet_room.number))

    tablet = Item(name=writer.phrase("inscription"), paper="inscription")
    holder = rooms.hide(context, tablet_room, draft.identify(tablet, "inscription"))
    row = context.picker.library.row(STEP, "decipher")
    reading = features.feature(context.with_slots(thing=motto), dice, row, tablet_room.level)
    holder.add_step(reading.edited(needs=flag))

    draft.papers += [
        Paper(
            id="inscription",
            kind="inscription",
            room=tablet_room.number,
            title=writer.phrase("inscription-title"),
            text=motto,
        ),
        Paper(
            id="cipher-key",
            kind="cipher-key",
            room=wheel_room.number,
            title=writer.phrase("cipher-key-title"),
        ),
    ]


def leave_papers(context: Context, dice: Dice, causes: Causes) -> None:
    """Those that the dungeon is big enough for, and that a room can hide."""
    if len(context.draft.room) >= ROOMS_FOR_A_NOTEBOOK:
        _leave_notebook(context, dice, causes)
    if len(context.draft.room) >= ROOMS_FOR_A_CIPHER:
        _leave_cipher(context, dice, causes)
