"""The shapes of the rows that fill rooms. docs/tables.md explains each field."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, model_validator

from booklet.content import amounts
from booklet.content.facts import Facts
from booklet.model.artwork import Artwork
from booklet.model.base import (
    Alignment,
    Check,
    Condition,
    Frozen,
    Mind,
    Number,
    Roll,
    Shape,
    Size,
    Tone,
)
from booklet.model.contents import HIT_DIE, Attack
from booklet.model.rules import Ability, DamageType, Hazard
from booklet.model.stakes import Cost, Tool
from booklet.model.symbols import landmark_pictures

BOLD = re.compile(r"\*\*(.+?)\*\*")


def _checked_price(price: str) -> str:
    if price:
        amounts.sums_in(price)
    return price


# Such as "50 gp" or "3d6 x 10 sp". None has one rolled, and "" has none printed.
Price = Annotated[str, AfterValidator(_checked_price)] | None


def _as_pairs(written: object) -> object:
    return tuple(written.items()) if isinstance(written, dict) else written


# A table of names by key, kept as pairs so that its row can be hashed.
Names = Annotated[tuple[tuple[str, str], ...], BeforeValidator(_as_pairs), PlainSerializer(dict)]


def _as_list(written: object) -> object:
    return [written] if isinstance(written, str) else written


Tones = Annotated[frozenset[Tone], BeforeValidator(_as_list)]


# The last three are a scenario's own: its history's treasure and letter, and its monster's gift.
Reward = Literal["treasure", "relic", "common", "draught", "prize", "letter", "gift"]


class HitDice(Frozen):
    """The rest of a row's `hd`, which may be written whole, like "6+3" or "1/2"."""

    extra_hp: int = Field(0, ge=-30, le=200)
    hit_die: int = Field(HIT_DIE, ge=1, le=12)

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, written: Any) -> Any:
        if not isinstance(written, dict) or not isinstance(written.get("hd"), str):
            return written
        fields = amounts.hit_dice_fields(written["hd"])
        return fields | written | {"hd": fields["hd"]}


class Row(Frozen):
    """What a row of any table may have."""

    id: str = ""  # every built-in row has one
    needs: frozenset[str] = frozenset()  # any one of these tags
    rules_out: frozenset[str] = frozenset()
    assumes: Facts = frozenset()  # all of these must be true of the site
    establishes: Facts = frozenset()  # of the site or of its room, once it is dealt
    names: Names = ()  # people and groups that its text refers to
    tone: Tones = frozenset()  # those that it suits; with none given, it suits all
    scenario: str = ""  # that of its file, if the file has one; it is dealt only there
    truth: str = ""  # it is dealt only when its scenario has rolled this truth
    weight: int = Field(1, ge=0, le=10_000)
    outdoors: bool = False  # overland, a table that has such rows deals no others
    anywhere: bool = False  # but this row is dealt both there and underground

    def suits(self, facts: frozenset[str]) -> bool:
        """`facts` are the dungeon's tags and all that has been established of its site."""
        if self.needs and self.needs.isdisjoint(facts):
            return False
        return self.rules_out.isdisjoint(facts) and self.assumes <= facts


def text_of(row: Row) -> str:
    """What a row says when another row calls for it, or when it is shown in a list."""
    for field in ("name", "text", "look", "seen", "site", "question", "patron", "token"):
        if text := getattr(row, field, ""):
            return str(text)
    return row.id


class Line(Row):
    text: str
    brief: str | None = None


class PricedLine(Line):
    price: Price = None


class EffectsRow(Frozen):
    damage: Roll | None = None
    damage_type: DamageType | None = None
    heal: Roll | None = None
    trauma: Roll | None = None
    calm: Roll | None = None
    turns: Roll | None = None
    light: Roll | None = None
    noise: bool = False
    disease: bool = False
    curse: Literal["minor", "any"] | None = None
    condition: Condition | None = None
    gain: str = ""  # a table of lore, such as mutation or boon


