"""What stands on a map's floors: the rooms' props, the marks of the aesthetic, and debris."""

from functools import cache

import numpy as np
import shapely

from booklet.model.floor import Floor
from booklet.model.plan import Chamber, unit_step
from booklet.model.symbols import Points, Symbol, symbols
from booklet.render.drawing import hatching
from booklet.render.drawing.passages import ShownPassage
from booklet.render.drawing.paving import is_natural
from booklet.render.drawing.sketch import turned

SQUARES_A_MARK = 150  # each degree of `touched` gives one mark, and one more for this much floor
SQUARES_A_DEBRIS = 60
PULL_OF_WALLS = 3  # on a mark, for each square away, against a chance of between 0 and 1
PLACES_MEASURED = 40  # for each mark, since it is slow to find how far the wall is
OFF_THE_WALL = 0.65  # squares; any nearer, a mark is lost in the wall's shadow
PLACES_A_SQUARE = 4  # a mark's centre always falls on a quarter square
CLEAR_OF_THE_INK = 0.12  # squares; a prop flush with a wall would be half lost in its line
SHAPELESS = ("rubble", "body", "stalagmites")  # flipped at random, so that no two look stamped
POOLS = ("pool", "rock-pool")
MARK_SCALE = 0.65  # so that a mark is never taken for a prop


def prop_stamps(place: Chamber | ShownPassage) -> list[tuple[Symbol, Points, Points]]:
    """Each prop's symbol, stretched to the prop's size and turned."""
    stamps = []
    for prop in place.props:
        symbol = symbols("props")[prop.symbol]
        if prop.symbol == "pool" and isinstance(place, Chamber) and is_natural(place):
            symbol = symbols("props")["rock-pool"]
        matrix = turned(prop.turn, prop.size[0] / symbol.size[0], prop.size[1] / symbol.size[1])
        at = np.array(prop.at)
        if prop.symbol in SHAPELESS:
            flips = hatching.jitter((at * PLACES_A_SQUARE).astype(np.int64), 0)
            matrix = np.where(flips[:, None] < 0, -matrix, matrix)
        if isinstance(place, Chamber) and symbol.place == "wall" and not symbol.flat:
            at = at - np.array(unit_step(prop.turn)) * CLEAR_OF_THE_INK
        stamps.append((symbol, matrix, at))
    return stamps


def pool_surfaces(stamps: list[tuple[Symbol, Points, Points]]) -> list[Points]:
    """The water in each of these props that is a pool. It is the last closed line of the symbol."""
    surfaces = []
    for symbol, matrix, at in stamps:
        if any(symbol is symbols("props")[name] for name in POOLS):
            outlines = [points for ink, points in symbol.traced if ink == "closed"]
            surfaces.append(outlines[-1] @ matrix + at)
    return surfaces


@cache
def _marks_of(aesthetic: str) -> list[Symbol]:
    motifs = symbols("motifs")
    return [motifs[name] for name in motifs if name.startswith(f"{aesthetic}-mark")]


def _in_turn(marks: list[Symbol], first: int, count: int) -> list[Symbol]:
    if not marks:
        return []
    return [marks[(first + index) % len(marks)] for index in range(count)]


def mark_stamps(
    chamber: Chamber, floor: Floor, aesthetic: str, salt: int
) -> list[tuple[Symbol, Points, Points]]:
    """The aesthetic gathers along the walls, on what floor is still clear, and then debris."""
    left, _, width, height = chamber.box
    area = width * height
    count = round(chamber.touched * (1 + area / SQUARES_A_MARK))
    marks = _in_turn(_marks_of(aesthetic), left, count)
    marks += _in_turn(_marks_of("debris"), left, area // SQUARES_A_DEBRIS)
    walls = shapely.LinearRing(chamber.outline)
    stamps = []
    for index, mark in enumerate(marks):
        size = [side * MARK_SCALE for side in mark.size]
        places = floor.places(size)
        if not len(places):
            continue
        chance = hatching.noise((places * PLACES_A_SQUARE).astype(np.int64), salt + index)
        luckiest = np.argsort(-chance, kind="stable")[:PLACES_MEASURED]
        places, chance = places[luckiest], chance[luckiest]
        astray = np.abs(shapely.distance(walls, shapely.points(places)) - OFF_THE_WALL)
        at = places[(chance - PULL_OF_WALLS * astray).argmax()]
        floor.take(at.tolist(), size)
        stamps.append((mark, turned(0, MARK_SCALE), at))
    return stamps
