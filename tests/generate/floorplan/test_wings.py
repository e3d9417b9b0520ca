"""Catacombs and cell blocks, with their lined rooms and their wings."""

from itertools import combinations

import pytest
import shapely

from booklet.dice import Dice
from booklet.generate.draft import Draft
from booklet.generate.floorplan import mouths
from booklet.generate.floorplan.planner import plan_level
from booklet.generate.floorplan.styles import catacomb, cell_block
from booklet.model import shapes
from booklet.model.connections import doorway_pairs

STYLES = ("catacomb", "cell-block")
GRAPHS = {
    "one room": [],
    "row": [(1, 2), (2, 3), (3, 4)],
    "triangle": [(1, 2), (2, 3), (1, 3)],
    "star": [(1, room) for room in range(2, 8)],
    "loops": [(1, 2), (2, 3), (3, 4), (1, 4), (4, 5), (5, 6), (6, 7), (5, 7), (7, 8), (2, 9)],
}


def planned(style, pairs, seed=0, secret=(), locked=(), shape=None):
    draft = Draft()
    draft.add_rooms(max(map(max, pairs), default=1), level=1)
    draft.level[1].style = style
    for room in draft.room.values():
        room.shape = shape or room.shape
        room.keeps_shape = bool(shape)
    for pair in pairs:
        link = draft.join(*pair)
        link.secret = pair in secret
        if pair in locked:
            link.key_room = 1
    return plan_level(draft, 1, Dice("wings", seed))


@pytest.fixture(scope="module", params=STYLES)
def levels(request):
    made = []
    for pairs in GRAPHS.values():
        made += [(pairs, *planned(request.param, pairs, seed)) for seed in range(4)]
    return made


def test_each_link_has_one_way_and_no_way_gets_past_a_keeper(levels):
    for pairs, plan, remarks in levels:
        ways = doorway_pairs(plan)
        assert all(len(ways[pair]) == 1 for pair in pairs)
        for passage in plan.passages:
            keeper, *others = passage.rooms
            if len(others) > 1:
                assert keeper in remarks
                assert all((keeper, room) in pairs for room in others)


def test_a_passage_is_one_floor_that_meets_nothing_but_its_own_rooms(levels):
    for _, plan, _ in levels:
        floors = []
        for passage in [passage for passage in plan.passages if passage.legs]:
            floor = shapes.corridor_floor(passage.legs)
            assert floor.geom_type == "Polygon"
            floors.append(floor)
            for chamber in plan.chambers:
                room = shapes.room_floor(chamber)
                assert not shapes.overlap(floor, room)
                assert chamber.room in passage.rooms or floor.distance(room) > 0.4
        assert all(one.distance(other) > 0.4 for one, other in combinations(floors, 2))


@pytest.mark.parametrize("name", GRAPHS)
def test_cells_and_a_post_are_part_of_a_keyed_room_whose_entry_is_told(name):
    plan, remarks = planned("cell-block", GRAPHS[name])
    wards = [chamber for chamber in plan.chambers if chamber.props]
    assert plan.style == "cell-block"
    assert wards
    for ward in wards:
        drawn = [prop.symbol for prop in ward.props]
        assert drawn.count("cell-front") >= 2
        assert drawn.count("broken-bars") == 1
        assert drawn.count("watch-post") + drawn.count("watch-desk") == 1
        assert remarks[ward.room][0].startswith("ward")
        floor = shapes.room_floor(ward)
        assert all(floor.contains(shapely.Point(prop.at)) for prop in ward.props)


def test_cells_line_a_passage_if_no_room_can_be_a_ward():
    plan, remarks = planned("cell-block", GRAPHS["row"], shape="cave")
    (block,) = [passage for passage in plan.passages if passage.props]
    floor = shapes.corridor_floor(block.legs)
    assert [prop.symbol for prop in block.props].count("cell-front") >= 6
    assert all(floor.contains(shapely.Point(prop.at)) for prop in block.props)
    assert remarks[block.rooms[0]] == ["cell-block"]


def test_a_secret_door_leaves_no_gap_in_a_row_of_cells():
    for seed in range(6):
        plan, _ = planned("cell-block", [(1, 2)], seed, secret=[(1, 2)])
        (ward,) = [chamber for chamber in plan.chambers if chamber.props]
        (hidden,) = [passage for passage in plan.passages if None not in passage.rooms]
        door = hidden.doorways[hidden.rooms.index(ward.room)]
        left, bottom, width, height = ward.box
        assert door.at[0] in (left, left + width) or door.at[1] in (bottom, bottom + height)


@pytest.mark.parametrize("name", GRAPHS)
def test_a_catacomb_has_niches_in_its_galleries_and_in_a_keyed_room(name):
    plan, remarks = planned("catacomb", GRAPHS[name])
    widths = [leg.width for passage in plan.passages for leg in passage.legs]
    assert plan.style == "catacomb"
    assert set(widths) == {1, catacomb.NICHE_WIDTH}
    assert any("burial-niches" in phrases for phrases in remarks.values())


@pytest.mark.parametrize("style", STYLES)
def test_a_secret_or_locked_way_keeps_a_passage_to_itself(style):
    plan, _ = planned(style, GRAPHS["star"], secret=[(1, 2)], locked=[(1, 3)], shape="cave")
    ways = doorway_pairs(plan)
    assert len(ways[1, 2][0].passage.doorways) == 2
    assert len(ways[1, 3][0].passage.doorways) == 2
    assert max(len(passage.doorways) for passage in plan.passages) == 4


@pytest.mark.parametrize("style", STYLES)
def test_a_further_way_can_branch_only_from_a_line_that_leads_to_the_doors(style):
    plan, _ = planned(style, GRAPHS["row"], shape="cave")
    wing = max(plan.passages, key=lambda passage: len(passage.legs))
    recesses = (catacomb.NICHE_WIDTH, cell_block.CELL.width)
    lips = {mouth.lip for mouth in mouths.of_passage(wing, 1)}
    assert lips
    assert lips.isdisjoint(width / 2 for width in recesses)
