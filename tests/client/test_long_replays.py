"""Servers used to let a match run to 100,000 rounds, and people have kept those replays."""

import asyncio

from msgspec.structs import replace

from war_client.runner.replay_files import read_replay
from war_client.session import files, replays
from war_game.match import ENGINE
from war_protocol.fairness import Record

ENDLESS = "classic face-down=0 pickup=seat-order max-rounds=100000"


async def test_a_replay_of_100_000_rounds_opens_and_verifies_without_holding_up_the_event_loop(tmp_path):
    record = Record(ENGINE, ENDLESS, ["Ada", "Ben"], bytes(32), [b"", b""], [])
    record = replace(record, result=record.played().game.result)
    files.write(tmp_path / "long.war", replays.Replay(record.commit().id, 0, record, []))

    reading = asyncio.create_task(read_replay(str(tmp_path / "long.war")))
    await asyncio.sleep(0)
    assert not reading.done()

    replay = await reading
    assert replay.record.result.rounds == 100_000
    assert replay.history[-1].round == 100_000
