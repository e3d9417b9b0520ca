"""A level's floor plan: rooms, the passages between them, and terrain.

Places and widths are in five-foot squares, and y grows northward. Angles are degrees anticlockwise
from north. An elevation is in feet above the level's ordinary floor.

A plan holds only shapes. Whether a way is locked or secret is told by the dungeon's links, and
`connections` matches the two.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from booklet.model.base import Frozen, Shape, Style
from booklet.model.text import NO_TEXT, Text

FEET_A_SQUARE = 5
LARGEST_ROOM = 200  # squares across
OCCUPANTS = ("person", "camp")  # props that stand for someone alive
CELL_FRONTS = ("cell-front", "broken-bars")  # props that have a cell behind them

Coordinate = Annotated[float, Field(ge=-500, le=500)]
Point = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[Point, ...], Field(min_length=3)]  # the first corner is not repeated
Width = Annotated[float, Field(ge=0.25, le=60)]
Squares = Annotated[int, Field(ge=1, le=LARGEST_ROOM)]
Elevation = Annotated[int, Field(ge=-1000, le=1000)]
Box = tuple[int, int, int, int]  # left, bottom, width, height

Side = Literal["N", "E", "S", "W"]
STEP: dict[Side, tuple[int, int]] = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
OPPOSITE: dict[Side, Side] = {"N": "S", "E": "W", "S": "N", "W": "E"}
ANGLE: dict[Side, int] = {"N": 0, "W": 90, "S": 180, "E": 270}


def unit_step(angle: float) -> tuple[float, float]:
    """The step of one square in a direction. It is exact for the four sides."""
    radians = math.radians(angle)
    return round(-math.sin(radians), 12), round(math.cos(radians), 12)


def box_of(outline: Sequence[Point]) -> Box:
    """The whole squares that an outline reaches into."""
    xs, ys = zip(*outline, strict=True)
    left, bottom = math.floor(min(xs)), math.floor(min(ys))
    return left, bottom, math.ceil(max(xs)) - left, math.ceil(max(ys)) - bottom


def _room_sized(outline: Outline) -> Outline:
    _, _, width, height = box_of(outline)
    if max(width, height) > LARGEST_ROOM:
        raise ValueError(f"a room can be {LARGEST_ROOM} squares across at most; make it smaller")
    return outline


class PlacedProp(Frozen):
    """A symbol from props.toml, where it stands in a room."""

    symbol: str
    at: Point
    size: Point  # before turning
    turn: int = 0  # the angle that its back is toward
    secret: bool = False
    leads: Literal["", "up", "down"] = ""  # for stairs and the like
    to: int | None = None  # the room it leads to, if any

    @property
    def footprint(self) -> tuple[float, float]:
        """How far it reaches from west to east, and from south to north."""
        width, depth = self.size
        dx, dy = map(abs, unit_step(self.turn))
        return width * dy + depth * dx, width * dx + depth * dy


TierKind = Literal["gallery", "ledge", "dais", "sunken"]


class Steps(Frozen):
    """A flight that fills one square of the lower floor, beside a tier's edge."""

    at: Point
    turn: int = 0  # the angle at which one climbs


class Tier(Frozen):
    """A part of a room's floor that is above or below the rest: a gallery, a ledge or a pit."""

    outline: Outline
    elevation: Elevation
    kind: TierKind = "ledge"  # a gallery is drawn with a rail, and a dais with treads all round
    steps: Steps | None = None


class Chamber(Frozen):
    """A room as the map has it. Rooms may overlap if one is above the other."""

    room: int
    shape: Shape = "plain"  # the sort of outline that it has
    outline: Annotated[Outline, AfterValidator(_room_sized)]
    holes: tuple[Outline, ...] = ()  # what it surrounds: pillars of rock, or other rooms
    elevation: Elevation = 0
    tiers: tuple[Tier, ...] = ()  # a later one lies over an earlier one
    props: tuple[PlacedProp, ...] = ()
    middle: Point | None = None  # where its number belongs, if not in the middle of its box
    size: tuple[Squares, Squares] | None = None  # for the key, if its box would mislead
    touched: int = Field(0, ge=0, le=3)  # how strongly the aesthetic shows here

    @property
    def box(self) -> Box:
        """The whole squares that it reaches into."""
        return box_of(self.outline)


