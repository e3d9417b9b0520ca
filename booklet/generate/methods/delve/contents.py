"""Stocking a delve. Each part has themes, natives and a mystery; a cave has only natives."""

from booklet.content.catalogue import DELVE_SIZE, DELVE_THEME, FUNCTION, LANDMARK, LANDMARK_KIND
from booklet.content.method_rows import DelveSize
from booklet.content.rows import CreatureRow, Telling
from booklet.content.story_rows import Named
from booklet.dice import Dice
from booklet.generate import remoteness
from booklet.generate.context import Context
from booklet.generate.draft import Draft, DraftRoom
from booklet.generate.methods import prime, rosters, stocking
from booklet.generate.methods.delve import mystery
from booklet.generate.methods.method import Pins, Stocked
from booklet.generate.picker import Picker
from booklet.generate.story import casting, monsters, rooms, scenario_rooms, threads, treasure
from booklet.generate.story.causes import begin_story
from booklet.generate.writer import Writer
from booklet.model.text import Text

DANGER_MARK = "triangle"
PLAIN_PICTURE = "doorway"
# What each landmark is, in a scenario's words. Hazards are the method's own.
RESULTS = {
    "sight": "empty",
    "dead-end": "empty",
    "shortcut": "empty",
    "connector": "empty",
    "cipher": "empty",
    "trap": "trap",
    "encounter": "monster",
    "treasure": "treasure",
    "npc": "people",
}
WAYS = ("dead-end", "shortcut", "connector")  # the map was drawn from these, so they cannot move


def _danger_as_level(size: DelveSize) -> int:
    """A size's danger runs from 1 to 6, and a level's from 1 to 3."""
    return (size.danger + 1) // 2


def _give_setting(context: Context, dice: Dice, room: DraftRoom, is_built: bool) -> None:
    """Sights always show a theme. Other landmarks do half the time, while sights last."""
    picker = context.picker
    code = "sight" if is_built else "cave"
    names = {other.name for other in context.draft.rooms}

    def is_unused(row: Telling) -> bool:
        return row.code == code and context.writer.words(row.name) not in names

    wants_theme = not is_built or room.stock == "sight" or dice.chance(1, 2)
    row = picker.try_deal(LANDMARK, is_unused) if wants_theme else None
    if row:
        rooms.give_purpose(context, dice, room, LANDMARK, row)
    elif is_built:
        stocking.give_purpose(context, dice, room, has_monsters=room.stock == "encounter")
    else:
        stocking.give_landmark(context, dice, room, code)


def _show_ways_on(context: Context, dice: Dice, room: DraftRoom) -> None:
    """A fixture for each shortcut or connector that starts here in plain view."""
    for link in context.draft.links:
        if link.source == room.number and link.kind == room.stock and not link.secret:
            way = stocking.place_fixture(context, dice, room, room.stock)
            way.add_note(context.writer.note("leads-to", link.target))


def _stock_landmark(
    context: Context, dice: Dice, room: DraftRoom, natives: list[CreatureRow], size: DelveSize
) -> None:
    draft = context.draft
    is_leaf = len(draft.doors(room.number)) == 1 and room.number != draft.entrance
    if (written := room.scenario_room) and (written.is_key or room.result != "empty"):
        return  # it has all that the dice gave it
    match room.stock:
        case "encounter" if room.number != draft.lair:
            creature = dice.choice(natives)
            stocking.place_monsters(context, dice, room, creature, _danger_as_level(size))
        case "trap":
            stocking.place_trap(context, dice, room)
        case "treasure":
            silver = size.danger * dice.roll(treasure.ORDINARY_WORTH)
            stocking.place_treasure(context, dice, room, silver)
        case "npc":
            threads.add_stranger(context, dice, room)
        case "hazard":
            stocking.place_fixture(context, dice, room, "hazard")
        case "dead-end" | "shortcut" if is_leaf:
            stocking.place_fixture(context, dice, room, "dead-end")
        case "shortcut" | "connector":
            _show_ways_on(context, dice, room)


