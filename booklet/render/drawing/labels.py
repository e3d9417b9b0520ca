"""Where a map's words go: on clear floor if there is any, or else in the rock beside their room."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from booklet.model.floor import Floor
from booklet.model.plan import CELL_FRONTS, Chamber, PlacedProp, Point, Tier, unit_step
from booklet.model.shapes import prop_area
from booklet.model.symbols import Points
from booklet.render.drawing import doors
from booklet.render.drawing.sketch import Label
from booklet.render.drawing.views import View
from booklet.render.drawing.walls import Bridge, Masonry
from booklet.render.fonts import Face, Fonts

ARROWS = {"up": "↑", "down": "↓"}
WRITTEN_ON = ("water", "patch")  # the looks of terrain on which words can be read
TEXT_HEIGHT = 0.8  # ems
LARGEST_NUMBER = 1.7  # times the size of other labels
SQUEEZED_NOTE = 0.72  # likewise, in a room that has no space for more
SMALLEST_TYPE = 7.5  # points
SIDEWAYS_COST = 2.5  # a label would rather stand over or under its place than beside it

# In squares.
WALL_CLEARANCE = 0.3  # both sides of a label together
TIER_INSET = 0.09
NUMBER_SIZE = 1.15
NUMBER_RISE = 0.5  # from the middle of a room, to leave space for a note
FURTHEST_SIGN = 2.2  # from the middle of its stairs
NOTE_DROP = 1.3  # below the number
DISTANCES_FROM_WALL = (0.3, 0.8)  # for a label in the rock
SMALLEST_LABELLED_DECK = 2  # of area

SHARES_ALONG_WALL = (0.5, 0.25, 0.75, 0, 1)


def clear_floors(view: View, masonry: Masonry) -> dict[int, Floor]:
    """Each room's floor, less its props and every line or symbol that reaches into it."""
    floors = {}
    for chamber in view.chambers:
        floor = floors[chamber.room] = Floor(chamber.outline, chamber.holes)
        for prop in chamber.props:
            floor.take(prop.at, prop.footprint)
            if prop.symbol in CELL_FRONTS:  # the walls between cells are too thin for the grid
                dx, dy = unit_step(prop.turn)
                floor.take((prop.at[0] + dx, prop.at[1] + dy), (prop.size[0], prop.size[0]))
        for shape in masonry.overhead[chamber.room]:
            floor.take_shape(shape)
        for tier in chamber.tiers:
            floor.take_shape(shapely.LinearRing(tier.outline))
            if tier.steps:
                floor.take(tier.steps.at, (1, 1))
        for terrain in view.terrain:
            floor.take_shape(terrain.edge if terrain.look in WRITTEN_ON else terrain.area)
    for passage in view.passages:
        with_steps = doors.steps(passage, view.chamber)
        for doorway in passage.doors:
            if doorway.room is None or doorway.room not in floors:
                continue
            if doorway in with_steps:
                floors[doorway.room].keep_door_clear(doorway)
            elif doors.stands_in_wall(doorway, passage):
                floors[doorway.room].keep_door_clear(doorway, inset=0)
    return floors


def _places_around(box: Sequence[float], half: Points) -> Iterator[tuple[float, float]]:
    """Centres outside the box, for a label of half this width and height."""
    left, bottom, width, height = box
    for away in DISTANCES_FROM_WALL:
        for share in SHARES_ALONG_WALL:
            yield left + width * share, bottom - half[1] - away
            yield left + width * share, bottom + height + half[1] + away
            yield left - half[0] - away, bottom + height * share
            yield left + width + half[0] + away, bottom + height * share


def _face_for(note: str, face: Face, fonts: Fonts) -> Face:
    """This face, unless the note has letters that only a fallback can set. A label has one."""
    needed = [each for _, each in fonts.with_fallbacks(note, face)]
    return max(needed, key=[face, "body", "extra"].index)


