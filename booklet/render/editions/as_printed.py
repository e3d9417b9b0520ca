"""The one door between a saved dungeon and anything that is printed or exported from it."""

from booklet import systems
from booklet.inputs.settings import Settings
from booklet.model.dungeon import Dungeon
from booklet.systems.growth import grown_for
from booklet.systems.wording import reworded


def as_printed(dungeon: Dungeon, settings: Settings) -> Dungeon:
    """The dungeon for this game and this size of party, with every rename carried through.

    Its title, room names and looks are saved as plain text, and so may be out of date until now.
    """
    system = systems.for_printing(dungeon, settings)
    return reworded(grown_for(dungeon, system), system).for_party(settings.party)
