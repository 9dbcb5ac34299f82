"""Limits belong to a player where a class shares an address, and the host is told of each one that is met."""

import logging

import pytest

from devices import newcomer
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.limits import ANNOUNCE_EVERY, MOST_NAMED, REMEMBERED_FOR, Limit
from war_protocol.reasons import Reason
from war_server import settings
from war_server.hub import archive
from world import Raw, World, dealt, entrants

HOME, SECRET = "127.0.0.1", "s" * 64
WOW = m.Say("Wow!")


@pytest.fixture
def world():
    return World()


def seated(world, name, **where):
    return newcomer(world, name, **where).join(code=name)


def limits_met(world):
    return {met.limit: met for met in world.obey(h.Who()).limits}


# Whose limit it is


def test_thirty_five_pupils_at_one_address_all_say_good_luck(world):
    pupils = [seated(world, f"Pupil {n}", reported=f"192.168.1.{n}") for n in range(35)]
    for pupil in pupils:
        pupil.send(m.Say("Good luck!"))
        world.run(0.25)
    assert [pupil.errors for pupil in pupils] == [[]] * 35
    assert all(pupil.got(m.Said) for pupil in pupils)


def test_a_player_has_one_chat_allowance_on_any_connection(world):
    ada = seated(world, "Ada").send(WOW, WOW, WOW)
    again = ada.reopened()
    again.sign_in(ada.you.id)
    assert again.join(code="den").send(WOW).errors == ["slow_down"]
    assert seated(world, "Ben").send(WOW).errors == []


@pytest.mark.parametrize("address", ["10.0.0.1", HOME])
def test_a_guest_cannot_refill_chat_by_coming_back_under_another_name(world, address):
    Raw(world, address=address).join("Ada").send(WOW, WOW, WOW).wire.cut()
    assert Raw(world, address=address).join("Bea").send(WOW).errors == ["slow_down"]


def test_one_pupils_wrong_codes_do_not_stop_the_class(world):
    seated(world, "den")
    joker = newcomer(world, "Joker")
    for _ in range(10):
        joker.send(*[m.Watch(code="wrong")] * 40)
        world.run(1)
    assert joker.last(m.Error).reason == "too_many_wrong_codes"
    assert newcomer(world, "Ben").join(code="den").errors == []


def test_one_pupils_flood_does_not_cut_off_a_neighbour_who_speaks(world):
    ben = seated(world, "Ben")
    world.run(5)
    assert Raw(world).send(*[m.Ping()] * 400).errors == ["too_fast"]
    assert ben.send(WOW, WOW, WOW, m.Leave(), m.Browse()).errors == []


# Telling the host


def test_a_limit_is_logged_at_once_and_then_once_a_minute(world, caplog):
    caplog.set_level(logging.INFO)
    ada = seated(world, "Ada")
    for _ in range(20):
        ada.send(*[WOW] * 10)
        world.run(1)
    assert caplog.text.count("chat more slowly") == 1
    world.run(2 * ANNOUNCE_EVERY)
    assert caplog.text.count("chat more slowly") == 2
    assert f"{len(ada.errors)} times, lately to Ada" in caplog.text
    assert "chat more slowly" in world.console("who")


def test_a_limit_names_the_last_few_and_is_forgotten_after_a_quiet_hour():
    world = World(max_connections=0)
    addresses = [f"10.0.0.{n}" for n in range(50)]
    for address in addresses:
        Raw(world, address=address)
    assert limits_met(world)["server_full"].times == 50
    assert limits_met(world)["server_full"].who == addresses[-MOST_NAMED:]
    world.run(REMEMBERED_FOR + 1)
    assert limits_met(world) == {}


def test_every_reason_that_is_about_a_limit_is_told_to_the_host():
    codes = {"too_fast", "server_full", "slow_down", "too_many_tables", "too_many_watchers", "frame_too_large"}
    about_limits = {reason.name for reason in Reason if reason.code in codes or "too_many" in reason.name}
    assert about_limits - Limit.__members__.keys() == {"too_many_house_bots"}  # which is a mistake, not a limit


def test_a_gateways_report_joins_the_list(world):
    assert world.obey(h.NoteLimit("screens", "192.168.1.9", 3)).ok
    assert not world.obey(h.NoteLimit("no such limit", "192.168.1.9")).ok
    assert limits_met(world)["screens"].times == 3


