"""Terrain that fills whole rooms, from wall to wall, as well as the channel that joins them.

It leaves a shore round each doorway and each prop that is in plain view, so the key's furniture
stays dry. It pays no heed to anything hidden, since a shore round that would give it away.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from booklet.dice import Dice
from booklet.generate.draft import DraftLink
from booklet.generate.floorplan import rough
from booklet.generate.floorplan.terrain.ground import Ground
from booklet.model.plan import OCCUPANTS, Outline
from booklet.model.shapes import prop_area

STAND_IN_IT = ("column", "statue", *OCCUPANTS)

# In squares.
OFF_THE_WALL = 0.03  # so that a wall between two drowned rooms still stands
SHORE = 0.22  # round a prop
LANDING = 0.45  # beyond the sides of a doorway
SWELL = 0.22
NARROWEST_INLET = 1.0
SMOOTHNESS = 0.02
SMALLEST_POOL = 1.5  # square squares


def drowned(
    channel: shapely.Polygon,
    rooms: Collection[int],
    links: Sequence[DraftLink],
    ground: Ground,
    dice: Dice,
) -> tuple[Outline, ...]:
    """The outlines of the channel and of all that it floods in these rooms."""
    waters: list[BaseGeometry] = [channel]
    for room in rooms:
        floor = ground.floor[room].buffer(-OFF_THE_WALL, join_style="mitre")
        water = floor.difference(_dry_land(room, links, ground, dice))
        waters += [part for part in shapely.get_parts(water) if part.area > SMALLEST_POOL]
    whole = shapely.union_all(waters).simplify(SMOOTHNESS / 2)
    return tuple(rough.as_outline(part) for part in _without_holes(whole))


def _dry_land(room: int, links: Sequence[DraftLink], ground: Ground, dice: Dice) -> BaseGeometry:
    plainly_joined: set[int | None] = set()
    secretly_joined: set[int | None] = set()
    for link in links:
        if link.touches(room):
            joined_so = secretly_joined if link.secret else plainly_joined
            joined_so.update({link.source, link.target} - {room})

    chamber = ground.chamber[room]
    patches = [shapely.Polygon(tier.outline) for tier in chamber.tiers]
    for prop in chamber.props:
        if not (prop.secret or prop.symbol in STAND_IN_IT or prop.to in secretly_joined):
            patches.append(rough.roughened(prop_area(prop).buffer(SHORE + SWELL, 2), SWELL, dice))
    for passage in ground.plan.passages:
        if plainly_joined.isdisjoint(passage.rooms) or secretly_joined.intersection(passage.rooms):
            continue
        for doorway in passage.doorways:
            if doorway.room == room:
                landing = shapely.Point(doorway.at).buffer(doorway.width / 2 + LANDING, 3)
                patches.append(rough.roughened(landing, SWELL, dice))
    joined = shapely.GeometryCollection(patches).buffer(NARROWEST_INLET / 2, 3)
    return joined.buffer(-NARROWEST_INLET / 2 - SWELL, 3).buffer(SWELL, 3)


def _without_holes(area: BaseGeometry) -> list[shapely.Polygon]:
    """An outline cannot have a hole, so the area is sliced through each island."""
    left, bottom, right, top = area.bounds
    cuts = {left - 1, right + 1}
    for part in shapely.get_parts(area):
        cuts.update(round(shapely.Polygon(hole).centroid.x, 2) for hole in part.interiors)
    pieces = []
    for west, east in pairwise(sorted(cuts)):
        piece = shapely.intersection(
            area, shapely.box(west, bottom, east, top), grid_size=rough.GRID
        )
        pieces += [part for part in shapely.get_parts(piece) if part.area]
    return pieces
