"""The paper that a handout seems to be on: its edge, and its folds, nail holes or stains."""

import numpy as np

from booklet.dice import Dice
from booklet.model.symbols import Points, arc, disc
from booklet.render.drawing.sketch import BLACK, THINNEST, Pen, Sketch

# Sizes, in points. No tear is as deep as the margin that a slip leaves round its text.
TEAR_STEP = 5
WORN, TORN, RAGGED = 1.5, 5.0, 8.0  # how far an edge wanders
NICK_DEPTH = 4
NICK_CHANCE = (1, 22)
SHADOW = np.array((1.3, -1.3))
FOLD_LENGTH = 11  # of the firm line at each end
NAIL_INSET = 17
NAIL_RADIUS = 2.6
STAIN_RADII = (24, 46)
DOTS_TO_A_STAIN = 420

EDGE_PEN = Pen(0.7, fill="white")
CREASE_PEN = Pen(THINNEST, dashes=(THINNEST, 3.2))
FINE_PEN = Pen(0.45)


def _generator(seed: str) -> np.random.Generator:
    return np.random.default_rng(Dice(seed, "paper").d(2**30))


def draw_scrap(seed: str, width: float, height: float) -> Sketch:
    """Torn from a larger sheet."""
    return _sheet(_generator(seed), width, height, (TORN, WORN, TORN, WORN))


def draw_letter(seed: str, width: float, height: float) -> Sketch:
    """Torn along its foot, and once folded in three."""
    sketch = _sheet(_generator(seed), width, height, (RAGGED, WORN, WORN, WORN))
    _fold(sketch, across=1, down=3)
    return sketch


def draw_notice(seed: str, width: float, height: float) -> Sketch:
    """Pulled off the four nails that held it."""
    chance = _generator(seed)
    sketch = _sheet(chance, width, height, (TORN, WORN, WORN, WORN))
    holes, splits = [], []
    for x in (NAIL_INSET, width - NAIL_INSET):
        for y in (NAIL_INSET, height - NAIL_INSET):
            holes.append(disc(np.array((x, y)), NAIL_RADIUS))
            for way in _directions(chance.uniform(0, 2 * np.pi, 5)):
                splits.append(np.array([(x, y), (x, y) + way * NAIL_RADIUS * chance.uniform(2, 3)]))
    sketch.draw(BLACK, holes)
    sketch.draw(FINE_PEN, splits)
    return sketch


def draw_battered(seed: str, width: float, height: float) -> Sketch:
    """Ragged all round, folded small, and stained by wet cups."""
    chance = _generator(seed)
    sketch = _sheet(chance, width, height, (RAGGED,) * 4)
    _fold(sketch, across=3, down=2)
    for corner in ((0, 1), (1, 0), (1, 1)):
        radius = min(chance.uniform(*STAIN_RADII), height / 5)
        inset = radius + chance.uniform(2 * RAGGED, 4 * RAGGED, 2)
        centre = np.where(corner, (width, height) - inset, inset)
        _stain(sketch, chance, centre, radius)
    return sketch


def _directions(angles: Points) -> Points:
    return np.column_stack((np.cos(angles), np.sin(angles)))


def _sheet(
    chance: np.random.Generator, width: float, height: float, depths: tuple[float, ...]
) -> Sketch:
    """`depths` are those of its foot, right side, head and left side."""
    right, foot = width - SHADOW[0], -SHADOW[1]
    corners = np.array([(0, foot), (right, foot), (right, height), (0, height), (0, foot)])
    sides = [_edge(chance, corners[n], corners[n + 1], depth) for n, depth in enumerate(depths)]
    outline = np.concatenate([*sides, sides[0][:1]])
    sketch = Sketch(width, height)
    sketch.draw(BLACK, [outline + SHADOW])
    sketch.draw(EDGE_PEN, [outline])
    return sketch


def _edge(chance: np.random.Generator, start: Points, end: Points, depth: float) -> Points:
    """It stops short of both corners, and strays only inward."""
    length = np.hypot(*(end - start))
    along = (end - start) / length
    inward = along[::-1] * (-1, 1)
    steps = np.linspace(RAGGED, length - RAGGED, max(int(length / TEAR_STEP), 2))
    bends = np.linspace(0, length, len(steps) // 6 + 2)
    wander = np.interp(steps, bends, chance.uniform(0, 0.7, len(bends)))
    strayed = depth * (wander + chance.uniform(0, 0.3, len(steps)))
    ways, out_of = NICK_CHANCE
    strayed += NICK_DEPTH * (chance.integers(out_of, size=len(steps)) < ways)
    return np.asarray(start + np.outer(steps, along) + np.outer(strayed, inward))


def _fold(sketch: Sketch, across: int, down: int) -> None:
    """Into so many panels. A crease is only dotted in the middle, where the writing is."""
    width, height = sketch.width, sketch.height
    creases = []
    for x in np.linspace(0, width, across + 1)[1:-1]:
        creases.append(np.array([(x, TORN), (x, height - TORN)]))
    for y in np.linspace(0, height, down + 1)[1:-1]:
        creases.append(np.array([(WORN, y), (width - 2 * WORN, y)]))
    ends = []
    for start, end in creases:
        firm = FOLD_LENGTH * np.sign(end - start)
        ends += [np.array([start, start + firm]), np.array([end, end - firm])]
    sketch.draw(CREASE_PEN, creases)
    sketch.draw(FINE_PEN, ends)


def _stain(sketch: Sketch, chance: np.random.Generator, centre: Points, radius: float) -> None:
    """A broken ring, stippled most thickly at its rim."""
    start = chance.uniform(0, 360)
    sketch.draw(FINE_PEN, [arc(centre[0], centre[1], radius, radius, start, start + 250, steps=40)])
    angles = np.radians(chance.normal(start + 125, 85, DOTS_TO_A_STAIN))
    reaches = radius * (1 - chance.exponential(0.09, DOTS_TO_A_STAIN))
    dots = centre + _directions(angles) * reaches[:, None]
    sketch.draw(FINE_PEN, np.stack((dots, dots + THINNEST), axis=1))
