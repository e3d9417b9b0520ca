"""Searching a room, which finds loose things, the catches of trapped lids and secret ways."""

from booklet.model.dungeon import Room
from booklet.render.editions.blocks import Para
from booklet.render.editions.solo import choices, outcomes, secret_ways, traps
from booklet.render.editions.solo.book import Band, Book, box, words
from booklet.render.editions.solo.results import result

TURNS_TO_FIND_A_WAY = 2  # beyond the search itself


def add_search(book: Book, room: Room, first: Para | None, nothing: str) -> str:
    """Add a room's search. Every room has one, so that being offered it tells nothing.

    `first` is a line to obey before the rest is read. `nothing` is said if nothing is found.
    """
    key = f"search-{room.number}"
    loose_things = [feature for feature in room.features if not feature.noun]
    finds = []
    further = []
    offers = []
    for index, feature in enumerate(loose_things):
        step_key = f"{key}-{index}"
        if feature.has_terms:
            offers.append(outcomes.add_offer(book, room, feature, step_key, Band.FOLLOW_UPS))
            continue
        finds.append(result(book, feature))
        further += outcomes.quoted_papers(book, feature)
        further += outcomes.add_further_steps(book, room, feature, step_key, Band.OUTCOMES)
    if offers:
        finds.append(words("something-to-try"))
        further += choices.lines(book, room, offers)
    if any(step.trap and not step.noun for step in room.steps()):
        finds.append(words("lid-safe", box=box(traps.lid_trap_flag(room))))
    ways_found = secret_ways.found_by_search(book, room)
    if ways_found:
        finds.append(words("slow-find", turns=book.rule("turns", TURNS_TO_FIND_A_WAY)))
        further += ways_found

    text = " ".join(finds) or nothing
    back = words("back", back=book.room(room.number))
    if further:
        parts = [Para(text, "look"), *further, Para(back, "choice")]
    else:
        parts = [Para(f"{text} {back}", "look")]
    return book.add(key, Band.OUTCOMES, [first, *parts])
