"""What a choice costs or calls for, in words that every edition shares."""

from booklet.model.contents import Feature, Trap
from booklet.model.stakes import Cost, Tool
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import listed
from booklet.render.editions.words import Words

words = Words("stakes")


def cost(phrasing: Phrasing, price: Cost) -> str:
    """Such as 'a turn, 2 sp and a ration'."""
    parts = []
    if price.turns:
        parts.append(phrasing.rule("turns", price.turns))
    if price.silver:
        parts.append(phrasing.rule("coin", price.silver))
    if price.copper:
        parts.append(phrasing.rule("coin", price.copper, coin="cp"))
    if price.rations:
        parts.append(words("rations", n=price.rations))
    if price.light:
        parts.append(phrasing.rule("light", price.light))
    if price.item:
        parts.append(words["gear"][price.item])
    return listed(parts)


def tool_or_check(tool: Tool | None, check: str) -> str:
    """What it takes to succeed. `check` is already in words, and is empty if there is none."""
    if tool is None:
        return check
    return words("tool-spares-check" if check else "tool", tool=words["gear"][tool], check=check)


def demands(phrasing: Phrasing, step: Feature, check: str) -> list[str]:
    """A step's cost, and then its tool or `check`, as phrases that can stand in brackets."""
    phrases = []
    if step.cost:
        phrases.append(words("cost", price=cost(phrasing, step.cost)))
    if step.tool or check:
        phrases.append(tool_or_check(step.tool, check))
    return phrases


def for_the_referee(phrasing: Phrasing, step: Feature) -> list[str]:
    """All of a step's terms, as phrases that can stand in brackets after its action."""
    phrases = demands(phrasing, step, phrasing.check(step))
    if step.one_of and not step.ending:
        phrases.append(words("one-of", what=step.one_of))
    if step.stake:
        phrases.append(phrasing.text(step.stake))
    if step.is_told_at_once:
        phrases.append(words("told-at-once"))
    return phrases


def way_round(phrasing: Phrasing, trap: Trap) -> str:
    """What passing a trap takes, such as 'a pole, or a Dex check'. Empty if it takes nothing."""
    means = []
    if trap.disarm_tool:
        means.append(words["gear"][trap.disarm_tool])
    if trap.disarm_check:
        means.append(phrasing.rule("a_check", ability=trap.disarm_check))
    return words("either", means=means)


def bargain(phrasing: Phrasing, price: Cost | None) -> str:
    """A sentence for a creature's stats, if it can be bought off."""
    return words("bargain", price=cost(phrasing, price)) if price else ""
