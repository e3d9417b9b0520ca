"""Sets a one-page dungeon: the plate of maps on the front, and the text round it and overleaf."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from booklet.render.editions.blocks import Document
from booklet.render.pdf.columns import choose_breaks
from booklet.render.pdf.flow import Flow, Page
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Piece
from booklet.render.pdf.short.fitting import ever_shorter, illustrate, stacked
from booklet.render.pdf.short.plate import Plate

SIDES_OF_A_SHEET = 2
LEAST_PLATE_SHARE = 0.35  # of the front
LEAST_SPAN = 2  # columns
HEIGHT_STEP = 20.0
GAP_UNDER_PLATE = 6.0
GOOD_SCALE = 1.15  # times the smallest; a plate is widened for any less, if there is the paper


class _Attempt(NamedTuple):
    plate: Plate
    pages: list[Page]

    @property
    def sheets(self) -> int:
        return math.ceil(len(self.pages) / SIDES_OF_A_SHEET)


def set_one_page(document: Document, layout: Layout) -> list[Page]:
    """The fullest text that keeps to one sheet, or failing that to two."""
    illustrator = Illustrator(document, layout)
    measurer = Measurer(layout, illustrator)
    large, small = _plates(document, layout, illustrator)
    foot = measurer.measure(document.sections[-1].head, layout.text_width)
    attempts = []
    for form in ever_shorter(document):
        body = measurer.measure(form.sections[0].body, layout.column_width)
        attempts.append(_Attempt(large, _pages(large, body, foot, layout)))
        if not form.shorter and attempts[-1].sheets > 1:
            attempts.append(_Attempt(small, _pages(small, body, foot, layout)))
        if attempts[-1].sheets == 1:
            break
    plate, pages = min(attempts, key=lambda attempt: attempt.sheets)
    pictures = (each for each in document.illustrations if each is not plate.picture)
    illustrate(pages[-1], pictures, illustrator)
    return pages


def _plates(document: Document, layout: Layout, illustrator: Illustrator) -> tuple[Plate, Plate]:
    """The plate that looks best, and the least that still has readable maps."""
    spans = range(LEAST_SPAN, layout.columns + 1)
    tall = [Plate(document, layout, illustrator, span, layout.text_height) for span in spans]
    small = _narrowest(tall, layout.map.smallest)
    least_height = LEAST_PLATE_SHARE * layout.page_width * layout.page_height / small.width
    while small.height - HEIGHT_STEP >= least_height:
        lower = Plate(document, layout, illustrator, small.span, small.height - HEIGHT_STEP)
        if lower.scale < layout.map.smallest:
            break
        small = lower
    return _narrowest(tall, GOOD_SCALE * layout.map.smallest), small


def _narrowest(plates: list[Plate], scale: float) -> Plate:
    """The first whose maps reach this scale, or else come as near to it as any."""
    return max(plates, key=lambda plate: min(plate.scale, scale))


def _pages(
    plate: Plate, body: Sequence[Piece], foot: Sequence[Piece], layout: Layout
) -> list[Page]:
    pitch = layout.column_width + layout.gutter
    first_covered = 1 if plate.span < layout.columns else 0
    front = Page(layout, used_height=layout.text_height)
    front.placed += [it._replace(x=it.x + first_covered * pitch) for it in plate.placed()]

    start = 0
    for column in range(layout.columns):
        is_under_plate = first_covered <= column < first_covered + plate.span
        top = plate.height + GAP_UNDER_PLATE if is_under_plate else 0
        if start == len(body) or top >= layout.text_height:
            continue
        height = layout.text_height - top
        stop = choose_breaks(body, start, 1, height, before_page_turn=False, force=False)[-1]
        if stop > start:
            front.placed += stacked(body[start:stop], column * pitch, top)
        start = stop
    overleaf = Flow(layout)
    overleaf.add_all(body[start:], layout.columns)
    overleaf.add_all(foot)
    return [front, *overleaf.pages]
