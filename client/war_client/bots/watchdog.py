"""Stops a user's strategy that is caught in a loop, so that it cannot hang a bot or a contest."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from types import FrameType

from war_client.bots import strategies

PATIENCE = 3

progress = 0
_files: list[str] = []
_stuck: dict[str, str] = {}


class Stuck(BaseException):
    """Not an `Exception`, so that a strategy's own `except` does not swallow it. Holds the file, and a sentence."""


def start(fatal: bool) -> None:
    """A loop gets `Stuck` if `fatal`, or else a `TimeoutError`, which like any other costs it only that move."""
    signal.signal(signal.SIGABRT, partial(_interrupt, fatal))  # a number that every system has
    threading.Thread(target=_watch, args=[threading.get_ident()], daemon=True).start()


def _watch(main: int) -> None:
    while True:
        before = progress
        time.sleep(PATIENCE)
        if _files and progress == before:
            if sys.platform == "win32":
                _thread.interrupt_main(signal.SIGABRT)
            else:  # a real signal, which also ends a sleep
                signal.pthread_kill(main, signal.SIGABRT)


def _interrupt(fatal: bool, _signal: int, frame: FrameType | None) -> None:
    for place in reversed(traceback.extract_stack(frame)):
        if place.filename in _files:
            if not fatal:
                raise TimeoutError(f"still running after {PATIENCE} seconds")
            _stuck[place.filename] = f"{place.filename}, line {place.lineno}: still running after {PATIENCE} seconds."
            raise Stuck(place.filename, _stuck[place.filename])


@contextmanager
def watching(specs: Sequence[str]) -> Iterator[None]:
    """While this is open, interrupt any of these strategies' files if `progress` stands still."""
    global progress
    files = [str(path) for path in map(strategies.file_of, specs) if path]
    for file in files:
        if file in _stuck:
            raise Stuck(file, _stuck[file])
    progress += 1
    _files[:] = files
    try:
        yield
    finally:
        _files.clear()
