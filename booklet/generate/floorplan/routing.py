"""Finds doors, corridors and junctions between rooms of any outline, clear of all other floor.

    router = Router(floors, passages)
    if passage := router.join(3, 7, width=2):
        router.add(passage)

Two mouths that face each other give a door or a straight corridor. Failing that, a line is sought
over the lattice of squares that are far enough from every floor. Nothing here is random.
"""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.generate.floorplan import mouths
from booklet.generate.floorplan.lattice import End, Lattice
from booklet.generate.floorplan.mouths import Mouth
from booklet.model import shapes
from booklet.model.plan import ANGLE, OPPOSITE, Corridor, Doorway, Passage, Point

ROCK = 0.45  # squares that are left between floors which are not joined
CORNER_REACH = 0.7  # in widths, from the middle of a bend toward a slanting wall
ROCK_AT_A_CORNER = 0.25
MARGIN = 2  # squares by which a corridor may pass outside all the rooms
LONGEST = 30  # squares of corridor, with each bend counted as a few more
LANDING = 0.9  # squares of clear floor inside a new doorway
HAIR = 0.05  # squares; what is no farther apart than this touches

Place = int | Passage  # a room, or a passage that the router has
Line = tuple[Mouth, list[Point], Mouth]  # with its bends in the middle


class Router:
    """A level's floors, and the rock that is left between them.

    No doorway opens on to `clutter`. No corridor comes near `keep_out`, or leaves `within`.
    """

    def __init__(
        self,
        floors: Mapping[int, shapely.Polygon],
        passages: Iterable[Passage] = (),
        clutter: Iterable[BaseGeometry] = (),
        keep_out: Iterable[BaseGeometry] = (),
        within: BaseGeometry | None = None,
    ) -> None:
        self.passages: list[Passage] = []
        self._floors = floors
        self._clutter = shapely.STRtree(list(clutter))
        self._solids: list[BaseGeometry] = [*floors.values(), *keep_out]
        self._index: dict[Place, int] = {room: index for index, room in enumerate(floors)}
        self._lattices: dict[float, tuple[Lattice, int]] = {}  # and how many solids it has seen
        self._mouths: dict[tuple[Place, float], list[Mouth]] = {}
        self._ends: dict[tuple[Place, float], dict[End, Mouth]] = {}
        self._tree = shapely.STRtree(self._solids)
        self._within = within
        for passage in passages:
            self.add(passage)

    def add(self, passage: Passage, instead_of: Passage | None = None) -> None:
        """Build it, so that later ways keep clear. A junction is `instead_of` what it joined."""
        parts = [shapes.corridor_floor(passage.legs)] if passage.legs else []
        if not parts:
            door = passage.doorways[0]
            parts.append(shapes.strip((door.ahead(-HAIR), door.ahead(HAIR)), door.width))
        if instead_of:
            self.passages.remove(instead_of)
            self._solids[self._index.pop(instead_of)] = shapely.Polygon()
        self.passages.append(passage)
        self._index[passage] = len(self._solids)
        self._solids += parts
        self._tree = shapely.STRtree(self._solids)
        self._ends.clear()

    def floor_of(self, place: Place) -> BaseGeometry:
        """The shape of a room, or of a passage that has been added."""
        return self._solids[self._index[place]]

    def solids_in(self, area: BaseGeometry) -> list[BaseGeometry]:
        """The floors that reach into an area, and whatever else is to be kept clear of."""
        return [self._solids[index] for index in sorted(self._tree.query(area, "intersects"))]

    def join(
        self, one: int, other: int, width: float = 1, longest: int = LONGEST
    ) -> Passage | None:
        """A door if the rooms share a wall, or else a corridor. `longest=0` allows only a door."""
        line = self._line(one, other, width, longest)
        return _between(one, other, line, width) if line else None

    def straight(
        self, one: int, other: int, width: float = 1, longest: int = LONGEST
    ) -> Passage | None:
        """As `join`, but with no bend. It is much quicker to fail."""
        line = self._straight_line(one, other, width, longest)
        return _between(one, other, line, width) if line else None

    def branch(
        self, room: int, passage: Passage, width: float = 1, longest: int = LONGEST
    ) -> Passage | None:
        """The passage with a new corridor to the room, whose doorway comes last."""
        line = self._line(room, passage, width, longest)
        if not line:
            return None
        start, bends, end = line
        corridors = _with_point(passage, end.at)
        corridors.append(Corridor(points=(start.at, *bends, end.at), width=width))
        doorways = (*passage.doorways, _doorway(room, start, width))
        return passage.edited(doorways=doorways, corridors=tuple(corridors))

    def bridge(
        self, one: int, other: int, width: float = 1, longest: int = LONGEST
    ) -> tuple[Passage, Place] | None:
        """A straight corridor that crosses just one room or passage, and which that is."""
        places = {index: place for place, index in self._index.items()}
        for start, end in self._facing(one, other, width, longest):
            crossed = self._in_the_way(start, end, width, (one, other))
            if len(crossed) != 1 or crossed[0] not in places:
                continue
            under = self._solids[crossed[0]]
            sides = [(start.point(0, side), end.point(0, -side)) for side in (-width, width)]
            is_across = all(under.crosses(shapely.LineString(side)) for side in sides)
            if is_across and under.distance(shapely.MultiPoint([start.at, end.at])) >= 2 * ROCK:
                return _between(one, other, (start, [], end), width), places[crossed[0]]
        return None

    def _straight_line(self, one: int, other: Place, width: float, longest: int) -> Line | None:
        if self.floor_of(one).distance(self.floor_of(other)) > longest + HAIR:
            return None
        for start, end in self._facing(one, other, width, longest):
            if not self._in_the_way(start, end, width, (one, other)):
                return start, [], end
        return None

    def _line(self, one: int, other: Place, width: float, longest: int) -> Line | None:
        line = self._straight_line(one, other, width, longest)
        if line or self.floor_of(one).distance(self.floor_of(other)) >= longest:
            return line
        starts = self._ends_of(one, width)
        goals = {}
        for goal, mouth in self._ends_of(other, width).items():
            goals[End(goal.at, OPPOSITE[goal.heading], goal.cost)] = mouth
        found = self._lattice(width).line(list(starts), list(goals), longest)
        if not found:
            return None
        return starts[found[0]], found[1], goals[found[2]]

    def _facing(
        self, one: int, other: Place, width: float, longest: int
    ) -> list[tuple[Mouth, Mouth]]:
        """The mouths that look straight at each other: nearest first, then the most central."""
        lanes: dict[tuple[str, float], list[Mouth]] = {}
        for end in self._mouths_of(other, width):
            lanes.setdefault((OPPOSITE[end.side], end.lane), []).append(end)
        pairs = []
        for start in self._mouths_of(one, width):
            for end in lanes.get((start.side, start.lane), ()):
                if end.lip - HAIR <= start.distance_to(end.at) <= longest + HAIR:
                    pairs.append((start, end))
        middle = sum(start.lane for start, _ in pairs) / max(len(pairs), 1)

        def awkwardness(pair: tuple[Mouth, Mouth]) -> tuple[int, float]:
            start, end = pair
            length = start.distance_to(end.at) + start.cost + end.cost
            return round(length), abs(start.lane - middle)

        return sorted(pairs, key=awkwardness)

    def _in_the_way(
        self, start: Mouth, end: Mouth, width: float, places: tuple[Place, Place]
    ) -> list[int]:
        """The solids that a straight corridor would come too near. Its own ends may be two."""
        length = start.distance_to(end.at)
        band = width + 2 * ROCK
        own = [self._index[place] for place in places]
        whole = shapely.box(*start.box(-HAIR, length + HAIR, band))
        hit = [int(index) for index in self._tree.query(whole, "intersects") if index not in own]
        near, far = _clear_from(start, band), length - _clear_from(end, band)
        if near < far:
            middle = shapely.box(*start.box(near, far, band))
            if any(self._solids[index].intersects(middle) for index in own):
                return hit + own
        if self._within and not self._within.covers(shapely.box(*start.box(0, length, width))):
            return hit + own
        return hit

    def _mouths_of(self, place: Place, width: float) -> list[Mouth]:
        """Those with wall on both sides and clear floor behind, whatever lies ahead."""
        if (place, width) in self._mouths:
            return self._mouths[place, width]
        if isinstance(place, Passage):
            found = mouths.of_passage(place, width)
        else:
            floor = self._floors[place]
            found = mouths.of_room(floor, width)
            landings, steps = [], []
            for mouth in found:
                wall = mouth.slant * width / 2 + 4 * HAIR
                landings.append(mouth.box(-wall - LANDING / 2, -wall, width - HAIR))
                steps.append(mouth.box(-LANDING, 0, width - HAIR))
            shapely.prepare(floor)
            is_sound = shapely.covers(floor, _boxes(landings))
            is_sound[self._clutter.query(_boxes(steps), "intersects")[0]] = False
            found = [mouth for mouth, sound in zip(found, is_sound, strict=True) if sound]
        self._mouths[place, width] = found
        return found

    def _ends_of(self, place: Place, width: float) -> dict[End, Mouth]:
        """The first free point of the lattice outside each mouth that can reach one."""
        if (place, width) in self._ends:
            return self._ends[place, width]
        lattice = self._lattice(width)
        band = width + 2 * ROCK
        offset = mouths.lane_offset(width)
        found, wholes, outsides = [], [], []
        for mouth in self._mouths_of(place, width):
            least = mouth.lip + band / 2
            first = least + (mouth.distance_to((offset, offset)) - least) % 1
            for length in (first, first + 1):
                at = mouth.point(length)
                if lattice.is_free(at):
                    found.append((End(at, mouth.side, round(length + mouth.cost)), mouth))
                    wholes.append(mouth.box(-HAIR, length, band))
                    outsides.append(mouth.box(_clear_from(mouth, band), length, band))
                    break
        is_open = ~shapely.intersects(self.floor_of(place), _boxes(outsides))
        boxes, solids = self._tree.query(_boxes(wholes), "intersects")
        is_open[boxes[solids != self._index[place]]] = False
        ends = dict(pair for pair, clear in zip(found, is_open, strict=True) if clear)
        self._ends[place, width] = ends
        return ends

    def _lattice(self, width: float) -> Lattice:
        if width not in self._lattices:
            if self._within:
                area = self._within.buffer(HAIR - width / 2, join_style="mitre")
            else:
                rooms = shapely.box(*shapely.total_bounds(list(self._floors.values())))
                area = rooms.buffer(MARGIN, join_style="mitre")
            self._lattices[width] = Lattice(area, mouths.lane_offset(width)), 0
        lattice, seen = self._lattices[width]
        clearance = max(width / 2 + ROCK, width * CORNER_REACH + ROCK_AT_A_CORNER)
        for solid in self._solids[seen:]:
            lattice.block(solid.buffer(clearance, join_style="mitre", mitre_limit=2))
        self._lattices[width] = lattice, len(self._solids)
        return lattice


