"""From a route between two rooms' boxes to a passage between their walls."""

from collections.abc import Mapping

import shapely

from booklet.generate.floorplan.corridors import ahead
from booklet.generate.floorplan.site import OUTSIDE, Route
from booklet.model.plan import ANGLE, LARGEST_ROOM, Corridor, Doorway, Passage, Point, Side, box_of


def as_passage(route: Route, outlines: Mapping[int, tuple[Point, ...]]) -> Passage:
    """`outlines` are those of the level's rooms, by number."""
    doorways = []
    ends = (route.points[0], route.points[-1])
    for room, side, at in zip(route.rooms, route.sides, ends, strict=True):
        if room == OUTSIDE:
            doorways.append(Doorway(room=None, at=at, facing=ANGLE[side]))
        else:
            on_wall = _on_the_wall(at, side, outlines[room])
            doorways.append(Doorway(room=room, at=on_wall, facing=ANGLE[side]))
    bends = route.points[1:-1]
    if not bends:
        return Passage(doorways=tuple(doorways))
    corridor = Corridor(points=(doorways[0].at, *bends, doorways[1].at))
    return Passage(doorways=tuple(doorways), corridors=(corridor,))


def widened(passage: Passage, width: float, opening: float) -> Passage:
    """A straight passage made wider. `opening` is the width of its two doorways."""
    near, far = (each.model_copy(update={"width": float(opening)}) for each in passage.doorways)
    if opening == width:
        return Passage(doorways=(near, far))
    corridor = Corridor(points=(near.at, far.at), width=width)
    return Passage(doorways=(near, far), corridors=(corridor,))


def _on_the_wall(at: Point, side: Side, outline: tuple[Point, ...]) -> Point:
    """Away from its axes, a curved wall lies some way inside its box."""
    left, bottom, width, height = box_of(outline)
    is_on_axis = at[0] == left + width / 2 or at[1] == bottom + height / 2
    if is_on_axis or len(outline) == 4:
        return at
    inward = shapely.LineString([at, ahead(at, side, -LARGEST_ROOM)])
    inside = inward.intersection(shapely.Polygon(outline))
    x, y = shapely.shortest_line(inside, shapely.Point(at)).coords[0]
    return round(x, 2), round(y, 2)


def drawn_in(passage: Passage, room: int, depths: Mapping[Side, int]) -> Passage:
    """The passage run on into a room's box, on the sides where its wall stands that far back."""
    for doorway in passage.doorways:
        if doorway.room != room or doorway.side not in depths:
            continue
        moved = doorway.edited(at=doorway.ahead(-depths[doorway.side]))
        doorways = tuple(moved if each == doorway else each for each in passage.doorways)
        corridors = []
        for corridor in passage.corridors:
            points = tuple(moved.at if at == doorway.at else at for at in corridor.points)
            corridors.append(corridor.edited(points=points))
        passage = passage.edited(doorways=doorways, corridors=tuple(corridors))
    return passage
