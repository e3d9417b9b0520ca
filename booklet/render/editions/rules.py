"""The rules and a party: in brief for a referee, whole for a lone player, or as a booklet."""

from collections.abc import Iterator

from booklet import __version__
from booklet.dice import Dice
from booklet.inputs.settings import Rules, Settings
from booklet.render.editions import again, foes, illustrations, markup, shared_pages
from booklet.render.editions.blocks import Block, Document, Entry, Para, Picture, Section, Table
from booklet.render.editions.words import Words, fill
from booklet.systems import party

words = Words("rules")

REPLACEMENTS = 4
BLANK_CHARACTERS = 6
NUMBERS_A_ROW = 20
ROWS_FOR_DIE = {20: 5, 6: 6, 4: 1, 8: 2, 10: 1, 12: 1}
# The lines of a ready character: the wording of each, and its style.
CHARACTER_LINES = {
    "character": "room",
    "scores": "look",
    "fighting": "look",
    "kit": "look",
    "tallies": "exits",
}


def compose(seed: str, settings: Settings, level: int = 1) -> Document:
    """The rules as a booklet of their own, with a party of that level."""
    title = words("booklet-title")
    cover: list[Block] = [
        Para(title, "title"),
        Para(words("booklet-subtitle", party=settings.party, level=level), "subtitle"),
        Picture("cover", "lamp", seed),
    ]
    how, *command = again.for_rules(seed, settings, level)
    printed_by = words("booklet-colophon", version=__version__)
    colophon = [f"{printed_by} {how}", *command, shared_pages.words("sharing")]
    back: list[Block] = [
        Para(title, "back-title"),
        Para(words("booklet-blurb"), "blurb"),
        Picture("emblem", "lamp"),
    ]
    back += [Para(line, "colophon") for line in colophon]
    return Document(
        title,
        [Section(head=cover, bare=True), *sections("full", seed, settings.party, level)],
        fillers=shared_pages.fillers(settings),
        back=Section(head=back, bare=True),
        illustrations=illustrations.of_kit(seed),
    )


def sections(how_much: Rules, seed: str, size: int, level: int) -> list[Section]:
    """The rules pages of a booklet. In full, they bring a party of `size`, rolled from `seed`."""
    if how_much == "none":
        return []
    standing = party.standing_at(level)
    if how_much == "reference":
        chosen = []
        for rule in words["rule"]:
            if rule.get("reference"):
                chosen.append({**rule, "text": rule.get("brief", rule["text"])})
        body = _rules(chosen, "line", standing)
        return [Section(words("reference-title"), body=body, anchor="rules", start="page")]
    all_rules = _rules(words["rule"], "rule", standing)
    rolled = party.roll_characters(seed, size + REPLACEMENTS, level)
    characters = [_character(each) for each in rolled]
    shared = words("party-rule", party=size, pack=party.lists()["pack"], standing=standing)
    of_party = Para(shared, "air")
    return [
        Section(words("title"), body=all_rules, anchor="rules"),
        _random_numbers(seed),
        Section(words("party"), [of_party], characters[:size], anchor="party", whole=True),
        Section(words("replacements"), body=characters[size:], anchor="replacements"),
        _new_character(standing),
    ]


def _rules(rules: list[dict[str, str]], style: str, standing: party.Standing) -> list[Entry]:
    ladder = [f"{each.xp:,}" for each in party.standings()[1:]]
    entries = []
    for rule in rules:
        said = fill(rule["text"], standing=standing, ladder=ladder)
        text = f"{markup.bold(rule['name'] + '.')} {said}"
        entries.append(Entry([Para(text, style)]))
    return entries


def _character(character: party.Character) -> Entry:
    hit_points = foes.boxes(character.hp)
    slots = foes.boxes(character.slots)
    knack = words("knack", calling=character.calling)
    lines = []
    for wording, style in CHARACTER_LINES.items():
        line = words(wording, it=character, boxes=hit_points, slots=slots, knack=knack)
        lines.append(Para(line, style))
    return Entry(lines)


def _random_numbers(seed: str) -> Section:
    """For a player who has no dice."""
    shares = [1.5] + [1] * NUMBERS_A_ROW
    grid = Table(list(_rows_of_numbers(seed)), shares, header=False, style="figures")
    head: list[Block] = [Para(words("numbers-rule"), "air"), Entry([grid])]
    return Section(words("numbers"), head, anchor="numbers")


def _rows_of_numbers(seed: str) -> Iterator[list[str]]:
    """Each die's faces come up equally often, as nearly as its rows allow."""
    for sides, rows in ROWS_FOR_DIE.items():
        dice = Dice(seed, "numbers", sides)
        count = rows * NUMBERS_A_ROW
        faces = dice.shuffled(range(1, sides + 1))
        in_turn = [faces[index % sides] for index in range(count)]
        numbers = [str(face) for face in dice.shuffled(in_turn)]
        for start in range(0, count, NUMBERS_A_ROW):
            yield [markup.bold(f"d{sides}"), *numbers[start : start + NUMBERS_A_ROW]]


def _new_character(standing: party.Standing) -> Section:
    """How to roll one, the classes to choose from, and lines to write on."""
    lists = party.lists()
    rows = [words["class-columns"]]
    for face, calling in enumerate(party.callings(standing.level), 1):
        hp = words("class-hp", hp=calling.hp, level=standing.level)
        numbers = (hp, f"+{calling.attack}", str(calling.defence))
        kit = f"{calling.armour}, {calling.weapon} ({calling.damage})"
        knack = words("knack", calling=calling)
        rows.append((str(face), calling.name, calling.best, *numbers, kit, knack))
    classes = Table(rows, shares=(1.6, 3.6, 2.4, 3.2, 3.4, 2.1, 7.4, 10.3))
    blanks = Table(
        [words["blank-columns"]],
        shares=(7.5, 2, 2, 2, 2, 2, 2, 2, 2, 2, 9.5),
        style="figures",
        blank_rows=BLANK_CHARACTERS,
    )
    gear = lists["lists"]["gear"]
    how = Para(words("new-rule", pack=lists["pack"], gear=gear, standing=standing), "air")
    return Section(words("new"), [how, Entry([classes]), Entry([blanks])], anchor="new-character")
