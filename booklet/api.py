"""Dungeon Booklet from Python. A mistake raises UserError, which names the cause and the cure.

`to_bytes` and the functions that end in `_files` touch no disk. `save`, `render`, `handouts` and
`export` write the very same bytes. Those that print import their libraries when first called.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from booklet.content.notices import Notice
from booklet.content.own import open_library
from booklet.errors import UserError
from booklet.inputs import user_files
from booklet.inputs.settings import USUAL_PIXELS, ExportForm, Settings, handouts_named, new_seed
from booklet.inputs.user_text import clean_name, typed_path
from booklet.jobs import export as export_job
from booklet.jobs import output_files
from booklet.jobs.file_set import FileSet
from booklet.jobs.roll import roller_for
from booklet.jobs.scenarios import ScenarioListing, listings
from booklet.model import saved
from booklet.model.dungeon import Dungeon

__all__ = [
    "Dungeon",
    "FileSet",
    "Notice",
    "ScenarioListing",
    "Settings",
    "UserError",
    "booklet_files",
    "export",
    "export_files",
    "from_bytes",
    "handout_files",
    "handouts",
    "left_out",
    "load",
    "render",
    "roll",
    "save",
    "scenarios",
    "to_bytes",
]


def roll(
    kind: str | None = None,
    seed: str | None = None,
    *,
    title: str | None = None,
    scenario: str | None = None,
    tone: str | None = None,
    tables: Sequence[str | Path] = (),
    encounters: str | Path | None = None,
    **pins: str | int,
) -> Dungeon:
    """Pins are the command line's options, such as `theme="flooded"` or `floors=3`.

    With no kind, it is a "dungeon", or else a kind that the scenario suits.
    """
    given = {"scenario": scenario, "tone": tone, **pins}
    pins_as_typed = {name: str(value) for name, value in given.items() if value is not None}
    roller = roller_for(kind, pins_as_typed, _paths(tables), _path_if_any(encounters))
    seed = clean_name(seed or new_seed(), "The seed")
    if title:
        title = clean_name(title, "The title")
    return roller.roll(seed, title)


def scenarios(
    kind: str | None = None, *, tone: str | None = None, tables: Sequence[str | Path] = ()
) -> list[ScenarioListing]:
    """What `booklet scenarios` lists, in the same order."""
    return listings(open_library(_paths(tables)), kind, tone)


def left_out(
    tables: Sequence[str | Path] = (), encounters: str | Path | None = None
) -> tuple[Notice, ...]:
    """The lines and files that `roll` would make no row of, given the same paths."""
    return open_library(_paths(tables), _path_if_any(encounters)).notices


def to_bytes(dungeon: Dungeon) -> bytes:
    """The saved JSON, in UTF-8."""
    return saved.as_file(dungeon)


def from_bytes(data: bytes, name: str = "the dungeon") -> Dungeon:
    """From the bytes of saved JSON or of a reading copy. An error calls them by `name`."""
    user_files.check_size(data, Path(name))
    return saved.from_bytes(data, Path(name))


def load(path: str | Path) -> Dungeon:
    """From a saved JSON file, or from a reading copy."""
    return saved.load(typed_path(path))


def save(dungeon: Dungeon, path: str | Path, *, force: bool = False) -> None:
    """A file that holds anything else is replaced only with `force`."""
    output_files.save(typed_path(path), to_bytes(dungeon), force)


def booklet_files(dungeon: Dungeon, settings: Settings | None = None) -> FileSet:
    """The saved JSON, the reading copy and the copy to print."""
    from booklet.jobs import make

    return make.booklet_files(_checked(dungeon), _complete(settings))


def handout_files(
    dungeon: Dungeon, settings: Settings | None = None, *, only: str | Sequence[str] = ()
) -> FileSet:
    """`only` takes the names that --only does. Without it, all but the battle maps are made."""
    from booklet.jobs import make

    if isinstance(only, str):
        only = [only]
    return make.handout_files(_checked(dungeon), _complete(settings), handouts_named(only))


def export_files(
    dungeon: Dungeon,
    form: ExportForm,
    settings: Settings | None = None,
    *,
    pixels: int = USUAL_PIXELS,
) -> FileSet:
    """The text as "markdown", or the maps as "png" or "svg" with `pixels` to a square."""
    return export_job.files(_checked(dungeon), form, _complete(settings), pixels)


def render(
    dungeon: Dungeon,
    output: str | Path = "output",
    settings: Settings | None = None,
    *,
    force: bool = False,
) -> list[Path]:
    """Write `booklet_files` into their folder under `output`. A JSON that is there is left."""
    made = booklet_files(dungeon, settings)
    return output_files.write_set(made, typed_path(output), force, keep_json=True)


def handouts(
    dungeon: Dungeon,
    output: str | Path = "output",
    settings: Settings | None = None,
    *,
    only: str | Sequence[str] = (),
    force: bool = False,
) -> list[Path]:
    """Write `handout_files` into their folder under `output`."""
    made = handout_files(dungeon, settings, only=only)
    return output_files.write_set(made, typed_path(output), force)


def export(
    dungeon: Dungeon,
    form: ExportForm,
    output: str | Path = "output",
    settings: Settings | None = None,
    *,
    pixels: int = USUAL_PIXELS,
    force: bool = False,
) -> list[Path]:
    """Write `export_files` into their folder under `output`."""
    made = export_files(dungeon, form, settings, pixels=pixels)
    return output_files.write_set(made, typed_path(output), force)


def _checked(dungeon: Dungeon) -> Dungeon:
    """Through the saved form, so that a change made in Python is checked like one made by hand."""
    return from_bytes(to_bytes(dungeon))


def _complete(settings: Settings | None) -> Settings:
    if settings is None:
        return Settings()
    return replace(settings, font=_path_if_any(settings.font))


def _paths(paths: Sequence[str | Path]) -> tuple[Path, ...]:
    return tuple(typed_path(path) for path in paths)


def _path_if_any(path: str | Path | None) -> Path | None:
    return typed_path(path) if path else None
