"""A peer that misbehaves gets a clear refusal, and costs nobody else anything."""

import msgpack
import pytest

from war_protocol import messages as m
from war_protocol.wire import encode
from war_server.table.play import Play
from world import Raw, Robot, World, bot_join, dealt


def frame(value):
    body = msgpack.packb(value)
    return len(body).to_bytes(4) + body


@pytest.mark.parametrize(
    ("data", "code", "closed"),
    [
        (b"\0\0\0\1\xc1", "bad_frame", True),
        (b"\0\0\0\0", "bad_frame", True),
        (frame([1]), "bad_frame", True),
        (frame({"type": 3}), "bad_frame", True),
        (b"\0\0\x10\x01", "frame_too_large", True),
        (frame({"type": "dance"}), "bad_message", False),
        (frame({"type": "flip", "n": "1"}), "bad_message", False),
        (frame({"type": "flip", "n": -1}), "bad_message", False),
        (frame({"type": "reveal"}), "bad_message", False),
        (encode(m.Hello(1, 1)), "out_of_turn", False),
        (encode(m.Ready(bytes(32))), "out_of_turn", False),
        (encode(m.Join("Ada", bytes(32))), "out_of_turn", False),
    ],
)
def test_bad_messages(data, code, closed):
    ada, ben = dealt(World())
    assert (ada.send(data).errors, not ada.wire.open, ben.errors) == ([code], closed, [])
    ada.again().flip()
    assert ben.flip().seen == 1


def test_versions_are_negotiated():
    world = World()
    assert Raw(world, hello=False).send(m.Hello(0, 9)).last(m.Welcome).version == 1
    assert "Upgrade the server" in Raw(world, hello=False).send(m.Hello(2, 3)).last(m.Error).message
    assert "Upgrade the client" in Raw(world, hello=False).send(m.Hello(0, 0)).last(m.Error).message
    assert Raw(world, hello=False).send(m.Ping()).errors == ["hello_first"]


def test_hello_cannot_be_trickled():
    slow = Raw(World(), hello=False)
    for byte in b"\0\0\1\0\0\0\0":
        slow.send(bytes([byte])).world.run(1)
    assert slow.errors == ["timeout"]


@pytest.mark.parametrize("flood", [[m.Ping()] * 300, [m.Flip(1)] * 300, [m.Flip(100 + n) for n in range(300)]])
def test_a_flood_is_cut_off(flood):
    ada, ben = dealt(World())
    assert (ada.send(*flood).errors, ben.errors) == (["too_fast"], [])


@pytest.mark.parametrize("rules", ["classic", "tactical", "casino", "classic max-rounds=1"])
def test_moves_that_advance_a_match_are_never_limited(rules):
    world = World()
    world.latency = world.sync_time = lambda: 0.00001
    robots = [Robot(world, bot_join(rules), games=10**6, pace=0.00001) for _ in range(2)]
    world.run(1)
    assert sum(match.now.n for match in robots[0].matches) > 300
    assert [robot.warnings for robot in robots] == [[], []]


def test_limits_on_connections_tables_and_spectators():
    world = World(max_connections=7, max_per_address=5, max_tables=1, max_watchers=1)
    ada, _ = dealt(world)
    assert Raw(world).join().errors == ["too_many_tables"]
    assert [Raw(world).send(m.Watch(ada.last(m.Table).table)).errors for _ in range(2)] == [[], ["too_many_watchers"]]
    assert Raw(world).errors == ["server_full"]
    assert [Raw(world, address="10.0.0.2").errors for _ in range(3)] == [[], [], ["server_full"]]
    assert not ada.errors


def test_a_deserted_table_sleeps_early_to_make_room():
    world = World(max_tables=1)
    ada, ben = dealt(world)
    ada.wire.cut(), ben.wire.cut()
    assert Raw(world).join().send(m.Leave()).errors == []
    assert ada.again().last(m.Table).phase == "playing"


def test_guessing_codes_is_throttled_by_address_and_tells_nothing():
    world = World()
    Raw(world, address="10.0.0.2").join(code="den")
    for attempt in range(3):
        world.run(2)
        guesser = Raw(world).send(*(m.Watch(code=f"{attempt}-{n}") for n in range(100)), m.Watch(code="den"))
    assert (guesser.errors[-1], guesser.got(m.Table)) == ("slow_down", [])
    assert Raw(world, address="10.0.0.3").join(code="den").errors == []


def test_a_bug_at_one_table_ends_only_that_table(monkeypatch, caplog):
    world = World()
    (ada, ben), (cy, di) = dealt(world), dealt(world)
    with monkeypatch.context() as patch:
        patch.setattr(Play, "leave", lambda *_: 1 / 0)
        ada.send(m.Resign())
    assert (ada.errors, ben.errors, "ZeroDivisionError" in caplog.text) == (["table_closed"], ["table_closed"], True)
    cy.flip()
    assert (di.flip().seen, len(world.tables)) == (1, 1)


def test_nothing_is_left_behind_when_everyone_has_gone():
    world = World()
    robots = [Robot(world, bot_join("quick", code=code), games=2) for code in ("den", "den", None, None)]
    deserters = dealt(world)
    world.run(5)
    for wire in [*(robot.wire for robot in robots), *(deserter.wire for deserter in deserters)]:
        wire.on_close = lambda: None
        wire.cut()
    for robot in robots:
        robot.away_until = float("inf")
    world.run(601)
    hub = world.hub
    owners = (hub.peers, hub.directory, hub.archive, hub.committer, hub.router, hub.alarms, hub.club.state.members)
    kept = {name for owner in owners for name, value in vars(owner).items() if isinstance(value, dict | list) and value}
    assert (kept, any(hub.peers.slots)) == ({"slots"}, False)
