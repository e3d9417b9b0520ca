"""The twenty-minute dungeon: a cumulative layout, a prime function and a d8 to stock each room."""

from itertools import cycle, islice, pairwise

from booklet.dice import Dice
from booklet.model.contents import Feature, Item
from booklet.model.draft import Draft, DraftRoom, WantedProp
from booklet.model.story import SpareGroup
from booklet.procedures.method import Pins, Stocked, pinned, vary_doors
from booklet.story import features, monsters, rooms, treasure
from booklet.story.history import Causes, roll_causes
from booklet.story.teller import Teller
from booklet.story.wanderers import Roster
from booklet.tables.catalogue import CREATURE, FUNCTION, PURPOSE, RELIC, SECTION, STOCKING, TRAP, TREASURE
from booklet.tables.library import Library
from booklet.tables.method_rows import Function
from booklet.tables.rows import BOLD, CreatureRow, Prime

HIT_DICE = {1: "1", 2: "1d4", 3: "1d6"}  # by level
TOWERS_IN_8 = 1


def add_grid(draft: Draft, dice: Dice, count: int, level: int) -> list[int]:
    """A 3×3 section, filled by rows, with one link between neighbouring rows."""
    numbers = draft.add_rooms(count, level)
    rows = [numbers[start : start + 3] for start in range(0, count, 3)]
    for row in rows:
        for left, right in pairwise(row):
            draft.join(left, right)
    for upper, lower in pairwise(rows):
        column = dice.d(len(lower)) - 1
        draft.join(upper[column], lower[column])
    return numbers


def add_cross(draft: Draft, count: int, level: int) -> list[int]:
    """A hub and its arms. The first room is an arm, so that there is always a wall free to enter by."""
    numbers = first, hub, *arms = draft.add_rooms(count, level)
    draft.join(first, hub)
    for arm in arms:
        draft.join(hub, arm)
    return list(numbers)


def stair_room(draft: Draft, dice: Dice, numbers: list[int]) -> int:
    """A room with three links, or else the best linked."""
    return max(dice.shuffled(numbers), key=lambda n: (len(draft.doors(n)) == 3, len(draft.doors(n))))


def roll_layout(library: Library, dice: Dice, pins: Pins) -> Draft:
    layout = pinned(pins, "layout", dice.d(6))
    size = {section.id: dice.roll(section.rooms) for section in library.rows(SECTION)[:layout]}
    draft = Draft()

    def with_free_wall(numbers: list[int]) -> list[int]:
        return [n for n in dice.shuffled(numbers) if draft.has_free_wall(n)]

    main = add_grid(draft, dice, size["1a"], 1)
    wing: list[int] = []
    if "1b" in size:
        wing = add_cross(draft, size["1b"], 1)
        first, *others = with_free_wall(main)
        routes = draft.routes(first)
        second = min(others, key=lambda n: len(routes[n]))  # close by, so that the loop can be drawn
        draft.join(first, wing[0])
        draft.join(second, with_free_wall(wing[1:])[0])
    if "1c" in size:
        door = draft.join(with_free_wall(main)[0], add_cross(draft, size["1c"], 1)[0])
        door.secret, door.plain_from = True, door.target
    if "2a" in size:
        second_level = (
            add_grid(draft, dice, size["2a"] + size["2b"], 2) if "2b" in size else add_cross(draft, size["2a"], 2)
        )
        draft.join(stair_room(draft, dice, main), second_level[0], "stairs")
        if "2b" in size:
            stairs = draft.join(dice.choice(wing), dice.choice(second_level), "stairs")
            stairs.secret, stairs.plain_from = True, stairs.target
        if "3a" in size:
            draft.join(stair_room(draft, dice, second_level), add_cross(draft, size["3a"], 3)[0], "stairs")
    draft.prime = draft.farthest_first(draft.depth)[0].number
    for room in draft.rooms:
        room.stock = "prime" if room.number == draft.prime else library.roll(STOCKING, dice).id
    return draft


def roll_prime(dice: Dice, function: Function, level: int) -> tuple[bool, int, int]:
    """Whether it has its twist, the HD of whoever is there, and its worth in copper."""
    twisted, hd = dice.chance(1, 4), dice.roll(function.hd or "0")
    copper = level * dice.roll(function.worth) * (hd if function.worth_by_hd else 1) * treasure.SILVER
    return twisted, hd, copper // (function.ruined_to if twisted else 1)


def stock_prime(teller: Teller, room: DraftRoom, function: Function, prime: Prime) -> None:
    twisted, hd, copper = roll_prime(teller.dice, function, room.level)
    prize = Item(name=teller.name(prime.treasure), copper=copper, bulk=2)
    if function.has_power:
        curse = teller.pick_lore("curse") if twisted else ""
        prize = treasure.curio(teller, RELIC, 0).model_copy(
            update={"name": prize.name, "copper": copper, "curse": curse}
        )
    teller.facts["prize"] = prize.name
    opening = Feature(
        action=function.action, found=teller.say(prime.twisted if twisted else prime.whole), items=(prize,)
    )
    if function.awake == ("twisted" if twisted else "whole"):
        row, name = teller.library.row(CREATURE, function.creature), teller.name(prime.name)
        key = monsters.enlist(teller, row, hd=hd, name=name, plural=name, looks="")
        met = monsters.busy(teller, row, [monsters.group(teller, key, 1)]).model_copy(update={"doing": "", "wants": ""})
        opening = features.changed(opening, meeting=met)
    room.features[0] = features.changed(room.features[0], then=(opening,))


