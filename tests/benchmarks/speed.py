"""Whole-process wall time, beside dungeongen's. docs/performance.md gives the method.

uv run --extra benchmark python tests/benchmarks/speed.py [NAME]...

The names are peer, start, scale, pages, growth and level. With none, all are run.
"""

import compileall
import gc
import importlib.util
import io
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pikepdf

PEER = """
import sys
from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon
for seed in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
    params = GenerationParams()
    params.size = DungeonSize.MEDIUM
    dungeon = DungeonGenerator(params).generate(seed=seed)
    convert_dungeon(dungeon).render_to_svg(f"{seed}.svg")
    print("rooms:", len(dungeon.rooms))
"""
BOOKLET = Path(sys.executable).with_name("booklet")
EXTREMES = {
    "dungeon": ("--layout 1", "--layout 6"),
    "crypt": ("--floors 2", "--floors 5"),
    "delve": ("--site lair", "--parts 5"),
    "depths": ("--size small", "--size huge"),
    "gauntlet": ("--length 2", "--length 30"),
    "journey": ("--size small", "--hexes 61"),
}
BOOKLET_SHAPES = {
    "zine": {},
    "solo": {"edition": "solo"},
    "sheet": {"format": "sheet"},
    "mini": {"format": "mini"},
    "large print": {"large_print": True},
}
PAGE_JOBS = [*BOOKLET_SHAPES, "handouts", "battle maps", "svg", "png"]
A5_AREA = 421 * 595  # square points
PAGES_AN_IMAGE = 2
SEEDS_A_CASE = 4
SLOWEST_SHOWN = 14


class Run(NamedTuple):
    seconds: float
    rooms: int
    megabytes: float  # the peak of its largest process


def timed(command, folder):
    """Seconds, what it printed, and the peak megabytes of its largest process."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        began = time.perf_counter()
        process = subprocess.Popen(words, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        output.seek(0)
        return seconds, output.read(), usage.ru_maxrss / 1024


def ours(arguments):
    with tempfile.TemporaryDirectory() as folder:
        seconds, said, megabytes = timed([BOOKLET, *arguments.split()], folder)
        rooms = 0
        for line in said.splitlines():
            if line.endswith(".json"):
                rooms += len(json.loads(Path(folder, line).read_bytes())["rooms"])
    return Run(seconds, rooms, megabytes)


def theirs(count):
    command = [sys.executable, "-c", PEER, secrets.randbelow(10**6), count]
    with tempfile.TemporaryDirectory() as folder:
        seconds, said, megabytes = timed(command, folder)
    rooms = sum(int(number) for number in re.findall(r"rooms: (\d+)", said))
    return Run(seconds, rooms, megabytes)


def median_seconds(runs):
    return statistics.median(run.seconds for run in runs)


def peer():
    """Rooms a second, over a hundred dungeons."""
    run = theirs(100)
    their_rate = run.rooms / run.seconds
    print(f"dungeongen, 100 maps: {run.seconds:.1f} s, {their_rate:.1f} rooms a second")
    for jobs in (1, 2):
        run = ours(f"batch crypt --count 100 --jobs {jobs}")
        rate = run.rooms / run.seconds
        print(
            f"--jobs {jobs}, 100 crypts: {run.seconds:.1f} s, {rate:.1f} rooms a second, "
            f"{rate / their_rate:.2f} times"
        )


def start():
    """One dungeon from a cold start. The programs take turns, so that any load falls on both."""
    their_runs = []
    our_runs = {"make": [], "make crypt": []}
    for _ in range(30):
        their_runs.append(theirs(1))
        for arguments, runs in our_runs.items():
            runs.append(ours(arguments))
    print(f"dungeongen, one map: {median_seconds(their_runs):.2f} s")
    for arguments, runs in our_runs.items():
        slowest = max(run.seconds for run in runs)
        largest = max(run.megabytes for run in runs)
        print(
            f"{arguments}: {median_seconds(runs):.2f} s, "
            f"at most {slowest:.2f} s and {largest:.0f} MB"
        )
    for arguments in ("--help", "make --help", "make --paper a3", "make crpyt", "roll crypt"):
        runs = [ours(arguments) for _ in range(11)]
        print(f"{arguments}: {median_seconds(runs):.2f} s")


def scale():
    """Ten times the stack."""
    small = ours("batch crypt --count 100")
    large = ours("batch crypt --count 1000")
    print(
        f"100: {small.seconds:.1f} s; 1,000: {large.seconds:.1f} s, "
        f"{large.seconds / small.seconds:.1f} times, {large.megabytes:.0f} MB"
    )


def in_a5_pages(data):
    if not data.startswith(b"%PDF"):
        return PAGES_AN_IMAGE
    with pikepdf.open(io.BytesIO(data)) as pdf:
        return sum(float(page.MediaBox[2] * page.MediaBox[3]) for page in pdf.pages) / A5_AREA


def seconds_a_page(job, kind, pins):
    """For one new seed. A booklet's time includes its rolling, as in `booklet make`."""
    from booklet import api
    from booklet.inputs.settings import USUAL_HANDOUTS, USUAL_PIXELS, Settings
    from booklet.jobs import export, make
    from booklet.render import printing

    began = time.perf_counter()
    dungeon = api.roll(kind, secrets.token_hex(4), **pins)
    if job not in BOOKLET_SHAPES:
        began = time.perf_counter()

    if job in BOOKLET_SHAPES:
        files = [printing.print_dungeon(dungeon, Settings(**BOOKLET_SHAPES[job])).files["read"]]
    elif job == "handouts":
        files = make.handouts(dungeon, Settings(), USUAL_HANDOUTS).values()
    elif job == "battle maps":
        files = make.handouts(dungeon, Settings(), ["battle"]).values()
    else:
        files = export.maps(dungeon, job, USUAL_PIXELS, None).values()
    seconds = time.perf_counter() - began
    return seconds / sum(in_a5_pages(data) for data in files)


