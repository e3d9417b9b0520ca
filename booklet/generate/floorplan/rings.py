"""Walls that run round a strongroom at an even distance: square, eight-sided or round."""

import math
from itertools import product
from typing import NamedTuple

from booklet.generate.floorplan.recesses import Recess
from booklet.model.base import Shape
from booklet.model.plan import STEP, Box, Outline, Point, Side
from booklet.model.symbols import arc

OCTAGON_CUT = 2 - math.sqrt(2)  # the share of half a side that a corner loses
CIRCLE_STEPS = 48
NICHE_WIDTH, NICHE_DEPTH = 1.3, 1
NICHE_ASIDE = 0.5  # from the middle of a square ring's side, as a share of half of it


class Rings(NamedTuple):
    """Each ring is named by its `reach`: how far it lies outside the strongroom's box."""

    form: Shape
    core: Box

    def at(self, side: Side, reach: float) -> Point:
        """The middle of one side of a ring."""
        left, bottom, width, height = self.core
        dx, dy = STEP[side]
        x = left + width / 2 + dx * (width / 2 + reach)
        y = bottom + height / 2 + dy * (height / 2 + reach)
        return x, y

    def outline(self, reach: float) -> Outline:
        """It runs anticlockwise, and has the middle of each side among its points."""
        left, bottom, width, height = self.core
        x, y = width / 2 + reach, height / 2 + reach
        quarter = [(x, 0.0), (x, y), (0.0, y)]
        if self.form == "octagon":
            cut = OCTAGON_CUT * min(x, y)
            quarter = [(x, 0), (x, y - cut), (x - cut, y), (0, y)]
        elif self.form == "round":
            quarter = arc(0, 0, x, y, 0, 90, CIRCLE_STEPS // 4).tolist()
        north = quarter[:-1] + [(-east, up) for east, up in quarter[:0:-1]]
        points = north + [(-east, -up) for east, up in north]
        middle_x, middle_y = left + width / 2, bottom + height / 2
        return tuple((round(middle_x + dx, 2), round(middle_y + dy, 2)) for dx, dy in points)

    def niches(self, reach: float) -> list[Recess]:
        """They are cut inward from a ring, and keep off the middles of its sides."""
        left, bottom, width, height = self.core
        x, y = width / 2 + reach, height / 2 + reach
        # Those of the north-east quarter, each with the step that leads out of the wall.
        quarter = [((x, y * NICHE_ASIDE), (1.0, 0.0)), ((x * NICHE_ASIDE, y), (0.0, 1.0))]
        if self.form == "octagon":
            cut = OCTAGON_CUT * min(x, y)
            quarter = [((x - cut / 2, y - cut / 2), (1, 1))]
        elif self.form == "round":
            rim = arc(0, 0, 1, 1, 30, 60, 1).tolist()[:2]
            quarter = [((x * east, y * up), (east / x, up / y)) for east, up in rim]
        niches = []
        for sign_x, sign_y in product((1, -1), repeat=2):
            for (east, up), (dx, dy) in quarter:
                mouth = (left + width / 2 + sign_x * east, bottom + height / 2 + sign_y * up)
                facing = math.degrees(math.atan2(sign_x * dx, -sign_y * dy)) % 360
                niches.append(Recess(mouth, facing, NICHE_WIDTH, NICHE_DEPTH, NICHE_WIDTH))
        return niches
