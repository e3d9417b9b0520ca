"""Which files hold a user's tables, and which table each is for."""

import re
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from booklet.content import own_pictures
from booklet.content.catalogue import CATALOGUE
from booklet.content.notices import Notice
from booklet.errors import UserError

MOST_FILES = 500
TEXT_ENDINGS = (".txt", ".md", ".csv", ".tsv")
ENDINGS = (".toml", *TEXT_ENDINGS)
ENDINGS_IN_WORDS = ".toml, .txt, .md, .csv or .tsv"
_PAPERWORK = ("readme", "read-me", "license", "licence", "changelog", "credits")
_CALL = re.compile(r"""table\(\s*\\?["']([\w-]+)""")


class Listing(NamedTuple):
    """The files to read, and a notice for each that a folder holds besides."""

    files: list[Path]
    skipped: list[Notice]


def name_and_mode(path: Path) -> tuple[str, str]:
    """`Magic Weapon.replace.txt` is for the table magic-weapon, in the mode replace."""
    name, _, mode = path.stem.lower().replace(" ", "-").replace("_", "-").partition(".")
    return name, mode


def is_paperwork(path: Path) -> bool:
    """Whether its name says that it is about tables, as a README's does."""
    return path.suffix.lower() != ".toml" and name_and_mode(path)[0] in _PAPERWORK


def lists_called(text: str) -> set[str]:
    """The names that a file's `table("name")` slots ask for."""
    return set(_CALL.findall(text))


def may_be_a_note(path: Path, wanted: Collection[str]) -> bool:
    """Whether a folder's file is of a sort that people keep beside tables, and is for no table."""
    name, mode = name_and_mode(path)
    if name in CATALOGUE or name in wanted or mode == "replace":
        return False
    return is_paperwork(path) or path.suffix.lower() not in (".toml", ".txt")


def _why_skipped(path: Path) -> str:
    if path.is_dir():
        return "a folder inside a folder is read only if it is given too."
    if path.name.startswith("~") or not path.is_file():
        return "it is not a saved file."
    if path.suffix.lower() not in ENDINGS:
        return f"its name does not end in {ENDINGS_IN_WORDS}."
    return ""


def listing_of(path: Path) -> Listing:
    """A file, a folder's files but the hidden ones, or the example of that name."""
    if not path.is_dir():
        example = Path(str(files("booklet.examples") / f"{path.name}.toml"))
        is_example = str(path) == path.name and example.exists() and not path.exists()
        return Listing([example if is_example else path], [])
    listing = Listing([], [])
    for each in sorted(path.glob("[!.]*")):
        if each.suffix.lower() in own_pictures.ENDINGS:
            continue  # it is read if a row names it
        reason = _why_skipped(each)
        if reason:
            listing.skipped.append(Notice(str(each), 0, reason))
        else:
            listing.files.append(each)
    if not 0 < len(listing.files) <= MOST_FILES:
        raise UserError(
            f"{path} holds {len(listing.files)} files that end in {ENDINGS_IN_WORDS}. "
            f"Give a folder with 1 to {MOST_FILES} of them."
        )
    return listing
