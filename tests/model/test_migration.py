"""Format 1. The files in tests/saved/ are as release 0.2.0 wrote them, and must not be changed."""

import copy
import json
import re
from pathlib import Path

import pytest
from pydantic import BaseModel
from samples import markdown, text_of

from booklet import api
from booklet.errors import UserError
from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Settings
from booklet.model import attachment, saved
from booklet.model.dungeon import Room
from booklet.model.offers import offers
from booklet.model.text import Text, digest
from booklet.render import printing
from booklet.systems.wording import Wording

KEPT = Path(__file__).parent.parent / "saved"
SAMPLES = [*KINDS, "region"]


def written(name="crypt"):
    return json.loads((KEPT / f"{name}.json").read_bytes())


def opened(data):
    return saved.parse(json.dumps(data).encode(), Path("old.json"))


def resaved(data):
    """As a user has it after saving it again, in format 2."""
    return json.loads(saved.as_file(opened(data)))


def values_in(value, place=()):
    """Every value at any depth of some JSON, with the keys that lead to it."""
    yield place, value
    if isinstance(value, dict):
        for key, each in value.items():
            yield from values_in(each, (*place, key))
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from values_in(each, (*place, index))


def at(value, place):
    for key in place:
        value = value[key]
    return value


def letters(text):
    """Without the spacing, markup, capitals and punctuation, which are the page's own business."""
    return re.sub(r"[\W_]", "", text.casefold())


def texts_printed(data, page):
    """Those of the file's texts that are on the page. Keys and other single words do not count."""
    on_page = letters(page)
    found = set()
    for _, value in values_in(data):
        if isinstance(value, str) and " " in value and letters(value) in on_page:
            found.add(value)
    return found


def price_list(dungeon):
    wording = Wording(dungeon)
    return sorted(
        (offer.kind, wording.say(offer.buyer), offer.copper, list(offer.rooms))
        for offer in offers(dungeon)
    )


def price_list_as_saved(data):
    return sorted(
        (good["kind"], good["buyer"], good["silver"] * 10, good.get("rooms", []))
        for good in data["goods"]
    )


def scroll_in(data):
    return data["rooms"][0]["features"][1]["items"][0]


@pytest.mark.parametrize("name", SAMPLES)
def test_it_opens_and_prints(name):
    dungeon = api.load(KEPT / f"{name}.json")
    text = text_of(printing.print_dungeon(dungeon, Settings()).files["read"])
    for room in written(name)["rooms"]:
        assert f"{room['number']} {room['name']}" in text
    assert (dungeon.format_version, dungeon.scenario, dungeon.tone) == (2, None, "wry")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_text_keeps_its_words_and_its_short_form(name):
    old = written(name)
    dungeon = opened(old)
    wording = Wording(dungeon)
    for room in old["rooms"]:
        look = dungeon.room[room["number"]].look_text
        assert wording.say(look) == room["look"]
        assert wording.say(look.short) == old["briefs"].get(digest(room["look"]), room["look"])
        assert wording.say(dungeon.leak_of(room["number"])) == room.get("leak", "")

    said = set()
    for text in texts_in(dungeon):
        said |= {wording.say(text), wording.say(text.short)}
    kept = {value for _, value in values_in(resaved(old)) if isinstance(value, str)}
    kept |= said
    briefs = old.pop("briefs")
    for place, value in values_in(old):
        # These are saved in another form now, and have tests of their own.
        if isinstance(value, str) and not {"goods", "plural", "note", "plan"} & set(place):
            assert value.removesuffix(" (worthless)") in kept, place
            if digest(value) in briefs:
                assert briefs[digest(value)] in kept, place


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, Room):
        yield value.look_text
        yield from texts_in((value.leak, value.features, value.encounters))
    elif isinstance(value, BaseModel):
        yield from texts_in(dict(value))
    elif isinstance(value, dict):
        yield from texts_in(tuple(value.values()))
    elif isinstance(value, tuple):
        for each in value:
            yield from texts_in(each)


@pytest.mark.parametrize("name", SAMPLES)
def test_creatures_levels_and_prices_are_as_they_were(name):
    old = written(name)
    dungeon = opened(old)
    wording = Wording(dungeon)
    for key, creature in old["bestiary"].items():
        assert wording.creature_name(key, many=True) == creature["plural"]
        assert dungeon.bestiary[key].label == old["briefs"].get(digest(creature["name"]), "")
    assert dungeon.bestiary["signature"].unique
    for level in dungeon.levels:
        numbers = [room["number"] for room in old["rooms"] if room["level"] == level.number]
        assert level.arrival == numbers[0]
    assert price_list(dungeon) == price_list_as_saved(old)
    assert dungeon.bounties


