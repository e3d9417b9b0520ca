"""What each blemish in a zine costs. Only the sizes of these beside each other matter."""

from collections.abc import Sequence
from typing import NamedTuple

from booklet.render.pdf.flow import Flow, Page
from booklet.render.pdf.zine.filling import LEAST_PICTURE_HEIGHT, MOST_LEADING

SHARED_PAGE = 15.0  # a section starts under another
SPLIT_SECTION = 60.0  # one that a page would hold runs on to the facing page
TURNED_SECTION = 200.0  # or overleaf
SPLIT_WHOLE = 350.0  # one that should keep to a page does not
SPLIT_ROOM = 140.0
TURNED_ROOM = 5000.0
SMALL_PORTRAIT = 120.0
LEFT_OUT = 600.0  # an optional section

SMALLER_MAP = 55.0  # for each point to a square under the largest scale
SQUEEZED_MAP = 600.0  # and for each under the smallest
REPEATED_MAP = 450.0
MAP_AFTER_TEXT = 80.0
TIGHT_LEVEL = 150.0

ADDED_PICTURE = 80.0
FILLED_SPACE = 0.3  # for each point of height that a picture or leading takes up
UNRELATED_SPACE = 0.5  # or a picture that has nothing to do with the page
BLANK_SPACE = 1.5  # or nothing
PAGE = 60.0
TIGHT_LINES = 700.0
PAGE_AT_THE_END = 40.0  # spare pages are better spread through the zine
PAGE_TOO_MANY = 2000.0


class Way(NamedTuple):
    """The pages with one more section set, and the cost of that section's own blemishes."""

    flow: Flow
    cost: float


def of_space(page: Page) -> float:
    """For what is left of a finished page."""
    if page.stretched and not page.bare:
        return UNRELATED_SPACE * page.stretched
    gap = page.spare_height
    if gap >= LEAST_PICTURE_HEIGHT:
        has_its_own = any(section.illustrations for section in page.sections)
        return ADDED_PICTURE + gap * (FILLED_SPACE if has_its_own else UNRELATED_SPACE)
    leading = min(gap, (MOST_LEADING - 1) * page.used_height)
    return FILLED_SPACE * leading + BLANK_SPACE * (gap - leading)


def of_split_rooms(pages: Sequence[Page], first: int) -> float:
    """For each room that runs on from one page to the next, from the page at this index."""
    cost = 0.0
    for index in range(first + 1, len(pages)):
        before, after = pages[index - 1].placed, pages[index].placed
        last_room = before[-1].piece.room if before else None
        if last_room and any(placed.piece.room == last_room for placed in after):
            is_overleaf = index % 2 == 1
            cost += TURNED_ROOM if is_overleaf else SPLIT_ROOM
    return cost
