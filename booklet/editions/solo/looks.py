"""First looks: what is seen on entering a room, its exits, and the choices it offers."""

from collections.abc import Iterator

from booklet.dice import Dice
from booklet.editions import apparatus, foes, markup
from booklet.editions.blocks import Para
from booklet.editions.solo import fights, outcomes
from booklet.editions.solo.book import HOME, LADDER, Band, Book, box, choice, goto, room_key, words
from booklet.editions.voice import capital
from booklet.editions.voice import words as key_words
from booklet.model.dungeon import Barrier, Room
from booklet.model.exits import Exit

# Some harmless rooms are crossed just as trapped ones are, so that a glance at the page tells nothing.
FALSE_ALARMS_IN_8 = 1


def _steps_from_entrance(book: Book) -> dict[int | None, int]:
    steps: dict[int | None, int] = {None: -1, book.dungeon.entrance: 0}
    queue = [book.dungeon.entrance]
    for here in queue:
        for way in book.ways[here]:
            if way.to and way.to not in steps:
                steps[way.to] = steps[here] + 1
                queue.append(way.to)
    return steps


def _barred(book: Book, room: Room, barrier: Barrier, key: str, onward: str) -> str:
    """The entry for meeting a lock or an obstacle. Like a first look, it is only a place to stand."""
    back = book.room(room.number)
    if barrier.kind != "obstacle":
        if barrier.room != room.number:
            return onward
        locked = words(f"barred-{barrier.kind}", box=box(barrier.flag), to=onward)
        return book.add(
            key,
            Band.LOOKS,
            [Para(locked), choice("force", box=box(barrier.flag), to=onward), choice("back", back=back)],
        )
    steps = [
        step for each in book.dungeon.room[barrier.room].features if each.noun == barrier.noun for step in each.then
    ]
    if barrier.front:
        steps = steps[:1] if barrier.front == room.number else steps[1:]
    removable = any(barrier.flag in step.grants for step in steps)
    parts = [Para(words("barred-obstacle", name=barrier.name, box=box(barrier.flag) if removable else "", to=onward))]
    for n, step in enumerate(steps):
        text = outcomes.result(book, step, words("through", to=onward))
        text += " " + words("not-through", back=back) if step.check else ""
        parts.append(choice("choice", action=step.action, to=book.add(f"{key}-{n}", Band.OUTCOMES, [Para(text)])))
    return book.add(key, Band.LOOKS, [*parts, choice("back", back=back)])


def _across(book: Book, room: Room, key: str, to: str, trap: str) -> str:
    """The way across a trapped room is an entry among the first looks, so that its number tells nothing."""
    if not trap:
        return to
    return book.add(key, Band.LOOKS, [Para(words("crossing", box=box(outcomes.trap_flag(room)), to=to, trap=trap))])


def _exit(book: Book, room: Room, way: Exit, key: str, trap: str) -> Para:
    to = goto(room_key(way.to))
    for n, barrier in enumerate(sorted(way.barriers, key=lambda each: each.room == room.number)):
        to = _barred(book, room, barrier, f"{key}-{n}", to)
    to = _across(book, room, key, to, trap)
    leak = book.dungeon.room[way.to].leak if way.to else words("daylight") * (not book.dungeon.outdoors)
    leak += f" ({key_words('legs', n=way.link.legs)})" if way.link and way.link.legs > 1 else ""
    return choice("exit", way=capital(outcomes.way_name(way)), leak=leak, deadly=foes.is_deadly(book, way.to), to=to)


def _has_way_across(book: Book, room: Room) -> bool:
    return sum(not way.hidden for way in book.ways[room.number]) > 1 or bool(book.dungeon.ladder)


def _first_look(book: Book, room: Room, depth: dict[int | None, int], dice: Dice) -> Iterator[Para]:
    yield Para(f"{room.name}\t{book.size(room.number)}", "room")
    level = words("on-level", level=book.dungeon.level_is, n=room.level) * (len(book.dungeon.levels) > 1)
    where = f"{words['shapes'].get(book.shape(room.number), '')} {level}".strip()
    yield Para(f"{markup.starred(room.look)} {markup.italic(where) if where else ''}".strip(), "look")
    for place, meeting in enumerate(room.meetings):
        yield from fights.in_room(book, room, meeting, place)

    flag, trap, careless = outcomes.trap_flag(room), "", None
    for feature in room.features:
        if feature.trap:
            trap = outcomes.add_trap(book, feature.trap, flag, Band.FOLLOW_UPS, book.room(room.number))
            careless = Para(words("unless-safe", box=box(flag), to=trap))
    if not trap and not book.dungeon.outdoors and dice.chance(FALSE_ALARMS_IN_8, 8) and _has_way_across(book, room):
        scare = words(
            "false-alarm", text=dice.choice(words["false-alarms"]), box=box(flag), back=book.room(room.number)
        )
        trap = book.add(f"{flag}-sprung", Band.FOLLOW_UPS, [Para(scare)])
    barring = {each.noun for link in book.dungeon.links for each in link.barriers if each.room == room.number}
    offers = []
    for n, feature in enumerate(room.features):
        if feature.noun:
            shown = feature.model_copy(update={"then": ()}) if feature.noun in barring else feature
            to = outcomes.add_step(
                book, room, shown, f"do-{room.number}-{n}", Band.OUTCOMES, None if feature.trap else careless
            )
            offers.append(words("choice", action=feature.action or words("look-at", noun=feature.noun), to=to))
    search = outcomes.add_search(book, room, careless, dice.choice(words["nothing"]))
    # Shuffled, since a room's rule is always its first feature.
    yield Para(" · ".join([*dice.shuffled(offers), words("choice", action=words("search"), to=search)]), "choice")

    ways = [way for way in book.ways[room.number] if not way.hidden]
    inward = min(ways, key=lambda way: depth.get(way.to, 0), default=None)
    for n, way in enumerate(ways):
        yield _exit(book, room, way, f"exit-{room.number}-{n}", "" if way is inward else trap)
    if book.dungeon.ladder:
        onward = _across(
            book, room, f"exit-{room.number}", goto(HOME if room is book.dungeon.rooms[-1] else LADDER), trap
        )
        yield choice("passed", to=onward, last=room is book.dungeon.rooms[-1])
        yield choice("failed", to=goto(LADDER))


def add_rooms(book: Book) -> None:
    depth, dice = _steps_from_entrance(book), Dice(book.dungeon.seed, "solo", "choices")
    for room in book.dungeon.rooms:
        book.add(room_key(room.number), Band.LOOKS, list(_first_look(book, room, depth, dice)))
    if ladder := book.dungeon.ladder:
        rungs = [words("rung", n=room.number, to=book.room(room.number)) for room in book.dungeon.rooms]
        rules = [*apparatus.ladder_rules(book, ladder), Para(words("replay") * ladder.replays, "air")]
        book.add(LADDER, Band.LOOKS, [*rules, Para(" · ".join(rungs), "choice"), choice("retreat", to=goto(HOME))])
