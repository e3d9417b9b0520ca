"""What is in a sarcophagus: its state, two disturbances, and what those add up to."""

from dataclasses import dataclass

from booklet.content.catalogue import (
    COMMON_TREASURE,
    DISTURBANCE,
    FOUNDERS_TOMB,
    GRAVE_TREASURE,
    INHABITANT,
    MIX_UP,
    PHRASE,
)
from booklet.content.library import Library
from booklet.content.method_rows import Disturbance, RoomCode, TrapKind
from booklet.content.rows import Workings
from booklet.content.story_rows import Prime
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftFeature, DraftLink, DraftRoom
from booklet.generate.methods import prime
from booklet.generate.methods.crypt import ways
from booklet.generate.story import features, locks, monsters, rooms, treasure
from booklet.generate.writer import OMIT
from booklet.model.contents import Encounter, Feature, Group, Item, Trait, Trap
from booklet.model.dungeon import Barrier
from booklet.model.text import NO_TEXT, Text

HP_A_MARK = 5
USUAL_LOOT = 1


@dataclass(frozen=True)
class Contents:
    disturbances: tuple[Disturbance, ...]
    marks: int  # one means an inhabitant, and each further one makes it worse
    loot: int  # rolls for treasure


def roll_contents(library: Library, dice: Dice, state: RoomCode) -> Contents:
    """`state` is the room's code, to which two different disturbances are added."""
    two = tuple(dice.shuffled(library.rows(DISTURBANCE))[:2])
    marks = state.marks + sum(each.marks for each in two)
    loot = USUAL_LOOT + state.loot + sum(each.loot for each in two)
    return Contents(two, marks, max(loot, 0))


def _made_worse(context: Context, dice: Dice, chief: Group, contents: Contents) -> Group:
    """Each mark after the first makes it tougher or stranger."""
    hp = chief.hp[0]
    traits: dict[str, Trait] = {}
    for _ in range(contents.marks - 1):
        trait = monsters.roll_trait(context, dice) if dice.chance(1, 2) else None
        if trait and trait.name not in traits:
            traits[trait.name] = trait
        else:
            hp += HP_A_MARK
    notes = [chief.note, *(context.writer.words(each.note) for each in contents.disturbances)]
    return chief.edited(hp=(hp,), traits=tuple(traits.values()), note=Text.run_on(notes, "; "))


def _inhabitant(
    context: Context, dice: Dice, floor: int, state: RoomCode, contents: Contents
) -> Encounter:
    picker = context.picker
    total = min(dice.d(6) + floor, max(int(row.id) for row in picker.library.rows(INHABITANT)))
    row = picker.take(INHABITANT, picker.library.row(INHABITANT, str(total)))
    encounter = monsters.encounter(context.for_row(row), dice, row.meets)
    chief, *followers = encounter.groups
    encounter = encounter.edited(groups=(_made_worse(context, dice, chief, contents), *followers))
    if state.marks and state.opening:
        return encounter
    # The dice know nothing of the epitaph, so the difference needs a reason.
    return encounter.edited(twist=context.writer.sentence(picker.deal(MIX_UP).text, OMIT))


def _with_stairs_inside(context: Context, room: DraftRoom, opening: Feature) -> Feature:
    writer = context.writer
    below = context.draft.level[room.level + 1].arrival
    if ways.is_too_short(context.draft, DraftLink(room.number, below)):
        return opening
    flag = f"opened-{room.number}"
    link = context.draft.join(room.number, below, "stairs")
    link.secret = True
    name = writer.plain_phrase("under-the-lid")
    link.barriers.append(Barrier(kind="lever", name=name, room=room.number, flag=flag))
    opening = opening.edited(hides=writer.phrase("lid-stairs")).granting(flag)
    return opening.with_note(writer.note("leads-down", below))


def _locked(context: Context, dice: Dice, room: DraftRoom, opening: Feature) -> Feature:
    """The key is on a lower floor; on the last floor, in another room of it."""
    draft, writer = context.draft, context.writer
    lower = [other for other in draft.rooms if other.level > room.level]
    places = lower or [other for other in draft.on_level(room.level) if other is not room]
    note = writer.note("opens-coffin", room.number)
    flag, _key_room = locks.hide_key(context, dice, places, room.number, note)
    return opening.edited(needs=flag, forced=writer.phrase("lid-forced"))


