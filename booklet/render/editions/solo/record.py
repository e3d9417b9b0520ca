"""The pages that the player writes on, and the entries that are reached only from them."""

from booklet.model.dungeon import Dungeon, Level
from booklet.model.story import SIGNATURE, Mystery
from booklet.model.text import CreatureRef, Text, Token
from booklet.render.editions import foes, markup, play_aids, plot, wandering
from booklet.render.editions.blocks import Block, Entry, Map, Para, Picture, Section, Table
from booklet.render.editions.key import terrain_prices
from booklet.render.editions.prose import joined
from booklet.render.editions.solo import fights
from booklet.render.editions.solo.book import Band, Book, words

HOURS_TRACKED = 18
LOOT_LINES = 8
WANDERING_COLUMN_SHARES = (1.1, 1, 1.7, 10)
LOOT_COLUMN_SHARES = (8, 1, 1)
BETWEEN_BOXES = "\u2007 "  # a wide space, and then one at which a line may break


def add_wanderers(book: Book) -> list[list[str]]:
    """Add an entry for each wanderer and each Glint, and return the rows that point at them."""
    rows = []
    for level in book.dungeon.levels:
        rows += _add_wanderers_of(book, level)
    return rows


def _add_wanderers_of(book: Book, level: Level) -> list[list[str]]:
    sheet = book.dungeon.wandering
    lines = [line for line in sheet.lines if line.level == level.number]
    glints = [glint for glint in sheet.glints if glint.level == level.number]
    rows = []
    for index, (line, glint) in enumerate(zip(lines, glints, strict=False)):
        met = fights.add_wanderer(book, line, f"wanderer-{level.number}-{index}")
        followed = fights.add_glint(book, glint, f"glint-{level.number}-{index}")
        row = [
            str(level.number) if index == 0 else "",
            wandering.faces(index, len(lines)),
            words("line", to=met),
            words("glint", seen=book.long(glint.seen), to=followed),
        ]
        rows.append(row)
    return rows


def add_mysteries(book: Book) -> list[str]:
    """Add each mystery's answers and spare clues, and return the lines that point at them."""
    lines = []
    for level in book.dungeon.levels:
        if level.mystery:
            lines.append(_add_mystery(book, level.number, level.mystery))
    return lines


def _add_mystery(book: Book, level: int, mystery: Mystery) -> str:
    def add(name: str, text: str) -> str:
        paragraph = Para(f"{text} {words('carry-on')}")
        return book.add(f"mystery-{level}-{name}", Band.FOLLOW_UPS, [paragraph])

    answer = add("answer", book.long(mystery.answer))
    partly = add("partly", book.long(mystery.partly))
    clues = []
    for index, clue in enumerate(mystery.spare_clues):
        text = words("spare-clue", text=book.long(clue), n=mystery.boxes)
        clues.append(add(f"clue-{index}", text))
    question = play_aids.question(book, mystery)
    line = words("mystery", question=question, answer=answer, partly=partly, clues=clues)
    has_several = sum(bool(each.mystery) for each in book.dungeon.levels) > 1
    return words("mystery-of-part", n=level, text=line) if has_several else line


def add_clock(book: Book) -> list[Para]:
    """Add an entry for each step of the clock, and return the lines that point at them."""
    clock = book.dungeon.story.clock
    if not clock:
        return []
    steps = []
    for index, step in enumerate(clock.steps):
        paragraph = Para(f"{book.long(step)} {words('carry-on')}")
        steps.append(book.add(f"clock-{index}", Band.FOLLOW_UPS, [paragraph]))
    clock = clock.edited(name=_unnamed(clock.name), hastened=_unnamed(clock.hastened))
    return [
        Para(plot.clock_title(book, clock), "subhead"),
        Para(words("clock-rule", pace=plot.clock_pace(book, clock)), "small"),
        Para(words("clock-steps", steps=steps), "track"),
    ]


def _unnamed(text: Text) -> Text:
    """The record lies open from the start, so it may not say what the monster is."""
    parts: list[str | Token] = []
    for part in text.parts:
        is_monster = isinstance(part, CreatureRef) and part.creature == SIGNATURE
        parts.append(words("the-monster") if is_monster else part)
    return Text.of(*parts)


def section(
    book: Book, wandering_rows: list[list[str]], mystery_lines: list[str], clock: list[Para]
) -> Section:
    """All that is marked or rolled on during play, on one page."""
    dungeon = book.dungeon
    boxes = [f"{foes.BOX}{markup.NO_BREAK}{name}" for name in book.boxes.values()]
    blocks: list[Block] = [
        Para(BETWEEN_BOXES.join(boxes), "track"),
        wandering.turn_track(book, HOURS_TRACKED),
        *(Para(book.resolved(line.text), line.style) for line in clock),
        *_wandering_table(book, wandering_rows),
        Para(words("levels"), "subhead"),
    ]
    for level in dungeon.levels:
        rule = book.long(level.rule)
        line = words("level-rule", level=dungeon.level_is, n=level.number, rule=rule)
        blocks.append(Para(joined(line, *terrain_prices(book, level)), "small"))
    for line in mystery_lines:
        blocks.append(Para(book.resolved(line), "small"))
    loot = Table([book.game["solo-loot-columns"]], LOOT_COLUMN_SHARES, blank_rows=LOOT_LINES)
    blocks.append(Entry([loot]))
    return Section(words("record"), blocks, anchor="record", start="page")


def _wandering_table(book: Book, rows: list[list[str]]) -> list[Block]:
    checks = book.long(book.dungeon.wandering.checks)
    page = book.page("wanderer-stats")
    unmarked = book.game("solo-unmarked")
    rule = words("wandering-rule", it=book.dungeon, checks=checks, page=page, unmarked=unmarked)
    table = [words["wandering-columns"]]
    for row in rows:
        table.append([book.resolved(cell) for cell in row])
    return [
        Para(words("wandering"), "subhead"),
        Para(rule, "small"),
        Table(table, WANDERING_COLUMN_SHARES),
    ]


def own_map(dungeon: Dungeon) -> list[Section]:
    """An outline to fill in where there is one, and otherwise a grid. A gauntlet needs neither."""
    if dungeon.ladder:
        return []
    outlines = [Map(level.number, for_players=True) for level in dungeon.levels if level.chart]
    return [Section(words("grid"), outlines or [Picture("grid")], anchor="grid", whole=True)]
