"""Where a crypt's stairs, falls, shafts and circles lead, and the repairs that join every floor.

No way may bring the goal near the entrance. One that would lands elsewhere or stops short, and a
stair that can do neither has fallen in.
"""

from collections.abc import Sequence

from booklet.content.catalogue import STEP
from booklet.content.method_rows import CodedWay
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftLink, DraftRoom, WantedProp
from booklet.generate.story import crowding, features
from booklet.model.contents import Effects
from booklet.model.dungeon import Barrier, Gate
from booklet.model.text import Text


def _goal_lies_far(draft: Draft, *more: DraftLink) -> bool:
    """With these links too, once each floor that lacks stairs has them in its farthest room."""
    links = list(more)
    for floor in range(1, draft.depth):
        below = draft.level[floor + 1].arrival
        is_joined = any(link.added and link.target == below for link in draft.links)
        if not (is_joined or _has_plain_stairs(draft, floor, below, more)):
            links.append(DraftLink(draft.farthest_first(floor)[0].number, below))
    return draft.goal in remoteness.far_rooms(draft, links)


def is_too_short(draft: Draft, *links: DraftLink) -> bool:
    """Whether these ways would bring the goal near."""
    return not _goal_lies_far(draft, *links) and _goal_lies_far(draft)


def _landing(draft: Draft, dice: Dice, room: DraftRoom, floor: int, one_way: bool) -> int:
    """Not the heart, which should be come upon with warning, nor a room that leads here."""
    places = [it.number for it in draft.on_level(floor) if it.number not in draft.heart]
    joined = {link.source for link in draft.links if link.target == room.number}

    def objections(place: int) -> tuple[bool, bool]:
        return is_too_short(draft, DraftLink(room.number, place, one_way=one_way)), place in joined

    return min(dice.shuffled(places), key=objections)


def _way_down(
    draft: Draft, dice: Dice, room: DraftRoom, way: CodedWay, floors: int
) -> DraftLink | None:
    """As many of the floors as it can go. None if it leads nowhere."""
    link = None
    for floor in range(min(room.level + floors, draft.depth), room.level, -1):
        target = draft.level[floor].arrival
        if way.one_way:
            target = _landing(draft, dice, room, floor, one_way=True)
        link = DraftLink(room.number, target, way.kind, one_way=way.one_way)
        if not is_too_short(draft, link):
            return link
    return link if way.one_way else None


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
    link = _way_down(draft, dice, room, way, floors)

    if not link:  # nothing is below: a pit is only a hole, and stairs have collapsed
        if subject and not way.one_way:
            room.subject_prop("stairs").lead("down", None)
            subject.change(found=Text.joined(subject.feature.found, writer.phrase("collapsed")))
        return None
    target = link.target
    if subject:
        room.subject_prop("pit" if way.one_way else "stairs").lead("down", target)
    if subject and not way.one_way:
        subject.add_note(writer.note("leads-down", target))
    draft.links.append(link)
    return link


def _lead_up(
    context: Context, dice: Dice, room: DraftRoom, subject: DraftFeature, way: CodedWay
) -> DraftLink | None:
    draft, writer = context.draft, context.writer
    is_near = is_too_short(draft, DraftLink(draft.entrance, room.number))
    surfaces = (dice.chance(way.farther_in_4, 4) and not is_near) or room.level == 1
    target = None if surfaces else _landing(draft, dice, room, room.level - 1, one_way=False)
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

    def objections(place: int) -> tuple[bool, bool]:
        return is_too_short(draft, DraftLink(room.number, place, one_way=True)), place in next_door

    usual, stray = sorted(dice.shuffled(others), key=objections)[:2]

    first = features.feature(context, dice, library.row(STEP, "teleport"), room.level)
    if room.scenario_room:
        (first,) = subject.feature.then
    again = features.feature(context, dice, library.row(STEP, "teleport-again"), room.level)
    as_before, elsewhere = again.then
    faces = (
        as_before.edited(effects=Effects(move_to=usual)),
        elsewhere.edited(effects=Effects(move_to=stray)),
    )
    subject.change(then=(first.edited(effects=Effects(move_to=usual)), again.edited(then=faces)))
    for target in (usual, stray):
        draft.join(room.number, target, "teleport").one_way = True


def _has_plain_stairs(draft: Draft, floor: int, below: int, more: Sequence[DraftLink] = ()) -> bool:
    stairs = [link for link in (*draft.links, *more) if link.kind == "stairs" and not link.secret]
    return any(link.target == below and draft.room[link.source].level == floor for link in stairs)


def _room_for_stairs(draft: Draft, floor: int, below: int) -> DraftRoom:
    """In the farther half of the floor, wherever the entry is shortest."""
    unfit = {link.other(below) for link in draft.links if link.touches(below)}
    unfit |= {link.source for link in draft.links if link.kind == "lift"}  # it moves
    far = draft.farthest_first(floor)
    far = [room for room in far if room.number not in unfit] or far

    def objections(room: DraftRoom) -> tuple[bool, int]:
        stairs = DraftLink(room.number, below, "stairs")
        return is_too_short(draft, stairs), crowding.word_count(room)

    return min(far[: (len(far) + 1) // 2], key=objections)


def add_missing_stairs(draft: Draft) -> None:
    """A floor with no plain stairs to the next gets hidden ones."""
    for floor in range(1, draft.depth):
        below = draft.level[floor + 1].arrival
        if not _has_plain_stairs(draft, floor, below):
            stairs = draft.join(_room_for_stairs(draft, floor, below).number, below, "stairs")
            stairs.added = True
            stairs.hide_from_source()
