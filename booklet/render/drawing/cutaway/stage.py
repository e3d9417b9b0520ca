"""The camera, and the painting of things that stand in front of each other.

A plan's point is first taken to the picture, which is measured in squares too, with y upward.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from matplotlib.path import Path
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points
from booklet.render.drawing.inker import Inker
from booklet.render.drawing.sketch import BLACK, Pen, Sketch, turned

SQUASH = 0.56  # of the floor, from near to far
UP = np.array((0, 0.9))  # where a height of one square takes a point
OUTLINE_WEIGHT = 1.5  # as a multiple of the fine pen
CLOSEST_STROKES = 1.25  # points


@dataclass(frozen=True)
class Camera:
    turn: float  # of the plan, anticlockwise, so that at 0 north is straight ahead

    @cached_property
    def matrix(self) -> Points:
        return turned(self.turn, 1) * (1, SQUASH)

    def see(self, points: Points | Sequence[float], height: float = 0) -> Points:
        """Where points of the plan fall, at this height above the floor."""
        return np.asarray(np.asarray(points) @ self.matrix + UP * height)

    def see_area(self, area: BaseGeometry) -> BaseGeometry:
        return shapely.transform(area, self.see)


class Thing(NamedTuple):
    """Lines of the picture that do not hide each other. The farthest thing has the most `depth`."""

    depth: float
    faces: Sequence[Points] = ()  # white, and outlined
    lines: Sequence[Points] = ()
    blacks: Sequence[Points] = ()


@dataclass
class Stage:
    """Draws one level on a sketch. `origin` is the picture's point at the sketch's lower left."""

    sketch: Sketch
    camera: Camera
    origin: Points
    scale: float  # points to a square
    hatched: bool
    salt: int
    things: list[Thing] = field(default_factory=list)

    @property
    def fine(self) -> float:
        return float(self.scale**0.6 / 10)

    @property
    def gap(self) -> float:
        """Between strokes of shading, in squares."""
        return max(CLOSEST_STROKES, 3.2 * self.fine) / self.scale

    def draw(self, pen: Pen, lines: Sequence[Points] | Points) -> None:
        self.sketch.draw(pen, lines, self.origin, self.scale)

    def lay_flat(self, inker: Inker) -> None:
        """Put what has been inked as for a map on to the floor."""
        for pen, path in inker.sketch.layers:
            on_plan = np.divide(path.vertices, inker.scale) + inker.origin
            points = (self.camera.see(on_plan) - self.origin) * self.scale
            self.sketch.layers.append((pen, Path(points, path.codes)))

    def shading(self, start: Points, end: Points, rise: Points) -> list[Points]:
        """Upright strokes on a face, from its foot."""
        count = int(abs(end[0] - start[0]) / self.gap)
        if not self.hatched or count < 1:
            return []
        feet = start + (end - start) * ((np.arange(count) + 0.5) / count)[:, None]
        return list(np.stack((feet, feet + rise), axis=1))

    def paint_things(self) -> None:
        """From far to near. Layers cost time, so things that do not overlap share theirs."""
        things = [it for it in self.things if it.faces or it.lines or it.blacks]
        things.sort(key=lambda thing: -thing.depth)
        self.things = []
        boxes = np.zeros((len(things), 4))
        turns = np.zeros(len(things), dtype=int)
        in_turn: dict[int, list[Thing]] = {}
        for number, thing in enumerate(things):
            points = np.concatenate([*thing.faces, *thing.lines, *thing.blacks])
            least, most = points.min(axis=0), points.max(axis=0)
            boxes[number] = (*least, *most)
            behind = ((boxes[:number, :2] < most) & (boxes[:number, 2:] > least)).all(axis=1)
            turns[number] = turns[:number][behind].max(initial=-1) + 1
            in_turn.setdefault(turns[number], []).append(thing)
        for _, together in sorted(in_turn.items()):
            faces = [face for thing in together for face in thing.faces]
            self.draw(Pen(OUTLINE_WEIGHT * self.fine, "white"), faces)
            self.draw(Pen(self.fine), [line for thing in together for line in thing.lines])
            self.draw(BLACK, [ring for thing in together for ring in thing.blacks])
