"""Maths War."""

from fractions import Fraction

import numpy as np
import pytest

from war_game.bots import STRATEGIES
from war_game.errors import IllegalMove
from war_game.events import Ask, Move
from war_game.marking import mark
from war_game.match import Match
from war_game.rules import parse_rules
from war_game.strategy import SeatedStrategy
from war_game.view import View
from war_game.war import maths


def dealt(rules, *piles):
    return Match(parse_rules(rules), len(piles), b"", [[4 * rank for rank in pile] for pile in piles])


def answer(match, *answers):
    assert not match.run(1)
    return match.move(Move(match.game.n + 1, answers))


@pytest.mark.parametrize(
    ("rules", "worth"), [("sums", 14), ("differences", 2), ("products", 48), ("fractions", (3, 4))]
)
def test_each_sees_only_its_own_pair_and_then_all_is_shown(rules, worth):
    match = dealt(rules, [6, 8, 1, 1], [1, 2, 1, 1])
    assert (match.run(1), match.asks[0]) == ([], Ask(1, "answer", (24, 32)))
    reveal = answer(match, 5, None)
    assert (reveal.cards, reveal.second, reveal.answers, reveal.values[0]) == ((24, 4), (32, 8), (5, None), worth)


@pytest.mark.parametrize(
    ("answers", "winner"), [((17, 3), 0), ((16, 3), 1), ((None, 3), 1), ((1, 1), 0), ((None, None), 0)]
)
def test_only_right_answers_are_compared_unless_there_are_none(answers, winner):
    assert answer(dealt("sums", [9, 8], [1, 2]), *answers).winner == winner


@pytest.mark.parametrize(("given", "winner"), [([3, 4], 0), ([6, 8], 1)])
def test_a_fraction_must_be_in_lowest_terms(given, winner):
    assert answer(dealt("fractions", [8, 6], [1, 2]), given, [1, 2]).winner == winner


@pytest.mark.parametrize("one", [1, [1, 1]])
def test_a_whole_is_one(one):
    assert answer(dealt("fractions", [4, 4], [1, 2]), one, [1, 2]).winner == 0


def test_equal_values_are_a_war_only_between_right_answers():
    piles = [1, 2, 9, 9, 5, 5], [3, 6, 9, 9, 1, 5]
    assert answer(dealt("fractions", *piles), [1, 2], [1, 3]).winner == 0
    match = dealt("fractions", *piles)
    assert answer(match, [1, 2], [1, 2]).at_war
    reveal = answer(match, 1, [1, 5])
    assert (reveal.down, reveal.winner, reveal.pot) == ((2, 2), 0, 12)


def test_a_short_seat_turns_its_last_pair():
    match = dealt("sums", [1, 2, 9, 9], [2, 1, 3, 3, 4, 4])
    assert answer(match, 3, 3).notes[0].kind == "short"
    assert answer(match, 18, 8).down == (0, 2)


def test_a_standing_pair_keeps_its_answer_and_is_not_asked_again():
    match = dealt("sums", [4, 5], [5, 4, 3, 3, 9, 9])
    answer(match, 9, 9), match.run(1)
    assert list(match.asks) == [1]
    reveal = answer(match, None, 17)
    assert (reveal.answers, reveal.winner) == ((9, 17), 0)


def test_a_seat_that_sits_out_is_not_asked():
    match = dealt("sums fight=tied face-down=0", [4, 5, 1, 1], [5, 4, 3, 3], [9, 9, 9, 9])
    assert answer(match, 9, 9, 17).sitting_out == (2,)
    assert answer(match, 2, 6, None).values == (2, 6, None)


def test_in_peace_the_lowest_right_value_wins():
    assert answer(dealt("products low-wins=yes", [9, 8], [1, 2]), 72, 2).winner == 1


@pytest.mark.parametrize("given", [-1, 1000, True, 0.75, "7", [1], [1, 0], [1, 2, 3], [-1, 2], [1, 1000]])
def test_what_is_no_number_is_refused(given):
    with pytest.raises(IllegalMove, match="a number from 0 to 999"):
        Ask(1, "answer", (4, 8)).check(given)


@pytest.mark.parametrize("variant", ["sums", "differences", "products", "fractions"])
@pytest.mark.parametrize(("strategy", "least", "most"), [("smart", 1, 1), ("random", 0.7, 0.9), ("default", 0, 0)])
def test_the_easy_bot_slips_now_and_then_and_the_hard_one_never(variant, strategy, least, most):
    view = View(rules := parse_rules(variant), 0, Match(rules, 2, b"").opening())
    player = SeatedStrategy(STRATEGIES[strategy], view, b"seed")
    pairs = [(first, second) for first in range(4, 44, 2) for second in range(4, 44, 2)]
    right = [pair for pair in pairs if maths.is_right(player.answer(Ask(1, "answer", pair)), view.value(pair))]
    assert least <= Fraction(len(right), len(pairs)) <= most


def test_marking_counts_a_fact_whichever_way_round_it_came():
    match = dealt("sums", [7, 8, 8, 7, 2, 2, 3, 3, 1, 1], [1, 1] * 5)
    for said in (14, 16, 4, None):
        answer(match, said, None)
    marks = mark(match, 0)
    assert marks.right == 1
    assert marks.unanswered == 1
    assert marks.missed == {(4 * 7, 4 * 8): 2}


def test_a_pair_that_stands_in_a_war_is_marked_once():
    match = dealt("sums", [3, 4], [2, 5, 1, 1, 1, 1])
    answer(match, 7, 7)
    answer(match, None, 2)
    assert mark(match, 0).answered == 1
    assert mark(match, 1).answered == 2


def test_a_strategy_that_works_in_numpy_leaves_only_plain_numbers_for_others():
    rules = parse_rules("products")
    beyond_any_deck = [200, 204]  # so that no other test has worked this one out
    maths.value(rules, np.array(beyond_any_deck))
    assert type(maths.worth(rules, beyond_any_deck).answer) is int
