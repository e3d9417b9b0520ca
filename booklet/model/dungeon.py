"""A finished dungeon: all that any edition or handout prints of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal

from pydantic import Field

from booklet.model import graph
from booklet.model.artwork import Artwork
from booklet.model.base import Frozen, Tone
from booklet.model.chart import Chart, Ladder
from booklet.model.contents import Creature, Encounter, Feature, Item, Lore
from booklet.model.money import COPPER_IN, hoard_of
from booklet.model.plan import Plan, Terrain
from booklet.model.story import (
    SIGNATURE,
    Bounty,
    Faction,
    Good,
    Harbour,
    Mystery,
    NamedRule,
    Paper,
    Signature,
    Story,
    Thread,
    Wandering,
)
from booklet.model.text import NO_TEXT, Source, Text, digest, text_behind

FORMAT_VERSION = 2
MOST_ROOMS = 1000
MOST_LEVELS = 100

LinkKind = Literal[
    "door",
    "arch",
    "passage",
    "portcullis",
    "stairs",
    "shaft",
    "crawlway",
    "pit",
    "slide",
    "lift",
    "chasm",
    "teleport",
    "path",
    "road",
    "shortcut",
    "connector",
    "terrain",  # along a river or the like, and not through a passage
]
ON_THE_LEVEL: tuple[LinkKind, ...] = (
    "door",
    "arch",
    "passage",
    "portcullis",
    "path",
    "road",
    "shortcut",
)


class Barrier(Frozen):
    """What stands in a link's way. The step that removes it for good grants `flag`."""

    kind: Literal["key", "lever", "obstacle", "search"]
    name: str
    room: int  # the end at which it stands
    flag: str
    noun: Text = NO_TEXT  # for an obstacle, the feature whose steps are the ways past it
    front: int | None = None  # if set, its first step is for this end, and its others for the other


class Link(Frozen):
    source: int = Field(alias="from")
    target: int = Field(alias="to")
    kind: LinkKind
    secret: bool
    one_way: bool
    key_room: int | None
    added: bool = False  # the method's dice did not roll it
    plain_from: int | None = None  # the end from which a secret way is obvious
    barriers: tuple[Barrier, ...] = ()
    legs: int = 1  # half days, on a road
    aside: int = Field(0, ge=0)  # feet, if it does not land straight under or over its start
    # The ids of the doorways that it starts and ends at, if the map joins its rooms twice or more.
    doorways: tuple[str, str] | None = None


class Gate(Frozen):
    """A way between a room and the world outside, other than the entrance."""

    room: int
    kind: LinkKind
    flag: str = ""  # set when it is hidden


class Room(Frozen):
    """Its number is its identity. Numbers may have gaps, and the order of rooms means nothing.

    Scripts read `name` and `look` as plain text, so their tokens are kept beside them.
    """

    number: int = Field(ge=1)
    level: int = Field(ge=1)
    name: str = Field(min_length=1, max_length=500)
    name_source: Source | None = None
    row: str = ""  # as table:id, or as scenario/id if a scenario wrote it
    stock: str
    look: str
    look_source: Source | None = None
    leak: Text = NO_TEXT
    features: tuple[Feature, ...] = ()
    encounters: tuple[Encounter, ...] = Field((), alias="meetings")

    @property
    def name_text(self) -> Text:
        return text_behind(self.name, self.name_source)

    @property
    def look_text(self) -> Text:
        return text_behind(self.look, self.look_source)

    def steps(self) -> Iterator[Feature]:
        """Every feature, and every further step of each."""
        for feature in self.features:
            yield from feature.steps()

    def all_encounters(self) -> list[Encounter]:
        """Those that are in the room, and then those that a step would bring."""
        brought = [step.encounter for step in self.steps() if step.encounter]
        return [*self.encounters, *brought]

    def items(self) -> Iterator[Item]:
        for step in self.steps():
            yield from step.items
        for encounter in self.all_encounters():
            yield from encounter.carries


