"""Every table's name and the shape of its rows."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from booklet.content import method_rows as method
from booklet.content import rows, scenario_rows, story_rows

R = TypeVar("R", bound=rows.Row, covariant=True)


@dataclass(frozen=True)
class Table(Generic[R]):
    name: str
    shape: type[R]
    about: str


CATALOGUE: dict[str, Table[rows.Row]] = {}


def _table(name: str, shape: type[R], about: str) -> Table[R]:
    table = CATALOGUE[name] = Table(name, shape, about)
    return Table(table.name, shape, about)


SCENARIO = _table("scenario", scenario_rows.Scenario, "whole adventures, one to a file")
PLOT = _table("plot", scenario_rows.Plot, "scenario: its clock, its finds and a likely evening")
ROOM = _table("room", scenario_rows.ScenarioRoom, "scenario: its own rooms")
HISTORY = _table("history", story_rows.History, "who built the place, and why")
COUNTRY = _table("country", rows.Line, "what lies round the place")
HOOK = _table("hook", story_rows.Hook, "who sends the party, and for what")
FACTION = _table("faction", story_rows.FactionRow, "who is camped there now")
PRIZE = _table("prize", rows.Curio, "what factions covet")
STRANGER = _table("stranger", rows.InsertRow, "someone to talk to")
AESTHETIC = _table(
    "aesthetic", story_rows.Aesthetic, "what has become of the place, level by level"
)
DRESSING = _table("dressing", rows.Dressing, "how an aesthetic shows in one room")
TERRAIN = _table("terrain", story_rows.TerrainRow, "rivers, chasms and the like, across a level")
PURPOSE = _table("purpose", rows.Purpose, "rooms, by what they were for")
TELLING = _table("telling", rows.Telling, "a crypt's rooms, by room code")
THREAD = _table("thread", story_rows.ThreadRow, "ties between two rooms")
SECRET_WAY = _table("secret-way", rows.SecretWay, "clues and triggers of secret doors and stairs")
LEVER = _table("lever", rows.InsertRow, "things that raise a portcullis elsewhere")
KEY = _table("key", rows.Line, "keys")
HIDING_PLACE = _table("hiding-place", rows.Line, "where a search finds a small thing")
MIX_UP = _table("mix-up", rows.Line, "crypt: why a sarcophagus holds someone else")
GRAFFITI = _table("graffiti", rows.Line, "scrawls on a wall")
TRAP = _table("trap", rows.TrapRow, "traps, with their tells")

BODY = _table("body", story_rows.Body, "signature monsters")
TIMED_POWER = _table("timed-power", story_rows.Power, "a signature monster's power on a timer")
PLACE_POWER = _table(
    "place-power", story_rows.Power, "a signature monster's power from its surroundings"
)
CREATURE = _table("creature", rows.CreatureRow, "ordinary monsters")
GLINT = _table("glint", rows.Glint, "what is glimpsed down a hallway")
POCKET = _table("pocket", rows.Line, "odds and ends that wanderers carry")

TREASURE = _table("treasure", rows.Treasure, "things worth money")
RELIC = _table("relic", rows.Curio, "things that do something odd")
MAGIC_WEAPON = _table("magic-weapon", rows.Curio, "magic weapons")
DRAUGHT = _table("draught", rows.Curio, "an alchemist's bottles")
STATE_SECRET = _table("state-secret", rows.PricedLine, "papers that spies buy")
INGREDIENT = _table("ingredient", rows.PricedLine, "rarities that apothecaries and cooks buy")
TOKEN = _table("token", rows.PricedLine, "tokens of friendship that rulers buy")
GOOD = _table("good", method.GoodRow, "what brokers buy, and at what price")
BUYER = _table("buyer", method.Buyer, "brokers, by trade")
LORE = {
    kind: _table(kind, rows.LoreRow, about)
    for kind, about in {
        "disease": "diseases (d20)",
        "curse": "curses (d20; the first ten are minor)",
        "spell": "spells",
        "mutation": "mutations",
        "boon": "boons",
        "wish": "how a demon twists a wish",
    }.items()
}

LEVEL = _table("level", method.Challenge, "what --level does to monsters, traps and treasure")
SECTION = _table("section", method.Section, "dungeon: the cumulative layout (d6)")
FUNCTION = _table("function", method.Function, "dungeon: the prime function (d4)")
STYLE = _table("style", method.StyleRow, "the style of building, by function and aesthetic")
HEIGHT = _table("height", method.HeightRow, "galleries, ledges, daises and sunken floors")
STOCKING = _table("stocking", method.Stocking, "dungeon: what a room holds (d8)")
FLOOR_SHAPE = _table("floor-shape", rows.Row, "crypt: the shape of a floor (d6)")
ROOM_CODE = _table(
    "room-code", method.RoomCode, "crypt: the 48 room codes and the six points of interest"
)
TRAP_KIND = _table("trap-kind", method.TrapKind, "what each kind of trap does")
DISTURBANCE = _table(
    "disturbance", method.Disturbance, "crypt: what opening a sarcophagus brings (d6)"
)
KEEPING_PLACE = _table(
    "keeping-place", rows.InsertRow, "delve, gauntlet: what holds the thing it was built for"
)
FOUNDERS_TOMB = _table("founders-tomb", rows.InsertRow, "crypt: the tomb that it was built for")
INHABITANT = _table(
    "inhabitant", method.InhabitantRow, "crypt: who is in a sarcophagus (d6 + floor, from 2)"
)
WANDERER = _table("wanderer", method.WandererRow, "wandering monsters: the crypt's d6, or your own")
GLINT_RESULT = _table("glint-result", rows.Row, "what following a Glint finds (d6)")
COMMON_TREASURE = _table("common-treasure", method.Loot, "common treasure (d6)")
GRAVE_TREASURE = _table("sarcophagus-treasure", method.Loot, "sarcophagus treasure (d6)")
BADASS = _table("badass", method.TraitRow, "traits of badass undead (d6)")

DELVE_SIZE = _table("delve-size", method.DelveSize, "delve: sizes and ranks (d12)")
DELVE_THEME = _table("delve-theme", story_rows.Named, "delve: themes")
LANDMARK_KIND = _table("landmark-kind", method.LandmarkKind, "delve: what a landmark is (two d6)")
MYSTERY = _table("mystery", story_rows.MysteryRow, "delve: mysteries, with their answers and clues")
LANDMARK = _table("landmark", rows.Telling, "sights, caves and overland places, by code")
FIXTURE = _table("fixture", rows.Fixture, "hazards, ciphers, seals and ways through, by code")
SIZE = _table("size", method.RoomCount, "depths and journey: sizes")
DEPTHS = _table("depths", method.CounterRow, "depths: the twelve rows of the counter")
JOURNEY = _table("journey", method.CounterRow, "journey: the twelve rows of the counter")
TOOL = _table("tool", rows.Curio, "useful things that are not magic")
GAUNTLET = _table("gauntlet", rows.EncounterRow, "gauntlet: the pattern of a rolled one")
ENCOUNTER = _table("encounter", rows.EncounterRow, "gauntlet: your own list, from --encounters")
FORCE = _table("force", method.Force, "gauntlet: numbers that follow the party")
TWIST = _table("twist", rows.Line, "gauntlet: what makes a fight different")
HARBOUR = _table("harbour", story_rows.HarbourRow, "voyage: home towns")
LEAD = _table("lead", rows.Line, "voyage: things that point to another dungeon")
SITE_RUMOUR = _table("site-rumour", rows.Line, "voyage: true word of where a dungeon lies")

RULING = _table("ruling", rows.LoreRow, "what a kind of place adds to the rules")
PHRASE = _table("phrase", rows.Line, "set sentences that join the other rows")
STEP = _table("step", rows.StepRow, "set choices that join the other rows")

# These are the methods' own dice, or are asked for by id. Rows may be changed, but none may be
# added or taken away.
FIXED_TABLES = (
    "country",
    "level",
    "section",
    "function",
    "stocking",
    "floor-shape",
    "room-code",
    "inhabitant",
    "glint-result",
    "disturbance",
    "delve-size",
    "landmark-kind",
    "size",
    "phrase",
    "step",
    "good",
)
