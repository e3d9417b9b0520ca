"""What comes of a choice: an entry for each feature, and for each further step under it."""

from booklet.model.contents import Encounter, Feature
from booklet.model.dungeon import Room
from booklet.model.story import GOAL
from booklet.model.text import NO_TEXT
from booklet.render.editions import foes
from booklet.render.editions.blocks import Para
from booklet.render.editions.prose import joined
from booklet.render.editions.solo import choices, secret_ways, traps
from booklet.render.editions.solo.book import (
    Band,
    Book,
    box,
    choice,
    ending_flag,
    snubbed_flag,
    tick,
    words,
)
from booklet.render.editions.solo.results import check_first, result

PAPERS_QUOTED = ("letter", "journal")  # the other kinds are pictures
THREADS_GIVEN_AWAY = ("rivalry", "bargain")  # in these, the thing that was found changes hands


def add_offer(
    book: Book, room: Room, step: Feature, key: str, band: Band, first: Para | None = None
) -> choices.Offer:
    """Add a step's entries, behind a prompt if it has one, and return the way to offer it."""
    if not choices.has_prompt(step):
        return choices.Offer(step, add_step(book, room, step, key, band, first))
    # Neither entry may share a band with the choice, which for a feature is among the first looks.
    taken = choices.Offer(step, add_step(book, room, step, key, band, first))
    return choices.add_prompt(book, room, taken, key, band.next if step.noun else Band.LOOKS)


def add_step(
    book: Book, room: Room, step: Feature, key: str, band: Band, first: Para | None = None
) -> str:
    """Add the entry for a step, and those of all the steps under it.

    `first` is a line that must be obeyed before the rest of the entry is read.
    """
    if step.trap and not step.noun:
        first = traps.add_lid_trap(book, room, step.trap, key, band.next)
    if step.encounter:
        parts = _guarded(book, room, step, step.encounter, key, band)
    else:
        parts = _unguarded(book, room, step, key, band)
    if step.one_of and not step.ending:
        opening, *rest = parts
        closing = tick(choices.rivals_flag(room, step.one_of))
        parts = [Para(joined(closing, opening.text), opening.style), *rest]
    return book.add(key, band, [first, *parts])


def _ended(book: Book, step: Feature) -> str:
    """An ending has a box of its own, by which its aftermath is found on coming home."""
    if not step.ending:
        return ""
    return joined(tick(ending_flag(book.dungeon, step)), words("ended"))


def _guarded(
    book: Book, room: Room, step: Feature, encounter: Encounter, key: str, band: Band
) -> list[Para]:
    """A step that brings an encounter. Whatever else it yields is put in an entry of its own.

    An ending has happened whether or not the party stays to fight.
    """
    back = book.room(room.number)
    ending = ""
    if step.ending:
        ending = joined(book.ticks([GOAL]), _ended(book, step))
        others = tuple(flag for flag in step.grants if flag != GOAL)
        step = step.edited(grants=others, ending=NO_TEXT)
    if step.items or step.grants or step.then:
        spoils = step.edited(
            found=NO_TEXT, effects=None, encounter=None, trap=None, check=None, one_of="", needs=""
        )
        to_spoils = add_step(book, room, spoils, f"{key}-won", band.next)
        options = words("met", won=to_spoils, back=back)
        step = step.edited(hides=NO_TEXT)
    else:
        options = words("met-only", back=back)
    seen = joined(
        choices.what_is_used(book, step),
        check_first(book, step, back),
        book.finding(step, with_items=False),
        *_giving_away(book, room, step),
        ending,
    )
    return [Para(seen), *foes.in_full(book, encounter), Para(options, "look")]


def _unguarded(book: Book, room: Room, step: Feature, key: str, band: Band) -> list[Para]:
    outcome = result(book, step, after=_ended(book, step))
    text = joined(choices.what_is_used(book, step), outcome, *_giving_away(book, room, step))
    if step.trap and step.noun:
        text += " " + traps.found_out(book, room, step.trap)
    if _leads_to_deadly_foe(book, step):
        text += " " + words("dread")
    further = [
        *quoted_papers(book, step),
        *add_further_steps(book, room, step, key, band),
        *secret_ways.revealed(book, room, step.grants),
    ]
    if step.effects and step.effects.move_to:
        return [Para(text)]
    if _is_conversation(book, room, step):
        further.append(choice("ask-each"))
    back = book.room(room.number)
    if further:
        return [Para(text), *further, choice("back", back=back)]
    return [Para(f"{text} {words('back', back=back)}".strip(), "look")]


def _is_conversation(book: Book, room: Room, step: Feature) -> bool:
    """Whether its further steps are several things to say to a camp, none closing the others."""
    is_camp = any(faction.room == room.number for faction in book.dungeon.factions)
    topics = [then for then in step.then if choices.is_free(then)]
    return is_camp and not step.die and len(topics) > 1


def _giving_away(book: Book, room: Room, step: Feature) -> list[str]:
    """What is handed over is gone, and any other camp that wanted it takes offence."""
    thread = book.dungeon.thread.get(step.needs)
    if not thread or thread.sort not in THREADS_GIVEN_AWAY:
        return []
    rivals = [camp for camp in thread.rooms[1:] if camp != room.number]
    grudges = [tick(snubbed_flag(camp)) for camp in rivals]
    return [words("spent", box=box(thread.id)), *grudges]


def _leads_to_deadly_foe(book: Book, step: Feature) -> bool:
    encounters = [then.encounter for then in step.then if then.encounter]
    return any(foes.threat_of(book, encounter) == "run" for encounter in encounters)


def add_further_steps(book: Book, room: Room, step: Feature, key: str, band: Band) -> list[Para]:
    """Add the entries of the steps under this one, and return the choices that lead to them."""
    if step.die:
        return []  # the die picks among them, in the step's own entry
    offers = []
    for index, then in enumerate(step.then):
        offers.append(add_offer(book, room, then, f"{key}-{index}", band.next))
    return choices.lines(book, room, offers)


def quoted_papers(book: Book, step: Feature) -> list[Para]:
    """The words of any letter or journal that a step turns up, since there are no handouts."""
    found = {item.paper for item in step.items}
    papers = [paper for paper in book.dungeon.papers if paper.id in found]
    quoted = [paper for paper in papers if paper.kind in PAPERS_QUOTED]
    return [Para(book.long(paper.text), "quote") for paper in quoted]
