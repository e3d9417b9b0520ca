"""Things to cut out: slips of any height, and rows of poker cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from booklet.render.drawing import papers
from booklet.render.editions.blocks import Slip
from booklet.render.pdf.columns import choose_breaks
from booklet.render.pdf.pieces import Art, Mark, Piece, Rectangle, stacked_height
from booklet.render.pdf.stationery import draw_card_border

CARD_WIDTH = 180.0  # two and a half inches
CARD_HEIGHT = 252.0  # three and a half inches
CARDS_PER_ROW = 3
PADDING = 12.0  # inside a frame, and between one slip and the next
PAPER_MARGIN = 20.0  # inside a torn edge
FRAME_LINE = 0.4
LEAST_CARD_PICTURE = 40  # a card with less to spare has only its text

PAPERS = {
    "scrap": papers.draw_scrap,
    "letter": papers.draw_letter,
    "notice": papers.draw_notice,
    "battered": papers.draw_battered,
}


def margin(slip: Slip) -> float:
    """Between its edge and its contents."""
    return PADDING if slip.paper == "plain" else PAPER_MARGIN


def slips(slip: Slip, contents: Sequence[Piece], width: float, tallest: float) -> list[Piece]:
    """The contents on one slip of just their height, or on several if that is too tall."""
    inset = margin(slip)
    pieces = []
    for part in _split_to_fit(contents, tallest - 2 * inset):
        height = stacked_height(part) + 2 * inset
        if slip.paper == "plain":
            marks = _frame(0, width, height)
        else:
            marks = [Art(partial(PAPERS[slip.paper], slip.seed), width)]
        marks += _stacked_marks(part, inset, inset)
        pieces.append(Piece(height, marks, space_before=PADDING))
    return pieces


def card_rows(faces: Sequence[Sequence[Piece]], width: float) -> list[Piece]:
    """A piece for each row of cards. A face that is too long goes on to another card."""
    cards: list[Sequence[Piece]] = []
    for face in faces:
        cards += _split_to_fit(_with_picture_fitted(face), CARD_HEIGHT - 2 * PADDING)

    left = (width - CARDS_PER_ROW * CARD_WIDTH) / 2
    rows = []
    for start in range(0, len(cards), CARDS_PER_ROW):
        row = Piece(CARD_HEIGHT)
        for column, card in enumerate(cards[start : start + CARDS_PER_ROW]):
            x = left + column * CARD_WIDTH
            row.marks += _frame(x, CARD_WIDTH, CARD_HEIGHT)
            row.marks.append(Art(draw_card_border, CARD_WIDTH, x))
            row.marks += _stacked_marks(card, x + PADDING, PADDING)
        rows.append(row)
    return rows


def _with_picture_fitted(face: Sequence[Piece]) -> list[Piece]:
    """The piece that stretches gets all the height that the text leaves, if that is enough."""
    flat = [replace(piece, height=0) if piece.stretches else piece for piece in face]
    spare = int(CARD_HEIGHT - 2 * PADDING - stacked_height(flat)) - 1  # a point against rounding
    if spare < LEAST_CARD_PICTURE:
        return [piece for piece in face if not piece.stretches]
    return [replace(piece, height=spare) if piece.stretches else piece for piece in face]


def _split_to_fit(pieces: Sequence[Piece], height: float) -> Iterator[Sequence[Piece]]:
    start = 0
    while start < len(pieces):
        stop = choose_breaks(pieces, start, 1, height, before_page_turn=False, force=True)[-1]
        yield pieces[start:stop]
        start = stop


def _frame(x: float, width: float, height: float) -> list[Mark]:
    return [
        Rectangle(x, 0, width, FRAME_LINE),
        Rectangle(x, height - FRAME_LINE, width, FRAME_LINE),
        Rectangle(x, 0, FRAME_LINE, height),
        Rectangle(x + (width - FRAME_LINE), 0, FRAME_LINE, height),
    ]


def _stacked_marks(pieces: Sequence[Piece], x: float, y: float) -> Iterator[Mark]:
    """The marks of all the pieces, moved to where they fall in a column that starts here."""
    y -= pieces[0].space_before
    for piece in pieces:
        y += piece.space_before
        for mark in piece.marks:
            if isinstance(mark, Art):
                yield mark._replace(x=mark.x + x, y=y, height=piece.height)
            else:
                yield mark._replace(x=mark.x + x, y=mark.y + y)
        y += piece.height
