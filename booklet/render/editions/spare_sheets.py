"""More wandering sheets for a saved dungeon, rolled from its own small table and bestiary."""

from booklet.dice import Dice
from booklet.model.contents import Encounter, Feature, Group, Item
from booklet.model.dungeon import Dungeon
from booklet.model.money import COPPER_IN
from booklet.model.story import DISTANCE, Glint, Wanderer, Wandering
from booklet.model.text import Text


def reroll(dungeon: Dungeon, number: int, coins: str) -> Wandering:
    """The spare sheet of this number. `coins` is the name for the money that a Glint leads to.

    Glints keep their words, but change places, and their monsters and treasure are new.
    """
    dice = Dice(dungeon.seed, "spare sheet", number)
    sheet = dungeon.wandering
    glints = []
    for replaced, glint in zip(sheet.glints, dice.shuffled(sheet.glints), strict=True):
        level = replaced.level
        followed = glint.followed
        if followed.encounter:
            line = _wanderer(dungeon, dice, level)
            followed = Feature(found=line.text or followed.found, encounter=line.encounter)
        elif followed.items:
            silver = dice.roll(f"{level}d6") * sheet.worth
            money = Item(name=Text.of(coins), copper=silver * COPPER_IN["sp"])
            followed = Feature(found=followed.found, items=(money,))
        glints.append(Glint(level=level, seen=glint.seen, followed=followed))
    lines = [_wanderer(dungeon, dice, line.level) for line in sheet.lines]
    return sheet.edited(lines=tuple(lines), glints=tuple(glints))


def _wanderer(dungeon: Dungeon, dice: Dice, level: int) -> Wanderer:
    tables = dungeon.wandering.spares
    table = next((table for table in tables if table.level == level), tables[0])
    groups: list[Group] = []
    for spare in dice.weighted(table.rows, table.faces):
        if not spare.creature:
            return Wanderer(level=level, text=spare.note)
        number = dice.roll(spare.number)
        if not groups:  # companions may number none, but someone must come
            number = max(number, 1)
        creature = dungeon.bestiary[spare.creature]
        hp = [creature.hit_points(dice) for _ in range(number)]
        if hp:
            groups.append(Group(creature=spare.creature, hp=tuple(sorted(hp, reverse=True))))
    feet = dice.roll(DISTANCE)
    reaction = dice.roll("2d6")
    encounter = Encounter(groups=tuple(groups), feet=feet, reaction=reaction)
    if groups[0].creature in _friends(dungeon):
        encounter = encounter.edited(peaceful=True, reaction=None)
    return Wanderer(level=level, encounter=encounter)


def _friends(dungeon: Dungeon) -> set[str]:
    """The creatures that are peaceful wherever the booklet has them."""
    peaceful = {each.groups[0].creature for each in dungeon.encounters() if each.peaceful}
    others = {each.groups[0].creature for each in dungeon.encounters() if not each.peaceful}
    return peaceful - others
