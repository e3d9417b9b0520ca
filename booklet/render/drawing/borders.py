"""Printers' borders: one small ornament, repeated along a band or round a frame."""

import numpy as np

from booklet.model.base import Tone
from booklet.model.symbols import Points, rectangle
from booklet.render.drawing.sketch import BLACK, Pen, Sketch

LINE = Pen(0.9, square=True)
_ROUND = np.linspace(0, 2 * np.pi, 17)
_CIRCLE = np.column_stack((np.cos(_ROUND), np.sin(_ROUND)))

# Each is drawn in a unit square. An outline that is closed is filled.
ORNAMENTS: dict[str, list[list[tuple[float, float]] | Points]] = {
    "teeth": [[(0, 1), (0.5, 0), (1, 1), (0, 1)]],
    "thorns": [
        [(0, 0.5), (1, 0.5)],
        [(0, 0.5), (0.5, 1), (0.3, 0.5), (0, 0.5)],
        [(0.5, 0.5), (1, 0), (0.8, 0.5), (0.5, 0.5)],
    ],
    "mourning": [[(0, 1), (1, 1), (1, 0.55), (0, 0.55), (0, 1)], [(0, 0.15), (1, 0.15)]],
    "key": [
        [(0, 0), (1, 0)],
        [(0, 0), (0, 1), (0.75, 1), (0.75, 0.35), (0.35, 0.35), (0.35, 0.65)],
    ],
    "battlements": [
        [(0, 0), (1, 0)],
        [(0, 0.35), (0.25, 0.35), (0.25, 1), (0.75, 1), (0.75, 0.35), (1, 0.35)],
    ],
    "rope": [[(0, 0), (1, 0)], [(0, 1), (1, 1)], [(0, 0), (0.4, 0), (1, 1), (0.6, 1), (0, 0)]],
    "beads": [_CIRCLE * 0.27 + 0.5],
    "scallops": [
        [(0, 1), (1, 1)],
        _CIRCLE[8:] * (0.5, 0.9) + (0.5, 1),
        _CIRCLE * 0.1 + (0.5, 0.62),
    ],
    "harlequin": [[(0, 0.5), (0.5, 0.85), (1, 0.5), (0.5, 0.15), (0, 0.5)]],
}
OF_TONE: dict[Tone, tuple[str, ...]] = {
    "grim": ("teeth", "thorns", "mourning"),
    "classic": ("key", "battlements", "rope"),
    "wry": ("beads", "scallops", "harlequin"),
}


def _run(sketch: Sketch, ornament: str, start: Points, end: Points, depth: float) -> None:
    """The ornaments stand on the left of the line from start to end."""
    length = float(np.hypot(*(end - start)))
    count = max(round(length / depth), 1)
    along = (end - start) / count
    across = np.array((-along[1], along[0])) * depth * count / length
    for outline in map(np.array, ORNAMENTS[ornament]):
        one = start + outline @ np.array((along, across))
        pen = BLACK if np.allclose(outline[0], outline[-1]) else LINE
        sketch.draw(pen, [one + step * along for step in range(count)])


def draw_band(ornament: str, width: float, height: float) -> Sketch:
    """Across, or else upright if it is taller than it is wide."""
    sketch = Sketch(width, height)
    if width > height:
        _run(sketch, ornament, np.zeros(2), np.array((width, 0)), height)
    else:
        _run(sketch, ornament, np.array((width, 0)), np.array((width, height)), width)
    return sketch


def draw_frame(ornament: str, depth: float, width: float, height: float) -> Sketch:
    """Four bands, with a block at each corner."""
    sketch = Sketch(width, height)
    right, top = width - depth, height - depth
    corners = np.array(((depth, depth), (depth, top), (right, top), (right, depth)))
    for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
        _run(sketch, ornament, start, end, depth)
    middles = corners + np.sign(corners - corners.mean(axis=0)) * depth / 2
    sketch.draw(LINE, [rectangle(x, y, depth, depth) for x, y in middles])
    sketch.draw(BLACK, [rectangle(x, y, depth / 2, depth / 2) for x, y in middles])
    return sketch
