"""The fonts that a booklet is set in, and their widths, for maps and pages alike.

Whatever measures or paints text is handed a `Fonts`, so booklets with different fonts can be made
in one process, in turn or at once. Nothing that is cached here depends on who asked for it first.
"""

import hashlib
import io
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from booklet.errors import UserError

# "boxes" is for boxes to tick, and "extra" is the user's own font.
Face = Literal[
    "body", "bold", "italic", "display", "grim", "classic", "wry", "hand", "boxes", "extra"
]
FILES: dict[Face, str] = {
    "body": "SourceSans3_400Regular.ttf",
    "bold": "SourceSans3_700Bold.ttf",
    "italic": "SourceSans3_400Regular_Italic.ttf",
    "display": "IMFellEnglishSC_400Regular.ttf",
}
# For a cover's title, by its tone, and for handwriting. Only a file that uses one embeds it.
OCCASIONAL_FILES: dict[Face, str] = {
    "grim": "Blankenburg_UNZ1A.ttf",
    "classic": "AveriaSerifGWF-Bold.ttf",
    "wry": "LeckerliOne-Regular.ttf",
    "hand": "BookletHand_400Regular.ttf",
}

BOX_SCALE = 1.35  # boxes to tick are the body face's, enlarged for a pencil
UNITS_PER_EM = 1000  # in ReportLab's widths
MOST_WIDTHS_CACHED = 50_000
MOST_SUBSETS_CACHED = 8
MOST_LETTERS_NAMED = 8  # in an error

# Held to change ReportLab's list of fonts, and to cut a subset, which moves a font's read position.
_reportlab_lock = threading.Lock()


class Widths(dict[str, float]):
    """Look up any text to get its width in ems. Each is worked out once."""

    def __init__(self, loaded: TTFont, scale: float) -> None:
        self._width_of_code = loaded.face.charWidths
        self._scale = scale

    def __missing__(self, text: str) -> float:
        if len(self) > MOST_WIDTHS_CACHED:
            self.clear()
        units = sum(self._width_of_code.get(ord(letter), 0) for letter in text)
        width = units * self._scale / UNITS_PER_EM
        self[text] = width
        return width


class Font:
    """The font behind one face. It is set at `scale` times the size that is asked for."""

    def __init__(self, loaded: TTFont, scale: float = 1) -> None:
        self.name = loaded.fontName  # by which a ReportLab canvas finds it
        self.scale = scale
        self.widths = Widths(loaded, scale)
        self._glyphs = loaded.face.charToGlyph

    def missing(self, text: str) -> set[str]:
        """The letters of the text that this font lacks."""
        return {letter for letter in set(text) if ord(letter) not in self._glyphs}


@dataclass(frozen=True)
class Fonts:
    """The bundled fonts, and perhaps a user's for the letters that they lack. Index it by face."""

    extra: Font | None = None
    extra_file: bytes = field(default=b"", compare=False, repr=False)  # its contents

    def __getitem__(self, face: Face) -> Font:
        if face == "extra" and self.extra:
            return self.extra
        return _bundled_font(face)

    def display_face(self, text: str) -> Face:
        """The face for a title. The display face has only Western letters, and unclear digits."""
        if self["display"].missing(text) or any(letter.isdigit() for letter in text):
            return "bold"
        return "display"

    def with_fallbacks(self, text: str, face: Face) -> list[tuple[str, Face]]:
        """The text in runs. Letters that this face lacks go to the body face, or else the extra."""
        if text.isascii() or not self[face].missing(text):
            return [(text, face)]
        choices: tuple[Face, ...] = (face, "body", "extra")

        def face_for(letter: str) -> Face:
            for choice in choices:
                if not self[choice].missing(letter):
                    return choice
            return face

        return [("".join(letters), choice) for choice, letters in groupby(text, face_for)]


BUNDLED = Fonts()


def load_fonts(extra: Path | None) -> Fonts:
    """The bundled fonts, with this TrueType file as it is now. Raises UserError if it is no use."""
    if extra is None:
        return BUNDLED
    try:
        return _fonts_with_extra(extra.read_bytes())
    except Exception as error:  # a damaged font can fail in any way at all
        raise UserError(
            f"{extra} cannot be used as a font ({error}). Give a TrueType file, ending in .ttf."
        ) from None


def bundled_path(face: Face) -> str:
    """The body face's file stands in for a face that has none of its own."""
    name = OCCASIONAL_FILES.get(face) or FILES.get(face, FILES["body"])
    return str(files("booklet.fonts") / name)


def refuse_missing(letters: set[str]) -> None:
    """Raise UserError if there are any, since a missing letter would print as a box or a gap."""
    if not letters:
        return
    first_few = sorted(letters)[:MOST_LETTERS_NAMED]
    named = ", ".join(f"'{letter}' (U+{ord(letter):04X})" for letter in first_few)
    raise UserError(
        f"No font here has {named}. Give one that does, with --font FILE.ttf, or reword the text."
    )


@cache
def _fonts_with_extra(contents: bytes) -> Fonts:
    """A user's font is known by its contents, since one path may hold different fonts in turn."""
    loaded = TTFont(hashlib.sha256(contents).hexdigest(), io.BytesIO(contents), shapable=False)
    # ReportLab takes two fonts for the same if the names inside them match, as an edited copy's do.
    loaded.face.name += b"-%08x" % zlib.crc32(contents)
    _register(loaded)
    return Fonts(Font(loaded), contents)


@cache
def _bundled_font(face: Face) -> Font:
    scale = BOX_SCALE if face == "boxes" else 1
    return Font(_load_bundled(bundled_path(face)), scale)


@cache
def _load_bundled(path: str) -> TTFont:
    loaded = TTFont(path, path, shapable=False)
    _register(loaded)
    return loaded


def _register(loaded: TTFont) -> None:
    """Give the font to ReportLab, which shares it between all the documents in this process.

    Every booklet embeds the same subsets, so each is cut only once, and by one thread at a time.
    ReportLab has no public way to arrange that, so pyproject.toml bounds its version.
    """
    cut_once = lru_cache(MOST_SUBSETS_CACHED)(loaded.face.makeSubset)

    def make_subset(subset: Sequence[int]) -> bytes:
        with _reportlab_lock:
            return cut_once(tuple(subset))

    loaded.face.makeSubset = make_subset  # type: ignore[method-assign]
    with _reportlab_lock:
        pdfmetrics.registerFont(loaded)
