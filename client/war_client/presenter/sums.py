"""Maths War's questions and answers, as they are written and said."""

from collections.abc import Sequence
from fractions import Fraction

from war_client.presenter.view import SumView
from war_game.cards import Card, rank
from war_game.events import Number, Reveal
from war_game.rules import Rules
from war_game.war import maths

_WORDS = {"sum": " plus ", "difference": " minus ", "product": " times ", "fraction": " over "}


def question(rules: Rules, cards: Sequence[Card], spoken: bool = False) -> str:
    between = (_WORDS if spoken else maths.SIGNS)[rules.maths]
    return between.join(str(rank(card)) for card in maths.in_reading_order(rules, cards))


def number(answer: Number, spoken: bool = False) -> str:
    if isinstance(answer, int):
        return str(answer)
    return (_WORDS if spoken else maths.SIGNS)["fraction"].join(map(str, answer))


def fact(rules: Rules, cards: Sequence[Card], spoken: bool = False) -> str:
    asked, value = question(rules, cards, spoken), number(maths.as_answer(maths.value(rules, cards)), spoken)
    if asked == value:
        return f"{asked} stays {value}"
    return f"{asked} {'is' if spoken else '='} {value}"


def correction(answer: Number, value: Fraction, spoken: bool) -> str:
    """What follows the true fact. It never says that two equal fractions differ."""
    if not isinstance(answer, int) and answer[0] == value * answer[1]:
        return " in lowest terms"
    return f", not {number(answer, spoken)}"


def pair(reveal: Reveal, seat: int) -> tuple[Card, ...]:
    """The two cards that a seat has face up, if it has."""
    return (reveal.cards[seat], reveal.second[seat]) if reveal.second and reveal.second[seat] else ()


def sum_view(rules: Rules, reveal: Reveal, seat: int) -> SumView | None:
    if not (cards := pair(reveal, seat)):
        return None
    answer = reveal.answers[seat]
    if maths.is_right(answer, maths.value(rules, cards)):
        return SumView(fact(rules, cards), "Right!", True)
    return SumView(fact(rules, cards), "no answer" if answer is None else f"said {number(answer)}", False)
