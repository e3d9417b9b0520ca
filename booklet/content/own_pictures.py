"""The pictures that a user's rows ask for: a built-in name, an image file, or notation."""

import base64
import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from booklet.errors import UserError, suggestion
from booklet.inputs import user_files
from booklet.model import artwork, figures
from booklet.model.artwork import LONGEST_SIDE, MOST_OBLONG, Artwork
from booklet.model.figures import Sort

ENDINGS = (".png", ".jpg", ".jpeg")
LARGEST_FILE = 30 * user_files.MEGABYTE
MOST_PIXELS = 64_000_000
LARGEST_SAVED = 250_000  # bytes; the quality is lowered until an image is this small
QUALITIES = (85, 70, 50, 30, 10)
SAVED_LINE = 4000  # characters
SMALLER = f"Save it again at about {LONGEST_SIDE:,} pixels across."


def with_artwork(row: Any, table: str, folder: Path, source: str) -> Any:
    """A row as it was written, and the `artwork` that it asks for. `source` is for messages."""
    if not isinstance(row, dict):
        return row
    if table == "faction" and "folk" in row:
        return row | {"folk": with_artwork(row["folk"], "creature", folder, f"{source} › folk")}
    fields = {"creature": ("picture", "figure"), "body": ("picture", "figure")}
    fields_here = ("cover",) if table == "scenario" else fields.get(table, ())
    given = [field for field in fields_here if row.get(field) and isinstance(row[field], str)]
    if not given:
        return row
    if len(given) > 1:
        raise UserError(f"{source}: it has both a `picture` and a `figure`. Remove one.")
    (field,) = given
    try:
        chosen = _chosen(field, row[field].strip(), folder)
    except ValidationError as error:
        raise user_files.explained(error, Artwork, f"{source}, {field}") from None
    except UserError as error:
        raise UserError(f"{source}, {field}: {error}") from None
    if field == "picture" and chosen.name:  # as in a built-in row, the name is enough
        return row | {"picture": chosen.name}
    return row | {"artwork": chosen}


def _chosen(field: str, text: str, folder: Path) -> Artwork:
    is_image = text.lower().endswith(ENDINGS)
    if field == "figure" and is_image:
        raise UserError("this is the name of a file. Give it as `picture`.")
    if is_image:
        return Artwork(image=_saved_image(_file_beside(text, folder)))
    if field == "figure" or (field == "cover" and ("\n" in text or "," in text)):
        if not figures.lines_of(text):
            raise UserError("it has no parts. Draw some, or remove it.")
        return Artwork(figure=figures.lines_of(text))
    sorts: tuple[Sort, ...] = artwork.OF_COVERS if field == "cover" else artwork.OF_CREATURES
    if found := artwork.named(text, sorts):
        return found
    cure = "" if "." in text else suggestion(text, artwork.built_in(sorts)) + " "
    raise UserError(
        f"there is no picture '{text[:60]}'. {cure}A file's name must end in .png, .jpg or .jpeg."
    )


def _file_beside(name: str, folder: Path) -> Path:
    """Tables are passed from hand to hand, so one may not reach for other files on the machine."""
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise UserError(
                f"'{name}' is outside the table file's folder. Copy it there, and give its name."
            )
        if path.is_file():
            return path
    except (OSError, RuntimeError):  # too long a name, or a loop of links
        pass
    raise UserError(f"there is no file '{name}' beside the table file. Put it there, or mend this.")


def _saved_image(path: Path) -> tuple[str, ...]:
    if path.stat().st_size > LARGEST_FILE:
        raise UserError(f"{path.name} is over {LARGEST_FILE // user_files.MEGABYTE} MB. {SMALLER}")
    try:
        jpeg = _as_grey_jpeg(user_files.read_bytes(path, LARGEST_FILE), path.name)
    except UserError:
        raise
    except Exception:  # a damaged image can fail in any way at all
        raise UserError(
            f"{path.name} is damaged, far too large, or not a PNG or JPEG. {SMALLER}"
        ) from None
    text = base64.b64encode(jpeg).decode()
    return tuple(text[at : at + SAVED_LINE] for at in range(0, len(text), SAVED_LINE))


@lru_cache(8)  # a scenario's rows are read once for each truth
def _as_grey_jpeg(contents: bytes, name: str) -> bytes:
    from PIL import Image, ImageOps  # few tables need it

    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image: Image.Image = Image.open(io.BytesIO(contents), formats=["PNG", "JPEG"])
    if image.width * image.height > MOST_PIXELS:
        raise UserError(f"{name} has over {MOST_PIXELS:,} pixels. {SMALLER}")
    if max(image.size) > MOST_OBLONG * min(image.size):
        raise UserError(f"{name} is over {MOST_OBLONG} times as long as it is wide. Crop it.")
    image.draft("L", (LONGEST_SIDE, LONGEST_SIDE))
    image = ImageOps.exif_transpose(image) or image
    if image.mode.startswith("I"):  # 16 bits of grey
        image = image.convert("I").point(lambda value: value / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "L").convert("LA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.new("L", image.size, "white")
    paper.paste(image.getchannel("L"), mask=image.getchannel("A"))
    for quality in QUALITIES:
        file = io.BytesIO()
        paper.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= LARGEST_SAVED:
            break
    return file.getvalue()
