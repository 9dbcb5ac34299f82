"""The real client in a pseudo-terminal."""

import os
import re
import signal

import pytest

from processes import run

LONG = ["--rule", "face-down=0", "--rule", "max-rounds=30"]  # cannot end early by luck


def restored(terminal):
    left_full_screen = terminal.raw.rfind(b"?1049l") > terminal.raw.rfind(b"?1049h")
    return terminal.modes() == terminal.modes_before and left_full_screen and os.get_blocking(terminal.slave)


def pair(client, server, *options):
    players = [client(server.address, "--name", name, "--players", 2, *options) for name in ("Ada", "Ben")]
    for player in players:
        player.expect("Press Space")
    return players


def test_space_alone_plays_a_solo_match_which_can_be_replayed_verified_and_played_again(client, tmp_path):
    ada = client("--solo", "--name", "Ada", "--variant", "quick")
    ada.expect("Press Enter to play again", pressing=" ")
    assert re.search(r"1st .*\d+ cards?.*╰ cards held ─+ round \d+.*Verified.*Record code: \w{4}-", ada.text, re.DOTALL)
    [file] = tmp_path.rglob("*.war")
    ada.press("r").expect("Round 1 of 40")
    ada.press("q").expect("Leave this match")
    ada.press("3").expect("You resigned")
    assert (ada.press("q").wait(), restored(ada)) == (0, True)

    assert "is verified" in run("war-client", "--verify", file).stdout
    replay = client("--replay", file)
    replay.expect("Playing the replay")
    replay.press("a").expect("paused")
    replay.press("w").expect("WAR!|whole match")
    replay.expect("1st", pressing=" ")
    assert replay.press("q").wait() == 0


def test_enter_alone_gets_a_newcomer_from_the_first_screen_to_the_end(client, serve, spawn):
    server = serve()
    ada = client(server.address)
    ada.expect("What is your name")
    ada.press("enter").expect("Open a table")
    ada.press("enter").expect("free seat")
    spawn("war-bot", server.address, "--name", "Robbie")
    ada.expect("Robbie")  # until then, Enter would add a house bot
    ada.expect("Verified", pressing="enter")


def test_two_clients_see_whom_they_wait_for_and_then_the_same_reveal(client, serve):
    ada, ben = pair(client, serve(), *LONG)
    ada.press(" ").expect(r"Waiting for Ben\. \d+s")
    ben.expect("thinking")
    ben.press("enter")
    cards = [sorted(re.findall(r"│(\d+|[JQKA])", player.expect("takes 2 cards|WAR!").string)) for player in (ada, ben)]
    assert cards[0] == cards[1] != []


def test_chat_help_and_clicks(client, serve):
    ada, ben = pair(client, serve(), "--variant", "underdog")
    ada.click("chat").expect("Good luck")
    ada.click("Good luck")
    ben.expect("Ada says: Good luck!")
    ben.press("c", "9", "?").expect("jack face down")
    ada.press("c", "3").expect("Ada says: Wow!")
    ada.click("Space flip")
    assert "Wow" not in ben.press("esc").expect("thinking").string


def test_a_killed_client_returns_to_its_own_seat_and_a_sibling_is_asked(client, serve):
    server = serve()
    ada, ben = pair(client, server, *LONG)
    ada.press(" "), ben.press(" ").expect("takes 2|WAR!")
    ben.process.kill()
    ada.expect(r"away \d+s")
    ben = client(server.address)
    ben.expect(r"Ben \(you\)")
    ada.expect("Ben is back")
    for player in (ada, ben):
        player.process.kill()
        player.wait()
    someone = client(server.address)
    someone.expect("Who is playing")
    someone.click("Someone else").expect("What is your name")


def test_a_lost_server_is_shown_and_the_match_goes_on_when_it_is_back(client, serve):
    server = serve()
    ada, ben = pair(client, server, *LONG)
    ada.press(" ").expect("Waiting for Ben")
    server.kill()
    ada.expect("Reconnecting")
    server.start()
    ben.expect("Connected again")
    ben.press(" ")
    ada.expect("takes 2|WAR!")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, "kill"])
