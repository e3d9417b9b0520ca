"""Choices that close one another must never close the way to the end of the errand.

A row cannot know that a key, a lever or the goal will be put behind one of its steps, so this is
seen to when the dungeon is otherwise finished.
"""

from booklet.generate.draft import Draft
from booklet.model.contents import Feature


def keep_vital_choices_open(draft: Draft) -> None:
    """Take out of its `one_of` each step that something else in the dungeon depends on."""
    barriers = [barrier for link in draft.links for barrier in link.barriers]
    obstacles = [(barrier.room, barrier.noun) for barrier in barriers if barrier.kind == "obstacle"]
    for room in draft.rooms:
        for each in room.contents:
            is_obstacle = (room.number, each.feature.noun) in obstacles
            each.feature = _kept_open(each.feature, is_obstacle)


def _kept_open(step: Feature, is_obstacle: bool) -> Feature:
    if not any(each.one_of for each in step.steps()):
        return step
    is_sign_of_trap = bool(step.trap and step.noun)
    leads_on = any(each.grants or each.needs for each in step.steps())
    if not step.ending and (is_obstacle or is_sign_of_trap or leads_on):
        step = step.edited(one_of="")
    return step.edited(then=tuple(_kept_open(then, is_obstacle) for then in step.then))
