"""A page format from layouts/formats/, fitted to a paper."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Literal

import rtoml

from booklet.inputs.settings import Ink, Paper
from booklet.render.drawing.plans import MapStyle
from booklet.render.fonts import Face, Fonts

MM = 72 / 25.4
LANDSCAPE_SHEETS: dict[Paper, tuple[float, float]] = {
    "a4": (297 * MM, 210 * MM),
    "letter": (792, 612),
}

LARGE_PRINT_SIZE = 12.0  # of body text; no other style is smaller
LARGE_ENOUGH = 24.0  # large print leaves any type above this size alone
LARGE_PRINT_MAP_ZOOM = 1.3


@dataclass(frozen=True)
class Style:
    """How one sort of paragraph or table is set: an entry under [styles] in a page format."""

    size: float
    leading: float  # from one baseline to the next
    face: Face = "body"
    before: float = 0  # space above, unless it starts a column
    indent: float = 0  # on both sides, if centred
    bullet: str = ""
    centred: bool = False
    shaded: bool = False
    ruled: bool = False  # has a line under it
    heading: int = 0  # its rank; a heading of any rank stays with what follows it
    keep_with_previous: bool = False  # never starts a column, since it means nothing alone
    page_digits: int = 2  # the space kept for a page number that is not yet known

    def enlarged(self, factor: float) -> "Style":
        """This style in large print."""
        size = self.size
        if size <= LARGE_ENOUGH:
            size = max(size * factor, LARGE_PRINT_SIZE)
        return replace(self, size=size, leading=self.leading * size / self.size)


@dataclass(frozen=True)
class Margins:
    """The inner margin is on the left of an odd page, and on the right of an even one."""

    inner: float
    outer: float
    top: float
    bottom: float
    surround: float = 0  # blank paper on all sides, which only the reading copy has


@dataclass(frozen=True)
class MapSizes:
    """How large maps are drawn. A scale is in points to a square."""

    largest: float  # the scale of a map that has the space
    smallest: float  # no map goes below this scale merely to save paper
    label: float  # the size of the smallest lettering
    tallest: float = 0.8  # the share of a page's height that a map may take

    def enlarged(self, factor: float) -> "MapSizes":
        """These sizes in large print. A map may still take no more of the page."""
        return replace(
            self,
            largest=self.largest * factor,
            smallest=self.smallest * factor,
            label=self.label * factor,
        )


@dataclass(frozen=True)
class Layout:
    """Everything that typesetting needs to know besides the document itself."""

    sheet: tuple[float, float]  # width and height
    panels: tuple[int, int]  # pages across and down one side of a sheet
    binding: Literal["saddle", "flat", "pocket"]
    margins: Margins
    columns: int
    gutter: float  # between columns
    running_heads: bool
    map: MapSizes
    styles: dict[str, Style]
    fonts: Fonts
    full_ink: bool  # boxes are tinted and maps are hatched
    most_sheets: int = 0  # if there is a limit
    reverse: "Layout | None" = None  # for the backs of the sheets, if they differ

    @property
    def pages_per_side(self) -> int:
        """The number of pages on one side of a sheet."""
        across, down = self.panels
        return across * down

    @property
    def page_width(self) -> float:
        """Margins included."""
        return self.sheet[0] / self.panels[0]

    @property
    def page_height(self) -> float:
        """Margins included."""
        return self.sheet[1] / self.panels[1]

    @property
    def text_width(self) -> float:
        """Inside the margins, across all columns."""
        return self.page_width - self.margins.inner - self.margins.outer

    @property
    def text_height(self) -> float:
        """Inside the margins. The running head stands above it."""
        return self.page_height - self.margins.top - self.margins.bottom

    @property
    def column_width(self) -> float:
        """Gutters left out."""
        gutters = self.gutter * (self.columns - 1)
        return (self.text_width - gutters) / self.columns

    @property
    def map_style(self) -> MapStyle:
        """The part of the layout that the drawings need."""
        return MapStyle(self.map.label, hatched=self.full_ink, fonts=self.fonts)

    def tightened(self, leading: float, size: float = 1) -> "Layout":
        """With its leading, and the size of its type, this many times what they are."""
        styles = {}
        for name, style in self.styles.items():
            styles[name] = replace(style, leading=style.leading * leading, size=style.size * size)
        return replace(self, styles=styles)


@cache
def load_layout(name: str, fonts: Fonts, paper: Paper, ink: Ink, large_print: bool) -> Layout:
    """The format in layouts/formats/NAME.toml. Callers share the result, so must not change it."""
    path = files("booklet.layouts") / "formats" / f"{name}.toml"
    fields = rtoml.loads(path.read_text(encoding="utf-8"))
    width, height = LANDSCAPE_SHEETS[paper]
    if fields.pop("portrait", False):
        width, height = height, width
    fields["margins"] = Margins(**fields["margins"])
    fields["map"] = MapSizes(**fields["map"])
    fields["styles"] = {key: Style(**style) for key, style in fields["styles"].items()}
    if "reverse" in fields:
        fields["reverse"] = load_layout(fields["reverse"], fonts, paper, ink, large_print=False)
    layout = Layout(sheet=(width, height), fonts=fonts, full_ink=ink == "full", **fields)
    if large_print:
        return _in_large_print(layout)
    return layout


def _in_large_print(layout: Layout) -> Layout:
    factor = LARGE_PRINT_SIZE / layout.styles["body"].size
    return replace(
        layout,
        styles={name: style.enlarged(factor) for name, style in layout.styles.items()},
        columns=max(1, layout.columns // 2),
        map=layout.map.enlarged(LARGE_PRINT_MAP_ZOOM),
    )
