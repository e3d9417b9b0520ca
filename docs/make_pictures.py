"""Draws the pictures in docs/pictures from real output: uv run python docs/make_pictures.py"""

import io
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image, ImageOps

from booklet import api
from booklet.jobs import export
from booklet.model.symbols import rectangle
from booklet.render import printing
from booklet.render.drawing.cutaway.whole import Cutaway
from booklet.render.drawing.images import as_images
from booklet.render.drawing.plans import MapStyle
from booklet.render.drawing.sketch import BLACK, Label, Pen, Sketch
from booklet.render.fonts import BUNDLED

FOLDER = Path(__file__).parent / "pictures"
SHADES = 16  # of grey; few enough to keep the files small

# The options with which each kind's map is rolled.
MAP_OPTIONS = {
    "dungeon": {"layout": 2, "theme": "fungal"},
    "crypt": {"theme": "flooded"},
    "delve": {"size": "large"},
    "depths": {"size": "medium", "theme": "crystal"},
    "journey": {"map": "hex", "coast": "yes", "size": "large"},
    "gauntlet": {"length": 8},
}
SHELF = ("long-cradle", "quite-safe", "dragons-portion", "rent-for-the-crows", "next-of-kin")
MAP_PIXELS_A_SQUARE = 18
GAP_AFTER_COVER = 40  # pixels

# A folding diagram is a row of panels, measured in points.
PANEL_WIDTH, PANEL_HEIGHT = 170, 135
DRAWING_Y, CAPTION_Y = 78, 12
NEXT_ARROW = np.array([(-4, 5), (5, 0), (-4, -5)])
PAPER = Pen(1, "white")
FOLD = Pen(0.7, dashes=(3, 3))
HEAVY = Pen(3)  # a cut or a staple


def save(image, name):
    """Write docs/pictures/NAME.png, in grey."""
    image.convert("L").quantize(SHADES).save(FOLDER / f"{name}.png", optimize=True)


def shown_crypt():
    return api.roll("crypt", "shearwater", scenario="penny-a-tear", floors=3)


def reading_copy(dungeon):
    return pypdfium2.PdfDocument(printing.print_dungeon(dungeon, api.Settings()).files["read"])


def framed(page, scale):
    return ImageOps.expand(page.render(scale=scale).to_pil(), border=1)


def shelf():
    """Several covers in a row."""
    covers = [framed(reading_copy(api.roll(seed="tern", scenario=id))[0], 0.9) for id in SHELF]
    width, height = covers[0].size
    pitch = width + GAP_AFTER_COVER // 2
    picture = Image.new("RGB", (pitch * (len(covers) - 1) + width, height), "white")
    for place, cover in enumerate(covers):
        picture.paste(cover, (pitch * place, 0))
    save(picture, "shelf")


def cutaway():
    sketch = Cutaway(shown_crypt()).draw(378, 500, MapStyle())
    (png,) = as_images([sketch], "png", 2, BUNDLED)
    save(Image.open(io.BytesIO(png)), "cutaway")


def cover_and_spread():
    """A booklet's cover, beside two facing pages from inside it."""
    pdf = reading_copy(shown_crypt())
    cover = framed(pdf[0], 1.5)
    width, height = cover.size
    picture = Image.new("RGB", (3 * width + GAP_AFTER_COVER, height), "white")
    picture.paste(cover, (0, 0))
    picture.paste(framed(pdf[3], 1.5), (width + GAP_AFTER_COVER, 0))
    # A pixel to the left, so that the facing pages share a border.
    picture.paste(framed(pdf[4], 1.5), (2 * width + GAP_AFTER_COVER - 1, 0))
    save(picture, "cover-and-spread")


def maps():
    """The referee's map of the first level, for each kind."""
    for kind, options in MAP_OPTIONS.items():
        dungeon = api.roll(kind, "petrel", **options)
        files = export.maps(dungeon, "png", MAP_PIXELS_A_SQUARE, None)
        save(Image.open(io.BytesIO(files["-level-1-referee.png"])), kind)


