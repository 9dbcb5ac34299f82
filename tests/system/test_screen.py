"""The real client in a pseudo-terminal. What needs no real one is in `tests/client/test_full_screen.py`."""

import os
import re
import signal

import pytest

from in_process import call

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
    ada = client("--solo", "--name", "Ada", "--variant", "quick", "--rule", "max-rounds=12")
    ada.expect("Press Enter to play again", pressing=" ")
    assert re.search(r"1st .*\d+ cards?.*╰ cards held ─+ round \d+.*Verified.*Record code: \w{4}-", ada.text, re.DOTALL)
    [file] = tmp_path.rglob("*.war")
    ada.press("r").expect("Round 1 of 12")
    ada.press("q").expect("Leave this match")
    ada.press("3").expect("You resigned")
    assert (ada.press("q").wait(), restored(ada)) == (0, True)

    assert "is verified" in call("war-client", "--verify", file).stdout
    replay = client("--replay", file)
    replay.expect("Playing the replay")
    replay.press("a").expect("paused")
    replay.press("w").expect("WAR!|whole match")
    replay.expect("1st", pressing=" ")
    assert replay.press("q").wait() == 0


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


def test_playing_from_a_hand(client):
    ada = client("--solo", "--name", "Ada", "--variant", "original")
    hand = re.findall(r"│ ?(\d+|[JQKA])[♣♦♥♠]│", ada.expect("Which card will you play").string)
    ada.press("a", "right", "right").expect(rf"▶ │ ?{hand[2]}.│\n")  # auto-play waits for a real choice
    ada.press("enter").expect(f"│{hand[2]}[ ♣♦♥♠]")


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


@pytest.mark.parametrize(("options", "prompt"), [([], "Press Space"), (["--plain"], "Press Enter")])
def test_the_terminal_is_never_made_non_blocking_so_even_a_kill_cannot_leave_it_so(client, options, prompt):
    ada = client("--solo", "--name", "Ada", *options)
    ada.expect(prompt)
    ada.process.kill()
    ada.wait()
    assert os.get_blocking(ada.slave)
