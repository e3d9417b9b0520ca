"""Which page goes where on each side of each sheet, for a flip on the short edge."""

from collections.abc import Iterator
from typing import NamedTuple


class Panel(NamedTuple):
    """The place of one page on a side of a sheet."""

    page: int  # from 1
    column: int = 0
    row: int = 0  # from the bottom
    upside_down: bool = False
    shift: float = 0  # to the right, in points


Side = list[Panel]

# The inner sheets of a folded zine stick out, by a paper's thickness each. So their pages are moved
# toward the fold, and the outer margins are even once the edge is trimmed.
MOST_SHEETS_WITHOUT_CREEP = 4
CREEP_A_SHEET = 0.3  # points: 80 gsm paper is about 0.1 mm thick
MOST_CREEP = 6.0  # any more would lose words in the fold

POCKET_PANELS = 8  # pages on the front of a pocket zine's sheet
POCKET_STRIPS = 2  # pages on its back
_POCKET_TOP_ROW = (5, 4, 3, 2)
_POCKET_BOTTOM_ROW = (6, 7, 8, 1)


def sides(binding: str, page_count: int) -> list[Side]:
    """The front and then the back of each sheet in turn."""
    arrange = {"saddle": _saddle_stitch, "pocket": _pocket, "flat": _flat}[binding]
    return list(arrange(page_count))


def _flat(page_count: int) -> Iterator[Side]:
    for page in range(1, page_count + 1):
        yield [Panel(page)]


def _saddle_stitch(page_count: int) -> Iterator[Side]:
    """From the outermost sheet in. Each side pairs a page with the one as far from the end."""
    for side in range(page_count // 2):
        early, late = side + 1, page_count - side
        is_front = side % 2 == 0
        left, right = (late, early) if is_front else (early, late)
        creep = _creep(sheet=side // 2, sheet_count=page_count // 4)
        yield [Panel(left, column=0, shift=creep), Panel(right, column=1, shift=-creep)]


def _creep(sheet: int, sheet_count: int) -> float:
    """Sheets are counted from 0, which is the cover."""
    if sheet_count <= MOST_SHEETS_WITHOUT_CREEP:
        return 0
    return sheet * min(CREEP_A_SHEET, MOST_CREEP / sheet_count)


def _pocket(page_count: int) -> Iterator[Side]:
    """The pages are the panels of all the fronts, and then the strips of all the backs."""
    sheet_count = page_count // (POCKET_PANELS + POCKET_STRIPS)
    for sheet in range(sheet_count):
        pages_before = sheet * POCKET_PANELS
        front = []
        for column, page in enumerate(_POCKET_TOP_ROW):
            front.append(Panel(pages_before + page, column, row=1, upside_down=True))
        for column, page in enumerate(_POCKET_BOTTOM_ROW):
            front.append(Panel(pages_before + page, column, row=0))
        yield front

        pages_before = sheet_count * POCKET_PANELS + sheet * POCKET_STRIPS
        yield [Panel(pages_before + 1, row=1), Panel(pages_before + 2, row=0)]
