"""Props, doors and people as things that stand on the floor."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import numpy as np
import rtoml

from booklet.model.plan import PlacedProp, unit_step
from booklet.model.symbols import Points, Symbol, arc, rectangle, symbols
from booklet.render.drawing.cutaway.stage import SQUASH, UP, Stage, Thing
from booklet.render.drawing.sketch import turned

LEG_WIDTH = 0.1  # squares
BAR_SPACING = 0.26
STEPS_IN_A_FLIGHT = 5
DOOR_HEIGHT = 1.55
# Half of somebody in a cloak, one unit tall, from the neck down.
HALF_CLOAK = np.array(((0.04, 0.8), (0.14, 0.74), (0.19, 0.42), (0.14, 0.4), (0.18, 0.02)))
DRAPERY = np.array(
    [
        ((-0.14, 0.5), (0, 0.6)),
        ((0.14, 0.5), (0, 0.6)),
        ((-0.05, 0.45), (-0.08, 0.03)),
        ((0.03, 0.48), (0.03, 0.03)),
        ((0.08, 0.45), (0.1, 0.03)),
        ((0.11, 0.42), (0.14, 0.03)),
    ]
)


@cache
def recipes() -> dict[str, list[str]]:
    """The pieces of each prop that stands up."""
    return rtoml.loads((files(__package__) / "solids.toml").read_text(encoding="utf-8"))


def prism(stage: Stage, ring: Points, foot: float, top: float, depth: float) -> Thing:
    """A closed outline of the plan, running anticlockwise, drawn up to a height."""
    below, above = stage.camera.see(ring, foot), stage.camera.see(ring, top)
    faces, lines = [above], []
    for side in np.flatnonzero(np.diff(below[:, 0]) > 0):
        start, end = below[side], below[side + 1]
        faces.append(np.array((start, end, above[side + 1], above[side], start)))
        if end[1] > start[1]:  # it faces right, away from the light
            lines += stage.shading(start, end, above[side] - start)
    return Thing(depth, faces, lines)


def drum(stage: Stage, at: Points, radii: Points, foot: float, top: float, depth: float) -> Thing:
    """`at` is a point of the picture, and the radii are those of its foot and its top."""
    near_foot = arc(0, 0, radii[0], radii[0] * SQUASH, 180, 360, steps=8) + at + UP * foot
    lid = arc(0, 0, radii[1], radii[1] * SQUASH, 0, 360, steps=16) + at + UP * top
    near_lid = lid[8:]
    side = np.vstack((near_foot, near_lid[::-1], near_foot[:1]))
    shaded = (5, 6, 7) if radii.max() > 3 * stage.gap else (6,)
    lines = [np.array((near_foot[n], near_lid[n])) for n in shaded if stage.hatched]
    return Thing(depth, [side, lid], lines)


def symbol_things(symbol: Symbol, matrix: Points, at: Points, depth: float) -> Iterator[Thing]:
    """Each closed stroke hides those before it."""
    faces: list[Points] = []
    lines: list[Points] = []
    blacks: list[Points] = []
    for ink, points in symbol.traced:
        if ink == "closed" and (faces or lines or blacks):
            yield Thing(depth, faces, lines, blacks)
            faces, lines, blacks = [], [], []
        {"closed": faces, "open": lines, "solid": blacks}[ink].append(points @ matrix + at)
    yield Thing(depth, faces, lines, blacks)


def upright(symbol: Symbol, width: float, foot: Points, depth: float) -> Iterator[Thing]:
    """A symbol that faces us, with its lowest point at this point of the picture."""
    scale = width / symbol.size[0]
    lowest = min(points[:, 1].min() for _, points in symbol.traced)
    return symbol_things(symbol, np.eye(2) * scale, foot - (0, lowest * scale), depth)


def _body(foot: Points, height: float) -> list[Points]:
    cloak = np.vstack((HALF_CLOAK, HALF_CLOAK[::-1] * (-1, 1), HALF_CLOAK[:1]))
    head = arc(0, 0.9, 0.075, 0.1, steps=10)
    return [cloak[::-1] * height + foot, head * height + foot]


def figure(foot: Points, height: float) -> Thing:
    """Somebody standing at a point of the picture, in silhouette."""
    shapes = _body(foot, height)
    return Thing(foot[1], faces=shapes, blacks=shapes)


def _bars(stage: Stage, start: Points, end: Points, top: float, depth: float) -> Thing:
    count = max(2, round(float(np.hypot(*(end - start))) / max(BAR_SPACING, 1.5 * stage.gap)))
    feet = np.linspace(start, end, count + 1)
    rails = [feet[[0, -1]] + UP * top * share for share in (0.15, 1)]
    return Thing(depth, lines=[*np.stack((feet, feet + UP * top), axis=1), *rails])


class _Prop:
    """Builds the pieces of one prop's recipe. Each word of solids.toml is a method."""

    def __init__(self, stage: Stage, prop: PlacedProp, floor: float) -> None:
        self.stage = stage
        self.prop = prop
        self.floor = floor
        self.symbol = symbols("props")[prop.symbol]
        self.to_plan = turned(prop.turn, *prop.size)
        self.middle = stage.camera.see(prop.at, floor)
        self.depth = float(stage.camera.see(prop.at)[1])

    def _see(self, x: float, y: float, height: float = 0) -> Points:
        on_plan = np.array((x, y)) @ self.to_plan + self.prop.at
        return self.stage.camera.see(on_plan, self.floor + height)

    def box(
        self, x: float, y: float, width: float, deep: float, foot: float, top: float
    ) -> Iterator[Thing]:
        ring = rectangle(x, y, width, deep) @ self.to_plan + self.prop.at
        yield prism(self.stage, ring, self.floor + foot, self.floor + top, self.depth)

    def drum(
        self, x: float, y: float, width: float, foot: float, top: float, top_width: float = 0
    ) -> Iterator[Thing]:
        radii = np.array((width, top_width or width)) * min(self.prop.size) / 2
        yield drum(self.stage, self._see(x, y), radii, foot, top, self.depth)

    def legs(self, top: float) -> Iterator[Thing]:
        leg = rectangle(0, top * UP[1] / 2, LEG_WIDTH, top * UP[1])
        feet = [self._see(x, y) for x in (-0.38, 0.38) for y in (-0.27, 0.27)]
        yield Thing(self.depth, blacks=[leg + foot for foot in feet])

    def top(self, height: float) -> Iterator[Thing]:
        matrix = np.diag(1 / np.array(self.symbol.size)) @ self.to_plan @ self.stage.camera.matrix
        return symbol_things(self.symbol, matrix, self.middle + UP * height, self.depth)

    def face(self, y: float, foot: float, top: float) -> Iterator[Thing]:
        if faces_us(self.stage.camera.matrix, self.prop):
            across = (self._see(0.5, y) - self._see(-0.5, y)) / self.symbol.size[0]
            matrix = np.array((across, UP * (top - foot) / self.symbol.size[1]))
            yield from symbol_things(
                self.symbol, matrix, self._see(0, y, (foot + top) / 2), self.depth
            )

    def bars(self, y: float, top: float) -> Iterator[Thing]:
        yield _bars(self.stage, self._see(-0.46, y), self._see(0.46, y), top, self.depth)

    def stand(self, size: float, foot: float = 0, symbol: Symbol | None = None) -> Iterator[Thing]:
        width = size * self.prop.size[0]
        # It stands for something that has depth, whose front is nearer than its middle.
        front = self.middle - (0, 0 if foot else 0.25 * SQUASH * min(self.prop.size))
        return upright(symbol or self.symbol, width, front + UP * foot, self.depth)

    def steps(self, top: float) -> Iterator[Thing]:
        numbers = range(STEPS_IN_A_FLIGHT)
        climbs_away = faces_us(self.stage.camera.matrix, self.prop)
        for number in reversed(numbers) if climbs_away else numbers:
            y = (number + 0.5) / STEPS_IN_A_FLIGHT - 0.5
            height = top * (number + 1) / STEPS_IN_A_FLIGHT
            yield from self.box(0, y, 0.9, 1 / STEPS_IN_A_FLIGHT, 0, height)

    def figure(self, size: float) -> Iterator[Thing]:
        yield figure(self.middle, size)

    def statue(self, height: float, foot: float) -> Iterator[Thing]:
        at = self.middle + UP * foot
        yield Thing(self.depth, _body(at, height), list(DRAPERY * height + at))

    def things(self) -> Iterator[Thing]:
        for piece in recipes()[self.prop.symbol]:
            word, *rest = piece.split()
            if word == "picture":
                name, size, *foot = rest
                yield from self.stand(
                    float(size), sum(map(float, foot)), symbols("landmarks")[name]
                )
            else:
                yield from getattr(self, word)(*map(float, rest))


