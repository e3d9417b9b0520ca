"""A mystery with a real answer, and true clues to it wherever a cipher was rolled."""

from collections.abc import Mapping
from itertools import cycle

from booklet.content.catalogue import MYSTERY
from booklet.content.method_rows import DelveSize
from booklet.dice import Dice
from booklet.generate.context import Context
from booklet.generate.draft import DraftRoom
from booklet.generate.methods import stocking
from booklet.generate.story import crowding
from booklet.model.contents import Effects
from booklet.model.story import Mystery

ENOUGH_BOXES = 8  # of the track's ten
FORMS = 8  # a cipher's form is a d8
SPARE_CLUES = 3


def _pose(context: Context, dice: Dice, landmarks: list[DraftRoom], boxes: int) -> Mystery:
    """Each clue fills `boxes`. More are added until the track can be filled far enough."""
    writer = context.writer
    row = context.picker.deal(MYSTERY)
    clues = [writer.sentence(clue) for clue in dice.shuffled(row.clues)]
    spare = clues[:SPARE_CLUES]
    to_place = clues[SPARE_CLUES:] or clues

    ciphers = [room for room in landmarks if room.stock == "cipher"]
    while len(ciphers) * boxes < ENOUGH_BOXES:
        without = [room for room in landmarks if room not in ciphers]
        without = crowding.without_inserts(without) or without
        ciphers.append(crowding.emptiest(dice, without or landmarks))
    for room, clue in zip(ciphers, cycle(to_place), strict=False):
        code = f"cipher-{dice.d(FORMS)}"
        cipher = stocking.place_fixture(context.with_slots(clue=clue), dice, room, code)
        cipher.change(found=cipher.feature.found.with_brief(clue), effects=Effects(progress=boxes))

    return Mystery(
        question=writer.sentence(row.question),
        answer=writer.sentence(row.answer),
        partly=writer.sentence(row.partly),
        boxes=boxes,
        spare_clues=tuple(spare),
    )


def pose_all(context: Context, dice: Dice, sizes: Mapping[int, DelveSize]) -> None:
    """A scenario's one mystery runs through all the parts. Otherwise each part has its own."""
    draft = context.draft
    if context.picker.scenario:
        first = min(sizes)
        boxes = sizes[first].boxes if len(sizes) == 1 else 1
        draft.level[first].mystery = _pose(context, dice, draft.rooms, boxes)
        return
    for level, size in sizes.items():
        landmarks = draft.on_level(level)
        draft.level[level].mystery = _pose(context, dice.stream(level), landmarks, size.boxes)
