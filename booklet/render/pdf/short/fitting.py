"""What both one-sheet formats do to suit their text to the paper."""

from collections.abc import Iterator, Sequence
from itertools import islice

from booklet.render.editions.blocks import Document, Illustration
from booklet.render.pdf.flow import Page, Placed
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Piece, stacked_height
from booklet.render.pdf.text import paragraph

LEAST_PICTURE_HEIGHT = 80.0
GAP_ABOVE_PICTURES = 10.0
LEAST_PICTURE_WIDTH = 250.0  # where several stand in a row


def ever_shorter(document: Document) -> Iterator[Document]:
    """The document, and then each shorter form of it, which is composed only if it is reached."""
    yield document
    if document.shorter:
        yield from ever_shorter(document.shorter())


def illustrate(page: Page, pictures: Iterator[Illustration], illustrator: Illustrator) -> None:
    """Put a row of the next pictures under a page's text, if there is space for it."""
    layout = page.layout
    top = page.used_height + GAP_ABOVE_PICTURES if page.placed else 0
    height = layout.text_height - top
    if height < LEAST_PICTURE_HEIGHT:
        return
    count = max(int(layout.text_width / max(height, LEAST_PICTURE_WIDTH)), 1)
    row = list(islice(pictures, count))
    for place, illustration in enumerate(row):
        width = layout.text_width / len(row)
        pieces = captioned(illustration, illustrator, layout, width - layout.gutter, height)
        x = place * width + layout.gutter / 2
        page.placed += stacked(pieces, x, top + (height - stacked_height(pieces)) / 2)
    page.used_height = layout.text_height


def captioned(
    illustration: Illustration,
    illustrator: Illustrator,
    layout: Layout,
    width: float,
    height: float,
) -> list[Piece]:
    """The picture and its caption, within this space."""
    caption = paragraph(illustration.caption, layout.styles["caption"], width, layout)
    picture = illustrator.fitted(illustration.picture, width, height - stacked_height(caption))
    return [picture, *caption]


def stacked(pieces: Sequence[Piece], x: float, y: float) -> Iterator[Placed]:
    """One under another, from this corner."""
    y -= pieces[0].space_before
    for piece in pieces:
        y += piece.space_before
        yield Placed(x, y, piece)
        y += piece.height
