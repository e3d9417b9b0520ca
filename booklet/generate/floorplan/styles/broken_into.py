"""A built level, with a cave, a mine or a collapse running across it and through its walls.

All three are called the cave here. It is one winding band, which `breach` lays where it bites the
most rooms. Each of those takes in its own stretch. Between one stretch and the next the roof has
fallen, so the cave gives no way that the links lack. A stretch ends in a crack if the rock has
space for one, and otherwise in a heap. It keeps clear of all that is secret, since a bite out of it
would point there.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.floorplan import breach, props, rough
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.styles import catacomb, cell_block, plain, processional, vault
from booklet.model import graph, shapes
from booklet.model.plan import ANGLE, Passage, PlacedProp, box_of
from booklet.model.shapes import prop_area
from booklet.model.symbols import Points, symbols

BUILDERS = {
    "processional": processional.build,
    "vault": vault.build,
    "cell-block": cell_block.build,
    "catacomb": catacomb.build,
}
# Rings and galleries leave few rooms outside, for a cave to bite.
BUILDER_WEIGHTS = {"processional": 3, "vault": 2, "cell-block": 3, "catacomb": 1}

# In squares.
ROCK = 1.3  # between the cave and what it does not break into, before its wall is roughened
SWELL = 0.3
NARROWEST = 0.4  # half of the width of the narrowest stretch that is kept
APPROACH_LENGTH = 100  # nothing is dug for this far in front of the entrance
SCATTER = 0.6
PICK_MARKS = 0.06  # the swell of a mine's wall
CRACK_ROCK = 0.9  # between a crack and any other floor
LANDING = 1.0  # kept clear before a door
OPEN_ROCK = 0.9  # what belongs to the cave lies at least this far from the room

# In square squares.
LEAST_BITE = 0.4  # of the room

LARGE_HEAPS, SMALL_HEAPS = (1.3, 1.0, 0.8), (0.75,)  # scales, in the order that they are tried
POINTS_TRIED = 5  # of the centre line, for a heap at its end
POINTS_A_RAIL = 2


class Intruder(NamedTuple):
    """What has broken in."""

    remark: str  # the id of a phrase
    widths: tuple[float, float]  # in squares
    symbol: str  # of what lies along it
    pitch: int  # points of its centre line, from one of those to the next
    least_gain: int  # square squares of a stretch; any less is only a bulge in the wall
    is_dug: bool = False  # so it is straight, and has rails from end to end


INTRUDERS = (
    Intruder("broken-by-cave", (1.8, 4.6), "stalagmites", pitch=16, least_gain=8),
    Intruder(
        "broken-by-mine", (2.2, 2.2), "rails", pitch=POINTS_A_RAIL, least_gain=14, is_dug=True
    ),
    Intruder("broken-by-collapse", (2.2, 4.0), "rubble", pitch=12, least_gain=8),
)
INTRUDER_WEIGHTS = (3, 1, 2)


def build(brief: Brief, dice: Dice) -> Walls | None:
    """None if there is nowhere for a cave to run."""
    named: list[str] = [name for name in brief.draft.named_styles if name in BUILDERS]
    names = named or list(BUILDERS)
    name = dice.stream("built").weighted(names, [BUILDER_WEIGHTS[name] for name in names])
    walls = BUILDERS[name](brief, dice)
    walls = walls or plain.build(brief, dice)
    dice = dice.stream("breach")
    intruder = dice.weighted(INTRUDERS, INTRUDER_WEIGHTS)
    floors = {room: shapely.Polygon(outline) for room, outline in walls.outlines.items()}
    corridors = [_floor_of(passage) for passage in walls.passages]
    in_view, secrets = _secrets(brief, walls, floors, corridors)
    # The open air before an entrance is left out, or the cave would try to pass round it.
    in_rock = [shapes.corridor_floor(passage.legs) for passage in walls.passages]
    in_rock = [each for each, whole in zip(in_rock, corridors, strict=True) if whole not in secrets]
    for course in breach.courses([floors[room] for room in in_view], in_rock, secrets, dice):
        if intruder.is_dug:
            line, band = breach.driven(course, intruder.widths[0])
        else:
            line, band = breach.hollowed(course, intruder.widths, dice)
        if shapely.dwithin(band, secrets, ROCK).any():
            continue
        is_broken = False
        for room in in_view:
            others = corridors + [floor for number, floor in floors.items() if number != room]
            cave = _stretch(band, floors[room], others, intruder, dice)
            if cave is not None:
                ends = _ends(line, cave, floors[room])
                if not intruder.is_dug:
                    cave, ends = _cracked(cave, ends, floors[room], others, dice)
                fallen_wall = _break_in(walls, room, cave, brief)
                _litter(walls, room, fallen_wall, line, ends, intruder, dice)
                floors[room] = shapely.Polygon(walls.outlines[room])
                is_broken = True
        if is_broken:
            return walls
    return None


def _floor_of(passage: Passage) -> BaseGeometry:
    """With its doorways, and the open air in front of an entrance."""
    parts = [shapes.corridor_floor(passage.legs)]
    for doorway in passage.doorways:
        reach = -APPROACH_LENGTH if doorway.room is None else -SWELL
        parts.append(shapes.strip((doorway.at, doorway.ahead(reach)), doorway.width))
    return shapely.GeometryCollection(parts)


def _secrets(
    brief: Brief, walls: Walls, floors: dict[int, shapely.Polygon], corridors: list[BaseGeometry]
) -> tuple[list[int], list[BaseGeometry]]:
    """The rooms that a players' map shows, and the floors that it may leave out."""
    hidden_pairs = [(link.source, link.target) for link in brief.draft.links if link.secret]
    open_pairs = [pair for pair in brief.pairs if pair not in hidden_pairs]
    in_view = sorted(graph.walk(brief.arrival, graph.both_ways(open_pairs)))
    secrets: list[BaseGeometry] = [floors[room] for room in floors if room not in in_view]
    for passage, floor in zip(walls.passages, corridors, strict=True):
        rooms = set(passage.rooms) - {None}
        if not rooms.issubset(in_view) or any(map(rooms.issuperset, hidden_pairs)):
            secrets.append(floor)
    return in_view, secrets


