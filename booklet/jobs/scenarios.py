"""Listing the scenarios, and finding a seed for one that an output folder does not have yet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from booklet.content.catalogue import SCENARIO
from booklet.content.library import Library
from booklet.content.scenario_rows import BuiltFor, Scenario
from booklet.generate.roller import Roller
from booklet.generate.story import choosing
from booklet.inputs import kinds
from booklet.inputs.settings import new_seed
from booklet.jobs import names
from booklet.model.base import Tone

# The rarest built-in scenario comes about once in 100 seeds. Only a user's weights make one rarer.
MOST_SEEDS_TRIED = 5_000
_HEAD = 8192  # bytes of a saved dungeon; only its seed and its title come before its scenario
_SAVED_SCENARIO = re.compile(rb'"scenario"\s*:\s*"([a-z0-9-]+)"')


@dataclass(frozen=True)
class ScenarioListing:
    """What can be told of a scenario without spoiling it."""

    id: str
    name: str
    premise: str
    tone: Tone
    function: str  # what the site was built for, or else "cave" or "country"
    themes: tuple[str, ...]
    kinds: tuple[str, ...]  # that it can be made as
    is_own: bool


def _listing(library: Library, scenario: Scenario) -> ScenarioListing:
    (tone,) = scenario.tone
    return ScenarioListing(
        id=scenario.id,
        name=scenario.name,
        premise=scenario.premise,
        tone=tone,
        function=scenario.function,
        themes=scenario.themes,
        kinds=tuple(choosing.kinds_for(scenario)),
        is_own=library.is_own(scenario),
    )


def _place_in_list(listing: ScenarioListing) -> tuple[bool, int, int, str]:
    function = get_args(BuiltFor).index(listing.function)
    return not listing.is_own, function, get_args(Tone).index(listing.tone), listing.id


def listings(
    library: Library, kind: str | None = None, tone: str | None = None
) -> list[ScenarioListing]:
    """A user's own first, and then by function and by tone. Only each file's head is read."""
    found = [_listing(library, scenario) for scenario in library.rows(SCENARIO)]
    if kind is not None:
        kinds.check_kind(kind)
        found = [listing for listing in found if kind in listing.kinds]
    if tone is not None:
        kinds.check_value("tone", tone)
        found = [listing for listing in found if listing.tone == tone]
    return sorted(found, key=_place_in_list)


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _dungeon_folders(output: Path) -> Iterator[Path]:
    """All that may be one. The only folders that are looked into are those of stacks."""
    for entry in _entries(output):
        yield entry
        if names.may_be_a_stack(entry.name):
            yield from _entries(entry)


def made_in(output: Path) -> Counter[str]:
    """How many dungeons of each scenario the folder holds. What cannot be read is passed over.

    Every edition and format leaves NAME/NAME.json, and only the start of that is read.
    """
    counts: Counter[str] = Counter()
    for folder in _dungeon_folders(output):
        path = folder / f"{folder.name}.json"
        with suppress(OSError):
            if not path.is_file():
                continue
            with path.open("rb") as file:
                found = _SAVED_SCENARIO.search(file.read(_HEAD))
            if found:
                counts[found[1].decode()] += 1
    return counts


def fresh_seed(roller: Roller, made: Mapping[str, int]) -> str:
    """A new seed, whose scenario has been made least often of all that the recipe allows.

    Seeds are tried until one has such a scenario, so the seed alone makes the dungeon again.
    """
    recipe = roller.recipe
    possible = choosing.possible(roller.library, recipe.kind, dict(recipe.pins))
    fewest = min((made.get(scenario.id, 0) for scenario in possible), default=0)
    tried = {}
    for _ in range(MOST_SEEDS_TRIED):
        seed = new_seed()
        scenario = roller.scenario_for(seed)
        if not scenario or made.get(scenario.id, 0) <= fewest:
            return seed
        tried[made[scenario.id]] = seed
    return tried[min(tried)]
