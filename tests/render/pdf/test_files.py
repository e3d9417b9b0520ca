"""What a PDF says of itself, its bookmarks, and the dungeon that it carries."""

import base64
import io
import re
import zlib
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfparser import PDFParser
from samples import page_texts, printed, rolled, text_of

from booklet.errors import UserError
from booklet.inputs.settings import Settings
from booklet.inputs.user_files import LARGEST_FILE
from booklet.jobs import make
from booklet.model import saved
from booklet.render import printing
from booklet.render.editions import printer, rules


def test_every_pdf_states_its_version_and_language():
    files = [
        *printed("crypt", "fold").files.values(),
        *printed("crypt", "fold", duplex="manual").files.values(),
        *make.handouts(rolled("crypt", "fold"), Settings(), ["maps"]).values(),
        printing.print_test_sheet(printer.test_sheet(), Settings()),
    ]
    for data in files:
        assert pypdfium2.PdfDocument(data).get_version() == 17
        assert PDFDocument(PDFParser(io.BytesIO(data))).catalog["Lang"] == b"en"


@pytest.mark.parametrize("duplex", ["short", "manual"])
def test_a_stack_has_a_bookmark_at_the_start_of_each_part(booklet, duplex):
    options = ("--duplex", duplex, "--backs-order", "reversed")
    ran = booklet("batch", "crypt", "--count", 2, "--seed", "gull", *options)
    paths = [Path(line) for line in ran.out.splitlines()]
    titles = [saved.load(path).title for path in paths if path.suffix == ".json"]
    names = ["Index", "Rules for the Underworld", f"1. {titles[0]}", f"2. {titles[1]}"]
    first, *backs = (path.read_bytes() for path in paths if path.name.startswith("stack-"))

    def bookmarks(data):
        pdf = pypdfium2.PdfDocument(data)
        return {mark.get_title(): mark.get_dest().get_index() for mark in pdf.get_toc()}

    starts, texts = bookmarks(first), page_texts(first)
    assert list(starts) == names
    headings = ["A Stack of 2", "Rules for the Underworld", *titles]
    for name, heading in zip(names, headings, strict=True):
        text = texts[starts[name]]
        assert heading in text
        assert name == "Index" or "Open Font License" in text or "Printed by" in text
    assert len(backs) == (1 if duplex == "manual" else 0)
    for data in backs:  # these run from the last sheet to the first
        ends = [*list(starts.values())[1:], len(texts)]
        assert bookmarks(data) == {
            name: len(texts) - end for name, end in zip(names, ends, strict=True)
        }


def test_every_colophon_says_that_the_booklet_may_be_shared():
    choices = ({}, {"edition": "solo"}, {"format": "sheet"}, {"format": "mini"})
    booklets = [printed("crypt", "fold", **choice) for choice in choices]
    booklets.append(printing.print_document(rules.compose("fold", Settings()), Settings()))
    permission = r"(may copy and share this booklet\. T|Free to share; t)"
    for made in booklets:
        text = text_of(made.files["read"])
        assert re.search(permission + "he methods remain their authors’", text)


@pytest.fixture(scope="module")
def record():
    return saved.as_file(rolled("crypt", "fold"))


@pytest.fixture(scope="module")
def reading_copy(record):
    dungeon = rolled("crypt", "fold")
    return printing.print_dungeon(dungeon, Settings(format="sheet"), attached=record).files["read"]


def test_another_library_finds_the_attachment(reading_copy, record):
    pdf = pypdfium2.PdfDocument(reading_copy)
    attached = pdf.get_attachment(0)
    assert (attached.get_name(), bytes(attached.get_data())) == ("dungeon.json", record)


@pytest.mark.parametrize(
    "how",
    [
        {"compress_streams": False, "stream_decode_level": pikepdf.StreamDecodeLevel.all},
        {"object_stream_mode": pikepdf.ObjectStreamMode.generate, "linearize": True},
        {"encryption": pikepdf.Encryption(owner="secret")},
    ],
    ids=["uncompressed", "optimised", "locked against edits"],
)
def test_a_copy_that_was_saved_again_still_opens(tmp_path, reading_copy, record, how):
    with pikepdf.open(io.BytesIO(reading_copy)) as pdf:
        pdf.save(tmp_path / "again.pdf", **how)
    assert saved.as_file(saved.load(tmp_path / "again.pdf")) == record


def carrying(path, packed, filters, key="dungeon.json"):
    """A PDF with an attachment that has only the entries that 0.2.0 wrote."""
    with pikepdf.new() as pdf:
        stream = pdf.make_stream(
            packed, Type=pikepdf.Name.EmbeddedFile, Filter=pikepdf.Object.parse(filters)
        )
        about = pikepdf.Dictionary(
            Type=pikepdf.Name.Filespec, F="dungeon.json", UF="dungeon.json", EF={"/F": stream}
        )
        pdf.Root.Names = pikepdf.Dictionary(
            EmbeddedFiles={"/Names": [key, pdf.make_indirect(about)]}
        )
        pdf.save(path, compress_streams=False, stream_decode_level=pikepdf.StreamDecodeLevel.none)
    return path


def test_an_attachment_is_found_however_it_is_packed_and_listed(tmp_path, record):
    flate = zlib.compress(record)
    ascii85 = base64.a85encode(flate) + b"~>"
    paths = [
        carrying(tmp_path / "a.pdf", flate, b"/FlateDecode"),
        carrying(tmp_path / "b.pdf", flate, b"[/FlateDecode]", key="Untitled Object"),
        carrying(tmp_path / "c.pdf", ascii85, b"[/ASCII85Decode /FlateDecode]"),
    ]
    assert {saved.as_file(saved.load(path)) for path in paths} == {record}


def test_an_attachment_that_cannot_be_read_is_refused_with_its_cause(tmp_path):
    huge = zlib.compress(b" " * (LARGEST_FILE + 1))
    packed_twice = zlib.compress(huge)
    encryption = pikepdf.Encryption(user="secret", owner="secret")
    pikepdf.new().save(tmp_path / "locked.pdf", encryption=encryption)
    causes = {
        carrying(tmp_path / "huge.pdf", huge, b"/FlateDecode"): "over 20 MB",
        carrying(tmp_path / "two.pdf", packed_twice, b"[/FlateDecode /FlateDecode]"): "over 20 MB",
        carrying(tmp_path / "lzw.pdf", b"\x80", b"/LZWDecode"): "packed by /LZWDecode",
        carrying(tmp_path / "torn.pdf", b"torn", b"/FlateDecode"): "holds no dungeon",
        tmp_path / "locked.pdf": "needs a password",
    }
    for path, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            saved.load(path)
