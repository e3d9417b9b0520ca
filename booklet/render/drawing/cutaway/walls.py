"""Walls, and the rock that hangs under a floor.

A far wall rises only until it would hide the floor behind it, and every other wall is low. So no
wall can cover another, and all of a level's walls are painted at once.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from booklet.model.symbols import Points
from booklet.render.drawing import hatching
from booklet.render.drawing.cutaway.stage import UP, Stage
from booklet.render.drawing.inker import lines_of, within
from booklet.render.drawing.pen_work import drift
from booklet.render.drawing.sketch import WHITE, Pen

# In squares.
LOW = 0.28
COURSE = 0.42  # of stones
FULL_COURSES = 5
HEADROOM = 0.5  # between the top of a wall and the floor behind it
STONE = 0.8  # the length of one, and of each stretch of wall
TOP_WIDTH = 0.21
DEEPEST_ROCK = 2.1
BESIDE = 0.08  # where to look for the floor on each side of a wall

TALLEST = COURSE * FULL_COURSES
SMALLEST_STONES = 5.6  # points to a square; below this, courses would print as a blur
SHARP = 0.6  # radians; a wall that turns by more has a corner


class Stretches(NamedTuple):
    """Short straight pieces of wall, in the picture. One `follows` if it joins the last."""

    start: Points
    end: Points
    follows: NDArray[np.bool_]
    has_corner: NDArray[np.bool_]  # at its start
    floor_in_front: NDArray[np.bool_]
    floor_behind: NDArray[np.bool_]

    @property
    def middle(self) -> Points:
        return (self.start + self.end) / 2


def stretches_of(stage: Stage, walls: BaseGeometry, floor: BaseGeometry) -> Stretches:
    """`walls` are on the plan, and `floor` is in the picture."""
    lines = lines_of(shapely.segmentize(shapely.line_merge(walls).simplify(0.07), STONE))
    start = np.concatenate([line[:-1] for line in lines])
    end = np.concatenate([line[1:] for line in lines])
    follows = np.concatenate([np.arange(len(line) - 1) > 0 for line in lines])
    heading = np.arctan2(*(end - start).T)
    has_corner = ~follows | (np.cos(heading - np.roll(heading, 1)) < np.cos(SHARP))
    start, end = stage.camera.see(start), stage.camera.see(end)
    middle = (start + end) / 2
    in_front, behind = within(floor, middle - UP * BESIDE), within(floor, middle + UP * BESIDE)
    return Stretches(start, end, follows, has_corner, in_front, behind)


def _upright(feet: Points, lowest: Points | float, highest: Points | float) -> Points:
    ends = np.broadcast_arrays(lowest, highest, feet[:, 0])[:2]
    return np.stack([feet + UP * np.asarray(end)[:, None] for end in ends], axis=1)


def _quads(start: Points, end: Points, start_height: Points, end_height: Points) -> Points:
    """All run one way, so that they fill where they overlap."""
    rise, fall = _upright(start, 0, start_height), _upright(end, end_height, 0)
    quads = np.concatenate((rise, fall, rise[:, :1]), axis=1)
    return np.where((end[:, 0] > start[:, 0])[:, None, None], quads, quads[:, ::-1])


def _strokes_along(start: Points, end: Points, gap: float) -> tuple[Points, NDArray[np.intp]]:
    """Feet for upright strokes, evenly spaced across the picture, and the stretch of each."""
    first = np.ceil(np.minimum(start[:, 0], end[:, 0]) / gap).astype(int)
    counts = np.ceil(np.maximum(start[:, 0], end[:, 0]) / gap).astype(int) - first
    stretch = np.repeat(np.arange(len(start)), counts)
    x = (
        first[stretch] + np.arange(len(stretch)) - np.repeat(counts.cumsum() - counts, counts)
    ) * gap
    along = (end - start)[stretch]
    return start[stretch] + along * ((x - start[stretch, 0]) / along[:, 0])[:, None], stretch


def hang_rock(stage: Stage, walls: Stretches) -> None:
    """Under the near edges of the floor. It is drawn first, so that nearer floors hide it."""
    near = walls.floor_behind & ~walls.floor_in_front
    start, end = walls.start[near], walls.end[near]

    def depth(points: Points) -> Points:
        return -DEEPEST_ROCK * np.clip(0.55 + 0.4 * drift(points, 0.8, stage.salt)[:, 0], 0.2, 1)

    stage.draw(WHITE, _quads(start, end, depth(start), depth(end)))
    if stage.hatched:
        feet, stretch = _strokes_along(start, end, stage.gap)
        along = (end - start)[stretch]
        chance = hatching.noise(np.rint(feet * 64).astype(np.int64), stage.salt)
        is_shaded = along[:, 0] * along[:, 1] > 0
        shares = np.where(is_shaded, 0.7 + 0.3 * chance, 0.15 + 0.85 * chance**2)
        stage.draw(Pen(stage.fine), _upright(feet, 0, depth(feet) * shares))
    else:
        hem = np.stack((start + UP * depth(start)[:, None], end + UP * depth(end)[:, None]), axis=1)
        stage.draw(Pen(stage.fine), hem)


def _heights(stage: Stage, walls: Stretches, floor: BaseGeometry) -> Points:
    """Whole courses, for as long as there is no floor behind them."""
    tops = COURSE * np.arange(1, FULL_COURSES + 1)
    is_clear = np.ones((len(walls.start), FULL_COURSES), dtype=bool)
    for feet in (walls.start * 0.9 + walls.end * 0.1, walls.start * 0.1 + walls.end * 0.9):
        for height in (tops, tops + HEADROOM):
            is_clear &= ~within(floor, feet[:, None] + UP * height[:, None])
    courses = is_clear.cumprod(axis=1).sum(axis=1)
    is_broken = drift(walls.middle, 1.6, stage.salt)[:, 1] > 0.25
    courses = np.minimum(courses, FULL_COURSES - is_broken)
    is_far = walls.floor_in_front & ~walls.floor_behind
    return np.where(is_far & (courses > 1), courses * COURSE, LOW)


def _stonework(stage: Stage, walls: Stretches, heights: Points) -> list[Points]:
    """The beds, and a joint in each stone, in bond."""
    lines: list[Points] = []
    for course in range(FULL_COURSES):
        has_it = heights > (course + 0.9) * COURSE
        start, end = walls.start[has_it], walls.end[has_it]
        lines.append(np.stack((start, end), axis=1) + UP * course * COURSE)
        joints = start + (end - start) * (0.2 if course % 2 else 0.7)
        lines.append(_upright(joints, course * COURSE, (course + 1) * COURSE))
    return lines


def raise_walls(stage: Stage, walls: Stretches, floor: BaseGeometry, is_built: bool) -> None:
    """Rock is streaked, where built walls have courses of stone."""
    heights = _heights(stage, walls, floor)
    before, after = np.roll(heights, 1), np.roll(heights, -1)
    before = np.where(walls.follows, before, heights)
    after = np.where(np.roll(walls.follows, -1), after, heights)
    at_start, at_end = heights, heights
    if not is_built:
        at_start, at_end = np.minimum(heights, before), np.minimum(heights, after)
    stage.draw(WHITE, _quads(walls.start, walls.end, at_start, at_end))

    lines = [np.stack((walls.start, walls.end), axis=1)]
    corners = walls.has_corner | ~walls.follows
    lines.append(_upright(walls.start[corners], 0, at_start[corners]))
    ends = ~np.roll(walls.follows, -1)
    lines.append(_upright(walls.end[ends], 0, at_end[ends]))
    if is_built and stage.scale >= SMALLEST_STONES:
        lines += _stonework(stage, walls, heights)
    if stage.hatched:
        lines.append(_shading(stage, walls, np.minimum(at_start, at_end), is_built))
    stage.draw(Pen(stage.fine), np.concatenate(lines))

    tops = np.stack(
        (walls.start + UP * at_start[:, None], walls.end + UP * at_end[:, None]), axis=1
    )
    steps = before != heights if is_built else np.zeros(len(heights), dtype=bool)
    risers = _upright(walls.start[steps], before[steps], heights[steps])
    stage.draw(Pen(TOP_WIDTH * stage.scale**0.85), np.concatenate((tops, risers)))


def _shading(stage: Stage, walls: Stretches, heights: Points, is_built: bool) -> Points:
    """On the faces that look to the right, away from the light."""
    feet, stretch = _strokes_along(walls.start, walls.end, stage.gap)
    along = (walls.end - walls.start)[stretch]
    chance = hatching.noise(np.rint(feet * 64).astype(np.int64), stage.salt + 1)
    is_shaded = along[:, 0] * along[:, 1] > 0
    tops = heights[stretch]
    if is_built:
        return np.asarray(_upright(feet, 0, tops * (0.6 + 0.4 * chance))[is_shaded])
    reach = np.where(is_shaded, 0.5 + 0.5 * chance, chance**3)
    from_the_top = _upright(feet, tops, tops * (1 - reach))
    return np.asarray(from_the_top[reach > 0.1])
