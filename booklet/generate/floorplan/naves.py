"""The rooms that stand on a processional axis, which runs from west to east.

Each is drawn about the origin: its north half first, which is then mirrored. All the rooms of a
level share one `Order`, so that they seem the work of one builder.
"""

from typing import Literal, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.floorplan.props import COLUMN_DRAWN
from booklet.model.plan import Box, Outline, PlacedProp, Point, Side
from booklet.model.symbols import arc

Form = Literal["crossing", "gallery", "nave", "basilica", "hypostyle", "statues"]
Head = Literal["round", "square", "canted", "pointed"]

NAVES: tuple[Form, ...] = ("nave", "nave", "basilica", "basilica", "hypostyle", "statues")
HEADS: tuple[Head, ...] = ("round", "round", "square", "canted", "pointed")
COLUMN_PITCHES = (2, 2, 3)

# In squares.
CHAPEL_RADIUS = 1.5
CHAPEL_DEPTH = 2
BAY = 4  # from the middle of one chapel to the next
NICHE_RADIUS = 0.7
NICHE_PITCH = 2
AISLE = 1.5  # from a nave's wall to its columns
HIGH_PLACE = 0.4  # from where an apse springs to its altar
STATUE_SIZE = (1.0, 1.0)
LEAST_WITH_PIERS = 7  # the breadth of a crossing that has a column in each corner
AMBULATORY_ANGLES = (18, 54)  # of the columns in half of an apse
APSE_STEPS = 12
CANT = 0.45  # the share of a head's radius that its corners lose
# The least length of each without an apse, and its least breadth between its chapels.
LEAST: dict[Form, tuple[int, int]] = {
    "crossing": (5, 5),
    "gallery": (13, 5),
    "nave": (13, 7),
    "basilica": (13, 7),
    "hypostyle": (9, 9),
    "statues": (11, 5),
}
MOST_SLENDER: dict[Form, float] = {"crossing": 1.3, "gallery": 4, "hypostyle": 1.4, "statues": 3}
USUALLY_SLENDER = 2.4
WIDEST_APSE = 3.5  # its radius
APSE_LENGTH = 4  # added to the least length
LEAST_BEFORE_APSE = 7  # of breadth
SIDE_DEPTH: dict[Form, int] = {"hypostyle": 0, "statues": 1}  # if not that of a chapel


class Order(NamedTuple):
    """How one level is built."""

    nave: Form
    head: Head  # of its chapels and apses
    column_pitch: int
    has_statues: bool  # in its chapels
    has_ambulatory: bool  # or else its sanctum is stepped


def roll_order(dice: Dice) -> Order:
    """Each part is rolled by itself."""
    nave, head, pitch = dice.choice(NAVES), dice.choice(HEADS), dice.choice(COLUMN_PITCHES)
    return Order(nave, head, pitch, dice.chance(1, 2), dice.chance(1, 3))


