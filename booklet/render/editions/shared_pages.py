"""The pages round the key that editions share: covers, the monster and the lore."""

from collections.abc import Iterator

from booklet import __version__, systems
from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.model.english import definite
from booklet.model.story import GIFT, SIGNATURE, WEAKNESS
from booklet.render.editions import again, art, foes, markup
from booklet.render.editions.blocks import (
    FILL_PAGE,
    Block,
    Cover,
    Entry,
    Para,
    Picture,
    Section,
    Table,
    Woodcut,
)
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import bracketed, capital, listed, sentences
from booklet.render.editions.words import Words

words = Words("referee")

LEAST_COVER_HEIGHT = 190


def size(dungeon: Dungeon) -> str:
    """As '16 rooms, 3 levels', in the dungeon's own words for those."""
    return words(
        "size",
        rooms=len(dungeon.rooms),
        levels=len(dungeon.levels),
        rooms_are=dungeon.rooms_are,
        level_is=dungeon.level_is,
    )


def cover(phrasing: Phrasing, subtitle: str) -> Section:
    """The front of a zine. A pocket zine's has no premise, to leave space for the picture."""
    dungeon = phrasing.dungeon
    head: list[Block] = [Para(dungeon.title, "title")]
    if dungeon.series:
        head.append(Para(markup.bold(dungeon.series), "subtitle"))
    if dungeon.story.premise and not phrasing.brief:
        head.append(Para(dungeon.story.premise, "blurb"))
    head.append(Para(subtitle, "subtitle"))
    head.append(Para(phrasing.game("cover"), "subtitle"))
    if figure := art.of_cover(phrasing):
        head.append(Woodcut(figure, LEAST_COVER_HEIGHT, stretches=True))
    else:
        head.append(Picture("cover", dungeon.story.emblem, dungeon.seed, dungeon.story.aesthetic))
    return _whole_page(dungeon, head)


def _whole_page(dungeon: Dungeon, parts: list[Block], is_back: bool = False) -> Section:
    design = dungeon.scenario or dungeon.seed
    return Section(head=[Cover(parts, dungeon.tone, design, is_back)], bare=True)


def back_cover(phrasing: Phrasing) -> Section:
    """Players may see this page, so it holds only what their patron tells them."""
    dungeon = phrasing.dungeon
    story = dungeon.story
    head: list[Block] = [
        Para(dungeon.title, "back-title"),
        Para(phrasing.long(story.trouble), "blurb"),
        Para(phrasing.long(story.hook), "blurb"),
        Picture("emblem", story.emblem),
        Para(phrasing.game("cover"), "subtitle"),
    ]
    head += [Para(line, "colophon") for line in _colophon(phrasing) if line]
    return _whole_page(dungeon, head, is_back=True)


def _colophon(phrasing: Phrasing) -> list[str]:
    dungeon = phrasing.dungeon
    how, *command = again.for_dungeon(dungeon, phrasing.settings)
    made = words("colophon", seed=dungeon.seed, rolled=dungeon.made_by, printed=__version__)
    credits = dungeon.credit.splitlines()
    notice = phrasing.game("notice")
    return [f"{made} {how}", *command, *credits, notice, words("sharing"), words("fonts")]


def fillers(settings: Settings) -> list[Section]:
    """Forms to fill the last sheet with, the most useful first."""
    columns = systems.chosen(settings).pages["log-columns"]
    log = Table([columns], shares=(1.4, 1.6, 5.4, 1.8), blank_rows=FILL_PAGE)
    fallen = Table([words["fallen-columns"]], shares=(3, 1.4, 4.6), blank_rows=FILL_PAGE)
    return [
        Section(words("grid"), [Picture("grid")]),
        Section(words("log"), [log]),
        Section(words("fallen"), [fallen]),
    ]


def monster_rules(phrasing: Phrasing) -> Iterator[str]:
    """The signature monster's powers, want, weakness and treasure, a paragraph each."""
    for power in phrasing.dungeon.signature.powers:
        yield foes.named_rule(phrasing, power, "creature")
    yield from _want_weakness_and_treasure(phrasing)


