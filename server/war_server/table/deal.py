"""The server's side of the fair shuffle."""

from war_game.match import ENGINE
from war_game.rules import Rules
from war_protocol.fairness import Commit, Record, hashed
from war_server.table.roster import Seat


class Deal:
    """One attempt at a fair shuffle.

    The server commits to its seed and to each seat's hash. Each seat then *opens* its hash, by sending the randomness
    behind it. A house bot adds none.
    """

    def __init__(self, rules: Rules, seats: list[Seat], seed: bytes, restarts: list[str], now: float) -> None:
        self.seed, self.began = seed, now
        hashes = [seat.consent.hash for seat in seats]
        self.commit = Commit(rules.text, [seat.name for seat in seats], hashed(seed), hashes, restarts)
        self.values: dict[Seat, bytes | None] = {seat: b"" if seat.house else None for seat in seats}
        self.broke_promise: list[Seat] = []

    @property
    def unopened(self) -> list[Seat]:
        """The seats that have yet to send their randomness."""
        return [seat for seat, value in self.values.items() if value is None]

    def open(self, seat: Seat, value: bytes) -> None:
        """Accept a seat's randomness if it matches the seat's hash, or else note that the seat has spoilt the deal."""
        if hashed(value) == seat.consent.hash:
            self.values[seat] = value
        else:
            self.broke_promise.append(seat)

    @property
    def spoilt_by(self) -> list[Seat]:
        """The seats that opened the wrong value, left or dropped."""
        return self.broke_promise or [seat for seat in self.values if seat.gone or seat.away]

    def record(self) -> Record:
        """The record of the match that this deal begins, with no moves yet."""
        values = [value or b"" for value in self.values.values()]
        return Record(ENGINE, self.commit.rules, self.commit.names, self.seed, values, self.commit.restarts)