def _boxes(corners: Sequence[tuple[float, float, float, float]]) -> np.ndarray:
    return np.asarray(shapely.box(*np.array(corners).reshape(-1, 4).T))


def _clear_from(mouth: Mouth, band: float) -> float:
    """How far out a band must be before it has left the floor that the mouth opens off."""
    return mouth.lip + mouth.slant * band / 2 + ROCK


def _doorway(room: int, mouth: Mouth, width: float) -> Doorway:
    return Doorway(room=room, at=mouth.at, facing=ANGLE[mouth.side], width=width)


def _between(one: int, other: int, line: Line, width: float) -> Passage:
    start, bends, end = line
    near, far = _doorway(one, start, width), _doorway(other, end, width)
    if bends:
        corridor = Corridor(points=(start.at, *bends, end.at), width=width)
        return Passage(doorways=(near, far), corridors=(corridor,))
    if math.dist(start.at, end.at) <= HAIR:
        near = near.edited(facing=start.normal)
        far = far.edited(at=start.at, facing=(start.normal + 180) % 360)
    return Passage(doorways=(near, far))


def _with_point(passage: Passage, point: Point) -> list[Corridor]:
    """Its corridors, of which the one that runs through the point now lists it."""
    corridors = list(passage.corridors)
    if not corridors:
        (leg,) = passage.legs
        corridors = [Corridor(points=(leg.start, leg.end), width=leg.width)]
    detours = []
    for which, corridor in enumerate(corridors):
        if point in corridor.points:
            return corridors
        for index in range(1, len(corridor.points)):
            start, end = corridor.points[index - 1 : index + 1]
            detour = math.dist(start, point) + math.dist(point, end) - math.dist(start, end)
            detours.append((detour, which, index))
    _, which, index = min(detours)
    points = corridors[which].points
    corridors[which] = corridors[which].edited(points=(*points[:index], point, *points[index:]))
    return corridors
