"""What the charts share: pictures whose parts hide each other, and lines that wander."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points, Symbol
from booklet.render.drawing.sketch import Pen, Sketch

FILLS = {"closed": "white", "solid": "black", "open": "none"}
# The waves that bend a line: how fast each turns along x and y, and its share of the bend.
WAVES = np.array([(1.0, 0.4), (-0.5, 1.3), (2.1, -1.2), (1.4, 2.6), (-4.3, 2.2)])
WAVE_SHARES = np.array((0.5, 0.45, 0.3, 0.22, 0.1))
FIRST_PHASES = np.array([(1, 2), (3, 5), (7, 11), (13, 17), (19, 23)])


class Placed(NamedTuple):
    """A symbol, with its middle and its width in points."""

    symbol: Symbol
    at: Points
    width: float


def draw_pictures(sketch: Sketch, pictures: Sequence[Placed], weight: float) -> None:
    """Each closed stroke hides the strokes before it. The pictures should not overlap.

    Every picture's first stroke is drawn, then every second one, so that they can share layers.
    """
    for strokes in zip_longest(*(picture.symbol.traced for picture in pictures)):
        by_ink: dict[str, list[Points]] = {ink: [] for ink in FILLS}
        for stroke, (symbol, at, width) in zip(strokes, pictures, strict=True):
            if stroke:
                ink, points = stroke
                by_ink[ink].append(points * (width / symbol.size[0]) + at)
        for ink, lines in by_ink.items():
            sketch.draw(Pen(0 if ink == "solid" else weight, FILLS[ink]), lines)


def drift(points: Points, reach: float, salt: int) -> Points:
    """A step of about 1 at most for each point. Points well within `reach` step alike."""
    phases = FIRST_PHASES * (salt % 997 + 1)
    angles = points @ WAVES.T / reach
    # The sine of each angle plus its phase, expanded so that one product sums the waves.
    shares = WAVE_SHARES[:, None]
    steps: Points = np.sin(angles) @ (shares * np.cos(phases))
    steps += np.cos(angles) @ (shares * np.sin(phases))
    return steps


def roughened(area: BaseGeometry, by: float, reach: float, salt: int) -> BaseGeometry:
    """The area with an edge that wanders by about `by`, in bends that are about `reach` long."""
    fine = shapely.segmentize(area, reach / 2.5)
    moved = shapely.transform(fine, lambda points: points + by * drift(points, reach, salt))
    return moved.buffer(0)


def rings_of(area: BaseGeometry, smooth_within: float = 0) -> list[Points]:
    """Its edges, with those of holes running the other way, so that a fill leaves them empty."""
    rings = shapely.get_rings(shapely.get_parts(shapely.normalize(area)))
    if smooth_within:
        rings = shapely.simplify(rings, smooth_within, preserve_topology=False)
    return [shapely.get_coordinates(ring) for ring in rings]
