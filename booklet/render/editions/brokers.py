"""The brokers' price list, which is worked out from the dungeon as it now stands."""

from booklet.model.offers import Offer, offers
from booklet.render.editions import foes, markup
from booklet.render.editions.blocks import Block, Para, Section, Table
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import bracketed, capital
from booklet.render.editions.words import Words

words = Words("referee")

DITTO = "”"
LONGEST_NARROW_PRICE = 3  # characters
# The shares of the columns: what sells, who buys, and the price.
NARROW_PRICES = (10, 9, 1.3)
WIDE_PRICES = (10, 9, 3)


def section(phrasing: Phrasing) -> Section:
    """Who buys what, and for how much, with each buyer's goods together."""
    by_buyer: dict[str, list[Offer]] = {}
    for offer in offers(phrasing.dungeon):
        by_buyer.setdefault(capital(phrasing.long(offer.buyer)), []).append(offer)
    rows = []
    for buyer, bought in by_buyer.items():
        for index, offer in enumerate(bought):
            rooms = ", ".join(map(phrasing.room, offer.rooms))
            what = bracketed(what_sells(phrasing, offer), rooms)
            rows.append((what, DITTO if index else buyer, price(phrasing, offer)))
    is_narrow = all(len(paid) <= LONGEST_NARROW_PRICE for _, _, paid in rows)
    heading = (*words["broker-columns"], phrasing.game["coin"])
    table = Table([heading, *rows], NARROW_PRICES if is_narrow else WIDE_PRICES)
    rule = phrasing.game("brokers-rule")
    head: list[Block] = [Para(rule, "air"), table]
    return Section(words("brokers"), head, anchor="brokers", whole=True)


def what_sells(phrasing: Phrasing, offer: Offer) -> str:
    """The name of an item, of a piece of work, or of a trophy."""
    name = capital(phrasing.long(offer.name))
    if not offer.creature:
        return name
    creature = phrasing.dungeon.bestiary[offer.creature]
    namesakes = foes.namesakes_of(phrasing, offer.creature)
    needs_telling_apart = any(other.hd != creature.hd for other in namesakes)
    return words(
        "head",
        label=name.rstrip(),
        name=phrasing.creature_name(offer.creature),
        unique=creature.unique,
        rank=foes.rank(phrasing, creature) if needs_telling_apart else "",
    )


def price(phrasing: Phrasing, offer: Offer) -> str:
    """A bare number if it is in the usual coin, and otherwise with the name of its own."""
    if offer.given_price:
        return offer.given_price
    return phrasing.worth(offer.copper).removesuffix(markup.NO_BREAK + phrasing.game["coin"])
