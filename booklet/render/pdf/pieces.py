"""What pages are built from: pieces of known height, which are stacked and never divided.

A piece is one line of a paragraph or a table, one picture, or one frame to cut out. It holds the
marks to paint, placed from its own top left corner with y running down.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from booklet.render.drawing.sketch import Sketch
from booklet.render.pdf.lines import Line


class Keep(IntEnum):
    """How near a piece must stay to the one before it. A greater value is stricter."""

    ANYWHERE = 0
    SAME_SPREAD = 1
    SAME_COLUMN = 2


class Lettering(NamedTuple):
    """A line of text, starting at this point on its baseline."""

    x: float
    y: float
    line: Line


class Rectangle(NamedTuple):
    """A filled rectangle: a ruled line if it is thin, or a tint behind text."""

    x: float
    y: float
    width: float
    height: float
    grey: float = 0  # from black at 0 to white at 1


class Art(NamedTuple):
    """A drawing, made only once its place is settled, and centred in the space that it gets."""

    draw: Callable[[float, float], Sketch]  # given a width and a height
    width: float
    x: float = 0
    y: float = 0
    height: float = 0  # if not that of its piece


Mark = Lettering | Rectangle | Art


class Bookmark(NamedTuple):
    """A line in the outline that a PDF viewer shows."""

    level: int  # 0 for a section, and 1 for an entry in it
    title: str


class Growth(NamedTuple):
    """How a picture that is as wide as its page can take up spare height."""

    most: float  # height
    refit: Callable[[float], "Piece"]  # the same picture, at most this tall


@dataclass
class Piece:
    """The smallest thing that is placed on a page. Columns and pages break only between pieces."""

    height: float
    marks: list[Mark] = field(default_factory=list)
    space_before: float = 0  # dropped at the top of a column
    keep: Keep = Keep.ANYWHERE
    keep_with_next: bool = False  # as a heading does; measuring sets the next one's `keep` by it
    stretches: bool = False  # takes whatever is left of the page
    growth: Growth | None = None
    anchor: str = ""  # the name by which links and page references find it
    label: str = ""  # a page's first and last labels are its running head
    bookmark: Bookmark | None = None
    heading: Sequence["Piece"] = ()  # its table's, repeated above it if it starts a column
    reminder: Sequence["Piece"] = ()  # of which entry it is in, put above it if it starts a page
    room: int | None = None  # the number of the room that it describes


def stacked_height(pieces: Sequence[Piece]) -> float:
    """The height of a column of these pieces, with no space above the first."""
    if not pieces:
        return 0
    return sum(piece.space_before + piece.height for piece in pieces) - pieces[0].space_before
