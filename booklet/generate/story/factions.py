"""The people camped in the dungeon, and the prize that they would pay for."""

from collections.abc import Sequence
from dataclasses import dataclass

from booklet.content.catalogue import PRIZE, ROOM, STEP
from booklet.content.rows import CreatureRow, GroupRow
from booklet.content.story_rows import FactionRow
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftLink, DraftRoom
from booklet.generate.story import crowding, features, monsters, rooms, treasure
from booklet.generate.writer import Writer
from booklet.model.contents import Encounter, Item
from booklet.model.story import Faction
from booklet.model.text import FoeRef, ItemRef

ROOMS_FOR_A_PRIZE = 8
WORST_REACTION = 2
PRIZE_WORTH = "2d6"  # silver


@dataclass(frozen=True)
class Camp:
    row: FactionRow
    room: DraftRoom
    spokesman: DraftFeature | None  # the feature through which a prize is offered to them
    faction: Faction


def _at_home_in(context: Context, room: DraftRoom) -> Context:
    return context.with_slots(
        creature=FoeRef(met_in=room.number), creatures=FoeRef(met_in=room.number, many=True)
    )


def speaking_of(context: Context, dice: Dice, row: FactionRow, camps: Sequence[Camp]) -> Context:
    """The context for a faction's text, in which `creature` and `creatures` are its folk."""
    for camp in camps:
        if camp.row is row and not row.scenario:
            return _at_home_in(context, camp.room)
    return monsters.speaking_of(context, monsters.add_creature(context, dice, _folk(context, row)))


def _folk(context: Context, row: FactionRow) -> CreatureRow:
    """Foes are a match for the characters. Villagers stay villagers."""
    return monsters.stronger(context, row.folk) if row.hostile else row.folk


def easiest_to_reach(draft: Draft, places: list[DraftRoom]) -> list[DraftRoom]:
    """People stay where they could have walked to: safely if they can, or else past monsters."""
    held = {room.number for room in draft.rooms if room.is_hostile()}

    def is_safe(link: DraftLink) -> bool:
        return not link.barriers and held.isdisjoint((link.source, link.target))

    safe = {} if draft.entrance in held else draft.distances(usable=is_safe)
    unbarred = draft.distances(usable=lambda link: not link.barriers)
    for reached in (safe, unbarred):
        if within := [room for room in places if room.number in reached]:
            return within
    return places


def _camp_sites(draft: Draft, camps: Sequence[Camp]) -> list[DraftRoom]:
    """Quiet rooms: for choice on a level of their own, short of the deepest, and not closets."""
    quiet = easiest_to_reach(draft, [room for room in rooms.ordinary(draft) if room.is_quiet()])
    camped_on = {camp.room.level for camp in camps}
    apart = [room for room in quiet if room.level not in camped_on] or quiet
    roomy = [room for room in apart if room.level < draft.depth and room.size != "small"]
    return roomy or apart


def _faction(context: Context, row: FactionRow, room: DraftRoom) -> Faction:
    writer = context.writer
    return Faction(
        name=writer.words(row.name),
        wants=writer.words(row.wants),
        room=room.number,
        hostile=row.hostile,
        plan=writer.sentence(row.plan),
        price=writer.sentence(row.price),
        thinks=writer.sentence(row.thinks),
    )


def _move_in(context: Context, dice: Dice, row: FactionRow, room: DraftRoom) -> None:
    folk = _folk(context, row)
    key = monsters.add_creature(context, dice, folk)
    number = row.number
    if row.hostile:
        number = monsters.at_level(context, GroupRow(hd=row.folk.hd, number=number), folk).number
    words = context.writer.words
    encounter = Encounter(
        groups=(monsters.roll_group(context, dice, key, max(dice.roll(number), 1)),),
        doing=words(row.at_home),
        wants=words(row.wants),
        peaceful=not row.hostile,
        reaction=WORST_REACTION if row.hostile else None,
    )
    room.encounters.insert(0, encounter)


def _pitch_camp(context: Context, dice: Dice, places: list[DraftRoom], row: FactionRow) -> Camp:
    assert row.camp  # only a scenario's faction may lack one
    room = crowding.emptiest(dice, places, row.camp)
    context = _at_home_in(context, room)
    spokesman = rooms.insert(context, dice, room, row.camp)
    _move_in(context, dice, row, room)
    return Camp(row, room, spokesman, _faction(context, row, room))


def _fill_written_camp(context: Context, dice: Dice, row: FactionRow) -> Camp:
    """If the dungeon had no space for the camp itself, its folk are met as wanderers."""
    (written,) = [room for room in context.picker.scenario_rows.of(ROOM) if room.faction == row.id]
    room = context.draft.room[context.draft.key_rooms[written.id]]
    context = speaking_of(context, dice, row, ())
    if room.scenario_room is written:
        _move_in(context, dice, row, room)
    return Camp(row, room, None, _faction(context, row, room))


def settle(context: Context, dice: Dice, factions: Sequence[FactionRow]) -> list[Camp]:
    """A camp for each faction that can find a room. One that cannot only wanders."""
    if context.picker.scenario:
        return [_fill_written_camp(context, dice, row) for row in factions]
    camps: list[Camp] = []
    for row in factions:
        if places := _camp_sites(context.draft, camps):
            camps.append(_pitch_camp(context, dice, places, row))
    camps.sort(key=lambda camp: camp.room.number)
    if camps and len(context.draft.room) >= ROOMS_FOR_A_PRIZE:
        _hide_prize(context, dice, camps)
    return camps


def _payment(writer: Writer, offered: Sequence[Item], prize: Item) -> tuple[Item, ...]:
    """It must beat selling the prize in town. A thing with a price of its own has coins added."""
    more = 2 * prize.copper
    pay = []
    for thing in offered:
        if thing.copper and not thing.price:
            pay.append(thing.edited(copper=thing.copper + more, everyday=False))
        elif more:
            pay += [thing, Item(name=writer.phrase("purse"), copper=more)]
        else:
            pay.append(thing)
    return tuple(pay)


def _hide_prize(context: Context, dice: Dice, camps: list[Camp]) -> None:
    """One thing that every camp wants. Selling it to one camp makes an enemy of the other."""
    draft, writer = context.draft, context.writer
    camp_rooms = [camp.room.number for camp in camps]
    prize = draft.identify(treasure.curio(context, dice, PRIZE, dice.roll(PRIZE_WORTH)), "coveted")
    elsewhere = [room for room in draft.rooms if room.number not in camp_rooms]
    holder = crowding.best_hiding_room(dice, elsewhere)
    if len(camps) > 1:
        sort, offer_id, note_id = "rivalry", "bargain-rivals", "wanted-by-two"
    else:
        sort, offer_id, note_id = "bargain", "bargain", "wanted-by-one"
    flag = draft.add_thread(sort, treasure.reference_to(prize), [holder.number, *camp_rooms])

    for camp, rival in zip(camps, reversed(camps), strict=True):
        bargaining = context.with_slots(
            thing=ItemRef(item=prize.id, definite=True),
            motive=_at_home_in(context, camp.room).writer.sentence(camp.row.motive),
            rivals=rival.faction.name,
        )
        row = context.picker.library.row(STEP, offer_id)
        offer = features.feature(bargaining, dice, row, camp.room.level)
        assert camp.spokesman
        camp.spokesman.add_step(
            offer.edited(needs=flag, items=_payment(writer, offer.items, prize))
        )

    note = writer.note(note_id, *camp_rooms, thing=camps[0].faction.name)
    rooms.hide(context, holder, prize, flag, note)
