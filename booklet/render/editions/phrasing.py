"""How effects, items, traps and references are put, in full or in brief, for any edition."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from booklet import systems
from booklet.inputs.settings import Settings
from booklet.model.contents import Effects, Encounter, Feature, Item, Trap
from booklet.model.dungeon import Dungeon
from booklet.model.money import COPPER_IN
from booklet.model.plan import FEET_A_SQUARE, Chamber
from booklet.model.rules import Hazard, Rule
from booklet.model.text import Text
from booklet.render.editions import markup
from booklet.render.editions.prose import bracketed, capital, joined, sentences, stopped, uncapital
from booklet.render.editions.words import GameWords, Words
from booklet.systems.system import Owner
from booklet.systems.wording import Wording

words = Words("key")

_SPACE_AFTER_A_NUMBER = re.compile(r"(?<=\d) ")
_ARTICLE = re.compile(r"^an? ")
USUAL_HAZARD: Hazard = "dodge"  # for a save that does not say what it is against


class Phrasing:
    """Puts the parts of one dungeon into marked-up words, as one edition and format want them.

    `brief` is true in the one-sheet formats, which use short forms and refer to no pages.
    """

    def __init__(self, dungeon: Dungeon, settings: Settings) -> None:
        self.dungeon = dungeon
        self.settings = settings
        self.brief = settings.format != "zine"
        self.system = systems.for_printing(dungeon, settings)
        self.game = GameWords(self.system)
        self.wording = Wording(dungeon, self.system, point_at=self.room)
        self.level: int | None = None  # if set, rooms on other levels are given with their page
        self._whole_fights: dict[int, Encounter] = {}
        for room in dungeon.rooms:
            if len(room.encounters) > 1:
                self._note_one_fight(room.encounters)
        self._chambers: dict[int, Chamber] = {}
        for level in dungeon.levels:
            if level.plan:
                self._chambers |= {chamber.room: chamber for chamber in level.plan.chambers}

    def _note_one_fight(self, encounters: Sequence[Encounter]) -> None:
        groups = [group for encounter in encounters for group in encounter.groups]
        for encounter in encounters:
            self._whole_fights[id(encounter)] = Encounter(groups=tuple(groups))

    def whole_fight(self, encounter: Encounter) -> Encounter:
        """Those who share a room are one fight. An encounter that is alone is returned itself."""
        return self._whole_fights.get(id(encounter), encounter)

    def text(self, text: Text, owner: Owner = "place") -> str:
        """The form of a text that this format prints: the short one in the one-sheet formats."""
        return self.wording.say(text.short if self.cuts(text) else text, owner)

    def cuts(self, text: Text) -> bool:
        """Whether a text gives way to its short form."""
        return self.brief

    def long(self, text: Text, owner: Owner = "place") -> str:
        """A text in full, whatever the format. Names and the referee's notes are never cut."""
        return self.wording.say(text, owner)

    def creature_name(self, key: str, many: bool = False) -> str:
        """What the bestiary now calls a creature, or several of them."""
        return self.wording.creature_name(key, many)

    def rule(
        self, name: str, amount: int | str | None = None, owner: Owner = "place", **arguments: Any
    ) -> str:
        """A token of model/rules.toml in this game's words, with each number kept by its unit."""
        if amount is not None:
            arguments["amount"] = str(amount)
        # Not validated, since the model has checked these, and a price may be too large for a roll.
        token = Rule.model_construct(rule=name, **arguments)
        return _SPACE_AFTER_A_NUMBER.sub(markup.NO_BREAK, self.wording.speaker(owner).say(token))

    def money(self, copper: int) -> str:
        """In silver if it comes to whole silver, and otherwise in copper."""
        silver, odd_copper = divmod(copper, COPPER_IN["sp"])
        if odd_copper:
            return self.rule("coin", copper, coin="cp")
        return self.rule("coin", silver)

    def worth(self, copper: int) -> str:
        """The price of treasure, pay or a broker's offer, which each game sets for itself."""
        return self.money(self.system.treasure_worth(copper))

    def pay(self) -> str:
        """What the patron pays for the job."""
        return self.worth(self.dungeon.story.pay * COPPER_IN["sp"])

    def term(self, term: str) -> str:
        """The bare name of a thing in the rules, such as 'check'."""
        return self.rule("term", term=term)

    def save(self, against: Hazard) -> str:
        """The name of the roll, such as 'save vs poison', without an article."""
        return _ARTICLE.sub("", self.rule("a_save", against=against))

    def check(self, risk: Feature | Trap) -> str:
        """The roll that a step or a trap asks for, such as 'Dex check' or 'save', if any."""
        if risk.check is None:
            return ""
        if risk.check != "save":
            return self.rule("ability_check", ability=risk.check)
        return self.save(risk.against or USUAL_HAZARD)

    def page(self, anchor: str) -> str:
        """What follows a reference to give its page, in a format that numbers its pages."""
        return "" if self.brief else words("page", page=markup.page_of(anchor))

    def room(self, number: int) -> str:
        """A room's number, as a link to its entry."""
        anchor = f"room-{number}"
        link = markup.link(anchor, markup.bold(str(number)))
        if self.level in (None, self.dungeon.room[number].level):
            return link
        return link + self.page(anchor)

    def size(self, number: int) -> str:
        """A room's size in feet, or nothing if it is on no floor plan."""
        if number not in self._chambers:
            return ""
        chamber = self._chambers[number]
        wide, long = chamber.size or chamber.box[2:]
        return words("size", wide=wide * FEET_A_SQUARE, long=long * FEET_A_SQUARE)

    def shape(self, number: int) -> str:
        """The name of a room's shape, or nothing if it is on no floor plan."""
        return self._chambers[number].shape if number in self._chambers else ""

    def lore(self, key: str) -> str:
        """The name of a disease, curse or spell, as a link to where it is printed in full."""
        anchor = f"lore-{key}"
        return markup.link(anchor, markup.italic(self.dungeon.lore[key].name)) + self.page(anchor)

    def lores(self, keys: Sequence[str]) -> str:
        """'See' and their names. Any that is of another kind than the first says its kind."""
        if not keys:
            return ""
        first_kind = self.dungeon.lore[keys[0]].kind
        names = []
        for key in keys:
            kind = self.dungeon.lore[key].kind
            if kind == first_kind:
                names.append(self.lore(key))
            else:
                names.append(words("lore-kind", name=self.lore(key), kind=kind))
        return words("see-lore", names=", ".join(names))

    def moved_to(self, room: int) -> str:
        """Where a fall or a teleport leaves its victim."""
        return words("moved", room=self.room(room))

    def effects(self, effects: Effects | None) -> str:
        """As a list of phrases that can stand in brackets."""
        if effects is None:
            return ""
        return ", ".join([*self._harms_and_cures(effects), *self._other_effects(effects)])

    def _harms_and_cures(self, effects: Effects) -> Iterator[str]:
        if effects.damage:
            yield self.rule("damage", effects.damage, "trap", damage_type=effects.damage_type)
        if effects.heal:
            yield self.game("effect-heal", dice=effects.heal, hp=self.rule("hp", effects.heal))
        if effects.trauma:
            yield self.rule("trauma", effects.trauma)
        if effects.calm:
            yield self.rule("calm", effects.calm)

    def _other_effects(self, effects: Effects) -> Iterator[str]:
        if effects.turns:
            yield words("effect-turns", turns=self.rule("short_turns", effects.turns))
        if effects.light:
            yield self.game("effect-light", light=self.rule("light", effects.light))
        if effects.noise:
            yield self.term("wandering check")
        if effects.condition:
            yield self.rule("condition", condition=effects.condition)
        if effects.progress:
            yield words("effect-progress", n=effects.progress)
        for key in effects.lore:
            yield self._lore_gained(key)
        if effects.move_to:
            yield self.moved_to(effects.move_to)

    def _lore_gained(self, key: str) -> str:
        kind = self.dungeon.lore[key].kind
        if kind != "disease":
            return words(f"gain-{kind}", lore=self.lore(key))
        save = self.rule("save", against="disease")
        check = self.save("disease")
        return self.game("effect-disease", disease=self.lore(key), save=save, check=check)

    def curse_on(self, item: Item) -> str:
        """What is said of a cursed item."""
        return words("cursed", lore=self.lore(item.curse))

    def about(self, item: Item) -> str:
        """What stands in brackets after an item: its price, its bulk, and where to read more."""
        facts = []
        if item.given_price:
            facts.append(item.given_price.replace(" ", markup.NO_BREAK))
        elif item.copper and item.everyday:
            facts.append(self.money(item.copper))
        elif item.copper:
            facts.append(self.worth(item.copper))
        elif item.junk:
            facts.append(words("worthless"))
        if item.bulk > 1 or self._is_petty(item):
            facts.append(self.rule("short_slots", item.bulk))
        if not self.brief:
            if item.paper and self.settings.edition == "referee":
                facts.append(words("handout"))
            for key in item.lore:
                anchor = f"lore-{key}"
                facts.append(markup.link(anchor, words("see")) + self.page(anchor))
        if item.curse:
            facts.append(self.curse_on(item))
        return ", ".join(facts)

    def _is_petty(self, item: Item) -> bool:
        """Whether to say that it takes no slot, in a game that has a word for that."""
        if item.bulk or item.junk or self.brief:
            return False
        return self.system.has("petty items")

    def finding(self, step: Feature, with_items: bool = True) -> str:
        """What a step turns up, in one paragraph."""
        return joined(*self.findings(step, with_items))

    def findings(
        self, step: Feature, with_items: bool = True, note: str = "", company: str = ""
    ) -> list[str]:
        """What a step turns up, part by part. `company` is a sentence about whoever comes with it.

        Items that a sentence names are priced where they stand, and the others are listed. What is
        hidden comes last, with the note, so that each thing stays beside what is said of it.
        """
        items = list(step.items) if with_items else []
        hidden, hidden_uses, items = self._priced_in_place(self.text(step.hides), items)
        found, found_uses, items = self._priced_in_place(self.text(step.found), items)
        gain = ""
        if items:
            gain = words("gain", things=self.things(items), later=bool(company))
        opening = (bracketed(found, self.effects(step.effects)), found_uses, company)
        if hidden:
            parts = [sentences(*opening), sentences(gain), sentences(hidden, hidden_uses, note)]
        else:
            parts = [sentences(*opening, note), sentences(gain)]
        return [part for part in parts if part]

    def _priced_in_place(self, text: str, items: Sequence[Item]) -> tuple[str, str, list[Item]]:
        """The text with the items that it names priced, their rules, and the other items."""
        uses = []
        others = []
        for item in items:
            name = self.long(item.name)
            if name not in text:
                others.append(item)
                continue
            priced = markup.bold(name)
            if facts := self.about(item):
                priced = f"{priced} ({facts})"
            text = text.replace(name, priced, 1)
            uses.append(self.text(item.use, "item"))
        return text, sentences(*uses), others

    def things(self, items: Sequence[Item]) -> str:
        """Each item with its price and rule in brackets. A longer rule follows its item instead."""
        short = []
        entries = []
        for item in items:
            name = self.long(item.name)
            use = self.text(item.use, "item")
            if ". " in use:
                entries.append(f"{stopped(bracketed(name, self.about(item)))} {stopped(use)}")
            else:
                use = uncapital(use, self.game["proper-terms"]).removesuffix(".")
                aside = joined(self.about(item), use, by="; ")
                short.append(f"{name} ({aside})" if aside else name)
        if short:
            entries.insert(0, stopped("; ".join(short)))
        first, *others = entries
        return joined(first, *(words("and-also", thing=thing) for thing in others))

    def harm(self, trap: Trap) -> str:
        """Whom a trap catches, what they roll, and what it does to them."""
        hurt = time_lost = ""
        if trap.effects:
            hurt = self.effects(trap.effects.edited(turns=0))
            if trap.effects.turns:
                time_lost = words("turns-lost", turns=self.rule("short_turns", trap.effects.turns))
        does = sentences(hurt, self.text(trap.rule, "trap"), time_lost)
        if not trap.check:
            does = uncapital(does, self.game["proper-terms"])
        can_halve = trap.check == "save" and bool(trap.effects and trap.effects.damage)
        who = capital(trap.target)
        return self.game("harm", who=who, check=self.check(trap), does=does, can_halve=can_halve)
