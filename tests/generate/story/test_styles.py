from collections import Counter

import pytest
from samples import LOOSE

from booklet import api
from booklet.content.own_scenarios import STARTER
from booklet.generate import roller


@pytest.fixture
def wanted(monkeypatch):
    """The styles asked of the last dungeon's levels, whether or not its links allowed them."""
    styles = []
    build = roller.build

    def noting(context, dice):
        styles[:] = [level.style for level in context.draft.level.values()]
        build(context, dice)

    monkeypatch.setattr(roller, "build", noting)
    return styles


def test_what_a_place_was_for_chooses_its_style(wanted):
    for function, usual in (("prison", "cell-block"), ("treasury", "vault")):
        counts = Counter()
        for seed in range(10):
            api.roll(
                "depths", str(seed), function=function, theme="dark", size="small", tables=[LOOSE]
            )
            counts[wanted[0]] += 1
        assert counts.most_common(1)[0][0] == usual


@pytest.mark.parametrize("style", ["cave", "tower"])
def test_a_scenario_names_the_style_of_every_level(wanted, tmp_path, style):
    own = tmp_path / "own.toml"
    above_ground = STARTER.read_text().replace('"underground", ', "")
    own.write_text(
        above_ground.replace(
            "\ntruths =", f'\nneeds = ["dungeon"]\nstyles = ["{style}"]\ntruths =', 1
        )
    )
    dungeon = api.roll("dungeon", "named", layout=6, tables=[own])
    assert wanted == [style] * 3
    assert dungeon.rises == (style == "tower")


def test_what_is_broken_into_was_built_in_a_style_that_the_scenario_names():
    crypts = [api.roll("crypt", str(seed), scenario="penny-a-tear") for seed in range(8)]
    plans = [level.plan for crypt in crypts for level in crypt.levels]
    assert sum(plan.style == "broken-into" for plan in plans) >= 3
    props = {prop.symbol for plan in plans for room in plan.chambers for prop in room.props}
    assert "cell-front" not in props
