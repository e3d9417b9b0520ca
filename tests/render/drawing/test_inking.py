"""Terrain, shadows and heights, read back from the pixels of the hand-made level."""

import io

import hand_made
import numpy as np
import pytest
from PIL import Image

from booklet.model.symbols import symbols
from booklet.render.drawing import images, maps
from booklet.render.drawing.plans import MapStyle
from booklet.render.fonts import BUNDLED

PIXELS = 30
IN_THE_HALL = (11.5, 1, 12.1, 2)  # the middle of the stream
PAGE, BATTLE_MAP = 10, 72  # points to a square


def level_with(terrain="water", **tier):
    written = hand_made.written()
    plan = written["levels"][0]["plan"]
    plan["terrain"][0]["kind"] = terrain
    plan["chambers"][5]["tiers"][0].update(tier)
    return maps.of_level(hand_made.opened(written), 1, for_players=True)


def ink_in(drawable, box, scale=PAGE, hatched=True):
    """The share of a part of the plan that is inked."""
    sketch = drawable.draw(scale, MapStyle(hatched=hatched))
    assert {pen.fill for pen, _ in sketch.layers} <= {"none", "white", "black"}
    (png,) = images.as_images([sketch], "png", PIXELS / scale, BUNDLED)
    ink = 1 - np.asarray(Image.open(io.BytesIO(png)).convert("L"))[::-1] / 255
    left, bottom, right, top = ((np.array(box) - drawable.corner * 2) * PIXELS).astype(int)
    return ink[bottom:top, left:right].mean()


@pytest.mark.parametrize("kind", symbols("terrain"))
def test_every_kind_of_terrain_shows_even_with_low_ink(kind):
    drawable = level_with(kind)
    assert kind in drawable.symbols
    assert 0.05 < ink_in(drawable, (11.2, -0.5, 12.3, 3), hatched=False) < 0.6


def test_a_chasm_is_black_only_where_ink_is_not_to_be_spared():
    drawable = level_with("rift")
    assert ink_in(drawable, IN_THE_HALL) > 0.9
    assert ink_in(drawable, IN_THE_HALL, hatched=False) < 0.6
    assert ink_in(drawable, IN_THE_HALL, BATTLE_MAP) < 0.6


def test_a_north_wall_throws_a_shadow_and_a_south_wall_does_not():
    drawable = level_with()
    assert ink_in(drawable, (1, 4.72, 4, 4.85)) > 0.2
    assert ink_in(drawable, (0.6, 0.15, 2.4, 0.28)) < 0.1


@pytest.mark.parametrize(
    ("tier", "wanted"),
    [
        ({"kind": "gallery", "steps": {"at": [29.5, 5.5], "turn": 270}}, {"rail"}),
        ({"kind": "dais"}, {"treads"}),
        ({"kind": "ledge"}, {"drop"}),
    ],
)
def test_the_legend_has_the_edges_that_are_on_the_map(tier, wanted):
    assert level_with(**tier).symbols & {"rail", "treads", "drop"} == wanted


def test_a_wall_is_thickened_into_the_rock_and_takes_no_more_floor():
    drawable = level_with()
    assert ink_in(drawable, (0.6, -0.14, 2.4, 0)) > 0.95
    assert ink_in(drawable, (0.6, 0.14, 2.4, 0.2)) < 0.1


@pytest.mark.parametrize("scale", [5, 14])
def test_no_stroke_runs_off_the_map(scale):
    sketch = level_with().draw(scale, MapStyle(has_compass=True))
    points = np.concatenate([path.vertices for _, path in sketch.layers])
    assert (points >= 0).all()
    assert (points <= (sketch.width, sketch.height)).all()
