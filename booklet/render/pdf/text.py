"""Paragraphs and tables as pieces, one for each line."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from booklet.render.editions.blocks import Table
from booklet.render.fonts import Fonts
from booklet.render.pdf.layout import Layout, Style
from booklet.render.pdf.lines import Line, Run, break_lines
from booklet.render.pdf.pieces import Keep, Lettering, Mark, Piece, Rectangle

BASELINE_DROP = 0.3  # ems from the middle of a line down to its baseline
MOST_LINES_KEPT_WHOLE = 12  # a longer paragraph or table row may break between columns
LEAST_LINES_AT_A_BREAK = 3  # of a paragraph, on either side
BULLET_HANG = 6  # how far a bullet stands to the left of its text

# An aside stands in smaller type at the right of a ruled heading.
ASIDE_SCALE = 0.82
SMALLEST_ASIDE = 7.5
ASIDE_GAP = 4

# Centred text looks better in even lines than as a full line and a stub.
MOST_LINES_EVENED = 3
EVEN_LINE_SLACK = 1.18  # over the average line, since words do not divide evenly
NARROWEST_EVEN_LINE = 0.55  # of the full width

TINT_GREY = 0.93
TINT_BAR_WIDTH = 1.2  # the black bar on the left, which is all that low ink keeps
TINT_RIGHT_PADDING = 2
TINT_OVERLAP = 0.1  # above and below each line, so that no seam shows

HEADING_RULE = 0.5
HEADING_RULE_SPACE = 0.8
HEADER_ROW_RULE = 0.7
ROW_RULE = 0.3

CELL_PADDING = 1.6  # above and below a row
CELL_GAP = 6  # on the right of a cell
CELL_GAPS_TO_A_CELL = 6  # a narrow cell gives up no more than one part in this many
DIVIDER_OFFSET = 2  # from the line between blank cells to where text would start
WRITING_LINE = 19.0  # the height of a line to write on
# A table that fills its page leaves this much for the page's title and its own header.
LINES_ABOVE_BLANK_ROWS = 4
SPACE_ABOVE_BLANK_ROWS = 20


def _baseline(style: Style) -> float:
    return style.leading / 2 + BASELINE_DROP * style.size


def paragraph(text: str, style: Style, width: float, layout: Layout) -> list[Piece]:
    """At least one piece. In a ruled heading, what follows a tab is an aside at the right."""
    fonts = layout.fonts
    text, aside = _split_off_aside(text, style, width, fonts)
    indents = style.indent
    if style.centred:
        indents *= 2
    line_width = width - indents
    if style.shaded:
        line_width -= TINT_RIGHT_PADDING
    if aside:
        line_width -= aside.width + ASIDE_GAP

    lines = break_lines(text.replace("\n", " ").replace("\t", " "), style, line_width, fonts)
    if style.centred:
        lines = _evened(lines, text, style, line_width, fonts)

    baseline = _baseline(style)
    pieces = []
    for index, line in enumerate(lines):
        marks: list[Mark] = []
        if style.shaded:
            marks += _shading(width, style.leading, layout.full_ink)
        x = (width - line.width) / 2 if style.centred else style.indent
        marks.append(Lettering(x, baseline, line))
        pieces.append(Piece(style.leading, marks, keep=_keep_of_line(index, len(lines), style)))

    first, last = pieces[0], pieces[-1]
    first.space_before = style.before
    if aside:
        first.marks.append(Lettering(width - aside.width, baseline, aside))
    if style.bullet:
        bullet = Line([Run(style.bullet, "body")], 0, style.size)
        first.marks.append(Lettering(max(style.indent - BULLET_HANG, 0), baseline, bullet))
    if style.ruled:
        last.marks.append(Rectangle(0, style.leading - HEADING_RULE, width, HEADING_RULE))
        last.height += HEADING_RULE_SPACE
    last.keep_with_next = style.heading > 0
    return pieces


def _split_off_aside(
    text: str, style: Style, width: float, fonts: Fonts
) -> tuple[str, Line | None]:
    if not style.ruled or "\t" not in text:
        return text, None
    heading, _, aside = text.rpartition("\t")
    if not aside:
        return heading, None
    smaller = replace(style, face="body", size=max(ASIDE_SCALE * style.size, SMALLEST_ASIDE))
    return heading, break_lines(aside, smaller, width, fonts)[0]


def _evened(lines: list[Line], text: str, style: Style, width: float, fonts: Fonts) -> list[Line]:
    """Break the text again at a little over its average line, unless that takes more lines."""
    if not 1 < len(lines) <= MOST_LINES_EVENED:
        return lines
    total = sum(line.width for line in lines)
    narrower = max(width * NARROWEST_EVEN_LINE, EVEN_LINE_SLACK * total / len(lines))
    evened = break_lines(text, style, narrower, fonts)
    if len(evened) == len(lines) and all(line.width <= width for line in evened):
        return evened
    return lines


def _keep_of_line(index: int, line_count: int, style: Style) -> Keep:
    if index == 0:
        return Keep.SAME_COLUMN if style.keep_with_previous else Keep.ANYWHERE
    if line_count <= MOST_LINES_KEPT_WHOLE:
        return Keep.SAME_COLUMN
    if min(index, line_count - index) < LEAST_LINES_AT_A_BREAK:
        return Keep.SAME_COLUMN
    return Keep.ANYWHERE


def _shading(width: float, leading: float, full_ink: bool) -> list[Rectangle]:
    height = leading + 2 * TINT_OVERLAP
    bar = Rectangle(0, -TINT_OVERLAP, TINT_BAR_WIDTH, height)
    if not full_ink:
        return [bar]
    return [Rectangle(0, -TINT_OVERLAP, width, height, TINT_GREY), bar]


def table(block: Table, width: float, layout: Layout) -> list[Piece]:
    """The written rows, with a header kept above the first, and then any blank rows to write in."""
    style = layout.styles[block.style]
    cell_widths = [width * share / sum(block.shares) for share in block.shares]
    lefts = [sum(cell_widths[:column]) for column in range(len(cell_widths))]

    pieces: list[Piece] = []
    heading: list[Piece] = []
    for index, row in enumerate(block.rows):
        is_header = block.header and index == 0
        row_style = replace(style, face="bold") if is_header else style
        cells = []
        for text, cell_width in zip(row, cell_widths, strict=True):
            gap = min(CELL_GAP, cell_width / CELL_GAPS_TO_A_CELL)
            cells.append(break_lines(text, row_style, cell_width - gap, layout.fonts))
        pieces += _table_row(cells, lefts, width, style, is_header)
        if is_header:  # a copy, which will get no anchor or bookmark
            heading = [replace(piece) for piece in pieces]
    if pieces:
        pieces[0].space_before = style.before

    blank_rows = block.blank_rows
    if blank_rows < 0:
        space = layout.text_height - LINES_ABOVE_BLANK_ROWS * style.leading - SPACE_ABOVE_BLANK_ROWS
        blank_rows = int(space / WRITING_LINE)
    for _ in range(blank_rows):
        pieces.append(_blank_row(lefts, width))

    for piece in pieces[len(heading) :]:
        piece.heading = heading
    for above, below in pairwise(pieces):
        if above.keep_with_next:
            below.keep = Keep.SAME_COLUMN
    return pieces


def _table_row(
    cells: Sequence[list[Line]], lefts: Sequence[float], width: float, style: Style, is_header: bool
) -> list[Piece]:
    """A piece for each line of the tallest cell, so that a very long row can still break."""
    line_count = max(len(cell) for cell in cells)
    pieces = []
    for index in range(line_count):
        padding_above = CELL_PADDING if index == 0 else 0
        piece = Piece(padding_above + style.leading, keep_with_next=is_header)
        if index > 0 and line_count <= MOST_LINES_KEPT_WHOLE:
            piece.keep = Keep.SAME_COLUMN
        for left, cell in zip(lefts, cells, strict=True):
            if index < len(cell):
                piece.marks.append(Lettering(left, padding_above + _baseline(style), cell[index]))
        pieces.append(piece)

    last = pieces[-1]
    last.height += CELL_PADDING
    thickness = HEADER_ROW_RULE if is_header else ROW_RULE
    last.marks.append(Rectangle(0, last.height - ROW_RULE, width, thickness))
    return pieces


def _blank_row(lefts: Sequence[float], width: float) -> Piece:
    marks: list[Mark] = [Rectangle(0, WRITING_LINE - ROW_RULE, width, ROW_RULE)]
    for left in lefts[1:]:
        marks.append(Rectangle(left - DIVIDER_OFFSET, 0, ROW_RULE, WRITING_LINE))
    return Piece(WRITING_LINE, marks)
