"""Rate limits."""


class Allowance:
    """A token bucket: so many at once, then so many a second."""

    __slots__ = ("at", "left", "rate")

    def __init__(self, rate: tuple[int, float], now: float) -> None:
        self.rate, self.at = rate, now
        self.left: float = rate[0]

    def available(self, now: float) -> float:
        most, per_second = self.rate
        self.left, self.at = min(most, self.left + (now - self.at) * per_second), now
        return self.left

    def spend(self, now: float) -> bool:
        if self.available(now) < 1:
            return False
        self.left -= 1
        return True
