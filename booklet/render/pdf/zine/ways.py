"""The ways in which a section with no map can be set from a given place."""

from collections.abc import Iterator
from dataclasses import replace

from booklet.render.pdf.flow import Flow
from booklet.render.pdf.measuring import MeasuredSection
from booklet.render.pdf.pieces import Keep, Piece, stacked_height
from booklet.render.pdf.zine import costs
from booklet.render.pdf.zine.costs import Way

LEAST_UNDER_HEADING = 60.0  # of a section's columns, if it starts at the foot of a page
LEAST_WIDE_PORTRAIT = 0.45  # of the page's height


def of_section(start: Flow, measured: MeasuredSection) -> Iterator[Way]:
    """There is always one if the page is empty. The given flow is unchanged."""
    for head, body, cost in _arrangements(measured, start):
        for whole_entries in (True, False):
            flow = replace(start.fork(), whole_entries=whole_entries)
            if not _add(flow, head, body):
                continue
            is_split = len(flow.pages) > len(start.pages)
            if is_split and measured.section.whole and start.page.placed:
                continue
            yield Way(flow, cost + _cost_of_breaks(start, flow, measured))
            if not is_split:
                break


def _arrangements(
    measured: MeasuredSection, start: Flow
) -> Iterator[tuple[list[Piece], list[Piece], float]]:
    """The head, the body and their cost, with any portrait across the page or in a column."""
    head, body = measured.head, measured.body
    if not measured.portrait:
        yield head, body, 0
        return
    layout = start.layout
    height = LEAST_WIDE_PORTRAIT * layout.text_height
    wide = replace(measured.portrait(layout.text_width, height), keep=Keep.SAME_COLUMN)
    yield [*head, wide], body, 0
    if layout.columns > 1:
        narrow = measured.portrait(layout.column_width, height)
        under_it = replace(body[0], keep=Keep.SAME_SPREAD)
        yield head, [narrow, under_it, *body[1:]], costs.SMALL_PORTRAIT


def _add(flow: Flow, head: list[Piece], body: list[Piece]) -> bool:
    """Returns False, and gives up, if too little of the section would be with its heading."""
    columns = flow.layout.columns
    if not flow.page.placed:
        flow.add_all(head)
        flow.add_body(body, columns)
        return True
    if flow.add_band(head) < len(head):
        return False
    page_index = len(flow.pages) - 1
    count_before = len(flow.page.placed)
    flow.add_body(body, columns)
    under_heading = [placed.piece for placed in flow.pages[page_index].placed[count_before:]]
    return len(under_heading) >= len(body) or stacked_height(under_heading) >= LEAST_UNDER_HEADING


def _cost_of_breaks(start: Flow, end: Flow, measured: MeasuredSection) -> float:
    if len(end.pages) == len(start.pages):
        return 0
    cost = costs.of_split_rooms(end.pages, len(start.pages) - 1)
    if measured.section.whole:  # a page is too small for it, so it should at least have a spread
        return cost + (costs.TURNED_ROOM if end.spread > start.spread else costs.SPLIT_WHOLE)
    if end.length - start.length < end.layout.text_height:
        cost += costs.TURNED_SECTION if end.spread > start.spread else costs.SPLIT_SECTION
    return cost
