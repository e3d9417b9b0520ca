"""What goes into the players' hands, and the referee's own cards, which go in a file apart."""

from collections.abc import Collection, Iterator

from booklet.inputs.settings import Handout, Settings
from booklet.model import graph
from booklet.model.dungeon import Dungeon
from booklet.model.story import Paper
from booklet.render.editions import (
    art,
    cards,
    game_notes,
    markup,
    plates,
    wandering,
)
from booklet.render.editions.as_printed import as_printed
from booklet.render.editions.blocks import (
    Block,
    Document,
    Map,
    Para,
    Picture,
    Section,
    Slip,
    Tiles,
    Woodcut,
)
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital
from booklet.render.editions.spare_sheets import reroll
from booklet.render.editions.words import Words

words = Words("handouts")

SPARE_SHEETS = 2
NOTICE_PICTURE_HEIGHT = 250


class CardPhrasing(Phrasing):
    """Handouts have no key and no pages to refer to."""

    def page(self, anchor: str) -> str:
        return ""

    def room(self, number: int) -> str:
        return markup.bold(str(number))


def compose(
    dungeon: Dungeon, settings: Settings, wanted: Collection[Handout]
) -> dict[str, Document]:
    """Documents by the ending of their files' names. None mixes secrets with what players see."""
    dungeon = as_printed(dungeon, settings)
    in_full = Settings(stats=settings.stats, party=settings.party)
    phrasing = CardPhrasing(dungeon, in_full)
    players: list[Section] = []
    if "maps" in wanted:
        players += _maps(phrasing)
    wide, narrow = _papers(phrasing) if "papers" in wanted else ([], [])
    if "cards" in wanted:
        wide.append(cards.for_players(phrasing))
    if wide:
        players.append(Section(head=wide, body=narrow, start="packed"))
    players += _small_print(phrasing, has_rules="cards" in wanted)

    phrasing = CardPhrasing(dungeon, in_full)  # afresh, since each file has its own small print
    referee: list[Section] = []
    if "monsters" in wanted:
        referee.append(Section(head=[cards.of_monsters(phrasing)], start="page"))
    if "wanderers" in wanted:
        referee += _spare_sheets(phrasing)
    referee += _small_print(phrasing, has_rules=bool(referee))

    pictures = list(plates.sections(phrasing)) if "pictures" in wanted else []

    battle: list[Section] = []
    hidden_rooms: list[Section] = []
    for level in dungeon.levels:
        if "battle" in wanted and level.plan:
            battle.append(Section(head=[Tiles(level.number)]))
            if dungeon.hidden_rooms(level.number):
                hidden_rooms.append(Section(head=[Tiles(level.number, hidden=True)], start="page"))

    files = [
        (_ending("handouts", ("maps", "papers", "cards"), wanted), "players-title", players),
        (_ending("referee-cards", ("monsters", "wanderers"), wanted), "referee-title", referee),
        ("referee-pictures", "referee-title", pictures),
        ("battle-maps", "battle-title", battle),
        ("referee-hidden-rooms", "referee-title", hidden_rooms),
    ]
    documents = {}
    for ending, title, sections in files:
        if sections:
            documents[ending] = Document(words(title, title=dungeon.title), sections, dungeon)
    return documents


def _small_print(phrasing: Phrasing, has_rules: bool) -> list[Section]:
    """The conversion box and the licence notice, if what has been worded so far calls for them."""
    lines = [game_notes.conversion(phrasing)]
    if has_rules:
        lines.append(phrasing.game("notice"))
    paragraphs = [Para(line, "small") for line in lines if line]
    return [Section(head=paragraphs)] if paragraphs else []


def _ending(whole: str, parts: tuple[Handout, ...], wanted: Collection[Handout]) -> str:
    """A file that has only some of its parts names them, so that it replaces no other choice."""
    chosen = [part for part in parts if part in wanted]
    if len(chosen) == len(parts):
        return whole
    return "-".join([whole, *chosen])