@pytest.mark.parametrize("name", SAMPLES)
def test_saved_again_it_is_format_2_like_any_other(name):
    again = saved.as_file(opened(written(name)))
    assert saved.as_file(saved.parse(again, Path("new.json"))) == again


def test_a_region_prints_all_that_it_did():
    old = written("region")
    before = texts_printed(old, (KEPT / "region.md").read_text(encoding="utf-8"))
    assert len(before) > 300
    assert before - texts_printed(old, markdown(opened(old))) == set()


def test_a_reading_copy_prints_all_that_it_did():
    path = KEPT / "sheet-read.pdf"
    old = json.loads(attachment.read(path.read_bytes(), path))
    assert old["format_version"] == 1
    before = texts_printed(old, text_of(path.read_bytes()))
    assert len(before & set(old["briefs"].values())) > 40
    sheet = printing.print_dungeon(api.load(path), Settings(format="sheet")).files["read"]
    # Where there is space, a text is printed in full in place of its short form.
    after = texts_printed(old, text_of(sheet))
    without_prices = texts_printed(old, re.sub(r" \(\d+ sp\)", "", text_of(sheet)))
    in_full = {old["briefs"].get(digest(text)) for text in after | without_prices}
    assert before - after - in_full == set()


def test_a_note_still_points_at_its_room():
    old = written()
    old["rooms"][0]["features"][0]["note"] = ["Beyond ", {"room": 7}, " lies the Last Course."]
    note = opened(old).rooms[0].features[0].note
    wording = Wording(opened(old), point_at="<{}>".format)
    assert wording.say(note) == "Beyond <7> lies the Last Course."


@pytest.mark.parametrize("edition", ["referee", "solo"])
def test_names_can_be_changed_after_it(edition):
    new = resaved(written())
    before = markdown(opened(new), edition=edition)
    new["story"] |= {"site": "the Jam Works", "patron": "Ann Other"}
    new["bestiary"]["signature"]["name"] = "the Wasp"
    scroll_in(new)["name"] = "a jar of quince"
    after = markdown(opened(new), edition=edition)
    for stale in ("Last Course", "Garrity", "Hired Mourner", "scroll of Mend Wounds"):
        assert stale in before
        assert stale not in after
    for fresh in ("the Jam Works", "Ann Other", "the Wasp", "jar of quince"):
        assert fresh in after


def test_the_patron_is_followed_by_a_first_name_too():
    new = resaved(written("journey"))
    new["story"]["patron"] = "Ann Other"
    assert "Hawise" not in markdown(opened(new))


def test_only_a_whole_name_that_can_mean_one_thing_becomes_a_reference():
    old = written()
    old["story"] |= {"site": "the Deep", "now": "The Deep Ones shun the Deeper Well and the Deep."}
    now = ["The Deep Ones shun the Deeper Well and ", {"name": "site"}, "."]
    assert resaved(old)["story"]["now"] == now

    old["bestiary"]["signature"] |= {"name": "the Deep", "plural": "the Deep"}
    assert resaved(old)["story"]["now"] == old["story"]["now"]


@pytest.mark.parametrize("fields", [["name"], ["name", "plural"]])
def test_a_monster_that_was_renamed_loses_its_old_name_everywhere(fields):
    old = written()
    old["bestiary"]["signature"] |= dict.fromkeys(fields, "the Wasp")
    dungeon = opened(old)
    assert dungeon.bestiary["signature"].unique
    assert not dungeon.bestiary["signature"].label
    text = markdown(dungeon)
    assert "Trophy from the Wasp" in text
    assert "Hired Mourner" not in text


def test_the_old_name_of_the_monsters_companion_is_not_taken_for_the_monsters():
    old = written()
    old["bestiary"]["grue"] |= {"name": "Fido", "plural": "Fido"}
    old["rooms"][10]["meetings"].append({"groups": [{"creature": "grue", "hp": [9]}]})
    old["goods"].append(old["goods"][-1] | {"name": "Trophy from Rex"})
    old["story"]["now"] = "Rex barks."
    assert resaved(old)["story"]["now"] == "Rex barks."


