"""From a seed to a finished Dungeon: lay out, stock, furnish, draw the plans, and freeze."""

import re
from dataclasses import dataclass

from booklet import __version__
from booklet.content.library import Library
from booklet.content.own import open_library
from booklet.content.scenario_rows import Scenario
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.decks import Decks
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.floorplan.building import build
from booklet.generate.methods.method import method_of
from booklet.generate.picker import Picker
from booklet.generate.story.choosing import STOCK_TONE, Chosen, choose_scenario, within
from booklet.generate.story.furnish import Furnished, furnish
from booklet.inputs.kinds import OUTDOOR_KINDS, Recipe
from booklet.model import artwork
from booklet.model.dungeon import FORMAT_VERSION, Dungeon, Link, Room
from booklet.model.text import Text
from booklet.systems.growth import grown_for
from booklet.systems.house import House
from booklet.systems.system import Outing
from booklet.systems.wording import Wording

FRESH_DECKS_EVERY = 20  # members of a stack; by then the decks have run low
_MEMBER = re.compile(r"(?P<stack>.*)/(?P<number>[1-9][0-9]{0,8})", re.DOTALL)


@dataclass(frozen=True)
class _Bookmark:
    """Decks as the member before `next_number` of a stack left them."""

    stack: str
    next_number: int
    decks: Decks


