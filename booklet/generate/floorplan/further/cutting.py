"""Cuts further ways through the rock of one level, in the manner of its style."""

from itertools import permutations
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.draft import Draft
from booklet.generate.floorplan.further.winding import wound
from booklet.generate.floorplan.keeps import OUTER_WALL
from booklet.generate.floorplan.routing import Place, Router
from booklet.generate.floorplan.styles import catacomb, cell_block
from booklet.model import shapes
from booklet.model.dungeon import ON_THE_LEVEL, LinkKind
from booklet.model.plan import Passage, Plan
from booklet.model.shapes import prop_area

LONGEST_WIDE = 6  # squares
LONGEST_BRANCH = 16
LONGEST_BRIDGE = 18
WIDE = 2  # squares
NARROW = 0.6
BRIDGE_HEIGHT = 10  # feet
OPEN_AIR = 30  # squares in front of a way outside, which nothing may cross
SUSPICIOUS = 2  # squares; a corridor that bends this near a secret room would show its shape
NICHE = 0.8  # squares; a recess in which a circle of this radius will not fit gets no door


class Manner(NamedTuple):
    """How a style's further ways are made. Each chance is out of 6."""

    kinds: tuple[LinkKind, ...] = ("door", "door", "arch", "passage")
    wide: int = 2
    narrow: int = 1
    winding: int = 0


MANNERS: dict[str | None, Manner] = {
    "processional": Manner(("door", "arch", "arch"), wide=3, narrow=0),
    "catacomb": Manner(("passage", "passage", "arch"), wide=0, narrow=1),
    "cell-block": Manner(("door",), wide=0),
    "vault": Manner(("door", "door", "arch"), wide=0, narrow=2),
    "cave": Manner(("passage",), wide=0, narrow=0, winding=6),
    "tower": Manner(("door", "door", "arch"), wide=1, narrow=0),
    "broken-into": Manner(winding=2),
}


class Cut(NamedTuple):
    """A passage that could be built."""

    passage: Passage
    kind: LinkKind
    over: Place | None = None  # what it bridges


