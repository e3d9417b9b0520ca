"""Takes up the space that is left on a zine's pages.

First a page's own maps and pictures grow. A gap that is still large gets illustrations, of what is
on that spread if there are any. What then remains goes into the leading.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from booklet.render.editions.blocks import Block, Document, Illustration, Para
from booklet.render.editions.markup import plain
from booklet.render.pdf.flow import Flow, Page, Placed
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Mark, Piece, Rectangle, stacked_height

LEAST_PICTURE_HEIGHT = 100.0  # with its caption and the space above it
LEAST_SECOND_PICTURE = 170.0  # any less looks lost under the first
SPACE_ABOVE_PICTURE = 8.0
MOST_HEIGHT_FOR_SPOTS = 160.0  # a taller gap takes a wide picture, if there is one
MOST_LEADING = 1.13  # times the usual
THICKEST_RULE = 1.0  # a taller rectangle is a tint or a bar, and stretches with its line


class Filler:
    """Fills the pages of one zine, and uses no illustration twice."""

    def __init__(self, document: Document, measurer: Measurer, illustrator: Illustrator) -> None:
        self._document = document
        self._measurer = measurer
        self._illustrator = illustrator
        self._forms = cycle(document.fillers)
        self._used: list[Block] = []

    def filled(self, pages: Sequence[Page]) -> list[Page]:
        """The given pages are unchanged, since the search may have put one in two places."""
        copies: list[Page] = []
        for page in pages:
            # An empty page goes with the one before, which is on the same side of any warning.
            sections = page.sections or (copies[-1].sections if copies else ())
            copies.append(replace(page, placed=list(page.placed), sections=sections))
        # The key's pages choose first, so that no other takes the picture of one of their rooms.
        for index, page in sorted(enumerate(copies), key=lambda it: not _rooms_on([it[1]])):
            if not page.bare:
                left = index if index % 2 else index - 1
                self._fill(page, copies[max(left, 0) : left + 2])
        return copies

    def _fill(self, page: Page, spread: Sequence[Page]) -> None:
        self._fill_short_column(page, spread)
        _grow_pictures(page)
        pictures = list(self._for_the_foot(page, spread))
        if not (page.placed or pictures) and self._document.fillers:
            self._add_form(page)
            return
        _add_leading(page, sum(map(_space_for, pictures)))
        _place_at_the_foot(page, pictures)

    def _add_form(self, page: Page) -> None:
        """A last resort, for a zine with too few illustrations."""
        form = self._measurer.section(next(self._forms))
        page.running_head = plain(form.section.title)
        Flow(page.layout, [page]).add_all(form.head)

    def _unused(self, page: Page, spread: Sequence[Page], height: float) -> list[Illustration]:
        """Those that fit: of this page's rooms, the spread's, the page's sections, and then any."""
        of_sections = [it for section in page.sections for it in section.illustrations]
        of_spread = [it for each in spread for part in each.sections for it in part.illustrations]
        offered: list[Illustration] = []
        for pages in ([page], spread):
            rooms = _rooms_on(pages)
            offered += [it for it in of_spread if it.room in rooms]
        offered += [it for it in of_sections if not it.room]
        if height > MOST_HEIGHT_FOR_SPOTS:
            offered.sort(key=lambda it: it.is_spot)
        else:
            offered.sort(key=lambda it: not it.is_spot)
        offered += self._document.illustrations
        return [it for it in offered if it.picture not in self._used and it.least_height <= height]

    def _take(self, illustration: Illustration, width: float, height: float) -> list[Piece]:
        """The picture and its caption, in at most this height with the space above them."""
        self._used.append(illustration.picture)
        words = [Para(illustration.caption, "caption")] if illustration.caption else []
        caption = self._measurer.measure(words, width)
        height -= SPACE_ABOVE_PICTURE + sum(it.space_before + it.height for it in caption)
        return [self._illustrator.fitted(illustration.picture, width, height), *caption]

    def _fill_short_column(self, page: Page, spread: Sequence[Page]) -> None:
        layout = page.layout
        for column, end in enumerate(page.column_ends):
            height = page.used_height - end
            spots = [it for it in self._unused(page, spread, height) if it.is_spot]
            if spots and height >= LEAST_PICTURE_HEIGHT:
                pieces = self._take(spots[0], layout.column_width, height)
                x = column * (layout.column_width + layout.gutter)
                _place(page, pieces, x, page.used_height - stacked_height(pieces))

    def _for_the_foot(self, page: Page, spread: Sequence[Page]) -> Iterator[list[Piece]]:
        """Pictures with their captions, to go one under another in what is left of the page."""
        height = page.layout.text_height - page.used_height
        least = LEAST_PICTURE_HEIGHT
        while height >= least and (unused := self._unused(page, spread, height)):
            picture = self._take(unused[0], page.layout.text_width, height)
            height -= _space_for(picture)
            least = LEAST_SECOND_PICTURE
            yield picture


def _rooms_on(pages: Sequence[Page]) -> set[int]:
    return {it.piece.room for page in pages for it in page.placed if it.piece.room}


def _space_for(picture: list[Piece]) -> float:
    return SPACE_ABOVE_PICTURE + stacked_height(picture)


def _place(page: Page, pieces: list[Piece], x: float, top: float) -> None:
    y = top - pieces[0].space_before
    for piece in pieces:
        page.placed.append(Placed(x, y + piece.space_before, piece))
        y += piece.space_before + piece.height


def _place_at_the_foot(page: Page, pictures: list[list[Piece]]) -> None:
    """Evenly, in what is left of the page."""
    spare = page.layout.text_height - page.used_height - sum(map(_space_for, pictures))
    for picture in pictures:
        page.used_height += spare / (len(pictures) + 1)
        _place(page, picture, 0, page.used_height + SPACE_ABOVE_PICTURE)
        page.used_height += _space_for(picture)


def _grow_pictures(page: Page) -> None:
    """Each that is as wide as the page pushes down all that is under it."""
    for index in range(len(page.placed)):
        x, top, piece = page.placed[index]
        gap = page.layout.text_height - page.used_height
        if not piece.growth:
            continue
        grown = piece.growth.refit(min(piece.height + gap, piece.growth.most))
        extra = grown.height - piece.height
        if extra > 0:
            page.placed = [it._replace(y=it.y + extra) if it.y > top else it for it in page.placed]
            larger = replace(piece, height=grown.height, marks=grown.marks)
            page.placed[index] = Placed(x, top, larger)
            page.used_height += extra


def _add_leading(page: Page, height_kept: float) -> None:
    """Stretch what is on the page toward its foot, but for the height that is kept there."""
    if not page.placed:
        return
    factor = min((page.layout.text_height - height_kept) / page.used_height, MOST_LEADING)
    if factor <= 1:
        return
    for index, (x, y, piece) in enumerate(page.placed):
        marks = [_stretched(mark, factor) for mark in piece.marks]
        stretched = replace(piece, height=piece.height * factor, marks=marks)
        page.placed[index] = Placed(x, y * factor, stretched)
    page.used_height *= factor


def _stretched(mark: Mark, factor: float) -> Mark:
    if isinstance(mark, Rectangle) and mark.height > THICKEST_RULE:
        return mark._replace(y=mark.y * factor, height=mark.height * factor)
    return mark._replace(y=mark.y * factor)
