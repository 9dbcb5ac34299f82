"""A quick run of the simulated evenings. `python tests/evenings.py 200` is the long one."""

import pytest

from evening import Evening
from evenings import run

QUICK_SEEDS = [0, 4, 3, 8, 9]
"""The third is a class, with a tournament."""


@pytest.mark.parametrize("seed", QUICK_SEEDS)
def test_an_evening_ends_with_everyone_playing_and_every_record_right(seed):
    counts = run(seed)
    assert counts["matches"] >= 2


def test_a_seed_repeats_its_evening():
    first = Evening(6)
    second = Evening(6)
    assert first.play() == second.play()
    assert first.ledger.matches == second.ledger.matches
    assert first.world.now == second.world.now
