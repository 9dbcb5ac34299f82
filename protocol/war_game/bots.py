"""The built-in strategies."""

from collections.abc import Sequence
from fractions import Fraction

from war_game.cards import Card
from war_game.events import Ask
from war_game.expert import Expert
from war_game.smart import Smart
from war_game.strategy import Strategy
from war_game.view import View

SLIPS = 0.2
"""The share of its sums that the easy bot gets wrong."""


class Haphazard(Strategy):
    """The easy bot. It makes any legal move, though its bets are small enough to last a while."""

    def play(self, view: View, ask: Ask) -> Card | None:
        return self.random.choice(ask.cards)

    def prisoner(self, view: View, ask: Ask) -> Card | None:
        return self.random.choice([None, *ask.cards])

    capture = prisoner

    def pickup(self, view: View, ask: Ask) -> Sequence[Card]:
        return self.random.sample(ask.cards, len(ask.cards))

    def bet(self, view: View, ask: Ask) -> tuple[int, int]:
        bet = 2 * self.random.randint(1, min(10, ask.chips // 2))
        return bet, self.random.randint(0, min(2, ask.chips - bet))

    def war(self, view: View, ask: Ask) -> bool:
        return self.random.random() < 0.5

    def answer(self, view: View, ask: Ask) -> Fraction:
        """Work out the sum, but now and then mistake the first card for one of the next rank."""
        first, second = ask.cards
        return view.value((first + 4, second) if self.random.random() < SLIPS else ask.cards)


HOUSE_STRATEGIES: dict[str, type[Strategy]] = {"default": Strategy, "random": Haphazard, "smart": Smart}
"""The strategies that a server seats as house bots. Their names are part of the protocol."""
STRATEGIES = HOUSE_STRATEGIES | {"expert": Expert}
"""The strategies that `--strategy` knows by name."""
