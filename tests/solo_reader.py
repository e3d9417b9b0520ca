"""Reads a solo edition from its Markdown alone, as a player reads the pages."""

import re
from typing import NamedTuple

DIVERSION = re.compile(r"Unless (\w+) is ticked, go at once to §(\d+)")
RIVALS = re.compile(r"Unless (\w+) is ticked, you may (?:try just one|end it)")
SECRET_WAY = re.compile(r"Map it: from §(\d+).*? §(\d+)(, and back)?")
ENTRY = re.compile(r"^### §(\d+)\n(.*?)(?=^##|\Z)", re.MULTILINE | re.DOTALL)


class Move(NamedTuple):
    to: int
    if_ticked: str = ""
    unless_ticked: str = ""

    def is_open(self, ticked):
        if self.if_ticked and self.if_ticked not in ticked:
            return False
        return self.unless_ticked not in ticked


class Entry(NamedTuple):
    text: str
    moves: list
    ticks: set
    diverts: list  # (box, entry): unless the box is ticked, go there at once
    mapped: list  # (entry, entry): a secret way, to be drawn on the player's map


def numbers_in(text):
    """The entries that a text points at."""
    return [int(number) for number in re.findall(r"§(\d+)", text)]


def _moves_in(line):
    rivals = RIVALS.search(line)
    if rivals:
        return [Move(to, unless_ticked=rivals[1]) for to in numbers_in(line)]
    moves = []
    for sentence in re.split(r"(?<=[.])\s", line):
        condition = re.search(r"If (\w+) is ticked", sentence)
        box = condition[1] if condition else ""
        moves += [Move(to, box) for to in numbers_in(sentence)]
    return moves


def _entry(text):
    diverts = [(box, int(to)) for box, to in DIVERSION.findall(text)]
    mapped = []
    moves = []
    for line in DIVERSION.sub("", text).splitlines():
        way = SECRET_WAY.search(line)
        if not way:
            moves += _moves_in(line)
            continue
        here, there = int(way[1]), int(way[2])
        mapped.append((here, there))
        if way[3]:
            mapped.append((there, here))
    ticks = set(re.findall(r"Tick (\w+)\.", text))
    return Entry(text, moves, ticks, diverts, mapped)


class Gamebook:
    """A player's state is the set of boxes `ticked`, and the set of secret ways `mapped`."""

    def __init__(self, markdown):
        plain = markdown.replace("*", "").replace("\\", "")
        self.open_pages, _, self.answers = plain.partition("\n## Stop\n")
        self.entries = {}
        for number, text in ENTRY.findall(self.open_pages):
            self.entries[int(number)] = _entry(text.strip())
        record = self.open_pages.partition("## The Record")[2].partition("\n## ")[0]
        self.boxes = set(re.findall(r"□ ([A-Z]+\d)\b", record))
        self.from_the_record = set(numbers_in(record))
        self.endings = set(self.saying("It is decided"))
        (self.home,) = self.saying("Start out again")

    def saying(self, words):
        """The numbers of the entries that have these words in them."""
        return [number for number, entry in self.entries.items() if words in entry.text]

    def first_look(self, room):
        """The number of a room's own entry."""
        look = room.look.replace("*", "")
        numbers = self.saying(look)
        return next(number for number in numbers if self.entries[number].text.startswith(room.name))

    def choice(self, number, action):
        """The entry that a choice leads to, given the words that it starts with."""
        text = self.entries[number].text
        return numbers_in(text[text.index(action) :])[0]

    def onward(self, number, ticked, mapped):
        """The entries that a player may turn to from this one."""
        entry = self.entries[number]
        for box, to in entry.diverts:
            if box not in ticked:
                return [to]
        moves = [move.to for move in entry.moves if move.is_open(ticked)]
        return moves + [to for here, to in mapped if here == number]

    def read(self, number, ticked, mapped):
        """Tick and map what an entry says to, unless it sends the player elsewhere first."""
        entry = self.entries[number]
        if all(box in ticked for box, _ in entry.diverts):
            ticked |= entry.ticks
            mapped |= set(entry.mapped)

    def explore(self, start, ticked=(), mapped=()):
        """Try everything until nothing new turns up. Returns the entries seen and boxes ticked.

        The endings are left until last, since each closes the others.
        """
        seen, ticked, mapped = {start}, set(ticked), set(mapped)
        self._try_everything(seen, ticked, mapped, but=self.endings)
        self._try_everything(seen, ticked, mapped, but=set())
        return seen, ticked

    def _try_everything(self, seen, ticked, mapped, but):
        while True:
            known = len(seen) + len(ticked) + len(mapped)
            for number in seen - but:
                seen.update(self.onward(number, ticked, mapped))
                self.read(number, ticked, mapped)
            if len(seen) + len(ticked) + len(mapped) == known:
                return
