"""Which face-up card is best, and whether there is a war."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from war_game.cards import JOKER, SUITS, TWO, Card, rank
from war_game.rules import Rules

Strengths = dict[int, int]


def low_wins(strengths: Strengths) -> Strengths:
    return {seat: -strength for seat, strength in strengths.items()}


TWISTS: list[Callable[[Strengths], Strengths]] = [low_wins]
"""Rules that change which card is best, in order of precedence. Each is named after the option that turns it on."""


def strengths(rules: Rules, up: dict[int, Card]) -> Strengths:
    """How each seat's face-up card fares against these others: higher is better."""
    result = {seat: rank(card) for seat, card in up.items()}
    for twist in TWISTS:
        if getattr(rules, twist.__name__):
            result = twist(result)
    return result


def strength(rules: Rules, card: Card) -> int:
    return strengths(rules, {0: card})[0]


def declares_war(rules: Rules, card: Card) -> bool:
    """Whether this card, just turned, starts a war without a tie."""
    return rules.twos_war and rank(card) == TWO


_RANKS = bytes(map(rank, range(256)))


class Verdicts(dict[bytes, tuple[tuple[int, ...], bool]]):
    """From each seat's rank (0 for none) to the seats with the best card, and whether a new reveal is a war.

    There are only so many mixes of ranks, so each is judged once and then looked up.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # For any two cards: 0 or 1 if the first or the second wins outright, and None if it is war.
        pairs = [[self[bytes([a, b])] for b in range(JOKER + 1)] for a in range(JOKER + 1)]
        rows = [[None if war or not best else best[0] for best, war in row for _ in SUITS] for row in pairs]
        self.pair_winners = [row for row in rows for _ in SUITS]

    def of(self, cards: Sequence[Card]) -> tuple[tuple[int, ...], bool]:
        return self[bytes(cards).translate(_RANKS)]

    def __missing__(self, ranks: bytes) -> tuple[tuple[int, ...], bool]:
        up = {seat: 4 * rank for seat, rank in enumerate(ranks) if rank}
        by_seat = strengths(self.rules, up)
        best = tuple(seat for seat in up if by_seat[seat] == max(by_seat.values()))
        verdict = self[ranks] = best, len(best) > 1 or any(declares_war(self.rules, card) for card in up.values())
        return verdict


@lru_cache(maxsize=64)
def verdicts(rules: Rules) -> Verdicts:
    return Verdicts(rules)
