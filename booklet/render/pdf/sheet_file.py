"""A PDF whose pages are the sides of sheets, each holding pages taken from reading copies."""

import hashlib
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from pikepdf import Array, Dictionary, Name, Object, OutlineItem, Pdf

from booklet import MAKER
from booklet.render.pdf import finishing
from booklet.render.pdf.imposition import POCKET_PANELS, Side
from booklet.render.pdf.layout import MM

FOLD_MARK_INSET = 5.5 * MM  # a printer cannot reach the edge of the sheet
FOLD_PEN = "0.3 w [1 5] 0 d"  # fine and dotted
CUT_PEN = "0.8 w [] 0 d"  # heavier and solid


class OrderedPage(NamedTuple):
    """A page of the file, and the index of the bookmarked part that it belongs to."""

    part: int
    page: Object


class SheetFile:
    """One PDF of a print job. It keeps a single copy of each font, however many booklets use it.

    Pages are made in any order, and are not in the file until `arrange` puts them there.
    """

    def __init__(self, sheet_size: tuple[float, float]) -> None:
        self._pdf = Pdf.new()
        self._width, self._height = sheet_size
        self._fonts_by_digest: dict[bytes, Object] = {}

    def copy_resources(self, reading: Pdf) -> Object:
        """The fonts of a reading copy, in this file. ReportLab gives all its pages the same."""
        fonts = Dictionary()
        for name, font in sorted(reading.pages[0].Resources.Font.items()):
            outlines = font.FontDescriptor.FontFile2.read_raw_bytes()
            digest = hashlib.sha1(outlines + font.ToUnicode.read_raw_bytes()).digest()
            if digest not in self._fonts_by_digest:
                self._fonts_by_digest[digest] = self._pdf.copy_foreign(font)
            fonts[name] = self._fonts_by_digest[digest]
        return self._pdf.make_indirect(Dictionary(Font=fonts))

    def make_side(self, reading: Pdf, resources: Object, side: Side, turned: bool) -> Object:
        """A new page that holds these pages of the reading copy, all upside down if `turned`."""
        operators = []
        if turned:
            operators.append(f"-1 0 0 -1 {self._width:.3f} {self._height:.3f} cm")
        forms = Dictionary()
        for panel in side:
            page = reading.pages[panel.page - 1].obj
            left, bottom, right, top = (float(page.TrimBox[index]) for index in range(4))
            name = f"/P{panel.page}"
            # The page's stream is taken as it is, still compressed.
            forms[name] = self._pdf.make_stream(
                page.Contents.read_raw_bytes(),
                Type=Name.XObject,
                Subtype=Name.Form,
                Filter=Name.FlateDecode,
                BBox=[left, bottom, right, top],
                Matrix=[1, 0, 0, 1, -left, -bottom],
                Resources=resources,
            )
            width, height = right - left, top - bottom
            x, y = panel.column * width + panel.shift, panel.row * height
            if panel.upside_down:
                placement = f"-1 0 0 -1 {x + width:.3f} {y + height:.3f} cm"
            else:
                placement = f"1 0 0 1 {x:.3f} {y:.3f} cm"
            operators.append(f"q {placement} {name} Do Q")
        if len(side) == POCKET_PANELS:
            operators.append(_fold_and_cut_marks(self._width, self._height))
        return self._make_page("\n".join(operators), forms)

    def make_blank_side(self) -> Object:
        """A new page with nothing on it."""
        return self._make_page("", Dictionary())

    def _make_page(self, operators: str, forms: Dictionary) -> Object:
        page = Dictionary(
            Type=Name.Page,
            MediaBox=[0, 0, self._width, self._height],
            Resources=Dictionary(XObject=forms),
            Contents=self._pdf.make_stream(operators.encode()),
            Parent=self._pdf.Root.Pages,
        )
        return self._pdf.make_indirect(page)

    def arrange(self, pages: Sequence[OrderedPage], part_titles: Sequence[str]) -> None:
        """Put the pages in this order. If the parts have titles, bookmark the start of each."""
        page_tree = self._pdf.Root.Pages
        page_tree.Kids = Array([page for _, page in pages])
        page_tree.Count = len(pages)
        if not part_titles:
            return
        first_pages: dict[int, Object] = {}
        for part, page in pages:
            first_pages.setdefault(part, page)
        with self._pdf.open_outline() as outline:
            outline.root.clear()
            for part, page in first_pages.items():
                outline.root.append(OutlineItem(part_titles[part], Array([page, Name.Fit])))

    def write(self, title: str, stamp: str, duplex_hint: str, file: BinaryIO) -> None:
        """Save it, asking the print dialog for no scaling and for this use of the two sides."""
        preferences = Dictionary(PrintScaling=Name("/None"), Duplex=Name(duplex_hint))
        self._pdf.Root.ViewerPreferences = preferences
        info = Dictionary(Title=title, Creator=MAKER, Keywords=stamp)
        self._pdf.trailer.Info = self._pdf.make_indirect(info)
        finishing.save(self._pdf, file)


def _fold_and_cut_marks(width: float, height: float) -> str:
    """Dots for the folds of a pocket zine, and a solid line for its one cut."""
    middle = height / 2
    cut_start, cut_end = width / 4, width * 3 / 4
    folds = []
    for quarter in (1, 2, 3):
        x = width * quarter / 4
        folds.append(_line(x, FOLD_MARK_INSET, x, height - FOLD_MARK_INSET))
    folds.append(_line(FOLD_MARK_INSET, middle, cut_start, middle))
    folds.append(_line(cut_end, middle, width - FOLD_MARK_INSET, middle))
    cut = _line(cut_start, middle, cut_end, middle)
    return f"q {FOLD_PEN} {' '.join(folds)} S {CUT_PEN} {cut} S Q"


def _line(x1: float, y1: float, x2: float, y2: float) -> str:
    return f"{x1:.2f} {y1:.2f} m {x2:.2f} {y2:.2f} l"
