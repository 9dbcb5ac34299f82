"""A seat's agreement to the next deal."""

from war_server.settings import OPENING_TIME


class Consent:
    __slots__ = ("failures", "given", "given_at", "hash", "hash_due", "spoken")

    def __init__(self, hash: bytes = b"", given: bool = False, now: float = 0) -> None:
        self.hash, self.given, self.given_at = hash, given, now
        self.spoken = False  # with a `ready`, which a bot or someone at a fixed table need not send
        self.hash_due: float | None = None  # after a failed deal, when a fresh hash must be in
        self.failures = 0  # deals that this seat has spoilt since the last match

    def give(self, hash: bytes, now: float) -> None:
        self.given_at = now
        self.given, self.spoken, self.hash, self.hash_due = True, True, hash, None

    def assume(self) -> None:
        """For an idler, who has held the others up once already."""
        self.given, self.failures = True, max(1, self.failures)

    def withdraw(self) -> None:
        self.given, self.hash_due = False, None

    def use(self) -> None:
        self.given, self.failures = False, 0

    def blame(self) -> None:
        self.failures += 1

    def ask_again(self, now: float) -> None:
        self.given, self.hash_due = False, now + OPENING_TIME
