"""Choosing a game from the groups, and setting house rules, in each place where that is done."""

from statistics import median

import pytest

import game_lengths
from person import Person, against_the_house, at_the_first_screen
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.game_picker import GamePicker
from war_game.lengths import SECONDS
from war_game.names import GAMES, game_name, menu_form
from war_game.options import OPTIONS
from war_game.rules import VARIANTS, parse_rules
from war_protocol import messages as m
from world import World

FIRST_GAMES = ["Family game", "Classic", "Pick a card", "Peace", "Adding", "Times tables"]
GROUPS = ["Short games", "With choices", "Maths", "From other countries", "With a twist"]


def from_the_first_screen(*labels):
    return at_the_first_screen(World(), "Ada").pick(*labels)


def asked_for(person):
    return [message for message in person.sent if isinstance(message, m.Join | m.Change)][-1].rules


def lines(person):
    return {item.label: item.detail for item in person.menu.items}


def test_an_earlier_game_is_not_offered_once_the_table_has_too_many_players_for_it():
    for_two, for_four = (parse_rules(f"{variant} max-rounds=7") for variant in ("bettelmann", "classic"))

    def ways_back(seated):
        picker = GamePicker(VARIANTS, lambda rules: seated in rules.seats, seats=seated, earlier=[for_two, for_four])
        items = picker.first_menu("Which game?").view().items
        return [item.label for item in items if item.label.startswith("Back to")]

    assert ways_back(2) == [f"Back to {game_name(rules)}" for rules in (for_two, for_four)]
    assert ways_back(3) == [f"Back to {game_name(for_four)}"]


def test_six_games_come_first_and_every_other_is_behind_more():
    ada = from_the_first_screen("Play alone")
    assert ada.labels == [*FIRST_GAMES, "To the last card", "More", "House rules"]
    assert ada.menu.cursor == 0
    assert all(item.picture for item in ada.menu.items[:6])
    found = set(FIRST_GAMES)
    assert ada.pick("More").labels == GROUPS
    for group in GROUPS:
        found.update(ada.pick(group).labels)
        assert ada.act(intents.Back).labels[ada.menu.cursor] == group
    switches = {"Small numbers only: off", "To the last card: off"}
    assert found == {variant.name() for variant in VARIANTS.values()} | switches


@pytest.mark.parametrize(
    ("labels", "rules"),
    [
        (["Family game"], "family"),
        (["Classic"], "classic rescue=6 max-rounds=50"),
        (["To the last card"], "classic"),
        (["Pick a card"], "original rescue=6 max-rounds=30"),
        (["More", "With choices", "To the last card", "Pick a card"], "original"),
        (["Adding", "Up to 10"], "sums rescue=8 score=points"),
        (["Adding", "Up to 5"], "sums rescue=8 score=points highest=5"),
        (["Adding", "Up to 12"], "sums rescue=8 score=points highest=12"),
        (["Times tables", "Go"], "times"),
        (["Times tables", "The 10", "The 7", "The 2", "The 7", "Go"], "times tables=2+10"),
    ],
)
def test_what_a_pick_gives(labels, rules):
    ada = from_the_first_screen("Host a game", *labels)
    assert parse_rules(asked_for(ada)) == parse_rules(rules)


def test_a_times_tables_place_in_the_list_is_its_number():
    ada = from_the_first_screen("Play alone", "Times tables")
    assert ada.menu.items[7 - 1].id == "7"
    assert ada.pick("The 7").menu.chosen == ("7",)
    assert ada.labels[ada.menu.cursor] == "Go"


def test_a_length_is_for_those_at_the_table_or_else_for_any_number():
    ada = against_the_house(World(), "classic max-rounds=1", players=4).play_to_the_results()
    minutes = {seats: round(seconds / 60) for seats, seconds in SECONDS["family"].items()}
    assert ada.do("change_game").menu.tiles[0].length == f"{minutes[4]} min"
    assert from_the_first_screen("Two on this").menu.tiles[0].length == f"{minutes[2]} min"
    assert from_the_first_screen("Play alone").menu.tiles[0].length == f"{minutes[2]}-{minutes[4]} min"


def test_every_offer_has_a_length():
    assert list(SECONDS) == [rules.title for rules in game_lengths.offered_rules()]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.rules.variant)
def test_a_game_as_first_offered_is_short_and_its_length_is_near_the_simulators(game):
    rules = menu_form(game.rules)
    seats = rules.seats[-1]
    played = game_lengths.simulate(rules, seats, 15)
    assert SECONDS[rules.title][seats] == pytest.approx(median(each.seconds for each in played), rel=0.15)
    assert SECONDS[rules.title][seats] < 7 * 60
    assert rules.game == "casino" or not any(each.rounds_sat_out for each in played)


