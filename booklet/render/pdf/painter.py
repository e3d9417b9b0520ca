"""Paints finished pages on a ReportLab canvas, with links, bookmarks and real page numbers.

The canvas measures y up from the foot of the page, whereas pages and pieces measure it down.
"""

import io
import string
from collections import defaultdict
from collections.abc import Sequence

from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from booklet import MAKER
from booklet.render.drawing.sketch import Sketch
from booklet.render.fonts import FILES, Face, refuse_missing
from booklet.render.pdf.finishing import DRAWING_MARK, Destination, Link, Painted
from booklet.render.pdf.flow import Page, Placed
from booklet.render.pdf.lines import Line, Run, break_lines
from booklet.render.pdf.pieces import Art, Lettering, Piece, Rectangle
from booklet.render.pdf.renderer import PdfRenderer

USUAL_LETTERS = (
    string.ascii_letters + string.digits + string.punctuation + " \u00a0\u2007‘’“”–·•×§□○↑↓→›½é′"
)
RUNNING_HEAD_RISE = 9  # from the top of the text up to its baseline
SPACE_FOR_PAGE_NUMBERS = 40  # beside a running head, both sides together
SPACE_ABOVE_DESTINATION = 4  # a viewer that follows a link shows this much above the target
# A link's box starts a little under the baseline, and ends a little short of the type's height.
LINK_DESCENT = 2
LINK_TOP_INSET = 1


def paint(title: str, pages: Sequence[Page], stamp: str) -> Painted:
    """The stamp becomes the PDF's keywords. Raises UserError if no font has some letter."""
    painter = _Painter(title, pages)
    for number, page in enumerate(pages, 1):
        painter.paint_page(number, page)
    return painter.finish(stamp)


def _pages_of_anchors(pages: Sequence[Page]) -> dict[str, int]:
    page_of = {}
    for number, page in enumerate(pages, 1):
        for placed in page.placed:
            if placed.piece.anchor:
                page_of[placed.piece.anchor] = number
    return page_of


