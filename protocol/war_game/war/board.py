"""The cards of a War match: what each seat holds, and what lies in the middle."""

from collections.abc import Sequence

from msgspec import Struct

from war_game.cards import NO_CARD, Card, is_red, new_deck
from war_game.events import Departure, Number, Reveal
from war_game.game import Game
from war_game.rules import Rules
from war_game.war import maths
from war_game.war.holding import Holding
from war_game.war.judge import verdicts

Piles = Sequence[Sequence[Card]]
Numbers = tuple[Number | None, ...]
Pot = list[tuple[Card, ...]]
"""Cards in the middle of the table, by the seat that they came from, in the order laid."""
FEW_RANKS = 5
"""A deck with this many ranks or fewer is too small to play with, so two are used."""


class Outcome(Struct, frozen=True, gc=False):
    """How the round stands, for a reveal to report.

    It is kept apart from the board because the pot has already been cleared when a round's last reveal is made.
    """

    wars: int
    pot: int
    winner: int | None = None
    stakes: tuple[tuple[Card, ...], ...] = ()


class Shown(Struct, frozen=True, gc=False):
    """The cards that a reveal turns, as they lay before they were judged."""

    cards: tuple[Card, ...] = ()
    down: tuple[int, ...] = ()
    pairs: dict[int, maths.Pair] = {}


NOTHING_TURNED = Shown()
UNSEEN = Reveal(0, 0, (), ())
"""Stands in for every reveal of a match that nobody watches."""


