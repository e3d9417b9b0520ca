"""What holds a dungeon together: its history, its monster, its threads and what comes of it."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from booklet.model.base import Frozen, Number
from booklet.model.contents import MOST_ATTACKS, MOST_HD, MOST_HP, Encounter, Feature, Item
from booklet.model.text import NO_TEXT, Text

SIGNATURE = "signature"  # the signature monster's key in the bestiary
# Flags that every dungeon has, beside those of its own threads.
GOAL = "goal"
WEAKNESS = "weakness"
GIFT = "gift"
ENDINGS = "endings"  # the `one_of` that all of a scenario's last steps share
DISTANCE = "2d6*5"  # feet, at which wanderers are met


class Rumour(Frozen):
    text: Text
    true: bool


class Clock(Frozen):
    """What happens, in order, while the party takes its time."""

    name: Text
    pace: Text  # how often it moves on, as "every 8 turns"
    hastened: Text  # what else moves it on, as "a bell is struck"
    steps: tuple[Text, ...] = Field(min_length=1)


class Story(Frozen):
    """`site` and `patron` are names, which text refers to as it does the dungeon's `names`."""

    site: Text
    function: str
    aesthetic: str
    emblem: str
    built: Text
    calamity: Text
    now: Text
    approach: Text
    trouble: Text
    hook: Text
    patron: Text
    goal: Text
    goal_room: int
    pay: int  # silver
    ending: Text
    rumours: tuple[Rumour, ...]
    premise: str = ""  # in a line that gives nothing away
    evening: Text = NO_TEXT  # for the referee: how play is likely to go
    clock: Clock | None = None


class NamedRule(Frozen):
    name: Text
    text: Text


class Growth(Frozen):
    """What the signature monster is sized from, to be more than a fair fight for each party."""

    usual_hd: int = Field(ge=1, le=MOST_HD)
    usual_hp: int = Field(ge=1, le=MOST_HP)
    usual_attacks: int = Field(ge=1, le=MOST_ATTACKS)
    checksum: str  # of its numbers; once they have been edited, they print as they are


class Signature(Frozen):
    """What the one-of-a-kind monster has, beyond its entry in the bestiary."""

    lair: int
    powers: tuple[NamedRule, ...]
    wants: Text
    appeased: Text  # empty if nothing will do it
    weakness: Text
    treasure: Item
    ending: Text
    growth: Growth | None = None  # without it, the monster is the same for every party


class Thread(Frozen):
    """What joins two rooms. A feature in the first grants `id`; `token` is what it gives."""

    id: str
    sort: str
    token: Text
    rooms: tuple[int, ...] = Field(min_length=1)


class Mystery(Frozen):
    question: Text
    answer: Text
    partly: Text
    boxes: int  # that one clue fills
    spare_clues: tuple[Text, ...]


class Site(Frozen):
    """One of a voyage's dungeons, as the region's booklet lists it."""

    room: int
    title: str
    size: str
    rumour: Text


class Harbour(Frozen):
    """The home town of a voyage, and the dungeons round it."""

    name: Text
    text: Text
    services: dict[str, Text]
    brokers: tuple[NamedRule, ...]
    sites: tuple[Site, ...]


class Faction(Frozen):
    name: Text
    wants: Text
    room: int
    hostile: bool = False
    plan: Text = NO_TEXT
    price: Text = NO_TEXT
    thinks: Text = NO_TEXT  # of the others


class Good(Frozen):
    """Something that a broker will buy: an item, or else work such as a map of the dungeon.

    An item's name, price and room are its own, and so are not repeated here.
    """

    kind: str
    buyer: Text
    item: str = ""
    name: Text = NO_TEXT
    silver: int = 0


class Bounty(Frozen):
    """A standing offer for heads. Which there are to be had is worked out from the rooms."""

    label: Text  # stands before the creature's name
    buyer: Text
    outlaws: bool = False  # it is for outlaws, and not for monsters
    silver: int  # for each whole lot of HD beyond the free ones
    lot: int = Field(1, ge=1)
    free: int = 0


class Paper(Frozen):
    id: str
    kind: Literal["letter", "journal", "map", "inscription", "cipher-key"]
    room: int
    title: Text
    text: Text = NO_TEXT
    # On a map: the rooms that it shows, and what is scrawled on each.
    notes: dict[int, str] = Field(default_factory=dict)


class Wanderer(Frozen):
    """A line of the wandering sheet. `text` is a user's own words, and may be all that it has."""

    level: int
    encounter: Encounter | None = Field(None, alias="meeting")
    text: Text = NO_TEXT


class Glint(Frozen):
    level: int
    seen: Text
    followed: Feature


class SpareGroup(Frozen):
    """Without a creature, its note is a row that prints as it was written."""

    creature: str = ""
    number: Number
    note: Text = NO_TEXT


SpareRow = Annotated[tuple[SpareGroup, ...], Field(min_length=1)]


class SpareTable(Frozen):
    """A die's worth of rows, for when the lines run out."""

    level: int | None = None
    rows: tuple[SpareRow, ...] = Field(min_length=1)
    weights: tuple[Annotated[int, Field(ge=1)], ...] = ()  # each row's faces, if not one each
    drawn_from: int = 0  # how many rows the whole table has, if these are only some of them

    @model_validator(mode="after")
    def _one_weight_to_a_row(self) -> Self:
        if self.weights and len(self.weights) != len(self.rows):
            raise ValueError("`weights` and `rows` differ in length; give each row one weight")
        return self

    @property
    def faces(self) -> tuple[int, ...]:
        """How many faces of the die each row has."""
        return self.weights or (1,) * len(self.rows)


class Wandering(Frozen):
    """The pre-rolled wandering sheet."""

    lines: tuple[Wanderer, ...] = Field(alias="meetings")
    glints: tuple[Glint, ...]
    checks: Text  # when wanderers come
    spares: tuple[SpareTable, ...] = Field(min_length=1)
    worth: int = Field(1, ge=1, le=1000)  # multiplies the coins that a spare sheet rolls

    def encounters(self) -> Iterator[Encounter]:
        """Those of its lines, and then those that its Glints lead to."""
        yield from (line.encounter for line in self.lines if line.encounter)
        yield from (glint.followed.encounter for glint in self.glints if glint.followed.encounter)

    def creatures(self) -> list[str]:
        """The bestiary's key for each creature that can wander, in the order that they appear."""
        keys = [group.creature for encounter in self.encounters() for group in encounter.groups]
        for table in self.spares:
            keys += [group.creature for row in table.rows for group in row if group.creature]
        return list(dict.fromkeys(keys))
