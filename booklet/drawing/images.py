"""A sketch as a PNG or SVG file, through matplotlib's own back ends."""

import io
from typing import Literal

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from booklet.drawing.sketch import Sketch
from booklet.lettering import font_path, missing_from, refuse_missing
from booklet.shelf import MAKER


def as_image(sketch: Sketch, form: Literal["png", "svg"], pixels_a_point: float) -> bytes:
    # An SVG's size is in points whatever the resolution, so there the drawing itself is scaled.
    dpi, zoom = (72 * pixels_a_point, 1.0) if form == "png" else (72.0, pixels_a_point * 0.75)
    figure = Figure(figsize=((sketch.width * zoom + 1e-6) / 72, (sketch.height * zoom + 1e-6) / 72), dpi=dpi)
    place = Affine2D().scale(zoom / 72) + figure.dpi_scale_trans
    for artist in sketch.artists():
        artist.set(transform=place, linewidth=artist.get_linewidth() * zoom)
        figure.add_artist(artist)
    for label in sketch.labels:
        refuse_missing(missing_from(label.face, label.text))
        font = FontProperties(fname=font_path(label.face), size=label.size * zoom)
        figure.text(*label.origin, label.text, transform=place, fontproperties=font, parse_math=False)
    file = io.BytesIO()
    about = {"Software": MAKER} if form == "png" else {"Creator": MAKER, "Date": None}
    with matplotlib.rc_context({"svg.hashsalt": MAKER, "path.simplify": False}):
        figure.savefig(file, format=form, metadata=about, facecolor="white")
    return file.getvalue()
