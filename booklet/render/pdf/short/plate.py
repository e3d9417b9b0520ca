"""The middle of a one-page dungeon: its title and all its maps, at one scale, in a frame."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import NamedTuple

from booklet.dice import Dice
from booklet.render.drawing import borders
from booklet.render.editions.blocks import Block, Document, Map
from booklet.render.pdf.flow import Placed
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import Measurer
from booklet.render.pdf.pictures import Illustrator
from booklet.render.pdf.pieces import Art, Piece, Rectangle, stacked_height
from booklet.render.pdf.short.fitting import captioned, stacked
from booklet.render.pdf.titling import title_pieces

BORDER = 7.0  # the depth of the frame
PADDING = 11.0  # from the frame's outer edge to what it holds
RULE = 0.5
TITLE_HEIGHT = 38.0  # at most
LEAST_PICTURE_HEIGHT = 130.0
GAP = 4.0  # between maps, and round the rule under the title
CAPTION_LINES = 2  # are allowed for under each map
MOST_LEVELS_REARRANGED = 8  # the ways to break more into rows are too many to try


class Arrangement(NamedTuple):
    """Levels in order, along rows or else down columns."""

    scale: float
    lines: list[range]  # indexes of the levels in each row or column
    in_rows: bool


class Plate:
    """Is measured when it is made, so that several sizes can be compared."""

    def __init__(
        self, document: Document, layout: Layout, illustrator: Illustrator, span: int, height: float
    ) -> None:
        dungeon = document.dungeon
        assert dungeon, "only a dungeon has maps"
        self._ornament = Dice(dungeon.seed, "plate").choice(borders.OF_TONE[dungeon.tone])
        self.span = span  # in columns
        self.width = span * (layout.column_width + layout.gutter) - layout.gutter
        self.height = height
        self._layout = layout
        self._illustrator = illustrator
        self._measurer = Measurer(layout, illustrator)
        self._captions: list[Block] = [entry.parts[0] for entry in document.maps]
        self._maps = [it for entry in document.maps for it in entry.parts if isinstance(it, Map)]
        self._extents = [illustrator.extent(block) for block in self._maps]

        self._inner_width = self.width - 2 * PADDING
        self._title = title_pieces(
            document.title, dungeon.tone, self._inner_width, TITLE_HEIGHT, layout.fonts
        )
        self._title += self._measurer.measure(document.sections[0].head, self._inner_width)
        self._maps_top = PADDING + stacked_height(self._title) + 2 * GAP
        tallest_legend = self._legend(layout.map.largest).height
        self._maps_height = height - self._maps_top - tallest_legend - PADDING
        self._caption_height = CAPTION_LINES * layout.styles["caption"].leading
        self._arrangement = max(self._arrangements(), key=lambda each: each.scale)
        self.scale = min(self._arrangement.scale, layout.map.largest)

        # Maps that are wide and low, as a gauntlet's track is, leave space for a picture.
        spare = self._maps_height - self._least_maps_height()
        self.picture = None
        if spare >= LEAST_PICTURE_HEIGHT and document.illustrations:
            self.picture = document.illustrations[0]
            self._maps_height -= spare

    def placed(self) -> Iterator[Placed]:
        """From the plate's own top left corner."""
        frame = Art(partial(borders.draw_frame, self._ornament, BORDER), self.width)
        rule = Rectangle(PADDING, self._maps_top - GAP, self._inner_width, RULE)
        yield Placed(0, 0, Piece(self.height, [frame, rule]))
        yield from stacked(self._title, PADDING, PADDING)
        for index, x, y, width, height in self._cells():
            yield from self._level(index, PADDING + x, self._maps_top + y, width, height)
        legend = self._legend(self.scale)
        top = self._maps_top + self._maps_height
        foot = self.height - PADDING
        if self.picture:
            yield Placed(PADDING, top, legend)
            top += legend.height + GAP
            pieces = captioned(
                self.picture, self._illustrator, self._layout, self._inner_width, foot - top
            )
            yield from stacked(pieces, PADDING, top)
        else:
            yield Placed(PADDING, foot - legend.height, legend)

    def _legend(self, scale: float) -> Piece:
        return self._illustrator.shared_legend(self._maps[0], self._inner_width, scale)

    def _least_maps_height(self) -> float:
        _, lines, in_rows = self._arrangement
        heights = [
            [self._extents[index][1] * self.scale + self._caption_height for index in line]
            for line in lines
        ]
        return sum(map(max, heights)) if in_rows else max(map(sum, heights))

    def _arrangements(self) -> Iterator[Arrangement]:
        count = len(self._maps)
        for breaks in _ways_to_break(count):
            lines = [range(start, stop) for start, stop in pairwise((0, *breaks, count))]
            for in_rows in (True, False):
                yield Arrangement(self._largest_scale(lines, in_rows), lines, in_rows)

    def _axes(self, in_rows: bool) -> tuple["_Axis", "_Axis"]:
        """The one that a line of maps runs along, and the other."""
        across = _Axis(self._inner_width, GAP, [wide for wide, _ in self._extents])
        down = _Axis(self._maps_height, self._caption_height, [high for _, high in self._extents])
        return (across, down) if in_rows else (down, across)

    def _largest_scale(self, lines: list[range], in_rows: bool) -> float:
        along, athwart = self._axes(in_rows)
        scales = [along.scale_for(along.of(line)) for line in lines]
        scales.append(athwart.scale_for([max(athwart.of(line)) for line in lines]))
        return min(scales)

    def _cells(self) -> Iterator[tuple[int, float, float, float, float]]:
        """Each level's index, and the left, top, width and height of its share of the space."""
        _, lines, in_rows = self._arrangement
        along, athwart = self._axes(in_rows)
        bands = athwart.shares([max(athwart.of(line)) for line in lines], self.scale)
        for line, (edge, breadth) in zip(lines, bands, strict=True):
            shares = along.shares(along.of(line), self.scale)
            for index, (start, length) in zip(line, shares, strict=True):
                if in_rows:
                    yield index, start, edge, length, breadth
                else:
                    yield index, edge, start, breadth, length

    def _level(self, index: int, x: float, y: float, width: float, height: float) -> list[Placed]:
        """A map and its caption, in the middle of their cell."""
        drawn = self._illustrator.map(self._maps[index], width, self.scale, None).piece
        pieces = [drawn, *self._measurer.measure([self._captions[index]], width)]
        return list(stacked(pieces, x, y + (height - stacked_height(pieces)) / 2))


class _Axis(NamedTuple):
    """Across or down the space for maps."""

    length: float
    extra: float  # that each map takes, whatever its scale
    squares: list[float]  # of each level

    def of(self, line: range) -> list[float]:
        return [self.squares[index] for index in line]

    def scale_for(self, squares: Sequence[float]) -> float:
        return (self.length - self.extra * len(squares)) / sum(squares)

    def shares(self, squares: Sequence[float], scale: float) -> Iterator[tuple[float, float]]:
        """The start and the length of each map's part, with what is spare divided evenly."""
        spare = (self.length - scale * sum(squares)) / len(squares)
        start = 0.0
        for count in squares:
            yield start, count * scale + spare
            start += count * scale + spare


def _ways_to_break(count: int) -> Iterator[tuple[int, ...]]:
    """The places at which a new line of maps may start."""
    for how_many in range(count):
        if count <= MOST_LEVELS_REARRANGED:
            yield from combinations(range(1, count), how_many)
        else:
            yield tuple(range(how_many + 1, count, how_many + 1))
