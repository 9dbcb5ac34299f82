"""The server's own time, which has nothing to do with the date."""

from collections.abc import Callable

LONGEST_STEP = 0.25
"""The most seconds counted between two looks at the clock. The hub looks at every tick, so more is a stall."""


class RunningTime:
    """Seconds that the server has been running, added up over all its starts.

    Time that it slept, stalled or was stopped is left out, so it uses up no turn or grace, and ages no stored table.
    """

    __slots__ = ("_last", "_monotonic", "_offset")

    def __init__(self, monotonic: Callable[[], float], start: float) -> None:
        self._monotonic, self._last = monotonic, monotonic()
        self._offset = start - self._last

    def now(self) -> float:
        last, self._last = self._last, self._monotonic()
        if self._last - last > LONGEST_STEP:
            self._offset -= self._last - last - LONGEST_STEP
        return self._last + self._offset
