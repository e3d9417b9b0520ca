"""Pictures and maps as pieces. Their height is known at once, but they are drawn only if placed."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import NamedTuple

from booklet.model import figures
from booklet.model.dungeon import Dungeon
from booklet.render.drawing import cipher, legend, maps, tiles, views
from booklet.render.drawing.cover import draw_cover
from booklet.render.drawing.cutaway.room import draw_room
from booklet.render.drawing.cutaway.whole import Cutaway
from booklet.render.drawing.rubbing import draw_rubbing, rubbing_height
from booklet.render.drawing.sketch import Sketch
from booklet.render.drawing.woodcut.cutter import woodcut
from booklet.render.editions.blocks import Document, Map, Picture, Tiles, Woodcut
from booklet.render.editions.phrasing import words
from booklet.render.editions.words import Words
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pieces import Art, Growth, Keep, Piece
from booklet.render.pdf.stationery import (
    draw_emblem,
    draw_grid,
    draw_medallion,
    draw_seal,
    draw_writing_lines,
)
from booklet.render.pdf.text import paragraph

LEAST_STRETCHED_HEIGHT = 40  # of a picture that takes whatever is left of its page
BADGE_SIZE = 62.0  # and a seal's
LARGEST_MEDALLION = 120.0
TALLEST_RUBBING = 0.6  # of a page's height
RUBBING_INK, LOW_RUBBING_INK = 0.14, 0.04  # of the page, at most
SCRAWL_SIZE = 13  # handwriting must be larger than type, to be as clear
CIPHER_WHEEL_SIZE = 250.0
RULER_HEIGHT = 28
LEAST_GRID_SHARE = 0.55  # of a page's height
CUTAWAY_SHARES = (0.5, 0.93)  # of a page's height: the least and the most that it asks for
ROOM_PROPORTION = 0.6  # a room's picture is this much of its width high
MOST_PICTURE_GROWTH = 1.25  # times its usual height
EMBLEMS_ACROSS_A_PAGE = 2.6  # at its largest

SPACE_FOR_LEGEND = 25  # allowed when choosing a map's scale, on which the true height depends
MOST_MAP_GROWTH = 1.35  # times the largest scale, where there is space to spare
FEWEST_ROOMS_ON_A_MAP = 3
SPACE_ABOVE_MAP = 2
SPACE_ABOVE_WOODCUT = 5
MOST_WOODCUT_INK = 0.22  # as a share of the page; much more cockles the paper in an inkjet
WOODCUT_INK_AMONG_TEXT = (0.07, 0.19)  # of the page: for any, and more for all of the page
SPACE_UNDER_TILE = 50  # for its caption and the ruler
TILE_LABEL_SIZE = 20

# The space above each subject of picture, if it has any.
SPACE_ABOVE = {
    "badge": 6,
    "cover": 8,
    "emblem": 8,
    "grid": 4,
    "lines": 4,
    "ruler": 4,
    "cutaway": 10,
    "seal": 3,
    "medallion": 5,
}
STRETCHING_SUBJECTS = {"cover", "emblem", "grid", "lines", "medallion"}


class ScaledMap(NamedTuple):
    """A map with its legend, and the scale that it came to, in points to a square."""

    piece: Piece
    scale: float


class Illustrator:
    """Measures the pictures and maps of one document."""

    def __init__(self, document: Document, layout: Layout) -> None:
        self._document = document
        self._layout = layout
        self._drawables: dict[Hashable, maps.Drawable] = {}

    @property
    def _dungeon(self) -> Dungeon:
        assert self._document.dungeon, "only a document with a dungeon has maps of one"
        return self._document.dungeon

    @cached_property
    def _cutaway(self) -> Cutaway:
        return Cutaway(self._dungeon)

    def picture(self, block: Picture, width: float) -> Piece:
        """The picture, centred in a column of this width."""
        piece = Piece(
            block.height or self._least_height(block, width),
            [Art(partial(self._draw_picture, block), width)],
            space_before=SPACE_ABOVE.get(block.subject, 0),
            stretches=block.subject in STRETCHING_SUBJECTS,
        )
        if block.subject == "cutaway":
            most = self._cutaway.height_at(width, self._layout.text_height)
            piece.growth = self._growth(width, most, lambda height: replace(piece, height=height))
        return piece

    def _growth(self, width: float, most: float, refit: Callable[[float], Piece]) -> Growth | None:
        return Growth(most, refit) if width == self._layout.text_width else None

    def fitted(self, block: Picture | Woodcut | Map, width: float, height: float) -> Piece:
        """As large as looks well in this space."""
        match block:
            case Woodcut():
                return self.figure(block.figure, width, min(height, block.height))
            case Map():
                return self._map_within(block, width, None, height)
            case Picture():
                height = min(height, self._least_height(block, width) * MOST_PICTURE_GROWTH)
                return replace(self.picture(block, width), height=height)

    def figure(self, figure: figures.Figure, width: float, height: float) -> Piece:
        """A woodcut of at most this size, which leaves some of the page's ink for its text."""
        layout = self._layout
        tallest = width * figure.height / figures.WIDTH
        height = min(height, tallest)
        share = width * height / (layout.text_width * layout.text_height)
        for_any, for_all = WOODCUT_INK_AMONG_TEXT
        ink = min(for_any + for_all * share, MOST_WOODCUT_INK)
        most_ink = ink * layout.page_width * layout.page_height
        draw = partial(woodcut, figure, low_ink=not layout.full_ink, most_ink=most_ink)
        growth = self._growth(width, tallest, partial(self.figure, figure, width))
        return Piece(height, [Art(draw, width)], space_before=SPACE_ABOVE_WOODCUT, growth=growth)

    def woodcut(self, block: Woodcut, width: float, ink: float = MOST_WOODCUT_INK) -> Piece:
        """The figure, centred in a column of this width. `ink` is a share of the page."""
        layout = self._layout
        most_ink = ink * layout.page_width * layout.page_height
        low_ink = not layout.map_style.hatched
        draw = partial(woodcut, block.figure, low_ink=low_ink, most_ink=most_ink)
        return Piece(
            block.height,
            [Art(draw, width)],
            space_before=SPACE_ABOVE_WOODCUT,
            stretches=block.stretches,
        )

    def _least_height(self, block: Picture, width: float) -> float:
        match block.subject:
            case "grid":
                return LEAST_GRID_SHARE * self._layout.text_height
            case "lines" | "emblem":
                return LEAST_STRETCHED_HEIGHT
            case "cover":
                return width / 2
            case "badge" | "seal" | "medallion":
                return BADGE_SIZE
            case "cipher":
                return rubbing_height(block.name, width, TALLEST_RUBBING * self._layout.text_height)
            case "cipher-key":
                return min(CIPHER_WHEEL_SIZE, width)
            case "ruler":
                return RULER_HEIGHT
            case "cutaway":
                least, most = (it * self._layout.text_height for it in CUTAWAY_SHARES)
                return self._cutaway.clear_height(width, least, most)
            case "room":
                return ROOM_PROPORTION * width

    def _draw_picture(self, block: Picture, width: float, height: float) -> Sketch:
        style = self._layout.map_style
        name, seed = block.name, block.seed
        match block.subject:
            case "grid":
                return draw_grid(width, height)
            case "lines":
                return draw_writing_lines(width, height)
            case "emblem":
                return draw_emblem(name, min(height, width / EMBLEMS_ACROSS_A_PAGE))
            case "cover":
                return draw_cover(seed, name, block.aesthetic, width, height, style.hatched)
            case "badge":
                return draw_emblem(name, height)
            case "seal":
                return draw_seal(name, height, self._layout.full_ink)
            case "medallion":
                return draw_medallion(name, min(height, LARGEST_MEDALLION))
            case "cipher":
                share = RUBBING_INK if self._layout.full_ink else LOW_RUBBING_INK
                most_ink = share * self._layout.page_width * self._layout.page_height
                return draw_rubbing(name, seed, width, height, most_ink)
            case "cipher-key":
                return cipher.draw_wheel(seed, height)
            case "ruler":
                return tiles.draw_ruler()
            case "cutaway":
                return self._cutaway.draw(width, height, style)
            case "room":
                return draw_room(self._dungeon, block.room, block.occupants, width, height, style)

    def map(
        self, block: Map, width: float, largest_scale: float, rooms: frozenset[int] | None
    ) -> ScaledMap:
        """The map of these rooms, or of all, as large as fits the width and the page."""
        layout = self._layout
        drawable = self._drawable(block, rooms)
        style = layout.map_style
        if block.scrawls:
            style = replace(style, hatched=False, label_size=SCRAWL_SIZE)
        squares_across, squares_down = drawable.extent
        tallest = layout.map.tallest * (layout.text_height - SPACE_FOR_LEGEND)
        fitting = min(width / squares_across, tallest / squares_down)
        scale = min(largest_scale, fitting)
        explained = self._explained(block, drawable)
        map_legend = legend.Legend(words["legend"], explained, width, scale, style.label_size)

        def draw(given_width: float, given_height: float) -> Sketch:
            sketch = Sketch(given_width, given_height)
            drawn = drawable.draw(scale, style)
            sketch.paste(drawn, (given_width - drawn.width) / 2, map_legend.height)
            sketch.paste(map_legend.draw(style.hatched), 0, 0)
            return sketch

        height = squares_down * scale + map_legend.height
        most = squares_down * min(fitting, MOST_MAP_GROWTH * layout.map.largest) + map_legend.height
        growth = self._growth(width, most, partial(self._map_within, block, width, rooms))
        piece = Piece(height, [Art(draw, width)], space_before=SPACE_ABOVE_MAP, growth=growth)
        return ScaledMap(piece, scale)

    def extent(self, block: Map) -> tuple[float, float]:
        """A whole map's squares, across and down."""
        return self._drawable(block, None).extent

    def shared_legend(self, block: Map, width: float, scale: float) -> Piece:
        """The legend of every level, apart from any map."""
        style = self._layout.map_style
        explained = self._explained(replace(block, legend="shared"), self._drawable(block, None))
        shared = legend.Legend(words["legend"], explained, width, scale, style.label_size)
        return Piece(shared.height, [Art(lambda *_: shared.draw(style.hatched), width)])

    def _map_within(
        self, block: Map, width: float, rooms: frozenset[int] | None, height: float
    ) -> Piece:
        """A legend is no taller at a smaller scale, so taking the excess off the map is enough."""
        piece, scale = self.map(block, width, MOST_MAP_GROWTH * self._layout.map.largest, rooms)
        if piece.height <= height:
            return piece
        _, squares_down = self._drawable(block, rooms).extent
        return self.map(block, width, scale - (piece.height - height) / squares_down, rooms).piece

    def _drawable(self, block: Map, rooms: frozenset[int] | None) -> maps.Drawable:
        """It is the same at every scale and width, of which a level is tried at several."""
        if not self._dungeon.level[block.level].plan:
            rooms = None  # only a floor plan can be shown in part
        elif rooms and len(rooms) < FEWEST_ROOMS_ON_A_MAP:
            rooms = self._with_neighbours(rooms, block.level)
        key = repr(block), rooms
        if key not in self._drawables:
            self._drawables[key] = maps.of_level(
                self._dungeon, block.level, block.for_players, rooms, block.names, block.scrawls
            )
        return self._drawables[key]

    def _with_neighbours(self, rooms: frozenset[int], level: int) -> frozenset[int] | None:
        """So that a part of a map shows where its rooms are. None, if they have no neighbours."""
        on_level = {room.number for room in self._dungeon.rooms_on(level)}
        ends = [{link.source, link.target} for link in self._dungeon.links]
        near = rooms.union(*(pair for pair in ends if pair & rooms and pair <= on_level))
        return near if near > rooms else None

    def _explained(self, block: Map, drawable: maps.Drawable) -> set[str]:
        """The symbols in the legend under this map."""
        if block.legend == "own":
            return drawable.symbols
        symbols: set[str] = set()
        if block.legend == "shared":
            for level in self._dungeon.levels:
                whole_level = Map(level.number, for_players=block.for_players)
                symbols |= self._drawable(whole_level, None).symbols
        return symbols

    def tiles(self, block: Tiles, width: float) -> list[Piece]:
        """A page for each tile of a battle map: the tile, its caption and a ruler."""
        dungeon, layout = self._dungeon, self._layout
        plan = dungeon.level[block.level].plan
        assert plan, "only a level with a floor plan has a battle map"
        rooms = dungeon.hidden_rooms(block.level) if block.hidden else None
        view = views.players_view(dungeon, plan, rooms)
        drawable = maps.of_view(view)
        style = replace(layout.map_style, label_size=TILE_LABEL_SIZE)
        draw_whole_map = cache(partial(drawable.draw, tiles.INCH, style))

        def draw(tile: tiles.Tile, _width: float, _height: float) -> Sketch:
            return tiles.draw_tile(draw_whole_map(), drawable.corner, tile)

        height = layout.text_height - SPACE_UNDER_TILE
        pieces = []
        for tile in tiles.tiles(view, width, height):
            pieces.append(Piece(height, [Art(partial(draw, tile), width)]))
            pieces += self._under_tile(block, tile.row, tile.column, width)
        return pieces

    def _under_tile(self, block: Tiles, row: int, column: int, width: float) -> list[Piece]:
        handout_words = Words("handouts")
        caption = handout_words(
            "tile", level=block.level, hidden=block.hidden, row=row, column=column
        )
        pieces = paragraph(caption, self._layout.styles["small"], width, self._layout)
        pieces.append(self.picture(Picture("ruler"), width))
        for piece in pieces:
            piece.keep = Keep.SAME_COLUMN
        return pieces
