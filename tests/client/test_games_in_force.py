"""Each screen that names a game does so in words, and names the game that is in force."""

import pytest

from person import Person, against_the_house, seated
from war_client.presenter import intents
from war_game.names import game_name
from war_game.rules import VARIANTS
from war_protocol import messages as m
from war_protocol.host_commands import OpenSignUp
from wording import assert_in_words, changed_games
from world import World


def help_page(person):
    menu = person.do("help").menu
    person.act(intents.Back)
    return menu


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_table_its_help_and_the_lobby_follow_every_change_of_game(variant):
    world = World()
    ada = seated(world, players=2, host=True)
    ben = Person(world, "Ben")
    for rules in changed_games(variant):
        ada.session.send(m.Change(rules.text))
        world.run(2)
        help = help_page(ada)
        assert ada.table.title == game_name(rules)
        assert help.title == f"The rules here: {game_name(rules)}"
        assert_in_words(*help.text, *ada.story, ada.prompt, ada.table.room.about)
        assert_in_words(*ben.labels, *(item.detail for item in ben.menu.items))


def test_after_a_match_help_describes_the_next_game():
    world = World()
    ada = against_the_house(world, "classic max-rounds=1").play_to_the_results()
    ada.session.send(m.Change("peace"))
    ada.until(lambda: "The next game is Peace." in ada.story, 5)
    assert ada.table.results
    assert "The lowest takes them all" in " ".join(help_page(ada).text)


def test_the_bets_are_explained_where_they_are_asked():
    ada = against_the_house(World(), "casino")
    assert "A tie bet wins 10 to 1 if you tie." in ada.prompt


def test_the_waiting_room_gives_the_length_that_was_set():
    ada = seated(World(), rules="quick face-down=1 max-rounds=3")
    assert "40" not in ada.table.room.about
    assert "round 3" in ada.table.room.about


def test_the_sign_ups_title_follows_the_tournaments_game():
    world = World()
    ada = Person(world)
    world.hub.obey(OpenSignUp("knockout", "sums"), lambda reply: None)
    ada.until(lambda: "Sign up for the tournament" in ada.labels, 5).pick("Sign up")
    assert ada.menu.title == "Knockout: Adding"
    world.hub.obey(OpenSignUp("knockout", "products highest=5"), lambda reply: None)
    ada.until(lambda: ada.menu.title == "Knockout: Multiplying, up to 5", 5)
