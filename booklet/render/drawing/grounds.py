"""How terrain is inked. Each kind names one of these looks in terrain.toml."""

from collections.abc import Callable

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Look, Points, smoothed, symbols
from booklet.render.drawing import hatching
from booklet.render.drawing.inker import EDGE_WEIGHT, TO_SHADE, Inker, lines_of, rings_of, within
from booklet.render.drawing.pen_work import roughened
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, Sketch, turned
from booklet.render.drawing.terrain import ShownTerrain

# In squares.
SHALLOWS = 0.24  # the white strip between a shore and open water
WIDEST_CLIFF = 0.6
CRAG_STEP, CRAG_DEPTH = 0.45, 0.12
WIDEST_CRUST, CLINKER = 0.32, 0.27
CURRENT_GAP, SWIRL = 0.16, 0.8
RIM, CRACK_SPACING, LONGEST_CRACK = 0.21, 1.4, 2.1
BARK_STEP, KNOT_SPACING = 0.3, 1.7
ROOTLET_SPACING, ROOTLET_LENGTH, ROOTLET_RADIUS = 2.4, 1.5, 0.14
STONE_SPACINGS = (0.36, 0.58, 0.95)  # from the bottom of a heap to its top
SWATCH_BREADTH, SWATCH_RUNS_ON = 1.4, 20
STONE_SHADOW = 0.07

CLIFF_SHARE = 0.32  # of a chasm's width, at each side
PATTERN_INSET = 0.4  # of a symbol's size, from the edge to the middle of the nearest one
CLOSE_RULING, SPARING_RULING = 1.25, 2.6  # apart, in the gaps between strokes of shading
CLOSEST_RULING = 1.6  # points; the pen can be no finer, so a small map would have dark water
CRUST_SHARE = 0.2  # of a flow's width, at each side
CRACKED_SHARE = 0.75  # of the places on a rim where a crack might start
CRACK_BENDS = np.radians((20, -28, 24, -20))
CRACK_FORKS = (48, -52)  # degrees
MOST_CURRENTS = 6
MOST_BARK_LINES = 8
STONE_CORNERS = 6


def _contour(shown: ShownTerrain, inset: float) -> BaseGeometry:
    """The line that runs this far within its edge, where that is seen."""
    inner = shown.whole.buffer(-inset, quad_segs=3)
    return inner.boundary.intersection(shown.area) if inner else shapely.LineString()


def _broken(inker: Inker, lines: BaseGeometry, share: float) -> list[Points]:
    """About this share of the lines, as strokes of uneven length."""
    strokes = []
    for line in lines_of(shapely.segmentize(lines, BARK_STEP)):
        lifts = np.flatnonzero(inker.chance(line) > share)
        pieces = np.split(hatching.wobbled(line, inker.gap * 0.6, inker.salt), lifts)
        strokes += [piece for piece in pieces if len(piece) > 1]
    return strokes


def _width(shown: ShownTerrain) -> float:
    """As if it were one long band."""
    return float(2 * shown.whole.area / shown.whole.length)


def _scatter_symbol(inker: Inker, shown: ShownTerrain) -> None:
    symbol = symbols("terrain")[shown.kind]
    spacing = symbol.size[0]
    inner = shown.area.buffer(-PATTERN_INSET * spacing, quad_segs=2)
    if inner:
        upright = turned(0, 1)
        inker.stamp([(symbol, upright, at) for at in hatching.scatter(inner, spacing, inker.salt)])


def _patch(inker: Inker, shown: ShownTerrain) -> None:
    """Its symbol on a faintly stippled ground, with a dotted line inside its edge."""
    inker.draw(WHITE, rings_of(shown.area))
    dots = hatching.scatter(shown.area, 1.7 * inker.gap, inker.salt)
    inker.line(np.stack((dots, dots + inker.gap / 8), axis=1), 0.7)
    _scatter_symbol(inker, shown)
    dotted = Pen(1.2 * inker.fine, dashes=(inker.fine / 4, 3.5 * inker.fine))
    inker.draw(dotted, lines_of(_contour(shown, SHALLOWS)))
    inker.line(inker.wobbly(shown.edge), 1.4)


def rule_as_water(inker: Inker, rings: list[Points]) -> None:
    """An even tone of the finest level lines, which nothing else on a map has."""
    gap = inker.gap * (CLOSE_RULING if inker.may_blacken else SPARING_RULING)
    gap = max(gap, CLOSEST_RULING / inker.scale)
    inker.line(hatching.ruled(rings, gap, 0), 0.42)


def _water(inker: Inker, shown: ShownTerrain) -> None:
    """A firm shore, a white strip of shallows, and an even tone on all the rest."""
    if inker.may_blacken:  # otherwise the grid shows through, as a battle map needs
        inker.draw(WHITE, rings_of(shown.area))
    deep = shown.whole.buffer(-SHALLOWS, quad_segs=3)
    open_water = deep.intersection(shown.area).buffer(0)
    if open_water:
        rule_as_water(inker, rings_of(open_water))
        inker.line(lines_of(deep.boundary.intersection(shown.area)), 0.5)
    inker.line(inker.wobbly(shown.edge), EDGE_WEIGHT)


