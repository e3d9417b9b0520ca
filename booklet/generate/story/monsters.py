"""Monsters as they are met: counted, with hit points rolled and something to be doing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from booklet.content import creatures
from booklet.content.catalogue import BADASS, CREATURE, FACTION
from booklet.content.rows import CreatureRow, GroupRow, Row, Stats
from booklet.dice import Dice
from booklet.generate import challenge
from booklet.generate.context import Context
from booklet.generate.draft import unused
from booklet.generate.story import lore
from booklet.generate.writer import OMIT, Writer
from booklet.model import artwork
from booklet.model.contents import HIT_DIE, MOST_HD, Creature, Encounter, Group, Trait
from booklet.model.english import plural
from booklet.model.story import SIGNATURE
from booklet.model.text import NO_TEXT, CreatureRef, Text

STRONGEST_USUAL = 5  # HD; a user's creature with more is met where one with this many would be
# A few kinds that recur make a place where things live, and many kinds make a zoo.
KINDS_OF_1_HD = 3
KINDS_OF_EACH_OTHER_HD = 1
_LEADING_DICE = re.compile(r"(?P<count>\d*)d(?P<sides>\d+)")
_SHARED_NUMBERS = {"defence", "move", "morale", "mind", "undead", "alignment", "specials"}
_ROW_NUMBERS = {
    "hd",
    "extra_hp",
    "hit_die",
    "extra_attack",
    "magic_dice",
    "menace",
    "damage_assumed",
    "outlaw",
}


def speaking_of(context: Context, key: str) -> Context:
    """The context for text about a creature, which it names as `creature` or `creatures`."""
    return context.with_slots(
        creature=CreatureRef(creature=key), creatures=CreatureRef(creature=key, many=True)
    )


def shared_fields(context: Context, writer: Writer, row: Stats) -> dict[str, Any]:
    """What an ordinary creature and a signature monster both take from their rows."""
    fields = row.model_dump(include=_SHARED_NUMBERS)
    fields["attack"] = row.attack.edited(name=writer.plain_words(row.attack.name))
    is_own = isinstance(row, Row) and context.picker.library.is_own(row)
    fields["damage_given"] = row.damage_given or is_own
    fields["label"] = writer.plain_words(row.label)
    fields["leak"] = writer.words(row.leak)
    return fields


def picture_of(row: Stats) -> artwork.Artwork | None:
    return row.artwork or artwork.named(row.picture, artwork.OF_CREATURES)


def add_creature(context: Context, dice: Dice, row: CreatureRow) -> str:
    """Put a creature in the bestiary if it is not there, and return its key.

    Creatures of one name have a key each if their stats differ.
    """
    draft = context.draft
    name = row.id or row.name
    identity = (name, row.hd, row.extra_hp, row.hit_die, row.defence, row.attack, row.morale)
    if identity in draft.keys:
        return draft.keys[identity]
    key = draft.keys[identity] = unused(name, draft.bestiary)

    brought = [lore.pick(context, dice, "spell", spell) for spell in row.spells]
    if row.inflicts:
        brought.append(lore.pick(context, dice, row.inflicts))
    writer = speaking_of(context, key).writer
    is_irregular = row.plural not in ("", plural(row.name))
    draft.bestiary[key] = Creature(
        name=writer.words(row.name),
        plural=writer.plain_words(row.plural) if is_irregular else "",
        unique=row.is_one_of_a_kind,
        looks=writer.sentence(row.looks, OMIT),
        trick=writer.sentence(row.trick, row.brief),
        bargain=row.bargain,
        lore=tuple(brought),
        **shared_fields(context, writer, row),
        **row.model_dump(include=_ROW_NUMBERS),
    ).pictured(picture_of(row))
    return key


def roll_trait(context: Context, dice: Dice) -> Trait:
    row = context.picker.roll_own_first(BADASS, dice)
    brought = (lore.pick(context, dice, row.lore),) if row.lore else ()
    return Trait(name=row.name, text=context.writer.sentence(row.text, row.brief), lore=brought)


def roll_group(context: Context, dice: Dice, key: str, number: int, note: Text = NO_TEXT) -> Group:
    """Hit points run from most to least."""
    creature = context.draft.bestiary[key]
    hp = sorted((creature.hit_points(dice) for _ in range(number)), reverse=True)
    return Group(creature=key, hp=tuple(hp), note=note)


def _group_of(context: Context, dice: Dice, row: CreatureRow, number: int, note: str = "") -> Group:
    """A badass has a trait for rolling full hit points, so traits go to the first members."""
    key = add_creature(context, dice, row)
    group = roll_group(context, dice, key, number, speaking_of(context, key).writer.words(note))
    if not row.may_be_badass or row.hd != 1 or row.extra_hp:
        return group
    traits = [roll_trait(context, dice) for _ in range(group.hp.count(HIT_DIE))]
    return group.edited(traits=tuple(sorted(traits, key=lambda trait: trait.name)))


def one_of(context: Context, dice: Dice, row: CreatureRow) -> Group:
    """For when the dice gave nobody at all."""
    return _group_of(context, dice, row, 1)


def _of_scenario(context: Context, id: str) -> CreatureRow | None:
    """One of the scenario's creatures, or else the folk of its faction of that id."""
    rows = context.picker.scenario_rows
    faction = rows.with_id(FACTION, id)
    return rows.with_id(CREATURE, id) or (faction.abroad if faction else None)


