"""How ways show in their rooms: a clue for each secret one, and a symbol for each stair."""

from booklet.content.catalogue import SECRET_WAY
from booklet.content.rows import SecretWay
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftLink, WantedProp
from booklet.generate.story import rooms
from booklet.model.dungeon import ON_THE_LEVEL, Barrier

_SYMBOL_OF_LINK = {"crawlway": "ladder"}  # any other is drawn with the symbol of its own name


def _conceal(context: Context, dice: Dice, link: DraftLink) -> None:
    """The clue goes in the room that the way is hidden from, and its one further step opens it."""
    room = context.draft.room[link.source]
    way = "stairs" if link.kind == "stairs" else "door"

    def fits(row: SecretWay) -> bool:
        return row.way == way

    row = rooms.deal_insert(context.picker, room, SECRET_WAY, fits)
    clue = rooms.insert(context, dice, room, row, SECRET_WAY)
    if clue.prop and way == "door":
        clue.prop.near = link.target
    flag = f"found-{link.source}-{link.target}"
    note = context.writer.note(
        "secret-door-to" if way == "door" else "hidden-stairs-to", link.target
    )
    (trigger,) = clue.feature.then
    clue.change(then=(trigger.granting(flag).with_note(note),))
    name = context.writer.plain_phrase("hidden")
    link.barriers.append(Barrier(kind="search", name=name, room=room.number, flag=flag))


def conceal_secret_ways(context: Context, dice: Dice) -> None:
    """Give a clue and a trigger to each secret door or stair that has no way to be found yet."""
    for link in context.draft.links:
        if link.secret and not link.barriers:
            _conceal(context, dice, link)


def mark_stairs(context: Context) -> None:
    """Ask for a symbol at each end of every stair, shaft and crawlway that has none yet.

    A plain stair is there for anyone to see, so the look says so too.
    """
    draft = context.draft
    for link in draft.links:
        if link.kind in ON_THE_LEVEL or link.one_way:
            continue
        for here, there in ((link.source, link.target), (link.target, link.source)):
            room = draft.room[here]
            if any(prop.to == there for prop in room.props):
                continue
            is_deeper = draft.room[there].level > room.level
            prop = WantedProp(
                symbol=_SYMBOL_OF_LINK.get(link.kind, link.kind),
                secret=link.secret and link.plain_from != here,
                leads="down" if is_deeper != draft.rises else "up",
                to=there,
            )
            room.props.insert(0, prop)  # the first props are given the best places
            phrase = context.writer.phrase(f"stairs-{prop.leads}")
            is_said = room.as_written or phrase in room.additions
            if link.kind == "stairs" and not (prop.secret or is_said):
                room.additions.append(phrase)