class Level(Frozen):
    number: int = Field(ge=1)
    name: Text
    arrival: int  # the room where the main way in comes out
    air: Text  # how the aesthetic shows here
    rule: Text  # and what it does in play
    strength: int = Field(1, ge=1, le=3)
    themes: Text = NO_TEXT
    mystery: Mystery | None = None
    plan: Plan | None = None
    chart: Chart | None = None

    @property
    def terrain(self) -> tuple[Terrain, ...]:
        """That of its plan, if it has one."""
        return self.plan.terrain if self.plan else ()


class Dungeon(Frozen):
    format_version: Literal[2]
    kind: str
    seed: str
    title: str = Field(min_length=1, max_length=500)
    title_source: Source | None = None
    scenario: str | None  # None if its parts were dealt one by one
    truth: str = ""  # which of its scenario's was rolled
    tone: Tone
    cover: Artwork | None = None
    character_level: int = Field(1, ge=1, le=8)  # that it was rolled for
    # The copper that its treasure and pay came to when it was rolled, with great prices counted for
    # less. Other games set their rate of exchange by this, and so editing one price moves no other.
    hoard: int = Field(0, ge=0)
    entrance: int
    options: dict[str, str] = Field(default_factory=dict)
    made_by: str
    checksum: str = ""  # of all the rest, as it was rolled
    credit: str
    command: Literal["make", "voyage"] = "make"  # which, given `options`, makes it again
    series: str = ""  # its place in a voyage
    rooms_are: str = "rooms"
    level_is: str = "Level"
    rises: bool = False
    outdoors: bool = False
    ladder: Ladder | None = None
    harbour: Harbour | None = None
    names: dict[str, Text] = Field(default_factory=dict)  # of people and groups that text refers to
    story: Story
    signature: Signature
    rooms: tuple[Room, ...] = Field(min_length=1, max_length=MOST_ROOMS)
    links: tuple[Link, ...]
    gates: tuple[Gate, ...] = ()
    threads: tuple[Thread, ...] = ()
    factions: tuple[Faction, ...] = ()
    bestiary: dict[str, Creature]
    wandering: Wandering
    lore: dict[str, Lore] = Field(default_factory=dict)
    goods: tuple[Good, ...] = ()
    bounties: tuple[Bounty, ...] = ()
    papers: tuple[Paper, ...] = ()
    rulings: tuple[NamedRule, ...] = ()  # what this kind of place adds to the rules
    levels: tuple[Level, ...] = Field(min_length=1, max_length=MOST_LEVELS)
    # The id of every row that was dealt or rolled for it, by table.
    dealt: dict[str, tuple[str, ...]] = Field(default_factory=dict)

    @property
    def title_text(self) -> Text:
        return text_behind(self.title, self.title_source)

    @cached_property
    def room(self) -> dict[int, Room]:
        """By number, in order."""
        in_order = sorted(self.rooms, key=lambda room: room.number)
        return {room.number: room for room in in_order}

    @cached_property
    def level(self) -> dict[int, Level]:
        return {level.number: level for level in self.levels}

    @cached_property
    def thread(self) -> dict[str, Thread]:
        return {thread.id: thread for thread in self.threads}

    @cached_property
    def item(self) -> dict[str, Item]:
        """Those that have an id."""
        return {item.id: item for item in self.items() if item.id}

    def rooms_on(self, level: int) -> list[Room]:
        return [room for room in self.room.values() if room.level == level]

    def hidden_rooms(self, level: int) -> set[int]:
        """The rooms of a level that lie only behind secret ways."""
        in_plain_view = [
            (link.source, link.target)
            for link in self.links
            if link.kind in ON_THE_LEVEL and not link.secret
        ]
        reached = graph.walk(self.level[level].arrival, graph.both_ways(in_plain_view))
        return {room.number for room in self.rooms_on(level)} - set(reached)

    def leak_of(self, number: int) -> Text:
        """What is sensed of a room from next door. Whoever is in it drowns out the room itself."""
        room = self.room[number]
        for encounter in reversed(room.encounters):
            if leak := self.bestiary[encounter.groups[0].creature].leak:
                return leak
        return room.leak

    def steps(self) -> Iterator[Feature]:
        """Every step of every room, and what each Glint leads to."""
        for room in self.rooms:
            yield from room.steps()
        for glint in self.wandering.glints:
            yield from glint.followed.steps()

    def encounters(self) -> Iterator[Encounter]:
        """Those of the rooms, and then the wanderers."""
        for room in self.rooms:
            yield from room.all_encounters()
        yield from self.wandering.encounters()

    def items(self) -> Iterator[Item]:
        """All that can be carried off."""
        for step in self.steps():
            yield from step.items
        for encounter in self.encounters():
            yield from encounter.carries
        yield self.signature.treasure

    def treasure_in_rooms(self) -> list[Item]:
        """All that has a price and is no everyday thing, but for what wanderers carry."""
        items = [item for room in self.rooms for item in room.items()]
        return [it for it in (*items, self.signature.treasure) if it.copper and not it.everyday]

    def with_hoard(self) -> "Dungeon":
        """With `hoard` counted. A price that a user's table gave is never converted."""
        prices = [item.copper for item in self.treasure_in_rooms() if not item.price]
        return self.edited(hoard=hoard_of([*prices, self.story.pay * COPPER_IN["sp"]]))

    @cached_property
    def creatures_met(self) -> dict[str, Creature]:
        """The bestiary, without any creature that an edit has swapped out of the dungeon."""
        met = {SIGNATURE, *self.wandering.creatures()}
        for encounter in self.encounters():
            met |= {group.creature for group in (*encounter.groups, *encounter.again)}
        return {key: creature for key, creature in self.bestiary.items() if key in met}

    @cached_property
    def lore_in_use(self) -> dict[str, Lore]:
        """The lore that something in the dungeon can bring about, directly or by other lore."""
        direct = list(self._lore_named())

        def brought_by(key: str | None) -> Sequence[str | None]:
            return direct if key is None else self.lore[key].lore

        used = graph.walk(None, brought_by)
        return {key: lore for key, lore in self.lore.items() if key in used}

    def _lore_named(self) -> Iterator[str]:
        for step in self.steps():
            for effects in step.all_effects():
                yield from effects.lore
        for item in self.items():
            yield from item.lore
            if item.curse:
                yield item.curse
        for creature in self.creatures_met.values():
            yield from creature.lore
        for encounter in self.encounters():
            for group in (*encounter.groups, *encounter.again):
                yield from (key for trait in group.traits for key in trait.lore)

    # The next five are what the references in a Text are looked up through.

    def name_of(self, key: str) -> Text:
        if key in ("site", "patron"):
            return self.story.site if key == "site" else self.story.patron
        return self.names[key]

    def creature(self, key: str) -> Creature:
        return self.bestiary[key]

    def item_name(self, id: str) -> Text:
        return self.item[id].name

    def room_name(self, number: int) -> Text:
        return self.room[number].name_text

    def encounters_in(self, number: int) -> Sequence[Encounter]:
        return self.room[number].all_encounters()

    def for_party(self, party: int) -> "Dungeon":
        """With every number that follows the party settled."""
        rooms = []
        for room in self.rooms:
            encounters = tuple(encounter.for_party(party) for encounter in room.encounters)
            rooms.append(room.edited(encounters=encounters))
        return self.edited(rooms=tuple(rooms))

    def _content_digest(self) -> str:
        return digest(self.model_dump_json(exclude={"checksum"}, exclude_defaults=True))

    def with_checksum(self) -> "Dungeon":
        """The last step of rolling, after which any change counts as an edit."""
        return self.edited(checksum=self._content_digest())

    def is_as_rolled(self) -> bool:
        """False after an edit, and for a dungeon of a release that kept no checksum."""
        return self.checksum == self._content_digest()
