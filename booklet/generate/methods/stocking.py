"""Ways of stocking a room that several methods share."""

from booklet.content.catalogue import FIXTURE, LANDMARK, PURPOSE, TRAP, TREASURE
from booklet.content.library import Library
from booklet.content.rows import BOLD, CreatureRow, Purpose, Telling, TrapRow, Treasure
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftFeature, DraftRoom, WantedProp
from booklet.generate.story import crowding, features, monsters, rooms, treasure
from booklet.model.contents import Feature
from booklet.model.plan import OCCUPANTS

HIT_DICE = {1: "1", 2: "1d4", 3: "1d6"}  # of a resident, by the danger of its level
CRYPT_DEEPER_BY = 1  # a crypt's monsters are as bad as a dungeon's this many levels down
MOST_WAYS_INTO_A_CLOSET = 2


def danger_of(level: int) -> int:
    """Levels below the third are no worse than the third."""
    return min(level, max(HIT_DICE))


def foes_hd(danger: int) -> range:
    """The HD of a scenario's monsters that may be met at that danger."""
    return range(1, 2 * danger + 1)


def _role_of(draft: Draft, room: DraftRoom) -> str:
    if room.number == draft.prime:
        return "prime"
    if room.number == draft.entrance:
        return "entrance"
    return "room"


def give_purpose(context: Context, dice: Dice, room: DraftRoom, has_monsters: bool = False) -> None:
    """Make the room one from the purpose table that suits its place and what will be put in it."""
    draft, picker = context.draft, context.picker
    role = _role_of(draft, room)
    has_monsters = has_monsters or room.number == draft.lair
    needs_space = has_monsters or draft.ways_into(room.number) > MOST_WAYS_INTO_A_CLOSET
    is_upstairs = draft.rises and room.level > 1

    def fits(row: Purpose) -> bool:
        if row.role != role:
            return False
        if (needs_space and row.size == "small") or (is_upstairs and row.shape == "cave"):
            return False
        if has_monsters and role == "room":  # nobody lives among monsters
            return not any(feature.prop in OCCUPANTS for feature in row.feature)
        return True

    row = rooms.deal_room(context, room, PURPOSE, fits)
    if not row and role == "prime":  # the user's rooms have replaced ours, and none is a prime one
        ours = [it for it in Library().rows(PURPOSE) if it.role == role and it.suits(picker.facts)]
        row = picker.roll(PURPOSE, dice, ours)
    row = row or picker.deal(PURPOSE, lambda row: row.role == "room")
    rooms.give_purpose(context, dice, room, PURPOSE, row)


def give_landmark(context: Context, dice: Dice, room: DraftRoom, code: str) -> Telling:
    """Make the room a landmark of that code, and return its row."""
    row = context.picker.deal(LANDMARK, lambda row: row.code == code)
    rooms.give_purpose(context, dice, room, LANDMARK, row)
    return row


def place_fixture(context: Context, dice: Dice, room: DraftRoom, code: str) -> DraftFeature:
    row = rooms.deal_insert(context.picker, room, FIXTURE, lambda row: row.code == code)
    return rooms.insert(context, dice, room, row, FIXTURE)


def place_treasure(context: Context, dice: Dice, room: DraftRoom, silver: int) -> None:
    """A small thing goes in a hiding place. A big one has a look, and stands in plain view."""
    picker, writer = context.picker, context.writer
    can_stand = not (room.as_written or context.draft.outdoors)
    can_hide = crowding.has_hiding_place(room) or not can_stand

    def fits(row: Treasure) -> bool:
        return row.sort in ("valuable", "any") and (can_stand if row.look else can_hide)

    row = picker.try_deal(TREASURE, fits) or picker.deal(TREASURE)
    item = treasure.valuable(context, dice, row, silver * treasure.SILVER)
    if not row.look:
        rooms.hide(context, room, item)
        return
    room.additions.append(writer.sentence(row.look))
    room.facts |= row.establishes
    room.inserts += 1
    noun = writer.words(BOLD.findall(row.look)[0])
    feature = Feature(
        row=picker.source_of(TREASURE, row),
        noun=noun,
        action=writer.phrase("treasure-action", thing=noun),
        found=writer.phrase("treasure-found"),
        items=(item,),
    )
    room.contents.append(DraftFeature(feature))


def place_trap(context: Context, dice: Dice, room: DraftRoom, row: TrapRow | None = None) -> None:
    """`row`, or else one dealt to suit the room. Its tell shows even in a user's own look."""
    row = row or rooms.deal_insert(context.picker, room, TRAP)
    context = context.for_row(row)
    tell = rooms.insert_in_view(context, dice, room, row)
    harm = features.harm_of(context, row)
    trap = features.trap(context, dice, row.name, row.trap, harm, room.level)
    tell.change(row=context.picker.source_of(TRAP, row), trap=trap)
    room.props.append(WantedProp("pit" if row.kind == "pit" else "trap", secret=True))


def place_monsters(
    context: Context, dice: Dice, room: DraftRoom, row: CreatureRow, danger: int | None = None
) -> None:
    """As many as usually appear at that danger, which is the level's unless it is given."""
    room.encounters.append(monsters.band(context, dice, row, danger or danger_of(room.level)))


def resident(context: Context, dice: Dice, level: int) -> CreatureRow:
    """A native of the strength that is usual on that level."""
    return monsters.native(context, dice, dice.roll(HIT_DICE[danger_of(level)]))
