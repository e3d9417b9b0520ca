"""B/X and its clones.

The house rules descend from this game, so HD, hit points, armour, movement and morale carry over.
Damage, saves, XP and the worth of treasure are converted, by the tables in bx.toml. The signature
monster is made bigger, since a lone foe soon falls to a party in plate.
"""

import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from booklet import dice
from booklet.model.contents import HIT_DIE, Creature, Encounter
from booklet.model.money import COPPER_IN
from booklet.model.rules import Rule
from booklet.systems import threat
from booklet.systems.system import Mark, System
from booklet.systems.threat import Foe

UNARMOURED_AC = 9
UNARMOURED_ASCENDING_AC = 10
HD_TO_A_ROW_OF_SAVES = 3
FULL_HIT_DIE = (HIT_DIE + 1) / 2

MOST_HD_FOR_BIGGER_DICE = 4  # up to here, house monsters hit about one size of die too softly
FEEBLE = 0.5  # the share of the usual damage under which a big monster's dice are doubled
FRAILTY_AT_LEVEL_1 = 2  # such a party meets the signature monster as if it were this many fewer

# Treasure alone is just over a quarter of a level, which leaves monsters the most room under half.
SHARE_OF_A_LEVEL = 0.27
ROOMS_FOR_THAT_SHARE = 16
COPPER_A_GOLD_PIECE = COPPER_IN["sp"]  # a gp buys what a house sp does

_DIE = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)")
_DICE_TIMES = re.compile(r"(?P<dice>\d+d\d+) × (?P<times>\d+)")


class Stats(NamedTuple):
    """What a B/X stat line has that the house one lacks."""

    ac: int
    ascending_ac: int
    hit_dice: str
    hp: int  # on average
    damage: str  # of one attack
    bonus: int  # to attack
    saves: str
    saves_as: int  # HD, or 0 for a normal human
    alignment: str
    xp: int