def place_treasure(teller: Teller, room: DraftRoom, copper: int) -> None:
    """A small thing goes in the room's hiding place; a big one stands in plain view."""
    row = teller.deal(TREASURE, lambda row: row.sort == "valuable" and bool(row.look or room.caches))
    prize = treasure.priced(teller, row, copper)
    if not row.look:
        rooms.hide(teller, room, prize)
        return
    room.sentences.append(teller.say(row.look))
    noun = BOLD.findall(room.sentences[-1])[0]
    room.features.append(
        Feature(noun=noun, action=teller.phrase("treasure-action", thing=noun), found="", items=(prize,))
    )


def place_trap(teller: Teller, room: DraftRoom) -> None:
    row = teller.try_deal(TRAP, lambda row: not rooms.mentions(room, row.noun)) or teller.deal(TRAP)
    rooms.insert(teller, room, row)
    room.features[-1] = features.changed(room.features[-1], trap=features.dressed_trap(teller, row, room.level))
    room.props.append(WantedProp("pit" if row.kind == "pit" else "trap", secret=True))


def place_monsters(teller: Teller, room: DraftRoom, row: CreatureRow) -> None:
    room.meetings.append(monsters.band(teller, row, room.level))
    room.leak = teller.name(row.leak)


def resident(teller: Teller, level: int) -> CreatureRow:
    return monsters.native(teller, teller.dice.roll(HIT_DICE[min(level, max(HIT_DICE))]))


def roster(teller: Teller, causes: Causes, depth: int) -> Roster:
    """Two natives a level, who also roam the level below, and the folk of each faction."""
    teller.turn_to("roster")
    natives = {level: [resident(teller, level) for _ in range(2 + (depth == 1))] for level in range(1, depth + 1)}
    folk = [faction.folk for faction in causes.factions]
    everyone = {
        monsters.enlist(teller, row): row for row in [*folk, *(row for rows in natives.values() for row in rows)]
    }
    spares = tuple(
        (SpareGroup(creature=key, number=monsters.number_appearing(row.hd, 1)),)
        for key, row in islice(cycle(everyone.items()), 6)
    )
    return Roster(
        lambda level: monsters.band(
            teller, teller.dice.choice(natives[level] * 2 + natives.get(level - 1, []) + folk), level
        ),
        spares,
    )


def give_purpose(teller: Teller, draft: Draft, room: DraftRoom, crowded: bool) -> None:
    """Rooms that hold monsters, stairs or many doors are no closets."""
    role = "prime" if room.number == draft.prime else "entrance" if room.number == draft.entrance else "room"
    busy = crowded or sum(room.number in (link.source, link.target) for link in draft.links) > 2
    row = teller.try_deal(PURPOSE, lambda row: row.role == role and not (busy and row.size == "small"))
    rooms.give_purpose(teller, room, row or teller.deal(PURPOSE, lambda row: row.role == "room"))


def roll(teller: Teller, pins: Pins) -> Stocked:
    library = teller.library
    draft = roll_layout(library, teller.turn_to("layout"), pins)
    rolled = library.roll(FUNCTION, teller.turn_to("function"))
    function = library.row(FUNCTION, pins.get("function", rolled.id))
    causes = roll_causes(teller, "dungeon", function.id, pins.get("theme"), len(draft.rooms))
    draft.rises = teller.turn_to("tower").chance(TOWERS_IN_8, 8) and "flooded" not in teller.tags
    vary_doors(teller, draft)

    dice = teller.turn_to("guards")
    stocked = [room for room in draft.rooms if room.stock != "prime"]
    guarded = [room for room in stocked if dice.chance(library.row(STOCKING, room.stock).monster_in_4, 4)]
    deepest = [room for room in draft.farthest_first(draft.depth) if room.number not in (draft.prime, draft.entrance)]
    draft.lair = min(deepest, key=lambda room: (room in guarded, room.stock == "trap")).number

    for room in draft.rooms:
        dice = teller.turn_to("room", room.number)
        give_purpose(teller, draft, room, room in guarded or room.number == draft.lair)
        if room.stock == "prime":
            stock_prime(teller, room, function, causes.history.prime)
            continue
        if worth := library.row(STOCKING, room.stock).worth:
            place_treasure(teller, room, room.level * dice.roll(worth) * treasure.SILVER)
        if room.stock == "trap":
            place_trap(teller, room)
        if room in guarded:
            garrison = "inhabited" in teller.tags and room.level == 1 and causes.factions[0].folk.hd == 1
            place_monsters(teller, room, causes.factions[0].folk if garrison else resident(teller, room.level))
    return Stocked(draft, causes, roster(teller, causes, draft.depth))
