"""What depends on how long a person has taken: the bell, and a win's celebration."""

from war_client.presenter.clock import Clock, earliest
from war_client.presenter.results_view import Celebration, ResultsView

BELL_AFTER = 4.0
"""Seconds that others must have waited before the bell rings."""
CALL_AFTER = 0.3
"""Seconds before a call to a table rings. A front end rings when the count rises, so it must first see it at 0."""
BEAT = 0.125
"""Seconds between the frames of a celebration."""


class Bell:
    """Rings once for each time that others are kept waiting, and to call a player to a table."""

    def __init__(self, clock: Clock, on: bool) -> None:
        self.clock = clock
        self.on = on
        self.rings = 0
        self.due: float | None = None
        self._call_due: float | None = None
        self._wait: object = None

    @property
    def wake_at(self) -> float | None:
        return earliest(self.due, self._call_due)

    def call(self) -> None:
        self._call_due = self.clock.now + CALL_AFTER

    def follow(self, wait: object) -> None:
        """`wait` stands for what the others are waiting for, and is None if they are not."""
        if wait != self._wait:
            self._wait = wait
            self.due = None if wait is None else self.clock.now + BELL_AFTER
        if self.due is not None and self.due <= self.clock.now:
            self.due = None
            self._ring()
        if self._call_due is not None and self._call_due <= self.clock.now:
            self._call_due = None
            self._ring()

    def _ring(self) -> None:
        if self.on:
            self.rings += 1


class WinCelebration:
    """Celebrates each win once, from when its results go up."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self.clock = clock
        self.beats = round(seconds / BEAT)
        self.due: float | None = None  # of the next beat; None when nothing is being celebrated
        self._beat = 0
        self._win: object = None

    def follow(self, win: object) -> None:
        if win is None:
            self.skip()
        elif win is not self._win:
            self._win, self._beat, self.due = win, 0, self.clock.now + BEAT
        elif self.due is not None and self.due <= self.clock.now:
            self._beat, self.due = self._beat + 1, self.clock.now + BEAT
        if self._beat >= self.beats:
            self.skip()

    def skip(self) -> None:
        self.due = None

    def view(self, results: ResultsView) -> Celebration | None:
        return None if self.due is None else Celebration(results.headline, self._beat, results.picture)
