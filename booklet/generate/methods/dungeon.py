"""The twenty-minute dungeon: a cumulative layout, a prime function, and a d8 to stock each room.

A layout roll of N builds the first N sections: 1a, 1b, 1c, 2a, 2b and 3a. The digit is the level.
"""

from itertools import pairwise

from booklet.content.catalogue import SECTION, STOCKING
from booklet.content.library import Library
from booklet.content.rows import CreatureRow
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.methods import prime, rosters, stocking
from booklet.generate.methods.method import Pins, Stocked, has_free_wall, pinned, vary_doors
from booklet.generate.picker import Picker
from booklet.generate.story import casting, scenario_rooms, styles
from booklet.generate.story.causes import Causes, begin_story, may_be_a_tower

SECTIONS = ("1a", "1b", "1c", "2a", "2b", "3a")
GRID_WIDTH = 3
LINKS_FOR_STAIRS = 3
TOWERS_IN_8 = 2  # of those whose story allows it


def add_grid(draft: Draft, dice: Dice, count: int, level: int) -> list[int]:
    """A 3×3 section, filled by rows, with one link between neighbouring rows."""
    numbers = draft.add_rooms(count, level)
    rows = [numbers[start : start + GRID_WIDTH] for start in range(0, count, GRID_WIDTH)]
    for row in rows:
        for left, right in pairwise(row):
            draft.join(left, right)
    for upper, lower in pairwise(rows):
        column = dice.d(len(lower)) - 1
        draft.join(upper[column], lower[column])
    return numbers


def add_cross(draft: Draft, count: int, level: int) -> list[int]:
    """A hub and its arms. The first room is an arm, so that there is always a wall to enter by."""
    numbers = draft.add_rooms(count, level)
    first, hub, *arms = numbers
    draft.join(first, hub)
    for arm in arms:
        draft.join(hub, arm)
    return numbers


def stair_room(draft: Draft, dice: Dice, numbers: list[int]) -> int:
    """A room with three links, or else the best linked. Of equals, it is the farthest in."""
    steps = draft.distances()

    def claim(number: int) -> tuple[bool, int, int]:
        links = len(draft.doors(number))
        return links == LINKS_FOR_STAIRS, links, steps.get(number, 0)

    return max(dice.shuffled(numbers), key=claim)


def _with_free_walls(draft: Draft, dice: Dice, numbers: list[int]) -> list[int]:
    return [number for number in dice.shuffled(numbers) if has_free_wall(draft, number)]


def _add_wing(draft: Draft, dice: Dice, main: list[int], count: int) -> list[int]:
    """Section 1b joins the main one by two different pairs of rooms, and so makes a loop."""
    wing = add_cross(draft, count, 1)
    first, *others = _with_free_walls(draft, dice, main)
    distance = draft.distances(first)
    second = min(others, key=distance.__getitem__)  # close by, so that the loop can be drawn
    draft.join(first, wing[0])
    draft.join(second, _with_free_walls(draft, dice, wing[1:])[0])
    return wing


def _add_lower_levels(
    draft: Draft, dice: Dice, size: dict[str, int], main: list[int], wing: list[int]
) -> None:
    if "2b" in size:  # the two halves make one grid
        second_level = add_grid(draft, dice, size["2a"] + size["2b"], 2)
    else:
        second_level = add_cross(draft, size["2a"], 2)
    draft.join(stair_room(draft, dice, main), second_level[0], "stairs")
    if "2b" in size:
        draft.join(dice.choice(wing), dice.choice(second_level), "stairs").hide_from_source()
    if "3a" in size:
        third_level = add_cross(draft, size["3a"], 3)
        draft.join(stair_room(draft, dice, second_level), third_level[0], "stairs")


def lay_out(library: Library, dice: Dice, pins: Pins) -> Draft:
    layout = pinned(pins, "layout", dice.d(6))
    size = {id: dice.roll(library.row(SECTION, id).rooms) for id in SECTIONS[:layout]}
    draft = Draft(wants_loops=True)
    main = add_grid(draft, dice, size["1a"], 1)
    wing = _add_wing(draft, dice, main, size["1b"]) if "1b" in size else []
    if "1c" in size:
        door_room = _with_free_walls(draft, dice, main)[0]
        draft.join(door_room, add_cross(draft, size["1c"], 1)[0]).hide_from_source()
    if "2a" in size:
        _add_lower_levels(draft, dice, size, main, wing)
    vary_doors(draft, dice.stream("doors"))
    return draft


