"""A part's words and numbers as an area of the field."""

import math
from functools import cache
from random import Random
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.figures.notation import Part, Placing, Shape
from booklet.model.symbols import Points, arc

STEP = 1.3  # curves are made of straight pieces about this long, when they are on the field
MOST_STEPS = 14  # from one written point to the next
FEWEST_STEPS = 4
LINE_TAPER = 0.55  # the lower, the blunter a line's ends
THINNEST_LINE = 0.3
TUFT_LENGTH = 3.0
TUFT_LEAN = 90  # tufts hang down, unless they are told otherwise
TUFT_SPACING = 0.55  # as a share of their length
NOTHING: BaseGeometry = shapely.Polygon()
AS_WRITTEN = Placing()


@cache
def _blends(steps: int) -> Points:
    """For each step of a cubic, the shares of its chord and of the slopes at its two ends."""
    t = np.linspace(0, 1, steps, endpoint=False)
    return np.column_stack((3 * t**2 - 2 * t**3, t * (1 - t) ** 2, -(t**2) * (1 - t)))


def _through(points: Points, corners: frozenset[int], closed: bool, scale: float) -> Points:
    """A curve through the points. Columns after x and y, such as a width, change evenly.

    It leaves each point halfway between the directions of its two neighbours, and a corner
    straight toward the next point. So it does not overshoot where points are unevenly spaced.
    """
    if closed:
        points = np.vstack((points, points[:1]))
    chords = np.diff(points, axis=0)
    lengths = np.maximum(np.hypot(chords[:, :1], chords[:, 1:2]), 1e-6)
    heading = chords / lengths
    leaving = (heading + np.concatenate((heading[-1:], heading[:-1]))) / 2
    arriving = np.concatenate((leaving[1:], leaving[:1]))
    for corner in corners if closed else corners | {0, len(chords)}:
        at = corner % len(chords)
        leaving[at] = 2 * heading[at] - arriving[at]
        arriving[at - 1] = 2 * heading[at - 1] - leaving[at - 1]
    sharp = {corner % len(chords) for corner in corners} | (set() if closed else {0})
    for at in sharp:
        if (at + 1) % len(chords) in sharp:
            leaving[at] = arriving[at] = heading[at]
    leaving[:, 2:] = arriving[:, 2:] = heading[:, 2:]

    steps = min(max(int(lengths.max() * scale / STEP), FEWEST_STEPS), MOST_STEPS)
    pulls = np.stack((chords, leaving * lengths, arriving * lengths), axis=1)
    curve = points[:-1, None] + _blends(steps) @ pulls
    return np.vstack((curve.reshape(-1, points.shape[1]), points[-1:]))


def ribbon(spine: Points, widths: Points) -> Points:
    """The closed outline of a stroke with these widths along its spine."""
    along = np.gradient(spine, axis=0)
    across = along[:, ::-1] * (1, -1) / (np.hypot(*along.T)[:, None] + 1e-9)
    side = across * widths[:, None] / 2
    return np.vstack((spine + side, (spine - side)[::-1], spine[:1] + side[:1]))


def _polygon(ring: Points) -> BaseGeometry:
    """An outline that crosses itself keeps all that it goes round."""
    polygon = cast(BaseGeometry, shapely.polygons(ring))
    if polygon.is_valid:
        return polygon
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def _limb(spine: Points) -> BaseGeometry:
    """A tube with round ends. Each point of the spine has its width as a third number."""
    joints = shapely.buffer(shapely.points(spine[[0, -1], :2]), spine[[0, -1], 2] / 2, quad_segs=5)
    return shapely.union_all([_polygon(ribbon(spine[:, :2], spine[:, 2])), *joints])


def _rod(points: Points) -> BaseGeometry:
    """A limb that is straight from each joint to the next."""
    radii = np.maximum(points[:, 2] / 2, 0.02)
    joints = shapely.buffer(shapely.points(points[:, :2]), radii, quad_segs=5)
    return shapely.union_all(shapely.convex_hull(shapely.union(joints[:-1], joints[1:])))


