"""What the table does and shows just before, during and after a question."""

import pytest

from person import against_the_house, seated
from war_client.presenter.intents import Choose, Digit, Do
from war_client.presenter.table.choices import PotOrderForm
from war_game.cards import parse_card
from war_game.events import Ask
from war_game.rules import CLASSIC
from world import World


def play_until(person, condition):
    for _ in range(400):
        if condition(person.table):
            return person
        person.do("flip")
        person.world.run(1)
    raise AssertionError(person.view)


def at_a_sum():
    return play_until(against_the_house(World(), "sums"), lambda table: table.choice)


def test_a_shortcut_that_was_typed_after_a_digit_does_nothing():
    ada = at_a_sum()
    ada.act(Digit, 1)
    ada.act(Do, "auto", "a")
    ada.act(Digit, 4)
    assert not ada.table.auto
    assert ada.table.choice.typed == "14"


def test_a_shortcut_works_before_the_first_digit():
    assert at_a_sum().act(Do, "auto", "a").table.auto


@pytest.mark.parametrize("game", ["original", "casino"])
def test_cards_under_the_next_rounds_question_are_marked_as_last_rounds(game):
    ada = against_the_house(World(), game)
    assert not ada.table.felt.seats[0].laid_when
    play_until(ada, lambda table: table.choice and "Round 2" in table.facts[-1])
    assert ada.table.felt.seats[0].laid
    assert ada.table.felt.seats[0].laid_when == "Last round"


def test_cards_under_their_own_rounds_question_are_not_marked():
    ada = play_until(against_the_house(World(), "tactical"), lambda table: table.choice)
    assert [seat.laid_when for seat in ada.table.felt.seats] == ["", ""]


def test_a_played_prisoner_leaves_the_row_of_prisoners():
    world = World()
    ada = seated(world, "Ada", "prisoners")
    ben = seated(world, "Ben", "prisoners")
    ada.until(lambda: ada.table.felt)
    for _ in range(200):
        if ada.table.choice and ada.session.match.ask.kind == "prisoner":
            break
        for person in (ada, ben):
            if person.table.choice:
                person.act(Choose, 1 if person is ada else 0)
        ben.do("flip")
        ada.do("flip")
        world.run(1)
    card = ada.table.choice.options[1].card
    ada.act(Choose, 1).do("flip")
    assert ada.table.felt.seats[0].laid == (card,)
    assert card not in ada.table.felt.seats[0].prisoners


def test_the_order_of_a_pot_is_confirmed():
    ada = play_until(against_the_house(World(), "tactical"), lambda table: table.choice)
    assert not ada.table.choice.can_undo
    ada.act(Choose, 1).do("flip")
    assert any(line.startswith("Your cards will come up in this order") for line in ada.story)


def test_a_pick_can_be_undone_once_there_is_one():
    cards = tuple(map(parse_card, ["2S", "9H", "AS"]))
    form = PotOrderForm(Ask(1, "pickup", cards), CLASSIC, print)
    form.act(Choose(0, 1))
    form.confirm()
    assert form.view().can_undo


def test_between_sums_the_prompt_offers_the_next_one():
    ada = at_a_sum()
    ada.act(Digit, 1).do("flip")
    ada.until(lambda: ada.prompt and not ada.table.choice)
    assert "next sum" in ada.prompt
