"""One peer cannot spoil it for the others."""

import pytest

from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_protocol.wire import encode
from war_server.hub import archive
from world import Raw, Robot, World, bot_join, dealt

HOME, LAN = "127.0.0.1", "10.0.0.7"


def count_stored(world):
    return world.store.db.execute("SELECT count(*) FROM tables").fetchone()[0]


# Taking turns


def test_a_storm_of_costly_messages_delays_neither_a_ping_nor_another_address():
    world = World()
    bystander, pests = Raw(world), [Raw(world, address=LAN) for _ in range(12)]
    world.work_time = 0.005
    for pest in pests:
        pest.wire.send(encode(m.Join("Pest", bytes(32), "classic jokers=9")) * 20)
    bystander.wire.send(encode(m.Ping()) + encode(m.Browse()))
    assert world.run(0.2, lambda: bystander.got(m.Pong) and bystander.got(m.Tables))
    assert sum(len(pest.errors) for pest in pests) < 5
    assert world.run(30, lambda: all(pest.errors == ["bad_request"] * 20 for pest in pests))


def test_rules_of_any_length_and_a_backlog_are_refused():
    world = World()
    assert "at most 500" in Raw(world).join(rules="classic" + " hand=3" * 565).last(m.Error).message
    assert Raw(world).send(encode(m.Browse()) * 5000).errors == ["too_fast"]


def test_browsing_again_brings_one_list_a_second():
    pest = Raw(World()).send(*[m.Browse()] * 100)
    pest.world.run(1)
    assert len(pest.got(m.Tables)) == 2


def test_a_leave_that_is_waiting_for_its_turn_outlasts_its_connection():
    world = World()
    ada, ben = dealt(world)
    world.hub.receive(ada.wire.peer, encode(m.Ping()) * 3 + encode(m.Leave()))
    ada.wire.cut()
    world.run()
    assert ben.last(m.End).record.result.reason == "resigned"


# Allowances and shares


@pytest.mark.parametrize(("address", "errors"), [(LAN, ["too_fast"]), (HOME, [])])
def test_reconnecting_refills_no_allowance_except_on_loopback(address, errors):
    world = World()
    Raw(world, address=address).send(*[m.Ping()] * 190).wire.cut()
    assert Raw(world, address=address).send(*[m.Ping()] * 50).errors == errors


def test_reconnecting_does_not_refill_chat():
    ada, _ = dealt(World())
    assert ada.send(*[m.Say("Wow!")] * 3).again().send(m.Say("Wow!")).errors == ["slow_down"]


def test_a_flood_does_not_cut_off_an_idle_neighbour_at_the_same_address():
    world = World()
    idle = Raw(world)
    for _ in range(12):
        assert Raw(world).send(*[m.Ping()] * 400).errors == ["too_fast"]
        world.run(1)
    assert idle.errors == []


def test_a_machine_with_many_bots_is_not_taken_for_a_flood():
    world = World()
    robots = [Robot(world, bot_join("bettelmann")) for _ in range(300)]
    assert world.run(30, lambda: all(robot.matches for robot in robots))
    assert not any(robot.warnings for robot in robots)


def test_wrong_codes_do_not_lock_out_the_others_behind_a_tunnel():
    world = World()
    Raw(world, address=HOME).join(code="den")
    guesser = Raw(world, address=HOME)
    for _ in range(3):
        guesser.send(*[m.Watch(code="wrong")] * 100).world.run(2)
    assert (guesser.errors[-1], Raw(world, address=HOME).join(code="den").errors) == ("slow_down", [])


@pytest.mark.parametrize(("address", "tables", "connections"), [(LAN, 2, 10), (HOME, 8, 40)])
def test_no_address_but_loopback_gets_over_a_quarter(address, tables, connections):
    world = World(max_tables=8, max_connections=40)
    clients = [Raw(world, address=address).join(open="public") for _ in range(41)]
    assert len(world.tables) == tables
    assert len([client for client in clients if "server_full" not in client.errors]) == connections


def deal_and_drop(world):
    pest = Raw(world, address=LAN).join(players=2, house=["smart"], open="private")
    if not pest.errors:
        pest.open().wire.cut()
    return pest.errors


def test_a_full_store_refuses_new_tables_and_evicts_nobodys_match(monkeypatch):
    monkeypatch.setattr(archive, "MAX_STORED", 20)
    world = World(max_tables=2)
    victims = [Raw(world, address=HOME).join(players=2, house=["smart"], open="private").open() for _ in range(2)]
    victims[0].flip()
    for victim in victims:
        victim.wire.cut()
    errors = [deal_and_drop(world) for _ in range(30)]
    assert count_stored(world) == world.store.table_count() == 20
    assert errors[-1] == ["too_many_tables"]
    for victim in victims:
        back = victim.again()
        assert back.last(m.Table).phase == "playing"
        back.wire.cut()


# Holding up a deal


class Spoiler:
    """Leaves at each commitment, and comes straight back as somebody new."""

    def __init__(self, world, delay, **join):
        self.world, self.delay, self.join = world, delay, m.Join("Pest", bytes(32), bot=True, **join)
        self.deals = 0
        self.sit()

    def sit(self):
        pest = Raw(self.world, hello=False, address=HOME)
        pest.wire.send(encode(m.Hello(1, 1)) + encode(self.join))
        self.watch(pest)

    def watch(self, pest):
        if pest.got(Commit) or pest.errors:
            self.deals += 1
            self.world.later(self.delay, lambda: (pest.wire.send(encode(m.Leave())), self.sit()))
        else:
            self.world.later(0.001, lambda: self.watch(pest))


def person(world, players):
    return Robot(world, m.Join("Ada", bytes(32), "quick", players))


@pytest.mark.parametrize("delay", [0.001, 2])
@pytest.mark.parametrize(("players", "early"), [(0, 1), (2, 1), (3, 1), (3, 2), (4, 2), (4, 3)])
def test_leaving_at_each_commitment_cannot_keep_the_others_from_being_dealt_in(players, early, delay):
    world = World()
    honest = [person(world, players) for _ in range(early)]
    world.run(0.1)
    spoiler = Spoiler(world, delay, rules="quick", players=players)
    world.run(4)
    honest += [person(world, players) for _ in range(max(2, players) - early)]
    assert world.run(20, lambda: all(robot.session.match or robot.matches for robot in honest))
    assert spoiler.deals
    assert not [warning for robot in honest for warning in robot.warnings if "restarted" not in warning]


@pytest.mark.parametrize("fidget", [(m.Invite(), m.Dismiss(3)), (m.Leave(), m.Join("Pest", bytes(32), "quick"))])
def test_changing_the_seats_cannot_hold_up_a_deal(fidget):
    world = World()
    pest = Raw(world).join(rules="quick")
    honest, start = [person(world, 0) for _ in range(2)], world.now
    world.run()
    while not all(robot.session.match or robot.matches for robot in honest):
        assert world.now - start < world.settings.turn_time + 15
        for message in fidget:
            pest.send(message).world.run(0.3)
