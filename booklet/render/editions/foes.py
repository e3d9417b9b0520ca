"""Monsters on the page: who they are, their stats, and a row of hit-point boxes each."""

from collections.abc import Iterator

from booklet.model.contents import Creature, Encounter, Group
from booklet.model.story import SIGNATURE, NamedRule
from booklet.render.editions import markup, stakes
from booklet.render.editions.blocks import Para
from booklet.render.editions.phrasing import Phrasing, words
from booklet.render.editions.prose import bracketed, capital, joined, listed, sentences, stopped
from booklet.systems.system import Mark, Owner

BOX = "□"
BOXES_IN_A_RUN = 5
MOST_UNBROKEN_BOXES = 10  # a line may break between the runs of any more


def boxes(count: int) -> str:
    """Boxes to cross off, in runs that are easy to count."""
    runs = []
    for start in range(0, count, BOXES_IN_A_RUN):
        runs.append(BOX * min(BOXES_IN_A_RUN, count - start))
    space = " " if count > MOST_UNBROKEN_BOXES else markup.NO_BREAK
    return space.join(runs)


def stat_line(phrasing: Phrasing, creature: Creature) -> str:
    """A creature's numbers, in the chosen game's terms."""
    form = "stats-brief" if phrasing.brief else "stats"
    return phrasing.game(form, it=creature, stats=phrasing.system.stats(creature))


def rank(phrasing: Phrasing, creature: Creature) -> str:
    """The one number by which the game sizes a creature up, such as 'HD 3'."""
    return phrasing.game("rank", it=creature, stats=phrasing.system.stats(creature))


def threat_of(phrasing: Phrasing, encounter: Encounter) -> Mark:
    """How the party would fare against the encounter, and against any that shares its room."""
    fight = phrasing.whole_fight(encounter)
    return phrasing.system.threat(fight, phrasing.dungeon.bestiary)


def threat_mark(phrasing: Phrasing, encounter: Encounter) -> str:
    """The threat as it is printed."""
    together = phrasing.whole_fight(encounter) is not encounter
    return words("threat", mark=threat_of(phrasing, encounter), together=together)


def is_deadly(phrasing: Phrasing, room: int | None) -> bool:
    """Whether the party should be warned from the room before."""
    if room is None:
        return False
    for encounter in phrasing.dungeon.room[room].encounters:
        if not encounter.peaceful and threat_of(phrasing, encounter) == "run":
            return True
    return False


def tricks(phrasing: Phrasing, key: str) -> list[str]:
    """A creature's trick and what buys it off, each as sentences, if it has them."""
    creature = phrasing.dungeon.bestiary[key]
    trick = sentences(phrasing.text(creature.trick, "creature"), phrasing.lores(creature.lore))
    bargain = sentences(stakes.bargain(phrasing, creature.bargain))
    return [rule for rule in (trick, bargain) if rule]


def rules_of(phrasing: Phrasing, key: str) -> str:
    """A creature's stat line and its tricks, in one paragraph."""
    return sentences(stat_line(phrasing, phrasing.dungeon.bestiary[key]), *tricks(phrasing, key))


def namesakes_of(phrasing: Phrasing, key: str) -> list[Creature]:
    """Every creature in the dungeon that has this one's name, itself included."""
    name = phrasing.creature_name(key)
    met = phrasing.dungeon.creatures_met
    return [met[other] for other in met if phrasing.creature_name(other) == name]


def which(phrasing: Phrasing, key: str) -> str:
    """What follows a name to tell it from another creature of that name, if there is one."""
    creature = phrasing.dungeon.bestiary[key]
    namesakes = namesakes_of(phrasing, key)
    if len(namesakes) == 1 or len({stat_line(phrasing, other) for other in namesakes}) == 1:
        return ""
    own_rank = rank(phrasing, creature)
    if [rank(phrasing, other) for other in namesakes].count(own_rank) == 1:
        return words("namesake", rank=own_rank)
    return f" ({stat_line(phrasing, creature)})"


