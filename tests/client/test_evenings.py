"""A quick run of the simulated evenings. `python tests/evenings.py 200` is the long one."""

import pytest

from evening import Evening
from evenings import run
from evenings_planted import FAULTS, MOST_SEEDS, failure_of

QUICK_SEEDS = [0, 11]
"""The second is a class, with a tournament. Seed 1 is played twice, below, and seed 8 in `test_routine.py`."""


@pytest.mark.parametrize("seed", QUICK_SEEDS)
def test_an_evening_ends_with_everyone_playing_and_every_record_right(seed):
    counts = run(seed)
    assert counts["matches"] >= 2


@pytest.mark.parametrize(
    ("fault", "first_seed"), [("merged_records", 26), ("scattered_family", 42), ("absent_dealer", 61)]
)
def test_a_planted_fault_is_found(fault, first_seed):
    """Any change to the game may alter an evening, so later seeds are tried if the first misses the fault."""
    seeds = range(first_seed, first_seed + MOST_SEEDS)
    assert any(failure_of(seed, FAULTS[fault]()) for seed in seeds)


def test_a_seed_repeats_its_evening():
    first = Evening(1)
    second = Evening(1)
    counts = first.play()
    assert counts["matches"] >= 2
    assert second.play() == counts
    assert first.ledger.matches == second.ledger.matches
    assert first.world.now == second.world.now
