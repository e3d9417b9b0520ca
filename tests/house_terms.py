"""What must not be on a page of another game. Written apart from the program's own patterns."""

import re

from booklet.inputs.settings import USUAL_HANDOUTS, Settings
from booklet.render.editions import handouts, markup
from booklet.render.editions.blocks import Cards, Entry, Para, Slip, Table
from booklet.render.editions.choice import compose
from booklet.render.editions.markdown import as_markdown

EDITIONS = [{}, {"edition": "solo"}, {"format": "sheet"}, {"format": "mini"}]
IN_NO_OTHER_GAME = [
    r"\b(?:Def|Trauma|MD|Sv|Mv|Ml)\b",
    r"light levels?|\[(?:sum|dice)\]|[Hh]ouse rules|Rules in Brief|The Party\b",
    r"\b(?:Morale|Save|Move) \d|\bAttack [-+]\d",
    r"It pays [\d,]+ sp|Reward: [\d,]+ silver|Who buys\W+sp\b|What happened\W+Silver|[Ee]ach sp\b",
    # A save with no category or ability.
    r"(?:\b(?:must|may|and|or|who|failed|passed)|[:;(,]) ?[Ss]aves?(?: or\b|[.);])",
    r"Converting\.",
]
CARRYING_SLOTS = r"\d slots?\b|\b(?:[Ff]ills?|[Tt]akes?|[Ff]rees?) \w+ slots?\b|out\W+Slots"
IN_THIS_GAME = {
    "bx": [CARRYING_SLOTS, r"\bDC \d"],
    "5e": [
        r"\b(?:[Aa]|one|two|three|four|six|every|another|third|\d+) turns?\b(?! (?:of|out|to)\b)",
        r"\bTurns\.|\bHD\b|\b[Mm]orale\b|[Rr]oll reaction|[Ww]andering checks?",
        CARRYING_SLOTS,
    ],
    "cairn": [
        r"\b(?:HD|XP|AC|DC|Str|Dex|Con|Int|Wis|Cha|CON|INT|WIS|CHA)\b",
        r"\b(?:STR|DEX|WIL|failed) checks?\b|characters of level",
    ],
}
OTHER_GAMES = list(IN_THIS_GAME)


def house_terms(text, game):
    """Each that is in the text, with the words round it."""
    words = " ".join(re.sub(r"[*\\]", "", text).split())
    found = []
    for pattern in (*IN_NO_OTHER_GAME, *IN_THIS_GAME[game]):
        for match in re.finditer(pattern, words):
            found.append(words[max(match.start() - 30, 0) : match.end() + 30])
    return found


def markdown_of_each_edition(dungeon, game):
    """With the back of a mini, which no export has."""
    for edition in EDITIONS:
        document = compose(dungeon, Settings(stats=game, **edition))
        yield "\n".join(as_markdown(side) for side in (document, document.reverse) if side)


def words_of_handouts(dungeon, game):
    for document in handouts.compose(dungeon, Settings(stats=game), USUAL_HANDOUTS).values():
        for section in document.sections:
            yield markup.plain(" ".join(_words([*section.head, *section.body])))


def _words(blocks):
    for block in blocks:
        match block:
            case Para():
                yield block.text
            case Table():
                yield from map(" ".join, block.rows)
            case Entry() | Slip():
                yield from _words(block.parts)
            case Cards():
                for face in block.faces:
                    yield from _words(face)


# These hold dice, a price or a word from a fixed list, and are never printed as they stand.
_NOT_PROSE = """
id code damage worth number pay heal turns check condition hd trauma calm light rooms price
needs rules_out establishes assumes tags prop props kind sort family shape size role way mind
pronoun creature force half floors away landmarks count against damage_type spells trap at_bottom
like emblem holds aim reward gain curse brings lore inflicts tables coin trade awake
scenario truth truths gives requires faction tool picture themes delve_themes leaves_out"""
NOT_PROSE = frozenset(_NOT_PROSE.split())
