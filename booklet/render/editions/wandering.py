"""The wandering sheet: lines to cross off, the stats to go with them, and a track for turns."""

from collections import Counter
from collections.abc import Iterator

from booklet.model.contents import Encounter
from booklet.model.dungeon import Dungeon
from booklet.model.rules import Rule
from booklet.model.story import Glint, SpareGroup, SpareTable, Wanderer, Wandering
from booklet.render.editions import features, foes, illustrations, markup
from booklet.render.editions.blocks import Block, Entry, Para, Section
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, joined, listed, sentences
from booklet.render.editions.words import Words

words = Words("referee")

HOURS_TRACKED = 8
LINE_LETTERS = "abcdefghijkl"
LINE_DIE = 6  # picks one of a level's lines


def section(phrasing: Phrasing, sheet: Wandering) -> Section:
    """The whole sheet, which may be the dungeon's own or a spare one."""
    dungeon = phrasing.dungeon
    wanderers = [(line.level, wanderer_line(phrasing, line)) for line in sheet.lines]
    glints = [(glint.level, glint_line(phrasing, glint)) for glint in sheet.glints]
    body: list[Block] = [
        Para(words("meetings"), "subhead"),
        *_lettered(dungeon, wanderers),
        Para(words("glints"), "subhead"),
        *_lettered(dungeon, glints),
    ]
    if keys := sheet.creatures():
        body.append(Para(words("wanderer-stats"), "subhead"))
        body += stats(phrasing, keys)
    body += spare_tables(phrasing, sheet)
    body.append(turn_track(phrasing))
    checks = phrasing.long(sheet.checks)
    turn = phrasing.rule("turns", 1)
    rule = words("wandering-rule", checks=checks, outdoors=dungeon.outdoors, turn=turn)
    title = phrasing.game("wandering-title")
    pictures = list(illustrations.of_creatures(phrasing, sheet.creatures()))
    return Section(title, [Para(rule, "air")], body, anchor="wandering", illustrations=pictures)


def _lettered(dungeon: Dungeon, lines: list[tuple[int, str]]) -> Iterator[Entry]:
    """Each line comes with its level, and is headed 1a, 1b, 2a and so on."""
    for level in dungeon.levels:
        texts = [text for number, text in lines if number == level.number]
        for index, text in enumerate(texts):
            letter = LINE_LETTERS[index % len(LINE_LETTERS)]
            line = words("line", level=level.number, letter=letter, text=text)
            yield Entry([Para(line, "line")])


def meeting_line(phrasing: Phrasing, encounter: Encounter, lead: str = "") -> str:
    """Wanderers in one line: who, how far off, in what mood, and with what."""
    seen = carried = ""
    if encounter.feet:
        seen = words("distance", feet=encounter.feet, mood=foes.reaction(phrasing, encounter))
    elif encounter.peaceful:
        seen = foes.reaction(phrasing, encounter)
    if encounter.carries:
        leader = phrasing.dungeon.bestiary[encounter.groups[0].creature]
        things = phrasing.things(encounter.carries)
        carried = words("carrying", speaks=leader.mind == "speaks", things=things)
    who = foes.who(phrasing, encounter, lead=lead)
    return joined(who, sentences(seen, carried), foes.in_a_line(phrasing, encounter))


def wanderer_line(phrasing: Phrasing, line: Wanderer) -> str:
    """A user's own words for it, if it has any, and then whoever is met."""
    met = meeting_line(phrasing, line.encounter) if line.encounter else ""
    return joined(sentences(phrasing.long(line.text)), met)


def glint_line(phrasing: Phrasing, glint: Glint) -> str:
    """What is glimpsed, and what comes of following it."""
    parts = []
    if seen := phrasing.text(glint.seen):
        parts.append(markup.italic(seen))
    parts.append(features.outcome(phrasing, glint.followed))
    if glint.followed.encounter:
        parts.append(glint_meeting(phrasing, glint.followed.encounter))
    return joined(*parts)


