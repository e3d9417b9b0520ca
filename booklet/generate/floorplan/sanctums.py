"""What stands in the last room of a processional axis, besides its own props."""

from booklet.generate.draft import DraftRoom
from booklet.generate.floorplan.brief import Walls
from booklet.generate.floorplan.naves import Nave
from booklet.generate.floorplan.props import COLUMN_DRAWN
from booklet.generate.floorplan.recesses import outline_of
from booklet.model.plan import ANGLE, Box, PlacedProp, Tier, unit_step

DAIS_FEET = 3  # as the phrase for it says
IDOLS = {"altar": (1.5, 0.9), "statue": (1.3, 1.3)}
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
    idol = "statue" if any(prop.symbol == "altar" for prop in room.props) else "altar"
    at = nave.high_place(box)
    walls.fixtures[number].append(PlacedProp(symbol=idol, at=at, size=IDOLS[idol], turn=ANGLE["E"]))
    chancel = walls.kept_clear[number] = nave.chancel(box)
    if nave.has_ambulatory or "uneven" in room.facts:
        walls.remarks.setdefault(number, []).append(f"sanctum-{idol}")
        return
    walls.tiers[number] = (Tier(outline=outline_of(chancel), elevation=DAIS_FEET, kind="dais"),)
    walls.remarks.setdefault(number, []).append(f"sanctum-stepped-{idol}")


def _ring_of_columns(box: Box) -> list[PlacedProp]:
    left, bottom, width, height = box
    radius = min(width, height) / 2 - COLUMNS_FROM_WALL
    columns = []
    for index in range(COLUMNS_IN_A_RING):
        dx, dy = unit_step(360 * (index + 0.5) / COLUMNS_IN_A_RING)
        at = (round(left + width / 2 + dx * radius, 2), round(bottom + height / 2 + dy * radius, 2))
        columns.append(PlacedProp(symbol="column", at=at, size=COLUMN_DRAWN))
    return columns