class _Painter:
    def __init__(self, title: str, pages: Sequence[Page]) -> None:
        layout = pages[0].layout
        self._title = title
        self._fonts = layout.fonts
        self._page_of = _pages_of_anchors(pages)
        self._letters_used: dict[Face, set[str]] = defaultdict(set)
        self._drawings: list[bytes] = []
        self._links: list[Link] = []
        self._destinations: dict[str, Destination] = {}
        self._file = io.BytesIO()
        self._canvas = Canvas(
            self._file,
            (layout.page_width, layout.page_height),
            invariant=1,  # no dates or random ids, so the same pages give the same bytes
            pageCompression=0,  # left to `finishing`
            initialFontName=self._fonts["body"].name,  # type: ignore[arg-type]
        )
        self._prime_fonts()

    def _prime_fonts(self) -> None:
        """Give each font the usual letters first, in text that is never drawn.

        A font's subset depends on the order in which its letters are first used. This way separate
        booklets embed the same subsets, and a stack can share them.
        """
        undrawn = self._canvas.beginText()
        for face in FILES:
            font = self._fonts[face]
            letters = set(USUAL_LETTERS) - font.missing(USUAL_LETTERS)
            undrawn.setFont(font.name, 1)
            undrawn.textOut("".join(sorted(letters)))

    def finish(self, stamp: str) -> Painted:
        missing: set[str] = set()
        for face, letters in self._letters_used.items():
            missing |= self._fonts[face].missing("".join(letters))
        refuse_missing(missing)

        canvas = self._canvas
        canvas.setTitle(self._title)
        canvas.setCreator(MAKER)
        canvas.setAuthor(MAKER)
        canvas.setSubject("")
        canvas.setKeywords(stamp)
        canvas.setViewerPreference("PrintScaling", "None")
        canvas.save()
        return Painted(self._file.getvalue(), self._drawings, self._links, self._destinations)

    def paint_page(self, number: int, page: Page) -> None:
        layout, canvas = page.layout, self._canvas
        width, height = layout.page_width, layout.page_height
        margins = layout.margins
        surround = margins.surround
        canvas.setPageSize((width + 2 * surround, height + 2 * surround))
        canvas.setTrimBox((surround, surround, surround + width, surround + height))

        is_right_hand = number % 2 == 1
        left = surround + (margins.inner if is_right_hand else margins.outer)
        top = surround + height - margins.top
        if layout.running_heads and not page.bare:
            self._paint_running_head(number, page, left)
        for placed in page.placed:
            self._note_destination(number, placed, top - placed.y)
            self._paint_piece(placed.piece, left + placed.x, top - placed.y)
        canvas.showPage()

    def _paint_running_head(self, number: int, page: Page, left: float) -> None:
        """The page number at the outer edge, and in the middle what the page holds."""
        layout = page.layout
        width = layout.text_width
        y = layout.page_height - layout.margins.top + RUNNING_HEAD_RISE
        is_right_hand = number % 2 == 1

        page_number = break_lines(str(number), layout.styles["folio"], width, self._fonts)[0]
        indent = width - page_number.width if is_right_hand else 0
        self._paint_line(page_number, left + indent, y)

        labels = [placed.piece.label for placed in page.placed if placed.piece.label]
        if labels:
            text = f"{labels[0]} – {labels[-1]}"
        elif is_right_hand:
            text = page.running_head
        else:
            text = self._title
        head_width = width - SPACE_FOR_PAGE_NUMBERS
        head = break_lines(text, layout.styles["running"], head_width, self._fonts)[0]
        self._paint_line(head, left + (width - head.width) / 2, y)

    def _note_destination(self, page_number: int, placed: Placed, top: float) -> None:
        """Record where links to the piece lead, and add its bookmark, if it has either."""
        piece = placed.piece
        view_top = round(top + SPACE_ABOVE_DESTINATION)
        if piece.anchor:
            self._destinations[piece.anchor] = Destination(page_number, view_top)
        if piece.bookmark:
            name = piece.anchor or f"place-{page_number}-{placed.x:.0f}-{placed.y:.0f}"
            level, title = piece.bookmark
            self._canvas.bookmarkPage(name, fit="XYZ", left=0, top=view_top, zoom=0)
            self._canvas.addOutlineEntry(title, name, level, closed=True)

    def _paint_piece(self, piece: Piece, left: float, top: float) -> None:
        for mark in piece.marks:
            x = left + mark.x
            y = top - mark.y
            match mark:
                case Lettering():
                    self._paint_line(mark.line, x, y)
                case Rectangle():
                    box = f"{x:.2f} {y - mark.height:.2f} {mark.width:.2f} {mark.height:.2f}"
                    # Choose the grey, fill the rectangle, and go back to black.
                    self._canvas.addLiteral(f"{mark.grey} g {box} re f 0 g")
                case Art():
                    height = mark.height or piece.height
                    sketch = mark.draw(mark.width, height)
                    sketch_left = x + (mark.width - sketch.width) / 2
                    sketch_bottom = y - (height + sketch.height) / 2
                    self._paint_sketch(sketch, sketch_left, sketch_bottom)

    def _paint_line(self, line: Line, x: float, y: float) -> None:
        text_object = self._canvas.beginText(round(x, 2), round(y, 2))
        for number, (text, face, anchor, is_page) in enumerate(line.runs, 1):
            if is_page:
                text = str(self._page_of[anchor])
            font = self._fonts[face]
            self._letters_used[face].update(text)
            text_object.setFont(font.name, line.size * font.scale)
            if number == len(line.runs):
                text_object.textLine(text)  # unlike textOut, it spends no time measuring
            else:
                text_object.textOut(text)

            if anchor or number < len(line.runs):
                width = font.widths[text] * line.size
                if text and anchor in self._page_of:
                    box = (x, y - LINK_DESCENT, x + width, y + line.size - LINK_TOP_INSET)
                    self._links.append(Link(self._canvas.getPageNumber(), box, anchor))
                x += width
        self._canvas.drawText(text_object)

    def _paint_sketch(self, sketch: Sketch, x: float, y: float) -> None:
        """Its labels are painted as the page's own text, so that a room's number is a link."""
        opening = "q"  # save the graphics state
        if sketch.clipped:
            opening += f" {x:.2f} {y:.2f} {sketch.width:.2f} {sketch.height:.2f} re W n"
        self._canvas.addLiteral(opening)
        renderer = PdfRenderer(x, y)
        for artist in sketch.artists():
            artist.draw(renderer)
        self._canvas.addLiteral(DRAWING_MARK)
        self._drawings.append("\n".join(renderer.operators).encode("ascii"))
        for plate in sketch.plates:
            image = ImageReader(io.BytesIO(plate.jpeg))
            self._canvas.drawImage(image, x + plate.x, y + plate.y, plate.width, plate.height)
        self._canvas.addLiteral("Q")  # restore it

        for label in sketch.labels:
            anchor = f"room-{label.room}" if label.room else ""
            run = Run(label.text, label.face, anchor)
            line = Line([run], label.width(self._fonts), label.size)
            label_x, label_y = label.origin(self._fonts)
            self._paint_line(line, x + label_x, y + label_y)
