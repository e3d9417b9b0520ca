import re
from pathlib import Path

import pytest
from samples import many, markdown, printed, rolled, text_of

from booklet import api
from booklet.inputs.settings import Settings
from booklet.model.exits import exits
from booklet.render.editions import foes, markup
from booklet.render.editions.phrasing import Phrasing
from booklet.systems.wording import Wording

SAVED_CRYPT = Path(__file__).parents[2] / "saved" / "format-2" / "crypt.json"


def flat(text):
    return " ".join(text.replace("**", "").split())


@pytest.mark.parametrize("kind", ["crypt", "dungeon", "delve", "gauntlet"])
def test_the_zine_holds_the_whole_dungeon(kind):
    dungeon = rolled(kind, 1)
    text = text_of(printed(kind, 1).files["read"])
    wanted = [dungeon.title, f"booklet make {kind} --seed 1"]
    wanted += [room.look for room in dungeon.rooms]
    sentences = [dungeon.story.built, dungeon.signature.weakness]
    sentences += [lore.text for lore in dungeon.lore.values()]
    wanted += map(Wording(dungeon).say, sentences)
    assert [each for each in wanted if flat(each) not in text] == []
    truths = [rumour.true for rumour in dungeon.story.rumours]
    assert text.count("(true)") == truths.count(True)
    assert text.count("(false)") == truths.count(False)


def test_the_exits_in_the_text_are_those_of_the_map():
    for dungeon in many(6, ["crypt", "dungeon"]):
        text = markdown(dungeon)
        for room, ways in exits(dungeon).items():
            entry = text.partition(f"\n### {room} ")[2].partition("\n#")[0].replace("*", "")
            said = re.findall(r"(?:^|· )([NESW]) [a-z ]+ to (\d+)", entry.strip().splitlines()[-1])
            assert said == [
                (way.direction, str(way.to)) for way in ways if way.to and len(way.direction) == 1
            ]


@pytest.mark.parametrize("form", ["sheet", "mini"])
@pytest.mark.parametrize("kind", ["crypt", "dungeon", "depths", "gauntlet"])
def test_a_one_sheet_format_drops_no_room_exit_stat_or_effect(kind, form):
    dungeon = rolled(kind, 3)
    text = text_of(printed(kind, 3, format=form).files["read"])
    phrasing = Phrasing(dungeon, Settings(format=form))
    wanted = [f"{room.number} {room.name}" for room in dungeon.rooms]
    wanted += [lore.name for lore in dungeon.lore.values()]
    wanted += [foes.stat_line(phrasing, creature) for creature in dungeon.bestiary.values()]
    for room in dungeon.rooms:
        wanted += [f"to {way.to}" for way in exits(dungeon)[room.number] if way.to]
        for step in room.steps():
            wanted += [phrasing.effects(step.effects), phrasing.effects(step.failure_effects)]
            if step.trap and step.trap.effects:  # the time that it costs has a sentence to itself
                wanted.append(phrasing.effects(step.trap.effects.edited(turns=0)))
                wanted.append(phrasing.harm(step.trap))
            wanted += [phrasing.long(item.name)[1:] for item in step.items]
    assert [each for each in wanted if flat(markup.plain(each)).lower() not in text.lower()] == []


def test_bx_stat_lines():
    text = markdown(api.load(SAVED_CRYPT), stats="bx").replace("\\", "")
    wight = (
        "AC 7 [12], HD 4* (18 hp), Att 2 × claw (1d6), THAC0 16 [+3], MV 90′ (30′), "
        "SV D10 W11 P12 B13 S14 (4), ML 9, AL Chaotic, XP 125"
    )
    assert wight in text


def test_the_rules_are_in_brief_whole_or_absent():
    texts = [markdown(rolled("crypt", 0), rules=rules) for rules in ("reference", "full", "none")]
    assert [("Morale.**" in text, "The oracle" in text) for text in texts] == [
        (True, False),
        (True, True),
        (False, False),
    ]
