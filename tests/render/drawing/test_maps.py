import io
import math
from itertools import combinations

import pytest
import shapely
from PIL import Image
from samples import many, rolled, text_of

from booklet import api
from booklet.inputs.settings import Settings
from booklet.jobs import export, make
from booklet.render import printing
from booklet.render.drawing import maps
from booklet.render.drawing.plans import MapStyle
from booklet.render.fonts import BUNDLED


def without_secrets(dungeon):
    """The dungeon without its secret ways, what lies behind them, its traps or its monsters."""
    secret = [{link.source, link.target} for link in dungeon.links if link.secret]
    gone = set()
    for level in dungeon.levels:
        gone |= dungeon.hidden_rooms(level.number)

    def is_plain(*rooms):
        return set(rooms) not in secret and gone.isdisjoint(rooms)

    def bare(chamber):
        props = []
        for prop in chamber.props:
            if not (prop.secret or {chamber.room, prop.to} in secret or prop.symbol == "camp"):
                props.append(prop)
        return chamber.edited(props=tuple(props))

    levels = []
    for level in dungeon.levels:
        chambers = tuple(bare(each) for each in level.plan.chambers if each.room not in gone)
        passages = tuple(each for each in level.plan.passages if is_plain(*each.rooms))
        levels.append(level.edited(plan=level.plan.edited(chambers=chambers, passages=passages)))
    rooms = [room for room in dungeon.rooms if room.number not in gone]
    return dungeon.edited(
        rooms=tuple(room.edited(features=(), encounters=()) for room in rooms),
        links=tuple(link for link in dungeon.links if is_plain(link.source, link.target)),
        gates=(),
        signature=dungeon.signature.edited(growth=None),  # its lair may be gone
        levels=tuple(levels),
    )


def space(x, y, width, height):
    return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


@pytest.mark.parametrize(
    "dungeon",
    [rolled("dungeon", "s", layout=6), rolled("dungeon", "t", layout=3), rolled("crypt", 1)],
    ids=lambda it: it.seed,
)
def test_a_players_map_is_the_same_whether_or_not_the_secrets_exist(dungeon):
    plain = without_secrets(dungeon)
    assert len(plain.links) < len(dungeon.links)
    assert make.handouts(dungeon, Settings(), ["maps"]) == make.handouts(
        plain, Settings(), ["maps"]
    )
    first, second = (export.maps(each, "svg", 20, None) for each in (dungeon, plain))
    assert first["-level-1-players.svg"] == second["-level-1-players.svg"]
    assert first["-level-1-referee.svg"] != second["-level-1-referee.svg"]


def test_a_players_map_has_no_room_numbers_or_telling_legend():
    files = make.handouts(rolled("dungeon", "s", layout=6), Settings(), ["maps"])
    text = text_of(files["-handouts-maps.pdf"])
    assert not {"secret", "trap", "pit", "locked", "7", "12"} & set(text.split())


@pytest.mark.parametrize("scale", [7, 11])
def test_labels_are_clear_of_walls_props_and_each_other(scale):
    for dungeon in many(8, ["dungeon", "crypt", "depths"]):
        for level in dungeon.levels:
            chart = maps.of_level(dungeon, level.number)
            labels = chart.draw(scale, MapStyle(hatched=False)).labels
            left, bottom = chart.corner
            boxes = []
            for label in labels:
                x, y = label.x / scale + left, label.y / scale + bottom
                boxes.append(space(x, y, label.width(BUNDLED) / scale, 0.7 * label.size / scale))
            drawn = []
            for chamber in level.plan.chambers:
                drawn.append(shapely.LinearRing(chamber.outline).buffer(0.08))
                drawn += [space(*prop.at, *prop.footprint) for prop in chamber.props]
            is_clear = not shapely.union_all(boxes).intersects(shapely.union_all(drawn))
            assert is_clear, (dungeon.kind, dungeon.seed)
            assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
            assert {it.text for it in labels if it.face == "bold"} == {
                str(it.room) for it in level.plan.chambers
            }


def test_an_exported_map_has_the_pixels_a_square_that_were_asked_for():
    dungeon = rolled("dungeon", 0, layout=1)
    for pixels in (35, 50):
        image = Image.open(
            io.BytesIO(export.maps(dungeon, "png", pixels, None)["-level-1-players.png"])
        )
        drawable = maps.of_level(dungeon, 1, for_players=True)
        edges = zip(drawable.corner, drawable.extent, strict=True)
        across, down = (math.ceil(low + length) - math.floor(low) for low, length in edges)
        borders = 2 * export.BORDER
        assert image.size == ((across + borders) * pixels, (down + borders) * pixels)


def test_a_cover_is_drawn_when_its_steps_happen_to_have_no_shading():
    assert printing.print_dungeon(
        api.roll("journey", "janizeva", map="road"), Settings(format="mini")
    ).files["read"]


def test_a_compass_and_scale_bar_stand_well_clear_of_the_rooms():
    drawn = 0
    for dungeon in many(4, ["dungeon"]):
        chart = maps.of_level(dungeon, 1)
        rooms = [shapely.Polygon(each.outline) for each in dungeon.levels[0].plan.chambers]
        for label in chart.draw(10, MapStyle(has_compass=True)).labels:
            if label.text in ("N", "20 ft"):
                at = shapely.Point(label.x / 10 + chart.corner[0], label.y / 10 + chart.corner[1])
                assert shapely.distance(at, rooms).min() > 2
                drawn += 1
    assert drawn
