"""First looks: what is seen on entering a room, the choices that it offers, and its exits."""

from booklet.dice import Dice
from booklet.model.dungeon import Dungeon, Room
from booklet.model.text import Text
from booklet.render.editions import markup, play_aids
from booklet.render.editions.blocks import Para
from booklet.render.editions.prose import joined, sentences
from booklet.render.editions.solo import choices, fights, outcomes, searches, traps, ways
from booklet.render.editions.solo.book import (
    BETWEEN_CHOICES,
    HOME,
    LADDER,
    Band,
    Book,
    choice,
    goto,
    room_key,
    words,
)


def add_rooms(book: Book) -> None:
    """Add each room's first look, and every entry that follows from it."""
    depths = ways.steps_from_entrance(book)
    dice = Dice(book.dungeon.seed, "solo", "choices")
    for room in book.dungeon.room.values():
        parts = _description(book, room)
        for index, encounter in enumerate(room.encounters):
            parts += fights.add_encounter(book, room, encounter, index)
        to_trap = traps.add_room_trap(book, room)
        parts += _add_choices(book, room, to_trap, dice)
        parts += ways.add_exits(book, room, depths, to_trap, dice)
        book.add(room_key(room.number), Band.LOOKS, parts)
    _add_ladder(book)


def _description(book: Book, room: Room) -> list[Para]:
    look = markup.starred(book.long(room.look_text))
    bearings = _bearings(book, room)
    if bearings:
        look = joined(look, markup.italic(bearings))
    parts = [Para(f"{room.name}\t{book.size(room.number)}", "room"), Para(look, "look")]
    for feature in room.features:
        if feature.is_told_at_once:
            told = words("told", noun=book.long(feature.noun), text=book.finding(feature))
            parts.append(Para(sentences(told), "look"))
    return parts


def _bearings(book: Book, room: Room) -> str:
    """The room's shape and level, and the level's rule where it is first come to."""
    dungeon = book.dungeon
    bearings = [words["shapes"].get(book.shape(room.number), "")]
    if len(dungeon.levels) > 1:
        bearings.append(words("on-level", level=dungeon.level_is, n=room.level))
    if _is_way_onto_level(dungeon, room) and not dungeon.ladder:
        bearings.append(book.long(dungeon.level[room.level].rule))
    return joined(*bearings)


def _is_way_onto_level(dungeon: Dungeon, room: Room) -> bool:
    if room.number in (dungeon.entrance, dungeon.level[room.level].arrival):
        return True
    sources = [link.source for link in dungeon.links if link.target == room.number]
    return any(dungeon.room[source].level != room.level for source in sources)


def _add_choices(book: Book, room: Room, to_trap: str, dice: Dice) -> list[Para]:
    """Add an outcome for each feature and for a search, and return the lines that offer them.

    Doing anything but look into the room's trap sets it off.
    """
    sets_off_trap = traps.unless_found(room, to_trap)
    obstacles = _obstacle_nouns(book.dungeon, room)
    offers = []
    for index, feature in enumerate(room.features):
        if not feature.noun or feature.is_told_at_once:
            continue
        if feature.noun in obstacles:
            # The ways past it are offered at the exit that it bars.
            feature = feature.edited(then=())
        first = None if feature.trap else sets_off_trap
        key = f"do-{room.number}-{index}"
        offers.append(outcomes.add_offer(book, room, feature, key, Band.OUTCOMES, first))

    to_search = searches.add_search(book, room, sets_off_trap, dice.choice(words["nothing"]))
    search = words("choice", action=words("search"), to=to_search)
    # Shuffled, since the feature that matters most is always the first.
    offers = dice.shuffled(offers)
    in_any_order = [choices.worded(book, offer) for offer in offers if choices.is_free(offer.step)]
    line = Para(BETWEEN_CHOICES.join([*in_any_order, search]), "choice")
    return [line, *choices.lines_with_boxes(book, room, offers)]


def _obstacle_nouns(dungeon: Dungeon, room: Room) -> list[Text]:
    nouns = []
    for link in dungeon.links:
        nouns += [barrier.noun for barrier in link.barriers if barrier.room == room.number]
    return nouns


def _add_ladder(book: Book) -> None:
    """A gauntlet has no map. Dice pick each room from a list, which is an entry of its own."""
    ladder = book.dungeon.ladder
    if not ladder:
        return
    parts = list(play_aids.ladder_rules(book, ladder))
    if ladder.replays:
        parts.append(Para(words("replay"), "air"))
    rungs = [words("rung", n=number, to=book.room(number)) for number in book.dungeon.room]
    parts.append(Para(BETWEEN_CHOICES.join(rungs), "choice"))
    parts.append(choice("retreat", to=goto(HOME)))
    book.add(LADDER, Band.LOOKS, parts)
