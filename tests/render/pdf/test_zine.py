import io
import re

import pdfplumber
import pytest
from samples import page_texts, printed, rolled

from booklet.inputs.settings import Settings
from booklet.model.story import SIGNATURE
from booklet.render import printing
from booklet.render.editions import art, markup
from booklet.render.editions.blocks import Document, Section, Table, Woodcut
from booklet.render.editions.choice import compose
from booklet.render.editions.phrasing import Phrasing
from booklet.render.pdf import imposition
from booklet.render.pdf.pagination import paginate


def texts_of(kind, seed):
    return page_texts(printed(kind, seed).files["read"])


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_six_rooms_take_two_sheets(paper):
    settings = Settings(paper=paper)
    small = [rolled("gauntlet", seed, length=6) for seed in range(4)]
    small += [rolled("delve", seed, size="small") for seed in range(6)]
    small += [rolled("dungeon", seed, layout=1) for seed in range(6)]
    for dungeon in small:
        if len(dungeon.rooms) <= 6:
            pages = paginate(compose(dungeon, settings), printing.layout_for(settings))
            assert len(pages) == 8, (dungeon.kind, dungeon.seed)


@pytest.mark.parametrize("kind", ["crypt", "dungeon", "delve"])
def test_a_reference_gives_the_page_of_the_weakness_or_the_ending_itself(kind):
    texts = texts_of(kind, 1)
    everything = " ".join(texts)
    (page,) = set(re.findall(r"own entry p\.(\d+)", everything))
    assert "Weakness" in texts[int(page) - 1]
    endings = re.findall(r"Ending ([A-Z])\..*?‘How it ends’ p\.(\d+)", everything)
    assert endings
    for letter, page in endings:
        assert re.search(rf"[.’] {letter} [A-Z]", texts[int(page) - 1])


def test_the_contents_are_true_and_in_page_order():
    texts = texts_of("crypt", 1)
    (contents,) = re.findall(r"Contents (.*?Rules in Brief \d+)", " ".join(texts))
    lines = re.findall(r"(\D+) (\d+) ?", contents)
    pages = [int(page) for _, page in lines]
    assert len(lines) > 4
    assert pages == sorted(pages)
    assert all(title[:20] in texts[int(page) - 1] for title, page in lines)


@pytest.mark.parametrize("kind", ["crypt", "dungeon"])
def test_no_page_is_filled_with_a_form_or_with_lines(kind):
    for text in texts_of(kind, 1):
        assert not re.search(r"Mapping Grid|The Fallen|What happened Silver|Notes$", text)


def test_a_table_that_runs_on_repeats_its_heading():
    table = Table([("Goods", "Price"), *((f"thing {n}", "1") for n in range(90))], (3, 1))
    document = Document("Wares", [Section("Wares", [table])], fillers=[Section("Spare")])
    texts = page_texts(printing.reading_copy(document, printing.layout_for(Settings())))
    with_rows = [text for text in texts if "thing" in text]
    assert len(with_rows) > 1
    assert all("Goods Price" in text for text in with_rows)


def test_a_gain_and_a_way_round_each_start_a_line():
    with pdfplumber.open(io.BytesIO(printed("crypt", 1).files["read"])) as pdf:
        words = [it for page in pdf.pages for it in page.extract_words(use_text_flow=True)]
    text = [word["text"] for word in words]
    key = range(text.index("Contents"), len(text) - text[::-1].index("Wandering"))
    starts = [n for n in key if text[n] == "Gain:" or text[n : n + 2] == ["Way", "round:"]]
    assert starts
    assert all(words[n]["top"] != words[n - 1]["top"] or text[n - 1][-1] == ":" for n in starts)


def test_before_its_warning_a_solo_zine_shows_nothing_of_the_dungeon():
    dungeon = rolled("crypt", 1, scenario="ninety-first-bell")
    settings = Settings(edition="solo")
    document = compose(dungeon, settings)
    warning = [section.start for section in document.sections].index("right")
    offered = list(document.illustrations)
    for section in document.sections[: warning + 1]:
        assert not (section.portrait or section.map)
        offered += section.illustrations
    phrasing = Phrasing(dungeon, settings)
    name = phrasing.creature_name(SIGNATURE).lower()
    for each in offered:
        assert isinstance(each.picture, Woodcut)
        assert each.picture.figure != art.of_creature(phrasing, SIGNATURE)
        assert name not in markup.plain(each.caption).lower()
    assert any(section.portrait for section in document.sections[warning:])


def test_only_a_thick_zine_moves_its_inner_pages_toward_the_fold():
    assert not any(panel.shift for side in imposition.sides("saddle", 16) for panel in side)
    for pages in (32, 200):
        shifts = [(left.shift, right.shift) for left, right in imposition.sides("saddle", pages)]
        assert shifts[0] == (0, 0)
        assert shifts == sorted(shifts)
        assert all(left == -right for left, right in shifts)
        assert 2 < shifts[-1][0] <= 6
