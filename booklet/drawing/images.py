"""A sketch as a PNG or SVG file, through matplotlib's own back ends."""

import io
import zlib
from typing import Literal

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from booklet.drawing.sketch import Sketch
from booklet.lettering import font_path, missing_from, refuse_missing
from booklet.shelf import MAKER


def _save_grey(figure: Figure, file: io.BytesIO) -> None:
    """One channel, packed as runs, takes a fraction of the time that savefig spends on four."""
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    about = PngInfo()
    about.add_text("Software", MAKER)
    grey = Image.frombuffer("RGBA", size, pixels).getchannel("R")
    grey.save(file, "png", pnginfo=about, dpi=(figure.dpi, figure.dpi), compress_type=zlib.Z_RLE)


def as_image(sketch: Sketch, form: Literal["png", "svg"], pixels_a_point: float) -> bytes:
    # An SVG's size is in points whatever the resolution, so there the drawing itself is scaled.
    dpi, zoom = (72 * pixels_a_point, 1.0) if form == "png" else (72.0, pixels_a_point * 0.75)
    figure = Figure(
        figsize=((sketch.width * zoom + 1e-6) / 72, (sketch.height * zoom + 1e-6) / 72), dpi=dpi, facecolor="white"
    )
    place = Affine2D().scale(zoom / 72) + figure.dpi_scale_trans
    for artist in sketch.artists():
        artist.set(transform=place, linewidth=artist.get_linewidth() * zoom)
        figure.add_artist(artist)
    for label in sketch.labels:
        refuse_missing(missing_from(label.face, label.text))
        font = FontProperties(fname=font_path(label.face), size=label.size * zoom)
        figure.text(*label.origin, label.text, transform=place, fontproperties=font, parse_math=False)
    file = io.BytesIO()
    with matplotlib.rc_context({"svg.hashsalt": MAKER, "path.simplify": False}):
        if form == "png":
            _save_grey(figure, file)
        else:
            figure.savefig(file, format=form, metadata={"Creator": MAKER, "Date": None})
    return file.getvalue()
