"""Encounters. Every one can be talked to, crept past, fled from or fought."""

from booklet.model.contents import Encounter
from booklet.model.dungeon import Dungeon, Room
from booklet.model.story import GIFT, GOAL, SIGNATURE, WEAKNESS, Faction, Glint, Wanderer
from booklet.model.text import NO_TEXT
from booklet.render.editions import foes, markup, stakes, wandering
from booklet.render.editions.blocks import Para
from booklet.render.editions.prose import capital, joined, sentences
from booklet.render.editions.solo.book import (
    Band,
    Book,
    box,
    choice,
    goto,
    snubbed_flag,
    tick,
    words,
)


def add_encounter(book: Book, room: Room, encounter: Encounter, index: int) -> list[Para]:
    """Add the entries for fighting and talking, and return the lines for the room's first look."""
    # This starts the keys of its entries, and is the flag for having dealt with it.
    key = f"met-{room.number}-{index}"
    back = book.room(room.number)
    if encounter.groups[0].creature == SIGNATURE:
        fight = _add_monster_fight(book, encounter, key, back)
        talk = _add_monster_talk(book, key, back, fight)
    elif camp := _hostile_camp(book.dungeon, room, encounter):
        fight = _add_fight(book, encounter, key, back)
        talk = _add_terms(book, camp, key, back, fight)
    else:
        fight = _add_fight(book, encounter, key, back)
        talk = "" if encounter.peaceful else _add_talk(book, encounter, key, back, fight)

    seen = words("unless-cleared", box=box(key), who=_in_view(book, encounter))
    if talk:
        options = words("meet", talk=talk, fight=fight, crowded=len(room.encounters) > 1)
    else:
        options = _peaceful_options(book.dungeon, room, fight)
    return [Para(seen, "stats"), Para(options, "stats")]


def _in_view(book: Book, encounter: Encounter) -> str:
    """Groups with a note are hidden or yet to come, so a first look leaves them out."""
    first, *rest = encounter.groups
    groups = (first, *(group for group in rest if not group.note))
    who = foes.who(book, encounter.edited(groups=groups), marked=False)
    creatures = [book.dungeon.bestiary[group.creature] for group in groups]
    looks = dict.fromkeys(book.long(creature.looks) for creature in creatures)
    return joined(who, foes.threat_mark(book, encounter), *looks)


def _peaceful_options(dungeon: Dungeon, room: Room, fight: str) -> str:
    """A camp lets the party be, unless its prize has gone to a rival."""
    rivalries = [thread for thread in dungeon.threads if thread.sort == "rivalry"]
    has_rival = any(room.number in thread.rooms[1:] for thread in rivalries)
    let_be = words("meet-peaceful", fight=fight, may_be_snubbed=has_rival)
    if not has_rival:
        return let_be
    grudge = words("snubbed", box=box(snubbed_flag(room.number)), fight=fight)
    return f"{grudge} {let_be}"


def _wants(book: Book, encounter: Encounter) -> str:
    return words("wants", what=book.long(encounter.wants)) if encounter.wants else ""


def _add_fight(book: Book, encounter: Encounter, key: str, back: str) -> str:
    who = foes.who(book, encounter.edited(doing=NO_TEXT), marked=False)
    won = words("won", box=box(key), back=back)
    parts = [Para(who), *foes.stat_block(book, encounter), Para(won)]
    return book.add(f"{key}-fight", Band.FOLLOW_UPS, parts)


def _add_talk(book: Book, encounter: Encounter, key: str, back: str, fight: str) -> str:
    mind = book.dungeon.bestiary[encounter.groups[0].creature].mind
    mood = foes.reaction(book, encounter)
    talk = words(
        "talk",
        mind=mind,
        wants=_wants(book, encounter),
        bargain=_bargain(book, encounter, key, back),
        how=book.game("solo-talk", rolled=encounter.reaction, mood=mood, mind=mind, fight=fight),
        box=box(key),
        back=back,
    )
    return book.add(f"{key}-talk", Band.OUTCOMES, [Para(talk)])


def _hostile_camp(dungeon: Dungeon, room: Room, encounter: Encounter) -> Faction | None:
    """The hostile faction whose folk these are. Only a camp's reaction is settled beforehand."""
    if encounter is not room.encounters[0] or encounter.reaction is None:
        return None
    here = [faction for faction in dungeon.factions if faction.room == room.number]
    return next((faction for faction in here if faction.hostile), None)


