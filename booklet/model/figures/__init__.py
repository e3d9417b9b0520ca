"""Pictures kept as outlines, one to a file, for `render/drawing/woodcut/` to cut.

A monster and a cover are named for their scenario. A piece is a hand, a skull or the like, drawn
about the origin, which any figure may `use`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

import rtoml

from booklet.errors import suggestion
from booklet.model.figures.notation import NotationError, Part, Placing, parse

Sort = Literal["monsters", "covers", "families", "items", "pieces"]
WIDTH = 100
HEIGHTS: dict[Sort, int] = {
    "monsters": 110,
    "covers": 110,
    "families": 100,
    "items": 100,
    "pieces": 100,
}


@dataclass(frozen=True)
class Figure:
    """Its parts are lines of notation, from back to front."""

    parts: tuple[str, ...]
    height: float = HEIGHTS["monsters"]
    words: tuple[str, ...] = ()  # of a family or an item: the words of a name that call for it
    jpeg: bytes = field(default=b"", repr=False)  # a user's image, in place of any parts
    darkness: float = 0  # the share of that image that is ink


def lines_of(notation: str) -> tuple[str, ...]:
    """Without blank lines and comments."""
    lines = (line.strip() for line in notation.splitlines())
    return tuple(line for line in lines if line and not line.startswith("#"))


@cache
def names(sort: Sort) -> dict[str, Path]:
    """The built-in figures of one sort, and their files."""
    return {path.stem: path for path in sorted((Path(__file__).parent / sort).glob("*.toml"))}


@cache
def figure(sort: Sort, name: str) -> Figure:
    written = rtoml.loads(names(sort)[name].read_text(encoding="utf-8"))
    parts = lines_of(written["parts"])
    return Figure(parts, HEIGHTS[sort], tuple(written.get("words", ())))


def parts_of(drawn: Figure) -> Iterator[Part]:
    """With the parts of each piece that it uses in that piece's place. Raises NotationError."""
    for line in drawn.parts:
        try:
            yield from _spelled_out(parse(line))
        except NotationError as error:
            raise NotationError(f"in the part '{line[:50]}', {str(error).rstrip('.')}") from None


def _spelled_out(part: Part) -> Iterator[Part]:
    if not part.piece:
        yield part
        return
    if part.piece not in names("pieces"):
        cure = suggestion(part.piece, names("pieces"))
        raise NotationError(f"there is no piece '{part.piece}'. {cure}")
    for placing in part.placings:
        yield from _placed(part.piece, placing)


def _placed(piece: str, placing: Placing) -> Iterator[Part]:
    for part in _parts_of_piece(piece):
        yield replace(part, placings=tuple(it.within(placing) for it in part.placings))


@cache
def _parts_of_piece(piece: str) -> tuple[Part, ...]:
    return tuple(parts_of(figure("pieces", piece)))
