"""Every option is marked and then confirmed, and the marked one is played when the time runs out."""

import pytest

from person import seated
from war_client.presenter.intents import Choose, Digit
from war_client.presenter.table.choices import form_for
from war_game.cards import parse_card
from war_game.events import Ask
from war_game.rules import CLASSIC
from war_protocol import messages as m
from world import World

CARDS = TWO, NINE, ACE = tuple(map(parse_card, ["2S", "9H", "AS"]))


def form(kind):
    answers = []
    return form_for(Ask(1, kind, CARDS, chips=20), CLASSIC, answers.append, pile=lambda: 5), answers


def choices_sent(person):
    return [message.choice for message in person.sent if isinstance(message, m.Choose)]


def two_with_hands(world):
    ada = seated(world, "Ada", "original")
    ben = seated(world, "Ben", "original")
    ada.until(lambda: ada.table.choice)
    return ada, ben


@pytest.mark.parametrize("kind", ["play", "prisoner", "capture", "pickup", "war"])
@pytest.mark.parametrize("option", [0, 1])
def test_tapping_an_option_only_marks_it(kind, option):
    question, answers = form(kind)
    question.act(Choose(0, option))
    question.act(Choose(0, option))
    assert question.view().cursor == option
    assert answers == []


@pytest.mark.parametrize(
    ("kind", "intent", "choice"),
    [
        ("war", Choose(0, 1), 0),
        ("capture", Choose(0, 2), NINE),
        ("pickup", Choose(0, 3), [TWO, ACE, NINE]),
        ("bet", Digit(0, 7), [6, 0]),
        ("bet", Digit(0, 1), [2, 0]),
    ],
)
def test_what_is_marked_makes_a_whole_answer(kind, intent, choice):
    question, answers = form(kind)
    question.act(intent)
    assert question.is_marked
    question.play_as_marked()
    assert answers == [choice]


def test_the_marked_card_is_played_when_the_time_runs_out():
    ada, ben = two_with_hands(World())
    marked = ada.table.choice.options[2].card
    ada.act(Choose, 2)
    ben.do("flip")
    ada.until(lambda: ada.session.match.now.cards)
    assert ada.session.match.now.cards[0] == marked
    assert ada.prompt.startswith("Your time ran out")


def test_with_nothing_marked_the_server_is_left_to_notice_an_idle_player():
    ada, ben = two_with_hands(World())
    ben.do("flip")
    ada.until(lambda: ada.session.match.now.cards)
    assert choices_sent(ada) == []


def test_nothing_is_played_during_a_break():
    world = World()
    ada, ben = two_with_hands(world)
    ada.act(Choose, 2)
    ben.do("flip")
    world.run(10)
    ben.do("clocks")
    world.run(120)
    assert choices_sent(ada) == []


@pytest.mark.parametrize(("chips", "bet"), [(21, [20, 1]), (20, [2, 0])])
def test_the_last_bet_is_kept_if_it_can_be_paid_but_does_not_count_as_marked(chips, bet):
    answers = []
    question = form_for(Ask(1, "bet", chips=chips), CLASSIC, answers.append, lambda: 0, last_bet=[20, 1])
    assert not question.is_marked
    question.confirm()
    assert answers == [bet]


def test_the_next_round_offers_the_same_bet():
    ada = seated(World(), "Ada", "casino", 1)
    ada.until(lambda: ada.table.choice).act(Digit, 8).do("flip")
    ada.until(lambda: ada.session.match.now.cards and ada.table.choice)
    assert ada.table.choice.options[0].label == "Bet 8"
