"""A floor plan as an inked map.

Labels are placed first, since the hatching and the floor's marks keep out of their way. Then the
map is inked from the bottom up: rock, grid, paving, shadows, terrain, drops, bridges, marks,
props, the labels' halos, walls and doors.
"""

import zlib
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points
from booklet.render.drawing import (
    compass,
    doors,
    drops,
    furnishings,
    grounds,
    hatching,
    paving,
    rock,
    shell,
    walls,
)
from booklet.render.drawing.inker import TO_SHADE, Inker, Stamp, lines_of, rings_of
from booklet.render.drawing.labels import LabelPlacer, clear_floors
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, Sketch
from booklet.render.drawing.views import View
from booklet.render.fonts import BUNDLED, Fonts

# In squares.
MARGIN = 1.5  # round the plan, for hatching
LOOSE_END_MARGIN = 1  # more, to say where a corridor goes when its room is not shown
DAYLIGHT_AHEAD, DAYLIGHT_CLEARING = 0.9, 0.55  # the unhatched patch outside an entrance
GRID_INSET = 0.05  # so that no grid line lies along a wall
WALL_WIDTH = 0.17
WALL_IN_ROCK = 0.17  # a wall is thickened on this side only, so that it takes no floor
STONE_RULING = 0.2  # between the lines that fill masonry
CLOSEST_RULING = 1.8  # the same in points, for a small map
SHORTEST_SHADOW, LONGEST_SHADOW = 0.24, 0.36  # from the middle of the wall
PROP_SHADOW = 0.11
HALO_TRIM = 0.2  # a label's white ground is this much smaller than the space kept for it

# As multiples of the fine pen.
GRID_WEIGHT = 0.8
MARK_WEIGHT = 0.7
PROP_WEIGHT = 1.4
DOOR_WEIGHT = 2.1
STEPS_WEIGHT = 1.7

GRID_DOTS_A_SQUARE = 5
CLOSEST_GRID_DOTS = 1.6  # points; any closer, they print as a solid line
GRID_DOT_LENGTHS_A_SQUARE = 70


@dataclass(frozen=True)
class MapStyle:
    """What the page format, the ink setting and the fonts decide about a map."""

    label_size: float = 6.5  # points
    hatched: bool = True
    fonts: Fonts = BUNDLED
    has_compass: bool = False  # and a scale bar, for a map with no legend


def _margin(view: View) -> float:
    for passage in view.passages:
        if any(doorway.room and doorway.room not in view.chamber for doorway in passage.doors):
            return MARGIN + LOOSE_END_MARGIN
    return MARGIN


def extent(view: View) -> tuple[float, float]:
    """The map's width and height, in squares."""
    left, bottom, right, top = view.bounds
    margin = _margin(view)
    return right - left + 2 * margin, top - bottom + 2 * margin


def corner(view: View) -> tuple[float, float]:
    """The point of the plan that lies at the map's lower left."""
    left, bottom, _, _ = view.bounds
    margin = _margin(view)
    return left - margin, bottom - margin


def _daylight(view: View) -> list[BaseGeometry]:
    patches: list[BaseGeometry] = []
    for passage in view.passages:
        for doorway in passage.doors:
            if doorway.room is None:
                outside = shapely.Point(doorway.ahead(-DAYLIGHT_AHEAD))
                patches.append(outside.buffer(DAYLIGHT_CLEARING + doorway.width / 2, quad_segs=2))
    return patches


def _ink_outer_walls(inker: Inker, lines: list[Points], floor: BaseGeometry) -> None:
    """A broad line, whose inner half is whited out with all else that strays on to the floor."""
    inker.draw(Pen(2 * WALL_IN_ROCK * inker.scale, square=True), lines)
    inker.draw(WHITE, rings_of(floor))


def _ink_stone(
    inker: Inker, stone: BaseGeometry, labels: list[BaseGeometry], style: MapStyle
) -> None:
    """Masonry is outlined, and closely ruled unless ink is to be saved."""
    if style.hatched:
        rings = lines_of((stone - shapely.union_all(labels)).boundary)
        gap = max(STONE_RULING, CLOSEST_RULING / inker.scale)
        inker.draw(Pen(inker.fine), hatching.ruled(rings, gap, 45))
    faces = [np.array(part.exterior.coords) for part in shapely.get_parts(stone)]
    inker.draw(Pen((WALL_WIDTH / 2 + WALL_IN_ROCK) * inker.scale, square=True), faces)


def _ink_slits(inker: Inker, outer_wall: shell.Shell) -> None:
    slits = shapely.union_all(outer_wall.slits)
    inker.draw(WHITE, lines_of(slits.boundary) if outer_wall.slits else [])
    cheeks = [slit.boundary & outer_wall.stone for slit in outer_wall.slits]
    inker.draw(Pen(WALL_WIDTH * inker.scale), lines_of(shapely.union_all(cheeks)))


