"""The parts of a plan as shapely polygons, for whatever draws them or checks them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.plan import Chamber, Doorway, Leg, Outline, PlacedProp, Point, Terrain

SHARPEST_MITRE = 2  # in half widths; the outside of a sharper bend is cut off
SLIVER = 0.05  # square squares; shapes that overlap by less only touch, but for rounding
KEPT_SHAPES = 128  # enough for one dungeon, whose every map and picture asks for them again


def prop_area(prop: PlacedProp) -> shapely.Polygon:
    """The upright rectangle of floor that it takes."""
    x, y = prop.at
    width, depth = prop.footprint
    return shapely.box(x - width / 2, y - depth / 2, x + width / 2, y + depth / 2)


def room_floor(chamber: Chamber) -> shapely.Polygon:
    """All that is within its walls, whatever its tiers."""
    return _polygon(chamber.outline, chamber.holes)


@lru_cache(KEPT_SHAPES)
def _polygon(outline: Outline, holes: tuple[Outline, ...]) -> shapely.Polygon:
    return shapely.Polygon(np.array(outline), holes)


@lru_cache(KEPT_SHAPES)
def terrain_area(terrain: Terrain) -> BaseGeometry:
    """Its outlines together, whether they lie in rock or on a floor."""
    return shapely.union_all([shapely.Polygon(outline) for outline in terrain.outlines])


def _band(lines: BaseGeometry, width: float) -> BaseGeometry:
    return lines.buffer(width / 2, cap_style="flat", join_style="mitre", mitre_limit=SHARPEST_MITRE)


def _straight_band(start: Point, end: Point, width: float) -> BaseGeometry:
    """Most bands are of this sort, whose corners are far quicker to work out than to buffer."""
    (x0, y0), (x1, y1) = start, end
    length = math.dist(start, end)
    dx = width / 2 * (y0 - y1) / length
    dy = width / 2 * (x1 - x0) / length
    corners = ((x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy), (x0 + dx, y0 + dy))
    return cast(BaseGeometry, shapely.polygons(corners))


def strip(points: Sequence[Point], width: float) -> BaseGeometry:
    """The band along a line, with square ends and sharp corners."""
    if len(points) == 2 and points[0] != points[1]:
        return _straight_band(points[0], points[1], width)
    return _band(shapely.LineString(np.array(points)), width)


def overlap(one: BaseGeometry, other: BaseGeometry) -> bool:
    """Whether they share some area, and not just an edge."""
    return bool(one.intersection(other).area > SLIVER)


def legs_by_point(legs: Iterable[Leg]) -> dict[Point, list[Leg]]:
    """The legs that meet at each point, each turned so that it starts there."""
    meeting = defaultdict(list)
    for leg in legs:
        meeting[leg.start].append(leg)
        meeting[leg.end].append(Leg(leg.end, leg.start, leg.width))
    return meeting


def _patches(point: Point, meeting: list[Leg]) -> list[BaseGeometry]:
    """One for each two legs, or just one if the widest run straight through, hiding the rest."""
    widths = {leg.width for leg in meeting}
    if len(meeting) <= 2 and len(widths) == 1:
        return []
    widest = max(widths)
    long_and_wide = [leg for leg in meeting if leg.width == widest and leg.length >= widest / 2]
    for one, other in combinations(long_and_wide, 2):
        if math.isclose(math.dist(one.end, other.end), one.length + other.length):
            return [strip((one.end, other.end), widest)]
    patches = []
    for one, other in combinations(meeting, 2):
        patches.append(strip((one.end, point, other.end), min(one.width, other.width)))
    return patches


def corridor_floor(legs: Sequence[Leg]) -> BaseGeometry:
    """A band for the legs of each width, and a patch wherever they fork or change width.

    A rough corridor has its own outline instead.
    """
    return _corridor_floor(tuple(legs))


@lru_cache(KEPT_SHAPES)
def _corridor_floor(legs: Sequence[Leg]) -> BaseGeometry:
    rough = dict.fromkeys(leg.outline for leg in legs if leg.outline)
    strips: list[BaseGeometry] = [shapely.Polygon(np.array(outline)) for outline in rough]
    legs = [leg for leg in legs if not leg.outline]
    for width in sorted({leg.width for leg in legs}):
        ends = [(leg.start, leg.end) for leg in legs if leg.width == width]
        if len(ends) == 1:
            strips.append(strip(ends[0], width))
            continue
        lines = cast(BaseGeometry, shapely.multilinestrings(np.array(ends)))
        strips.append(_band(shapely.line_merge(lines), width))
    for point, meeting in legs_by_point(legs).items():
        strips += _patches(point, meeting)
    return strips[0] if len(strips) == 1 else shapely.union_all(strips)


def elevation_inside(chamber: Chamber, doorway: Doorway) -> int:
    """The height of the floor that one steps on to, which may be a gallery's."""
    for tier in reversed(chamber.tiers):
        if shapely.intersects_xy(shapely.Polygon(tier.outline), *doorway.ahead(-0.5)):
            return tier.elevation
    return chamber.elevation
