"""Picking rows that suit one dungeon: dealt from its decks, or rolled by their weights."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from booklet.content.catalogue import Table
from booklet.content.library import Library
from booklet.content.rows import Row
from booklet.content.scenario_files import ScenarioRows
from booklet.content.scenario_rows import Scenario
from booklet.dice import Dice
from booklet.errors import UserError
from booklet.generate.decks import Decks
from booklet.model.base import Tone

R = TypeVar("R", bound=Row)

# How often a row written for the dungeon's theme is looked for before any other. Always would use
# up a theme's few rows in the first dungeon of a stack, and never would bury them in the rest.
THEME_FIRST_IN_6 = 2


def any_row(row: Row) -> bool:
    return True


@dataclass(frozen=True)
class Picker:
    """Its facts never change. Where more are known, `knowing` gives another picker."""

    decks: Decks
    dice: Dice  # its own stream, so that picking moves no other roll
    outdoors: bool = False
    theme: str = ""
    scenario: Scenario | None = None
    scenario_rows: ScenarioRows = field(default_factory=ScenarioRows)
    truth: str = ""
    tone: Tone | None = None  # until the scenario is picked, any will do
    facts: frozenset[str] = frozenset()  # the kind, function and theme, and what rows established
    # The ids of the rows picked so far, by table. Every picker of one dungeon shares it.
    picked: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def library(self) -> Library:
        return self.decks.library

    def knowing(self, facts: Iterable[str]) -> "Picker":
        return replace(self, facts=self.facts.union(facts))

    def suited(self, table: Table[R]) -> list[R]:
        """Every row that could be dealt here."""
        rows = (*self.scenario_rows.of(table), *self.library.rows(table))
        return list(filter(self._suits(table), rows))

    def is_in_play(self, row: Row) -> bool:
        """Whether it belongs with this dungeon's scenario and tone."""
        if self.scenario and row.id in self.scenario.leaves_out:
            return False
        return not (row.tone and self.tone) or self.tone in row.tone

    def try_deal(
        self,
        table: Table[R],
        fits: Callable[[R], bool] = any_row,
        prefer: Callable[[R], bool] | None = None,
    ) -> R | None:
        """A row that suits this dungeon and `fits`, and one to `prefer` if a fresh one is left.

        The scenario's rows come before stock ones, but not before a user's.
        """
        suits = self._suits(table)

        def is_preferred(row: R) -> bool:
            return prefer is None or self.library.is_own(row) or prefer(row)

        def is_of_theme(row: R) -> bool:
            return self.theme in row.needs and is_preferred(row)

        if not self.library.has_own(table) and (ours := self._unpicked_of_scenario(table, fits)):
            return self.take(table, self.dice.stream(table.name, len(ours)).choice(ours))
        wishes: list[Callable[[R], bool]] = []
        if self.dice.chance(THEME_FIRST_IN_6, 6):
            wishes.append(is_of_theme)
        if prefer:
            wishes.append(is_preferred)
        row = self.decks.deal(table, lambda row: suits(row) and fits(row), wishes)
        return self.take(table, row) if row else None

    def deal(self, table: Table[R], *fits: Callable[[R], bool]) -> R:
        """A row that meets the first of `fits` that any row does. With none given, any will do."""
        for wanted in fits or (any_row,):
            if row := self.try_deal(table, wanted):
                return row
        if self.tone:  # a row in another voice is better than no dungeon
            return replace(self, tone=None).deal(table, *fits)
        raise UserError(
            f"The table '{table.name}' has no row that fits here, in a dungeon tagged "
            f"{', '.join(sorted(self.facts))}. Add rows to it, or loosen their `needs` and "
            "`rules_out`."
        )

    def deal_own(self, table: Table[R], fits: Callable[[R], bool] = any_row) -> R | None:
        """A user's row, for a place where the method would roll or name one of its own.

        Rows that were added come once each, and those that replace the table come every time.
        """
        library = self.library
        if not library.has_own(table):
            return None

        def is_due(row: R) -> bool:
            may_come = library.is_replaced(table) or not self.has_picked(table, row)
            return library.is_added(table, row) and may_come and fits(row)

        return self.try_deal(table, is_due)

    def roll(self, table: Table[R], dice: Dice, among: Sequence[R] | None = None) -> R:
        """By the rows' weights, as on a die. Unlike a deal, it may give the same row every time."""
        if among is None:
            among = list(filter(self.is_in_play, self.library.rows(table)))
        return self.take(table, self.library.roll(table, dice, among))

    def roll_own_first(self, table: Table[R], dice: Dice) -> R:
        """As `roll`, once any rows that a user added to the table have had their turn."""
        added = None if self.library.is_replaced(table) else self.deal_own(table)
        return added or self.roll(table, dice)

    def take(self, table: Table[Row], row: R) -> R:
        """Note that the dungeon has this row, however it was chosen."""
        self.picked[table.name][self.library.id_of(row)] = None
        return row

    def has_picked(self, table: Table[Row], row: Row) -> bool:
        """Whether it has been dealt or rolled for this dungeon."""
        return self.library.id_of(row) in self.picked.get(table.name, ())

    def picked_among(self, table: Table[R], rows: Iterable[R]) -> list[R]:
        """Those of `rows` that this dungeon has had, in the order that it had them."""
        by_id = {self.library.id_of(row): row for row in rows}
        return [by_id[id] for id in self.picked.get(table.name, ()) if id in by_id]

    def source_of(self, table: Table[Row], row: Row) -> str:
        """How a saved room or feature names the row that it came from."""
        id = self.library.id_of(row)
        return id if row.scenario else f"{table.name}:{id}"

    def _unpicked_of_scenario(self, table: Table[R], fits: Callable[[R], bool]) -> list[R]:
        rows = [row for row in self.scenario_rows.of(table) if not self.has_picked(table, row)]
        return [row for row in rows if row.suits(self.facts) and fits(row)]

    def _suits(self, table: Table[Row]) -> Callable[[Row], bool]:
        """Overland, a table that has rows for the outdoors deals no others."""
        outdoors = self.outdoors and self.library.has_outdoor_rows(table)

        def suits(row: Row) -> bool:
            if row.outdoors != outdoors and not row.anywhere:
                return False
            return row.suits(self.facts) and self.is_in_play(row)

        return suits
