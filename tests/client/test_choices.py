"""Answering each kind of question."""

import pytest

from stories import text
from war_client.presenter.intents import Adjust, Choose, Digit, Erase, Move, Numbers
from war_client.presenter.table.choices import form_for
from war_game.cards import parse_card
from war_game.errors import BadInput
from war_game.events import Ask
from war_game.rules import CLASSIC

CARDS = TWO, NINE, ACE = tuple(map(parse_card, ["2S", "9H", "AS"]))
OK = "confirm"


def answer(kind, *steps, chips=20):
    answers = []
    chooser = form_for(Ask(1, kind, CARDS, chips=chips), CLASSIC, answers.append, pile=lambda: 5)
    for step in steps:
        if step is OK:
            chooser.confirm()
        else:
            chooser.act(step)
    [choice] = answers
    return choice


@pytest.mark.parametrize(
    ("kind", "steps", "choice"),
    [
        ("play", [OK], TWO),
        ("play", [Move(0, -1), OK], ACE),
        ("play", [Choose(0, 3), Digit(0, 1), Erase(0), Choose(0, 1), Choose(0, 1), OK], NINE),
        ("play", [Digit(0, 9), Digit(0, 3), OK], NINE),
        ("prisoner", [OK], None),
        ("prisoner", [Choose(0, 1), OK], ACE),
        ("capture", [Numbers(0, ())], None),
        ("capture", [Numbers(0, (4,))], TWO),
        ("war", [OK], 1),
        ("war", [Choose(0, 1), OK], 0),
        ("bet", [OK], [2, 0]),
        ("bet", [Digit(0, 8), Adjust(0, 1), Move(0, 1), Digit(0, 1), OK], [10, 1]),
        ("bet", [Digit(0, 1), Digit(0, 0), Adjust(0, 1), OK], [20, 0]),
        ("bet", [*[Adjust(0, 1)] * 4, OK], [10, 0]),
        ("bet", [Digit(0, 1), Digit(0, 4), Adjust(0, -1), OK], [10, 0]),
        ("bet", [*[Adjust(0, 1)] * 5, Adjust(0, -1), Adjust(0, -1), OK], [8, 0]),
        ("bet", [Digit(0, 1), Digit(0, 7), Erase(0), Digit(0, 4), OK], [14, 0]),
        ("bet", [Adjust(0, -1), Choose(0, 1), OK], [2, 1]),
        ("bet", [*[Adjust(0, 1)] * 30, OK], [20, 0]),
        ("bet", [Numbers(0, (6,))], [6, 0]),
    ],
)
def test_a_choice(kind, steps, choice):
    assert answer(kind, *steps) == choice


def test_too_large_a_bet_becomes_the_largest_allowed():
    nines = [Digit(0, 9)] * 3
    assert answer("bet", *nines, OK, chips=85) == [84, 0]
    assert answer("bet", *nines, Move(0, 1), *nines, OK, chips=85) == [84, 1]


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ([OK], None),
        ([Digit(0, 2), OK, Digit(0, 9), OK], "2S 9H AS"),
        ([Move(0, -1), OK, Choose(0, 0), OK], "2S AS 9H"),
        ([Choose(0, 1), OK, Erase(0), Choose(0, 2), OK, Choose(0, 1), OK], "9H AS 2S"),
        ([Numbers(0, (4, 3))], "2S 9H AS"),
    ],
)
def test_ordering_a_pot(steps, order):
    choice = answer("pickup", *steps)
    assert (choice and text(choice)) == order


@pytest.mark.parametrize(
    ("kind", "numbers", "advice"),
    [
        ("play", (4,), "from 1 to 3"),
        ("play", (1, 2), "one number"),
        ("pickup", (2, 2), "different numbers"),
        ("bet", (7,), "even number"),
        ("bet", (20, 1), "together can be 20"),
    ],
)
def test_a_bad_answer_is_explained(kind, numbers, advice):
    with pytest.raises(BadInput, match=advice):
        answer(kind, Numbers(0, numbers))
