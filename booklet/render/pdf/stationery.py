"""Drawings that need no dungeon: squared paper, lines to write on, emblems, seals and borders."""

import numpy as np

from booklet.model.symbols import arc, symbols
from booklet.render.drawing.sketch import BLACK, WHITE, Pen, Sketch, turned
from booklet.render.pdf.layout import MM
from booklet.render.pdf.text import WRITING_LINE

DOT = 0.3  # the finest mark that a cheap printer keeps
GRID_SQUARE = 4 * MM
DOTS_PER_SQUARE = 6
GRID_PEN = Pen(DOT, dashes=(DOT, GRID_SQUARE / DOTS_PER_SQUARE - DOT))
WRITING_LINE_PEN = Pen(DOT, dashes=(DOT, 2))

# Each ring's radius as a share of the emblem's size, and how many of its strokes make that size.
EMBLEM_RINGS = ((0.49, 70), (0.45, 200))
RING_STEPS = 64
SYMBOL_SHARE = 0.6
SYMBOL_STROKES = 80

# As shares of the whole size.
WAX_RADIUS = 0.45
SEAL_FACE = 0.72
MEDALLION_FACE = 0.7
RAYS = 48

BORDER_INSET = 5  # from the edge of a card
BORDER_NOTCH = 7


def draw_grid(width: float, height: float) -> Sketch:
    """As many whole squares as fit."""
    columns = int(width / GRID_SQUARE)
    rows = int(height / GRID_SQUARE)
    sketch = Sketch(columns * GRID_SQUARE, rows * GRID_SQUARE)
    lines = []
    for column in range(columns + 1):
        x = column * GRID_SQUARE
        lines.append([(x, 0.0), (x, sketch.height)])
    for row in range(rows + 1):
        y = row * GRID_SQUARE
        lines.append([(0.0, y), (sketch.width, y)])
    sketch.draw(GRID_PEN, np.array(lines))
    return sketch


def draw_writing_lines(width: float, height: float) -> Sketch:
    """As many dotted lines as fit, from the top down."""
    sketch = Sketch(width, height)
    lines = []
    for number in range(1, int(height / WRITING_LINE) + 1):
        y = height - number * WRITING_LINE
        lines.append([(0, y), (width, y)])
    sketch.draw(WRITING_LINE_PEN, np.array(lines))
    return sketch


def draw_emblem(name: str, size: float) -> Sketch:
    """The rings are left empty if no emblem has this name."""
    sketch = Sketch(size, size)
    middle = size / 2
    for share, strokes in EMBLEM_RINGS:
        radius = share * size
        sketch.draw(Pen(size / strokes), [arc(middle, middle, radius, radius, steps=RING_STEPS)])
    emblem = symbols("emblems").get(name)
    if emblem:
        centre = np.array((middle, middle))
        sketch.stamp([(emblem, turned(0, SYMBOL_SHARE * size), centre)], size / SYMBOL_STROKES)
    return sketch


def draw_seal(name: str, size: float, full_ink: bool) -> Sketch:
    """The emblem, pressed into a blob of wax."""
    sketch = Sketch(size, size)
    angles = np.linspace(0, 2 * np.pi, RING_STEPS + 1)
    radii = WAX_RADIUS + 0.022 * np.sin(5 * angles) + 0.018 * np.sin(8 * angles + 1)
    wax = np.column_stack((np.cos(angles), np.sin(angles))) * radii[:, None]
    sketch.draw(BLACK if full_ink else Pen(1, fill="white"), [(wax + 0.5) * size])
    _set_emblem(sketch, name, SEAL_FACE * size)
    return sketch


def draw_medallion(name: str, size: float) -> Sketch:
    """The emblem in a burst of rays, for want of a picture."""
    sketch = Sketch(size, size)
    rays = []
    for number in range(RAYS):
        tip = 0.44 if number % 2 else 0.5
        ray = np.array([(-0.014, MEDALLION_FACE / 2), (0, tip), (0.014, MEDALLION_FACE / 2)])
        rays.append(ray @ turned(360 * number / RAYS, size) + size / 2)
    sketch.draw(BLACK, rays)
    _set_emblem(sketch, name, MEDALLION_FACE * size)
    return sketch


def _set_emblem(sketch: Sketch, name: str, size: float) -> None:
    """On white, in the middle of a square sketch."""
    middle, radius = sketch.width / 2, size / 2
    sketch.draw(WHITE, [arc(middle, middle, radius, radius, steps=RING_STEPS)])
    sketch.paste(draw_emblem(name, size), middle - radius, middle - radius)


def draw_card_border(width: float, height: float) -> Sketch:
    """A line inside the one that is cut along, with its corners scooped out."""
    left = foot = BORDER_INSET
    right, head = width - BORDER_INSET, height - BORDER_INSET
    corners = ((left, foot, 90), (right, foot, 180), (right, head, 270), (left, head, 360))
    scoops = [arc(x, y, BORDER_NOTCH, BORDER_NOTCH, start, start - 90) for x, y, start in corners]
    sketch = Sketch(width, height)
    sketch.draw(Pen(1), [np.concatenate([*scoops, scoops[0][:1]])])
    return sketch
