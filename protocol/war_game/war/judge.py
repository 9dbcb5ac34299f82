"""Which face-up card is best, and whether there is a war."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from war_game.cards import ACE, JACK, JOKER, KING, QUEEN, RANKS, SUITS, TWO, Card, rank
from war_game.rules import Rules

Strength = int | Fraction
Strengths = dict[int, Strength]
JUST_ABOVE_AN_ACE = ACE + Fraction(1, 2)
_COUNTS_AS = {ACE: 11, JACK: 12, QUEEN: 13, KING: 14}


def low_wins(rules: Rules, strengths: Strengths) -> Strengths:
    return {seat: -strength for seat, strength in strengths.items()}


def lowest_beats_ace(rules: Rules, strengths: Strengths) -> Strengths:
    if ACE not in strengths.values():
        return strengths
    return strengths | {seat: JUST_ABOVE_AN_ACE for seat, strength in strengths.items() if strength == rules.ranks[0]}


TWISTS: list[Callable[[Rules, Strengths], Strengths]] = [lowest_beats_ace, low_wins]
"""Rules that change which card is best, in order of precedence. Each is named after the option that turns it on."""


def twisted(rules: Rules, strengths: Strengths) -> Strengths:
    for twist in TWISTS:
        if getattr(rules, twist.__name__):
            strengths = twist(rules, strengths)
    return strengths


def strengths(rules: Rules, up: dict[int, Card]) -> Strengths:
    """How each seat's face-up card fares against these others: higher is better."""
    return twisted(rules, {seat: rank(card) for seat, card in up.items()})


def strongest(strengths: Strengths) -> tuple[int, ...]:
    return tuple(seat for seat, strength in strengths.items() if strength == max(strengths.values()))


def strength(rules: Rules, card: Card) -> int:
    """Of a card by itself."""
    return int(strengths(rules, {0: card})[0])


def price_of_war(rules: Rules, tied: Card) -> int:
    """How many cards each fighter lays, face down and face up."""
    if rules.face_down == "rank":
        return _COUNTS_AS.get(rank(tied), rank(tied))
    return rules.face_down + rules.cards_up


def declares_war(rules: Rules, card: Card) -> bool:
    """Whether this card, just turned, starts a war without a tie."""
    return rules.twos_war and rank(card) == TWO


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
        return self[bytes(cards).translate(RANKS)]

    def __missing__(self, ranks: bytes) -> tuple[tuple[int, ...], bool]:
        up = {seat: 4 * rank for seat, rank in enumerate(ranks) if rank}
        best = strongest(strengths(self.rules, up))
        verdict = self[ranks] = best, len(best) > 1 or any(declares_war(self.rules, card) for card in up.values())
        return verdict


@lru_cache(maxsize=64)
def verdicts(rules: Rules) -> Verdicts:
    return Verdicts(rules)
