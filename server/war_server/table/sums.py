"""How a player's answers went in maths War."""

from collections import Counter

from msgspec import Struct

from war_game.cards import Card, rank
from war_game.marking import mark
from war_game.match import Match
from war_game.rules import Rules
from war_game.war import maths


class Sums(Struct, frozen=True, array_like=True):
    """How many sums a player answered, and which they got wrong."""

    answered: int = 0
    missed: tuple[tuple[str, int], ...] = ()
    """Each sum that was missed and how often, most often first. Only a few hundred different sums exist."""

    @property
    def right(self) -> int:
        return self.answered - sum(times for _, times in self.missed)

    def __add__(self, other: "Sums") -> "Sums":
        if not other.missed:
            return Sums(self.answered + other.answered, self.missed)
        missed = Counter(dict(self.missed)) + Counter(dict(other.missed))
        return Sums(self.answered + other.answered, tuple(missed.most_common()))


def sums_of(match: Match, seat: int) -> Sums:
    """A seat's marks, in the form that is stored."""
    marks, rules = mark(match, seat), match.game.rules
    return Sums(marks.answered, tuple((_written(rules, cards), times) for cards, times in marks.missed.most_common()))


def _written(rules: Rules, cards: tuple[Card, Card]) -> str:
    """A sum and its right answer, as text."""
    numbers = [str(rank(card)) for card in maths.in_reading_order(rules, cards)]
    return f"{maths.SIGNS[rules.maths].join(numbers)} = {maths.value(rules, cards)}"
