"""A cover's title, set as large as its space allows."""

from booklet.render.fonts import Face, Fonts
from booklet.render.pdf.layout import Style
from booklet.render.pdf.lines import Line, break_lines
from booklet.render.pdf.pieces import Lettering, Piece

LARGEST, SMALLEST = 66, 9  # points
SMALLEST_FOR_WHOLE_WORDS = 20
LEADING = 1.04  # times the size
BASELINE = 0.8  # of its size, from the top of a line
OVERHANG = 4.0  # a slanting letter reaches past its own width
ARTICLE_SCALE = 0.5
NARROWING = 0.95


def height_of(lines: list[Line]) -> float:
    return LEADING * sum(line.size for line in lines)


def _broken(text: str, face: Face, size: float, width: float, fonts: Fonts) -> list[Line]:
    return break_lines(text, Style(size, size, face), width, fonts)


def _largest(text: str, face: Face, width: float, height: float, fonts: Fonts) -> list[Line]:
    longest_word = max((fonts[face].widths[word] for word in text.split()), default=0)
    for size in range(LARGEST, SMALLEST - 1, -1):
        lines = _broken(text, face, size, width, fonts)
        words_fit = longest_word * size <= width or size <= SMALLEST_FOR_WHOLE_WORDS
        if words_fit and height_of(lines) <= height:
            break
    # Narrow the measure for as long as that takes no more lines, to make them even.
    while len(lines) > 1 and (width := width * NARROWING) > longest_word * size:
        narrower = _broken(text, face, size, width, fonts)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


def title_lines(text: str, face: Face, width: float, height: float, fonts: Fonts) -> list[Line]:
    """An opening "The" has a small line of its own, if that lets the rest be larger."""
    text = " ".join(text.split())
    if fonts[face].missing(text):
        face = "bold"
    whole = _largest(text, face, width, height, fonts)
    if not text.startswith("The "):
        return whole
    article_height = LEADING * ARTICLE_SCALE * whole[0].size
    rest = _largest(text.removeprefix("The "), face, width, height - article_height, fonts)
    if rest[0].size < whole[0].size:
        return whole
    return _broken("The", face, ARTICLE_SCALE * whole[0].size, width, fonts) + rest


def title_pieces(
    text: str, face: Face, width: float, height: float, fonts: Fonts, centred: bool = True
) -> list[Piece]:
    """A piece for each of the title's lines."""
    pieces = []
    for line in title_lines(text, face, width - 2 * OVERHANG, height, fonts):
        x = (width - line.width) / 2 if centred else 0
        pieces.append(Piece(height_of([line]), [Lettering(x, BASELINE * line.size, line)]))
    return pieces
