"""An inscription as a rubbing: its signs stand out white from a grain of crayon strokes."""

import numpy as np
import shapely

from booklet.dice import Dice
from booklet.render.drawing import cipher
from booklet.render.drawing.sketch import Pen, Sketch

MARGIN = 10  # points of grain above and below the signs
SHRINK = 0.9  # at each try, for an inscription that is too long
CRAYON_WIDTH = 0.7
STROKE = np.array((9.0, 13.0))  # from the middle of one to its end, at the longest
MOST_LAYERS = 1.9  # how many times over the strokes would cover the stone, if none overlapped
GROOVE = 1.9  # half the width of a sign's line
GROOVE_PEN = Pen(0.5, fill="white")


def _scale(text: str, width: float, tallest: float) -> float:
    scale = 1.0
    while scale * cipher.inscription_height(text, width / scale) + 2 * MARGIN > tallest:
        scale *= SHRINK
    return scale


def rubbing_height(text: str, width: float, tallest: float) -> float:
    """The signs are made smaller if they need more than `tallest`."""
    scale = _scale(text, width, tallest)
    return scale * cipher.inscription_height(text, width / scale) + 2 * MARGIN


def draw_rubbing(text: str, seed: str, width: float, height: float, most_ink: float) -> Sketch:
    """`most_ink` is an area, which the grain is thinned to keep within."""
    sketch = Sketch(width, height)
    sketch.draw(Pen(CRAYON_WIDTH), _grain(seed, width, height, most_ink))

    scale = _scale(text, width, height + 1)  # a point over, against rounding
    strokes, dots = cipher.inscription_signs(text, seed, width / scale)
    grooves = [shapely.LineString(stroke).buffer(GROOVE, quad_segs=3) for stroke in strokes]
    grooves += [shapely.Polygon(dot).buffer(GROOVE / 3, quad_segs=1) for dot in dots]
    outlines = [np.array(groove.exterior.coords) * scale + (0, MARGIN) for groove in grooves]
    sketch.draw(GROOVE_PEN, outlines)
    return sketch


def _grain(seed: str, width: float, height: float, most_ink: float) -> np.ndarray:
    chance = np.random.default_rng(Dice(seed, "rubbing").d(2**30))
    shortest = 0.4
    ink_of_a_stroke = CRAYON_WIDTH * np.hypot(*STROKE) * (1 + shortest)
    count = int(min(most_ink, MOST_LAYERS * width * height) / ink_of_a_stroke)
    size = np.array((width, height))
    middles = chance.uniform(0, 1, (count, 2)) * size
    halves = (STROKE + chance.normal(0, 0.7, (count, 2))) * chance.uniform(shortest, 1, (count, 1))
    # A stroke stops raggedly at the edge of the stone, and keeps its slope.
    space = np.minimum(middles, size - middles) + chance.uniform(0, 3, (count, 1))
    halves *= np.minimum((space / halves).min(axis=1, keepdims=True), 1)
    return np.stack((middles - halves, middles + halves), axis=1)
