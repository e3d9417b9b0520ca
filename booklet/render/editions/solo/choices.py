"""How a choice is offered: with its terms, and with the box that opens or closes it."""

from collections.abc import Sequence
from typing import NamedTuple

from booklet.model.contents import Feature
from booklet.model.dungeon import Room
from booklet.model.story import ENDINGS, GOAL
from booklet.render.editions import markup, stakes
from booklet.render.editions.blocks import Para
from booklet.render.editions.prose import bracketed, joined, sentences
from booklet.render.editions.solo.book import BETWEEN_CHOICES, Band, Book, box, choice, words


class Offer(NamedTuple):
    """A step, and a placeholder for the entry that taking it leads to, or else for its prompt."""

    step: Feature
    to: str


def rivals_flag(room: Room, one_of: str) -> str:
    """The flag for having tried one of several choices that close one another.

    Endings are closed only by one that succeeds, so that a failure cannot strand the errand.
    """
    return GOAL if one_of == ENDINGS else f"one-of-{room.number}-{one_of}"


def has_prompt(step: Feature) -> bool:
    """Whether it is offered in an entry of its own, which is read only with what it needs.

    Its stake would give that away, and yet must be known before choosing.
    """
    return bool(step.needs and (step.stake or step.one_of))


def add_prompt(book: Book, room: Room, offer: Offer, key: str, band: Band) -> Offer:
    """Add that entry for the step whose own key is `key`, and return an offer that leads to it."""
    offered = Offer(offer.step.edited(needs=""), offer.to)
    back = choice("not-now", back=book.room(room.number))
    parts = [Para(words("prompt")), *lines(book, room, [offered]), back]
    return Offer(offer.step, book.add(f"{key}-prompt", band, parts))


def what_is_used(book: Book, step: Feature) -> str:
    """The action of a step that needs something, if the choice that led to it could not say it."""
    if not step.needs or has_prompt(step):
        return ""
    return markup.italic(sentences(book.long(step.action)))


def worded(book: Book, offer: Offer) -> str:
    """The action, its terms and its entry."""
    step = offer.step
    action = book.long(step.action) or words("look-at", noun=book.long(step.noun))
    return words("choice", action=bracketed(action, _terms(book, step)), to=offer.to)


def _terms(book: Book, step: Feature) -> str:
    """All that is known before choosing. A check is told only if the row gives more to weigh."""
    check = book.check(step) if step.stake or step.tool else ""
    stake = markup.italic(book.long(step.stake)) if step.stake else ""
    return joined(*stakes.demands(book, step, check), stake, by="; ")


def lines(book: Book, room: Room, offers: Sequence[Offer]) -> list[Para]:
    """A line for each offer, but for those that close one another, which share one."""
    free = [Para(worded(book, offer), "choice") for offer in offers if is_free(offer.step)]
    return [*free, *lines_with_boxes(book, room, offers)]


def is_free(step: Feature) -> bool:
    """Whether no box opens or closes it."""
    return not (step.needs or step.one_of)


def lines_with_boxes(book: Book, room: Room, offers: Sequence[Offer]) -> list[Para]:
    """The lines for those of the offers that are not free."""
    parts = _rival_lines(book, room, offers)
    for offer in offers:
        if offer.step.needs:
            parts += _if_ticked(book, offer)
    return parts


def _if_ticked(book: Book, offer: Offer) -> list[Para]:
    """Its action would give away what is needed, and so is not told."""
    step = offer.step
    terms = "" if has_prompt(step) else _terms(book, step)
    parts = [choice("needs", box=box(step.needs), terms=terms, to=offer.to)]
    if step.forced:
        parts.append(choice("forced", text=book.long(step.forced), to=offer.to))
    return parts


def _rival_lines(book: Book, room: Room, offers: Sequence[Offer]) -> list[Para]:
    """A line for each set of offers that close one another. Any of their entries ticks its box."""
    rivals: dict[str, list[str]] = {}
    for offer in offers:
        if offer.step.one_of and not offer.step.needs:
            rivals.setdefault(offer.step.one_of, []).append(worded(book, offer))
    parts = []
    for one_of, options in rivals.items():
        closed = box(rivals_flag(room, one_of))
        wording = "ending" if one_of == ENDINGS else "one-of"
        parts.append(choice(wording, box=closed, choices=BETWEEN_CHOICES.join(options)))
    return parts
