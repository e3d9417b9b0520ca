"""Stocking a counter dungeon, by what each room's row holds."""

from booklet.content.catalogue import PURPOSE, TOOL
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftLink, DraftRoom
from booklet.generate.methods import prime, rosters, stocking
from booklet.generate.methods.method import Pins, Stocked
from booklet.generate.picker import Picker
from booklet.generate.story import casting, locks, monsters, rooms, scenario_rooms, treasure
from booklet.generate.story.causes import begin_story
from booklet.model.dungeon import Gate

LANDMARKS = ("temple", "incursion", "descent", "gate")
ENEMIES = ("minor-enemy", "great-enemy")
# What each row holds, in a scenario's words. Seals and gates are the method's own.
RESULTS = {
    "": "empty",
    "sight": "empty",
    "temple": "empty",
    "incursion": "empty",
    "secret": "empty",
    "minor-enemy": "monster",
    "great-enemy": "monster",
    "trap": "trap",
    "descent": "stairs",
    "evil": "lair",
    "treasure": "treasure",
}
FOR_THE_LAIR = ("lair", "monster", "empty")
FOR_THE_PRIME = ("treasure", "empty")
SHARE_FOR_THE_HEART = 3  # it is in the deepest third
COUNTER_A_DANGER = 4  # a counter this high makes a room as bad as one a level down
PUZZLES_IN_3 = 1  # of the rooms that roll a trap
TOOL_WORTH = 2  # silver
HOARD_LEVELS = 2  # the great treasure is worth as much as one this many levels deeper


def _choose_hoard_and_lair(draft: Draft) -> None:
    """Each is the room that rolled it. If none did, the hoard is the deepest dead end."""
    distance = draft.distances()
    far = remoteness.far_rooms(draft)
    inner = [room for room in draft.rooms if room.number != draft.entrance]
    deepest = sorted(inner, key=lambda it: (it.number not in far, -it.level, -distance[it.number]))
    leading_on = {link.source for link in draft.links}
    hoard = min(deepest, key=lambda room: (room.holds != "treasure", room.number in leading_on))
    deepest.remove(hoard)

    def objections(room: DraftRoom) -> tuple[int, ...]:
        return room.holds != "evil", room.number not in far, -room.level, room.holds in ENEMIES

    draft.prime = hoard.number
    draft.lair = min(deepest, key=objections).number


