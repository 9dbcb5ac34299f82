"""What a strategy's process may use, and a thread that watches all of them."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

MOVE_TIME, LOAD_TIME = 3.0, 30.0
HEAD_START, EACH_CALL = 5.0, 0.001
"""By default, a whole contest may take an entry so many seconds, and so many more for each call of its methods."""
LOOK_EVERY, LONGEST_STEP = 0.025, 0.25


@dataclass(frozen=True)
class Budget:
    move_time: float = MOVE_TIME
    load_time: float = LOAD_TIME
    memory: int | None = None  # in MiB; by default half of this computer's
    in_a_contest: bool = False
    contest_time: float | None = None

    def seconds_in_all(self, calls: int) -> float:
        """It grows with the work, so it suits any size of contest, and a slow entry is found out early."""
        return self.contest_time or max(HEAD_START, 1.5 * self.move_time) + EACH_CALL * calls


class Supervisor:
    """Gives each check the seconds since its last. Time that the computer slept is nobody's."""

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
            time.sleep(LOOK_EVERY)
            before, last = last, time.monotonic()
            with self._lock:
                if not (checks := list(self._checks)):
                    self._thread = None
                    return
            for check in checks:
                check(min(last - before, LONGEST_STEP))


SUPERVISOR = Supervisor()
