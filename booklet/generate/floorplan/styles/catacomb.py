"""Burial chambers, and narrow galleries that wander between the rooms, all lined with niches.

A few keyed rooms have niches in their own walls. A crossing of galleries is a wing. From it a side
gallery or two is dug for as far as there is rock to spare, and turns into the gaps between rooms.
Last, niches are cut along every gallery and open corridor, and the dead are laid in some of them.
"""

import math
from collections.abc import Iterator, Sequence

from booklet.dice import Dice
from booklet.generate.floorplan import recesses
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.corridors import Rect
from booklet.generate.floorplan.recesses import Lining, Recess
from booklet.generate.floorplan.site import Habits
from booklet.generate.floorplan.wings import Layout, Wing, lay_out, links_in_view, rooms_in_view
from booklet.model.plan import Corridor, Leg, Outline, Passage, PlacedProp, Point, box_of

HABITS = Habits(gaps=(1, 1, 3, 3, 4), bend_chance=(1, 3))  # rooms are dug, and do not touch
ROOMS_A_NET = 11
MOST_NETS = 2
NET_SIZES = ((5, 7), (7, 7), (5, 9))
MOST_GALLERIES = 2  # in a net, besides its trunk
ROOMS_A_CHAMBER = 7
MOST_CHAMBERS = 2
NICHES_IN_A_ROW = 2
CHAMBER_NICHE = Lining(width=1, depth=1, pitch=2)

# What a niche holds, and at what size.
SHROUDED = ("shrouded", (1.25, 0.5))
URN = ("urn", (0.55, 0.55))
IN_A_GALLERY = (SHROUDED, SHROUDED, SHROUDED, URN, None, None)
IN_A_CHAMBER = (URN, URN, None, None)

# In squares.
SHORTEST_GALLERY = 3
GALLERY_PITCH = 5  # the least between two that leave one wall
GALLERY_LENGTHS = (5, 6, 8, 10)  # the most that one is dug, if nothing stops it sooner
ROCK_BESIDE = 2  # between a blind gallery and any other floor, so that both may have niches
ROCK_AHEAD = 1
OVERRUN = 7  # how far a gallery may stray from its wing
APPROACH = 100  # nothing is dug for this far in front of the entrance
NICHE_WIDTH = 1.6  # a body lies along the gallery
NICHE_DEPTH = 0.7
OFF_THE_WALL = 0.1  # for what lies in a niche, since the wall is thickly inked
NICHE_PITCH = 2.5
ROCK_ROUND_NICHE = 0.45
ROCK_BEHIND_NICHE = 1  # or one from the other side would leave too little
HAIR = 0.01  # so that shapes which only touch do not count as meeting


def build(brief: Brief, dice: Dice) -> Walls:
    """It fits any level. One that has no link to spare gets a net that is a dead end."""
    digging = dice.stream("galleries")
    rooms = len(brief.footprints)
    most = min(math.ceil(rooms / ROOMS_A_CHAMBER), MOST_CHAMBERS)
    chambers = recesses.choose(brief, most, CHAMBER_NICHE, dice.stream("chambers"))
    boxed = recesses.with_room_for(brief, chambers, dice)
    nets = min(math.ceil(rooms / ROOMS_A_NET), MOST_NETS)
    layout = lay_out(boxed, [digging.choice(NET_SIZES) for _ in range(nets)], HABITS, dice)

    trunks = [_trunk(wing) for wing in layout.wings]
    floors = _floors(list(layout.outlines.values()), layout.passages + trunks)
    frame = _around(floors + [_rect(wing) for wing in layout.wings])
    floors += _approaches(layout.passages)
    passages = list(layout.passages)
    remarks = {}
    for wing, trunk in zip(layout.wings, trunks, strict=True):
        galleries = _dig(trunk, floors, _limits(wing, frame), digging)
        passages.append(trunk.edited(corridors=(*trunk.corridors, *galleries)))
        is_blind = len(wing.doorways) == 1
        remarks[wing.keeper] = ["catacomb-blind" if is_blind else "catacomb"]

    passages = _with_niches(brief, layout, passages, dice.stream("niches"))
    shapes = {room: footprint.shape for room, footprint in boxed.footprints.items()}
    walls = Walls(layout.outlines, passages, remarks=remarks, shapes=shapes)
    for room, chamber in chambers.items():
        niches = recesses.line(walls, brief, room, chamber, dice)
        walls.fixtures[room] += _the_dead(niches, IN_A_CHAMBER, dice.stream("dead", room))
        remarks.setdefault(room, []).insert(0, "burial-niches")
    return walls


