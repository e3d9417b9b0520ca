"""Rough walls are drawn smooth, and built ones as they are."""

import numpy as np
import shapely
from shapely.affinity import rotate

from booklet.render.drawing.wearing import worn


def jagged(radius):
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False) + 0.1
    radii = radius * (1 + 0.04 * (-1) ** np.arange(40))
    return shapely.Polygon(np.column_stack((np.cos(angles), np.sin(angles))) * radii[:, None])


def test_a_cave_loses_its_teeth_and_keeps_its_floor():
    cave = jagged(4)
    smooth = worn(cave)
    assert smooth.length < 0.92 * cave.length
    assert abs(smooth.area / cave.area - 1) < 0.01


def test_a_built_room_keeps_its_corners_even_off_the_grid():
    room = rotate(shapely.box(0, 0, 3, 3) | shapely.box(1, 3, 2, 4), 30)
    assert worn(room).equals(room)


def test_a_wall_stays_where_a_partition_meets_it():
    cave = jagged(4)
    tooth = shapely.Point(cave.exterior.coords[0])
    assert worn(cave, fixed=tooth).boundary.distance(tooth) < 0.02


def test_a_speck_of_rock_is_left_as_it_is():
    floor = shapely.box(-2, -2, 2, 2) - jagged(0.02)
    assert worn(floor).equals(floor)
