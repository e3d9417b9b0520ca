"""One level, or one room, from the rock under it to the things that stand on it."""

import numpy as np
import shapely

from booklet.model.plan import FEET_A_SQUARE, Chamber, Doorway, PlacedProp, Tier, unit_step
from booklet.model.symbols import Points, rectangle
from booklet.render.drawing import drops, furnishings, grounds, hatching, plans, rock
from booklet.render.drawing.cutaway import solids, walls
from booklet.render.drawing.cutaway.stage import Stage
from booklet.render.drawing.inker import Inker, rings_of
from booklet.render.drawing.pen_work import drift
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, turned
from booklet.render.drawing.views import View
from booklet.render.drawing.walls import Masonry

SMALLEST_GRID = 3.4  # points to a square
SMALLEST_PROPS = 2.6
SMALLEST_FLAGSTONES = 14.0
SEAM_PIECE = 0.5  # squares; the seams between flagstones wear away in such lengths
WALL_SHADE = 0.4
TIER_SHARE = 0.5  # of its true height, so that a gallery hides less floor
STAIRWELL_STEPS = 5


def _tier_height(tier: Tier) -> float:
    return min(max(tier.elevation, 0) / FEET_A_SQUARE * TIER_SHARE, 1)


def _floor_under(prop: PlacedProp, place: Chamber) -> float:
    under = [it for it in place.tiers if shapely.contains_xy(shapely.Polygon(it.outline), *prop.at)]
    return _tier_height(under[-1]) if under else 0


def _ink_stairwell(inker: Inker, prop: PlacedProp) -> None:
    """Treads that dwindle into the dark."""
    matrix = turned(prop.turn, *prop.size)
    treads = []
    for step in range(STAIRWELL_STEPS - 1):
        shown = 1 - step / STAIRWELL_STEPS
        y = (step + 0.5) / STAIRWELL_STEPS - 0.5
        treads.append(rectangle(0, y, 0.85 * shown, 0.75 * shown / STAIRWELL_STEPS))
    inker.draw(BLACK, [rectangle(0, 0, 1, 1) @ matrix + prop.at])
    inker.draw(WHITE, np.array(treads) @ matrix + prop.at)


def _ink_close_up(inker: Inker, view: View, masonry: Masonry, is_built: bool) -> None:
    """Worn flagstones or grit, and the shade at the foot of the walls."""
    if is_built:
        rings = rings_of(masonry.floor)
        seams = np.concatenate([hatching.ruled(rings, 1, angle) for angle in (0, 90)])
        at, along = hatching.stations(list(seams), SEAM_PIECE)
        pieces = np.stack((at - along * SEAM_PIECE / 2, at + along * SEAM_PIECE / 2), axis=1)
        is_unworn = drift(at, 1.3, inker.salt)[:, 0] + inker.chance(at) > 0.15
        inker.line(hatching.wobbled(pieces[is_unworn], 0.015, inker.salt), 0.7)
    grit = hatching.scatter(masonry.floor, 2.4 if is_built else 1.3, inker.salt)
    inker.pebbles(rock.stones(inker, grit, 0.04, 0.12), 0.7)
    inker.shadow(masonry.walls, masonry.floor, WALL_SHADE)
    shadows = []
    for chamber in view.chambers:
        for prop in filter(solids.stands_on_floor, chamber.props):
            radius = min(prop.size) * 0.55
            shadows.append(shapely.Point(prop.at).buffer(radius + 0.12, quad_segs=3))
    shade = shapely.MultiPolygon(shadows).buffer(0) & masonry.floor
    if shade.area:
        inker.line(hatching.ruled(rings_of(shade.buffer(0)), 1.6 * inker.gap, -45), 0.8)


def _ink_floor(stage: Stage, view: View, masonry: Masonry, is_built: bool) -> None:
    left, bottom = plans.corner(view)
    width, height = plans.extent(view)
    frame = (left, bottom, left + width, bottom + height)
    inker = Inker(frame, stage.scale, stage.salt, stage.hatched)
    inker.draw(WHITE, rings_of(masonry.floor))
    if stage.scale >= SMALLEST_FLAGSTONES and stage.hatched:
        _ink_close_up(inker, view, masonry, is_built)
    elif stage.scale >= SMALLEST_GRID:
        plans.ink_grid(inker, masonry.floor)
    for shown in view.terrain:
        grounds.ink_terrain(inker, shown)
    for drop in masonry.drops:
        if drop.kind == "sunken":
            drops.ink_drop(inker, drop)
    for bridge in masonry.bridges:
        drops.ink_bridge(inker, bridge)
    flat = []
    for chamber in view.chambers:
        for prop, stamp in zip(chamber.props, furnishings.prop_stamps(chamber), strict=True):
            if prop.symbol == "stairs" and prop.leads == "down":
                _ink_stairwell(inker, prop)
            elif not solids.stands(prop):
                flat.append(stamp)
    inker.stamp(flat)
    stage.lay_flat(inker)


def _jambs(stage: Stage, doorway: Doorway) -> Points:
    across = np.array(unit_step(doorway.facing + 90)) * doorway.width / 2
    return stage.camera.see(np.array((doorway.at + across, doorway.at - across)))


def _stand_doors(stage: Stage, view: View) -> None:
    """A door in a shared wall has two doorways, and is drawn once."""
    doors = {}
    for passage in view.passages:
        for doorway, door in passage.doors.items():
            if door != "none" and doorway.room in view.chamber:
                doors[doorway.at] = (doorway, door)
    for doorway, door in doors.values():
        solids.stand_door(stage, door, *_jambs(stage, doorway))


def _stand_furniture(stage: Stage, view: View) -> None:
    for chamber in view.chambers:
        for prop in filter(solids.stands, chamber.props):
            if stage.scale >= SMALLEST_PROPS or prop.to:
                solids.stand_prop(stage, prop, _floor_under(prop, chamber))
    for passage in view.passages:
        for prop in filter(solids.stands, passage.props):
            if stage.scale >= SMALLEST_PROPS:
                solids.stand_prop(stage, prop, 0)


def _raise_tiers(stage: Stage, view: View) -> None:
    for chamber in view.chambers:
        for tier in filter(_tier_height, chamber.tiers):
            outline = shapely.orient_polygons(shapely.Polygon(tier.outline))
            ring = shapely.get_coordinates(outline)
            block = solids.prism(stage, ring, 0, _tier_height(tier), depth=0)
            top, *sides = block.faces
            stage.draw(Pen(1.5 * stage.fine, "white"), sides)
            stage.draw(Pen(stage.fine), block.lines)
            stage.draw(Pen(1.5 * stage.fine, "white"), [top])


def draw_level(stage: Stage, view: View, masonry: Masonry, is_built: bool, on_rock: bool) -> None:
    """What stands on it is left in the stage's things, for the caller to add to and paint."""
    floor = stage.camera.see_area(masonry.floor)
    stretches = walls.stretches_of(stage, masonry.walls, floor)
    if on_rock:
        walls.hang_rock(stage, stretches)
    _ink_floor(stage, view, masonry, is_built)
    walls.raise_walls(stage, stretches, floor, is_built)
    _raise_tiers(stage, view)
    _stand_doors(stage, view)
    _stand_furniture(stage, view)
