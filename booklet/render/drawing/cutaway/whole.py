"""The whole dungeon, with its levels lifted apart until none hides another.

Levels share their coordinates and are only ever moved up or down, so a stair lands where it should.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate

from booklet.model.dungeon import Dungeon, Link
from booklet.model.plan import Chamber, Plan, Point
from booklet.model.symbols import Points, disc
from booklet.render.drawing import views
from booklet.render.drawing import walls as plan_walls
from booklet.render.drawing.cutaway import level, solids, walls, ways
from booklet.render.drawing.cutaway.stage import UP, Camera, Stage
from booklet.render.drawing.plans import MapStyle
from booklet.render.drawing.sketch import Label, Pen, Sketch

TURNS = [quarter + turn for quarter in (0, 90, 180, 270) for turn in (24, 45, 66)]
FAR_ENTRANCE = 0.3  # the share of its size that the picture would give up to have that at the back
LARGEST_SCALE = 13.0  # points to a square
CLEAR_SCALE = 5.0
SIDE_MARGIN = 1.0  # squares
BETWEEN_LEVELS = 1.5
UNDER_THE_HILL = 8.0  # points
DAYLIGHT_CLIMB = 14.0
MOST_FIGURES = 3  # in a room
FIGURE_HEIGHT = 1.35
# Where figures stand, from the room's number, in squares of the picture.
FIGURE_PLACES = np.array(((1.0, 0.2), (1.7, -0.15), (-1.1, 0.1)))
# Where a room's number may go, in its own radii from the middle, the nearest first.
STEPS_ASIDE = np.array(sorted(product((-2, -1, 0, 1, 2), repeat=2), key=lambda it: math.hypot(*it)))


@dataclass(frozen=True)
class Storey:
    """One level, ready to be drawn at any size."""

    plan: Plan
    view: views.View
    masonry: plan_walls.Masonry
    edge: Points  # a point in every square or so


class Fit(NamedTuple):
    """How the storeys lie in the picture, from the highest down, and how large that can be."""

    camera: Camera
    lifts: list[float]
    bounds: tuple[float, float, float, float]
    scale: float


def _lifts(outlines: Sequence[Points]) -> list[float]:
    """Each is lowered until, in every column of the picture, it clears all those above it."""
    left = np.floor(min(outline[:, 0].min() for outline in outlines)) - 1
    columns = int(max(outline[:, 0].max() for outline in outlines) - left) + 2
    lowest_so_far = np.full(columns, np.inf)
    lifts: list[float] = []
    clearance = (walls.TALLEST + walls.DEEPEST_ROCK) * UP[1] * 0.85 + BETWEEN_LEVELS
    for outline in outlines:
        column = (outline[:, 0] - left).astype(int)
        room_above = (lowest_so_far[column] - outline[:, 1]).min()
        lift = min(room_above, lifts[-1]) - clearance if lifts else 0.0
        lifts.append(float(lift))
        for beside in (-1, 0, 1):
            np.minimum.at(lowest_so_far, column + beside, outline[:, 1] + lift)
    return lifts


class Cutaway:
    """For the referee only, since it shows secret rooms. Every level must have a floor plan."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon = dungeon
        self._storeys = []
        for each in reversed(dungeon.levels) if dungeon.rises else dungeon.levels:
            assert each.plan
            view = views.referee_view(dungeon, each.plan, {})
            masonry = plan_walls.build(view)
            areas = shapely.GeometryCollection([masonry.floor, *(it.area for it in view.terrain)])
            edge = shapely.get_coordinates(shapely.segmentize(areas, 1))
            self._storeys.append(Storey(each.plan, view, masonry, edge))
        self._headroom = 0 if dungeon.rises else ways.HILL_HEIGHT + UNDER_THE_HILL

    def _fit_from(self, camera: Camera, width: float, height: float) -> Fit:
        outlines = [camera.see(storey.edge) for storey in self._storeys]
        lifts = _lifts(outlines)
        points = np.vstack(
            [np.add(it, (0, lift)) for it, lift in zip(outlines, lifts, strict=True)]
        )
        left, bottom = points.min(axis=0) - (SIDE_MARGIN, walls.DEEPEST_ROCK)
        right, top = np.add(points.max(axis=0), (SIDE_MARGIN, walls.TALLEST))
        scale = min(width / (right - left), (height - self._headroom) / (top - bottom))
        return Fit(camera, lifts, (left, bottom, right, top), min(scale, LARGEST_SCALE))

    def _fit(self, width: float, height: float) -> Fit:
        """Large, and with the entrance at the back, where the way down to it hides nothing."""
        entrance = self._way_out(self._dungeon.entrance)

        def merit(fit: Fit) -> float:
            depths = fit.camera.see(self._storeys[0].edge)[:, 1]
            how_far = (fit.camera.see(entrance)[1] - depths.min()) / np.ptp(depths)
            return float(fit.scale * (1 + FAR_ENTRANCE * how_far))

        return max((self._fit_from(Camera(turn), width, height) for turn in TURNS), key=merit)

    def height_at(self, width: float, most: float) -> float:
        """The height that it fills, if it may have up to `most`."""
        _, _, (_, bottom, _, top), scale = self._fit(width, most)
        return (top - bottom) * scale + self._headroom

    def clear_height(self, width: float, least: float, most: float) -> float:
        """The least between these two at which its rooms can be made out, or else the most."""
        scale = self._fit(width, least).scale
        wanted = (least - self._headroom) * CLEAR_SCALE / scale + self._headroom
        return self.height_at(width, min(max(wanted, least), most))

    def draw(self, width: float, height: float, style: MapStyle) -> Sketch:
        camera, lifts, (left, bottom, right, top), scale = self._fit(width, height)
        sketch = Sketch(width, (top - bottom) * scale + self._headroom)
        origin = np.array(((left + right - width / scale) / 2, bottom))
        salt = zlib.crc32(self._dungeon.seed.encode())
        whole = Stage(sketch, camera, origin, scale, style.hatched, salt)
        lift_of: dict[int, float] = {}
        for storey, lift in zip(self._storeys, lifts, strict=True):
            lift_of |= dict.fromkeys(storey.view.chamber, lift)

        routes = self._routes(whole, top, lift_of)
        for route in routes:
            ways.draw_way(whole, route)
        floors = []
        for storey, lift in reversed(list(zip(self._storeys, lifts, strict=True))):
            stage = replace(whole, origin=origin - (0, lift), things=[])
            is_built = storey.plan.style != "cave"
            on_rock = not self._dungeon.rises or storey is self._storeys[-1]
            level.draw_level(stage, storey.view, storey.masonry, is_built, on_rock)
            self._stand_occupants(stage, storey, style)
            stage.paint_things()
            floors.append(translate(camera.see_area(storey.masonry.floor), 0, lift))
        ways.trace_over(whole, routes, shapely.union_all(floors))
        self._draw_surface(whole, routes, lift_of)
        self._number_rooms(whole, lift_of, style)
        ways.draw_north(whole, style.label_size)
        return sketch

    def _chamber(self, room: int) -> Chamber:
        return next(it.view.chamber[room] for it in self._storeys if room in it.view.chamber)

    def _stand_occupants(self, stage: Stage, storey: Storey, style: MapStyle) -> None:
        if stage.scale < level.SMALLEST_GRID:
            return
        beside_number = max(1, 1.1 * style.label_size / stage.scale)
        for chamber in storey.view.chambers:
            encounters = self._dungeon.room[chamber.room].encounters
            count = sum(len(group.hp) for met in encounters for group in met.groups)
            floor = stage.camera.see_area(shapely.Polygon(chamber.outline, chamber.holes))
            places = stage.camera.see(_middle(chamber)) + FIGURE_PLACES * beside_number
            for place in places[shapely.contains_xy(floor, *places.T)][: min(count, MOST_FIGURES)]:
                stage.things.append(solids.figure(place, FIGURE_HEIGHT))

    def _end_of(self, room: int, other: int) -> Point:
        """Where the way to another room starts."""
        chamber = self._chamber(room)
        return next((prop.at for prop in chamber.props if prop.to == other), _middle(chamber))

    def _way_out(self, room: int) -> Point:
        """The open end of its passage to the outside, or the foot of its shaft."""
        chamber = self._chamber(room)
        for storey in self._storeys:
            for passage in storey.plan.passages:
                if room in passage.rooms and None in passage.rooms:
                    return passage.doorways[passage.rooms.index(None)].at
        shafts = (prop.at for prop in chamber.props if prop.leads == "up" and not prop.to)
        return next(shafts, _middle(chamber))

    def _routes(self, whole: Stage, top: float, lift_of: dict[int, float]) -> list[ways.Route]:
        """Those between levels, and last the one down from the hill, if there is a hill."""

        def see(room: int, at: Point) -> Points:
            return whole.camera.see(at, lift_of[room] / UP[1])

        routes = []
        for link in self._dungeon.links:
            if lift_of[link.source] != lift_of[link.target] and link.kind != "teleport":
                start = see(link.source, self._end_of(link.source, link.target))
                end = see(link.target, self._end_of(link.target, link.source))
                routes.append(ways.Route(_sort_of(link), start, end, link.secret))
        if not self._dungeon.rises:
            foot = see(self._dungeon.entrance, self._way_out(self._dungeon.entrance))
            from_middle = (whole.sketch.width - ways.HILL_WIDTH) / 2 / whole.scale
            middle = whole.origin[0] + whole.sketch.width / 2 / whole.scale
            x = np.clip(foot[0], middle - from_middle, middle + from_middle)
            door = np.array((x, top + UNDER_THE_HILL / whole.scale))
            routes.append(ways.Route("stairs", door, foot, is_secret=False))
        return routes

    def _draw_surface(
        self, whole: Stage, routes: list[ways.Route], lift_of: dict[int, float]
    ) -> None:
        for gate in self._dungeon.gates:
            foot = whole.camera.see(self._way_out(gate.room)) + np.array((0, lift_of[gate.room]))
            daylight = foot + np.array((0, DAYLIGHT_CLIMB / whole.scale))
            ways.draw_way(whole, ways.Route("climb", daylight, foot, bool(gate.flag)))
            ways.draw_sun(whole, daylight)
        if not self._dungeon.rises:
            ways.draw_hill(whole, routes[-1].start, is_dead=self._dungeon.tone == "grim")

    def _number_rooms(self, whole: Stage, lift_of: dict[int, float], style: MapStyle) -> None:
        """A number steps aside for those before it. In a very crowded picture it is left out."""
        radius = (0.72 if max(lift_of) < 100 else 0.95) * style.label_size / whole.scale
        discs = []
        taken = np.full((1, 2), np.inf)
        for room, lift in lift_of.items():
            middle = whole.camera.see(_middle(self._chamber(room))) + np.array((0, lift))
            places = middle + STEPS_ASIDE * radius
            is_clear = np.abs(places[:, None] - taken).max(axis=2).min(axis=1) > 1.9 * radius
            if not is_clear.any():
                continue
            at = places[is_clear.argmax()]
            taken = np.vstack((taken, at))
            discs.append(disc(at, radius))
            x, y = (at - whole.origin) * whole.scale
            whole.sketch.labels.append(Label(str(room), x, y, style.label_size, "bold", room))
        whole.draw(Pen(0.45, "white"), discs)


def _middle(chamber: Chamber) -> Point:
    left, bottom, width, height = chamber.box
    return chamber.middle or (left + width / 2, bottom + height / 2)


def _sort_of(link: Link) -> str:
    if link.one_way:
        return "fall"
    return "stairs" if link.kind == "stairs" else "climb"
