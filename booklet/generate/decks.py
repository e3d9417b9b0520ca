"""Flavour is dealt from shuffled decks, so that nothing repeats until its deck runs out.

A deck's order comes from a hash of the seed and each row's id (see content/lottery.py), so a row
that is added or deleted leaves all the others in the order that they were.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar, cast

from booklet.content.catalogue import Table
from booklet.content.library import Library
from booklet.content.rows import Row
from booklet.dice import Dice

R = TypeVar("R", bound=Row)


@dataclass
class _Deck(Generic[R]):
    fresh: list[R]
    spent: list[R] = field(default_factory=list)  # the one spent longest ago is first

    def take(self, pile: list[R], wanted: Callable[[R], bool]) -> R | None:
        for place, row in enumerate(pile):
            if wanted(row):
                self.spent.append(pile.pop(place))
                return row
        return None


class Decks:
    """One deck for each table. The members of a stack share them."""

    def __init__(self, library: Library, dice: Dice) -> None:
        self.library = library
        self._dice = dice
        self._decks: dict[str, _Deck[Row]] = {}
        self._turns: Counter[tuple[str, ...]] = Counter()

    def in_turn(self, texts: tuple[str, ...]) -> str:
        """The next of a row's own alternatives, going round from a random start."""
        self._turns[texts] += 1
        start = self._dice.stream(texts[0]).d(len(texts))
        return texts[(start + self._turns[texts]) % len(texts)]

    def deal(
        self, table: Table[R], fits: Callable[[R], bool], wishes: Sequence[Callable[[R], bool]] = ()
    ) -> R | None:
        """The first fresh row that fits, or else the one spent longest ago.

        Among fresh rows, one that meets the first wish comes first, then the second, and so on.
        """
        deck = cast(_Deck[R], self._deck(table))
        for wish in wishes:
            if row := deck.take(deck.fresh, _both(wish, fits)):
                return row
        return deck.take(deck.fresh, fits) or deck.take(deck.spent, fits)

    def has_fresh(self, table: Table[R], fits: Callable[[R], bool]) -> bool:
        """Whether a row that fits has yet to be dealt."""
        return any(map(fits, cast(_Deck[R], self._deck(table)).fresh))

    def put_back_own(self, theme: str) -> None:
        """Return a user's spent rows for this theme, so a whole stack has them."""

        def is_of_theme(row: Row) -> bool:
            return theme in row.needs and self.library.is_own(row)

        for deck in self._decks.values():
            returned = [row for row in deck.spent if is_of_theme(row)]
            deck.spent = [row for row in deck.spent if not is_of_theme(row)]
            deck.fresh = self._own_first([*deck.fresh, *returned])

    def _deck(self, table: Table[Row]) -> _Deck[Row]:
        if table.name not in self._decks:
            shuffled = self.library.lottery(table).shuffled(self._dice.stream(table.name))
            self._decks[table.name] = _Deck(self._own_first(shuffled))
        return self._decks[table.name]

    def _own_first(self, rows: list[Row]) -> list[Row]:
        if not self.library.own:
            return rows
        return sorted(rows, key=lambda row: not self.library.is_own(row))


def _both(first: Callable[[R], bool], second: Callable[[R], bool]) -> Callable[[R], bool]:
    return lambda row: first(row) and second(row)
