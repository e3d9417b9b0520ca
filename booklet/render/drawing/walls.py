"""The shape of a level's floor, and the lines of its walls.

The floor is the union of every room, corridor and channel, and its edge is wall. That leaves out
what parts one floor from the next, so those lines are added: a wall where two floors touch, and a
drop where one lies over the other. Last, gaps are cut for doorways and wherever terrain breaks in.
"""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model import shapes
from booklet.model.plan import Chamber, Doorway, Leg, TierKind
from booklet.render.drawing import wearing
from booklet.render.drawing.passages import ShownPassage
from booklet.render.drawing.views import View

# In squares.
JAMB = 0.08  # the stub of wall at each side of a gap
HALF_GAP_DEPTH = 0.1
THINNEST_FLOOR = 0.7
OFF_THE_WALL = 0.05  # a tier's edge is drawn only where it is further than this from a wall
STRAIGHT = 1e-6  # a point that is no further than this out of line is no corner


class Drop(NamedTuple):
    """The edge of a floor that lies above another."""

    edge: BaseGeometry
    below: BaseGeometry  # what can be seen of the lower floor
    above: BaseGeometry
    kind: TierKind = "ledge"


class Bridge(NamedTuple):
    """The stretch of a corridor that passes over a floor, or over terrain."""

    deck: BaseGeometry
    sides: BaseGeometry
    below: BaseGeometry
    legs: list[Leg]  # of the whole corridor
    elevation: int


class Masonry(NamedTuple):
    """All that is built on one map."""

    floor: BaseGeometry
    walls: BaseGeometry
    stout_walls: BaseGeometry  # all but the banks of a channel
    drops: list[Drop]
    bridges: list[Bridge]
    overhead: dict[int, list[BaseGeometry]]  # the floors that pass over each room
    slivers: list[BaseGeometry]  # of floor, too thin to be anything but wall


class _Piece(NamedTuple):
    floor: BaseGeometry
    elevation: int
    room: int | None  # None for a passage
    opens_into: set[int]
    legs: tuple[Leg, ...] = ()


def _across(doorway: Doorway, width: float, half_depth: float) -> BaseGeometry:
    return shapes.strip((doorway.ahead(-half_depth), doorway.ahead(half_depth)), width)


def _passage_piece(passage: ShownPassage, rooms: dict[int, shapely.Polygon]) -> _Piece:
    """It runs on a little way into each room, so as to meet a curved or slanting wall."""
    legs = list(passage.legs)
    opens_into = set()
    for doorway in passage.doors:
        if doorway.room is not None and doorway.room in rooms:
            opens_into.add(doorway.room)
            legs.append(Leg(doorway.at, doorway.ahead(-doorway.width / 2), doorway.width))
    return _Piece(shapes.corridor_floor(legs), passage.elevation, None, opens_into, tuple(legs))


def _doorway_walls_and_gaps(
    passage: ShownPassage, rooms: dict[int, shapely.Polygon]
) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    walls: list[BaseGeometry] = list(passage.false_walls)
    gaps = []
    for doorway, door in passage.doors.items():
        room = rooms.get(doorway.room) if doorway.room else None
        width = passage.width_at(doorway)
        is_narrowed = width > doorway.width
        if room and width and (door == "secret" or is_narrowed):
            reach = max(width, doorway.width)
            walls.append(room.boundary.intersection(_across(doorway, reach, reach / 2)))
        is_shut = door == "secret" or (not width and "secret" in passage.doors.values())
        if not is_shut and (is_narrowed or not width or not room):
            jamb = 0 if door == "entrance" else JAMB
            gaps.append(_across(doorway, doorway.width - 2 * jamb, HALF_GAP_DEPTH))
    return walls, gaps


def _walls_beside_own_rooms(
    passage: ShownPassage, piece: _Piece, rooms: dict[int, shapely.Polygon]
) -> list[BaseGeometry]:
    """A corridor that bends may run along the wall of a room that it opens into."""
    mouths = [_across(doorway, doorway.width + JAMB, doorway.width) for doorway in passage.doors]
    alongside = piece.floor.difference(shapely.union_all(mouths))
    return [rooms[room].boundary.intersection(alongside) for room in sorted(piece.opens_into)]


def _slivers(
    passage: ShownPassage, piece: _Piece, rooms: dict[int, shapely.Polygon]
) -> list[BaseGeometry]:
    """The thin wedges that are left where a broad corridor meets a curved wall."""
    slivers: list[BaseGeometry] = []
    for doorway in passage.doors:
        width = passage.width_at(doorway)
        if doorway.room not in rooms or width <= doorway.width:
            continue
        mouth = piece.floor - rooms[doorway.room]
        core = mouth.buffer(-THINNEST_FLOOR / 2, join_style="mitre")
        usable = core.buffer(THINNEST_FLOOR / 2 + OFF_THE_WALL, join_style="mitre", mitre_limit=1.5)
        behind_the_door = shapes.strip((doorway.at, doorway.ahead(-width)), width)
        slivers.append(((mouth - usable) & behind_the_door).buffer(0))
    return slivers


