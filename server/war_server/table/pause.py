"""Pausing a match's clocks, in a way that cannot stall it."""

from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_server.settings import PAUSE_LEAST, PAUSE_TIME


class Pause:
    """Who has paused a match's clocks, and how much pausing each seat has left.

    Each seat has `PAUSE_TIME` for the match, and any pause uses up at least `PAUSE_LEAST` of it.
    """

    __slots__ = ("_used", "by", "since")

    def __init__(self) -> None:
        self.by: int | None = None  # the seat, while the clocks are paused
        self.since = 0.0
        self._used: dict[int, float] = {}

    @property
    def runs_out(self) -> float:
        """When the current pause ends by itself."""
        assert self.by is not None
        return self.since + PAUSE_TIME - self._used.get(self.by, 0)

    def begin(self, seat: int, now: float) -> None:
        if self.by is not None:
            return
        if self._used.get(seat, 0) >= PAUSE_TIME:
            raise Refusal(Reason.no_pauses_left)
        self.by, self.since = seat, now

    def end(self, now: float) -> None:
        assert self.by is not None
        self._used[self.by] = self._used.get(self.by, 0) + max(PAUSE_LEAST, now - self.since)
        self.by = None