# A full server


def greeting(world, address, secret):
    return Raw(world, hello=False, address=address).send(m.Hello(1, 1, secret))


def test_only_the_host_gets_into_a_full_server_and_only_from_its_computer():
    world = World(max_connections=1, host_secret=SECRET)
    Raw(world)
    assert greeting(world, HOME, "").errors == ["server_full"]
    assert greeting(world, HOME, "wrong").errors == ["server_full"]
    assert greeting(world, "10.0.0.2", SECRET).errors == ["server_full"]
    host = greeting(world, HOME, SECRET).send(m.Host(SECRET, h.Who()))
    assert [met.limit for met in host.last(m.Answered).answer.limits] == ["server_full"]


def test_the_hosts_spare_connections_are_few():
    world = World(max_connections=0, host_secret=SECRET)
    errors = [greeting(world, HOME, SECRET).errors for _ in range(settings.HOST_CONNECTIONS + 1)]
    assert errors == [[]] * settings.HOST_CONNECTIONS + [["server_full"]]


# A full store


def begin_a_match(world, name, address):
    return Raw(world, address=address).join(name, players=2, house=["smart"], open="private").open()


@pytest.fixture
def littered():
    """A store with three abandoned tables."""
    world = World(turn_time=0)
    for name, address in [("Pest", "10.0.0.7"), ("Pest", "10.0.0.7"), ("Ada", "10.0.0.8")]:
        begin_a_match(world, name, address).wire.cut()
    world.run(2 * settings.SLEEP_AFTER + 5)
    return world


def test_clear_alone_says_whose_the_tables_are_and_erases_nothing(littered):
    assert littered.obey(h.ShowAbandoned()).openers == [
        h.Opener("10.0.0.7", 2, ["Pest"]),
        h.Opener("10.0.0.8", 1, ["Ada"]),
    ]
    assert "2  from 10.0.0.7  Pest" in littered.console("clear")
    assert littered.store.table_count() == 3


@pytest.mark.parametrize(("whose", "left"), [("10.0.0.7", 1), ("ada", 2), ("everything", 0), ("Nobody", 3)])
def test_clear_erases_those_that_it_is_told_to(littered, whose, left):
    littered.console(f"clear {whose}")
    assert littered.store.table_count() == left


def test_clearing_makes_room_and_spares_a_match_that_was_in_use_before_a_restart(littered, monkeypatch):
    monkeypatch.setattr(archive, "MAX_STORED", 4)
    ben = begin_a_match(littered, "Ben", "10.0.0.9")
    littered.restart()
    assert Raw(littered).join().last(m.Error).reason == "store_full"
    assert limits_met(littered).keys() == {"store_full"}
    assert littered.obey(h.Clear()).values == {"count": 3}
    assert Raw(littered).join().errors == []
    assert ben.again().last(m.Table).phase == "playing"


def test_clearing_spares_an_idle_table_that_someone_is_at():
    world = World(turn_time=0)
    dealt(world)
    world.run(2 * settings.SLEEP_AFTER + 5)
    assert world.obey(h.Clear()).reason == "none_abandoned"


def test_clearing_spares_a_tournaments_sleeping_table(world):
    world.console("tournament knockout classic")
    bots = entrants(world, 4, pace=1)
    world.run(1)
    world.console("start")
    assert world.run(30, lambda: world.store.table_count() == 2)
    for bot in bots:
        bot.away_until = float("inf")
    world.restart()
    world.run(settings.SLEEP_AFTER + 5)
    assert world.tables == []
    assert world.obey(h.Clear()).reason == "none_abandoned"
    assert world.store.table_count() == 2


# The class list


def test_a_stranger_who_resumes_at_a_sleeping_table_is_kept_out_at_once(world):
    stranger = Raw(world).join("Sam", code="den", house=["smart"], host=True, wait=True)
    token = stranger.last(m.Seated).token
    world.run(1)
    world.restart()
    world.console("class only")
    back = Raw(world)
    world.hub.tick = lambda: None  # so that no later check can catch them
    back.send(m.Resume(token)).ready()
    assert back.got(m.Error)[0].reason == "only_the_class_now"
