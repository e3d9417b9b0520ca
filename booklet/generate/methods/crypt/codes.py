"""Stocking a crypt. Each room rolls a code, is given a telling of it, and has its rule applied.

A telling's first feature, the room's subject, is the thing that the code names.
"""

from dataclasses import replace

from booklet.content.catalogue import CREATURE, GRAFFITI, ROOM_CODE, TELLING, TRAP, TRAP_KIND
from booklet.content.method_rows import Obstacle, RoomCode
from booklet.content.rows import Telling
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.methods import rosters, stocking
from booklet.generate.methods.crypt import obstacles, sarcophagi, ways
from booklet.generate.methods.method import Pins, Stocked
from booklet.generate.picker import Picker
from booklet.generate.story import casting, features, monsters, rooms, scenario_rooms
from booklet.generate.story.causes import begin_story
from booklet.model.text import FoeRef

CATEGORIES = ("terrain", "travel", "obstacle", "trap", "monster", "sarcophagus")
POINT_OF_INTEREST = "point-of-interest"
PLAIN_CATEGORIES = ("terrain", "travel", "obstacle", "trap")
# More than is usual, since with so many results two runs differ anyway.
SCENARIOS_SHARE = 0.6


def roll_codes(dice: Dice, count: int) -> list[str]:
    """A d6 for the category and a d8 for the row. A repeated code is a point of interest."""
    rolled = [f"{dice.choice(CATEGORIES)}-{dice.d(8)}" for _ in range(count)]
    codes = []
    for place, code in enumerate(rolled):
        codes.append(f"point-{dice.d(6)}" if code in rolled[:place] else code)
    return codes


def _roll_rooms(draft: Draft, dice: Dice) -> dict[int, str]:
    """The code that each room rolled, by its number."""
    rolled: dict[int, str] = {}
    for floor in draft.level:
        numbers = [room.number for room in draft.on_level(floor)]
        rolled.update(zip(numbers, roll_codes(dice, len(numbers)), strict=True))
    return rolled


def _category_of(id: str) -> str:
    category = id.partition("-")[0]
    return category if category in CATEGORIES else POINT_OF_INTEREST


def _result_of(code: RoomCode) -> str:
    """In a scenario's words. Only the method has rooms for the stranger ways between floors."""
    if code.way and code.way.kind in ("pit", "slide"):
        return "fall"
    if code.way and code.way.kind in ("shaft", "teleport"):
        return code.way.kind
    if code.way:
        is_plain_stair = code.way.kind == "stairs" and not code.obstacle
        return "stairs" if is_plain_stair else ""
    category = _category_of(code.id)
    return "empty" if category in ("terrain", POINT_OF_INTEREST) else category


def _cast(context: Context, dice: Dice, rolled: dict[int, str]) -> dict[DraftRoom, RoomCode]:
    """Give the scenario its rooms, and every room its code and its stock."""
    draft, picker = context.draft, context.picker
    for room in draft.rooms:
        room.result = _result_of(picker.library.row(ROOM_CODE, rolled[room.number]))
        room.is_plain = _category_of(rolled[room.number]) in PLAIN_CATEGORIES
        room.is_plain &= room.result != "teleport"
        room.foes_hd = stocking.foes_hd(_danger(room))
        if room.result in ("stairs", "fall") and room.level == draft.depth:  # nothing is below
            room.result = ""
    casting.cast(context, dice, SCENARIOS_SHARE, traders=draft.rooms)
    codes = {}
    for room in draft.rooms:
        code = picker.library.row(ROOM_CODE, rolled[room.rolled_for])
        room.stock = _category_of(code.id)
        if code.at_bottom and room.level == draft.depth:  # it cannot lead down
            code = picker.library.row(ROOM_CODE, code.at_bottom)
        codes[room] = picker.take(ROOM_CODE, code)
    return codes


def _danger(room: DraftRoom) -> int:
    return stocking.danger_of(room.level + stocking.CRYPT_DEEPER_BY)


def _apply_scenario_rule(context: Context, dice: Dice, room: DraftRoom, code: RoomCode) -> None:
    """Its way or its obstacle, which need the other rooms."""
    row, subject = room.scenario_room, room.subject
    assert row and subject
    if row.holds == "obstacle":
        obstacle = Obstacle(name=context.writer.plain(subject.feature.noun))
        obstacles.block_a_door(context, dice, room, subject, obstacle)
    elif row.holds in ("shaft", "teleport") and code.way:
        ways.lead(context, dice, room, subject, code.way)
    elif row.holds == "fall" and code.way and (trap := subject.feature.trap):
        # A trade may have brought it to the last floor, where its code is a way up instead.
        link = ways.lead(context, dice, room, subject, code.way) if code.way.one_way else None
        subject.change(trap=features.falling(context, trap, link.target if link else None))
        room.subject_prop("pit").secret = True
    elif room.result == "stairs" and code.way and not room.is_overruled:
        ways.lead_down(context, dice, room, subject if row.holds == "stairs" else None, code.way)


def _naming_foes(context: Context, room: DraftRoom) -> Context:
    """A code's text names its monsters through the room, so that it follows if they are swapped."""
    foe = FoeRef(met_in=room.number)
    follower = foe.edited(followers=True)
    return context.with_slots(
        foe=foe, foes=foe.edited(many=True), follower=follower, followers=follower.edited(many=True)
    )