class GroupRow(HitDice):
    """Stats that it gives win over its creature's. One that no table has gets the plainest."""

    creature: str = ""  # an id, or a name
    name: str = ""  # in place of `creature`, a name that is never taken for an id
    hd: int | None = Field(None, ge=1, le=30)  # with neither, any of the theme's that has this many
    defence: int | None = Field(None, ge=0, le=20)
    damage: Roll | None = None
    morale: int | None = Field(None, ge=2, le=12)
    number: Number = "1"
    force: str = ""  # a number that follows the party, in place of `number`
    note: str = ""
    note_for_one: str = ""  # if `note` will not do for a single one
    half: str = ""  # half of them are this other creature
    on_top_face: str = ""  # said of them when any die of `number` shows its highest face


class ItemRow(Frozen):
    name: str
    worth: Roll = "0"
    price: Price = None  # in place of `worth`
    bulk: int = Field(1, ge=0)
    use: str = ""


class Step(Frozen):
    """Something to do, and what comes of it."""

    action: str
    stake: str = ""  # what the players can tell is at stake, before they choose
    cost: Cost | None = None
    tool: Tool | None = None  # passes the check with no roll; if there is no check, it is needed
    one_of: str = ""  # of a room's steps that have the same words here, only one may be tried
    found: str
    brief: str | None = None
    check: Check | None = None
    against: Hazard | None = None  # if the check is a save
    failure: str = ""
    effects: EffectsRow | None = None
    failure_effects: EffectsRow | None = None
    item: ItemRow | None = None
    reward: Reward | None = None
    treasure: str = ""  # a thing of this name, at the worth that `reward = "treasure"` would roll
    # These three are for a scenario's rooms.
    gives: str = ""  # one of its plot's finds
    requires: str = ""
    ending: str = ""  # what comes of it all, if this step ends the adventure
    meets: tuple[GroupRow, ...] = ()
    note: str = ""
    then: tuple["Step", ...] = ()
    die: int = Field(0, ge=0)  # thrown in play to pick among `then`, whose actions are its faces

    @model_validator(mode="after")
    def _check_can_fail(self) -> Self:
        if bool(self.check) != bool(self.failure):
            raise ValueError("`check` and `failure` go together; give both or neither")
        return self

    def steps(self) -> Iterator["Step"]:
        """This, and every further step under it."""
        yield self
        for step in self.then:
            yield from step.steps()

    @property
    def has_terms(self) -> bool:
        """Whether there is something to weigh before it is chosen."""
        return bool(self.stake or self.cost or self.tool or self.one_of)

    @model_validator(mode="after")
    def _faces_are_not_chosen(self) -> Self:
        if self.die and any(face.has_terms for face in self.then):
            raise ValueError(
                "nobody chooses a die's face; move its `stake`, `cost`, `tool` or `one_of` "
                "to the step that has the `die`"
            )
        return self


class StepRow(Row, Step):
    pass


class FeatureRow(Step):
    noun: str
    prop: str = ""
    feet: int | None = Field(None, ge=2, le=30)  # its prop's length, if not the symbol's usual one
    count: int = Field(1, ge=1, le=8)
    hides: str = ""
    spare: bool = (
        False  # the look's last sentence is all about it, and a crowded room may drop both
    )
    harmless: bool = False  # `found` can be told in the first look, with no choice made

    @model_validator(mode="after")
    def _harmless_is_only_words(self) -> Self:
        does = self.check or self.effects or self.meets or self.then or self.ending
        holds = self.item or self.reward or self.treasure or self.gives
        if self.harmless and (does or holds or self.has_terms):
            raise ValueError(
                "a `harmless` feature is only told, so it has no check, effects, item, reward, "
                "meeting, further step, stake, cost, tool or `one_of`; drop those, or `harmless`"
            )
        return self


