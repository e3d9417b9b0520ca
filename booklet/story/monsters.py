"""Monsters as they are met: counted, with hit points rolled and something to be doing."""

from collections.abc import Sequence

from booklet.dice import parse
from booklet.model.contents import HIT_DIE, Attack, Creature, Group, Meeting, Trait
from booklet.story.teller import Teller
from booklet.tables.catalogue import BADASS, CREATURE
from booklet.tables.rows import CreatureRow, GroupRow, Stats

BADASS_KINDS = ("skeleton", "zombie")


def stats(teller: Teller, row: Stats) -> dict[str, object]:
    attack = Attack(name=teller.name(row.attack.name), damage=row.attack.damage, times=row.attack.times)
    return {
        "defence": row.defence,
        "attack": attack,
        "move": row.move,
        "morale": row.morale,
        "mind": row.mind,
    }


def enlist(teller: Teller, row: CreatureRow, **changes: object) -> str:
    """Put a creature in this dungeon's bestiary, and return its key there."""
    key = row.id or row.name
    if key not in teller.bestiary:
        lore = [teller.pick_lore("spell", spell) for spell in row.spells]
        lore += [teller.pick_lore(row.inflicts)] if row.inflicts else []
        teller.bestiary[key] = Creature.model_validate(
            stats(teller, row)
            | row.model_dump(include={"hd", "extra_hp", "extra_attack", "magic_dice", "menace", "undead", "outlaw"})
            | {name: teller.name(getattr(row, name)) for name in ("name", "plural", "label")}
            | {"looks": teller.say(row.looks, ""), "trick": teller.say(row.trick, row.brief), "lore": lore}
            | changes
        )
    return key


def trait(teller: Teller) -> Trait:
    row = teller.library.roll(BADASS, teller.dice)
    lore = (teller.pick_lore(row.lore),) if row.lore else ()
    return Trait(name=row.name, text=teller.say(row.text, row.brief), lore=lore)


def group(teller: Teller, key: str, number: int, note: str = "") -> Group:
    """Hit points run from most to least, and traits belong to the first members in turn."""
    creature = teller.bestiary[key]
    hp = [teller.dice.roll(f"{creature.hd}d{HIT_DIE}") + creature.extra_hp for _ in range(number)]
    may_be_badass = creature.hd == 1 and not creature.extra_hp and any(kind in key for kind in BADASS_KINDS)
    traits = tuple(trait(teller) for points in hp if may_be_badass and points == HIT_DIE)
    return Group(creature=key, hp=tuple(sorted(hp, reverse=True)), note=teller.name(note), traits=traits)


def groups(teller: Teller, row: GroupRow) -> list[Group]:
    number, note = teller.dice.roll(row.number), row.note
    if row.on_top_face:
        ((_, ((count, sides),)),) = parse(row.number)
        faces = [teller.dice.d(sides) for _ in range(count)]
        number, note = sum(faces), row.on_top_face if sides in faces else note
    others = (number + 1) // 2 if row.half else 0
    return [
        group(teller, enlist(teller, teller.library.row(CREATURE, id)), count, said)
        for id, count, said in ((row.creature, number - others, note), (row.half, others, ""))
        if count > 0
    ]


def busy(teller: Teller, row: CreatureRow, met: Sequence[Group], doing: str = "", wants: str = "") -> Meeting:
    """A meeting with `met`, doing and wanting what `row` might unless told otherwise."""
    return Meeting(
        groups=tuple(met),
        doing=teller.name(doing or teller.decks.in_turn(row.doing)),
        wants=teller.name(wants or teller.decks.in_turn(row.wants)),
    )


def meeting(teller: Teller, rows: Sequence[GroupRow], doing: str = "", wants: str = "") -> Meeting:
    met = [each for row in rows for each in groups(teller, row)]
    return busy(teller, teller.library.row(CREATURE, met[0].creature), met, doing, wants)


def number_appearing(hd: int, level: int) -> str:
    return {1: f"{level}d4", 2: "1d2"}.get(hd, "1")


def band(teller: Teller, row: CreatureRow, level: int) -> Meeting:
    number = teller.dice.roll(number_appearing(row.hd, level))
    return busy(teller, row, [group(teller, enlist(teller, row), number)])


def native(teller: Teller, hd: int) -> CreatureRow:
    """A creature of this dungeon's theme or function, with as near that many HD as there is."""
    suited = [row.hd for row in teller.library.rows(CREATURE) if row.roams and row.suits(teller.tags)]
    nearest = min(suited, key=lambda other: abs(other - hd), default=hd)
    return teller.deal(CREATURE, lambda row: row.roams and row.hd == nearest)
