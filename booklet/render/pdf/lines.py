"""Breaks marked-up text into lines.

Words are added to a line one by one, and the last space is remembered. When a word does not fit,
the line ends at that space, and whatever came after it starts the next line. That may be text in
several faces, so punctuation stays with a bold word before it. A word that is too long for a line
of its own is cut between letters. There is no hyphenation and no justification.

This is many times faster than ReportLab's Paragraph, and parses no HTML.
"""

from collections.abc import Iterator
from typing import NamedTuple

from booklet.render.editions.markup import BOXES, Span, spans
from booklet.render.fonts import Face, Fonts
from booklet.render.pdf.layout import Style


class Run(NamedTuple):
    """A stretch of one line that is all in one face and has one link, or none."""

    text: str
    face: Face
    link: str = ""  # the anchor that it leads to
    is_page: bool = False  # the painter replaces the text with the anchor's page number


class Line(NamedTuple):
    """One line of text, with its width and its type size in points."""

    runs: list[Run]
    width: float
    size: float


def break_lines(text: str, style: Style, width: float, fonts: Fonts) -> list[Line]:
    """The text in lines of at most this width. Even an empty text has one line."""
    base_face = style.face
    if base_face == "display":
        base_face = fonts.display_face(text)
    breaker = _LineBreaker(style, width, fonts)
    for span, face in _spans_with_faces(text, base_face, fonts):
        breaker.add(span, face)
    return breaker.finish()


def _spans_with_faces(text: str, base_face: Face, fonts: Fonts) -> Iterator[tuple[Span, Face]]:
    """A span is split wherever its own face lacks a letter that another has."""
    for span in spans(text):
        face = base_face
        can_stress = base_face != "hand"  # type in the midst of handwriting would look wrong
        if span.bold and can_stress:
            face = "bold"
        elif span.italic and can_stress:
            face = "italic"

        if span.text.isascii():
            yield span, face
        elif span.text[0] in BOXES:
            yield span, "boxes"
        else:
            for part, face_of_part in fonts.with_fallbacks(span.text, face):
                yield span._replace(text=part), face_of_part


class _LineBreaker:
    """Fills lines span by span. Its widths are in ems, so that no word's need be scaled."""

    def __init__(self, style: Style, width: float, fonts: Fonts) -> None:
        self._style = style
        self._fonts = fonts
        self._limit = width / style.size
        self._lines: list[Line] = []
        # The line that is being filled: its finished runs, the text after them, and its width.
        self._runs: list[Run] = []
        self._text = ""
        self._width = 0.0
        # Its last space, if any: which run, where in that run, and the width up to it.
        # This is a plain tuple, for speed, since one is made for every word.
        self._last_space: tuple[int, int, float] | None = None
        self._width_past_space = 0.0

    def add(self, span: Span, face: Face) -> None:
        text = span.text
        if span.is_page:
            text = "0" * self._style.page_digits
        width_of = self._fonts[face].widths
        space_width = width_of[" "]
        for index, word in enumerate(text.split(" ")):
            if index > 0 and self._width > 0:
                self._last_space = (len(self._runs), len(self._text), self._width)
                self._text += " "
                self._width += space_width
                self._width_past_space = self._width
            word_width = width_of[word]
            if self._width + word_width > self._limit:
                self._break_at_last_space(face, span.link)
                if self._width + word_width > self._limit and not span.is_page:
                    word = self._break_inside(word, face, span.link)
                    word_width = width_of[word]
            self._text += word
            self._width += word_width
        self._runs.append(Run(self._text, face, span.link, span.is_page))
        self._text = ""

    def finish(self) -> list[Line]:
        self._end_line(self._runs, self._width)
        return self._lines

    def _end_line(self, runs: list[Run], width: float) -> None:
        size = self._style.size
        self._lines.append(Line(runs, width * size, size))

    def _break_at_last_space(self, face: Face, link: str) -> None:
        if self._last_space is None:
            return
        run_index, position, width_before = self._last_space
        runs = [*self._runs, Run(self._text, face, link)]
        broken = runs[run_index]
        before_space = broken._replace(text=broken.text[:position])
        after_space = broken._replace(text=broken.text[position + 1 :])
        self._end_line([*runs[:run_index], before_space], width_before)

        self._runs = [after_space, *runs[run_index + 1 :]]
        self._text = self._runs.pop().text
        self._width -= self._width_past_space
        self._last_space = None

    def _break_inside(self, word: str, face: Face, link: str) -> str:
        """Start the word on a new line, fill whole lines with it, and return what is left."""
        width_of = self._fonts[face].widths
        if self._width:
            self._end_line([*self._runs, Run(self._text, face, link)], self._width)
            self._empty_line()
        *full_lines, rest = _cut_to_fit(word, width_of, self._limit)
        for part in full_lines:
            self._end_line([*self._runs, Run(self._text + part, face, link)], width_of[part])
            self._empty_line()
        return rest

    def _empty_line(self) -> None:
        self._runs = []
        self._text = ""
        self._width = 0


def _cut_to_fit(word: str, width_of: dict[str, float], limit: float) -> Iterator[str]:
    """Each part has at least one letter, however narrow the limit."""
    start = 0
    width = 0.0
    for index, letter in enumerate(word):
        if width + width_of[letter] > limit and index > start:
            yield word[start:index]
            start = index
            width = 0
        width += width_of[letter]
    yield word[start:]
