"""Which slots the text of each table may use. The code in generate/ fills them."""

from collections.abc import Collection

from booklet.content.rows import CreatureRow, Row
from booklet.content.story_rows import Body, FactionRow, History, Hook
from booklet.model.english import plural

# Slots that refer to someone, and so may be called with a part of the name: {{ founder("Varre") }}.
_STORY_NAMES = frozenset({"site", "builder", "founder", "prime", "monster"})
_CREATURE = frozenset({"creature", "creatures"})
_FOES = frozenset({"foe", "foes", "follower", "followers"})
NAME_SLOTS = _STORY_NAMES | _CREATURE | _FOES | {"patron", "where"}

_EVERYWHERE = _STORY_NAMES | {"emblem"}
_PRONOUNS = frozenset({"it", "its", "him"})
_JOINING = frozenset({"thing", "there", "beyond", "text", "number", "motive", "rivals"})
_OF_FIELD = {"hides": {"hidden"}, "rule": {"floor"}, "whole": {"prize"}, "twisted": {"prize"}}
_IN_A_SCENARIO = frozenset({"patron", "prize"})
_ONLY_THE_REFEREE_READS = ("note", "evening", "plan")  # so these may point at a key room
_OF_TABLE: dict[str, Collection[str]] = {
    "hiding-place": {"hidden"},
    "thread": {"there", "there_name"},
    "telling": {"graffiti", *_FOES},
    "room-code": _FOES,
    "fixture": {"clue"},
    "hook": {"prize", "patron"},
    "creature": _CREATURE,
    "faction": _CREATURE,
    "trap-kind": {"floor"},
    "lead": {"place"},
    "site-rumour": {"place", "bearing"},
    "timed-power": _PRONOUNS,
    "place-power": _PRONOUNS,
    "phrase": _JOINING,
    "height": {"height"},
    "step": _JOINING,
    "good": _JOINING,
    "function": _JOINING,
}
ALL_SLOTS = _EVERYWHERE.union({"where"}, *_OF_FIELD.values(), *_OF_TABLE.values())
TABLES_THAT_DECLARE_NAMES = ("scenario", "history", "body", "faction", "hook", "stranger", "thread")


def slots_for(table: str, field: str, in_a_scenario: bool = False) -> set[str]:
    """All that may stand in that field of any row, but for rule tokens and declared names."""
    slots = {*_EVERYWHERE, *_OF_TABLE.get(table, ()), *_OF_FIELD.get(field, ())}
    if in_a_scenario:
        slots |= _IN_A_SCENARIO
    if in_a_scenario and field in _ONLY_THE_REFEREE_READS:
        slots.add("where")
    return slots


def names_given_by(row: Row) -> dict[str, str]:
    """The name slots that the row itself fills, each with the template of its name."""
    names = {}
    if isinstance(row, History):
        names = {
            "site": row.site,
            "builder": row.builder,
            "founder": row.founder,
            "prime": row.prime.name,
        }
    elif isinstance(row, Body):
        names = {"monster": row.name_in_a_sentence}
    elif isinstance(row, Hook):
        names = {"patron": row.patron}
    elif isinstance(row, CreatureRow | FactionRow):
        creature = row.folk if isinstance(row, FactionRow) else row
        names = {"creature": creature.name, "creatures": creature.plural or plural(creature.name)}
    return names | dict(row.names)
