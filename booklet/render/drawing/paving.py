"""The character of a floor: an inlaid border, patches of flagstones, or the grit of a cave.

It is all in the finest pen, on floor that nothing else wants, so that it is never taken for a prop.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.floor import CELLS_A_SQUARE, Floor
from booklet.model.plan import Chamber
from booklet.model.symbols import Points
from booklet.render.drawing import hatching
from booklet.render.drawing.inker import Inker, lines_of
from booklet.render.drawing.pen_work import drift
from booklet.render.drawing.rock import stones
from booklet.render.drawing.sketch import Pen

SMALLEST_PAVED_SCALE = 6.5  # points to a square; any smaller, and it would be a smudge
SMALLEST_FLAGGED_SCALE = 8.5  # below this, the finest pen is as heavy as that of the props
MOST_ROOMS_FLAGGED = 7  # a map with more is busy enough
LEAST_FREE_FLOOR = 12  # squares; a room with less is left plain
LEAST_FREE_SHARE = 0.6  # and so is a crowded one
PATCH_REACH = 1.7  # squares
PAVED_SHARE, GRITTY_SHARE = 0.14, 0.11  # of the free floor
PULL_OF_WALLS = 0.5  # against a wear that runs from about -1 to 1
WALLS_PULL_WITHIN = 2  # squares
RAGGEDNESS = 0.35
PEBBLE_SHARE = 0.16  # of the cells in a cave's patch
PEBBLE_RADII = (0.08, 0.24)
PAVING_WEIGHT, GRIT_WEIGHT = 0.6, 1.7  # as multiples of the fine pen

# The ways to fill one square with stones: each stone's middle, and then its width and height.
LAYINGS = (
    ((0, 0.25, 1, 0.5), (-0.25, -0.25, 0.5, 0.5), (0.25, -0.25, 0.5, 0.5)),
    ((-0.2, 0, 0.6, 1), (0.3, 0.2, 0.4, 0.6)),
    ((-0.2, -0.2, 0.6, 0.6), (0.3, -0.1, 0.4, 0.8), (-0.2, 0.3, 0.6, 0.4)),
    ((0.2, 0.15, 0.6, 0.7), (-0.3, 0.25, 0.4, 0.5), (0, -0.35, 1, 0.3)),
)
JOINT, WORN_CORNER, FLAG_WOBBLE = 0.1, 0.07, 0.05  # squares
BORDER_INSETS = (0.6, 0.76)  # squares from the wall
NARROWEST_BORDERED = 5.5
SHORTEST_BORDER, BORDER_STEP, STRAIGHT = 1.5, 0.2, 0.005
GENTLE_TURN = (0.02, 0.9)  # radians
LEAST_BULGES = 3  # gentle turns into the room, in walls that nobody built


def is_natural(chamber: Chamber) -> bool:
    """Whether its walls look as if nobody built them."""
    corners = shapely.get_coordinates(shapely.orient_polygons(shapely.Polygon(chamber.outline)))
    sides = np.diff(corners, axis=0)
    inward = -np.diff(np.unwrap(np.arctan2(sides[:, 1], sides[:, 0])))
    least, most = GENTLE_TURN
    bulges = int(np.count_nonzero((inward > least) & (inward < most)))
    return chamber.shape == "cave" or bulges >= LEAST_BULGES


def _flagstone(x: float, y: float, width: float, height: float) -> Points:
    """A closed outline with its corners worn off."""
    wide, high = (width - JOINT) / 2, (height - JOINT) / 2
    corner = np.array([(wide, high - WORN_CORNER), (wide - WORN_CORNER, high)])
    top = np.vstack((corner, corner[::-1] * (-1, 1)))
    outline: Points = np.vstack((top, -top, top[:1])) + np.array((x, y))
    return outline


def _flagstones(inker: Inker, squares: Points) -> Points:
    choices = (inker.chance(squares, 3) * len(LAYINGS)).astype(int)
    outlines = []
    for index, laying in enumerate(LAYINGS):
        outlines += [squares[choices == index, None] + _flagstone(*stone) for stone in laying]
    return hatching.wobbled(np.concatenate(outlines), FLAG_WOBBLE, inker.salt)


def _in_patches(inker: Inker, chamber: Chamber, places: Points, share: float) -> Points:
    """That share of the places, in patches that gather toward the walls."""
    from_wall = shapely.distance(shapely.LinearRing(chamber.outline), shapely.points(places))
    wear = drift(places, PATCH_REACH, inker.salt)[:, 0]
    wear += PULL_OF_WALLS * (1 - np.minimum(from_wall / WALLS_PULL_WITHIN, 1.5))
    wear += RAGGEDNESS * (inker.chance(places) - 0.5)
    most_worn = np.argsort(-wear, kind="stable")[: int(len(places) * share)]
    chosen: Points = places[most_worn]
    return chosen


def _paved_squares(inker: Inker, chamber: Chamber, floor: Floor) -> Points:
    """The middles of whole squares. None is alone, since a lone one would look like a prop."""
    places = floor.places((1, 1))
    squares = _in_patches(inker, chamber, places[(places % 1 == 0.5).all(axis=1)], PAVED_SHARE)
    steps_apart = np.abs(squares[:, None] - squares).sum(axis=2)
    paved: Points = squares[(steps_apart == 1).any(axis=1)]
    return paved


def _free_stretches(line: Points, floor: Floor) -> list[Points]:
    """Those that are long enough to draw, with no more points than they need."""
    columns, rows = ((line - floor.box[:2]) * CELLS_A_SQUARE).astype(int).T
    is_free = floor.free[columns, rows]
    changes = np.flatnonzero(np.diff(is_free, prepend=False, append=False))
    stretches = []
    for start, end in changes.reshape(-1, 2):
        if (end - start) * BORDER_STEP > SHORTEST_BORDER:
            stretch = shapely.linestrings(line[start:end])
            stretches.append(shapely.get_coordinates(shapely.simplify(stretch, STRAIGHT)))
    return stretches


def _border(chamber: Chamber, floor: Floor) -> list[Points]:
    """Two lines round a great and level room, broken wherever the floor is taken."""
    if chamber.tiers or min(floor.box[2:]) < NARROWEST_BORDERED:
        return []
    room = shapely.Polygon(chamber.outline, chamber.holes)
    # Shrinking it too far and swelling it again leaves out the bays.
    body: BaseGeometry = room.buffer(-NARROWEST_BORDERED / 2, join_style="mitre")
    body = body.buffer(NARROWEST_BORDERED / 2, join_style="mitre") & room
    body = body.simplify(STRAIGHT)  # points that all but coincide would give a mitre no direction
    if body.is_empty:
        return []
    lines = []
    for inset in BORDER_INSETS:
        ring = body.buffer(-inset, join_style="mitre").boundary
        for line in lines_of(shapely.segmentize(ring, BORDER_STEP)):
            lines += _free_stretches(line, floor)
    return lines


def ink_paving(inker: Inker, rooms: list[tuple[Chamber, Floor]]) -> None:
    """Each room comes with what is still free of its floor."""
    if inker.scale < SMALLEST_PAVED_SCALE:
        return
    flags, grit = [np.empty((0, 2))], [np.empty((0, 2))]
    borders: list[Points] = []
    for chamber, floor in rooms:
        least = max(LEAST_FREE_FLOOR * CELLS_A_SQUARE**2, LEAST_FREE_SHARE * floor.inside.sum())
        if floor.free.sum() < least:
            continue
        if is_natural(chamber):
            grit.append(_in_patches(inker, chamber, floor.places((0, 0)), GRITTY_SHARE))
        elif border := _border(chamber, floor):
            borders += border
        elif inker.scale >= SMALLEST_FLAGGED_SCALE and len(rooms) <= MOST_ROOMS_FLAGGED:
            flags.append(_paved_squares(inker, chamber, floor))

    inker.line(borders, PAVING_WEIGHT)
    inker.pebbles(_flagstones(inker, np.concatenate(flags)), PAVING_WEIGHT)

    places = np.concatenate(grit)
    is_pebble = inker.chance(places, 2) < PEBBLE_SHARE
    dots = hatching.wobbled(places[~is_pebble], 1 / CELLS_A_SQUARE, inker.salt)
    inker.draw(Pen(GRIT_WEIGHT * inker.fine), np.stack((dots, dots + 0.02), axis=1))
    inker.pebbles(stones(inker, places[is_pebble], *PEBBLE_RADII))
