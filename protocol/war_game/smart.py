"""The house's hard bot."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from war_game.cards import Card
from war_game.casino import STARTING_CHIPS
from war_game.events import MIN_BET, Ask, Reveal
from war_game.strategy import Strategy
from war_game.view import View
from war_game.war.rescue import before_rescues, rescues


class Smart(Strategy):
    """The hard bot. It has one good habit for each kind of choice."""

    def __init__(self) -> None:
        # For each card that a seat has won and still holds, oldest first: the pot that it came from.
        # Pots are shuffled, so all that is known of the card is that it is one of those.
        # An empty pot stands for a card of which nothing is known.
        self.won: dict[int, list[list[Card]]] = defaultdict(list)
        self.pot: list[Card] = []

    def see(self, view: View, reveal: Reveal) -> None:
        """Keep track of which cards have gone under each pile. That helps only when there is a hand to choose from."""
        if not view.rules.hand:
            return
        self.pot += filter(None, reveal.cards)
        if reveal.winner is not None:
            self.pot += [card for cards in reveal.stakes for card in cards]
            self.won[reveal.winner] += [self.pot] * reveal.pot
            for note in reveal.notes:
                if note.kind == "consolation" and note.seat is not None:
                    self.won[note.seat] += [self.pot[:1]] * note.count
        if not reveal.at_war:
            self.pot = []
            counts = list(before_rescues(reveal).counts)
            for seat, pots in self.won.items():
                del pots[: max(0, len(pots) - counts[seat])]
            for giver, taker, count in rescues(reveal):
                self._hand_over(giver, taker, count, counts[giver], view.rules.hand)
                counts[giver] -= count
                counts[taker] += count

    def _hand_over(self, giver: int, taker: int, count: int, held: int, hand_size: int) -> None:
        """Follow a rescue. The giver, who has `held` cards, gives from its pile first and then from its hand."""
        dealt: list[list[Card]] = [[] for _ in range(held - len(self.won[giver]))]
        pots = dealt + self.won[giver]
        hand, pile = pots[:hand_size], pots[hand_size:]
        from_hand = max(0, count - len(pile))
        self.won[taker] = pile[:count] + hand[:from_hand]
        self.won[giver] = hand[from_hand:] + pile[count:]

    def play(self, view: View, ask: Ask) -> Card:
        """Expect rivals to play their oldest card. Beat it as cheaply as possible, or throw away the worst."""
        hand = sorted(ask.cards, key=view.strength)
        known = [self.won[seat][0] for seat in view.rivals if len(self.won[seat]) == view.now.counts[seat]]
        if not any(known):
            return hand[1]
        threat = max(view.strength(card) for pot in known for card in pot)
        return next((card for card in hand if view.strength(card) > threat), hand[0])

    def pickup(self, view: View, ask: Ask) -> Sequence[Card]:
        return sorted(ask.cards, key=view.strength, reverse=True)

    def capture(self, view: View, ask: Ask) -> Card | None:
        """Keep a great card for the next war, or else keep a poor one out of the pile."""
        best = max(ask.cards, key=view.strength)
        worst = min(ask.cards, key=view.strength)
        if _merit(view, best) > 0.8:
            return best
        return worst if _merit(view, worst) < 0.45 else None

    def prisoner(self, view: View, ask: Ask) -> Card | None:
        best = max(ask.cards, key=view.strength)
        return best if view.now.at_war and _merit(view, best) > 0.8 else None

    def bet(self, view: View, ask: Ask) -> tuple[int, int]:
        """Every bet favours the house, so bet the least, until the last rounds: then bet enough to take the lead."""
        to_beat = max((view.now.counts[seat] + MIN_BET for seat in view.rivals), default=STARTING_CHIPS)
        if view.rules.last_round - view.now.round > 4 or ask.chips - MIN_BET > to_beat:
            return MIN_BET, 0
        bet = min(to_beat - ask.chips + 4, ask.chips)
        return bet - bet % 2, 0  # a bet must be even

    def answer(self, view: View, ask: Ask) -> Fraction:
        return view.value(ask.cards)


def _merit(view: View, card: Card) -> float:
    """How good a card is, from 0 for the deck's worst rank to 1 for its best."""
    ends = [view.strength(4 * rank) for rank in (view.rules.ranks[0], view.rules.ranks[-1])]
    return (view.strength(card) - min(ends)) / (max(ends) - min(ends))
