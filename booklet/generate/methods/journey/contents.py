"""Stocking a journey: a landmark for each place, and monsters where its row allows them."""

from booklet.content.catalogue import FUNCTION
from booklet.content.rows import RoomRow
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.methods import prime, rosters, stocking
from booklet.generate.methods.method import Pins, Stocked
from booklet.generate.picker import Picker
from booklet.generate.story import casting, monsters, scenario_rooms, treasure
from booklet.generate.story.causes import begin_story

TOWNS = ("town", "city")
SETTLED = (*TOWNS, "farmland", "waystation")
PLAIN_ICON = "land-meadow"
PLACES_FOR_THE_LAIR = 4  # it is in one of the farthest few
# The counter stands for depth: so many points of it count as a level.
COUNTER_A_DANGER = 4
COUNTER_A_WORTH = 2
NATIVE_HD = (1, 1, 2, 3)


def _stock_place(context: Context, dice: Dice, room: DraftRoom) -> tuple[str, str]:
    """Returns the place's sort of country, and its own picture if it has one."""
    row = room.counter_row
    assert row
    danger = 1 + room.counter // COUNTER_A_DANGER
    worth = 1 + room.counter // COUNTER_A_WORTH
    landmark: RoomRow
    if room.scenario_room:
        room.worth = worth
        landmark = room.scenario_room
        scenario_rooms.build(context, dice, room, danger)
    else:
        landmark = stocking.give_landmark(context, dice, room, room.result)
    is_taken = room.encounters or room.number in context.draft.key_rooms.values()
    if row.hd and dice.chance(row.monsters_in_6, 6) and not is_taken:
        creature = monsters.native(context, dice, dice.roll(row.hd))
        stocking.place_monsters(context, dice, room, creature, danger)
        silver = worth * dice.roll(treasure.ORDINARY_WORTH)
        stocking.place_treasure(context, dice, room, silver)
    icon = landmark.props[0] if landmark.props else PLAIN_ICON
    return icon, landmark.picture


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    context, causes = begin_story(
        draft, picker, dice, kind="journey", function="country", pins=pins
    )
    if picker.scenario:
        far = sorted(draft.farthest_first(1), key=lambda room: room.holds in TOWNS)
        casting.choose_heart(draft, picker, far)
    for room in draft.rooms:
        room.result = "gentle" if room.holds == "sight" else room.holds
    casting.cast(context, dice.stream("casting"))
    treasury = picker.library.row(FUNCTION, "treasury")  # a prize is priced as its hoard is
    prime.promise_kept(context, dice.stream("prime"), causes, treasury, level=1)
    for room in draft.rooms:
        icon, picture = _stock_place(context, dice.stream("room", room.number), room)
        draft.mark_on_chart(room, mark=icon, picture=picture)
    remote = remoteness.far_rooms(draft)
    far = [it for it in draft.farthest_first(1) if it.number in remote][:PLACES_FOR_THE_LAIR]
    wildest = min(far, key=lambda room: (room.holds in SETTLED, not room.is_quiet()))
    draft.lair = draft.lair or wildest.number

    roster_dice = dice.stream("roster")
    natives = [monsters.native(context, roster_dice, hd) for hd in NATIVE_HD]
    roster = rosters.roster_of_natives(context, roster_dice, causes, {1: natives}, danger={1: 1})
    return Stocked(context, causes, roster)
