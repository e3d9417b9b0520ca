"""The page on which a finished game is scored."""

from booklet.render.editions import game_notes
from booklet.render.editions.blocks import Block, Entry, Para, Section, Table
from booklet.render.editions.prose import joined
from booklet.render.editions.solo.book import Book, words
from booklet.render.editions.words import fill

SCORES = {"room": 10, "errand": 100, "death": 25}
# Those scores suit about this much treasure to a room. Where there is more, they are multiplied.
USUAL_COIN_A_ROOM = 50
MULTIPLIERS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
RANKS_ROUNDED_TO = 5
SCORE_COLUMN_SHARES = (7, 1.5)


def section(book: Book) -> Section:
    """The ranks are set at so many tenths of the score for seeing, taking and doing everything."""
    rooms = len(book.dungeon.rooms)
    coin = game_notes.treasure(book) + game_notes.pay(book)
    multiplier = _multiplier(coin // rooms)
    scores = {deed: score * multiplier for deed, score in SCORES.items()}
    earned = book.game("solo-score")
    rows = [words["score-columns"]]
    for template in words["score-rows"]:
        rows.append([fill(template, it=book.dungeon, earned=earned, **scores), ""])

    best_score = coin + scores["room"] * rooms + scores["errand"]
    tenth = best_score // 10
    tenth -= tenth % (RANKS_ROUNDED_TO * multiplier)
    selling = words("reckoning-rule", page=book.page("brokers"))
    blocks: list[Block] = [
        Para(joined(selling, book.game("solo-reward")), "air"),
        Entry([Table(rows, SCORE_COLUMN_SHARES)]),
        Para(words("ranks", tenth=tenth)),
    ]
    return Section(words("reckoning"), blocks, anchor="reckoning", whole=True)


def _multiplier(coin_a_room: int) -> int:
    """So that exploring and surviving count for something beside the loot, in any game."""
    fitting = [each for each in MULTIPLIERS if each * USUAL_COIN_A_ROOM <= coin_a_room]
    return max(fitting, default=1)