class Doorway(Frozen):
    """Where a passage meets a room, or comes out into the open."""

    room: int | None  # None is the world outside
    at: Point  # the middle of the opening, on the room's outline
    facing: float = Field(ge=0, lt=360)  # the angle at which one walks out of the room
    width: Width = 1
    door: Literal["none", "door", "arch", "portcullis"] | None = None  # None: as its links say
    id: str = ""  # for a link to name it by, if its rooms are joined in more than one way

    @property
    def side(self) -> Side:
        """The nearest of the four sides to the way that it faces."""
        return list(ANGLE)[round(self.facing / 90) % 4]

    def ahead(self, squares: float) -> Point:
        """The point that far out of the room, or that far into it if `squares` is negative."""
        dx, dy = unit_step(self.facing)
        return self.at[0] + dx * squares, self.at[1] + dy * squares


class Corridor(Frozen):
    """A centre line. It meets a doorway, or another corridor, at a point that both of them list."""

    points: tuple[Point, ...] = Field(min_length=2)
    width: Width = 1
    outline: Outline | None = None  # of its floor, if its walls are rough and do not keep its width


class Leg(NamedTuple):
    """One straight stretch of corridor."""

    start: Point
    end: Point
    width: float
    outline: Outline | None = None  # of the whole corridor, if that is rough

    @property
    def length(self) -> float:
        """In squares."""
        return math.dist(self.start, self.end)


class Passage(Frozen):
    """Doorways that open on to the same floor, and the corridors that make up that floor.

    Two doorways need no corridor: they are then joined by a straight one, as wide as the narrower.
    If they are at the same place, they are the two faces of one door in a shared wall.
    """

    doorways: tuple[Doorway, ...] = Field(min_length=1)
    corridors: tuple[Corridor, ...] = ()
    elevation: Elevation = 0  # a passage that is higher than what it crosses is a bridge
    props: tuple[PlacedProp, ...] = ()  # what stands in its corridors, such as the bars of cells

    @property
    def rooms(self) -> tuple[int | None, ...]:
        """The room of each doorway."""
        return tuple(doorway.room for doorway in self.doorways)

    @property
    def legs(self) -> list[Leg]:
        """Every straight stretch. A door in a shared wall has none."""
        legs = []
        for corridor in self.corridors:
            for start, end in pairwise(corridor.points):
                legs.append(Leg(start, end, corridor.width, corridor.outline))
        if not self.corridors and len(self.doorways) == 2:
            one, other = self.doorways
            legs.append(Leg(one.at, other.at, min(one.width, other.width)))
        return [leg for leg in legs if leg.start != leg.end]


class Mouth(Frozen):
    """Where terrain that can be followed leaves one room for another."""

    room: int
    to: int
    at: Point


class Terrain(Frozen):
    """Something that lies across a level without regard to its rooms, such as a river."""

    kind: str  # a name in symbols/terrain.toml
    outlines: tuple[Outline, ...] = Field(min_length=1)
    rooms: tuple[int, ...] = ()  # those that it crosses; any other room passes over it
    cuts_rock: bool = False  # it has made its own way through walls; else it lies only on floors
    elevation: Elevation = 0  # of its edge
    name: str = ""  # its word among the exits, if not that of its kind
    price: Text = NO_TEXT  # of following it from one room to the next
    mouths: tuple[Mouth, ...] = ()  # two for each link that follows it


class Plan(Frozen):
    """The shapes of one level."""

    style: Style | None = None  # of building
    chambers: tuple[Chamber, ...] = Field(min_length=1)
    passages: tuple[Passage, ...]
    terrain: tuple[Terrain, ...] = ()
    shell: Outline | None = None  # the outer face of a building that stands free, such as a tower
