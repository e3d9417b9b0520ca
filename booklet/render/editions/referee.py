"""The referee's zine."""

from booklet import systems
from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.model.exits import exits
from booklet.render.editions import (
    brokers,
    foes,
    game_notes,
    illustrations,
    key,
    markup,
    play_aids,
    plot,
    rules,
    shared_pages,
    wandering,
)
from booklet.render.editions.blocks import (
    Block,
    Document,
    Entry,
    Illustration,
    Para,
    Picture,
    Section,
    Table,
)
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import joined, sentences
from booklet.render.editions.words import Words

words = Words("referee")

FEWEST_ROOMS_TO_BOAST_OF = 3  # on the cover
# So small an adventure is kept to two sheets, unless it is in large print or has all the rules.
FEW_ROOMS = 6
PAGES_FOR_FEW_ROOMS = 8
CONTENTS_SHARES = (12, 1)


def compose(dungeon: Dungeon, settings: Settings) -> Document:
    """The story and the contents, then the monster, the key, and all that is looked up."""
    phrasing = Phrasing(dungeon, settings)
    ways = exits(dungeon)
    inside: list[Section] = []
    if dungeon.harbour:
        inside += play_aids.harbour(phrasing, dungeon.harbour)
    inside.append(shared_pages.monster(phrasing))
    inside += _cutaway(dungeon)
    inside += [key.level_section(phrasing, level, ways) for level in dungeon.levels]
    inside.append(wandering.section(phrasing, dungeon.wandering))
    inside += shared_pages.lore(phrasing)
    inside.append(brokers.section(phrasing))
    if systems.prints_rules(settings):
        inside += rules.sections(
            settings.rules, dungeon.seed, settings.party, dungeon.character_level
        )
    inside += play_aids.log(phrasing)

    size = shared_pages.size(dungeon).replace(", ", " and ")
    subtitle = words("subtitle", size=size, many=len(dungeon.rooms) >= FEWEST_ROOMS_TO_BOAST_OF)
    cover = shared_pages.cover(phrasing, subtitle)
    back = shared_pages.back_cover(phrasing)
    return Document(
        dungeon.title,
        [cover, _overview(phrasing, inside), *inside],
        dungeon,
        fillers=shared_pages.fillers(settings),
        back=back,
        illustrations=_for_any_page(phrasing, inside),
        most_pages=PAGES_FOR_FEW_ROOMS if _is_short(dungeon, settings) else 0,
    )


def _is_short(dungeon: Dungeon, settings: Settings) -> bool:
    return len(dungeon.rooms) <= FEW_ROOMS and not settings.large_print and settings.rules != "full"


def _for_any_page(phrasing: Phrasing, sections: list[Section]) -> list[Illustration]:
    """For a page that has run out of pictures of its own."""
    of_sections = [each for section in sections for each in section.illustrations]
    return [
        *illustrations.players_maps(phrasing),
        *(each for each in of_sections if not each.is_spot),
        *(each for each in of_sections if each.is_spot),
        *illustrations.monster_plate(phrasing),
        *illustrations.giving_nothing_away(phrasing),
    ]


def _overview(phrasing: Phrasing, inside: list[Section]) -> Section:
    dungeon = phrasing.dungeon
    story = dungeon.story
    goal_room = phrasing.room(story.goal_room)
    body: list[Block] = [
        Para(words("history"), "subhead"),
        Para(phrasing.long(story.built)),
        Para(phrasing.long(story.calamity)),
        *plot.factions(phrasing),
        Para(words("job"), "subhead"),
        Para(phrasing.long(story.trouble)),
        Para(phrasing.long(story.hook)),
        Para(words("goal", goal=phrasing.long(story.goal), room=goal_room, pay=phrasing.pay())),
    ]
    if story.ending:
        body.append(Para(words("ending", text=phrasing.long(story.ending))))
    body += [
        *plot.evening(phrasing),
        *plot.clock(phrasing),
        *plot.endings(phrasing),
        Entry([_rumours(phrasing)]),
        Para(words("approach"), "subhead"),
        Para(joined(phrasing.long(story.approach), _other_ways_in(phrasing))),
    ]
    title = words("overview", site=phrasing.long(story.site))
    body += [*_running_it(phrasing), _contents(inside)]
    return Section(title, body=body, anchor="overview", start="page")


def _running_it(phrasing: Phrasing) -> list[Para]:
    """The last of the booklet to be worded, since the conversion box depends on all the rest."""
    rulings = [foes.named_rule(phrasing, rule) for rule in phrasing.dungeon.rulings]
    conventions = (words("stakes"), words("handouts"))
    # Where the rules are printed, they say the rest.
    marks = "marks-brief" if systems.prints_rules(phrasing.settings) else "marks"
    paragraphs = [Para(words("running"), "subhead")]
    lines = [sentences(phrasing.game(marks), *conventions)]
    lines += [game_notes.totals(phrasing), *game_notes.lines(phrasing, "notes"), *rulings]
    paragraphs += [Para(line) for line in lines if line]
    if conversion := game_notes.conversion(phrasing):
        paragraphs.append(Para(conversion, "stats"))
    return paragraphs


def _other_ways_in(phrasing: Phrasing) -> str:
    ways = []
    for gate in phrasing.dungeon.gates:
        ways.append((gate.kind, bool(gate.flag), phrasing.room(gate.room)))
    return words("other-ways-in", ways=ways) if ways else ""


def _rumours(phrasing: Phrasing) -> Table:
    rumours = phrasing.dungeon.story.rumours
    rows = [(f"d{len(rumours)}", words("rumours"))]
    for face, rumour in enumerate(rumours, 1):
        rows.append(
            (str(face), words("rumour", text=phrasing.long(rumour.text), is_true=rumour.true))
        )
    return Table(rows, shares=(1, 9))


def _cutaway(dungeon: Dungeon) -> list[Section]:
    if not all(level.plan for level in dungeon.levels):
        return []
    picture = Entry([Picture("cutaway"), Para(words("cutaway"), "caption")])
    # One level has its map already, so its cutaway is not worth another sheet.
    is_extra = len(dungeon.levels) == 1 or len(dungeon.rooms) <= FEW_ROOMS
    return [Section(head=[picture], optional=is_extra)]


def _contents(sections: list[Section]) -> Entry:
    rows = []
    for section in sections:
        if section.anchor:
            page = markup.bold(markup.page_of(section.anchor))
            rows.append((markup.link(section.anchor, section.title), page))
    table = Table(rows, CONTENTS_SHARES, header=False, style="contents")
    return Entry([Para(words("contents"), "contents-heading"), table])
