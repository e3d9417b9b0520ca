"""Putting things into rooms: the room's own row first, then inserts and hidden things."""

import re
from collections.abc import Callable
from typing import TypeVar

from booklet.content.catalogue import HIDING_PLACE, ROOM, Table
from booklet.content.rows import BOLD, FeatureRow, Insert, InsertRow, Purpose, RoomRow, Row
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftRoom, Spare, WantedProp
from booklet.generate.picker import Picker, any_row
from booklet.generate.story import crowding, features, treasure
from booklet.model.base import Shape, Size
from booklet.model.contents import Feature, Item
from booklet.model.text import NO_TEXT, Text

ARoom = TypeVar("ARoom", bound=Purpose)
AnInsert = TypeVar("AnInsert", bound=InsertRow)

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z*{])")
# The shapes that a room may be given if its row names none. A repeat makes one likelier.
_CORNERED_SHAPES: dict[Size, tuple[Shape, ...]] = {
    "small": ("plain",),
    "medium": ("plain", "plain", "long"),
    "large": ("plain", "long", "hall", "cross"),
    "vast": ("hall", "cross"),
}
_OTHER_SHAPES: dict[Size, tuple[Shape, ...]] = {
    "small": ("plain", "octagon"),
    "medium": ("octagon", "round", "apse"),
    "large": ("octagon", "round", "apse"),
    "vast": ("octagon", "apse"),
}
_END_OF_WORD = re.compile(r"s?\W")


def ordinary(draft: Draft) -> list[DraftRoom]:
    """All but the lair and the prime room, which have enough in them."""
    others = [room for room in draft.rooms if room.number not in (draft.lair, draft.prime)]
    return others or [draft.room[draft.entrance]]


def _first_word(name: str) -> str:
    return _END_OF_WORD.split(name, maxsplit=1)[0]


def _last_word(name: str) -> str:
    return name.rpartition(" ")[2]


def _things_in(draft: Draft) -> set[str]:
    things = set()
    for room in draft.rooms:
        things.add(_first_word(room.name.prose))
        for each in room.contents:
            if each is not room.subject:  # many rooms of a crypt are about a sarcophagus
                things.add(each.feature.noun.prose)
            things.update(_last_word(item.name.prose) for item in each.feature.items)
    return things


def deal_room(
    context: Context, room: DraftRoom, table: Table[ARoom], fits: Callable[[ARoom], bool]
) -> ARoom | None:
    """Two tables may each have a Cairn Room or felt overshoes, but one dungeon should not."""
    taken = _things_in(context.draft)
    leads_on = context.draft.ways_into(room.number) > 1
    scenarios_names = {row.name for row in context.picker.scenario_rows.of(ROOM)}

    def suits_its_place(row: ARoom) -> bool:
        return row.through in (None, leads_on) and row.name not in scenarios_names and fits(row)

    def is_novel(row: Purpose) -> bool:
        nouns = [feature.noun for feature in row.feature]
        items = [_last_word(feature.item.name) for feature in row.feature if feature.item]
        return taken.isdisjoint((_first_word(row.name), *nouns, *items))

    return context.picker.try_deal(table, suits_its_place, is_novel)


def deal_insert(
    picker: Picker,
    room: DraftRoom,
    table: Table[AnInsert],
    fits: Callable[[AnInsert], bool] = any_row,
) -> AnInsert:
    """One that the room can host, and that repeats nothing in its look if there is such a one."""

    def is_hosted(row: AnInsert) -> bool:
        return fits(row) and crowding.can_host(room, row)

    def is_fresh(row: AnInsert) -> bool:
        return is_hosted(row) and crowding.has_place_for(room, row)

    return picker.deal(table, is_fresh, is_hosted)


def _look(context: Context, room: DraftRoom, template: str, brief: str) -> Text:
    """With whatever the method's own row says of the room first."""
    opening = context.writer.sentence(room.counter_row.text if room.counter_row else "")
    look = context.writer.sentence(template)
    short = context.writer.sentence(brief) or look
    return Text.run_on([opening, look]).with_brief(Text.run_on([opening, short]))


