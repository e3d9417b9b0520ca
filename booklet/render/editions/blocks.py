"""The blocks that every edition is made of, from which both the PDF and Markdown are set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from booklet.model.base import Tone
from booklet.model.dungeon import Dungeon
from booklet.model.figures import Figure

# "packed" is for slips and cards: from a new page, in whatever order saves paper.
Start = Literal["anywhere", "page", "right", "packed"]
FILL_PAGE = -1  # as a table's `blank_rows`


@dataclass(frozen=True)
class Para:
    """Marked-up text, in one of the styles that layouts/formats/ defines."""

    text: str
    style: str = "body"


@dataclass(frozen=True)
class Table:
    """Rows of marked-up cells. If it has a `header`, that is its first row."""

    rows: Sequence[Sequence[str]]
    shares: Sequence[float]  # of the width, one for each column
    header: bool = True
    style: str = "cell"
    blank_rows: int = 0  # to write in


@dataclass(frozen=True)
class Picture:
    """Any drawing but a map or a woodcut."""

    subject: Literal[
        "cover",
        "seal",
        "medallion",
        "emblem",
        "cutaway",
        "room",
        "grid",
        "lines",
        "badge",
        "cipher",
        "cipher-key",
        "ruler",
    ]
    name: str = ""  # of the emblem, or the words to encipher
    seed: str = ""
    aesthetic: str = ""
    room: int = 0  # of a level with a floor plan; it is drawn as the players would see it
    occupants: tuple[Figure, ...] = ()  # to stand in that room
    height: float = 0  # in points, if not the usual for its subject


@dataclass(frozen=True)
class Woodcut:
    """A figure, as wide as its column if it is tall enough for that."""

    figure: Figure
    height: float  # in points; the least, if it stretches
    stretches: bool = False  # takes whatever is left of the page


@dataclass(frozen=True)
class Map:
    """The map of one level."""

    level: int
    names: Mapping[int, str] | None = None  # for rooms, if not their numbers
    for_players: bool = False
    # An explorer's map has only these rooms, with these notes.
    scrawls: Mapping[int, str] | None = None
    # Maps that are seen together can share one legend, which explains every level.
    legend: Literal["own", "shared", "none"] = "own"


@dataclass(frozen=True)
class Tiles:
    """A level at one inch to a square, over as many pages as it takes."""

    level: int
    hidden: bool = False  # the rooms that the players' map lacks


@dataclass(frozen=True)
class Cards:
    """Playing cards, to be cut out. Each face is the blocks of one card."""

    faces: Sequence[Sequence["Block"]]


@dataclass(frozen=True)
class Slip:
    """To be cut out: in a plain frame, or on what looks like a paper from the world."""

    parts: Sequence["Block"]
    paper: Literal["plain", "scrap", "letter", "notice", "battered"] = "plain"
    seed: str = ""  # of its tears and stains


@dataclass(frozen=True)
class Entry:
    """Blocks that are never parted by a page turn."""

    parts: Sequence["Block"]
    anchor: str = ""
    bookmark: str = ""
    room: int | None = None
    label: str = ""  # a heading that may run into the first paragraph


@dataclass(frozen=True)
class Cover:
    """A whole page: paragraphs and one picture, arranged by their styles and not their order."""

    parts: Sequence["Block"]
    tone: Tone  # chooses the lettering
    design: str  # the same word gives the same arrangement and border
    is_back: bool = False


Block = Cover | Para | Table | Picture | Woodcut | Map | Tiles | Cards | Slip | Entry


@dataclass(frozen=True)
class Illustration:
    """A picture that a zine prints only where it has space to spare."""

    picture: Picture | Woodcut | Map  # a woodcut's height is the most that it is given
    caption: str = ""
    room: int | None = None  # if it is a section's, it goes only on this room's spread
    least_height: float = 0
    is_spot: bool = False  # is still clear when it is small


@dataclass(frozen=True)
class Section:
    """A titled part of a document, and how it is to fall on the pages."""

    title: str = ""
    head: Sequence[Block] = ()  # across the page
    body: Sequence[Block] = ()  # in columns
    anchor: str = ""
    map: Map | None = None  # shown on every spread that has one of the section's rooms
    start: Start = "anywhere"
    apart: bool = False  # shares no spread with the last section so marked
    bare: bool = False  # a page to itself, with no running head
    can_wait: bool = False  # goes inside a pocket zine's sheet, if its panels are full
    # Only a zine heeds these:
    whole: bool = False  # keeps to one page
    optional: bool = False  # may be left out, to save a sheet
    portrait: Figure | None = None  # across the page if there is space, or else in a column
    illustrations: Sequence[Illustration] = ()  # for its own pages


@dataclass(frozen=True)
class Document:
    """All that goes into one file. Its maps and pictures are drawn from `dungeon`."""

    title: str
    sections: Sequence[Section]
    dungeon: Dungeon | None = None
    fillers: Sequence[Section] = ()  # useful pages, to fill the last sheet
    back: Section | None = None
    reverse: "Document | None" = None  # for the backs of the sheets, in a format that unfolds
    illustrations: Sequence[Illustration] = ()  # for any page of a zine; they come before fillers
    maps: Sequence[Entry] = ()  # of a one-page dungeon: each a caption and a map
    shorter: "Callable[[], Document] | None" = None  # the same in fewer words, to save a sheet
    most_pages: int = 0  # that a zine should take, even if it must be set tightly
