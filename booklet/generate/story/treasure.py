"""Treasure: objects with a price and a bulk."""

from booklet.content import amounts
from booklet.content.catalogue import (
    COMMON_TREASURE,
    DRAUGHT,
    LORE,
    MAGIC_WEAPON,
    RELIC,
    TREASURE,
    Table,
)
from booklet.content.method_rows import Loot
from booklet.content.rows import Curio, ItemRow, Price, Treasure
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.story import lore
from booklet.model.contents import MOST_COPPER, Item
from booklet.model.money import copper_in
from booklet.model.text import ItemRef, Text

COPPER = {"cp": 1, "sp": 10, "gold": 100}
SILVER = COPPER["sp"]
ORDINARY_WORTH = "1d8*5"  # silver for each level of depth
RELIC_WORTH = "1d6*5"
DRAUGHT_WORTH = "2d6"
ARMS = ("weapon", "armour")  # sorts of treasure
PRIZE = "prize"  # the id of the item that the place was built to keep


def reference_to(item: Item) -> Text:
    """Its name, in a form that follows an edit. It must have an id."""
    return Text.of(ItemRef(item=item.id))


def at_given_price(dice: Dice, thing: Item, price: Price) -> Item:
    """With any price that its row gives, in place of the rolled one and in the same coins."""
    if price is None:
        return thing
    sums = []
    for amount, coin in amounts.sums_in(price) if price else ():
        figure = amount if "." in amount else f"{max(dice.roll(amount), 0):,}"
        sums.append(f"{figure} {coin}")
    said = ", ".join(sums)
    return thing.edited(copper=min(copper_in(said), MOST_COPPER), price=said)


def _from_row(context: Context, dice: Dice, row: ItemRow | Treasure | Curio, copper: int) -> Item:
    brief = row.brief if isinstance(row, Curio) else None
    thing = Item(
        name=context.writer.words(row.name),
        copper=copper,
        bulk=row.bulk,
        use=context.writer.sentence(row.use, brief),
    )
    return at_given_price(dice, thing, row.price)


def item(context: Context, dice: Dice, row: ItemRow) -> Item:
    """One that a feature names, which has the same price at every level."""
    return _from_row(context, dice, row, dice.roll(row.worth) * SILVER).edited(everyday=True)


def valuable(context: Context, dice: Dice, row: Treasure, copper: int) -> Item:
    """A treasure at the worth that the method rolled, and whatever it would fetch anyway."""
    plain = row.plain_worth * SILVER
    if row.sort not in ARMS:
        return _from_row(context, dice, row, (copper + plain) * context.challenge.worth)
    # Only its ornament is treasure. The rest is what a smith would ask.
    thing = _from_row(context, dice, row, copper * context.challenge.worth + plain)
    return thing.edited(everyday=not copper)


def curio(context: Context, dice: Dice, table: Table[Curio], silver: int) -> Item:
    """A relic, a draught or the like, dealt from its table."""
    copper = silver * SILVER * context.challenge.worth
    return _from_row(context, dice, context.picker.deal(table), copper)


def scroll(context: Context, dice: Dice) -> tuple[Item, int]:
    """A scroll, and the level of its spell."""
    row = context.picker.deal(LORE["spell"])
    spell = lore.keep(context, dice, "spell", row)
    name = context.writer.phrase("scroll-of", thing=context.draft.lore[spell].name)
    return Item(name=name, lore=(spell,)), row.level


def _trinket(context: Context, dice: Dice, loot_row: Loot, copper: int) -> Item:
    row = context.picker.deal(TREASURE, lambda each: each.sort in (loot_row.sort, "any"))
    thing = valuable(context, dice, row, copper)
    if row.price is not None or thing.use:
        return thing
    if copper and loot_row.worth_in_6 < 6:  # junk that the dice have priced needs a reason for it
        return thing.edited(use=context.writer.phrase("collectable"))
    return thing.edited(junk=not thing.copper)


def loot(context: Context, dice: Dice, table: Table[Loot], floor: int) -> list[Item]:
    """One roll on a treasure table."""
    row = context.picker.roll(table, dice)
    if row.gear:
        gear = {each.name: each for each in row.gear}
        return [item(context, dice, gear[context.picker.decks.in_turn(tuple(gear))])]
    found = []
    for _ in range(dice.roll(row.count)):
        coins = sum(dice.roll(row.worth) for _ in range(floor if row.each_floor else 1))
        copper = coins * COPPER[row.coin] if dice.chance(row.worth_in_6, 6) else 0
        match dice.choice(row.tables):
            case "spell":
                spell_scroll, _level = scroll(context, dice)
                found.append(spell_scroll.edited(copper=copper * context.challenge.worth))
            case "magic-weapon":
                found.append(curio(context, dice, MAGIC_WEAPON, copper // SILVER))
            case _:
                found.append(_trinket(context, dice, row, copper))
    return found


def _is_precious(row: Treasure) -> bool:
    return row.sort in ("valuable", "jewellery", "any") and not row.look


def _is_small_and_precious(row: Treasure) -> bool:
    return _is_precious(row) and (not row.bulk or row.sort == "any")


def named(context: Context, dice: Dice, name: str, level: int) -> Item:
    """A treasure that a step names, at the worth that is usual on that level."""
    copper = level * dice.roll(ORDINARY_WORTH) * SILVER * context.challenge.worth
    return Item(name=context.writer.words(name), copper=copper)


def reward(context: Context, dice: Dice, sort: str, level: int) -> list[Item]:
    """What a feature's `reward` comes to."""
    match sort:
        case "common":
            return loot(context, dice, COMMON_TREASURE, level)
        case "draught":
            return [curio(context, dice, DRAUGHT, dice.roll(DRAUGHT_WORTH))]
        case "relic":
            return [curio(context, dice, RELIC, level * dice.roll(RELIC_WORTH))]
    # A reward may come out of a pocket or a lion's mouth, so it is small if anything is.
    row = context.picker.deal(TREASURE, _is_small_and_precious, _is_precious)
    return [valuable(context, dice, row, level * dice.roll(ORDINARY_WORTH) * SILVER)]
