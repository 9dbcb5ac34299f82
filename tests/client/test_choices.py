"""Answering each kind of question."""

import pytest

from stories import text
from war_client.presenter.intents import Adjust, Choose, Digit, Erase, Move, Numbers
from war_client.presenter.table.choices import chooser_for
from war_game.cards import parse_card
from war_game.errors import BadInput
from war_game.events import Ask
from war_game.rules import CLASSIC

CARDS = TWO, NINE, ACE = tuple(map(parse_card, ["2S", "9H", "AS"]))
OK = "confirm"


def answer(kind, *steps):
    answers = []
    chooser = chooser_for(Ask(1, kind, CARDS, chips=20), CLASSIC, answers.append)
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
        ("play", [Choose(0, 3), Digit(0, 1), Erase(0), Choose(0, 1)], NINE),
        ("prisoner", [OK], None),
        ("prisoner", [Choose(0, 1)], ACE),
        ("capture", [Numbers(0, ())], None),
        ("capture", [Numbers(0, (4,))], TWO),
        ("war", [OK], 1),
        ("war", [Choose(0, 1)], 0),
        ("bet", [OK], [2, 0]),
        ("bet", [Digit(0, 1), Digit(0, 0), Adjust(0, 1), Move(0, 1), Digit(0, 1), OK], [12, 1]),
        ("bet", [Digit(0, 1), Digit(0, 7), Erase(0), Digit(0, 4), OK], [14, 0]),
        ("bet", [Adjust(0, -1), Choose(0, 1), OK], [2, 1]),
        ("bet", [*[Adjust(0, 1)] * 30, OK], [20, 0]),
        ("bet", [Numbers(0, (6,))], [6, 0]),
    ],
)
def test_a_choice(kind, steps, choice):
    assert answer(kind, *steps) == choice


@pytest.mark.parametrize(
    ("steps", "order"),
    [
        ([OK], None),
        ([Choose(0, 3), Choose(0, 2)], "2S 9H AS"),
        ([Move(0, -1), OK, Choose(0, 0)], "2S AS 9H"),
        ([Choose(0, 1), Erase(0), Choose(0, 2), Choose(0, 1)], "9H AS 2S"),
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
