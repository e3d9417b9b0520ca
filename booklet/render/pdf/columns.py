"""Chooses where pieces break into the columns of one page.

First the columns are filled one after another, as full as they go, to find how much the page can
take. If that would part an entry across a page turn, the entry is given back. Then the columns
are balanced: a search by halving finds the least height at which they still hold it all. That is
done twice, once with every entry whole and once letting entries run on to the next column. Whole
entries win unless they make the columns much taller.

"Breaks" are indexes into the pieces: where the first column starts, then where each one ends.
"""

import math
from collections.abc import Sequence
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
    fullest = _fill(pieces, start, len(pieces), column_count, height, Keep.SAME_SPREAD)
    stop = fullest[-1]
    leaves_column_empty = len(fullest) > 1 and fullest[-2] == stop
    if before_page_turn or (leaves_column_empty and not force):
        while start < stop < len(pieces) and pieces[stop].keep != Keep.ANYWHERE:
            stop -= 1

    if stop == start:
        if not force:
            return [start]
        breaks = _fill(pieces, start, len(pieces), column_count, height, Keep.SAME_COLUMN)
        if breaks[-1] == start:
            return [start, start + 1]
        return breaks

    whole = _balance(pieces, start, stop, column_count, height, Keep.ANYWHERE)
    run_on = _balance(pieces, start, stop, column_count, height, Keep.SAME_SPREAD)
    if whole.height <= run_on.height + WHOLE_ENTRY_ALLOWANCE:
        return whole.breaks
    return run_on.breaks


def _balance(
    pieces: Sequence[Piece], start: int, stop: int, column_count: int, height: float, may_part: Keep
) -> _Balanced:
    """The shortest columns that hold all the pieces from `start` to `stop`."""
    best = _fill(pieces, start, stop, column_count, height, may_part)
    if best[-1] < stop:
        return _Balanced(math.inf, best)
    too_short, tall_enough = 0.0, height
    while column_count > 1 and tall_enough - too_short > BALANCE_PRECISION:
        middle = (too_short + tall_enough) / 2
        breaks = _fill(pieces, start, stop, column_count, middle, may_part)
        if breaks[-1] == stop:
            tall_enough = middle
            best = breaks
        else:
            too_short = middle
    return _Balanced(tall_enough, best)


def _fill(
    pieces: Sequence[Piece], start: int, stop: int, column_count: int, height: float, may_part: Keep
) -> list[int]:
    """Fill each column in turn. None ends before a piece that is kept stricter than `may_part`."""
    breaks = [start]
    while len(breaks) <= column_count and breaks[-1] < stop:
        breaks.append(_column_end(pieces, breaks[-1], stop, height, may_part))
    return breaks


def _column_end(
    pieces: Sequence[Piece], start: int, stop: int, height: float, may_part: Keep
) -> int:
    end = start
    heading = pieces[start].heading
    used = stacked_height(heading) if heading else -pieces[start].space_before
    for index in range(start, stop):
        used += pieces[index].space_before + pieces[index].height
        if used > height + ROUNDING_ERROR:
            break
        if index + 1 == stop or pieces[index + 1].keep <= may_part:
            end = index + 1
    return end
