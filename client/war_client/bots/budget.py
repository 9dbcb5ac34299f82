"""The time and memory that a strategy's process may use, and a thread that checks all such processes."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

MOVE_TIME = 3.0
LOAD_TIME = 30.0
HEAD_START = 5.0
"""Seconds that an entry may use in a contest, before any are added for its calls."""
SECONDS_PER_CALL = 0.001
"""Seconds added to an entry's allowance for each call of its methods."""
CHECK_EVERY = 0.025
LONGEST_STEP = 0.25
"""The most seconds that one check counts, so that a strategy is not blamed for time that the computer slept."""


@dataclass(frozen=True)
class Budget:
    """The limits on one strategy's process. Times are in seconds."""

    move_time: float = MOVE_TIME
    load_time: float = LOAD_TIME
    memory: int | None = None  # in MiB; by default half of this computer's
    in_a_contest: bool = False
    contest_time: float | None = None

    def seconds_in_all(self, calls: int) -> float:
        """The seconds that an entry may have used in a contest after this many calls.

        The default grows with the calls, so it suits any size of contest, and a slow entry is found out early.
        """
        return self.contest_time or max(HEAD_START, 1.5 * self.move_time) + SECONDS_PER_CALL * calls


class Supervisor:
    """A thread that calls each check many times a second, with the seconds since it last did.

    It runs only while there are checks.
    """

    def __init__(self) -> None:
        self._checks: set[Callable[[float], None]] = set()
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None

    def add(self, check: Callable[[float], None]) -> None:
        with self._lock:
            self._checks.add(check)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()

    def remove(self, check: Callable[[float], None]) -> None:
        with self._lock:
            self._checks.discard(check)

    def _run(self) -> None:
        last = time.monotonic()
        while True:
            time.sleep(CHECK_EVERY)
            now = time.monotonic()
            elapsed = min(now - last, LONGEST_STEP)
            last = now
            with self._lock:
                checks = list(self._checks)
                if not checks:
                    self._thread = None
                    return
            for check in checks:
                check(elapsed)


SUPERVISOR = Supervisor()
