"""The signature monster: in its lair, with signs on the way and its weakness elsewhere."""

from dataclasses import replace

from booklet.content.catalogue import PLACE_POWER, TIMED_POWER
from booklet.content.story_rows import Body, OwnPower, Power
from booklet.dice import Dice
from booklet.generate.challenge import harder, harder_attack
from booklet.generate.context import Context
from booklet.generate.draft import Draft
from booklet.generate.story import crowding, monsters, rooms, treasure
from booklet.model import artwork
from booklet.model.contents import MOST_HD, Creature, Encounter, Group, Item
from booklet.model.story import GIFT, SIGNATURE, WEAKNESS, Growth, NamedRule, Signature
from booklet.systems.growth import checksum_of

# The slots {{ it }}, {{ its }} and {{ him }}, by the body's pronoun.
PRONOUNS = {
    "he": {"it": "he", "its": "his", "him": "him"},
    "she": {"it": "she", "its": "her", "him": "her"},
    "it": {"it": "it", "its": "its", "him": "it"},
}
POWER_TABLES = (TIMED_POWER, PLACE_POWER)
MENACE = 1.6  # what its two powers are reckoned to multiply its harm by
BASE_HD = 2  # and one more for each level
# A place with no floor plans has few levels however big it is, so there its size counts as depth.
ROOMS_A_HIT_DIE = 7
MOST_HD_FOR_SIZE = 5
HP_ROLLS = 3  # it keeps the best, so that it is seldom frailer than its own wanderers
WORTH_A_HIT_DIE = "2d6+10"  # silver
ROOMS_FOR_SIGNS = 3
ROOMS_A_SIGN = 9


def _hit_dice(draft: Draft) -> int:
    if draft.has_plans:
        return BASE_HD + draft.depth
    for_size = min(len(draft.room) // ROOMS_A_HIT_DIE, MOST_HD_FOR_SIZE)
    return BASE_HD + max(draft.depth, for_size)


def add_to_bestiary(context: Context, body: Body) -> None:
    """Before any room is stocked, so that every row can refer to it."""
    writer = context.writer
    fields = monsters.shared_fields(context, writer, body)
    level = context.for_row(body).challenge
    fields["attack"] = fields["attack"].edited(damage=harder_attack(body, level).damage)
    fields["specials"] += len(POWER_TABLES)
    context.draft.bestiary[SIGNATURE] = Creature(
        name=writer.words(body.name_in_a_sentence),
        unique=True,
        hd=body.hd or min(_hit_dice(context.draft) + context.challenge.boss_hd, MOST_HD),
        menace=MENACE,
        looks=writer.sentence(body.description, body.brief),
        **fields,
    ).pictured(monsters.picture_of(body) or _drawn_for_scenario(context))


def _drawn_for_scenario(context: Context) -> artwork.Artwork | None:
    """A user's scenario may have a built-in's id, but not its monster."""
    scenario = context.picker.scenario
    if not scenario or context.picker.library.is_own(scenario):
        return None
    return artwork.named(scenario.id, ("monsters",))


def _powers(context: Context, body: Body) -> tuple[NamedRule, ...]:
    if body.powers:
        return tuple(_power(context.for_row(body), power, body) for power in body.powers)
    picker = context.picker
    if not body.outdoors and not body.anywhere:
        # A user's underground monster may be the only one for a journey, and keeps its own powers.
        picker = replace(picker, outdoors=False)
    rows = [picker.deal(table, lambda row: row.family == body.family) for table in POWER_TABLES]
    return tuple(_power(context.for_row(row), row, body) for row in rows)


def _power(context: Context, row: Power | OwnPower, body: Body) -> NamedRule:
    text = context.writer.sentence(row.text, row.brief, **PRONOUNS[body.pronoun])
    text = harder(text, context.challenge.blows)
    return NamedRule(name=context.writer.words(row.name), text=text)


def _growth(context: Context, body: Body, itself: Group) -> Growth | None:
    """None if a user has given its hit dice."""
    if body.hd and context.picker.library.is_own(body):
        return None
    creature = context.draft.bestiary[SIGNATURE]
    return Growth(
        usual_hd=creature.hd,
        usual_hp=itself.hp[0],
        usual_attacks=creature.attack.times,
        checksum=checksum_of(creature, itself.hp),
    )


def settle(context: Context, dice: Dice, body: Body) -> Signature:
    """Put it in its lair."""
    draft, writer = context.draft, context.writer
    lair = draft.room[draft.lair]
    rolls = [monsters.roll_group(context, dice, SIGNATURE, 1) for _ in range(HP_ROLLS)]
    itself = max(rolls, key=lambda group: group.hp)
    lair.encounters.append(Encounter(groups=(itself,), doing=writer.words(body.doing)))
    if lair.size == "medium":
        lair.size = "large"
    usual_hd = body.hd or _hit_dice(draft)
    copper = usual_hd * dice.roll(WORTH_A_HIT_DIE) * treasure.SILVER * context.challenge.worth
    return Signature(
        lair=lair.number,
        powers=_powers(context, body),
        wants=writer.words(body.wants),
        appeased=writer.sentence(body.appeased),
        weakness=harder(writer.sentence(body.weakness), context.for_row(body).challenge.blows),
        treasure=Item(name=writer.words(body.treasure), copper=copper, bulk=1),
        ending=writer.sentence(body.ending),
        growth=_growth(context, body, itself),
    )


def lay_threads(context: Context, dice: Dice, body: Body) -> None:
    """The weakness and the gift lie in rooms that can be reached without passing the lair."""
    draft, writer = context.draft, context.writer
    assert body.clue and body.gift  # only a scenario's body may lack them
    before = [draft.room[number] for number in draft.short_of(draft.lair)]

    clue_room = crowding.emptiest(dice, before, body.clue)
    clue = rooms.insert(context, dice, clue_room, body.clue)
    clue.grant(WEAKNESS)
    clue.add_note(writer.note("teaches-weakness", draft.lair))
    ends = [clue_room.number, draft.lair]
    draft.add_thread("weakness", writer.phrase("the-weakness"), ends, id=WEAKNESS)

    gift = draft.identify(treasure.item(context, dice, body.gift), GIFT)
    elsewhere = [room for room in before if room is not clue_room]
    gift_room = crowding.best_hiding_room(dice, elsewhere or before)
    rooms.hide(context, gift_room, gift, GIFT, writer.note("wanted-by-monster", draft.lair))
    draft.add_thread("want", treasure.reference_to(gift), [gift_room.number, draft.lair], id=GIFT)


def leave_signs(context: Context, dice: Dice, body: Body) -> None:
    """The way to the lair is cut into equal stretches, and each has a sign, from far to near."""
    draft = context.draft
    on_the_way = [draft.room[number] for number in draft.route_to(draft.lair)[:-1]]
    way = [room for room in on_the_way if not room.as_written]
    way = [room for room in way if room.number not in draft.key_rooms.values()] or way
    if not way or len(draft.room) < ROOMS_FOR_SIGNS:
        return
    count = min(len(body.signs), len(way), 1 + len(draft.room) // ROOMS_A_SIGN)
    marked = []
    for place, sign in enumerate(body.signs[-count:]):
        stretch = way[place * len(way) // count : (place + 1) * len(way) // count]
        room = crowding.emptiest(dice, stretch, sign)
        room.additions.append(context.writer.sentence(sign))
        marked.append(room.number)
    draft.add_thread("signs", context.writer.phrase("the-signs"), [*marked, draft.lair])
