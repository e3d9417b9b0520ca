"""How a figure is written: a list of parts from back to front, each a line of words and numbers.

    light blob 30,20 50,8! 70,20 50,60 limb 35,30,8 20,45,5 fur 80 both

A part is a tone, then shapes that are joined into one, then options. docs/figures.md has them all.
The field is 100 wide, and y runs downward.
"""

import math
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from booklet.errors import suggestion

MOST_COPIES = 60
FARTHEST = 500  # no number is larger, so that no part takes long to cut

TONES = ("pale", "light", "grey", "dark", "flat", "ruled", "ink", "white", "ground")
# For each shape: how many numbers each of its points has, and the fewest points.
OUTLINES = {"blob": (2, 3), "poly": (2, 3), "limb": (3, 2), "rod": (3, 2), "line": (2, 2)}
# For each of the other words: the fewest and the most numbers that follow it.
SOLIDS = {"oval": (3, 5), "box": (4, 4), "arch": (4, 4)}
TEXTURES = dict.fromkeys(
    ("fur", "folds", "scales", "stones", "planks", "dots", "comb", "waves", "flames", "mist"),
    (0, 2),
) | {"rain": (0, 2), "stars": (0, 2), "rings": (2, 3), "rays": (2, 3)}
OPTIONS = {
    "less": (0, 0),
    "width": (1, 1),
    "hatch": (1, 1),
    "shaggy": (0, 2),
    "inside": (0, 0),
    "both": (0, 1),
    "repeat": (3, 3),
    "round": (3, 4),
}
MIDDLE = 50  # `both` mirrors about this line, unless it is given another
_WORD = re.compile(r"([a-z][a-z-]*)([^a-z]*)")


class NotationError(ValueError):
    """Says what is wrong with a part, and how to mend it."""


class Shape(NamedTuple):
    """`corners` counts the points that were marked with `!`."""

    word: str
    numbers: tuple[float, ...]
    corners: frozenset[int] = frozenset()
    is_hole: bool = False


class Placing(NamedTuple):
    """Where a copy goes: mirrored if `flipped`, then scaled, turned clockwise and moved."""

    x: float = 0
    y: float = 0
    scale: float = 1
    angle: float = 0
    flipped: bool = False

    def point(self, x: float, y: float) -> tuple[float, float]:
        x = -x if self.flipped else x
        cos = self.scale * math.cos(math.radians(self.angle))
        sin = self.scale * math.sin(math.radians(self.angle))
        return self.x + x * cos - y * sin, self.y + x * sin + y * cos

    def direction(self, angle: float) -> float:
        """What becomes of a direction, in degrees clockwise from the right."""
        return self.angle + (180 - angle if self.flipped else angle)

    def within(self, outer: "Placing") -> "Placing":
        """This placing, and then the outer one."""
        angle = outer.angle + (-self.angle if outer.flipped else self.angle)
        x, y = outer.point(self.x, self.y)
        return Placing(x, y, self.scale * outer.scale, angle, self.flipped != outer.flipped)


@dataclass(frozen=True)
class Part:
    """One thing to cut, or else the `piece` that is used in its place."""

    tone: str = ""
    shapes: tuple[Shape, ...] = ()
    piece: str = ""
    texture: str = ""
    grain: tuple[float, ...] = ()  # the texture's numbers
    width: float = 0.7  # of its lines
    hatch: float | None = None  # the direction of its shading
    shaggy: tuple[float, ...] | None = None  # the length of the tufts at its edge, and their lean
    inside: bool = False  # it shows only within the last part that was not
    placings: tuple[Placing, ...] = (Placing(),)


def _numbers(word: str, text: str, least: int, most: int) -> tuple[float, ...]:
    try:
        numbers = tuple(map(float, re.split(r"[\s,!]+", f"0 {text}".strip(" !\n"))[1:]))
    except ValueError:
        raise NotationError(f"'{word}' is followed by '{text.strip()}'. Give it numbers") from None
    if not least <= len(numbers) <= most:
        wanted = least if least == most else f"from {least} to {most}"
        raise NotationError(f"'{word}' has {len(numbers)} numbers. Give it {wanted}")
    if any(abs(number) > FARTHEST for number in numbers):
        raise NotationError(f"'{word}' has a number past {FARTHEST}. The field is 100 wide")
    return numbers