class Nave(NamedTuple):
    """A room that is the same on both sides of the axis."""

    form: Form
    length: int
    breadth: int  # without its chapels
    apse: Side | None  # the end that has a great apse, if either does
    order: Order

    @property
    def height(self) -> int:
        """From the head of one chapel to the head of its twin."""
        return self.breadth + 2 * self._depth

    @property
    def door_depth(self) -> int:
        """How far inside its box the middle of each long wall lies."""
        return self._depth if self.form == "basilica" else 0

    @property
    def has_ambulatory(self) -> bool:
        """Whether columns stand round its altar, which only the widest apse allows."""
        return self.apse == "E" and self.order.has_ambulatory and self._apse_radius == WIDEST_APSE

    @property
    def _depth(self) -> int:
        return SIDE_DEPTH.get(self.form, CHAPEL_DEPTH)

    @property
    def _apse_radius(self) -> float:
        shoulder = 0 if self.order.has_ambulatory else 1
        clear_of_chapels = self.length / 2 - CHAPEL_RADIUS - 0.5
        return min(self.breadth / 2 - shoulder, clear_of_chapels, WIDEST_APSE)

    @property
    def _east_wall(self) -> float:
        return self.length / 2 - (self._apse_radius if self.apse else 0)

    def _chapels(self) -> tuple[list[float], float]:
        """The middle of each, from east to west, and their radius."""
        if self.form == "hypostyle":
            return [], 0
        if self.form == "crossing":
            return [0], CHAPEL_RADIUS
        if self.form == "basilica":  # a transept
            return [max(self._east_wall - BAY + 1.5, BAY - 1)], CHAPEL_RADIUS
        pitch, radius = BAY, CHAPEL_RADIUS
        if self.form == "statues":
            pitch, radius = NICHE_PITCH, NICHE_RADIUS
        east = int((self._east_wall - radius) / pitch)
        west = int((self.length / 2 - radius - 0.5) / pitch)
        return [index * pitch for index in range(east, -west - 1, -1)], radius

    def outline(self, box: Box) -> Outline:
        """Its walls, in a box of its own length and height."""
        x, y = self.length / 2, self.breadth / 2
        north = [(self._east_wall, y)]
        if self.apse:
            apse = _half_head(self.order.head, self._apse_radius, is_apse=True)
            north = [(self._east_wall + out, aside) for aside, out in apse[::-1]] + north
        middles, radius = self._chapels()
        half = _half_head(self.order.head, radius)
        head = half + [(-aside, out) for aside, out in half[::-1]]
        for middle in middles:
            spring = y + self._depth - radius
            north.append((middle + radius, y))
            north += [(middle + aside, spring + out) for aside, out in head]
            north.append((middle - radius, y))
        north.append((-x, y))
        south = [(east, -up) for east, up in north[::-1]]
        return tuple(dict.fromkeys(self._placed(north + south, box)))

    def fixtures(self, box: Box) -> list[PlacedProp]:
        """Columns and statues, which leave the middle of each wall clear for a door."""
        columns = self._columns()
        if self.has_ambulatory:
            radius = self._apse_radius - AISLE + 0.25
            for angle in np.radians(AMBULATORY_ANGLES).tolist():
                columns.append((self._east_wall + radius * np.cos(angle), radius * np.sin(angle)))
        fixtures = []
        for at in self._placed(_mirrored(columns), box):
            fixtures.append(PlacedProp(symbol="column", at=at, size=COLUMN_DRAWN))
        for at in self._placed(_mirrored(self.statues()), box):
            turn = 0 if at[1] > _middle(box)[1] else 180
            fixtures.append(PlacedProp(symbol="statue", at=at, size=STATUE_SIZE, turn=turn))
        return fixtures

    def statues(self) -> list[Point]:
        """Those of the north half."""
        if self.form != "statues" and not self.order.has_statues:
            return []
        middles, radius = self._chapels()
        across = self.height / 2 - min(radius, 1.1)
        return [(middle, across) for middle in middles if middle]

    def _columns(self) -> list[Point]:
        x, y = self.length / 2, self.breadth / 2
        if self.form == "crossing" and self.breadth >= LEAST_WITH_PIERS:
            west, east = (AISLE - x, y - AISLE), (x - AISLE, y - AISLE)
            return [west] if self.apse else [west, east]
        if self.form not in ("nave", "basilica", "hypostyle"):
            return []
        pitch = self.order.column_pitch
        if self.form == "nave" and BAY % pitch:
            pitch = BAY  # in step with its chapels
        rows = [y - AISLE]
        if self.form == "hypostyle":
            pitch, rows = 2, [y - 1, y - 3]
        places = np.arange(pitch / 2, x, pitch).tolist()
        alongs = [along for along in places if along <= self._east_wall - 0.5]
        alongs += [-along for along in places if along <= x - 1]
        if self.form == "basilica":
            (transept,), radius = self._chapels()
            alongs = [along for along in alongs if abs(along - transept) >= radius]
        return [(along, row) for along in alongs for row in rows]

    def chancel(self, box: Box) -> BaseGeometry:
        """The floor of an eastern apse."""
        x, y = _middle(box)
        radius = self._apse_radius
        within = shapely.box(x + self._east_wall, y - radius, x + self.length, y + radius)
        return shapely.Polygon(self.outline(box)).intersection(within).convex_hull

    def high_place(self, box: Box) -> Point:
        """Where an altar stands in an eastern apse."""
        return self._placed([(self._east_wall + HIGH_PLACE, 0)], box)[0]

    def _placed(self, points: list[Point], box: Box) -> list[Point]:
        x, y = _middle(box)
        sign = -1 if self.apse == "W" else 1
        return [(round(x + sign * dx, 2), round(y + sign * dy, 2)) for dx, dy in points]


def measure(form: Form, apse: Side | None, floor: float, order: Order) -> Nave:
    """The smallest that has this much floor between its chapels."""
    length, breadth = LEAST[form]
    if apse:
        length += APSE_LENGTH
        breadth = max(breadth, LEAST_BEFORE_APSE)
    while (length - (1 if apse else 0)) * breadth < floor:
        if length > MOST_SLENDER.get(form, USUALLY_SLENDER) * breadth:
            breadth += 2
        else:
            length += 2
    return Nave(form, length, breadth, apse, order)


def _half_head(head: Head, radius: float, is_apse: bool = False) -> list[Point]:
    """From where it springs to its crown, as distances aside and out. No apse is square."""
    if head == "round":
        return [(x, y) for x, y in arc(0, 0, radius, radius, 0, 90, APSE_STEPS // 2).tolist()]
    if head == "square" and not is_apse:
        return [(radius, 0), (radius, radius)]
    if head == "pointed" and radius >= CHAPEL_RADIUS:
        return [(radius, 0), (radius * 0.8, radius * 0.5), (0.5, radius)]
    flat = max(radius * CANT, 0.5)
    return [(radius, 0), (radius, flat), (flat, radius)]


def _mirrored(north: list[Point]) -> list[Point]:
    return north + [(x, -y) for x, y in north]


def _middle(box: Box) -> Point:
    left, bottom, width, height = box
    return left + width / 2, bottom + height / 2
