"""The errand: who sends the party, and where in the dungeon its goal is met."""

from dataclasses import dataclass

from booklet.content.catalogue import HOOK
from booklet.content.rows import Insert
from booklet.content.slots import names_given_by
from booklet.content.story_rows import Hook
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.story import crowding, rooms
from booklet.generate.story.causes import declare_names
from booklet.generate.story.treasure import PRIZE
from booklet.model.plan import OCCUPANTS
from booklet.model.story import GOAL
from booklet.model.text import ItemRef, Text

ROOMS_FOR_A_TARGET = 5


@dataclass(frozen=True)
class Errand:
    hook: Text
    goal: Text
    ending: Text
    room: int
    pay: int  # silver


def _pay(context: Context, dice: Dice, hook: Hook) -> int:
    """In silver. What a user's own hook offers is the same at every level."""
    if context.picker.library.is_own(hook):
        return dice.roll(hook.pay)
    return dice.roll(hook.pay) * context.challenge.worth


def set_errand(context: Context, dice: Dice) -> Errand:
    """The scenario's hook, or else one whose aim can be met, with its goal marked or placed."""
    draft = context.draft
    if context.picker.scenario:
        hook = context.picker.scenario_rows.only(HOOK)
        (room,) = [it for it in draft.rooms if any(step.ending for step in it.steps())]
        return _errand(context, dice, context.picker.take(HOOK, hook), room)
    can_be_met: dict[str | None, bool] = {
        "monster": True,
        "prime": draft.prime is not None,
        "target": len(draft.room) >= ROOMS_FOR_A_TARGET and not draft.room[draft.lair].as_written,
    }
    far = remoteness.far_rooms(draft)
    lies_far = {"monster": draft.lair in far, "prime": draft.prime in far}

    def is_good(row: Hook) -> bool:
        is_far = lies_far.get(row.aim or "", True) or context.picker.library.is_own(row)
        return can_be_met[row.aim] and is_far

    hook = context.picker.deal(HOOK, is_good, lambda row: can_be_met[row.aim])
    context = declare_names(context, names_given_by(hook))
    if PRIZE in draft.item_names:  # the patron means that one, and no other
        context = context.with_slots(prize=ItemRef(item=PRIZE, definite=True))

    if hook.target:
        room = _place_target(context, dice, hook.target)
    elif hook.aim == "prime":
        room = _mark_prime(context)
    else:
        room = draft.room[draft.lair]
    return _errand(context, dice, hook, room)


def _errand(context: Context, dice: Dice, hook: Hook, room: DraftRoom) -> Errand:
    context.draft.goal = room.number
    return Errand(
        hook=context.writer.sentence(hook.text),
        goal=context.writer.sentence(hook.goal),
        ending=context.writer.sentence(hook.ending),
        room=room.number,
        pay=_pay(context, dice, hook),
    )


def _deep_rooms(draft: Draft) -> list[DraftRoom]:
    """Those of the deepest third that lie far, or else any that do, and the heart last of all."""
    distance = draft.distances()
    far = remoteness.far_rooms(draft)
    places = sorted(rooms.ordinary(draft), key=lambda room: (room.level, distance[room.number]))
    for choices in (places[len(places) * 2 // 3 :], places):
        if remote := [room for room in choices if room.number in far]:
            return remote
    return [room for room in draft.rooms if room.number in far]


def _place_target(context: Context, dice: Dice, target: Insert) -> DraftRoom:
    draft = context.draft
    places = _deep_rooms(draft)
    if draft.ladder:  # the dice may skip any of a ladder's rooms but the last
        places = [draft.room[draft.lair]]
    elif target.prop not in OCCUPANTS:  # a thing is best guarded, but a person would have left
        places = [room for room in places if room.encounters] or places
    room = crowding.emptiest(dice, places, target)
    rooms.insert(context, dice, room, target).grant(GOAL)
    return room


def _mark_prime(context: Context) -> DraftRoom:
    """The goal is met by opening whatever holds the thing that the place was built to keep."""
    draft = context.draft
    assert draft.prime
    room = draft.room[draft.prime]
    assert room.subject
    (opening,) = room.subject.feature.then
    room.subject.change(then=(opening.granting(GOAL),))
    return room
