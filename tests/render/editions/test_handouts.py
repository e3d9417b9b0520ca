import io
from types import SimpleNamespace

import pdfplumber
import pikepdf
import pytest
from samples import rolled, text_of

from booklet.inputs.settings import USUAL_HANDOUTS, Settings
from booklet.jobs import make
from booklet.model import figures
from booklet.render.editions import art, handouts
from booklet.render.editions.blocks import Woodcut
from booklet.render.pdf.flow import Flow
from booklet.render.pdf.packing import pack
from booklet.render.pdf.pieces import Art, Piece
from booklet.systems.wording import Wording


@pytest.mark.parametrize("kind", ["crypt", "dungeon", "delve", "journey", "gauntlet"])
def test_nothing_for_players_holds_a_secret(kind):
    dungeon = rolled(kind, 4)
    files = make.handouts(dungeon, Settings(), USUAL_HANDOUTS)
    with pikepdf.open(io.BytesIO(files["-handouts.pdf"])) as pdf, pdf.open_outline() as outline:
        assert not pdf.attachments
        assert not any("/Annots" in page for page in pdf.pages)
        properties = [str(value) for value in dict(pdf.docinfo).values()]
        bookmarks = [bookmark.title for bookmark in outline.root]
    text = " ".join([text_of(files["-handouts.pdf"]), *properties, *bookmarks])

    wording = Wording(dungeon)
    story = dungeon.story
    secrets = [dungeon.signature.weakness, story.calamity]
    secrets += [story.ending, story.evening, *(faction.plan for faction in dungeon.factions)]
    secrets += [step.ending for step in dungeon.steps()]
    secrets += story.clock.steps if story.clock else []
    for room in dungeon.rooms:
        secrets += [step.found for step in room.steps() if len(wording.say(step.found)) > 25]
    secrets += [paper.text for paper in dungeon.papers if paper.kind == "inscription"]
    secret_words = [
        *map(wording.say, filter(None, secrets)),
        "(true)",
        "(false)",
        "cursed:",
        "--seed",
    ]
    assert [secret for secret in secret_words if secret in text] == []

    wanted = [story.hook, *(rumour.text for rumour in story.rumours)]
    wanted += [paper.text for paper in dungeon.papers if paper.kind in ("letter", "journal")]
    assert [each for each in map(wording.say, wanted) if each not in text] == []
    assert wording.creature_name("signature")[1:] in text_of(files["-referee-cards.pdf"])


def test_each_paper_lies_in_a_room_of_the_key():
    crypts = [rolled("crypt", seed, floors=5) for seed in range(5)]
    dungeon = max(crypts, key=lambda crypt: len(crypt.rooms))
    assert {paper.kind for paper in dungeon.papers} == {
        "letter",
        "journal",
        "map",
        "inscription",
        "cipher-key",
    }
    for paper in dungeon.papers:
        carried = [item.paper for step in dungeon.room[paper.room].steps() for item in step.items]
        assert ("journal" if paper.kind == "map" else paper.id) in carried


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cards_are_poker_size_and_nine_to_a_page(paper):
    files = make.handouts(rolled("crypt", "papers", floors=5), Settings(paper=paper), ["cards"])
    with pdfplumber.open(io.BytesIO(files["-handouts-cards.pdf"])) as pdf:
        sides = [round(max(it["width"], it["height"]) / 72, 2) for it in pdf.pages[0].rects]
    # Each card's frame is four thin rectangles. Any others are parts of its picture.
    assert [side for side in sorted(sides) if side > 1] == [2.5] * 18 + [3.5] * 18


def test_a_battle_map_has_a_square_to_an_inch():
    data = make.handouts(rolled("dungeon", 0, layout=1), Settings(), ["battle"])["-battle-maps.pdf"]
    with pdfplumber.open(io.BytesIO(data)) as pdf:
        page = pdf.pages[1]
        grid = {
            round(line["x0"])
            for line in page.lines
            if line["width"] < 0.1 and line["height"] > 36 and line["dash"][0]
        }
        assert "row 1, column 2" in page.extract_text() or "row 2, column 1" in page.extract_text()
    assert len(grid) > 2
    assert {(x - min(grid)) % 72 for x in grid} == {0}


def fonts_in(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        fonts = [font for page in pdf.pages for _, font in page.Resources.Font.items()]
        return " ".join(str(font.BaseFont) for font in fonts)


def test_only_papers_embed_the_handwriting():
    files = make.handouts(rolled("crypt", 4), Settings(), ["papers", "monsters"])
    assert "BookletHand" in fonts_in(files["-handouts-papers.pdf"])
    assert "BookletHand" not in fonts_in(files["-referee-cards-monsters.pdf"])


def test_pictures_are_the_referees_and_name_nothing():
    dungeon = rolled("crypt", 4)
    files = make.handouts(dungeon, Settings(), ["pictures"])
    assert list(files) == ["-referee-pictures.pdf"]
    text = text_of(files["-referee-pictures.pdf"])
    assert text.count("cut this out") == 3
    names = [Wording(dungeon).creature_name("signature"), *(room.name for room in dungeon.rooms)]
    assert [name for name in names if name in text] == []


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("a roll of greasy coins", "coins"),
        ("a fistful of old silver", "coins"),
        ("a heap of silver rings", "ring"),
        ("a bag of gold dust", "sack"),
        ("a helmet full of coins", "helmet"),
        ("a full purse", "purse"),
        ("a rope of river pearls", "beads"),
        ("a stopped gold watch and chain", "watch"),
        ("an iron ball and chain", "ball-and-chain"),
        ("a small, talkative cheese", "cheese"),
        ("a quill of saffron", None),
        ("a model of a crown", None),
        ("a splash of gold", None),
    ],
)
def test_an_item_is_shown_as_itself_or_not_at_all(name, shown):
    assert art.of_item(name) == (figures.figure("items", shown) if shown else None)


def test_the_signature_monster_has_a_card_for_its_woodcut():
    dungeon = rolled("dungeon", 1, scenario="by-inch-of-candle")
    (document,) = handouts.compose(dungeon, Settings(), ["monsters"]).values()
    portrait, *others = document.sections[0].head[0].faces
    assert portrait[2].figure == figures.figure("monsters", "by-inch-of-candle")
    stand_ins = [figures.figure("stand-ins", name) for name in figures.names("stand-ins")]
    shown = [block.figure for face in others for block in face if isinstance(block, Woodcut)]
    neutral = [figure for figure in shown if figure in stand_ins][:6]
    assert len(neutral) == len(set(neutral))


def test_slips_fill_the_space_that_wide_papers_leave():
    layout = SimpleNamespace(text_height=750, column_width=250, gutter=10, columns=2)
    flow = Flow(layout)
    wide = [Piece(height, [Art(print, 510)]) for height in (450, 500)]
    pack(flow, wide, [Piece(height) for height in (200, 280, 200, 280)])
    placed = [[(x, y, piece.height) for x, y, piece in page.placed] for page in flow.pages]
    assert placed == [
        [(0, 0, 500), (0, 500, 200), (260, 500, 200)],
        [(0, 0, 450), (0, 450, 280), (260, 450, 280)],
    ]
