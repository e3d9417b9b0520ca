"""Listing scenarios, asking for one, and getting one that has not been made yet."""

import json
from collections import Counter
from pathlib import Path

import pytest
from samples import paths_of

from booklet import api
from booklet.content import library
from booklet.content.own_scenarios import STARTER
from booklet.generate.voyage import roll_voyage
from booklet.jobs import scenarios
from booklet.jobs.roll import roller_for

BELL = "ninety-first-bell"


def copies_of_the_starter(*ids):
    """In a folder whose scenarios replace the built-in ones."""
    folder = Path("mine")
    folder.mkdir()
    for id in ids:
        text = STARTER.read_text(encoding="utf-8").replace("stolen-spring", id)
        (folder / f"{id}.toml").write_text('replace = ["scenario"]\n' + text, encoding="utf-8")
    return folder


def put(folder, data):
    folder = Path("output", folder)
    folder.mkdir(parents=True)
    (folder / f"{folder.name}.json").write_bytes(data)


def test_the_list_has_a_line_each_and_reads_only_heads(booklet, monkeypatch):
    monkeypatch.setattr(library, "_built_in_scenario", None)
    lines = booklet("scenarios").out.splitlines()
    assert sorted(line.split()[0] for line in lines) == sorted(library.scenario_files())
    (bell,) = [line for line in lines if line.startswith(BELL)]
    assert all(words in bell for words in ("grim", "a buried bell rings", "dungeon, crypt"))


def test_the_list_takes_a_kind_a_tone_and_tables(booklet):
    ran = booklet("scenarios", "Crypt", "--tone", "classic", "--tables", STARTER)
    listed = api.scenarios("crypt", tone="classic", tables=[STARTER])
    assert [line.split()[0] for line in ran.out.splitlines()] == [it.id for it in listed]
    assert listed[0].id == "stolen-spring"
    assert {(it.function, it.tone) for it in listed} == {("tomb", "classic")}


def test_a_title_is_saved_as_its_id_and_the_options_roll_it_again(booklet):
    rolled = api.roll(seed="a", floors=2, tone="grim", scenario="The Ninety-First Bell")
    assert (rolled.kind, rolled.scenario, rolled.options["scenario"]) == ("crypt", BELL, BELL)
    options = [f"--{name}={value}" for name, value in rolled.options.items()]
    booklet("roll", rolled.kind, "--seed", "a", *options, "--save", "again.json")
    assert Path("again.json").read_bytes() == api.to_bytes(rolled)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("make --scenario ninety-frist-bell", f"Did you mean '{BELL}'?"),
        ("make --scenario mine.toml", "with --tables"),
        (f"make journey --scenario {BELL}", "It can be: dungeon, crypt"),
        (f"batch --scenario {BELL} --tone wry", "has --tone grim. Leave out --tone."),
        ("roll --tone gloomy", "It takes grim, classic, wry."),
        ("voyage --tone gloomy", "It takes grim, classic, wry."),
        ("scenarios --tone gloomy", "It takes grim, classic, wry."),
        ("scenarios cript", "Did you mean 'crypt'?"),
        ("make --tables mine --tone wry", "The nearest: one (--tone classic)."),
    ],
)
def test_a_wish_that_cannot_be_met_is_refused_with_a_cure(booklet, command, message):
    copies_of_the_starter("one")
    ran = booklet(*command.split())
    assert ran.status == 2
    assert message in ran.err


def test_make_takes_one_that_is_not_there_and_its_seed_alone_makes_it_again(booklet):
    mine = copies_of_the_starter("one", "two", "three", "four")
    options = ("gauntlet", "--length", 2, "--tables", mine)
    for id, folder in (("one", "x"), ("two", "crypt-stack-a/y")):
        put(folder, api.to_bytes(api.roll("gauntlet", "a", length=2, tables=[mine], scenario=id)))
    first = paths_of(booklet("make", *options, "--format", "mini", "--title", "Mine"))[0]
    second = paths_of(booklet("make", *options))[0]
    assert {api.load(first).scenario, api.load(second).scenario} == {"three", "four"}
    again = booklet("roll", *options, "--seed", api.load(second).seed).out
    assert json.loads(again) == json.loads(second.read_bytes())


def test_every_scenario_comes_once_before_any_comes_twice():
    roller = roller_for("dungeon", {"tone": "grim"})
    grim = [listing.id for listing in api.scenarios("dungeon", tone="grim")]
    made = Counter()
    for rounds in (1, 2):
        for _ in grim:
            made[roller.scenario_for(scenarios.fresh_seed(roller, made)).id] += 1
        assert made == dict.fromkeys(grim, rounds)


def test_what_is_not_ours_or_is_broken_is_passed_over(booklet):
    assert scenarios.made_in(Path("output")) == {}
    put("empty", b"")
    put("photo", bytes(range(256)))
    put("loose", b'{"title": "\\"scenario\\": \\"fake\\"", "scenario": null}')
    put("cut-short", b'{"scenario":"one", "ro')
    Path("output/folder/folder.json").mkdir(parents=True)
    Path("output/a-stack-of-notes.txt").write_text("Buy staples.")
    assert scenarios.made_in(Path("output")) == {"one": 1}


def test_a_voyage_keeps_to_its_tone():
    region, sites = roll_voyage("tern", 2, None, (), tone="grim")
    assert {region.tone, *(site.tone for _hex, site in sites)} == {"grim"}
    assert region.options["tone"] == "grim"
