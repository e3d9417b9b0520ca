"""An inscription in drawn signs, and the wheel that reads it. Neither holds the message as text.

Four strokes, turned four ways, with or without a dot, make 32 signs. The seed deals 26 of them
to the letters.
"""

import textwrap
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from booklet.dice import Dice
from booklet.model.symbols import Points, arc, disc
from booklet.render.drawing.sketch import BLACK, Label, Pen, Sketch, turned

STROKES = [
    np.array([(-1, 1), (-1, -1), (1, -1)]),  # like an L
    np.array([(-1, 1), (-1, -1), (1, -1), (1, 1)]),  # like a U
    np.array([(-1, 1), (0, -1), (1, 1)]),  # like a V
    np.array([(-1, 1), (1, 1), (0, 1), (0, -1)]),  # like a T
]

# Sizes, in points.
HALF_SIGN = 6.5
DOT_RADIUS = 1.6
SIGN_PITCH = 24.0  # from one sign to the next
LINE_PITCH = 1.4 * SIGN_PITCH
WHEEL_MARGIN = 2
SIGN_BAND = 27  # the width of the wheel's outer ring
LETTER_BAND = 21  # and of its inner one
HUB_RADIUS = 5
LETTER_SIZE = 11

SIGN_PEN = Pen(1.5)
RIM_PEN = Pen(1.2)
DIVIDER_PEN = Pen(0.5)


class Sign(NamedTuple):
    """What stands for one letter."""

    stroke: Points
    has_dot: bool


def inscription_height(text: str, width: float) -> float:
    """The height of what `inscription_signs` makes, without making it."""
    return LINE_PITCH * len(_wrap(text, width))


def inscription_signs(text: str, seed: str, width: float) -> tuple[list[Points], list[Points]]:
    """Strokes and dots, in centred lines. Anything but the letters A to Z is left as a space."""
    height = inscription_height(text, width)
    letters = []
    for row, line in enumerate(_wrap(text, width)):
        y = height - LINE_PITCH * (row + 0.5)
        middle = (len(line) - 1) / 2
        for column, letter in enumerate(line):
            x = width / 2 + SIGN_PITCH * (column - middle)
            letters.append((letter, np.array((x, y))))
    return _signs(seed, letters)


def draw_wheel(seed: str, size: float) -> Sketch:
    """The key to this seed's inscriptions: a ring of signs round a ring of letters."""
    sketch = Sketch(size, size)
    centre = size / 2
    outer = size / 2 - WHEEL_MARGIN
    between = outer - SIGN_BAND
    inner = outer - (SIGN_BAND + LETTER_BAND)
    radii = (outer, between, inner, HUB_RADIUS)
    sketch.draw(RIM_PEN, [arc(centre, centre, radius, radius, steps=78) for radius in radii])

    dividers = []
    signs = []
    for index, letter in enumerate(ascii_uppercase):
        edge = _direction(index + 0.5)
        dividers.append(np.array([edge * outer, edge * inner]) + centre)
        spoke = _direction(index)
        signs.append((letter, spoke * (outer - SIGN_BAND / 2) + centre))
        x, y = spoke * (inner + LETTER_BAND / 2) + centre
        sketch.labels.append(Label(letter, x, y, LETTER_SIZE, "bold"))
    sketch.draw(DIVIDER_PEN, dividers)
    strokes, dots = _signs(seed, signs)
    sketch.draw(SIGN_PEN, strokes)
    sketch.draw(BLACK, dots)
    return sketch


def _wrap(text: str, width: float) -> list[str]:
    return textwrap.wrap(text.upper(), int(width / SIGN_PITCH))


def _direction(letters: float) -> Points:
    """The unit vector that is so many letters clockwise from the top of the wheel."""
    degrees = 360 * letters / len(ascii_uppercase)
    return np.asarray(np.array((0, 1)) @ turned(-degrees, 1))


def _alphabet(seed: str) -> dict[str, Sign]:
    signs = []
    for stroke in STROKES:
        for degrees in (0, 90, 180, 270):
            turned_stroke = stroke @ turned(degrees, HALF_SIGN)
            signs += [Sign(turned_stroke, has_dot=False), Sign(turned_stroke, has_dot=True)]
    return dict(zip(ascii_uppercase, Dice(seed, "cipher").shuffled(signs), strict=False))


def _signs(seed: str, letters: list[tuple[str, Points]]) -> tuple[list[Points], list[Points]]:
    alphabet = _alphabet(seed)
    strokes = []
    dots = []
    for letter, at in letters:
        if letter not in alphabet:
            continue
        stroke, has_dot = alphabet[letter]
        strokes.append(stroke + at)
        if has_dot:
            off_centre = (stroke[0] + stroke[-1]) / 4  # so that it misses the stem of a T
            dots.append(disc(at + off_centre, DOT_RADIUS))
    return strokes, dots
