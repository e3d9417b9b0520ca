"""Packs slips and cards on to few sheets. Their order does not matter, so the tallest go first."""

from collections.abc import Sequence
from dataclasses import dataclass

from booklet.render.pdf.flow import Flow, Page, Placed
from booklet.render.pdf.pieces import Art, Piece


@dataclass
class _Gap:
    """What is left of a page, or of one column of it."""

    page: Page
    x: float = 0
    top: float = 0
    clearance: float = 0  # that the piece above asks for

    def top_for(self, piece: Piece) -> float:
        return self.top + max(self.clearance, piece.space_before) if self.top else 0

    def fits(self, piece: Piece) -> bool:
        return self.top_for(piece) + piece.height <= self.page.layout.text_height

    def take(self, piece: Piece) -> None:
        y = self.top_for(piece)
        self.page.placed.append(Placed(self.x, y, piece))
        self.top, self.clearance = y + piece.height, piece.space_before
        self.page.used_height = max(self.page.used_height, self.top + self.clearance)


def pack(flow: Flow, wide: Sequence[Piece], narrow: Sequence[Piece]) -> None:
    """From a new page on. Pieces as wide as a column fill what those as wide as a page leave."""
    gaps = _fill(flow, wide, [], [0])
    step = flow.layout.column_width + flow.layout.gutter
    lefts = [column * step for column in range(flow.layout.columns)]
    in_columns = [_gap_in_column(gap.page, x) for gap in gaps for x in lefts]
    _fill(flow, narrow, in_columns, lefts)


def _gap_in_column(page: Page, left: float) -> _Gap:
    """Under the last piece that reaches into it, which a row of one card may not."""
    gap = _Gap(page, left)
    for _, y, piece in page.placed:
        if any(mark.x + mark.width > left for mark in piece.marks if isinstance(mark, Art)):
            gap.top, gap.clearance = y + piece.height, piece.space_before
    return gap


def _fill(
    flow: Flow, pieces: Sequence[Piece], gaps: list[_Gap], lefts: Sequence[float]
) -> list[_Gap]:
    """Each goes in the first gap that it fits. A new page has a gap at each of `lefts`."""
    for piece in sorted(pieces, key=lambda piece: -piece.height):
        gap = next((gap for gap in gaps if gap.fits(piece)), None)
        if not gap:
            flow.new_page()
            fresh = [_Gap(flow.page, x) for x in lefts]
            gaps = gaps + fresh
            gap = fresh[0]
        gap.take(piece)
    return gaps
