"""The parts of a figure as they lie on the field, and what each hides of those behind it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model import figures
from booklet.model.figures import Figure
from booklet.model.figures.notation import Part, Placing
from booklet.render.drawing.woodcut import shapes

OUTLINE = 0.3  # the width of a lit edge, as a share of the gap
SHADED_EDGE = np.array((0.3, 0.36))  # the far edge is thicker by this much
RIM = 0.5  # the white left round a figure on a black ground
DARK_RIM = 0.45  # and between two black parts
SMALLEST_GROUND = 130.0  # with little ink, a black area larger than this is left white
KEPT_FIGURES = 256

FORMS = ("pale", "light", "grey", "dark")  # they are rounded, and throw shadows
OUTLINED = (*FORMS, "flat", "ruled")
BLACK_TONES = ("dark", "ink", "ground")


class Cut(NamedTuple):
    """One copy of a part, on the field. `outer` is its area with its outline."""

    part: Part
    placing: Placing
    area: BaseGeometry
    outer: BaseGeometry


def joined(areas: list[BaseGeometry]) -> BaseGeometry:
    return areas[0] if len(areas) == 1 else shapely.union_all(areas)


def only_areas(shape: BaseGeometry) -> BaseGeometry:
    """Without the lines and points that are left where two shapes only touch."""
    return shape if isinstance(shape, shapely.Polygon | shapely.MultiPolygon) else shape.buffer(0)


def _outer(area: BaseGeometry, gap: float) -> BaseGeometry:
    """Small things get a finer line."""
    weight = float(np.clip(area.area / area.length / 1.6, 0.4, 1))
    lit = area.buffer(max(OUTLINE * gap * (0.5 + weight / 2), 0.2), quad_segs=3)
    return lit.union(shapely.transform(lit, lambda points: points + SHADED_EDGE * weight))


@lru_cache(KEPT_FIGURES)
def _areas(drawn: Figure, alone: bool) -> list[tuple[Part, Placing, BaseGeometry]]:
    """Each copy of each part. They are the same in every grade."""
    copies = []
    hosts: list[BaseGeometry] = []
    for part in figures.parts_of(drawn):
        if alone and part.tone == "ground":
            continue
        areas = shapes.areas_of(part)
        if part.inside:
            host = joined(hosts)
            areas = [only_areas(area.intersection(host)) for area in areas]
        else:
            hosts = areas
        for placing, area in zip(part.placings, areas, strict=True):
            if area.area > 0:
                copies.append((part, placing, area))
    return copies


def cuts_of(drawn: Figure, gap: float, low_ink: bool, alone: bool) -> list[Cut]:
    cuts: list[Cut] = []
    for part, placing, area in _areas(drawn, alone):
        toned = _with_little_ink(part, area, cuts) if low_ink else part
        outer = _outer(area, gap) if toned.tone in OUTLINED else area
        cuts.append(Cut(toned, placing, area, outer))
    return cuts


def _with_little_ink(part: Part, area: BaseGeometry, behind: list[Cut]) -> Part:
    """Eyes and lines stay black. Skies lose their gouges, which would now be ink."""
    is_broad = area.area > SMALLEST_GROUND and area.area > 0.6 * area.length
    if part.tone == "ground":
        return Part("flat")
    if part.tone in (*BLACK_TONES, "white") and is_broad:
        return Part("flat", texture=part.texture, grain=part.grain)
    if part.tone == "white":  # a white line on what is no longer black must be a black one
        middle = area.representative_point()
        under = next((cut for cut in reversed(behind) if cut.area.contains(middle)), None)
        if under and under.part.tone == "flat":
            return Part("ink")
    return part


def covering(front: Cut, back: Cut) -> BaseGeometry:
    """What a part in front takes out of the ink of one behind."""
    if back.part.tone == "ground" and front.part.tone in OUTLINED:
        return front.outer.buffer(RIM, quad_segs=2)
    if back.part.tone == front.part.tone == "dark":
        return front.outer.buffer(DARK_RIM, quad_segs=2)
    return front.area


def in_front_of_each(cuts: list[Cut]) -> list[list[Cut]]:
    """The later ones that touch it, or nearly."""
    outers = np.array([cut.outer for cut in cuts], dtype=object)
    bounds = shapely.bounds(outers)
    reaches = (bounds[:, None, :2] <= bounds[:, 2:] + 2 * RIM).all(axis=2)
    backs, fronts = np.nonzero(np.triu(reaches & reaches.T, 1))
    shapely.prepare(outers)
    is_near = shapely.dwithin(outers[backs], outers[fronts], 2 * RIM)
    in_front: list[list[Cut]] = [[] for _ in cuts]
    for back, front in zip(backs[is_near], fronts[is_near], strict=True):
        in_front[back].append(cuts[front])
    return in_front
