"""Wording rows: a row's template and this dungeon's slots give a Text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from booklet.content import templates
from booklet.content.catalogue import PHRASE, Table
from booklet.content.library import table_named
from booklet.content.rows import Line, Row, text_of
from booklet.content.slots import names_given_by
from booklet.content.templates import Slot
from booklet.dice import Dice
from booklet.errors import UserError
from booklet.generate.picker import Picker
from booklet.model.text import NO_TEXT, RoomRef, Text
from booklet.systems.wording import Subjects, Wording

# Limits on {{ table("name") }}, since users' tables can call one another.
SHALLOW = 6  # from this depth on, a row that calls nothing is taken if there is one
DEEPEST = 30
MOST_CALLS = 5000  # in one dungeon
MOST_TEXT = 2_000_000

OMIT = ""  # as a short form: one-sheet formats leave the text out


@dataclass
class _Calls:
    """How far the calls to tables have run in this dungeon."""

    depth: int = 0
    made: int = 0
    characters: int = 0


@dataclass(frozen=True)
class Writer:
    """Its slots never change. Where there are more, `with_slots` gives another writer."""

    picker: Picker  # for rows that a text calls for
    dice: Dice  # its own stream, for numbers that a text rolls
    subjects: Subjects
    slots: Mapping[str, Slot] = field(default_factory=dict)
    calls: _Calls = field(default_factory=_Calls)

    def with_slots(self, **slots: Slot) -> "Writer":
        return replace(self, slots={**self.slots, **slots})

    def outside_its_dungeon(self, row: Row) -> "Writer":
        """For a row that is only quoted. The names that it gives are its own, in plain words."""

        def name(template: str, part: str = "") -> Text:
            return writer._nested(part or template)

        given = names_given_by(row)
        writer = self.with_slots(**{slot: partial(name, text) for slot, text in given.items()})
        return writer

    def sentence(self, template: str, brief: str | None = None, /, **slots: Slot) -> Text:
        """Whole sentences, with their short form if they have one."""
        text = self._fill(template, slots, is_sentence=True)
        if brief is None or not text:
            return text
        return text.with_brief(self.words(brief, **slots))

    def words(self, template: str, /, **slots: Slot) -> Text:
        """Words that will stand inside a sentence, and so take no capital."""
        return self._fill(template, slots, is_sentence=False)

    def later(self, template: str) -> Callable[..., Text] | None:
        """A sentence to be worded when its last slots are known. None if there is no template."""
        return partial(self.sentence, template) if template else None

    def dealing(self, table: Table[Line]) -> Callable[[], Text]:
        """A slot that deals a row of the table, but only if some text uses it."""
        return lambda: self.sentence(self.picker.deal(table).text)

    def phrase(self, id: str, /, **slots: Slot) -> Text:
        """A row of the phrase table. Those that have a short form are whole sentences."""
        library = self.picker.library
        ids = [id]
        while library.has_row(PHRASE, another := f"{id}-{len(ids) + 1}"):
            ids.append(another)
        row = library.row(PHRASE, self.dice.choice(ids) if ids[1:] else id)
        if row.brief is None:
            return self.words(row.text, **slots)
        return self.sentence(row.text, row.brief, **slots)

    def phrase_for_kind(self, id: str, kind: str) -> Text:
        """A kind of dungeon's own way of putting it, if it has one."""
        has_own = self.picker.library.has_row(PHRASE, f"{id}-{kind}")
        return self.phrase(f"{id}-{kind}" if has_own else id)

    def note(
        self, id: str, there: int | None = None, beyond: int | None = None, **slots: Slot
    ) -> Text:
        """A phrase for the referee, which may point at a room `there` and another `beyond`."""
        if there:
            slots["there"] = RoomRef(room=there)
        if beyond:
            slots["beyond"] = RoomRef(room=beyond)
        return self.sentence(self.picker.library.row(PHRASE, id).text, **slots)

    def plain(self, text: Text) -> str:
        """Finished words, in house terms, for the few fields that hold no tokens."""
        return Wording(self.subjects).say(text)

    def plain_words(self, template: str) -> str:
        return self.plain(self.words(template))

    def plain_phrase(self, id: str, /, **slots: Slot) -> str:
        return self.plain(self.phrase(id, **slots))

    def _fill(self, template: str, more: Mapping[str, Slot], is_sentence: bool) -> Text:
        if not template:
            return NO_TEXT
        slots = {"roll": self.dice.roll, "table": self._call_table, **self.slots, **more}
        try:
            return templates.fill(template, slots, self.plain, is_sentence)
        except ValueError as error:
            raise UserError(
                f"A slot cannot be filled in '{template[:80]}': {error}. "
                "Reword it without that slot."
            ) from None

    def _call_table(self, name: str) -> Text:
        table = table_named(name)
        rows = [row for row in self.picker.suited(table) if row.weight]
        if self.calls.depth >= SHALLOW:
            rows = [row for row in rows if "table(" not in text_of(row)] or rows
        row = self.picker.roll(table, self.dice, rows or None)
        return self.outside_its_dungeon(row)._nested(text_of(row), f"the table '{name}'")

    def _nested(self, template: str, called: str = "a name") -> Text:
        """Words that another text has called for, within the limits."""
        calls = self.calls
        calls.made += 1
        if calls.depth >= DEEPEST or calls.made > MOST_CALLS or calls.characters > MOST_TEXT:
            raise UserError(
                f"Calls to {called} ran past the limits of {DEEPEST} deep, "
                f"{MOST_CALLS:,} in all and {MOST_TEXT:,} characters. "
                "Make fewer of its rows call tables."
            )
        calls.depth += 1
        text = self.words(template)
        calls.depth -= 1
        calls.characters += len(text.prose)
        return text
