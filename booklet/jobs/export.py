"""A dungeon in forms other than PDF: its text as Markdown, or its maps as images.

Each form imports its own half of `render`, since text needs none of the drawing libraries.
"""

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from booklet.errors import UserError
from booklet.inputs import limits
from booklet.inputs.settings import ExportForm, Settings, check_choice
from booklet.jobs import names
from booklet.jobs.file_set import FileSet
from booklet.model.dungeon import Dungeon

if TYPE_CHECKING:
    from booklet.render.drawing.sketch import Sketch
    from booklet.render.fonts import Fonts

POINTS_A_SQUARE = 14.0
LABEL_POINTS = 9
BORDER = 1  # squares of bare paper round a map
MOST_PIXELS = 70_000_000  # in one image, which must fit in memory


def files(dungeon: Dungeon, form: ExportForm, settings: Settings, pixels: int) -> FileSet:
    """For the same folder as the dungeon's booklet. `pixels` is the side of a map's square."""
    check_choice("export", form, ExportForm)
    limits.check("pixels", pixels, limits.PIXELS_A_SQUARE)
    if form == "markdown":
        by_ending = markdown(dungeon, replace(settings, font=None))
    else:
        by_ending = maps(dungeon, form, pixels, settings.font)
    return FileSet.named(names.of_dungeon(dungeon), by_ending)


def markdown(dungeon: Dungeon, settings: Settings) -> dict[str, bytes]:
    """The whole edition as one file, by the ending of its name."""
    from booklet.render.editions.choice import compose
    from booklet.render.editions.markdown import as_markdown

    text = as_markdown(compose(dungeon, settings))
    return {f"{names.variant(settings)}.md": text.encode()}


def maps(
    dungeon: Dungeon, form: Literal["png", "svg"], pixels: int, font: Path | None
) -> dict[str, bytes]:
    """The referee's and the players' map of each level, by the ending of each one's name."""
    from booklet.render.drawing.images import as_images
    from booklet.render.fonts import load_fonts

    fonts = load_fonts(font)
    sketches = {}
    for level in dungeon.levels:
        for reader in ("referee", "players"):
            for_players = reader == "players"
            sketch, squares = _on_whole_squares(dungeon, level.number, for_players, fonts)
            if form == "png":
                _refuse_too_many_pixels(level.number, squares, pixels)
            sketches[f"-level-{level.number}-{reader}.{form}"] = sketch
    images = as_images(sketches.values(), form, pixels / POINTS_A_SQUARE, fonts)
    return dict(zip(sketches, images, strict=True))


def _on_whole_squares(
    dungeon: Dungeon, level: int, for_players: bool, fonts: "Fonts"
) -> tuple["Sketch", int]:
    """A map padded so that the grid starts at its corner, and how many squares it covers."""
    from booklet.render.drawing import maps as level_maps
    from booklet.render.drawing.plans import MapStyle
    from booklet.render.drawing.sketch import Sketch

    chart = level_maps.of_level(dungeon, level, for_players)
    left, bottom = chart.corner
    width, height = chart.extent
    left_margin = left - math.floor(left) + BORDER
    bottom_margin = bottom - math.floor(bottom) + BORDER
    columns = math.ceil(width + left_margin) + BORDER
    rows = math.ceil(height + bottom_margin) + BORDER

    style = MapStyle(LABEL_POINTS, fonts=fonts, has_compass=not for_players)
    drawing = chart.draw(POINTS_A_SQUARE, style)
    sketch = Sketch(columns * POINTS_A_SQUARE, rows * POINTS_A_SQUARE)
    sketch.paste(drawing, left_margin * POINTS_A_SQUARE, bottom_margin * POINTS_A_SQUARE)
    return sketch, columns * rows


def _refuse_too_many_pixels(level: int, squares: int, pixels: int) -> None:
    if squares * pixels**2 > MOST_PIXELS:
        most = math.isqrt(MOST_PIXELS // squares)
        raise UserError(
            f"Level {level} would be over {MOST_PIXELS:,} pixels. Use --pixels {most} or fewer."
        )
