"""What can be in a room: things to do, things to carry off and things to fight."""

import math
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from booklet.dice import Dice
from booklet.model.artwork import Artwork
from booklet.model.base import Alignment, Check, Condition, Frozen, Mind, Roll
from booklet.model.money import copper_in
from booklet.model.rules import Ability, DamageType, Hazard
from booklet.model.stakes import Cost, Tool
from booklet.model.text import NO_TEXT, Text, digest

MOST_COPPER = 10**12
HIT_DIE = 8
MOST_HD = 30
MOST_HP = 500
MOST_ATTACKS = 10
FRACTIONS = {4: "1/2", 2: "1/4", 1: "1/8"}  # of a hit die, by the sides of the die that is rolled

LoreKind = Literal["disease", "curse", "spell", "mutation", "boon", "wish"]


class Lore(Frozen):
    """A disease, curse, spell or the like, printed in full once."""

    kind: LoreKind
    name: str
    text: Text
    cure: Text = NO_TEXT
    lore: tuple[str, ...] = ()  # the keys of other lore that it brings


class Effects(Frozen):
    """What a step or a trap does, as numbers that any game system can word."""

    damage: Roll | None = None
    damage_type: DamageType | None = None
    heal: Roll | None = None
    trauma: Roll | None = None
    calm: Roll | None = None
    turns: int = 0
    light: Roll | None = None
    noise: bool = False
    condition: Condition | None = None
    lore: tuple[str, ...] = ()
    progress: int = 0  # boxes on a mystery's track
    move_to: int | None = None


class Item(Frozen):
    id: str = ""  # only if text or a broker refers to it
    name: Text
    copper: int = Field(0, ge=0, le=MOST_COPPER)
    bulk: int = Field(0, ge=0)
    use: Text = NO_TEXT
    lore: tuple[str, ...] = ()
    curse: str = ""  # kept apart from `lore` because its finder doesn't know
    paper: str = ""
    price: str = ""  # `copper`, in the coins that a user's table gave it in
    everyday: bool = False  # it has its usual price at any level and in any game, unlike treasure
    junk: bool = False  # it looks like treasure, so the key says when it is worthless

    @property
    def given_price(self) -> str:
        """Empty if there was none, or if `copper` has been edited since."""
        return self.price if copper_in(self.price) == self.copper else ""


class Attack(Frozen):
    name: str
    damage: Roll
    damage_type: DamageType | None = None
    times: int = Field(1, ge=1, le=MOST_ATTACKS)


def hit_dice_in_words(hd: int, extra_hp: int, hit_die: int) -> str:
    """As a stat line has them: 3, 6+3, 1-1, 1/2 or 2d6."""
    if hd == 1 and not extra_hp and hit_die in FRACTIONS:
        return FRACTIONS[hit_die]
    dice = str(hd) if hit_die == HIT_DIE else f"{hd}d{hit_die}"
    return f"{dice}{extra_hp:+d}" if extra_hp else dice


class Creature(Frozen):
    """An entry of the bestiary. Its numbers are the house rules', and other games convert them."""

    name: Text
    plural: str = ""  # only if adding the usual ending would be wrong
    unique: bool = False  # one of a kind, so never counted or given an article
    label: str = ""  # for the map; used only while it is part of the name
    hd: int = Field(ge=1, le=MOST_HD)
    extra_hp: int = Field(0, ge=-30, le=200)
    hit_die: int = Field(HIT_DIE, ge=1, le=20)
    extra_attack: int = 0
    defence: int = Field(ge=0, le=20)
    attack: Attack
    move: int = Field(ge=0)
    morale: int = Field(ge=2, le=12)
    mind: Mind
    magic_dice: int = 0
    menace: float = Field(1, gt=0, le=10)  # how many times its tricks multiply the harm it does
    specials: int = Field(0, ge=0, le=9)  # how many of its tricks are real special abilities
    damage_assumed: bool = False  # nobody gave its damage, so its HD say how dangerous it is
    damage_given: bool = False  # by a user's table or by tradition, so a game keeps it if it can
    alignment: Alignment | None = None  # None leaves it to a game that has any
    undead: bool = False
    outlaw: bool = False
    looks: Text = NO_TEXT
    trick: Text = NO_TEXT
    leak: Text = NO_TEXT  # what is sensed of it from the next room
    bargain: Cost | None = None  # what buys off all those met, with no roll
    lore: tuple[str, ...] = ()
    picture: Artwork | None = None  # without one, it has that of its name's family

    def _checksums(self) -> tuple[str, ...]:
        return tuple(digest(text.model_dump_json()) for text in (self.name, self.looks) if text)

    def pictured(self, picture: Artwork | None) -> "Creature":
        if not picture:
            return self
        return self.edited(picture=picture.edited(chosen_for=self._checksums()))

    @property
    def true_picture(self) -> Artwork | None:
        """None once both its name and its looks have been edited, as it is then another beast."""
        if not self.picture or not self.picture.chosen_for:
            return self.picture
        return None if set(self.picture.chosen_for).isdisjoint(self._checksums()) else self.picture

    @property
    def hit_dice(self) -> str:
        return hit_dice_in_words(self.hd, self.extra_hp, self.hit_die)

    def hit_points(self, dice: Dice) -> int:
        """Roll them for one of its kind."""
        return max(dice.roll(f"{self.hd}d{self.hit_die}") + self.extra_hp, 1)

    @property
    def to_hit(self) -> int:
        return min(self.hd, 10) + self.extra_attack

    @property
    def save(self) -> int:
        return max(17 - self.hd, 2)