def _give_telling(context: Context, dice: Dice, room: DraftRoom, code: RoomCode) -> Telling:
    def fits(row: Telling) -> bool:
        return row.code == code.id

    def is_new(row: Telling) -> bool:
        return fits(row) and not context.picker.has_picked(TELLING, row)

    def is_grand(row: Telling) -> bool:
        """Fit for the founder's tomb."""
        return is_new(row) and row.size != "small" and not row.workaday

    is_lair = room.number == context.draft.lair
    telling = rooms.deal_room(context, room, TELLING, is_grand if is_lair else is_new)
    # A room in another tone is better than the same room twice.
    in_any_tone = replace(context.picker, tone=None)
    telling = telling or context.picker.try_deal(TELLING, is_new)
    telling = telling or in_any_tone.deal(TELLING, is_new, fits)
    scrawl = context.writer.dealing(GRAFFITI)
    rooms.give_purpose(context.with_slots(graffiti=scrawl), dice, room, TELLING, telling)
    return telling


def _apply_rule(
    context: Context, dice: Dice, room: DraftRoom, code: RoomCode, telling: Telling
) -> None:
    subject = room.subject
    assert subject  # every telling has a feature
    if code.steps:
        steps = [dice.choice(code.steps)] if code.one_of else code.steps
        then = [features.feature(context, dice, step, room.level) for step in steps]
        subject.change(then=tuple(then))

    link = ways.lead(context, dice, room, subject, code.way) if code.way else None
    landing = link.target if link and link.one_way else None
    if code.trap and telling.trap:
        kind = context.picker.library.row(TRAP_KIND, code.trap)
        trap = features.trap(context, dice, kind.name, telling.trap, kind, room.level, landing)
        subject.change(trap=trap)
        room.subject_prop("trap").secret = True

    if code.obstacle and code.way and code.way.one_way:  # a chasm, which lies before a door
        obstacles.fall_on_failure(context, subject, landing)
        obstacles.block_a_door(context, dice, room, subject, code.obstacle)
    elif code.obstacle and not code.way:
        obstacles.block_a_door(context, dice, room, subject, code.obstacle)
    elif code.obstacle and link:
        obstacles.block(context, dice, room, subject, code.obstacle, link)
    elif code.obstacle:  # rubble over a stair that leads nowhere
        subject.change(then=())

    if code.meets:
        encounter = monsters.encounter(context, dice, code.meets, telling.doing, telling.wants)
        room.encounters.append(encounter)
        room.spare = None  # what the monsters want may be that very thing
    if room.stock == "sarcophagus":
        sarcophagi.fill(context, dice, room, subject, code)


def _stock_with_own(context: Context, dice: Dice, room: DraftRoom, code: RoomCode) -> bool:
    """Put a user's trap or creature in place of the code's, and say whether there was one.

    The code's tellings speak of its own trap or monster, so the room is an ordinary one instead.
    """
    picker = context.picker
    own_tellings = picker.library.own.get(TELLING.name, ())
    if any(isinstance(row, Telling) and row.code == code.id for row in own_tellings):
        return False
    trap = picker.deal_own(TRAP) if room.stock == "trap" else None
    creature = picker.deal_own(CREATURE, lambda row: row.roams) if code.meets else None
    if not (trap or creature):
        return False
    stocking.give_purpose(context, dice, room, has_monsters=bool(creature))
    if trap:
        stocking.place_trap(context, dice, room, trap)
    if creature:
        stocking.place_monsters(context, dice, room, creature)
    return True


def _choose_lair(draft: Draft, rolled: dict[int, str]) -> int:
    """In the far half of the deepest floor, with no monster or trap there if it can be helped."""
    far = draft.farthest_first(draft.depth)

    def objections(room: DraftRoom) -> tuple[bool, bool]:
        category = _category_of(rolled[room.number])
        return category == "monster", category == "trap"

    return min(far[: (len(far) + 1) // 2], key=objections).number


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    """All rooms are told before any rule is applied, since a rule may put a key in another."""
    rolled = _roll_rooms(draft, dice.stream("codes"))
    if picker.scenario:
        casting.choose_heart(draft, picker, draft.farthest_first(draft.depth))
    else:
        draft.lair = draft.goal = _choose_lair(draft, rolled)
    context, causes = begin_story(draft, picker, dice, kind="crypt", function="tomb", pins=pins)
    codes = _cast(context, dice.stream("casting"), rolled)
    founder_dice = dice.stream("founder")
    finery = sarcophagi.finery_of(context, founder_dice, causes.history.prime)
    if picker.scenario:
        scenario_rooms.promise(context, founder_dice, causes, finery)

    tellings = {}
    for room, code in codes.items():
        room_dice = dice.stream("telling", room.number)
        if room.scenario_room:
            scenario_rooms.build(context, room_dice, room, _danger(room))
        elif not _stock_with_own(context, room_dice, room, code):
            tellings[room] = _give_telling(_naming_foes(context, room), room_dice, room, code)
    for room, code in codes.items():
        room_dice = dice.stream("room", room.number)
        if room.scenario_room:
            _apply_scenario_rule(context, room_dice, room, code)
        elif room in tellings:
            _apply_rule(_naming_foes(context, room), room_dice, room, code, tellings[room])
    ways.add_missing_stairs(draft)
    if not picker.scenario:
        sarcophagi.lay_founder(context, founder_dice, causes.history.prime, finery)
    return Stocked(context, causes, rosters.crypt_roster(context, dice.stream("roster"), causes))
