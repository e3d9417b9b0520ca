"""What a lone player sees without being sent there gives nothing away."""

import io
import re

import pypdfium2
import pytest
from samples import VARIETIES, many, markdown, page_texts, rolled, run

from booklet.content.catalogue import BODY
from booklet.content.library import Library
from booklet.inputs.settings import Settings
from booklet.model import saved
from booklet.model.story import SIGNATURE
from booklet.render import printing
from booklet.systems.wording import Wording

HEAD_DEPTH = 30  # points from the top of a page that take in its running head


def bare(name):
    return name.lower().removeprefix("the ")


def monster(dungeon):
    return bare(Wording(dungeon).creature_name(SIGNATURE))


def secrets(dungeon):
    """Names that must be earned, less any that the title or the job tells anyway."""
    say = Wording(dungeon).say
    names = [room.name for room in dungeon.rooms]
    names += [say(level.name) for level in dungeon.levels]
    names += [say(creature.name) for creature in dungeon.bestiary.values()]
    names += [say(faction.name) for faction in dungeon.factions]
    names += [lore.name for lore in dungeon.lore.values()]
    names += ["wish", "curses", "diseases", "mutations"]
    told = [dungeon.title, say(dungeon.story.site)]
    if dungeon.harbour:
        told.append(say(dungeon.harbour.name))
    hidden = {bare(name) for name in names if bare(name) not in " ".join(told).lower()}
    return hidden | {monster(dungeon)}


def given_away(dungeon, texts):
    said = "\n".join(texts).lower()
    return [name for name in secrets(dungeon) if re.search(rf"\b{re.escape(name)}\b", said)]


def signposts(data):
    """A PDF's bookmarks and metadata."""
    pdf = pypdfium2.PdfDocument(io.BytesIO(data))
    return [*(mark.get_title() for mark in pdf.get_toc()), *pdf.get_metadata_dict().values()]


def running_heads(data):
    heads = []
    for page in pypdfium2.PdfDocument(io.BytesIO(data)):
        bottom = page.get_height() - HEAD_DEPTH
        heads.append(page.get_textpage().get_text_bounded(bottom=bottom))
    return heads


def check_reading_copy(dungeon, data):
    marks, heads, pages = signposts(data), running_heads(data), page_texts(data)
    assert "The Monster" in marks
    assert any(dungeon.title in head for head in heads)
    assert given_away(dungeon, marks + heads) == []

    (warning,) = (n for n, text in enumerate(pages) if "Stop The true map" in text)
    outside = [*pages[: warning + 1], pages[-1]]
    head_of_entries = r"(\d+ )?(§\d+ – §\d+|Entries §\d+ to §\d+)"
    open_pages = [text for text in outside if not re.match(head_of_entries, text)]
    story = dungeon.story
    told = [Wording(dungeon).say(text) for text in (story.trouble, story.hook, story.goal)]
    if monster(dungeon) not in " ".join([dungeon.title, story.premise, *told]).lower():
        assert monster(dungeon) not in " ".join(open_pages).lower()
    assert monster(dungeon) in " ".join(pages[warning:]).lower()


@pytest.mark.parametrize(("kind", "pins"), VARIETIES)
def test_bookmarks_metadata_running_heads_and_open_pages_keep_the_secrets(kind, pins):
    for seed in range(1 if pins else 3):
        dungeon = rolled(kind, seed, **pins)
        files = printing.print_dungeon(dungeon, Settings(edition="solo")).files
        check_reading_copy(dungeon, files["read"])
        assert given_away(dungeon, signposts(files["print"])) == []


def test_markdown_headings_keep_the_secrets():
    for dungeon in many(8):
        lines = markdown(dungeon, edition="solo").splitlines()
        # The party's own characters have headings too, which end in a class.
        headings = [line for line in lines if line.startswith("#") and " · " not in line]
        assert "## The Monster" in headings
        assert given_away(dungeon, headings) == []


def test_a_voyage_keeps_the_secrets_of_its_region_and_its_dungeons(tmp_path):
    options = ["--count", 2, "--seed", "gull", "--edition", "solo", "-o", "."]
    done = run("voyage", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (stack,) = (path.read_bytes() for path in tmp_path.rglob("stack-print.pdf"))
    index = page_texts(stack)[0]
    records = list(tmp_path.rglob("*.json"))
    assert len(records) == 3
    for record in records:
        dungeon = saved.load(record)
        (reading,) = record.parent.glob("*-read.pdf")
        check_reading_copy(dungeon, reading.read_bytes())
        assert given_away(dungeon, [index, *signposts(stack), done.stdout, done.stderr]) == []


def test_no_title_trouble_or_rumour_names_its_monster():
    for body in Library().rows(BODY):
        told = " ".join([*body.titles, body.trouble, *body.rumours.true, *body.rumours.false])
        assert bare(body.name) not in told.lower()
        assert not re.search(r"\{\{ *monster", told)
