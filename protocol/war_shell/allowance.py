"""Rate limits."""


class Allowance:
    """A token bucket. Its rate is how many actions are allowed at once, and how many more each second."""

    __slots__ = ("at", "left", "most", "per_second")

    def __init__(self, rate: tuple[int, float], now: float) -> None:
        self.most, self.per_second = rate
        self.left: float = self.most
        self.at = now

    def widen(self, rate: tuple[int, float]) -> None:
        """Add another rate to this one."""
        self.most += rate[0]
        self.left += rate[0]
        self.per_second += rate[1]

    def available(self, now: float) -> float:
        """Return how many actions are allowed now."""
        self.left, self.at = min(self.most, self.left + (now - self.at) * self.per_second), now
        return self.left

    def is_full(self, now: float) -> bool:
        """Whether it is no different from a new one, so that forgetting it loses nothing."""
        return self.available(now) == self.most

    def spend(self, now: float) -> bool:
        """Use up one action, and return whether it was allowed."""
        if self.available(now) < 1:
            return False
        self.left -= 1
        return True
