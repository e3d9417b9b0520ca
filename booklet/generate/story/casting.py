"""Which of a scenario's rooms stands where. It follows the dice, and comes before any wording.

A method first says what its dice gave each room, as `result`. The way in, the lair and the prime
room have their places already, so each trades results with another room until it has one that it
was written for. That leaves the odds as they were. Camps and evidence go where their result was
rolled. Only when it was rolled nowhere does a key room overrule the dice. Last, the scenario is
asked for a room for each of the other results.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from booklet.content import catalogue
from booklet.content.catalogue import FACTION, ROOM, Table
from booklet.content.rows import Row
from booklet.content.scenario_rows import ScenarioRoom
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.picker import Picker
from booklet.generate.story import monsters

# Of the rooms that are not key rooms. With more, two runs of a scenario would be too alike.
USUAL_SHARE = 0.4
_ROLES_IN_ORDER = ("lair", "entrance", "prime", "camp", "evidence")  # who has a room first
# A place that was written for one sort of country will do for these too.
_LIKE_COUNTRY = {
    "gentle": ("farmland", "rough"),
    "rough": ("gentle", "deep"),
    "deep": ("rough", "unfriendly"),
    "unfriendly": ("deep",),
    "farmland": ("waystation",),
    "town": ("city",),
}
MOST_WAYS_INTO_A_CLOSET = 2
MOST_BEHIND_THE_LAIR = 3  # rooms, with the lair itself
# A user's rows of these tables come first, so a result that would deal one is left to them.
_TABLES_FOR_RESULT: dict[str, tuple[Table[Row], ...]] = {
    "empty": (catalogue.PURPOSE, catalogue.TELLING, catalogue.LANDMARK),
    "monster": (catalogue.CREATURE,),
    "trap": (catalogue.TRAP,),
    "treasure": (catalogue.TREASURE,),
    "sarcophagus": (catalogue.INHABITANT,),
}


def results_for(picker: Picker, row: ScenarioRoom) -> list[str]:
    """The results that the room can stand for, with the best first."""
    results: list[str] = [row.holds]
    if row.holds == "sarcophagus":
        results.append("treasure")
    results += _LIKE_COUNTRY.get(row.holds, ())
    if not row.is_key or picker.outdoors:
        return results
    faction = picker.scenario_rows.with_id(FACTION, row.faction)
    if row.role == "prime":
        results = ["prime", "sarcophagus", "treasure", *results]
    elif row.role == "lair":
        results = ["lair", "monster", *results]
    elif faction and faction.hostile:
        results = ["monster", *results]
    elif faction:
        results = ["people", *results]
    if row.holds == "empty":  # any such room can have a plain stair in a corner
        results.append("stairs")
    return results


def ends_in(picker: Picker) -> str:
    """The role of the room where the adventure is decided."""
    for row in picker.scenario_rows.of(ROOM):
        if any(step.ending for step in row.steps()):
            return row.role
    return "lair"


def _guard_room(draft: Draft, prime: int, farthest_first: Sequence[int]) -> int:
    """The room before it, unless that would put much else behind the monster too."""
    next_door = [link.other(prime) for link in draft.links if link.touches(prime)]
    for lair in reversed([number for number in farthest_first if number in next_door]):
        behind = [room for room in draft.rooms if _is_behind(draft, room, lair)]
        if len(behind) <= MOST_BEHIND_THE_LAIR:
            return lair
    return farthest_first[0]


def choose_heart(draft: Draft, picker: Picker, farthest_first: Sequence[DraftRoom]) -> None:
    """The ending is in the first room that lies far. If that is the prime room, the lair guards it.

    Otherwise the prime room is the first of the rest.
    """
    far = remoteness.far_rooms(draft)
    inner = [room.number for room in farthest_first if room.number != draft.entrance]
    last = min(inner or [draft.entrance], key=lambda number: number not in far)
    others = [number for number in inner if number != last]
    draft.goal = last
    if not others:
        draft.lair, draft.prime = last, None
    elif ends_in(picker) == "prime":
        draft.lair, draft.prime = _guard_room(draft, last, others), last
    else:
        prime = min(others, key=lambda number: _is_behind(draft, draft.room[number], last))
        draft.lair, draft.prime = last, prime


def _rank(results: Sequence[str], room: DraftRoom) -> int:
    return results.index(room.result) if room.result in results else len(results)


def _is_cramped(draft: Draft, room: DraftRoom, row: ScenarioRoom) -> bool:
    ways = draft.ways_into(room.number)
    if row.through is not None and row.through != (ways > 1):
        return True
    return row.size == "small" and ways > MOST_WAYS_INTO_A_CLOSET


def _trade(
    dice: Dice, room: DraftRoom, results: Sequence[str], traders: Collection[DraftRoom]
) -> None:
    """Swap results with a room that has a better one, on the same level for choice."""
    if room.result in results:
        return
    others = [it for it in traders if it.result in results and not it.scenario_room]
    if not others:
        return
    other = min(dice.shuffled(others), key=lambda it: (it.level != room.level, _rank(results, it)))
    room.result, other.result = other.result, room.result
    room.is_plain, other.is_plain = other.is_plain, room.is_plain
    room.rolled_for, other.rolled_for = other.rolled_for, room.rolled_for


def _place_for(context: Context, dice: Dice, row: ScenarioRoom) -> DraftRoom | None:
    """Friends camp in the nearer part, foes in the farther, and evidence lies short of the lair."""
    draft = context.draft
    free = [room for room in draft.rooms if not room.scenario_room]
    free = [room for room in free if not _is_behind(draft, room, draft.lair)]
    if not free:
        return None
    results = results_for(context.picker, row)
    faction = context.picker.scenario_rows.with_id(FACTION, row.faction)
    rolled = Counter(room.result for room in free)
    middle = draft.rooms[len(draft.room) // 2].number

    def objections(room: DraftRoom) -> tuple[int, ...]:
        is_out_of_place = bool(faction and faction.hostile != (room.number >= middle))
        return (
            room.result not in results,
            not room.result,  # the method has more to do there
            0 if room.result in results else -rolled[room.result],  # one of several is missed least
            is_out_of_place,
            _is_cramped(draft, room, row),
            room.result != results[0],
        )

    return min(dice.shuffled(free), key=objections)


def _is_behind(draft: Draft, room: DraftRoom, lair: int) -> bool:
    """A crypt's floors are not joined yet, so each of those is judged alone."""
    start = draft.entrance
    if room.number not in draft.distances():
        start = draft.level[room.level].arrival
    return room.number not in draft.distances(start, lambda link: not link.touches(lair))


