"""The symbols in a passage's doorways: doors, the way in, and steps between floors."""

from collections.abc import Mapping

import numpy as np

from booklet.model.plan import Chamber, Doorway
from booklet.model.shapes import elevation_inside
from booklet.model.symbols import Points, Symbol, symbols
from booklet.render.drawing.passages import Door, ShownPassage
from booklet.render.drawing.sketch import turned

# In squares.
DOOR_DEPTH = 0.5  # from a room's wall to a door that stands in the corridor
SHORTEST_ENTRANCE = 1
NARROWEST_DOUBLE_DOOR = 2
ARROW_OUTSIDE = 0.65  # to its middle, from the mouth of an entrance


def stands_in_wall(doorway: Doorway, passage: ShownPassage) -> bool:
    """Whether a door here is drawn on the room's wall, and not a little way up the corridor."""
    return passage.doors[doorway] == "secret" or passage.width_at(doorway) != doorway.width


def _entrance_stamp(doorway: Doorway, length: float) -> tuple[Symbol, Points, Points]:
    """Steps that lead in from the open, squeezed if the passage is short."""
    symbol = symbols("doors")["entrance"]
    full_length = symbol.size[1]
    length = min(max(length, SHORTEST_ENTRANCE), full_length)
    matrix = turned(doorway.facing + 180, doorway.width, length / full_length)
    return symbol, matrix, np.array(doorway.ahead(length / 2))


def _depth(doorway: Doorway) -> float:
    """A slanting corridor has a wall on both sides only some way along."""
    if doorway.facing % 90:
        return DOOR_DEPTH + doorway.width / 2
    return DOOR_DEPTH


def _door_stamp(door: Door, doorway: Doorway, depth: float) -> tuple[Symbol, Points, Points]:
    symbol = symbols("doors")[door]
    if doorway.width >= NARROWEST_DOUBLE_DOOR:
        symbol = symbols("doors").get(f"double-{door}", symbol)
    matrix = turned(doorway.facing, doorway.width / symbol.size[0], 1)
    if door == "secret":
        matrix = turned(0, 1)  # it is a letter
    return symbol, matrix, np.array(doorway.ahead(depth))


def _stubs(doorway: Doorway, depth: float) -> list[tuple[Symbol, Points, Points]]:
    """In a rough passage, a door hangs in two spurs of rock."""
    stubs = []
    for side in (1, -1):
        matrix = turned(doorway.facing + side * 90, 1)
        at = np.array(doorway.ahead(depth)) + np.array((0, doorway.width / 2)) @ matrix
        stubs.append((symbols("doors")["stub"], matrix, at))
    return stubs


def door_stamps(passage: ShownPassage) -> list[tuple[Symbol, Points, Points]]:
    """Each is turned to face as its doorway does, and stretched to that width."""
    length = sum(leg.length for leg in passage.legs)
    stamps = []
    for doorway, door in passage.doors.items():
        if door == "entrance":
            stamps.append(_entrance_stamp(doorway, length))
            outside = np.array(doorway.ahead(-ARROW_OUTSIDE))
            stamps.append((symbols("doors")["way-in"], turned(doorway.facing, 1), outside))
        elif door != "none":
            depth = 0 if stands_in_wall(doorway, passage) else min(length / 2, _depth(doorway))
            if door != "secret" and any(leg.outline for leg in passage.legs):
                stamps += _stubs(doorway, depth)
            stamps.append(_door_stamp(door, doorway, depth))
    for wall in passage.false_walls:
        middle = wall.interpolate(0.5, normalized=True)
        stamps.append((symbols("doors")["secret"], turned(0, 1), np.array(middle.coords[0])))
    return stamps


def steps(passage: ShownPassage, chambers: Mapping[int, Chamber]) -> dict[Doorway, int]:
    """The doorways that need steps, and the feet that one climbs to leave by each."""
    inside = {}
    for doorway in passage.doors:
        if doorway.room is not None and doorway.room in chambers:
            inside[doorway] = elevation_inside(chambers[doorway.room], doorway)
    # A door in a shared wall is level with the higher room, and the steps are in the lower.
    outside = passage.elevation if passage.legs else max(inside.values(), default=0)
    return {doorway: outside - feet for doorway, feet in inside.items() if feet != outside}


def steps_stamp(doorway: Doorway, climb: int) -> tuple[Symbol, Points, Points]:
    """They stand just inside the room, and narrow toward their foot."""
    uphill = doorway.facing if climb > 0 else doorway.facing + 180
    matrix = turned(uphill, doorway.width, 1)
    return symbols("doors")["steps"], matrix, np.array(doorway.ahead(-0.5))
