from functools import cache
from itertools import combinations, permutations
from typing import get_args
from unittest import mock

import pytest
import shapely

from booklet import api
from booklet.dice import Dice
from booklet.errors import UserError
from booklet.generate.draft import Draft, WantedProp
from booklet.generate.floorplan import arrangement, building, planner
from booklet.generate.floorplan.outlines import trace
from booklet.generate.floorplan.planner import plan_level
from booklet.generate.floorplan.styles import plain
from booklet.model.base import Shape
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.exits import exits
from booklet.model.plan import STEP

KINDS = ("dungeon", "crypt", "depths")


def in_the_plain_style(brief, style, dice):
    return plain.build(brief, dice), None


@cache
def dungeons():
    """Each style has tests of its own. These hold the plain one to its stricter rules."""
    with (
        mock.patch.object(planner, "_walls", in_the_plain_style),
        mock.patch.object(building, "add_further_ways"),
    ):
        return [api.roll(kind, str(seed)) for kind in KINDS for seed in range(41)]


def plans():
    return [(dungeon, level.plan) for dungeon in dungeons() for level in dungeon.levels]


def planned(pairs, shape, seed):
    """The plan of any graph. Room 2 has the shape given, and the others are plain."""
    draft = Draft()
    draft.add_rooms(max(map(max, pairs)), level=1)
    draft.room[2].shape = shape
    draft.room[2].props += [WantedProp("statue"), WantedProp("table")]
    for source, target in pairs:
        draft.join(source, target)
    return plan_level(draft, 1, Dice("graph", shape, seed)).plan


def hub(doors):
    """Room 2 is joined to every other, and there is one loop."""
    return [(1, 2), *((2, room) for room in range(3, doors + 2)), (3, 4)]


HUBS = [(doors, planned(hub(doors), shape, 0)) for doors in (5, 7, 10) for shape in get_args(Shape)]


def all_plans():
    return [plan for _, plan in plans() + HUBS]


def floors(plan):
    return {chamber.room: shapely.Polygon(chamber.outline) for chamber in plan.chambers}


def corridors(plan):
    """Each passage that is more than a shared door, with its floor."""
    found = []
    for passage in plan.passages:
        if passage.legs:
            centre_line = shapely.LineString(
                [passage.legs[0].start, *(leg.end for leg in passage.legs)]
            )
            found.append((passage, centre_line.buffer(0.5, cap_style="flat", join_style="mitre")))
    return found


def doors(plan):
    """Each doorway that is in a room, with the room that it leads to."""
    for passage in plan.passages:
        for near, far in permutations(passage.doorways, 2):
            if near.room:
                yield near, far.room


def box(at, size):
    x, y = at
    width, height = size
    return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def test_a_plan_joins_exactly_the_rooms_that_the_graph_joins():
    for dungeon in dungeons():
        drawn = []
        for level in dungeon.levels:
            drawn += [passage.rooms for passage in level.plan.passages]
        linked = [(link.source, link.target) for link in dungeon.links if link.kind in ON_THE_LEVEL]
        assert sorted(drawn, key=str) == sorted([(dungeon.entrance, None), *linked], key=str)


def test_rooms_do_not_overlap_and_touch_only_where_they_share_a_door():
    for plan in all_plans():
        shared = [set(passage.rooms) for passage in plan.passages if not passage.legs]
        for (a, first), (b, second) in combinations(floors(plan).items(), 2):
            assert first.is_valid
            assert first.intersection(second).area == 0
            assert first.distance(second) > 0.999 or {a, b} in shared


def test_a_corridor_meets_its_own_rooms_and_nothing_else():
    for _, plan in plans():
        rooms = floors(plan)
        for passage, floor in corridors(plan):
            for number, room in rooms.items():
                assert floor.intersection(room).area < 0.01
                if number in passage.rooms:
                    assert floor.distance(room) < 0.15
                else:
                    assert floor.distance(room) > 0.999
        for (_, first), (_, second) in combinations(corridors(plan), 2):
            assert first.distance(second) > 0.999


def test_a_room_can_have_more_doors_than_walls():
    for count, plan in HUBS:
        rooms = floors(plan)
        assert sorted(passage.rooms for passage in plan.passages[1:]) == sorted(hub(count))
        for doorway, _ in doors(plan):
            assert rooms[doorway.room].boundary.distance(shapely.Point(doorway.at)) < 0.01
            assert rooms[doorway.room].contains(shapely.Point(doorway.ahead(-0.5)))
        for passage, floor in corridors(plan):
            for number, room in rooms.items():
                if number in passage.rooms:
                    assert floor.intersection(room).area < 0.4  # a corner, on a slanting wall
                else:
                    assert floor.distance(room) > 0.999
        for (_, first), (_, second) in combinations(corridors(plan), 2):
            assert first.distance(second) > 0.999


def test_links_that_would_have_to_cross_are_refused(monkeypatch):
    monkeypatch.setattr(arrangement, "MOST_ATTEMPTS", 20)
    with pytest.raises(UserError, match="Take out a link"):
        planned(list(combinations(range(1, 6), 2)), "plain", 0)


def test_each_prop_lies_in_its_room_and_blocks_no_door_or_other_prop():
    for plan in all_plans():
        for chamber in plan.chambers:
            spaces = [box(prop.at, prop.footprint) for prop in chamber.props]
            room = shapely.Polygon(chamber.outline).buffer(0.08)
            assert all(room.contains(space) for space in spaces)
            for (one, a), (other, b) in combinations(zip(chamber.props, spaces, strict=True), 2):
                # The upright boxes round slanting rails overlap, where the rails only meet.
                is_a_track = one.symbol == other.symbol == "rails"
                assert is_a_track or a.intersection(b).area < 0.06
            for doorway, _ in doors(plan):
                if doorway.room == chamber.room:
                    inside = box(doorway.ahead(-0.5), (0.98, 0.98))
                    assert all(space.intersection(inside).area < 0.06 for space in spaces)


def test_each_compass_point_in_the_text_is_the_wall_that_the_door_is_in():
    for dungeon, plan in plans():
        rooms = floors(plan)
        all_exits = exits(dungeon)
        compass_exits = {}
        for room in rooms:
            by_doors = [way for way in all_exits[room] if not way.along]
            compass_exits[room] = [way for way in by_doors if way.direction in STEP]
            directions = [way.direction for way in compass_exits[room]]
            assert len(directions) == len(set(directions))
        for doorway, beyond in doors(plan):
            room = doorway.room
            x, y = doorway.at
            (way,) = [way for way in compass_exits[room] if way.to == beyond]
            left, bottom, right, top = rooms[room].bounds
            distance_to_wall = {"N": y - top, "S": y - bottom, "E": x - right, "W": x - left}
            assert distance_to_wall[way.direction] == 0


def test_plans_are_varied():
    chambers = [chamber for _, plan in plans() for chamber in plan.chambers]
    assert len({chamber.shape for chamber in chambers}) == 9
    assert len({prop.symbol for chamber in chambers for prop in chamber.props}) > 60
    areas = [chamber.box[2] * chamber.box[3] for chamber in chambers]
    assert max(areas) > 7 * min(areas)
    assert {len(passage.legs) for _, plan in plans() for passage in plan.passages} == {0, 1, 2, 3}


def test_no_cave_wall_crosses_itself():
    for n in range(600):
        outline = trace("cave", (0, 0, 5 + 2 * (n % 3), 5 + 2 * (n % 4)), [], Dice("cave", n))
        assert shapely.Polygon(outline).is_valid, n