def _flow(inker: Inker, shown: ShownTerrain) -> None:
    """A crust of small clinkers along each bank, and long lines that swirl between the banks."""
    inker.draw(WHITE, rings_of(shown.area))
    crust = min(WIDEST_CRUST, CRUST_SHARE * _width(shown))
    molten = roughened(shown.whole.buffer(-crust, quad_segs=2), crust / 2, SWIRL / 2, inker.salt)
    cooled = shown.area.difference(molten)
    seeds = hatching.scatter(shown.area.buffer(CLINKER), CLINKER, inker.salt)
    seeds = hatching.wobbled(seeds, CLINKER * 0.6, inker.salt)
    joints = shapely.voronoi_polygons(shapely.MultiPoint(seeds), only_edges=True)
    inker.line(lines_of(joints.intersection(cooled)), 0.8)
    inker.line(lines_of(molten.boundary.intersection(shown.area)), 1.1)

    currents = []
    step = max(CURRENT_GAP, 1.8 * inker.gap)
    for rank in range(1, MOST_CURRENTS + 1):
        inner = shown.whole.buffer(-crust - step * rank**1.3, quad_segs=3)
        current = roughened(inner, step / 2, SWIRL, inker.salt + rank)
        if not current:
            break
        currents += lines_of(current.boundary.intersection(molten.intersection(shown.area)))
    dashes = (1.9 * inker.scale, 0.55 * inker.scale)
    inker.draw(Pen(0.7 * inker.fine, dashes=dashes), currents)
    inker.line(inker.wobbly(shown.edge), 1.6)


def _crack(inker: Inker, start: Points, angle: float, length: float) -> list[Points]:
    """A jagged line, and a shorter one that forks from each of its first bends."""
    steps = np.arange(len(CRACK_BENDS))
    bends = CRACK_BENDS * 2 * inker.chance(start + steps[:, None])
    strides = np.column_stack((np.cos(angle + bends), np.sin(angle + bends))) * length / len(steps)
    trunk = np.vstack((start, start + strides.cumsum(axis=0)))
    lines = [trunk]
    for joint, turn in enumerate(CRACK_FORKS, 1):
        fork = strides[joint:].cumsum(axis=0) @ turned(turn, 0.75)
        lines.append(np.vstack((trunk[joint], trunk[joint] + fork)))
    return lines


def _sheet(inker: Inker, shown: ShownTerrain) -> None:
    """Bare white within a frosted rim, and a few fine cracks that branch inward from that."""
    inker.draw(WHITE, rings_of(shown.area))
    clear = shown.whole.buffer(-RIM, quad_segs=2).simplify(RIM / 2)
    seen = clear.intersection(shown.area)
    frost = hatching.scatter(shown.area, 1.3 * inker.gap, inker.salt)
    frost = frost[~within(clear, frost)]
    inker.line(np.stack((frost, frost + inker.gap / 8), axis=1), 0.8)
    inker.line(lines_of(clear.boundary.intersection(shown.area)), 0.6)

    cracks = []
    longest = min(LONGEST_CRACK, _width(shown))
    for start, (dx, dy) in zip(*hatching.stations(rings_of(clear), CRACK_SPACING), strict=True):
        luck, slant, reach = inker.chance(start + np.arange(3)[:, None], 1)
        if luck < CRACKED_SHARE:
            inward = np.arctan2(dx, -dy) + 1.8 * (slant - 0.5)
            cracks += _crack(inker, start, inward, longest * (0.6 + 0.5 * reach))
    inker.line(lines_of(shapely.MultiLineString(cracks).intersection(seen)), 0.75)
    inker.line(inker.wobbly(shown.edge), 1.4)


def _rootlets(inker: Inker, shown: ShownTerrain) -> list[Points]:
    """Tapering black lines that leave its edge at a slant, each with a fork."""
    at, along = hatching.stations(lines_of(shapely.line_merge(shown.edge)), ROOTLET_SPACING)
    outward = along[:, ::-1] * (-1, 1)
    outward[within(shown.whole, at + outward * ROOTLET_RADIUS)] *= -1
    shapes = []
    for start, (dx, dy) in zip(at, outward, strict=True):
        luck, slant, reach = inker.chance(start + np.arange(3)[:, None], 2)
        angle = np.arctan2(dy, dx) + 1.8 * (slant - 0.5)
        trunk, fork, _ = _crack(inker, start, angle, ROOTLET_LENGTH * (0.5 + 0.5 * reach))
        if luck > CRACKED_SHARE or within(shown.whole, trunk[1:]).any():
            continue
        for joints, half_width in ((trunk, ROOTLET_RADIUS), (fork, ROOTLET_RADIUS / 2)):
            line = smoothed(joints, closed=False, steps=3)
            aside = np.array((-np.sin(angle), np.cos(angle)))
            aside = aside * np.linspace(half_width, 0, len(line))[:, None]
            shapes.append(np.vstack((line - aside, (line + aside)[::-1])))
    return shapes


