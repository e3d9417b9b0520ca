"""Decides where each section of a document starts, and fills the last sheet with useful pages.

A stapled zine is left to `zine/`, and a dungeon on one sheet to `short/`. In any other document
every section is measured, and then they are added in order.
A section starts under the one before it, unless it asks for a new page or too
little of it would fit there, or it is things to cut out, which are packed in any order.
Last, filler pages bring the count up to whole sheets.

Nothing is painted yet, so a page reference only has space kept for it. If the page numbers turn
out to need more digits than that, the document is set again.
"""

from dataclasses import replace
from itertools import cycle

from booklet.render.editions.blocks import Document
from booklet.render.editions.markup import plain
from booklet.render.pdf.columns import choose_breaks
from booklet.render.pdf.flow import GAP_ABOVE_COLUMNS, Flow, Page
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import MeasuredSection, Measurer
from booklet.render.pdf.packing import pack
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Piece, stacked_height
from booklet.render.pdf.short.one_page import set_one_page
from booklet.render.pdf.short.pocket import set_pocket
from booklet.render.pdf.zine.search import set_zine

# A section starts at the foot of a page only if all of it fits there, or this much:
LEAST_BODY_TO_START = 60.0  # of its columns
LEAST_HEAD_TO_START = 90.0  # or, if it has no columns, of its title and what follows


def paginate(document: Document, layout: Layout) -> list[Page]:
    """The pages in reading order. In a format that unfolds, those of the reverse come last."""
    pages = _set(document, layout)
    digits = len(str(len(pages)))
    if digits > layout.styles["body"].page_digits:
        return paginate(document, _with_page_digits(layout, digits))
    return pages


def _set(document: Document, layout: Layout) -> list[Page]:
    if layout.binding == "saddle":
        return set_zine(document, layout)
    if document.reverse:
        return set_pocket(document, layout)
    if document.maps:
        return set_one_page(document, layout)

    paginator = _Paginator(document, layout)
    paginator.add_sections()
    page_count = len(paginator.pages)

    if document.fillers and page_count > 1:
        pages_per_sheet = 2 * layout.pages_per_side
        paginator.pad(-page_count % pages_per_sheet)
    return paginator.pages


def _with_page_digits(layout: Layout, digits: int) -> Layout:
    styles = {name: replace(style, page_digits=digits) for name, style in layout.styles.items()}
    return replace(layout, styles=styles)


class _Paginator:
    """The pages of one document, as they grow."""

    def __init__(self, document: Document, layout: Layout) -> None:
        self._document = document
        self._layout = layout
        self._flow = Flow(layout)
        self._illustrator = Illustrator(document, layout)
        self._measurer = Measurer(layout, self._illustrator)
        self._fillers = cycle(document.fillers)

    @property
    def pages(self) -> list[Page]:
        return self._flow.pages

    def add_sections(self) -> None:
        for section in self._document.sections:
            self.add(self._measurer.section(section))

    def add(self, measured: MeasuredSection) -> None:
        section = measured.section
        if section.start == "packed":
            pack(self._flow, measured.head, measured.body)
            return
        self._go_to_start(measured)
        title = plain(section.title)
        if title or section.bare:
            self._flow.section_title = title
        self._flow.page.bare = section.bare

        self._flow.add_all(measured.head)
        self._flow.add_body(measured.body, self._layout.columns)

    def _go_to_start(self, measured: MeasuredSection) -> None:
        """Move on to the page where the section may start."""
        flow, section = self._flow, measured.section
        wants_new_page = section.start != "anywhere" or section.bare or flow.page.bare
        if wants_new_page or not self._enough_fits_here(measured):
            flow.new_page()

    def _enough_fits_here(self, measured: MeasuredSection) -> bool:
        head, body = measured.head, measured.body
        height = self._flow.height_left
        if head:
            height -= head[0].space_before
        if not body:
            return self._enough_fits(head, 1, height, LEAST_HEAD_TO_START)
        height -= stacked_height(head) + max(GAP_ABOVE_COLUMNS, body[0].space_before)
        return self._enough_fits(body, self._layout.columns, height, LEAST_BODY_TO_START)

    def _enough_fits(
        self, pieces: list[Piece], column_count: int, height: float, enough: float
    ) -> bool:
        turn_next = self._flow.before_page_turn
        breaks = choose_breaks(
            pieces, 0, column_count, height, before_page_turn=turn_next, force=False
        )
        stop = breaks[-1]
        return stop == len(pieces) or stacked_height(pieces[:stop]) >= enough

    def _add_filler_page(self) -> None:
        filler = self._measurer.section(next(self._fillers))
        self._flow.new_page()
        self._flow.page.running_head = plain(filler.section.title)
        self._flow.add_all(filler.head)

    def pad(self, count: int) -> None:
        for _ in range(count):
            self._add_filler_page()
