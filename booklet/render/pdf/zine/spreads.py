"""The ways to set a level's key so that every room is on a spread that shows it on a map.

The heading goes first, then the whole map, then the rooms. After every page turn another map goes
up, of the rooms that are still to come. Each way has its maps at another scale.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile

from booklet.render.pdf.flow import Flow
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.measuring import MeasuredSection
from booklet.render.pdf.pictures import MOST_MAP_GROWTH, ScaledMap
from booklet.render.pdf.pieces import Keep, Piece, stacked_height
from booklet.render.pdf.zine import costs
from booklet.render.pdf.zine.costs import Way

SQUEEZED_SCALES = (0.9, 0.8)  # of the smallest; a last resort, to save a sheet or a second map
LEAST_TEXT_UNDER_HEADING = 110.0  # if the map is on the facing page
SPACE_UNDER_COLUMN_MAP = 8
LOST_AT_A_BREAK = 60.0  # since paragraphs are kept whole

# The whole map is repeated, in place of a part, if it is nearly as short and nearly as large.
WHOLE_MAP_MOST_HEIGHT = 1.15  # of the part's height
WHOLE_MAP_LEAST_SCALE = 0.9  # of the part's scale

# Takes a width, the largest scale wanted, and the rooms to show (None for all).
MapMaker = Callable[[float, float, frozenset[int] | None], ScaledMap]


def of_level(start: Flow, measured: MeasuredSection, make_map: MapMaker) -> Iterator[Way]:
    """There is always one if the page is empty. The given flow is unchanged."""
    for scale, cost in _scales_to_try(start.layout, make_map):
        for whole_entries in (True, False):
            flow = replace(start.fork(), whole_entries=whole_entries)
            trial = _Trial(flow, measured.body, make_map, scale)
            if not trial.set(measured.head):
                continue
            splits = costs.of_split_rooms(flow.pages, len(start.pages) - 1)
            yield Way(flow, cost + trial.cost + splits)
            if len(flow.pages) == len(start.pages):
                break


def _scales_to_try(layout: Layout, make_map: MapMaker) -> Iterator[tuple[float, float]]:
    """Each with its cost. A map that the page itself makes small costs nothing for that."""
    sizes = layout.map
    fitting = make_map(layout.text_width, sizes.largest, None).scale
    yield sizes.largest, 0
    middle = (sizes.largest + sizes.smallest) / 2
    squeezed = [share * sizes.smallest for share in SQUEEZED_SCALES]
    for scale in (middle, sizes.smallest, *squeezed):
        if scale < fitting:
            squeeze = max(min(sizes.smallest, fitting) - scale, 0)
            yield scale, costs.SMALLER_MAP * (fitting - scale) + costs.SQUEEZED_MAP * squeeze


class _Trial:
    """One way of setting a level: from the end of this flow, with maps of about this scale."""

    def __init__(self, flow: Flow, body: list[Piece], make_map: MapMaker, scale: float) -> None:
        self.cost = 0.0
        self._flow = flow
        self._layout = flow.layout
        self._body = body
        self._make_map = make_map
        self._scale = scale
        self._starts_mid_page = bool(flow.page.placed)

    def set(self, head: list[Piece]) -> bool:
        """Returns False, and gives up, if too little of the level would be with its heading."""
        if not self._starts_mid_page:
            self._flow.add_all(head)
        elif self._flow.add_band(head) < len(head):
            return False
        first_spread = self._flow.spread

        waiting = self._add_map(self._body, None)
        if waiting is None:
            waiting = self._add_text_then_map()
        return waiting is not None and self._add_rooms(waiting, first_spread)

    def _add_rooms(self, waiting: list[Piece], first_spread: int) -> bool:
        """Place what is waiting, with a new map after each page turn."""
        flow = self._flow
        while True:
            if not (flow.before_page_turn and self._long_room(waiting)):
                waiting = waiting[flow.add_band(waiting, self._layout.columns) :]
            if not waiting:
                return True
            if not flow.before_page_turn:
                flow.new_page()
                continue
            no_rooms_yet = flow.spread == first_spread and len(waiting) >= len(self._body)
            if no_rooms_yet and self._starts_mid_page:
                return False
            # A column map that found no place is left out, since a new map goes up.
            waiting = self._start_spread([piece for piece in waiting if piece.room])

    def _long_room(self, text: list[Piece]) -> list[Piece]:
        """The first room, if it is longer than a page, as can happen in large print."""
        room = list(takewhile(lambda piece: piece.room == text[0].room, text))
        is_long = stacked_height(room) > self._layout.columns * self._layout.text_height
        return room if is_long else []

    def _start_spread(self, text: list[Piece]) -> list[Piece]:
        """Turn the page and put up a map. Returns what is still to be placed."""
        flow, layout = self._flow, self._layout
        flow.new_spread()
        self.cost += costs.REPEATED_MAP
        rooms = self._rooms_to_show(text)
        long_room = self._long_room(text)
        if not long_room:
            return self._add_map_to_empty_page(text, rooms)

        flow.whole_entries = False
        map_height = self._make_map(layout.text_width, self._scale, rooms).piece.height
        space = layout.columns * (2 * layout.text_height - map_height - LOST_AT_A_BREAK)
        has_map = stacked_height(long_room) < space
        rest = text[len(long_room) :]
        if has_map:
            long_room = self._add_map_to_empty_page(long_room, rooms)
        flow.add_all(long_room, layout.columns)
        return rest if has_map or not rest else self._start_spread(rest)

    def _add_map(self, text: list[Piece], rooms: frozenset[int] | None) -> list[Piece] | None:
        """Put a map above this text. Returns what is still to be placed, or None if it won't fit.

        A wide map is placed at once, across the page. A narrow one joins the text, at its head.
        """
        layout = self._layout
        if text and layout.columns > 1:
            narrow = self._make_map(layout.column_width, MOST_MAP_GROWTH * self._scale, rooms)
            fits = narrow.piece.height < self._flow.height_left - SPACE_UNDER_COLUMN_MAP
            if narrow.scale >= self._scale and fits:
                return [narrow.piece, replace(text[0], keep=Keep.ANYWHERE), *text[1:]]
        wide = self._make_map(layout.text_width, self._scale, rooms)
        return text if self._flow.add_band([wide.piece]) else None

    def _add_map_to_empty_page(
        self, text: list[Piece], rooms: frozenset[int] | None
    ) -> list[Piece]:
        waiting = self._add_map(text, rooms)
        assert waiting is not None, "an empty page takes any piece"
        return waiting

    def _add_text_then_map(self) -> list[Piece] | None:
        """Fill this page with text, and put the map on the next. Returns as `_add_map` does."""
        flow, body = self._flow, self._body
        if self._starts_mid_page and flow.before_page_turn:
            return None
        placed_count = 0 if flow.before_page_turn else flow.add_band(body, self._layout.columns)
        if self._starts_mid_page and stacked_height(body[:placed_count]) < LEAST_TEXT_UNDER_HEADING:
            return None
        self.cost += costs.TURNED_ROOM if flow.before_page_turn else costs.MAP_AFTER_TEXT
        flow.new_page()
        return self._add_map_to_empty_page(body[placed_count:], None)

    def _rooms_to_show(self, text: list[Piece]) -> frozenset[int] | None:
        """Those that a new spread could take, or None for the whole level."""
        rooms = _rooms_within(text, self._layout.columns * 2 * self._layout.text_height)
        part = self._make_map(self._layout.text_width, self._scale, rooms)
        whole = self._make_map(self._layout.text_width, self._scale, None)
        is_as_short = whole.piece.height < WHOLE_MAP_MOST_HEIGHT * part.piece.height
        is_as_large = whole.scale > WHOLE_MAP_LEAST_SCALE * part.scale
        return None if is_as_short and is_as_large else rooms


def _rooms_within(text: list[Piece], height: float) -> frozenset[int]:
    """Those that start within this height, if the text is one column."""
    rooms = set()
    for piece in text:
        if piece.room and height > 0:
            rooms.add(piece.room)
        height -= piece.height
    return frozenset(rooms)
