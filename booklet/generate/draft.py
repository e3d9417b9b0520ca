"""A dungeon in the making: rooms and links that the stages fill in before it is frozen."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from booklet.content.method_rows import CounterRow
from booklet.content.scenario_rows import ScenarioRoom
from booklet.model import graph
from booklet.model.base import Shape, Size, Style
from booklet.model.chart import Chart, Ladder
from booklet.model.contents import Creature, Encounter, Feature, Item, Lore
from booklet.model.dungeon import ON_THE_LEVEL, Barrier, Gate, LinkKind
from booklet.model.plan import FEET_A_SQUARE, OCCUPANTS, Plan, Point
from booklet.model.story import Good, Mystery, Paper, Thread
from booklet.model.symbols import symbols
from booklet.model.text import NO_TEXT, Text


@dataclass(eq=False)
class WantedProp:
    """A symbol that the room's text calls for, and that the floor plan must find a place for."""

    symbol: str
    count: int = 1
    secret: bool = False
    near: int | None = None  # stands by the door to this room
    leads: Literal["", "up", "down"] = ""
    to: int | None = None
    feet: int | None = None  # its length, if the text gives one

    @property
    def size(self) -> Point:
        """In squares, before it is turned."""
        width, depth = symbols("props")[self.symbol].size
        if not self.feet:
            return width, depth
        scale = self.feet / FEET_A_SQUARE / max(width, depth)
        return width * scale, depth * scale

    def lead(self, direction: Literal["up", "down"], to: int | None) -> None:
        self.leads = direction
        self.to = to


@dataclass(eq=False)
class DraftFeature:
    """A feature in its room. Later stages hold on to this, and change the frozen one inside it."""

    feature: Feature
    prop: WantedProp | None = None
    # Given what is `hidden`, this says where it is. None once something is hidden there.
    hiding_place: Callable[..., Text] | None = None

    def change(self, **changes: Any) -> None:
        self.feature = self.feature.edited(**changes)

    def add_note(self, note: Text) -> None:
        self.feature = self.feature.with_note(note)

    def grant(self, flag: str) -> None:
        self.feature = self.feature.granting(flag)

    def add_step(self, step: Feature) -> None:
        self.change(then=(*self.feature.then, step))


@dataclass
class Spare:
    """A lesser feature that a crowded room can do without, and the room's look without it."""

    feature: DraftFeature
    look_without: Text


@dataclass(eq=False)
class DraftRoom:
    number: int
    level: int
    # What the method's dice said. `stock` is saved; the rest serves the counter methods.
    stock: str = ""
    counter: int = 0
    counter_row: CounterRow | None = None
    way_on: "DraftLink | None" = None  # the door or stair that its row is about
    # What the scenario makes of that. See story/casting.py.
    result: str = ""  # in a scenario's words; empty if only the method has rooms for it
    foes_hd: range = range(1, 3)  # of the monsters that would suit it
    worth: int = 0  # the level that its rewards are priced at, if that is not its own
    is_plain: bool = True  # a stock room for it would bring no monster, magic or trap of its own
    rolled_for: int = 0  # the room whose roll it has, which is itself until results are traded
    scenario_room: ScenarioRoom | None = None
    is_overruled: bool = False  # a key room stands here that was written for another result
    # What its own row gave it.
    row: str = ""
    name: Text = NO_TEXT
    size: Size = "medium"
    shape: Shape = "plain"
    keeps_shape: bool = False  # its words may tell its shape, so no style of building changes it
    picture: str = ""  # for a chart
    look: Text = NO_TEXT
    leak: Text = NO_TEXT
    subject: DraftFeature | None = None  # the feature that the room is about
    spare: Spare | None = None
    is_dead_end: bool = False  # its words need it to have just one way in
    as_written: bool = False  # its look is a user's own, so additions go where only a search looks
    # What has been put in it, by its row or since.
    facts: set[str] = field(default_factory=set)
    additions: list[Text] = field(default_factory=list)  # sentences that follow the look
    contents: list[DraftFeature] = field(default_factory=list)
    encounters: list[Encounter] = field(default_factory=list)
    props: list[WantedProp] = field(default_factory=list)
    inserts: int = 0  # things from other rows, shown or hidden
    touched: int = 0  # how strongly the aesthetic shows here

    @property
    def holds(self) -> str:
        return self.counter_row.holds if self.counter_row else ""

    @property
    def features(self) -> list[Feature]:
        return [each.feature for each in self.contents]

    @property
    def sentences(self) -> list[Text]:
        return [self.look, *self.additions]

    def steps(self) -> list[Feature]:
        return [step for feature in self.features for step in feature.steps()]

    def subject_prop(self, usual_symbol: str) -> WantedProp:
        """The symbol of what the room is about. If its row gave none, it gets the usual one."""
        assert self.subject
        if not self.subject.prop:
            self.subject.prop = WantedProp(usual_symbol)
            self.props.insert(0, self.subject.prop)
        return self.subject.prop

    def is_peopled(self) -> bool:
        return any(prop.symbol in OCCUPANTS for prop in self.props)

    def is_camp(self) -> bool:
        return any(encounter.peaceful for encounter in self.encounters)

    def is_quiet(self) -> bool:
        """Somewhere that people could sit down: no monster, trap or other company."""
        is_trapped = any(feature.trap for feature in self.features)
        return not (self.encounters or self.is_peopled() or is_trapped)

    def is_hostile(self) -> bool:
        return any(not encounter.peaceful for encounter in self.encounters)


