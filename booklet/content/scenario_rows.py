"""The shapes of the rows that only a scenario has. docs/scenarios.md explains each field."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from booklet.content.rows import (
    FeatureRow,
    GroupRow,
    Harm,
    Insert,
    Names,
    RoomRow,
    Row,
    Step,
    Tones,
    Workings,
    check_bold,
)
from booklet.content.story_rows import Stage
from booklet.model.artwork import Artwork
from booklet.model.base import Frozen, Style

BuiltFor = Literal["tomb", "prison", "treasury", "reliquary", "cave", "country"]
Role = Literal["room", "entrance", "lair", "prime", "camp", "evidence"]
# What the dice can say of a room, in words that all methods share, and then of a place overland.
Result = Literal[
    "empty", "monster", "treasure", "trap", "obstacle", "sarcophagus", "stairs", "fall", "shaft",
    "teleport",
    "water", "farmland", "waystation", "gentle", "rough", "barrier", "unfriendly", "town",
    "deep", "city",
]  # fmt: skip


class Scenario(Row):
    """The head of a file whose other rows were written together. It is all that choosing reads.

    Its `names` are slots in all of those rows, and what it `establishes` decides which stock rows
    may join them.
    """

    id: str = Field(pattern=r"^[a-z0-9][a-z0-9-]*$")
    name: str = Field(min_length=1, max_length=80)
    premise: str = Field(min_length=1, max_length=200)  # gives nothing away
    tone: Tones = Field(min_length=1, max_length=1)
    function: BuiltFor
    themes: tuple[str, ...] = Field(min_length=1)  # one is rolled
    truths: tuple[str, ...] = Field(min_length=1, max_length=6)  # one is rolled
    styles: tuple[Style, ...] = ()  # of building; with none given, its function and theme choose
    terrain: tuple[str, ...] | None = None  # the ids of what may cross it; if not given, any may
    delve_themes: tuple[str, ...] = ()
    leaves_out: frozenset[str] = frozenset()  # the ids of stock rows that would not suit it
    cover: str = ""  # a built-in figure, an image beside its file, or notation
    artwork: Artwork | None = Field(None, exclude=True)  # filled in as a user's file is read


class Tick(Frozen):
    text: str
    brief: str | None = None


class ClockRow(Frozen):
    name: str
    hastened: str  # finishes the sentence "It moves on at once when"
    steps: tuple[Tick, ...] = Field(min_length=4, max_length=6)


class Plot(Row):
    """How the scenario runs at the table."""

    evening: str  # for the referee: how play is likely to go
    clock: ClockRow
    finds: Names = ()  # what one step `gives` and another `requires`, and what each is called
    stages: tuple[Stage, Stage, Stage] | None = None  # in place of its theme's


class RoomTrap(Workings):
    name: str
    harm: Harm


class ScenarioRoom(RoomRow):
    """A key room, which is always there, or else one for a result of the dice.

    Its first feature is its subject. In a dungeon that is too small for a key room, that feature
    goes in another room, whose look gains the sentence `elsewhere`.
    """

    id: str = Field(pattern=r"^[\w-]+$")
    role: Role = "room"
    holds: Result = "empty"
    feature: tuple[FeatureRow, ...] = Field(min_length=1)
    elsewhere: str = ""
    faction: str = ""  # the id of those whose camp it is
    meets: tuple[GroupRow, ...] = ()
    doing: str = ""
    wants: str = ""
    trap: RoomTrap | None = None  # its subject is the tell

    @property
    def is_key(self) -> bool:
        return self.role != "room"

    @property
    def lodger(self) -> Insert:
        """Its subject, as it is put in another room."""
        return Insert.model_construct(**dict(self.feature[0]), look=self.elsewhere)

    def steps(self) -> Iterator[Step]:
        for feature in self.feature:
            yield from feature.steps()

    def sure_steps(self) -> Iterator[Step]:
        """Those that every dungeon of the scenario has, however small."""
        if self.role == "lair":
            yield from self.steps()
        elif self.is_key:
            yield from self.feature[0].steps()

    @model_validator(mode="after")
    def _can_be_lodged(self) -> Self:
        if self.elsewhere:
            check_bold(self.elsewhere, [self.feature[0].noun])
        elif self.is_key and self.role != "lair":
            raise ValueError(
                "a key room needs `elsewhere`: a sentence that shows its first feature in "
                "another room, for a dungeon that is too small for this one"
            )
        return self

    @model_validator(mode="after")
    def _has_what_it_holds(self) -> Self:
        if (self.role == "camp") != bool(self.faction):
            raise ValueError('`role = "camp"` and `faction` go together; give both or neither')
        if (self.holds in ("trap", "fall")) != bool(self.trap):
            raise ValueError('a room has a `trap` if, and only if, it holds a "trap" or a "fall"')
        if self.is_key and self.holds in ("obstacle", "stairs", "fall", "shaft", "teleport"):
            raise ValueError(f"not every kind rolls '{self.holds}', so a key room cannot hold it")
        if self.holds == "monster" and not (self.meets or self.role in ("camp", "lair")):
            raise ValueError("it holds a monster, so say which in `meets`")
        if self.holds == "obstacle" and not self.feature[0].then:
            raise ValueError("give the obstacle, its first feature, a `then` for each way past it")
        if self.holds == "teleport" and len(self.feature[0].then) != 1:
            raise ValueError("give its first feature one `then`, which is the way through")
        is_rich = any(step.reward or step.treasure for step in self.steps())
        if self.holds in ("treasure", "sarcophagus") and not is_rich:
            raise ValueError('it holds treasure, so name that in a step, as `treasure = "a ring"`')
        return self