def test_a_solo_match_can_be_continued_and_the_terminal_is_restored(client, tmp_path, stop):
    ada = client("--solo", "--name", "Ada", *LONG)
    ada.expect("Press Space")
    counts = re.findall(r"\d+ cards", ada.press(" ").expect("takes 2|WAR!").string)[:2]
    ada.process.send_signal(signal.SIGKILL if stop == "kill" else stop)
    ada.wait()
    assert restored(ada) or stop == "kill"
    assert b"Traceback" not in ada.raw
    assert re.findall(r"\d+ cards", client("--solo", "--name", "Ada").expect("It is round 1").string)[:2] == counts


def test_auto_play_runs_pauses_and_finishes(client):
    ada = client("--solo", "--name", "Ada", *LONG)
    ada.expect("Press Space")
    ada.press("a-").expect("Auto-play: slow")
    ada.press("a").expect("Press Space to f")
    ada.press("a+++").expect("The match is over")


def test_playing_from_a_hand(client):
    ada = client("--solo", "--name", "Ada", "--variant", "original")
    hand = re.findall(r"│ ?(\d+|[JQKA])[♣♦♥♠]│", ada.expect("Which card will you play").string)
    ada.press("a", "right", "right").expect(rf"▶ │ ?{hand[2]}.│\n")  # auto-play waits for a real choice
    ada.press("enter").expect(f"│{hand[2]}[ ♣♦♥♠]")


def test_help_that_is_too_long_for_the_screen_scrolls(client):
    rules = ["--rule", "twos-war=yes", "--rule", "underdog=yes", "--rule", "jokers=2"]
    ada = client("--solo", "--name", "Ada", "--variant", "prisoners", *rules, size=(60, 18))
    ada.expect("Press Space")
    ada.press("?").expect("↓ more")
    ada.expect("Keys: ", pressing="down")


def test_the_bell_reaches_the_terminal(client, serve):
    ada, ben = pair(client, serve())
    ada.press(" ").expect("Waiting for Ben")
    ada.expect(r"Waiting for Ben\. (2[0-4]|1\d)s")
    ben.expect("thinking")
    ben.press(" ").expect("takes 2|WAR!")
    assert (ada.raw.count(b"\a"), ben.raw.count(b"\a")) == (0, 1)


def test_taking_and_playing_a_prisoner(client):
    ada = client("--solo", "--name", "Ada", "--variant", "prisoners", "--rule", "face-down=0")
    ada.expect("Press Space")
    ada.press("a+++").expect("Take a prisoner")
    card = ada.press("a", "right", "enter").expect(r"Ada takes a prisoner: (\w+.)\.")[1]
    ada.expect("Just my top card")
    ada.press("right").expect("you lose it and your top card")
    ada.press("enter").expect(f"(?s)│{card[:-1]}.*top card (kept|lost|at stake)")


def test_ordering_the_pot(client):
    ada = client("--solo", "--name", "Ada", "--variant", "tactical", "--rule", "face-down=0")
    ada.expect("Press Space")
    ada.press("a+++").expect("come up first")
    ada.press("a", "right").expect(r"Shuffle.*▶")
    ada.press("enter").expect("Press Space to f", pressing="enter")  # for the rest, if the pot was a war's


def test_betting_and_the_choice_of_war(client):
    ada = client("--solo", "--name", "Ada", "--variant", "casino", "--players", 1, "--rule", "max-rounds=1000")
    ada.expect("What will you bet")
    ada.press("3", "enter").expect("Bet an even number")
    ada.press("12", "right", "up").expect(r"Bet 12 .*Tie bet 1")
    ada.press("enter").expect(r"(wins|loses) 12 chips|ties with the house")
    while "Go to war" not in ada.text:
        shown = ada.expect(r"Round \d+")[0]
        ada.press("down", "enter").expect(rf"(?s)^(?!.*{shown} of).*What will you bet|Go to war")
    ada.press("right", "enter").expect("surrenders")


