"""Playing a run of matches. Match number i has the same cards whoever plays it, and in whichever process."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from war_client.bots.budget import Budget
from war_game.cards import card_text
from war_game.match import Match
from war_game.rules import parse_rules
from war_game.war.board import Board, Piles
from war_sim import referee, rows
from war_sim.seating import Named, Seats
from war_sim.tally import Tally

MAX_BATCHES = 2000
MATCHES_AT_ONCE = 100


@dataclass(frozen=True)
class Batch:
    """Some or all of a simulation's matches, with everything that a worker process needs to play them."""

    rules: str
    seats: tuple[Named, ...]  # a strategy for each
    seed: int
    games: range  # the indexes of its matches in the whole simulation
    piles: Piles | None = None
    budget: Budget = field(default_factory=Budget)
    wants_rows: bool = False

    def key(self, index: int) -> bytes:
        """The key that shuffles the match with this index."""
        return f"war-sim {self.seed} {index}".encode()

    def deal(self, index: int) -> Match:
        return Match(parse_rules(self.rules), len(self.seats), self.key(index), self.piles)

    def seated(self) -> Seats:
        """Start the strategies. The caller must close what is returned."""
        return Seats(self.seats, parse_rules(self.rules), self.budget, self.seed)

    def split(self) -> list["Batch"]:
        """Cut this into smaller batches, to be shared among workers."""
        return list(self._in_pieces(max(MATCHES_AT_ONCE, len(self.games) // MAX_BATCHES)))

    def _in_pieces(self, size: int) -> Iterator["Batch"]:
        return (replace(self, games=self.games[start : start + size]) for start in range(0, len(self.games), size))

    def played(self, seats: Seats, keep_moves: bool = False) -> Iterator[tuple[int, rows.Dealt, referee.RefereedMatch]]:
        """Play the matches, and yield each with its index and, if rows are wanted, the ranks that were dealt."""
        for group in self._in_pieces(MATCHES_AT_ONCE):
            matches = list(map(self.deal, group.games))
            dealt = [rows.dealt(match.game) if self.wants_rows else [] for match in matches]
            refereed = [
                referee.RefereedMatch(match, self.key(index), seats.thinkers, keep_moves)
                for index, match in zip(group.games, matches, strict=True)
            ]
            referee.play(refereed)
            yield from zip(group.games, dealt, refereed, strict=True)


def play_batch(batch: Batch, seats: Seats) -> Tally:
    """Play a batch, and add up its results."""
    tally = Tally()
    for index, dealt, refereed in batch.played(seats):
        game = refereed.match.game
        tally.add(game)
        tally.asked |= refereed.asked
        tally.moved |= refereed.moved
        if batch.wants_rows:
            tally.rows.append(rows.row(index, dealt, game))
        if index == 0 and isinstance(game, Board):
            piles = [holding.in_play() + holding.scored for holding in game.holdings]
            tally.piles = [[card_text(card, numbers=game.rules.has_numbers) for card in pile] for pile in piles]
    tally.faults = seats.faults.copy()
    return tally
