"""Wards: keyed rooms that are lined with small barred cells, in rows or all round.

A level with no room that can be a ward has its cells along a passage instead. None is locked.
"""

import math

import shapely

from booklet.dice import Dice
from booklet.generate.floorplan import recesses
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.recesses import Lined, Lining, Recess
from booklet.generate.floorplan.site import Habits
from booklet.generate.floorplan.sizes import Footprint
from booklet.generate.floorplan.wings import Wing, lay_out
from booklet.model.plan import CELL_FRONTS, Box, Corridor, Passage, PlacedProp, Plan, box_of
from booklet.model.symbols import symbols

HABITS = Habits(gaps=(0, 0, 0, 0, 1, 1, 2, 3), bend_chance=(1, 12))  # close-built and square
ROOMS_A_WARD = 4.5
MOST_WARDS = 3
CELL = Lining(width=1.54, depth=2, pitch=1.72, fans_out=True)
WING = Lined("spine", Footprint(3, 9, "plain", 0), CELL)

# What a cell holds: the symbol, its size, and how far in and to the right it stands.
BUNK = ("bed", (0.65, 1.1), 1.3, 0.3)
CHAINS = ("chains", (0.8, 0.8), 1.5, 0.0)
BONES = ("bones", (0.8, 0.8), 1.2, 0.0)
FURNISHINGS = ((BUNK, BUNK, None), (CHAINS, BONES, None, None), (BUNK, CHAINS, None, None))

# In squares.
BARS_DEPTH = 0.4
BARS_INSET = 0.1
GATE_DEPTH = 0.9
END_WALL = 0.25  # between a passage of cells and the end of its box
BOOTH_SIZE = (1.6, 1.6)
LEAST_ROUND_A_BOOTH = 7  # across the ward
DESK_SIZE = (1.1, 1.3)


def build(brief: Brief, dice: Dice) -> Walls:
    """It fits any level."""
    most = min(math.ceil(len(brief.footprints) / ROOMS_A_WARD), MOST_WARDS)
    wards = recesses.choose(brief, most, CELL, dice.stream("wards"))
    boxed = recesses.with_room_for(brief, wards, dice)
    wing_sizes = [] if wards else [WING.footprint[:2]]
    layout = lay_out(boxed, wing_sizes, HABITS, dice)
    shapes = {room: footprint.shape for room, footprint in boxed.footprints.items()}
    walls = Walls(layout.outlines, layout.passages, shapes=shapes)
    for room, ward in wards.items():
        _build_ward(walls, brief, room, ward, dice.stream("ward", room))
    for wing in layout.wings:
        is_blind = len(wing.doorways) == 1
        walls.remarks[wing.keeper] = ["cell-block-blind" if is_blind else "cell-block"]
        walls.passages.append(_block(wing, dice.stream("block")))
    return walls


def cell_floors(plan: Plan) -> list[shapely.Polygon]:
    """The floor of each cell of a ward, into which no further way should be cut."""
    floors = []
    for chamber in plan.chambers:
        for prop in chamber.props:
            if prop.symbol in CELL_FRONTS:
                width = prop.size[0]
                floors.append(Recess(prop.at, prop.turn, width, CELL.depth, width).floor())
    return floors


def _build_ward(walls: Walls, brief: Brief, room: int, ward: Lined, dice: Dice) -> None:
    core = ward.core_box(box_of(walls.outlines[room]))
    cells = recesses.line(walls, brief, room, ward, dice)
    fixtures = walls.fixtures[room]
    places = [symbols("props")[prop.symbol].place for prop in brief.draft.room[room].props]
    has_space = ward.core.width >= LEAST_ROUND_A_BOOTH and "centre" not in places
    if has_space and ward.form in ("radial", "court"):
        middle = (core[0] + core[2] / 2, core[1] + core[3] / 2)
        fixtures.append(PlacedProp(symbol="watch-post", at=middle, size=BOOTH_SIZE))
    else:
        post = cells.pop(0)
        fixtures.append(post.prop("watch-desk", DESK_SIZE, post.depth / 2))
    if ward.form == "spine" and ward.core.width == recesses.SPINE_WIDTH:
        fixtures += _gates(core)
    fixtures += _fittings(cells, dice)
    walls.remarks[room] = [f"ward-{ward.form}"]


def _gates(spine: Box) -> list[PlacedProp]:
    """One near each end, in line with a wall between two cells."""
    left, bottom, width, height = spine
    x, y = left + width / 2, bottom + height / 2
    reach = (int(max(width, height) / 2 / CELL.pitch) - 0.5) * CELL.pitch
    poses = [((x, y + reach), 0), ((x, y - reach), 180)]
    if width > height:
        poses = [((x - reach, y), 90), ((x + reach, y), 270)]
    size = (recesses.SPINE_WIDTH, GATE_DEPTH)
    return [PlacedProp(symbol="open-gate", at=at, size=size, turn=turn) for at, turn in poses]


def _fittings(cells: list[Recess], dice: Dice) -> list[PlacedProp]:
    """Bars, of which one set is broken, and something in most cells."""
    broken = dice.choice(cells)
    furnishings = dice.choice(FURNISHINGS)
    fittings = []
    for cell in cells:
        front = "broken-bars" if cell is broken else "cell-front"
        fittings.append(cell.prop(front, (round(cell.width, 2), BARS_DEPTH), BARS_INSET))
        if furnishing := dice.choice(furnishings):
            fittings.append(cell.prop(*furnishing))
    return fittings


def _block(wing: Wing, dice: Dice) -> Passage:
    _, _, width, height = core = WING.core_box(wing.box)
    x, y = wing.centre
    reach = max(width, height) / 2 - END_WALL
    ends = ((x - reach, y), (x + reach, y)) if width > height else ((x, y - reach), (x, y + reach))
    corridors = [*wing.approaches, Corridor(points=ends, width=recesses.SPINE_WIDTH)]
    corridors += [Corridor(points=(mouth, wing.centre)) for mouth in wing.mouths.values()]
    cells = []
    for cell in WING.recesses(wing.box):
        if cell.point(cell.depth) not in wing.mouths.values():
            cells.append(cell)
            points = (cell.point(-recesses.ROOT), cell.point(cell.depth))
            corridors.append(Corridor(points=points, width=cell.width))
    post = cells.pop(0)
    props = [post.prop("watch-desk", DESK_SIZE, post.depth / 2), *_gates(core)]
    props += _fittings(cells, dice)
    return Passage(doorways=wing.doorways, corridors=tuple(corridors), props=tuple(props))