def test_a_resize_mid_war_with_long_and_wide_names(client):
    ada = client("--solo", "--variant", "automatic", "--players", 4, "--name", "山田太郎" * 6, "--rule", "face-down=1")
    ada.expect("Press Space")
    ada.press("a").expect("WAR!")
    ada.press("a")
    for size, layout in (
        ((160, 50), r"\n {14,}Space"),
        ((30, 10), "bigger"),
        ((60, 18), r"(?s)^ WAR.*山田.*….\(you\)"),
    ):
        ada.resize(*size)
        ada.expect(layout)
    assert "leave" in ada.text.split("\n")[17]


def test_ascii_and_no_colour(client):
    ada = client("--solo", "--variant", "quick", "--ascii", "--name", "Zoë 山", env={"NO_COLOR": "1"})
    ada.expect("Zoe \\? \\(you\\)")
    ada.expect("Verified", pressing=" ")
    assert ada.raw.isascii()
    assert not re.search(rb"\x1b\[[\d;]*(38;|48;|[349]\dm)", ada.raw)


def test_a_spectator_sees_the_end_although_the_players_have_left(client, serve, spawn):
    server = serve()
    ada, fan = client(server.address, "--name", "Ada", "--players", 2), client(server.address, "--name", "Fan")
    spawn("war-bot", server.address)
    fan.expect("All tables")
    fan.press("4").expect("Watch Classic")
    fan.press("2").expect("You are watching")
    ada.expect("1 watching")
    ada.press("q").expect("Resign")
    ada.press("3").expect("resign")
    ada.expect("Bot wins", pressing=" ")
    ada.press("q")
    fan.expect("(?s)Bot wins.*Everyone has left", pressing=" ")


def test_a_player_whose_match_went_on_without_them_gets_the_result(client, serve):
    server = serve("--grace", 0, "--forfeit")
    ada, ben = pair(client, server)
    ben.press("\x03").wait()
    ada.expect("1st", pressing=" ")
    ada.press("r").expect("1 more player")
    client(server.address, "--name", "Ben", "--players", 2).expect("(?s)Ada wins.*Verified", pressing=" ")


def test_opening_a_table_in_the_lobby_adding_a_bot_and_watching(client, serve):
    server = serve()
    ada, fan = client(server.address, "--name", "Ada"), client(server.address, "--name", "Fan")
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


@pytest.mark.parametrize(("options", "prompt"), [([], "Press Space"), (["--plain"], "Press Enter")])
def test_the_terminal_is_never_made_non_blocking_so_even_a_kill_cannot_leave_it_so(client, options, prompt):
    ada = client("--solo", "--name", "Ada", *options)
    ada.expect(prompt)
    ada.process.kill()
    ada.wait()
    assert os.get_blocking(ada.slave)


def test_two_people_share_a_keyboard_each_with_a_key(client, serve):
    ada = client(serve().address, "--name", "Ada", "--table", "den", *LONG)
    ada.expect("two players here")
    ada.press("2").expect("second player's name")
    ada.press("Ben", "enter").expect("Ben sits down")
    ada.press("enter").expect("Ada: press Z or ←.*Ben: press M or →")
    ada.press("z").expect(r"\n Ben: press M")
    ada.press("right").expect("takes 2|WAR!")


def test_a_child_answers_with_keys_and_clicks_and_is_told_what_to_practise(client):
    ada = client("--solo", "--name", "Ada", "--variant", "fractions", "--rule", "max-rounds=1", size=(60, 18))
    ada.expect("in lowest terms")
    ada.press("0.5", "enter").expect("No decimals")
    ada.press("\x7f" * 3, "18 / 4", "enter").expect("18/4 can be made simpler")
    ada.click("  8  ").press("/3").expect("=  8/3")
    ada.click("  OK").expect(r"said 8/3")
    while ada.expect(r"To practise: \d+/\d+ |(What is)", pressing=" ")[1]:  # the bot slipped too, and it is war
        ada.press("9", "enter").expect("said 9")
