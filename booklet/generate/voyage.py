"""A voyage: a region of hexes, a home town, and dungeons that lie in it and lead to one another."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from booklet.content.catalogue import GOOD, HARBOUR, HIDING_PLACE, LEAD, LEVEL, SITE_RUMOUR
from booklet.content.method_rows import GoodRow
from booklet.content.story_rows import HarbourRow
from booklet.dice import Dice
from booklet.generate.challenge import USUAL_PARTY, richer
from booklet.generate.decks import Decks
from booklet.generate.picker import Picker
from booklet.generate.roller import Roller
from booklet.generate.story.brokers import BOUNTIES, buyer_for
from booklet.generate.writer import Writer
from booklet.inputs.kinds import Recipe
from booklet.model.chart import Chart, bearing
from booklet.model.contents import Feature, Item
from booklet.model.dungeon import Dungeon
from booklet.model.story import Harbour, NamedRule, Site
from booklet.model.text import NO_TEXT, ItemRef, RoomRef, Text
from booklet.systems import house, threat
from booklet.systems.wording import Wording

SITE_KINDS = ("crypt", "dungeon", "depths", "delve", "gauntlet")
DELVE_SIZES = ("small", "medium", "medium", "large")  # a bigger one would outweigh the other sites
SPARE_HEXES = 8
FEWEST_HEXES = 19
WORST_COUNTED = 3.0  # a fight that is hopeless is no worse for being very hopeless
LEAD_ID = "lead"

# Each dungeon, with the number of its hex.
Sites = list[tuple[int, Dungeon]]


def hardness(dungeon: Dungeon) -> float:
    """The sum of the odds against a usual party, over all of its fights."""
    party = house.party_of(USUAL_PARTY, dungeon.character_level)
    total = 0.0
    for room in dungeon.for_party(USUAL_PARTY).rooms:
        for encounter in room.all_encounters():
            if not encounter.peaceful:
                total += min(threat.odds(encounter, dungeon.bestiary, party), WORST_COUNTED)
    return total


def _with_feature(dungeon: Dungeon, number: int, sentence: Text, feature: Feature) -> Dungeon:
    """With one more feature in a room, and a sentence for it at the end of the look."""
    room = dungeon.room[number]
    longer = Text.run_on([room.look_text, sentence]).with_brief(
        Text.run_on([room.look_text.short, sentence])
    )
    look, source = Wording(dungeon).plain_field(longer)
    room = room.edited(look=look, look_source=source, features=(*room.features, feature))
    return dungeon.edited(rooms=tuple((dungeon.room | {number: room}).values()))


def _site_name(site: Dungeon) -> str:
    """In plain words, since it is printed in other booklets than its own."""
    return Wording(site).say(site.story.site)


def _roll_sites(seed: str, count: int, shared: Recipe, decks: Decks) -> list[Dungeon]:
    """From one set of decks, so that no two share a history or a room. The easiest is first."""
    dice = Dice(seed, "voyage", "kinds")
    kinds = islice(cycle(dice.shuffled(SITE_KINDS)), count)
    sites = []
    for number, kind in enumerate(kinds, 1):
        pins = (("size", dice.choice(DELVE_SIZES)),) if kind == "delve" else ()
        roller = Roller(Recipe(kind, (*shared.pins, *pins), shared.tables), decks.library)
        sites.append(roller.roll(f"{seed}/{number}", decks=decks))
    return sorted(sites, key=hardness)


def _hexes_for_sites(region: Dungeon, count: int) -> list[int]:
    """Spread evenly from near to far, since a region numbers its hexes outward from home."""
    free = [it for it in region.room if it not in (region.entrance, region.signature.lair)]
    return [free[(2 * n + 1) * len(free) // (2 * count)] for n in range(count)]


def _chart_of(region: Dungeon) -> Chart:
    (level,) = region.levels
    assert level.chart
    return level.chart


def _listing(writer: Writer, region: Dungeon, number: int, site: Dungeon) -> Site:
    at = {spot.room: spot.at for spot in _chart_of(region).spots}
    rumour = writer.sentence(
        writer.picker.deal(SITE_RUMOUR).text,
        site=_site_name(site),
        place=RoomRef(room=number, by_name=True),
        bearing=writer.phrase(f"wind-{bearing(at[region.entrance], at[number])}"),
    )
    size = f"{len(site.rooms)} {site.rooms_are}"
    return Site(room=number, title=site.title, size=size, rumour=rumour)


def _broker(writer: Writer, good: GoodRow, level: int) -> NamedRule:
    """With the rate that the dungeons of this level were priced by."""
    buyer = buyer_for(writer.picker, writer, good)
    rate = writer.sentence(good.rate, good.rate_brief)
    challenge = writer.picker.library.row(LEVEL, str(level))
    times = challenge.head_worth if good.id in BOUNTIES else challenge.worth
    return NamedRule(name=buyer, text=richer(rate, times))


def _town(writer: Writer, row: HarbourRow, listings: Sequence[Site], level: int) -> Harbour:
    brokers = [_broker(writer, good, level) for good in writer.picker.library.rows(GOOD)]
    services = {
        "inn": row.inn,
        "chandler": row.chandler,
        "healer": row.healer,
        "priest": row.priest,
    }
    return Harbour(
        name=writer.words(row.name),
        text=writer.sentence(row.text),
        services={service: writer.words(who) for service, who in services.items()},
        brokers=tuple(brokers),
        sites=tuple(listings),
    )


def _with_marks(region: Dungeon, site_hexes: Sequence[int]) -> Dungeon:
    chart = _chart_of(region)
    spots = []
    for spot in chart.spots:
        marked = spot.edited(has_site=spot.room in site_hexes)
        if spot.room == region.entrance:
            marked = marked.edited(mark="land-harbour", picture="")
        spots.append(marked)
    (level,) = region.levels
    return region.edited(levels=(level.edited(chart=chart.edited(spots=tuple(spots))),))


def _with_harbour(writer: Writer, region: Dungeon, row: HarbourRow, sites: Sites) -> Dungeon:
    """With its home town, and a way into each of its sites."""
    listings = [_listing(writer, region, number, site) for number, site in sites]
    town = _town(writer, row, listings, region.character_level)
    for number, site in sites:
        way_in = Feature(
            noun=writer.phrase("site-noun"),
            action=writer.phrase("site-action"),
            found=writer.phrase("site-found", thing=_site_name(site), number=number),
        )
        region = _with_feature(region, number, writer.phrase("site-look"), way_in)
    home = Feature(
        noun=town.name, action=writer.phrase("harbour-action"), found=writer.phrase("harbour-found")
    )
    in_sight = writer.phrase("harbour-look", thing=town.name)
    region = _with_feature(region, region.entrance, in_sight, home)
    return _with_marks(region, [number for number, _ in sites]).edited(harbour=town)


def _with_lead(writer: Writer, dice: Dice, site: Dungeon, number: int, other: Dungeon) -> Dungeon:
    """With something hidden in its farther half that points to the site in hex `number`."""
    lead = Item(
        id=LEAD_ID,
        name=writer.words(writer.picker.deal(LEAD).text, place=_site_name(other)),
        use=writer.phrase("lead-use", number=number),
    )
    farther_half = dice.shuffled(site.rooms[len(site.rooms) // 2 :])
    room = min(farther_half, key=lambda room: len(room.features) + len(room.encounters))
    name = Text.of(ItemRef(item=LEAD_ID))
    hides = writer.sentence(writer.picker.deal(HIDING_PLACE).text, hidden=name).with_brief(name)
    feature = Feature(found=NO_TEXT, hides=hides, items=(lead,))
    return _with_feature(site, room.number, NO_TEXT, feature)


def roll_voyage(
    seed: str,
    count: int,
    title: str | None,
    tables: tuple[Path, ...],
    level: str | None = None,
    tone: str | None = None,
) -> tuple[Dungeon, Sites]:
    """The region, and its dungeons. Each has a lead to the next, and the last to the first."""
    hexes = max(FEWEST_HEXES, count + SPARE_HEXES + count // 2)
    given = (("level", level), ("tone", tone))
    shared = Recipe("journey", tuple((pin, it) for pin, it in given if it is not None), tables)
    pins = (*shared.pins, ("map", "hex"), ("coast", "yes"), ("hexes", str(hexes)))
    roller = Roller(Recipe("journey", pins, tables))
    dice = Dice(seed, "voyage")
    decks = Decks(roller.library, dice.stream("decks"))
    region = roller.roll(seed, decks=decks)
    rolled = _roll_sites(seed, count, shared, decks)
    sites = list(zip(_hexes_for_sites(region, count), rolled, strict=True))

    picker = Picker(decks, dice.stream("picks"), tone=region.tone)
    writer = Writer(picker, dice.stream("text"), region)
    harbour = writer.picker.deal(HARBOUR)
    region = _with_harbour(writer, region, harbour, sites)
    options = {"seed": seed, "count": str(count), **shared.options}
    if title:
        options["title"] = title
    region = region.edited(
        title=title or writer.plain(writer.sentence(dice.choice(harbour.titles))),
        title_source=None,
        series=writer.plain_phrase("voyage", number=count),
        command="voyage",
        options=options,
    )

    members = []
    for (number, site), (onward, other) in zip(sites, [*sites[1:], sites[0]], strict=True):
        member = _with_lead(writer, dice, site, onward, other).edited(
            series=writer.plain_phrase("series", number=number, thing=region.title),
            command="voyage",
            options=options,
        )
        members.append((number, member.with_checksum()))
    return region.with_checksum(), members
