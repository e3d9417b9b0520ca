"""The gauntlet: a list of encounters, met in the order that a die and the Success Total give."""

from collections.abc import Sequence
from itertools import pairwise

from booklet.content.catalogue import ENCOUNTER, GAUNTLET
from booklet.content.library import Library
from booklet.content.rows import EncounterRow, GroupRow
from booklet.dice import Dice
from booklet.errors import UserError
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.methods import forces, prime, rosters, stocking
from booklet.generate.methods.method import Pins, Stocked
from booklet.generate.picker import Picker
from booklet.generate.story import casting, rooms, scenario_rooms, treasure
from booklet.generate.story.causes import begin_story
from booklet.model.chart import Ladder

REAL_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
USUAL_LENGTH = "1d5+7"
MOST_ENCOUNTERS = 100
ROOMS_WITH_NO_PRIME = 2  # the way in and the lair come first
RISE_IN_WORTH = 3  # the last encounter's treasure is worth as much as one this many levels down


def roll_ladder(pins: Pins, length: int) -> Ladder:
    """With a rising roll the die has at least half as many sides as there are encounters."""
    rises = pins.get("roll", "rising") == "rising"
    least = (length + 1) // 2 if rises else length
    usual = next((sides for sides in REAL_DICE if least <= sides <= length), length)
    die = int(pins.get("die", usual))
    if not least <= die <= length:
        wanted = f"{least} to {length} sides"
        if not rises:
            wanted = f"{length} sides, or the last could never come up"
        raise UserError(f"--die {die} does not suit {length} encounters. It needs {wanted}.")
    return Ladder(die=die, rises=rises, replays=pins.get("repeat") == "again")


def _length_of_own(encounters: int, pins: Pins) -> int:
    if encounters == 1:
        raise UserError(
            "There is only one encounter, and a gauntlet needs at least 2. Add another."
        )
    if encounters > MOST_ENCOUNTERS:
        raise UserError(
            f"There are {encounters} encounters, and a gauntlet can have {MOST_ENCOUNTERS} at "
            "most. Take some out, or split them between two files."
        )
    if "length" in pins:
        raise UserError(
            f"Your {encounters} encounters set the gauntlet's length. Leave out --length."
        )
    return encounters


def _roll_length(dice: Dice, pins: Pins) -> int:
    """Long enough for the die, if that is pinned."""
    rolled = dice.roll(USUAL_LENGTH)
    if "length" in pins:
        return int(pins["length"])
    if "die" not in pins:
        return rolled
    if pins.get("roll") == "flat":
        return int(pins["die"])
    return max(rolled, int(pins["die"]))


def lay_out(library: Library, dice: Dice, pins: Pins) -> Draft:
    own = library.rows(ENCOUNTER)
    length = _length_of_own(len(own), pins) if own else _roll_length(dice, pins)
    draft = Draft(ladder=roll_ladder(pins, length))
    # These links are not saved. They only tell the story what is near and what is far.
    for source, target in pairwise(draft.add_rooms(length, 1)):
        draft.join(source, target, "path")
    return draft


def _usual_pattern(library: Library, length: int) -> list[EncounterRow]:
    """Stretched or cut to length, and always ending on its boss."""
    *stages, boss = library.rows(GAUNTLET)
    before_boss = length - 1
    return [*(stages[n * len(stages) // before_boss] for n in range(before_boss)), boss]


def _stock_name(room: DraftRoom, row: EncounterRow, lair: int) -> str:
    if room.number == lair:
        return "boss"
    if row.meets:
        return "monster"
    return "trap" if row.trap else "empty"


def _cast(context: Context, dice: Dice, rows: Sequence[EncounterRow]) -> None:
    for room, row in zip(context.draft.rooms, rows, strict=True):
        room.stock = _stock_name(room, row, context.draft.lair)
        room.result = "lair" if room.stock == "boss" else room.stock
        if room.result == "empty" and row.treasure:
            room.result = "treasure"
        # A force's numbers are reckoned for monsters of its own HD.
        hd = max((group.hd or 1 for group in row.meets), default=1)
        room.foes_hd = range(max(hd - 1, 1), hd + 1)
    casting.cast(context, dice)


def _after_scenario_room(
    context: Context, dice: Dice, room: DraftRoom, row: EncounterRow
) -> EncounterRow:
    """Build the scenario's room, and return what is left of the stage to add to it."""
    written = room.scenario_room
    assert written
    meets = row.meets
    if written.holds == "monster" and not written.is_key:
        # Its own monsters, in the stage's numbers.
        group = GroupRow(creature=written.meets[0].creature, force=meets[-1].force)
        room.scenario_room = written.edited(meets=())
        row = row.edited(doing=written.doing, wants=written.wants)
        meets = (group,)
    elif written.role in ("entrance", "camp") or written.meets:
        meets = ()
    scenario_rooms.build(context, dice, room, danger=1)
    has_enough = written.is_key or written.holds == "treasure"
    return row.edited(meets=meets, trap=False, treasure=0 if has_enough else min(row.treasure, 1))


def _stock_room(context: Context, dice: Dice, room: DraftRoom, row: EncounterRow) -> None:
    draft = context.draft
    worth_level = 1 + RISE_IN_WORTH * room.number // len(draft.room)
    if room.scenario_room:
        room.worth = worth_level
        row = _after_scenario_room(context, dice, room, row)
    elif row.look:
        room.as_written = True
        rooms.give_purpose(context, dice, room, ENCOUNTER, row)
    else:
        stocking.give_purpose(context, dice, room, has_monsters=bool(row.meets))
    if row.trap:
        stocking.place_trap(context, dice, room)
    if row.meets:
        may_replay = bool(draft.ladder and draft.ladder.replays)
        room.encounters.append(forces.encounter(context.for_row(row), dice, row, may_replay))
    for _ in range(row.treasure):
        silver = worth_level * dice.roll(treasure.ORDINARY_WORTH)
        stocking.place_treasure(context, dice, room, silver)


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    own = picker.library.rows(ENCOUNTER)
    rows = own or _usual_pattern(picker.library, len(draft.room))
    draft.lair = max(draft.room)
    if picker.scenario and len(draft.room) > ROOMS_WITH_NO_PRIME:
        # The dice may skip any encounter but the last, so an ending is always there.
        draft.prime = draft.lair - 1 if casting.ends_in(picker) == "lair" else None
    function = prime.pick_function(picker, pins)
    context, causes = begin_story(
        draft,
        picker,
        dice,
        kind="gauntlet",
        function=function.id,
        pins=pins,
        factions=0 if own else 1,
    )
    _cast(context, dice.stream("casting"), rows)
    prime.promise_kept(context, dice.stream("prime"), causes, function, RISE_IN_WORTH)
    for room, row in zip(draft.rooms, rows, strict=True):
        picker.take(ENCOUNTER if own else GAUNTLET, row)
        _stock_room(context, dice.stream("room", room.number), room, row)
    if not (own or picker.scenario):
        later_half = draft.rooms[len(rows) // 2 :]
        kept = causes.history.prime
        prime.keep_somewhere(context, dice.stream("prime"), later_half, function, kept, level=1)
    return Stocked(context, causes, rosters.roster_by_depth(context, dice.stream("roster"), causes))