@dataclass
class LabelPlacer:
    """Collects a map's labels. Their places are in squares, and their sizes in points."""

    scale: float  # points to a square
    size: float
    fonts: Fonts
    frame: tuple[float, float, float, float]  # left, bottom, right, top
    built: BaseGeometry  # all the floor
    labels: list[Label] = field(default_factory=list)
    in_rock: list[BaseGeometry] = field(default_factory=list)  # spaces to leave unhatched

    def extent(self, label: Label) -> Points:
        """The width and height that a label needs, in squares."""
        ems: Points = np.array((self.fonts[label.face].widths[label.text], TEXT_HEIGHT))
        return ems * label.size / self.scale + WALL_CLEARANCE

    def _put_on_floor(self, floor: Floor, label: Label, within: float = np.inf) -> Label | None:
        """Set the label on the clear floor nearest to where it is, if there is any."""
        extent = self.extent(label)
        places = floor.places(extent.tolist())
        places = places[np.hypot(*(places - (label.x, label.y)).T) <= within]
        if not len(places):
            return None
        distances = np.square(places - (label.x, label.y)) @ (SIDEWAYS_COST, 1)
        x, y = places[distances.argmin()]
        floor.take((x, y), (extent - WALL_CLEARANCE / 2).tolist())
        self.labels.append(label._replace(x=x, y=y))
        return self.labels[-1]

    def _put_on_bare_floor(self, floor: Floor, label: Label, view: View) -> Label | None:
        """As `_put_on_floor`, but clear of terrain. None if the map has no terrain."""
        if not view.terrain:
            return None
        bare = copy.deepcopy(floor)
        for terrain in view.terrain:
            bare.take_shape(terrain.area)
        placed = self._put_on_floor(bare, label)
        if placed:
            floor.take((placed.x, placed.y), (self.extent(placed) - WALL_CLEARANCE / 2).tolist())
        return placed

    def _is_bare_rock(self, space: BaseGeometry) -> bool:
        if not shapely.box(*self.frame).covers(space):
            return False
        return not any(space.intersects(taken) for taken in (self.built, *self.in_rock))

    def _put_beside(self, box: Sequence[float], label: Label) -> bool:
        """Set the label in the rock round a box, nearest to where it is, if there is space."""
        half = self.extent(label) / 2
        places = list(_places_around(box, half))
        places.sort(key=lambda place: abs(place[0] - label.x) + abs(place[1] - label.y))
        for x, y in places:
            space = shapely.box(x - half[0], y - half[1], x + half[0], y + half[1])
            if self._is_bare_rock(space):
                self.in_rock.append(space)
                self.labels.append(label._replace(x=x, y=y))
                return True
        return False

    def _put_number(self, chamber: Chamber, floor: Floor, view: View) -> Label | None:
        """The room's number, large if it fits. Returns it only if it went on the floor."""
        x, y = chamber.middle or floor.centre
        if view.notes.get(chamber.room):
            y += NUMBER_RISE
        small = Label(view.names[chamber.room], x, y, self.size, "bold", chamber.room)
        large_size = max(self.size, min(NUMBER_SIZE * self.scale, LARGEST_NUMBER * self.size))
        large = small._replace(size=large_size)
        placed = self._put_on_bare_floor(floor, large, view)
        placed = placed or self._put_on_floor(floor, large) or self._put_on_floor(floor, small)
        if not placed and not self._put_beside(chamber.box, small):
            self.labels.append(small)  # better over a prop than missing
        return placed

    def _sign(self, prop: PlacedProp, view: View) -> Label:
        """An arrow for stairs and the like. A map with numbers also says where they lead."""
        arrow = Label(ARROWS[prop.leads], *prop.at, self.size, "body")
        if prop.to and prop.to in view.names:
            return arrow._replace(text=arrow.text + view.names[prop.to], room=prop.to)
        if view.names and prop.leads == "up":
            return arrow._replace(text=arrow.text + "out")
        return arrow

    def _put_sign(self, prop: PlacedProp, chamber: Chamber, floor: Floor, view: View) -> None:
        """Hard by its stairs, even if that is in the rock. Failing that, wherever it fits."""
        sign = self._sign(prop, view)
        if self._put_on_floor(floor, sign, within=FURTHEST_SIGN):
            return
        (x, y), (width, height) = prop.at, prop.footprint
        if self._put_beside((x - width / 2, y - height / 2, width, height), sign):
            return
        if not self._put_on_floor(floor, sign):
            self._put_beside(chamber.box, sign)

    def _elevation(self, feet: int, at: Point) -> Label:
        return Label(f"{feet:+} ft".replace("-", "–"), *at, self.size, "body")

    def _shortened(self, elevation: Label) -> Label:
        return elevation._replace(text=elevation.text.replace(" ft", "′"))

    def label_bridges(self, bridges: list[Bridge]) -> None:
        """One that is not at the level's ordinary height says so on its deck."""
        for bridge in bridges:
            if bridge.elevation and bridge.deck.area >= SMALLEST_LABELLED_DECK:
                middle = bridge.deck.point_on_surface()
                label = self._elevation(bridge.elevation, (middle.x, middle.y))
                self.labels.append(self._shortened(label))

    def _put_tier_elevation(self, tier: Tier, chamber: Chamber, floor: Floor) -> None:
        """On its tier if it fits, or else in the rock behind. Elsewhere it would mislead."""
        area = shapely.Polygon(tier.outline)
        middle = area.centroid if area.contains(area.centroid) else area.point_on_surface()
        label = self._elevation(tier.elevation, (middle.x, middle.y))
        on_tier = copy.deepcopy(floor)
        on_tier.take_shape(shapely.Polygon(chamber.outline).difference(area))
        clear: BaseGeometry = area.buffer(-TIER_INSET)
        for prop in chamber.props:
            clear -= prop_area(prop)
        if tier.steps:
            clear -= shapely.Point(tier.steps.at).buffer(0.5, cap_style="square")
        for wording in (label, self._shortened(label)):
            placed = self._put_on_floor(on_tier, wording) or self._put_within(clear, wording)
            if placed:
                floor.take((placed.x, placed.y), self.extent(placed).tolist())
                return
        left, bottom, right, top = area.bounds
        self._put_beside((left, bottom, right - left, top - bottom), label)

    def _put_within(self, area: BaseGeometry, label: Label) -> Label | None:
        """Set the label just where it is, with no margin, if the area holds it."""
        wide, high = (self.extent(label) - WALL_CLEARANCE) / 2
        space = shapely.box(label.x - wide, label.y - high, label.x + wide, label.y + high)
        if not area.covers(space):
            return None
        self.labels.append(label)
        return label

    def label_room(self, chamber: Chamber, floor: Floor, view: View) -> None:
        """Place the room's number, its elevations, the signs on its stairs and its note."""
        for tier in chamber.tiers:
            self._put_tier_elevation(tier, chamber, floor)
            # A number in a sunken floor would seem to be that of another room.
            area = shapely.Polygon(tier.outline)
            if area.area < shapely.Polygon(chamber.outline).area / 2:
                floor.take_shape(area)

        x, y = chamber.middle or floor.centre
        if view.names:
            number = self._put_number(chamber, floor, view)
            if number:
                x, y = number.x, number.y

        for prop in chamber.props:
            if prop.leads:
                self._put_sign(prop, chamber, floor, view)

        if chamber.elevation:
            elevation = self._elevation(chamber.elevation, (x, y - NOTE_DROP))
            if not self._put_on_floor(floor, elevation):
                self._put_beside(chamber.box, elevation)

        note = view.notes.get(chamber.room)
        if not note:
            return
        # The only notes on a map without numbers are an explorer's.
        face = _face_for(note, "italic" if view.names else "hand", self.fonts)
        smaller = min(self.size, max(SMALLEST_TYPE, SQUEEZED_NOTE * self.size))
        for size in (self.size, smaller):
            if self._put_on_floor(floor, Label(note, x, y - NOTE_DROP, size, face)):
                return
        if view.names:  # out in the rock, it must say which room it is for
            note = f"{view.names[chamber.room]} {note}"
        self._put_beside(chamber.box, Label(note, x, y, self.size, face))

    def label_loose_ends(self, view: View) -> None:
        """A corridor to a room that is not on this part of the map says where it goes."""
        if not view.names:
            return
        for passage in view.passages:
            for doorway in passage.doors:
                room = doorway.room
                if room is None or room in view.chamber:
                    continue
                x, y = doorway.at
                high, wide = np.abs(unit_step(doorway.facing)) * doorway.width
                mouth = (x - wide / 2, y - high / 2, wide, high)
                text = f"to {view.names[room]}"
                self._put_beside(mouth, Label(text, *doorway.ahead(-1), self.size, "italic", room))
