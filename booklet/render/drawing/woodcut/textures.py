"""Patterns of strokes for fur, masonry, water and skies. Each covers a square about the origin.

A pattern is an array of equal lines, whose points are x, y and the stroke's width there.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from booklet.model.symbols import Points

Pattern = Callable[[float, float, Generator], Points]
MOST_ACROSS = 70  # a pattern is enlarged until no more than so many of its marks fit in a row


def _scattered(reach: float, across: float, down: float, chance: Generator, loose: float) -> Points:
    """Points in staggered rows, each strayed by a share of their spacing."""
    x, y = np.meshgrid(np.arange(-reach, reach + across, across), np.arange(-reach, reach, down))
    x[::2] -= across / 2
    points = np.column_stack((x.ravel(), y.ravel()))
    points += chance.uniform(-loose, loose, points.shape) * (across, down)
    return points


def _marks(at: Points, x: Points, y: Points, width: Points | float) -> Points:
    """A stroke at each point. The other arrays have a row for each, or one row for all."""
    return np.stack(np.broadcast_arrays(at[:, :1] + x, at[:, 1:] + y, width), axis=-1)


def _along(points: int) -> tuple[Points, Points]:
    """From -1 to 1 along a stroke, and a swelling that is 0 at its ends."""
    t = np.linspace(-1, 1, points)
    return t, (1 - t**2) ** 0.7


def _each(chance: Generator, at: Points, least: float, most: float) -> Points:
    return chance.uniform(least, most, (len(at), 1))


def _fur(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 4 * size, 1.25 * size, chance, 0.45)
    t, swell = _along(5)
    curl = _each(chance, at, -0.5, 0.5) * t + _each(chance, at, 0, 0.6) * t**2
    return _marks(at, t * size * _each(chance, at, 1.6, 3), curl * size, 0.5 * swell)


def _folds(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 30 * size, 2.6 * size, chance, 0.35)
    t, swell = _along(14)
    sway = np.sin(2 * t + _each(chance, at, 0, 6)) * 0.8 + _each(chance, at, -1.2, 1.2) * t
    length = _each(chance, at, 8, 17)
    return _marks(at, t * length * size, sway * size, swell * _each(chance, at, 0.5, 1.2))


def _scales(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 3.6 * size, 2 * size, chance, 0.03)
    t, swell = _along(7)
    turn = t * np.pi / 2
    return _marks(at, np.sin(turn) * 1.8 * size, np.cos(turn) * 2 * size, 0.2 + 0.4 * swell)


def _stones(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 9 * size, 4.4 * size, chance, 0)
    at[:, :1] += _each(chance, at, -1.2, 1.2) * size
    x = np.array((-5.2, -2, 1, 3.6, 4.3, 4.5, 4.4))
    y = np.array((0, 0, 0, 0, -0.7, -2.2, -4.4)) + chance.uniform(-0.16, 0.16, (len(at), 7))
    width = np.array((0.3, 0.5, 0.55, 0.7, 0.7, 0.5, 0.3)) * _each(chance, at, 0.7, 1.3)
    return _marks(at, x * size, y * size, width * min(1, size**0.5))


def _planks(reach: float, size: float, chance: Generator) -> Points:
    t, swell = _along(24)
    rows = np.arange(-reach, reach, 5 * size)
    seams = _marks(np.column_stack((0 * rows, rows)), t * reach, 0 * t, 0.6)
    at = _scattered(reach, 16 * size, 1.9 * size, chance, 0.4)
    sway = 0.25 * np.sin(3 * t + _each(chance, at, 0, 6))
    grain = _marks(at, t * size * _each(chance, at, 2, 7), sway * size, 0.3 * swell)
    return np.vstack((seams, grain))


def _dots(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 2.6 * size, 2.2 * size, chance, 0.4)
    t, swell = _along(5)
    radius = _each(chance, at, 0.25, 0.5) * size
    return _marks(at, t * radius, 0 * t, 1.8 * radius * swell)


def _comb(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 4 * size, 3.46 * size, chance, 0)
    turn = np.radians((-30, 30, 90, 150))
    return _marks(at, 2.31 * size * np.cos(turn), 2.31 * size * np.sin(turn), 0.6)


def _waves(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 13 * size, 2 * size, chance, 0.25)
    t, swell = _along(11)
    length = _each(chance, at, 4, 7.5)
    return _marks(at, t * length * size, 0.7 * size * np.sin(t * np.pi), 0.85 * swell)


def _flames(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 17 * size, 2.8 * size, chance, 0.3)
    t, swell = _along(12)
    length = _each(chance, at, 6, 11)
    x = t * length * size
    sway = 1.5 * size * np.sin((at[:, :1] + x) / (2.6 * size) + at[:, 1:] / 9)
    return _marks(at, x, sway, 1.2 * swell**1.5)


def _mist(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 24 * size, 1.7 * size, chance, 0.25)
    t, swell = _along(8)
    banks = 0.55 + 0.5 * np.sin(at[:, 1:] / (4.5 * size) + at[:, :1] / 25)
    length = _each(chance, at, 6, 14)
    return _marks(at, t * length * size, 0.3 * np.sin(2 * t), swell * banks)


def _rain(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 15 * size, 2 * size, chance, 0.45)
    t, swell = _along(5)
    return _marks(at, t * size * _each(chance, at, 3, 8), 0 * t, 0.55 * swell)


def _stars(reach: float, size: float, chance: Generator) -> Points:
    at = _scattered(reach, 9 * size, 8 * size, chance, 0.45)
    t = np.linspace(-1, 1, 5)
    radius = 0.45 + 1.7 * _each(chance, at, 0, 1) ** 4
    width = np.array((0, 0.3, 0.8, 0.3, 0)) * np.sqrt(radius)
    return np.vstack((_marks(at, t * radius, 0 * t, width), _marks(at, 0 * t, t * radius, width)))


def _glow(radius: Points, size: float) -> Points:
    """The width of a gouge at this distance from a light, as a share of the space between two."""
    return 0.075 + 0.72 * np.exp(-((radius / (27 * size)) ** 2))


def _rings(reach: float, size: float, chance: Generator) -> Points:
    t, swell = _along(9)
    marks = []
    for radius in np.arange(3, reach, 2.1):
        count = max(3, int(radius / 2.9))
        starts = (np.arange(count) + chance.uniform(-0.2, 0.2, count) + chance.random()) / count
        turn = 2 * np.pi * (starts[:, None] + t * chance.uniform(0.42, 0.62, (count, 1)) / count)
        width = 2.1 * _glow(radius, size) * swell**0.9
        marks.append(_marks(np.zeros((1, 2)), radius * np.cos(turn), radius * np.sin(turn), width))
    return np.vstack(marks)


def _rays(reach: float, size: float, chance: Generator) -> Points:
    t, swell = _along(12)
    turn = np.radians(np.arange(0, 360, 3.6) + chance.uniform(-0.6, 0.6, 100))[:, None]
    radius = 3 + (t + 1) / 2 * min(reach, 75 * size) * chance.uniform(0.65, 1.2, turn.shape)
    width = radius * np.radians(3.6) * _glow(radius, size) * np.where(t > 0, swell, 1)
    return _marks(np.zeros((1, 2)), radius * np.cos(turn), radius * np.sin(turn), width)


# Each pattern, and the direction that it runs in unless it is given one.
PATTERNS: dict[str, tuple[Pattern, float]] = {
    "fur": (_fur, 80),
    "folds": (_folds, 90),
    "scales": (_scales, 0),
    "stones": (_stones, 0),
    "planks": (_planks, 90),
    "dots": (_dots, 0),
    "comb": (_comb, 0),
    "waves": (_waves, 0),
    "flames": (_flames, 90),
    "mist": (_mist, 0),
    "rain": (_rain, 105),
    "stars": (_stars, 0),
    "rings": (_rings, 0),
    "rays": (_rays, 0),
}
ROUND_A_POINT = {"rings", "rays"}
