"""Marking a seat's sums in maths War. The server's records and a player's own results both come from here."""

from collections import Counter
from typing import NamedTuple

from war_game.cards import Card, rank
from war_game.match import Match
from war_game.war import maths


class Marks(NamedTuple):
    """How one seat's sums went. A player's own pass is a sum that they missed."""

    right: int
    unanswered: int
    """The sums that a stand-in played, or whose time ran out. They count neither way."""
    missed: Counter[tuple[Card, Card]]
    """How often each fact was missed. Suits and order make no difference, so a fact is two clubs, smaller first."""
    passed: int = 0
    """How many of the missed sums were passes."""

    @property
    def answered(self) -> int:
        return self.right + self.missed.total()


def mark(match: Match, seat: int) -> Marks:
    """Mark every sum that the seat has been asked so far."""
    right = unanswered = passed = 0
    missed: Counter[tuple[Card, Card]] = Counter()
    for asks, move in match.sums_asked:
        if seat not in asks:
            continue
        cards, answer = asks[seat].cards, move.choices[seat]
        if answer is None and seat not in move.passed:
            unanswered += 1
        elif answer is not None and maths.is_right(answer, maths.value(match.game.rules, cards)):
            right += 1
        else:
            smaller, larger = sorted(4 * rank(card) for card in cards)
            missed[smaller, larger] += 1
            passed += answer is None
    return Marks(right, unanswered, missed, passed)