def _the_dead(
    niches: Sequence[Recess], choices: Sequence[tuple[str, Point] | None], dice: Dice
) -> list[PlacedProp]:
    props = []
    for niche in niches:
        if held := dice.choice(choices):
            props.append(niche.prop(*held, inward=niche.depth / 2 - OFF_THE_WALL))
    return props


def _trunk(wing: Wing) -> Passage:
    inner = [Corridor(points=(wing.centre, mouth)) for mouth in wing.mouths.values()]
    return Passage(doorways=wing.doorways, corridors=(*inner, *wing.approaches))


def _rect(wing: Wing) -> Rect:
    left, bottom, width, height = wing.box
    return Rect(left, bottom, left + width, bottom + height)


def _around(rects: Sequence[Rect]) -> Rect:
    lefts, bottoms, rights, tops = zip(*rects, strict=True)
    return Rect(min(lefts), min(bottoms), max(rights), max(tops))


def _limits(wing: Wing, frame: Rect) -> Rect:
    """Where a wing's galleries may go. They never make the map bigger."""
    own = _rect(wing)
    return Rect(
        max(own.left - OVERRUN, frame.left),
        max(own.bottom - OVERRUN, frame.bottom),
        min(own.right + OVERRUN, frame.right),
        min(own.top + OVERRUN, frame.top),
    )


def _band(start: Point, end: Point, half_width: float) -> Rect:
    """The floor along an upright or level line, with nothing added at its ends."""
    (left, right), (bottom, top) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    if left == right:
        return Rect(left - half_width, bottom, right + half_width, top)
    return Rect(left, bottom - half_width, right, top + half_width)


def _floors(outlines: Sequence[Outline], passages: Sequence[Passage]) -> list[Rect]:
    floors = []
    for left, bottom, width, height in map(box_of, outlines):
        floors.append(Rect(left, bottom, left + width, bottom + height))
    for passage in passages:
        for leg in passage.legs:
            step = _direction(leg.start, leg.end)
            # Half a square more takes in the corner at a bend.
            start, end = _on(leg.start, step, -0.5), _on(leg.end, step, 0.5)
            floors.append(_band(start, end, leg.width / 2))
    return floors


def _approaches(passages: Sequence[Passage]) -> Iterator[Rect]:
    for passage in passages:
        for doorway in passage.doorways:
            if doorway.room is None:
                yield _band(doorway.at, doorway.ahead(-APPROACH), doorway.width / 2)


def _is_rock(rect: Rect, floors: Sequence[Rect]) -> bool:
    # `is_clear_of` asks for a square of rock all round, so that much is taken off first.
    inset = 1 + HAIR
    inner = Rect(rect.left + inset, rect.bottom + inset, rect.right - inset, rect.top - inset)
    return inner.is_clear_of(floors)