class Roller:
    """Rolls dungeons of one recipe. Member 7 of the stack `gull` has the seed `gull/7`.

    That member deals on from where members 1 to 6 stopped, so they are stocked again first,
    unless they were the last that this roller made.
    """

    def __init__(self, recipe: Recipe, library: Library | None = None) -> None:
        """Give `library` if the recipe's tables have been read already."""
        self.recipe = recipe
        self.library = library or open_library(recipe.tables, recipe.encounters)
        self._method = method_of(recipe.kind)
        self._bookmark: _Bookmark | None = None

    def roll(
        self,
        seed: str,
        title: str | None = None,
        decks: Decks | None = None,
        layout: Draft | None = None,
    ) -> Dungeon:
        """Give `decks` to share them with other dungeons, or a `layout` to stock its rooms."""
        context, furnished = self._fill(seed, decks or self._decks_for(seed), layout)
        build(context, Dice(seed, self.recipe.kind, "plan"))
        dungeon = self._freeze(seed, title, context, furnished)
        # It is saved as it prints with the usual settings.
        dungeon = grown_for(dungeon, House(Outing(dungeon.character_level)))
        # A crowded room may have dropped the one feature that brought a curse or a disease.
        return dungeon.edited(lore=dungeon.lore_in_use).with_hoard().with_checksum()

    def story_for(self, seed: str) -> tuple[Scenario | None, str]:
        """The scenario and the truth that this seed would have, found without rolling the rest."""
        picker, _pins = self._choose(seed, self._decks_for(seed))
        return picker.scenario, picker.truth

    def scenario_for(self, seed: str) -> Scenario | None:
        """The scenario alone, for which only the heads of the files are read."""
        picker = self._picker(seed, self._decks_for(seed))
        return choose_scenario(picker, self.recipe.kind, dict(self.recipe.pins))

    def _picker(self, seed: str, decks: Decks) -> Picker:
        kind = self.recipe.kind
        return Picker(decks, Dice(seed, kind).stream("picks"), outdoors=kind in OUTDOOR_KINDS)

    def _choose(self, seed: str, decks: Decks) -> Chosen:
        kind = self.recipe.kind
        pins = dict(self.recipe.pins)
        picker = self._picker(seed, decks)
        return within(choose_scenario(picker, kind, pins), picker, Dice(seed, kind), pins)

    def _fill(
        self, seed: str, decks: Decks, layout: Draft | None = None
    ) -> tuple[Context, Furnished]:
        kind = self.recipe.kind
        picker, pins = self._choose(seed, decks)
        dice = Dice(seed, kind)
        draft = layout or self._method.lay_out(self.library, dice.stream("layout"), pins)
        stocked = self._method.stock(draft, picker, dice, pins)
        furnished = furnish(stocked.context, dice, kind, stocked.causes, stocked.roster)
        if member := _MEMBER.fullmatch(seed):
            self._bookmark = _Bookmark(member["stack"], int(member["number"]) + 1, decks)
        return stocked.context, furnished

    def _decks_for(self, seed: str) -> Decks:
        bookmark = self._bookmark
        member = _MEMBER.fullmatch(seed)
        if not member:
            return Decks(self.library, Dice(seed, self.recipe.kind, "decks"))
        stack = member["stack"]
        number = int(member["number"])
        first = number - (number - 1) % FRESH_DECKS_EVERY
        if bookmark and bookmark.stack == stack and first < bookmark.next_number <= number:
            first = bookmark.next_number
            decks = bookmark.decks
        else:
            decks = Decks(self.library, Dice(stack, self.recipe.kind, "decks", first))
        try:
            for earlier in range(first, number):
                self._fill(f"{stack}/{earlier}", decks)
        finally:
            # These decks are about to be dealt from, and must not be used again if that fails.
            self._bookmark = None
        return decks

    def _freeze(
        self, seed: str, title: str | None, context: Context, furnished: Furnished
    ) -> Dungeon:
        draft, writer = context.draft, context.writer
        kind = self.recipe.kind
        wording = Wording(draft)
        options = self.recipe.options
        if title:
            options["title"] = title
        title, title_source = wording.plain_field(Text.of(title) if title else furnished.title)
        credits = [writer.plain_phrase(f"credit-{kind}"), writer.plain_phrase("credit-brokers")]
        scenario = context.picker.scenario
        links = [] if draft.ladder else draft.links
        # The story itself keeps these two.
        names = {key: name for key, name in draft.names.items() if key not in ("site", "patron")}
        return Dungeon(
            format_version=FORMAT_VERSION,
            kind=kind,
            seed=seed,
            title=title,
            title_source=title_source,
            scenario=scenario.id if scenario else None,
            truth=context.picker.truth,
            tone=context.picker.tone or STOCK_TONE,
            cover=_cover(context),
            character_level=int(context.challenge.id),
            entrance=draft.entrance,
            options=options,
            made_by=__version__,
            credit="\n".join(credits),
            rooms_are=writer.plain(writer.phrase_for_kind("rooms", kind)),
            level_is=writer.plain(writer.phrase_for_kind("level", kind)),
            rises=draft.rises,
            outdoors=draft.outdoors,
            ladder=draft.ladder,
            names=names,
            story=furnished.story,
            signature=furnished.signature,
            rooms=tuple(_frozen_room(wording, room) for room in draft.rooms),
            links=tuple(Link(**vars(link)) for link in links),
            gates=tuple(draft.gates),
            threads=tuple(draft.threads),
            factions=furnished.factions,
            bestiary=draft.bestiary,
            wandering=furnished.wandering,
            lore=draft.lore,
            goods=tuple(draft.goods),
            bounties=furnished.bounties,
            papers=tuple(draft.papers),
            rulings=furnished.rulings,
            levels=tuple(it.edited(plan=draft.level[it.number].plan) for it in furnished.levels),
            dealt={table: tuple(ids) for table, ids in sorted(context.picker.picked.items())},
        )


def _cover(context: Context) -> artwork.Artwork | None:
    scenario = context.picker.scenario
    if not scenario:
        return None
    if context.picker.library.is_own(scenario):
        return scenario.artwork
    return artwork.named(scenario.id, ("covers",))


def _frozen_room(wording: Wording, room: DraftRoom) -> Room:
    name, name_source = wording.plain_field(room.name)
    # The short form has only the room's own look. Each addition is told by its feature's.
    look, look_source = wording.plain_field(Text.run_on(room.sentences).with_brief(room.look.short))
    return Room(
        number=room.number,
        level=room.level,
        name=name,
        name_source=name_source,
        row=room.row,
        stock=room.stock,
        look=look,
        look_source=look_source,
        leak=room.leak,
        features=tuple(room.features),
        encounters=tuple(room.encounters),
    )