def _add_terms(book: Book, camp: Faction, key: str, back: str, fight: str) -> str:
    """No roll wins them over. It is their price or a fight."""
    terms = words("terms", price=book.long(camp.price), box=box(key), back=back, fight=fight)
    return book.add(f"{key}-talk", Band.OUTCOMES, [Para(terms)])


def _bargain(book: Book, encounter: Encounter, key: str, back: str) -> str:
    """The offer to buy them off, if one price will do for all of them."""
    prices = {book.dungeon.bestiary[group.creature].bargain for group in encounter.groups}
    price = prices.pop()
    if prices or price is None:
        return ""
    return words("bargain", price=stakes.cost(book, price), box=box(key), back=back)


def _monster_reward(book: Book, key: str) -> dict[str, str]:
    """What comes of being rid of the monster, by force or by gift, as slots for the wording."""
    monster = book.dungeon.signature
    ticks = tick(key)
    if not _is_goal_in_a_room(book.dungeon):
        ticks = joined(ticks, tick(GOAL))
    spoils = joined(book.things([monster.treasure]), book.long(monster.ending))
    return {"spoils": spoils, "ticks": ticks}


def _is_goal_in_a_room(dungeon: Dungeon) -> bool:
    """If no step finishes the errand, then the errand is the monster itself."""
    steps = [step for room in dungeon.rooms for step in room.steps()]
    return any(GOAL in step.grants for step in steps)


def _add_monster_fight(book: Book, encounter: Encounter, key: str, back: str) -> str:
    monster = book.dungeon.signature
    fight_key = f"{key}-fight"
    beaten = words("monster-beaten", back=back, **_monster_reward(book, key))
    to_beaten = book.add("monster-beaten", Band.OUTCOMES, [Para(beaten)])
    weakness = words("weakness", text=book.long(monster.weakness, "creature"), back=goto(fight_key))
    to_weakness = book.add("monster-weakness", Band.OUTCOMES, [Para(weakness)])

    name = capital(book.creature_name(SIGNATURE))
    parts = [Para(markup.bold(name)), *foes.stat_block(book, encounter)]
    for power in monster.powers:
        parts.append(Para(foes.named_rule(book, power, "creature"), "stats"))
    parts.append(choice("knows-weakness", box=box(WEAKNESS), to=to_weakness))
    parts.append(Para(words("monster-won", to=to_beaten)))
    return book.add(fight_key, Band.FOLLOW_UPS, parts)


def _add_monster_talk(book: Book, key: str, back: str, fight: str) -> str:
    monster = book.dungeon.signature
    parts = [Para(words("monster-talk", wants=book.long(monster.wants)))]
    if GIFT in book.dungeon.thread:
        text = book.long(monster.appeased)
        appeased = words("appeased", text=text, back=back, **_monster_reward(book, key))
        to_appeased = book.add("monster-appeased", Band.FOLLOW_UPS, [Para(appeased)])
        parts.append(choice("has-gift", box=box(GIFT), to=to_appeased))
    parts.append(choice("monster-mood", how=book.game("solo-talk-monster"), back=back, fight=fight))
    return book.add(f"{key}-talk", Band.OUTCOMES, parts)


def add_wanderer(book: Book, line: Wanderer, key: str) -> str:
    """Add the entry for one line of the wandering table. It leads back to wherever the party is."""
    text = wandering.wanderer_line(book, line)
    if line.encounter:
        parts = [Para(text), _wanderer_options(book, line.encounter)]
    else:
        parts = [Para(f"{text} {words('carry-on')}")]
    return book.add(key, Band.FOLLOW_UPS, parts)


def add_glint(book: Book, glint: Glint, key: str) -> str:
    """Add the entry for following a Glint, which may end in an encounter, a trap or a find."""
    step = glint.followed
    if step.encounter:
        met = joined(book.long(step.found), wandering.glint_meeting(book, step.encounter))
        return book.add(key, Band.FOLLOW_UPS, [Para(met), _wanderer_options(book, step.encounter)])
    if step.trap:
        text = sentences(book.long(step.found), book.long(step.trap.sprung), book.harm(step.trap))
    else:
        text = book.finding(step)
    return book.add(key, Band.FOLLOW_UPS, [Para(f"{text} {words('carry-on')}")])


def _wanderer_options(book: Book, encounter: Encounter) -> Para:
    wording = "peaceful-wanderer" if encounter.peaceful else "wanderer"
    page = book.page("wanderer-stats")
    return Para(words(wording, wants=_wants(book, encounter), page=page), "look")