def test_an_item_that_was_repriced_or_renamed_is_sold_as_it_now_is():
    for change in ({"copper": 7770}, {"name": "a jar of quince"}):
        old = written()
        scroll_in(old).update(change)
        dungeon = opened(old)
        [offer] = [offer for offer in offers(dungeon) if offer.kind == "scroll"]
        assert Wording(dungeon).say(offer.name) == scroll_in(old)["name"]
        assert (offer.copper, offer.rooms) == (scroll_in(old)["copper"], (1,))


def test_offers_that_a_user_wrote_are_kept():
    old = written()
    old["goods"][-1]["silver"] = 999
    eels = {"kind": "food", "name": "Live eels", "silver": 3, "buyer": "Mog", "rooms": [2, 5]}
    old["goods"].append(eels)
    dungeon = opened(old)
    wording = Wording(dungeon)
    listed = {wording.say(offer.name): offer.copper for offer in offers(dungeon)}
    assert listed["Live eels (2, 5)"] == 30
    assert listed["Trophy from the Hired Mourner (11)"] == 9990
    assert len(offers(dungeon)) == len(old["goods"])


def test_a_creature_that_was_swapped_takes_its_trophy_along():
    old = written()
    old["rooms"][8]["meetings"][0]["groups"] = [{"creature": "grue", "hp": [13, 14]}]
    dungeon = opened(old)
    assert [offer.rooms for offer in offers(dungeon) if offer.creature == "grue"] == [(9,)]
    assert "2 grues" in " ".join(markdown(dungeon).split())


def test_a_monsters_leak_leaves_with_it():
    old = written()
    new = resaved(old)
    del new["rooms"][10]["meetings"]
    assert old["rooms"][10]["leak"] in markdown(opened(old))
    assert old["rooms"][10]["leak"] not in markdown(opened(new))


def test_edited_text_has_no_short_form_and_an_added_feature_is_printed():
    old = written()
    room = old["rooms"][0]
    orphan = old["briefs"][digest(room["look"])]
    room["look"] = "Nothing but **jam**."
    room["features"].append({"noun": "jam", "action": "Taste it", "found": "It is {{ quince }}."})
    dungeon = opened(old)
    assert orphan.encode() not in saved.as_file(dungeon)
    assert "It is {{ quince }}." in markdown(dungeon).replace("\\", "")


def test_junk_is_worthless_only_until_it_has_a_price():
    old = written()
    old["rooms"][0]["features"][0]["items"] = [{"name": "a tin crown (worthless)"}]
    new = resaved(old)
    assert "tincrownworthless" in letters(markdown(opened(new)))
    new["rooms"][0]["features"][0]["items"][0]["copper"] = 500
    assert "tincrown50sp" in letters(markdown(opened(new)))


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (("bestiary", "grue", "plural"), 5, "bestiary › grue › plural: input should be a valid"),
        (("goods", 12, "silver"), "lots", "goods #13 › silver: input should be a valid integer"),
        (("goods", 12, "rooms"), [99], "goods #13 › rooms: there is no room 99"),
        (("rooms", 0, "features", 0, "note"), [5], "note #1: this should be text, or a reference"),
        (("rooms", 0, "features", 0, "fond"), "x", "no field 'fond'. Did you mean 'found'?"),
        (("rooms", 0, "level"), 9, "rooms #1 › level: there is no level 9"),
        (("tone",), "grim", "there is no field 'tone'"),
    ],
)
def test_damage_is_named_in_the_files_own_terms(place, value, message):
    old = written()
    at(old, place[:-1])[place[-1]] = value
    with pytest.raises(UserError, match=re.escape(message)):
        opened(old)


def one_place_for_each_field(data):
    places = {}
    for place, _ in values_in(data):
        keys = [key for key in place if isinstance(key, str)]
        if place and not (len(keys) > 1 and keys[-2] in ("briefs", "notes")):
            places.setdefault((keys[-1], isinstance(place[-1], int)), place)
    return places.values()


def test_any_field_deleted_or_mistyped_opens_or_is_refused_plainly():
    whole = written("gauntlet")
    refusals = []
    for place in one_place_for_each_field(whole):
        deleted, mistyped = copy.deepcopy(whole), copy.deepcopy(whole)
        del at(deleted, place[:-1])[place[-1]]
        at(mistyped, place[:-1])[place[-1]] = [{}]
        for damaged in (deleted, mistyped):
            try:
                opened(damaged)
            except UserError as error:
                refusals.append(str(error))
    assert len(refusals) > 150
    for refusal in refusals:
        assert refusal.startswith("old.json")
        assert not re.search(r"\b(arrival|bounties|look_source|scenario)\b", refusal)
