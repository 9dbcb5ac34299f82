"""What many matches add up to. Its size depends on the lengths seen, not on the number of matches."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt

from war_game.casino import TIE_PAYS, Casino
from war_game.game import Game
from war_sim.rows import Row

Z = 1.96
"""How many standard deviations a 95% interval reaches on each side of the mean."""


@dataclass
class Tally:
    """The results of some matches, added up."""

    winners: Counter[int | None] = field(default_factory=Counter)
    draw_reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # how many matches lasted each number of rounds
    sums: Counter[str] = field(default_factory=Counter)  # of wars, and of the casino's hands and bets
    asked: set[tuple[int, str]] = field(default_factory=set)  # each seat, with each kind of question that it had
    moved: set[int] = field(default_factory=set)  # the seats that ever made a move of their own
    faults: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # if they were asked for. A total does not keep them
    piles: list[list[str]] = field(default_factory=list)  # at the end of the first match, as text

    def add(self, game: Game) -> None:
        assert game.result
        self.winners[game.result.winner] += 1
        if game.result.winner is None:
            self.draw_reasons[game.result.reason] += 1
        self.lengths[game.round] += 1
        self.sums["wars"] += game.wars
        if isinstance(game, Casino):
            self.sums.update(hands=game.hands, ties=game.ties, staked=game.staked, house_won=game.house_won)

    def merge(self, other: "Tally") -> None:
        """Add another tally's counts to this one. Its rows and faults are not taken."""
        self.winners.update(other.winners)
        self.draw_reasons.update(other.draw_reasons)
        self.lengths.update(other.lengths)
        self.sums.update(other.sums)
        self.asked |= other.asked
        self.moved |= other.moved
        self.piles = self.piles or other.piles

    @property
    def games(self) -> int:
        return self.winners.total()

    def nth_length(self, index: int) -> int:
        """The length of the match at this index, if all were sorted from the shortest."""
        lengths = sorted(self.lengths)
        totals = accumulate(self.lengths[length] for length in lengths)
        return next(length for length, total in zip(lengths, totals, strict=True) if total > index)

    def rounds(self) -> dict[str, float]:
        """The mean, median and standard deviation of the matches' lengths."""
        games = self.games
        total = sum(length * count for length, count in self.lengths.items())
        squares = sum(length**2 * count for length, count in self.lengths.items())
        median = (self.nth_length((games - 1) // 2) + self.nth_length(games // 2)) / 2
        variance = (games * squares - total**2) / (games * max(1, games - 1))
        return {"mean": total / games, "median": median, "sd": sqrt(variance)}

    def edges(self) -> dict[str, float]:
        """The casino's edges, in percent. The tie bet's is what a one-chip tie bet on every hand would have lost."""
        tie_return = (TIE_PAYS + 1) * self.sums["ties"] / self.sums["hands"]
        return {
            "house_edge": 100 * self.sums["house_won"] / self.sums["staked"],
            "tie_bet_edge": 100 * (1 - tie_return),
        }


def percent_with_interval(wins: float, games: int) -> tuple[float, float, float]:
    """A proportion in percent, with its 95% Wilson interval."""
    share = wins / games
    centre = share + Z**2 / (2 * games)
    spread = sqrt(Z**2 * (share * (1 - share) / games + Z**2 / (4 * games**2)))
    scale = 1 + Z**2 / games
    low = abs(100 * (centre - spread) / scale)  # rounding could otherwise make it print as -0.0
    high = 100 * (centre + spread) / scale
    return 100 * share, low, high
