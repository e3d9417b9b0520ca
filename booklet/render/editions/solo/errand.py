"""The entries at either end of a trip: setting out, coming home and being paid."""

from booklet.model.story import GOAL
from booklet.render.editions import features
from booklet.render.editions.blocks import Para
from booklet.render.editions.solo.book import (
    HOME,
    LADDER,
    START,
    Band,
    Book,
    box,
    choice,
    ending_flag,
    goto,
    room_key,
    words,
)


def add_start_and_end(book: Book) -> None:
    """Add the first entry of the book, and the one that every way out leads to."""
    dungeon = book.dungeon
    story = dungeon.story
    inside = LADDER if dungeon.ladder else room_key(dungeon.entrance)
    go_in = choice("go-in", outdoors=dungeon.outdoors, to=goto(inside))
    book.add(START, Band.LOOKS, [Para(book.long(story.approach)), go_in])

    reckoning = book.page("reckoning")
    paid = book.add("errand-done", Band.OUTCOMES, _report(book))
    at_home = [
        Para(words("home")),
        choice("errand", box=box(GOAL), to=paid),
        choice("go-back", to=goto(START)),
        choice("give-up", page=reckoning),
    ]
    book.add(HOME, Band.LOOKS, at_home)


def _report(book: Book) -> list[Para]:
    """What came of it all. Where there was a choice of endings, each has an entry of its own."""
    dungeon = book.dungeon
    terms = {"pay": book.pay(), "page": book.page("reckoning")}
    endings = features.endings(dungeon)
    if not endings:
        return [Para(words("errand-done", text=book.long(dungeon.story.ending), **terms))]
    parts = [Para(words("report"))]
    for step in endings:
        flag = ending_flag(dungeon, step)
        aftermath = Para(words("aftermath", text=book.long(step.ending), **terms))
        parts.append(
            choice("if-ticked", box=box(flag), to=book.add(flag, Band.FOLLOW_UPS, [aftermath]))
        )
    return parts
