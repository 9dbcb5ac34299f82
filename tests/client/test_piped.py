"""The line-by-line client, which a pipe gets without asking, on the virtual clock."""

import re

import pytest

from spoken import check_a_match_was_read_out
from virtual_pipe import piped


@pytest.mark.parametrize("variant", ["classic", "original", "casino", "sums"])
def test_enter_alone_flips_chooses_bets_and_answers(variant):
    done = piped("--solo", "--name", "Ada", "--variant", variant, "--rule", "max-rounds=15", input="\n" * 200)
    assert (done.returncode, done.stderr) == (0, "")
    check_a_match_was_read_out(done.stdout, variant)


def test_auto_play_finishes_after_the_input_has_ended():
    out = piped("--solo", "--variant", "original", "--rule", "max-rounds=8", input="A\n").stdout
    assert "Verified" in out


def test_a_script_can_ask_for_a_rematch_and_must_say_who_it_is():
    for name in ("Ada", "Ben"):
        out = piped("--solo", "--name", name, "--variant", "bettelmann", input="a\nr\na\n").stdout
        assert out.count("Verified") == 2
    done = piped("--solo")
    assert (done.returncode, "Ada and Ben" in done.stderr) == (2, True)


def test_choices_are_typed_as_numbers_and_a_bad_one_is_explained():
    out = piped("--solo", "--variant", "casino", "--name", "Ada", input="7\n10, 1\ns\n").stdout
    assert "Bet an even number" in out
    assert re.search("Ada (loses a tie bet of 1 chip|wins 10 chips on the tie bet)", out)


def test_the_rule_that_sets_a_game_apart_is_told_once():
    out = piped("--solo", "--variant", "peace", input="\nnonsense\n\n").stdout
    assert out.count("Lowest card wins.") == 1


def test_a_script_can_change_its_name_in_the_lobby():
    out = piped("10.0.0.9", "--name", "Ada", input="change my name\nAddie\n").stdout
    assert "Hello, Addie." in out


def test_a_sum_is_answered_with_a_line_and_the_end_says_what_to_practise():
    typed = "abc\nabc\n3 4\ns\n 99 \n" + "\n" * 30
    out = piped("--solo", "--variant", "sums", "--rule", "max-rounds=2", input=typed).stdout
    first, second = map(int, re.search(r"What is (\d+) plus (\d+)\?", out).groups())
    assert (out.count("in digits"), out.count("a gap"), "not 99" in out) == (2, 1, True)
    assert re.search(rf"To practise: .*\b{min(first, second)} plus {max(first, second)} is {first + second}\b", out)
