"""Rolling a scenario in every truth and kind, at its smallest and largest, to see that it holds."""

from collections.abc import Iterator
from itertools import count

from booklet.content.catalogue import ROOM
from booklet.content.library import Library
from booklet.content.scenario_rows import Scenario
from booklet.errors import UserError
from booklet.generate.roller import Roller
from booklet.generate.story.choosing import kinds_for
from booklet.inputs.kinds import Recipe
from booklet.model.dungeon import Dungeon

# For each kind, the pin that sets its size, with its least and its most.
_SIZES = {
    "dungeon": ("layout", "1", "6"),
    "crypt": ("floors", "2", "5"),
    "delve": ("size", "small", "mega"),
    "depths": ("size", "small", "huge"),
    "gauntlet": ("length", "2", "30"),
    "journey": ("size", "small", "huge"),
}
_CAVE_SIZES = ("size", "small", "medium")


def _seed_with(roller: Roller, truth: str) -> str:
    seeds = (f"check-{number}" for number in count(1))
    return next(seed for seed in seeds if roller.story_for(seed)[1] == truth)


def _check_key_rooms(library: Library, scenario: Scenario, dungeon: Dungeon) -> None:
    placed = {room.row for room in dungeon.rooms}
    placed |= {feature.row for room in dungeon.rooms for feature in room.features}
    for row in library.scenario_rows(scenario, dungeon.truth).of(ROOM):
        if row.is_key and library.id_of(row) not in placed:
            raise UserError(f"The key room '{row.id}' found no place. Have fewer key rooms.")


def trials(library: Library, scenario: Scenario) -> Iterator[Dungeon]:
    """Raises UserError, with the options that show it, if one fails or lacks a key room."""
    kinds = kinds_for(scenario)
    if not kinds:
        raise UserError(f"'{scenario.id}' suits no kind. Change its `needs` or its `function`.")
    for kind in kinds:
        pin, *sizes = _CAVE_SIZES if scenario.function == "cave" else _SIZES[kind]
        for size in sizes:
            roller = Roller(Recipe(kind, (("scenario", scenario.id), (pin, size))), library)
            for truth in scenario.truths:
                seed = _seed_with(roller, truth)
                try:
                    dungeon = roller.roll(seed)
                    _check_key_rooms(library, scenario, dungeon)
                except UserError as error:
                    options = f"{kind} --scenario {scenario.id} --{pin} {size} --seed {seed}"
                    raise UserError(f"With `{options}`: {error}") from None
                yield dungeon
