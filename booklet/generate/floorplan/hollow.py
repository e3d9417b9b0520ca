"""Where a cave's caverns lie. Nothing here keeps to the grid.

Caverns are taken in the same order as built rooms. For each, some places are rolled at any angle
round a placed neighbour, and it takes the most compact one in which it has rock all round it and a
throat can be dug to each placed neighbour. If there is no such place, the last few
caverns are taken back and placed again.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from booklet.dice import Dice
from booklet.generate.floorplan import rough, throats
from booklet.generate.floorplan.caverns import Cavern
from booklet.generate.floorplan.order import Step
from booklet.generate.floorplan.throats import Mouth, Throat
from booklet.model.symbols import Points

# In squares.
ROCK = 1.05  # the least between things that are not joined
THINNEST_ROCK = 0.3  # between a throat and its own cavern
MOUTH_REACH = 0.7  # beyond the side of a mouth, where that rule starts to hold
GAPS = (1.6, 4.5)  # between a cavern and the neighbour that it is placed by
SHORTEST_THROAT = 1.8
SQUEEZE = 0.55  # half of the width of a throat that has no room to swell
MOUTH_LUCK = 2.2  # how far from the nearest wall a mouth may stray, which makes throats wind
FACING_WEIGHT = 2.5  # what a mouth gains by facing where it leads
SMALL_CAVERN = 26  # square squares; it has no wide mouths
DOOR_MOUTH = 1.2
OPEN_MOUTHS = (1.6, 2.6)
ENTRY_LENGTH = 3.5
ENTRY_WIDTH = 1.4
APPROACH_LENGTH = 100  # nothing is dug for this far in front of the entrance
REACH_OF_A_THROAT = 4
REACH_OF_A_CAVERN = 8  # more, for each that is yet to be placed on a loop

ENTRY_ANGLES = (0.8 * math.pi, 1.3 * math.pi)  # from the east: so to the left, where reading starts
PLACES_ROLLED = 24
PLACES_DUG = 6
PERIMETER_WEIGHT = 0.35
OUT_OF_REACH_WEIGHT = 2
GAP_BONUS = 0.9  # without it the shortest throat would always win
LUCK_WEIGHT = 3


@dataclass
class Hollow:
    """A cave that is being dug. Call `start`, and then `place` for each step."""

    caverns: Mapping[int, Cavern]
    has_door: Mapping[tuple[int, int], bool]  # under the rooms of each link, as it runs
    aspect: float  # the width over the height that is wanted
    dice: Dice
    slack: float = 0  # squares added to the longest gap
    middles: dict[int, Points] = field(default_factory=dict)
    floors: dict[int, shapely.Polygon] = field(default_factory=dict)
    throats: list[Throat] = field(default_factory=list)
    reserved: list[shapely.Polygon] = field(default_factory=list)

    def start(self, room: int, is_entrance: bool) -> None:
        """Put the first cavern at the origin, with a way in from outside if it needs one."""
        self.middles[room] = np.zeros(2)
        self.floors[room] = rough.mended(self.caverns[room].ring)
        if not is_entrance:
            return
        angle = self.dice.between(*ENTRY_ANGLES)
        far_off = APPROACH_LENGTH * np.array((math.cos(angle), math.sin(angle)))
        inner = self._mouth(room, far_off, ENTRY_WIDTH, [])
        outer = Mouth(None, inner.at + inner.outward * ENTRY_LENGTH, -inner.outward, ENTRY_WIDTH)
        line = rough.paced(np.array((inner.at, outer.at)))
        self.throats.append(throats.dig(inner, outer, line, ENTRY_WIDTH, self.dice))
        approach = shapely.LineString([outer.at, outer.at + inner.outward * APPROACH_LENGTH])
        self.reserved.append(approach.buffer(ENTRY_WIDTH / 2, cap_style="flat"))

    def take_back(self, room: int) -> None:
        """Remove a cavern and its throats."""
        del self.middles[room], self.floors[room]
        self.throats = [each for each in self.throats if room not in each.rooms]

    def place(self, step: Step) -> bool:
        """Add a cavern and its throats. False if it fits nowhere."""
        dug = 0
        built = [*self.floors.values(), *(each.floor for each in self.throats), *self.reserved]
        for middle in self._places_best_first(step):
            floor = rough.mended(self.caverns[step.room].ring + middle)
            if shapely.dwithin(floor, built, ROCK).any():
                continue
            self.middles[step.room] = middle
            self.floors[step.room] = floor
            if self._is_in_sight(step) and self._join(step):
                return True
            self.take_back(step.room)
            dug += 1
            if dug == PLACES_DUG:
                break
        return False

    def _places_best_first(self, step: Step) -> Points:
        cavern = self.caverns[step.room]
        beside = self.dice.choice(step.joins)
        angles = math.pi * rough.noise(PLACES_ROLLED, self.dice)
        ways = np.column_stack((np.cos(angles), np.sin(angles)))
        luck = rough.noise(PLACES_ROLLED, self.dice)
        gaps = np.interp(luck, (-1, 1), (GAPS[0], GAPS[1] + self.slack))
        own_reach = (-cavern.sills[0] @ ways.T).max(axis=0)
        other_reach = (self.caverns[beside].sills[0] @ ways.T).max(axis=0)
        middles = self.middles[beside] + ways * (own_reach + gaps + other_reach)[:, None]

        bounds = shapely.bounds(list(self.floors.values()))
        low = np.minimum(bounds[:, :2].min(axis=0), middles + cavern.ring.min(axis=0))
        high = np.maximum(bounds[:, 2:].max(axis=0), middles + cavern.ring.max(axis=0))
        width, height = (high - low).T
        scores = np.maximum(width, height * self.aspect) + PERIMETER_WEIGHT * (width + height)
        scores += LUCK_WEIGHT * rough.noise(PLACES_ROLLED, self.dice) - GAP_BONUS * gaps
        for room, links in step.must_reach.items():
            apart = np.hypot(*(middles - self.middles[room]).T)
            apart -= cavern.radius + self.caverns[room].radius
            reach = REACH_OF_A_THROAT + REACH_OF_A_CAVERN * (links - 1)
            scores += OUT_OF_REACH_WEIGHT * np.maximum(apart - reach, 0)

        # A quick first test, as if all caverns were round.
        offsets = middles[:, None] - np.array(list(self.middles.values()))
        radii = np.array([self.caverns[room].radius for room in self.middles])
        is_clear = (radii + cavern.radius + ROCK < np.hypot(*offsets.T).T).all(axis=1)
        return np.asarray(middles[is_clear][np.argsort(scores[is_clear], kind="stable")].round(2))

    def _is_in_sight(self, step: Step) -> bool:
        """A quick test that no other cavern lies squarely between this one and a neighbour."""
        for other in step.joins:
            line = shapely.linestrings([self.middles[step.room], self.middles[other]])
            rest = [floor for room, floor in self.floors.items() if room not in (step.room, other)]
            if shapely.intersects(line, rest).any():
                return False
        return True

    def _join(self, step: Step) -> bool:
        dug = list(self.throats)
        # The longest throat is the likeliest to fail, and then the rest need not be dug.
        middle = self.middles[step.room]
        for other in sorted(step.joins, key=lambda room: -math.dist(middle, self.middles[room])):
            rooms = (step.room, other)
            if rooms not in self.has_door:
                rooms = (other, step.room)
            throat = self._dig(rooms, dug) or self._dig(rooms, dug)
            if throat is None:
                return False
            dug.append(throat)
        self.throats = dug
        return True

    def _dig(self, rooms: tuple[int, int], dug: Sequence[Throat]) -> Throat | None:
        """One try at a throat, which fails if it comes too near to anything but its own mouths."""
        source, target = rooms
        width = DOOR_MOUTH if self.has_door[rooms] else self._open_width(source)
        start = self._mouth(source, self.middles[target], width, dug)
        end = self._mouth(target, start.at + start.outward, self._open_width(target), dug)
        if math.dist(start.at, end.at) < SHORTEST_THROAT:
            return None
        others = [floor for room, floor in self.floors.items() if room not in rooms]
        others += [each.floor for each in dug] + self.reserved
        line = throats.course(start, end, self.dice)
        clearance = shapely.distance(shapely.linestrings(line), others).min(initial=np.inf)
        widest = clearance - ROCK - rough.GRAIN
        if widest < throats.HALF_WIDTHS[0]:
            return None
        for half_width in (widest, min(widest, SQUEEZE)):
            throat = throats.dig(start, end, line, half_width, self.dice)
            if self._is_sound(throat, others):
                return throat
        return None

    def _is_sound(self, throat: Throat, others: Sequence[shapely.Polygon]) -> bool:
        if not all(_only_meets_at(mouth, throat, self.floors) for mouth in throat.mouths):
            return False
        is_whole = shapely.intersects_xy(throat.floor, *throat.line.T).all()
        return bool(is_whole and not shapely.dwithin(throat.floor, others, ROCK).any())

    def _open_width(self, room: int) -> float:
        if self.caverns[room].floor.area < SMALL_CAVERN:
            return DOOR_MOUTH
        return round(self.dice.between(*OPEN_MOUTHS), 1)

    def _mouth(self, room: int, toward: Points, width: float, dug: Sequence[Throat]) -> Mouth:
        """A place in the wall that is about the nearest to a point, and not by another mouth."""
        sills, outward = self.caverns[room].sills
        sills = sills + self.middles[room]
        ways = toward - sills
        distances = np.hypot(*ways.T)
        scores = distances - FACING_WEIGHT * (ways * outward).sum(axis=1) / (distances + ROCK)
        scores += MOUTH_LUCK / 2 * rough.noise(len(sills), self.dice)
        for throat in dug:
            for mouth in throat.mouths:
                if mouth.room == room:
                    least = (width + mouth.width) / 2 + ROCK
                    scores[np.hypot(*(sills - mouth.at).T) < least] = np.inf
        best = scores.argmin()
        return Mouth(room, sills[best], outward[best], width)


def _only_meets_at(mouth: Mouth, throat: Throat, floors: Mapping[int, shapely.Polygon]) -> bool:
    """Whether the throat keeps off this mouth's cavern, once it has left it."""
    if mouth.room is None:
        return True
    corners = shapely.get_coordinates(throat.floor)
    beyond = corners[np.hypot(*(corners - mouth.at).T) > mouth.width / 2 + MOUTH_REACH]
    return not shapely.dwithin(floors[mouth.room], shapely.multipoints(beyond), THINNEST_ROCK)