def _outline(word: str, text: str) -> Shape:
    numbers_a_point, fewest = OUTLINES[word]
    points = text.split()
    if len(points) < fewest:
        raise NotationError(f"'{word}' has too few points. Give it at least {fewest}")
    numbers: tuple[float, ...] = ()
    for point in points:
        numbers += _numbers(f"{word} {point}", point, numbers_a_point, numbers_a_point)
    corners = frozenset(n for n, point in enumerate(points) if point.endswith("!"))
    return Shape(word, numbers, corners)


def _copies(word: str, numbers: tuple[float, ...]) -> list[Placing]:
    if word == "both":
        axis = numbers[0] if numbers else MIDDLE
        return [Placing(), Placing(x=2 * axis, flipped=True)]
    count, x, y = int(numbers[0]), numbers[1], numbers[2]
    if not 1 <= count <= MOST_COPIES:
        raise NotationError(f"'{word}' makes {count} copies. Give it from 1 to {MOST_COPIES}")
    if word == "repeat":
        return [Placing(n * x, n * y) for n in range(count)]
    step = numbers[3] if numbers[3:] else 360 / count
    return [Placing(-x, -y).within(Placing(x, y, angle=n * step)) for n in range(count)]


def _with_option(part: Part, word: str, numbers: tuple[float, ...]) -> Part:
    match word:
        case "width":
            return replace(part, width=numbers[0])
        case "hatch":
            return replace(part, hatch=numbers[0])
        case "shaggy":
            return replace(part, shaggy=numbers)
        case "inside":
            return replace(part, inside=True)
    placings = [it.within(copy) for copy in _copies(word, numbers) for it in part.placings]
    if len(placings) > MOST_COPIES:
        raise NotationError(f"it has {len(placings)} copies. Make at most {MOST_COPIES}")
    return replace(part, placings=tuple(placings))


def _used_piece(clauses: list[tuple[str, str]]) -> tuple[Part, list[tuple[str, str]]]:
    """`use NAME x,y size [angle] [flip]`. Also returns the clauses that follow that."""
    if not clauses:
        raise NotationError("'use' names no piece. Write `use NAME x,y size`")
    (name, text), *rest = clauses
    x, y, size, *angle = _numbers(name, text, 3, 4)
    flipped = any(word == "flip" for word, _ in rest)
    placing = Placing(x, y, size / 100, sum(angle), flipped)
    return Part(piece=name, placings=(placing,)), [it for it in rest if it[0] != "flip"]


def parse(line: str) -> Part:
    """Raises NotationError."""
    (first, _), *clauses = _WORD.findall(line) or [("", "")]
    if first == "use":
        part, clauses = _used_piece(clauses)
    elif first in TONES:
        part = Part(tone=first)
    else:
        raise NotationError(f"it starts with '{first}'. {suggestion(first, [*TONES, 'use'])}")

    is_hole = False
    for word, text in clauses:
        if word in OUTLINES or word in SOLIDS:
            is_solid = word in SOLIDS
            shape = Shape(word, _numbers(word, text, *SOLIDS[word])) if is_solid else None
            shape = shape or _outline(word, text)
            part = replace(part, shapes=(*part.shapes, shape._replace(is_hole=is_hole)))
        elif word in TEXTURES:
            part = replace(part, texture=word, grain=_numbers(word, text, *TEXTURES[word]))
        elif word not in OPTIONS:
            known = [*OUTLINES, *SOLIDS, *TEXTURES, *OPTIONS]
            raise NotationError(f"there is no word '{word}'. {suggestion(word, known)}")
        elif word != "less":
            part = _with_option(part, word, _numbers(word, text, *OPTIONS[word]))
        is_hole = word == "less"
    if not part.shapes and not part.piece:
        raise NotationError(f"it has no shape. Add one of: {', '.join([*OUTLINES, *SOLIDS])}")
    return part
