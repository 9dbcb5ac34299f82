"""What many matches add up to. Its size depends on the lengths seen, not on the number of matches."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt

from war_game.casino import TIE_PAYS, Casino
from war_game.game import Game
from war_sim.rows import Row

Z = 1.96


@dataclass
class Tally:
    winners: Counter[int | None] = field(default_factory=Counter)
    draw_reasons: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # if they were asked for. A total does not keep them
    piles: list[list[int]] = field(default_factory=list)  # at the end of the first match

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
        self.winners.update(other.winners)
        self.draw_reasons.update(other.draw_reasons)
        self.lengths.update(other.lengths)
        self.sums.update(other.sums)
        self.piles = self.piles or other.piles

    @property
    def games(self) -> int:
        return self.winners.total()

    def nth_length(self, index: int) -> int:
        lengths = sorted(self.lengths)
        totals = accumulate(self.lengths[length] for length in lengths)
        return next(length for length, total in zip(lengths, totals, strict=True) if total > index)

    def rounds(self) -> dict[str, float]:
        games = self.games
        total, squares = (sum(length**power * n for length, n in self.lengths.items()) for power in (1, 2))
        median = (self.nth_length((games - 1) // 2) + self.nth_length(games // 2)) / 2
        variance = (games * squares - total**2) / (games * max(1, games - 1))
        return {"mean": total / games, "median": median, "sd": sqrt(variance)}

    def edges(self) -> dict[str, float]:
        """In percent. The tie bet's is what a one-chip tie bet on every hand would have lost."""
        tie_return = (TIE_PAYS + 1) * self.sums["ties"] / self.sums["hands"]
        return {
            "house_edge": 100 * self.sums["house_won"] / self.sums["staked"],
            "tie_bet_edge": 100 * (1 - tie_return),
        }


def percent_with_interval(wins: float, games: int) -> tuple[float, float, float]:
    """A proportion in percent, with its 95% Wilson interval."""
    z2, p = Z**2, wins / games
    centre, spread = p + z2 / (2 * games), sqrt(z2 * (p * (1 - p) / games + z2 / (4 * games**2)))
    return 100 * p, abs(100 * (centre - spread) / (1 + z2 / games)), 100 * (centre + spread) / (1 + z2 / games)
