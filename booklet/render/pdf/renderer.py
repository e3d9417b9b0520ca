"""A matplotlib renderer that draws for a PDF page, so that maps stay vector.

It writes PDF's own operators, which follow their operands: `m` moves, `l` draws a line and `h`
closes the outline; `S` strokes it, `f` fills it and `B` does both.
"""

from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Transform
from numpy.typing import NDArray

# Coordinates are written as whole tenths of a point: finer than a 600 dpi dot, and they pack well.
UNITS_PER_POINT = 10
MITRE_LIMIT = 3  # a corner that would jut out by more than this many line widths is cut off

_CAPS = {"butt": 0, "round": 1, "projecting": 2}
_JOINS = {"miter": 0, "round": 1, "bevel": 2}

# A template for each of matplotlib's path codes, in an array so as to look up a whole path at once.
_SEGMENTS = np.full(Path.CLOSEPOLY + 1, "%d %d l", dtype=object)
_SEGMENTS[Path.MOVETO] = "%d %d m"
_SEGMENTS[Path.CLOSEPOLY] = "h"


class PdfRenderer(RendererBase):
    """Draws paths of straight segments, which is all that a Sketch holds, from the point (x, y)."""

    def __init__(self, x: float, y: float) -> None:
        super().__init__()
        self.operators: list[str] = []  # a line for each path
        unit = 1 / UNITS_PER_POINT
        self._placement = f"{unit} 0 0 {unit} {x:.2f} {y:.2f} cm"

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        """Strokes are black. A fill is grey, so its red part stands for all three."""
        points = np.rint(transform.transform(path.vertices) * UNITS_PER_POINT).astype(int)
        outline = _outline(points, np.asarray(path.codes))

        is_filled = rgbFace is not None and rgbFace[3] > 0
        is_stroked = gc.get_linewidth() > 0
        state = ""
        operator = "S"
        if is_filled:
            state = f"{rgbFace[0]:.2f} g"
            operator = "B" if is_stroked else "f"
        if is_stroked:
            state += f" {_stroke_state(gc)}"
        self.operators.append(f"q {self._placement} {state} {outline} {operator} Q")


def _outline(points: NDArray[np.int_], codes: NDArray[np.uint8]) -> str:
    """Without any step that goes nowhere, unless it is a line's first, which may be a dot."""
    is_idle = (points[1:] == points[:-1]).all(axis=1)
    is_idle &= (codes[1:] == Path.LINETO) & (codes[:-1] == Path.LINETO)
    is_kept = np.append(True, ~is_idle)
    template = " ".join(_SEGMENTS[codes[is_kept]].tolist())
    return template % tuple(points[is_kept & (codes != Path.CLOSEPOLY)].ravel().tolist())


def _stroke_state(gc: GraphicsContextBase) -> str:
    """The operators that set a line's width, caps, joins, mitre limit and dashes."""
    width = gc.get_linewidth() * UNITS_PER_POINT
    cap = _CAPS[gc.get_capstyle()]
    join = _JOINS[gc.get_joinstyle()]
    _, pattern = gc.get_dashes()
    dashes = " ".join(f"{dash * UNITS_PER_POINT:.1f}" for dash in np.ravel(pattern or ()))
    return f"{width:.1f} w {cap} J {join} j {MITRE_LIMIT} M [{dashes}] 0 d"
