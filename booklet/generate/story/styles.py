"""Which style each level is built in."""

from booklet.content.catalogue import STYLE
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.story.causes import Causes
from booklet.model.base import Style

AS_ABOVE_IN_4 = 3  # the other levels were dug by someone else, or have fared worse


def named_by(context: Context, causes: Causes) -> Style | None:
    """The scenario's style, or else the theme's."""
    scenario = context.picker.scenario
    of_scenario = scenario.style if scenario else None
    return of_scenario or causes.aesthetic.style


def choose(context: Context, dice: Dice, causes: Causes) -> None:
    """A named style holds on every level. Only a method that can rise builds a tower."""
    draft, picker = context.draft, context.picker
    fixed = named_by(context, causes)
    if draft.rises:
        fixed = "tower"
    elif fixed == "tower":
        fixed = None
    style = fixed
    for number, level in sorted(draft.level.items()):
        level_dice = dice.stream(number)
        if not (fixed or (style and level_dice.chance(AS_ABOVE_IN_4, 4))):
            suited = picker.suited(STYLE)
            style = picker.roll(STYLE, level_dice, suited).style if suited else None
        level.style = style
