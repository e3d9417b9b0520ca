"""What can be sold from this dungeon, and who buys it. model/offers.py makes the price list."""

from booklet.content.catalogue import BUYER, GOOD, HIDING_PLACE, INGREDIENT, STATE_SECRET, TOKEN
from booklet.content.method_rows import GoodRow
from booklet.content.story_rows import History
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftRoom
from booklet.generate.picker import Picker
from booklet.generate.story import crowding, rooms, treasure
from booklet.generate.writer import Writer
from booklet.model.contents import Item
from booklet.model.offers import price_of_lots
from booklet.model.story import Bounty, Good, Paper
from booklet.model.text import Text

LETTER = "letter"
ROOMS_FOR_A_CURIOSITY = 10
ROOMS_A_CURIOSITY = 12
BOUNTIES = ("monster-head", "outlaw-head")
_CURIOSITY_TABLES = {"state-secret": STATE_SECRET, "ingredient": INGREDIENT, "token": TOKEN}


def buyer_for(picker: Picker, writer: Writer, good: GoodRow) -> Text:
    """Someone of the trade that buys it."""
    return writer.words(picker.deal(BUYER, lambda buyer: buyer.trade == good.trade).name)


def roll_price(dice: Dice, row: GoodRow, units: int) -> int:
    """In silver."""
    return price_of_lots(units, dice.roll(row.silver), row.lot, row.free)


def _priced(context: Context, dice: Dice, kind: str, item: Item, units: int = 1) -> Item:
    silver = roll_price(dice, context.picker.library.row(GOOD, kind), units)
    return item.edited(copper=silver * treasure.SILVER * context.challenge.worth)


def _find_buyer(context: Context, kind: str, item: Item) -> None:
    """For an item that has an id, if it has a price."""
    if item.copper:
        buyer = buyer_for(context.picker, context.writer, context.picker.library.row(GOOD, kind))
        context.draft.goods.append(Good(kind=kind, buyer=buyer, item=item.id))


def _curiosity(context: Context, dice: Dice, kind: str) -> Item:
    if kind == "scroll":
        scroll, spell_level = treasure.scroll(context, dice)
        return _priced(context, dice, kind, scroll, spell_level)
    row = context.picker.deal(_CURIOSITY_TABLES[kind])
    item = _priced(context, dice, kind, Item(name=context.writer.words(row.text)))
    return treasure.at_given_price(dice, item, row.price)


def secret_of(context: Context, dice: Dice, history: History) -> Item:
    """The paper that tells the builders' secret."""
    secret = Item(name=context.writer.words(history.secret), paper=LETTER)
    return context.draft.identify(_priced(context, dice, "secret", secret), LETTER)


def _room_with_secret(context: Context, dice: Dice, history: History) -> tuple[Item, DraftRoom]:
    """A scenario has put it in one of its rooms already."""
    draft = context.draft
    if secret := draft.promised.get(LETTER):
        (room,) = [it for it in draft.rooms if any(secret in step.items for step in it.steps())]
        return secret, room
    secret = secret_of(context, dice, history)
    room = crowding.best_hiding_room(dice, draft.rooms)
    rooms.hide(context, room, secret)
    return secret, room


def plant_secret(context: Context, dice: Dice, history: History) -> None:
    """It is in every dungeon, and is a handout too."""
    secret, room = _room_with_secret(context, dice, history)
    _find_buyer(context, "secret", secret)
    letter = Paper(
        id=LETTER,
        kind="letter",
        room=room.number,
        title=treasure.reference_to(secret).capitalised(),
        text=context.writer.sentence(history.letter),
    )
    context.draft.papers.append(letter)


def plant_curiosities(context: Context, dice: Dice) -> None:
    """Other things that brokers buy. They come with size, where a room can hide them."""
    draft = context.draft
    count = 1 + (len(draft.room) - ROOMS_FOR_A_CURIOSITY) // ROOMS_A_CURIOSITY
    kinds = dice.shuffled([*_CURIOSITY_TABLES, "scroll"])
    picker = context.picker
    is_out_of_place = picker.scenario and "nobility" not in picker.facts
    if is_out_of_place and not picker.library.has_own(STATE_SECRET):
        kinds.remove("state-secret")
    for kind in kinds[:count]:
        hosts = crowding.hosts(draft.rooms)
        if not hosts and context.picker.library.has_own(HIDING_PLACE):
            # The user has said what can hide things, and will look for them.
            hosts = crowding.without_inserts(draft.rooms) or list(draft.rooms)
        if hosts:
            curiosity = draft.identify(_curiosity(context, dice, kind), kind)
            rooms.hide(context, crowding.emptiest(dice, hosts), curiosity)
            _find_buyer(context, kind, curiosity)


def offer_for_work(context: Context, dice: Dice) -> None:
    """Goods that the party makes for itself: a map, and a history of each level."""
    draft = context.draft
    work = {"history": draft.depth}
    if not draft.ladder:  # which has nothing to map
        work = {"terrain-map" if draft.outdoors else "dungeon-map": len(draft.room), **work}
    for kind, units in work.items():
        row = context.picker.library.row(GOOD, kind)
        if silver := roll_price(dice, row, units) * context.challenge.worth:
            buyer = buyer_for(context.picker, context.writer, row)
            name = context.writer.words(row.name, thing="")
            draft.goods.append(Good(kind=kind, buyer=buyer, name=name, silver=silver))


def post_bounties(context: Context, dice: Dice) -> tuple[Bounty, ...]:
    """For monsters and for outlaws, whether or not there are any, since an edit may bring some."""
    bounties = []
    for kind in BOUNTIES:
        row = context.picker.library.row(GOOD, kind)
        bounty = Bounty(
            label=context.writer.words(row.name, thing=""),
            buyer=buyer_for(context.picker, context.writer, row),
            outlaws=kind == "outlaw-head",
            silver=dice.roll(row.silver) * context.challenge.head_worth,
            lot=row.lot,
            free=row.free,
        )
        bounties.append(bounty)
    return tuple(bounties)
