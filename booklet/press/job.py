"""A print job: the sides of its sheets, gathered from any number of reading copies."""

import hashlib
import io
from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Pdf

from booklet.press.imposition import POCKET_PANELS, Side
from booklet.press.layout import MM, SHEETS
from booklet.settings import Settings
from booklet.shelf import MAKER, Writer

MARKS_INSET = 5.5 * MM


def _fold_and_cut_marks(width: float, height: float) -> str:
    """Dots for the folds of a pocket zine, and a solid line for its one cut."""
    middle = height / 2
    folds = [
        f"{width * n / 4:.2f} {MARKS_INSET:.2f} m {width * n / 4:.2f} {height - MARKS_INSET:.2f} l" for n in (1, 2, 3)
    ]
    folds += [
        f"{a:.2f} {middle:.2f} m {b:.2f} {middle:.2f} l"
        for a, b in ((MARKS_INSET, width / 4), (width * 0.75, width - MARKS_INSET))
    ]
    cut = f"{width / 4:.2f} {middle:.2f} m {width * 0.75:.2f} {middle:.2f} l"
    return f"q 0.3 w [1 5] 0 d {' '.join(folds)} S 0.8 w [] 0 d {cut} S Q"


class _File:
    """One PDF of a job. It keeps a single copy of each font, however many booklets use it."""

    def __init__(self, sheet: tuple[float, float]) -> None:
        self.pdf, self.sheet = Pdf.new(), sheet
        self.pages: list[pikepdf.Object] = []
        self._fonts: dict[bytes, pikepdf.Object] = {}

    def resources(self, reading: Pdf) -> pikepdf.Object:
        """ReportLab gives all of a document's pages the same fonts."""
        fonts = Dictionary()
        for name, font in sorted(reading.pages[0].Resources.Font.items()):
            key = hashlib.sha1(
                font.FontDescriptor.FontFile2.read_raw_bytes() + font.ToUnicode.read_raw_bytes()
            ).digest()
            if key not in self._fonts:
                self._fonts[key] = self.pdf.copy_foreign(font)
            fonts[name] = self._fonts[key]
        return self.pdf.make_indirect(Dictionary(Font=fonts))

    def add(self, reading: Pdf, resources: pikepdf.Object, side: Side, turned: bool) -> None:
        code = [f"-1 0 0 -1 {self.sheet[0]:.3f} {self.sheet[1]:.3f} cm"] * turned
        forms = Dictionary()
        for number, column, row, upside_down in side:
            page = reading.pages[number - 1].obj
            left, bottom, right, top = (float(page.TrimBox[n]) for n in range(4))
            width, height = right - left, top - bottom
            # The page's stream is taken as it is, still compressed.
            forms[f"/P{number}"] = self.pdf.make_stream(
                page.Contents.read_raw_bytes(),
                Type=Name.XObject,
                Subtype=Name.Form,
                Filter=Name.FlateDecode,
                BBox=[left, bottom, right, top],
                Matrix=[1, 0, 0, 1, -left, -bottom],
                Resources=resources,
            )
            flip, x, y = (-1 if upside_down else 1, (column + upside_down) * width, (row + upside_down) * height)
            code.append(f"q {flip} 0 0 {flip} {x:.3f} {y:.3f} cm /P{number} Do Q")
        code += [_fold_and_cut_marks(*self.sheet)] * (len(side) == POCKET_PANELS)
        contents = self.pdf.make_stream("\n".join(code).encode())
        sheet = Dictionary(
            Type=Name.Page,
            MediaBox=[0, 0, *self.sheet],
            Resources=Dictionary(XObject=forms),
            Contents=contents,
            Parent=self.pdf.Root.Pages,
        )
        self.pages.append(self.pdf.make_indirect(sheet))

    def finish(self, title: str, stamp: str, duplex: str, file: BinaryIO) -> None:
        root = self.pdf.Root
        root.Pages.Kids, root.Pages.Count = Array(self.pages), len(self.pages)
        root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"), Duplex=Name(duplex))
        self.pdf.trailer.Info = self.pdf.make_indirect(Dictionary(Title=title, Creator=MAKER, Keywords=stamp))
        undecoded = pikepdf.StreamDecodeLevel.none
        self.pdf.save(file, deterministic_id=True, stream_decode_level=undecoded, fix_metadata_version=False)


class Job:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.sides = 0
        self._fronts = _File(SHEETS[settings.paper])
        self._backs = _File(SHEETS[settings.paper]) if settings.duplex == "manual" else self._fronts

    @property
    def sheets(self) -> int:
        return (self.sides + 1) // 2

    def add(self, reading: Pdf, sides: Sequence[Side]) -> None:
        """Sides are laid out for a flip on the short edge, and backs are turned for any other."""
        settings = self.settings
        turn_backs = settings.backs_turn == "turned" if settings.duplex == "manual" else settings.duplex == "long"
        resources = {file: file.resources(reading) for file in dict.fromkeys((self._fronts, self._backs))}
        for side in sides:
            is_back = self.sides % 2 == 1
            file = self._backs if is_back else self._fronts
            file.add(reading, resources[file], side, is_back and turn_backs)
            self.sides += 1

    def bring_to_front(self, sheets: int) -> None:
        """Move the last sheets to the start."""
        for file in {self._fronts, self._backs}:
            moved = sheets * len(file.pages) // self.sheets
            file.pages = file.pages[-moved:] + file.pages[:-moved]

    def writers(self, title: str, stamp: str = "") -> dict[str, Writer]:
        """By the ending of each file's name."""
        if self.sides == 1:
            return {"print": partial(self._fronts.finish, title, stamp, "/Simplex")}
        if self._backs is self._fronts:
            edge = "/DuplexFlipLongEdge" if self.settings.duplex == "long" else "/DuplexFlipShortEdge"
            return {"print": partial(self._fronts.finish, title, stamp, edge)}
        if self.settings.backs_order == "reversed":
            self._backs.pages.reverse()
        return {
            f"print-{name}": partial(file.finish, title, stamp, "/Simplex")
            for name, file in (("fronts", self._fronts), ("backs", self._backs))
        }

    def files(self, title: str, stamp: str = "") -> dict[str, bytes]:
        files = {}
        for ending, write in self.writers(title, stamp).items():
            write(file := io.BytesIO())
            files[ending] = file.getvalue()
        return files