@pytest.mark.parametrize(
    ("start", "labels", "rules"),
    [
        (["To the last card"], ["Cards for a rescue", "12"], "classic rescue=12 max-rounds=30"),
        (["To the last card"], ["The winner has most", "points"], "classic score=points max-rounds=30"),
        (["Adding", "Up to 10"], ["Highest number", "12"], "sums rescue=8 score=points highest=12"),
        (["More", "Maths", "Multiplying"], ["Times tables", "The 12", "Go"], "times tables=12"),
        (["Times tables", "The 7", "Go"], ["Cards face down", "1", "Times tables", "The 7", "Go"], "times"),
    ],
)
def test_an_option_brings_what_it_needs(start, labels, rules):
    ada = from_the_first_screen("Host a game", "House rules", "Start from", *start, *labels, "Play with")
    assert parse_rules(asked_for(ada)) == parse_rules(rules)


def test_taking_the_round_limit_away_takes_the_rescue_with_it():
    ada = from_the_first_screen("Host a game", "House rules", "Rounds").type("0")
    assert asked_for(ada.pick("Play with")) == "classic"


def test_back_goes_up_one_level_at_a_time():
    ada = from_the_first_screen("Play alone", "Adding", "Up to 10", "2 bots")
    assert lines(ada) == {"Easy": "slips now and then", "Hard": "never slips"}
    assert [ada.act(intents.Back).menu.title for _ in range(3)] == ["Against how many?", "Which game?", ""]


def test_small_numbers_are_one_step_from_a_maths_game():
    ada = from_the_first_screen("Host a game", "More", "Maths", "Small numbers only")
    assert ada.menu.text == ("The cards go from 1 to 5.",)
    assert parse_rules(asked_for(ada.pick("Multiplying"))) == parse_rules("times highest=5")


@pytest.mark.parametrize(("place", "rest"), [("Play alone", ["1 bot"]), ("Host a game", []), ("Two on this", [])])
def test_house_rules_are_set_from_the_picker(place, rest):
    ada = from_the_first_screen(place, "House rules", "Cards face down", "as the tied", "Who goes", "those who tied")
    assert lines(ada)["Who goes to war"] == "those who tied"
    assert (
        asked_for(ada.pick("Play with these rules", *rest))
        == "classic face-down=rank fight=tied rescue=6 max-rounds=50"
    )


def test_house_rules_at_a_table_begin_as_its_own():
    ada = against_the_house(World(), "jokers max-rounds=1", players=3).play_to_the_results().do("change_game")
    assert ada.pick("More", "Short games").labels == ["Short game"]  # the others are for two
    ada.act(intents.Back).act(intents.Back)
    assert "Dealing" not in ada.pick("House rules", "Jokers", "none").labels
    ada.pick("Jokers", "3", "Play with")
    assert asked_for(ada) == "jokers jokers=3 max-rounds=1"


def test_options_that_cannot_apply_are_left_out():
    ada = from_the_first_screen("Play alone", "House rules")
    assert not {"Highest number", "Maths", "Decks"} & set(ada.labels)
    ada.pick("Start from", "Adding", "Up to 10")
    assert ada.labels[2] == "Highest number"
    assert not {"Jokers", "Deck", "Prisoners", "A 2 starts a war"} & set(ada.labels)
    assert ada.pick("Cards face down").labels == ["0", "2", "4"]
    ada.act(intents.Back).pick("Start from", "More", "With choices", "Casino")
    assert ada.labels[2:] == ["Rounds", "Decks", "Bonus for a second tie"]


def test_two_at_one_keyboard_are_offered_nothing_secret():
    ada = from_the_first_screen("Two on this keyboard")
    assert not {"Pick a card", "Adding", "Times tables"} & set(ada.labels)
    assert not {"With choices", "Maths"} & set(ada.pick("More").labels)
    ada.act(intents.Back)
    assert not {"Prisoners", "Choose from a hand"} & set(ada.pick("House rules").labels)
    assert "the winner chooses" not in ada.pick("Order of won cards").labels


def test_a_number_that_is_typed_wrongly_is_asked_for_again():
    ada = from_the_first_screen("Play alone", "House rules", "Rounds").type("lots")
    assert ada.menu.text[-1] == "Type a whole number from 0 to 100000."
    assert lines(ada.type(" 30 "))["Rounds"] == "30"


def test_a_group_that_the_host_switches_off_is_left_out():
    ada = from_the_first_screen("Host a game", "Settings", "Maths", "Switch them all off", "Done")
    assert lines(ada)["Maths"] == "0 of 5 on"
    assert "Adding" not in ada.pick("Done").labels
    assert "Maths" not in ada.pick("More").labels
    ada.act(intents.Back)
    [request] = ada.pick("Family game").asked(r.StartServer)
    assert request.variants_off == ("differences", "fractions", "products", "sums", "times")


def test_a_server_with_no_game_for_us_says_so():
    ada = Person(World(variants_off=frozenset(VARIANTS))).pick("Open a table")
    assert ada.menu.text == ("The host offers no game that you can play here.",)
    assert ada.pick("Back").menu.title == "Lobby"


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_has_words_only_for_values_that_it_takes(name):
    option = OPTIONS[name]
    assert [value for value in option.words if value not in (option.default, *option.values)] == []
