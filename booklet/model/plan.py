"""A level's floor plan, in five-foot squares. North is up: y grows northward."""

from typing import Literal

from booklet.model.base import Frozen, Shape

FEET_A_SQUARE = 5
OCCUPANTS = ("person", "camp")  # props that stand for someone alive
Point = tuple[float, float]
Side = Literal["N", "E", "S", "W"]
STEP: dict[Side, tuple[int, int]] = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
OPPOSITE: dict[Side, Side] = {"N": "S", "E": "W", "S": "N", "W": "E"}


class PlacedProp(Frozen):
    symbol: str
    at: Point
    size: Point  # before turning
    turn: int = 0  # degrees anticlockwise; at 0 its back is to the north
    secret: bool = False
    leads: str = ""  # for stairs and the like: "up" or "down"
    to: int | None = None  # the room it leads to, if any


class Chamber(Frozen):
    room: int
    shape: Shape
    box: tuple[int, int, int, int]  # left, bottom, width, height
    outline: tuple[Point, ...]
    props: tuple[PlacedProp, ...] = ()
    touched: int = 0  # how strongly the aesthetic shows here, from 0 to 3


class Passage(Frozen):
    """The centre line of a corridor, wall to wall. Rooms that share a wall have a single point."""

    rooms: tuple[int, int | None]  # None is the world outside
    sides: tuple[Side, Side]
    points: tuple[Point, ...]

    @property
    def length(self) -> float:
        pairs = zip(self.points, self.points[1:], strict=False)
        return sum(abs(x1 - x0) + abs(y1 - y0) for (x0, y0), (x1, y1) in pairs)


class Plan(Frozen):
    chambers: tuple[Chamber, ...]
    passages: tuple[Passage, ...]
