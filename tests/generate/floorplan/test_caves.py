"""The styles that are cut from living rock: caves, and built levels that are broken into."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely

from booklet.dice import Dice
from booklet.generate.draft import Draft, WantedProp
from booklet.generate.floorplan import rough
from booklet.generate.floorplan.planner import plan_level
from booklet.generate.floorplan.styles import broken_into, plain
from booklet.model import shapes

GRAPHS = (
    [],
    [(1, 2), (2, 3), (3, 4)],
    [(1, 2), (2, 3), (1, 3)],
    [(1, room) for room in range(2, 7)],
    [(1, 2), (2, 3), (3, 4), (1, 4), (4, 5), (5, 6), (6, 7), (5, 7), (7, 8), (2, 9)],
)
SHAPES = ("plain", "hall", "round", "long", "cross", "apse", "cave", "niches", "octagon")


def planned(style, pairs, seed, secret=()):
    draft = Draft()
    draft.add_rooms(max(map(max, pairs), default=1), level=1)
    draft.level[1].style = style
    for number, room in draft.room.items():
        room.shape = SHAPES[(number + seed) % len(SHAPES)]
        room.props.append(WantedProp("table"))
    for pair in pairs:
        draft.join(*pair).secret = pair in secret
    plan, remarks = plan_level(draft, 1, Dice("rock", seed))
    assert plan.style == style
    return plan, remarks


def levels_of(style):
    return [(pairs, *planned(style, pairs, seed)) for pairs in GRAPHS for seed in range(3)]


@pytest.fixture(scope="module")
def caves():
    return levels_of("cave")


@pytest.fixture(scope="module")
def broken():
    return levels_of("broken-into")


def floors(plan):
    return {chamber.room: shapes.room_floor(chamber) for chamber in plan.chambers}


def test_a_cave_has_one_throat_for_each_link_and_rock_between_all_else(caves):
    for pairs, plan, _ in caves:
        assert {passage.rooms for passage in plan.passages} == {(1, None), *pairs}
        rooms = floors(plan)
        throats = {each.rooms: shapes.corridor_floor(each.legs) for each in plan.passages}
        for group in (rooms, throats):
            for one, other in combinations(group.values(), 2):
                assert one.distance(other) > 1
        for joined, throat in throats.items():
            for number, room in rooms.items():
                assert throat.intersects(room) if number in joined else throat.distance(room) > 1


def test_a_cave_has_no_straight_wall(caves):
    for _, plan, _ in caves:
        walls = [chamber.outline for chamber in plan.chambers]
        walls += [passage.corridors[0].outline for passage in plan.passages]
        for wall in walls:
            corners = shapely.LineString(wall).simplify(0.02).coords
            assert max(math.dist(*ends) for ends in pairwise(corners)) < 4


def test_the_key_tells_of_each_pool_and_ledge(caves):
    seen = set()
    for _, plan, remarks in caves:
        for chamber in plan.chambers:
            drawn = ["cave-pool" for prop in chamber.props if prop.symbol == "rock-pool"]
            drawn += ["cave-ledge" for _ in chamber.tiers]
            assert remarks.get(chamber.room, []) == drawn
            seen.update(drawn, ["column" for _ in chamber.holes])
    assert seen == {"cave-pool", "cave-ledge", "column"}


def test_every_prop_stands_on_the_floor(caves, broken):
    for _, plan, _ in caves + broken:
        for chamber in plan.chambers:
            floor = shapes.room_floor(chamber)
            assert floor.is_valid
            assert all(floor.intersects(shapely.Point(prop.at)) for prop in chamber.props)


def is_broken(room, remarks):
    return any(remark.startswith("broken-by") for remark in remarks.get(room, ()))


def test_what_breaks_in_gives_no_way_between_rooms(broken):
    for _, plan, remarks in broken:
        rooms = floors(plan)
        bitten = [chamber for chamber in plan.chambers if is_broken(chamber.room, remarks)]
        assert any(prop.symbol == "rubble" for chamber in bitten for prop in chamber.props)
        for one, other in combinations(rooms.values(), 2):
            assert not shapes.overlap(one, other)
        for passage in plan.passages:
            corridor = shapes.corridor_floor(passage.legs)
            for chamber in bitten:
                assert chamber.room in passage.rooms or not corridor.intersects(rooms[chamber.room])


def test_what_breaks_in_keeps_clear_of_secret_rooms(monkeypatch):
    monkeypatch.setattr(broken_into, "BUILDERS", dict.fromkeys(broken_into.BUILDERS, plain.build))
    for seed in range(10):
        _, remarks = planned("broken-into", GRAPHS[1], seed, secret=[(2, 3)])
        assert is_broken(1, remarks) or is_broken(2, remarks)
        assert not is_broken(3, remarks)
        assert not is_broken(4, remarks)


def test_a_caverns_size_tells_how_much_floor_it_has(caves):
    for _, plan, _ in caves:
        for chamber in plan.chambers:
            floor = shapely.Polygon(chamber.outline)
            assert math.prod(chamber.size) == pytest.approx(floor.area, rel=0.25)


def test_a_rooms_size_leaves_out_what_has_broken_in(broken):
    rooms = [
        it for _, plan, remarks in broken for it in plan.chambers if is_broken(it.room, remarks)
    ]
    assert rooms
    for chamber in rooms:
        assert math.prod(chamber.size) <= math.prod(chamber.box[2:])
    assert any(2 * math.prod(it.size) < math.prod(it.box[2:]) for it in rooms)


def test_a_wall_that_doubles_back_along_itself_is_mended():
    corners = [(7.68, 0.8), (7.89, 1.22), (7.47, 0.38), (7.75, 0.94), (7.75, 0.66), (7.47, 0.66)]
    floor = rough.mended(np.array(corners))
    assert floor.is_valid
    assert floor.area > 0


def test_a_corner_that_lies_on_a_wall_is_mended_so_that_its_plan_can_be_moved():
    # The fourth corner is exactly on the wall from the fifth to the sixth, but for rounding.
    corners = [(-13.55, 4.82), (-11.17, 4.07), (-11.02, 4.55), (-11.32, 4.33), (-11.34, 4.24)]
    corners += [(-11.2, 4.87), (-9.86, 6.25), (-10.71, 7.11)]
    for start in range(20):
        shape = rough.mended(np.array(corners) + start)
        for step in range(20):
            assert shapely.Polygon((rough.ring_of(shape) + step).round(2)).is_valid
