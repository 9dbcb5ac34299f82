"""The time, as the presenter was last told it."""

from math import ceil


class Clock:
    now = 0.0

    def seconds_until(self, deadline: float) -> int:
        """What a countdown shows. The microsecond keeps rounding from holding a number past its `next_tick`."""
        return max(0, ceil(deadline - self.now - 1e-6))

    def next_tick(self, deadline: float) -> float | None:
        """When that countdown changes, unless it has run out."""
        left = self.seconds_until(deadline)
        return deadline - (left - 1) if left else None


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
