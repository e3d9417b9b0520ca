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

STYLES_BY_DEPTH = ("bullet", "step", "inner-step")


def endings(dungeon: Dungeon) -> list[Feature]:
    """The steps that end the adventure, in the order that the key has them."""
    return [step for step in dungeon.steps() if step.ending]


def ending_letter(dungeon: Dungeon, step: Feature) -> str:
    """What the key and the overview both call one of the endings."""
    place = [each.ending for each in endings(dungeon)].index(step.ending)
    return ascii_uppercase[place % len(ascii_uppercase)]


def ending_anchor(dungeon: Dungeon, step: Feature) -> str:
    """Of the paragraph that says what comes of an ending."""
    return f"ending-{ending_letter(dungeon, step)}"


def paragraphs(phrasing: Phrasing, feature: Feature) -> Iterator[Para]:
    """The feature's bullet, and under it a line for each result and each further step."""
    return _listed(phrasing, feature, _opening(phrasing, feature), depth=0)


def _listed(phrasing: Phrasing, step: Feature, opening: str, depth: int) -> Iterator[Para]:
    style = STYLES_BY_DEPTH[min(depth, len(STYLES_BY_DEPTH) - 1)]
    results = _results(phrasing, step)
    if step.ending:
        results = [*results[:-1], joined(*results[-1:], _aftermath(phrasing, step))]
    yield Para(joined(opening, *results[:1]), style)
    for result in results[1:]:
        yield Para(result, f"under-{style}")
    for further in step.then:
        yield from _listed(phrasing, further, _further_opening(phrasing, step, further), depth + 1)


def _aftermath(phrasing: Phrasing, step: Feature) -> str:
    return words("see-ending", page=phrasing.page(ending_anchor(phrasing.dungeon, step)))


def bullet(phrasing: Phrasing, feature: Feature) -> str:
    """The feature and all its further steps, in one paragraph."""
    return f"{_opening(phrasing, feature)} {outcome(phrasing, feature)}"


def outcome(phrasing: Phrasing, step: Feature) -> str:
    """What comes of a step, and then of each further one, run together."""
    parts = _results(phrasing, step)
    for further in step.then:
        parts.append(joined(_further_opening(phrasing, step, further), outcome(phrasing, further)))
    return sentences(*parts)


def _opening(phrasing: Phrasing, feature: Feature) -> str:
    noun = markup.bold(capital(phrasing.long(feature.noun))) if feature.noun else words("search")
    if _action_goes_without_saying(phrasing, feature):
        return f"{bracketed(noun, _conditions(phrasing, feature))}:"
    return f"{noun}. {_action(phrasing, feature)}"


def _further_opening(phrasing: Phrasing, step: Feature, further: Feature) -> str:
    if step.die:  # each action is the faces that lead to it
        return markup.bold(phrasing.long(further.action))
    return _action(phrasing, further)


def _results(phrasing: Phrasing, step: Feature) -> list[str]:
    """What comes of this step alone, in the parts that a referee needs one at a time."""
    # A lock or trap on a further step is met before what it guards, and the step is its trigger.
    is_further = bool(step.action and not step.noun)
    parts = [phrasing.text(step.forced)]
    if step.trap and is_further:
        parts += _trap(phrasing, step.trap, trigger="")
    note = phrasing.long(step.note)
    found = phrasing.findings(step, note=note, company=_company(phrasing, step))
    if any(parts):
        found[:1] = [sentences(words("inside"), *found[:1])]
    parts += found
    if step.check:
        parts.append(_failure(phrasing, step))
    if step.trap and not is_further:
        parts += _trap(phrasing, step.trap, trigger=phrasing.text(step.trap.trigger))
    return [sentences(part) for part in parts if part]


def _trap(phrasing: Phrasing, trap: Trap, trigger: str) -> list[str]:
    opening = words("trap", name=phrasing.long(trap.name), trigger=trigger)
    sprung = phrasing.text(trap.sprung)
    disarm = bracketed(phrasing.text(trap.disarm), stakes.way_round(phrasing, trap))
    if phrasing.brief:  # the short form names the trigger and then the way round
        return [sentences(opening, disarm, sprung, phrasing.harm(trap))]
    way_round = words("way-round", text=disarm) if disarm else ""
    return [sentences(opening, sprung), phrasing.harm(trap), way_round]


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