def counted(phrasing: Phrasing, group: Group, article: bool = False) -> str:
    """A group's number and name, in bold. With `article`, a lone creature is 'a' or 'an'."""
    number = len(group.hp)
    name = phrasing.creature_name(group.creature, many=number > 1)
    told_apart = which(phrasing, group.creature)
    if number > 1:
        return markup.bold(f"{number}{markup.NO_BREAK}{name}") + told_apart
    one = markup.bold(name) + told_apart
    if phrasing.dungeon.bestiary[group.creature].unique or not article:
        return one
    return f"an {one}" if name[:1].lower() in "aeiou" else f"a {one}"


def wants(phrasing: Phrasing, encounter: Encounter) -> str:
    """A sentence, if they want anything."""
    if not encounter.wants:
        return ""
    number = sum(len(group.hp) for group in encounter.groups)
    return sentences(words("wants", what=phrasing.long(encounter.wants), many=number > 1))


def who(phrasing: Phrasing, encounter: Encounter, marked: bool = True, lead: str = "") -> str:
    """Who is there and what they are doing, and then, if `marked`, the threat.

    Those with a note are elsewhere, or not here yet, so they come after what the rest are doing.
    `lead` is the start of a sentence that they are to finish.
    """
    first, *others = encounter.groups
    beside = []
    apart = []
    for group in others:
        name = counted(phrasing, group, article=True)
        if group.note:
            apart.append(words("also", who=name, note=phrasing.long(group.note)))
        else:
            beside.append(name)
    foremost = joined(lead, counted(phrasing, first, article=bool(lead)))
    in_view = [bracketed(foremost, phrasing.long(first.note))]
    if beside:
        in_view.append(words("with", who=listed(beside)))
    if not phrasing.brief:
        in_view.append(phrasing.long(encounter.doing))
    line = sentences(joined(*in_view, by=", "), *apart)
    return f"{line} {threat_mark(phrasing, encounter)}" if marked else line


def hit_points(phrasing: Phrasing, group: Group, under_stats: bool = False) -> str:
    """Each member's, with boxes where the format has space for them and the game few enough.

    With `under_stats`, it is empty in a game whose stat line has said all there is to say.
    """
    creature = phrasing.dungeon.bestiary[group.creature]
    of_each = [phrasing.system.hit_points(creature, rolled) for rolled in group.hp]
    if phrasing.brief or max(of_each) > phrasing.game["most-boxes"]:
        alike = len(set(of_each)) == 1
        return phrasing.game("hp", points=of_each, alike=alike, under_stats=under_stats)
    members = []
    for points in of_each:
        members.append(f"{markup.bold(str(points))}{markup.NO_BREAK}{boxes(points)}")
    return f"{markup.WIDE_SPACE} ".join(members)


def traits(phrasing: Phrasing, encounter: Encounter, group: Group) -> list[str]:
    """What sets members of a group apart. Each trait says whose it is, if that is in doubt."""
    alike = [other for other in encounter.groups if other.creature == group.creature]
    needs_name = len(group.hp) > 1 or len(encounter.groups) > 1
    needs_place = len(group.hp) > 1 or group is not alike[-1]
    places = words["places"]
    told = []
    lines = []
    for index, trait in enumerate(group.traits):
        is_repeat = (trait.name, trait.text) in told
        told.append((trait.name, trait.text))
        rule = words("likewise") if is_repeat else phrasing.text(trait.text, "creature")
        line = words(
            "trait",
            name=trait.name,
            place=places[min(index, len(places) - 1)] if needs_place else "",
            who=phrasing.creature_name(group.creature) if needs_name else "",
            plural=phrasing.creature_name(group.creature, many=True),
            later=group is not alike[0],
            text=sentences(rule, phrasing.lores(trait.lore)),
        )
        lines.append(line)
    return lines


