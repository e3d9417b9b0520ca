"""Where results go, and the care taken over what is there already."""

import json
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from booklet.errors import UserError
from booklet.model.dungeon import Dungeon, digest
from booklet.settings import Settings

MAKER = "Dungeon Booklet"
Writer = Callable[[BinaryIO], None]  # for a print job too big to hold twice
MARK_WITHIN = 65_536  # a print job names its maker at its start
_OUR_MARK = re.compile(rb"(?:/Creator ?\(|Software\x00)" + MAKER.encode())


def slug(text: str, longest: int) -> str:
    """Safe as part of a file name anywhere. Text in other scripts leaves a digest."""
    letters = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode().replace("'", "")
    return "-".join(re.findall("[a-z0-9]+", letters))[:longest].strip("-") or digest(text)


def name_of(dungeon: Dungeon) -> str:
    pinned = {name: value for name, value in dungeon.options.items() if name != "title"}
    same_title = "title" in dungeon.options and (dungeon.kind, dungeon.seed) != ("dungeon", slug(dungeon.seed, 24))
    distinct = digest(json.dumps([dungeon.kind, dungeon.seed, pinned]))[:4] if pinned or same_title else ""
    return "-".join(filter(None, (slug(dungeon.title, 40), slug(dungeon.seed, 24), distinct)))


def name_of_stack(sort: str, seed: str, pins: Mapping[str, str], settings: Settings) -> str:
    distinct = f"-{digest(json.dumps([seed, pins]))[:4]}" if pins or seed != slug(seed, 24) else ""
    return f"{sort}-{slug(seed, 24)}{distinct}{variant(settings)}"


def place(dungeon: Dungeon, output: Path, ending: str) -> Path:
    name = name_of(dungeon)
    return output / name / f"{name}{ending}"


def variant(settings: Settings) -> str:
    """What a file's name says of its edition and format."""
    changed = settings.changed()
    return "".join(f"-{changed[name]}" for name in ("edition", "format") if name in changed)


def _same_json(old: bytes, new: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return bool(json.loads(old) == json.loads(new))
    return False


def signed(text: bytes) -> bytes:
    """People edit text files, so ours end in a comment that tells whether they have been."""
    return text + f"<!-- Made by {MAKER} {zlib.crc32(text):08x} -->\n".encode()


def _is_ours(data: bytes) -> bool:
    return bool(_OUR_MARK.search(data)) or data == signed(data[: -len(signed(b""))])


def _may_write(path: Path, data: bytes | Writer) -> bool:
    """False if the file is right as it is. Raises if writing would lose someone's work."""
    if not path.exists():
        return True
    with path.open("rb") as file:
        old = file.read(MARK_WITHIN if callable(data) else -1)
    if not callable(data) and (old == data or (path.suffix == ".json" and _same_json(old, data))):
        return False
    if path.suffix == ".json":
        raise UserError(
            f"{path} differs from the dungeon just rolled, so it may hold your edits. "
            "Print it with `booklet render`, choose another --output, or replace it with --force."
        )
    if not _is_ours(old):
        raise UserError(
            f"{path} was not made by booklet, or has been edited. Move it, choose another --output, "
            "or replace it with --force."
        )
    return True


def _unwritable(error: OSError, path: Path) -> UserError:
    return UserError(
        f"Cannot write to {error.filename or path}: {error.strerror}. Choose another folder with --output."
    )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(error, folder) from None


def put(dungeon: Dungeon, output: Path, by_ending: Mapping[str, bytes], force: bool) -> list[Path]:
    return write({place(dungeon, output, ending): data for ending, data in by_ending.items()}, force)


def write(files: Mapping[Path, bytes | Writer], force: bool) -> list[Path]:
    """Write each file whole, and none at all unless all can be."""
    staged: dict[Path, Path] = {}
    try:
        for path in [path for path, data in files.items() if force or _may_write(path, data)]:
            if path.is_dir():
                raise UserError(f"{path} is a folder. Move it, or choose another --output.")
            make_folder(path.parent)
            staged[path] = path.with_name(f".{path.name}.{os.getpid()}.part")
            with staged[path].open("wb") as file:
                if callable(data := files[path]):
                    data(file)
                else:
                    file.write(data)
        for path, part in staged.items():
            part.replace(path)
    except OSError as error:
        raise _unwritable(error, next(iter(files)).parent) from None
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink()
    return list(files)
