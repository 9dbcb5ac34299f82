"""How a player's answers went in maths War."""

from collections import Counter

from msgspec import Struct

from war_game.cards import rank
from war_game.events import Asks, Reveal
from war_game.rules import Rules
from war_game.war import maths


class Sums(Struct, frozen=True, array_like=True):
    answered: int = 0
    missed: tuple[tuple[str, int], ...] = ()
    """Each fact and how often, most often first. There are only a few hundred facts."""

    @property
    def right(self) -> int:
        return self.answered - sum(times for _, times in self.missed)

    def __add__(self, other: "Sums") -> "Sums":
        if not other.missed:
            return Sums(self.answered + other.answered, self.missed)
        missed = Counter(dict(self.missed)) + Counter(dict(other.missed))
        return Sums(self.answered + other.answered, tuple(missed.most_common()))


def mark(sums: dict[int, Sums], rules: Rules, asks: Asks, reveal: Reveal) -> None:
    """Add the answers that a reveal shows, by seat. No answer is no mistake: it may have been a stand-in's."""
    for seat, ask in asks.items():
        if ask.n == reveal.n and ask.kind == "answer" and (answer := reveal.answers[seat]) is not None:
            value, cards = maths.value(rules, ask.cards), maths.in_reading_order(rules, sorted(ask.cards))
            fact = f"{maths.SIGNS[rules.maths].join(str(rank(card)) for card in cards)} = {value}"
            sums[seat] = sums.get(seat, Sums()) + Sums(1, () if maths.is_right(answer, value) else ((fact, 1),))
