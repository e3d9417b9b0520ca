import io
import json
import os
import signal
from pathlib import Path

import pikepdf
import pytest
from samples import contents, page_texts, paths_of, run, running, text_of, wait_for

from booklet import api
from booklet.generate.voyage import hardness, roll_voyage
from booklet.jobs import make
from booklet.systems.wording import Wording

STACK = ["batch", "crypt", "--count", "8", "--seed", "gull", "--floors", "2"]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stack")
    assert run(*STACK, "--jobs", 2, cwd=folder).returncode == 0
    return contents(folder / "output")


def test_a_stack_is_the_same_for_any_number_of_jobs(booklet, whole):
    booklet(*STACK, "--jobs", 1)
    assert contents("output") == whole


def test_one_print_job_has_an_index_the_rules_once_and_each_dungeon_on_a_fresh_sheet(whole):
    (job,) = (data for path, data in whole.items() if path.name == "stack-print.pdf")
    members = [json.loads(data) for path, data in whole.items() if path.suffix == ".json"]
    members.sort(key=lambda member: member["seed"])
    sides = page_texts(job)
    covers = []
    for member in members:
        assert f"{member['title']} {member['seed']} {len(member['rooms'])} rooms" in sides[0]
        colophon = f"--seed {member['seed']} "
        covers.append(next(n for n, text in enumerate(sides) if colophon in text))
    assert covers == sorted(covers)
    assert {n % 2 for n in covers} == {0}
    assert " ".join(sides).count("Surprise and initiative") == 1
    with pikepdf.open(io.BytesIO(job)) as pdf:
        dictionaries = [each for each in pdf.objects if isinstance(each, pikepdf.Dictionary)]
        fonts = [str(each.FontName) for each in dictionaries if "/FontFile2" in each]
        assert len(fonts) == len({name.partition("+")[2] for name in fonts}) >= 4


def test_one_failure_is_named_by_seed_and_loses_no_others(booklet, monkeypatch):
    print_booklet = make.booklet

    def fails_for_the_second(dungeon, *rest):
        if dungeon.seed == "gull/2":
            raise ZeroDivisionError
        return print_booklet(dungeon, *rest)

    monkeypatch.setattr(make, "booklet", fails_for_the_second)
    ran = booklet(*STACK, "--count", 3, "--format", "sheet")
    assert ran.status == 2
    assert "gull/2: ZeroDivisionError" in ran.err
    assert ran.out.count(".json") == 2
    assert "gull/3" in text_of(Path(ran.out.splitlines()[-1]).read_bytes())


@pytest.mark.skipif(os.name == "nt", reason="sends the interrupt as a POSIX terminal does")
def test_an_interrupted_stack_has_only_whole_files_and_goes_on_from_there(booklet, whole):
    with running(*STACK, "--jobs", 2) as process:
        wait_for(process, lambda: list(Path().rglob("*-print.pdf")))
        os.killpg(process.pid, signal.SIGINT)
        _, said = process.communicate(timeout=60)
    assert (process.returncode, "--seed gull" in said, "Traceback" in said) == (130, True, False)
    assert contents("output").items() < whole.items()
    finished = next(Path().rglob("*-print.pdf"))
    written = finished.stat().st_mtime_ns
    booklet(*STACK, "--jobs", 1)
    assert (contents("output"), finished.stat().st_mtime_ns) == (whole, written)


def leads_in(dungeon):
    """The name and the use of each item that points to another site."""
    wording = Wording(dungeon)
    items = [(wording.say(item.name), wording.say(item.use)) for item in dungeon.items()]
    return [(name, use) for name, use in items if "points to Site" in use]


def site_name(dungeon):
    return Wording(dungeon).say(dungeon.story.site)


def test_a_voyage_puts_harder_dungeons_farther_out_and_each_leads_to_another():
    region, sites = roll_voyage("gull", 7, None, ())
    numbers = [number for number, _ in sites]
    assert len({site.kind for _, site in sites}) == 5
    assert numbers == sorted(set(numbers))
    assert numbers == [site.room for site in region.harbour.sites]
    assert numbers == [spot.room for spot in region.levels[0].chart.spots if spot.has_site]
    assert [hardness(site) for _, site in sites] == sorted(hardness(site) for _, site in sites)
    for (number, site), listed in zip(sites, region.harbour.sites, strict=True):
        assert site.series.startswith(f"Site {number} ")
        rumour = Wording(region).say(listed.rumour).lower()
        assert site_name(site).lower() in rumour
        assert region.room[number].name.lower().removeprefix("the ") in rumour
        ((name, use),) = leads_in(site)
        onward = int(use.split()[-1][:-1])
        assert onward != number
        assert site_name(dict(sites)[onward]) in name


@pytest.mark.parametrize("edition", ["referee", "solo"])
def test_a_voyage_prints_as_one_job_and_its_files_open_again(booklet, edition):
    *paths, job = paths_of(booklet("voyage", "--count", 2, "--seed", "tern", "--edition", edition))
    text = text_of(job.read_bytes())
    for words in ("Cures a disease for 20", "Surprise and initiative", "Who died there"):
        assert text.count(words) == 1, words
    assert "Log of the Voyage" in text
    assert [api.load(path).command for path in paths if path.suffix == ".json"] == ["voyage"] * 3


def test_a_stack_replaces_an_earlier_print_job_but_not_a_strangers(booklet):
    command = ("batch", "crypt", "--count", 2, "--format", "sheet", "--seed", "again")
    job = paths_of(booklet(*command))[-1]
    assert job.name == "stack-print.pdf"
    assert booklet(*command).status == 0
    job.write_bytes(b"%PDF-1.4 someone else's")
    assert booklet(*command).status == 2
    assert job.read_bytes() == b"%PDF-1.4 someone else's"
