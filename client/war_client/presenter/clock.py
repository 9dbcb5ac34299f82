"""The time, as the presenter was last told it."""

from math import ceil, inf


class Clock:
    now = 0.0

    def seconds_until(self, deadline: float) -> int:
        """The whole seconds that a countdown shows. A microsecond is taken off so that it changes at `next_tick`."""
        return max(0, ceil(deadline - self.now - 1e-6))

    def next_tick(self, deadline: float, counts_from: float = inf) -> float | None:
        """When a countdown next changes, or None if it has run out. It may show only its last `counts_from` seconds."""
        left = self.seconds_until(deadline)
        return deadline - min(left - 1, counts_from) if left else None


def earliest(*times: float | None) -> float | None:
    first = None
    for time in times:
        if time is not None and (first is None or time < first):
            first = time
    return first