class BX(System):
    name = "bx"

    def stats(self, creature: Creature) -> Stats:
        creature = self._at_full_size(creature)
        saves_as = _saves_as(creature)
        row_of_saves = math.ceil(saves_as / HD_TO_A_ROW_OF_SAVES)
        # One with extra hit points attacks as if it had another hit die.
        attacks_as = creature.hd + 1 if creature.extra_hp > 0 else creature.hd
        return Stats(
            ac=UNARMOURED_AC - creature.defence,
            ascending_ac=UNARMOURED_ASCENDING_AC + creature.defence,
            hit_dice=creature.hit_dice,
            hp=max(int(_mean_hp(creature)), 1),
            damage=self._damage(creature),
            bonus=self._look_up("attack-bonus", attacks_as) + creature.extra_attack,
            saves=self._look_up("saves", row_of_saves + 1),
            saves_as=saves_as,
            alignment=_alignment(creature),
            xp=self._xp(creature),
        )

    def hit_points(self, creature: Creature, rolled: int) -> int:
        return round(rolled * self._at_full_size(creature).hd / creature.hd)

    def experience(self, creature: Creature) -> int:
        return self._xp(self._at_full_size(creature))

    def threat(self, encounter: Encounter, bestiary: Mapping[str, Creature]) -> Mark:
        character = self._look_up("characters", self.outing.level)
        party = threat.Party(self.outing.party, **character)
        return threat.mark(encounter, bestiary, party, self._as_foe)

    def treasure_worth(self, copper: int) -> int:
        """Each price keeps its share of the hoard, and the hoard is set by the party's need."""
        outing = self.outing
        if not (copper and outing.hoard):
            return copper
        a_level = self._look_up("xp-to-next-level", outing.level) * outing.party
        all_gold = a_level * SHARE_OF_A_LEVEL * outing.rooms / ROOMS_FOR_THAT_SHARE
        return _round_price(all_gold * outing.share_of_hoard(copper)) * COPPER_A_GOLD_PIECE

    def number(self, amount: str) -> str:
        """Dice are written close, as in 2d6+2, and twice 2d6 is 4d6."""
        said = super().number(amount).replace(" + ", "+").replace("*", " × ")
        if "sum" in amount and (product := _DICE_TIMES.fullmatch(said)):
            return _more_dice(product["dice"], int(product["times"]))
        return said

    def slots_for(self, rule: Rule) -> dict[str, Any]:
        """Adds `whole`, which is the amount as a number, or None if it has dice, and `award`."""
        slots = super().slots_for(rule)
        amount = slots["amount"] or ""
        slots["whole"] = int(amount) if amount.isdigit() else None
        is_award = rule.rule == "xp" and self.owner == "place" and amount.isdigit()
        slots["award"] = f"{self._award(int(amount)):,}" if is_award else None
        return slots

    def _award(self, xp: int) -> int:
        """XP for a deed, which stays the same share of a level as it is at level 1."""
        a_level = self._look_up("xp-to-next-level", self.outing.level)
        return _round_price(xp * a_level / self._look_up("xp-to-next-level", 1))

    def _at_full_size(self, creature: Creature) -> Creature:
        """A one-of-a-kind monster grows with the party, unless its numbers are a user's own."""
        if not creature.unique or creature.damage_given or creature.damage_assumed:
            return creature
        party = self.outing.party
        if self.outing.level == 1:
            party = max(party - FRAILTY_AT_LEVEL_1, 1)
        growth = self._look_up("signature-growth", party)
        attack = creature.attack.edited(damage=_more_dice(creature.attack.damage, growth))
        return creature.edited(hd=round(creature.hd * growth), attack=attack)

    def _as_foe(self, creature: Creature, hp: int) -> Foe:
        stats = self.stats(creature)
        blow = max(dice.mean(stats.damage), threat.WEAKEST_BLOW)
        foe = threat.as_rolled(creature, self.hit_points(creature, hp))
        return foe._replace(attack=stats.bonus, blow=blow)

    def _xp(self, creature: Creature) -> int:
        if _is_under_one_hd(creature):
            usual, a_star = self.data["xp-under-1"]
        else:
            table = "xp-plus" if creature.extra_hp > 0 else "xp"
            usual = self._look_up(table, creature.hd)
            a_star = self._look_up(f"{table}-a-star", creature.hd)
        return int(usual + a_star * creature.specials)

    def _damage(self, creature: Creature) -> str:
        """The dice of one attack, brought near to what is usual for its HD."""
        damage = creature.attack.damage
        usual: str = self._look_up("usual-damage", creature.hd)
        a_round = dice.mean(damage) * creature.attack.times
        if creature.damage_assumed:
            may_be_raised = creature.attack.times == 1 and a_round < dice.mean(usual)
            return usual if may_be_raised else damage
        has_common_weapon = creature.hd == 1 and creature.mind == "speaks"
        if creature.damage_given or has_common_weapon or _is_under_one_hd(creature):
            return damage
        if creature.hd <= MOST_HD_FOR_BIGGER_DICE:
            is_soft = a_round < dice.mean(usual)
            return _DIE.sub(self._bigger_die, damage, count=1) if is_soft else damage
        if a_round <= FEEBLE * dice.mean(usual):
            return _more_dice(damage, 2)
        return damage

    def _bigger_die(self, die: re.Match[str]) -> str:
        sides = self.data["bigger-die"].get(die["sides"], die["sides"])
        return f"{die['count']}d{sides}"

    def _look_up(self, table: str, row: int) -> Any:
        """Rows count from 1, and the last serves for all beyond it."""
        rows = self.data[table]
        return rows[min(row, len(rows)) - 1]


def _more_dice(damage: str, times: float) -> str:
    def multiplied(die: re.Match[str]) -> str:
        count = round(int(die["count"] or 1) * times)
        return f"{count}d{die['sides']}"

    return _DIE.sub(multiplied, damage, count=1)


def _mean_hp(creature: Creature) -> float:
    return creature.hd * (creature.hit_die + 1) / 2 + creature.extra_hp


def _is_under_one_hd(creature: Creature) -> bool:
    return creature.hd == 1 and _mean_hp(creature) < FULL_HIT_DIE


def _saves_as(creature: Creature) -> int:
    """The unintelligent save as half of their HD, unless they are undead."""
    if _is_under_one_hd(creature):
        return 0
    if creature.mind == "speaks" or creature.undead:
        return creature.hd
    return math.ceil(creature.hd / 2)


def _alignment(creature: Creature) -> str:
    if creature.alignment:
        return creature.alignment
    is_villain = creature.unique and creature.mind == "speaks"
    if is_villain or creature.undead or creature.outlaw:
        return "chaotic"
    return "neutral"


def _round_price(gold: float) -> int:
    """As a price would be quoted, such as 7, 25, 180, 750 or 2,300."""
    if gold < 20:
        return max(round(gold), 1)
    if gold < 100:
        return round(gold / 5) * 5
    step: int = 10 ** (int(math.log10(gold)) - 1)
    if gold >= 40 * step:
        step *= 5
    return round(gold / step) * step
