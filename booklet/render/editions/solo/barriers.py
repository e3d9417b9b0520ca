"""Locks and obstacles. Coming to one gives nothing away, so its entry is among the first looks."""

from booklet.model.contents import Feature
from booklet.model.dungeon import Barrier, Dungeon, Room
from booklet.model.exits import Exit
from booklet.render.editions import foes
from booklet.render.editions.blocks import Para
from booklet.render.editions.prose import joined
from booklet.render.editions.solo import choices
from booklet.render.editions.solo.book import Band, Book, box, choice, goto, room_key, words
from booklet.render.editions.solo.results import result


def bars_from(barrier: Barrier, room: Room) -> bool:
    """An obstacle is in the way from either end, but a lock opens freely from behind."""
    return barrier.kind == "obstacle" or barrier.room == room.number


def add_barriers(book: Book, room: Room, way: Exit, key: str) -> str:
    """Returns where the exit leads first: to its nearest barrier, or else to the next room."""
    to = goto(room_key(way.to))
    farthest_first = sorted(way.hindrances, key=lambda barrier: barrier.room == room.number)
    for index, barrier in enumerate(farthest_first):
        if barrier.kind == "obstacle":
            to = _add_obstacle(book, room, barrier, f"{key}-{index}", to)
        elif bars_from(barrier, room):
            to = _add_lock(book, room, way, barrier, f"{key}-{index}", to)
    return to


def _add_lock(book: Book, room: Room, way: Exit, lock: Barrier, key: str, onward: str) -> str:
    opened = box(lock.flag)
    is_portcullis = lock.kind == "lever" and way.kind == "portcullis"
    wording = "barred-lever" if is_portcullis else "barred-key"
    parts = [
        Para(words(wording, state=lock.name, box=opened, to=onward)),
        choice("force", how=book.game("solo-force"), box=opened, to=onward),
        choice("back", back=book.room(room.number)),
    ]
    return book.add(key, Band.LOOKS, parts)


def _add_obstacle(book: Book, room: Room, obstacle: Barrier, key: str, onward: str) -> str:
    back = book.room(room.number)
    steps = _ways_past(book.dungeon, room, obstacle)
    is_removable = any(obstacle.flag in step.grants for step in steps)
    cleared = box(obstacle.flag) if is_removable else ""
    parts = [Para(words("barred-obstacle", name=obstacle.name, box=cleared, to=onward))]
    for index, step in enumerate(steps):
        offer = _add_way_past(book, room, step.edited(one_of=""), f"{key}-{index}", onward)
        parts += choices.lines(book, room, [offer])
    parts.append(choice("back", back=back))
    return book.add(key, Band.LOOKS, parts)


def _add_way_past(book: Book, room: Room, step: Feature, key: str, onward: str) -> choices.Offer:
    through = words("through-foes" if step.encounter else "through", to=onward)
    text = joined(choices.what_is_used(book, step), result(book, step, after=through))
    if step.check:
        text += " " + words("not-through", back=book.room(room.number))
    parts = [Para(text)]
    if step.encounter:
        parts += foes.in_full(book, step.encounter)
    offer = choices.Offer(step, book.add(key, Band.OUTCOMES, parts))
    if choices.has_prompt(step):
        return choices.add_prompt(book, room, offer, key, Band.FOLLOW_UPS)
    return offer


def _ways_past(dungeon: Dungeon, room: Room, obstacle: Barrier) -> list[Feature]:
    """The steps that get past an obstacle from this room's end."""
    steps: list[Feature] = []
    for feature in dungeon.room[obstacle.room].features:
        if feature.noun == obstacle.noun:
            steps += feature.then
    if not obstacle.front:
        return steps
    return steps[:1] if obstacle.front == room.number else steps[1:]
