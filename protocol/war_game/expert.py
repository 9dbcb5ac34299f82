"""The strongest built-in strategy. It counts cards, learns each rival's habit, and plays the card that gains most."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from war_game.cards import JOKER, Card, new_deck
from war_game.counting import CardCounter
from war_game.events import Ask, Reveal
from war_game.rules import Rules
from war_game.smart import Smart
from war_game.view import View
from war_game.war.judge import strength

Odds = dict[int, float]
"""For a card that is yet to be played, the chance of each worth that it may have."""

LEAST_WORTH = 2
"""What the deck's worst card is worth. Each better rank is worth one more."""
GUESSES = 10
"""How many hands are imagined for a rival before each play."""
MEMORY = 0.9
"""How much of the evidence about a rival's habit is kept from one round to the next."""
SURPRISE = 0.05
"""The chance allowed for a card that a habit did not foresee, so that one miss does not rule the habit out."""


class Expert(Smart):
    """Plays from a hand by forecasting its rivals' cards. It makes every other kind of choice as `Smart` does."""

    def __init__(self) -> None:
        super().__init__()
        self.counter: CardCounter | None = None
        self.trust: dict[int, dict[str, float]] = defaultdict(dict)  # by rival: the chance that it has each habit
        self.foreseen: dict[int, dict[str, Odds]] = {}  # by rival: what each habit would play in this round

    def see(self, view: View, reveal: Reveal) -> None:
        if not view.rules.hand:
            return
        self.counter = self.counter or CardCounter(view.rules)
        self.counter.see(reveal)
        if reveal.cards:
            for rival in self.foreseen:
                self._learn(rival, worths(view.rules)[reveal.cards[rival]])
        self.foreseen = {}

    def play(self, view: View, ask: Ask) -> Card:
        """Play the card that gains most now, compared with what it would gain in an ordinary round.

        Without that comparison it would spend its aces on twos, and be left with cards that lose.
        """
        if self.counter is None or ask.n != view.now.n + 1:  # there is no count, or it is out of date
            return ask.cards[0]
        worth = worths(view.rules)
        forecasts = [self._forecast(view, self.counter, rival) for rival in view.rivals]
        ordinary = [any_card(view.rules)] * len(forecasts)
        return max(ask.cards, key=lambda card: gain(worth[card], forecasts) - gain(worth[card], ordinary))

    def _forecast(self, view: View, counter: CardCounter, rival: int) -> Odds:
        """The odds of a rival's next card. Imagine hands that fit the count, and ask each habit what it plays."""
        worth = worths(view.rules)
        threat = max(worth[card] for card in counter.hand(view.seat)[0])
        guesses = [self.random.choices(sorted(place), k=GUESSES) for place in counter.hand(rival)]
        foreseen: dict[str, Odds] = defaultdict(lambda: defaultdict(float))
        forecast: Odds = defaultdict(float)
        for hand in zip(*guesses, strict=True):
            plays = habits([worth[card] for card in hand], threat)
            for habit, played in plays.items():
                foreseen[habit][played] += 1 / GUESSES
                forecast[played] += self.trust[rival].setdefault(habit, 1 / len(plays)) / GUESSES
        self.foreseen[rival] = foreseen
        return forecast

    def _learn(self, rival: int, played: int) -> None:
        """Trust the habits that foresaw a rival's card more, and the others less. This is Bayes' rule."""
        trust = {
            habit: self.trust[rival][habit] ** MEMORY * (odds[played] + SURPRISE)
            for habit, odds in self.foreseen[rival].items()
        }
        total = sum(trust.values())
        self.trust[rival] = {habit: share / total for habit, share in trust.items()}


def habits(hand: Sequence[int], threat: int) -> dict[str, int]:
    """What each habit plays from a hand of worths, oldest first. `threat` is the card that a counter expects of us."""
    ranked = sorted(hand)
    return {
        "oldest": hand[0],
        "worst": ranked[0],
        "middle": ranked[len(ranked) // 2],
        "best": ranked[-1],
        "cheapest winner": next((worth for worth in ranked if worth > threat), ranked[0]),
    }


def gain(worth: int, rivals: Sequence[Odds]) -> float:
    """What a card gains on average: the rivals' cards if it beats them all, less itself if it is beaten."""
    wins = 1.0  # the chance that it beats every rival so far
    survives = 1.0  # the chance that none of them beats it
    takings = 0.0
    for odds in rivals:
        beats = sum(chance for theirs, chance in odds.items() if theirs < worth)
        takes = sum(chance * theirs for theirs, chance in odds.items() if theirs < worth)
        takings = takings * beats + takes * wins
        wins *= beats
        survives *= beats + odds.get(worth, 0)
    return takings - (1 - survives) * worth


@lru_cache(maxsize=64)
def worths(rules: Rules) -> list[int]:
    """What every card is worth under these rules, by card. The card that is worth more wins."""
    worst = min(strength(rules, card) for card in new_deck(rules.ranks, rules.jokers))
    return [LEAST_WORTH + strength(rules, card) - worst for card in range(4 * (JOKER + 1))]


@lru_cache(maxsize=64)
def any_card(rules: Rules) -> Odds:
    """The odds of a card drawn from the whole deck."""
    deck = [worths(rules)[card] for card in new_deck(rules.ranks, rules.jokers)]
    return {worth: deck.count(worth) / len(deck) for worth in deck}