def check_bold(look: str, nouns: list[str]) -> None:
    """Raises ValueError unless the bold things in the look are these."""
    bold = [words.lower() for words in BOLD.findall(look)]
    for noun in nouns:
        if not any(noun.lower() in words for words in bold):
            raise ValueError(f"the look must show '{noun}' in **bold**")
    if nouns and len(bold) != len(nouns):
        raise ValueError("each **bold** thing in the look needs exactly one feature")


class Insert(FeatureRow):
    """A feature that brings its own sentence to whichever room it is put in."""

    look: str
    establishes: Facts = frozenset()
    host: Facts = frozenset()  # any one of these must be true of its room, as a letter needs a desk

    @model_validator(mode="after")
    def _noun_is_bold(self) -> Self:
        check_bold(self.look, [self.noun])
        return self


class InsertRow(Row, Insert):
    pass


class Workings(Frozen):
    trigger: str
    sprung: str
    disarm: str
    # The way round takes the tool, or else the check. With neither, it is enough to know of it.
    tool: Tool | None = None
    check: Ability | None = None
    brief: str | None = None


class RoomRow(Row):
    """What a room of any table has."""

    name: str = Field(min_length=1, max_length=200)
    through: bool | None = None  # whether it needs a way on, or must have none
    size: Size = "medium"
    shape: Shape | None = None
    look: str
    brief: str = ""
    leak: str = ""
    props: tuple[str, ...] = ()
    picture: str = ""  # on the map of a delve or a journey
    feature: tuple[FeatureRow, ...] = ()

    @property
    def pictured_as(self) -> str:
        """Its picture, or else its first prop that has one."""
        names = (*(feature.prop for feature in self.feature), *self.props)
        return self.picture or next((it for it in names if it and it in landmark_pictures()), "")

    @property
    def is_puzzle(self) -> bool:
        """Whether it offers a choice of steps, of which one is rewarded."""
        choices = [feature.then for feature in self.feature if len(feature.then) > 1]
        return any(step.reward for steps in choices for step in steps)

    @model_validator(mode="after")
    def _nouns_are_bold(self) -> Self:
        check_bold(self.look, [feature.noun for feature in self.feature])
        return self


class Purpose(RoomRow):
    role: Literal["room", "entrance", "prime"] = "room"

    @model_validator(mode="after")
    def _prime_room_holds_something(self) -> Self:
        if self.role == "prime" and not self.feature:
            raise ValueError("a prime room needs a feature, which is what holds its treasure")
        return self


class Telling(Purpose):
    """One way to tell a crypt's room code. Its first feature is the thing that the code names."""

    code: str
    workaday: bool = False  # no place for the founder's tomb
    trap: Workings | None = None
    doing: str = ""
    wants: str = ""
    feature: tuple[FeatureRow, ...] = Field(min_length=1)


class EncounterRow(Purpose):
    """An entry of a gauntlet. Without a look, it is given a room."""

    name: str = ""
    look: str = ""
    meets: tuple[GroupRow, ...] = ()
    doing: str = ""
    wants: str = ""
    twist: bool = False
    trap: bool = False
    treasure: int = Field(0, ge=0, le=10)

    @model_validator(mode="after")
    def _named_if_written(self) -> Self:
        if bool(self.name) != bool(self.look):
            raise ValueError(
                "`name` and `look` go together; give both, or neither to have a room dealt"
            )
        return self


class Fixture(InsertRow):
    code: str


class Dressing(Row):
    strength: int = Field(0, ge=0, le=3)  # 0 suits any depth
    look: str
    prop: str = ""
    feature: FeatureRow | None = None

    @model_validator(mode="after")
    def _noun_is_bold(self) -> Self:
        check_bold(self.look, [self.feature.noun] if self.feature else [])
        return self


class Harm(Frozen):
    """What a trap does to whom. With a check, passing it avoids everything."""

    target: Literal["the leader", "the rearguard", "one at random", "everyone"] = "the leader"
    check: Check | None = None
    against: Hazard | None = None  # if the check is a save
    effects: EffectsRow | None = None
    rule: str = ""
    brief: str = ""


