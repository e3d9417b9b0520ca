"""Lopsided caverns off the grid, joined by winding throats. There is no straight line in it."""

from itertools import cycle

import shapely

from booklet.dice import Dice
from booklet.generate.floorplan import caverns, rough, throats
from booklet.generate.floorplan.brief import Brief, Walls
from booklet.generate.floorplan.hollow import Hollow
from booklet.generate.floorplan.order import building_order
from booklet.model.plan import Outline, Tier

MOST_FAILURES = 60
SLACK_A_FAILURE, MOST_SLACK = 0.4, 4  # squares by which throats may be longer
SMALL_LEVEL = 8  # rooms; such a map prints in a band, and a bigger one takes more of the page
SMALL_ASPECT, LARGE_ASPECT = 1.9, 1.4
LEDGE_HEIGHT = 5  # feet


def build(brief: Brief, dice: Dice) -> Walls | None:
    """None if no way is found to lay out the level's loops."""
    hollow = _hollow_out(brief, dice)
    if hollow is None:
        return None
    outlines = {room: rough.as_outline(hollow.floors[room]) for room in brief.footprints}
    walls = Walls(outlines, [throats.as_passage(throat) for throat in hollow.throats])
    for room in brief.footprints:
        _add_features(walls, room, hollow)
    return walls


def _add_features(walls: Walls, room: int, hollow: Hollow) -> None:
    """Move what is in a cavern to where the cavern lies, and tell the key of it."""
    cavern = hollow.caverns[room]
    middle = hollow.middles[room]

    def moved(shape: shapely.Polygon) -> Outline:
        return rough.as_outline(rough.mended(rough.ring_of(shape)[:-1] + middle))

    walls.sizes[room] = cavern.size
    walls.fixtures[room] = []
    for prop in cavern.fixtures:
        (at,) = rough.as_points((middle + prop.at)[None])
        walls.fixtures[room].append(prop.edited(at=at))
        if prop.symbol == "rock-pool":
            walls.remarks[room] = ["cave-pool"]
    if cavern.column:
        walls.holes[room] = (moved(cavern.column),)
    if cavern.ledge:
        walls.tiers[room] = (Tier(outline=moved(cavern.ledge), elevation=LEDGE_HEIGHT),)
        walls.furnished[room] = moved(rough.tidied(cavern.floor.difference(cavern.ledge)))
        walls.remarks[room] = ["cave-ledge"]


def _hollow_out(brief: Brief, dice: Dice) -> Hollow | None:
    # Features are taken in turn, or the key would tell of a pool in room after room.
    features = cycle(dice.stream("features").shuffled(caverns.FEATURES))
    traced = {}
    for room, footprint in brief.footprints.items():
        traced[room] = caverns.trace(footprint, next(features), dice.stream("cavern", room))
    has_door = {}
    for link in brief.draft.links:
        if (link.source, link.target) in brief.pairs:
            has_door[link.source, link.target] = link.secret or link.kind != "passage"

    first = brief.entrance or brief.arrival
    steps = building_order([first], brief.pairs)
    aspect = SMALL_ASPECT if len(traced) <= SMALL_LEVEL else LARGE_ASPECT
    hollow = Hollow(traced, has_door, aspect, dice.stream("walls"))
    hollow.start(first, is_entrance=brief.entrance is not None)
    placed = 0
    failures = dict.fromkeys(range(len(steps)), 0)
    while placed < len(steps):
        if hollow.place(steps[placed]):
            placed += 1
            continue
        failures[placed] += 1
        if sum(failures.values()) > MOST_FAILURES:
            return None
        hollow.slack = min(SLACK_A_FAILURE * failures[placed], MOST_SLACK)
        # The oftener a cavern has failed, the further back the trouble is likely to lie.
        for _ in range(min(failures[placed], placed)):
            placed -= 1
            hollow.take_back(steps[placed].room)
    return hollow
