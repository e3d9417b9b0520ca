"""More wandering sheets for a saved dungeon, rolled from its own small table and bestiary."""

from booklet.dice import Dice
from booklet.model.contents import HIT_DIE, Feature, Group, Item, Meeting
from booklet.model.dungeon import Dungeon
from booklet.model.story import DISTANCE, Glint, Wanderer, Wandering


def _meeting(dungeon: Dungeon, dice: Dice) -> Meeting:
    groups = []
    for spare in dice.choice(dungeon.wandering.spares):
        it = dungeon.bestiary[spare.creature]
        hp = [dice.roll(f"{it.hd}d{HIT_DIE}") + it.extra_hp for _ in range(dice.roll(spare.number))]
        groups += [Group(creature=spare.creature, hp=tuple(sorted(hp, reverse=True)))] if hp else []
    return Meeting(groups=tuple(groups), feet=dice.roll(DISTANCE), reaction=dice.roll("2d6"))


def reroll(dungeon: Dungeon, number: int, coins: str) -> Wandering:
    """Glints keep their words, but change places, and their monsters and treasure are new."""
    dice, sheet = Dice(dungeon.seed, "spare sheet", number), dungeon.wandering
    glints = []
    for place, glint in zip(sheet.glints, dice.shuffled(sheet.glints), strict=True):
        followed = glint.followed
        if followed.meeting:
            followed = Feature(found=followed.found, meeting=_meeting(dungeon, dice))
        elif followed.items:
            followed = Feature(
                found=followed.found, items=(Item(name=coins, copper=10 * dice.roll(f"{place.level}d6")),)
            )
        glints.append(Glint(level=place.level, seen=glint.seen, followed=followed))
    meetings = tuple(Wanderer(level=line.level, meeting=_meeting(dungeon, dice)) for line in sheet.meetings)
    return Wandering(meetings=meetings, glints=tuple(glints), spares=sheet.spares)
