"""Adding terrain to a dungeon: its shape on one plan, its words in the key, and its links.

Its rooms can all be reached from each other with no key and no search, and none is hidden. So it
gets round no lock, and shows the players no secret.
"""

import math
from itertools import islice, pairwise

import numpy as np
import shapely

from booklet.content.catalogue import TERRAIN
from booklet.content.story_rows import TerrainRow
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.challenge import harder
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftLink
from booklet.generate.floorplan import rough
from booklet.generate.floorplan.props import NUMBER_SPACE
from booklet.generate.floorplan.terrain import banks, flood
from booklet.generate.floorplan.terrain.banks import Banks
from booklet.generate.floorplan.terrain.course import FEWEST_ROOMS, Course, Survey
from booklet.generate.floorplan.terrain.ground import Ground
from booklet.generate.floorplan.terrain.tails import Tails
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.floor import Floor
from booklet.model.plan import OCCUPANTS, Chamber, Mouth, Outline, PlacedProp, Point, Terrain
from booklet.model.shapes import prop_area

COURSES_GIVEN_TAILS = 14  # at most, in each ward
COURSES_TRIED = 8  # of those
DROWNS_FROM = 25  # feet; what spreads so far fills whole rooms
FEWEST_DROWNED = 2  # rooms
FEWEST_STATIONS = 5  # in a room; with fewer, it only clips a corner
UNDER_THE_CORRIDORS = -5  # feet; so they cross it as bridges, and it opens into none
SHORT_TAIL = 2.0  # squares
BRIDGE_WIDTH = 0.9  # squares
BRIDGE_GAP = 0.4  # from a prop or a doorstep
BRIDGE_FOOTING = 0.25  # on each bank


def add_terrain(context: Context, dice: Dice) -> None:
    """Lay one row of the table across the largest level that can take it, if any can."""
    draft = context.draft
    if not (draft.rises or draft.outdoors):
        context = context.knowing("underground")
    rows = [row for row in context.picker.suited(TERRAIN) if row.weight]
    scenario, library = context.picker.scenario, context.picker.library
    if scenario and scenario.terrain is not None:
        rows = [row for row in rows if row.scenario or library.is_own(row)]
        rows += [library.row(TERRAIN, id) for id in scenario.terrain]
    if not rows:
        return
    # One that was written for this scenario, or by the user, comes before the rest.
    rows = [row for row in rows if row.scenario or library.is_own(row)] or rows
    levels = sorted(dice.shuffled(draft.level), key=lambda level: -len(draft.on_level(level)))
    for level in levels:
        if _lay(context, rows, level, dice.stream(level)):
            return


def _is_unlocked(link: DraftLink) -> bool:
    is_locked = any(barrier.kind != "obstacle" for barrier in link.barriers)
    return _is_in_view(link) and not (is_locked or link.key_room)


def _is_in_view(link: DraftLink) -> bool:
    return link.kind in ON_THE_LEVEL and not link.secret


def _wards(draft: Draft, level: int) -> list[list[int]]:
    """The rooms that it may cross, in groups with no lock inside them, the largest first."""
    left = set(draft.distances(draft.level[level].arrival, _is_in_view))
    wards = []
    while left:
        ward = sorted(draft.distances(min(left), _is_unlocked))
        left -= set(ward)
        wards.append([number for number in ward if not draft.room[number].as_written])
    return sorted((ward for ward in wards if len(ward) >= FEWEST_ROOMS), key=len, reverse=True)


def _lay(context: Context, rows: list[TerrainRow], level: int, dice: Dice) -> bool:
    """False if the level has no place for it."""
    draft = context.draft
    plan = draft.level[level].plan
    wards = _wards(draft, level)
    if not plan or not wards:
        return False
    ground = Ground(plan, is_walled_in=draft.rises)
    is_open = {frozenset((it.source, it.target)): _is_unlocked(it) for it in draft.links}
    survey = Survey(ground, is_open, dice)
    tails = Tails(ground)
    for ward in wards:
        whole = filter(None, map(tails.added_to, survey.courses(ward)))
        courses = sorted(islice(whole, COURSES_GIVEN_TAILS), key=lambda course: -course.worth)
        for course in courses[:COURSES_TRIED]:
            facts = set().union(*(draft.room[room].facts for room in course.rooms))
            fitting = [row for row in rows if facts.isdisjoint(row.establishes)]
            if len(_drownable(ground, course)) < FEWEST_DROWNED:
                fitting = [row for row in fitting if row.spreads < DROWNS_FROM]
            if not fitting:
                continue
            along = [DraftLink(room, onward) for room, onward in pairwise(course.rooms)]
            if remoteness.brings_goal_near(draft, along):
                continue
            row = context.picker.roll(TERRAIN, dice, fitting)
            open_rooms = [
                room for room in course.rooms if not _hides_something(draft, ground, room)
            ]
            if row.spreads >= DROWNS_FROM:
                open_rooms = []
            line = _line(row, course, ground)
            shape = banks.shape(row, line, ground, course.rooms, open_rooms, dice)
            if shape and _is_sound(shape, course, ground):
                _record(context, row, level, ground, course, shape, dice)
                return True
    return False


def _line(row: TerrainRow, course: Course, ground: Ground) -> list[Point]:
    """What lies in a heap or a sheet has not come from far, and so soon dies away in the rock."""
    line = list(course.spots)
    if 0 < row.spreads < DROWNS_FROM and not ground.limit:
        for tip, knee in ((0, 1), (-1, -2)):
            tail = shapely.LineString([line[knee], line[tip]])
            line[tip] = _point(shapely.get_coordinates(tail.interpolate(SHORT_TAIL))[0])
    return line