class Trait(Frozen):
    """What sets one member of a group apart."""

    name: str
    text: Text
    lore: tuple[str, ...] = ()


class PerParty(Frozen):
    """A number that follows the party's size."""

    times: float = Field(0, ge=0, le=10)
    plus: int = Field(0, ge=-20, le=20)
    round_down: bool = False
    at_most_party: bool = False

    def of(self, party: int) -> int:
        """The number for a party of this many. It is never less than 1."""
        rounded = math.floor if self.round_down else math.ceil
        number = rounded(self.times * party) + self.plus
        if self.at_most_party:
            number = min(number, party)
        return max(number, 1)


class Group(Frozen):
    """Some creatures of one kind. There are as many as there are numbers in `hp`."""

    creature: str
    hp: tuple[Annotated[int, Field(ge=1, le=MOST_HP)], ...] = Field(min_length=1, max_length=200)
    per_party: PerParty | None = None  # if set, only so many of `hp` are met
    note: Text = NO_TEXT
    traits: tuple[Trait, ...] = ()

    def for_party(self, party: int) -> "Group":
        if not self.per_party:
            return self
        return self.edited(hp=self.hp[: self.per_party.of(party)])


class Encounter(Frozen):
    """Creatures as they are met. The page and the saved file call this a meeting."""

    groups: tuple[Group, ...] = Field(min_length=1)
    doing: Text = NO_TEXT
    wants: Text = NO_TEXT
    reaction: int | None = Field(None, ge=2, le=12)
    peaceful: bool = False
    twist: Text = NO_TEXT
    again: tuple[Group, ...] = ()  # a second strength, for an encounter that is played twice
    feet: int | None = None
    carries: tuple[Item, ...] = ()

    def for_party(self, party: int) -> "Encounter":
        return self.edited(
            groups=tuple(group.for_party(party) for group in self.groups),
            again=tuple(group.for_party(party) for group in self.again),
        )


class Trap(Frozen):
    name: Text
    trigger: Text
    sprung: Text
    disarm: Text
    # The way round takes the tool, or else the check. With neither, it is enough to know of it.
    disarm_tool: Tool | None = None
    disarm_check: Ability | None = None
    target: str
    check: Check | None = None
    against: Hazard | None = None  # if the check is a save
    effects: Effects | None = None
    rule: Text = NO_TEXT


class Feature(Frozen):
    """Something to do and what comes of it. Without a noun, only a search turns it up.

    A trap on a room's own feature is sprung by crossing the room; one on a step, by taking it.
    """

    row: str = ""  # as table:id, if it came from a row of its own and not from its room's
    noun: Text = NO_TEXT
    action: Text = NO_TEXT
    stake: Text = NO_TEXT  # what the players can tell is at stake, before they choose
    cost: Cost | None = None
    tool: Tool | None = None  # passes the check with no roll; if there is no check, it is needed
    one_of: str = ""  # of a room's steps that have the same words here, only one may be tried
    harmless: bool = False  # see `is_told_at_once`
    found: Text
    check: Check | None = None
    against: Hazard | None = None  # if the check is a save
    failure: Text = NO_TEXT
    effects: Effects | None = None
    failure_effects: Effects | None = None
    hides: Text = NO_TEXT  # more that is found, after the effects
    items: tuple[Item, ...] = ()
    encounter: Encounter | None = Field(None, alias="meeting")
    trap: Trap | None = None
    needs: str = ""  # the id of a thread whose first end must have been found
    forced: Text = NO_TEXT  # what it takes to do it without what it needs
    grants: tuple[str, ...] = ()  # flags: the ids of threads, and of barriers that it removes
    note: Text = NO_TEXT  # for the referee only
    ending: Text = NO_TEXT  # what comes of it all, if this step ends the adventure
    die: int = 0  # thrown in play to pick among `then`, whose actions are its faces
    then: tuple["Feature", ...] = ()

    @property
    def has_terms(self) -> bool:
        """Whether there is something to weigh before it is chosen."""
        return bool(self.stake or self.cost or self.tool or self.one_of)

    @property
    def is_told_at_once(self) -> bool:
        """Whether it belongs in the first look: it is harmless, and nothing has been put in it."""
        holds = self.hides or self.items or self.grants or self.then
        does = self.check or self.effects or self.trap or self.encounter
        return self.harmless and bool(self.noun) and not (holds or does or self.has_terms)

    def steps(self) -> Iterator["Feature"]:
        """This, and every further step under it."""
        yield self
        for step in self.then:
            yield from step.steps()

    def all_effects(self) -> list[Effects]:
        """Of success, of failure and of its trap, but not of further steps."""
        of_trap = self.trap.effects if self.trap else None
        return [each for each in (self.effects, self.failure_effects, of_trap) if each]

    def with_note(self, note: Text) -> "Feature":
        """With one more sentence for the referee."""
        if self.note and note:
            return self.edited(note=Text.of(self.note, " ", note))
        return self.edited(note=self.note or note)

    def granting(self, flag: str) -> "Feature":
        return self.edited(grants=(*self.grants, flag))