def costs_of(kind, option):
    """Milliseconds a page for each job, leaving out those that refuse such a dungeon."""
    from booklet.errors import UserError

    pin, value = option.removeprefix("--").split()
    costs = {}
    for job in PAGE_JOBS:
        times = []
        for _ in range(SEEDS_A_CASE):
            with suppress(UserError):
                times.append(seconds_a_page(job, kind, {pin: value}))
        if times:
            costs[f"{kind} {option}, {job}"] = 1000 * statistics.median(times)
    return costs


def pages():
    """Each command's time beyond starting up, for each A5 page's worth that it makes."""
    from booklet import cli

    gc.set_threshold(cli.OBJECTS_A_SWEEP)
    costs = {}
    for kind, extremes in EXTREMES.items():
        for option in extremes:
            costs |= costs_of(kind, option)
    median = statistics.median(costs.values())
    print(f"{len(costs)} cases, median {median:.1f} ms a page")
    for name in sorted(costs, key=costs.get, reverse=True)[:SLOWEST_SHOWN]:
        print(f"  {name}: {costs[name]:.1f} ms, {costs[name] / median:.1f} times")


def growth():
    """Ten times the table, and ten times the dungeon."""
    with tempfile.TemporaryDirectory() as folder:
        for count in (900, 9000):
            rows = [f"{n}. 2d4 cups of sort {n}\n" for n in range(1, count + 1)]
            Path(folder, "treasure.txt").write_text("".join(rows))
            run = ours(f"make crypt --tables {folder}")
            print(f"a table of {count} rows: {run.seconds:.2f} s")
    for pins in ("--size medium", "--parts 5"):
        run = ours(f"make delve {pins}")
        print(f"a delve of {run.rooms} landmarks: {run.seconds:.2f} s")


def level():
    """Drawing one hatched floor plan."""
    from booklet import api
    from booklet.render.drawing import maps
    from booklet.render.drawing.plans import MapStyle
    from booklet.render.pdf.renderer import PdfRenderer

    times = []
    for kind in ("crypt", "dungeon") * 30:
        dungeon = api.roll(kind)
        for each in dungeon.levels:
            began = time.perf_counter()
            renderer = PdfRenderer(0, 0)
            for artist in maps.of_level(dungeon, each.number).draw(9, MapStyle()).artists():
                artist.draw(renderer)
            times.append(1000 * (time.perf_counter() - began))
    print(
        f"a hatched level: {statistics.median(times):.0f} ms; 19 in 20 within "
        f"{statistics.quantiles(times, n=20)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    for package in ("booklet", "dungeongen"):
        found = importlib.util.find_spec(package)
        if found:
            compileall.compile_dir(Path(found.origin).parent, quiet=1)
    benchmarks = {run.__name__: run for run in (peer, start, scale, pages, growth, level)}
    for name in sys.argv[1:] or benchmarks:
        benchmarks[name]()