class TrapRow(InsertRow):
    name: str
    kind: str = ""
    harm: Harm | None = None
    trap: Workings

    @model_validator(mode="after")
    def _does_harm(self) -> Self:
        if bool(self.kind) == bool(self.harm):
            raise ValueError("give a trap either a `kind` or its own `harm`")
        return self


class SecretWay(InsertRow):
    way: Literal["door", "stairs"]
    then: tuple[Step]


class Stats(Frozen):
    """What an ordinary creature and a signature monster both have."""

    label: str = Field("", max_length=9)  # for the map, if not the last word of its name
    defence: int = Field(2, ge=0, le=20)
    attack: Attack = Attack(name="blow", damage="1d6")
    move: int = Field(30, ge=0)
    morale: int = Field(7, ge=2, le=12)
    mind: Mind = "beast"
    undead: bool = False
    alignment: Alignment | None = None
    damage_given: bool = False  # if so, a game keeps its damage dice if it can
    specials: int = Field(0, ge=0, le=6)  # how many of its tricks are real special abilities
    leak: str = ""
    picture: str = ""  # a built-in family or monster, or an image beside the table file
    figure: str = ""  # or else a drawing, in the notation of docs/figures.md
    artwork: Artwork | None = Field(None, exclude=True)  # filled in as a user's file is read


class CreatureRow(Row, Stats, HitDice):
    name: str
    plural: str = ""  # if not the usual one
    hd: int = Field(1, ge=1, le=30)
    extra_attack: int = 0
    magic_dice: int = 0
    menace: float = Field(1.15, gt=0, le=10)
    spells: tuple[str, ...] = ()  # ids, or "any"
    inflicts: Literal["disease", "curse", "wish"] | None = None
    damage_assumed: bool = False  # if so, its threat mark allows for the damage usual at its HD
    outlaw: bool = False
    kin: str = ""  # the id of a weaker creature, for which it stands in at higher levels
    follows_level: bool = True  # False keeps its numbers the same at every level
    may_be_badass: bool = False  # with 1 HD and full hit points, it rolls for a trait
    number: Number | None = None  # appearing, if not by its HD
    roams: bool = True  # False keeps it to the tables that name it
    looks: str = ""
    trick: str = ""
    brief: str | None = None
    doing: tuple[str, ...] = Field(("",), min_length=1)
    wants: tuple[str, ...] = Field(("",), min_length=1)
    bargain: Cost | None = None  # what buys off all those met, with no roll

    @property
    def is_one_of_a_kind(self) -> bool:
        """A row says so by giving a proper name as its own plural."""
        is_proper = self.name.startswith("the ") or not self.name.islower()
        return is_proper and self.name == self.plural


class Treasure(Row):
    name: str
    sort: Literal[
        "toy",
        "bauble",
        "fabric",
        "burial",
        "jewellery",
        "artefact",
        "armour",
        "weapon",
        "valuable",
        "any",
    ]
    bulk: int = Field(0, ge=0)
    use: str = ""
    look: str = ""  # for a thing too big to hide
    plain_worth: int = Field(0, ge=0)  # silver, added to what is rolled
    price: Price = None


class Curio(Row):
    """A named thing with a rule: a relic, a magic weapon, a draught."""

    name: str
    use: str
    brief: str | None = None
    bulk: int = Field(1, ge=0)
    price: Price = None


class LoreRow(Row):
    """A disease, curse, spell or the like, printed in full wherever a dungeon uses it."""

    name: str
    text: str
    brief: str | None = None
    cure: str = ""
    brings: tuple[str, ...] = ()  # tables from each of which it brings one row
    level: int = Field(1, ge=1)
    minor: bool = False  # a curse that is among the lesser ones
    hostile: bool = False  # a spell that a monster would cast in a fight


class Glint(Row):
    seen: str
    nothing: str