def _choose_heart(draft: Draft, picker: Picker) -> None:
    """Among the deepest rooms, those are best that rolled the evil and the treasure, or nothing."""
    deepest = draft.deepest_first()
    is_deep = set(deepest[: len(deepest) // SHARE_FOR_THE_HEART + 1])
    before = {link.target: draft.room[link.source] for link in reversed(draft.links)}

    def misfit(room: DraftRoom, best_first: tuple[str, ...]) -> int:
        result = RESULTS.get(room.holds, "")
        return best_first.index(result) if result in best_first else len(best_first)

    def as_prime(room: DraftRoom) -> tuple[int, ...]:
        guard = before.get(room.number, room)
        return misfit(room, FOR_THE_PRIME), misfit(guard, FOR_THE_LAIR), room.way_on is not None

    def as_lair(room: DraftRoom) -> tuple[int, ...]:
        return misfit(room, FOR_THE_LAIR), room.way_on is not None

    objections = as_prime if casting.ends_in(picker) == "prime" else as_lair
    deepest.sort(key=lambda room: (room not in is_deep, -room.level, *objections(room)))
    casting.choose_heart(draft, picker, deepest)
    if draft.goal == draft.lair and draft.prime:  # it may be any deep room short of the lair
        short = set(draft.short_of(draft.lair)) - {draft.entrance}
        if places := [room for room in deepest if room in is_deep and room.number in short]:
            draft.prime = min(places, key=lambda room: misfit(room, FOR_THE_PRIME)).number


def _give_setting(context: Context, dice: Dice, room: DraftRoom) -> None:
    picker = context.picker
    if room.number == context.draft.prime:
        stocking.give_purpose(context, dice, room, has_monsters=room.holds in ENEMIES)
    elif room.holds in LANDMARKS:
        stocking.give_landmark(context, dice, room, room.holds)
    elif room.holds == "trap" and dice.chance(PUZZLES_IN_3, 3):
        puzzle = picker.try_deal(PURPOSE, lambda row: row.role == "room" and row.is_puzzle)
        rooms.give_purpose(context, dice, room, PURPOSE, puzzle or picker.deal(PURPOSE))
    else:
        stocking.give_purpose(context, dice, room, has_monsters=room.holds in ENEMIES)


def _hide_useful_item(context: Context, dice: Dice, room: DraftRoom, danger: int) -> None:
    sort = dice.choice(("relic", "draught", "tool"))
    if sort == "tool":
        item = treasure.curio(context, dice, TOOL, TOOL_WORTH)
    else:
        (item,) = treasure.reward(context, dice, sort, danger)
    rooms.hide(context, room, item)


def _seal(context: Context, dice: Dice, room: DraftRoom, door: DraftLink) -> None:
    """Its key is no farther in than the seal, so any seal on the way to it is nearer still."""
    draft = context.draft
    seal = stocking.place_fixture(context, dice, room, "seal")
    seal.add_note(context.writer.note("blocks", door.target))
    distance = draft.distances()
    nearer = [it for it in draft.rooms if distance[it.number] <= distance[room.number]]
    nearer.remove(room)
    # Two seals as far in as each other cannot lie one behind the other.
    locks.lock(context, dice, door, nearer, state="sealed")


def _is_a_puzzle(room: DraftRoom) -> bool:
    return any(len(feature.then) > 1 for feature in room.features)


def _stock_room(context: Context, dice: Dice, room: DraftRoom) -> None:
    draft = context.draft
    danger = _danger(room)
    match room.holds:
        case "minor-enemy":
            enemy = monsters.native(context, dice, min(danger, 2))
            stocking.place_monsters(context, dice, room, enemy, danger)
            _hide_useful_item(context, dice, room, danger)
        case "great-enemy":
            enemy = monsters.native(context, dice, danger + dice.roll("1d2+1"))
            stocking.place_monsters(context, dice, room, enemy)
        case "secret":
            _hide_useful_item(context, dice, room, danger)
        case "trap" if not _is_a_puzzle(room):
            stocking.place_trap(context, dice, room)
        case "gate" if room.number != draft.prime:
            room.subject_prop("ladder").leads = "up"
        case "descent" if room.way_on and room.subject:
            below = room.way_on.target
            room.subject.add_note(context.writer.note("leads-down", below))
            room.subject_prop("stairs").lead("down", below)
        case "seal" if room.way_on:
            _seal(context, dice, room, room.way_on)


def _danger(room: DraftRoom) -> int:
    return stocking.danger_of(room.level + room.counter // COUNTER_A_DANGER)


def _cast(context: Context, dice: Dice) -> None:
    """The layout has grown from the results, so none can be traded."""
    for room in context.draft.rooms:
        room.result = RESULTS.get(room.holds, "")
        room.is_plain = room.holds not in (*LANDMARKS, "trap")
        least_hd = _danger(room) + 1 if room.holds == "great-enemy" else 1
        room.foes_hd = range(least_hd, least_hd + _danger(room) + 1)
    casting.cast(context, dice)


def _add_to_scenario_room(context: Context, dice: Dice, room: DraftRoom) -> None:
    """What the method has for the room beyond what a scenario writes."""
    row = room.scenario_room
    assert row and room.subject
    if room.is_overruled:
        return
    if room.holds == "secret" and not row.is_key:
        _hide_useful_item(context, dice, room, _danger(room))
    if row.holds == "stairs":
        _stock_room(context, dice, room)


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    """Every room has its setting before any is stocked, since a seal puts its key in another."""
    gated = [room for room in draft.rooms if room.holds == "gate"]
    draft.gates = [Gate(room=room.number, kind="crawlway") for room in gated]
    if picker.scenario:
        _choose_heart(draft, picker)
    else:
        _choose_hoard_and_lair(draft)
    function = prime.pick_function(picker, pins)
    context, causes = begin_story(
        draft, picker, dice, kind="depths", function=function.id, pins=pins
    )
    _cast(context, dice.stream("casting"))
    taken = {room.number for room in gated if room.scenario_room or room.number == draft.prime}
    draft.gates = [gate for gate in draft.gates if gate.room not in taken]
    prime.promise_kept(context, dice.stream("prime"), causes, function, draft.depth + HOARD_LEVELS)
    for room in draft.rooms:
        room_dice = dice.stream("setting", room.number)
        if room.scenario_room:
            scenario_rooms.build(context, room_dice, room, _danger(room))
        else:
            _give_setting(context, room_dice, room)
    for room in draft.rooms:
        room_dice = dice.stream("room", room.number)
        if room.scenario_room:
            _add_to_scenario_room(context, room_dice, room)
            continue
        if room.number == draft.prime:
            assert room.subject  # every prime room's row has a feature
            kept = causes.history.prime
            worth_level = room.level + HOARD_LEVELS
            prime.keep_in(context, room_dice, room.subject, function, kept, worth_level)
        _stock_room(context, room_dice, room)
    return Stocked(context, causes, rosters.roster_by_depth(context, dice.stream("roster"), causes))
