"""A scenario's factions, clock and endings, as each edition prints them."""

import re
from functools import cache

import pytest
from samples import markdown, text_of
from solo_reader import Gamebook, numbers_in

from booklet.generate.roller import Roller
from booklet.inputs.kinds import Recipe
from booklet.inputs.settings import Settings
from booklet.model.story import SIGNATURE
from booklet.model.text import CreatureRef, Text
from booklet.render import printing
from booklet.render.editions import handouts
from booklet.render.editions.markdown import as_markdown
from booklet.systems.wording import Wording

SEAMS = (
    "There is company|That is not all|by luck|is of use in|gives away the weakness"
    "|obstacle lies between|say first|one of the endings|draws a grue|If it is done"
)


@cache
def bell(kind="crypt", **pins):
    return Roller(Recipe(kind, (("scenario", "ninety-first-bell"), *pins.items()))).roll("2")


@cache
def solo():
    return Gamebook(markdown(bell(), edition="solo"))


def say(text):
    """In words, with a plain space wherever a line may not break."""
    return " ".join(Wording(bell()).say(text).split())


def endings():
    return [step for step in bell().steps() if step.ending]


def secrets():
    story = bell().story
    texts = [story.calamity, story.now, *(faction.plan for faction in bell().factions)]
    return [say(text) for text in texts]


def pdf_text(**settings):
    return text_of(printing.print_dungeon(bell(), Settings(**settings)).files["read"])


def test_the_zine_tells_the_whole_plot_in_order():
    story = bell().story
    wanted = [story.premise, say(story.calamity)]
    for faction in bell().factions:
        wanted.append(f"({faction.room}), {'hostile' if faction.hostile else 'not hostile'}.")
        wanted += map(say, (faction.wants, faction.thinks, faction.plan, faction.price))
    wanted += map(say, (story.hook, story.evening, story.clock.pace, story.clock.hastened))
    wanted += [f"{n} {say(step)}" for n, step in enumerate(story.clock.steps, 1)]
    for step in endings():
        wanted += [say(step.action), say(step.ending)]
    rest = pdf_text()
    assert not re.search(SEAMS, rest)
    for words in wanted:
        assert words in rest
        rest = rest.partition(words)[2]


def test_each_ending_and_each_question_has_a_line_in_the_key():
    lines = markdown(bell()).replace("*", "").splitlines()
    for letter, step in zip("ABC", endings(), strict=True):
        (line,) = (it for it in lines if it.startswith(f"  - Ending {letter}. {say(step.action)}"))
        assert say(step.stake) in line
        assert say(step.found) in line
    assert any(line.startswith("  - Ask how he died: ") for line in lines)


@pytest.mark.parametrize("form", ["sheet", "mini"])
def test_one_sheet_has_the_clock_the_endings_and_who_is_hostile(form):
    text = pdf_text(format=form).lower()
    steps = bell().story.clock.steps
    is_in_full = say(steps[0]).lower() in text
    wanted = [say(step if is_in_full else step.short) for step in steps]
    wanted += [say(step.action) for step in endings()]
    wanted += [f"{say(it.name)} ({it.room}), hostile" for it in bell().factions if it.hostile]
    assert [words for words in wanted if words.lower() not in text] == []


def test_the_lone_players_clock_is_read_only_from_the_record():
    book = solo()
    in_play, _ = book.explore(1)
    clock = book.open_pages.partition("### The clock")[2].partition("###")[0]
    steps = [say(step) for step in bell().story.clock.steps]
    assert [book.saying(step) for step in steps] == [[number] for number in numbers_in(clock)]
    assert in_play.isdisjoint(numbers_in(clock))
    assert [book.open_pages.count(step) for step in steps] == [1] * len(steps)


def test_the_record_does_not_name_the_monster_that_hastens_the_clock():
    story = bell().story
    hastened = Text.of("anyone wakes ", CreatureRef(creature=SIGNATURE))
    dungeon = bell().edited(story=story.edited(clock=story.clock.edited(hastened=hastened)))
    assert "whenever anyone wakes the Boy in the Bronze." in markdown(dungeon)
    assert "whenever anyone wakes the monster." in markdown(dungeon, edition="solo")


def test_an_ending_closes_the_others_and_only_its_aftermath_is_told():
    book = solo()
    _, every_box = book.explore(1)
    of_endings = {box for number in book.endings for box in book.entries[number].ticks}
    for step in endings():
        (chosen,) = book.saying(say(step.found))
        seen, _ = book.explore(1, every_box - of_endings | book.entries[chosen].ticks)
        assert seen.isdisjoint(book.endings)
        told = [other for other in endings() if seen.intersection(book.saying(say(other.ending)))]
        assert told == [step]


def test_a_choice_that_needs_a_find_shows_nothing_without_it():
    book = solo()
    needy = [step for step in endings() if step.needs]
    assert needy
    for step in needy:
        (prompt,) = book.saying(say(step.stake))
        moves = [move for it in book.entries.values() for move in it.moves if move.to == prompt]
        (box,) = {move.if_ticked for move in moves}
        givers = [say(it.found) for it in bell().steps() if step.needs in it.grants]
        assert any(box in book.entries[n].ticks for found in givers for n in book.saying(found))


def test_a_monster_with_no_gift_and_a_hostile_camp_are_not_talked_round():
    book = solo()
    assert not book.saying("the very thing")
    (camp,) = (faction for faction in bell().factions if faction.hostile)
    talk = book.entries[book.choice(book.first_look(bell().room[camp.room]), "First talk")].text
    assert say(camp.price) in talk
    assert "eaction" not in talk


def test_players_are_told_the_plot_only_in_the_answers():
    book = solo()
    files = handouts.compose(bell(), Settings(), ["maps", "papers", "cards"])
    handed_out = as_markdown(files["handouts"])
    aftermaths = [say(step.ending) for step in endings()]
    for secret in [*secrets(), *aftermaths]:
        assert secret in book.answers
        assert secret not in handed_out
    for secret in [*secrets(), say(bell().story.evening)[:25]]:
        assert secret not in book.open_pages


def test_a_delve_of_several_parts_has_one_mystery():
    delve = bell("delve", parts="2")
    text = markdown(delve)
    assert (text.count("**Mystery:**"), text.count("fill the same track")) == (1, 1)
    assert markdown(delve, edition="solo").count("**Mystery:**") == 1
