"""A child at maths War: typing an answer, reading the sums, and being told what to practise."""

import re
from collections import Counter

import pytest

from person import Person, against_the_house, seated
from war_client.presenter.clock import Clock
from war_client.presenter.intents import Digit, Do, Erase, Numbers, Sign, Submit
from war_client.presenter.settings import TOUCH, Settings
from war_client.presenter.table.answering import SumForm
from war_client.presenter.table.practice import MOST_FACTS, facts_to_practise, practice
from war_client.terminal import keys
from war_game.events import Ask
from war_game.marking import Marks
from war_game.rules import parse_rules
from war_game.war import maths
from war_protocol import messages as m
from world import World

TIMES = "\N{MULTIPLICATION SIGN}"


def card(number, suit=0):
    return 4 * number + suit


def asked(variant="fractions", settings=None):
    """A question about a 6 and an 8, and the list that its answer goes to."""
    sent, ask = [], Ask(1, "answer", (card(8), card(6)))
    return SumForm(ask, parse_rules(variant), sent.append, settings or Settings(), Clock()), sent


def sent_by(person):
    return [message.choice for message in person.sent if isinstance(message, m.Choose)]


def true_value(person):
    cards = [option.card for option in person.table.choice.options]
    return maths.value(person.session.match.rules, cards)


def next_question(person):
    person.until(lambda: person.table.awaits_you)
    return person if person.table.choice else person.do("flip").until(lambda: person.table.choice)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        (" 7 ", 7),
        ("007", 7),
        ("= 7", 7),
        ("0", 0),
        ("3/4", [3, 4]),
        ("3 / 4", [3, 4]),
        ("3 Over 4", [3, 4]),
        ("3\N{FRACTION SLASH}4", [3, 4]),
        ("\N{FULLWIDTH DIGIT THREE}\N{FULLWIDTH SOLIDUS}\N{FULLWIDTH DIGIT FOUR}", [3, 4]),
        ("\N{VULGAR FRACTION THREE QUARTERS}", [3, 4]),
        ("Pass", None),
    ],
)
def test_an_answer_is_read_as_meant(typed, answer):
    question, sent = asked()
    question.act(Submit(0, typed))
    assert sent == [answer]


@pytest.mark.parametrize(
    ("variant", "typed", "why"),
    [
        ("sums", "3 4", "gap"),
        ("sums", "abc", "in digits"),
        ("sums", "8+6", "in digits"),
        ("sums", "2\N{SUPERSCRIPT TWO}", "in digits"),
        ("sums", "-2", "less than 0"),
        ("sums", "28/2", "whole number"),
        ("sums", "1,5", "whole number"),
        ("sums", "9" * 5000, "too big"),
        ("fractions", "0.75", "a fraction, with /"),
        ("fractions", "1/0", "0 at the bottom"),
        ("fractions", "3/", "then a number"),
        ("fractions", "1/2/3", "then a number"),
        ("fractions", "1 1/2", "gap"),
        ("fractions", "1\N{VULGAR FRACTION ONE HALF}", "in digits"),
    ],
)
def test_what_is_no_answer_is_explained_and_costs_nothing(variant, typed, why):
    question, sent = asked(variant)
    question.act(Submit(0, typed))
    assert (why in question.view().warning, why in question.prompt().spoken, sent) == (True, True, [])
    question.act(Submit(0, "14"))
    assert sent == [14]


def test_a_keypad_builds_the_answer():
    question, sent = asked()
    for intent in (Erase(0), Digit(0, 3), Digit(0, 9), Erase(0), Sign(0, "/"), Digit(0, 4)):
        question.act(intent)
    assert (question.view().question, question.view().typed) == ("6/8 =", "3/4")
    question.confirm()
    assert sent == [[3, 4]]


@pytest.mark.parametrize("first", ["6/8", "2/4"])
@pytest.mark.parametrize(("second", "answer"), [("3/4", [3, 4]), ("6/8", [6, 8])])
def test_a_fraction_not_in_lowest_terms_gets_one_more_try_whether_right_or_not(first, second, answer):
    question, sent = asked()
    question.act(Submit(0, first))
    assert (question.view().warning, sent) == (f"{first} can be made simpler. Have one more try!", [])
    question.confirm()  # a second Enter does not use up the try
    question.act(Submit(0, second))
    assert sent == [answer]


