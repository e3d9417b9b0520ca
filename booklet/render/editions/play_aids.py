"""The extra things to run that some dungeons have: a ladder, a mystery, a home town."""

from collections.abc import Iterator

from booklet.dice import Dice
from booklet.model.chart import Ladder
from booklet.model.story import Harbour, Mystery
from booklet.render.editions import foes, markup
from booklet.render.editions.blocks import FILL_PAGE, Block, Entry, Para, Section, Table
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, sentences
from booklet.render.editions.words import Words

words = Words("play-aids")

BOXES_TO_SOLVE = 10  # on a mystery's track
READY_ROLLS = 30
OWNED_DICE = (4, 6, 8, 10, 12, 20, 100)


def ladder_rules(phrasing: Phrasing, ladder: Ladder) -> Iterator[Para]:
    """How to pick each encounter of a gauntlet, and a strip of rolls to do it without dice."""
    length = len(phrasing.dungeon.rooms)
    real_die = next(sides for sides in OWNED_DICE if sides >= ladder.die)
    turn = phrasing.rule("turns", 1)
    yield Para(words("ladder", it=ladder, length=length, larger=real_die, turn=turn), "air")
    if ladder.rises:
        yield Para(words("successes", boxes=foes.boxes(length)), "air")
    dice = Dice(phrasing.dungeon.seed, "strip")
    faces = [str(dice.d(ladder.die)) for _ in range(READY_ROLLS)]
    yield Para(words("strip", faces=" ".join(faces)), "air")


def question(phrasing: Phrasing, mystery: Mystery) -> str:
    """What players may know of a mystery, with the track that their clues fill."""
    return words("question", text=phrasing.long(mystery.question), track=foes.boxes(BOXES_TO_SOLVE))


def answer(phrasing: Phrasing, mystery: Mystery) -> str:
    """For the referee: the whole answer, and the part of it."""
    whole = phrasing.long(mystery.answer)
    return words("answer", whole=whole, part=phrasing.long(mystery.partly))


def spare_clues(phrasing: Phrasing, mystery: Mystery) -> str:
    """Clues that lie in no room, each with a box to cross off."""
    clues = [phrasing.long(clue) for clue in mystery.spare_clues]
    return words("spare-clues", clues=clues, boxes=mystery.boxes)


def mystery_goes_on(phrasing: Phrasing) -> str:
    """For a later part of a delve, if the first part's mystery runs through them all."""
    first = phrasing.dungeon.levels[0]
    if not (phrasing.dungeon.scenario and first.mystery):
        return ""
    return words("mystery-goes-on", page=phrasing.page(f"level-{first.number}"))


def harbour(phrasing: Phrasing, town: Harbour) -> list[Section]:
    """A voyage's home town with its prices, and then the list of its sites."""
    prices = [words["price-columns"]]
    for service, keeper in town.services.items():
        offered = phrasing.game.fill(phrasing.game["services"][service])
        prices.append((capital(phrasing.long(keeper)), offered))
    # Standing rates are true only where neither the game nor the level moves what things fetch.
    rates_hold = phrasing.game["carries-rules"] and phrasing.dungeon.character_level == 1
    for broker in town.brokers:
        rate = broker.text if rates_hold else broker.text.short
        prices.append((capital(phrasing.long(broker.name)), sentences(phrasing.long(rate))))
    of_town: list[Block] = [
        Para(phrasing.long(town.text), "air"),
        Entry([Table(prices, shares=(1, 1))]),
    ]
    if not rates_hold:
        of_town.append(Para(words("no-rates"), "air"))

    sites = [words["site-columns"]]
    for site in town.sites:
        rumour = phrasing.long(site.rumour)
        sites.append((phrasing.room(site.room), markup.bold(site.title), site.size, rumour))
    of_sites: list[Block] = [
        Para(words("sites-rule"), "air"),
        Table(sites, shares=(1.1, 3.6, 3.2, 7)),
    ]
    return [
        Section(capital(phrasing.long(town.name)), of_town, anchor="harbour"),
        Section(words("sites"), of_sites, anchor="sites"),
    ]


def log(phrasing: Phrasing) -> list[Section]:
    """A voyage needs one whether or not there is a page to spare."""
    if not phrasing.dungeon.harbour:
        return []
    columns = phrasing.game["voyage-log-columns"]
    table = Table([columns], shares=(1, 2, 7, 1.5), blank_rows=FILL_PAGE)
    return [Section(words("log"), [table], anchor="log", start="page")]
