"""Choosing a game from the groups, and setting house rules, in each place where that is done."""

import pytest

from person import Person, against_the_house, at_the_first_screen
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_game.options import OPTIONS
from war_game.rules import VARIANTS, parse_rules
from war_protocol import messages as m
from world import World

GROUPS = ["More short games", "With choices", "Maths", "From other countries", "With a twist"]


def from_the_first_screen(*labels):
    return at_the_first_screen(World(), "Ada").pick(*labels)


def asked_for(person):
    return [message for message in person.sent if isinstance(message, m.Join | m.Change)][-1].rules


def lines(person):
    return {item.label: item.detail for item in person.menu.items}


def test_the_short_game_is_first_and_every_variant_is_at_most_one_level_down():
    ada = from_the_first_screen("Play alone")
    assert (ada.labels, ada.menu.cursor) == (["Short game", "Classic", *GROUPS, "House rules"], 0)
    found = {"Short game", "Classic"}
    for group in GROUPS:
        found.update(ada.pick(group).labels)
        assert ada.act(intents.Back).labels[ada.menu.cursor] == group
    assert found == {*(variant.name() for variant in VARIANTS.values()), "Small numbers only: off"}


def test_back_goes_up_one_level_at_a_time():
    ada = from_the_first_screen("Play alone", "Maths", "Adding", "2 bots")
    assert lines(ada) == {"Easy": "slips now and then", "Hard": "never slips"}
    assert [ada.act(intents.Back).menu.title for _ in range(3)] == ["Against how many?", "Which game?", ""]


def test_small_numbers_are_one_step_from_a_maths_game():
    ada = from_the_first_screen("Host a game", "Maths", "Small numbers only")
    assert ada.menu.text == ("The cards go from 1 to 5.",)
    assert parse_rules(asked_for(ada.pick("Multiplying"))) == parse_rules("products highest=5")


@pytest.mark.parametrize(("place", "rest"), [("Play alone", ["1 bot"]), ("Host a game", []), ("Two on this", [])])
def test_house_rules_are_set_from_the_picker(place, rest):
    ada = from_the_first_screen(place, "House rules", "Cards face down", "as the tied", "Who goes", "those who tied")
    assert lines(ada)["Who goes to war"] == "those who tied"
    assert asked_for(ada.pick("Play with these rules", *rest)) == "classic face-down=rank fight=tied"


def test_house_rules_at_a_table_begin_as_its_own():
    ada = against_the_house(World(), "jokers max-rounds=1", players=3).play_to_the_results().do("change_game")
    assert "More short games" not in ada.labels  # they are for two
    assert "Dealing" not in ada.pick("House rules", "Jokers", "none").labels
    ada.pick("Jokers", "3", "Play with")
    assert asked_for(ada) == "jokers jokers=3 max-rounds=1"


def test_options_that_cannot_apply_are_left_out():
    ada = from_the_first_screen("Play alone", "House rules")
    assert not {"Highest number", "Maths", "Decks"} & set(ada.labels)
    ada.pick("Start from", "Maths", "Adding")
    assert ada.labels[2] == "Highest number"
    assert not {"Jokers", "Deck", "Prisoners", "A 2 starts a war"} & set(ada.labels)
    assert ada.pick("Cards face down").labels == ["0", "2", "4"]
    ada.act(intents.Back).pick("Start from", "With choices", "Casino")
    assert ada.labels[2:] == ["Rounds", "Decks", "Bonus for a second tie"]


def test_two_at_one_keyboard_are_offered_nothing_secret():
    ada = from_the_first_screen("Two on this keyboard")
    assert not {"With choices", "Maths"} & set(ada.labels)
    assert not {"Prisoners", "Choose from a hand"} & set(ada.pick("House rules").labels)
    assert "the winner chooses" not in ada.pick("Order of won cards").labels


def test_a_number_that_is_typed_wrongly_is_asked_for_again():
    ada = from_the_first_screen("Play alone", "House rules", "Rounds").type("lots")
    assert ada.menu.text[-1] == "Type a whole number from 0 to 100000."
    assert lines(ada.type(" 30 "))["Rounds"] == "30"


def test_a_group_that_the_host_switches_off_is_left_out():
    ada = from_the_first_screen("Host a game", "Settings", "Maths", "Switch them all off", "Done")
    assert lines(ada)["Maths"] == "0 of 5 on"
    assert "Maths" not in ada.pick("Done").labels
    [request] = ada.pick("Short game").asked(r.StartServer)
    assert request.variants_off == ("differences", "fractions", "products", "sums", "times")


def test_a_server_with_no_game_for_us_says_so():
    ada = Person(World(variants_off=frozenset(VARIANTS))).pick("Open a table")
    assert ada.menu.text == ("The host offers no game that you can play here.",)
    assert ada.pick("Back").menu.title == "Lobby"


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_has_words_only_for_values_that_it_takes(name):
    option = OPTIONS[name]
    assert [value for value in option.words if value not in (option.default, *option.values)] == []
