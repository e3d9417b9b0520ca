"""The `sheet` and the `mini`, read as by a referee who has nothing else."""

import io

import pdfplumber
import pytest

from booklet import api
from booklet.inputs.settings import Settings
from booklet.model.text import Text
from booklet.render import printing
from booklet.render.drawing import views
from booklet.render.editions import compact, foes, markup
from booklet.render.editions.abridging import Length
from booklet.render.editions.phrasing import Phrasing

SHEET = Settings(format="sheet")
PANELS = 8


@pytest.fixture(scope="module", params=["gull", "tern", "skua"])
def crypt(request):
    return api.roll("crypt", request.param)


def letters(text):
    return "".join(filter(str.isalnum, markup.plain(text))).lower()


def shortest(dungeon):
    """The letters of the sheet, at its most abridged."""
    document = compact.compose(dungeon, SHEET, Length.RUN_IN)
    blocks = [part for it in document.sections[0].body for part in getattr(it, "parts", [it])]
    return letters("".join(block.text for block in blocks))


def pages(dungeon, form):
    reading = printing.print_dungeon(dungeon, Settings(format=form)).files["read"]
    return pdfplumber.open(io.BytesIO(reading)).pages


def test_a_riddle_is_not_cut_while_its_answer_stays(crypt):
    riddle = "‘What is heavier going than coming?’"
    room = next(room for room in crypt.rooms if room.features)
    asking = room.features[0].edited(found=Text.of(riddle).with_brief(Text.of("asks a riddle")))
    changed = room.edited(features=(asking,))
    rooms = tuple(changed if each is room else each for each in crypt.rooms)
    assert letters(riddle) in shortest(crypt.edited(rooms=rooms))


def test_clues_and_the_prices_of_endings_are_never_cut(crypt):
    say = Phrasing(crypt, SHEET).long
    steps = list(crypt.steps())
    clues = [it for it in steps if set(it.grants) & set(crypt.thread) and not it.ending]
    wanted = [say(step.found) for step in clues if not step.items]
    wanted += [say(text) for step in steps if step.ending for text in (step.ending, step.stake)]
    text = shortest(crypt)
    assert wanted
    assert [words for words in wanted if letters(words) not in text] == []


def test_the_map_calls_a_creature_what_the_key_does(crypt):
    mislabelled = {key: it.edited(label="Xyzzy") for key, it in crypt.bestiary.items()}
    dungeon = crypt.edited(bestiary=mislabelled)
    names = {room.number: str(room.number) for room in dungeon.rooms}
    notes = []
    for level in dungeon.levels:
        notes += views.referee_view(dungeon, level.plan, names).notes.values()
    text = shortest(dungeon)
    assert notes
    assert [note for note in notes if letters(note) not in text] == []


def test_the_maps_frame_takes_a_third_of_the_front(crypt):
    front = pages(crypt, "sheet")[0]
    left = min(mark["x0"] for mark in front.curves)
    right = max(mark["x1"] for mark in front.curves)
    top = min(mark["top"] for mark in front.curves)
    bottom = max(mark["bottom"] for mark in front.curves)
    assert (right - left) * (bottom - top) >= front.width * front.height / 3


def test_a_mini_has_its_maps_and_stats_on_the_panels(crypt):
    panels = pages(crypt, "mini")[:PANELS]
    text = letters("".join(panel.extract_text() for panel in panels))
    phrasing = Phrasing(crypt, Settings(format="mini"))
    wanted = [phrasing.long(level.name) for level in crypt.levels]
    wanted += [foes.stat_line(phrasing, crypt.bestiary[key]) for key in crypt.creatures_met]
    assert [words for words in wanted if letters(words) not in text] == []
    assert all(panel.chars or panel.curves for panel in panels)