def _depth(inker: Inker, shown: ShownTerrain) -> None:
    """Cliffs that fall to a ragged black depth. Where ink is to be spared, that is cross-ruled."""
    cliff = min(WIDEST_CLIFF, CLIFF_SHARE * _width(shown))
    inker.draw(WHITE, rings_of(shown.area))
    depth = shown.whole.buffer(-cliff, quad_segs=2).intersection(shown.area).buffer(0)
    rings = rings_of(shapely.segmentize(depth, CRAG_STEP))
    rings = [hatching.wobbled(ring, CRAG_DEPTH, inker.salt) for ring in rings]
    if inker.may_blacken:
        inker.draw(BLACK, rings)
    elif rings:
        for angle in (45, -45):
            inker.line(hatching.ruled(rings, 2 * inker.gap, angle), 0.8)
        inker.line(rings)
    brink = shown.whole.boundary.intersection(shown.area.buffer(0.01))
    inker.hachures(brink, shown.area, cliff * 1.3)
    inker.line(inker.wobbly(shown.edge), 1.3 * EDGE_WEIGHT)


def _bark(inker: Inker, shown: ShownTerrain) -> None:
    """Furrows along its length, knots, and a heavy edge on the side away from the light."""
    inker.draw(WHITE, rings_of(shown.area))
    half_width = _width(shown) * 0.8
    step = max(3 * inker.gap, half_width / MOST_BARK_LINES)
    furrows = []
    for inset in np.arange(step, half_width, step):
        furrows += _broken(inker, _contour(shown, inset), 0.85)
    inker.line(furrows, 1.1)
    core = shown.area.buffer(-0.3, quad_segs=1)
    if core:
        knot = symbols("doors")["knot"]
        places = hatching.scatter(core, KNOT_SPACING, inker.salt)
        if not len(places):
            places = shapely.get_coordinates(core.point_on_surface())
        turns = inker.chance(places) * 180
        inker.stamp([(knot, turned(turn, 1), at) for turn, at in zip(turns, places, strict=True)])
    inker.draw(BLACK, _rootlets(inker, shown))
    lit = translate(shown.whole, *(-0.16 * TO_SHADE))
    inker.draw(BLACK, rings_of(shown.area.difference(lit)))
    inker.line(inker.wobbly(shown.edge), 1.3 * EDGE_WEIGHT)


def _stones(inker: Inker, centres: Points, radius: float) -> None:
    """Each is a rough polygon of its own size and turn, with a black edge on its shaded side."""
    turns = inker.chance(centres, 1)[:, None] + np.arange(STONE_CORNERS)
    corners = centres[:, None] + np.arange(STONE_CORNERS)[:, None]
    angles = (turns + 0.6 * inker.chance(corners, 2)) * 2 * np.pi / STONE_CORNERS
    sizes = radius * (0.65 + 0.45 * inker.chance(centres, 3))
    reach = sizes[:, None] * (0.75 + 0.35 * inker.chance(corners, 4))
    stones = centres[:, None] + np.stack((np.cos(angles), np.sin(angles)), -1) * reach[..., None]
    stones = np.concatenate((stones, stones[:, :1]), axis=1)
    inker.draw(BLACK, stones + TO_SHADE * (STONE_SHADOW + radius / 8))
    inker.draw(WHITE, stones)
    inker.line(stones, 1.1)


def _heap(inker: Inker, shown: ShownTerrain) -> None:
    """Small stones all over it, and larger ones on top of those toward its middle."""
    inker.draw(WHITE, rings_of(shown.area))
    for rank, spacing in enumerate(STONE_SPACINGS):
        radius = spacing * (0.5 + 0.03 * rank)
        inner = shown.area.buffer(-radius * 0.45 * rank, quad_segs=1)
        if inner:
            centres = hatching.scatter(inner, spacing, inker.salt + rank)
            centres = hatching.wobbled(centres, radius / 2, inker.salt)
            kept = within(inner, centres) & (inker.chance(centres) < 0.85)
            _stones(inker, centres[kept], radius)


LOOKS: dict[Look, Callable[[Inker, ShownTerrain], None]] = {
    "patch": _patch,
    "water": _water,
    "flow": _flow,
    "sheet": _sheet,
    "depth": _depth,
    "bark": _bark,
    "heap": _heap,
}


def ink_terrain(inker: Inker, shown: ShownTerrain) -> None:
    """Draw it over the grid, and under the props and walls."""
    LOOKS[shown.look](inker, shown)


def swatch(kind: str, width: float, height: float, full_ink: bool) -> Sketch:
    """A short stretch of it, inked as a map would have it. Its size is in points."""
    scale = height / SWATCH_BREADTH
    frame = (0, 0, width / scale, SWATCH_BREADTH)
    area = shapely.box(*frame)
    whole = shapely.box(-SWATCH_RUNS_ON, 0, SWATCH_RUNS_ON, SWATCH_BREADTH)
    edge = whole.boundary.intersection(area)
    shown = ShownTerrain(kind=kind, area=area, edge=edge, whole=whole, breach=None, elevation=0)
    inker = Inker(frame, scale, 0, full_ink)
    ink_terrain(inker, shown)
    return inker.sketch
