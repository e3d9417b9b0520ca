"""The story as the overview tells it: the title, what happened, the job and the rumours."""

from collections.abc import Sequence

from booklet.content.story_rows import Body, FactionRow, History
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.story import factions, plot
from booklet.generate.story.causes import Causes
from booklet.generate.story.errand import Errand
from booklet.generate.story.factions import Camp
from booklet.model.english import curl_quotes
from booklet.model.story import Rumour, Story
from booklet.model.text import Text

RUMOURS = 6


def title(context: Context, dice: Dice, causes: Causes) -> Text:
    """The scenario's name, or else one from the history or from the monster."""
    if scenario := context.picker.scenario:
        return Text.of(curl_quotes(scenario.name))
    titles = dice.choice([causes.history.titles, causes.body.titles])
    return context.writer.sentence(context.picker.decks.in_turn(titles))


def _rumours(
    context: Context, dice: Dice, causes: Causes, camps: Sequence[Camp]
) -> tuple[Rumour, ...]:
    """One true and one false of the monster and of the founding, then the best of the rest."""
    certain: list[Rumour] = []
    good: list[Rumour] = []
    spare: list[Rumour] = []
    sources: list[Body | History | FactionRow] = [causes.body, causes.history, *causes.factions]
    for source in sources:
        writer = context.writer
        if isinstance(source, FactionRow):
            writer = factions.speaking_of(context, dice, source, camps).writer
        for texts, true in ((source.rumours.true, True), (source.rumours.false, False)):
            told = [Rumour(text=writer.sentence(text), true=true) for text in dice.shuffled(texts)]
            first, *others = told
            if isinstance(source, FactionRow):
                good.append(first)
            else:
                certain.append(first)
            if true:
                good += others
            else:
                spare += others
    chosen = [*certain, *dice.shuffled(good), *spare][:RUMOURS]
    return tuple(dice.shuffled(chosen))


def _who_is_here(context: Context, dice: Dice, causes: Causes, camps: Sequence[Camp]) -> Text:
    sentences = []
    for row in causes.factions:
        writer = factions.speaking_of(context, dice, row, camps).writer
        sentences.append(writer.sentence(row.now))
        if all(camp.row is not row for camp in camps):
            sentences.append(writer.phrase("uncamped", thing=writer.slots["creatures"]))
    return Text.run_on(sentences)


def story(
    context: Context, dice: Dice, kind: str, causes: Causes, camps: Sequence[Camp], errand: Errand
) -> Story:
    """Told last, when it is known where everyone is."""
    history = causes.history
    sentence = context.writer.sentence
    approach = sentence(history.approach)
    if context.draft.gates:
        approach = Text.run_on([sentence(causes.country.text), approach])
    return Story(
        site=context.draft.names["site"],
        function=causes.function,
        aesthetic=causes.aesthetic.like or causes.aesthetic.id,
        emblem=history.emblem,
        built=sentence(history.built),
        calamity=sentence(causes.body.calamity),
        now=_who_is_here(context, dice, causes, camps),
        approach=approach,
        trouble=sentence(causes.body.trouble),
        hook=errand.hook,
        patron=context.draft.names["patron"],
        goal=errand.goal,
        goal_room=errand.room,
        pay=errand.pay,
        ending=errand.ending,
        rumours=_rumours(context, dice, causes, camps),
        premise=curl_quotes(context.picker.scenario.premise) if context.picker.scenario else "",
        evening=plot.evening(context),
        clock=plot.clock(context, kind),
    )