def faces_us(camera_matrix: Points, prop: PlacedProp) -> bool:
    """Whether its back is the farther side."""
    return bool((np.array(unit_step(prop.turn)) @ camera_matrix)[1] > 0)


def stands(prop: PlacedProp) -> bool:
    """Stairs that go down are a hole in the floor."""
    return prop.symbol in recipes() and prop.leads != "down"


def stands_on_floor(prop: PlacedProp) -> bool:
    """It stands up, and does not hang on a wall."""
    return stands(prop) and not recipes()[prop.symbol][0].startswith(("face", "bars"))


def stand_prop(stage: Stage, prop: PlacedProp, floor: float) -> None:
    """`floor` is the height of what it stands on."""
    stage.things += _Prop(stage, prop, floor).things()


def stand_door(stage: Stage, door: str, start: Points, end: Points) -> None:
    """A round-headed frame between two points of the picture, and what fills it."""
    middle = (start + end) / 2
    matrix = np.array(((end - start) / 2, UP * DOOR_HEIGHT))

    def opening(width: float, height: float) -> Points:
        head = arc(0, 0.62 * height, width, 0.38 * height, 0, 180, steps=8)
        return np.asarray(np.vstack(((width, 0), head, (-width, 0))) @ matrix + middle)

    outer, inner = opening(1.15, 1), opening(0.72, 0.84)
    frame = np.vstack((outer, inner[::-1], outer[:1]))
    leaf = np.vstack((inner, inner[:1]))
    uprights = [np.array(((x, 0), (x, 0.76))) @ matrix + middle for x in (-0.3, 0.3)]
    rails = [np.array(((-0.72, y), (0.72, y))) @ matrix + middle for y in (0.2, 0.52)]
    depth = float(middle[1])
    match door:
        case "door":
            stage.things.append(Thing(depth, [frame, leaf], uprights))
        case "locked":
            stage.things.append(Thing(depth, [frame], blacks=[leaf]))
        case "portcullis":
            stage.things.append(Thing(depth, [frame], uprights + rails))
        case "arch":
            stage.things.append(Thing(depth, [frame]))
