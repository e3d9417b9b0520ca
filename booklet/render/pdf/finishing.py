"""What every PDF gets as it is saved, and what a reading copy gets beyond ReportLab's pages."""

import io
from collections.abc import Mapping, Sequence
from typing import BinaryIO, Final, NamedTuple

from pikepdf import Array, Name, Object, ObjectStreamMode, Pdf, StreamDecodeLevel, settings

from booklet.model import attachment

VERSION = "1.7"  # the first to have the duplex hint, and Unicode names for attachments
LANGUAGE = "en"
COMPRESSION: Final = 4  # far quicker than zlib's usual 6, for files that are a little larger
DRAWING_MARK = "%drawing"  # a comment, on a line of its own, which no text on a page can be
_LINK = b"<< /Type /Annot /Subtype /Link /Border [0 0 0] /Rect [%.1f %.1f %.1f %.1f] >>"


class Link(NamedTuple):
    """A part of a page that leads to an anchor when it is clicked."""

    page: int  # from 1
    box: tuple[float, float, float, float]  # left, bottom, right and top
    anchor: str


class Destination(NamedTuple):
    """Where an anchor is: the page, and the height on it that a viewer scrolls to."""

    page: int  # from 1
    top: int


class Painted(NamedTuple):
    """ReportLab's PDF, not yet compressed, and the drawings and links that it still lacks."""

    data: bytes
    drawings: Sequence[bytes]  # the operators for each DRAWING_MARK, in order
    links: Sequence[Link]
    destinations: Mapping[str, Destination]  # by anchor


def _add_drawings(pdf: Pdf, painted: Painted) -> None:
    """They are most of a page, and ReportLab would recode them letter by letter."""
    mark = DRAWING_MARK.encode()
    drawings = iter(painted.drawings)
    for page in pdf.pages:
        lines = page.Contents.read_bytes().split(b"\n")
        page.Contents.write(b"\n".join(next(drawings) if it == mark else it for it in lines))


def _add_links(pdf: Pdf, painted: Painted) -> None:
    """ReportLab can do this too, but takes several times as long over a booklet's hundreds."""
    pages = [page.obj for page in pdf.pages]
    views = {}
    for anchor, destination in painted.destinations.items():
        views[anchor] = Array([pages[destination.page - 1], Name.XYZ, 0, destination.top, 0])
    annotations_by_page: dict[int, list[Object]] = {}
    for link in painted.links:
        annotation = Object.parse(_LINK % link.box)
        annotation["/Dest"] = views[link.anchor]
        annotations_by_page.setdefault(link.page, []).append(pdf.make_indirect(annotation))
    for number, annotations in annotations_by_page.items():
        pages[number - 1].Annots = Array(annotations)


def save(pdf: Pdf, file: BinaryIO) -> None:
    """The same document always gives the same bytes. Compressed streams are copied as they are."""
    settings.set_flate_compression_level(COMPRESSION)
    pdf.Root.Lang = LANGUAGE
    pdf.save(
        file,
        min_version=VERSION,
        deterministic_id=True,
        stream_decode_level=StreamDecodeLevel.none,
        object_stream_mode=ObjectStreamMode.generate,  # so that links are compressed too
        fix_metadata_version=False,
    )


def finish(painted: Painted, attached: bytes | None) -> bytes:
    """A reading copy, with its drawings and links, and its saved dungeon if it has one."""
    file = io.BytesIO()
    with Pdf.open(io.BytesIO(painted.data)) as pdf:
        _add_drawings(pdf, painted)
        _add_links(pdf, painted)
        if attached:
            attachment.add(pdf, attached)
        save(pdf, file)
    return file.getvalue()
