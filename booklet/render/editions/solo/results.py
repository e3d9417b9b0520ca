"""What a single step comes to, in words."""

from booklet.model.contents import Feature
from booklet.render.editions import markup, stakes
from booklet.render.editions.prose import bracketed, capital, joined, sentences
from booklet.render.editions.solo.book import Book, words


def result(book: Book, step: Feature, after: str = "") -> str:
    """A step's own outcome, with its check or its die. `after` follows success."""
    if step.die:
        faces = " ".join(_face(book, face) for face in step.then)
        text = sentences(book.long(step.found))
        return words("die", text=text, sides=step.die, faces=faces, after=after).strip()
    found = joined(book.finding(step), book.ticks(step.grants), after)
    if not step.check:
        return found
    return words("check", found=found, **_check_and_failure(book, step))


def check_first(book: Book, step: Feature, back: str) -> str:
    """A step's check and its failure, to stand before a success that is too long to come first."""
    return words("check-first", back=back, **_check_and_failure(book, step)) if step.check else ""


def _check_and_failure(book: Book, step: Feature) -> dict[str, str]:
    check = capital(stakes.tool_or_check(step.tool, book.check(step)))
    failure = sentences(bracketed(book.long(step.failure), book.effects(step.failure_effects)))
    return {"check": check, "failure": failure}


def _face(book: Book, face: Feature) -> str:
    return f"{markup.bold(book.long(face.action))} {result(book, face)}"
