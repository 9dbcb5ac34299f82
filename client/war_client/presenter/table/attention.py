"""What depends on how long a person has taken: the bell, a win's celebration, and keys pressed by habit."""

from war_client.presenter.clock import Clock, earliest
from war_client.presenter.view import Celebration

BELL_AFTER = 4.0
"""Seconds that others have waited. In a brisk game it never comes to that."""
CALL_AFTER = 0.3
"""A front end rings when the count goes up, so it must first see a new table's count at nought."""
BEAT = 0.125
LONGEST_FLURRY = 2.0


class Bell:
    """Rings once for each time that others are kept waiting, and to call a player to a table."""

    def __init__(self, clock: Clock, on: bool) -> None:
        self.clock, self.on = clock, on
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


class Party:
    """Celebrates each win once, from when its results go up."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self.clock, self.beats = clock, round(seconds / BEAT)
        self.due: float | None = None  # of the next beat; None when there is no party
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

    def view(self, headline: str) -> Celebration | None:
        return None if self.due is None else Celebration(headline, self._beat)


class Flurry:
    """Tells someone who is still hammering the flip key from someone who has seen the question."""

    def __init__(self, clock: Clock, gap: float, longest: float = LONGEST_FLURRY) -> None:
        self.clock, self.gap, self.longest = clock, gap, longest
        self._pressed_at = -gap
        self._ignored_since: float | None = None

    def is_slip(self, question_untouched: bool) -> bool:
        """Tell this of every press. Someone who hammers on regardless does mean the default move."""
        now = self.clock.now
        hasty, self._pressed_at = now - self._pressed_at < self.gap, now
        if self._ignored_since is None:
            self._ignored_since = now
        if question_untouched and hasty and now - self._ignored_since < self.longest:
            return True
        self._ignored_since = None
        return False