def _maps(phrasing: Phrasing) -> Iterator[Section]:
    dungeon = phrasing.dungeon
    for level in dungeon.levels:
        if not (level.plan or level.chart):
            continue
        caption = ""
        if len(dungeon.levels) > 1:
            caption = words("level", level=dungeon.level_is, n=level.number)
        head: list[Block] = [
            Para(caption, "air"),
            Map(level.number, for_players=True),
            Picture("lines"),
        ]
        yield Section(capital(phrasing.long(dungeon.story.site)), head, start="page")


def _papers(phrasing: Phrasing) -> tuple[list[Block], list[Block]]:
    """Those that go across the page, and those that go in a column."""
    dungeon = phrasing.dungeon
    wide: list[Block] = [_notice(phrasing)]
    narrow: list[Block] = []
    for paper in dungeon.papers:
        slips = wide if paper.kind in ("map", "inscription") else narrow
        slips.append(_paper(phrasing, paper))
    for rumour in dungeon.story.rumours:
        text = words("rumour", text=phrasing.long(rumour.text))
        narrow.append(Slip([Para(text, "hand")], "scrap", text))
    return wide, narrow


def _notice(phrasing: Phrasing) -> Slip:
    """It has the cover's picture, since the patron does not know what the monster looks like."""
    story = phrasing.dungeon.story
    picture: Block = Picture("medallion", story.emblem, height=NOTICE_PICTURE_HEIGHT / 2)
    if figure := art.of_cover(phrasing):
        picture = Woodcut(figure, NOTICE_PICTURE_HEIGHT)
    reward = words("reward", pay=game_notes.pay(phrasing), silver=phrasing.term("silver"))
    parts = [
        Para(words("notice"), "paper-title"),
        picture,
        Para(phrasing.long(story.trouble), "notice"),
        Para(phrasing.long(story.hook), "notice"),
        Para(reward, "reward"),
        Para(words("apply", patron=phrasing.long(story.patron)), "notice"),
    ]
    return Slip(parts, "notice", phrasing.dungeon.seed)


def _paper(phrasing: Phrasing, paper: Paper) -> Slip:
    dungeon = phrasing.dungeon
    text = phrasing.long(paper.text)
    seed = dungeon.seed + paper.id
    match paper.kind:
        case "map":
            level = dungeon.room[paper.room].level
            drawn = Map(level, for_players=True, scrawls=_explored(dungeon, paper), legend="none")
            return Slip([drawn], "battered", seed)
        case "inscription":
            return Slip([Picture("cipher", markup.plain(text), dungeon.seed)], "scrap", seed)
        case "cipher-key":
            return Slip([Picture("cipher-key", seed=dungeon.seed)], "scrap", seed)
        case "letter":
            return Slip([Para(text, "hand"), Picture("seal", dungeon.story.emblem)], "letter", seed)
        case "journal":
            return Slip([Para(text, "hand")], "letter", seed)


def _explored(dungeon: Dungeon, paper: Paper) -> dict[int, str]:
    """The notes on an explorer's map, without the rooms that an edit has put behind a secret way.

    The explorer started from the room where the map lies, and walked only the rooms on it.
    """
    plain_ways = []
    for link in dungeon.links:
        if not link.secret and link.source in paper.notes and link.target in paper.notes:
            plain_ways.append((link.source, link.target))
    start = paper.room if paper.room in paper.notes else next(iter(paper.notes), paper.room)
    reached = graph.walk(start, graph.both_ways(plain_ways))
    return {room: note for room, note in paper.notes.items() if room in reached}


def _spare_sheets(phrasing: Phrasing) -> Iterator[Section]:
    for number in range(SPARE_SHEETS):
        sheet = wandering.section(phrasing, reroll(phrasing.dungeon, number, words("coins")))
        yield Section(words("spare"), sheet.head, sheet.body, start="page")
