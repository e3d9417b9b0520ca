"""One cavern, drawn about the origin.

A natural one is a bent egg, with bays that are parted by spurs of rock, and perhaps a crack that
runs off. A room with a shape of its own is hewn to that shape, with a natural bay. The last bay may
hold a pool, a ledge or a column of rock, which so takes none of the floor that the room needs.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import shapely

from booklet.dice import Dice
from booklet.generate.floorplan import outlines, props, rough
from booklet.generate.floorplan.sizes import Footprint
from booklet.model.base import Shape
from booklet.model.plan import PlacedProp
from booklet.model.shapes import prop_area
from booklet.model.symbols import Points, arc, symbols

NATURAL: tuple[Shape, ...] = ("plain", "long", "cave")
FEATURES = ("pool", "ledge", "column", "column", "stalagmites", "", "", "")

# As shares of the distance from the middle to the wall.
BAY_DEPTHS = (0.12, 0.45)
SPUR_DEPTHS = (0.12, 0.36)
SIDE_BAY = (0.62, 0.45)  # of a hewn room
STRETCHES = (1.0, 1.25)  # of its length; it is narrowed to match
BEND = 0.4

# In squares.
NATURAL_SWELL = 0.35
HEWN_SWELL = 0.42
NATURAL_MARGIN, HEWN_MARGIN = 0.4, 0.25  # added, so that rough walls take no floor
LEAST_HALF = (2.2, 1.8)  # of the length and width; props stand square, and need the space
LAST_LOBE = (1.9, 2.3)
COLUMN_RADII = (0.5, 0.75)
AISLE = 0.6  # the least between a column of rock and the wall
CRACK_LENGTHS = (1.6, 2.8)
CRACK_HALF_WIDTH = 0.8
CRACK_BEND = 1.1
FLATNESS = 0.3  # a mouth is only where the wall is this near to straight
LANDING = 1.0  # a mouth has clear floor this far in, and this far all round that point

CIRCLE = arc(0, 0, 1, 1, steps=14)[:-1]
BAY_LENGTH = 6.0  # squares of wall, from one spur to the next
FEWEST_BAYS = 3
BAY_LUCK = 0.2  # of that length, by which a bay or a spur is out of step
BAY_PROFILE = (-0.5, -0.24, 0.0, 0.24)  # along a bay: its spur, and then three points of its back
SHOULDER = 0.7  # how deep the outer two of those are, against the middle one
LEDGE_RADIUS, LEDGE_BACK = 4.2, 3.6  # squares; its edge is an arc about a point out in the rock
CRACK_CHANCE = (2, 5)
LEAST_TILT = 0.25  # radians from the grid


@dataclass
class Cavern:
    """Its wall, and what the rock has left in it."""

    floor: shapely.Polygon
    column: shapely.Polygon | None = None
    ledge: shapely.Polygon | None = None
    fixtures: list[PlacedProp] = field(default_factory=list)

    @cached_property
    def ring(self) -> Points:
        """Its corners, going anticlockwise."""
        return rough.ring_of(self.floor)[:-1]

    @cached_property
    def radius(self) -> float:
        """Of a circle with as much floor."""
        return math.sqrt(self.floor.area / math.pi)

    @property
    def size(self) -> tuple[int, int]:
        """The length and width of a rectangle with its proportions, and as much floor."""
        corners = shapely.get_coordinates(shapely.oriented_envelope(self.floor))
        width, length = sorted((math.dist(*corners[:2]), math.dist(*corners[1:3])))
        scale = math.sqrt(self.floor.area / (width * length))
        return round(length * scale), round(width * scale)

    @cached_property
    def sills(self) -> tuple[Points, Points]:
        """The corners that could be the middle of a mouth, and the way out from each."""
        before, after = np.roll(self.ring, 2, axis=0), np.roll(self.ring, -2, axis=0)
        outward = rough.rightward(after - before)
        bulge = np.abs(((self.ring - (before + after) / 2) * outward).sum(axis=1))
        is_good = shapely.contains_xy(self.floor, *(self.ring - 2 * LANDING * outward).T)
        is_good &= bulge < FLATNESS
        landings = self.ring - LANDING * outward
        for prop in self.fixtures:
            is_good &= np.hypot(*(landings - prop.at).T) > (LANDING + max(prop.size)) / 2
        for shape in (self.column, self.ledge):
            if shape:
                is_good &= ~shapely.dwithin(shape, shapely.points(landings), LANDING)
        if not is_good.any():
            return self.ring, outward
        return self.ring[is_good], outward[is_good]


def trace(footprint: Footprint, feature: str, dice: Dice) -> Cavern:
    """It is turned off the grid. `feature` is one of FEATURES."""
    half = np.array((footprint.length, footprint.width)) / 2
    tilt = dice.between(LEAST_TILT, math.pi / 2 - LEAST_TILT) + dice.d(4) * math.pi / 2
    is_natural = footprint.shape in NATURAL
    parts = [_natural(half, dice) if is_natural else _hewn(footprint, half, dice)]
    body = parts[0]
    lobe_at = body[dice.d(len(body)) - 1]
    if feature:
        parts.append(_oval(lobe_at, np.full(2, dice.between(*LAST_LOBE))))
    if not is_natural:
        parts.append(_oval(-lobe_at, half.min() * np.array(SIDE_BAY)))
    if dice.chance(*CRACK_CHANCE):
        parts.append(_crack(half, dice))

    shapes = [rough.polygon(rough.turned(part, tilt)) for part in parts]
    whole = rough.largest(shapely.union_all(shapes))
    cavern = Cavern(rough.roughened(whole, NATURAL_SWELL if is_natural else HEWN_SWELL, dice))
    if footprint.shape == "hall":
        cavern.fixtures = _hewn_columns(footprint, half, tilt)
    _add_feature(cavern, feature, rough.turned(lobe_at, tilt), dice)
    return cavern


def _toward(radians: float) -> Points:
    return np.array((math.cos(radians), math.sin(radians)))


def _oval(middle: Points, half: Points) -> Points:
    return middle + half * CIRCLE


def _natural(half: Points, dice: Dice) -> Points:
    half = np.maximum(half, LEAST_HALF) + NATURAL_MARGIN
    if half[0] < half[1] * STRETCHES[1] and half[1] > LEAST_HALF[0] + NATURAL_MARGIN:
        stretch = dice.between(*STRETCHES)
        half = half * (stretch, 1 / stretch)
    bays = max(FEWEST_BAYS, round(math.pi * half.sum() / BAY_LENGTH))
    start = dice.fraction()
    corners = []
    for bay in range(bays):
        middle = start + bay + dice.between(-BAY_LUCK, BAY_LUCK)
        depth = dice.between(*BAY_DEPTHS)
        depths = (-dice.between(*SPUR_DEPTHS), SHOULDER * depth, depth, SHOULDER * depth)
        for along, outward in zip(BAY_PROFILE, depths, strict=True):
            corners.append(((middle + along) * math.tau / bays, 1 + outward))
    angles, reaches = np.array(sorted(corners)).T
    xs, ys = np.cos(angles) * reaches, np.sin(angles) * reaches
    ys += dice.between(-BEND, BEND) * (xs**2 - 0.5)
    return np.asarray(np.column_stack((xs, ys)) * half)


def _hewn(footprint: Footprint, half: Points, dice: Dice) -> Points:
    box = (0, 0, footprint.length, footprint.width)
    corners = np.array(outlines.trace(footprint.shape, box, [], dice)) - half
    return np.asarray(corners * (half + HEWN_MARGIN) / half)


def _hewn_columns(footprint: Footprint, half: Points, tilt: float) -> list[PlacedProp]:
    upright = props.columns((0, 0, footprint.length, footprint.width))
    places = rough.turned(np.array([column.at for column in upright]) - half, tilt)
    return [upright[0].edited(at=at) for at in rough.as_points(places)]


def _crack(half: Points, dice: Dice) -> Points:
    """A bent wedge, which starts at the middle so that it is joined to a room of any shape."""
    east, north = _toward(dice.between(0, math.tau)) * half
    wall = math.hypot(east, north)
    length = dice.between(*CRACK_LENGTHS)
    bend = dice.between(-CRACK_BEND, CRACK_BEND)
    along = np.array((0, wall, wall + length / 2, wall + length))
    aside = np.array((0, 0, -bend / 3, bend))
    half_widths = CRACK_HALF_WIDTH * np.array((1, 1, 0.55, 0.15))
    right = np.column_stack((along, aside - half_widths))
    left = np.column_stack((along, aside + half_widths))
    return rough.turned(np.vstack((right, left[::-1])), math.atan2(north, east))


def _add_feature(cavern: Cavern, feature: str, at: Points, dice: Dice) -> None:
    """It is left out if the rough wall has not left enough floor for it."""
    if feature == "ledge":
        beyond = at * (1 + LEDGE_BACK / np.hypot(*at))
        reach = rough.roughened(_disc(beyond, LEDGE_RADIUS), NATURAL_SWELL, dice)
        cavern.ledge = rough.tidied(reach.intersection(cavern.floor))
        if any(cavern.ledge.intersects(prop_area(each)) for each in cavern.fixtures):
            cavern.ledge = None
    elif feature == "column":
        column = rough.roughened(_disc(at, dice.between(*COLUMN_RADII)), rough.GRAIN, dice)
        if column.distance(cavern.floor.exterior) > AISLE and _is_clear(cavern, column):
            cavern.column = column
    elif feature:
        symbol = "rock-pool" if feature == "pool" else feature
        (place,) = rough.as_points(at[None])
        prop = PlacedProp(symbol=symbol, at=place, size=symbols("props")[symbol].size)
        if _is_clear(cavern, prop_area(prop)):
            cavern.fixtures.append(prop)


def _disc(middle: Points, radius: float) -> shapely.Polygon:
    return rough.polygon(_oval(middle, np.full(2, radius)))


def _is_clear(cavern: Cavern, shape: shapely.Polygon) -> bool:
    if any(shape.intersects(prop_area(prop)) for prop in cavern.fixtures):
        return False
    return cavern.floor.contains(shape)
