"""Dungeons and PDFs that many tests share, each made once."""

import io
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pypdfium2

from booklet import api
from booklet.inputs.kinds import KINDS
from booklet.inputs.settings import Settings
from booklet.render import printing
from booklet.render.editions.choice import compose
from booklet.render.editions.markdown import as_markdown

HOSTILE = "D&D <b> {{ 7*7 }} $x$ <img src=x.png>"
LOOSE = Path(__file__).with_name("loose.toml")
VARIETIES = [
    *((kind, {}) for kind in KINDS),
    ("delve", {"site": "cave"}),
    ("delve", {"site": "lair"}),
    ("journey", {"map": "hex"}),
    ("gauntlet", {"encounters": "goblin-cave"}),
    ("gauntlet", {"roll": "flat", "repeat": "again"}),
]


@cache
def rolled(kind, seed, **pins):
    return api.roll(kind, str(seed), **pins)


def loose(kind, seed, **pins):
    """One with no scenario, as when a user brings story rows of their own."""
    dungeon = rolled(kind, seed, tables=(LOOSE,), **pins)
    assert not dungeon.scenario
    return dungeon


def many(count, kinds=None):
    """The first few seeds of each variety, and one five-part megadungeon."""
    dungeons = []
    for kind, pins in VARIETIES:
        if kinds is None or kind in kinds:
            last_seed = count // 4 if pins else count
            dungeons += [rolled(kind, seed, **pins) for seed in range(last_seed + 1)]
    if kinds is None:
        dungeons.append(rolled("delve", "mega", parts=5))
    return dungeons


@cache
def printed(kind, seed, **settings):
    return printing.print_dungeon(rolled(kind, seed), Settings(**settings))


def markdown(dungeon, **settings):
    return as_markdown(compose(dungeon, Settings(**settings)))


def markdown_of_each_length(dungeon, **settings):
    """Of a one-sheet format, from its fullest form to its shortest."""
    documents = [compose(dungeon, Settings(**settings))]
    while documents[-1].shorter:
        documents.append(documents[-1].shorter())
    return [as_markdown(document) for document in documents]


def page_texts(data):
    pages = pypdfium2.PdfDocument(io.BytesIO(data))
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def text_of(data):
    return " ".join(page_texts(data))


def contents(folder):
    """The bytes of every file under the folder, by its path from there."""
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def paths_of(ran):
    """The files that a command wrote. It must have succeeded."""
    assert ran.status == 0, ran.err
    return [Path(line) for line in ran.out.splitlines()]


def environment(**more):
    """For a child process, without the settings of whoever runs the tests."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BOOKLET_")}
    return kept | more


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def running(*arguments):
    """The real command, in a process group of its own, as a POSIX terminal would start it.

    A script's `pytest &` ignores Ctrl-C, and a child would inherit that.
    """
    with subprocess.Popen(
        [sys.executable, "-m", "booklet", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(),
        start_new_session=True,
        preexec_fn=_heed_ctrl_c,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(process, condition):
    """Fails if the process ends first."""
    while not condition():
        assert process.poll() is None
        time.sleep(0.005)


def run(*arguments, cwd, **variables):
    """The real command, in a process of its own."""
    command = [sys.executable, "-m", "booklet", *map(str, arguments)]
    env = environment(PYTHONIOENCODING="utf-8", **variables)
    return subprocess.run(
        command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", timeout=120
    )
