"""What War and Casino War have in common: who is still in, what has been noted, and the final places."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import NamedTuple

from war_game.events import Departure, Note, Result, Reveal
from war_game.rules import Rules
from war_game.shuffle import Shuffle


class Standing(NamedTuple):
    """How well a seat did. Standings sort from worst to best, on each field in turn."""

    finalist: bool = False
    score: int = 0
    last_round: int = 0
    left_after_it: bool = False


class Game(ABC):
    """The secret state of a match."""

    def __init__(self, rules: Rules, seats: int, key: bytes) -> None:
        self.rules = rules
        self.seats = range(seats)
        self.shuffle = Shuffle(key)
        self.playing = list(self.seats)
        self.sitting_out: tuple[int, ...] = ()  # still in the match, but not in the rest of this round
        self.out: dict[int, Standing] = {}  # in the order that the seats went out
        self.n = self.round = self.wars = 0
        self.last_round = rules.last_round  # unless the players agree to finish early
        self.at_war = False
        self.notes: list[Note] = []
        self.result: Result | None = None

    @abstractmethod
    def counts(self) -> list[int]:
        """The cards or chips that each seat has to play with."""

    @abstractmethod
    def leave(self, seat: int, why: Departure) -> Reveal:
        """Take a seat out between two reveals."""

    @abstractmethod
    def reveal(self) -> Reveal:
        """Make the next public step, with no cards."""

    @property
    def fighters(self) -> list[int]:
        """The seats that take part in the next reveal."""
        if not self.sitting_out:
            return self.playing
        return [seat for seat in self.playing if seat not in self.sitting_out]

    def totals(self) -> list[int]:
        return self.counts()

    def call_last_round(self, by_host: bool) -> None:
        """The round in progress is the last or, between rounds, the one just played was."""
        self.last_round = self.round
        self.notes.append(Note("time_called" if by_host else "finish_early"))

    def put_out(self, seat: int, why: str, between_rounds: bool = False) -> None:
        self.playing.remove(seat)
        self.out[seat] = Standing(last_round=self.round, left_after_it=between_rounds)
        self.notes.append(Note(why, seat))

    def finish(self, reason: str, scores: dict[int, int]) -> None:
        """End the match. Seats in `scores` are placed by them, and the rest by how long they lasted."""
        standings = [self._standing(seat, scores) for seat in self.seats]
        best_first = sorted(standings, reverse=True)
        places = [1 + best_first.index(standing) for standing in standings]
        winner = places.index(1) if scores and places.count(1) == 1 else None
        self.result = Result(winner, places, reason, self.round, self.wars, self.totals())
        self.at_war = False

    def _standing(self, seat: int, scores: dict[int, int]) -> Standing:
        if seat in scores:
            return Standing(finalist=True, score=scores[seat])
        return self.out[seat] if seat in self.out else Standing(last_round=self.round)

    def finish_level(self, reason: str, seats: Iterable[int]) -> None:
        """End the match with these seats equal first."""
        self.finish(reason, dict.fromkeys(seats, 0))

    def take_notes(self) -> tuple[Note, ...]:
        """The notes made since the last reveal, for the next one."""
        notes = tuple(self.notes)
        self.notes.clear()
        return notes