def glint_meeting(phrasing: Phrasing, encounter: Encounter) -> str:
    """Whoever is at the end of a Glint."""
    lead = "" if phrasing.brief else words("glint-leads-to")
    return meeting_line(phrasing, encounter, lead)


def faces(place: int, lines: int) -> str:
    """The faces of a d6 that pick the line at `place`, counted from 0, among so many lines."""
    faces_a_line = max(LINE_DIE // lines, 1)
    return _faces_from(place * faces_a_line + 1, faces_a_line)


def _faces_from(first: int, count: int) -> str:
    return f"{first}–{first + count - 1}" if count > 1 else str(first)


def spare_tables(phrasing: Phrasing, sheet: Wandering) -> Iterator[Para]:
    """What to roll on when the lines have all been crossed off."""
    for table in sheet.spares:
        where = f"{phrasing.dungeon.level_is} {table.level}" if len(sheet.spares) > 1 else ""
        heading = words("run-out", where=where, drawn_from=table.drawn_from)
        rows = _spare_faces(phrasing, table)
        yield Para(
            words("spare-table", heading=heading, sides=sum(table.faces), faces=rows), "line"
        )


def _spare_faces(phrasing: Phrasing, table: SpareTable) -> dict[str, str]:
    """Each different row, and the faces of the die that give it."""
    counts: Counter[str] = Counter()
    for row, count in zip(table.rows, table.faces, strict=True):
        who = listed([_spare_group(phrasing, group) for group in row])
        counts[who] += count
    faces_of = {}
    first = 1
    for who, count in counts.items():
        faces_of[who] = _faces_from(first, count)
        first += count
    return faces_of


def _spare_group(phrasing: Phrasing, group: SpareGroup) -> str:
    note = phrasing.long(group.note)
    if not group.creature:
        return note.removesuffix(".")
    if group.number == "1":
        who = phrasing.creature_name(group.creature)
    else:
        who = f"{group.number} {phrasing.creature_name(group.creature, many=True)}"
    return joined(who + foes.which(phrasing, group.creature), note)


def stats(phrasing: Phrasing, keys: list[str]) -> Iterator[Block]:
    """A line for each of these creatures, with a description of any that no room describes."""
    dungeon = phrasing.dungeon
    in_rooms = set()
    for room in dungeon.rooms:
        for encounter in room.all_encounters():
            in_rooms |= {group.creature for group in encounter.groups}
    for key in keys:
        name = markup.bold(capital(phrasing.creature_name(key)))
        looks = "" if key in in_rooms else phrasing.text(dungeon.bestiary[key].looks)
        numbers = sentences(looks, foes.stat_line(phrasing, dungeon.bestiary[key]))
        line = f"{name}: {numbers}"
        tricks = foes.tricks(phrasing, key)
        if phrasing.brief:
            yield Entry([Para(joined(line, *tricks), "stat-line")])
        else:
            yield Entry([Para(line, "stat-line"), *(Para(it, "line-trick") for it in tricks)])


def _goes_by_the_game(phrasing: Phrasing) -> bool:
    """False if the dungeon says when wanderers come in plain words, which are the house rules'."""
    tokens = phrasing.dungeon.wandering.checks.tokens()
    is_reworded = Rule(rule="wandering_rule") in [each.edited(capital=False) for each in tokens]
    return is_reworded or bool(phrasing.game["carries-rules"])


def turn_track(phrasing: Phrasing, hours: int = HOURS_TRACKED) -> Entry:
    """Boxes for time. Wandering checks go by the turn only where there are hallways to count."""
    dungeon = phrasing.dungeon
    if dungeon.outdoors:
        track = phrasing.game["track-days"]
    elif any(level.plan for level in dungeon.levels) and _goes_by_the_game(phrasing):
        track = phrasing.game["track-hallways"]
    else:
        track = phrasing.game["track-turns"]
    boxes = f"{markup.WIDE_SPACE} ".join([track["boxes"]] * hours)
    rule = Para(phrasing.game.fill(track["rule"]), "small")
    return Entry([rule, Para(boxes, "track")] if track["boxes"] else [rule])
