"""A floor plan as an inked map.

Labels are placed first, since the hatching and the floor's marks keep out of their way. Then the
map is inked from the bottom up: rock, grid, shadows, terrain, drops, bridges, marks, props, the
labels' halos, walls and doors.
"""

import zlib
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.render.drawing import doors, drops, furnishings, grounds, hatching, shell, walls
from booklet.render.drawing.inker import TO_SHADE, Inker, Stamp, lines_of
from booklet.render.drawing.labels import LabelPlacer, clear_floors
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, Sketch
from booklet.render.drawing.views import View
from booklet.render.fonts import BUNDLED, Fonts

# In squares.
MARGIN = 1.5  # round the plan, for hatching
LOOSE_END_MARGIN = 1  # more, to say where a corridor goes when its room is not shown
HATCH_DEPTH = 0.7  # into the rock
FRINGE_DEPTH = 1.0  # stray tufts reach this far
SOLID_ROCK = 3.6  # the widest that is hatched right across
ROUGHLY = 0.1  # how closely the hatching follows a wall
CLOSEST_TUFTS, WIDEST_TUFTS = 0.45, 0.9
DAYLIGHT_AHEAD, DAYLIGHT_CLEARING = 0.7, 0.8  # the unhatched patch outside an entrance
GRID_INSET = 0.05  # so that no grid line lies along a wall
WALL_WIDTH = 0.17
STONE_RULING = 0.2  # between the lines that fill masonry
CLOSEST_RULING = 1.8  # the same in points, for a small map
SHORTEST_SHADOW, LONGEST_SHADOW = 0.24, 0.42  # from the middle of the wall
PROP_SHADOW = 0.11
HALO_TRIM = 0.2  # a label's white ground is this much smaller than the space kept for it

# As shares of the distance between tufts.
TUFTS_UNDER_FLOOR = 0.4  # tufts start inside the wall, so that their strokes reach it
TUFTS_OFF_LABELS = 0.6

# As multiples of the fine pen.
GRID_WEIGHT = 0.6
MARK_WEIGHT = 0.7
PROP_WEIGHT = 1.25
DOOR_WEIGHT = 1.7

GRID_DOTS_A_SQUARE = 5
GRID_DOT_LENGTHS_A_SQUARE = 70


@dataclass(frozen=True)
class MapStyle:
    """What the page format, the ink setting and the fonts decide about a map."""

    label_size: float = 6.5  # points
    hatched: bool = True
    fonts: Fonts = BUNDLED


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


def _ink_rock(
    inker: Inker, view: View, floor: BaseGeometry, labels: list[BaseGeometry], salt: int
) -> None:
    """Hatch a band round the floor, and white out the strokes that stray on to it."""
    # On a small map tufts are further apart, so that their strokes do not run together.
    spacing = min(WIDEST_TUFTS, max(CLOSEST_TUFTS, 1.95 / inker.scale**0.5))
    bare = [floor.buffer(-TUFTS_UNDER_FLOOR * spacing, quad_segs=1)]
    bare += [label.buffer(TUFTS_OFF_LABELS * spacing, quad_segs=1) for label in labels]
    # Rock between two floors is hatched right across, or its white middle would look like a third.
    swollen = floor.simplify(ROUGHLY).buffer(SOLID_ROCK / 2, quad_segs=2)
    band = swollen.buffer(HATCH_DEPTH - SOLID_ROCK / 2, quad_segs=2)
    fringe = swollen.buffer(FRINGE_DEPTH - SOLID_ROCK / 2, quad_segs=2)
    bare += [shown.beyond for shown in view.terrain if shown.beyond]
    tufts = hatching.tufts(band, spacing, salt, fringe, keep_off=bare + _daylight(view))
    inker.draw(Pen(inker.fine, square=True), hatching.hatch(tufts, spacing, salt))
    inker.draw(WHITE, lines_of(shapely.orient_polygons(floor).boundary))


def _ink_stone(
    inker: Inker, stone: BaseGeometry, labels: list[BaseGeometry], style: MapStyle
) -> None:
    """Masonry is outlined, and closely ruled unless ink is to be saved."""
    if style.hatched:
        rings = lines_of((stone - shapely.union_all(labels)).boundary)
        gap = max(STONE_RULING, CLOSEST_RULING / inker.scale)
        inker.draw(Pen(DOOR_WEIGHT * inker.fine), hatching.ruled(rings, gap, 45))
    faces = [np.array(part.exterior.coords) for part in shapely.get_parts(stone)]
    inker.draw(Pen(WALL_WIDTH * inker.scale, square=True), faces)


def _ink_slits(inker: Inker, outer_wall: shell.Shell) -> None:
    slits = shapely.union_all(outer_wall.slits)
    inker.draw(WHITE, lines_of(slits.boundary) if outer_wall.slits else [])
    cheeks = [slit.boundary & outer_wall.stone for slit in outer_wall.slits]
    inker.draw(Pen(WALL_WIDTH * inker.scale), lines_of(shapely.union_all(cheeks)))


def _ink_grid(inker: Inker, floor: BaseGeometry) -> None:
    rings = lines_of(floor.buffer(-GRID_INSET, join_style="mitre").boundary)
    lines = np.concatenate([hatching.ruled(rings, 1, angle) for angle in (0, 90)])
    dot = inker.scale / GRID_DOT_LENGTHS_A_SQUARE
    gap = inker.scale / GRID_DOTS_A_SQUARE - dot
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


def _ink_labels(inker: Inker, placer: LabelPlacer) -> None:
    """Each label stands on a white ground, which hides the grid."""
    halos = []
    left, bottom = inker.origin
    for label in placer.labels:
        wide, high = (placer.extent(label) - HALO_TRIM) / 2
        halo = shapely.box(label.x - wide, label.y - high, label.x + wide, label.y + high)
        halos.append(shapely.get_coordinates(halo))
        x = (label.x - left) * inker.scale
        y = (label.y - bottom) * inker.scale
        inker.sketch.labels.append(label._replace(x=x, y=y))
    inker.draw(WHITE, halos)


def _ink_doorways(inker: Inker, view: View) -> None:
    steps = []
    stamps = []
    for passage in view.passages:
        for doorway, climb in doors.steps(passage, view.chamber).items():
            steps.append(doors.steps_stamp(doorway, climb))
        stamps += doors.door_stamps(passage)
    inker.stamp(steps, DOOR_WEIGHT)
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
    outer_wall = shell.build(view, view.shell, masonry.floor) if view.shell else None
    if outer_wall:
        _ink_stone(inker, outer_wall.stone, placer.in_rock, style)
    elif style.hatched:
        _ink_rock(inker, view, masonry.floor, placer.in_rock, salt)
    _ink_grid(inker, masonry.floor)
    if style.hatched:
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
    inker.draw(Pen(WALL_WIDTH * scale, square=True), inker.wobbly(masonry.walls))
    if outer_wall:
        _ink_slits(inker, outer_wall)
    for shown in view.terrain:
        grounds.ink_broken_ends(inker, shown)
    _ink_doorways(inker, view)
    return inker.sketch
