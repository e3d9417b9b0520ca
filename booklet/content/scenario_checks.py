"""Proof that a scenario is whole: all that it names is in a room that every dungeon of it has."""

from collections import Counter
from collections.abc import Iterator

from booklet.content import checking, creatures, templates
from booklet.content.catalogue import (
    BODY,
    CATALOGUE,
    CREATURE,
    FACTION,
    HISTORY,
    HOOK,
    MYSTERY,
    PLOT,
    ROOM,
)
from booklet.content.library import Library
from booklet.content.rows import Step
from booklet.content.scenario_files import ScenarioRows
from booklet.content.scenario_rows import Scenario
from booklet.errors import suggestion
from booklet.model.story import GIFT, WEAKNESS

MOST_FACTIONS = 3
_SURE = "in the lair, or under the first feature of another key room"


def faults(library: Library, scenario: Scenario, rows: ScenarioRows) -> Iterator[str]:
    """Each with its cure. A check may assume that those before it have found nothing."""
    yield from _miscounted_rows(scenario, rows)
    yield from _miscounted_rooms(rows)
    yield from _unplaced_rewards(rows)
    yield from _unplaced_finds(rows)
    yield from _faulty_ending(rows)
    yield from _unplaced_names(scenario, rows)
    yield from _unknown_rooms(rows)
    yield from _unknown_creatures(library, rows)
    yield from _faulty_head(library, scenario)


def _sure_steps(rows: ScenarioRows) -> list[Step]:
    return [step for room in rows.of(ROOM) for step in room.sure_steps()]


def _all_steps(rows: ScenarioRows) -> list[Step]:
    return [step for room in rows.of(ROOM) for step in room.steps()]


def _miscounted_rows(scenario: Scenario, rows: ScenarioRows) -> Iterator[str]:
    for table in (PLOT, HISTORY, BODY, HOOK):
        if (count := len(rows.of(table))) != 1:
            yield f"it has {count} rows of '{table.name}'. Give it exactly one [[{table.name}]]."
    if not 1 <= len(rows.of(FACTION)) <= MOST_FACTIONS:
        yield f"it needs people who act. Give it from 1 to {MOST_FACTIONS} rows of [[faction]]."
    if scenario.function not in ("cave", "country") and len(rows.of(MYSTERY)) != 1:
        yield "a delve of it would pose a mystery. Give it exactly one [[mystery]]."
    for name, table_rows in rows.tables.items():
        for id, count in Counter(row.id for row in table_rows).items():
            if count > 1:
                yield f"{count} rows of '{name}' have the id '{id}'. Give each its own."


def _miscounted_rooms(rows: ScenarioRows) -> Iterator[str]:
    roles = Counter(room.role for room in rows.of(ROOM))
    for role in ("entrance", "lair", "prime"):
        if roles[role] != 1:
            yield f'{roles[role]} of its rooms have `role = "{role}"`. Exactly one must.'
    factions = [faction.id for faction in rows.of(FACTION)]
    camps = Counter(room.faction for room in rows.of(ROOM) if room.faction)
    for id in camps.keys() - factions:
        yield f"a room is the camp of '{id}', which is no faction. {suggestion(id, factions)}"
    for id in factions:
        if camps[id] != 1:
            yield f'one room must have `role = "camp"` and `faction = "{id}"`. Write that camp.'


def _unplaced_rewards(rows: ScenarioRows) -> Iterator[str]:
    promised = {"prize": "the history's treasure", "letter": "the history's letter"}
    if rows.only(BODY).gift:
        promised[GIFT] = "the monster's gift"
    sure = Counter(str(step.reward) for step in _sure_steps(rows))
    anywhere = Counter(str(step.reward) for step in _all_steps(rows))
    for reward, what in promised.items():
        if sure[reward] != 1 or anywhere[reward] != 1:
            yield f'{what} must be in one place. Give `reward = "{reward}"` to one step {_SURE}.'
    if anywhere[GIFT] and GIFT not in promised:
        yield 'a step has `reward = "gift"`, but the body has no `gift`. Add one.'


def _unplaced_finds(rows: ScenarioRows) -> Iterator[str]:
    finds = [WEAKNESS, *dict(rows.only(PLOT).finds)]
    known = [*finds, GIFT] if rows.only(BODY).gift else finds
    for step in _all_steps(rows):
        for find in filter(None, (step.gives, step.requires)):
            if find not in known:
                yield f"'{find}' is not among the plot's `finds`. {suggestion(find, known)}"
    given = {step.gives for step in _sure_steps(rows)}
    for find in finds:
        if find not in given:
            yield f"'{find}' may never be found. Give `gives = \"{find}\"` to a step {_SURE}."
    for room in rows.of(ROOM):
        if room.role == "lair" and any(step.gives == WEAKNESS for step in room.steps()):
            yield "the monster's weakness is learnt in its lair. Move that to another key room."


def _faulty_ending(rows: ScenarioRows) -> Iterator[str]:
    places = [room for room in rows.of(ROOM) if any(step.ending for step in room.steps())]
    if len(places) != 1 or places[0].role not in ("lair", "prime"):
        yield "the steps that have an `ending` must all be in the lair, or all in the prime room."
    endings = [step for step in _all_steps(rows) if step.ending]
    if len(endings) < 2 or len(endings) != sum(bool(it.ending) for it in _sure_steps(rows)):
        yield f"its ending is no choice. Give an `ending` to two or more steps {_SURE}."
    if all(step.requires or step.tool or step.check for step in endings):
        yield "a party could be left with no ending. Give one no `requires`, `tool` or `check`."


def _slots_in(*things: object) -> Iterator[templates.Call]:
    for thing in things:
        for _place, text in checking.texts(thing):
            if templates.is_template(text):
                yield from templates.calls_in(text)


def _unplaced_names(scenario: Scenario, rows: ScenarioRows) -> Iterator[str]:
    shown: list[object] = [*_sure_steps(rows)]
    shown += [room.look for room in rows.of(ROOM) if room.role == "lair"]
    used = {call.name for call in _slots_in(*shown)}
    for key, name in scenario.names:
        if key not in used:
            yield f"{name} may be in no room. Write {{{{ {key} }}}} in a step {_SURE}."


def _unknown_rooms(rows: ScenarioRows) -> Iterator[str]:
    key_rooms = [room.id for room in rows.of(ROOM) if room.is_key]
    key_rooms += [room.role for room in rows.of(ROOM) if room.is_key]
    for call in _slots_in(*rows.tables.values()):
        id = str(call.arguments[0]) if call.arguments else ""
        if call.name == "where" and id not in key_rooms:
            yield f"where('{id}') names no key room. {suggestion(id, key_rooms)}"


def _unknown_creatures(library: Library, rows: ScenarioRows) -> Iterator[str]:
    ours = [row.id for row in (*rows.of(CREATURE), *rows.of(FACTION))]
    groups = [group for room in rows.of(ROOM) for group in room.meets]
    groups += [group for step in _all_steps(rows) for group in step.meets]
    for group in groups:
        if group.creature and group.creature not in ours and not creatures.known(library, group):
            yield f"there is no creature '{group.creature}'. {suggestion(group.creature, ours)}"


def _faulty_head(library: Library, scenario: Scenario) -> Iterator[str]:
    if scenario.styles == ("tower",) and "dungeon" not in scenario.needs:
        yield 'only a dungeon can be built as a tower. Add `needs = ["dungeon"]` to the head.'
    for id in sorted(scenario.leaves_out):
        if not any(library.has_row(table, id) for table in CATALOGUE.values()):
            yield f"it `leaves_out` '{id}', which is no row. `booklet tables find TEXT` gives ids."
