"""The signature monster is never merely fair, and its numbers are a user's to overrule."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from samples import markdown, rolled

from booklet import api, systems
from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Settings
from booklet.model.story import SIGNATURE
from booklet.render.editions import foes
from booklet.render.editions.as_printed import as_printed
from booklet.render.editions.phrasing import Phrasing
from booklet.systems.growth import grown_for

EXAMPLES = Path(api.__file__).with_name("examples")


def grown(dungeon, **settings):
    return grown_for(dungeon, systems.for_printing(dungeon, Settings(**settings)))


def mark(dungeon, game, party):
    ready = grown(dungeon, stats=game, party=party).for_party(party)
    lair = ready.room[ready.signature.lair]
    return foes.threat_of(Phrasing(ready, Settings(stats=game, party=party)), lair.encounters[-1])


def numbers(dungeon):
    creature = dungeon.bestiary[SIGNATURE]
    lair = dungeon.room[dungeon.signature.lair]
    (hp,) = [it.hp for met in lair.encounters for it in met.groups if it.creature == SIGNATURE]
    return creature.hd, creature.attack.times, hp


@pytest.mark.parametrize("game", systems.SYSTEMS)
def test_its_fight_is_never_fair_and_for_four_is_mostly_hard(game):
    for_four = Counter()
    for level in (1, 3, 5, 8):
        for kind in KINDS:
            dungeon = rolled(kind, level, level=level)
            marks = {party: mark(dungeon, game, party) for party in range(1, 9)}
            assert "fair" not in marks.values(), (kind, level)
            for_four[marks[4]] += 1
    assert for_four["hard"] > for_four["run"]


def test_it_is_saved_as_it_prints_with_the_usual_settings():
    for kind in KINDS:
        dungeon = rolled(kind, 0)
        assert numbers(as_printed(dungeon, Settings())) == numbers(dungeon)


def test_a_large_party_meets_more_attacks_and_not_just_more_hit_points():
    dungeon = rolled("crypt", 0)
    _, few, (frail,) = numbers(grown(dungeon, party=4))
    hd, more, (tough,) = numbers(grown(dungeon, party=8))
    assert more > few
    assert frail < tough < 2 * frail
    assert re.search(rf"HD\s{hd}, Def", markdown(dungeon, party=8))


def test_printing_for_one_party_changes_nothing_for_the_next():
    dungeon = rolled("crypt", 0)
    assert grown(grown(dungeon, party=8), party=4) == dungeon


def test_cairn_says_when_it_strikes_several_foes():
    pages = [markdown(rolled("crypt", seed), stats="cairn", party=8) for seed in range(3)]
    assert any(re.search(r"d\d+, at [2-5]\sfoes\)", page) for page in pages)


@pytest.mark.parametrize(("field", "value"), [("hd", 1), ("defence", 0), ("morale", 2)])
def test_an_edit_to_its_numbers_prints_as_given(field, value):
    saved = json.loads(api.to_bytes(rolled("crypt", 0)))
    saved["bestiary"][SIGNATURE][field] = value
    edited = api.from_bytes(json.dumps(saved).encode())
    assert all(grown(edited, party=party) == edited for party in (1, 4, 8))


def test_a_new_name_leaves_it_growing():
    saved = json.loads(api.to_bytes(rolled("crypt", 0)))
    saved["bestiary"][SIGNATURE]["name"] = "the Thing"
    edited = api.from_bytes(json.dumps(saved).encode())
    assert numbers(grown(edited, party=8)) == numbers(grown(rolled("crypt", 0), party=8))


def test_the_hit_dice_of_a_users_own_monster_print_as_given(tmp_path):
    ship = (EXAMPLES / "sunken-ship.toml").read_text(encoding="utf-8")
    file = tmp_path / "ship.toml"
    file.write_text(ship.replace("[[body]]\n", "[[body]]\nhd = 2\n"), encoding="utf-8")
    dungeon = api.roll("dungeon", "0", tables=[file])
    assert numbers(grown(dungeon, party=8))[0] == 2


def test_a_dungeon_of_format_1_stays_as_it_was():
    files = sorted((Path(__file__).parents[1] / "saved").rglob("*.json"))
    old = [file for file in files if json.loads(file.read_bytes()).get("format_version") == 1]
    assert old
    for file in old:
        dungeon = api.from_bytes(file.read_bytes())
        assert grown(dungeon, party=8) == dungeon
