"""Deciding how far a match is safely stored, and so which reveals may be sent.

A move is stored before its reveal is sent, and a result before the last reveal is. Flips carry no information and are
never stored. Instead the store holds a *bound*: a reveal some way ahead, past which nothing is sent. After a crash, any
reveal up to the bound may have been seen. So departures wait until it is passed, and nothing that anyone saw can
change.
"""

from msgspec import Struct

LEAST_AHEAD = 16
"""The fewest reveals by which a new bound, or a batch of reveals, runs ahead of what has been shown."""
BOUND_SECONDS = 10
BOUND_MOST_AHEAD = 1024
"""The bound is set `BOUND_SECONDS` of play ahead, at the table's pace, but by no more than this many reveals."""
BATCH_SECONDS = 2
BATCH_MOST_AHEAD = 160
"""Reveals are worked out `BATCH_SECONDS` of play ahead, but no more than this many at once."""


class Mark(Struct, frozen=True, gc=False):
    """A match's stored position: it has been shown at least as far as reveal `shown`, and no further than `bound`."""

    shown: int
    bound: int


class Checkpoint:
    """How far one match may be shown, given what the store holds.

    `mark` is the position that should be stored. No reveal past `safe` may be sent, and `safe` rises to the mark's
    bound only when the store holds that mark.
    """

    __slots__ = ("_measured", "mark", "pace", "safe", "unsure")

    def __init__(self, now: float, stored: Mark | None = None, pace: float = 0) -> None:
        self.pace = pace  # reveals a second, lately
        self.mark = stored or Mark(0, self._ahead(BOUND_SECONDS, BOUND_MOST_AHEAD))
        self.safe = stored.bound if stored else -1  # -1 holds back even the deal, which is reveal 0
        self.unsure = self.safe  # reveals up to this one may have been seen before a crash
        self._measured = (now, self.mark.shown)  # when the pace was last measured, and at which reveal

    @property
    def pending(self) -> bool:
        """Whether the latest bound is still waiting to be stored."""
        return self.safe < self.mark.bound

    @property
    def renew_at(self) -> int:
        """The reveal at which to set a new bound. It is a little early, so that nobody has to wait for the disk."""
        return self.mark.bound - LEAST_AHEAD // 4

    @property
    def batch(self) -> int:
        """How many reveals to work out at once."""
        return self._ahead(BATCH_SECONDS, BATCH_MOST_AHEAD)

    def _ahead(self, seconds: float, most: int) -> int:
        """How many reveals to run ahead, to cover `seconds` of play at the table's pace."""
        return min(most, LEAST_AHEAD + int(self.pace * seconds))

    def confirm(self, stored: Mark) -> None:
        """Note that a mark has been stored, and raise `safe` if it is still the latest.

        Marks are compared by identity. A move makes a new mark that may equal the last, and needs a write of its own.
        """
        if stored is self.mark:
            self.safe = stored.bound

    def renew(self, shown: int, now: float) -> None:
        """Measure the pace again, and set a new bound ahead of `shown`."""
        then, shown_then = self._measured
        if shown >= shown_then + LEAST_AHEAD:
            self.pace = (shown - shown_then) / max(now - then, 1e-6)
            self._measured = (now, shown)
        self.mark = Mark(shown, shown + self._ahead(BOUND_SECONDS, BOUND_MOST_AHEAD))

    def hold_for_move(self, shown: int, now: float) -> None:
        """Send nothing past `shown` until the move that was just made is stored."""
        self.safe = shown
        self.unsure = 0
        self.renew(shown, now)

    def hold_for_result(self, last: int) -> None:
        """Hold back the last reveal until the result is stored."""
        self.safe = min(self.safe, last - 1)
        self.mark = Mark(last, last)

    def rest(self, shown: int, last_move: int) -> None:
        """Pull the bound back before the table sleeps, so that on waking no unsent reveal counts as seen."""
        self.mark = Mark(shown, max(self.unsure, shown, last_move))
        self.safe = min(self.safe, self.mark.bound)
