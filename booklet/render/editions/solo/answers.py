"""The warning page, and the truth behind it: the answers, the monster and the real maps."""

from dataclasses import replace

from booklet.model.dungeon import Level
from booklet.model.story import Thread
from booklet.render.editions import brokers, illustrations, key, markup, plot, shared_pages
from booklet.render.editions.blocks import Block, Entry, Map, Para, Picture, Section
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, listed
from booklet.render.editions.solo.book import Book, room_key, words


class AnswerPhrasing(Phrasing):
    """The referee's phrasing, but for rooms, which it gives by the numbers of their entries."""

    def __init__(self, book: Book) -> None:
        super().__init__(book.dungeon, book.settings)
        self._book = book
        self.wording.said = book.wording.said  # one conversion box serves the whole booklet

    def room(self, number: int) -> str:
        return self._book.resolved(self._book.room(number))


def sections(book: Book) -> list[Section]:
    """The warning ends a right-hand page, so that nothing after it shows until it is turned."""
    phrasing = AnswerPhrasing(book)
    maps = [_true_map(book, level) for level in book.dungeon.levels]
    hidden = [_answers(phrasing), _monster(phrasing), *maps, brokers.section(phrasing)]
    pictures = []
    for level in book.dungeon.levels:
        pictures += [replace(it, room=None) for it in illustrations.of_level(phrasing, level)]
    pictures += illustrations.monster_plate(phrasing)
    return [_warning(), *(replace(section, illustrations=pictures) for section in hidden)]


def _warning() -> Section:
    heading = Para(words("warning"), "warning")
    text = Para(words("warning-text"), "blurb")
    return Section(
        head=[Entry([Picture("badge", "eye"), heading, text])], start="right", whole=True
    )


def _answers(phrasing: Phrasing) -> Section:
    story = phrasing.dungeon.story
    body: list[Block] = [Para(phrasing.long(story.calamity))]
    true_faces = [str(face) for face, rumour in enumerate(story.rumours, 1) if rumour.true]
    goal_room = phrasing.room(story.goal_room)
    body.append(Para(words("answer-goal", room=goal_room, faces=listed(true_faces))))
    for thread in phrasing.dungeon.threads:
        if thread.sort != "signs":
            body.append(_thread(phrasing, thread))
    body += [*plot.factions(phrasing), *plot.endings(phrasing)]
    return Section(words("answers"), body=body, anchor="answers", start="page")


def _thread(phrasing: Phrasing, thread: Thread) -> Para:
    first, *uses = [phrasing.room(number) for number in thread.rooms]
    rest = list(dict.fromkeys(uses))
    token = capital(phrasing.long(thread.token))
    return Para(words("answer-thread", token=token, first=first, rest=rest), "line")


def _monster(phrasing: Phrasing) -> Section:
    """The referee's page, with the name moved out of its title and into its text."""
    section = shared_pages.monster(phrasing)
    name = Para(markup.bold(section.title), "air")
    return replace(section, title=words("monster"), head=[name])


def _true_map(book: Book, level: Level) -> Section:
    dungeon = book.dungeon
    labels = {room.number: f"§{book.numbers[room_key(room.number)]}" for room in dungeon.rooms}
    several = len(dungeon.levels) > 1
    title = words("true-map", level=dungeon.level_is, n=key.level_number(level), several=several)
    name = Para(markup.bold(book.long(level.name)), "air")
    return Section(
        title, [name, Map(level.number, labels)], anchor=f"level-{level.number}", whole=True
    )
