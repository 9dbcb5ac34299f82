"""How long those who are ready at a quick match wait for those who are not."""

from math import inf

from war_server.settings import FIDGET_TIME


class IdleClock:
    """The turn time, from when the wait began. Nothing restarts it, and a change in the seats cuts it short."""

    __slots__ = ("_deadline", "_seats")

    def __init__(self) -> None:
        self._deadline: float | None = None
        self._seats = 0

    def deadline(self, seats: int, turn_time: float, now: float) -> float:
        if self._deadline is None:
            self._deadline = now + turn_time if turn_time else inf
        elif seats != self._seats:
            self._deadline = min(self._deadline, now + FIDGET_TIME)
        self._seats = seats
        return self._deadline

    def stop(self) -> None:
        self._deadline = None