class Board(Game):
    """The state of a War match, with the small steps that the rules are written in."""

    def __init__(self, rules: Rules, seats: int, key: bytes, piles: Piles | None = None) -> None:
        super().__init__(rules, seats, key)
        self.verdicts = verdicts(rules)
        self.wars_won = [0] * seats
        self.price = 0  # how many cards each fighter lays in the war that has been declared
        self.chooser: int | None = None  # a round's winner, while it has choices to make about its winnings
        self.unused: list[Card] = []  # left over from a deal, and never seen
        self.holdings = [Holding(pile, self.shuffle) for pile in piles or self._first_deal()]
        self.clear_pot()
        self.put_away()

    def _first_deal(self) -> Piles:
        deck = new_deck(self.rules.ranks, self.rules.jokers)
        if len(self.rules.ranks) <= FEW_RANKS:
            deck *= 2
        if self.rules.deal == "by-colour":
            return [self.shuffle([card for card in deck if is_red(card) == red]) for red in (True, False)]
        return self.deal(deck)

    def deal(self, cards: Sequence[Card]) -> Piles:
        """Shuffle, and cut an equal pile for each seat still in."""
        cards = self.shuffle(cards)
        seats = len(self.playing)
        size = len(cards) // seats
        size -= size % self.rules.cards_up
        self.unused += cards[size * seats :]
        return [cards[size * index : size * (index + 1)] for index in range(seats)]

    def clear_pot(self) -> None:
        """Empty the middle of the table for a new round."""
        seats = len(self.holdings)
        self.pot: Pot = [()] * seats
        self.face_down = self.pot.copy()
        self.up = [NO_CARD] * seats
        self.pairs: dict[int, maths.Pair] = {}
        self.wars_this_round = 0
        if self.sitting_out:
            self.sit_out(())

    def lay_face_down(self, seat: int, count: int) -> None:
        cards = self.holdings[seat].draw_many(count)
        self.face_down[seat] += cards
        self.pot[seat] += cards

    def verdict(self) -> tuple[tuple[int, ...], bool]:
        """The seats that are best as the cards lie, and whether that may be a war."""
        if not self.pairs:
            return self.verdicts.of(self.up)
        best = maths.best(self.rules, self.pairs)
        return best, len(best) > 1

    def withdraw(self, seat: int) -> None:
        """Stop a seat's face-up cards from being compared. They stay in the pot."""
        self.up[seat] = NO_CARD
        self.pairs.pop(seat, None)

    def narrow_war(self, fighters: Sequence[int]) -> None:
        """Leave the war to these seats. The others sit out the rest of the round."""
        self.sit_out(tuple([seat for seat in self.playing if seat not in fighters]))
        for seat in self.sitting_out:
            self.withdraw(seat)

    def widen_war(self) -> None:
        """Bring the seats that sat out back into the war, if they have cards."""
        self.sit_out(tuple(seat for seat in self.sitting_out if not self.to_lay(seat)))

    def to_lay(self, seat: int) -> int:
        return self.holdings[seat].to_lay()

    def short_seats(self) -> list[int]:
        """The fighters that cannot pay for the war."""
        short = []
        for seat in self.fighters:
            if self.holdings[seat].payment(self.price) < self.price:
                short.append(seat)
        return short

    def empty_seats(self) -> list[int]:
        """The seats still in that have no cards in play."""
        empty = []
        for seat in self.playing:
            holding = self.holdings[seat]
            if not (holding.pile or holding.count()):
                empty.append(seat)
        return empty

    def seats_from(self, first: int) -> list[int]:
        """All the seats in order round the table, starting with `first`."""
        return [*self.seats[first:], *self.seats[:first]]

    def put_away(self) -> None:
        """Put winnings where the rules say, and draw hands for the next round."""
        hand = self.rules.hand
        for holding in self.holdings:
            if holding.won:
                holding.put_away(self.rules.winnings)
            if hand and len(holding.hand) < hand:
                holding.fill_hand(hand)

    def hand_over(self, giver: int, taker: int, count: int) -> None:
        """Move cards, one by one as the giver would lay them, into the taker's hand and then under its pile."""
        holding = self.holdings[taker]
        for _ in range(count):
            place = holding.hand if len(holding.hand) < self.rules.hand else holding.pile
            place.append(self.holdings[giver].draw())

    def knock_out(self, seat: int, why: str, between_rounds: bool = False) -> None:
        """Put a seat out of the match. All its cards join the pot unseen."""
        holding = self.holdings[seat]
        self.pot[seat] += (*holding.give_up(), *holding.scored)
        holding.scored = []
        self.withdraw(seat)
        self.put_out(seat, why, between_rounds)

    def leave(self, seat: int, why: Departure) -> None:
        self.knock_out(seat, why, between_rounds=not self.at_war)
        if len(self.playing) == 1:
            self.holdings[self.playing[0]].won += [card for cards in self.pot for card in cards]
            self.clear_pot()
            self.finish_level(why, self.playing)
        elif not self.fighters:
            self.widen_war()
            if not self.fighters:
                self.finish_level("no_cards", self.playing)

    def counts(self) -> list[int]:
        return [holding.count() for holding in self.holdings]

    def totals(self) -> list[int]:
        return [holding.count() + len(holding.scored) for holding in self.holdings]

    def pot_size(self) -> int:
        return sum(map(len, self.pot))

    def reveal(self, shown: Shown = NOTHING_TURNED, outcome: Outcome | None = None) -> Reveal:
        """Make the next public step. Without an `outcome`, it shows the pot as it lies."""
        self.n += 1
        if not self.watched:
            self.notes.clear()
            return UNSEEN
        rules = self.rules
        outcome = outcome or Outcome(self.wars_this_round, self.pot_size())
        second, answers, values = self._sums(shown.pairs) if shown.pairs else ((), (), ())
        # The fields are in `Reveal`'s order, and are not named because that would take twice as long.
        return Reveal(
            self.n,
            self.round,
            shown.cards,
            tuple(self.counts()),
            outcome.pot,
            outcome.winner,
            tuple(self.out),
            self.at_war,
            outcome.wars,
            shown.down,
            outcome.stakes,
            self._prisoners() if rules.prisoners else (),
            self._scores() if rules.winnings == "scored" else (),
            NO_CARD,  # there is no house
            self.take_notes() if self.notes else (),
            self.sitting_out,
            tuple(self.wars_won) if rules.wars_to_win else (),
            second,
            answers,
            values,
            tuple(self.points),
        )

    def _sums(self, pairs: dict[int, maths.Pair]) -> tuple[tuple[Card, ...], Numbers, Numbers]:
        """Each seat's second card, its answer and the right answer."""
        second = [NO_CARD] * len(self.seats)
        answers: list[Number | None] = [None] * len(self.seats)
        values = answers.copy()
        for seat, pair in pairs.items():
            second[seat] = pair.second
            answers[seat] = pair.answer
            values[seat] = pair.worth.answer
        return tuple(second), tuple(answers), tuple(values)

    def _prisoners(self) -> tuple[tuple[Card, ...], ...]:
        return tuple([tuple(holding.prisoners) for holding in self.holdings])

    def _scores(self) -> tuple[int, ...]:
        return tuple([len(holding.scored) for holding in self.holdings])
