"""More wandering sheets for a saved dungeon, rolled from its own small table and bestiary."""

from booklet.dice import Dice
from booklet.model.contents import HIT_DIE, Feature, Group, Item, Meeting
from booklet.model.dungeon import Dungeon
from booklet.model.story import DISTANCE, Glint, Wanderer, Wandering


def _meeting(dungeon: Dungeon, dice: Dice, level: int) -> Meeting:
    groups: list[Group] = []
    tables = dungeon.wandering.spares
    for spare in dice.choice(next((it for it in tables if it.level == level), tables[0]).rows):
        it = dungeon.bestiary[spare.creature]
        hp = [dice.roll(f"{it.hd}d{HIT_DIE}") + it.extra_hp for _ in range(max(dice.roll(spare.number), not groups))]
        groups += [Group(creature=spare.creature, hp=tuple(sorted(hp, reverse=True)))] if hp else []
    return Meeting(groups=tuple(groups), feet=dice.roll(DISTANCE), reaction=dice.roll("2d6"))


def reroll(dungeon: Dungeon, number: int, coins: str) -> Wandering:
    """Glints keep their words, but change places, and their monsters and treasure are new."""
    dice, sheet = Dice(dungeon.seed, "spare sheet", number), dungeon.wandering
    glints = []
    for place, glint in zip(sheet.glints, dice.shuffled(sheet.glints), strict=True):
        followed = glint.followed
        if followed.meeting:
            followed = Feature(found=followed.found, meeting=_meeting(dungeon, dice, place.level))
        elif followed.items:
            followed = Feature(
                found=followed.found, items=(Item(name=coins, copper=10 * dice.roll(f"{place.level}d6")),)
            )
        glints.append(Glint(level=place.level, seen=glint.seen, followed=followed))
    meetings = tuple(Wanderer(level=line.level, meeting=_meeting(dungeon, dice, line.level)) for line in sheet.meetings)
    return sheet.model_copy(update={"meetings": meetings, "glints": tuple(glints)})
