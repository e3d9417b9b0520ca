"""Terrain on a map: how much of it is seen."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model import shapes
from booklet.model.plan import Chamber, Terrain
from booklet.model.symbols import Look, symbols
from booklet.render.drawing.passages import ShownPassage
from booklet.render.drawing.wearing import worn

# In squares.
SIGHT = 1.0  # how far up a channel one sees from the floor that it leaves
OFF_THE_MAP = 1.0  # how far it is followed beyond all that is built
THINNEST_ROCK = 0.6  # any thinner, between a channel and a floor that it opens into, is worn away
UNHATCHED = 0.5  # round a channel, where it has run off the map
BANK = 0.05  # a breach is this much narrower than its channel, so that the banks keep their walls


class ShownTerrain(NamedTuple):
    """As much of some terrain as is on one map."""

    kind: str
    area: BaseGeometry
    edge: BaseGeometry  # its shores, but not where it passes out of sight
    whole: BaseGeometry  # all that its look must follow, seen or not
    breach: BaseGeometry | None  # where no wall stands, if it cuts rock
    elevation: int
    tunnel: BaseGeometry = shapely.Polygon()  # what it has hollowed out, with any dry banks
    beyond: BaseGeometry = shapely.Polygon()  # where it runs off the map

    @property
    def look(self) -> Look:
        """The way that it is inked."""
        return symbols("terrain")[self.kind].look


def seen_from(
    terrain: Terrain, chambers: Sequence[Chamber], passages: Sequence[ShownPassage], all_of_it: bool
) -> ShownTerrain | None:
    """What can be seen from these floors, if anything.

    A channel in the rock is followed only a little way, unless `all_of_it` is wanted. So its course
    tells nothing of a room that is not on the map.
    """
    crossed: list[BaseGeometry] = []
    overhead: list[BaseGeometry] = []
    for chamber in chambers:
        floors = crossed if chamber.room in terrain.rooms else overhead
        floors.append(shapes.room_floor(chamber))
    for passage in passages:
        floors = overhead if passage.elevation > terrain.elevation else crossed
        floors.append(shapes.corridor_floor(passage.legs))

    whole = worn(shapes.terrain_area(terrain))
    uncovered = whole.difference(shapely.union_all(overhead))
    open_floor = shapely.union_all(crossed)
    in_sight = open_floor.intersection(uncovered.envelope.buffer(SIGHT))
    beyond: BaseGeometry = shapely.Polygon()
    if terrain.cuts_rock and all_of_it:
        built = shapely.box(*shapely.total_bounds(crossed + overhead))
        in_sight = built.buffer(OFF_THE_MAP, join_style="mitre")
        beyond = whole.difference(in_sight).buffer(UNHATCHED, quad_segs=1)
    elif terrain.cuts_rock:
        in_sight = _polygons_of(uncovered.intersection(in_sight)).buffer(SIGHT)
    area = _polygons_of(uncovered.intersection(in_sight))
    if area.is_empty:
        return None
    breach = None
    tunnel = area
    if terrain.cuts_rock:
        tunnel = area.union(_wedges(area, open_floor, overhead))
        breach = uncovered.buffer(-BANK).intersection(area.buffer(2 * BANK))
    return ShownTerrain(
        kind=terrain.kind,
        area=area,
        edge=uncovered.boundary.intersection(in_sight),
        whole=whole if terrain.cuts_rock else area,
        elevation=terrain.elevation,
        breach=breach,
        tunnel=tunnel,
        beyond=beyond,
    )


def _wedges(
    area: BaseGeometry, open_floor: BaseGeometry, overhead: list[BaseGeometry]
) -> BaseGeometry:
    """The thin rock where a channel meets a wall at a slant, which would print as a clot."""
    near = area.buffer(THINNEST_ROCK, quad_segs=2)
    hollow = area.union(_polygons_of(open_floor.intersection(near)))
    closed = hollow.buffer(THINNEST_ROCK / 2, quad_segs=3).buffer(-THINNEST_ROCK / 2, quad_segs=3)
    parts = shapely.get_parts(closed.difference(hollow.buffer(BANK / 2, quad_segs=1)))
    is_wedge = shapely.dwithin(parts, area, BANK) & shapely.dwithin(parts, open_floor, BANK)
    is_wedge &= ~shapely.dwithin(parts, shapely.GeometryCollection(overhead), BANK)
    return shapely.union_all(shapely.buffer(parts[is_wedge], BANK, quad_segs=1))


def _polygons_of(geometry: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that are left where two shapes only touch."""
    return geometry.buffer(0)
