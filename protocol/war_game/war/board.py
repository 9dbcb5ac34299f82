"""The cards of a War match: what each seat holds, and what lies in the middle."""

from collections.abc import Sequence

from msgspec import Struct

from war_game.cards import NO_CARD, SEVEN, TWO, Card, is_red, new_deck
from war_game.events import Departure, Reveal
from war_game.game import Game
from war_game.rules import Rules
from war_game.war.holding import Holding
from war_game.war.judge import verdicts

Piles = Sequence[Sequence[Card]]


class Outcome(Struct, frozen=True):
    """What a reveal says of its round. The last reveal of a round is made once the table has been cleared of it."""

    wars: int
    pot: int
    winner: int | None = None
    stakes: tuple[tuple[Card, ...], ...] = ()


class Board(Game):
    def __init__(self, rules: Rules, seats: int, key: bytes, piles: Piles | None = None) -> None:
        super().__init__(rules, seats, key)
        self.verdicts = verdicts(rules)
        self.unused: list[Card] = []  # left over from a deal, and never seen
        self.holdings = [Holding(pile, self.shuffle) for pile in piles or self._first_deal()]
        self.clear_pot()
        self.put_away()

    def _first_deal(self) -> Piles:
        deck = new_deck(SEVEN if self.rules.deck == "skat" else TWO, self.rules.jokers)
        if self.rules.deal == "by-colour":
            return [self.shuffle([card for card in deck if is_red(card) == red]) for red in (True, False)]
        return self.deal(deck)

    def deal(self, cards: Sequence[Card]) -> Piles:
        """Shuffle, and cut an equal pile for each seat still in."""
        cards, seats = self.shuffle(cards), len(self.playing)
        size = len(cards) // seats
        self.unused += cards[size * seats :]
        return [cards[size * index : size * (index + 1)] for index in range(seats)]

    def clear_pot(self) -> None:
        self.pot: list[list[Card]] = []  # by the seat they came from, in the order laid
        self.face_down: list[list[Card]] = []
        for _ in self.seats:
            self.pot.append([])
            self.face_down.append([])
        self.up = [NO_CARD] * len(self.seats)
        self.wars_this_round = 0

    def lay(self, seat: int, down: list[Card], up: Card) -> None:
        if down:
            self.face_down[seat] += down
            self.pot[seat] += down
        self.up[seat] = up
        self.pot[seat].append(up)

    def best(self, cards: Sequence[Card]) -> tuple[int, ...]:
        return self.verdicts.of(cards)[0]

    def to_lay(self, seat: int) -> int:
        return self.holdings[seat].to_lay()

    def seats_from(self, first: int) -> list[int]:
        return [*self.seats[first:], *self.seats[:first]]

    def put_away(self) -> None:
        """Winnings go where the rules say, and hands are drawn for the next round."""
        for holding in self.holdings:
            if holding.won:
                holding.put_away(self.rules.winnings)
            if self.rules.hand:
                holding.fill_hand(self.rules.hand)

    def knock_out(self, seat: int, why: str, between_rounds: bool = False) -> None:
        """The seat is out, and all it has joins the pot unseen."""
        holding = self.holdings[seat]
        self.pot[seat] += holding.give_up() + holding.scored
        holding.scored, self.up[seat] = [], NO_CARD
        self.put_out(seat, why, between_rounds)

    def leave(self, seat: int, why: Departure) -> Reveal:
        self.knock_out(seat, why, between_rounds=not self.at_war)
        if len(self.playing) == 1:
            self.holdings[self.playing[0]].won += [card for cards in self.pot for card in cards]
            self.clear_pot()
            self.finish_level(why, self.playing)
        return self.reveal()

    def counts(self) -> list[int]:
        return [holding.count() for holding in self.holdings]

    def totals(self) -> list[int]:
        return [holding.count() + len(holding.scored) for holding in self.holdings]

    def pot_size(self) -> int:
        return sum(map(len, self.pot))

    def reveal(self, cards: Sequence[Card] = (), down: Sequence[int] = (), outcome: Outcome | None = None) -> Reveal:
        """Make the next public step. Without an `outcome`, it shows the pot as it lies."""
        outcome = outcome or Outcome(self.wars_this_round, self.pot_size())
        self.n += 1
        return Reveal(
            self.n,
            self.round,
            tuple(cards),
            tuple(self.counts()),
            outcome.pot,
            outcome.winner,
            tuple(self.out),
            self.at_war,
            outcome.wars,
            tuple(down),
            outcome.stakes,
            self._prisoners() if self.rules.prisoners else (),
            self._scores() if self.rules.winnings == "scored" else (),
            notes=self.take_notes(),
        )

    def _prisoners(self) -> tuple[tuple[Card, ...], ...]:
        return tuple([tuple(holding.prisoners) for holding in self.holdings])

    def _scores(self) -> tuple[int, ...]:
        return tuple([len(holding.scored) for holding in self.holdings])