def _pick_natives(
    context: Context, dice: Dice, themes: list[str], size: DelveSize, is_built: bool
) -> list[CreatureRow]:
    """One for each theme, mostly weak, and in a built place one more of middling strength."""
    if ours := rosters.natives_of_scenario(context, _danger_as_level(size) + 1):
        return ours
    hd_in_turn = (1, 2, 1, 3 + size.danger // 2, 3)
    natives = []
    for theme, hd in zip(sorted(themes), hd_in_turn, strict=False):
        natives.append(monsters.native(context, dice, hd, frozenset({theme})))
    if is_built:
        natives.append(monsters.native(context, dice, 2 + size.danger // 2, frozenset(themes)))
    return natives


def _describe_themes(writer: Writer, themes: list[Named]) -> Text:
    described = [
        writer.phrase("theme", thing=theme.name, text=writer.sentence(theme.text))
        for theme in themes
    ]
    return Text.run_on(described)


def _pick_themes(picker: Picker, count: int) -> list[Named]:
    """Those that the scenario names, unless the user has brought some."""
    if picker.scenario and not picker.library.has_own(DELVE_THEME):
        named = picker.scenario.delve_themes[:count]
        return [picker.take(DELVE_THEME, picker.library.row(DELVE_THEME, id)) for id in named]
    return [picker.deal(DELVE_THEME) for _ in range(count)]


def _stock_part(
    context: Context, dice: Dice, level: int, size: DelveSize, is_built: bool
) -> list[CreatureRow]:
    """Returns the part's natives, who follow its themes."""
    themes = _pick_themes(context.picker, size.themes if is_built else 0)
    theme_ids = sorted({theme.id for theme in themes}) or ["cave"]
    context = context.knowing(*theme_ids)
    natives = _pick_natives(context, dice.stream("natives", level), theme_ids, size, is_built)
    landmarks = context.draft.on_level(level)
    for room in landmarks:
        room_dice = dice.stream("room", room.number)
        if room.scenario_room:
            room.worth = size.danger
            scenario_rooms.build(context, room_dice, room, _danger_as_level(size))
        else:
            _give_setting(context, room_dice, room, is_built)
        context.draft.mark_on_chart(room, picture=room.picture or PLAIN_PICTURE)
        _stock_landmark(context, room_dice, room, natives, size)
    if themes and not context.picker.scenario:  # whose own words say what the place is like
        context.draft.level[level].themes = _describe_themes(context.writer, themes)
    return natives


def _farthest_third(draft: Draft) -> list[DraftRoom]:
    far = draft.farthest_first(draft.depth)
    return far[: len(far) // 3 + 1]


def _choose_lair(draft: Draft) -> DraftRoom:
    """Far in, where an encounter was rolled, or else where no stranger or trap was."""
    far = remoteness.far_rooms(draft)

    def objections(room: DraftRoom) -> tuple[bool, ...]:
        return room.number not in far, room.stock != "encounter", room.stock in ("npc", "trap")

    return min(_farthest_third(draft), key=objections)


def _cast(context: Context, dice: Dice, danger: dict[int, int]) -> None:
    """A landmark that trades its result takes the other's mark on the chart too."""
    draft = context.draft
    rolled = {room.number: room.stock for room in draft.rooms}
    for room in draft.rooms:
        room.result = RESULTS.get(room.stock, "")
        room.foes_hd = stocking.foes_hd(danger[room.level] + 1)
    casting.cast(context, dice, traders=[room for room in draft.rooms if room.stock not in WAYS])
    for room in draft.rooms:
        if room.rolled_for != room.number:
            room.stock = rolled[room.rolled_for]
            kind = context.picker.library.row(LANDMARK_KIND, room.stock)
            draft.mark_on_chart(room, mark=kind.shape)


def stock(draft: Draft, picker: Picker, dice: Dice, pins: Pins) -> Stocked:
    is_built = pins.get("site", "dungeon") == "dungeon"
    if is_built:
        function = prime.pick_function(picker, pins)
    else:  # a cave was built for nothing, but what its people left is priced as a treasury's is
        function = picker.library.row(FUNCTION, "treasury").edited(aside="")
    context, causes = begin_story(
        draft,
        picker,
        dice,
        kind="delve",
        function=function.id if is_built else "cave",
        pins=pins,
        factions=None if is_built else 0,
    )
    sizes = {n: picker.library.row(DELVE_SIZE, part.size) for n, part in draft.level.items()}
    danger = {level: _danger_as_level(size) for level, size in sizes.items()}
    if picker.scenario:
        casting.choose_heart(draft, picker, draft.deepest_first())
    else:
        draft.lair = _choose_lair(draft).number
    _cast(context, dice.stream("casting"), danger)
    prime_dice = dice.stream("prime")
    prime.promise_kept(context, prime_dice, causes, function, danger[draft.depth])
    draft.mark_on_chart(draft.room[draft.lair], mark=DANGER_MARK)

    natives = {n: _stock_part(context, dice, n, size, is_built) for n, size in sizes.items()}
    if not picker.scenario:
        far = _farthest_third(draft)
        kept = causes.history.prime
        prime.keep_somewhere(context, prime_dice, far, function, kept, danger[draft.depth])

    if is_built:
        mystery.pose_all(context, dice.stream("mystery"), sizes)
        context = context.knowing("mystery")
    roster = rosters.roster_of_natives(context, dice.stream("roster"), causes, natives, danger)
    return Stocked(context, causes, roster)
