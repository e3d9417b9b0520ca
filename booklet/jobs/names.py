"""What the folders and files of each job are called."""

import json
import re
import unicodedata
from collections.abc import Mapping

from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.model.text import digest

LONGEST_TITLE = 40  # letters, in a file's name
LONGEST_SEED = 24
SHORT_DIGEST = 4  # enough to tell apart the few dungeons that share a title and a seed


def slug(text: str, longest: int) -> str:
    """Safe as part of a file name anywhere. Text in other scripts leaves a digest."""
    accents_apart = unicodedata.normalize("NFKD", text.lower())
    letters = accents_apart.encode("ascii", "ignore").decode()
    words = re.findall("[a-z0-9]+", letters.replace("'", ""))
    return "-".join(words)[:longest].strip("-") or digest(text)


def of_dungeon(dungeon: Dungeon) -> str:
    """Its title and seed, and a digest where those alone could name another dungeon too."""
    seed = slug(dungeon.seed, LONGEST_SEED)
    name = f"{slug(dungeon.title, LONGEST_TITLE)}-{seed}"
    pins = {option: value for option, value in dungeon.options.items() if option != "title"}
    distinct = digest(json.dumps([dungeon.kind, dungeon.seed, pins]))
    if len(dungeon.seed) > LONGEST_SEED:  # cut short, so a whole stack may share it
        return f"{name}-{distinct}"
    # A rolled title differs with the kind and the exact seed, but the user's own does not.
    has_own_title = "title" in dungeon.options
    name_tells_all = dungeon.kind == "dungeon" and dungeon.seed == seed
    if pins or (has_own_title and not name_tells_all):
        return f"{name}-{distinct[:SHORT_DIGEST]}"
    return name


def of_set(sort: str, seed: str, pins: Mapping[str, str]) -> str:
    """For what is not one dungeon: a stack, a voyage or a booklet of rules."""
    short_seed = slug(seed, LONGEST_SEED)
    if pins or seed != short_seed:
        distinct = digest(json.dumps([seed, pins]))
        return f"{sort}-{short_seed}-{distinct[:SHORT_DIGEST]}"
    return f"{sort}-{short_seed}"


def may_be_a_stack(folder_name: str) -> bool:
    """Whether it is named as `of_set` names a stack or a voyage."""
    return "-stack-" in folder_name or folder_name.startswith("voyage-of-")


def variant(settings: Settings) -> str:
    """What a name says of the game, edition and format, as "-bx-mini". The usual ones go unsaid."""
    changed = settings.changed()
    named = ("stats", "edition", "format")
    return "".join(f"-{changed[name]}" for name in named if name in changed)


def pdf_ending(settings: Settings, copy: str) -> str:
    """What follows the dungeon's name. `copy` is read, print, print-fronts or print-backs."""
    return f"{variant(settings)}-{copy}.pdf"
