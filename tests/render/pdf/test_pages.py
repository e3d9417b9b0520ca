import io
import re

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageStat
from samples import many, page_texts, printed, rolled

from booklet.errors import UserError
from booklet.inputs.settings import Settings
from booklet.model.text import Text
from booklet.render import printing
from booklet.render.editions import markup
from booklet.render.editions.choice import compose
from booklet.render.fonts import BUNDLED
from booklet.render.pdf.layout import Style
from booklet.render.pdf.lines import break_lines
from booklet.render.pdf.pagination import paginate


def pages_of(dungeon, **settings):
    chosen = Settings(**settings)
    return paginate(compose(dungeon, chosen), printing.layout_for(chosen))


MARKED_WORD = st.tuples(
    st.text("abWi.-é", min_size=1, max_size=40),
    st.sampled_from([str, markup.bold, markup.italic]),
    st.sampled_from(["", " "]),
)


@given(st.lists(MARKED_WORD, min_size=1, max_size=25), st.integers(40, 300))
def test_breaking_lines_loses_nothing_and_overruns_nothing(words, width):
    text = "".join(mark(word) + space for word, mark, space in words)
    lines = break_lines(text, Style(9, 11), width, BUNDLED)
    kept = ""
    for line in lines:
        assert line.width <= width + 2
        kept += "".join(run.text for run in line.runs)
    assert kept.replace(" ", "") == markup.plain(text).replace(" ", "")


