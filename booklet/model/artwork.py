"""The picture that was chosen for a creature or a cover, as it is saved in the dungeon."""

import base64
import io
from functools import lru_cache
from pathlib import Path
from typing import Self

from pydantic import model_validator

from booklet.errors import suggestion
from booklet.model import figures
from booklet.model.base import Frozen
from booklet.model.figures import Figure, Sort

# Where a built-in name is looked for, in order.
OF_CREATURES: tuple[Sort, ...] = ("families", "monsters")
OF_COVERS: tuple[Sort, ...] = ("covers", "families")
MOST_PARTS = 1000  # counting copies; the fullest built-in figure has about 200
MOST_NOTATION = 40_000  # characters
LONGEST_SIDE = 1200  # pixels
MOST_OBLONG = 5  # times as long as it is wide


def built_in(sorts: tuple[Sort, ...]) -> dict[str, Path]:
    """The names that may be given, as a creature's or a cover's."""
    return {name: path for sort in sorts for name, path in figures.names(sort).items()}


@lru_cache(64)
def _image_figure(lines: tuple[str, ...]) -> Figure:
    from PIL import Image, ImageStat  # few dungeons need it

    try:
        jpeg = base64.b64decode("".join(lines), validate=True)
        image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        is_usable = image.mode == "L" and max(image.size) <= LONGEST_SIDE
        lightness = ImageStat.Stat(image).mean[0] / 255 if is_usable else 0
    except (ValueError, OSError, Image.DecompressionBombError):
        is_usable = False
    if not is_usable:
        raise ValueError("its `image` is damaged. Put back the one that was saved, or delete it")
    height = figures.WIDTH * image.height / image.width
    return Figure((), height, jpeg=jpeg, darkness=1 - lightness)


def _check_notation(drawn: Figure) -> None:
    if sum(map(len, drawn.parts)) > MOST_NOTATION:
        raise ValueError(f"it has over {MOST_NOTATION:,} characters. Use fewer points")
    if sum(len(part.placings) for part in figures.parts_of(drawn)) > MOST_PARTS:
        raise ValueError(f"it has over {MOST_PARTS:,} parts, counting copies. Use fewer")


class Artwork(Frozen):
    """A built-in figure's name, or lines of notation, or a grey JPEG in lines of base 64."""

    name: str = ""
    figure: tuple[str, ...] = ()
    image: tuple[str, ...] = ()
    chosen_for: tuple[str, ...] = ()  # checksums of a creature's name and looks, as it was rolled

    @model_validator(mode="after")
    def _can_be_printed(self) -> Self:
        if sum(map(bool, (self.name, self.figure, self.image))) != 1:
            raise ValueError("give it just one of `name`, `figure` and `image`")
        if self.name:
            known = built_in((*OF_CREATURES, *OF_COVERS))
            if self.name not in known:
                cure = suggestion(self.name, known).rstrip(".")
                raise ValueError(f"there is no picture '{self.name}'. {cure}")
        elif self.image:
            _image_figure(self.image)
        else:
            _check_notation(Figure(self.figure))
        return self

    def drawn(self, sorts: tuple[Sort, ...]) -> Figure | None:
        """None if its name is not of one of these sorts."""
        if self.image:
            return _image_figure(self.image)
        if self.figure:
            return Figure(self.figure)
        for sort in sorts:
            if self.name in figures.names(sort):
                return figures.figure(sort, self.name)
        return None


def named(name: str, sorts: tuple[Sort, ...]) -> Artwork | None:
    """The built-in figure, if there is one."""
    return Artwork(name=name) if name in built_in(sorts) else None
