"""Phones in a tournament, through the gateway's real handling of browsers: outages, sleepers and restarts."""

import pytest

from virtual_gateway import VirtualGateway
from war_protocol import host_commands as h
from world import World

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lea", "Max"]


@pytest.fixture
def begin(tmp_path):
    """A function that signs up some phones and starts a tournament. It returns the gateway, and the phones by name."""
    gateways = []

    def begin(tournament, players, **settings):
        world = World(**settings)
        world.console(f"tournament {tournament}")
        gateway = VirtualGateway(world, tmp_path)
        gateways.append(gateway)
        phones = {
            name: gateway.open(name, f"10.0.1.{number}").type(name).pick("sign_up")
            for number, name in enumerate(NAMES[:players])
        }
        world.console("start")
        return gateway, phones

    yield begin
    for gateway in gateways:
        gateway.stop()


def shown(world):
    return world.obey(h.ShowStandings()).tournament


def phones_of(pairing, world, phones):
    return [phones[shown(world).entrants[side].name] for side in pairing.sides]


def says(phone):
    return " ".join(phone.menu.text) if phone.menu else phone.table.prompt.text


@pytest.mark.parametrize("seconds_after_the_start", [1, 12], ids=["in the countdown", "in the matches"])
def test_every_phone_is_off_the_network_for_85_seconds_and_nobody_forfeits(begin, seconds_after_the_start):
    gateway, phones = begin("league 3", 13)
    world = gateway.world
    world.run(seconds_after_the_start)
    for phone in phones.values():
        phone.sleep()
    world.run(85)
    assert shown(world).on_hold
    for phone in phones.values():
        phone.wake()
        world.run(0.8)
    world.run(3)
    assert [pairing.decision for pairing in shown(world).pairings] == [""] * 6 + ["bye"]
    assert sum(bool(phone.table and phone.table.felt) for phone in phones.values()) == 12


def test_a_pupil_who_sleeps_through_a_round_and_wakes_in_the_countdown_is_paired(begin):
    gateway, phones = begin("league 2 quick max-rounds=3", 4, grace=20)
    world = gateway.world
    sleeper = phones.pop("Ada")
    sleeper.sleep()
    for phone in phones.values():
        world.run(15, lambda phone=phone: "auto" in phone.actions)
        if "auto" in phone.actions:
            phone.do("auto")
    tournament = world.hub.club.state.records.tournament
    assert world.run(120, lambda: len(tournament.history) == 2)
    world.run(2)
    assert "bye" in [pairing.decision for pairing in tournament.history[1]]
    sleeper.wake()
    world.run(2)
    assert [len(pairing.sides) for pairing in tournament.history[1]] == [2, 2]
    sleeper.until(lambda: "flip" in sleeper.actions and not sleeper.table.results, 20)


@pytest.mark.parametrize("restarted", ["server", "gateway", "server and gateway"])
def test_semi_finalists_are_told_how_they_stand_after_a_restart(begin, restarted):
    gateway, phones = begin("knockout quick max-rounds=9", 4, turn_time=300)
    world = gateway.world
    pair = phones_of(shown(world).pairings[0], world, phones)
    for phone in pair:
        phone.do("auto")
    for phone in pair:
        phone.until(lambda phone=phone: phone.table.results or "results" in phone.actions, 200)
        if not phone.table.results:
            phone.do("results")
    world.run(2)
    winner, loser = sorted(pair, key=lambda phone: "You are out" in says(phone))
    views = []
    winner.on_view = loser.on_view = views.append
    if "server" in restarted:
        world.restart()
    if "gateway" in restarted:
        gateway.restart()
    world.run(8)
    assert "You are through" in says(winner)
    assert "You are out" in says(loser)
    assert not any(getattr(page, "room", None) for view in views for page in view.pages)
