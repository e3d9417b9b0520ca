"""Furniture stands as it would in a real room."""

from itertools import combinations
from types import SimpleNamespace

import pytest

from booklet.dice import Dice
from booklet.generate.draft import WantedProp
from booklet.generate.floorplan import props
from booklet.model.shapes import prop_area

HALL = ((0, 0), (12, 0), (12, 7), (0, 7))


def furnished(seed, *wanted):
    room = SimpleNamespace(shape="plain", props=list(wanted))
    return props.place(room, HALL, {}, Dice(seed))


@pytest.mark.parametrize("symbol", ["statue", "coffin", "chair"])
def test_several_alike_stand_in_even_rows(symbol):
    for seed in "abc":
        placed = furnished(seed, WantedProp(symbol, 4))
        xs, ys = (len({prop.at[axis] for prop in placed}) for axis in (0, 1))
        assert xs * ys == len(placed) == 4


def test_props_do_not_touch_where_there_is_space():
    wanted = [WantedProp(symbol) for symbol in ("well", "table", "altar", "shelves", "rack")]
    for seed in "abcde":
        areas = map(prop_area, furnished(seed, *wanted))
        assert min(one.distance(other) for one, other in combinations(areas, 2)) >= 0.4


def test_a_few_heaps_stand_for_many():
    assert len(furnished("a", WantedProp("rubble", 8))) == 3
