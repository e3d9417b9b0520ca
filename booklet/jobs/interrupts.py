"""Ctrl-C and SIGTERM: when they may land, and what a worker process does about them."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from booklet.jobs import tuning

_STOPS = (signal.SIGINT, signal.SIGTERM)
TERMINATED = 128 + signal.SIGTERM  # the exit status, as shells report it
SECONDS_TO_FINISH = 30  # for a worker whose parent has gone, to finish its files

making_files = threading.Lock()  # a worker holds it while it makes a dungeon


@contextmanager
def held() -> Iterator[None]:
    """Put off a stop until the block ends, for work that breaks badly if it is cut short."""
    if threading.current_thread() is not threading.main_thread():
        yield  # Python delivers signals to the main thread only
        return
    arrived: list[int] = []
    handlers = {}
    for stop in _STOPS:
        handlers[stop] = signal.signal(stop, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        if arrived:
            signal.raise_signal(arrived[0])


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Make SIGTERM unwind the program as Ctrl-C does, so that it leaves no worker or part file."""
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def starting_workers() -> Iterator[None]:
    """A process started in here is deaf to Ctrl-C from its first instruction, by inheritance."""
    with held(), ExitStack() as undo:
        if sys.platform == "win32":
            import ctypes

            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            undo.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        else:
            before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def become_worker() -> None:
    """Leave stopping to the parent, and do not outlive it, even if it is killed outright."""
    tuning.tune_process()
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    parent = parent_process()
    assert parent
    parent.join()
    making_files.acquire(timeout=SECONDS_TO_FINISH)
    os._exit(1)
