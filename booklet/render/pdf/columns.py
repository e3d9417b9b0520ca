"""Chooses where pieces break into the columns of one page.

First the columns are filled one after another, as full as they go, to find how much the page can
take. If that would part an entry across a page turn, the entry is given back. Then the columns
are balanced: a search by halving finds the least height at which they still hold it all. That is
done twice, once with every entry whole and once letting entries run on to the next column. Whole
entries win unless they make the columns much taller.

"Breaks" are indexes into the pieces: where the first column starts, then where each one ends.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from booklet.render.pdf.pieces import Keep, Piece, stacked_height

WHOLE_ENTRY_ALLOWANCE = 45.0  # columns may be this much taller, to keep every entry whole
BALANCE_PRECISION = 4  # the search ends this near the least height: under half a line
ROUNDING_ERROR = 0.01


class _Balanced(NamedTuple):
    height: float  # infinite, if the pieces do not fit
    breaks: list[int]


def choose_breaks(
    pieces: Sequence[Piece],
    start: int,
    column_count: int,
    height: float,
    *,
    before_page_turn: bool,
    force: bool,
) -> list[int]:
    """The breaks for as many pieces from `start` as fit. The last break is where the page stops.

    If nothing fits, that is `start` itself. With `force` at least one piece is taken, even if
    that parts what should be kept together.
    """
    stack = _Stack(pieces, start, column_count)
    fullest = stack.fill(len(pieces), height, Keep.SAME_SPREAD)
    stop = fullest[-1]
    leaves_column_empty = len(fullest) > 1 and fullest[-2] == stop
    if before_page_turn or (leaves_column_empty and not force):
        while start < stop < len(pieces) and pieces[stop].keep != Keep.ANYWHERE:
            stop -= 1

    if stop == start:
        if not force:
            return [start]
        breaks = stack.fill(len(pieces), height, Keep.SAME_COLUMN)
        if breaks[-1] == start:
            return [start, start + 1]
        return breaks

    whole = stack.balance(stop, height, Keep.ANYWHERE)
    run_on = stack.balance(stop, height, Keep.SAME_SPREAD)
    if whole.height <= run_on.height + WHOLE_ENTRY_ALLOWANCE:
        return whole.breaks
    return run_on.breaks


class _Stack:
    """The pieces from `start` in one long column, so that each trial need not add them up again."""

    def __init__(self, pieces: Sequence[Piece], start: int, column_count: int) -> None:
        self._pieces = pieces
        self._start = start
        self._column_count = column_count
        heights = [piece.space_before + piece.height for piece in pieces[start:]]
        self._above = [0.0] * start + list(accumulate(heights, initial=0.0))  # each piece

    def balance(self, stop: int, height: float, may_part: Keep) -> _Balanced:
        """The shortest columns that hold all the pieces before `stop`."""
        best = self.fill(stop, height, may_part)
        if best[-1] < stop:
            return _Balanced(math.inf, best)
        too_short, tall_enough = 0.0, height
        while self._column_count > 1 and tall_enough - too_short > BALANCE_PRECISION:
            middle = (too_short + tall_enough) / 2
            breaks = self.fill(stop, middle, may_part)
            if breaks[-1] == stop:
                tall_enough = middle
                best = breaks
            else:
                too_short = middle
        return _Balanced(tall_enough, best)

    def fill(self, stop: int, height: float, may_part: Keep) -> list[int]:
        """Each column in turn. None ends before a piece that is kept stricter than `may_part`."""
        breaks = [self._start]
        while len(breaks) <= self._column_count and breaks[-1] < stop:
            breaks.append(self._column_end(breaks[-1], stop, height, may_part))
        return breaks

    def _column_end(self, start: int, stop: int, height: float, may_part: Keep) -> int:
        first = self._pieces[start]
        used = stacked_height(first.heading) if first.heading else -first.space_before
        foot = self._above[start] + height - used + ROUNDING_ERROR
        end = bisect_right(self._above, foot, start + 1, stop + 1) - 1
        while start < end < stop and self._pieces[end].keep > may_part:
            end -= 1
        return end
