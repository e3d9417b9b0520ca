"""Cairn's combat, played out with dice, to check the threat marks against."""

from dataclasses import dataclass


@dataclass
class Fighter:
    hp: int
    armor: int
    strength: int
    dexterity: int
    willpower: int
    sides: int
    dice: int = 1
    menace: float = 1  # its tricks are played as so many times its damage
    targets: int = 1
    down: bool = False


def new_character(dice):
    return Fighter(
        hp=dice.d(6),
        armor=dice.choice([0, 1, 1, 2]),
        strength=dice.roll("3d6"),
        dexterity=dice.roll("3d6"),
        willpower=dice.roll("3d6"),
        sides=dice.choice([6, 8, 8, 10]),
    )


def foes_in(system, encounter, bestiary):
    foes = []
    for group in encounter.groups:
        creature = bestiary[group.creature]
        *scores, blow, targets = system.stats(creature)
        foes += [Fighter(*scores, *blow, creature.menace, targets) for _ in group.hp]
    return foes


def saves(dice, score):
    roll = dice.d(20)
    return roll == 1 or (roll < 20 and roll <= score)


def standing(side):
    return [fighter for fighter in side if not fighter.down]


def wound(dice, target, damage):
    past_hp = damage - target.hp
    target.hp = max(target.hp - damage, 0)
    if past_hp > 0:
        target.strength -= past_hp
        target.down = target.strength <= 0 or not saves(dice, target.strength)


def attack(dice, attackers, targets):
    """They spread out, since only the best die counts against each target."""
    blows = [it for it in attackers for _ in range(min(it.targets, len(targets)))]
    for place, target in enumerate(targets):
        best = 0
        for attacker in blows[place :: len(targets)]:
            roll = max(dice.d(attacker.sides) for _ in range(attacker.dice))
            best = max(best, round((roll - target.armor) * attacker.menace))
        wound(dice, target, best)


def shocks(foes):
    """How many times they have had cause to flee."""
    if len(foes) == 1:
        return int(foes[0].hp == 0)
    fallen = len(foes) - len(standing(foes))
    return sum(fallen >= losses for losses in {1, (len(foes) + 1) // 2})


def party_wins(dice, party, foes):
    acting = [hero for hero in party if saves(dice, hero.dexterity)]
    shocks_withstood = 0
    while standing(party):
        attack(dice, acting, standing(foes))
        if not standing(foes):
            return True
        while shocks_withstood < shocks(foes):
            if not saves(dice, max(foe.willpower for foe in standing(foes))):
                return True
            shocks_withstood += 1
        attack(dice, standing(foes), standing(party))
        acting = standing(party)
    return False
