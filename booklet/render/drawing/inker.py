"""The pen that a floor plan is drawn with, and the strokes that its parts have in common."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points, Symbol
from booklet.render.drawing import hatching
from booklet.render.drawing.pen_work import drift
from booklet.render.drawing.sketch import BLACK, Label, Pen, Sketch

WOBBLE, WOBBLE_REACH = 0.02, 0.6  # squares
SHARPEST_TURN = -0.55  # its cosine
EDGE_WEIGHT = 2.2  # of a shore or the lip of a drop, as a multiple of the fine pen
SHADE_WEIGHT = 0.6
SHADE_GAP = 2.1  # between the strokes of a shadow, in widths of the fine pen
CLOSEST_STROKES = 0.95  # points; a cheap printer runs closer ones together
LARGEST_WITH_BLACK = 50  # points to a square; at a battle map's size, black would soak the paper
TO_SHADE = np.array((1, -1)) / 2**0.5  # the light comes from the north-west

Stamp = tuple[Symbol, Points, Points]  # with its matrix and its place


def lines_of(geometry: BaseGeometry) -> list[Points]:
    """The points of each line in a shapely geometry, as `Sketch.draw` takes them."""
    points, part = shapely.get_coordinates(shapely.get_parts(geometry), return_index=True)
    if not len(points):
        return []
    return np.split(points, np.flatnonzero(np.diff(part)) + 1)


def rings_of(area: BaseGeometry) -> list[Points]:
    """Its outlines, each running with the area on its left, so that holes are not filled."""
    polygons = shapely.get_parts(shapely.orient_polygons(area))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygons)]


def within(area: BaseGeometry, points: Points) -> hatching.Flags:
    """Which of the points lie in the area."""
    shapely.prepare(area)
    return shapely.contains_xy(area, points[..., 0], points[..., 1])


def _split_at_spikes(line: Points) -> list[Points]:
    """A square pen would draw a long point at a very sharp corner, so it is lifted there."""
    steps = np.diff(line, axis=0)
    headings = np.arctan2(steps[:, 1], steps[:, 0])
    spikes = np.flatnonzero(np.cos(np.diff(headings)) < SHARPEST_TURN) + 1
    return [line[start : end + 1] for start, end in pairwise([0, *spikes, len(line) - 1])]


class Inker:
    """Draws on a sketch, which is measured in points, things that are measured in squares."""

    def __init__(
        self, frame: tuple[float, float, float, float], scale: float, salt: int, full_ink: bool
    ) -> None:
        left, bottom, right, top = frame
        self.frame = frame
        self.scale = scale
        self.salt = salt
        self.may_blacken = full_ink and scale <= LARGEST_WITH_BLACK
        self.origin = np.array((left, bottom))
        self.sketch = Sketch((right - left) * scale, (top - bottom) * scale)
        # The fine pen thickens more slowly than the map grows, as a draughtsman's would.
        self.fine = scale**0.6 / 10
        self.gap = max(CLOSEST_STROKES, SHADE_GAP * self.fine) / scale  # in squares

    def draw(self, pen: Pen, lines: list[Points] | Points) -> None:
        """One layer of lines."""
        self.sketch.draw(pen, lines, self.origin, self.scale)

    def line(self, lines: list[Points] | Points, weight: float = 1) -> None:
        """`weight` is a multiple of the fine pen."""
        self.draw(Pen(weight * self.fine), lines)

    def pebbles(self, outlines: Points, weight: float = 1) -> None:
        """Closed outlines, which hide what is under them."""
        self.draw(Pen(weight * self.fine, "white"), outlines)

    def write(self, label: Label) -> None:
        """A label whose place is in squares."""
        x, y = ((label.x, label.y) - self.origin) * self.scale
        self.sketch.labels.append(label._replace(x=x, y=y))

    def is_in_frame(self, lines: Points) -> hatching.Flags:
        """Which of some lines, all of as many points, lie wholly on the sketch."""
        inside = (lines >= self.frame[:2]) & (lines <= self.frame[2:])
        return np.asarray(inside.all(axis=(-2, -1)))

    def stamp(self, stamps: list[Stamp], weight: float = 1) -> None:
        """Symbols, which hide what is under them."""
        scaled = []
        for symbol, matrix, at in stamps:
            scaled.append((symbol, matrix * self.scale, (at - self.origin) * self.scale))
        self.sketch.stamp(scaled, weight * self.fine)

    def wobbly(self, lines: BaseGeometry) -> list[Points]:
        """The lines with a point at least in every square, each a little out of place."""
        pieces = lines_of(shapely.segmentize(shapely.line_merge(lines), 1.0))
        strokes = []
        for piece in pieces:
            strokes += _split_at_spikes(piece + WOBBLE * drift(piece, WOBBLE_REACH, self.salt))
        return strokes

    def chance(self, points: Points, salt: int = 0) -> Points:
        """A fraction for each point, which depends only on where it is."""
        return hatching.noise(np.rint(points * 64).astype(np.int64), self.salt + salt)

    def shadow(self, edges: BaseGeometry, ground: BaseGeometry, length: float) -> None:
        """Strokes that run away from the light, from the edges on to the ground beside them."""
        lines = lines_of(edges)
        if not lines:
            return
        starts = hatching.crossings(lines, self.gap, -45)
        strokes = np.stack((starts, starts + TO_SHADE * length), axis=1)
        lands = within(ground, strokes[:, 1]) & within(ground, strokes.mean(axis=1))
        self.draw(Pen(SHADE_WEIGHT * self.fine, square=True), strokes[lands])

    def hachures(self, edges: BaseGeometry, below: BaseGeometry, length: float) -> None:
        """Wedges of uneven length that hang from the edges, and point down the drop."""
        at, along = hatching.stations(lines_of(shapely.line_merge(edges)), 2 * self.gap)
        down = along[:, ::-1] * (-1, 1)
        down[~within(below, at + down * length / 4)] *= -1
        reach = length * (0.45 + 0.55 * self.chance(at))
        tips = at + down * reach[:, None]
        half_base = down[:, ::-1] * (-1, 1) * self.gap * 0.55
        wedges = np.stack((at + half_base, at - half_base, tips, at + half_base), axis=1)
        self.draw(BLACK, wedges[within(below, tips)])
