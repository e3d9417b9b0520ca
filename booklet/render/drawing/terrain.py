"""Terrain on a map: how much of it is seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model import shapes
from booklet.model.plan import Chamber, Terrain
from booklet.model.symbols import Look, Points, symbols
from booklet.render.drawing.passages import ShownPassage
from booklet.render.drawing.pen_work import roughened

# In squares.
SIGHT = 1.0  # how far up a channel one sees from the floor that it leaves
OFF_THE_MAP = 1.0  # how far it is followed beyond all that is built
STRAND, STRAND_SWELL, STRAND_REACH = 0.24, 0.26, 0.55  # the ragged dry bank of a tunnel
THINNEST_ROCK = 0.45  # between that bank and a floor that it does not open into
SLIVER = 0.08
BANK = 0.05  # a breach is this much narrower than its channel, so that the banks keep their walls

HAVE_STRANDS = ("water", "flow")  # looks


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
    broken_ends: tuple[Points, ...] = ()  # of the walls that it has burst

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

    whole = shapes.terrain_area(terrain)
    uncovered = whole.difference(shapely.union_all(overhead))
    open_floor = shapely.union_all(crossed)
    in_sight = open_floor.intersection(uncovered.envelope.buffer(SIGHT))
    beyond: BaseGeometry = shapely.Polygon()
    if terrain.cuts_rock and all_of_it:
        built = shapely.box(*shapely.total_bounds(crossed + overhead))
        in_sight = built.buffer(OFF_THE_MAP, join_style="mitre")
        beyond = whole.difference(in_sight).buffer(STRAND + STRAND_SWELL, quad_segs=1)
    elif terrain.cuts_rock:
        in_sight = _polygons_of(uncovered.intersection(in_sight)).buffer(SIGHT)
    area = _polygons_of(uncovered.intersection(in_sight))
    if area.is_empty:
        return None
    breach = None
    tunnel = area
    broken_ends: tuple[Points, ...] = ()
    if terrain.cuts_rock:
        cut = uncovered
        if symbols("terrain")[terrain.kind].look in HAVE_STRANDS:
            cut = cut.union(_strands(area, open_floor, overhead, passages))
        tunnel = _polygons_of(cut.intersection(in_sight))
        breach = cut.buffer(-BANK).intersection(tunnel.buffer(2 * BANK))
        ends = shapely.intersection(open_floor.boundary, cut.buffer(-BANK).boundary)
        broken_ends = tuple(np.unique(shapely.get_coordinates(ends).round(2), axis=0))
    return ShownTerrain(
        kind=terrain.kind,
        area=area,
        edge=uncovered.boundary.intersection(in_sight),
        whole=whole if terrain.cuts_rock else area,
        elevation=terrain.elevation,
        breach=breach,
        tunnel=tunnel,
        beyond=beyond,
        broken_ends=broken_ends,
    )


def _strands(
    area: BaseGeometry,
    open_floor: BaseGeometry,
    overhead: list[BaseGeometry],
    passages: Sequence[ShownPassage],
) -> BaseGeometry:
    """A stream wears its tunnel wider than itself, though never into a doorway or another floor."""
    in_rock = area.difference(open_floor).buffer(-SLIVER, quad_segs=1)
    worn = roughened(in_rock.buffer(SLIVER + STRAND, quad_segs=2), STRAND_SWELL, STRAND_REACH, 0)
    spared = list(overhead)
    for passage in passages:
        spared += [shapely.Point(doorway.at).buffer(doorway.width / 2) for doorway in passage.doors]
    near = shapely.GeometryCollection([each for each in spared if each.dwithin(worn, SIGHT)])
    parts = shapely.get_parts(worn.difference(near.buffer(THINNEST_ROCK, quad_segs=2)))
    return shapely.union_all(parts[shapely.intersects(parts, area)])


def _polygons_of(geometry: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that are left where two shapes only touch."""
    return geometry.buffer(0)