def _oval(x: float, y: float, rx: float, ry: float = 0, angle: float = 0) -> BaseGeometry:
    ring = arc(0, 0, rx, ry or rx, steps=int(np.clip(8 * math.sqrt(abs(rx) + abs(ry)), 12, 64)))
    return _polygon(_moved(ring, Placing(x, y, angle=angle)))


def _arch(left: float, top: float, right: float, bottom: float) -> BaseGeometry:
    radius = (right - left) / 2
    rise = min(radius, bottom - top)
    head = arc(left + radius, top + rise, radius, rise, 180, 360, steps=32)
    return _polygon(np.vstack((head, [(right, bottom), (left, bottom)])))


def _area_of(shape: Shape, line_width: float, scale: float) -> BaseGeometry:
    word, numbers, corners, _ = shape
    match word:
        case "oval":
            return _oval(*numbers)
        case "box":
            return shapely.box(numbers[0], numbers[1], numbers[2], numbers[3])
        case "arch":
            return _arch(*numbers)
        case "poly":
            return _polygon(np.reshape(numbers, (-1, 2)))
        case "blob":
            return _polygon(_through(np.reshape(numbers, (-1, 2)), corners, True, scale))
        case "rod":
            return _rod(np.reshape(numbers, (-1, 3)))
        case "limb":
            return _limb(_through(np.reshape(numbers, (-1, 3)), corners, False, scale))
    spine = _through(np.reshape(numbers, (-1, 2)), corners, False, scale)
    swell = np.abs(np.sin(np.linspace(0, np.pi, len(spine)))) ** LINE_TAPER
    return _polygon(ribbon(spine, max(line_width, THINNEST_LINE / scale) * swell))


def _moved(points: Points, placing: Placing) -> Points:
    return np.column_stack(placing.point(points[:, 0], points[:, 1]))  # type: ignore[arg-type]


def _with_tufts(
    area: BaseGeometry, length: float = TUFT_LENGTH, lean: float = TUFT_LEAN
) -> BaseGeometry:
    """Points of hair or rag all round its edge."""
    edge = shapely.MultiLineString(list(shapely.get_parts(area.boundary)))
    chance = Random(round(edge.length))
    places = np.arange(0, edge.length, max(length * TUFT_SPACING, edge.length / 400))
    roots = shapely.get_coordinates(shapely.line_interpolate_point(edge, places))
    along = np.gradient(roots, axis=0) if len(roots) > 1 else np.ones_like(roots)
    along /= np.hypot(*along.T)[:, None] + 1e-9
    outward = along[:, ::-1] * (1, -1)
    outward[shapely.contains_xy(area, *(roots + outward * 0.2).T)] *= -1
    hang = np.array((math.cos(math.radians(lean)), math.sin(math.radians(lean))))
    reach = np.array([[chance.uniform(0.35, 0.9)] for _ in roots]) * length
    tips = roots + (outward * 0.7 + hang * 0.8) * reach
    base = roots - outward * length * 0.2
    half = along * length * 0.42
    tufts = shapely.convex_hull(shapely.multipoints(np.stack((base - half, tips, base + half), 1)))
    return shapely.union_all([area, *np.asarray(tufts)[shapely.area(tufts) > 0]])


def areas_of(part: Part) -> list[BaseGeometry]:
    """One for each of its placings."""
    scale = max(abs(part.placings[0].scale), 0.01)
    area = NOTHING
    for shape in part.shapes:
        more = _area_of(shape, part.width, scale)
        if shape.is_hole:
            area = area.difference(more)
        else:
            area = more if area is NOTHING else area.union(more)
    if part.shaggy is not None and not area.is_empty:
        area = _with_tufts(area, *part.shaggy)
    return [_placed(area, placing) for placing in part.placings]


def _placed(area: BaseGeometry, placing: Placing) -> BaseGeometry:
    if placing == AS_WRITTEN:
        return area
    moved = shapely.transform(area, lambda points: _moved(points, placing))
    return moved if moved.is_valid else moved.buffer(0)
