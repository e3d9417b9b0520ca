"""What a place was built for, and the thing that it was built to keep."""

from collections.abc import Sequence
from typing import NamedTuple

from booklet.content.catalogue import CREATURE, FUNCTION, KEEPING_PLACE, RELIC
from booklet.content.method_rows import Function
from booklet.content.story_rows import Prime
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftFeature, DraftRoom
from booklet.generate.methods.method import Pins
from booklet.generate.picker import Picker
from booklet.generate.story import crowding, lore, monsters, rooms, scenario_rooms, treasure
from booklet.generate.story.causes import Causes
from booklet.generate.writer import OMIT
from booklet.model.contents import Encounter, Feature, Item
from booklet.model.text import NO_TEXT, Text

TWISTS_IN_4 = 1


class RolledPrime(NamedTuple):
    twisted: bool
    hd: int  # of whoever is there
    copper: int


def pick_function(picker: Picker, pins: Pins) -> Function:
    """Dealt, at the d4's odds, so that no one function's rooms run out in a stack."""
    if "function" in pins:
        return picker.library.row(FUNCTION, pins["function"])
    return picker.deal(FUNCTION)


def roll_prime(dice: Dice, function: Function, level: int, may_twist: bool = True) -> RolledPrime:
    twisted = dice.chance(TWISTS_IN_4, 4) and may_twist
    hd = dice.roll(function.hd or "0")
    copper = level * dice.roll(function.worth) * treasure.SILVER
    if function.worth_by_hd:
        copper *= hd
    if twisted:
        copper //= function.ruined_to
    return RolledPrime(twisted, hd, copper)


def prize_of(context: Context, prime: Prime, copper: int) -> Item:
    """The history's treasure, under the id by which hooks refer to it."""
    copper *= context.challenge.worth
    prize = Item(name=context.writer.words(prime.treasure), copper=copper, bulk=1)
    return context.draft.identify(prize, treasure.PRIZE)


def promise_kept(
    context: Context, dice: Dice, causes: Causes, function: Function, level: int
) -> None:
    """For a scenario, one of whose steps has the prize. `level` multiplies its worth."""
    if not context.picker.scenario:
        return
    prime = causes.history.prime
    rolled = roll_prime(dice, function, level, may_twist=bool(prime.twisted))
    prize = prize_of(context, prime, rolled.copper)
    if function.has_power:
        prize = _with_power(context, dice, prize, prime, is_cursed=rolled.twisted)
    scenario_rooms.promise(context, dice, causes, prize)
    if rolled.twisted:
        wakes = function.awake == "twisted" and prime.attack
        context.draft.twist = Feature(
            found=context.writer.sentence(prime.twisted),
            encounter=_wake(context, dice, function, prime, rolled.hd) if wakes else None,
        )


def _with_power(context: Context, dice: Dice, prize: Item, prime: Prime, is_cursed: bool) -> Item:
    use = context.writer.sentence(prime.power, prime.brief)
    use = use or treasure.curio(context, dice, RELIC, 0).use
    return prize.edited(use=use, curse=lore.pick(context, dice, "curse") if is_cursed else "")


def _wake(context: Context, dice: Dice, function: Function, prime: Prime, hd: int) -> Encounter:
    """Whoever is kept here has the function's stats, and the history's name, blow and trick."""
    row = context.picker.library.row(CREATURE, function.creature)
    level = context.for_row(row)
    row = row.edited(hd=hd, attack=row.attack.edited(name=prime.attack or row.attack.name))
    key = monsters.add_creature(context, dice, monsters.stronger(level, row))
    usual = context.draft.bestiary[key]
    context.draft.bestiary[key] = usual.edited(
        name=context.writer.words("{{ prime }}"),
        plural="",
        unique=True,
        looks=NO_TEXT,
        trick=Text.joined(usual.trick, context.writer.sentence(prime.power, prime.brief)),
    )
    return Encounter(groups=(monsters.roll_group(context, dice, key, 1),))


def keep_in(
    context: Context, dice: Dice, holder: DraftFeature, function: Function, prime: Prime, level: int
) -> None:
    """Give `holder` the one step that opens it. `level` multiplies the worth of what is inside."""
    writer = context.writer
    rolled = roll_prime(dice, function, level)
    prize = prize_of(context, prime, rolled.copper)
    if function.has_power:
        prize = _with_power(context, dice, prize, prime, is_cursed=rolled.twisted)
    state, inside = ("twisted", prime.twisted) if rolled.twisted else ("whole", prime.whole)
    opening = Feature(
        action=writer.words(function.action, thing=holder.feature.noun),
        found=writer.sentence(inside, prize=treasure.reference_to(prize)),
        hides=writer.sentence(function.aside, OMIT),
        items=(prize,),
    )
    if function.awake == state:
        opening = opening.edited(encounter=_wake(context, dice, function, prime, rolled.hd))
    holder.change(then=(opening,))


def keep_somewhere(
    context: Context,
    dice: Dice,
    places: Sequence[DraftRoom],
    function: Function,
    prime: Prime,
    level: int,
) -> None:
    """Where the method has no prime room, what the history promises is still there to be found."""
    room = crowding.emptiest(dice, places)
    row = rooms.deal_insert(context.picker, room, KEEPING_PLACE)
    holder = rooms.insert(context, dice, room, row, KEEPING_PLACE)
    keep_in(context, dice, holder, function, prime, level)
