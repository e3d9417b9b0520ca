"""Turns each sort of block into pieces, and marks which of them must be kept together."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from booklet.render.editions.blocks import (
    Block,
    Cards,
    Cover,
    Entry,
    Map,
    Para,
    Picture,
    Section,
    Slip,
    Table,
    Tiles,
    Woodcut,
)
from booklet.render.editions.markup import bold, plain
from booklet.render.editions.phrasing import words
from booklet.render.pdf import cutouts, text
from booklet.render.pdf.covers import CoverSetter
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Bookmark, Keep, Piece

SHORT_ENTRY = 10  # lines; such an entry stays in one column
FIRST_LINES_KEPT = 3  # of a longer entry, so that its name is never alone at a column's foot
LAST_LINES_KEPT = 2  # this many of a longer entry's last lines stay with the line before them
FIGURE_SPACE = "\u2007"  # as wide as a digit, and no line breaks at it


@dataclass
class MeasuredSection:
    section: Section
    head: list[Piece]  # across the page, title first
    body: list[Piece]  # in columns
    portrait: Callable[[float, float], Piece] | None  # given a width and a height


class Measurer:
    """Measures the blocks of one document."""

    def __init__(self, layout: Layout, illustrator: Illustrator) -> None:
        self._layout = layout
        self._illustrator = illustrator

    def section(self, section: Section) -> MeasuredSection:
        blocks = list(section.head)
        if section.title:
            blocks.insert(0, Para(section.title, "section"))
        head = self.measure(blocks, self._layout.text_width)
        if section.title:
            head[0].anchor = section.anchor
            head[0].bookmark = Bookmark(0, plain(section.title))
        body = self.measure(section.body, self._layout.column_width)
        figure = section.portrait
        portrait = partial(self._illustrator.figure, figure) if figure else None
        return MeasuredSection(section, head, body, portrait)

    def measure(self, blocks: Iterable[Block], width: float) -> list[Piece]:
        """The pieces of these blocks, for one column of this width."""
        pieces: list[Piece] = []
        follows_shading = False
        for block in blocks:
            new_pieces = self._measure_block(block, width)
            is_shaded = isinstance(block, Para) and self._layout.styles[block.style].shaded
            if follows_shading and is_shaded:  # they make one box, not two
                new_pieces[0].space_before = 0
                new_pieces[0].keep = Keep.SAME_COLUMN
            if new_pieces and pieces and pieces[-1].keep_with_next:
                new_pieces[0].keep = Keep.SAME_COLUMN
            pieces += new_pieces
            follows_shading = is_shaded
        return pieces

    def _measure_block(self, block: Block, width: float) -> list[Piece]:
        layout = self._layout
        match block:
            case Para():
                return text.paragraph(block.text, layout.styles[block.style], width, layout)
            case Table():
                return text.table(block, width, layout)
            case Cover():
                page = CoverSetter(block, layout, self._illustrator).piece()
                return [page] if page else self.measure(block.parts, width)
            case Entry():
                return self._measure_entry(block, width)
            case Slip():
                contents = self.measure(block.parts, width - 2 * cutouts.margin(block))
                return cutouts.slips(block, contents, width, layout.text_height)
            case Cards():
                inner_width = cutouts.CARD_WIDTH - 2 * cutouts.PADDING
                faces = [self.measure(face, inner_width) for face in block.faces]
                return cutouts.card_rows(faces, width)
            case Tiles():
                return self._illustrator.tiles(block, width)
            case Map():
                return [self._illustrator.map(block, width, layout.map.largest, None).piece]
            case Picture():
                return [self._illustrator.picture(block, width)]
            case Woodcut():
                return [self._illustrator.woodcut(block, width)]

    def _measure_entry(self, entry: Entry, width: float) -> list[Piece]:
        """An entry stays on one spread, and in one column if it is short or is just a table."""
        pieces = self.measure(self._labelled_parts(entry), width)
        if not pieces:
            return []
        is_one_table = len(entry.parts) == 1 and isinstance(entry.parts[0], Table)
        in_one_column = is_one_table or len(pieces) <= SHORT_ENTRY
        reminder = [] if in_one_column else self._reminder(entry, width)
        for index, piece in enumerate(pieces):
            piece.room = entry.room
            if index == 0:
                continue
            piece.reminder = reminder
            if in_one_column or not FIRST_LINES_KEPT <= index < len(pieces) - LAST_LINES_KEPT:
                piece.keep = Keep.SAME_COLUMN
            else:
                piece.keep = max(piece.keep, Keep.SAME_SPREAD)

        first = pieces[0]
        first.anchor = entry.anchor
        first.label = entry.label
        first.bookmark = Bookmark(1, entry.bookmark) if entry.bookmark else None
        return pieces

    def _reminder(self, entry: Entry, width: float) -> list[Piece]:
        """For the top of the next page, in a format that has a style for it."""
        name = entry.label or entry.room
        if not name or "continued" not in self._layout.styles:
            return []
        return self.measure([Para(words("continued", name=name), "continued")], width)

    def _labelled_parts(self, entry: Entry) -> list[Block]:
        """The entry's blocks, with its label run into the first paragraph."""
        parts = list(entry.parts)
        if not entry.label or not isinstance(parts[0], Para):
            return parts
        first = parts[0]
        is_heading = self._layout.styles[first.style].heading
        label = entry.label if is_heading else bold(entry.label)
        parts[0] = Para(f"{label}{FIGURE_SPACE}{first.text}", first.style)
        return parts