def _cast_key_rooms(context: Context, dice: Dice, traders: Collection[DraftRoom]) -> None:
    draft, picker = context.draft, context.picker
    fixed = {"lair": draft.lair, "entrance": draft.entrance, "prime": draft.prime}
    rows = [row for row in picker.scenario_rows.of(ROOM) if row.is_key]
    for row in sorted(rows, key=lambda row: _ROLES_IN_ORDER.index(row.role)):
        if row.role in fixed:
            room = draft.room.get(fixed[row.role] or 0)
        else:
            room = _place_for(context, dice, row)
        if not room or room.scenario_room:
            draft.key_rooms[row.id] = _lodging_for(context, row).number
            continue
        results = results_for(picker, row)
        if room in traders and row.role in fixed:
            _trade(dice, room, results, traders)
        room.scenario_room = picker.take(ROOM, row)
        room.is_overruled = room.result not in results
        draft.key_rooms[row.id] = room.number


def _lodging_for(context: Context, row: ScenarioRoom) -> DraftRoom:
    """People wait at the way in. A thing goes where fewest others have, and the lair comes last."""
    draft = context.draft
    faction = context.picker.scenario_rows.with_id(FACTION, row.faction)
    if row.role == "entrance" or (faction and not faction.hostile):
        return draft.room[draft.entrance]
    if row.role == "prime":
        return draft.room[draft.lair]
    taken = list(draft.key_rooms.values())

    def objections(room: DraftRoom) -> tuple[bool, int]:
        is_guarded = room.number == draft.lair or _is_behind(draft, room, draft.lair)
        return is_guarded, taken.count(room.number)

    return min(draft.rooms, key=objections)


def _fits(context: Context, room: DraftRoom, row: ScenarioRoom) -> bool:
    if row.is_key or context.picker.has_picked(ROOM, row):
        return False
    if room.result not in results_for(context.picker, row):
        return False
    if row.holds == "monster" and monsters.as_written(context, row.meets[0]).hd not in room.foes_hd:
        return False
    return not _is_cramped(context.draft, room, row)


def _cast_other_rooms(context: Context, dice: Dice, share: float) -> None:
    draft, picker = context.draft, context.picker
    free = dice.shuffled([room for room in draft.rooms if not room.scenario_room])
    free.sort(key=lambda room: room.is_plain)  # stock will do least harm in these
    rows = dice.shuffled(picker.scenario_rows.of(ROOM))
    wanted = math.ceil(len(free) * share)
    for room in free:
        if any(map(picker.library.has_own, _TABLES_FOR_RESULT.get(room.result, ()))):
            continue
        row = next((row for row in rows if _fits(context, room, row)), None)
        if row and wanted:
            room.scenario_room = picker.take(ROOM, row)
            wanted -= 1


def cast(
    context: Context, dice: Dice, share: float = 1, traders: Collection[DraftRoom] = ()
) -> None:
    """Set `scenario_room` on the rooms that the scenario fills. Without one, nothing changes.

    `traders` may swap results. The method must then stock each by what was `rolled_for` it.
    """
    _cast_key_rooms(context, dice.stream("key rooms"), traders)
    _cast_other_rooms(context, dice.stream("other rooms"), share)
