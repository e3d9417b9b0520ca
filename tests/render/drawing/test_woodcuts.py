"""Every figure can be cut, and the cutter lights and hides what it should."""

import io
from typing import get_args

import numpy as np
import pytest
import shapely
from PIL import Image

from booklet.model import figures
from booklet.model.figures import Figure
from booklet.model.figures.notation import NotationError
from booklet.render.drawing.images import as_images
from booklet.render.drawing.woodcut import shading, strokes
from booklet.render.drawing.woodcut.cutter import woodcut
from booklet.render.fonts import BUNDLED

SORTS = [sort for sort in get_args(figures.Sort) if sort != "pieces"]


def ink(drawn, low_ink=False, width=300):
    """From 0 to 1, at each unit of the field."""
    (png,) = as_images([woodcut(drawn, width, 2 * width, low_ink)], "png", 300 / width, BUNDLED)
    image = Image.open(io.BytesIO(png)).convert("L").resize((100, drawn.height), Image.BOX)
    return 1 - np.asarray(image) / 255


def ink_of(*parts, **how):
    return ink(Figure(parts, 100), **how)


@pytest.mark.parametrize(
    ("sort", "name"), [(sort, name) for sort in SORTS for name in figures.names(sort)]
)
def test_every_figure_is_cut_and_is_neither_blank_nor_a_blot(sort, name):
    assert 0.03 < ink(figures.figure(sort, name), width=90).mean() < 0.88


def test_a_form_is_shaded_away_from_the_light():
    ball = ink_of("light oval 50,50 40")
    assert ball[30:40, 30:40].mean() < 0.02
    assert ball[65:75, 65:75].mean() > 0.3


def test_a_part_hides_those_behind_it_and_throws_a_shadow_on_them():
    behind = ("ground box 0,0 100,100 rain", "light oval 50,50 45")
    assert ink_of(*behind, "flat box 60,60 95,95")[63:92, 63:92].max() == 0
    under_the_edge = np.s_[36:38, 27:35]
    shadowed = ink_of(*behind, "light box 25,25 35,35")[under_the_edge]
    assert shadowed.mean() > ink_of(*behind)[under_the_edge].mean() + 0.1


def test_a_black_figure_shrinks_to_its_ration_of_ink():
    half_black = Figure(("ink box 0,0 100,50",), 100)
    assert woodcut(half_black, 300, 300, most_ink=5000).width == pytest.approx(100)
    assert woodcut(half_black, 80, 80, most_ink=5000).width == 80


def test_little_ink_drops_the_ground_and_the_hatching_but_not_the_eyes():
    face = ink_of("ground box 2,2 98,98", "dark oval 50,50 30", "ink oval 40,40 3", low_ink=True)
    assert face[5:15, 5:15].max() == face[55:65, 55:65].max() == 0
    assert face[39:41, 39:41].min() == 1


@pytest.mark.parametrize(
    ("option", "places"),
    [
        ("both", [(20, 30), (80, 30)]),
        ("both 30", [(20, 30), (40, 30)]),
        ("repeat 3 10,20", [(20, 30), (30, 50), (40, 70)]),
        ("round 2 50,50", [(20, 30), (80, 70)]),
    ],
)
def test_copies_fall_where_they_are_asked_for(option, places):
    dots = ink_of(f"ink oval 20,30 3 {option}")
    assert all(dots[y, x] == 1 for x, y in places)
    assert dots.sum() == pytest.approx(len(places) * np.pi * 9, rel=0.1)


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ("lihgt oval 5,5 2", "Did you mean 'light'"),
        ("light blob 1,1 2,2", "at least 3"),
        ("light limb 1,1 2,2", "'limb 1,1' has 2 numbers. Give it 3"),
        ("light oval 5,5 2 furr", "Did you mean 'fur'"),
        ("light oval 5,5 9000", "past 500"),
        ("light fur", "no shape"),
        ("use skul 5,5 10", "Did you mean 'skull'"),
        ("ink oval 5,5 2 repeat 50 1,0 repeat 50 0,1", "at most 60"),
    ],
)
def test_a_slip_is_named(part, message):
    with pytest.raises(NotationError, match=message):
        ink_of(part)


def test_lines_are_trimmed_to_just_what_lies_in_an_area():
    slit = shapely.box(1.1, -9, 1.2, 9)  # narrower than a step of the lines
    area = shapely.Point(0, 0).buffer(8) - shapely.Point(-3, 0).buffer(2) - slit
    ruled = shading.ruled(area, angle=20, gap=0.9, step=1.5)

    lines = strokes.trimmed(ruled, area)

    pieces = shapely.linestrings(lines.points, indices=lines.line - lines.line[0])
    expected = shapely.get_parts(shapely.intersection(shapely.linestrings(ruled[..., :2]), area))
    expected = expected[~shapely.is_empty(expected)]
    assert sorted(shapely.length(pieces)) == pytest.approx(
        sorted(shapely.length(expected)), abs=1e-5
    )
