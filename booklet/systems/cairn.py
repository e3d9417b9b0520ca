"""Cairn, second edition. It has no levels, so a higher level is only a more dangerous place."""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from booklet import dice
from booklet.model.contents import Creature, Encounter
from booklet.model.money import COPPER_IN
from booklet.model.rules import Rule
from booklet.systems.system import Mark, System

HP_BEFORE_HIT_DICE = 3
HOUSE_HP_A_HIT_DIE = 4.5
LEAST_HP = 2
MOST_HP = 18
DEFENCE_AN_ARMOR = 2  # so leather is 1, chain 2 and plate 3
MOST_ARMOR = 3
WIL_A_POINT_OF_MORALE = 1.5
MOST_SCORE = 18
DEX_STANDING_STILL = 4
FEET_A_POINT_OF_DEX = 5
LONE_HP_TIMES = 1.2
LONE_EXTRA_STR = 3

DAMAGE_DICE = (4, 6, 8, 10, 12)
# The die for several house dice, by the most that they average. It grows far slower than they do,
# as Cairn's characters never outgrow a d12. Past the last, it is the higher of two.
DIE_BY_MEAN = {3: 4, 4: 6, 5.5: 8, 9: 10, 14: 12}
# The same for a trap or hazard, which may come straight off an attribute. It is always one die.
HARM_DIE_BY_MEAN: Mapping[float, int] = {3: 4, 5: 6, 11: 8, 18: 10}
HIT_DICE_A_DAMAGE_DIE = 3  # for a creature whose damage nobody gave
MOST_FLAT_DAMAGE = 12
MOST_FLAT_EXTRA = 3
SWUNG = ("slashing", "bludgeoning")  # such a weapon is a d6 in the house rules, and a d8 here

ROUNDED_FROM = 50  # gold. Greater treasures are priced in fives.
ROUNDED_TO = 5
LIGHT_LEVELS_A_USE = 2  # a torch has six of the one, or three of the other

_DAMAGE_RULES = ("damage", "short_damage", "extra_damage")
_ONE_DIE = re.compile(r"\b1(?=d\d)")


class Blow(NamedTuple):
    """Damage dice, of which only the highest counts."""

    sides: int
    dice: int = 1

    def __str__(self) -> str:
        return "+".join([f"d{self.sides}"] * self.dice)


class Stats(NamedTuple):
    hp: int
    armor: int
    strength: int
    dexterity: int
    willpower: int
    blow: Blow
    targets: int = 1  # how many foes it strikes in a round


def blow_for(damage: str, die_by_mean: Mapping[float, int] = DIE_BY_MEAN) -> Blow:
    """The nearest to a house amount. One die of a size that Cairn uses stays as it is."""
    for sides in DAMAGE_DICE:
        if damage in (f"d{sides}", f"1d{sides}"):
            return Blow(sides)
    for most, sides in die_by_mean.items():
        if dice.mean(damage) <= most:
            return Blow(sides)
    return Blow(DAMAGE_DICE[-1], dice=2)


def _hp_for(hit_dice: float) -> int:
    if hit_dice < 1 / 2:
        return LEAST_HP
    if hit_dice < 3 / 4:
        return HP_BEFORE_HIT_DICE
    return min(HP_BEFORE_HIT_DICE + round(hit_dice), MOST_HP)


