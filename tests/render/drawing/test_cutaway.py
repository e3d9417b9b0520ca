"""The cutaway shows every room of the real plans, and a room's picture betrays nothing."""

import numpy as np
import pytest
from samples import many

from booklet.model.plan import PlacedProp
from booklet.model.symbols import symbols
from booklet.render.drawing.cutaway import solids
from booklet.render.drawing.cutaway.room import draw_room
from booklet.render.drawing.cutaway.stage import Camera, Stage
from booklet.render.drawing.cutaway.whole import Cutaway
from booklet.render.drawing.plans import MapStyle
from booklet.render.drawing.sketch import Sketch

DUNGEONS = many(4, ["crypt", "dungeon", "depths"])


def points_of(sketch):
    return np.concatenate([path.vertices for _, path in sketch.layers])


@pytest.mark.parametrize("dungeon", DUNGEONS, ids=lambda it: f"{it.kind}-{it.seed}")
def test_every_room_is_numbered_and_all_of_it_is_inside_its_box(dungeon):
    sketch = Cutaway(dungeon).draw(378, 400, MapStyle())
    assert sketch.height <= 400.01
    assert {label.room for label in sketch.labels if label.room} == set(dungeon.room)
    points = points_of(sketch)
    assert (points > -4).all() and (points < (sketch.width + 4, sketch.height + 4)).all()


def test_deeper_levels_are_lower_unless_the_dungeon_rises():
    for dungeon in (it for it in DUNGEONS if len(it.levels) > 1):
        y = {label.room: label.y for label in Cutaway(dungeon).draw(378, 400, MapStyle()).labels}
        for link in dungeon.links:
            descent = dungeon.room[link.target].level - dungeon.room[link.source].level
            if link.kind == "stairs" and descent and not link.aside:
                is_lower = y[link.target] < y[link.source]
                assert is_lower == ((descent > 0) != dungeon.rises)


@pytest.mark.parametrize("symbol", solids.recipes())
def test_every_recipe_stands_a_real_prop_above_its_place(symbol):
    stage = Stage(Sketch(100, 100), Camera(30), np.zeros(2), 20, hatched=True, salt=0)
    prop = PlacedProp(symbol=symbol, at=(0, 0), size=tuple(symbols("props")[symbol].size))
    solids.stand_prop(stage, prop, floor=0)
    stage.paint_things()
    assert points_of(stage.sketch)[:, 1].max() > 4


def test_a_rooms_picture_is_the_same_without_its_hidden_props():
    checked = 0
    for dungeon in DUNGEONS:
        level = dungeon.levels[0]
        for chamber in (it for it in level.plan.chambers if any(p.secret for p in it.props)):
            bare = chamber.edited(props=tuple(it for it in chamber.props if not it.secret))
            chambers = tuple(bare if it is chamber else it for it in level.plan.chambers)
            levels = (level.edited(plan=level.plan.edited(chambers=chambers)), *dungeon.levels[1:])
            pictures = [
                points_of(draw_room(each, chamber.room, (), 378, 250, MapStyle()))
                for each in (dungeon, dungeon.edited(levels=levels))
            ]
            assert np.array_equal(*pictures)
            checked += 1
    assert checked
