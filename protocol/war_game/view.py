"""What a seat may know. It is built from reveals alone, so it cannot hold a secret."""

from collections.abc import Sequence
from fractions import Fraction

from war_game.cards import Card
from war_game.events import Reveal
from war_game.rules import Rules
from war_game.war import judge, maths


class View:
    """The table as one seat sees it. `now` is the latest reveal; number 0 gives the counts after the deal."""

    def __init__(self, rules: Rules, seat: int, now: Reveal) -> None:
        self.rules = rules
        self.seat = seat
        self.now = now
        self._strengths = judge.card_strengths(rules)

    def __repr__(self) -> str:
        return f"View(rules={self.rules.title!r}, seat={self.seat}, now={self.now})"

    @property
    def rivals(self) -> list[int]:
        """The other seats that are still in."""
        return [seat for seat in range(len(self.now.counts)) if seat != self.seat and seat not in self.now.out]

    def strength(self, card: Card) -> int:
        """A sort key under these rules: the better the card, the higher."""
        return self._strengths[card]

    def value(self, cards: Sequence[Card]) -> Fraction:
        """What two cards are worth in maths War."""
        return maths.value(self.rules, cards)