@dataclass(eq=False)
class DraftLink:
    source: int
    target: int
    kind: LinkKind = "door"
    secret: bool = False
    one_way: bool = False
    key_room: int | None = None
    added: bool = False  # it is a repair, and the method's dice did not roll it
    plain_from: int | None = None
    barriers: list[Barrier] = field(default_factory=list)
    legs: int = 1
    aside: int = 0  # feet, if it does not land straight under or over where it starts
    doorways: tuple[str, str] | None = None  # their ids, if the plan joins its rooms twice

    def other(self, room: int) -> int:
        return self.target if room == self.source else self.source

    def touches(self, room: int) -> bool:
        return room in (self.source, self.target)

    def hide_from_source(self) -> None:
        """Make it a secret way that is plain to see from its far end."""
        self.secret = True
        self.plain_from = self.target


@dataclass
class DraftLevel:
    arrival: int  # the room where the main way in comes out
    size: str = ""  # the id of the row that its size was rolled on, if the method has one
    style: Style | None = None  # of building
    plan: Plan | None = None  # it may come with one; otherwise one is drawn after stocking
    chart: Chart | None = None
    mystery: Mystery | None = None
    themes: Text = NO_TEXT


def any_link(link: DraftLink) -> bool:
    """For a walk that may take whichever it likes."""
    return True


