"""The processional style and the vault, and the plain style that they fall back on."""

from itertools import combinations, product

import pytest
import shapely
from shapely import affinity

from booklet import api
from booklet.dice import Dice
from booklet.generate.draft import Draft, WantedProp
from booklet.generate.floorplan import naves
from booklet.generate.floorplan.planner import plan_level
from booklet.generate.story import styles
from booklet.model import shapes
from booklet.model.plan_checks import map_faults

GRAPHS = {
    "pair": [(1, 2)],
    "line": [(1, 2), (2, 3), (3, 4)],
    "loop": [(1, 2), (2, 3), (3, 4), (1, 4)],
    "wings": [(1, 2), (2, 3), (2, 4), (2, 5), (5, 6)],
    "hub": [(1, 2), (2, 3), (2, 4), (2, 5), (2, 6), (6, 7)],
    "loops": [(1, 2), (2, 3), (3, 4), (1, 5), (5, 6), (6, 3), (6, 7), (7, 8), (8, 4), (8, 9)],
}
STYLES = ["processional", "vault", None]


def planned(style, pairs, seed=0, given=None, secret=None):
    """`given` are the shapes that rooms' words tell of, and `secret` is one of the pairs."""
    draft = Draft()
    draft.add_rooms(max(map(max, pairs)), level=1)
    draft.level[1].style = style
    for room in draft.room.values():
        room.size = "medium"
        room.props.append(WantedProp("table"))
    for number, shape in (given or {}).items():
        draft.room[number].shape = shape
        draft.room[number].keeps_shape = True
    for pair in pairs:
        draft.join(*pair).secret = pair == secret
    return plan_level(draft, 1, Dice("styled", seed)).plan


def floors(plan):
    return {chamber.room: shapes.room_floor(chamber) for chamber in plan.chambers}


def stray_contacts(plan):
    """The floors that overlap, or that come close with no doorway between them."""
    rooms = floors(plan)
    shared = [set(passage.rooms) for passage in plan.passages if not passage.legs]
    for (a, one), (b, other) in combinations(rooms.items(), 2):
        if shapes.overlap(one, other) or (one.distance(other) < 0.9 and {a, b} not in shared):
            yield a, b
    corridors = [(way.rooms, shapes.corridor_floor(way.legs)) for way in plan.passages if way.legs]
    for joined, floor in corridors:
        for number, room in rooms.items():
            if number not in joined and floor.distance(room) < 0.9:
                yield joined, number
    for (a, one), (b, other) in combinations(corridors, 2):
        if one.distance(other) < 0.9:
            yield a, b


@pytest.mark.parametrize("graph", GRAPHS)
@pytest.mark.parametrize("style", STYLES)
def test_any_links_are_built_in_the_style_and_nothing_strays(style, graph):
    for seed in range(2):
        plan = planned(style, GRAPHS[graph], seed)
        assert plan.style == style
        assert not list(stray_contacts(plan))
        for pair in GRAPHS[graph]:
            assert sum(set(pair) <= set(passage.rooms) for passage in plan.passages) == 1


def test_an_axis_is_broad_and_mirrored_and_ends_at_the_heart():
    plan = planned("processional", GRAPHS["line"])
    rooms = floors(plan)
    axis = rooms[1].centroid.y
    for floor in rooms.values():
        mirrored = affinity.scale(floor, 1, -1, origin=(0, axis))
        assert floor.symmetric_difference(mirrored).area < 0.1
    assert sorted(rooms, key=lambda room: rooms[room].centroid.x) == [1, 2, 3, 4]
    assert all(passage.legs[0].width == 3 for passage in plan.passages)


@pytest.mark.parametrize("form", naves.LEAST)
def test_every_order_of_nave_has_sound_walls_that_hold_its_fixtures(form):
    for head, apse, ambulatory in product(set(naves.HEADS), ("E", "W", None), (True, False)):
        order = naves.Order(form, head, 3, True, ambulatory)
        for floor in (20, 130):
            nave = naves.measure(form, apse, floor, order)
            box = (0, 0, nave.length, nave.height)
            walls = shapely.Polygon(nave.outline(box))
            assert walls.is_valid
            assert walls.bounds == box
            assert all(shapely.contains_xy(walls, *prop.at) for prop in nave.fixtures(box))


def test_naves_differ_from_seed_to_seed_and_every_sanctum_has_an_altar():
    plans = [planned("processional", GRAPHS["pair"], seed) for seed in range(8)]
    assert len({len(plan.chambers[0].outline) for plan in plans}) >= 4
    for plan in plans:
        assert any(prop.symbol.endswith("altar") for prop in plan.chambers[1].props)


def test_an_axis_does_not_run_up_to_a_secret_door():
    plan = planned("processional", GRAPHS["line"], secret=(3, 4))
    (hidden,) = [passage for passage in plan.passages if passage.rooms == (3, 4)]
    assert hidden.doorways[0].side in "NS"
    assert hidden.doorways[0].width == 1


def test_the_rooms_before_a_strongroom_are_rings_round_it():
    rooms = floors(planned("vault", GRAPHS["line"]))
    assert shapely.Polygon(rooms[2].interiors[0]).contains(rooms[3])
    assert shapely.Polygon(rooms[3].interiors[0]).contains(rooms[4])
    assert shapely.Polygon(rooms[3].interiors[0]).convex_hull.exterior.distance(rooms[4]) > 1.9


def test_corridors_ring_a_strongroom_if_the_room_before_it_must_keep_its_shape():
    plan = planned("vault", GRAPHS["line"], given={3: "cave"})
    (approach,) = [passage for passage in plan.passages if 4 in passage.rooms]
    floor = shapes.corridor_floor(approach.legs)
    assert floor.interiors
    assert {prop.symbol for prop in approach.props} == {"statue", "open-gate"}
    assert shapely.Polygon(floor.exterior).contains(floors(plan)[4])
    assert {chamber.room: chamber.shape for chamber in plan.chambers}[3] == "cave"


def test_no_ring_is_built_round_a_secret_room():
    plan = planned("vault", GRAPHS["line"], secret=(3, 4))
    rooms = floors(plan)
    (hidden,) = [passage for passage in plan.passages if 4 in passage.rooms]
    assert len(hidden.legs) <= 3
    assert not shapely.Polygon(rooms[3].exterior).contains(rooms[4])


@pytest.mark.parametrize("style", ["processional", "vault"])
def test_rolled_dungeons_have_sound_maps(style, monkeypatch):
    monkeypatch.setattr(styles, "named_by", lambda context, causes: (style,))
    dungeons = [api.roll("crypt", f"styled{seed}") for seed in range(4)]
    dungeons += [api.roll(kind, "styled") for kind in ("dungeon", "depths")]
    for dungeon in dungeons:
        assert next(map_faults(dungeon), None) is None
        assert dungeon.rises or style in {level.plan.style for level in dungeon.levels}


def test_a_door_has_ids_if_the_rings_join_its_two_rooms_as_well():
    plan = planned("vault", [(1, 2), (2, 3), (1, 3)])
    (rings,) = [passage for passage in plan.passages if len(passage.doorways) == 3]
    (door,) = [passage for passage in plan.passages if set(passage.rooms) == {*rings.rooms[:2]}]
    assert all(doorway.id for doorway in door.doorways)
