"""Finds the cheapest way to set a whole zine.

Each section in turn is added to each of a few drafts, in every way that it can be. For every
count of pages the best drafts are kept, since only the last section shows which count will come to
whole sheets. So spare pages go to larger maps and fresh starts before any goes to a picture.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from booklet.render.editions.blocks import Document, Section
from booklet.render.editions.markup import plain
from booklet.render.pdf.flow import Flow, Page
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import stacked_height
from booklet.render.pdf.zine import costs, spreads, ways
from booklet.render.pdf.zine.costs import Way
from booklet.render.pdf.zine.filling import Filler

PAGES_A_SHEET = 4
LEAST_HEIGHT_TO_START = 70.0  # with less of a page left, it is not tried
TIGHT_LEADING = 0.93  # of the usual, to save a second map, or a sheet that is mostly pictures
SPARE_PAGES_WORTH_SAVING = 2.75
NEARLY_A_SPREAD = (1.1, 1.9)  # pages of a level's text, for which tight lines may save a map
# The last resort, for a zine that is over its document's `most_pages`.
SMALL_LEADING = 0.88
SMALL_TYPE = 0.94


class _Draft(NamedTuple):
    flow: Flow
    cost: float  # of all but the space left on the last page

    def with_pages_added(self, count: int) -> "_Draft":
        """The last of them is the one to go on with."""
        pages = [*self.flow.pages, *(Page(self.flow.layout) for _ in range(count))]
        finished = pages[len(self.flow.pages) - 1 : -1]
        cost = self.cost + sum(map(costs.of_space, finished))
        return _Draft(replace(self.flow, pages=pages), cost)


def set_zine(document: Document, layout: Layout) -> list[Page]:
    """The pages in reading order, with the back cover last."""
    search = _Search(document, layout, tight_levels=True)
    if search.may_save_a_sheet():
        tight = _Search(document, layout.tightened(TIGHT_LEADING))
        is_shorter = len(tight.best.flow.pages) < len(search.best.flow.pages)
        if is_shorter and tight.best.cost + costs.TIGHT_LINES < search.best.cost:
            search = tight
    if search.is_too_long():
        small = _Search(document, layout.tightened(SMALL_LEADING, SMALL_TYPE))
        if not small.is_too_long():
            search = small
    return search.filled_pages()


class _Search:
    def __init__(self, document: Document, layout: Layout, tight_levels: bool = False) -> None:
        self._document = document
        self._layout = layout
        self._tight_levels = tight_levels
        self._illustrator = Illustrator(document, layout)
        self._measurer = Measurer(layout, self._illustrator)
        drafts = [_Draft(Flow(layout), 0)]
        for section in document.sections:
            drafts = _most_promising(self._with_section(drafts, section))
        self.best = min(map(self._finished, drafts), key=lambda draft: draft.cost)

    def may_save_a_sheet(self) -> bool:
        """Whether it is worth trying tighter lines."""
        pages = self.best.flow.pages
        spare = sum(page.spare_height / page.layout.text_height for page in pages)
        return spare >= SPARE_PAGES_WORTH_SAVING or self.is_too_long()

    def is_too_long(self) -> bool:
        return self._pages_over(len(self.best.flow.pages)) > 0

    def filled_pages(self) -> list[Page]:
        pages = self.best.flow.pages
        if self._document.back:
            last = Flow(self._layout)
            last.page.bare = True
            last.add_all(self._measurer.section(self._document.back).head)
            pages = [*pages, *last.pages]
        return Filler(self._document, self._measurer, self._illustrator).filled(pages)

    def _pages_over(self, count: int) -> int:
        most = self._document.most_pages
        return max(count + bool(self._document.back) - most, 0) if most else 0

    def _finished(self, draft: _Draft) -> _Draft:
        """With empty pages to make whole sheets, if the document can fill them."""
        spare = -(len(draft.flow.pages) + bool(self._document.back)) % PAGES_A_SHEET
        flow, cost = draft.with_pages_added(spare if self._document.fillers else 0)
        cost += costs.of_space(flow.page) + costs.PAGE_AT_THE_END * spare
        cost += costs.PAGE * len(flow.pages)
        return _Draft(flow, cost + costs.PAGE_TOO_MANY * self._pages_over(len(flow.pages)))

    def _with_section(self, drafts: list[_Draft], section: Section) -> Iterator[_Draft]:
        ways_from = self._ways_of(section)
        # Every empty page on the same side of a spread gives the same ways.
        known: dict[tuple[bool, int], list[tuple[list[Page], float]]] = {}
        for start in _starts(drafts, section):
            flow = start.flow
            place = flow.before_page_turn, id(flow.page) if flow.page.placed else 0
            if place not in known:
                known[place] = list(_new_pages(flow, section, ways_from))
            for pages, cost in known[place]:
                yield _Draft(replace(flow, pages=[*flow.pages[:-1], *pages]), start.cost + cost)
        if section.optional:
            yield from (_Draft(draft.flow, draft.cost + costs.LEFT_OUT) for draft in drafts)

    def _ways_of(self, section: Section) -> Callable[[Flow], Iterator[Way]]:
        measured = self._measurer.section(section)
        if not section.map:
            return partial(ways.of_section, measured=measured)
        make_map = cache(partial(self._illustrator.map, section.map))
        settings = [(measured, 0.0)]
        layout = self._layout
        least, most = NEARLY_A_SPREAD
        pages = stacked_height(measured.body) / (layout.columns * layout.text_height)
        if self._tight_levels and least < pages < most:
            tight = Measurer(layout.tightened(TIGHT_LEADING), self._illustrator)
            settings.append((tight.section(section), costs.TIGHT_LEVEL))

        def ways_from(start: Flow) -> Iterator[Way]:
            for setting, cost in settings:
                for way in spreads.of_level(start, setting, make_map):
                    yield Way(way.flow, way.cost + cost)

        return ways_from


def _new_pages(
    flow: Flow, section: Section, ways_from: Callable[[Flow], Iterator[Way]]
) -> Iterator[tuple[list[Page], float]]:
    """For each way, the pages that the section is on, and its whole cost."""
    start = replace(flow.fork(), section_title=plain(section.title))
    start.page.bare = section.bare
    shared = costs.SHARED_PAGE if flow.page.placed else 0
    for way in ways_from(start):
        pages = way.flow.pages[len(flow.pages) - 1 :]
        for page in pages:
            page.sections = (*page.sections, section)
        yield pages, shared + way.cost + sum(map(costs.of_space, pages[:-1]))


def _starts(drafts: list[_Draft], section: Section) -> list[_Draft]:
    """Under the end of each draft, and on each empty page by the cheapest way there."""
    if not drafts[0].flow.page.placed:
        return drafts
    starts = [draft for draft in drafts if _may_share_page(draft.flow, section)]
    last = drafts[0].flow.pages[-1]
    # What follows a cover or a warning is meant to be on the other side of it.
    is_announced = last.bare or any(it.start == "right" for it in last.sections)
    minds_its_page = section.map or section.apart or section.start != "anywhere"
    may_skip = minds_its_page and not is_announced
    on_empty_page: dict[int, _Draft] = {}
    for draft in drafts:
        for count in (1, 2) if may_skip else (1,):
            start = draft.with_pages_added(count)
            number = len(start.flow.pages)
            if number not in on_empty_page or start.cost < on_empty_page[number].cost:
                on_empty_page[number] = start
    return [it for it in (*starts, *on_empty_page.values()) if _may_start(it.flow, section)]


def _may_share_page(flow: Flow, section: Section) -> bool:
    if section.start == "page" or section.bare or flow.page.bare:
        return False
    return flow.height_left >= LEAST_HEIGHT_TO_START


def _may_start(flow: Flow, section: Section) -> bool:
    if section.start == "right" and not flow.before_page_turn:
        return False
    spread = flow.pages[-2:] if flow.before_page_turn else flow.pages[-1:]
    return not (section.apart and any(it.apart for page in spread for it in page.sections))


def _most_promising(drafts: Iterator[_Draft]) -> list[_Draft]:
    """Of each length, the best if its last page is left as it is, and the best to go on with."""
    by_length: dict[int, list[_Draft]] = defaultdict(list)
    for draft in drafts:
        by_length[len(draft.flow.pages)].append(draft)
    kept: list[_Draft] = []
    for length in sorted(by_length)[: PAGES_A_SHEET + 1]:
        to_leave = min(by_length[length], key=lambda it: it.cost + costs.of_space(it.flow.page))
        to_go_on = min(by_length[length], key=lambda it: it.cost + it.flow.page.used_height)
        shortest = min(by_length[length], key=lambda it: (it.flow.page.used_height, it.cost))
        is_first = not kept  # only its very shortest may save a sheet
        best = (to_leave, to_go_on, shortest) if is_first else (to_leave, to_go_on)
        kept += {id(draft): draft for draft in best}.values()
    return kept
