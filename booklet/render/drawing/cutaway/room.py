"""One room, drawn large to show the players. It has only what their map would."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from booklet.model.dungeon import Dungeon
from booklet.model.figures import Figure
from booklet.model.floor import Floor
from booklet.model.plan import Chamber
from booklet.model.symbols import Points
from booklet.render.drawing import views
from booklet.render.drawing import walls as plan_walls
from booklet.render.drawing.cutaway import level, solids, walls
from booklet.render.drawing.cutaway.stage import Camera, Stage
from booklet.render.drawing.plans import MapStyle
from booklet.render.drawing.sketch import Sketch
from booklet.render.drawing.woodcut.cutter import woodcut

TURNS = (38, -38, 142, -142, 52, -52, 128, -128)
LARGEST_SCALE = 42.0  # points to a square
CORRIDOR_SHOWN = 1.2  # squares
MARGIN = 0.4
OCCUPANT_WIDTH = 1.7  # squares, but never so small that it cannot be made out
SMALLEST_OCCUPANT = 46.0  # points
LONE_OCCUPANT = 1.5  # times as large


def _best_camera(chamber: Chamber, width: float, height: float) -> Camera:
    """The one that sees the fronts of most props, and then the one that makes the room largest."""

    def merit(camera: Camera) -> tuple[int, float]:
        fronts = sum(solids.faces_us(camera.matrix, prop) for prop in chamber.props)
        across, down = np.ptp(camera.see(np.array(chamber.outline)), axis=0)
        return fronts, min(width / across, height / down)

    return max(map(Camera, TURNS), key=merit)


def _standing_places(chamber: Chamber, view: views.View, count: int) -> list[Points]:
    """On clear floor, as near the middle as can be."""
    floor = Floor(chamber.outline, chamber.holes)
    for prop in chamber.props:
        floor.take(prop.at, prop.footprint)
    for terrain in view.terrain:
        floor.take_shape(terrain.area)
    places = []
    for _ in range(count):
        free = floor.places((1, 1))
        if len(free):
            places.append(free[np.hypot(*(free - floor.centre).T).argmin()])
            floor.take(places[-1].tolist(), (3, 3))
    return places


def draw_room(
    dungeon: Dungeon,
    room: int,
    occupants: Sequence[Figure],
    width: float,
    height: float,
    style: MapStyle,
) -> Sketch:
    """As large as fits, in a sketch of its own size. Its level must have a floor plan."""
    plan = dungeon.level[dungeon.room[room].level].plan
    assert plan
    view = views.players_view(dungeon, plan, {room})
    chamber = view.chamber[room]
    near = shapely.Polygon(chamber.outline).buffer(CORRIDOR_SHOWN, join_style="mitre")
    view = replace(
        view, terrain=tuple(it._replace(area=(it.area & near).buffer(0)) for it in view.terrain)
    )
    masonry = plan_walls.build(view)
    floor = (masonry.floor & near).buffer(0)  # drops any stray line
    masonry = masonry._replace(floor=floor, walls=masonry.walls & near, bridges=[])
    view = replace(view, passages=tuple(it._replace(props=()) for it in view.passages))

    camera = _best_camera(chamber, width, height)
    left, bottom, right, top = camera.see_area(masonry.floor).bounds
    origin = np.array((left - MARGIN, bottom - walls.DEEPEST_ROCK))
    across, down = np.array((right + MARGIN, top + walls.TALLEST)) - origin
    scale = min(width / across, height / down, LARGEST_SCALE)
    sketch = Sketch(across * scale, down * scale)
    stage = Stage(sketch, camera, origin, scale, style.hatched, zlib.crc32(dungeon.seed.encode()))
    level.draw_level(stage, view, masonry, plan.style != "cave", on_rock=True)

    size = max(OCCUPANT_WIDTH * scale, SMALLEST_OCCUPANT)
    size *= LONE_OCCUPANT if len(occupants) == 1 else 1
    feet = [camera.see(place) for place in _standing_places(chamber, view, len(occupants))]
    things = stage.things
    for foot, figure in sorted(zip(feet, occupants, strict=False), key=lambda it: -it[0][1]):
        stage.things = [thing for thing in things if thing.depth > foot[1]]
        things = [thing for thing in things if thing.depth <= foot[1]]
        stage.paint_things()
        cut = woodcut(figure, size, 2 * size, low_ink=not style.hatched, alone=True)
        x, y = (foot - origin) * scale
        sketch.paste(cut, x - cut.width / 2, y - 0.06 * cut.height)
    stage.things = things
    stage.paint_things()
    return sketch
