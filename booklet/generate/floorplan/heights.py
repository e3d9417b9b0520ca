"""Galleries, ledges, daises and sunken floors, each told in its room's entry.

Rooms whose own words speak of one come first. Then rooms are tried, the larger ones sooner, until
about one in six has one. No row is used twice in a dungeon.
"""

from booklet.content.catalogue import HEIGHT
from booklet.content.method_rows import HeightRow
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftRoom
from booklet.generate.floorplan.tiers import Space
from booklet.model import shapes
from booklet.model.plan import Chamber, Plan, Tier

ROOMS_TO_A_TIER = 6
TRIES_A_TIER = 3  # rooms
KINDS_TO_VARY = 2  # until a level has this many kinds, none comes twice
SMALLEST_ROOM = 18  # squares of floor
SIZE_JITTER = 0.6  # of a room's area, when the rooms are put in order
# A room with one of these has a height or a depth in its words already.
UNEVEN_PROPS = frozenset(("gallery", "dais", "raised-sarcophagus", "chasm", "hole", "pool"))


def add_heights(context: Context, dice: Dice) -> None:
    """Give tiers to every level that has a plan."""
    rows = context.picker.suited(HEIGHT)
    for number, level in sorted(context.draft.level.items()):
        if level.plan:
            level.plan = _with_tiers(context, level.plan, rows, dice.stream(number))


def _with_tiers(context: Context, plan: Plan, rows: list[HeightRow], dice: Dice) -> Plan:
    room = context.draft.room
    chambers = {chamber.room: chamber for chamber in plan.chambers}
    for number, chamber in chambers.items():
        chambers[number] = _as_told(context, plan, chamber, rows, dice.stream("told", number))

    # The die rounds up as often as the remainder deserves.
    wanted = (len(chambers) + dice.d(ROOMS_TO_A_TIER) - 1) // ROOMS_TO_A_TIER
    wanted -= sum(bool(chamber.tiers) for chamber in chambers.values())
    sizes = {}
    for number, chamber in chambers.items():
        area = shapes.room_floor(chamber).area
        if area >= SMALLEST_ROOM and _may_have_one(room[number], chamber):
            sizes[number] = area * dice.between(1 - SIZE_JITTER, 1)
    for number in sorted(sizes, key=sizes.__getitem__, reverse=True)[: TRIES_A_TIER * wanted]:
        if wanted <= 0:
            break
        had = {tier.kind for chamber in chambers.values() for tier in chamber.tiers}
        fresh = [row for row in rows if row.tier not in had] if len(had) < KINDS_TO_VARY else rows
        chambers[number] = _as_rolled(context, plan, chambers[number], fresh, dice.stream(number))
        wanted -= len(chambers[number].tiers)
    return plan.edited(chambers=tuple(chambers.values()))


def _may_have_one(room: DraftRoom, chamber: Chamber) -> bool:
    if room.as_written or chamber.tiers or "uneven" in room.facts:
        return False
    if room.scenario_room and room.scenario_room.is_key:  # it was written whole
        return False
    return UNEVEN_PROPS.isdisjoint(prop.symbol for prop in chamber.props)


def _as_told(
    context: Context, plan: Plan, chamber: Chamber, rows: list[HeightRow], dice: Dice
) -> Chamber:
    """A tier takes the place of the prop that stood for it. If none fits, the prop stays."""
    room = context.draft.room[chamber.room]
    symbols = [prop.symbol for prop in chamber.props if not (prop.secret or prop.leads)]
    fitting = [row for row in rows if row.replaces in symbols and row.host <= room.facts]
    if not fitting or chamber.tiers:
        return chamber
    most_facts = max(len(row.host) for row in fitting)
    row = context.picker.roll(HEIGHT, dice, [it for it in fitting if len(it.host) == most_facts])
    bare = chamber.edited(props=tuple(it for it in chamber.props if it.symbol != row.replaces))
    tier = Space(bare, plan).tier(row, dice)
    return _built(context, bare, row, tier) if tier else chamber


def _as_rolled(
    context: Context, plan: Plan, chamber: Chamber, rows: list[HeightRow], dice: Dice
) -> Chamber:
    """A row is rolled for each kind in turn, until one fits."""
    picker = context.picker
    facts = context.draft.room[chamber.room].facts
    is_breached = plan.style == "broken-into" and chamber.size is not None
    is_natural = chamber.shape == "cave" or plan.style == "cave" or is_breached
    left = []
    for row in rows:
        is_rolled = row.weight and not row.replaces and not picker.has_picked(HEIGHT, row)
        suits_level = not row.styles or plan.style in row.styles
        suits_room = row.host <= facts and facts.isdisjoint(row.establishes)
        if is_rolled and suits_level and suits_room and row.natural == is_natural:
            left.append(row)
    if not left:
        return chamber
    space = Space(chamber, plan)
    while left:
        row = picker.roll(HEIGHT, dice, left)
        if tier := space.tier(row, dice):
            return _built(context, chamber, row, tier)
        left = [other for other in left if other.tier != row.tier]
    return chamber


def _built(context: Context, chamber: Chamber, row: HeightRow, tier: Tier) -> Chamber:
    room = context.draft.room[chamber.room]
    if not room.as_written:
        sentence = context.writer.sentence(row.text, row.brief, height=row.feet)
        room.additions.insert(0, sentence)  # it is part of the setting
    return chamber.edited(tiers=(tier,))
