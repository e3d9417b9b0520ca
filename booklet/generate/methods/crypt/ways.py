"""Where a crypt's stairs, falls, shafts and circles lead, and the repairs that join every floor."""

from booklet.content.catalogue import STEP
from booklet.content.method_rows import CodedWay
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftLink, DraftRoom, WantedProp
from booklet.generate.story import crowding, features
from booklet.model.contents import Effects
from booklet.model.dungeon import Barrier, Gate
from booklet.model.text import Text


def _landing(draft: Draft, dice: Dice, room: DraftRoom, floor: int) -> int:
    """Not the heart, which should be come upon with warning, nor a room that leads here."""
    places = [it.number for it in draft.on_level(floor) if it.number not in draft.heart]
    joined = {link.source for link in draft.links if link.target == room.number}
    return dice.choice([number for number in places if number not in joined] or places)


def lead(
    context: Context, dice: Dice, room: DraftRoom, subject: DraftFeature, way: CodedWay
) -> DraftLink | None:
    """Make the way that a room's code calls for. Returns its link, if it has exactly one."""
    if way.kind == "teleport":
        _teleport(context, dice, room, subject)
        return None
    if way.up:
        return _lead_up(context, dice, room, subject, way)
    return lead_down(context, dice, room, subject, way)


def lead_down(
    context: Context, dice: Dice, room: DraftRoom, subject: DraftFeature | None, way: CodedWay
) -> DraftLink | None:
    """With no `subject`, it is a plain stair in a room that is about something else."""
    draft, writer = context.draft, context.writer
    floors = dice.roll(way.floors)
    if dice.chance(way.farther_in_4, 4):
        floors += 1
    floor = min(room.level + floors, draft.depth)

    if floor == room.level:  # nothing is below: a pit is only a hole, and stairs have collapsed
        if subject and not way.one_way:
            room.subject_prop("stairs").lead("down", None)
            subject.change(found=Text.joined(subject.feature.found, writer.phrase("collapsed")))
        return None
    target = _landing(draft, dice, room, floor) if way.one_way else draft.level[floor].arrival
    if subject:
        room.subject_prop("pit" if way.one_way else "stairs").lead("down", target)
    if subject and not way.one_way:
        subject.add_note(writer.note("leads-down", target))
    link = draft.join(room.number, target, way.kind)
    link.one_way = way.one_way
    return link


def _lead_up(
    context: Context, dice: Dice, room: DraftRoom, subject: DraftFeature, way: CodedWay
) -> DraftLink | None:
    draft, writer = context.draft, context.writer
    surfaces = dice.chance(way.farther_in_4, 4) or room.level == 1
    target = None if surfaces else _landing(draft, dice, room, room.level - 1)
    subject.add_note(writer.note("leads-out" if surfaces else "leads-up", target))
    flag = ""
    if way.hidden:
        flag = f"found-{room.number}"
        subject.grant(flag)
        room.props.insert(0, WantedProp("ladder", secret=True, leads="up", to=target))
    else:
        room.subject_prop("shaft").lead("up", target)

    if target is None:
        draft.gates.append(Gate(room=room.number, kind=way.kind, flag=flag))
        return None
    link = draft.join(room.number, target, way.kind)
    if way.hidden:
        link.secret = True
        name = writer.plain_phrase("hidden")
        link.barriers.append(Barrier(kind="search", name=name, room=room.number, flag=flag))
    else:
        draft.room[target].additions.append(writer.phrase("shaft-top"))
    return link


def _teleport(context: Context, dice: Dice, room: DraftRoom, subject: DraftFeature) -> None:
    """A rune circle has a usual destination and a stray one. Neither is next door, if possible."""
    draft, library = context.draft, context.picker.library
    others = [number for number in draft.room if number not in (room.number, *draft.heart)]
    next_door = {link.other(room.number) for link in draft.doors(room.number)}
    usual, stray = sorted(dice.shuffled(others), key=lambda number: number in next_door)[:2]

    first = features.feature(context, dice, library.row(STEP, "teleport"), room.level)
    again = features.feature(context, dice, library.row(STEP, "teleport-again"), room.level)
    as_before, elsewhere = again.then
    faces = (
        as_before.edited(effects=Effects(move_to=usual)),
        elsewhere.edited(effects=Effects(move_to=stray)),
    )
    subject.change(then=(first.edited(effects=Effects(move_to=usual)), again.edited(then=faces)))
    for target in (usual, stray):
        draft.join(room.number, target, "teleport").one_way = True


def _has_plain_stairs(draft: Draft, floor: int, below: int) -> bool:
    stairs = [link for link in draft.links if link.kind == "stairs" and not link.secret]
    return any(link.target == below and draft.room[link.source].level == floor for link in stairs)


def _room_for_stairs(draft: Draft, floor: int, below: int) -> DraftRoom:
    """In the farther half of the floor, wherever the entry is shortest."""
    unfit = {link.other(below) for link in draft.links if link.touches(below)}
    unfit |= {link.source for link in draft.links if link.kind == "lift"}  # it moves
    far = draft.farthest_first(floor)
    far = [room for room in far if room.number not in unfit] or far
    return min(far[: (len(far) + 1) // 2], key=crowding.word_count)


def add_missing_stairs(draft: Draft) -> None:
    """A floor with no plain stairs to the next gets hidden ones."""
    for floor in range(1, draft.depth):
        below = draft.level[floor + 1].arrival
        if not _has_plain_stairs(draft, floor, below):
            stairs = draft.join(_room_for_stairs(draft, floor, below).number, below, "stairs")
            stairs.added = True
            stairs.hide_from_source()
