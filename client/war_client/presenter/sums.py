"""Maths War's questions and answers, as they are written and said."""

from collections.abc import Sequence
from fractions import Fraction

from war_client.presenter.view import SumView, TableNumber
from war_game.cards import Card, rank
from war_game.events import Number, Reveal
from war_game.rules import Rules
from war_game.war import maths
from war_words import Phrase, tr

_SPOKEN = {
    "sum": Phrase("{first} plus {second}"),
    "difference": Phrase("{first} minus {second}"),
    "product": Phrase("{first} times {second}"),
    "fraction": Phrase("{first} over {second}"),
}


def _expression(operation: str, first: int, second: int, spoken: bool) -> str:
    if spoken:
        return _SPOKEN[operation](first=first, second=second)
    return f"{first}{maths.SIGNS[operation]}{second}"


def question(rules: Rules, cards: Sequence[Card], spoken: bool = False) -> str:
    """The sum that two cards set, such as "3 + 4"."""
    first, second = maths.in_reading_order(rules, cards)
    return _expression(rules.maths, rank(first), rank(second), spoken)


def number(answer: Number, spoken: bool = False) -> str:
    """Write a sum's answer. A whole number is always in digits. With `spoken`, a fraction is worded for a listener."""
    if isinstance(answer, int):
        return str(answer)
    numerator, denominator = answer
    return _expression("fraction", numerator, denominator, spoken)


def fact(rules: Rules, cards: Sequence[Card], spoken: bool = False) -> str:
    """The sum that two cards set, with its right answer, such as "3 + 4 = 7"."""
    first, second = map(rank, maths.in_reading_order(rules, cards))
    return _with_answer(rules.maths, first, second, spoken)


def fact_of(operation: str, smaller: int, larger: int, spoken: bool = False) -> str:
    """A sum with its right answer, given as the server keeps it: by its operation and its two numbers."""
    first, second = (larger, smaller) if operation == "difference" else (smaller, larger)
    return _with_answer(operation, first, second, spoken)


def _with_answer(operation: str, first: int, second: int, spoken: bool) -> str:
    right = maths.as_answer(Fraction(maths.OPERATIONS[operation](*sorted((first, second)))))
    asked = _expression(operation, first, second, spoken)
    answer = number(right, spoken)
    if not isinstance(right, int) and right == (first, second):  # already in lowest terms
        return tr("{question} stays {answer}", question=asked, answer=answer)
    if spoken:
        return tr("{question} is {answer}", question=asked, answer=answer)
    return f"{asked} = {answer}"


def is_equal_fraction(answer: Number, value: Fraction) -> bool:
    """Whether an answer is a fraction with this value, in lowest terms or not."""
    return not isinstance(answer, int) and answer[0] == value * answer[1]


def pair(reveal: Reveal, seat: int) -> tuple[Card, ...]:
    """The two cards of a seat's sum, or none if it turned none. With times tables, the second is the table's number."""
    return (reveal.cards[seat], reveal.second[seat]) if reveal.second and reveal.second[seat] else ()


def own_cards(rules: Rules, cards: Sequence[Card]) -> list[Card]:
    """Those of a sum's two cards that the seat really laid, in the order in which the sum is written."""
    return maths.in_reading_order(rules, cards)[: rules.cards_up]


def table_number(rules: Rules, cards: Sequence[Card]) -> TableNumber | None:
    """The number that everyone's card is multiplied by, given one seat's sum. It is None without times tables."""
    if not (rules.tables and cards):
        return None
    return TableNumber(f"{maths.SIGNS['product'].lstrip()}{rank(cards[1])}", tr("for everyone"))


def sum_view(rules: Rules, reveal: Reveal, seat: int, stands: bool = False, private: bool = False) -> SumView | None:
    """What the table shows of a seat's sum, or None if it had no sum. One that `stands` has had its point already.

    If the seat's mistakes are `private`, a sum that it did not get right is only the true fact, with no remark.
    """
    if not (cards := pair(reveal, seat)):
        return None
    answer = reveal.answers[seat]
    if maths.is_right(answer, maths.value(rules, cards)):
        return SumView(
            fact(rules, cards), tr("Right! +1 point") if rules.for_points and not stands else tr("Right!"), True
        )
    if private:
        return SumView(fact(rules, cards), "", False)
    remark = tr("no answer") if answer is None else tr("said {answer}", answer=number(answer))
    return SumView(fact(rules, cards), remark, False)
