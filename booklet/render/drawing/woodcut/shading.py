"""A flat outline is taken to be rounded like a pillow, and lit from the upper left."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points
from booklet.render.drawing.sketch import turned

TOWARD_LIGHT = np.array((-0.62, -0.5, 0.6))  # x, y and out of the page
EDGE_SAMPLES = (24, 140)  # the fewest and the most
BULGE = 0.26  # how far hatching bends round a form, as a share of its thickness
# Where to look for a part in front that throws its shadow on a point.
SHADOW_REACH = np.array(((-0.5, -0.8), (-1.0, -1.7), (-1.6, -2.6), (-2.2, -3.6)))


class Relief(NamedTuple):
    """At each of some points: which way the surface slopes, and how high it stands."""

    slope: Points
    height: Points

    def darkness(self) -> Points:
        """From 0, where it faces the light, to 1."""
        facing = np.sqrt(np.clip(1 - (self.slope**2).sum(axis=1), 0, 1))
        lit: Points = self.slope @ TOWARD_LIGHT[:2] + facing * TOWARD_LIGHT[2]
        return np.clip((0.8 - lit) / 1.35, 0, 1)


class Pillow:
    """A point's slope is the mean of the edge's outward directions, the nearest counting most.

    That makes a ball of a circle and a tube of a strip, whatever their size.
    """

    def __init__(self, area: BaseGeometry) -> None:
        self.thickness = max(2 * area.area / area.length, 0.1)
        step = np.clip(self.thickness / 2, *(area.length / np.array(EDGE_SAMPLES[::-1])))
        middles, outward = [], []
        for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(area))):
            places = np.linspace(0, 1, max(4, int(ring.length / step)) + 1)
            on_ring = shapely.line_interpolate_point(ring, places, normalized=True)
            points = shapely.get_coordinates(on_ring)
            middles.append((points[1:] + points[:-1]) / 2)
            outward.append(np.diff(points, axis=0)[:, ::-1] * (1, -1))
        self._edge = np.concatenate(middles).astype(np.float32)
        normals = np.concatenate(outward)
        self._normals = np.column_stack((normals, np.hypot(*normals.T))).astype(np.float32)
        self._blur = np.float32(step**2 / 6)

    def relief(self, points: Points) -> Relief:
        x, y = points.astype(np.float32).T
        apart = (x[:, None] - self._edge[:, 0]) ** 2 + (y[:, None] - self._edge[:, 1]) ** 2
        sums = ((1 / (apart + self._blur)) @ self._normals).astype(float)
        nearness = sums[:, 2] + 1e-9
        height = np.maximum(2 * np.pi / nearness - 2 * np.sqrt(self._blur), 0)
        return Relief(sums[:, :2] / nearness[:, None], height)


def ruled(area: BaseGeometry, angle: float, gap: float, step: float) -> Points:
    """Parallel lines that cover the area, with a point at each step and a weight of 1."""
    turning = turned(angle, 1)
    upright = shapely.get_coordinates(area) @ turning.T
    (left, top), (right, bottom) = upright.min(axis=0), upright.max(axis=0)
    along = np.linspace(left - 0.1, right + 0.1, int((right - left) / step) + 4)
    across = np.arange(top - gap, bottom + 2 * gap, gap)
    lines = np.stack(np.meshgrid(along, across), axis=-1) @ turning
    return np.dstack((lines, np.ones(lines.shape[:2])))


def wrapped(lines: Points, area: BaseGeometry, pillow: Pillow, angle: float) -> Points:
    """The lines, bent as if they ran over the form."""
    points = lines.reshape(-1, 3).copy()
    is_within = shapely.contains_xy(area, points[:, 0], points[:, 1])
    sideways = turned(angle, 1)[1]
    sideways = sideways if sideways[1] >= 0 else -sideways
    height = pillow.relief(points[is_within, :2]).height
    points[is_within, :2] += BULGE * height[:, None] * sideways
    return points.reshape(lines.shape)


def shadow(points: Points, in_front: BaseGeometry) -> Points:
    """From 0 to 1, the deeper the nearer that a point lies under a part in front."""
    if in_front.is_empty:
        return np.zeros(len(points))
    shapely.prepare(in_front)
    toward = points[:, None] + SHADOW_REACH
    hidden: Points = shapely.contains_xy(in_front, toward[..., 0], toward[..., 1]).mean(axis=1)
    return hidden


def usual_angle(area: BaseGeometry) -> float:
    """A long form is hatched aslant to its length, and a round one upward to the right."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(area))
    sides = np.diff(corners[:3], axis=0)
    short, long = sorted(sides, key=lambda side: float(np.hypot(*side)))
    if np.hypot(*long) < 1.5 * np.hypot(*short):
        return -40
    return float(np.degrees(np.arctan2(long[1], long[0]))) + 62
