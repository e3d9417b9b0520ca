"""A front or back cover as one piece: its lettering, picture and border, in one of many ways."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from booklet.dice import Dice
from booklet.render.drawing import borders
from booklet.render.editions.blocks import Cover, Para, Picture, Woodcut
from booklet.render.pdf import text, titling
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Art, Mark, Piece, Rectangle

BORDER = 10.0  # the depth of a band or a frame
INSIDE_BORDER = 10.0
GAP = 8.0  # between rows
TITLE_SHARES = {"title": 0.215, "back-title": 0.11}  # of the page's height, at most
LEAST_PICTURE = 40.0
PICTURE_INK = 0.16  # of the page; the lettering and the border have the rest


class Arrangement(NamedTuple):
    """Its rows from the top: a style of paragraph, the picture, a band of ornament or a rule."""

    rows: str
    border: str = ""  # "frame", or "spine" for a band down the left side
    centred: bool = True


FRONTS = (
    Arrangement("title picture blurb subtitle", "frame"),
    Arrangement("subtitle rule title blurb picture", "frame"),
    Arrangement("blurb picture title rule subtitle", "frame"),
    Arrangement("picture title band blurb subtitle"),
    Arrangement("band title picture blurb band subtitle"),
    Arrangement("subtitle band title picture blurb", centred=False),
    Arrangement("title blurb picture rule subtitle", "spine", centred=False),
    Arrangement("subtitle rule picture title blurb", "spine", centred=False),
)
# It has no frame, since the colophon's command needs the whole width.
BACK = Arrangement("back-title band blurb picture subtitle band colophon")


class CoverSetter:
    """Sets one cover. The front and the back of a booklet get the same ornament."""

    def __init__(self, cover: Cover, layout: Layout, illustrator: Illustrator) -> None:
        self._cover = cover
        self._layout = layout
        self._illustrator = illustrator
        dice = Dice(cover.design, "cover-design")
        self._plan = dice.choice(FRONTS)
        self._ornament = dice.choice(borders.OF_TONE[cover.tone])
        if cover.is_back:
            self._plan = BACK
        self._left = BORDER + INSIDE_BORDER if self._plan.border else 0
        self._inset = self._left if self._plan.border == "frame" else 0  # on the other sides
        self._width = layout.text_width - self._left - self._inset

    def piece(self) -> Piece | None:
        """None if the words leave no space for a picture."""
        layout = self._layout
        top = layout.margins.bottom - layout.margins.top  # there is no running head to allow for
        height = layout.text_height - top
        names = self._plan.rows.split()
        rows = {name: self._row(name) for name in names if name != "picture"}
        names = [name for name in names if name == "picture" or rows[name]]
        taken = sum(piece.height for name in names for piece in rows.get(name, ()))
        spare = height - 2 * self._inset - taken - GAP * (len(names) - 1)
        if spare < LEAST_PICTURE:
            return None
        rows["picture"] = [self._picture(spare)]

        marks = self._border(top, height)
        y = top + self._inset
        for name in names:
            for piece in rows[name]:
                marks += [it._replace(x=it.x + self._left, y=it.y + y) for it in piece.marks]
                y += piece.height
            y += GAP
        return Piece(layout.text_height, marks)

    def _border(self, top: float, height: float) -> list[Mark]:
        if self._plan.border == "frame":
            frame = partial(borders.draw_frame, self._ornament, BORDER)
            return [Art(frame, self._layout.text_width, 0, top, height)]
        if self._plan.border == "spine":
            return [Art(partial(borders.draw_band, self._ornament), BORDER, 0, top, height)]
        return []

    def _row(self, name: str) -> list[Piece]:
        width = self._width
        if name == "rule":
            return [Piece(3.5, [Rectangle(0, 0, width, 1.5), Rectangle(0, 3, width, 0.5)])]
        if name == "band":
            band = partial(borders.draw_band, self._ornament)
            return [Piece(BORDER, [Art(band, width, height=BORDER)])]
        texts = [it.text for it in self._cover.parts if isinstance(it, Para) and it.style == name]
        if name in TITLE_SHARES:
            return self._title(texts[0], TITLE_SHARES[name] * self._layout.text_height)
        style = replace(self._layout.styles[name], centred=self._plan.centred, indent=0)
        pieces: list[Piece] = []
        for each in filter(None, texts):
            if pieces and name != "subtitle":
                pieces.append(Piece(style.before))
            pieces += text.paragraph(each, style, width, self._layout)
        return pieces

    def _title(self, title: str, height: float) -> list[Piece]:
        tone, fonts = self._cover.tone, self._layout.fonts
        return titling.title_pieces(title, tone, self._width, height, fonts, self._plan.centred)

    def _picture(self, height: float) -> Piece:
        (block,) = [it for it in self._cover.parts if isinstance(it, Picture | Woodcut)]
        if isinstance(block, Woodcut):
            piece = self._illustrator.woodcut(block, self._width, PICTURE_INK)
        else:
            piece = self._illustrator.picture(block, self._width)
        return Piece(
            height, [it._replace(height=height) for it in piece.marks if isinstance(it, Art)]
        )