def _want_weakness_and_treasure(phrasing: Phrasing) -> Iterator[str]:
    monster = phrasing.dungeon.signature
    threads = phrasing.dungeon.thread
    gift = ""
    if thread := threads.get(GIFT):
        gift = bracketed(definite(phrasing.long(thread.token)), phrasing.room(thread.rooms[0]))
    appeased = sentences(phrasing.text(monster.appeased))
    yield words("monster-wants", what=phrasing.long(monster.wants), gift=gift, then=appeased)

    learnt_in = phrasing.room(threads[WEAKNESS].rooms[0]) if WEAKNESS in threads else ""
    yield words(
        "monster-weakness", room=learnt_in, text=phrasing.long(monster.weakness, "creature")
    )
    yield words("monster-treasure", thing=phrasing.things([monster.treasure]))


def monster(phrasing: Phrasing) -> Section:
    """The signature monster's own entry."""
    dungeon = phrasing.dungeon
    creature = dungeon.bestiary[SIGNATURE]
    name = phrasing.creature_name(SIGNATURE)
    lair = dungeon.room[dungeon.signature.lair]
    body: list[Block] = [
        Para(phrasing.long(creature.looks), "look"),
        Para(sentences(foes.stat_line(phrasing, creature)), "stats"),
    ]
    for encounter in lair.encounters:
        for group in encounter.groups:
            if group.creature == SIGNATURE:
                points = foes.hit_points(phrasing, group, under_stats=True)
                body += [Para(points, "boxes")] if points else []
    for power in dungeon.signature.powers:
        body.append(Para(foes.named_rule(phrasing, power, "creature"), "trick"))
    want, weakness, treasure = (Para(it, "rule") for it in _want_weakness_and_treasure(phrasing))
    body += [want, Entry([weakness], anchor="weakness"), treasure]
    whereabouts = words(
        "monster-lair",
        room=phrasing.room(lair.number),
        signs=listed([phrasing.room(number) for number in _rooms_with_signs(dungeon)]),
        ending=phrasing.long(dungeon.signature.ending),
        can_be_appeased=GIFT in dungeon.thread,
    )
    body.append(Para(whereabouts, "rule"))
    figure = art.of_creature(phrasing, SIGNATURE)
    return Section(capital(name), body=body, anchor="monster", whole=True, portrait=figure)


def _rooms_with_signs(dungeon: Dungeon) -> list[int]:
    rooms: list[int] = []
    for thread in dungeon.threads:
        if thread.sort == "signs":
            rooms += thread.rooms[:-1]  # the last is the lair
    return sorted(rooms)


def lore_entries(phrasing: Phrasing) -> Iterator[Entry]:
    """Each disease, curse and spell in full, by kind and then by name."""
    by_name = sorted(phrasing.dungeon.lore_in_use.items(), key=lambda entry: entry[1].name)
    for kind, kind_in_words in words["lore-kinds"].items():
        for key, lore in by_name:
            if lore.kind != kind:
                continue
            cure = words("cure", text=phrasing.long(lore.cure)) if lore.cure else ""
            effect = phrasing.text(lore.text, "spell" if kind == "spell" else "place")
            text = sentences(effect, phrasing.lores(lore.lore), cure)
            line = words("lore", name=lore.name, kind=kind_in_words, text=text)
            yield Entry([Para(line, "line")], anchor=f"lore-{key}")


def lore(phrasing: Phrasing) -> list[Section]:
    """The section for those entries, named for the kinds that it has, or none if it has none."""
    kinds = {each.kind for each in phrasing.dungeon.lore_in_use.values()}
    if not kinds:
        return []
    titles = [title for kind, title in words["lore-titles"].items() if kind in kinds]
    head = [Para(phrasing.game("disease-rule"), "air")] if "disease" in kinds else []
    return [Section(capital(listed(titles)), head, list(lore_entries(phrasing)), anchor="lore")]
