"""One seat's cards, wherever the rules have put them."""

from collections import deque
from collections.abc import Iterable

from war_game.cards import Card
from war_game.events import Choice
from war_game.shuffle import Shuffle


class Holding:
    """All the cards that belong to one seat."""

    __slots__ = ("aside", "hand", "pile", "prisoners", "scored", "shuffle", "side", "won")

    def __init__(self, pile: Iterable[Card], shuffle: Shuffle) -> None:
        self.shuffle = shuffle
        self.pile = deque(pile)
        self.hand: list[Card] = []
        self.side: list[Card] = []  # winnings that are shuffled to make a new pile when the pile runs out
        self.prisoners: list[Card] = []
        self.aside: list[Card] = []  # top cards in whose place a prisoner was played this round
        self.won: list[Card] = []  # taken from the pot, and not yet put away
        self.scored: list[Card] = []  # winnings that count at the end, and are not played again

    def to_lay(self) -> int:
        """How many cards the seat could lay now."""
        return len(self.pile) + len(self.side) + len(self.hand) + len(self.prisoners)

    def payment(self, price: int) -> int:
        """How many cards the seat would lay in a war: its price, or else all that the seat has."""
        return price if len(self.pile) >= price else min(price, self.to_lay())

    def count(self) -> int:
        """How many cards the seat has in play, which is all but the scored ones."""
        if self.side or self.hand or self.prisoners or self.aside:
            return self.to_lay() + len(self.aside) + len(self.won)
        return len(self.pile) + len(self.won)

    def has_pile(self) -> bool:
        """Return whether there is a top card. If the pile is empty, first shuffle the side pile to replace it."""
        if self.side and not self.pile:
            self.pile += self.shuffle(self.side)
            self.side.clear()
        return bool(self.pile)

    def draw(self) -> Card:
        """Take the next card to lay: the top of the pile, or else the oldest in the hand or in prison."""
        if self.pile or self.has_pile():
            return self.pile.popleft()
        return (self.hand or self.prisoners).pop(0)

    def draw_many(self, count: int) -> tuple[Card, ...]:
        cards = []
        for _ in range(count):
            cards.append(self.pile.popleft() if self.pile else self.draw())
        return tuple(cards)

    def play_from_hand(self, choice: Choice, size: int) -> Card:
        """Take the chosen card from the hand, or else the oldest, and draw up to `size` again."""
        card = self.hand.pop(self.hand.index(choice) if isinstance(choice, int) else 0)
        self.fill_hand(size)
        return card

    def fill_hand(self, size: int) -> None:
        while len(self.hand) < size and (self.pile or self.has_pile()):
            self.hand.append(self.pile.popleft())

    def take_back_aside(self) -> None:
        """Return the cards that were set aside to the top of the pile, in their old order."""
        self.pile.extendleft(reversed(self.aside))
        self.aside = []

    def put_away(self, winnings: str) -> None:
        """Move the cards just won to the place that the `winnings` option names."""
        if winnings == "under":
            self.pile.extend(self.won)
        elif winnings == "side-pile":
            self.side += self.won
        else:
            self.scored += self.won
        self.won = []

    def in_play(self) -> list[Card]:
        return [*self.hand, *self.aside, *self.pile, *self.side, *self.won, *self.prisoners]

    def give_up(self) -> list[Card]:
        """Remove and return all of this seat's cards, except the scored ones."""
        cards = self.in_play()
        for place in (self.hand, self.aside, self.pile, self.side, self.won, self.prisoners):
            place.clear()
        return cards
