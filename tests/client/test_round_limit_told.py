"""A match that the server ends at its round limit is not blamed on the host."""

import pytest

from person import seated
from war_client.presenter import endings, rules_summary, sentences
from war_client.presenter.verdict import verdict
from war_game.events import Move, Note, Result, Reveal
from war_game.options import ROUND_LIMIT
from war_game.rules import CLASSIC, LONGEST_MATCH, parse_rules
from war_protocol.fairness import Record
from world import World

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
    assert ("round limit" in endings.summary(result(rounds))) == at_limit


def test_a_long_stored_match_that_was_won_outright_met_no_limit():
    assert "limit" not in endings.summary(result(LONGEST_MATCH + 1, "last_seat"))


def test_a_stored_match_that_ran_as_long_as_the_engine_allows_says_so():
    assert endings.summary(result(ROUND_LIMIT)).endswith("No match runs past 100,000 rounds.")


@pytest.mark.parametrize(("asked", "in_force"), [(4999, "4,999"), (5000, "5,000"), (9000, "5,000")])
def test_help_and_the_line_above_the_cards_name_the_limit_in_force(asked, in_force):
    war = parse_rules(f"classic max-rounds={asked}")
    casino = parse_rules(f"casino max-rounds={asked}")
    assert f"After {in_force} rounds" in " ".join(rules_summary.explain(war))
    assert f"after {in_force} rounds" in " ".join(rules_summary.explain(casino))
    assert f"after round {in_force}" in " ".join(rules_summary.in_brief(war))


def test_the_tables_title_and_heading_name_the_limit_in_force():
    world = World()
    ada, _ = (seated(world, name, "classic max-rounds=9000") for name in NAMES)
    ada.until(lambda: ada.table.felt)
    assert "5,000" in ada.table.title
    assert ada.table.facts[-1] == "Round 1 of 5,000"
