"""The gamebook while it is being written.

An entry is known by a key, and a tick box by the flag that it stands for. Text points at either
with a placeholder, so an entry can point at one that is not yet written. When all are written,
`assign_numbers` shuffles them, and `resolved` turns the placeholders into "§12" and "B3".
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from booklet.dice import Dice
from booklet.inputs.settings import Settings
from booklet.model.contents import Feature, Item
from booklet.model.dungeon import Dungeon
from booklet.model.exits import exits
from booklet.model.story import GIFT, GOAL, WEAKNESS
from booklet.render.editions import markup
from booklet.render.editions.blocks import Entry, Para
from booklet.render.editions.features import ending_letter
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.words import Words

words = Words("solo")

# The keys of the entries that belong to no room.
START = "start"
HOME = "home"
LADDER = "ladder"

BETWEEN_CHOICES = " · "
BOXES_PER_LETTER = 9
BOX_LETTERS = "ABCEFGHJKLMNPRSTUVWXYZ"  # none that could be taken for a digit or a die

_ENTRY_MARK = "\x07"
_BOX_MARK = "\x08"
_PLACEHOLDER = re.compile(f"([{_ENTRY_MARK}{_BOX_MARK}])(.*?)\\1")


class Band(IntEnum):
    """A run of entries. No two bands share a spread.

    A choice always leads to another band or to a first look, so its outcome is never in view.
    """

    LOOKS = 0
    OUTCOMES = 1
    FOLLOW_UPS = 2

    @property
    def next(self) -> "Band":
        """Where the choices of an entry in this band lead."""
        return Band.FOLLOW_UPS if self is Band.OUTCOMES else Band.OUTCOMES


@dataclass
class DraftEntry:
    """An entry that has no number yet, and whose text still holds placeholders."""

    band: Band
    parts: list[Para]


def goto(key: str) -> str:
    """A placeholder for the number of an entry."""
    return f"{_ENTRY_MARK}{key}{_ENTRY_MARK}"


def box(flag: str) -> str:
    """A placeholder for the name of a tick box."""
    return f"{_BOX_MARK}{flag}{_BOX_MARK}"


def tick(flag: str) -> str:
    """The sentence that tells the player to tick a box."""
    return words("tick", box=box(flag))


def room_key(number: int | None) -> str:
    """The key of a room's first look. None is the world outside."""
    return f"room-{number}" if number else HOME


def snubbed_flag(camp: int) -> str:
    """The flag for having sold a camp's prize to its rivals."""
    return f"snubbed-{camp}"


def ending_flag(dungeon: Dungeon, step: Feature) -> str:
    """The flag for having chosen one of the endings, and the key of its aftermath."""
    return f"ending-{ending_letter(dungeon, step)}"


def choice(key: str, /, **slots: object) -> Para:
    """A line of wording, set as something that the player may do."""
    return Para(words(key, **slots), "choice")


class Book(Phrasing):
    """The entries so far. As a phrasing, it points at a room by the entry of its first look."""

    def __init__(self, dungeon: Dungeon, settings: Settings) -> None:
        super().__init__(dungeon, settings)
        self.exits = exits(dungeon, roaming=True)
        self.drafts: dict[str, DraftEntry] = {}
        self.numbers: dict[str, int] = {}  # of entries, by key
        self.boxes: dict[str, str] = {}  # their printed names, by flag
        self._flags_asked_about = self._find_flags_asked_about()

    def _find_flags_asked_about(self) -> set[str]:
        flags = {GOAL, WEAKNESS, GIFT}
        for room in self.dungeon.rooms:
            flags.update(step.needs for step in room.steps())
            # A secret way that has been found is kept on the player's map, and needs no box.
            for way in self.exits[room.number]:
                flags.update(barrier.flag for barrier in way.hindrances)
        return flags

    def room(self, number: int) -> str:
        return goto(room_key(number))

    def moved_to(self, room: int) -> str:
        return words("moved", to=self.room(room))

    def curse_on(self, item: Item) -> str:
        return words("cursed", lore=self.lore(item.curse))

    def add(self, key: str, band: Band, parts: Iterable[Para | None]) -> str:
        """Add an entry, without its empty parts, and return a placeholder that points at it."""
        self.drafts[key] = DraftEntry(band, [part for part in parts if part and part.text])
        return goto(key)

    def ticks(self, flags: Iterable[str]) -> str:
        """Tell the player to tick those of the flags that some entry asks about."""
        return " ".join(tick(flag) for flag in flags if flag in self._flags_asked_about)

    def assign_numbers(self) -> None:
        """Shuffle each band, and the boxes, so that no number tells anything. Play starts at 1."""
        dice = Dice(self.dungeon.seed, "solo")
        keys = dice.shuffled(self.drafts)
        keys = sorted(keys, key=lambda key: (self.drafts[key].band, key != START))
        self.numbers = {key: number for number, key in enumerate(keys, 1)}
        for index, flag in enumerate(dice.shuffled(self._flags_in_use())):
            self.boxes[flag] = _box_name(index)

    def _flags_in_use(self) -> list[str]:
        flags = []
        for draft in self.drafts.values():
            for part in draft.parts:
                placeholders = _PLACEHOLDER.findall(part.text)
                flags += [name for mark, name in placeholders if mark == _BOX_MARK]
        return list(dict.fromkeys(flags))

    def resolved(self, text: str) -> str:
        """The text with its placeholders filled in. Numbers must have been assigned."""
        return _PLACEHOLDER.sub(self._printed_form, text)

    def _printed_form(self, placeholder: re.Match[str]) -> str:
        mark, name = placeholder.groups()
        if mark == _BOX_MARK:
            return markup.bold(self.boxes[name])
        return markup.link(name, markup.bold(f"§{self.numbers[name]}"))

    def entries(self, band: Band) -> list[Entry]:
        """The finished entries of a band, in order of number."""
        entries = []
        for key, number in self.numbers.items():
            draft = self.drafts[key]
            if draft.band is not band:
                continue
            parts = [Para(self.resolved(part.text), part.style) for part in draft.parts]
            if parts[0].style != "room":
                parts[0] = Para(parts[0].text, "passage")
            entries.append(Entry(parts, key, label=f"§{number}"))
        return entries


def _box_name(index: int) -> str:
    """A1 to A9, then B1 and so on. After Z9 comes AA1."""
    row, column = divmod(index, BOXES_PER_LETTER)
    lap, letter = divmod(row, len(BOX_LETTERS))
    return f"{BOX_LETTERS[letter] * (lap + 1)}{column + 1}"