def as_written(context: Context, row: GroupRow) -> CreatureRow:
    """The creature that a group names, for new characters."""
    if ours := _of_scenario(context, row.creature):
        return creatures.with_given_stats(ours, row)
    return creatures.named_by(context.picker.library, row)


def creature_for(context: Context, dice: Dice, row: GroupRow) -> CreatureRow:
    """The creature that a group names, or else a native of its HD, made fit for the level."""
    if not (row.creature or row.name):
        return native(context, dice, row.hd or 1)
    library = context.picker.library
    creature = as_written(context, row)
    if not _of_scenario(context, row.creature):
        context = context.for_row(creatures.known(library, row) or creature)
    if row.number.isdigit() and int(row.number) > 1:
        level = challenge.for_fixed_group(context.challenge, creature.hd)
        context = replace(context, challenge=level)
    return stronger(context, creature)


def stronger(context: Context, row: CreatureRow) -> CreatureRow:
    """The nearest of its kin to the HD that the level calls for, or else itself with those HD."""
    if not (context.challenge.more_hd and row.follows_level):
        return row
    hd = min(row.hd + context.challenge.more_hd, MOST_HD)
    kin = [other for other in context.picker.library.rows(CREATURE) if other.kin == row.id]
    if row.id and kin and not row.scenario:
        return context.picker.take(CREATURE, min(kin, key=lambda other: abs(other.hd - hd)))
    return row.edited(hd=hd, attack=challenge.harder_attack(row, context.challenge))


def share_of(context: Context, rows: Sequence[GroupRow], kinds: Sequence[CreatureRow]) -> float:
    """How many of these kinds stand in for each member of the groups as they were written."""
    if context.challenge.might == 1 or not all(kind.follows_level for kind in kinds):
        return 1
    usual_hd = 0
    for row in rows:
        if row.creature or row.name:
            usual_hd += as_written(context, row).hd
        else:
            usual_hd += row.hd or 1
    return challenge.share_of(context.challenge, usual_hd, sum(kind.hd for kind in kinds))


def at_level(context: Context, row: GroupRow, creature: CreatureRow) -> GroupRow:
    """The group, with the number of `creature` that suits the characters' level."""
    share = share_of(context, [row], [creature])
    return row.edited(number=challenge.scaled_number(row.number, share))


def _number_and_note(dice: Dice, row: GroupRow) -> tuple[int, str]:
    note = row.note
    if row.on_top_face and (first := _LEADING_DICE.match(row.number)):
        sides = int(first["sides"])
        faces = [dice.d(sides) for _ in range(int(first["count"] or 1))]
        number = sum(faces) + dice.roll("0" + row.number[first.end() :])
        if sides in faces:
            note = row.on_top_face
    else:
        number = dice.roll(row.number)
    if number == 1 and row.note_for_one:
        note = row.note_for_one
    return number, note


def groups(context: Context, dice: Dice, row: GroupRow, creature: CreatureRow) -> list[Group]:
    """None if the dice give nobody, and two if half of them are of another kind."""
    number, note = _number_and_note(dice, at_level(context, row, creature))
    others = (number + 1) // 2 if row.half else 0
    rolled = []
    if number - others > 0:
        rolled.append(_group_of(context, dice, creature, number - others, note))
    if others > 0:
        other_kind = creature_for(context, dice, GroupRow(creature=row.half))
        rolled.append(_group_of(context, dice, other_kind, others))
    return rolled


