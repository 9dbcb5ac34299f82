"""Maths War: what two cards are worth, and whose answer is right."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec import Struct

from war_game.cards import Card, rank
from war_game.events import Number
from war_game.rules import Rules
from war_game.war.judge import strongest, twisted

OPERATIONS: dict[str, Callable[[int, int], int | Fraction]] = {
    "sum": lambda smaller, larger: smaller + larger,
    "difference": lambda smaller, larger: larger - smaller,
    "product": lambda smaller, larger: smaller * larger,
    "fraction": Fraction,
}
SIGNS = {"sum": " + ", "difference": " - ", "product": " \N{MULTIPLICATION SIGN} ", "fraction": "/"}


class Pair(Struct, frozen=True):
    """A seat's second face-up card, what its two cards are worth, and what it answered."""

    second: Card
    value: Fraction
    answer: Number | None


def value(rules: Rules, cards: Sequence[Card]) -> Fraction:
    smaller, larger = sorted(map(rank, cards))
    return Fraction(OPERATIONS[rules.maths](smaller, larger))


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
    return value.numerator if value.denominator == 1 else value.as_integer_ratio()


def is_right(answer: Number | None, value: int | Fraction) -> bool:
    """Whether an answer equals the value. A fraction must be in lowest terms."""
    if answer is None or isinstance(answer, int):
        return answer == value
    return tuple(answer) == value.as_integer_ratio()


def best(rules: Rules, pairs: dict[int, Pair]) -> tuple[int, ...]:
    """The seats with the best value among those that answered rightly or, if none did, among them all."""
    right = {seat: pair for seat, pair in pairs.items() if is_right(pair.answer, pair.value)}
    return strongest(twisted(rules, {seat: pair.value for seat, pair in sorted((right or pairs).items())}))
