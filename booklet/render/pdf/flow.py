"""Stacks pieces on pages.

A page fills from the top in bands. A band is as wide as the page and has one column or several,
so a heading or a wide map is one band, and the columns of text under it are the next.
Page 1 is a right-hand page, and a spread is the two pages that lie open together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from booklet.render.editions.blocks import Section
from booklet.render.pdf.columns import choose_breaks
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pieces import Piece, stacked_height

GAP_ABOVE_COLUMNS = 4.0
# A band that starts within this share of the page must take something: a new page is no better.
NEARLY_EMPTY = 0.15


class Placed(NamedTuple):
    """A piece, and how far right of the margin and down from it the piece's corner is."""

    x: float
    y: float
    piece: Piece


@dataclass
class Page:
    """One page, with everything on it placed but nothing yet painted."""

    layout: Layout
    placed: list[Placed] = field(default_factory=list)
    used_height: float = 0
    running_head: str = ""
    bare: bool = False  # has no running head, and belongs to one section alone
    sections: tuple[Section, ...] = ()  # that are on it, in a zine
    column_ends: Sequence[float] = ()  # of its last band
    growth: float = 0  # the height that its pictures could add
    stretched: float = 0  # the height that a grid or the like has taken, over its least

    @property
    def spare_height(self) -> float:
        """What is left to fill, once its own pictures have grown."""
        return 0 if self.bare else max(self.layout.text_height - self.used_height - self.growth, 0)


@dataclass
class Flow:
    """The pages so far. There is always at least one, and pieces go on the last."""

    layout: Layout
    pages: list[Page] = field(default_factory=list)
    section_title: str = ""  # the running head of the pages that are begun from now on
    whole_entries: bool = False  # none runs on, even to a facing page, if that can be helped

    def __post_init__(self) -> None:
        if not self.pages:
            self.pages = [Page(self.layout)]

    def fork(self) -> "Flow":
        """A copy to try something on. Only the last page can change, so only it is copied."""
        last_page = replace(self.page, placed=list(self.page.placed))
        return replace(self, pages=[*self.pages[:-1], last_page])

    @property
    def page(self) -> Page:
        """The page that is being filled."""
        return self.pages[-1]

    @property
    def height_left(self) -> float:
        """Under the last band of this page."""
        return self.layout.text_height - self.page.used_height

    @property
    def length(self) -> float:
        """The height of all the pages so far, counting only the used part of this one."""
        return len(self.pages) * self.layout.text_height - self.height_left

    @property
    def spread(self) -> int:
        """The number of this page's spread. The front cover is alone on spread 0."""
        return len(self.pages) // 2

    @property
    def before_page_turn(self) -> bool:
        """Whether this is a booklet's right-hand page, so that the next is out of sight."""
        return self.layout.binding == "saddle" and len(self.pages) % 2 == 1

    def new_page(self) -> None:
        """Go on to the next page, unless this one is still empty."""
        if self.page.placed:
            self.pages.append(Page(self.layout))

    def new_spread(self) -> None:
        """Go on to an empty left-hand page. One that is passed over is left for a picture."""
        self.new_page()
        if self.before_page_turn:
            self.page.running_head = self.section_title
            self.pages.append(Page(self.layout))

    def add_band(self, pieces: Sequence[Piece], column_count: int = 1, start: int = 0) -> int:
        """Place what fits on this page from `start`. Returns the index of the first left over."""
        if start == len(pieces):
            return start
        page, layout = self.page, self.layout
        if not page.running_head:
            page.running_head = self.section_title
        if pieces[start].reminder and not page.placed:
            pieces = list(pieces)
            pieces[start] = replace(pieces[start], heading=pieces[start].reminder)
        top = self._band_top(pieces[start], column_count)
        breaks = choose_breaks(
            pieces,
            start,
            column_count,
            layout.text_height - top,
            before_page_turn=self.before_page_turn or self.whole_entries,
            force=top < NEARLY_EMPTY * layout.text_height,
        )
        column_ends = [top] * column_count
        for column, (first, end) in enumerate(pairwise(breaks)):
            if first < end:
                x = column * (layout.column_width + layout.gutter)
                in_column = [*pieces[first].heading, *pieces[first:end]]
                column_ends[column] = self._place_column(in_column, x, top)
        if breaks[-1] > start:
            page.column_ends = column_ends
            page.used_height = max(column_ends)
        return breaks[-1]

    def add_all(self, pieces: Sequence[Piece], column_count: int = 1) -> None:
        """Place every piece, on as many pages as that takes."""
        start = self.add_band(pieces, column_count)
        while start < len(pieces):
            self.new_page()
            start = self.add_band(pieces, column_count, start)

    def add_body(self, pieces: Sequence[Piece], column_count: int) -> None:
        """As `add_all`, but a room that is longer than a page still keeps to one spread."""
        waiting: list[Piece] = []
        for room, group in groupby(pieces, key=lambda piece: piece.room):
            entry = list(group)
            is_long = stacked_height(entry) > column_count * self.layout.text_height
            if room and is_long and waiting and self.layout.binding == "saddle":
                self.add_all(waiting, column_count)
                self._make_way_for(entry, column_count)
                waiting = []
            waiting += entry
        self.add_all(waiting, column_count)

    def _make_way_for(self, entry: Sequence[Piece], column_count: int) -> None:
        """Go on to the next spread, unless the entry fits in what is left of this one."""
        trial = self.fork()
        trial.add_all(entry, column_count)
        if trial.spread == self.spread:
            return
        self.new_spread()

    def _band_top(self, first: Piece, column_count: int) -> float:
        if not self.page.placed:
            return 0
        gap = first.space_before
        if column_count > 1:
            gap = max(gap, GAP_ABOVE_COLUMNS)
        return self.page.used_height + gap

    def _place_column(self, pieces: Sequence[Piece], x: float, top: float) -> float:
        """Returns how far down the page the column ends."""
        placed = self.page.placed
        spare_height = max(self.layout.text_height - top - stacked_height(pieces), 0)
        y = top - pieces[0].space_before
        for piece in pieces:
            if piece.stretches:
                piece = replace(piece, height=piece.height + spare_height)
                self.page.stretched += spare_height
            if piece.growth:
                self.page.growth += piece.growth.most - piece.height
            placed.append(Placed(x, y + piece.space_before, piece))
            y += piece.space_before + piece.height
        return y
