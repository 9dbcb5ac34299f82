"""A seat's agreement to the next deal."""

from war_server.settings import OPENING_TIME


class Consent:
    """Whether a seat is ready, and the hash of the randomness that it will add to the shuffle."""

    __slots__ = ("failed_before", "given", "given_at", "hash", "hash_due", "kept_out", "spoken")

    def __init__(self, hash: bytes = b"", given: bool = False, now: float = 0) -> None:
        self.hash, self.given, self.given_at = hash, given, now
        self.spoken = False  # whether it came in a `ready` message, and not just by sitting down
        self.hash_due: float | None = None  # after a failed deal, when a fresh hash must be in
        self.failed_before = False  # whether this seat has spoilt a deal since the last match
        self.kept_out = False  # whether the seat is to be dealt no more matches

    def give(self, hash: bytes, now: float) -> None:
        self.given = self.spoken = True
        self.given_at = now
        self.hash = hash
        self.hash_due = None

    def assume(self) -> None:
        """Take the seat to be ready, because its owner has kept the others waiting. That counts as a failure."""
        self.given = self.failed_before = True

    def withdraw(self) -> None:
        """Take the agreement back. The hash stays good, since its randomness has not been seen."""
        self.given = self.spoken = False
        self.hash_due = None

    def lapse(self) -> None:
        """Drop the agreement and the hash, because the client that comes back may not have the same randomness."""
        self.withdraw()
        self.hash = b""

    def use(self) -> None:
        """Use the consent up, because the match has begun. The next match needs a new one."""
        self.given = self.spoken = self.failed_before = False
        self.hash = b""

    def ask_again(self, now: float) -> None:
        """Wait for a fresh hash, because the randomness behind the last has been seen."""
        self.given = False
        self.hash = b""
        self.hash_due = now + OPENING_TIME
