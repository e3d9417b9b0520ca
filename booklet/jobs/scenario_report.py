"""What `tables check` says of a scenario: what it has, where its things are, and how it rolled."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from booklet.content import checking, templates
from booklet.content.catalogue import PLOT, ROOM
from booklet.content.library import Library
from booklet.content.scenario_files import ScenarioRows
from booklet.content.scenario_rows import Scenario, ScenarioRoom
from booklet.generate import proving
from booklet.generate.story.choosing import kinds_for
from booklet.model.story import WEAKNESS

_REWARDS = {
    "prize": "the history's treasure",
    "letter": "the history's letter",
    "gift": "the monster's gift",
}


def _names_in(scenario: Scenario, room: ScenarioRoom) -> Iterator[str]:
    names = dict(scenario.names)
    shown = (room.look if room.role == "lair" else "", *room.sure_steps())
    for _place, text in checking.texts(shown):
        if templates.is_template(text):
            yield from (names[call.name] for call in templates.calls_in(text) if call.name in names)


def _things_in(scenario: Scenario, rows: ScenarioRows, room: ScenarioRoom) -> Iterator[str]:
    """Those that are there however small the dungeon is."""
    finds = {WEAKNESS: "the monster's weakness"} | dict(rows.only(PLOT).finds)
    yield from _names_in(scenario, room)
    for step in room.sure_steps():
        if step.reward and step.reward in _REWARDS:
            yield _REWARDS[step.reward]
        if step.gives in finds:
            yield finds[step.gives]
    if endings := sum(1 for step in room.sure_steps() if step.ending):
        yield f"{endings} endings"


def _key_rooms(library: Library, scenario: Scenario) -> Iterator[str]:
    """A line for each, or one for each truth where the truths differ."""
    truths_of: defaultdict[str, list[str]] = defaultdict(list)
    for truth in scenario.truths:
        rows = library.scenario_rows(scenario, truth)
        for room in rows.of(ROOM):
            if not room.is_key:
                continue
            line = f"    {room.role:9} {room.id}"
            if things := ", ".join(dict.fromkeys(_things_in(scenario, rows, room))):
                line += f": {things}"
            truths_of[line].append(truth)
    for line, truths in truths_of.items():
        if len(truths) == len(scenario.truths):
            yield line
        else:
            yield f"{line} (if {' or '.join(truths)})"


def _other_rooms(library: Library, scenario: Scenario) -> str:
    holds: dict[str, str] = {}
    for truth in scenario.truths:
        rooms = library.scenario_rows(scenario, truth).of(ROOM)
        holds |= {room.id: room.holds for room in rooms if not room.is_key}
    counts = [f"{count} {result}" for result, count in Counter(holds.values()).items()]
    return ", ".join(counts) or "none"


def report(library: Library, scenario: Scenario) -> Iterator[str]:
    """Its lines, as they are ready. Raises UserError if one of the trial dungeons fails."""
    (tone,) = scenario.tone
    yield f"scenario {scenario.id}: a {tone} {scenario.function}"
    yield f"  Truths: {', '.join(scenario.truths)}"
    yield "  Key rooms, and what is placed in them:"
    yield from _key_rooms(library, scenario)
    yield f"  Other rooms: {_other_rooms(library, scenario)}"
    sizes = [len(dungeon.rooms) for dungeon in proving.trials(library, scenario)]
    yield f"  Rolled in every truth, smallest and largest, as: {', '.join(kinds_for(scenario))}"
    yield (
        f"  All {len(sizes)} dungeons, of {min(sizes)} to {max(sizes)} rooms, "
        "had every key room or its subject."
    )
