"""Rivers, chasms and the like: where they lie, what the key says, and where they lead."""

import json
from itertools import pairwise

import pytest
import shapely
from samples import many, markdown

from booklet import api
from booklet.dice import Dice
from booklet.errors import UserError
from booklet.generate.floorplan.terrain.course import Survey
from booklet.generate.floorplan.terrain.ground import Ground
from booklet.generate.floorplan.terrain.tails import Tails
from booklet.model import graph, saved, shapes
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.exits import exits
from booklet.systems.wording import Wording

DUNGEONS = [it for it in many(40) if it.kind in ("dungeon", "depths", "crypt")]
CROSSED = [
    (dungeon, level, terrain)
    for dungeon in DUNGEONS
    for level in dungeon.levels
    for terrain in level.terrain
    if terrain.mouths
]
BRIDGES = ("footbridge", "stepping-stones", "ford")
OWN_ROW = """
[[terrain]]
name = "treacle"
drawn_as = "mire"
toll = "Each wader takes {{ damage('1d4') }}."
crossings = [{ text = "Treacle oozes here." }]
"""


def test_at_least_half_have_some_and_it_crosses_three_rooms():
    assert len(CROSSED) >= len(DUNGEONS) / 2
    assert len({terrain.name for _, _, terrain in CROSSED}) >= 6
    for dungeon, level, terrain in CROSSED:
        area = shapes.terrain_area(terrain)
        chambers = level.plan.chambers
        reached = {it.room for it in chambers if shapes.overlap(area, shapes.room_floor(it))}
        assert reached == set(terrain.rooms), dungeon.seed
        assert len(reached) >= 3


def must_stay_dry(prop, room, dungeon):
    """A flood covers what is hidden, or its shore would show the players where that is."""
    secret_ways = [{link.source, link.target} for link in dungeon.links if link.secret]
    is_hidden = prop.secret or prop.symbol == "person" or {room, prop.to} in secret_ways
    return not is_hidden and prop.symbol not in ("column", "statue")


def test_a_course_starts_and_ends_in_the_rock():
    ends_seen = 0
    for _, level, terrain in CROSSED[:6]:
        ground = Ground(level.plan, is_walled_in=False)
        built = shapely.union_all([*ground.floor.values(), ground.corridors])
        courses = Survey(ground, {}, Dice("tails")).courses(list(terrain.rooms))
        for course in filter(None, map(Tails(ground).added_to, courses[:10])):
            ends = shapely.points([course.spots[0], course.spots[-1]])
            assert (shapely.distance(built, ends) >= 0.5).all()
            ends_seen += 2
    assert ends_seen


def test_a_flood_fills_most_of_some_room():
    shares = []
    for _, level, terrain in CROSSED:
        if terrain.name == "flood":
            area = shapes.terrain_area(terrain)
            floors = map(shapes.room_floor, level.plan.chambers)
            shares.append(max((area & floor).area / floor.area for floor in floors))
    assert min(shares) > 0.5


def test_it_keeps_clear_of_doorways_and_props():
    for dungeon, level, terrain in CROSSED:
        points = [door.at for passage in level.plan.passages for door in passage.doorways]
        for chamber in level.plan.chambers:
            props = [prop for prop in chamber.props if prop.symbol not in BRIDGES]
            if terrain.name == "flood":
                props = [prop for prop in props if must_stay_dry(prop, chamber.room, dungeon)]
            points += [prop.at for prop in props]
        area = shapes.terrain_area(terrain)
        assert not shapely.intersects_xy(area, points).any(), dungeon.seed


def test_each_room_tells_of_it_and_has_it_among_its_exits():
    for dungeon, _, terrain in CROSSED:
        ways = exits(dungeon)
        for room in terrain.rooms:
            look = dungeon.room[room].look.lower()
            assert terrain.name in look, dungeon.seed
        for pair in pairwise(terrain.rooms):
            for here, there in (pair, pair[::-1]):
                (way,) = (it for it in ways[here] if it.to == there and it.along)
                assert way.link.added
                assert way.direction not in ("up", "down", "")


def test_it_passes_no_lock_and_enters_no_hidden_room():
    for dungeon, level, terrain in CROSSED:
        unlocked = []
        for link in dungeon.links:
            if link.kind in ON_THE_LEVEL and not (link.secret or link.key_room):
                unlocked.append((link.source, link.target))
        reached = graph.walk(terrain.rooms[0], graph.both_ways(unlocked))
        assert set(terrain.rooms) <= set(reached), dungeon.seed
        assert dungeon.hidden_rooms(level.number).isdisjoint(terrain.rooms)


def test_it_suits_the_place():
    for dungeon, _, terrain in CROSSED:
        if dungeon.rises:
            assert terrain.kind not in ("water", "rift", "lava")
        if terrain.kind == "lava":
            assert dungeon.story.aesthetic == "burnt"


@pytest.mark.parametrize("edition", ["referee", "solo"])
def test_the_price_is_printed_once(edition):
    dungeon, _, terrain = CROSSED[0]
    assert markdown(dungeon, edition=edition).count(f"**The {terrain.name}.**") == 1


def test_a_file_without_one_of_its_links_is_refused(tmp_path):
    written = json.loads(saved.as_file(CROSSED[0][0]))
    written["links"] = [link for link in written["links"] if link["kind"] != "terrain"]
    file = tmp_path / "edited.json"
    file.write_text(json.dumps(written), encoding="utf-8")
    with pytest.raises(UserError, match="Put the link back"):
        saved.load(file)


def test_a_users_row_comes_first(tmp_path):
    file = tmp_path / "terrain.toml"
    file.write_text(OWN_ROW, encoding="utf-8")
    for seed in range(20):
        dungeon = api.roll("crypt", str(seed), tables=[file])
        for terrain in (it for level in dungeon.levels for it in level.terrain if it.mouths):
            assert Wording(dungeon).say(terrain.price) == "Each wader takes 1d4 damage."
            assert "Treacle oozes here." in dungeon.room[terrain.rooms[0]].look
            return
    pytest.fail("no crypt had any terrain")
