"""Line drawings kept as data: props, doors, terrain, emblems and the motifs of each aesthetic.

A symbol is drawn about its centre, with y upward and its back to the north. Each stroke is a word
and numbers, after an optional `solid`:

    line x y x y ...     poly x y x y ...     curve x y x y ...     blob x y x y ...
    rect x y w h         circle x y r         ellipse x y rx ry     arc x y r from to

`poly` is a closed `line`, and `blob` a closed `curve`. Closed strokes hide what is under the
symbol, but not the symbol's other strokes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Literal

import numpy as np
import rtoml
from numpy.typing import NDArray

Points = NDArray[np.float64]
Ink = Literal["open", "closed", "solid"]
Place = Literal["centre", "wall", "corner", "anywhere", "ground", "hanging", "masonry"]
Sort = Literal["props", "doors", "terrain", "emblems", "motifs", "landmarks", "scenery"]
Look = Literal["patch", "water", "flow", "sheet", "depth", "bark", "heap"]
SMALL_RADIUS = 0.12  # squares; a circle no larger looks round with few sides
KEPT_ARCS = 256


@lru_cache(KEPT_ARCS)
def _unit_arc(start: float, end: float, steps: int) -> Points:
    angles = np.radians(np.linspace(start, end, steps + 1))
    return np.column_stack((np.cos(angles), np.sin(angles)))


def arc(
    x: float, y: float, rx: float, ry: float, start: float = 0, end: float = 360, steps: int = 20
) -> Points:
    """Part of an ellipse about (x, y). Angles are degrees anticlockwise from east."""
    return _unit_arc(start, end, steps) * (rx, ry) + (x, y)


def disc(centre: Points, radius: float) -> Points:
    """A closed circle of few sides, for small dots."""
    return arc(centre[0], centre[1], radius, radius, steps=12)


def smoothed(points: Points, closed: bool, steps: int = 4) -> Points:
    """A Catmull-Rom curve through the points, with `steps` pieces from each to the next.

    The stretch from b to c is a cubic that also depends on the point before, a, and the point
    after, d. So the ends are padded: a closed curve wraps round, and an open one repeats them.
    """
    if closed:
        padded = np.vstack((points[-1:], points, points[:2]))
    else:
        padded = np.vstack((points[:1], points, points[-1:]))
    a = padded[:-3, None]
    b = padded[1:-2, None]
    c = padded[2:-1, None]
    d = padded[3:, None]
    t = np.linspace(0, 1, steps, endpoint=False)[:, None]
    curve = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack((curve.reshape(-1, 2), padded[-2]))


def rectangle(x: float, y: float, width: float, height: float) -> Points:
    """A closed outline about the centre (x, y)."""
    left, right = x - width / 2, x + width / 2
    bottom, top = y - height / 2, y + height / 2
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)])


def _points_of(word: str, numbers: list[float]) -> Points:
    match word:
        case "rect":
            return rectangle(*numbers)
        case "circle" | "ellipse":
            x, y, *radii = numbers
            steps = 20 if radii[0] > SMALL_RADIUS else 8
            return arc(x, y, radii[0], radii[-1], steps=steps)
        case "arc":
            x, y, radius, start, end = numbers
            return arc(x, y, radius, radius, start, end, steps=12)
        case "curve" | "blob":
            return smoothed(np.reshape(numbers, (-1, 2)), closed=word == "blob")
        case "poly":
            return np.reshape(numbers + numbers[:2], (-1, 2))
    return np.reshape(numbers, (-1, 2))


def _anticlockwise(ring: Points) -> Points:
    """Closed strokes must all run one way, so that where they overlap they still fill."""
    x, y = ring.T
    signed_area = (x[:-1] * y[1:] - x[1:] * y[:-1]).sum()
    return ring[::-1] if signed_area < 0 else ring


def _traced(stroke: str) -> tuple[Ink, Points]:
    word, *numbers = stroke.removeprefix("solid ").split()
    points = _points_of(word, [float(number) for number in numbers])
    if stroke.startswith("solid "):
        return "solid", _anticlockwise(points)
    if word in ("line", "curve", "arc"):
        return "open", points
    return "closed", _anticlockwise(points)


@dataclass(frozen=True)
class Symbol:
    """One drawing. `place` says where in a room such a thing belongs."""

    size: tuple[float, float] = (1, 1)  # in five-foot squares
    strokes: list[str] = field(default_factory=list)
    place: Place = "anywhere"
    stands_for: Sequence[str] = ()  # of a landmark's picture: props with no picture of their own
    look: Look = "patch"  # how terrain is inked
    flat: bool = False  # a prop that lies in the floor, and so throws no shadow

    @cached_property
    def traced(self) -> list[tuple[Ink, Points]]:
        """Each stroke as points, with the way that it is inked."""
        return [_traced(stroke) for stroke in self.strokes]


@cache
def symbols(sort: Sort) -> dict[str, Symbol]:
    """The symbols of one of this folder's files, by name."""
    text = (files(__name__) / f"{sort}.toml").read_text(encoding="utf-8")
    return {name: Symbol(**fields) for name, fields in rtoml.loads(text).items()}


@cache
def landmark_pictures() -> dict[str, Symbol]:
    """All that a delve's map can show, by its own name and by those that it stands for."""
    pictures = symbols("emblems") | symbols("landmarks")
    for symbol in symbols("landmarks").values():
        pictures |= dict.fromkeys(symbol.stands_for, symbol)
    return pictures
