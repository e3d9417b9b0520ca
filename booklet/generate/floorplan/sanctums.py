"""What stands in the last room of a processional axis, besides its own props."""

from booklet.generate.draft import DraftRoom
from booklet.generate.floorplan.brief import Walls
from booklet.generate.floorplan.naves import Nave
from booklet.generate.floorplan.props import COLUMN_DRAWN
from booklet.model.plan import ANGLE, Box, PlacedProp, unit_step

IDOLS = {
    "altar": (1.5, 0.9),
    "statue": (1.3, 1.3),
    "stepped-altar": (3, 3),
    "stepped-statue": (3, 3),
}
LEAST_WITH_COLUMNS = 7  # squares across a round room
COLUMNS_FROM_WALL = 1.3
COLUMNS_IN_A_RING = 8


def furnish(walls: Walls, room: DraftRoom, nave: Nave | None, box: Box) -> None:
    """An apse gets an altar, or a statue if the room has an altar. A round room gets columns."""
    number = room.number
    if room.as_written:
        return
    if not nave:
        if walls.shapes[number] in ("round", "octagon") and min(box[2:]) >= LEAST_WITH_COLUMNS:
            walls.fixtures[number] = _ring_of_columns(box)
            walls.remarks.setdefault(number, []).append("sanctum-columns")
        return
    if room.scenario_room:  # its own words say what it was for
        return
    idol = "statue" if any(prop.symbol == "altar" for prop in room.props) else "altar"
    if not nave.has_ambulatory:
        idol = f"stepped-{idol}"
    at = nave.high_place(box)
    walls.fixtures[number].append(PlacedProp(symbol=idol, at=at, size=IDOLS[idol], turn=ANGLE["E"]))
    walls.kept_clear[number] = nave.chancel(box)
    walls.remarks.setdefault(number, []).append(f"sanctum-{idol}")


def _ring_of_columns(box: Box) -> list[PlacedProp]:
    left, bottom, width, height = box
    radius = min(width, height) / 2 - COLUMNS_FROM_WALL
    columns = []
    for index in range(COLUMNS_IN_A_RING):
        dx, dy = unit_step(360 * (index + 0.5) / COLUMNS_IN_A_RING)
        at = (round(left + width / 2 + dx * radius, 2), round(bottom + height / 2 + dy * radius, 2))
        columns.append(PlacedProp(symbol="column", at=at, size=COLUMN_DRAWN))
    return columns
