"""The first half of the pipeline: from a seed to a finished Dungeon. Nothing here knows about paper."""

import re
from collections.abc import Iterator
from importlib import import_module

from booklet import __version__
from booklet.dice import Dice
from booklet.floorplan import plan_level
from booklet.kinds import Recipe
from booklet.model.dungeon import FORMAT_VERSION, Dungeon, Link, Room, digest
from booklet.procedures.method import Method, Stocked
from booklet.story.furnish import Furnished, furnish
from booklet.story.teller import Teller
from booklet.tables.decks import Decks
from booklet.tables.library import Library

FRESH_DECKS_EVERY = 20
_MEMBER = re.compile(r"(.*)/([1-9][0-9]{0,8})", re.DOTALL)


class Roller:
    """Rolls dungeons of one kind. Member 7 of the stack `gull` has the seed `gull/7`.

    It deals on from where members 1 to 6 stopped, replaying them unless they were the last rolled.
    """

    def __init__(self, recipe: Recipe) -> None:
        self.kind, self.pins, self.library = recipe.kind, dict(recipe.pins), Library()
        self._method: Method = import_module(f"booklet.procedures.{self.kind}").roll
        self._next: tuple[str, int, Decks] | None = None

    def roll(self, seed: str, title: str | None = None) -> Dungeon:
        teller, stocked, furnished = self._tell(seed, self._decks_for(seed))
        dice = Dice(seed, self.kind, "plan")
        levels = [
            level.model_copy(update={"plan": plan_level(stocked.draft, level.number, dice.stream(level.number))})
            for level in furnished.levels
        ]
        dungeon = Dungeon(
            format_version=FORMAT_VERSION,
            kind=self.kind,
            seed=seed,
            title=title or furnished.title,
            entrance=stocked.draft.entrance,
            options=dict(self.pins) | ({"title": title} if title else {}),
            made_by=__version__,
            credit="\n".join(teller.phrase(f"credit-{part}") for part in (self.kind, "brokers")),
            rises=stocked.draft.rises,
            story=furnished.story,
            signature=furnished.signature,
            rooms=tuple(_rooms(teller, stocked)),
            links=tuple(Link(**vars(link)) for link in stocked.draft.links),
            gates=tuple(stocked.draft.gates),
            threads=tuple(teller.threads),
            factions=furnished.factions,
            bestiary=teller.bestiary,
            wandering=furnished.wandering,
            lore=teller.lore,
            goods=tuple(teller.goods),
            papers=tuple(teller.papers),
            rulings=furnished.rulings,
            levels=tuple(levels),
        )
        said = dungeon.model_dump_json(exclude={"levels": {"__all__": {"plan"}}}, exclude_defaults=True)
        briefs = {digest(text): brief for text, brief in teller.briefs.items() if text != brief and f'{text}"' in said}
        return dungeon.model_copy(update={"briefs": briefs})

    def _tell(self, seed: str, decks: Decks) -> tuple[Teller, Stocked, Furnished]:
        teller = Teller(decks, Dice(seed, self.kind))
        stocked = self._method(teller, self.pins)
        furnished = furnish(teller, stocked.draft, stocked.causes, stocked.roster)
        if member := _MEMBER.fullmatch(seed):
            self._next = member[1], int(member[2]) + 1, decks
        return teller, stocked, furnished

    def _decks_for(self, seed: str) -> Decks:
        last, self._next = self._next, None
        if not (member := _MEMBER.fullmatch(seed)):
            return Decks(self.library, Dice(seed, self.kind, "decks"))
        stack, number = member[1], int(member[2])
        first = number - (number - 1) % FRESH_DECKS_EVERY
        if last and last[0] == stack and first < last[1] <= number:
            _, first, decks = last
        else:
            decks = Decks(self.library, Dice(stack, self.kind, "decks", first))
        for earlier in range(first, number):
            self._tell(f"{stack}/{earlier}", decks)
        return decks


def _rooms(teller: Teller, stocked: Stocked) -> Iterator[Room]:
    for room in stocked.draft.rooms:
        look = " ".join(room.sentences)
        teller.briefs[look] = room.brief
        yield Room(
            number=room.number,
            level=room.level,
            name=room.name,
            stock=room.stock,
            look=look,
            leak=room.leak,
            features=tuple(room.features),
            meetings=tuple(room.meetings),
        )
