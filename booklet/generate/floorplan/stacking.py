"""Lays each level under those before it, so that a way between them lands where it starts.

Each end of a stair, shaft or fall could stand at any clear place in its room. So each such way
votes for every shift of the new level that would bring a place in one room over a place in the
other. The level is mirrored and shifted as most votes ask, and then the ends are moved to meet.
It is never given a quarter turn, since its proportions were chosen to suit the page.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from booklet.generate.draft import Draft, DraftLink
from booklet.generate.floorplan.props import NUMBER_SPACE
from booklet.model.floor import Floor
from booklet.model.plan import FEET_A_SQUARE, Chamber, PlacedProp, Plan, Point
from booklet.model.symbols import Points

MIRRORS = ((1, 1), (-1, 1), (1, -1), (-1, -1))  # the signs of x and y
LANDING = (0.5, 0.5)  # the floor that a fall needs to land on
VOTES = {"pit": 3, "shaft": 3, "chasm": 3, "lift": 3, "stairs": 2}  # any other way has 1
IN_LINE = 0.75  # squares; ends that are no farther apart than this overlap
PLACES_TRIED = 6  # for a pair of ends, of which some may leave no space for a room's number
ROW = 4096  # a shift is counted as the one number x * ROW + y

Mirror = tuple[int, int]


class End(NamedTuple):
    """Where a way meets a room. A fall has no prop where it lands."""

    chamber: Chamber
    prop: PlacedProp | None
    floor: Floor  # what is free, were the prop taken away
    places: Points


def stack(draft: Draft, level: int) -> int:
    """Move a level that has just been planned, and the props that join it to earlier ones.

    Returns how many of those ways are still out of line.
    """
    links = [link for link in draft.links if _lower_level(draft, link) == level]
    links.sort(key=lambda link: -VOTES.get(link.kind, 1))
    plan = _plan(draft, level)
    if links and not plan.shell:
        draft.level[level].plan = _moved(plan, *_best_move(draft, links))
    for link in links:
        _bring_together(draft, link)
    return sum(feet_aside(draft, link) > 0 for link in links)


def feet_aside(draft: Draft, link: DraftLink) -> int:
    """How far to one side a way between levels lands, in tens of feet. 0 if it is in line."""
    if not _lower_level(draft, link):
        return 0
    start, end = _prop(draft, link.source, link.target), _prop(draft, link.target, link.source)
    if not start:
        return 0
    if end:
        squares = math.dist(start.at, end.at)
    else:
        floor = Floor(_chamber(draft, link.target).outline, _chamber(draft, link.target).holes)
        squares = np.hypot(*(floor.places(LANDING) - start.at).T).min()
    if squares <= IN_LINE:
        return 0
    return max(10, int(round(squares * FEET_A_SQUARE, -1)))


def _lower_level(draft: Draft, link: DraftLink) -> int | None:
    """The later of the two levels that a link joins, if it is a way between two."""
    levels = {draft.room[link.source].level, draft.room[link.target].level}
    return max(levels) if len(levels) == 2 and link.kind != "teleport" else None


def _plan(draft: Draft, level: int) -> Plan:
    plan = draft.level[level].plan
    assert plan
    return plan


def _chamber(draft: Draft, room: int) -> Chamber:
    chambers = _plan(draft, draft.room[room].level).chambers
    return next(chamber for chamber in chambers if chamber.room == room)


def _prop(draft: Draft, room: int, to: int) -> PlacedProp | None:
    return next((prop for prop in _chamber(draft, room).props if prop.to == to), None)


def _end(draft: Draft, room: int, to: int) -> End:
    chamber, prop = _chamber(draft, room), _prop(draft, room, to)
    floor = Floor(chamber.outline, chamber.holes)
    if not prop:
        return End(chamber, None, floor, floor.places(LANDING))
    for passage in _plan(draft, draft.room[room].level).passages:
        for doorway in passage.doorways:
            if doorway.room == room:
                floor.keep_door_clear(doorway)
    for other in chamber.props:
        if other is not prop:
            floor.take(other.at, other.footprint)
    return End(chamber, prop, floor, np.vstack((prop.at, floor.places(prop.footprint))))


def _ends(draft: Draft, link: DraftLink) -> tuple[End, End]:
    """The one on the earlier level comes first."""
    early, late = sorted((link.source, link.target), key=lambda room: draft.room[room].level)
    return _end(draft, early, late), _end(draft, late, early)


def _squares(places: Points) -> NDArray[np.int64]:
    """The whole squares that the places are in, each as one number."""
    return np.unique(np.floor(places).astype(np.int64) @ (ROW, 1))


def _best_move(draft: Draft, links: Sequence[DraftLink]) -> tuple[Mirror, Point]:
    """Of those with most votes, the one that moves the props least."""
    pairs = [_ends(draft, link) for link in links]
    moves = []
    for mirror in MIRRORS if len(links) > 1 else MIRRORS[:1]:
        ballots = []
        for link, (early, late) in zip(links, pairs, strict=True):
            wanted = np.unique(_squares(early.places)[:, None] - _squares(late.places * mirror))
            ballots += [wanted] * VOTES.get(link.kind, 1)
        numbers, votes = np.unique(np.concatenate(ballots), return_counts=True)
        best = numbers[votes == votes.max()]
        shifts = np.column_stack(np.divmod(best + ROW // 2, ROW)) - (0, ROW // 2)
        still = [_middle(early) - _middle(late) * mirror for early, late in pairs]
        strain = sum(np.hypot(*(shifts - shift).T) for shift in still)
        x, y = shifts[np.argmin(strain)].tolist()
        moves.append((-votes.max(), float(np.min(strain)), mirror, (x, y)))
    return min(moves)[2:]


def _middle(end: End) -> Points:
    return np.array(end.prop.at) if end.prop else end.floor.centre


def _bring_together(draft: Draft, link: DraftLink) -> None:
    """Move both ends as little as will put one over the other, if there is any such place."""
    early, late = _ends(draft, link)
    apart = np.abs(early.places[:, None] - late.places[None]).sum(axis=2)
    firsts, seconds = np.nonzero(np.square(apart) <= 2 * IN_LINE**2)
    cost = 4 * apart[firsts, seconds]  # being in line matters more than staying put
    for end, indices in ((early, firsts), (late, seconds)):
        if end.prop:
            cost += np.hypot(*(end.places[indices] - end.prop.at).T)
    for index in np.argsort(cost, kind="stable")[:PLACES_TRIED]:
        moves = ((early, early.places[firsts[index]]), (late, late.places[seconds[index]]))
        if all(_leaves_space(end, at) for end, at in moves):
            for end, at in moves:
                _move_prop(draft, end, at)
            return


def _leaves_space(end: End, at: Points) -> bool:
    """For the room's number."""
    if not end.prop or tuple(at) == end.prop.at:
        return True
    free_before = end.floor.free.copy()
    end.floor.take(at.tolist(), end.prop.footprint)
    has_space = end.floor.has_place(NUMBER_SPACE)
    end.floor.free = free_before
    return has_space


