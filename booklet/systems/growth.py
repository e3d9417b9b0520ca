"""The signature monster is sized to the game and the party, so that its fight is never fair.

It starts from the usual numbers that its row and the dungeon's depth gave it. While the fight is
fair it gains hit dice, and an attack for every few, so that the fight gets more dangerous faster
than it gets longer. If the fight is one to run from, it loses a few hit dice instead.
"""

import math
from collections.abc import Iterator

from booklet.model.contents import MOST_ATTACKS, MOST_HD, MOST_HP, Creature, Encounter, Group
from booklet.model.dungeon import Dungeon
from booklet.model.story import SIGNATURE, Growth
from booklet.model.text import digest
from booklet.systems.system import Mark, System

HD_AN_ATTACK = 3  # it gains an attack after each run of so many hit dice
HD_BEFORE_THE_FIRST = 2
LEAST_SHARE_OF_HD = 2 / 3  # that it keeps, however weak the party
_NUMBERS = {"hd", "extra_hp", "hit_die", "extra_attack", "defence", "morale", "menace"}

Size = tuple[int, int]  # hit dice and attacks


def checksum_of(creature: Creature, hp: tuple[int, ...]) -> str:
    """Of all that decides a fight. A new name leaves it as it was."""
    numbers = creature.model_dump_json(include=_NUMBERS)
    return digest(f"{numbers} {creature.attack.times} {creature.attack.damage} {hp}")


def _larger(growth: Growth) -> Iterator[Size]:
    """From the usual size up."""
    attacks = growth.usual_attacks
    for gained, hd in enumerate(range(growth.usual_hd, MOST_HD + 1)):
        yield hd, attacks
        if gained % HD_AN_ATTACK == HD_BEFORE_THE_FIRST and attacks < MOST_ATTACKS:
            attacks += 1
            yield hd, attacks


def _smaller(growth: Growth) -> Iterator[Size]:
    """From just under the usual size down."""
    least = math.ceil(growth.usual_hd * LEAST_SHARE_OF_HD)
    for hd in reversed(range(least, growth.usual_hd)):
        yield hd, growth.usual_attacks


def _numbers_at(saved: Creature, growth: Growth, size: Size) -> tuple[Creature, tuple[int, ...]]:
    """Its entry in the bestiary, and its hit points."""
    hd, attacks = size
    hp = min(round(growth.usual_hp * hd / growth.usual_hd), MOST_HP)
    return saved.edited(hd=hd, attack=saved.attack.edited(times=attacks)), (hp,)


def _with_hp(encounter: Encounter, hp: tuple[int, ...]) -> Encounter:
    groups = [it.edited(hp=hp) if it.creature == SIGNATURE else it for it in encounter.groups]
    return encounter.edited(groups=tuple(groups))


def _size_for(dungeon: Dungeon, system: System, growth: Growth, fight: Encounter) -> Size:
    def mark_at(size: Size) -> Mark:
        creature, hp = _numbers_at(dungeon.bestiary[SIGNATURE], growth, size)
        return system.threat(_with_hp(fight, hp), dungeon.bestiary | {SIGNATURE: creature})

    for size in _larger(growth):
        if mark_at(size) != "fair":
            break
    if size != (growth.usual_hd, growth.usual_attacks):
        return size
    for smaller in _smaller(growth):
        if mark_at(size) != "run" or mark_at(smaller) == "fair":
            break
        size = smaller
    return size


def grown_for(dungeon: Dungeon, system: System) -> Dungeon:
    """With its signature monster sized, counting any company in the lair, unless it is edited."""
    growth = dungeon.signature.growth
    if not growth:
        return dungeon
    saved = dungeon.bestiary[SIGNATURE]
    lair = dungeon.room[dungeon.signature.lair]
    groups: list[Group] = []
    for encounter in lair.encounters:
        groups += encounter.for_party(system.outing.party).groups
    saved_hp = next((it.hp for it in groups if it.creature == SIGNATURE), ())
    if growth.checksum != checksum_of(saved, saved_hp):
        return dungeon

    size = _size_for(dungeon, system, growth, Encounter(groups=tuple(groups)))
    creature, hp = _numbers_at(saved, growth, size)
    lair = lair.edited(encounters=tuple(_with_hp(it, hp) for it in lair.encounters))
    growth = growth.edited(checksum=checksum_of(creature, hp))
    return dungeon.edited(
        bestiary=dungeon.bestiary | {SIGNATURE: creature},
        rooms=tuple(lair if room.number == lair.number else room for room in dungeon.rooms),
        signature=dungeon.signature.edited(growth=growth),
    )
