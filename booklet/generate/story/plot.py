"""What a scenario adds to the overview: its clock, and how an evening is likely to go."""

from booklet.content.catalogue import PLOT
from booklet.generate.context import Context
from booklet.model.story import Clock
from booklet.model.text import NO_TEXT, Text

# The last step comes about when an unhurried party would be finishing.
TURNS_A_ROOM = 2.5
FEWEST_TURNS_A_STEP = 3


def evening(context: Context) -> Text:
    plots = context.picker.scenario_rows.of(PLOT)
    return context.writer.sentence(plots[0].evening) if plots else NO_TEXT


def _pace(context: Context, kind: str, steps: int) -> Text:
    """In turns where there are floor plans, and otherwise in the places that are visited."""
    rooms = len(context.draft.room)
    if context.draft.has_plans:
        turns = max(round(rooms * TURNS_A_ROOM / steps), FEWEST_TURNS_A_STEP)
        return context.writer.phrase("clock-pace", number=turns)
    return context.writer.phrase(f"clock-pace-{kind}", number=max(round(rooms / steps), 1))


def clock(context: Context, kind: str) -> Clock | None:
    plots = context.picker.scenario_rows.of(PLOT)
    if not plots:
        return None
    row, writer = plots[0].clock, context.writer
    return Clock(
        name=writer.words(row.name),
        pace=_pace(context, kind, len(row.steps)),
        hastened=writer.words(row.hastened),
        steps=tuple(writer.sentence(step.text, step.brief) for step in row.steps),
    )
