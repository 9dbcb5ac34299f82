"""Which face-up card is best, and whether there is a war."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from war_game.cards import ACE, JACK, JOKER, KING, ONE, QUEEN, RANKS, SUITS, TWO, Card, rank
from war_game.rules import Rules

Strength = float | Fraction
Strengths = dict[int, Strength]
"""For each seat, how good its face-up card is. The highest wins."""
JUST_ABOVE_AN_ACE = ACE + Fraction(1, 2)
_PRICE_BY_RANK = {ACE: 11, JACK: 12, QUEEN: 13, KING: 14}


def low_wins(rules: Rules, strengths: Strengths) -> Strengths:
    return {seat: -strength for seat, strength in strengths.items()}


def lowest_beats_ace(rules: Rules, strengths: Strengths) -> Strengths:
    """If there is an ace, lift the deck's lowest cards just above it."""
    if ACE not in strengths.values():
        return strengths
    return strengths | {seat: JUST_ABOVE_AN_ACE for seat, strength in strengths.items() if strength == rules.ranks[0]}


TWISTS: list[Callable[[Rules, Strengths], Strengths]] = [lowest_beats_ace, low_wins]
"""Rules that change which card is best, in order of precedence. Each is named after the option that turns it on."""


def twisted(rules: Rules, strengths: Strengths) -> Strengths:
    """Apply each of the `TWISTS` that these rules turn on."""
    for twist in TWISTS:
        if getattr(rules, twist.__name__):
            strengths = twist(rules, strengths)
    return strengths


def strengths(rules: Rules, up: dict[int, Card]) -> Strengths:
    """How each seat's face-up card fares against these others: higher is better."""
    return twisted(rules, {seat: rank(card) for seat, card in up.items()})


def strongest(strengths: Strengths) -> tuple[int, ...]:
    """The seats with the highest strength. There are several if they tie."""
    highest = max(strengths.values(), default=0)
    return tuple([seat for seat, strength in strengths.items() if strength == highest])


def strength(rules: Rules, card: Card) -> int:
    """The strength of a card by itself, with no rival to change it."""
    return int(strengths(rules, {0: card})[0])


@lru_cache(maxsize=64)
def card_strengths(rules: Rules) -> tuple[int, ...]:
    """Every card's `strength` under these rules, indexed by the card."""
    return tuple(strength(rules, card) for card in range(4 * (JOKER + 1)))


def price_of_war(rules: Rules, tied: Card) -> int:
    """How many cards each fighter lays, face down and face up."""
    if rules.face_down == "rank":
        return _PRICE_BY_RANK.get(rank(tied), rank(tied))
    return rules.face_down + rules.cards_up


def declares_war(rules: Rules, card: Card) -> bool:
    """Whether this card, just turned, starts a war without a tie."""
    return rules.twos_war and rank(card) == TWO


class Verdicts(dict[bytes, tuple[tuple[int, ...], bool]]):
    """A cache of judgements under one set of rules.

    A key has each seat's face-up rank, or 0 for none. Its value is the seats with the best card, and whether those
    cards start a war when they have just been turned.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._war_ranks = {rank for rank in range(ONE, JOKER + 1) if declares_war(rules, 4 * rank)}
        # `pair_winners[a][b]` is 0 or 1 if card `a` or card `b` wins outright, and None if it is war.
        self.pair_winners: list[list[int | None]] = []
        for first_rank in range(JOKER + 1):
            winners = [self._outright_winner(first_rank, second_rank) for second_rank in range(JOKER + 1)]
            row = [winner for winner in winners for _ in SUITS]
            self.pair_winners += [row] * len(SUITS)

    def _outright_winner(self, first_rank: int, second_rank: int) -> int | None:
        best, is_war = self[bytes([first_rank, second_rank])]
        return best[0] if best and not is_war else None

    def of(self, cards: Sequence[Card]) -> tuple[tuple[int, ...], bool]:
        """The verdict on these face-up cards, one for each seat."""
        return self[bytes(cards).translate(RANKS)]

    def __missing__(self, ranks: bytes) -> tuple[tuple[int, ...], bool]:
        up: Strengths = {seat: rank for seat, rank in enumerate(ranks) if rank}
        best = strongest(twisted(self.rules, up))
        is_war = len(best) > 1 or not self._war_ranks.isdisjoint(ranks)
        self[ranks] = (best, is_war)
        return best, is_war


@lru_cache(maxsize=64)
def verdicts(rules: Rules) -> Verdicts:
    """The cache of verdicts that all matches with these rules share."""
    return Verdicts(rules)