def _direction(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return round((end[0] - start[0]) / length), round((end[1] - start[1]) / length)


def _on(point: Point, step: Point, squares: float) -> Point:
    return round(point[0] + step[0] * squares, 2), round(point[1] + step[1] * squares, 2)


def _walls_of(leg: Leg) -> Iterator[tuple[Point, Point]]:
    """The middle of each square of a leg, once with each direction that leads into its walls."""
    dx, dy = _direction(leg.start, leg.end)
    along = 0 if dx else 1
    first = ((0.5 - leg.start[along]) * (dx + dy)) % 1
    for square in range(math.floor(leg.length - first) + 1):
        middle = _on(leg.start, (dx, dy), first + square)
        yield middle, (-dy, dx)
        yield middle, (dy, -dx)


def _dig(trunk: Passage, floors: list[Rect], limits: Rect, dice: Dice) -> list[Corridor]:
    """Side galleries, each off the last if it can be. Their floors are added to `floors`."""
    galleries: list[Corridor] = []
    walls = [wall for leg in trunk.legs for wall in _walls_of(leg)]
    waiting = list(walls)
    while waiting and len(galleries) < MOST_GALLERIES:
        start, step = waiting.pop(0)
        if _is_crowded(start, step, galleries):
            continue
        length = _reach(start, step, floors, limits, dice.choice(GALLERY_LENGTHS))
        if length < SHORTEST_GALLERY:
            continue
        end = _on(start, step, length + 0.5)
        beyond = _on(start, step, length + ROCK_AHEAD + 1)
        breaks_through = (beyond, (-step[0], -step[1])) in walls
        galleries.append(Corridor(points=(start, beyond if breaks_through else end)))
        floors.append(_band(start, galleries[-1].points[1], 0.5))
        # The far end is tried first, since a gallery that turns there may come round to another.
        new_walls = list(_walls_of(Leg(start, end, 1)))[::-1]
        walls += new_walls
        waiting = new_walls + waiting
    return galleries


def _is_crowded(start: Point, step: Point, galleries: Sequence[Corridor]) -> bool:
    """Whether a gallery already leaves the same wall close by."""
    for gallery in galleries:
        is_parallel = _direction(gallery.points[0], gallery.points[1]) == step
        if is_parallel and math.dist(start, gallery.points[0]) < GALLERY_PITCH:
            return True
    return False


def _reach(start: Point, step: Point, floors: Sequence[Rect], limits: Rect, most: int) -> int:
    """How many squares can be dug from the wall beside `start`."""
    for length in range(1, most + 1):
        x, y = _on(start, step, length)
        is_within = limits.left < x < limits.right and limits.bottom < y < limits.top
        tip = _on(start, step, length + 0.5 + ROCK_AHEAD)
        needed = _band(_on(start, step, 0.5), tip, 0.5 + ROCK_BESIDE)
        if not is_within or not _is_rock(needed, floors):
            return length - 1
    return most


def _with_niches(
    brief: Brief, layout: Layout, passages: Sequence[Passage], dice: Dice
) -> list[Passage]:
    """Niches take no notice of what is secret, or a gap in a row of them would point at it.

    They are too shallow to break through the square of rock that lies round it.
    """
    rooms = rooms_in_view(brief)
    pairs = {(link.source, link.target) for link in links_in_view(brief) if link.source in rooms}
    secret = [passage for passage in layout.passages if passage.rooms not in pairs]
    secret = [passage for passage in secret if None not in passage.rooms]
    in_view = [passage for passage in passages if passage not in secret]
    floors = _floors([layout.outlines[room] for room in rooms], in_view)

    finished = []
    for passage in passages:
        if passage in in_view and None not in passage.rooms:
            passage = _lined(passage, floors, dice.stream(*passage.rooms))
        finished.append(passage)
    return finished


def lined(
    passage: Passage, outlines: Sequence[Outline], others: Sequence[Passage], dice: Dice
) -> Passage:
    """A corridor that is dug later, with niches wherever the other floors leave rock for one."""
    return _lined(passage, _floors(outlines, [*others, passage]), dice)


def _lined(passage: Passage, floors: list[Rect], dice: Dice) -> Passage:
    niches = [niche for leg in passage.legs for niche in _niches(leg, floors)]
    if not niches:
        return passage
    corridors = list(passage.corridors or [Corridor(points=passage.legs[0][:2])])
    for niche in niches:
        points = (niche.point(-0.5), niche.point(niche.depth))
        corridors.append(Corridor(points=points, width=niche.width))
    props = _the_dead(niches, IN_A_GALLERY, dice)
    return passage.edited(corridors=tuple(corridors), props=tuple(props))


def _niches(leg: Leg, floors: list[Rect]) -> list[Recess]:
    """Facing pairs, centred on the leg. A long one has a stretch of bare wall after each two."""
    dx, dy = _direction(leg.start, leg.end)
    count = int((leg.length - ROCK_ROUND_NICHE) / NICHE_PITCH)
    first = (leg.length - (count - 1) * NICHE_PITCH) / 2
    niches = []
    for index in range(count):
        if index % (NICHES_IN_A_ROW + 1) == NICHES_IN_A_ROW:
            continue
        middle = _on(leg.start, (dx, dy), first + index * NICHE_PITCH)
        for step in ((-dy, dx), (dy, -dx)):
            mouth = _on(middle, step, 0.5)
            behind = _on(mouth, step, NICHE_DEPTH + ROCK_BEHIND_NICHE)
            if _is_rock(_band(mouth, behind, NICHE_WIDTH / 2 + ROCK_ROUND_NICHE), floors):
                facing = math.degrees(math.atan2(-step[0], step[1])) % 360
                niches.append(Recess(mouth, facing, NICHE_WIDTH, NICHE_DEPTH, NICHE_WIDTH))
                floors.append(_band(mouth, _on(mouth, step, NICHE_DEPTH), NICHE_WIDTH / 2))
    return niches
