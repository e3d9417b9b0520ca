"""The hand-made level in print. Maps are read back from their pixels, and keys from their text."""

import io
import re
from functools import cache

import hand_made
import numpy as np
import pytest
from hand_made import E, N, S, doorway, link, passage
from PIL import Image
from samples import markdown, text_of

from booklet.inputs.settings import Settings
from booklet.jobs import export, make
from booklet.render import printing
from booklet.render.drawing import maps, tiles, views

PIXELS = 40
DUNGEON = hand_made.opened(hand_made.written())


def picture(dungeon, reader):
    """A function that gives the share of ink near a point of the plan."""
    png = export.maps(dungeon, "png", PIXELS, None)[f"-level-1-{reader}.png"]
    ink = np.asarray(Image.open(io.BytesIO(png)).convert("L"))[::-1] < 128
    left, bottom = np.floor(maps.of_level(dungeon, 1, reader == "players").corner) - export.BORDER

    def ink_at(x, y, reach=0.05):
        columns = slice(round((x - reach - left) * PIXELS), round((x + reach - left) * PIXELS))
        rows = slice(round((y - reach - bottom) * PIXELS), round((y + reach - bottom) * PIXELS))
        return ink[rows, columns].mean()

    return ink_at


@cache
def ink_for(reader):
    return picture(DUNGEON, reader)


def exits_in_key(dungeon, room):
    """Each exit as its compass point, where it leads, and how it is told from its like."""
    entry = markdown(dungeon).partition(f"\n### {room} ")[2].partition("\n#")[0]
    line = entry.replace("*", "").replace("\xa0", " ").strip().splitlines()[-1]
    found = []
    for phrase in line.split(" · "):
        way = re.match(r"([NESW]+) (secret )?\w+ to (\d+)", phrase)
        if way:
            which = re.findall(r"(?:on|in) the (?:left|middle|right)(?=[;)])|\w+ fork", phrase)
            found.append(" ".join([way[1], way[3], *(way[2] or "").split(), *which]))
    return found


@pytest.mark.parametrize(
    ("room", "wanted"),
    [
        (1, ["E 2", "SE 8"]),
        (2, [
            "N 3 on the left", "N 4 on the right", "N 5 secret",
            "E 6 left fork", "E 7 right fork", "S 8", "W 1",
        ]),
        (4, ["S 8 on the left", "S 2 on the right"]),
        (6, ["W 7 left fork", "W 2 right fork", "W 9 secret"]),
        (8, ["N 2 on the left", "N 4 on the right", "NW 1"]),
    ],
)  # fmt: skip
def test_the_key_tells_every_exit_from_the_others(room, wanted):
    assert exits_in_key(DUNGEON, room) == wanted


def test_a_hidden_door_is_not_counted_among_those_in_sight():
    written = hand_made.written()
    for each in written["links"]:
        each["secret"] = (each["from"], each["to"]) == (2, 4)
    in_north_wall = exits_in_key(hand_made.opened(written), 2)[:3]
    assert in_north_wall == ["N 3 on the left", "N 4 secret", "N 5 on the right"]


def test_two_ways_between_the_same_rooms_are_each_their_own_link():
    written = hand_made.written()
    passages = written["levels"][0]["plan"]["passages"]
    passages.append(passage(doorway(2, 11.5, 6, N, id="new"), doorway(3, 11.5, 9, S, id="far")))
    for each, id in zip(passages[3]["doorways"], ("old", "arch"), strict=True):
        each["id"] = id
    written["links"][2]["doorways"] = ["old", "arch"]
    written["links"].append(link(2, 3, secret=True, doorways=["new", "far"]))
    dungeon = hand_made.opened(written)
    assert exits_in_key(dungeon, 2)[:2] == ["N 3 on the left", "N 3 secret on the left"]
    assert picture(dungeon, "players")(11.5, 6) == 1


def test_a_corridor_can_lead_back_into_the_room_that_it_left():
    written = hand_made.written()
    ends = (doorway(7, 28, -4.5, E, id="out"), doorway(7, 26.5, -9, S, id="back"))
    points = [[28, -4.5], [29.5, -4.5], [29.5, -10.5], [26.5, -10.5], [26.5, -9]]
    written["levels"][0]["plan"]["passages"].append(passage(*ends, corridors=[{"points": points}]))
    written["links"].append(link(7, 7, doorways=["out", "back"]))
    assert exits_in_key(hand_made.opened(written), 7)[2:] == ["E 7", "S 7"]


