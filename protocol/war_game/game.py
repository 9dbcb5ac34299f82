"""What War and Casino War have in common: who is still in, what has been noted, and the final places."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from war_game.events import Departure, Note, Result, Reveal
from war_game.rules import Rules
from war_game.shuffle import Shuffle


class Game(ABC):
    """The secret state of a match."""

    def __init__(self, rules: Rules, seats: int, key: bytes) -> None:
        self.rules = rules
        self.seats = range(seats)
        self.shuffle = Shuffle(key)
        self.playing = list(self.seats)
        self.out: dict[int, float] = {}  # the round in which each seat went out
        self.n = self.round = self.wars = 0
        self.at_war = False
        self.notes: list[Note] = []
        self.result: Result | None = None

    @abstractmethod
    def counts(self) -> list[int]:
        """The cards or chips that each seat has to play with."""

    @abstractmethod
    def leave(self, seat: int, why: Departure) -> Reveal:
        """Take a seat out between two reveals."""

    def totals(self) -> list[int]:
        return self.counts()

    def put_out(self, seat: int, why: str, between_rounds: bool = False) -> None:
        self.playing.remove(seat)
        self.out[seat] = self.round + between_rounds / 2
        self.notes.append(Note(why, seat))

    def finish(self, reason: str, scores: dict[int, int]) -> None:
        """End the match. Seats in `scores` are placed by them, and the rest by how long they lasted."""
        standing = [(1, scores[s]) if s in scores else (0, self.out.get(s, self.round)) for s in self.seats]
        places = [1 + sum(other > own for other in standing) for own in standing]
        winner = places.index(1) if scores and places.count(1) == 1 else None
        self.result = Result(winner, places, reason, self.round, self.wars, self.totals())
        self.at_war = False

    def finish_level(self, reason: str, seats: Iterable[int]) -> None:
        """End the match with these seats equal first."""
        self.finish(reason, dict.fromkeys(seats, 0))

    def take_notes(self) -> tuple[Note, ...]:
        """The notes made since the last reveal, for the next one."""
        notes = tuple(self.notes)
        self.notes.clear()
        return notes