class Cutter:
    """One level's plan, as ways are added to it."""

    def __init__(self, draft: Draft, level: int, plan: Plan) -> None:
        self._plan = plan
        self._manner = MANNERS.get(plan.style, Manner())
        self._chamber = {chamber.room: chamber for chamber in plan.chambers}
        self._floors = {room: shapes.room_floor(it) for room, it in self._chamber.items()}
        self._props = [prop_area(prop) for chamber in plan.chambers for prop in chamber.props]
        self._channels = [shapes.terrain_area(it) for it in plan.terrain if it.cuts_rock]
        keep_out = [*self._channels, *_open_air(plan)]
        if plan.style == "vault":
            keep_out += [shapely.Polygon(hole) for it in plan.chambers for hole in it.holes]
        within = None
        if plan.shell:
            within = shapely.Polygon(plan.shell).buffer(-OUTER_WALL)
        clutter = [*self._props, *self._uneven_floor(), *cell_block.cell_floors(plan)]
        self._router = Router(self._floors, plan.passages, clutter, keep_out, within)
        in_view = draft.distances(
            draft.level[level].arrival, lambda link: link.kind in ON_THE_LEVEL and not link.secret
        )
        self._hidden = {room for room in self._floors if room not in in_view}

    @property
    def passages(self) -> list[Passage]:
        """Those that the level has by now."""
        return self._router.passages

    def plan(self) -> Plan:
        """With all that has been built."""
        return self._plan.edited(passages=tuple(self.passages))

    def joined(self) -> set[tuple[int | None, ...]]:
        """The pairs of rooms that open on to one passage, in both orders."""
        return {pair for passage in self.passages for pair in permutations(passage.rooms, 2)}

    def gap(self, one: Place, other: Place) -> float:
        """The squares of rock between two floors."""
        return self._router.floor_of(one).distance(self._router.floor_of(other))

    def build(self, passage: Passage, instead_of: Passage | None = None) -> None:
        """Add it to the plan."""
        self._router.add(passage, instead_of)

    def way(self, one: int, other: int, longest: int, dice: Dice, is_locked: bool) -> Cut | None:
        """A door, or a corridor of at most `longest` squares."""
        manner = self._manner
        elevation = self._chamber[one].elevation
        is_natural = self._chamber[one].shape == self._chamber[other].shape == "cave"
        is_winding = is_natural or dice.chance(manner.winding, 6)
        if dice.chance(manner.wide, 6) and not (is_locked or is_winding):
            wide = self._router.straight(one, other, WIDE, LONGEST_WIDE)
            if wide:
                return Cut(wide.edited(elevation=elevation), dice.choice(("arch", "passage")))
        passage = self._router.join(one, other, longest=longest)
        if not passage or self._betrays(passage):
            return None
        passage = passage.edited(elevation=elevation)
        if is_winding:
            return Cut(wound(passage, (one, other), self._router, dice), "passage")
        if self._plan.style == "cave":  # a locked way is no straighter than the rest
            passage = wound(passage, (one, other), self._router, dice)
        if passage.corridors and dice.chance(manner.narrow, 6) and not is_locked:
            return Cut(_narrowed(passage), "passage")
        if passage.corridors and self._plan.style == "catacomb":
            passage = self._with_niches(passage, dice.stream("niches", one, other))
        return Cut(passage, dice.choice(manner.kinds))

    def _with_niches(self, passage: Passage, dice: Dice) -> Passage:
        """They take no notice of secrets, which a corridor with bends keeps well away from."""
        line = shapely.LineString(passage.corridors[0].points)
        is_near_terrain = shapely.dwithin(line, self._channels, SUSPICIOUS).any()
        if is_near_terrain or self._hidden.intersection(passage.rooms):
            return passage
        outlines = [it.outline for it in self._plan.chambers if it.room not in self._hidden]
        in_view = [other for other in self.passages if self._hidden.isdisjoint(other.rooms)]
        return catacomb.lined(passage, outlines, in_view, dice)

    def branch(self, room: int, trunk: Passage, dice: Dice) -> Passage | None:
        """The trunk, with a corridor from its side to the room."""
        passage = self._router.branch(room, trunk, longest=LONGEST_BRANCH)
        if not passage or self._betrays(passage):
            return None
        if any(leg.outline for leg in trunk.legs):
            return wound(passage, (room, trunk), self._router, dice)
        return passage

    def bridge(self, one: int, other: int) -> Cut | None:
        """A straight way over one corridor or room, which hides no prop and shows no secret."""
        found = self._router.bridge(one, other, longest=LONGEST_BRIDGE)
        if not found:
            return None
        passage, under = found
        if isinstance(under, int):
            rooms, elevation = {under}, self._chamber[under].elevation
        else:
            rooms, elevation = {room or 0 for room in under.rooms}, under.elevation
        deck = shapes.corridor_floor(passage.legs)
        is_uneven = any(self._chamber[room].tiers for room in rooms if room)
        is_uneven = is_uneven or any(under in terrain.rooms for terrain in self._plan.terrain)
        if rooms & self._hidden or is_uneven or shapely.intersects(deck, self._props).any():
            return None
        return Cut(passage.edited(elevation=elevation + BRIDGE_HEIGHT), "passage", under)

    def _betrays(self, passage: Passage) -> bool:
        if not passage.corridors or self._hidden.intersection(passage.rooms):
            return False
        line = shapely.LineString(passage.corridors[-1].points)
        secrets: list[Place] = [*self._hidden]
        secrets += [other for other in self.passages if self._hidden.intersection(other.rooms)]
        return any(line.distance(self._router.floor_of(it)) < SUSPICIOUS for it in secrets)

    def _uneven_floor(self) -> list[BaseGeometry]:
        """Galleries, pits, terrain, and the cells and niches that a style has cut in its walls."""
        areas = list(self._channels)
        for room, chamber in self._chamber.items():
            areas += [shapely.Polygon(tier.outline) for tier in chamber.tiers]
            flights = [tier.steps for tier in chamber.tiers if tier.steps]
            areas += [shapely.Point(it.at).buffer(0.5, cap_style="square") for it in flights]
            if self._plan.style in ("catacomb", "cell-block"):
                floor = self._floors[room]
                body = floor.buffer(-NICHE, join_style="mitre")
                body = body.buffer(NICHE + 0.1, join_style="mitre")
                if not body.is_empty:
                    areas += list(shapely.get_parts(floor.difference(body)))
        return areas


def _open_air(plan: Plan) -> list[BaseGeometry]:
    areas = []
    for passage in plan.passages:
        for doorway in passage.doorways:
            if doorway.room is None:
                outward = (doorway.at, doorway.ahead(-OPEN_AIR))
                areas.append(shapes.strip(outward, doorway.width + 2))
    return areas


def _narrowed(passage: Passage) -> Passage:
    doorways = tuple(doorway.edited(width=NARROW) for doorway in passage.doorways)
    corridors = tuple(corridor.edited(width=NARROW) for corridor in passage.corridors)
    return passage.edited(doorways=doorways, corridors=corridors)
