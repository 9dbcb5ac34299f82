"""The line-by-line client, which a pipe gets without asking."""

import re

import pytest

from processes import run
from spoken import CARD, check_a_match_was_read_out


@pytest.mark.parametrize("variant", ["classic", "original", "casino", "sums"])
def test_enter_alone_flips_chooses_bets_and_answers(variant):
    done = run(
        "war-client", "--solo", "--name", "Ada", "--variant", variant, "--rule", "max-rounds=15", input="\n" * 200
    )
    assert (done.returncode, done.stderr) == (0, "")
    check_a_match_was_read_out(done.stdout, variant)


def test_auto_play_finishes_after_the_input_has_ended():
    out = run("war-client", "--solo", "--variant", "original", "--rule", "max-rounds=8", input="A\n").stdout
    assert "Verified" in out


def test_a_script_can_ask_for_a_rematch_and_must_say_who_it_is():
    for name in ("Ada", "Ben"):
        out = run("war-client", "--solo", "--name", name, "--variant", "bettelmann", input="a\nr\na\n").stdout
        assert out.count("Verified") == 2
    done = run("war-client", "--solo")
    assert (done.returncode, "Ada and Ben" in done.stderr) == (2, True)


def test_choices_are_typed_as_numbers_and_a_bad_one_is_explained():
    out = run("war-client", "--solo", "--variant", "casino", "--name", "Ada", input="7\n10, 1\ns\n").stdout
    assert "Bet an even number" in out
    assert re.search("Ada (loses a tie bet of 1 chip|wins 10 chips on the tie bet)", out)


def test_the_rule_that_sets_a_game_apart_is_told_once():
    out = run("war-client", "--solo", "--variant", "peace", input="\nnonsense\n\n").stdout
    assert out.count("Lowest card wins.") == 1


def test_the_end_of_the_input_keeps_the_match():
    run("war-client", "--solo", "--rule", "face-down=0", input="\n\n\n")
    assert "It is round" in run("war-client", "--solo").stdout
    assert "The cards are dealt" in run("war-client", "--solo", "--variant", "peace").stdout


def test_the_lobby_works_in_plain_mode_at_a_terminal(client, serve, spawn):
    server = serve()
    ada = client(server.address, "--plain", "--name", "Ada", size=(200, 50))
    ada.expect("3. Join a private table")
    ada.press("3", "enter").expect("What is its code")
    ada.press("den", "enter").expect("No table has the code DEN")
    ada.press("2", "enter").expect("Its code is DEN")
    spawn("war-bot", server.address, "--table", "Den")
    ada.expect("Bot sits down")
    ada.press("enter").expect("Press Enter to flip")
    ada.press("enter").expect(f"Bot: {CARD}")
    ada.press("?", "enter").expect("The highest takes them all")
    ada.expect(r"Keys: Enter flip.*S standings\.\n.*\nPress Enter for: Back to the table")
    ada.press("enter", "quit", "enter").expect("Resign")
    ada.press("resign", "enter").expect("Bot wins")
    ada.press("q", "enter").expect(r"(?s)Bot wins.*Open a table")
    assert ada.press("q", "enter").wait() == 0


def test_a_script_can_change_its_name_in_the_lobby(serve):
    server = serve()
    out = run("war-client", server.address, "--name", "Ada", input="change my name\nAddie\n").stdout
    assert "Hello, Addie." in out


def test_a_sum_is_answered_with_a_line_and_the_end_says_what_to_practise():
    typed = "abc\nabc\n3 4\ns\n 99 \n" + "\n" * 30
    out = run("war-client", "--solo", "--variant", "sums", "--rule", "max-rounds=2", input=typed).stdout
    first, second = map(int, re.search(r"What is (\d+) plus (\d+)\?", out).groups())
    assert (out.count("in digits"), out.count("a gap"), "not 99" in out) == (2, 1, True)
    assert re.search(rf"To practise: .*\b{min(first, second)} plus {max(first, second)} is {first + second}\b", out)
