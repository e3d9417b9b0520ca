"""A drawing that belongs to no file format: layers of paths, and a few labels over them.

Everything is measured in points, with y upward. The PDF painter and `images` both read sketches.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from booklet.model.symbols import Points, Symbol
from booklet.render.fonts import Face, Fonts

THINNEST = 0.3  # points; finer lines vanish on a home printer
BASELINE_DROP = 0.33  # from the middle of a capital to its baseline, as a share of the type size
SAME_POINT = 1e-6  # a line whose ends are nearer than this is a closed shape


@dataclass(frozen=True)
class Pen:
    """How a layer is inked. Lines are always black, and a width of 0 draws none."""

    width: float = 0
    fill: str = "none"
    dashes: tuple[float, float] | None = None  # the lengths of a dash and a gap
    square: bool = False  # sharp ends and corners, not round ones


WHITE = Pen(fill="white")
BLACK = Pen(fill="black")


class Label(NamedTuple):
    """A short text, centred on (x, y)."""

    text: str
    x: float
    y: float
    size: float
    face: Face = "body"
    room: int | None = None  # the room it links to

    def width(self, fonts: Fonts) -> float:
        """In points, as set in its face."""
        return fonts[self.face].widths[self.text] * self.size

    def origin(self, fonts: Fonts) -> tuple[float, float]:
        """The left end of its baseline."""
        return self.x - self.width(fonts) / 2, self.y - BASELINE_DROP * self.size


class Plate(NamedTuple):
    """A user's image, with its lower left corner at (x, y). Only a PDF shows it."""

    jpeg: bytes
    x: float
    y: float
    width: float
    height: float


@dataclass
class Sketch:
    """Later layers cover earlier ones. A layer holds many lines, since each layer costs time."""

    width: float
    height: float
    layers: list[tuple[Pen, Path]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    clipped: bool = False  # its lines run past its edges, and must be cut off there
    plates: list[Plate] = field(default_factory=list)  # over the layers

    def draw(
        self,
        pen: Pen,
        lines: Sequence[Points] | Points,
        origin: Points | float = 0,
        scale: float = 1,
    ) -> None:
        """Add one layer. `lines` is a list of arrays of points, or one array of equal strokes.

        The lines may be in any unit: `origin` is where the sketch's lower left corner is in that
        unit, and `scale` is how many points make one of it. The pen is not scaled.
        """
        if len(lines) == 0:
            return
        if isinstance(lines, np.ndarray):
            vertices = lines.reshape(-1, 2)
            lengths = np.full(len(lines), lines.shape[1])
        else:
            vertices = np.concatenate(lines)
            lengths = np.array([len(line) for line in lines])

        ends = lengths.cumsum() - 1
        starts = ends - lengths + 1
        end_to_start = np.abs(vertices[starts] - vertices[ends]).sum(axis=1)
        is_closed = (lengths > 2) & (end_to_start < SAME_POINT)

        codes = np.full(len(vertices), Path.LINETO, dtype=Path.code_type)
        codes[starts] = Path.MOVETO
        codes[ends[is_closed]] = Path.CLOSEPOLY
        self.layers.append((pen, Path((vertices - origin) * scale, codes)))

    def stamp(self, stamps: Iterable[tuple[Symbol, Points, Points]], width: float) -> None:
        """Draw symbols, each with a matrix from `turned` and a place, in lines of this width.

        They hide what is under them but not each other, so those in one call should not overlap.
        """
        inks: dict[str, list[Points]] = {"open": [], "closed": [], "solid": []}
        for symbol, matrix, at in stamps:
            for ink, points in symbol.traced:
                inks[ink].append(points @ matrix + at)
        self.draw(WHITE, inks["closed"])
        self.draw(Pen(width), inks["closed"] + inks["open"])
        self.draw(BLACK, inks["solid"])

    def paste(self, other: "Sketch", x: float, y: float) -> None:
        """Copy another sketch over this one, with its lower left corner at (x, y)."""
        for pen, path in other.layers:
            moved = np.add(path.vertices, (x, y))
            self.layers.append((pen, Path(moved, path.codes)))
        for plate in other.plates:
            self.plates.append(plate._replace(x=plate.x + x, y=plate.y + y))
        for label in other.labels:
            self.labels.append(label._replace(x=label.x + x, y=label.y + y))

    def artists(self) -> Iterator[PathPatch]:
        """A matplotlib patch for each layer, from the bottom up. Labels are left to the caller."""
        for pen, path in self.layers:
            yield _patch(pen, path)


def _patch(pen: Pen, path: Path) -> PathPatch:
    width = max(pen.width, THINNEST) if pen.width else 0
    linestyle: str | tuple[float, tuple[float, float]] = "solid"
    if pen.dashes:
        dash, gap = pen.dashes
        linestyle = (0, (dash / width, gap / width))  # matplotlib multiplies these by the width
    return PathPatch(
        path,
        facecolor=pen.fill,
        edgecolor="black" if width else "none",
        linewidth=width,
        linestyle=linestyle,
        capstyle="projecting" if pen.square else "round",
        joinstyle="miter" if pen.square else "round",
        snap=False,
    )


def turned(degrees: float, scale_x: float, scale_y: float | None = None) -> Points:
    """The matrix that scales points and then turns them anticlockwise: `points @ turned(...)`."""
    if scale_y is None:
        scale_y = scale_x
    cos = math.cos(math.radians(degrees))
    sin = math.sin(math.radians(degrees))
    return np.array(((scale_x * cos, scale_x * sin), (-scale_y * sin, scale_y * cos)))
