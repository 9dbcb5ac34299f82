"""The `expert` strategy: it is strong, repeatable and always legal, and the house's bots are not changed by it."""

import re
from pathlib import Path
from random import Random
from runpy import run_path

import pytest

from seated import reveals
from war_game.bots import STRATEGIES
from war_game.deals import parse_piles
from war_game.expert import Expert, gain
from war_game.match import Match
from war_game.rules import VARIANTS, parse_rules

CONTEST = "original deal=by-colour face-down=0 max-rounds=200"
DOCS = Path(__file__).parents[2] / "docs"
RIVALS = STRATEGIES | run_path(DOCS / "examples" / "habits.py")
HANDS = [
    "original jokers=3 low-wins=yes",
    "original lowest-beats-ace=yes fight=tied deck=skat",
    "original rescue=1 score=points deck=numbers highest=4",
    "original short=restart pickup=chosen deck=skat",
    "original short=reload winnings=side-pile twos-war=yes",
    "original winnings=scored underdog=yes",
]


def play(rules, strategies, key):
    match = Match(parse_rules(rules), len(strategies), key)
    return list(reveals(match, strategies)), match.game.result


@pytest.mark.parametrize(
    ("rival", "least"),
    [("smart", 20), ("random", 20), ("default", 28), ("Highest", 27), ("Middle", 27), ("Lowest", 27)],
)
def test_it_wins_most_of_thirty_matches_in_the_game_for_contests(rival, least):
    wins = 0
    for number in range(30):
        seat = number % 2
        strategies = [RIVALS[rival], Expert] if seat else [Expert, RIVALS[rival]]
        wins += play(CONTEST, strategies, bytes([number]))[1].winner == seat
    assert wins >= least


def test_a_seed_repeats_its_moves():
    assert play(CONTEST, [Expert, Expert], b"key") == play(CONTEST, [Expert, Expert], b"key")


@pytest.mark.parametrize("variant", [name for name, variant in VARIANTS.items() if not variant.rules.hand])
def test_with_no_hand_it_plays_as_smart_does(variant):
    rules = f"{variant} max-rounds=30"
    assert play(rules, [Expert] * 2, b"key") == play(rules, [STRATEGIES["smart"]] * 2, b"key")


@pytest.mark.parametrize("text", ["original", *HANDS])
@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize(("resigning", "dropping"), [(0, 0), (0.02, 0.2)])
def test_its_moves_are_legal_whoever_leaves_and_whatever_it_misses(text, seats, resigning, dropping):
    match = Match(parse_rules(f"{text} max-rounds=60"), seats, text.encode())
    assert list(reveals(match, [Expert] * seats, Random(text), resigning, dropping))
    assert match.game.result


def test_it_plays_a_deal_with_repeats_and_cards_that_the_deck_lacks():
    piles = parse_piles("AS AS JK 2C 2C 9D 9D | 2C 2C JK KH KH 3S 3S")
    match = Match(parse_rules("original deck=skat max-rounds=60"), 2, b"key", piles)
    assert list(reveals(match, [Expert] * 2))
    assert match.game.result


def test_a_card_gains_the_cards_that_it_beats_and_loses_itself():
    assert gain(10, [{4: 0.5, 10: 0.25, 12: 0.25}]) == 0.5 * 4 - 0.25 * 10
    assert gain(10, [{4: 1}, {6: 0.5, 12: 0.5}]) == 0.5 * (4 + 6) - 0.5 * 10


def test_the_counting_bot_on_the_ladders_page_plays_a_match():
    [source] = re.findall(r"```python\n(.*?)```", (DOCS / "ladder.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(source, names)
    assert play(CONTEST, [names["Careful"], RIVALS["Lowest"]], b"key")[1].winner == 0


def test_the_ladders_script_plays_each_pair_from_both_seats(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["ladder.py", CONTEST, "2", "default", "expert"])
    run_path(DOCS / "examples" / "ladder.py")
    assert capsys.readouterr().out == "expert against default: 100% of decided matches (4 won, 0 lost, 0 drawn)\n"