def _armor_for(defence: float) -> int:
    return min(int(defence) // DEFENCE_AN_ARMOR, MOST_ARMOR)


def _wil_for(morale: float) -> int:
    return min(math.ceil(morale * WIL_A_POINT_OF_MORALE), MOST_SCORE)


class Cairn(System):
    name = "cairn"

    def stats(self, creature: Creature) -> Stats:
        house_hp = creature.hd * (creature.hit_die + 1) / 2 + creature.extra_hp
        hp = _hp_for(house_hp / HOUSE_HP_A_HIT_DIE)
        stats = Stats(
            hp=hp,
            armor=_armor_for(creature.defence),
            strength=self.data["strength-by-hp"].get(str(hp), MOST_SCORE),
            dexterity=min(DEX_STANDING_STILL + creature.move // FEET_A_POINT_OF_DEX, MOST_SCORE),
            willpower=_wil_for(creature.morale),
            blow=_blow_of(creature),
        )
        if creature.unique and creature.menace > 1:
            return _fit_to_fight_alone(stats, creature.attack.times)
        return stats

    def hit_points(self, creature: Creature, rolled: int) -> int:
        """Cairn does not roll them, so all of a kind are alike."""
        return self.stats(creature).hp

    def threat(self, encounter: Encounter, bestiary: Mapping[str, Creature]) -> Mark:
        """For new characters, whatever the level."""
        foes = []
        for group in encounter.groups:
            creature = bestiary[group.creature]
            foes += [Foe(self.stats(creature), creature.menace)] * len(group.hp)
        ratio = odds(foes, self.outing.party)
        if ratio < FAIR_BELOW - LUCK / self.outing.party:
            return "fair"
        if ratio < RUN_FROM:
            return "hard"
        return "run"

    def treasure_worth(self, copper: int) -> int:
        """Whole gold pieces. Prices never rise in Cairn, so treasure grows only slowly."""
        if not copper:
            return 0
        share = self.data["treasure-share"][str(self.outing.level)]
        gold = max(round(copper * share / COPPER_IN["sp"]), 1)
        if share < 1 and gold > ROUNDED_FROM:
            gold = round(gold / ROUNDED_TO) * ROUNDED_TO
        return gold * COPPER_IN["sp"]

    def number(self, amount: str) -> str:
        """With one die written as d6, and not 1d6."""
        return _ONE_DIE.sub("", super().number(amount))

    def slots_for(self, rule: Rule) -> dict[str, Any]:
        """Also `converted`: the amount in Cairn's terms, for the rules in which it changes."""
        slots = super().slots_for(rule)
        if rule.amount:
            slots["converted"] = self._converted(rule, slots["amount"])
        return slots

    def _converted(self, rule: Rule, amount: str) -> str | int:
        if rule.rule in _DAMAGE_RULES:
            return self._damage(rule, amount)
        mean = dice.mean(amount)
        match rule.rule:
            case "hd":
                return _hp_for(mean)
            case "armour":
                return _armor_for(mean)
            case "morale":
                return _wil_for(mean)
            case "light":
                return max(int(mean) // LIGHT_LEVELS_A_USE, 1)
            case "coin":
                return _in_gold(amount, rule.coin or "sp")
        return amount

    def _damage(self, rule: Rule, amount: str) -> str | int:
        if amount.isdigit():
            is_extra = rule.rule == "extra_damage"
            return min(int(amount), MOST_FLAT_EXTRA if is_extra else MOST_FLAT_DAMAGE)
        if self.owner == "item" and rule.damage_type in SWUNG and amount == "d6":
            return "d8"
        if self.owner in ("place", "trap"):
            return str(Blow(blow_for(amount, HARM_DIE_BY_MEAN).sides))
        return str(blow_for(amount))


def _blow_of(creature: Creature) -> Blow:
    """Several attacks in a round are two dice."""
    damage = creature.attack.damage
    if creature.damage_assumed:
        damage = f"{math.ceil(creature.hd / HIT_DICE_A_DAMAGE_DIE)}d6"
    blow = blow_for(damage)
    if creature.attack.times > 1:
        return Blow(blow.sides, dice=2)
    return blow


def _fit_to_fight_alone(stats: Stats, attacks: int) -> Stats:
    """A one-of-a-kind monster is made stronger, as four attackers who never miss soon fell it."""
    next_die = min(stats.blow.sides + 2, DAMAGE_DICE[-1])
    return stats._replace(
        hp=min(int(stats.hp * LONE_HP_TIMES), MOST_HP),
        strength=min(stats.strength + LONE_EXTRA_STR, MOST_SCORE),
        blow=Blow(next_die, dice=2),
        targets=math.ceil(attacks / 2),
    )


def _in_gold(amount: str, coin: str) -> str:
    """A house silver piece is one gold, and Cairn has no smaller coin."""
    gold_a_coin = COPPER_IN["gp" if coin == "gold" else coin] / COPPER_IN["sp"]
    if not amount.isdigit() and gold_a_coin == 1:
        return amount
    gold = math.ceil(round(dice.mean(amount) * gold_a_coin, 1))
    return f"{gold:,}"


# The estimate of a fight. The foes are felled one by one, the frailest first, and the damage that
# they deal meanwhile is set against what the party can take. All numbers are averages.

HERO = Stats(hp=4, armor=1, strength=11, dexterity=11, willpower=11, blow=Blow(8))
FAIR_BELOW = 0.8
LUCK = 0.5  # the margin that one character needs below that, as one bad save ends the fight
RUN_FROM = 1.45
SAVE_DIE = 20
ROUNDS_LOST = 0.5  # by those who fail the DEX save to act in the first round
# A lone foe wastes much of its heavy blows on a party, and may flee when it is first wounded.
WORTH_OF_A_LONE_FOE = 0.75  # fitted to played fights


class Foe(NamedTuple):
    stats: Stats
    menace: float  # how many times its tricks multiply the harm that it does


def odds(foes: list[Foe], party: int) -> float:
    """The damage that the foes would deal before they fell or fled, over what fells the party."""
    standing = sorted(foes, key=lambda foe: foe.stats.hp + foe.stats.strength)
    dealt = 0.0
    rounds = ROUNDS_LOST
    still_there = 1.0  # the chance that they have not fled
    heaviest = max(_mean_damage(foe.stats.blow, HERO.armor) for foe in foes)
    while standing:
        target = standing[0].stats
        blow = _hero_damage(target, party, len(standing))
        blows_a_round = min(party, len(standing))
        rounds += _staying_power(target, blow) / (blow * blows_a_round)
        dealt += still_there * rounds * _foe_damage(standing, party)
        rounds = 0
        standing.pop(0)
        fallen = len(foes) - len(standing)
        if standing and fallen in (1, math.ceil(len(foes) / 2)):
            still_there *= max(foe.stats.willpower for foe in standing) / SAVE_DIE
    if len(foes) == 1 and party > 1:
        dealt *= WORTH_OF_A_LONE_FOE
    return dealt / (party * _staying_power(HERO, heaviest))


def _mean_damage(blow: Blow, armor: int, attackers: float = 1) -> float:
    """What gets past the armor. Of several attackers on one target, only the best die counts."""
    thrown = blow.dice * attackers
    damage = 0.0
    for face in range(armor + 1, blow.sides + 1):
        damage += 1 - ((face - 1) / blow.sides) ** thrown  # the chance of at least this face
    return damage


def _hero_damage(target: Stats, party: int, foes: int) -> float:
    """To one foe in a round, with the party spread among them."""
    return _mean_damage(HERO.blow, target.armor, attackers=max(party / foes, 1))


def _foe_damage(foes: list[Foe], party: int) -> float:
    """To the whole party in a round."""
    sharing = max(len(foes) / party, 1)
    damage = 0.0
    for foe in foes:
        to_one = _mean_damage(foe.stats.blow, HERO.armor, sharing) / sharing
        damage += foe.menace * to_one * min(foe.stats.targets, party)
    return damage


def _staying_power(target: Stats, blow: float) -> float:
    """The damage that it takes, in blows of this size, until it fails a Critical Damage save."""
    taken = target.hp + blow / 2
    strength = target.strength - blow / 2
    still_up = 1.0
    while strength > 0:
        still_up *= strength / SAVE_DIE
        taken += still_up * blow
        strength -= blow
    return taken
