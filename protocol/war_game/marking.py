"""Marking a seat's sums in maths War. The server's records and a player's own results both come from here."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from war_game.cards import Card, rank
from war_game.match import Match
from war_game.war import maths


class Attempt(NamedTuple):
    """One sum that a player answered or passed. Suits and order make no difference, so it has only the two numbers."""

    smaller: int
    larger: int
    right: bool
    passed: bool


class Marks(NamedTuple):
    """How one seat's sums went. A player's own pass is a sum that they missed."""

    right: int
    unanswered: int
    """The sums that a stand-in played, or whose time ran out. They count neither way."""
    missed: Counter[tuple[Card, Card]]
    """How often each fact was missed. A fact is written as two clubs, the smaller first."""
    passed: int = 0
    """How many of the missed sums were passes."""

    @property
    def answered(self) -> int:
        return self.right + self.missed.total()


def attempts(match: Match, seat: int) -> Iterator[Attempt]:
    """The sums that the seat's own player has tried so far, in order."""
    for asks, move in match.sums_asked:
        if seat in asks and ((answer := move.choices[seat]) is not None or seat in move.passed):
            smaller, larger = sorted(map(rank, asks[seat].cards))
            right = maths.is_right(answer, maths.OPERATIONS[match.game.rules.maths](smaller, larger))
            yield Attempt(smaller, larger, right, passed=answer is None)


def mark(match: Match, seat: int) -> Marks:
    """Mark every sum that the seat has been asked so far."""
    tried = list(attempts(match, seat))
    asked = sum(seat in asks for asks, _ in match.sums_asked)
    missed = Counter((4 * each.smaller, 4 * each.larger) for each in tried if not each.right)
    return Marks(len(tried) - missed.total(), asked - len(tried), missed, sum(each.passed for each in tried))
