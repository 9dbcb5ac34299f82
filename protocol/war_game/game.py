"""What War and Casino War have in common: who is still in, what has been noted, and the final places."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from war_game.events import Departure, Note, Result, Reveal
from war_game.rules import Rules
from war_game.shuffle import Shuffler


class SeatRanking(NamedTuple):
    """What decides a seat's place in the result. These sort from worst to best, on each field in turn."""

    finalist: bool = False  # it was among the seats compared at the end
    points: int = 0
    score: int = 0
    last_round: int = 0
    left_after_it: bool = False  # it left between rounds, and so outlasted those who were beaten in that round


class Game(ABC):
    """The whole state of a match, including the cards that nobody may see."""

    def __init__(self, rules: Rules, seats: int, key: bytes) -> None:
        self.rules = rules
        self.seats = range(seats)
        self.shuffler = Shuffler(key)
        self.shuffle = self.shuffler.shuffle
        self.playing = list(self.seats)
        self.sitting_out: tuple[int, ...] = ()  # still in the match, but not in the rest of this round
        self.fighters = self.playing  # the seats that take part in the next reveal. `sit_out` keeps it up to date
        self.out: dict[int, SeatRanking] = {}  # in the order that the seats went out
        self.n = 0  # the number of the latest reveal
        self.round = 0
        self.wars = 0
        self.points = [0] * seats if rules.for_points else []
        self.last_round = rules.last_round  # unless the players agree to finish early
        self.at_war = False
        self.notes: list[Note] = []
        self.result: Result | None = None
        self.watched = True  # if not, nobody will read its reveals or answer its questions

    @abstractmethod
    def counts(self) -> list[int]:
        """The cards or chips that each seat has to play with."""

    @abstractmethod
    def leave(self, seat: int, why: Departure) -> None:
        """Take a seat out between two reveals."""

    @abstractmethod
    def reveal(self) -> Reveal:
        """Make the next public step, with no cards."""

    def sit_out(self, seats: tuple[int, ...]) -> None:
        """Have just these seats sit out the rest of the round."""
        self.sitting_out = seats
        self.fighters = [seat for seat in self.playing if seat not in seats] if seats else self.playing

    def totals(self) -> list[int]:
        """Each seat's cards or chips for the result, including any that were scored and are out of play."""
        return self.counts()

    def standing(self) -> list[int]:
        """What each seat is ahead or behind by: its points, or else its cards or chips."""
        return self.points.copy() or self.totals()

    def call_last_round(self, by_host: bool) -> None:
        """Make the current round the last. Between rounds, that is the round just played."""
        self.last_round = self.round
        self.notes.append(Note("time_called" if by_host else "finish_early"))

    def put_out(self, seat: int, why: str, between_rounds: bool = False) -> None:
        """Take a seat out of the match, and remember how long it lasted."""
        self.playing.remove(seat)
        if self.sitting_out:
            self.sit_out(tuple(other for other in self.sitting_out if other != seat))
        self.out[seat] = SeatRanking(last_round=self.round, left_after_it=between_rounds)
        self.notes.append(Note(why, seat))

    def finish(self, reason: str, scores: dict[int, int]) -> None:
        """End the match. Seats in `scores` are placed by any points and then by those, and the rest as they lasted."""
        rankings = [self._ranking(seat, scores) for seat in self.seats]
        best_first = sorted(rankings, reverse=True)
        places = [1 + best_first.index(ranking) for ranking in rankings]
        winner = places.index(1) if scores and places.count(1) == 1 else None
        self.result = Result(winner, places, reason, self.round, self.wars, self.totals(), self.points.copy())
        self.at_war = False

    def _ranking(self, seat: int, scores: dict[int, int]) -> SeatRanking:
        if seat in scores:
            return SeatRanking(finalist=True, points=self.points[seat] if self.points else 0, score=scores[seat])
        return self.out[seat] if seat in self.out else SeatRanking(last_round=self.round)

    def finish_level(self, reason: str, seats: Iterable[int]) -> None:
        """End the match with these seats equal first, unless points part them."""
        self.finish(reason, dict.fromkeys(seats, 0))

    def take_notes(self) -> tuple[Note, ...]:
        """Return the notes made since the last reveal, and clear them."""
        notes = tuple(self.notes)
        self.notes.clear()
        return notes