def _stretch(
    band: shapely.Polygon,
    floor: shapely.Polygon,
    others: list[BaseGeometry],
    intruder: Intruder,
    dice: Dice,
) -> BaseGeometry | None:
    """The part of the cave that opens from this room and comes near to nothing else."""
    if not band.intersects(floor):
        return None
    near = [other for other in others if shapely.dwithin(band, other, ROCK)]
    free = band.difference(shapely.GeometryCollection(near).buffer(ROCK, quad_segs=2))
    free = free.buffer(-NARROWEST, quad_segs=2).buffer(NARROWEST, quad_segs=2)
    swell = PICK_MARKS if intruder.is_dug else SWELL
    pieces = []
    for piece in shapely.get_parts(free):
        inside = piece.intersection(floor).area
        if inside > LEAST_BITE and piece.area - inside > intruder.least_gain:
            pieces.append(rough.roughened(rough.largest(piece), swell, dice))
    if not pieces:
        return None
    cave = shapely.union_all(pieces)
    gained = rough.largest(cave.union(floor)).difference(floor)
    surrounds_another = any(shapes.overlap(gained, other.buffer(0)) for other in near)
    return None if surrounds_another else cave


def _ends(line: Points, cave: BaseGeometry, room: shapely.Polygon) -> list[Points]:
    """The last few points of the centre line at each end of a stretch, the outermost first."""
    inside = line[shapely.contains_xy(cave, *line.T)]
    if len(inside) < POINTS_TRIED:
        return []
    ends = (inside[:POINTS_TRIED], inside[::-1][:POINTS_TRIED])
    return [end for end in ends if not shapely.contains_xy(room, *end[0])]


def _cracked(
    cave: BaseGeometry,
    ends: list[Points],
    room: shapely.Polygon,
    others: list[BaseGeometry],
    dice: Dice,
) -> tuple[BaseGeometry, list[Points]]:
    """The stretch with a crack at each end that has the rock for one, and the ends that lack it."""
    blunt = []
    for end in ends:
        crack = breach.crack(end[2], end[0] - end[2], dice)
        if shapely.dwithin(crack, others, CRACK_ROCK).any() or crack.intersects(room):
            blunt.append(end)
        else:
            cave = cave.union(crack)
    return cave, blunt


