"""The time, as the presenter was last told it."""

from math import ceil


class Clock:
    now = 0.0

    def seconds_until(self, deadline: float) -> int:
        """The whole seconds that a countdown shows. A microsecond is taken off so that it changes at `next_tick`."""
        return max(0, ceil(deadline - self.now - 1e-6))

    def next_tick(self, deadline: float) -> float | None:
        """The time at which a countdown next changes, or None if it has run out."""
        left = self.seconds_until(deadline)
        return deadline - (left - 1) if left else None


def earliest(*times: float | None) -> float | None:
    known = [time for time in times if time is not None]
    return min(known) if known else None
