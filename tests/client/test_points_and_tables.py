"""Points, times tables and the numbers 11 and 12, as the table shows them."""

import re

import pytest

from person import against_the_house
from war_client.presenter.card_names import card_name, card_sign
from war_client.presenter.intents import Digit
from war_client.presenter.rules_summary import explain, in_brief
from war_client.presenter.settings import Settings
from war_client.presenter.table.playback import TIME_TO_READ
from war_client.terminal import screen
from war_client.terminal.canvas import Canvas
from war_client.terminal.cards import SIZES, draw_card
from war_game.cards import rank
from war_game.rules import parse_rules
from world import World

TIMES = "\N{MULTIPLICATION SIGN}"


def answer_rightly(person, table):
    """Type the next answer digit by digit, wait for its reveal, and return the card's number."""
    while not person.table.choice:
        person.until(lambda: person.table.awaits_you)
        if not person.table.choice:
            person.do("flip")
    (option,) = person.table.choice.options
    assert person.table.choice.number.text == f"{TIMES} {table}"
    for digit in str(rank(option.card) * table):
        person.act(Digit, int(digit))
    person.do("flip")
    person.until(lambda: person.table.awaits_you)
    return rank(option.card)


def test_the_tables_number_is_everyones_and_is_never_a_card():
    ada = against_the_house(World(), "times tables=7")
    number = answer_rightly(ada, 7)
    felt = ada.table.felt
    assert [len(seat.laid) for seat in felt.seats] == [1, 1]
    assert felt.number.text == f"{TIMES} 7"
    assert felt.seats[0].sum.fact == f"{number} {TIMES} 7 = {number * 7}"


def test_twelve_twelves_can_be_typed_and_earn_a_point():
    ada = against_the_house(World(), "times tables=12 highest=12 max-rounds=200")
    while answer_rightly(ada, 12) != 12:
        pass
    own = ada.table.felt.seats[0]
    assert own.sum.fact == f"12 {TIMES} 12 = 144"
    assert own.sum.remark == "Right! +1 point"
    assert own.score_text == f"{ada.session.match.now.points[0]} points"


def test_a_pot_says_that_it_is_a_point():
    ada = against_the_house(World(), "classic score=points max-rounds=9")
    ada.do("auto").until(lambda: any(seat.won for seat in ada.table.felt.seats))
    (winner,) = [seat for seat in ada.table.felt.seats if seat.won]
    assert winner.score_text == "1 point"
    assert winner.gain.text == "★ +1"
    assert ada.table.felt.pot.text.endswith("+1 point")


def test_someone_who_sees_no_table_can_ask_for_the_points():
    ada = against_the_house(World(), "classic score=points max-rounds=9", settings=Settings(controls="lines"))
    ada.do("auto").until(lambda: any(seat.won for seat in ada.table.felt.seats))
    (winner,) = [seat for seat in ada.table.felt.seats if seat.won]
    assert f"{winner.name} has 1 point." in ada.table.standing


@pytest.mark.parametrize(
    ("rules", "brief"),
    [
        ("family", ("Run out? You get 6 cards", "Any 2 starts a war")),
        ("times", ("Multiply your cards", "Most points after round 20 wins")),
        ("times tables=2+5+10", ("Times tables: 2, 5 and 10", "Most points after round 20 wins")),
    ],
)
def test_the_line_above_the_cards_opens_with_what_matters_most(rules, brief):
    assert in_brief(parse_rules(rules))[:2] == brief


def test_help_for_a_times_table_speaks_of_one_card_and_of_points():
    told = " ".join(explain(parse_rules("times tables=7")))
    assert "most points wins" in told
    assert not re.search("two cards|two more|you are out|rounds, most cards", told)


def test_eleven_and_twelve_are_numbers_only_in_the_numbers_deck():
    assert card_name(4 * 11, numbers=True) == "eleven of clubs"
    assert card_sign(4 * 12, numbers=True) == "12♣"
    assert card_name(4 * 11) == "jack of clubs"


@pytest.mark.parametrize("rules", ["sums", "original deck=numbers", "prisoners deck=numbers", "tactical deck=numbers"])
def test_no_screen_of_a_numbers_game_has_a_jack_or_a_queen(rules):
    ada = against_the_house(World(), f"{rules} highest=12 max-rounds=8", 4)
    seen = ""
    while not ada.table.results:
        ada.until(lambda: ada.table.awaits_you or "results" in ada.actions)
        seen += " ".join(map("".join, screen.draw(ada.view, 80, 24).text))
        seen += " ".join(line.spoken for line in (*ada.table.story, ada.table.prompt))
        if ada.table.choice and ada.table.choice.kind == "answer":
            ada.type("1")
        else:
            ada.do(ada.actions[0])
    assert re.search(r"│ ?1[12]", seen)
    assert not re.search(r"jack|queen|[JQ][♣♦♥♠]|│ ?[JQ]\b", seen)


@pytest.mark.parametrize("size", SIZES)
def test_a_number_card_in_the_terminal_has_as_many_suits_as_its_number_or_none(size):
    for number in range(1, 13):
        canvas = Canvas(*size, ascii_only=False)
        draw_card(canvas, 0, 0, size, 4 * number, numbers=True)
        suits = sum(row.count("♣") for row in canvas.text)
        assert suits == (number if size.height >= 9 else 0)


def test_two_rescues_have_a_line_each():
    ada = against_the_house(World(), "family max-rounds=1000", players=4).do("auto")
    ada.until(lambda: len(ada.table.felt.crossings) == 2, 3000)
    assert len(ada.table.felt.pot.text.splitlines()) == 2


def test_on_auto_play_a_wrong_answers_correction_stays_up_until_it_can_have_been_read():
    ada = against_the_house(World(), "times tables=7")
    ada.do("auto").until(lambda: ada.table.choice)
    ada.act(Digit, 1).do("flip").until(lambda: ada.table.felt.seats[0].sum and ada.table.felt.round == 1)
    ada.world.run(TIME_TO_READ - 0.5)
    assert (ada.table.choice, ada.table.felt.seats[0].sum.remark) == (None, "said 1")
    ada.until(lambda: ada.table.choice, 1)
