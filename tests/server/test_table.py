"""One table by itself: commands and times in, effects out."""

from collections import defaultdict
from random import Random

import pytest

from storm import FAULTS, Storm
from war_game.events import Reveal
from war_game.rules import parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import Commit, hashed
from war_protocol.wire import MAX_REPLY, Reader
from war_server.hub import inbox
from war_server.hub.alarms import Alarms
from war_server.settings import Settings
from war_server.storage.store import Store
from war_server.table import commands as c
from war_server.table import effects as e
from war_server.table import routine, settle
from war_server.table.fast_path import FastPath
from war_server.table.setup import Setup
from war_server.table.table import Table

ADA, BEN, VALUE = 1, 2, bytes(32)


def sent(effects, connection):
    reader = Reader(m.TO_CLIENT, MAX_REPLY)
    frames = b"".join(send.frames for send in only(effects, e.Send) if connection in send.connections)
    return [type(reader.decode(body)) for body in reader.frames(frames)]


def only(effects, kind):
    return [effect for effect in effects if isinstance(effect, kind)]


def test_a_match_from_sitting_down_to_its_end():
    table = Table(Setup("00" * 6, parse_rules("classic"), 2, True, "", False, ""), Settings(), Random(0).randbytes, 0)
    players = [c.Newcomer(name, connection, hashed(VALUE), True) for name, connection in (("Ada", ADA), ("Ben", BEN))]
    effects = table.handle(c.Sit(players), 0)
    assert (sent(effects, ADA), only(effects, e.Wake)) == ([m.Seated, m.Table, Commit], [e.Wake(10)])
    table.handle(c.Stored(), 0)  # a table with people is stored before its deal, too

    table.handle(c.FromSeat(ADA, m.Open(VALUE)), 1)
    effects = table.handle(c.FromSeat(BEN, m.Open(VALUE)), 1)
    assert (sent(effects, ADA), len(only(effects, e.Store))) == ([], 1)
    with pytest.raises(Refusal, match="not begun"):
        table.handle(c.FromSeat(ADA, m.Flip(1)), 1)
    assert sent(table.handle(c.Stored(), 2), ADA) == [m.Snapshot, m.Table]

    table.handle(c.Tick(), 3)
    assert only(table.handle(c.FromSeat(ADA, m.Flip(1)), 5), e.Wake) == [e.Wake(5.15)]
    assert sent(table.handle(c.Tick(), 5.15), BEN) == [m.Waiting]
    assert sent(table.handle(c.Tick(), 35), BEN) == [m.Defaulted, Reveal]

    assert sent(table.handle(c.FromSeat(BEN, m.Resign()), 36), ADA) == []
    assert sent(table.handle(c.Stored(), 37), ADA) == [Reveal]
    effects = table.handle(c.Tick(), 37)
    assert (sent(effects, ADA), only(effects, e.Finished)[0].record.result.winner) == ([m.End, m.Table], 0)


def test_an_alarm_that_is_put_off_or_cleared_does_not_ring():
    alarms = Alarms()
    for table in ("kept", "put off", "cleared"):
        alarms.set(table, 1)
    alarms.set("put off", 5)
    alarms.clear("cleared")
    assert [list(alarms.due(now)) for now in (2, 6, 9)] == [["kept"], ["put off"], []]


def bytes_sent(seed):
    """All that each connection is sent in a storm of faults, with a steady latency so that no write draws on chance."""
    storm, streams = Storm(seed), defaultdict(bytes)

    def keep(wire, data):
        streams[wire] += data

    storm.world.work_time = 0
    storm.world.latency, storm.world.spy = lambda: 0.00371, keep
    for _ in range(40):
        storm.world.run(0.5)
        storm.fault()
    return list(streams.values())


def bytes_sent_and_stored(seed, monkeypatch):
    rows, commit = [], Store.commit
    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", lambda store, *args: rows.append(args) or commit(store, *args))
        return bytes_sent(seed), rows


def test_treating_no_command_as_routine_changes_no_byte_sent_or_stored(monkeypatch):
    verdicts, is_routine = [], routine.is_routine
    monkeypatch.setattr(routine, "is_routine", lambda *args: verdicts.append(is_routine(*args)) or verdicts[-1])
    with_it = [bytes_sent_and_stored(seed, monkeypatch) for seed in range(40)]
    assert sum(verdicts) > 1000
    monkeypatch.setattr(routine, "is_routine", lambda table, command: False)
    assert [bytes_sent_and_stored(seed, monkeypatch) for seed in range(40)] == with_it


def test_switching_off_the_fast_path_changes_no_byte_sent(monkeypatch):
    monkeypatch.setattr(inbox, "AT_ONCE_EACH_TICK", 10**6)  # or the flips that now count would wait their turn
    monkeypatch.setitem(FAULTS, "stall", 0)  # measured from the last look at the clock, which the fast path skips
    frames, flip = [], FastPath.flip
    monkeypatch.setattr(FastPath, "flip", lambda *args: frames.append(flip(*args)) or frames[-1])
    with_it = [bytes_sent(seed) for seed in range(40)]
    assert len(list(filter(None, frames))) > 300
    monkeypatch.setattr(settle, "_fast_path", lambda table: None)
    assert [bytes_sent(seed) for seed in range(40)] == with_it
