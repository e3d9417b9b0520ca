"""The shapes of the rows that make a dungeon's story. docs/tables.md explains each field."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from booklet.content.rows import CreatureRow, Insert, ItemRow, Row, Stats
from booklet.errors import suggestion
from booklet.model.base import Frozen, Number, Roll, Style
from booklet.model.symbols import symbols

STRAYS = "1d2"  # how many of a friendly camp are met away from it


class MysteryRow(Row):
    question: str
    answer: str
    partly: str
    clues: tuple[str, ...] = Field(min_length=1)


class Named(Row):
    name: str
    text: str


class HarbourRow(Named):
    inn: str
    chandler: str
    healer: str
    priest: str
    emblem: str
    titles: tuple[str, ...] = Field(min_length=1)


class Stage(Frozen):
    text: str
    rule: str
    brief: str | None = None


class Aesthetic(Row):
    name: str
    like: str = ""  # a built-in aesthetic that supplies whatever this one has no rows for
    peopled: bool = False  # its rooms speak of people, who must be a faction that needs it
    style: Style | None = None  # of building, if it is not to be rolled
    stages: tuple[Stage, Stage, Stage]


def _known_terrain(kind: str) -> str:
    kinds = symbols("terrain")
    if kind not in kinds:
        raise ValueError(f"there is no terrain '{kind}'. {suggestion(kind, kinds).rstrip('.')}")
    return kind


class Crossing(Frozen):
    """How terrain shows in one room, and how it is crossed there."""

    text: str
    prop: str = ""  # drawn from bank to bank


class TerrainRow(Row):
    """It keeps out of any room that has already established what it `establishes`."""

    name: str = Field(min_length=1, max_length=40)  # its word among the exits
    drawn_as: Annotated[str, AfterValidator(_known_terrain)]
    toll: str  # the price of following it from one room to the next
    brief: str | None = None
    crossings: tuple[Crossing, ...]
    feet: int = Field(6, ge=4, le=10)  # across
    spreads: int = Field(0, ge=0, le=30)  # feet across, where a room gives it space
    edge: Literal["smooth", "lumpy", "jagged"] = "smooth"
    straight: bool = False  # it was built, and so does not wander

    @model_validator(mode="after")
    def _fits_any_room(self) -> Self:
        if all(crossing.prop for crossing in self.crossings):
            raise ValueError("give it a crossing with no `prop`, for rooms with no space for one")
        return self


class ThreadRow(Row):
    """The first end gives what the first `then` of the second end needs."""

    sort: str
    token: str
    first: Insert
    second: Insert

    @model_validator(mode="after")
    def _pays_off(self) -> Self:
        if not self.second.then:
            raise ValueError("the second end needs a `then` for those who have been to the first")
        return self


class Rumours(Frozen):
    true: tuple[str, ...] = Field(min_length=1)
    false: tuple[str, ...] = Field(min_length=1)


class OwnPower(Frozen):
    name: str
    text: str
    brief: str | None = None


def _check_given(row: Row, *fields: str) -> None:
    """A scenario's rooms stand in for these fields, so any other row must have them."""
    missing = [field for field in fields if not getattr(row, field)]
    if missing and not row.scenario:
        raise ValueError(f"outside a scenario it needs `{'`, `'.join(missing)}`; add that")


class Body(Row, Stats):
    name: str
    hd: int | None = Field(None, ge=1, le=30)  # if not to follow the dungeon's depth
    family: str = ""  # it takes two powers from those of its family
    powers: tuple[OwnPower, OwnPower] | None = None  # or has these: on a timer, and from its place
    pronoun: Literal["he", "she", "it"]
    description: str
    brief: str
    doing: str
    calamity: str
    trouble: str
    wants: str
    gift: ItemRow | None = None  # without one, it must be beaten or fled
    appeased: str = ""
    weakness: str
    clue: Insert | None = None
    signs: tuple[str, ...] = Field(min_length=1)
    treasure: str
    titles: tuple[str, ...] = ()
    rumours: Rumours
    journal: str
    ending: str

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        _check_given(self, "gift", "clue", "titles")
        if bool(self.family) == bool(self.powers):
            raise ValueError("give it either a `family` or two `powers` of its own")
        if bool(self.gift) != bool(self.appeased):
            raise ValueError("`gift` and `appeased` go together; give both or neither")
        return self

    @property
    def name_in_a_sentence(self) -> str:
        if self.name.startswith("The "):
            return "the " + self.name.removeprefix("The ")
        return self.name


class Power(Row):
    name: str
    family: str
    text: str
    brief: str | None = None


class Prime(Frozen):
    """Who or what the place was built to keep."""

    name: str
    whole: str = ""
    twisted: str = ""
    treasure: str
    power: str = ""  # the rule of a relic, or the trick of whoever can be fought here
    brief: str | None = None
    attack: str = ""


class History(Row):
    tags: frozenset[str] = frozenset()  # for rooms to rule out
    site: str
    builder: str
    founder: str
    emblem: str
    built: str
    approach: str
    titles: tuple[str, ...] = ()
    levels: tuple[str, ...] = Field(min_length=1)
    prime: Prime
    rumours: Rumours
    secret: str
    letter: str
    inscription: str
    trace: tuple[Insert, ...] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        _check_given(self, "titles", "trace")
        if not (self.scenario or (self.prime.whole and self.prime.twisted)):
            raise ValueError("outside a scenario its `prime` needs `whole` and `twisted`; add them")
        return self


class Hook(Row):
    aim: Literal["monster", "prime", "target"] | None = None
    patron: str
    text: str
    goal: str
    pay: Roll
    ending: str = ""
    target: Insert | None = None

    @model_validator(mode="after")
    def _has_its_target(self) -> Self:
        _check_given(self, "aim", "ending")
        if (self.aim == "target") != bool(self.target):
            raise ValueError('`aim = "target"` and a `target` go together; give both or neither')
        return self


class FactionRow(Row):
    name: str
    now: str
    wants: str
    motive: str = ""  # why they will pay for a prize, whatever it is
    hostile: bool = False
    plan: str = ""  # what they will do if nobody stops them
    price: str = ""  # of their help, or of being left alone
    thinks: str = ""  # of the others
    number: Number
    folk: CreatureRow
    camp: Insert | None = None
    rumours: Rumours

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        _check_given(self, "camp")
        return self

    @property
    def is_friendly(self) -> bool:
        """A scenario says how its people stand to the party, so their mood is never rolled."""
        return bool(self.scenario) and not self.hostile

    @property
    def at_home(self) -> str:
        """What its folk are doing in camp: the first thing that their row lists."""
        return self.folk.doing[0]

    @property
    def abroad(self) -> CreatureRow:
        """Its folk away from camp, where they do the other things. Villagers stay villagers."""
        doing = self.folk.doing[1:] or self.folk.doing
        number = self.folk.number or (STRAYS if self.is_friendly else None)
        return self.folk.edited(doing=doing, follows_level=self.hostile, number=number)
