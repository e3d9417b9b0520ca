"""Telling the user what was left out of their tables."""

from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from booklet.content.library import Library
    from booklet.generate.roller import Roller


def tell_left_out(library: "Library") -> None:
    """On standard error, in a sentence for each file."""
    from booklet.content.notices import in_brief

    for sentence in in_brief(library.notices):
        typer.echo(sentence, err=True)


def tell_unused_scenarios(roller: "Roller") -> None:
    """If none of the user's own scenarios suits the kind and the pins, say why each does not."""
    from booklet.generate.story import choosing

    pins = dict(roller.recipe.pins)
    if "scenario" in pins or not roller.library.own_scenarios:
        return
    own = choosing.asked_for(roller.library, pins)
    reasons = [choosing.why_not(scenario, roller.recipe.kind, pins) for scenario in own]
    if all(reasons):
        for reason in reasons:
            typer.echo(f"Your scenario is not used: {reason}", err=True)
