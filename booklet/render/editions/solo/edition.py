"""The pages of the solo edition, in order.

A section's title is also a bookmark, a running head and a Markdown heading, all of which are seen
from outside it. So no title says anything that the player has yet to find, even past the warning.
"""

from dataclasses import replace

from booklet import systems
from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.render.editions import illustrations, play_aids, rules, shared_pages, wandering
from booklet.render.editions.blocks import Document, Section
from booklet.render.editions.solo import answers, errand, looks, opening, reckoning, record
from booklet.render.editions.solo.book import Band, Book, words

# So many sections of the rules come before the first entry. The rest stand between two bands.
RULES_BEFORE_PLAY = 4


def compose(dungeon: Dungeon, settings: Settings) -> Document:
    """Write every entry, number them all, and only then make the pages that point at them."""
    book = Book(dungeon, settings)
    errand.add_start_and_end(book)
    looks.add_rooms(book)
    wandering_rows = record.add_wanderers(book)
    mystery_lines = record.add_mysteries(book)
    clock = record.add_clock(book)
    book.assign_numbers()

    rule_sections = _rules(dungeon, settings)
    # Other pages stand between the bands, so that keeping them apart wastes no paper.
    inside = [
        *_harbour(book),
        *rule_sections[:RULES_BEFORE_PLAY],
        _band(book, Band.LOOKS),
        record.section(book, wandering_rows, mystery_lines, clock),
        *record.own_map(dungeon),
        # Not under the player's map, which is looked at all through the game.
        replace(_band(book, Band.OUTCOMES), start="page"),
        *rule_sections[RULES_BEFORE_PLAY:],
        _wanderer_stats(book),
        _band(book, Band.FOLLOW_UPS),
        *_lore(book),
        *play_aids.log(book),
        reckoning.section(book),
        *answers.sections(book),
    ]
    back_cover = shared_pages.back_cover(book)
    cover = shared_pages.cover(book, words("subtitle", party=settings.party))
    sections = [cover, opening.section(book), *inside]
    fillers = shared_pages.fillers(settings)
    harmless = illustrations.giving_nothing_away(book)
    return Document(dungeon.title, sections, dungeon, fillers, back_cover, illustrations=harmless)


def _rules(dungeon: Dungeon, settings: Settings) -> list[Section]:
    """A lone player has nobody to ask, so the rules are there in full or not at all."""
    if not systems.prints_rules(settings):
        return []
    return rules.sections("full", dungeon.seed, settings.party, dungeon.character_level)


def _band(book: Book, band: Band) -> Section:
    entries = book.entries(band)
    title = words("band", first=entries[0].label, last=entries[-1].label)
    return Section(title, body=entries, anchor=f"band-{band.value}", apart=True)


def _harbour(book: Book) -> list[Section]:
    if not book.dungeon.harbour:
        return []
    return list(play_aids.harbour(answers.AnswerPhrasing(book), book.dungeon.harbour))


def _wanderer_stats(book: Book) -> Section:
    sheet = book.dungeon.wandering
    stats = wandering.stats(book, sheet.creatures())
    tables = wandering.spare_tables(book, sheet)
    return Section(
        words("wanderer-stats"),
        body=[*stats, *tables],
        anchor="wanderer-stats",
        whole=True,
        illustrations=list(illustrations.of_creatures(book, sheet.creatures())),
    )


def _lore(book: Book) -> list[Section]:
    # Its usual title lists what is in it, and a wish would give away the demon.
    return [replace(section, title=words("lore")) for section in shared_pages.lore(book)]
