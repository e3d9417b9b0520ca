"""The first page: the job, the rumours and how to play."""

from booklet.render.editions import foes, game_notes
from booklet.render.editions.blocks import Block, Entry, Para, Section, Table
from booklet.render.editions.prose import capital, joined
from booklet.render.editions.solo.book import START, Book, goto, words
from booklet.render.editions.words import fill

RUMOUR_COLUMN_SHARES = (1, 9)


def section(book: Book) -> Section:
    """Only what the party is told before it sets out. Make it last, for its conversion box."""
    body = [*_job(book), *_how_to_play(book)]
    site = book.long(book.dungeon.story.site)
    if conversion := game_notes.conversion(book):
        body.append(Para(conversion, "stats"))
    return Section(capital(site), body=body, anchor="overview", start="page")


def _job(book: Book) -> list[Block]:
    story = book.dungeon.story
    blocks: list[Block] = [
        Para(words("job"), "subhead"),
        Para(book.long(story.built)),
        Para(joined(book.long(story.trouble), book.long(story.hook))),
        Para(words("goal", goal=book.long(story.goal), pay=book.pay())),
    ]
    entrance = book.dungeon.room[book.dungeon.entrance]
    mystery = book.dungeon.level[entrance.level].mystery
    if mystery:
        blocks.append(Para(words("mystery-ahead", text=book.long(mystery.question))))
    blocks.append(_rumours(book))
    return blocks


def _rumours(book: Book) -> Entry:
    story = book.dungeon.story
    rows = [(f"d{len(story.rumours)}", words("rumours"))]
    for face, rumour in enumerate(story.rumours, 1):
        rows.append((str(face), book.long(rumour.text)))
    return Entry([Table(rows, RUMOUR_COLUMN_SHARES)])


def _how_to_play(book: Book) -> list[Block]:
    pages = {"record": book.page("record"), "grid": book.page("grid")}
    terms = {"turn": book.rule("turns", 1), "check": book.term("check")}
    blocks: list[Block] = [Para(words("how"), "subhead")]
    for template in words["how-to-play"]:
        text = fill(template, start=goto(START), it=book.dungeon, **pages, **terms)
        blocks.append(Para(book.resolved(text)))
    if book.dungeon.story.clock:
        blocks.append(Para(words("clock-ahead", **pages)))
    of_the_game = game_notes.lines(book, "solo-rules")
    of_the_game.append(book.game("marks"))
    of_the_game += game_notes.lines(book, "notes")
    blocks += [Para(line) for line in of_the_game]
    for ruling in book.dungeon.rulings:
        blocks.append(Para(foes.named_rule(book, ruling)))
    return blocks
