"""Other shells, encodings and systems, failing output, and signals."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import typer
from samples import contents, environment, running, wait_for

from booklet import api
from booklet.cli import app, report

BOOKLET = [sys.executable, "-m", "booklet"]
STACK_SIZE = 40  # of small dungeons: a signal arrives long before the last is made
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


def run(*arguments, stdout=subprocess.PIPE, before=None, **variables):
    env = environment(**variables)
    return subprocess.run(
        [*BOOKLET, *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=env,
        preexec_fn=before,
        timeout=120,
    )


def files_of_at_most(size):
    """Like a disk that fills up: the write that crosses the limit is short, and the next fails."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command", ["roll", "roll --count 2", "tables show trap", "--help", "--version"]
)
def test_output_to_a_full_disk_gets_one_message(command, unbuffered):
    with open("/dev/full", "wb") as full:
        ran = run(*command.split(), stdout=full, PYTHONUNBUFFERED=unbuffered)
    assert (ran.returncode, ran.stderr.count(b"\n")) == (2, 1), ran.stderr
    assert b"standard output: No space left" in ran.stderr


@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_short_write_is_not_success(tmp_path, unbuffered):
    with (tmp_path / "half.json").open("wb") as file:
        limit = files_of_at_most(3000)
        ran = run(
            "roll",
            stdout=file,
            before=limit,
            PYTHONUNBUFFERED=unbuffered,
            PYTHONDONTWRITEBYTECODE="1",
        )
    assert (ran.returncode, ran.stderr.count(b"\n"), b"incomplete" in ran.stderr) == (2, 1, True)


@pytest.mark.parametrize("command", ["roll --count 500", "tables list", "--help"])
def test_a_closed_pipe_is_quiet(command):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    ran = run(*command.split(), stdout=writing_end)
    os.close(writing_end)
    assert (ran.returncode, ran.stderr) == (1, b"")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_rolled_json_survives_any_shells_redirection(booklet, encoding):
    shown = booklet("roll", "--seed", "a", "--title", "Жук 🐞").out
    assert shown.isascii()
    assert booklet("roll", "--count", 2, "--title", "Жук").out.isascii()
    Path("a.json").write_text(shown, encoding=encoding, newline="\r\n")
    assert api.load("a.json").model_dump() == api.roll("dungeon", "a", title="Жук 🐞").model_dump()


def test_any_text_can_be_said_on_a_western_console(booklet):
    ran = run("make", "--layout", "1", "--title", "Жук", "-o", "Жук", PYTHONIOENCODING="cp1252")
    assert [Path(os.fsdecode(line)).is_file() for line in ran.stdout.splitlines()] == [True] * 3
    for command, status in (
        ("tables new Жук", 0),
        ("make Жук", 2),
        ("make --help", 0),
        ("tables list", 0),
    ):
        ran = run(*command.split(), PYTHONIOENCODING="cp1252")
        assert (ran.returncode, b"Traceback" in ran.stderr) == (status, False)


def test_a_tilde_is_the_home_folder_in_every_path(booklet, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    (home / "treasure.txt").write_text("a tin whistle", encoding="utf-8")
    font = Path(__file__).parents[2] / "fonts" / "SourceSans3_700Bold.ttf"
    (home / "f.ttf").write_bytes(font.read_bytes())
    for command in (
        "roll --tables ~/treasure.txt --save ~/a.json",
        "render ~/a.json -o ~/x --font ~/f.ttf",
        "tables check ~/treasure.txt",
    ):
        assert booklet(*command.split()).status == 0, command
    assert str(home) in booklet("roll", "gauntlet", "--encounters", "~/none.txt").err
    api.save(api.roll(tables=["~/treasure.txt"]), "~/b.json")
    paths = api.render(api.load("~/b.json"), "~/y", api.Settings(font=Path("~/f.ttf")))
    assert paths[0].is_relative_to(home)
    assert list(tmp_path.iterdir()) == [home]


def test_open_asks_windows_itself_and_says_if_it_cannot(booklet, monkeypatch):
    opened = []
    monkeypatch.setattr(report, "sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(os, "startfile", opened.append, raising=False)
    reading = booklet("make", "--layout", "1", "--open").out.splitlines()[1]
    assert opened == [Path(reading).absolute()]
    monkeypatch.setattr(os, "startfile", lambda _: os.stat("no such viewer"))
    ran = booklet("test-sheet", "--open")
    assert (ran.status, "Open it yourself" in ran.err) == (0, True)


def test_no_help_shows_a_flag_as_taking_a_value(booklet):
    commands = typer.main.get_command(app).commands
    pages = [
        [],
        *([name] for name in commands),
        *(["tables", name] for name in commands["tables"].commands),
    ]
    for page in pages:
        shown = booklet(*page, "--help").out
        assert ("--help" in shown, "<bool" in shown) == (True, False), page


@contextmanager
def running_stack():
    """In a process group of its own, from the moment that it has told its seed."""
    command = ("batch", "dungeon", "--layout", 1, "--seed", "my gull", "--jobs", 2)
    with running(*command, "--count", STACK_SIZE) as process:
        assert "seed is my gull" in process.stderr.readline()
        yield process


def has_started_a_worker(process):
    """Its first child is multiprocessing's resource tracker."""
    children = subprocess.run(["pgrep", "-P", str(process.pid)], capture_output=True).stdout
    return len(children.split()) > 1


@posix_only
@pytest.mark.parametrize("moment", ["importing", "starting workers"])
def test_ctrl_c_at_the_start_of_a_stack_gives_only_the_hint(booklet, moment):
    with running_stack() as process:
        if moment == "starting workers":
            wait_for(process, lambda: has_started_a_worker(process))
        time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        _, said = process.communicate(timeout=60)
    assert (process.returncode, said.count("\n")) == (130, 1), said
    assert 'with --seed "my gull" to go on' in said


@posix_only
@pytest.mark.parametrize("how", ["SIGTERM", "SIGTERM to the group", "SIGKILL"])
def test_no_worker_outlives_a_stack(booklet, how):
    with running_stack() as process:
        wait_for(process, lambda: list(Path().rglob("*-print.pdf")))
        send = os.killpg if "group" in how else os.kill
        send(process.pid, getattr(signal, how.split()[0]))
        # Workers share this pipe, so it ends only when the last of them has gone.
        _, said = process.communicate(timeout=60)
    assert process.returncode == (-signal.SIGKILL if how == "SIGKILL" else 143)
    assert "Traceback" not in said
    made = contents("output")
    dungeons = [json.loads(data) for path, data in made.items() if path.suffix == ".json"]
    assert len(made) == 3 * len(dungeons)
    assert len(dungeons) < STACK_SIZE / 2


@posix_only
@pytest.mark.parametrize("space", [20_000, 500_000], ids=["in a worker", "in the print job"])
def test_a_disk_that_fills_under_a_stack_is_told_once(booklet, space):
    command = ("batch", "crypt", "--count", "4", "--jobs", "2", "--floors", "2", "--seed", "gull")
    ran = run(*command, before=files_of_at_most(space), PYTHONDONTWRITEBYTECODE="1")
    _, error = ran.stderr.decode().splitlines()
    assert (ran.returncode, "Free some space" in error) == (2, True)
    assert ("stack-print" in error) == (space > 20_000)
    assert [path for path in contents("output") if path.name.startswith(".")] == []
