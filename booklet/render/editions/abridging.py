"""How much of a dungeon's text a one-sheet format prints, and what it may never cut."""

from collections.abc import Iterator
from enum import IntEnum

from booklet.inputs.settings import Settings
from booklet.model.contents import Feature
from booklet.model.dungeon import Dungeon
from booklet.model.text import Text
from booklet.render.editions.phrasing import Phrasing


class Length(IntEnum):
    """A format takes the greatest of these that fits one sheet."""

    RUN_IN = 0  # short forms, and one paragraph to a room
    SHORT = 1  # short forms, a line for each feature, and the monster's woodcut
    PLOT = 2  # also the factions and each room's first look in full
    FULL = 3  # no short forms


class Abridger(Phrasing):
    """Gives short forms, but for what the party must be told word for word."""

    def __init__(self, dungeon: Dungeon, settings: Settings, length: Length) -> None:
        super().__init__(dungeon, settings)
        self.length = length
        self._uncut = {text.parts for text in self._needed_whole()}

    def cuts(self, text: Text) -> bool:
        if self.length == Length.FULL or text.brief is None:
            return False
        # A question that is put to the party cannot be answered from a summary of it.
        return "?" not in text.prose and text.parts not in self._uncut

    def _needed_whole(self) -> Iterator[Text]:
        for step in self.dungeon.steps():
            if self._is_clue_or_lock(step):
                yield step.found
        if self.length >= Length.PLOT:
            yield from (room.look_text for room in self.dungeon.rooms)

    def _is_clue_or_lock(self, step: Feature) -> bool:
        """Whether it gives what another room needs, or asks for what another room gives."""
        if step.ending:  # what comes of it is printed in full with the other endings
            return False
        gives = any(flag in self.dungeon.thread for flag in step.grants)
        return gives or any(further.needs and not further.ending for further in step.then)
