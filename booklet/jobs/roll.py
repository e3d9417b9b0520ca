"""Rolling without printing: dungeons as JSON. Nothing here imports a library for paper."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import BinaryIO

from booklet.content.own import open_library
from booklet.generate.roller import Roller
from booklet.generate.story import choosing
from booklet.inputs import kinds, limits
from booklet.jobs import output_files
from booklet.model import saved


def roller_for(
    kind: str | None,
    pins: Mapping[str, str],
    tables: tuple[Path, ...] = (),
    encounters: Path | None = None,
) -> Roller:
    """With no kind, it is one that suits the scenario. A scenario's name is saved as its id."""
    library = open_library(tables, encounters)
    # One order, so that the colophon's command saves the same bytes however these were given.
    ordered = {name: pins[name] for name in kinds.OPTIONS if name in pins} | dict(pins)
    if "scenario" in pins:
        ordered["scenario"] = choosing.scenario_named(library, pins["scenario"]).id
    if kind is None:
        given = {**ordered, "encounters": str(encounters)} if encounters else ordered
        kind = choosing.usual_kind(library, given)
    return Roller(kinds.Recipe(kind, tuple(ordered.items()), tables, encounters), library)


def member_seeds(seed: str, count: int) -> Iterator[str]:
    """The seeds of a stack's dungeons: gull/1, gull/2 and so on."""
    for number in range(1, count + 1):
        yield f"{seed}/{number}"


def stream(roller: Roller, seed: str, title: str | None, count: int | None, file: BinaryIO) -> None:
    """Write one dungeon, or with `count` a line for each, in ASCII that any shell can redirect."""
    if count is None:
        record = saved.as_file(roller.roll(seed, title))
        file.write(saved.escaped(record.decode()))
        return
    limits.check("count", count, limits.ROLL_COUNTS)
    for member_seed in member_seeds(seed, count):
        line = saved.as_line(roller.roll(member_seed, title))
        file.write(saved.escaped(line) + b"\n")


def save(
    roller: Roller, seed: str, title: str | None, count: int | None, path: Path, force: bool
) -> None:
    """The same into a file, which is replaced only with `force`."""
    if count is None:
        output_files.save(path, saved.as_file(roller.roll(seed, title)), force)
    else:
        output_files.save(path, partial(stream, roller, seed, title, count), force)
