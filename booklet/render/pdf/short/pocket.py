"""Sets a pocket zine. What can wait goes inside the sheet, from the end, until the panels fit."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from booklet.render.editions.blocks import Block, Document, Entry, Illustration, Map, Para, Section
from booklet.render.editions.words import Words
from booklet.render.pdf.flow import Flow, Page
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Piece
from booklet.render.pdf.short.fitting import ever_shorter, illustrate

words = Words("compact")

MOST_ROOMS_INSIDE = 0.6  # as a share of them all; if more would be, the text is shortened
MOST_TEXT_OVER_MAPS = 0.3  # of a strip; under more, a map would be no larger than on its panel


class _Sheets(NamedTuple):
    panels: list[Page]
    inside: list[Page]
    rooms_inside: int


def set_pocket(document: Document, layout: Layout) -> list[Page]:
    """The panels of every sheet, and then the strips of their insides."""
    assert layout.reverse, "a pocket format names the format of its reverse"
    illustrator = Illustrator(document, layout)
    sheets, chosen = _fewest_sheets(document, layout, illustrator)
    panels = _padded(chosen.panels, layout, sheets)
    inside = _padded(chosen.inside, layout.reverse, sheets)
    pictures = iter(document.illustrations)
    for page in panels[1:]:
        illustrate(page, pictures, illustrator)
    inside_illustrator = Illustrator(document, layout.reverse)
    maps = _cramped_maps(document, layout, illustrator)
    for page in inside[len(chosen.inside) - 1 :]:
        suits_maps = page.used_height <= MOST_TEXT_OVER_MAPS * page.layout.text_height
        illustrate(page, chain(maps, pictures) if suits_maps else pictures, inside_illustrator)
    return panels + inside


def _cramped_maps(
    document: Document, layout: Layout, illustrator: Illustrator
) -> Iterator[Illustration]:
    """Those that are too wide for a panel to show well, and so are worth printing again inside."""
    assert document.reverse
    for illustration in document.reverse.illustrations:
        if isinstance(illustration.picture, Map):
            squares_across, _ = illustrator.extent(illustration.picture)
            if layout.text_width / squares_across < layout.map.smallest:
                yield illustration


def _padded(pages: list[Page], layout: Layout, sheets: int) -> list[Page]:
    return pages + [Page(layout) for _ in range(sheets * layout.pages_per_side - len(pages))]


def _fewest_sheets(
    document: Document, layout: Layout, illustrator: Illustrator
) -> tuple[int, _Sheets]:
    """The fullest text that leaves enough rooms on the panels, or else the most rooms there."""
    assert document.dungeon
    most_inside = MOST_ROOMS_INSIDE * len(document.dungeon.rooms)
    for sheets in count(1):
        fitting = []
        for setter in _setters(document, layout, illustrator):
            if attempt := setter.within(sheets):
                if attempt.rooms_inside <= most_inside:
                    return sheets, attempt
                fitting.append(attempt)
        if fitting:
            return sheets, min(fitting, key=lambda attempt: attempt.rooms_inside)
    raise AssertionError("count() has no end")


def _setters(document: Document, layout: Layout, illustrator: Illustrator) -> Iterator["_Setter"]:
    """Ever fewer words, and at the last smaller maps too."""
    for form in ever_shorter(document):
        yield _Setter(form, layout, illustrator)
    small_maps = replace(layout.map, largest=layout.map.smallest)
    yield _Setter(form, replace(layout, map=small_maps), illustrator)


class _Setter:
    """Divides one form of the text between the panels and the inside."""

    def __init__(self, document: Document, layout: Layout, illustrator: Illustrator) -> None:
        assert document.reverse and layout.reverse
        self._layout = layout
        self._inside_layout = layout.reverse
        self._always_inside = document.reverse.sections
        self._measurer = Measurer(layout, illustrator)
        self._inside_measurer = Measurer(layout.reverse, illustrator)
        cover, *self._sections = document.sections
        self._cover = self._measured(list(cover.head))
        self._bodies = [self._measured(list(section.body)) for section in self._sections]

    def within(self, sheets: int) -> _Sheets | None:
        """With as much on the panels as they hold. None if it takes more sheets than this."""
        movable = [place for place, section in enumerate(self._sections) if section.can_wait]
        for kept in range(len(movable), -1, -1):
            moved = movable[kept:]
            panels = self._panels(moved, sheets * self._layout.pages_per_side)
            if panels:
                break
        else:
            return None
        waiting = [self._sections[place] for place in moved]
        inside = self._inside([*waiting, *self._always_inside])
        if math.ceil(len(inside) / self._inside_layout.pages_per_side) > sheets:
            return None
        return _Sheets(panels, inside, len(_rooms(waiting)))

    def _measured(self, blocks: list[Block]) -> list[Piece]:
        return self._measurer.measure(blocks, self._layout.text_width)

    def _panels(self, moved: list[int], most: int) -> list[Page] | None:
        pieces = []
        for place, body in enumerate(self._bodies):
            if place not in moved:
                pieces += body
            elif place == moved[0]:
                rooms = _rooms([self._sections[each] for each in moved])
                pieces += self._measured([Para(words("unfold", rooms=rooms), "notice")])
        if sum(piece.height for piece in pieces) > (most - 1) * self._layout.text_height:
            return None  # and there is no need to try
        flow = Flow(self._layout)
        flow.add_all(self._cover)
        flow.new_page()
        flow.add_all(pieces)
        return flow.pages if len(flow.pages) <= most else None

    def _inside(self, sections: list[Section]) -> list[Page]:
        layout = self._inside_layout
        blocks = [block for section in sections for block in section.body]
        flow = Flow(layout)
        flow.add_all(self._inside_measurer.measure(blocks, layout.column_width), layout.columns)
        return flow.pages


def _rooms(sections: list[Section]) -> list[int]:
    blocks = [block for section in sections for block in section.body]
    return [block.room for block in blocks if isinstance(block, Entry) and block.room]
