"""The shortcut and the cycle watch keep away from rules that they were not written for."""

from dataclasses import dataclass
from unittest.mock import patch

import pytest

from war_game.deals import parse_piles
from war_game.match import Match
from war_game.rules import VARIANTS, Rules
from war_game.war import battle, ending, shortcut


@dataclass(frozen=True)
class NextRules(Rules):
    lucky_seven: bool = False


def full_battles(rules):
    match = Match(rules, 2, b"key")
    with patch.object(battle, "close_round", wraps=battle.close_round) as played:
        list(match.replay([]))
    return played.call_count


def test_a_new_option_takes_the_full_battle_once_it_is_set():
    assert full_battles(NextRules(max_rounds=20)) < 10
    assert full_battles(NextRules(max_rounds=20, lucky_seven=True)) == 20


@pytest.mark.parametrize("change", [{"face_down": "suit"}, {"short": "borrow"}, {"pickup": "reversed"}])
def test_a_new_value_of_a_known_option_is_not_supported_either(change):
    assert not shortcut.applies(Rules(**change))
    assert not ending.can_cycle(Rules(**{"pickup": "winner-first"} | change))


def test_the_variants_without_choices_or_scoring_take_the_shortcut():
    quick = [name for name, variant in VARIANTS.items() if shortcut.applies(variant.rules)]
    assert quick == [
        "classic",
        "quick",
        "one-down",
        "jokers",
        "peace",
        "automatic",
        "underdog",
        "bataille",
        "razboi",
        "pyanitsa",
        "family",
    ]


@pytest.mark.parametrize(("lucky_seven", "reason"), [(False, "endless"), (True, None)])
def test_a_repeated_position_is_no_proof_of_a_cycle_under_a_new_option(lucky_seven, reason):
    rules = NextRules(pickup="loser-first", lucky_seven=lucky_seven)
    match = Match(rules, 2, b"key", parse_piles("3S | 2S 4S"))
    match.run(100)
    assert (match.game.result and match.game.result.reason) == reason