def roll_stock(draft: Draft, library: Library, dice: Dice) -> list[DraftRoom]:
    """Roll the d8 for all but the prime room. Returns those that have monsters."""
    guarded = []
    for room in draft.rooms:
        if room.number == draft.prime:
            room.stock = "prime"
            continue
        row = library.roll(STOCKING, dice)
        room.stock = row.id
        if dice.chance(row.monster_in_4, 4):
            guarded.append(room)
    return guarded


def _choose_lair(draft: Draft, guarded: list[DraftRoom]) -> int:
    """As far in as can be, in a room that the dice have not made dangerous already."""
    deepest = draft.farthest_first(draft.depth)
    free = [room for room in deepest if room.number not in (draft.prime, draft.entrance)]
    far = remoteness.far_rooms(draft)

    def objections(room: DraftRoom) -> tuple[bool, ...]:
        return room.number not in far, room in guarded, room.stock == "trap"

    return min(free or deepest, key=objections).number


def _guards(context: Context, dice: Dice, causes: Causes, room: DraftRoom) -> CreatureRow:
    """Where squatters live, half of the top level's monsters are their sentries."""
    if causes.aesthetic.peopled and room.level == 1 and not context.picker.scenario:
        squatters = causes.factions[0]
        if squatters.folk.hd == 1 and dice.chance(1, 2):
            return squatters.abroad
    return stocking.resident(context, dice, room.level)


def _is_a_tower(context: Context, dice: Dice, causes: Causes) -> bool:
    if named := styles.named_by(context, causes):
        return "tower" in named
    return may_be_a_tower(context.picker) and dice.chance(TOWERS_IN_8, 8)


def _cast(context: Context, dice: Dice, guarded: list[DraftRoom]) -> list[DraftRoom]:
    """Give the scenario its rooms. Returns those that have monsters, once results are traded."""
    draft = context.draft
    rolled = {room.number: (room.stock, room in guarded) for room in draft.rooms}
    for room in draft.rooms:
        room.result = room.stock
        room.is_plain = room.stock != "trap"
        room.foes_hd = stocking.foes_hd(stocking.danger_of(room.level))
    casting.cast(context, dice, casting.USUAL_SHARE, traders=draft.rooms)
    for room in draft.rooms:
        room.stock = rolled[room.rolled_for][0]
    return [room for room in draft.rooms if rolled[room.rolled_for][1]]


def _stock_room(
    context: Context, dice: Dice, causes: Causes, room: DraftRoom, is_guarded: bool
) -> None:
    if room.scenario_room:
        scenario_rooms.build(context, dice, room, stocking.danger_of(room.level))
        # Key rooms have their own people, and monster rooms their own monsters.
        is_guarded &= room.scenario_room.holds == "treasure" and not room.encounters
        is_guarded &= room.scenario_room.role in ("room", "evidence")
    else:
        stocking.give_purpose(context, dice, room, has_monsters=is_guarded)
        if worth := context.picker.library.row(STOCKING, room.stock).worth:
            stocking.place_treasure(context, dice, room, room.level * dice.roll(worth))
        if room.stock == "trap":
            stocking.place_trap(context, dice, room)
    if is_guarded:
        stocking.place_monsters(context, dice, room, _guards(context, dice, causes, room))


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    if picker.scenario:
        casting.choose_heart(draft, picker, draft.deepest_first())
    else:
        draft.prime = draft.deepest_first()[0].number
    guarded = roll_stock(draft, picker.library, dice.stream("stock"))
    draft.lair = draft.lair or _choose_lair(draft, guarded)
    function = prime.pick_function(picker, pins)
    context, causes = begin_story(
        draft, picker, dice, kind="dungeon", function=function.id, pins=pins
    )
    draft.rises = _is_a_tower(context, dice.stream("tower"), causes)
    guarded = _cast(context, dice.stream("casting"), guarded)
    prime.promise_kept(context, dice.stream("prime"), causes, function, draft.depth)

    for room in draft.rooms:
        room_dice = dice.stream("room", room.number)
        if room.number == draft.prime and not room.scenario_room:
            stocking.give_purpose(context, room_dice, room)
            assert room.subject  # every prime room's row has a feature
            kept = causes.history.prime
            prime.keep_in(context, room_dice, room.subject, function, kept, room.level)
        else:
            _stock_room(context, room_dice, causes, room, room in guarded)
    return Stocked(context, causes, rosters.roster_by_depth(context, dice.stream("roster"), causes))