def _move_prop(draft: Draft, end: End, at: Points) -> None:
    place = tuple(at.round(2).tolist())
    props = [prop.edited(at=place) if prop is end.prop else prop for prop in end.chamber.props]
    moved = end.chamber.edited(props=tuple(props))
    level = draft.room[moved.room].level
    plan = _plan(draft, level)
    chambers = [moved if each.room == moved.room else each for each in plan.chambers]
    draft.level[level].plan = plan.edited(chambers=tuple(chambers))


def _moved(plan: Plan, mirror: Mirror, shift: Point) -> Plan:
    """A plan that has no terrain yet, mirrored and then shifted."""

    def point(at: Point) -> Point:
        return line([at])[0]

    def line(points: Sequence[Point]) -> tuple[Point, ...]:
        moved = (np.array(points) * mirror + shift).round(6)
        return tuple((x, y) for x, y in moved.tolist())

    def angle(degrees: float) -> float:
        degrees *= mirror[0]
        return (degrees if mirror[1] > 0 else 180 - degrees) % 360

    def placed(props: Sequence[PlacedProp]) -> tuple[PlacedProp, ...]:
        return tuple(it.edited(at=point(it.at), turn=round(angle(it.turn))) for it in props)

    chambers = []
    for chamber in plan.chambers:
        tiers = []
        for tier in chamber.tiers:
            steps = tier.steps
            if steps:
                steps = steps.edited(at=point(steps.at), turn=round(angle(steps.turn)))
            tiers.append(tier.edited(outline=line(tier.outline), steps=steps))
        moved = chamber.edited(
            outline=line(chamber.outline),
            holes=tuple(map(line, chamber.holes)),
            tiers=tuple(tiers),
            props=placed(chamber.props),
            middle=point(chamber.middle) if chamber.middle else None,
        )
        chambers.append(moved)
    passages = []
    for passage in plan.passages:
        doorways = [it.edited(at=point(it.at), facing=angle(it.facing)) for it in passage.doorways]
        corridors = []
        for corridor in passage.corridors:
            outline = line(corridor.outline) if corridor.outline else None
            corridors.append(corridor.edited(points=line(corridor.points), outline=outline))
        props = placed(passage.props)
        passages.append(
            passage.edited(doorways=tuple(doorways), corridors=tuple(corridors), props=props)
        )
    shell = line(plan.shell) if plan.shell else None
    return plan.edited(chambers=tuple(chambers), passages=tuple(passages), shell=shell)