def give_purpose(
    context: Context, dice: Dice, room: DraftRoom, table: Table[Row], row: RoomRow
) -> None:
    """Make the room the one that `row` describes. Its first feature is its subject."""
    context = context.for_row(row)
    writer = context.writer
    room.row = context.picker.source_of(table, row)
    room.name = writer.words(row.name)
    room.look = _look(context, room, row.look, row.brief)
    room.leak = writer.words(row.leak)
    room.facts |= row.establishes
    room.picture = row.pictured_as
    room.size = row.size
    room.is_dead_end = row.through is False
    shapes = _CORNERED_SHAPES[row.size]
    if "corners" not in context.picker.library.established_by(row):
        shapes += _OTHER_SHAPES[row.size]
    room.shape = row.shape or dice.choice(shapes)
    room.keeps_shape = row.shape is not None

    for feature_row in row.feature:
        added = add_feature(context, dice, room, feature_row)
        room.subject = room.subject or added
        if feature_row.spare and not room.as_written:
            *others, _last_sentence = _SENTENCE_END.split(row.look)
            room.spare = Spare(added, _look(context, room, " ".join(others), row.brief))
    room.props += [WantedProp(symbol) for symbol in row.props]


def add_feature(context: Context, dice: Dice, room: DraftRoom, row: FeatureRow) -> DraftFeature:
    """For a feature that the room's look already shows."""
    added = DraftFeature(features.feature(context, dice, row, room.worth or room.level))
    # A key must not hang on a throw of the dice, nor on what the party has or has chosen.
    if not (row.check or row.cost or row.tool or row.one_of or row.requires):
        added.hiding_place = context.writer.later(row.hides)
    if row.prop:
        added.prop = WantedProp(row.prop, row.count, feet=row.feet)
        room.props.append(added.prop)
    room.contents.append(added)
    return added


def insert_in_view(context: Context, dice: Dice, room: DraftRoom, row: Insert) -> DraftFeature:
    """Add a feature, and its sentence to the look, even if that look is a user's own."""
    room.additions.append(context.writer.sentence(row.look))
    room.facts |= row.establishes
    room.inserts += 1
    return add_feature(context, dice, room, row)


def _insert_out_of_sight(
    context: Context, dice: Dice, room: DraftRoom, row: Insert
) -> DraftFeature:
    """With no noun, so that only a search turns it up."""
    feature = features.feature(context, dice, row, room.level)
    seen = context.writer.sentence(BOLD.sub(r"\1", row.look), row.noun)
    added = DraftFeature(feature.edited(noun=NO_TEXT, found=Text.joined(seen, feature.found)))
    room.contents.append(added)
    room.inserts += 1
    return added


def insert(
    context: Context, dice: Dice, room: DraftRoom, row: Insert, table: Table[Row] | None = None
) -> DraftFeature:
    """Add a feature that brings its own sentence. Give `table` if it is a whole row of one."""
    if isinstance(row, Row):
        context = context.for_row(row)
    if room.as_written:
        added = _insert_out_of_sight(context, dice, room, row)
    else:
        added = insert_in_view(context, dice, room, row)
    if table and isinstance(row, Row):
        added.change(row=context.picker.source_of(table, row))
    return added


def _hiding_place(context: Context, room: DraftRoom) -> DraftFeature:
    """One of the room's own, the plainest for choice, or else a new and loose one."""
    if own := [each for each in room.contents if each.hiding_place]:
        return min(own, key=lambda each: bool(each.feature.then or each.feature.items))
    row = context.picker.deal(HIDING_PLACE)
    loose = DraftFeature(Feature(row=context.picker.source_of(HIDING_PLACE, row), found=NO_TEXT))
    loose.hiding_place = context.writer.later(row.text)
    room.contents.append(loose)
    return loose


def hide(
    context: Context, room: DraftRoom, item: Item, grants: str = "", note: Text = NO_TEXT
) -> DraftFeature:
    """Put a hand-sized thing in the room, and return the feature that now holds it."""
    item = context.draft.identify(item)
    holder = _hiding_place(context, room)
    assert holder.hiding_place
    name = treasure.reference_to(item)
    found = holder.hiding_place(hidden=name).with_brief(name)
    holder.hiding_place = None
    room.inserts += 1

    # The note on what is hidden stands next to it, ahead of any on the feature.
    older_note = holder.feature.note
    holder.change(hides=found, items=(*holder.feature.items, item), note=note)
    holder.add_note(older_note)
    if grants:
        holder.grant(grants)
    return holder
