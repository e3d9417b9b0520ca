"""What a map of one level shows. A thing that is not in the view leaves no trace in the drawing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from booklet.model.connections import by_passage, connections
from booklet.model.dungeon import Dungeon
from booklet.model.plan import OCCUPANTS, Chamber, Outline, Plan, Point
from booklet.render.drawing import passages
from booklet.render.drawing.passages import ShownPassage
from booklet.render.drawing.terrain import ShownTerrain, seen_from
from booklet.systems.wording import Wording


@dataclass(frozen=True)
class View:
    """All that the drawing of a floor plan is told."""

    chambers: tuple[Chamber, ...]
    passages: tuple[ShownPassage, ...]
    terrain: tuple[ShownTerrain, ...]
    aesthetic: str
    salt: str  # varies the hatching from one dungeon to the next
    names: Mapping[int, str] = field(default_factory=dict)  # empty on a map without numbers
    notes: dict[int, str] = field(default_factory=dict)  # a few words to write in a room
    shell: Outline | None = None  # the outer face, if the building stands free
    is_whole: bool = True  # it is of the whole level, and not of a few rooms

    @cached_property
    def chamber(self) -> dict[int, Chamber]:
        """By the number of its room."""
        return {chamber.room: chamber for chamber in self.chambers}

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, bottom, right and top, in squares. An ordinary corridor counts as a line."""
        points: list[Point] = []
        for chamber in self.chambers:
            left, bottom, width, height = chamber.box
            points += [(left, bottom), (left + width, bottom + height)]
        for passage in self.passages:
            for leg in passage.legs:
                extra = max(leg.width - 1, 0) / 2
                for x, y in (leg.start, leg.end):
                    points += [(x - extra, y - extra), (x + extra, y + extra)]
        for terrain in self.terrain:
            points += [terrain.area.bounds[:2], terrain.area.bounds[2:]]
        if self.shell and self.is_whole:
            points += self.shell
        xs, ys = zip(*points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def _passages(
    dungeon: Dungeon, plan: Plan, rooms: Collection[int], for_players: bool
) -> tuple[ShownPassage, ...]:
    """Those that can be seen to open into any of these rooms."""
    through = by_passage(connections(dungeon, plan))
    show = passages.for_players if for_players else passages.for_referee
    shown = []
    for passage in plan.passages:
        if not any(room in rooms for room in passage.rooms):
            continue
        seen = show(passage, through.get(passage, []))
        if any(doorway.room in rooms for doorway in seen.doors):
            shown.append(seen)
    return tuple(shown)


def _terrain(
    plan: Plan, chambers: Sequence[Chamber], shown: Sequence[ShownPassage], all_of_it: bool
) -> tuple[ShownTerrain, ...]:
    seen = [seen_from(terrain, chambers, shown, all_of_it) for terrain in plan.terrain]
    return tuple(terrain for terrain in seen if terrain)


def referee_view(
    dungeon: Dungeon, plan: Plan, names: Mapping[int, str], rooms: Collection[int] | None = None
) -> View:
    """The whole level, or some rooms of it with the corridors that leave them."""
    chambers = [chamber for chamber in plan.chambers if rooms is None or chamber.room in rooms]
    shown = [chamber.room for chamber in chambers]
    wording = Wording(dungeon)
    notes = {}
    for number in shown:
        encounters = dungeon.room[number].encounters
        if encounters:
            notes[number] = wording.label(encounters[-1].groups[0].creature)
    shown_passages = _passages(dungeon, plan, shown, for_players=False)
    return View(
        chambers=tuple(chambers),
        passages=shown_passages,
        terrain=_terrain(plan, chambers, shown_passages, all_of_it=rooms is None),
        aesthetic=dungeon.story.aesthetic,
        salt=dungeon.seed,
        names=names,
        notes=notes,
        shell=plan.shell,
        is_whole=len(chambers) == len(plan.chambers),
    )


def _as_players_see(chamber: Chamber, dungeon: Dungeon) -> Chamber:
    """The room without its occupants and hidden things. Only stairs show which way they lead."""
    secret_links = [{link.source, link.target} for link in dungeon.links if link.secret]
    props = []
    for prop in chamber.props:
        if prop.secret or prop.symbol in OCCUPANTS or {chamber.room, prop.to} in secret_links:
            continue
        leads = prop.leads if prop.symbol == "stairs" else ""
        props.append(prop.edited(to=None, leads=leads))
    return chamber.edited(props=tuple(props))


def players_view(
    dungeon: Dungeon,
    plan: Plan,
    rooms: Collection[int] | None = None,
    scrawls: Mapping[int, str] | None = None,
) -> View:
    """What anyone could see by walking the level: no numbers, secrets, traps, locks or occupants.

    It has the `rooms` given, or else all that can be reached without finding a secret way.
    """
    is_whole = rooms is None
    if rooms is None:
        level = dungeon.room[plan.chambers[0].room].level
        rooms = {chamber.room for chamber in plan.chambers} - set(dungeon.hidden_rooms(level))
    chambers = [chamber for chamber in plan.chambers if chamber.room in rooms]
    shown_passages = _passages(dungeon, plan, rooms, for_players=True)
    return View(
        chambers=tuple(_as_players_see(chamber, dungeon) for chamber in chambers),
        passages=shown_passages,
        terrain=_terrain(plan, chambers, shown_passages, all_of_it=False),
        aesthetic=dungeon.story.aesthetic,
        salt=dungeon.seed,
        notes=dict(scrawls or {}),
        shell=plan.shell,
        is_whole=is_whole,
    )
