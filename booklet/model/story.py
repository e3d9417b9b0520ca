"""What holds a dungeon together: its history, its monster, its threads and what comes of it."""

from typing import Annotated, Literal

from pydantic import Field

from booklet.model.base import Frozen, Number
from booklet.model.contents import Feature, Item, Meeting

SIGNATURE = "signature"  # the signature monster's key in the bestiary
# Flags that every dungeon has, beside those of its own threads.
GOAL, WEAKNESS, GIFT = "goal", "weakness", "gift"
DISTANCE = "2d6*5"  # feet, at which wanderers are met


class Rumour(Frozen):
    text: str
    true: bool


class Story(Frozen):
    site: str
    function: str
    aesthetic: str
    emblem: str
    built: str
    calamity: str
    now: str
    approach: str
    trouble: str
    hook: str
    patron: str
    goal: str
    goal_room: int
    pay: int  # silver
    ending: str
    rumours: tuple[Rumour, ...]


class NamedRule(Frozen):
    name: str
    text: str


class Signature(Frozen):
    lair: int
    powers: tuple[NamedRule, ...]
    wants: str
    appeased: str
    weakness: str
    treasure: Item
    ending: str


class Thread(Frozen):
    """A tie between rooms. A feature in the first room grants `id`; `token` is what it gives."""

    id: str
    sort: str
    token: str
    rooms: tuple[int, ...] = Field(min_length=1)


class Mystery(Frozen):
    question: str
    answer: str
    partly: str
    boxes: int  # that one clue fills
    spare_clues: tuple[str, ...]


class Site(Frozen):
    room: int
    title: str
    size: str
    rumour: str


class Harbour(Frozen):
    """The home town of a voyage, and the dungeons round it."""

    name: str
    text: str
    services: dict[str, str]
    brokers: tuple[NamedRule, ...]
    sites: tuple[Site, ...]


class Faction(Frozen):
    name: str
    wants: str
    room: int


class Good(Frozen):
    """Something from this dungeon that a broker will buy."""

    kind: str
    name: str
    silver: int
    buyer: str
    rooms: tuple[int, ...] = ()


class Paper(Frozen):
    id: str
    kind: Literal["letter", "journal", "map", "inscription", "cipher-key"]
    room: int
    title: str
    text: str = ""
    notes: dict[int, str] = Field(default_factory=dict)  # on a map: the rooms it shows, and what is scrawled on each


class Wanderer(Frozen):
    level: int
    meeting: Meeting


class Glint(Frozen):
    level: int
    seen: str
    followed: Feature


class SpareGroup(Frozen):
    creature: str
    number: Number
    note: str = ""


class SpareTable(Frozen):
    """A die's worth of rows, for when the lines run out."""

    level: int | None = None
    rows: tuple[Annotated[tuple[SpareGroup, ...], Field(min_length=1)], ...] = Field(min_length=1)


class Wandering(Frozen):
    meetings: tuple[Wanderer, ...]
    glints: tuple[Glint, ...]
    checks: str  # when wanderers come
    spares: tuple[SpareTable, ...] = Field(min_length=1)
