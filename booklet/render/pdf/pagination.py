"""Decides where each section of a document starts, and fills the last sheet with useful pages.

Every section is measured, and then they are added in order. A section starts under the one before
it, unless it asks for a new page or too little of it would fit there. Last, large gaps are ruled
for notes, and filler pages bring the count up to whole sheets, with the back cover at the end.

Nothing is painted yet, so a page reference only has space kept for it. If the page numbers turn
out to need more digits than that, the document is set again.
"""

import math
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle

from booklet.render.editions.blocks import Document, Para, Picture, Section
from booklet.render.editions.markup import plain
from booklet.render.editions.phrasing import words
from booklet.render.pdf import spreads
from booklet.render.pdf.columns import choose_breaks
from booklet.render.pdf.flow import GAP_ABOVE_COLUMNS, Flow, Page
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Bookmark, Piece, stacked_height

LEAST_GAP_FOR_NOTES = 100.0
# A section starts at the foot of a page only if all of it fits there, or this much:
LEAST_BODY_TO_START = 60.0  # of its columns
LEAST_HEAD_TO_START = 90.0  # or, if it has no columns, of its title and what follows
FILLERS_ALLOWED_FOR = 2  # pages that may yet be added, when counting the digits of page numbers
SCALE_STEP = 0.5  # points to a square, by which the maps on a reverse shrink to save a sheet


def paginate(document: Document, layout: Layout) -> list[Page]:
    """The pages in reading order. In a format that unfolds, those of the reverse come last."""
    paginator = _Paginator(document, layout)
    paginator.add_sections()
    page_count = len(paginator.pages)

    digits = len(str(page_count + FILLERS_ALLOWED_FOR))
    if digits > layout.styles["body"].page_digits:
        return paginate(document, _with_page_digits(layout, digits))

    if document.reverse and layout.reverse:
        reverse = _set_reverse(document.reverse, layout.reverse, paginator.sides)
        sheets = max(paginator.sides, reverse.sides)
        paginator.pad_to_sides(sheets)
        reverse.pad_to_sides(sheets)
        return paginator.pages + reverse.pages

    if layout.binding == "saddle":
        paginator.rule_gaps_for_notes()
    if document.fillers and page_count > 1:
        if document.back:
            page_count += 1
        pages_per_sheet = 2 * layout.pages_per_side
        paginator.pad(-page_count % pages_per_sheet)
    if document.back:
        paginator.add(paginator.measure(document.back))
    return paginator.pages


def _set_reverse(document: Document, layout: Layout, sheets: int) -> "_Paginator":
    """The backs of the sheets, with smaller maps only if that keeps them to this many."""
    full_size = _Paginator(document, layout)
    full_size.add_sections()
    attempt = full_size
    scale = layout.map.largest
    while attempt.sides > sheets:
        scale -= SCALE_STEP
        if scale < layout.map.smallest:
            return full_size
        attempt = _Paginator(document, replace(layout, map=replace(layout.map, largest=scale)))
        attempt.add_sections()
    return attempt


def _with_page_digits(layout: Layout, digits: int) -> Layout:
    styles = {name: replace(style, page_digits=digits) for name, style in layout.styles.items()}
    return replace(layout, styles=styles)


@dataclass
class _MeasuredSection:
    section: Section
    head: list[Piece]  # across the page, title first
    body: list[Piece]  # in columns


class _Paginator:
    """The pages of one document, as they grow."""

    def __init__(self, document: Document, layout: Layout) -> None:
        self._document = document
        self._layout = layout
        self._flow = Flow(layout)
        self._illustrator = Illustrator(document, layout)
        self._measurer = Measurer(layout, self._illustrator)
        self._fillers = cycle(document.fillers)
        self._last_apart_spread: int | None = None  # where the last section marked `apart` ended
        self._padding_index: int | None = None  # before the last section to start on the right

    @property
    def pages(self) -> list[Page]:
        return self._flow.pages

    @property
    def sides(self) -> int:
        """How many sides of a sheet the pages take."""
        return math.ceil(len(self.pages) / self._layout.pages_per_side)

    def measure(self, section: Section) -> _MeasuredSection:
        blocks = list(section.head)
        if section.title:
            blocks.insert(0, Para(section.title, "section"))
        head = self._measurer.measure(blocks, self._layout.text_width)
        if section.title:
            head[0].anchor = section.anchor
            head[0].bookmark = Bookmark(0, plain(section.title))
        body = self._measurer.measure(section.body, self._layout.column_width)
        return _MeasuredSection(section, head, body)

    def add_sections(self) -> None:
        for section in self._document.sections:
            self.add(self.measure(section))

    def add(self, measured: _MeasuredSection) -> None:
        section = measured.section
        self._go_to_start(measured)
        title = plain(section.title)
        if title or section.bare:
            self._flow.section_title = title
        self._flow.page.bare = section.bare

        if section.map:
            make_map = cache(partial(self._illustrator.map, section.map))
            self._flow = spreads.set_level(self._flow, measured.head, measured.body, make_map)
        else:
            self._flow.add_all(measured.head)
            self._flow.add_body(measured.body, self._layout.columns)
        if section.apart:
            self._last_apart_spread = self._flow.spread

    def _go_to_start(self, measured: _MeasuredSection) -> None:
        """Move on to the page where the section may start. A skipped page gets a filler."""
        flow, section = self._flow, measured.section
        wants_new_page = section.start != "anywhere" or section.bare or flow.page.bare
        if wants_new_page or self._would_share_spread(section):
            flow.new_page()
        if section.start == "right":
            self._padding_index = len(flow.pages) - 1
        if self._is_wrong_side(section) or self._would_share_spread(section):
            self._add_filler_page()
            flow.new_page()
        # For a section with a map, the spread search tries both this page and the next.
        if not section.map and not self._enough_fits_here(measured):
            flow.new_page()

    def _would_share_spread(self, section: Section) -> bool:
        return section.apart and self._flow.spread == self._last_apart_spread

    def _is_wrong_side(self, section: Section) -> bool:
        on_right = self._flow.before_page_turn
        if section.start == "spread":
            return on_right
        return section.start == "right" and not on_right

    def _enough_fits_here(self, measured: _MeasuredSection) -> bool:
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
        filler = self.measure(next(self._fillers))
        self._flow.new_page()
        self._flow.page.running_head = plain(filler.section.title)
        self._flow.add_all(filler.head)

    def rule_gaps_for_notes(self) -> None:
        """The lines are not counted in a page's `used_height`."""
        layout = self._layout
        blocks = (Para(words("notes"), "subhead"), Picture("lines"))
        notes = self._measurer.measure(blocks, layout.text_width)
        for page in self.pages:
            used_height = page.used_height
            if not page.bare and layout.text_height - used_height >= LEAST_GAP_FOR_NOTES:
                Flow(layout, [page]).add_all(notes)
                page.used_height = used_height

    def pad(self, count: int) -> None:
        """Add filler pages. Two go before a section that starts on the right, so it still does."""
        for _ in range(count):
            self._add_filler_page()
        if self._padding_index is not None and count >= 2:
            pair = [self.pages.pop(), self.pages.pop()]
            self.pages[self._padding_index : self._padding_index] = pair

    def pad_to_sides(self, sides: int) -> None:
        self.pad(sides * self._layout.pages_per_side - len(self.pages))
