"""A compass rose over a scale bar, for a map that has no legend under it."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.plan import FEET_A_SQUARE
from booklet.model.symbols import rectangle, symbols
from booklet.render.drawing.inker import Inker
from booklet.render.drawing.sketch import BLACK, Label, turned

# In squares, from the middle of the whole.
HALF_WIDTH, HALF_HEIGHT = 2.4, 3.2
CLEARANCE = 1.6  # from any floor, for the hatching
ROSE_RISE, LETTER_RISE = 0.6, 2.75
BAR_DROP, CAPTION_DROP = 1.9, 2.65
BAR_SQUARES, BAR_HEIGHT = 4, 0.26


def _free_corner(inker: Inker, taken: BaseGeometry) -> tuple[float, float] | None:
    """The middle of the space in the emptiest corner. The bar's ends fall on the grid."""
    left, bottom, right, top = inker.frame
    spaces = []
    for y in (bottom + HALF_HEIGHT, top - HALF_HEIGHT):
        for x in (np.floor(right - HALF_WIDTH), np.ceil(left + HALF_WIDTH)):
            spaces.append(shapely.Polygon(rectangle(x, y, 2 * HALF_WIDTH, 2 * HALF_HEIGHT)))
    best = max(spaces, key=taken.distance)
    if taken.distance(best) < CLEARANCE or not inker.is_in_frame(shapely.get_coordinates(best)):
        return None
    return best.centroid.x, best.centroid.y


def ink_compass(inker: Inker, taken: BaseGeometry, label_size: float) -> None:
    """It is left out if no corner of the map is clear of what is `taken`."""
    place = _free_corner(inker, taken)
    if not place:
        return
    x, y = place
    inker.stamp([(symbols("doors")["compass"], turned(0, 1), np.array((x, y + ROSE_RISE)))], 1.2)
    bar = y - BAR_DROP
    inker.line([rectangle(x, bar, BAR_SQUARES, BAR_HEIGHT)], 1.2)
    first = x - BAR_SQUARES / 2 + 0.5
    inker.draw(BLACK, [rectangle(first + n, bar, 1, BAR_HEIGHT) for n in range(0, BAR_SQUARES, 2)])
    inker.write(Label("N", x, y + LETTER_RISE, label_size))
    inker.write(Label(f"{BAR_SQUARES * FEET_A_SQUARE} ft", x, y - CAPTION_DROP, label_size))
