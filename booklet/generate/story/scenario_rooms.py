"""Building a scenario's rooms where they were cast, and tying together what they give and need."""

from booklet.content.catalogue import PLOT, ROOM
from booklet.content.scenario_rows import ScenarioRoom
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom, WantedProp
from booklet.generate.story import brokers, features, monsters, rooms, treasure
from booklet.generate.story.causes import Causes
from booklet.model.contents import Encounter, Feature, Item
from booklet.model.story import GIFT, WEAKNESS
from booklet.model.text import ItemRef, Text


def promise(context: Context, dice: Dice, causes: Causes, prize: Item) -> None:
    """Make the things that a step can name as its `reward`, before any room is built."""
    draft = context.draft
    draft.promised[treasure.PRIZE] = prize
    draft.promised[brokers.LETTER] = brokers.secret_of(context, dice, causes.history)
    if causes.body.gift:
        draft.promised[GIFT] = draft.identify(treasure.item(context, dice, causes.body.gift), GIFT)


def _occupants(context: Context, dice: Dice, row: ScenarioRoom, danger: int) -> Encounter:
    """One kind with no number comes in the numbers that are usual at that danger."""
    first, *others = row.meets
    if others or "number" in first.model_fields_set:
        return monsters.encounter(context, dice, row.meets, row.doing, row.wants)
    creature = monsters.creature_for(context, dice, first)
    groups = monsters.band(context, dice, creature, danger).groups
    return monsters.with_behaviour(context, creature, groups, row.doing, row.wants)


def build(context: Context, dice: Dice, room: DraftRoom, danger: int) -> None:
    """Make the room the one that was cast there, with its trap and its occupants."""
    row = room.scenario_room
    assert row
    rooms.give_purpose(context, dice, room, ROOM, row)
    if row.trap and room.subject:
        trap = features.trap(context, dice, row.trap.name, row.trap, row.trap.harm, room.level)
        room.subject.change(trap=trap)
    if row.holds == "trap":
        room.props.append(WantedProp("trap", secret=True))
    if row.meets:
        room.encounters.append(_occupants(context, dice, row, danger))


def lodge_the_rest(context: Context, dice: Dice) -> None:
    """The subject of each key room that found no room of its own goes in another."""
    draft = context.draft
    for row in context.picker.scenario_rows.of(ROOM):
        if not row.is_key:
            continue
        room = draft.room[draft.key_rooms[row.id]]
        if room.scenario_room is not row:
            lodged = rooms.insert(context, dice, room, row.lodger)
            lodged.change(row=context.picker.source_of(ROOM, context.picker.take(ROOM, row)))


def _rooms_that_give(draft: Draft, find: str) -> list[int]:
    """Key rooms first, since those are where the referee is told to look."""
    giving = [room for room in draft.rooms if any(find in step.grants for step in room.steps())]
    giving.sort(key=lambda room: room.number not in draft.key_rooms.values())
    return [room.number for room in giving]


def _with_note(step: Feature, find: str, note: Text) -> Feature:
    step = step.edited(then=tuple(_with_note(further, find, note) for further in step.then))
    return step.with_note(note) if find in step.grants else step


def _tie(context: Context, sort: str, find: str, token: Text, note_id: str) -> None:
    draft = context.draft
    sources = _rooms_that_give(draft, find)
    uses = [it.number for it in draft.rooms if any(step.needs == find for step in it.steps())]
    uses.sort(key=lambda number: number not in (draft.lair, draft.prime))
    if find in (WEAKNESS, GIFT):
        uses = [draft.lair]
    draft.add_thread(sort, token, [sources[0], *uses], id=find)
    for number in sources:
        elsewhere = [use for use in uses if use != number]
        if not elsewhere:
            continue
        note = context.writer.note(note_id, elsewhere[0])
        for each in draft.room[number].contents:
            each.feature = _with_note(each.feature, find, note)


def tie_finds(context: Context) -> None:
    """A thread for each thing that one room gives and another needs."""
    writer = context.writer
    _tie(context, "weakness", WEAKNESS, writer.phrase("the-weakness"), "teaches-weakness")
    if GIFT in context.draft.promised:
        _tie(context, "want", GIFT, Text.of(ItemRef(item=GIFT)), "wanted-by-monster")
    for find, name in context.picker.scenario_rows.only(PLOT).finds:
        _tie(context, "find", find, writer.words(name), "of-use-in")
