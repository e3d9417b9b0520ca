"""What goes into the players' hands, and the referee's own cards, which go in a file apart."""

from collections.abc import Collection, Iterator

from booklet.editions import foes, markup, wandering
from booklet.editions.blocks import Block, Cards, Document, Map, Para, Picture, Section, Slip, Tiles
from booklet.editions.voice import Voice, capital, sentences
from booklet.editions.words import Words
from booklet.model.contents import Item
from booklet.model.dungeon import Dungeon
from booklet.model.story import SIGNATURE, Paper
from booklet.play.spare_sheets import reroll
from booklet.settings import Handout, Settings

words = Words("handouts")

SPARE_SHEETS = 2
WORTH_A_CARD = 50  # copper


class CardVoice(Voice):
    """Cards have no pages to refer to."""

    def page(self, anchor: str) -> str:
        return ""


def _maps(dungeon: Dungeon) -> Iterator[Section]:
    for level in (level for level in dungeon.levels if level.plan or level.chart):
        head: list[Block] = [
            Para(words("level", level=dungeon.level_is, n=level.number) * (len(dungeon.levels) > 1), "air"),
            Map(level.number, for_players=True),
        ]
        yield Section(capital(dungeon.story.site), head, start="page")


def _paper(dungeon: Dungeon, paper: Paper) -> Slip:
    match paper.kind:
        case "map":
            return Slip([Map(dungeon.room[paper.room].level, for_players=True, scrawls=paper.notes)])
        case "inscription":
            return Slip([Picture("cipher", paper.text, dungeon.seed)])
        case "cipher-key":
            return Slip([Picture("cipher-key", seed=dungeon.seed)])
    return Slip([Para(paper.text, "hand")])


def _papers(dungeon: Dungeon) -> Iterator[Section]:
    story = dungeon.story
    notice = [story.trouble, story.hook, words("reward", pay=story.pay, patron=story.patron)]
    posted = Slip([Para(words("notice"), "paper-title"), *(Para(text, "notice") for text in notice)])
    heard = [Slip([Para(words("rumour", text=rumour.text), "hand")]) for rumour in story.rumours]
    yield Section(head=[posted], body=heard, start="page")
    yield Section(head=[_paper(dungeon, paper) for paper in dungeon.papers])


def _items(dungeon: Dungeon) -> Iterator[Item]:
    wanderers = [line.meeting for line in dungeon.wandering.meetings]
    yield from (item for room in dungeon.rooms for step in room.steps() for item in step.items)
    yield from (item for glint in dungeon.wandering.glints for item in glint.followed.items)
    yield from (item for meeting in wanderers for item in meeting.carries)
    yield dungeon.signature.treasure


def _players_cards(voice: Voice) -> Iterator[list[Para]]:
    """In the order of their names, which tells nothing of where they lie. Prices and curses are left off."""
    dungeon = voice.dungeon
    kept = {item.name: item for item in _items(dungeon) if not item.paper and (item.copper >= WORTH_A_CARD or item.use)}
    for name, item in sorted(kept.items()):
        said = [
            item.use,
            *(dungeon.lore[key].text for key in item.lore),
            words("bulk", n=item.bulk) if item.bulk else "",
        ]
        kind = words("relic" if item.use or item.lore else "treasure")
        yield [
            Para(kind, "card-kind"),
            Para(capital(name), "card-title"),
            *(Para(text, "card") for text in (*said, words("blanks")) if text),
        ]
    for lore in sorted(dungeon.lore.values(), key=lambda each: (each.kind, each.name)):
        if lore.kind in ("disease", "curse"):
            referee = Words("referee")
            end = referee("cure", text=lore.cure) if lore.cure else referee("disease-rule")
            text = sentences(lore.text, voice.lores(lore.lore))
            yield [
                Para(capital(lore.kind), "card-kind"),
                Para(lore.name, "card-title"),
                Para(text, "card"),
                Para(end, "card"),
            ]


def _monster_cards(voice: Voice) -> Iterator[list[Para]]:
    monster = voice.dungeon.signature
    for key, creature in voice.dungeon.bestiary.items():
        said = [markup.italic(creature.looks) if creature.looks else "", foes.rules_of(voice, key)]
        if key == SIGNATURE:
            said = [
                said[1],
                *(f"{markup.bold(power.name + '.')} {power.text}" for power in monster.powers),
                monster.weakness,
            ]
        yield [
            Para(words("monster"), "card-kind"),
            Para(capital(creature.name), "card-title"),
            *(Para(text, "card") for text in said if text),
        ]


def _spare_sheets(voice: Voice) -> Iterator[Section]:
    for n in range(SPARE_SHEETS):
        sheet = wandering.section(voice, reroll(voice.dungeon, n, words("coins")))
        yield Section(words("spare"), sheet.head, sheet.body, start="page")


def compose(dungeon: Dungeon, settings: Settings, wanted: Collection[Handout]) -> dict[str, Document]:
    """Documents by the ending of their files' names."""
    voice = CardVoice(dungeon, Settings(stats=settings.stats, party=settings.party))
    planned = [level.number for level in dungeon.levels if level.plan]
    players: list[Section] = []
    referee: list[Section] = []
    battle: list[Section] = []
    if "maps" in wanted:
        players += _maps(dungeon)
    if "papers" in wanted:
        players += _papers(dungeon)
    if "cards" in wanted:
        players.append(Section(head=[Cards(list(_players_cards(voice)))], start="page"))
    if "monsters" in wanted:
        referee.append(Section(head=[Cards(list(_monster_cards(voice)))], start="page"))
    if "wanderers" in wanted:
        referee += _spare_sheets(voice)
    if "battle" in wanted:
        battle += [Section(head=[Tiles(level)]) for level in planned]
        hidden = [level for level in planned if dungeon.hidden_rooms(level)]
        referee += [Section(head=[Tiles(level, hidden=True)], start="page") for level in hidden]
    files = {
        "handouts": ("players-title", players),
        "referee-cards": ("referee-title", referee),
        "battle-maps": ("battle-title", battle),
    }
    return {
        end: Document(words(title, title=dungeon.title), sections, dungeon)
        for end, (title, sections) in files.items()
        if sections
    }