@pytest.mark.parametrize("settings", [{}, {"paper": "letter"}, {"large_print": True}])
def test_no_entry_is_split_by_a_turn_no_heading_is_stranded_and_nothing_overruns(settings):
    for dungeon in many(4):
        which = (dungeon.kind, dungeon.seed)
        spreads = {}
        for number, page in enumerate(pages_of(dungeon, **settings), 1):
            for _, y, piece in page.placed:
                assert y + piece.height <= page.layout.text_height + 0.1
                if piece.keep_with_next:
                    assert any(other.y > y for other in page.placed), (which, number)
                spreads.setdefault(piece.room, set()).add(number // 2)
        assert all(len(spreads[number]) == 1 for number in dungeon.room), which


def is_map_number(word):
    """Bold digits, in a size that no style of text has."""
    is_text_size = word["size"] in (7.5, 8, 8.5, 9.5)
    return word["text"].isdigit() and "Bold" in word["fontname"] and not is_text_size


@pytest.mark.parametrize(
    "dungeon",
    [
        rolled("crypt", 1),
        rolled("crypt", 5),
        rolled("dungeon", "s", layout=6),
        rolled("delve", 0, size="huge"),
    ],
    ids=lambda it: it.kind,
)
def test_each_room_is_on_a_spread_that_shows_it_on_a_map(dungeon):
    data = printing.print_dungeon(dungeon, Settings()).files["read"]
    texts, on_map = page_texts(data), set()
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        for page in pdf.pages[2:]:
            for word in page.extract_words(extra_attrs=["fontname", "size"]):
                if is_map_number(word):
                    on_map.add((int(word["text"]), page.page_number // 2))
    for room in dungeon.rooms:
        (page,) = (n for n, text in enumerate(texts, 1) if f"{room.number} {room.name}" in text)
        assert (room.number, page // 2) in on_map


def test_an_average_crypt_takes_four_sheets_at_most_and_its_pages_are_full():
    books = [pages_of(crypt) for crypt in many(40, ["crypt"])]
    inside = [page for pages in books for page in pages[1:-1]]
    assert sum(map(len, books)) / len(books) <= 16
    assert sum(page.used_height / page.layout.text_height for page in inside) / len(inside) >= 0.95


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_brief_rules_are_on_one_page(paper):
    data = printing.print_dungeon(rolled("dungeon", 0), Settings(paper=paper)).files["read"]
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]
    (rules,) = (text for text in texts if "Checks. Roll" in text)
    for name in ("Sneaking.", "Ranks and targets.", "Carrying.", "Experience."):
        assert name in rules


def test_page_numbers_of_three_digits_stay_inside_the_margins():
    settings = Settings(edition="solo", paper="letter", large_print=True, party=8)
    longest = rolled("gauntlet", "long", die=100, level=8, repeat="again")
    data = printing.print_dungeon(longest, settings).files["read"]
    layout = printing.layout_for(settings)
    pages = pypdfium2.PdfDocument(data)
    assert len(pages) > 100
    for number in range(1, 8):
        text = pages[number - 1].get_textpage()
        margin = layout.margins.outer if number % 2 else layout.margins.inner
        edge = layout.page_width - margin
        assert max(text.get_rect(n)[2] for n in range(text.count_rects())) <= edge + 2


def test_page_references_links_and_bookmarks_are_true():
    dungeon, data = rolled("crypt", 1), printed("crypt", 1).files["read"]
    texts = page_texts(data)
    references = re.findall(r"to (\d+) p\.(\d+)", " ".join(texts))
    assert references
    for number, page in references:
        assert f"{number} {dungeon.room[int(number)].name}" in texts[int(page) - 1]
    with pikepdf.open(io.BytesIO(data)) as pdf, pdf.open_outline() as outline:
        rooms = [item for section in outline.root for item in section.children]
        assert [item.title for item in rooms] == [
            f"{room.number} {room.name}" for room in dungeon.rooms
        ]
        assert all(item.title in texts[pikepdf.Page(item.destination[0]).index] for item in rooms)
        targets = {link.Dest[0].objgen for page in pdf.pages for link in page.get("/Annots", ())}
        assert targets >= {item.destination[0].objgen for item in rooms}


def test_the_back_cover_is_last_and_no_page_is_blank():
    for seed in range(4):
        made = printed("dungeon", seed)
        texts = page_texts(made.files["read"])
        assert len(texts) == made.pages == 4 * made.sheets
        assert all(
            words in texts[-1]
            for words in (f"seed {seed}", "Dungeon Booklet 0.", "Melancholies and Mirth")
        )
        assert all(texts)
        assert max(map(len, made.files.values())) < 1_500_000


@pytest.mark.parametrize(
    ("settings", "smallest", "body"),
    [
        ({}, 6.5, 8.5),
        ({"format": "sheet"}, 7.5, 7.5),
        ({"format": "mini"}, 7, 7),
        ({"large_print": True}, 8, 12),
    ],
)
def test_type_sizes_margins_and_embedded_fonts(settings, smallest, body):
    with pdfplumber.open(io.BytesIO(printed("dungeon", 0, **settings).files["print"])) as pdf:
        page = pdf.pages[len(pdf.pages) // 2 + 1 if len(pdf.pages) > 2 else 0]
        sizes = [round(char["size"], 1) for char in page.chars]
        assert (min(sizes) >= smallest, max(set(sizes), key=sizes.count)) == (True, body)
        assert all("+" in char["fontname"] for char in page.chars)
        assert all(14 < char["x0"] < char["x1"] < page.width - 14 for char in page.chars)
        assert not page.images


def test_nine_crypts_in_ten_fit_one_sheet():
    crypts = many(40, ["crypt"])
    on_a_sheet = [crypt for crypt in crypts if len(pages_of(crypt, format="sheet")) <= 2]
    mini_pages = [len(pages_of(crypt, format="mini", paper="letter")) for crypt in crypts]
    assert len(on_a_sheet) >= 0.9 * len(crypts)
    assert mini_pages.count(10) >= 0.9 * len(crypts)


def test_what_needs_more_than_two_sheets_is_refused():
    crypt = rolled("crypt", 0)
    saga = crypt.story.edited(calamity=Text.of("It went on for a long time. " * 1000))
    with pytest.raises(UserError, match=r"would need \d+ sheets"):
        printing.print_dungeon(crypt.edited(story=saga), Settings(format="mini"))
    with pytest.raises(UserError, match="solo edition needs far more"):
        Settings(edition="solo", format="sheet")


def test_low_ink_uses_less():

    def darkness(ink):
        pages = pypdfium2.PdfDocument(printed("crypt", 1, ink=ink).files["read"])
        return sum(
            255 - ImageStat.Stat(pages[n].render(grayscale=True).to_pil()).mean[0]
            for n in (0, 3, 4)
        )

    assert darkness("low") < 0.85 * darkness("full")
