"""What a seat knows as an array, and its moves as numbers. Training and play share this, so they cannot differ.

It is given only a seat's `View` and `Ask`, so no observation can hold a hidden card. The shapes are the same under all
rules and at any table.
"""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from war_game.cards import JOKER, ONE, Card, rank
from war_game.errors import IllegalMove
from war_game.events import Ask, Choice
from war_game.rules import MAX_SEATS
from war_game.strategy import Strategy
from war_game.view import View

Observation = dict[str, NDArray[Any]]
"""An `observation` of numbers from 0 to 1, and an `action_mask` with 1 for each legal action."""

QUESTIONS = ("play", "prisoner", "capture", "pickup")
RANKS = range(ONE, JOKER + 1)
FULL_DECK = 52
FEW_ROUNDS = 100
"""With more rounds than this to go, a match looks the same as one that has no limit."""


def _from_both_ends(cards: list[Card]) -> list[Card]:
    """The first card, then the last, then the second, and so on."""
    return [card for pair in zip(cards, reversed(cards), strict=True) for card in pair][: len(cards)]


ORDERS: dict[str, Callable[[list[Card]], list[Card]]] = {
    "best-first": lambda cards: cards[::-1],
    "worst-first": lambda cards: cards,
    "best-then-worst": lambda cards: _from_both_ends(cards[::-1]),
    "worst-then-best": _from_both_ends,
}
"""The ways to pick up a pot. Each is given its cards from worst to best."""

DEFAULT = 0
ACTIONS = ("default", *(f"rank-{each}" for each in RANKS), *ORDERS)
"""The name of each action. The action that chooses a card is that card's rank."""

_SIZES = {
    "question": len(QUESTIONS),
    "offered": len(RANKS),
    "at_war": 1,
    "pot": 1,
    "rounds_left": 1,
    **dict.fromkeys(["counts", "scores", "points", "wars_won"], MAX_SEATS),
    **dict.fromkeys(["cards", "stakes", "prisoners"], MAX_SEATS * len(RANKS)),
}
FEATURES = {name: slice(end - _SIZES[name], end) for name, end in zip(_SIZES, accumulate(_SIZES.values()), strict=True)}
"""Where each part of an observation is."""
OBSERVATION_SIZE = sum(_SIZES.values())


def observe(view: View, ask: Ask | None) -> Observation:
    """Describe the table and the seat's question, if it has one. The seat comes first, then the others in turn."""
    now = view.now
    numbers = np.zeros(OBSERVATION_SIZE, np.float32)
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[DEFAULT] = 1

    def put(feature: str, value: float, index: int = 0) -> None:
        numbers[FEATURES[feature].start + index] += value

    def put_cards(feature: str, cards: Sequence[Card], each: float, place: int = 0) -> None:
        for card in filter(None, cards):
            put(feature, each, place * len(RANKS) + RANKS.index(rank(card)))

    def place_of(seat: int) -> int:
        return (seat - view.seat) % len(now.counts)

    if ask:
        put("question", 1, QUESTIONS.index(ask.kind))
        put_cards("offered", ask.cards, 1 / 4)
        mask[list(map(ACTIONS.index, ORDERS) if ask.kind == "pickup" else map(rank, ask.cards))] = 1
    put("at_war", now.at_war)
    put("pot", now.pot / FULL_DECK)
    put("rounds_left", (view.rules.last_round - now.round) / FEW_ROUNDS)
    for feature, by_seat, most in (
        ("counts", now.counts, FULL_DECK),
        ("scores", now.scores, FULL_DECK),
        ("points", now.points, view.rules.last_round),
        ("wars_won", now.wars_won, view.rules.wars_to_win),
    ):
        for seat, count in enumerate(by_seat):
            put(feature, count / most, place_of(seat))
    for seat, card in enumerate(now.cards):
        put_cards("cards", [card], 1, place_of(seat))
    for feature, piles in (("stakes", now.stakes), ("prisoners", now.prisoners)):
        for seat, cards in enumerate(piles):
            put_cards(feature, cards, 1 / 4, place_of(seat))
    return {"observation": np.minimum(numbers, 1), "action_mask": mask}


def choose(view: View, ask: Ask | None, action: SupportsIndex) -> Choice:
    """Turn an action into an answer to the seat's question. A masked action gives None, which is the default move."""
    try:
        number = range(len(ACTIONS)).index(operator.index(action))
    except (TypeError, ValueError):
        raise IllegalMove(f"An action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r:.60}.") from None
    if ask is None:
        return None
    if ask.kind == "pickup":
        order = ORDERS.get(ACTIONS[number])
        return order(sorted(ask.cards, key=view.strength)) if order else None
    return next((card for card in ask.cards if rank(card) == number), None)


class Policy(Strategy, ABC):
    """A strategy that sees and acts as an agent of the environment does. Define `act`."""

    @abstractmethod
    def act(self, observation: Observation) -> SupportsIndex:
        """Return an action. It is called only when this seat has a question."""

    def _answer(self, view: View, ask: Ask) -> Any:
        return choose(view, ask, self.act(observe(view, ask)))

    play = prisoner = capture = pickup = _answer
