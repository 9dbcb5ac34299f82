"""Maths War: what two cards are worth, and whose answer is right."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from war_game.cards import Card, rank
from war_game.events import Number
from war_game.rules import Rules
from war_game.war.judge import Strength, Strengths, strongest, twisted

OPERATIONS: dict[str, Callable[[int, int], int | Fraction]] = {
    "sum": lambda smaller, larger: smaller + larger,
    "difference": lambda smaller, larger: larger - smaller,
    "product": lambda smaller, larger: smaller * larger,
    "fraction": Fraction,
}
SIGNS = {"sum": " + ", "difference": " - ", "product": " \N{MULTIPLICATION SIGN} ", "fraction": "/"}


class Worth(Struct, frozen=True):
    """What two cards are worth, in each form that is needed. Fractions are slow, so this is worked out once."""

    value: Fraction
    answer: int | tuple[int, int]
    strength: float  # for comparing. No two different values are close enough to round to the same float


class Pair(Struct, frozen=True, gc=False):
    """A seat's second face-up card, what its two cards are worth, what it answered, and whether that was right."""

    second: Card
    worth: Worth
    answer: Number | None
    right: bool


@lru_cache(maxsize=4096, typed=True)  # typed, or a strategy's NumPy numbers could find their way into reveals
def _worth(operation: str, first: Card, second: Card) -> Worth:
    value = Fraction(OPERATIONS[operation](*sorted([rank(first), rank(second)])))
    return Worth(value, as_answer(value), float(value))


def worth(rules: Rules, cards: Sequence[Card]) -> Worth:
    first, second = cards
    return _worth(rules.maths, first, second)


def value(rules: Rules, cards: Sequence[Card]) -> Fraction:
    return worth(rules, cards).value


def in_reading_order(rules: Rules, cards: Sequence[Card]) -> list[Card]:
    """Order two cards as their sum is written: the larger first in a difference, the smaller in a fraction."""
    if rules.maths in ("difference", "fraction"):
        return sorted(cards, reverse=rules.maths == "difference")
    return list(cards)


def written(operation: str, smaller: int, larger: int) -> str:
    """Write a sum with its right answer, such as "7 - 3 = 4"."""
    numbers = (larger, smaller) if operation == "difference" else (smaller, larger)
    return f"{SIGNS[operation].join(map(str, numbers))} = {OPERATIONS[operation](smaller, larger)}"


def as_answer(value: Fraction) -> int | tuple[int, int]:
    """Write a value as answers are sent: a whole number, or a numerator and a denominator."""
    numerator, denominator = value.as_integer_ratio()
    return numerator if denominator == 1 else (numerator, denominator)


def is_right(answer: Number | None, value: Strength) -> bool:
    """Whether an answer equals the value. A fraction must be in lowest terms."""
    if answer is None:
        return False
    return ((answer, 1) if isinstance(answer, int) else tuple(answer)) == value.as_integer_ratio()


def best(rules: Rules, pairs: dict[int, Pair]) -> tuple[int, ...]:
    """The seats with the best value among those that answered rightly or, if none did, among them all."""
    everyone: Strengths = {}
    right: Strengths = {}
    for seat in sorted(pairs):
        pair = pairs[seat]
        everyone[seat] = pair.worth.strength
        if pair.right:
            right[seat] = pair.worth.strength
    return strongest(twisted(rules, right or everyone))
