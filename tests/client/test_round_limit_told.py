"""A match that the server ends at its round limit is not blamed on the host."""

import pytest

from war_client.presenter import sentences
from war_client.presenter.verdict import verdict
from war_game.events import Move, Note, Result, Reveal
from war_game.options import ROUND_LIMIT
from war_game.rules import CLASSIC
from war_protocol.fairness import Record
from war_protocol.messages import LONGEST_MATCH

NAMES = ["Ada", "Ben"]
AROUND_THE_LIMIT = pytest.mark.parametrize(
    ("rounds", "at_limit"), [(LONGEST_MATCH - 1, False), (LONGEST_MATCH, True), (LONGEST_MATCH + 1, True)]
)


def result(rounds, reason="round_limit"):
    return Result(0, [1, 2], reason, rounds, 3, [30, 22])


@AROUND_THE_LIMIT
def test_the_narration_says_who_called_time(rounds, at_limit):
    reveal = Reveal(rounds + 1, rounds, (), (30, 22), notes=(Note("time_called"),))
    [told] = sentences.narrate(CLASSIC, reveal, NAMES, spoken=False)
    assert ("round limit" in told) == at_limit
    assert ("host" in told) != at_limit


@AROUND_THE_LIMIT
def test_the_verdict_says_who_called_time(rounds, at_limit):
    called = Move(rounds + 1, finish=True, called=True)
    record = Record(1, "classic", NAMES, b"", [], [], [called], result(rounds))
    told = verdict(record, [])
    assert ("round limit" in told) == at_limit
    assert ("host" in told) != at_limit


@AROUND_THE_LIMIT
def test_the_summary_names_the_limit(rounds, at_limit):
    assert ("round limit" in sentences.summary(result(rounds))) == at_limit


def test_a_long_stored_match_that_was_won_outright_met_no_limit():
    assert "limit" not in sentences.summary(result(LONGEST_MATCH + 1, "last_seat"))


def test_a_stored_match_that_ran_as_long_as_the_engine_allows_says_so():
    assert sentences.summary(result(ROUND_LIMIT)).endswith("No match runs past 100,000 rounds.")
