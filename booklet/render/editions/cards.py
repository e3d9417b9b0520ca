"""The faces of the cards: items and afflictions for the players, and monsters for the referee."""

from collections.abc import Iterator
from itertools import cycle

from booklet.model import figures
from booklet.model.contents import Item, Lore
from booklet.model.figures import Figure
from booklet.model.story import SIGNATURE
from booklet.render.editions import art, foes, markup, shared_pages
from booklet.render.editions.blocks import Block, Cards, Para, Woodcut
from booklet.render.editions.phrasing import Phrasing
from booklet.render.editions.prose import capital, sentences
from booklet.render.editions.words import Words

words = Words("handouts")

WORTH_A_CARD = 50  # copper
AFFLICTION_FIGURES = {"disease": "phial", "curse": "skull"}
# For cards whose subject has no figure. They are used in turn, so that neighbours differ.
STAND_INS = {
    "treasure": ("heap", "scales", "glint", "bundle"),
    "relic": ("parcel", "label"),
    "monster": ("archway", "tracks", "keyhole", "door", "scratches", "grating"),
}

Card = list[Block]


def _stand_ins(kind: str) -> Iterator[Figure]:
    return cycle(figures.figure("stand-ins", name) for name in STAND_INS[kind])


def _card(kind: str, name: str, figure: Figure | None, *texts: str) -> Card:
    """The picture takes whatever height the text leaves."""
    card: Card = [Para(capital(kind), "card-kind"), Para(capital(name), "card-title")]
    if figure:
        card.append(Woodcut(figure, 0, stretches=True))
    return card + [Para(text, "card") for text in texts if text]


def for_players(phrasing: Phrasing) -> Cards:
    """In the order of their names, which tells nothing of where they lie."""
    dungeon = phrasing.dungeon
    by_name = {}
    for item in dungeon.items():
        if not item.paper and (item.copper >= WORTH_A_CARD or item.use):
            by_name[phrasing.long(item.name)] = item
    stand_ins = {kind: _stand_ins(kind) for kind in STAND_INS}
    faces = [_item_card(phrasing, by_name[name], stand_ins) for name in sorted(by_name)]
    for lore in sorted(dungeon.lore_in_use.values(), key=lambda lore: (lore.kind, lore.name)):
        if lore.kind in AFFLICTION_FIGURES:
            faces.append(_affliction_card(phrasing, lore))
    return Cards(faces)


def _item_card(phrasing: Phrasing, item: Item, stand_ins: dict[str, Iterator[Figure]]) -> Card:
    """Its price and any curse are left off, for the players to find out."""
    dungeon = phrasing.dungeon
    texts = [phrasing.long(item.use, "item")]
    texts += [phrasing.long(dungeon.lore[key].text, "spell") for key in item.lore]
    if item.bulk > 1:
        texts.append(sentences(phrasing.rule("short_slots", item.bulk)))
    kind = "relic" if item.use or item.lore else "treasure"
    name = phrasing.long(item.name)
    figure = art.of_item(name) or next(stand_ins[kind])
    return _card(words(kind), name, figure, *texts, words("blanks"))


def _affliction_card(phrasing: Phrasing, lore: Lore) -> Card:
    effect = sentences(phrasing.long(lore.text), phrasing.lores(lore.lore))
    if lore.cure:
        cure = shared_pages.words("cure", text=phrasing.long(lore.cure))
    else:
        cure = phrasing.game("disease-rule")
    figure = figures.figure("items", AFFLICTION_FIGURES[lore.kind])
    return _card(lore.kind, lore.name, figure, effect, cure)


def of_monsters(phrasing: Phrasing) -> Cards:
    """The signature monster is first, so that its two cards are side by side."""
    met = phrasing.dungeon.creatures_met
    stand_ins = _stand_ins("monster")
    faces = _signature_cards(phrasing, stand_ins) if SIGNATURE in met else []
    for key, creature in met.items():
        if key == SIGNATURE:
            continue
        texts = [markup.italic(phrasing.long(creature.looks))] if creature.looks else []
        texts.append(foes.rules_of(phrasing, key))
        figure = art.of_creature(phrasing, key) or next(stand_ins)
        faces.append(_card(words("monster"), phrasing.creature_name(key), figure, *texts))
    return Cards(faces)


def _signature_cards(phrasing: Phrasing, stand_ins: Iterator[Figure]) -> list[Card]:
    """One for its woodcut and its stats, and one for its powers and its weakness."""
    monster = phrasing.dungeon.signature
    kind, name = words("monster"), phrasing.creature_name(SIGNATURE)
    stats = foes.rules_of(phrasing, SIGNATURE)
    texts = [foes.named_rule(phrasing, power, "creature") for power in monster.powers]
    texts.append(phrasing.long(monster.weakness, "creature"))
    figure = art.of_creature(phrasing, SIGNATURE) or next(stand_ins)
    return [_card(kind, name, figure, stats), _card(kind, name, None, *texts)]
