"""A player's part in the fair shuffle, which `war_protocol.fairness` describes."""

from collections.abc import Callable

from war_protocol.fairness import SECRET_SIZE, Commit, hashed


class ShuffleSecret:
    """The random value that we add to a deal.

    We send the server its hash, and open the value only once the server has committed to that hash. Each value is
    opened under one commitment only, or the server could choose its seed knowing ours.
    """

    def __init__(self, random: Callable[[int], bytes]) -> None:
        self._random = random
        self._unopened = b""
        self.opened = b""  # the latest value that we opened, in case the server asks for it again

    def fresh_hash(self) -> bytes:
        """Pick a new value, and return its hash."""
        self._unopened = self._random(SECRET_SIZE)
        return hashed(self._unopened)

    def is_in(self, commit: Commit, seat: int) -> bool:
        """Whether the commitment holds, at our seat, the hash of a value that we have not yet opened."""
        return bool(self._unopened) and seat < len(commit.hashes) and commit.hashes[seat] == hashed(self._unopened)

    def open(self) -> None:
        """Move the value to `opened`, so that no other commitment can use it."""
        self.opened = self._unopened
        self._unopened = b""