def reaction(phrasing: Phrasing, encounter: Encounter) -> str:
    """One word for their mood, or nothing if it is left to be rolled."""
    if encounter.reaction is None:
        return words("peaceful") if encounter.peaceful else ""
    leader = phrasing.dungeon.bestiary[encounter.groups[0].creature]
    moods: dict[str, int] = phrasing.game[
        "moods-mindless" if leader.mind == "mindless" else "moods"
    ]
    return next(mood for mood, highest in moods.items() if encounter.reaction <= highest)


def named_rule(phrasing: Phrasing, rule: NamedRule, owner: Owner = "place") -> str:
    """A power or a ruling, after its name in bold."""
    name = markup.bold(sentences(phrasing.long(rule.name)))
    return f"{name} {sentences(phrasing.text(rule.text, owner))}"


def _powers(phrasing: Phrasing) -> Iterator[Para]:
    """The signature monster's rules, to run it from its lair."""
    for power in phrasing.dungeon.signature.powers:
        yield Para(named_rule(phrasing, power, "creature"), "trick")
    yield Para(words("see-monster", page=phrasing.page("weakness")), "trick")


def stat_block(phrasing: Phrasing, encounter: Encounter, described: bool = False) -> Iterator[Para]:
    """For each kind of creature: its looks if `described`, stats, boxes, and a line to a rule."""
    keys = dict.fromkeys(group.creature for group in encounter.groups)
    for key in keys:
        groups = [group for group in encounter.groups if group.creature == key]
        creature = phrasing.dungeon.bestiary[key]
        looks = phrasing.long(creature.looks) if described and key != SIGNATURE else ""
        lines = [sentences(line) for line in (looks, stat_line(phrasing, creature)) if line]
        if len(keys) > 1 or len(groups[0].hp) > 1:
            lines[0] = f"{markup.italic(capital(phrasing.creature_name(key)))}: {lines[0]}"
        yield from (Para(line, "stats") for line in lines)
        rules = tricks(phrasing, key)
        for group in groups:
            later = "" if group is groups[0] else words("later")
            if points := hit_points(phrasing, group, under_stats=True):
                yield Para(later + points, "boxes")
            rules += traits(phrasing, encounter, group)
        yield from (Para(rule, "trick") for rule in rules)
    if encounter.twist:
        yield Para(phrasing.long(encounter.twist, "creature"), "trick")
    if encounter.again:
        yield Para(played_again(phrasing, encounter), "stats")


def played_again(phrasing: Phrasing, encounter: Encounter) -> str:
    """Who is there the second time. A creature that comes only then has its stats here."""
    known = {group.creature for group in encounter.groups}
    lines = []
    for group in encounter.again:
        line = joined(counted(phrasing, group), hit_points(phrasing, group))
        if group.creature not in known:
            line = bracketed(line, rules_of(phrasing, group.creature))
        lines.append(line)
    return words("again", who="; ".join(lines)) if lines else ""


def in_full(phrasing: Phrasing, encounter: Encounter) -> Iterator[Para]:
    """All that is needed to run an encounter without turning the page."""
    mood = sentences(reaction(phrasing, encounter), wants(phrasing, encounter))
    yield Para(joined(who(phrasing, encounter), mood), "stats")
    yield from stat_block(phrasing, encounter, described=True)
    if encounter.groups[0].creature == SIGNATURE:
        yield from _powers(phrasing)


def in_a_line(phrasing: Phrasing, encounter: Encounter) -> str:
    """Hit points and whatever is special, for a list that has the stats beside it."""
    of_each_group = [hit_points(phrasing, group) for group in encounter.groups]
    if any(BOX in points for points in of_each_group):
        points = joined(*of_each_group, by=f"{markup.WIDE_SPACE}+ ")
    else:
        points = stopped(joined(*of_each_group, by=" + "))
    special = [joined(*traits(phrasing, encounter, group)) for group in encounter.groups]
    twist = sentences(phrasing.text(encounter.twist, "creature"))
    return joined(points, *special, twist, played_again(phrasing, encounter))
