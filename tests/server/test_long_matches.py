"""The server calls time on a match that goes on and on."""

import pytest

from war_protocol import messages as m
from war_server.table import play
from world import Robot, World, bot_join, dealt

ENDLESS = "classic face-down=0 pickup=seat-order max-rounds=100000"
NEVER_ENDS = 1  # a seed whose deal goes round and round under those rules


def test_time_is_called_in_round_5000():
    world = World(seed=NEVER_ENDS)
    ada, ben = dealt(world, ENDLESS)
    ada.flip(10**6)
    ben.flip(10**6)
    assert world.run(60, lambda: ada.got(m.End))
    record = ada.last(m.End).record
    assert record.result.rounds == 5000
    assert [move.called for move in record.moves] == [True]


@pytest.mark.parametrize("rules", ["classic", "original", "prisoners", "tactical", "sums", "casino", "automatic"])
@pytest.mark.parametrize("limit", [3, 4, 5])
def test_the_limit_is_exact_in_every_kind_of_game_and_the_match_verifies(rules, limit, monkeypatch):
    monkeypatch.setattr(play, "LONGEST_MATCH", limit)
    world = World(seed=limit)
    robots = [Robot(world, bot_join(f"{rules} max-rounds=0")) for _ in range(2)]
    assert world.run(60, lambda: all(robot.matches for robot in robots))
    [match] = robots[0].matches
    assert match.record.result.rounds == limit
    assert match.problems == []


def test_a_stored_match_that_is_past_the_limit_opens_and_ends_at_once(monkeypatch):
    world = World(seed=NEVER_ENDS)
    with monkeypatch.context() as older_release:
        older_release.setattr(play, "LONGEST_MATCH", 10**6)
        ada, ben = dealt(world, ENDLESS)
        ada.flip(7000)
        ben.flip(7000)
        assert world.run(60, lambda: ada.seen == ben.seen == 7000)
        world.stop()
    world.start()
    back = ada.again()
    ben.again().flip(3)
    back.flip(3)
    assert world.run(5, lambda: back.got(m.End))
    assert back.last(m.End).record.result.rounds == ada.last(m.Reveal).round
