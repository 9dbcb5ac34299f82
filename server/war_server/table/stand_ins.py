"""Stand-ins, which make the default moves for a seat whose owner is away or has stopped playing."""

from war_server.settings import TIMEOUTS_TO_STAND_IN


class StandIns:
    """The seats that stand-ins are playing, and the timeouts and absences that lead to one."""

    __slots__ = ("_absences", "seats", "timeouts")

    def __init__(self) -> None:
        self.seats: frozenset[int] = frozenset()
        self.timeouts: dict[int, int] = {}  # how many turns in a row each seat has let run out
        self._absences: dict[int, tuple[int, float]] = {}  # a reveal, and the seconds spent away from it

    def take_over(self, seat: int) -> None:
        self.seats |= {seat}

    def hand_back(self, seat: int) -> None:
        if seat in self.seats:
            self.seats -= {seat}

    def note_move(self, seat: int) -> None:
        """Note that the seat's owner has moved, which clears its timeouts and relieves any stand-in."""
        self.timeouts.pop(seat, None)
        self.hand_back(seat)

    def note_timeout(self, seat: int) -> bool:
        """Count a turn that ran out, and return whether the seat has now had too many in a row."""
        self.timeouts[seat] = self.timeouts.get(seat, 0) + 1
        return self.timeouts[seat] >= TIMEOUTS_TO_STAND_IN

    def note_absence(self, seat: int, shown: int, seconds: float) -> None:
        """Add to the time that a seat has spent away since reveal `shown`."""
        self._absences[seat] = (shown, self.absent_for(seat, shown) + seconds)

    def absent_for(self, seat: int, shown: int) -> float:
        """The seconds that a seat has spent away since the last reveal.

        They add up, so that dropping and coming back again and again cannot stall a match.
        """
        reveal, seconds = self._absences.get(seat, (shown, 0))
        return seconds if reveal == shown else 0
