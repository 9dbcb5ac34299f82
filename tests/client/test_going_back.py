"""Escape at a table, and help while a question is open."""

import pytest

from person import against_the_house
from war_client.terminal import keys
from world import World


def press(person, key):
    return person.send(keys.intent_for(person.view, key))


def at_the_results():
    return against_the_house(World(), "classic max-rounds=1").play_to_the_results()


def test_escape_on_the_results_asks_and_a_second_escape_stays():
    ada = press(at_the_results(), "escape")
    assert [item.id for item in ada.menu.items] == ["stay", "leave"]
    press(ada, "escape")
    assert ada.menu is None
    assert ada.table.results


def test_the_results_are_left_by_saying_so_or_by_q():
    assert press(at_the_results(), "escape").pick("Leave").table is None
    assert press(at_the_results(), "q").table is None


def test_escape_in_a_match_asks_whether_to_resign():
    ada = press(against_the_house(World()).do("flip"), "escape")
    assert "resign" in [item.id for item in ada.menu.items]


@pytest.mark.parametrize("game", ["original", "casino", "sums"])
def test_help_is_in_sight_while_a_question_is_open(game):
    ada = against_the_house(World(), game)
    ada.until(lambda: ada.table.choice)
    assert "help" in [action.id for action in ada.table.actions if action.main]