def with_behaviour(
    context: Context, leader: CreatureRow, met: Sequence[Group], doing: str = "", wants: str = ""
) -> Encounter:
    """An encounter with `met`, who are doing and wanting what `leader` might unless it is given."""
    writer = speaking_of(context, met[0].creature).writer
    decks = context.picker.decks
    return Encounter(
        groups=tuple(met),
        doing=writer.words(doing or decks.in_turn(leader.doing)),
        wants=writer.words(wants or decks.in_turn(leader.wants)),
    )


def encounter(
    context: Context, dice: Dice, rows: Sequence[GroupRow], doing: str = "", wants: str = ""
) -> Encounter:
    """The groups that a row lists. There is always at least one of the first."""
    kinds = [creature_for(context, dice, row) for row in rows]
    met = []
    for row, creature in zip(rows, kinds, strict=True):
        met += groups(context, dice, row, creature)
    leader = kinds[0]
    return with_behaviour(context, leader, met or [one_of(context, dice, leader)], doing, wants)


def number_appearing(context: Context, row: CreatureRow, danger: int) -> str:
    """As dice. `danger` is 1 to 3, and is usually the dungeon's level."""
    if row.number and context.picker.library.is_own(row):
        return row.number
    usual_hd = row.hd
    if row.follows_level:  # it stands in for one of fewer HD
        usual_hd = max(row.hd - context.challenge.more_hd, 1)
    by_hd = {1: f"{danger}d4", 2: "1d2"}
    usual = GroupRow(hd=usual_hd, number=row.number or by_hd.get(usual_hd, "1"))
    return at_level(context, usual, row).number


def band(context: Context, dice: Dice, row: CreatureRow, danger: int) -> Encounter:
    """As many of one creature as usually appear."""
    number = max(dice.roll(number_appearing(context, row, danger)), 1)
    return with_behaviour(context, row, [_group_of(context, dice, row, number)])


def _nearest_hd(context: Context, rows: Sequence[CreatureRow], hd: int) -> int:
    """A user's creature is taken if it is within 1 HD of what is wanted at this level or a lower.

    It is never made stronger, so a weak one comes in greater numbers.
    """
    more_hd = context.challenge.more_hd

    def is_close(other: int) -> bool:
        if abs(other - hd) <= 1:
            return True
        return hd - more_hd - 1 <= min(other, STRONGEST_USUAL + more_hd) <= hd + 1

    own = [row.hd for row in rows if context.picker.library.is_own(row) and is_close(row.hd)]
    choices = own or [row.hd for row in rows]
    return min(choices, key=lambda other: (abs(other - hd), other), default=hd)


def _native_of_scenario(context: Context, dice: Dice, hd: int) -> CreatureRow | None:
    """The strongest that has no more HD, unless the user has brought creatures of their own."""
    picker = context.picker
    if picker.library.has_own(CREATURE):
        return None
    rows = [row for row in picker.scenario_rows.of(CREATURE) if row.roams]
    rows += [row.abroad for row in picker.scenario_rows.of(FACTION) if row.hostile]
    rows = [row for row in rows if row.hd <= hd]
    if not rows:
        return None
    strongest = max(row.hd for row in rows)
    row = dice.choice([row for row in rows if row.hd == strongest])
    return stronger(context, row)


def native(
    context: Context, dice: Dice, hd: int, themes: frozenset[str] = frozenset()
) -> CreatureRow:
    """A creature that suits the dungeon and any `themes`, with as near that many HD as any.

    `hd` is for new characters, and more are added for those of a higher level.
    """
    if ours := _native_of_scenario(context, dice, hd):
        return ours
    picker = context.picker
    monster_words = context.draft.bestiary[SIGNATURE].name.prose.lower().split()

    def fits(row: CreatureRow) -> bool:
        if not row.roams or (row.scenario and picker.library.has_own(CREATURE)):
            return False
        if picker.library.is_own(row):
            return True
        if row.name.rpartition(" ")[2] in monster_words:  # a second sow would be taken for her
            return False
        return not themes or not themes.isdisjoint(row.needs)

    rows = [row for row in picker.suited(CREATURE) if fits(row)]
    if themes and not rows:
        return native(context, dice, hd)
    nearest = _nearest_hd(context, rows, hd + context.challenge.more_hd)
    settled = [row for row in picker.picked_among(CREATURE, rows) if row.hd == nearest]
    is_weakest = nearest <= 1 + context.challenge.more_hd
    if len(settled) >= (KINDS_OF_1_HD if is_weakest else KINDS_OF_EACH_OTHER_HD):
        return dice.choice(settled)
    return picker.deal(CREATURE, lambda row: row.hd == nearest and fits(row))
