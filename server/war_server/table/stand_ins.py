"""Which seats a stand-in is playing, and how near the others are to that."""

from war_server.settings import TIMEOUTS_TO_STAND_IN


class StandIns:
    __slots__ = ("_absences", "seats", "timeouts")

    def __init__(self) -> None:
        self.seats: frozenset[int] = frozenset()
        self.timeouts: dict[int, int] = {}  # in a row
        self._absences: dict[int, tuple[int, float]] = {}  # a reveal, and the seconds spent away from it

    def take_over(self, seat: int) -> None:
        self.seats |= {seat}

    def hand_back(self, seat: int) -> None:
        if seat in self.seats:
            self.seats -= {seat}

    def note_move(self, seat: int) -> None:
        """Any move shows that the seat's owner is in charge of it."""
        self.timeouts.pop(seat, None)
        self.hand_back(seat)

    def note_timeout(self, seat: int) -> bool:
        """Return whether that was one too many."""
        self.timeouts[seat] = self.timeouts.get(seat, 0) + 1
        return self.timeouts[seat] >= TIMEOUTS_TO_STAND_IN

    def note_absence(self, seat: int, shown: int, seconds: float) -> None:
        self._absences[seat] = (shown, self.absent_for(seat, shown) + seconds)

    def absent_for(self, seat: int, shown: int) -> float:
        """Seconds already spent away since the last reveal. Coming and going cannot stall a match."""
        reveal, seconds = self._absences.get(seat, (shown, 0))
        return seconds if reveal == shown else 0