def _neighbours(
    pieces: list[_Piece], rooms: dict[int, shapely.Polygon]
) -> list[tuple[_Piece, _Piece]]:
    """The lower and the upper of each two floors that meet, other than at a doorway."""

    def outside_its_rooms(piece: _Piece) -> _Piece:
        if not piece.opens_into:
            return piece
        own_rooms = shapely.union_all([rooms[room] for room in sorted(piece.opens_into)])
        return piece._replace(floor=piece.floor.difference(own_rooms))

    pieces = sorted(pieces, key=lambda piece: piece.elevation)
    floors = [piece.floor for piece in pieces]
    touching = shapely.STRtree(floors).query(floors, predicate="intersects")
    pairs = []
    for first, second in sorted(touching.T.tolist()):
        lower, upper = pieces[first], pieces[second]
        is_joined = lower.room in upper.opens_into or upper.room in lower.opens_into
        if first < second and not is_joined:
            pairs.append((outside_its_rooms(lower), outside_its_rooms(upper)))
    return pairs


def _tier_drops(chamber: Chamber, floor: shapely.Polygon) -> list[Drop]:
    drops = []
    for tier in chamber.tiers:
        area = wearing.worn(shapely.Polygon(tier.outline), fixed=floor.boundary)
        edge = area.boundary.intersection(floor.buffer(-OFF_THE_WALL))
        sides = [floor.difference(area), floor.intersection(area)]
        below, above = sides if tier.elevation > chamber.elevation else sides[::-1]
        drops.append(Drop(edge, below, above, tier.kind))
    return drops


def _bridge(upper: _Piece, lower: BaseGeometry) -> Bridge:
    deck = upper.floor.intersection(lower).buffer(0)
    sides = upper.floor.boundary.intersection(lower.buffer(-OFF_THE_WALL))
    return Bridge(deck, sides, lower.difference(upper.floor), list(upper.legs), upper.elevation)


def _bridges_over_terrain(view: View, pieces: list[_Piece]) -> list[Bridge]:
    """A corridor that is higher than a channel in the rock spans it."""
    bridges = []
    for terrain in view.terrain:
        for piece in pieces:
            is_above = piece.legs and terrain.breach and piece.elevation > terrain.elevation
            if is_above and shapes.overlap(piece.floor, terrain.whole):
                bridge = _bridge(piece, terrain.whole)
                bridges.append(bridge._replace(below=terrain.area))
    return bridges


def build(view: View) -> Masonry:
    """The floor and walls of just what is in the view."""
    rooms = {chamber.room: shapes.room_floor(chamber) for chamber in view.chambers}
    pieces = []
    drops = []
    for chamber in view.chambers:
        pieces.append(_Piece(rooms[chamber.room], chamber.elevation, chamber.room, set()))
        drops += _tier_drops(chamber, rooms[chamber.room])

    partitions = []
    slivers = []
    gaps = [terrain.breach for terrain in view.terrain if terrain.breach]
    for passage in view.passages:
        if passage.legs:
            pieces.append(_passage_piece(passage, rooms))
            slivers += _slivers(passage, pieces[-1], rooms)
        if len(passage.legs) > 1:
            partitions += _walls_beside_own_rooms(passage, pieces[-1], rooms)
        own_walls, own_gaps = _doorway_walls_and_gaps(passage, rooms)
        partitions += own_walls
        gaps += own_gaps

    bridges = _bridges_over_terrain(view, pieces)
    overhead: dict[int, list[BaseGeometry]] = {room: [] for room in rooms}
    for lower, upper in _neighbours(pieces, rooms):
        edge = upper.floor.boundary.intersection(lower.floor)
        if upper.elevation > lower.elevation and shapes.overlap(lower.floor, upper.floor):
            if upper.legs:
                bridges.append(_bridge(upper, lower.floor))
            else:
                drops.append(Drop(edge, lower.floor.difference(upper.floor), upper.floor))
            if lower.room:
                overhead[lower.room].append(upper.floor)
        else:
            partitions.append(edge)

    built = shapely.union_all([piece.floor for piece in pieces])
    # A point left in a straight wall, where a secret branch was cut off, would show in its wobble.
    built = built.normalize().simplify(STRAIGHT, preserve_topology=False)
    floor = wearing.worn(built, fixed=shapely.GeometryCollection(partitions))
    channels = [terrain.tunnel for terrain in view.terrain if terrain.breach]
    if channels:
        built = floor.buffer(OFF_THE_WALL, quad_segs=1)
        floor = shapely.union_all([floor, *channels])
    walls = shapely.union_all([floor.boundary, *partitions]).difference(shapely.union_all(gaps))
    stout_walls = walls.intersection(built) if channels else walls
    return Masonry(floor, walls, stout_walls, drops, bridges, overhead, slivers)