def _trap_the_lid(context: Context, dice: Dice, room: DraftRoom) -> Trap:
    """The trap, whose tell is added to the room's look."""
    picker, writer = context.picker, context.writer
    row, name, sprung, harm = features.roll_bare_trap(context, dice)
    if isinstance(harm, TrapKind) and harm.lids:
        room.additions.insert(0, writer.sentence(picker.decks.in_turn(harm.lids)))
    else:
        room.additions.insert(0, writer.phrase("lid-tell"))
    room.spare = None

    disarm = picker.library.row(PHRASE, "lid-disarm")
    trigger = picker.library.row(PHRASE, "lid-trigger").text
    workings = Workings(trigger=trigger, sprung=sprung, disarm=disarm.text, brief=disarm.brief)
    trap = features.trap(context.for_row(row), dice, name, workings, harm, room.level)
    if harm.target == "everyone":
        return trap
    return trap.edited(target=writer.plain_phrase("opener"))


def _opening(
    context: Context, dice: Dice, room: DraftRoom, state: RoomCode, contents: Contents
) -> Feature:
    """The step of lifting the lid, before any disturbance but an inhabitant."""
    writer = context.writer
    table = COMMON_TREASURE if state.looted else GRAVE_TREASURE
    items: list[Item] = []
    for _ in range(contents.loot):
        items += treasure.loot(context, dice, table, room.level)
    bones = NO_TEXT
    if not contents.marks:
        bones = writer.phrase("lid-rich" if items else "lid-bare")
    # What the state says happens first is worth its words in brief only if it has an effect.
    first = writer.sentence(state.opening, None if state.effects else OMIT)
    opening = Feature(
        action=writer.phrase("lid-open"),
        found=first or bones,
        hides=bones if first and not items else NO_TEXT,
        effects=features.effects(context, dice, state.effects),
        items=tuple(items),
    )
    if not contents.marks:
        return opening
    return opening.edited(encounter=_inhabitant(context, dice, room.level, state, contents))


def fill(
    context: Context, dice: Dice, room: DraftRoom, sarcophagus: DraftFeature, state: RoomCode
) -> None:
    """Give the sarcophagus its one step, which is to open it."""
    contents = roll_contents(context.picker.library, dice, state)
    opening = _opening(context, dice, room, state, contents)
    outside = [sarcophagus.feature.found]
    for disturbance in contents.disturbances:
        context.picker.take(DISTURBANCE, disturbance)
        if not state.locked:
            outside.append(context.writer.sentence(disturbance.outside, OMIT))
        if disturbance.stairs and room.level < context.draft.depth:
            opening = _with_stairs_inside(context, room, opening)
        if disturbance.trapped:
            opening = opening.edited(trap=_trap_the_lid(context, dice, room))
    if state.locked:
        opening = _locked(context, dice, room, opening)
    sarcophagus.change(found=Text.joined(*outside), then=(opening,))


def finery_of(context: Context, dice: Dice, kept: Prime) -> Item:
    """What was buried with the one whose tomb it is."""
    copper = context.draft.depth * dice.roll(treasure.ORDINARY_WORTH) * treasure.SILVER
    return prime.prize_of(context, kept, copper)


def lay_founder(context: Context, dice: Dice, kept: Prime, finery: Item) -> None:
    """A crypt is somebody's tomb, even with no scenario to give them a room. It is in the lair."""
    writer = context.writer
    room = context.draft.room[context.draft.lair]
    row = rooms.deal_insert(context.picker, room, FOUNDERS_TOMB)
    tomb = rooms.insert(context, dice, room, row, FOUNDERS_TOMB)
    sleeper = writer.words("{{ prime }}")
    opening = Feature(
        action=writer.phrase("founder-open", thing=sleeper),
        found=writer.sentence(kept.whole, OMIT, prize=treasure.reference_to(finery)),
        items=(finery,),
    )
    tomb.change(found=tomb.feature.found.with_brief(sleeper), then=(opening,))