@pytest.mark.parametrize("reader", ["referee", "players"])
def test_the_map_is_open_where_the_key_has_a_way_and_walled_beside_it(reader):
    ink_at = ink_for(reader)
    open_floor = {
        "the slanting corridor's mouth": (3.5, 0),
        "its middle": (6.75, -3.25),
        "the wide doorway": (9, 1.4),
        "the junction": (22.5, 2),
        "the bridge, over the hall's wall": (16.5, 6),
        "the stream, through a shared wall": (11.5, -1),
    }
    walls = {
        "the slanting corridor's side": (7.1, -2.9),
        "the wide corridor's side": (7, 4),
        "beside the narrow door into it": (5, 3.5),
        "the shared wall": (13.5, -1),
        "the pillar": (25, -6),
    }
    assert [name for name, at in open_floor.items() if ink_at(*at) > 0.5] == []
    assert [name for name, at in walls.items() if ink_at(*at) < 0.9] == []


def test_terrain_and_heights_have_edges():
    ink_at = ink_for("referee")
    edges = {"a bank": (10.78, 1.5), "the gallery": (30, 1.5), "the bridge": (17, 1.5)}
    assert [name for name, at in edges.items() if ink_at(*at, reach=0.1) < 0.25] == []


def test_a_secret_branch_is_wall_to_players_and_a_secret_door_to_the_referee():
    assert ink_for("players")(25.25, 3) == 1
    assert ink_for("referee")(25.25, 3) < 0.5  # within the letter's circle
    assert ink_for("referee")(25.5, 3, reach=0.2) > 0.1


def test_the_players_map_is_the_same_as_if_the_secrets_had_never_been_built():
    plan = hand_made.plan()
    plan["chambers"] = [each for each in plan["chambers"] if each["room"] not in (5, 9)]
    del plan["passages"][5]
    junction = plan["passages"][-1]
    del junction["doorways"][3], junction["corridors"][2], junction["corridors"][0]["points"][2]
    plan["terrain"][1]["rooms"] = [4]
    level = DUNGEON.levels[0]
    plain = DUNGEON.edited(
        rooms=tuple(room for room in DUNGEON.rooms if room.number not in (5, 9)),
        links=tuple(each for each in DUNGEON.links if not each.secret),
        levels=(level.edited(plan=level.plan.model_validate(plan)),),
    )
    first, second = (export.maps(each, "svg", 20, None) for each in (DUNGEON, plain))
    assert first["-level-1-players.svg"] == second["-level-1-players.svg"]


def test_players_see_only_the_mouth_of_a_channel_and_no_terrain_in_a_secret_room():
    written = hand_made.written()
    terrain = written["levels"][0]["plan"]["terrain"]
    cavern = [[21, 10], [30, 13], [30, 20], [10, 20], [10, 12], [11, 12], [11, 18], [21, 18]]
    terrain[1] = {"kind": "root", "outlines": [cavern], "rooms": [3, 5, 9], "cuts_rock": True}
    terrain.append({"kind": "mire", "outlines": [hand_made.rectangle(19, 9, 21, 10)], "rooms": [5]})
    dungeon = hand_made.opened(written)
    referee, players = (maps.of_level(dungeon, 1, for_players) for for_players in (False, True))
    assert {"root", "mire"} <= referee.symbols
    assert players.symbols & {"root", "mire"} == {"root"}
    assert players.extent == maps.of_level(DUNGEON, 1, for_players=True).extent


def test_battle_tiles_cover_the_slanting_corridor_and_waste_no_page():
    view = views.players_view(DUNGEON, DUNGEON.levels[0].plan)
    one_square = 1.5 * tiles.INCH
    squares = {tile.area[:2] for tile in tiles.tiles(view, one_square, one_square)}
    assert {(6, -4), (6, 1), (7, 13)} <= squares
    assert squares.isdisjoint({(4, -6), (25, 5), (25, -7), (17, -9)})
    assert make.handouts(DUNGEON, Settings(), ["battle"])


@pytest.mark.parametrize("settings", [{}, {"format": "sheet"}, {"edition": "solo"}], ids=str)
def test_it_prints(settings):
    text = text_of(printing.print_dungeon(DUNGEON, Settings(**settings)).files["read"])
    assert "left fork" in text
    assert "on the right" in text
    if "edition" not in settings:
        assert [word for word in ("+10 ft", "–5 ft", "fallen rock") if word not in text] == []
