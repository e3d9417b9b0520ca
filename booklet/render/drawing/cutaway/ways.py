"""What joins the levels, and the country on top. Points are those of the picture."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.model.symbols import Points, arc, disc, rectangle, smoothed, symbols
from booklet.render.drawing.cutaway import solids
from booklet.render.drawing.cutaway.stage import SQUASH, Stage, Thing
from booklet.render.drawing.inker import lines_of
from booklet.render.drawing.sketch import BLACK, WHITE, Label, Pen

# In points, so that a way can be followed at any scale.
STAIR_THICKNESS = 1.6
STAIR_SWING = 15.0  # from side to side, for each flight
FLIGHT_HEIGHT = 12.0
LADDER_WIDTH = 3.4
RUNG = 2.6
ARROW = 4.5

HILL_WIDTH, HILL_HEIGHT = 112.0, 36.0

COMPASS_INSET = 20.0
NEEDLE = np.array(((0, 11), (-3, -5), (0, -2), (3, -5), (0, 11)))

STEPS_A_FLIGHT = 5
TRACED_BEYOND = 0.8  # squares past the edge of a floor


class Route(NamedTuple):
    sort: str  # "stairs", "climb" or "fall"
    start: Points
    end: Points
    is_secret: bool


def _flight(foot: Points, top: Points, thickness: float) -> Points:
    """A flight seen from the side: its steps, and then back along its underside."""
    xs, ys = np.linspace(foot, top, STEPS_A_FLIGHT + 1).T
    steps = np.column_stack((xs.repeat(2)[:-1], ys.repeat(2)[1:]))
    under = np.array((top, foot)) - (0, thickness)
    ring = np.vstack((steps, under, steps[:1]))
    return ring if top[0] < foot[0] else ring[::-1]


def _stairs(stage: Stage, top: Points, foot: Points, is_secret: bool) -> None:
    """Flights that turn back and forth."""
    count = max(2, round(abs(top[1] - foot[1]) * stage.scale / FLIGHT_HEIGHT))
    landings = np.linspace(foot, top, count + 1)
    landings[1:-1, 0] += (-1) ** np.arange(count - 1) * STAIR_SWING / 2 / stage.scale
    flights = [_flight(*ends, STAIR_THICKNESS / stage.scale) for ends in pairwise(landings)]
    if not is_secret:
        stage.draw(Pen(0.4, "black"), flights)
        return
    for alternate in (flights[::2], flights[1::2]):
        stage.draw(Pen(0.45, "white"), alternate)


def _ladder(stage: Stage, top: Points, foot: Points, is_secret: bool) -> None:
    half = np.array((LADDER_WIDTH / 2 / stage.scale, 0))
    rungs = np.linspace(foot, top, max(2, round(abs(top[1] - foot[1]) * stage.scale / RUNG)))
    stage.draw(WHITE, [np.array((foot - half, foot + half, top + half, top - half, foot - half))])
    stage.draw(Pen(0.4), np.stack((rungs - half, rungs + half), axis=1))
    rails = [np.array((foot + side, top + side)) for side in (half, -half)]
    stage.draw(Pen(0.45 if is_secret else 1.0), rails)


def _fall(stage: Stage, start: Points, end: Points) -> None:
    along = (end - start) / (np.hypot(*(end - start)) + 1e-9) * ARROW / stage.scale
    across = along[::-1] * (-0.42, 0.42)
    stage.draw(Pen(0.8, dashes=(2.5, 2.0)), [np.array((start, end - along))])
    stage.draw(BLACK, [np.array((end, end - along + across, end - along - across, end))])


def draw_way(stage: Stage, route: Route) -> None:
    """A fall is left to `trace_over`."""
    top, foot = sorted((route.start, route.end), key=lambda point: -point[1])
    if route.sort == "stairs":
        _stairs(stage, top, foot, route.is_secret)
    elif route.sort == "climb":
        _ladder(stage, top, foot, route.is_secret)


def trace_over(stage: Stage, routes: list[Route], floors: BaseGeometry) -> None:
    """The levels hide the ends of each way, so a row of dots leads on to the very spot."""
    hidden = floors.buffer(TRACED_BEYOND, quad_segs=1)
    dotted = []
    for route in routes:
        if route.sort == "fall":
            _fall(stage, route.start, route.end)
        else:
            dotted += lines_of(shapely.LineString((route.start, route.end)) & hidden)
    stage.draw(Pen(1.1, dashes=(0.01, 2.4)), dotted)


def draw_north(stage: Stage, label_size: float) -> None:
    """In the upper corner that is farther from the hill, or from whatever else is highest."""
    sketch = stage.sketch
    points = np.concatenate([np.asarray(path.vertices) for _, path in sketch.layers])
    high = points[points[:, 1] > sketch.height - 2 * COMPASS_INSET, 0]
    is_left = high.min() > sketch.width - high.max()
    x = COMPASS_INSET if is_left else sketch.width - COMPASS_INSET
    middle = np.array((x, sketch.height - COMPASS_INSET))
    sketch.draw(Pen(0.4), [stage.camera.see(arc(0, 0, 7, 7)) + middle])
    sketch.draw(BLACK, [stage.camera.see(NEEDLE) + middle])
    x, y = stage.camera.see((0, 11)) + stage.camera.see((0, 1)) * 5 + middle
    sketch.labels.append(Label("N", x, y, label_size, "bold"))


def draw_hill(stage: Stage, door: Points, is_dead: bool) -> None:
    """A mound with trees on it, and the way in at its foot."""
    dice = Dice(str(stage.salt))
    point = 1 / stage.scale
    width, height = HILL_WIDTH * point / 2, HILL_HEIGHT * point * 0.62
    lean = dice.d(7) / 20 - 0.2
    crest = [(-1, 0), (-0.62, 0.2), (lean - 0.3, 0.85), (lean + 0.1, 1), (0.55, 0.36), (1, 0)]
    skyline = smoothed(np.array(crest), closed=False) * (width, height) + door
    near_edge = arc(0, 0, width, 5 * point * SQUASH, 360, 180) + door

    tree = symbols("scenery")["dead-tree" if is_dead else dice.choice(("tree", "tree-2", "fir"))]
    for place in (3, 6, 15, 18):
        size = (12 + dice.d(6)) * point
        stage.things += solids.upright(tree, size, skyline[place] - (0, point), depth=2)
    slope = skyline[11:19]
    strokes = [
        np.array((top, top + (door - top) * (-0.12, 0.75))) for top in smoothed(slope, False, 3)
    ]
    stage.things.append(
        Thing(1, [np.vstack((skyline, near_edge))], strokes if stage.hatched else [])
    )
    mouth = rectangle(0, 3.5, 5.5, 9) * point + door
    posts = [rectangle(x, 3.5, 2.6, 9) * point + door for x in (-4, 4)]
    lintel = rectangle(0, 9.4, 13, 2.8) * point + door
    stage.things.append(Thing(0, [*posts, lintel], blacks=[mouth]))
    stage.paint_things()


def draw_sun(stage: Stage, at: Points) -> None:
    """At the top of a way that comes out in daylight."""
    radius = 2.6 / stage.scale
    middle = at + np.array((0, radius))
    rays = np.stack(
        [arc(0, 0, r, r, -20, 200, steps=6) + middle for r in (1.4 * radius, 2.2 * radius)], 1
    )
    stage.draw(Pen(0.5), rays)
    stage.draw(Pen(0.6, "white"), [disc(middle, radius)])