@pytest.mark.parametrize("gap", [0.05, 0.4, 0.9])
def test_drumming_does_not_pass_but_a_pause_does(gap):
    world = World()
    ada = next_question(against_the_house(world, "sums", settings=Settings()))
    until = world.now + 10
    while world.now < until:
        ada.act(Do, "flip")
        world.run(gap)
    assert (sent_by(ada), "Press Enter again to pass" in ada.table.choice.warning) == ([], True)
    world.run(1)
    assert sent_by(ada.do("flip")) == [None]


def test_a_script_passes_with_one_empty_line_and_a_phone_is_told_of_no_key():
    for intent in (Submit(0, ""), Numbers(0, ())):
        question, sent = asked(settings=Settings(scripted=True))
        question.act(intent)
        assert sent == [None]
    question, _ = asked(settings=TOUCH)
    question.confirm()
    assert "Tap OK again" in question.view().warning


def test_a_space_in_the_middle_of_an_answer_does_not_send_it():
    ada = next_question(against_the_house(World(), "fractions"))
    for key in " \N{FULLWIDTH DIGIT THREE} / 4 ":
        if intent := keys.intent_for(ada.view, key):
            ada.send(intent)
    assert sent_by(ada) == []
    assert keys.intent_for(ada.view, "enter") == Do(ada.view.id, "flip")
    assert sent_by(ada.do("flip")) == [[3, 4]]


def test_the_sums_stay_up_until_the_child_asks_for_the_next():
    world = World()
    ada = next_question(against_the_house(world, "sums", settings=Settings()))
    ada.act(Digit, 0).do("flip")
    world.run(1)
    ada.send(Do(ada.view.id, "flip", again=True))  # Enter is still held
    world.run(60)
    mine = next(seat.sum for seat in ada.table.felt.seats if seat.you)
    assert (ada.table.choice, ada.table.awaits_you, mine.remark) == (None, True, "said 0")
    assert ada.do("flip").table.choice.typed == ""


def test_auto_play_turns_up_the_next_sum_and_waits_for_its_answer():
    world = World()
    ada = next_question(against_the_house(world, "sums")).do("auto").type("0")
    assert ada.table.choice is None
    world.run(60)
    assert (ada.table.choice.kind, sent_by(ada)) == ("answer", [0])


def test_each_player_is_told_of_their_own_sums_and_a_watcher_of_none():
    world = World()
    ada, ben = (seated(world, name, "products max-rounds=1 face-down=0") for name in ("Ada", "Ben"))
    ada.until(lambda: ada.table.felt)
    fan = Person(world, "Fan")
    fan.pick("All tables", "Watch").until(lambda: fan.table and fan.table.felt)
    next_question(ada).type(str(true_value(ada)))
    missed = f"= {true_value(next_question(ben))}"
    ben.type("999")
    hers, his = (person.play_to_the_results().table.results for person in (ada, ben))
    assert hers.practice == ("You had 1 of 1 right. Well done!",)
    assert his.practice[1] == "To practise:"
    [fact] = his.to_practise
    assert re.fullmatch(rf"\d+ {TIMES} \d+ {missed}", fact)
    assert any(line.startswith("To practise") and " times " in line for line in his.spoken)
    assert "To practise" not in str(hers)
    assert fan.until(lambda: fan.table.results).table.results.practice == ()


def told(right=0, unanswered=0, missed=()):
    facts = Counter((card(smaller), card(larger)) for smaller, larger in missed)
    rules = parse_rules("sums")
    marks = Marks(right, unanswered, facts)
    return [*(line.text for line in practice(rules, marks)), *facts_to_practise(rules, marks)]


def test_each_missed_fact_is_told_once_and_the_most_missed_first():
    missed = [(2, 2), (7, 8), (7, 8)]
    assert told(right=1, missed=missed) == ["You had 1 of 4 right.", "To practise:", "7 + 8 = 15", "2 + 2 = 4"]
    assert len(told(missed=[(1, n) for n in range(1, 11)])[2:]) == MOST_FACTS


def test_no_answer_is_no_mistake():
    assert told(right=1, unanswered=1) == ["You had 1 of 1 right. 1 more went by. Well done!"]
    assert told(unanswered=1) == ["The cards did the sums this time. Try some next game!"]
