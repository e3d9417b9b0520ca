"""Which style each level is built in."""

from booklet.content.catalogue import STYLE
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.story.causes import Causes
from booklet.model.base import Style

AS_ABOVE_IN_4 = 3  # the other levels were dug by someone else, or have fared worse


def named_by(context: Context, causes: Causes) -> tuple[Style, ...]:
    """The scenario's styles, or else the theme's."""
    scenario = context.picker.scenario
    if scenario and scenario.styles:
        return scenario.styles
    return (causes.aesthetic.style,) if causes.aesthetic.style else ()


def _roll(context: Context, dice: Dice, named: list[Style]) -> Style | None:
    if named:
        return dice.choice(named)
    suited = context.picker.suited(STYLE)
    return context.picker.roll(STYLE, dice, suited).style if suited else None


def choose(context: Context, dice: Dice, causes: Causes) -> None:
    """Where styles are named, no other is used. Only a method that can rise builds a tower."""
    named: list[Style] = [style for style in named_by(context, causes) if style != "tower"]
    if context.draft.rises:
        named = ["tower"]
    context.draft.named_styles = tuple(named)
    style = None
    for number, level in sorted(context.draft.level.items()):
        level_dice = dice.stream(number)
        if not (style and level_dice.chance(AS_ABOVE_IN_4, 4)):
            style = _roll(context, level_dice, named)
        level.style = style