def _break_in(walls: Walls, room: int, cave: BaseGeometry, brief: Brief) -> BaseGeometry:
    """Open a room to its stretch of the cave, and give back the line of the wall that fell."""
    built = walls.outlines[room]
    old_floor = shapely.Polygon(built)
    walls.outlines[room] = rough.as_outline(rough.tidied(cave.union(old_floor)))
    walls.furnished.setdefault(room, built)
    walls.sizes[room] = box_of(built)[2:]
    fixtures = walls.fixtures.setdefault(room, [])
    if walls.shapes.get(room, brief.footprints[room].shape) == "hall" and not fixtures:
        fixtures += props.columns(box_of(built))

    return shapely.line_merge(old_floor.exterior.intersection(cave))


def _open_floor(walls: Walls, room: int) -> BaseGeometry:
    """Less its holes, and the space before each door."""
    floor: BaseGeometry = shapely.Polygon(walls.outlines[room], walls.holes.get(room, ()))
    for passage in walls.passages:
        for doorway in passage.doorways:
            if doorway.room == room:
                landing = (doorway.ahead(SWELL), doorway.ahead(-LANDING))
                floor = floor.difference(shapes.strip(landing, doorway.width))
    return floor


def _litter(
    walls: Walls,
    room: int,
    fallen_wall: BaseGeometry,
    line: Points,
    blunt_ends: list[Points],
    intruder: Intruder,
    dice: Dice,
) -> None:
    """Heap rubble where the roof fell and the wall broke off, and furnish the cave between."""
    floor = _open_floor(walls, room)
    shapely.prepare(floor)
    fixtures = walls.fixtures[room]

    def put_first_that_fits(symbol: str, places: Points, scales: tuple[float, ...]) -> None:
        taken = [prop_area(prop) for prop in fixtures]
        for prop in _choices(symbol, places, scales):
            space = prop_area(prop)
            if floor.contains(space) and not shapely.intersects(space, taken).any():
                fixtures.append(prop)
                return

    for end in blunt_ends:
        put_first_that_fits("rubble", end, LARGE_HEAPS)
    built = shapely.Polygon(walls.furnished[room])
    if intruder.is_dug:
        fixtures += _rails(line, floor, fixtures)
    else:
        is_far_out = ~shapely.dwithin(built, shapely.points(line), OPEN_ROCK)
        course = line[is_far_out & shapely.contains_xy(floor, *line.T)]
        for at in course[intruder.pitch // 2 :: intruder.pitch]:
            put_first_that_fits(intruder.symbol, _around(at, dice), SMALL_HEAPS)
    wall = max(shapely.get_parts(fallen_wall), key=lambda part: part.length, default=None)
    if wall:
        at = shapely.get_coordinates(wall.interpolate(dice.choice((OPEN_ROCK, -OPEN_ROCK))))[0]
        put_first_that_fits("rubble", _around(at, dice), SMALL_HEAPS)
    walls.remarks.setdefault(room, []).append(intruder.remark)


def _around(at: Points, dice: Dice) -> Points:
    return at + rough.noise(2 * POINTS_TRIED, dice).reshape(-1, 2) * SCATTER


def _choices(symbol: str, places: Points, scales: tuple[float, ...]) -> Iterator[PlacedProp]:
    width, depth = symbols("props")[symbol].size
    for at in rough.as_points(places):
        for scale in scales:
            size = (round(width * scale, 2), round(depth * scale, 2))
            for turn in (ANGLE["N"], ANGLE["W"]):
                yield PlacedProp(symbol=symbol, at=at, size=size, turn=turn)


def _rails(line: Points, floor: BaseGeometry, fixtures: list[PlacedProp]) -> list[PlacedProp]:
    """Short lengths, laid end to end wherever the centre line has clear floor."""
    gauge, _ = symbols("props")["rails"].size
    joints = line[::POINTS_A_RAIL]
    middles, steps = (joints[1:] + joints[:-1]) / 2, joints[1:] - joints[:-1]
    taken = [prop_area(prop) for prop in fixtures]
    rails = []
    for at, step in zip(rough.as_points(middles), steps, strict=True):
        size = (gauge, round(float(np.hypot(*step)), 2))
        rail = PlacedProp(symbol="rails", at=at, size=size, turn=rough.angle_of(step))
        space = prop_area(rail)
        if floor.contains(space) and not shapely.intersects(space, taken).any():
            rails.append(rail)
    return rails
