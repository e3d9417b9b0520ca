import io
import random
import re
from functools import cache

import pikepdf
import pytest
from samples import many, markdown, page_texts, printed, rolled
from solo_reader import Gamebook, numbers_in

from booklet.systems.wording import Wording


@cache
def books():
    return [(dungeon, Gamebook(markdown(dungeon, edition="solo"))) for dungeon in many(20)]


def test_every_reference_and_box_resolves():
    for _, book in books():
        assert list(book.entries) == list(range(1, len(book.entries) + 1))
        assert set(numbers_in(book.open_pages + book.answers)) <= book.entries.keys()
        assert set(re.findall(r"(\w+) is ticked", book.open_pages)) == book.boxes
        assert {box for entry in book.entries.values() for box in entry.ticks} == book.boxes


def test_every_entry_room_and_the_goal_can_be_reached():
    for dungeon, book in books():
        seen, ticked = book.explore(1)
        # A trap's entry is read by whoever has not yet found it out.
        seen |= {to for number in seen for _, to in book.entries[number].diverts}
        unread = book.entries.keys() - seen - book.from_the_record
        assert not unread, (dungeon.kind, dungeon.seed, [book.entries[n].text for n in unread])
        first_lines = [book.entries[number].text.splitlines()[0] for number in seen]
        headings = {line.partition(" · ")[0] for line in first_lines}
        assert {room.name for room in dungeon.rooms} <= headings
        assert re.search(r"If (\w+) is ticked, report", book.entries[book.home].text)[1] in ticked


def test_there_is_a_way_home_from_wherever_a_wanderer_strays():
    for dungeon, book in books()[::2]:
        choose = random.Random(dungeon.seed).choice
        here, ticked, mapped = 1, set(), set()
        for step in range(300):
            onward = book.onward(here, ticked, mapped) or [book.home]
            book.read(here, ticked, mapped)
            if step % 30 == 29 and "You are paid" not in book.entries[here].text:
                reachable, _ = book.explore(here, ticked, mapped)
                assert book.home in reachable, (dungeon.kind, dungeon.seed, here)
            here = choose(onward)


def test_no_entry_is_a_dead_end():
    for _, book in books():
        for number, entry in book.entries.items():
            if not entry.moves and number not in book.from_the_record:
                assert "reckoning" in entry.text


def hidden_in(room, say):
    """The words that must be earned. A very short sentence might be in a first look by chance."""
    hidden = []
    for step in room.steps():
        if step.is_told_at_once:
            continue
        texts = [say(text) for text in (step.found, step.hides, step.failure)]
        hidden += [text for text in texts if len(text) > 25]
        names = [say(item.name) for item in step.items]
        hidden += [name for name in names if name in say(step.hides)]
        if step.trap:
            hidden += [say(text) for text in (step.trap.sprung, step.trap.disarm) if text]
    return hidden


def test_a_first_look_holds_nothing_hidden():
    for dungeon, book in books():
        say = Wording(dungeon).say
        for room in dungeon.rooms:
            look = book.entries[book.first_look(room)].text
            assert [text for text in hidden_in(room, say) if text in look] == []
            the_rest = look.replace(room.look.replace("*", ""), "")
            assert not re.search(r"secret (door|stairs|way|crawl)|\(locked|\bHD \d", the_rest)
            assert "Search §" in look


def test_the_truth_comes_only_after_the_warning():
    for dungeon, book in books():
        calamity = Wording(dungeon).say(dungeon.story.calamity)
        assert calamity in book.answers
        assert calamity not in book.open_pages
        assert "(true)" not in book.open_pages


def test_every_meeting_can_be_talked_to_crept_past_fled_or_fought():
    for _, book in books():
        for entry in book.entries.values():
            has_foes = re.search(r"\[(fair|hard|run)\]", entry.text)
            if has_foes and not re.search("If you win|let you be", entry.text):
                for option in ("talk", "sneak", "flee", "fight"):
                    assert option in entry.text.lower()


@pytest.mark.parametrize(
    ("kind", "paper"), [("crypt", "a4"), ("crypt", "letter"), ("dungeon", "a4"), ("delve", "a4")]
)
def test_no_outcome_is_on_the_spread_of_its_choice_and_the_warning_hides_the_answers(kind, paper):
    data = printed(kind, 2, edition="solo", paper=paper).files["read"]
    pages = page_texts(data)
    book = Gamebook(markdown(rolled(kind, 2), edition="solo"))
    first_outcome = int(re.findall(r"## Entries §(\d+)", book.open_pages)[1])
    spread_of = {}
    for number, text in enumerate(pages, 1):
        head = re.match(r"(?:\d+ )?§(\d+) – §(\d+)", text)
        if head:
            spread_of |= dict.fromkeys(range(int(head[1]), int(head[2]) + 1), number // 2)
    assert spread_of.keys() == book.entries.keys()
    for number, entry in book.entries.items():
        for to in [move.to for move in entry.moves] + [to for _, to in entry.diverts]:
            assert to < first_outcome or spread_of[to] != spread_of[number]
    (warning,) = (number for number, text in enumerate(pages, 1) if "Stop The true map" in text)
    assert warning % 2 == 1
    assert "The Answers" in pages[warning]
    with pikepdf.open(io.BytesIO(data)) as pdf, pdf.open_outline() as outline:
        assert not any(item.children for item in outline.root)


def test_an_average_crypt_is_at_most_32_pages():
    average = [n for n in range(20) if 14 <= len(rolled("crypt", n).rooms) <= 17][:3]
    assert average
    assert all(printed("crypt", n, edition="solo").pages <= 32 for n in average)


def test_the_answers_say_which_rumours_were_true():
    dungeon = rolled("crypt", "rumours")
    text = markdown(dungeon, edition="solo")
    said = re.search(r"The true rumours were (.*?)\.", text)[1]
    true = [str(face) for face, rumour in enumerate(dungeon.story.rumours, 1) if rumour.true]
    assert re.findall(r"\d", said) == true
