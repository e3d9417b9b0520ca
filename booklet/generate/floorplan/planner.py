"""A level's plan: rooms sized for what is in them, and joined exactly as the graph joins them.

The rooms are measured, the level's style gives them walls, and they are furnished one by one. A
room's size is only an estimate of what its props need. If they do not fit, that room is given more
floor and the level is planned again. Every try starts the same dice streams afresh.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import permutations
from typing import NamedTuple

from booklet.dice import Dice
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.floorplan import props, sizes, styles
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.styles import plain
from booklet.model.base import Style
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.plan import Chamber, Doorway, Outline, Passage, Plan, Point, box_of

GROWTH = 8  # squares of floor added to a room each time that its props do not fit


class Planned(NamedTuple):
    """A plan, with the phrases that its rooms' entries need if they are to agree with it."""

    plan: Plan
    remarks: Mapping[int, Sequence[str]]


def plan_level(draft: Draft, level: int, dice: Dice) -> Planned:
    """Lay out a level whose rooms are already stocked. The draft is left as it is."""
    rooms = draft.on_level(level)
    extra_area = {room.number: 0 for room in rooms}
    while True:
        brief = _brief(draft, level, extra_area, dice)
        walls, style = _walls(brief, draft.level[level].style, dice)
        chambers = []
        for room in rooms:
            chamber = _build_chamber(room, walls, dice.stream("room", room.number))
            if chamber is None:
                extra_area[room.number] += GROWTH
            else:
                chambers.append(chamber)
        if len(chambers) == len(rooms):
            plan = Plan(style=style, chambers=tuple(chambers), passages=tuple(walls.passages))
            return Planned(plan.edited(shell=walls.shell), walls.remarks)


def _brief(draft: Draft, level: int, extra_area: Mapping[int, int], dice: Dice) -> Brief:
    entrance = draft.entrance if draft.room[draft.entrance].level == level else None
    footprints = {}
    for room in draft.on_level(level):
        doors = len(draft.doors(room.number))
        area = sizes.area_needed(room, doors) + extra_area[room.number]
        if room.number == entrance:
            doors += 1
        size_dice = dice.stream("size", room.number)
        footprints[room.number] = sizes.measure(room.size, room.shape, area, doors, size_dice)
    return Brief(draft, level, footprints, _joined_pairs(draft, level), entrance, dict(extra_area))


def _walls(brief: Brief, style: Style | None, dice: Dice) -> tuple[Walls, Style | None]:
    """In the style that is wanted if the level's links allow it, and otherwise in none."""
    if style:
        module = import_module(f"{styles.__name__}.{style.replace('-', '_')}")
        if walls := module.build(brief, dice):
            return walls, style
    return plain.build(brief, dice), None


def _joined_pairs(draft: Draft, level: int) -> list[tuple[int, int]]:
    """The rooms that need a door or a corridor between them."""
    pairs = []
    for link in draft.links:
        if link.kind in ON_THE_LEVEL and draft.room[link.source].level == level:
            pairs.append((link.source, link.target))
    return pairs


def _doors_of(room: int, passages: Sequence[Passage]) -> props.Doors:
    doors: dict[int | None, Doorway] = {}
    for passage in passages:
        for near, far in permutations(passage.doorways, 2):
            if near.room == room:
                doors[far.room] = near
    return doors


def _middle_of(outline: Outline) -> Point:
    left, bottom, width, height = box_of(outline)
    return left + width / 2, bottom + height / 2


def _build_chamber(room: DraftRoom, walls: Walls, dice: Dice) -> Chamber | None:
    """The room with its props, or None if they do not fit."""
    outline = walls.outlines[room.number]
    holes = walls.holes.get(room.number, ())
    room = replace(room, shape=walls.shapes.get(room.number, room.shape))
    doors = _doors_of(room.number, walls.passages)
    furnished = walls.furnished.get(room.number, outline)
    fixtures = walls.fixtures.get(room.number, ())
    kept_clear = walls.kept_clear.get(room.number)
    placed = props.place(room, furnished, doors, dice, holes, fixtures, kept_clear)
    if placed is None:
        return None
    return Chamber(
        room=room.number,
        shape=room.shape,
        outline=outline,
        holes=holes,
        tiers=walls.tiers.get(room.number, ()),
        props=placed,
        middle=None if furnished is outline else _middle_of(furnished),
        size=walls.sizes.get(room.number),
        touched=room.touched,
    )
