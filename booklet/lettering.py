"""The bundled fonts and their widths, for maps and pages alike."""

from functools import cache
from importlib.resources import files
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

Face = Literal["body", "bold", "italic", "display", "boxes"]
FILES: dict[Face, str] = {
    "body": "SourceSans3_400Regular.ttf",
    "bold": "SourceSans3_700Bold.ttf",
    "italic": "SourceSans3_400Regular_Italic.ttf",
    "display": "IMFellEnglishSC_400Regular.ttf",
}

# Boxes to tick are the body face's, enlarged for a pencil.
BOX_SCALE = 1.35


def font_path(face: Face) -> str:
    return str(files("booklet.fonts") / FILES[face])


@cache
def font(face: Face) -> TTFont:
    if face == "boxes":
        return font("body")
    loaded = TTFont(face, font_path(face), shapable=False)
    pdfmetrics.registerFont(loaded)
    return loaded


class Widths(dict[str, float]):
    """The width of any text at one point, remembered."""

    def __init__(self, face: Face) -> None:
        self._of_code = font(face).face.charWidths
        self._scale = BOX_SCALE if face == "boxes" else 1

    def __missing__(self, text: str) -> float:
        if len(self) > 50_000:
            self.clear()
        width = self[text] = sum(self._of_code.get(ord(letter), 0) for letter in text) * self._scale / 1000
        return width


widths = cache(Widths)


def missing_from(face: Face, text: str) -> set[str]:
    known = font(face).face.charToGlyph
    return {letter for letter in set(text) if ord(letter) not in known}


def display_face(text: str) -> Face:
    """The display face has only Western letters, and its digits read as letters."""
    return "bold" if missing_from("display", text) or any(map(str.isdigit, text)) else "display"
