import io

import pdfplumber
import pikepdf
import pypdfium2
import pytest
from samples import printed

from booklet.press import imposition

PRINTERS = [
    {"duplex": "short"},
    {"duplex": "long"},
    {"duplex": "manual"},
    {"duplex": "manual", "backs_order": "reversed", "backs_turn": "turned"},
]


def order(sides):
    return [[panel.page for panel in side] for side in sides]


def test_the_orders_of_pages_on_sheets():
    assert order(imposition.sides("saddle", 8)) == [[8, 1], [2, 7], [6, 3], [4, 5]]
    assert order(imposition.sides("saddle", 12)) == [[12, 1], [2, 11], [10, 3], [4, 9], [8, 5], [6, 7]]
    front = imposition.sides("pocket", 10)[0]
    assert [(it.page, it.upside_down) for it in front] == [
        *((n, True) for n in (5, 4, 3, 2)),
        *((n, False) for n in (6, 7, 8, 1)),
    ]


class Side:
    """The letters on one side of a sheet, found from the PDF alone: each one's place, and whether it is upright."""

    def __init__(self, letters, width, height):
        self.letters, self.width, self.height = letters, width, height

    def turned(self):
        return Side(
            [(text, self.width - x, self.height - y, not up) for text, x, y, up in self.letters],
            self.width,
            self.height,
        )

    def part(self, column, columns, row=0, rows=1):
        width, height = self.width / columns, self.height / rows
        inside = [it for it in self.letters if (it[1] // width, it[2] // height) == (column, row)]
        return Side([(text, x - column * width, y - row * height, up) for text, x, y, up in inside], width, height)

    def reads_as(self, page):
        return len(self.letters) == len(page.letters) and all(
            up and any(text == it[0] and abs(x - it[1]) + abs(y - it[2]) < 0.1 for it in page.letters)
            for text, x, y, up in self.letters
        )


def sides_of(data):
    sides = []
    for page in pypdfium2.PdfDocument(io.BytesIO(data)):
        text, letters, (x, y, *_) = page.get_textpage(), [], page.get_trimbox()
        for n in range(text.count_chars()):
            if (letter := chr(pypdfium2.raw.FPDFText_GetUnicode(text, n))) in "Rkvx7":
                left, bottom, right, top = text.get_charbox(n)
                letters.append(
                    (
                        letter,
                        (left + right) / 2 - x,
                        (bottom + top) / 2 - y,
                        abs(pypdfium2.raw.FPDFText_GetCharAngle(text, n)) < 1,
                    )
                )
        sides.append(Side(letters, *page.get_size()))
    return sides


def through_the_printer(files, printer):
    """Each sheet's front, and its back as seen when the sheet is turned over like the page of a book."""
    if printer["duplex"] == "manual":
        fronts, backs = sides_of(files["print-fronts"]), sides_of(files["print-backs"])
        backs = backs[::-1] if printer.get("backs_order") == "reversed" else backs
    else:
        both = sides_of(files["print"])
        fronts, backs = both[::2], both[1::2]
    flips = printer["duplex"] == "long" or printer.get("backs_turn") == "turned"
    return [(front, back.turned() if flips else back) for front, back in zip(fronts, backs, strict=True)]


def fold_zine(sheets):
    """Nested and folded: down through the pile on the right-hand halves, and back up on the left."""
    down = [page for front, back in sheets for page in (front.part(1, 2), back.part(0, 2))]
    return down + [page for front, back in sheets[::-1] for page in (back.part(1, 2), front.part(0, 2))]


def fold_mini(sheets):
    """From the cover, round the ring that the cut makes: up, along the top row, and back along the bottom."""
    ring = [(3, 0), (3, 1), (2, 1), (1, 1), (0, 1), (0, 0), (1, 0), (2, 0)]
    panels = [front.part(x, 4, y, 2).turned() if y else front.part(x, 4, y, 2) for front, _ in sheets for x, y in ring]
    return panels + [back.part(0, 1, row, 2) for _, back in sheets for row in (1, 0)]


FOLDS = {"zine": fold_zine, "mini": fold_mini, "sheet": lambda sheets: [side for sheet in sheets for side in sheet]}


@pytest.mark.parametrize("printer", PRINTERS, ids=lambda it: "-".join(it.values()))
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("form", FOLDS)
def test_folded_sheets_read_in_order_and_upright(form, paper, printer):
    files = printed("crypt", "fold", format=form, paper=paper, **printer).files
    folded, pages = FOLDS[form](through_the_printer(files, printer)), sides_of(files["read"])
    assert sum(len(page.letters) for page in pages) > 150
    assert all(seen.reads_as(page) for seen, page in zip(folded, pages, strict=True))


@pytest.mark.parametrize(("paper", "size"), [("a4", (841.89, 595.28)), ("letter", (792, 612))])
def test_a_page_is_exactly_half_a_sheet_and_the_printer_is_told_not_to_scale(paper, size):
    files = printed("crypt", "fold", format="zine", paper=paper, duplex="short").files
    with pikepdf.open(io.BytesIO(files["print"])) as sheets, pikepdf.open(io.BytesIO(files["read"])) as pages:
        assert [float(n) for n in sheets.pages[0].MediaBox[2:]] == pytest.approx(size, abs=0.01)
        assert [float(n) for n in pages.pages[0].MediaBox[2:]] == pytest.approx((size[0] / 2, size[1]), abs=0.01)
        assert dict(sheets.Root.ViewerPreferences) == {"/PrintScaling": "/None", "/Duplex": "/DuplexFlipShortEdge"}
        assert not any("/Annots" in sheet for sheet in sheets.pages)


def test_the_test_sheet_shows_the_right_setting_upright(booklet):
    with pdfplumber.open(booklet("test-sheet").out.strip()) as pdf:
        upright, inverted = (
            "".join(c["text"] for c in pdf.pages[1].chars if c["matrix"][0] * way > 0) for way in (1, -1)
        )
        assert len(pdf.pages) == 2
    assert ("--duplex short" in upright, "--duplex long" in upright, "--duplex long" in inverted) == (True, False, True)