@dataclass
class Draft:
    """A method's `lay_out` fills the first group of fields, and stocking fills the rest."""

    room: dict[int, DraftRoom] = field(default_factory=dict)  # by number
    level: dict[int, DraftLevel] = field(default_factory=dict)
    links: list[DraftLink] = field(default_factory=list)
    entrance: int = 1
    outdoors: bool = False
    wants_loops: bool = False  # further ways are cut once it has its plans
    ladder: Ladder | None = None

    rises: bool = False  # it is a tower, and deeper levels are higher
    named_styles: tuple[Style, ...] = ()  # by its scenario or theme; none means that any will do
    lair: int = 0
    prime: int | None = None
    goal: int = 0  # where the job is done; until that is known, where it is likeliest to be
    key_rooms: dict[str, int] = field(default_factory=dict)  # where each is, by its row's id
    promised: dict[str, Item] = field(default_factory=dict)  # a scenario's rewards, by their names
    twist: Feature | None = None  # what goes wrong when its prize is taken, if anything does
    gates: list[Gate] = field(default_factory=list)
    names: dict[str, Text] = field(default_factory=dict)
    item_names: dict[str, Text] = field(default_factory=dict)
    bestiary: dict[str, Creature] = field(default_factory=dict)
    lore: dict[str, Lore] = field(default_factory=dict)
    threads: list[Thread] = field(default_factory=list)
    goods: list[Good] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)
    # The key in the bestiary or the lore of each row that has been put there.
    keys: dict[object, str] = field(default_factory=dict)

    @property
    def rooms(self) -> list[DraftRoom]:
        return list(self.room.values())

    @property
    def depth(self) -> int:
        return max(self.level)

    @property
    def heart(self) -> tuple[int, ...]:
        """The lair, and the prime room if there is one."""
        return (self.lair, self.prime) if self.prime else (self.lair,)

    @property
    def has_plans(self) -> bool:
        """Whether its maps are floor plans, and not charts or a ladder."""
        return not (self.ladder or any(level.chart for level in self.level.values()))

    def add_room(self, number: int, level: int) -> DraftRoom:
        """The first room of a level is taken for its arrival, until that is set to another."""
        self.room[number] = DraftRoom(number, level, rolled_for=number)
        self.level.setdefault(level, DraftLevel(arrival=number))
        return self.room[number]

    def add_rooms(self, count: int, level: int) -> list[int]:
        """Returns their numbers, which follow the highest so far."""
        first = max(self.room, default=0) + 1
        return [self.add_room(first + n, level).number for n in range(count)]

    def join(self, source: int, target: int, kind: LinkKind = "door") -> DraftLink:
        link = DraftLink(source, target, kind)
        self.links.append(link)
        return link

    def on_level(self, level: int) -> list[DraftRoom]:
        return [room for room in self.room.values() if room.level == level]

    def doors(self, room: int) -> list[DraftLink]:
        """Its links that stay on the level."""
        return [link for link in self.links if link.kind in ON_THE_LEVEL and link.touches(room)]

    def ways_into(self, room: int) -> int:
        """Its links of every kind, and the entrance if it is there."""
        count = sum(link.touches(room) for link in self.links)
        return count + 1 if room == self.entrance else count

    def _neighbours(self, usable: Callable[[DraftLink], bool]) -> Callable[[int], list[int]]:
        """Falls and teleports are not walks."""
        walkable = [link for link in self.links if not link.one_way and usable(link)]
        return graph.both_ways((link.source, link.target) for link in walkable)

    def distances(
        self, start: int | None = None, usable: Callable[[DraftLink], bool] = any_link
    ) -> dict[int, int]:
        """The links to each room that can be walked to from `start`, or from the entrance."""
        return graph.walk(start or self.entrance, self._neighbours(usable))

    def route_to(self, room: int) -> list[int]:
        """The shortest walk from the entrance, with both ends."""
        return graph.shortest_route(self.entrance, room, self._neighbours(any_link))

    def short_of(self, room: int) -> list[int]:
        """The rooms that can be reached without passing through this one."""
        return list(self.distances(usable=lambda link: not link.touches(room)))

    def farthest_first(self, level: int) -> list[DraftRoom]:
        """A level's rooms, by their distance from where the main way in comes out."""
        steps = self.distances(self.level[level].arrival, lambda link: link.kind in ON_THE_LEVEL)

        def remoteness(room: DraftRoom) -> tuple[int, int]:
            # A part that is joined only through another level is the most remote of all.
            return steps.get(room.number, len(self.room)), room.number

        return sorted(self.on_level(level), key=remoteness, reverse=True)

    def deepest_first(self) -> list[DraftRoom]:
        """All rooms, from the last level up, and on each by their distance from the entrance."""
        steps = self.distances()
        return sorted(self.rooms, key=lambda it: (it.level, steps[it.number], it.number))[::-1]

    def heart_of(self, level: int) -> int:
        """The room that a level is built round: its prize, or else the farthest in."""
        for room in (self.prime, self.lair):
            if room and self.room[room].level == level and room != self.level[level].arrival:
                return room
        return self.farthest_first(level)[0].number

    def mark_on_chart(self, room: DraftRoom, **fields: str) -> None:
        """Set the `mark` or the `picture` of the room's spot."""
        level = self.level[room.level]
        assert level.chart
        spots = [it.edited(**fields) if it.room == room.number else it for it in level.chart.spots]
        level.chart = level.chart.edited(spots=tuple(spots))

    def add_thread(self, sort: str, token: Text, rooms: Sequence[int], id: str = "") -> str:
        """Returns its id, which is the flag that its first end should grant."""
        id = id or f"{sort}-{len(self.threads) + 1}"
        self.threads.append(Thread(id=id, sort=sort, token=token, rooms=tuple(rooms)))
        return id

    def identify(self, item: Item, id: str = "item") -> Item:
        """The item with an id, so that text can refer to it."""
        if item.id:
            return item
        id = unused(id, self.item_names)
        self.item_names[id] = item.name
        return item.edited(id=id)

    # The next five are what the references in a Text are looked up through.

    def name_of(self, key: str) -> Text:
        return self.names[key]

    def creature(self, key: str) -> Creature:
        return self.bestiary[key]

    def item_name(self, id: str) -> Text:
        return self.item_names[id]

    def room_name(self, number: int) -> Text:
        return self.room[number].name

    def encounters_in(self, number: int) -> Sequence[Encounter]:
        return self.room[number].encounters


def unused(name: str, taken: Collection[str]) -> str:
    """The name itself, or the name with the first number after it that is free."""
    numbered = name
    number = 1
    while numbered in taken:
        number += 1
        numbered = f"{name} {number}"
    return numbered
