"""A feature as the referee's key has it: the thing, what to do with it, and what comes of that."""

import re
from collections.abc import Iterator
from string import ascii_uppercase

from booklet.model.contents import Feature, Trap
from booklet.model.dungeon import Dungeon
from booklet.model.english import definite
from booklet.render.editions import foes, markup, stakes
from booklet.render.editions.blocks import Para
from booklet.render.editions.phrasing import Phrasing, words
from booklet.render.editions.prose import bracketed, capital, joined, sentences


def endings(dungeon: Dungeon) -> list[Feature]:
    """The steps that end the adventure, in the order that the key has them."""
    return [step for step in dungeon.steps() if step.ending]


def ending_letter(dungeon: Dungeon, step: Feature) -> str:
    """What the key and the overview both call one of the endings."""
    place = [each.ending for each in endings(dungeon)].index(step.ending)
    return ascii_uppercase[place % len(ascii_uppercase)]


def paragraphs(phrasing: Phrasing, feature: Feature) -> Iterator[Para]:
    """The feature's bullet, and under it each step that has a line of its own."""
    yield Para(bullet(phrasing, feature), "bullet")
    yield from _lines_under(phrasing, feature, "step")


def _lines_under(phrasing: Phrasing, step: Feature, style: str) -> Iterator[Para]:
    for further in step.then:
        if _is_listed(phrasing, step):
            yield Para(_further_step(phrasing, step, further), style)
            yield from _lines_under(phrasing, further, "inner-step")
        else:
            yield from _lines_under(phrasing, further, style)


def _is_listed(phrasing: Phrasing, step: Feature) -> bool:
    """Whether the steps under it have a line each. A lone step, or the faces of a die, run on."""
    if phrasing.brief or step.die:
        return False
    return len(step.then) > 1 or any(further.ending for further in step.then)


def bullet(phrasing: Phrasing, feature: Feature) -> str:
    """One paragraph, with those of the feature's further steps that run on."""
    noun = markup.bold(capital(phrasing.long(feature.noun))) if feature.noun else words("search")
    result = outcome(phrasing, feature)
    if _action_goes_without_saying(phrasing, feature):
        return f"{bracketed(noun, _conditions(phrasing, feature))}: {result}"
    return f"{noun}. {_action(phrasing, feature)} {result}"


def outcome(phrasing: Phrasing, step: Feature) -> str:
    """What comes of a step, and then of each further one that has no line of its own."""
    # A lock or trap on a further step is met before what it guards, and the step is its trigger.
    is_further = bool(step.action and not step.noun)
    parts = [phrasing.text(step.forced)]
    if step.trap and is_further:
        parts.append(_trap(phrasing, step.trap, trigger=""))
    if any(parts):
        parts.append(words("inside"))
    note = phrasing.long(step.note)
    parts.append(phrasing.finding(step, note=note, company=_company(phrasing, step)))
    if step.check:
        parts.append(_failure(phrasing, step))
    if step.trap and not is_further:
        parts.append(_trap(phrasing, step.trap, trigger=phrasing.text(step.trap.trigger)))
    if not _is_listed(phrasing, step):
        parts += [_further_step(phrasing, step, further) for further in step.then]
    return sentences(*parts)


def _further_step(phrasing: Phrasing, step: Feature, further: Feature) -> str:
    if step.die:  # each action is the faces that lead to it
        return joined(markup.bold(phrasing.long(further.action)), outcome(phrasing, further))
    return joined(_action(phrasing, further), outcome(phrasing, further))


def _trap(phrasing: Phrasing, trap: Trap, trigger: str) -> str:
    opening = words("trap", name=phrasing.long(trap.name), trigger=trigger)
    sprung = phrasing.text(trap.sprung)
    disarm = bracketed(phrasing.text(trap.disarm), stakes.way_round(phrasing, trap))
    if phrasing.brief:  # the short form names the trigger and then the way round
        return sentences(opening, disarm, sprung, phrasing.harm(trap))
    way_round = words("way-round", text=disarm) if disarm else ""
    return sentences(opening, sprung, phrasing.harm(trap), way_round)


def _company(phrasing: Phrasing, step: Feature) -> str:
    """Who comes when the step is taken, unless its own words have said so."""
    if phrasing.brief or not (step.encounter and step.action):
        return ""
    group = step.encounter.groups[0]
    is_unique = phrasing.dungeon.bestiary[group.creature].unique
    if is_unique or phrasing.creature_name(group.creature) in phrasing.long(step.found):
        return ""
    who = foes.counted(phrasing, group, article=True)
    return words("brings", who=who, many=len(group.hp) > 1)


def _failure(phrasing: Phrasing, step: Feature) -> str:
    failure = bracketed(phrasing.text(step.failure), phrasing.effects(step.failure_effects))
    return words("failure", text=sentences(failure)) if failure else ""


def need(phrasing: Phrasing, step: Feature) -> str:
    """What a step needs from another room, and which room, if anything."""
    if not step.needs:
        return ""
    thread = phrasing.dungeon.thread[step.needs]
    token = definite(phrasing.long(thread.token))
    return words("needs", token=token, room=phrasing.room(thread.rooms[0]))


def _conditions(phrasing: Phrasing, step: Feature) -> str:
    """What a step takes: something from another room, a die, and its terms."""
    die = f"d{step.die}" if step.die else ""
    return joined(need(phrasing, step), die, *stakes.for_the_referee(phrasing, step), by="; ")


def _action(phrasing: Phrasing, step: Feature) -> str:
    action = markup.italic(capital(phrasing.long(step.action)))
    if step.ending:
        action = words("ending", letter=ending_letter(phrasing.dungeon, step), action=action)
    return bracketed(action, _conditions(phrasing, step)) + ":"


def _action_goes_without_saying(phrasing: Phrasing, feature: Feature) -> bool:
    """Whether the action is only to look at the thing, so that its noun is label enough."""
    noun = phrasing.long(feature.noun)
    action = phrasing.long(feature.action)
    if not (noun and action):
        return True
    if feature.check or feature.has_terms or (feature.effects and not feature.effects.progress):
        return False
    if phrasing.brief:
        return True
    # The end of the noun, less one letter, so that 'urns' is found in 'Examine an urn'.
    stem = noun.lower()[-5:-1]
    return bool(re.match(words["looking"], action)) and stem in action.lower()