def ink_grid(inker: Inker, floor: BaseGeometry) -> None:
    rings = lines_of(floor.buffer(-GRID_INSET, join_style="mitre").boundary)
    lines = np.concatenate([hatching.ruled(rings, 1, angle) for angle in (0, 90)])
    dot = inker.scale / GRID_DOT_LENGTHS_A_SQUARE
    dots = max(2, min(GRID_DOTS_A_SQUARE, inker.scale // CLOSEST_GRID_DOTS))
    gap = inker.scale / dots - dot
    inker.draw(Pen(GRID_WEIGHT * inker.fine, dashes=(dot, gap), square=True), lines)


def _wall_shadow(scale: float) -> float:
    """It is shorter on a small map, where it would choke the corridors."""
    return min(LONGEST_SHADOW, max(SHORTEST_SHADOW, scale / 28))


def _ink_props(inker: Inker, props: list[Stamp]) -> None:
    """One that stands up from the floor has a black edge on the side away from the light."""
    shadows = []
    for symbol, matrix, at in props:
        if not symbol.flat:
            outlines = [points for ink, points in symbol.traced if ink == "closed"]
            shadows += [points @ matrix + at + TO_SHADE * PROP_SHADOW for points in outlines]
    inker.draw(BLACK, shadows)
    inker.stamp(props, PROP_WEIGHT)
    for surface in furnishings.pool_surfaces(props):
        grounds.rule_as_water(inker, [surface])


def _ink_labels(inker: Inker, placer: LabelPlacer) -> None:
    """Each label stands on a white ground, which hides the grid."""
    halos = []
    for label in placer.labels:
        wide, high = (placer.extent(label) - HALO_TRIM) / 2
        halo = shapely.box(label.x - wide, label.y - high, label.x + wide, label.y + high)
        halos.append(shapely.get_coordinates(halo))
        inker.write(label)
    inker.draw(WHITE, halos)


def _ink_doorways(inker: Inker, view: View) -> None:
    steps = []
    stamps = []
    for passage in view.passages:
        for doorway, climb in doors.steps(passage, view.chamber).items():
            steps.append(doors.steps_stamp(doorway, climb))
        stamps += doors.door_stamps(passage)
    inker.stamp(steps, STEPS_WEIGHT)
    inker.stamp(stamps, DOOR_WEIGHT)


def draw_plan(view: View, scale: float, style: MapStyle) -> Sketch:
    """Draw at `scale` points to a square."""
    salt = zlib.crc32(view.salt.encode())
    masonry = walls.build(view)
    left, bottom = corner(view)
    width, height = extent(view)
    frame = (left, bottom, left + width, bottom + height)

    placer = LabelPlacer(scale, style.label_size, style.fonts, frame, masonry.floor)
    placer.label_loose_ends(view)
    placer.label_bridges(masonry.bridges)
    marks: list[Stamp] = []
    props: list[Stamp] = []
    floors = clear_floors(view, masonry)
    for chamber in view.chambers:
        clear = floors[chamber.room]
        placer.label_room(chamber, clear, view)
        for shown in view.terrain:
            clear.take_shape(shown.area)  # words may stand in a river, but not dust
        marks += furnishings.mark_stamps(chamber, clear, view.aesthetic, salt)
        props += furnishings.prop_stamps(chamber)
    for passage in view.passages:
        props += furnishings.prop_stamps(passage)

    inker = Inker(frame, scale, salt, full_ink=style.hatched)
    wall_lines = inker.wobbly(masonry.walls)
    outer_wall = shell.build(view, view.shell, masonry.floor) if view.shell else None
    if outer_wall:
        _ink_stone(inker, outer_wall.stone, placer.in_rock, style)
    elif style.hatched:
        beyond = [shown.beyond for shown in view.terrain]
        rock.ink_rock(inker, masonry.floor, placer.in_rock + _daylight(view) + beyond)
    if style.hatched:
        _ink_outer_walls(inker, inker.wobbly(masonry.stout_walls), masonry.floor)
    ink_grid(inker, masonry.floor)
    if style.hatched:
        paving.ink_paving(inker, [(chamber, floors[chamber.room]) for chamber in view.chambers])
        inker.shadow(masonry.walls, masonry.floor, _wall_shadow(scale))
    for shown in view.terrain:
        grounds.ink_terrain(inker, shown)
    for drop in masonry.drops:
        drops.ink_drop(inker, drop)
    tiers = [tier for chamber in view.chambers for tier in chamber.tiers]
    drops.ink_steps(inker, [tier.steps for tier in tiers if tier.steps])
    inker.stamp(marks, MARK_WEIGHT)
    _ink_props(inker, props)
    for bridge in masonry.bridges:
        drops.ink_bridge(inker, bridge)
    _ink_labels(inker, placer)
    inker.draw(Pen(WALL_WIDTH * scale, square=True), wall_lines)
    inker.draw(BLACK, [ring for sliver in masonry.slivers for ring in rings_of(sliver)])
    if outer_wall:
        _ink_slits(inker, outer_wall)
    _ink_doorways(inker, view)
    if style.has_compass:
        taken = [masonry.floor, *placer.in_rock, *_daylight(view)]
        if outer_wall:
            taken.append(outer_wall.stone)
        compass.ink_compass(inker, shapely.GeometryCollection(taken), style.label_size)
    return inker.sketch
