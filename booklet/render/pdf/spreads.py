"""Sets a level's key so that every room is on a spread that shows it on a map.

The level is set several times, each on a copy of the pages so far: with its map at three scales,
and starting on this page or the next. In each trial the heading goes first, then the whole map,
then the rooms. After every page turn another map goes up, of the rooms that the new spread can
take. A trial costs the length of page that it uses, plus a penalty for each blemish. The cheapest
is kept.

The foot of a right-hand page is often too short for the whole map. More trials put the first few
rooms there, with a map of those alone, and the whole map overleaf.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from booklet.render.pdf.flow import Flow
from booklet.render.pdf.layout import Layout
from booklet.render.pdf.pictures import ScaledMap
from booklet.render.pdf.pieces import Keep, Piece, stacked_height

# Penalties: how many points of page it is worth spending to avoid each blemish.
SMALLER_MAP_PENALTY = 20.0  # for each point to a square below the largest scale
REPEATED_MAP_PENALTY = 170.0
MAP_AFTER_TEXT_PENALTY = 200.0
PART_FIRST_PENALTY = 40.0

# A heading whose map is on the facing page needs this much text under it.
LEAST_TEXT_UNDER_HEADING = 110.0

# So many rooms may go before a page turn with a map of their own, ahead of the whole map.
MOST_OPENING_ROOMS = 3

# A map goes in the first column if it keeps its scale there, or this many times the smallest.
LEAST_SCALE_IN_COLUMN = 1.1
SPACE_UNDER_COLUMN_MAP = 8

# A spread is expected to lose this height to its map and to the gaps at the feet of its columns.
USUAL_MAP_HEIGHT = 230.0

# The whole map is repeated, in place of a part, if it is nearly as short and nearly as large.
WHOLE_MAP_MOST_HEIGHT = 1.15  # of the part's height
WHOLE_MAP_LEAST_SCALE = 0.85  # of the part's scale
WHOLE_MAP_LEAST_ROOMS = 3  # on the spread
MOST_ZOOM = 1.2  # of a part of the map over the whole

# Takes a width, the largest scale wanted, and the rooms to show (None for all).
MapMaker = Callable[[float, float, frozenset[int] | None], ScaledMap]


def set_level(flow: Flow, head: list[Piece], body: list[Piece], make_map: MapMaker) -> Flow:
    """A new flow that has the level added in the cheapest way. The given one is unchanged."""
    starts = [flow]
    if flow.page.placed:
        on_next_page = flow.fork()
        on_next_page.new_page()
        starts.append(on_next_page)

    scales = _scales_to_try(flow.layout, make_map)
    finished = []
    for start in starts:
        for scale in scales:
            trial = _Trial(start.fork(), make_map, scale)
            if trial.set(head, body):
                finished.append(trial)
    if flow.page.placed and flow.before_page_turn:
        for rooms in _opening_rooms(body):
            for scale in scales:
                trial = _Trial(flow.fork(), make_map, scale)
                if trial.set_before_turn(head, body, rooms):
                    finished.append(trial)
    # A trial that starts on an empty page is never given up, so there is always one.
    return min(finished, key=_Trial.cost).flow


def _scales_to_try(layout: Layout, make_map: MapMaker) -> list[float]:
    """The largest, the smallest, and one between them, with no repeats."""
    sizes = layout.map
    largest_that_fits = make_map(layout.text_width, sizes.largest, None).scale
    smallest = min(sizes.smallest, largest_that_fits)
    middle = (largest_that_fits + smallest) / 2
    return list(dict.fromkeys([sizes.largest, middle, smallest]))


def _opening_rooms(body: list[Piece]) -> list[frozenset[int]]:
    """The first room, the first two, and so on, but never the whole level."""
    numbers = list(dict.fromkeys(piece.room for piece in body if piece.room))
    most = min(MOST_OPENING_ROOMS, len(numbers) - 1)
    return [frozenset(numbers[:count]) for count in range(1, most + 1)]


class _Remaining(NamedTuple):
    """The pieces that are not yet placed."""

    this_spread: list[Piece]
    later: list[Piece]  # rooms that this spread's map does not show


class _Trial:
    """One way of setting a level: from the end of this flow, with maps of at most this scale."""

    def __init__(self, flow: Flow, make_map: MapMaker, scale: float) -> None:
        self.flow = flow
        self._layout = flow.layout
        self._make_map = make_map
        self._scale = scale
        self._starts_mid_page = bool(flow.page.placed)
        self._penalty = SMALLER_MAP_PENALTY * (flow.layout.map.largest - scale)

    def cost(self) -> float:
        return self.flow.length + self._penalty

    def set(self, head: list[Piece], body: list[Piece]) -> bool:
        """Returns False, and gives up, if too little of the level would be with its heading."""
        flow = self.flow
        if not self._starts_mid_page:
            flow.add_all(head)
        elif flow.add_band(head) < len(head):
            return False
        first_spread = flow.spread

        waiting = self._add_map(body, self._scale, None)
        if waiting is None:
            waiting = self._add_text_then_map(body)
        if waiting is None:
            return False
        return self._add_rooms(waiting, body, first_spread)

    def set_before_turn(self, head: list[Piece], body: list[Piece], rooms: frozenset[int]) -> bool:
        """End this page with these first rooms and a map of them, and put the whole map overleaf.

        Returns False, and gives up, if they do not all fit.
        """
        flow = self.flow
        if flow.add_band(head) < len(head):
            return False
        opening = list(takewhile(lambda piece: not piece.room or piece.room in rooms, body))
        if sum(piece.height for piece in opening) > self._layout.columns * flow.height_left:
            return False  # before the trouble is taken to make its map
        waiting = self._add_map(opening, self._scale, rooms)
        if waiting is None or flow.add_band(waiting, self._layout.columns) < len(waiting):
            return False
        flow.new_page()
        self._penalty += PART_FIRST_PENALTY
        waiting = self._add_map_to_empty_page(body[len(opening) :], self._scale, None)
        return self._add_rooms(waiting, body, flow.spread - 1)

    def _add_rooms(self, waiting: list[Piece], body: list[Piece], first_spread: int) -> bool:
        """Place what is waiting of the body, with a new map after each page turn."""
        flow = self.flow
        later: list[Piece] = []
        while True:
            placed_count = flow.add_band(waiting, self._layout.columns)
            waiting = waiting[placed_count:]
            if not waiting and not later:
                return True
            turns_page = flow.before_page_turn
            no_rooms_yet = flow.spread == first_spread and len(waiting) >= len(body)
            if turns_page and no_rooms_yet and self._starts_mid_page:
                return False
            flow.new_page()
            if turns_page or not waiting:
                # A column map that found no place is left out, since a new map goes up.
                of_rooms = [piece for piece in waiting + later if piece.room]
                waiting, later = self._add_repeated_map(of_rooms)
                self._penalty += REPEATED_MAP_PENALTY

    def _add_map(
        self, text: list[Piece], scale: float, rooms: frozenset[int] | None
    ) -> list[Piece] | None:
        """Put a map above this text. Returns what is still to be placed, or None if it won't fit.

        A wide map is placed at once, across the page. A narrow one joins the text, at its head.
        """
        layout = self._layout
        narrow = self._make_map(layout.column_width, scale, rooms)
        is_legible = narrow.scale >= min(scale, LEAST_SCALE_IN_COLUMN * layout.map.smallest)
        fits = narrow.piece.height < self.flow.height_left - SPACE_UNDER_COLUMN_MAP
        if text and is_legible and fits:
            return [narrow.piece, replace(text[0], keep=Keep.ANYWHERE), *text[1:]]
        wide = self._make_map(layout.text_width, scale, rooms)
        if self.flow.add_band([wide.piece]) == 0:
            return None
        return text

    def _add_map_to_empty_page(
        self, text: list[Piece], scale: float, rooms: frozenset[int] | None
    ) -> list[Piece]:
        waiting = self._add_map(text, scale, rooms)
        assert waiting is not None, "an empty page takes any piece"
        return waiting

    def _add_text_then_map(self, body: list[Piece]) -> list[Piece] | None:
        """Fill this page with text, and put the map on the next. Returns as `_add_map` does."""
        placed_count = self.flow.add_band(body, self._layout.columns)
        too_little_text = stacked_height(body[:placed_count]) < LEAST_TEXT_UNDER_HEADING
        if self._starts_mid_page and (too_little_text or self.flow.before_page_turn):
            return None
        self.flow.new_page()
        self._penalty += MAP_AFTER_TEXT_PENALTY
        return self._add_map_to_empty_page(body[placed_count:], self._scale, None)

    def _add_repeated_map(self, text: list[Piece]) -> _Remaining:
        """Start a new page with a map of the rooms that one spread can take."""
        rooms = _rooms_for_one_spread(text, self._layout)
        part = self._make_map(self._layout.text_width, self._scale, rooms)
        whole = self._make_map(self._layout.text_width, self._scale, None)
        if (
            len(rooms) >= WHOLE_MAP_LEAST_ROOMS
            and whole.piece.height < WHOLE_MAP_MOST_HEIGHT * part.piece.height
            and whole.scale > WHOLE_MAP_LEAST_SCALE * part.scale
        ):
            return _Remaining(self._add_map_to_empty_page(text, self._scale, None), later=[])

        shown = [piece for piece in text if piece.room in rooms]
        scale = min(self._scale, whole.scale * MOST_ZOOM)
        return _Remaining(self._add_map_to_empty_page(shown, scale, rooms), text[len(shown) :])


def _rooms_for_one_spread(text: list[Piece], layout: Layout) -> frozenset[int]:
    """An estimate of the rooms that will start on the spread. The first room always counts."""
    capacity = layout.columns * (2 * layout.text_height - USUAL_MAP_HEIGHT)
    rooms: set[int] = set()
    used = 0.0
    for piece in text:
        used += piece.space_before + piece.height
        if piece.room and (used < capacity or not rooms):
            rooms.add(piece.room)
    return frozenset(rooms)
