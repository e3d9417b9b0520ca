"""The causes, picked first: who built the place, what went wrong, and who is there now."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from booklet.content.catalogue import (
    AESTHETIC,
    BODY,
    COUNTRY,
    FACTION,
    HISTORY,
    HOOK,
    LEVEL,
    ROOM,
)
from booklet.content.rows import Line, Row
from booklet.content.slots import names_given_by
from booklet.content.story_rows import Aesthetic, Body, FactionRow, History
from booklet.content.templates import Slot
from booklet.dice import Dice
from booklet.errors import UserError, suggestion
from booklet.generate.context import Context
from booklet.generate.draft import Draft, unused
from booklet.generate.picker import Picker, any_row
from booklet.generate.story import signature
from booklet.generate.story.treasure import PRIZE
from booklet.generate.writer import Writer
from booklet.model.story import SIGNATURE
from booklet.model.text import NO_TEXT, CreatureRef, ItemRef, NameRef, RoomRef, Text

ROOMS_FOR_TWO_FACTIONS = 16
_PROPER_WORD = re.compile(r"[A-Z][a-z]{3,}")


@dataclass(frozen=True)
class Causes:
    function: str
    aesthetic: Aesthetic
    history: History
    body: Body
    factions: tuple[FactionRow, ...]
    country: Line


def begin_story(
    draft: Draft,
    picker: Picker,
    dice: Dice,
    *,
    kind: str,
    function: str,
    pins: Mapping[str, str],
    factions: int | None = None,
) -> tuple[Context, Causes]:
    """Pick the causes, and return the context that every later row is picked and worded in.

    `pins` may have the user's theme and level. `factions` is for a story with no scenario.
    """
    picker = picker.knowing((kind, function))
    aesthetic = _pick_aesthetic(picker, dice.stream("aesthetic"), kind, pins.get("theme"))
    if picker.library.is_own(aesthetic):
        picker.decks.put_back_own(aesthetic.id)
    picker = replace(picker, theme=aesthetic.id)
    picker = picker.knowing(filter(None, (aesthetic.id, aesthetic.like)))

    if factions is None:
        factions = 2 if len(draft.room) >= ROOMS_FOR_TWO_FACTIONS else 1
    if picker.scenario:
        history, body, camped = _from_scenario(picker)
    else:
        history, body, camped = _dealt_apart(picker, aesthetic, factions)
    picker = picker.knowing(history.tags)
    for row in (history, body, *camped):
        picker = picker.knowing(picker.library.established_by(row))
    country = _pick_country(picker, dice.stream("country"))
    picker = picker.knowing([country.id])
    causes = Causes(function, aesthetic, history, body, camped, country)
    slots: dict[str, Slot] = {"emblem": history.emblem, "monster": CreatureRef(creature=SIGNATURE)}
    if picker.scenario:
        slots["prize"] = ItemRef(item=PRIZE, definite=True)
        slots["where"] = partial(_key_room, picker, draft)
    writer = Writer(picker, dice.stream("text"), draft, slots)
    challenge = picker.library.row(LEVEL, pins.get("level", "1"))
    return _name_everyone(Context(picker, writer, draft, challenge), causes), causes


def _key_room(picker: Picker, draft: Draft, id_or_role: str) -> Text:
    rows = picker.scenario_rows.of(ROOM)
    row = picker.scenario_rows.with_id(ROOM, id_or_role)
    row = row or next(row for row in rows if row.role == id_or_role)
    return Text.of(RoomRef(room=draft.key_rooms[row.id]))


def _from_scenario(picker: Picker) -> tuple[History, Body, tuple[FactionRow, ...]]:
    rows = picker.scenario_rows
    factions = tuple(picker.take(FACTION, row) for row in rows.of(FACTION))
    return picker.take(HISTORY, rows.only(HISTORY)), picker.take(BODY, rows.only(BODY)), factions


def _dealt_apart(
    picker: Picker, aesthetic: Aesthetic, factions: int
) -> tuple[History, Body, tuple[FactionRow, ...]]:
    """For a user who brings some of a story. Stock rows make up the rest."""
    history = picker.deal(HISTORY)
    picker = picker.knowing(history.tags)
    # Two duchesses in one story would be taken for the same one.
    taken = _proper_words(*names_given_by(history).values())
    body = picker.deal(BODY, lambda row: taken.isdisjoint(_proper_words(row.name)), any_row)
    taken |= _proper_words(body.name)
    dealt = [_pick_faction(picker, aesthetic, number == 0, taken) for number in range(factions)]
    return history, body, tuple(dict.fromkeys(dealt))


def _pick_aesthetic(picker: Picker, dice: Dice, kind: str, theme: str | None) -> Aesthetic:
    """A user's own theme is what they brought it for, so it wins unless they ask for another."""
    suited = picker.suited(AESTHETIC)
    if not theme:
        own = [row for row in suited if picker.library.is_own(row)]
        return picker.roll(AESTHETIC, dice, own or suited)
    by_id = {row.id: row for row in suited}
    if theme not in by_id:
        raise UserError(f"There is no theme '{theme}' for a {kind}. {suggestion(theme, by_id)}")
    return by_id[theme]


def _pick_country(picker: Picker, dice: Dice) -> Line:
    """The one that the story has told of, if it has."""
    rows = picker.library.rows(COUNTRY)
    told = [row for row in rows if row.id in picker.facts]
    return picker.roll(COUNTRY, dice, told or rows)


def _pick_faction(
    picker: Picker, aesthetic: Aesthetic, is_first: bool, taken: set[str]
) -> FactionRow:
    def fits(row: FactionRow) -> bool:
        # A peopled aesthetic has one faction of its own, and no second.
        if aesthetic.peopled and (aesthetic.id in row.needs) != is_first:
            return False
        return taken.isdisjoint(_proper_words(row.name, *dict(row.names).values()))

    return picker.deal(FACTION, fits, any_row)


def _proper_words(*names: str) -> set[str]:
    return {word.removesuffix("s") for word in _PROPER_WORD.findall(" ".join(names))}


def _name_everyone(context: Context, causes: Causes) -> Context:
    names = names_given_by(causes.history)
    for row in filter(None, (context.picker.scenario, causes.body, *causes.factions)):
        names |= dict(row.names)
    for hook in context.picker.scenario_rows.of(HOOK):
        names |= names_given_by(hook)
    context = declare_names(context, names)
    signature.add_to_bestiary(context, causes.body)
    return context


def declare_names(context: Context, names: Mapping[str, str]) -> Context:
    """Keep each name once, in the draft. The context returned has a slot that refers to each."""
    draft = context.draft
    keys = {slot: unused(slot, draft.names) for slot in names}
    context = context.with_slots(**{slot: NameRef(name=key) for slot, key in keys.items()})
    # One name may hold another, so all of them exist before any is worded.
    draft.names |= dict.fromkeys(keys.values(), NO_TEXT)
    for slot, template in names.items():
        draft.names[keys[slot]] = context.writer.words(template)
    return context


def with_names_of(context: Context, row: Row) -> Context:
    """The context for a row that may bring people of its own."""
    return declare_names(context, dict(row.names)) if row.names else context


def may_be_a_tower(picker: Picker) -> bool:
    """Not if it is flooded, or if its story says or might say that it lies underground."""
    if picker.scenario:  # it would have named the style
        return False
    own_hooks = picker.library.own.get(HOOK.name, ())
    if any("assumes" not in hook.model_fields_set for hook in own_hooks):
        return False
    return picker.facts.isdisjoint(("underground", "flooded"))
