"""The stages that turn a stocked draft into a place. They come last, when the rooms are full.

They roll their rows and never deal them, since a stack's earlier members are not built again.
"""

from collections.abc import Mapping, Sequence

from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import Draft
from booklet.generate.floorplan import stacking
from booklet.generate.floorplan.further.adding import add_further_ways
from booklet.generate.floorplan.heights import add_heights
from booklet.generate.floorplan.planner import plan_level
from booklet.generate.floorplan.terrain.stage import add_terrain
from booklet.model.dungeon import ON_THE_LEVEL
from booklet.model.plan import Plan

MOST_ADDITIONS = 2  # sentences that other rows have added to a look, before it takes no remark


def build(context: Context, dice: Dice) -> None:
    """Give each level a plan. A layout that came with its own plans is left as it is."""
    draft = context.draft
    unplanned = [number for number, level in sorted(draft.level.items()) if not level.plan]
    if not draft.has_plans or not unplanned:
        return
    for number in unplanned:
        remarks = _plan_in_line(draft, number, dice.stream(number))
        _tell_remarks(context, remarks)
        _tell_links_their_doorways(draft, number)

    add_terrain(context, dice.stream("terrain"))

    add_heights(context, dice.stream("heights"))

    if draft.wants_loops:
        add_further_ways(context, dice.stream("further ways"))

    _tell_of_slanting_ways(context)


def _tell_remarks(context: Context, remarks: Mapping[int, Sequence[str]]) -> None:
    """The map shows all of the building. A look tells one thing of it, and none twice a level."""
    told: set[str] = set()
    for number, phrases in remarks.items():
        fresh = [phrase for phrase in phrases if phrase not in told]
        room = context.draft.room[number]
        if fresh and len(room.additions) < MOST_ADDITIONS:
            room.additions.append(context.writer.phrase(fresh[0]))
            told.add(fresh[0])


def _plan_in_line(draft: Draft, level: int, dice: Dice) -> Mapping[int, Sequence[str]]:
    """Give a level the better of two plans, if the first leaves a way out of line. Its remarks."""
    before = {number: each.plan for number, each in draft.level.items()}
    tries = []
    for stream in (dice, dice.stream("again")):
        _set_plans(draft, before)
        draft.level[level].plan, remarks = plan_level(draft, level, stream)
        astray = stacking.stack(draft, level)
        tries.append((astray, {n: each.plan for n, each in draft.level.items()}, remarks))
        if not astray:
            break
    _, plans, remarks = min(tries, key=lambda each: each[0])
    _set_plans(draft, plans)
    return remarks


def _set_plans(draft: Draft, plans: Mapping[int, Plan | None]) -> None:
    for number, plan in plans.items():
        draft.level[number].plan = plan


def _tell_of_slanting_ways(context: Context) -> None:
    """The key tells of a stair among the exits, but of a fall where it tells of the trap."""
    draft = context.draft
    for link in draft.links:
        link.aside = stacking.feet_aside(draft, link)
        if not (link.aside and link.one_way):
            continue
        for each in draft.room[link.source].contents:
            if each.prop and each.prop.to == link.target:
                each.add_note(context.writer.note("fall-slants", number=str(link.aside)))


def _tell_links_their_doorways(draft: Draft, level: int) -> None:
    """A style names a passage's two doorways if a junction happens to join their rooms as well."""
    plan = draft.level[level].plan
    for passage in plan.passages if plan else ():
        ids = {doorway.room: doorway.id for doorway in passage.doorways if doorway.id}
        for link in draft.links:
            if link.kind in ON_THE_LEVEL and ids.keys() == {link.source, link.target}:
                link.doorways = (ids[link.source], ids[link.target])