def _hides_something(draft: Draft, ground: Ground, room: int) -> bool:
    """On a players' map, a shore that went round it would give it away."""
    if any(prop.secret or prop.symbol in OCCUPANTS for prop in ground.chamber[room].props):
        return True
    has_hidden_gate = any(gate.flag and gate.room == room for gate in draft.gates)
    return has_hidden_gate or any(link.secret and link.touches(room) for link in draft.links)


def _is_sound(shape: Banks, course: Course, ground: Ground) -> bool:
    """It comes to each room once and in order, and leaves space there for the room's number."""
    last_station = -1
    for room in course.rooms:
        stations = _stations_in(shape, ground.floor[room])
        if len(stations) < FEWEST_STATIONS or stations[0] <= last_station:
            return False
        last_station = stations[-1]
        chamber = ground.chamber[room]
        floor = Floor(chamber.outline, chamber.holes)
        floor.take_shape(shape.area)
        for prop in chamber.props:
            floor.take(prop.at, prop.footprint)
        if not len(floor.places(NUMBER_SPACE)):
            return False
    return True


def _stations_in(shape: Banks, floor: shapely.Polygon) -> list[int]:
    return list(np.flatnonzero(shapely.contains_xy(floor, *shape.middle.T)))


def _point(at: np.ndarray) -> Point:
    x, y = at.round(2).tolist()
    return x, y


def _bridge(symbol: str, shape: Banks, ground: Ground, room: int) -> PlacedProp | None:
    """From bank to bank, near the middle of the room's stretch, if both ends have clear floor."""
    floor = ground.floor[room]
    stations = _stations_in(shape, floor)
    centre = stations[len(stations) // 2]
    for station in sorted(stations, key=lambda station: abs(station - centre)):
        left, right = shape.left[station], shape.right[station]
        dx, dy = left - right
        bridge = PlacedProp(
            symbol=symbol,
            at=_point((left + right) / 2),
            size=(BRIDGE_WIDTH, round(math.hypot(dx, dy) + 2 * BRIDGE_FOOTING, 2)),
            turn=round(math.degrees(math.atan2(-dx, dy))) % 360,
        )
        area = prop_area(bridge)
        if floor.contains(area) and not shapely.dwithin(area, ground.fixtures, BRIDGE_GAP).any():
            return bridge
    return None


def _drowned_rooms(row: TerrainRow, ground: Ground, course: Course) -> list[int]:
    return _drownable(ground, course) if row.spreads >= DROWNS_FROM else []


def _drownable(ground: Ground, course: Course) -> list[int]:
    """No one camps in a flood."""
    rooms = []
    for room in course.rooms:
        if all(prop.symbol != "camp" for prop in ground.chamber[room].props):
            rooms.append(room)
    return rooms


def _tell(
    context: Context, row: TerrainRow, ground: Ground, course: Course, shape: Banks, dice: Dice
) -> list[Chamber]:
    """Give each room a sentence of its own. Returns the chambers, with what those call for."""
    chambers = dict(ground.chamber)
    harm = context.for_row(row).challenge.harm
    # Those that can be drawn come first, since they show at a glance that it can be crossed.
    unused = sorted(dice.shuffled(row.crossings), key=lambda crossing: not crossing.prop)
    for room in course.rooms:
        crossings = [*unused, *row.crossings]
        if room in _drowned_rooms(row, ground, course):
            crossings = [crossing for crossing in crossings if not crossing.prop]
        for crossing in crossings:
            bridge = _bridge(crossing.prop, shape, ground, room) if crossing.prop else None
            if bridge:
                chambers[room] = chambers[room].edited(props=(*chambers[room].props, bridge))
            if bridge or not crossing.prop:
                break
        unused = [other for other in unused if other is not crossing]
        sentence = harder(context.writer.sentence(crossing.text), harm)
        context.draft.room[room].additions.append(sentence)
    return list(chambers.values())


def _record(
    context: Context,
    row: TerrainRow,
    level: int,
    ground: Ground,
    course: Course,
    shape: Banks,
    dice: Dice,
) -> None:
    draft, writer = context.draft, context.writer
    mouths = []
    for room, onward in pairwise(course.rooms):
        leaves = _stations_in(shape, ground.floor[room])[-1]
        arrives = _stations_in(shape, ground.floor[onward])[0]
        mouths.append(Mouth(room=room, to=onward, at=_point(shape.middle[leaves])))
        mouths.append(Mouth(room=onward, to=room, at=_point(shape.middle[arrives])))
        draft.join(room, onward, "terrain").added = True
    for room in course.rooms:
        draft.room[room].facts |= row.establishes
    outlines: tuple[Outline, ...] = (rough.as_outline(shape.area),)
    if drowned := _drowned_rooms(row, ground, course):
        links = [link for link in draft.links if link.kind != "terrain"]
        outlines = flood.drowned(shape.area, drowned, links, ground, dice)
    terrain = Terrain(
        kind=row.drawn_as,
        outlines=outlines,
        rooms=course.rooms,
        cuts_rock=True,
        elevation=UNDER_THE_CORRIDORS,
        name=writer.plain_words(row.name),
        price=harder(writer.sentence(row.toll, row.brief), context.for_row(row).challenge.harm),
        mouths=tuple(mouths),
    )
    chambers = _tell(context, row, ground, course, shape, dice)
    plan = ground.plan
    draft.level[level].plan = plan.edited(
        chambers=tuple(chambers), terrain=(*plan.terrain, terrain)
    )
