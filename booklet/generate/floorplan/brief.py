"""What a style of building is asked for, and what it gives back."""

from dataclasses import dataclass, field

from shapely.geometry.base import BaseGeometry

from booklet.generate.draft import Draft, DraftLink
from booklet.generate.floorplan.sizes import Footprint
from booklet.model.base import Shape
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.plan import Outline, Passage, PlacedProp, Tier


@dataclass(frozen=True)
class Brief:
    """One level's stocked rooms. The levels before it in `draft.level` have their plans already."""

    draft: Draft  # only to be read, since a level may be built several times
    level: int
    footprints: dict[int, Footprint]  # about the floor that each room needs
    pairs: list[tuple[int, int]]  # the rooms that need a door or a corridor between them
    entrance: int | None  # the room with the way in from outside, if it is on this level
    extra_area: dict[int, int] = field(default_factory=dict)  # for rooms whose props did not fit

    def link(self, one: int, other: int) -> DraftLink:
        """The link of one of the `pairs`, whichever way it runs."""
        links = (link for link in self.draft.links if link.kind in ON_THE_LEVEL)
        return next(link for link in links if {link.source, link.target} == {one, other})

    @property
    def arrival(self) -> int:
        """The room where the main way into the level comes out."""
        return self.draft.level[self.level].arrival

    @property
    def heart(self) -> int:
        """The room that the level is built round: its prize, or else the farthest in."""
        return self.draft.heart_of(self.level)


@dataclass(frozen=True)
class Walls:
    """A level with nothing in it yet."""

    outlines: dict[int, Outline]
    passages: list[Passage]
    holes: dict[int, tuple[Outline, ...]] = field(default_factory=dict)
    # By room, the ids of phrases that tell the key of what the walls show, such as a row of cells.
    remarks: dict[int, list[str]] = field(default_factory=dict)
    shell: Outline | None = None  # the outer face, if the building stands free
    shapes: dict[int, Shape] = field(default_factory=dict)  # of the rooms that were reshaped
    # By room, props that are part of the building, such as columns. Others keep clear of them.
    fixtures: dict[int, list[PlacedProp]] = field(default_factory=dict)
    kept_clear: dict[int, BaseGeometry] = field(default_factory=dict)  # of props, such as cells
    tiers: dict[int, tuple[Tier, ...]] = field(default_factory=dict)
    # By room, the part in which its own props stand, if that is not all of it.
    furnished: dict[int, Outline] = field(default_factory=dict)
    # By room, its size in squares, if the box round its outline would mislead.
    sizes: dict[int, tuple[int, int]] = field(default_factory=dict)
