"""Deciding how far a match is safely stored.

A move is stored before its reveal is sent, and a result before the last reveal is. Flips carry no information and are
never stored: the store holds a *bound* instead, some way ahead. After a crash, clients say how far they saw, and
departures wait until the bound is passed, so that nothing anyone saw can change.
"""

from msgspec import Struct

LEAST_AHEAD = 16
BOUND = (10, 1024)
BATCH = (2, 160)
"""How far ahead the bound is stored, and reveals are worked out: seconds at the table's pace, and the most reveals."""


class Mark(Struct, frozen=True, gc=False):
    """A match has been shown at least as far as `shown`, and no further than `bound`."""

    shown: int
    bound: int


class Checkpoint:
    """No reveal past `safe` may be sent. It rises to the bound of `mark` only when the store holds that mark."""

    __slots__ = ("_measured", "mark", "pace", "safe", "unsure")

    def __init__(self, now: float, stored: Mark | None = None, pace: float = 0) -> None:
        self.pace = pace  # reveals a second, lately
        self.mark = stored or Mark(0, self._ahead(*BOUND))
        self.safe = stored.bound if stored else -1  # not even the deal, which is reveal 0
        self.unsure = self.safe  # reveals up to this one may have been seen before a crash
        self._measured = (now, self.mark.shown)

    @property
    def pending(self) -> bool:
        return self.safe < self.mark.bound

    @property
    def renew_at(self) -> int:
        """A little short of the bound, so that the next is on the disk before anyone has to wait for it."""
        return self.mark.bound - LEAST_AHEAD // 4

    @property
    def batch(self) -> int:
        return self._ahead(*BATCH)

    def _ahead(self, seconds: float, most: int) -> int:
        return min(most, LEAST_AHEAD + int(self.pace * seconds))

    def confirm(self, stored: Mark) -> None:
        """Every change makes a new mark, so one that is still ours covers all that there is to store."""
        if stored is self.mark:
            self.safe = stored.bound

    def renew(self, shown: int, now: float) -> None:
        then, shown_then = self._measured
        if shown >= shown_then + LEAST_AHEAD:
            self.pace = (shown - shown_then) / max(now - then, 1e-6)
            self._measured = (now, shown)
        self.mark = Mark(shown, shown + self._ahead(*BOUND))

    def hold_for_move(self, shown: int, now: float) -> None:
        self.safe, self.unsure = shown, 0
        self.renew(shown, now)

    def hold_for_result(self, last: int) -> None:
        self.safe, self.mark = min(self.safe, last - 1), Mark(last, last)

    def rest(self, shown: int, last_move: int) -> None:
        """Mark exactly how far the match has got, so that it wakes with nothing new unsure."""
        self.mark = Mark(shown, max(self.unsure, shown, last_move))
        self.safe = min(self.safe, self.mark.bound)