class Panel:
    """One step of a diagram, with (0, 0) in the middle of its drawing."""

    def __init__(self, sketch, x, y):
        self.sketch = sketch
        self.x = x
        self.y = y

    def draw(self, pen, *lines):
        """Each line is a list of points."""
        middle = np.array((self.x, self.y))
        self.sketch.draw(pen, [np.array(line, dtype=float) + middle for line in lines])

    def draw_leaf(self, corners):
        """A piece of paper, which hides what is behind it."""
        self.draw(PAPER, [*corners, corners[0]])

    def write(self, text, x=0, y=0):
        """Bold text, centred on (x, y)."""
        self.sketch.labels.append(Label(text, self.x + x, self.y + y, 10, "bold"))


def save_diagram(name, steps):
    """Each step is a caption, and a function that draws on a Panel."""
    sketch = Sketch(PANEL_WIDTH * len(steps), PANEL_HEIGHT)
    for index, (caption, draw_step) in enumerate(steps):
        left = PANEL_WIDTH * index
        middle = left + PANEL_WIDTH / 2
        draw_step(Panel(sketch, middle, DRAWING_Y))
        sketch.labels.append(Label(f"{index + 1}. {caption}", middle, CAPTION_Y, 9.5))
        if index > 0:
            sketch.draw(BLACK, [NEXT_ARROW + np.array((left, DRAWING_Y))])
    (png,) = as_images([sketch], "png", 1.6, BUNDLED)
    save(Image.open(io.BytesIO(png)), name)


def zine_folds():
    """How to fold and staple a booklet."""

    def piled(panel):
        for offset in (4, 0, -4):
            panel.draw(PAPER, rectangle(offset, offset, 120, 84))
        panel.draw(FOLD, [(-4, -46), (-4, 38)])
        panel.write("back", -34, -4)
        panel.write("cover", 26, -4)

    def folded(panel):
        for leaf in (2, 1, 0):
            x, rise = 30 + 5 * leaf, 7 * leaf
            panel.draw_leaf([(-28, -42), (x, rise - 48), (x, rise + 36), (-28, 42)])
        panel.write("cover")

    def stapled(panel):
        panel.draw(PAPER, rectangle(0, 0, 120, 84))
        panel.draw(FOLD, [(0, -42), (0, 42)])
        panel.draw(HEAVY, [(0, 16), (0, 28)], [(0, -16), (0, -28)])

    steps = [
        ("Pile them as printed", piled),
        ("Fold, cover outside", folded),
        ("Staple twice on the fold", stapled),
    ]
    save_diagram("fold-zine", steps)


def mini_folds():
    """How to cut and fold one sheet into eight pages."""

    def creased(panel):
        panel.draw(PAPER, rectangle(0, 0, 128, 88))
        upright_creases = [[(x, -44), (x, 44)] for x in (-32, 0, 32)]
        panel.draw(FOLD, [(-64, 0), (64, 0)], *upright_creases)
        for pages, y in (("5432", 22), ("6781", -22)):
            for page, x in zip(pages, (-48, -16, 16, 48), strict=True):
                panel.write(page, x, y)

    def cut(panel):
        creased(panel)
        panel.draw(HEAVY, [(-32, 0), (32, 0)])

    def pushed(panel):
        # Each leaf stands on a line between two points, and the nearest are drawn last.
        back = [((-26, 0), (0, 16)), ((0, 16), (26, 0))]
        ends = [((-56, 0), (-26, 0)), ((26, 0), (56, 0))]
        front = [((-26, 0), (0, -16)), ((0, -16), (26, 0))]
        for (x0, y0), (x1, y1) in back + ends + front:
            panel.draw_leaf([(x0, y0 + 20), (x1, y1 + 20), (x1, y1 - 22), (x0, y0 - 22)])
        panel.write("→", -66)
        panel.write("←", 66)

    def closed(panel):
        for leaf in (3, 2, 1, 0):
            x, rise = 20 + 4 * leaf, 4 * leaf
            panel.draw_leaf([(-22, -30), (x, rise - 35), (x, rise + 25), (-22, 30)])
        panel.write("1")

    steps = [
        ("Crease into eighths", creased),
        ("Cut the solid line", cut),
        ("Fold long-ways; push in", pushed),
        ("Close, cover outside", closed),
    ]
    save_diagram("fold-mini", steps)


if __name__ == "__main__":
    cover_and_spread()
    shelf()
    cutaway()
    maps()
    zine_folds()
    mini_folds()
