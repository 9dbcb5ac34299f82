"""The full screen, played by its keys and clicks on the virtual clock."""

import re

from virtual_terminal import VirtualTerminal
from world import Robot, World, bot_join

LONG = "classic face-down=0 max-rounds=30"  # cannot end early by luck


def solo(rules, **options):
    return VirtualTerminal(World(turn_time=0), solo=True, rules=rules, **options)


def pair(world, **game):
    players = [VirtualTerminal(world, name, players=2, **game) for name in ("Ada", "Ben")]
    for player in players:
        player.expect("Press Space")
    return players


def test_enter_alone_gets_a_newcomer_from_the_first_screen_to_the_end():
    world = World()
    ada = VirtualTerminal(world, name="")
    ada.expect("What is your name")
    ada.press("enter").expect("Open a table")
    ada.press("enter").expect("free seat")
    Robot(world, bot_join(None, 0, others=True))
    ada.expect("Bot")  # until then, Enter would add a house bot
    ada.expect("Verified", pressing="enter")


def test_two_clients_see_whom_they_wait_for_and_then_the_same_reveal():
    ada, ben = pair(World(), rules=LONG)
    ada.press(" ").expect(r"Waiting for Ben\. \d+s")
    ben.expect("thinking")
    ben.press("enter")
    cards = [sorted(re.findall(r"│(\d+|[JQKA])", player.expect("takes 2 cards|WAR!").string)) for player in (ada, ben)]
    assert cards[0] == cards[1] != []


def test_auto_play_runs_pauses_and_finishes():
    ada = solo(LONG)
    ada.expect("Press Space")
    ada.press("a-").expect("Auto-play: slow")
    ada.press("a").expect("Press Space to f")
    ada.press("a+++").expect("The match is over")


def test_help_that_is_too_long_for_the_screen_scrolls():
    ada = solo("prisoners twos-war=yes underdog=yes jokers=2", size=(60, 18))
    ada.expect("Press Space")
    ada.press("?").expect("↓ more")
    ada.expect("Keys: ", pressing="down")


def test_the_bell_rings_for_the_one_who_is_waited_for():
    ada, ben = pair(World())
    ada.press(" ").expect("Waiting for Ben")
    ada.expect(r"Waiting for Ben\. (2[0-4]|1\d)s")
    ben.expect("thinking")
    ben.press(" ").expect("takes 2|WAR!")
    assert (ada.speaker.bells, ben.speaker.bells) == (0, 1)


def test_taking_and_playing_a_prisoner():
    ada = solo("prisoners face-down=0")
    ada.expect("Press Space")
    ada.press("a+++").expect("Take a prisoner")
    card = ada.press("a", "right", "enter").expect(r"Ada takes a prisoner: (\w+.)\.")[1]
    ada.expect("Just my top card")
    ada.press("right").expect("you lose it and your top card")
    ada.press("enter").expect(f"(?s)│{card[:-1]}.*top card (kept|lost|at stake)")


def test_ordering_the_pot():
    ada = solo("tactical face-down=0")
    ada.expect("Press Space")
    ada.press("a+++").expect("come up first")
    ada.press("a", "right").expect(r"Shuffle.*▶")
    ada.press("enter").expect("Press Space to f", pressing="enter")  # for the rest, if the pot was a war's


def test_betting_and_the_choice_of_war():
    ada = solo("casino max-rounds=1000", players=1)
    ada.expect("What will you bet")
    ada.press("3", "enter").expect("Bet an even number")
    ada.press("12", "right", "up").expect(r"Bet 12 .*Tie bet 1")
    ada.press("enter").expect(r"(wins|loses) 12 chips|ties with the house")
    while "Go to war" not in ada.text:
        shown = ada.expect(r"Round \d+")[0]
        ada.press("down", "enter").expect(rf"(?s)^(?!.*{shown} of).*What will you bet|Go to war")
    ada.press("right", "enter").expect("surrenders")


def test_a_spectator_sees_the_end_although_the_players_have_left():
    world = World()
    ada, fan = VirtualTerminal(world, players=2), VirtualTerminal(world, "Fan")
    Robot(world, bot_join(None, 0, others=True))
    fan.expect("All tables")
    fan.press("4").expect("Watch Classic")
    fan.press("2").expect("You are watching")
    ada.expect("1 watching")
    ada.press("q").expect("Resign")
    ada.press("3").expect("resign")
    ada.expect("Bot wins", pressing=" ")
    ada.press("q")
    fan.expect("(?s)Bot wins.*Everyone has left", pressing=" ")


def test_a_player_whose_match_went_on_without_them_gets_the_result():
    world = World(grace=0, forfeit=True)
    ada, ben = pair(world)
    ben.press("\x03")
    assert ben.person.exit
    ada.expect("1st", pressing=" ")
    ada.press("r").expect("1 more player")
    ben = VirtualTerminal(world, "Ben", tickets=ben.person.tickets.values(), players=2)
    ben.expect("(?s)Ada wins.*Verified", pressing=" ")


def test_opening_a_table_in_the_lobby_adding_a_bot_and_watching():
    world = World()
    ada, fan = VirtualTerminal(world), VirtualTerminal(world, "Fan")
    ada.expect("Open a table")
    ada.press("2").expect("Which game")
    ada.press("7").expect("Cards face down +3")
    ada.press("4").expect("How many cards")
    ada.press("1").expect("Cards face down +0")
    ada.click("Open the table").expect("free seat")
    fan.expect("Join Ada +Classic, none face down")
    ada.press("b").expect("Smart Bot sits down")
    ada.press("enter").expect("Press Space")
    fan.expect("All tables")
    fan.press("4").expect("Watch Classic")
    fan.press("2").expect("You are watching")
    ada.expect("1 watching")
    ada.press(" ")
    fan.expect("takes 2|WAR!")


def test_two_people_share_a_keyboard_each_with_a_key():
    ada = VirtualTerminal(World(), rules=LONG, code="DEN")
    ada.expect("two players here")
    ada.press("2").expect("second player's name")
    ada.press("Ben", "enter").expect("Ben sits down")
    ada.press("enter").expect("Ada: press Z or ←.*Ben: press M or →")
    ada.press("z").expect(r"\n Ben: press M")
    ada.press("right").expect("takes 2|WAR!")


def test_a_child_answers_with_keys_and_clicks_and_is_told_what_to_practise():
    ada = solo("fractions max-rounds=1", size=(60, 18))
    ada.expect("in lowest terms")
    ada.press("0.5", "enter").expect("No decimals")
    ada.press("\x7f" * 3, "18 / 4", "enter").expect("18/4 can be made simpler")
    ada.click("  8  ").press("/3").expect("=  8/3")
    ada.click("  OK").expect(r"said 8/3")
    while ada.expect(r"To practise: \d+/\d+ |(What is)", pressing=" ")[1]:  # the bot slipped too, and it is war
        ada.press("9", "enter").expect("said 9")
