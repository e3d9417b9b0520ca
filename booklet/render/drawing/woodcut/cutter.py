"""Works out what shows of each part, and cuts that.

Parts are written from back to front, but the result is flat: ink, and the white gouges in that ink.
So a figure of any number of parts costs a page two layers.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import shapely
from matplotlib.path import Path
from shapely.geometry.base import BaseGeometry

from booklet.model import figures
from booklet.model.figures import Figure
from booklet.model.symbols import Points
from booklet.render.drawing.pen_work import drift, rings_of
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, Plate, Sketch, turned
from booklet.render.drawing.woodcut import shading, strokes, textures
from booklet.render.drawing.woodcut.cuts import (
    BLACK_TONES,
    FORMS,
    Cut,
    covering,
    cuts_of,
    in_front_of_each,
    joined,
    only_areas,
)

# The space between lines of hatching, in the field's units, for a print at least this many points
# wide. There are few grades, so that one cutting serves many pages.
GAPS = ((250, 0.85), (150, 1.15), (95, 1.6), (0, 2.4))
KEPT_CUTTINGS = 256

CLEARING = 1.5  # the black left round a figure's rim, so that it stands out from the gouges
SMALLEST_SHADED = 0.75  # a form that is thinner than this share of the gap is left white
THINNEST = 0.17  # of a stroke, as a share of the gap
SMOOTH_WITHIN = 0.04

CROSSED = ("light", "grey")
# The width of a form's hatching where it is lit and where it is darkest, as a share of the gap.
STROKE_WIDTHS = {
    "pale": (-0.2, 0.55),
    "light": (-0.04, 0.9),
    "grey": (0.27, 0.85),
    "dark": (0.46, -1.1),
}
WIDEST_STROKE = 0.66
RULED_STROKE = 0.4


@dataclass
class Block:
    """The outlines of what is printed, as they are found."""

    gap: float
    low_ink: bool
    black: list[Points] = field(default_factory=list)
    gouges: list[Points] = field(default_factory=list)

    def fill(self, area: BaseGeometry) -> None:
        self.black += rings_of(only_areas(area), SMOOTH_WITHIN)

    def stroke(self, lines: strokes.Lines, widths: Points, white: bool) -> None:
        """No two cuts of a knife are quite alike."""
        widths = widths * (1 + 0.16 * drift(lines.points, 1.7, salt=1)[:, 0])
        if white:
            widths = strokes.pointed(lines, widths)
        outlines = strokes.outlines(lines, widths, THINNEST * self.gap)
        (self.gouges if white else self.black).extend(outlines)


def _hatch(block: Block, cut: Cut, shown: BaseGeometry, in_front: BaseGeometry) -> None:
    """Lines that thicken into the shade, and cross where it is deep. On black they are light."""
    gap, tone = block.gap, cut.part.tone
    pillow = shading.Pillow(cut.area)
    if pillow.thickness < SMALLEST_SHADED * gap and tone != "grey":
        return
    angle = shading.usual_angle(cut.area)
    if cut.part.hatch is not None:
        angle = cut.placing.direction(cut.part.hatch)

    def lines_and_darkness(angle: float) -> tuple[strokes.Lines, Points]:
        ruled = shading.ruled(cut.area, angle, gap, min(1.3 * gap, pillow.thickness / 2))
        lines = strokes.trimmed(shading.wrapped(ruled, cut.area, pillow, angle), shown)
        darkness = pillow.relief(lines.points).darkness()
        return lines, darkness + 0.6 * shading.shadow(lines.points, in_front) * (1 - darkness)

    lines, darkness = lines_and_darkness(angle)
    lit, shaded = STROKE_WIDTHS[tone]
    widths = np.minimum(lit + (shaded - lit) * darkness, WIDEST_STROKE)
    block.stroke(lines, gap * widths, white=tone == "dark")
    if tone in CROSSED and pillow.thickness > 3 * gap and not cut.part.texture:
        lines, darkness = lines_and_darkness(angle + 58)
        block.stroke(lines, gap * (1.1 * darkness - 0.52), white=False)


def _rule(block: Block, cut: Cut, shown: BaseGeometry) -> None:
    """Straight, even lines, for a wall in shade or a shadow on the floor."""
    angle = cut.placing.direction(cut.part.hatch or 0)
    lines = strokes.trimmed(shading.ruled(shown, angle, block.gap, 3 * block.gap), shown)
    block.stroke(lines, lines.weights * block.gap * RULED_STROKE, white=False)


def _texture(block: Block, cut: Cut, shown: BaseGeometry) -> None:
    name, grain = cut.part.texture, cut.part.grain
    pattern, angle = textures.PATTERNS[name]
    left, top, right, bottom = shown.bounds
    middle = np.array(((left + right) / 2, (top + bottom) / 2))
    if name in textures.ROUND_A_POINT:
        middle, sizes = np.array(cut.placing.point(*grain[:2])), grain[2:]
    else:
        angle, sizes = (grain[0] if grain else angle), grain[1:]
    reach = float(np.hypot(*(shapely.get_coordinates(shown) - middle).T).max()) + 4
    size = max(sizes[0] if sizes else 1, reach / textures.MOST_ACROSS / 3, block.gap / 2.4)

    marks = pattern(reach, size, np.random.default_rng(round(cut.area.area)))
    marks[..., :2] = marks[..., :2] @ turned(cut.placing.direction(angle), 1) + middle
    lines = strokes.trimmed(marks, shown)
    widths = lines.weights * max(1, block.gap / 1.2) ** 0.6
    if cut.part.tone in FORMS:
        darkness = shading.Pillow(cut.area).relief(lines.points).darkness()
        widths *= 1.15 - darkness if cut.part.tone == "dark" else 0.75 + darkness
    block.stroke(lines, widths, white=cut.part.tone in BLACK_TONES)


def _cut_part(block: Block, cut: Cut, in_front: list[Cut]) -> None:
    tone = cut.part.tone
    if tone == "white" and not cut.part.texture:
        return
    covers = [covering(front, cut) for front in in_front]
    cover = joined(covers)
    if tone in BLACK_TONES:
        block.fill(cut.outer.difference(cover))
    elif tone != "white":
        block.fill(cut.outer.difference(cut.area).difference(cover))

    is_hatched = tone in (*FORMS, "ruled") and not block.low_ink
    if not (is_hatched or cut.part.texture):
        return
    shown = cut.area.difference(cover)
    if tone in BLACK_TONES:
        # Gouges stop short of the edge.
        shown = shown.buffer(-CLEARING if tone == "ground" else -0.45 * block.gap, quad_segs=2)
    if shown.is_empty:
        return
    if is_hatched and tone == "ruled":
        _rule(block, cut, shown)
    elif is_hatched:
        forms = [it for it, front in zip(covers, in_front, strict=True) if front.part.tone in FORMS]
        _hatch(block, cut, shown, cover if len(forms) == len(covers) else joined(forms))
    if cut.part.texture:
        _texture(block, cut, shown)


@lru_cache(KEPT_CUTTINGS)
def _layers(drawn: Figure, gap: float, low_ink: bool, alone: bool) -> list[tuple[Pen, Path]]:
    cuts = cuts_of(drawn, gap, low_ink, alone)
    block = Block(gap, low_ink)
    for cut, in_front in zip(cuts, in_front_of_each(cuts), strict=True):
        _cut_part(block, cut, in_front)

    field = Sketch(figures.WIDTH, drawn.height)
    if alone:
        paper = shapely.union_all([cut.outer for cut in cuts]).buffer(CLEARING, quad_segs=2)
        field.draw(WHITE, rings_of(paper, 4 * SMOOTH_WITHIN))
    for pen, outlines in ((BLACK, block.black), (WHITE, block.gouges)):
        field.draw(pen, outlines)
    return field.layers


def _inked_area(layers: list[tuple[Pen, Path]]) -> float:
    """A little too high, as strokes that cross are counted twice."""
    inked = 0.0
    for pen, path in layers:
        x, y = np.transpose(path.vertices)
        is_edge = np.asarray(path.codes)[1:] != Path.MOVETO
        area = abs(((x[:-1] * y[1:] - x[1:] * y[:-1]) * is_edge).sum()) / 2
        inked += area if pen is BLACK else -area
    return max(inked, 1)


def _plate(drawn: Figure, scale: float, most_ink: float) -> Sketch:
    inked = max(drawn.darkness * figures.WIDTH * drawn.height, 1)
    scale = min(scale, math.sqrt(most_ink / inked))
    width, height = figures.WIDTH * scale, drawn.height * scale
    return Sketch(width, height, plates=[Plate(drawn.jpeg, 0, 0, width, height)])


def woodcut(
    drawn: Figure,
    width: float,
    height: float,
    low_ink: bool = False,
    most_ink: float = math.inf,
    alone: bool = False,
) -> Sketch:
    """The figure, as large as fits, in a sketch of its own size.

    A very black one is made smaller, until it inks no more than `most_ink` square points. One that
    is `alone` has no ground, and hides what is behind it.
    """
    scale = min(width / figures.WIDTH, height / drawn.height)
    if drawn.jpeg:
        return _plate(drawn, scale, most_ink)
    gap = next(gap for least, gap in GAPS if figures.WIDTH * scale >= least)
    layers = _layers(drawn, gap, low_ink, alone)
    scale = min(scale, math.sqrt(most_ink / _inked_area(layers)))
    sketch = Sketch(figures.WIDTH * scale, drawn.height * scale, clipped=True)
    for pen, path in layers:
        right_way_up = np.multiply(path.vertices, (scale, -scale)) + np.array((0, sketch.height))
        sketch.layers.append((pen, Path(right_way_up, path.codes)))
    return sketch
