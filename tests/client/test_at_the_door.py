"""What a newcomer sees at a shut door, and how those who came early are led to a sign-up."""

import pytest

from lesson import projector
from person import Person
from virtual_gateway import VirtualGateway
from war_protocol import host_commands as h
from war_server.settings import REQUEST_TIME
from world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def gateway(world, tmp_path):
    return VirtualGateway(world, tmp_path)


def arrives(gateway, name):
    tab = gateway.open(name)
    return tab.until(lambda: tab.menu).type(name)


def waits(gateway, name):
    tab = arrives(gateway, name)
    return tab.until(lambda: tab.item_ids == ["back"])


def at_a_table(gateway, name):
    tab = arrives(gateway, name)
    return tab.until(lambda: tab.table and tab.table.room)


def on_enter(tab):
    return [action.id for action in tab.table.actions if "enter" in action.keys]


@pytest.mark.parametrize("order", ["lock", "class only"])
def test_a_newcomer_waits_and_comes_straight_in(world, gateway, order):
    world.console(order)
    zed = waits(gateway, "Zed")
    world.console("give Zed")
    zed.until(lambda: zed.table)
    assert zed.view.player.name == "Zed"


@pytest.mark.parametrize("order", ["lock", "class only"])
def test_a_terminal_is_let_in_as_its_profiles_player(world, order):
    world.console(order)
    zed = Person(world, "Zed")
    if order == "class only":
        zed.type("Zed")
    world.console("give Zed")
    zed.until(lambda: zed.menu and zed.menu.title == "Lobby")
    assert zed.session.club.faces.own == zed.session.club.player_id


def test_someone_who_is_not_on_the_list_can_say_so(world, gateway):
    world.console("add Ada")
    world.console("class only")
    gateway.open("Zed").pick("someone_else").type("Zed")
    assert [request.name for request in world.obey(h.Who()).requests] == ["Zed"]


def test_a_request_is_made_again_after_a_restart(world, gateway):
    world.console("lock")
    zed = waits(gateway, "Zed")
    world.stop()
    world.start()
    zed.until(lambda: world.obey(h.Who()).requests)
    world.console("give Zed")
    zed.until(lambda: zed.table)


def test_a_newcomer_is_told_when_the_request_lapses_and_can_ask_again(world):
    world.console("lock")
    zed = Person(world, "Zed")
    zed.until(lambda: zed.labels == ["Try again"], REQUEST_TIME + 5)
    zed.pick("Try again")
    assert len(world.obey(h.Who()).requests) == 1


@pytest.mark.parametrize("order", ["lock", "class only"])
@pytest.mark.parametrize("tournament", ["", "tournament league"])
def test_the_projector_gives_the_address_but_invites_nobody_in(world, order, tournament):
    screen = projector(world)
    world.console(order)
    if tournament:
        world.console(tournament)
    world.run(3)
    assert screen.view.top.invitation.call.startswith("The door is shut")
    assert screen.view.top.invitation.address


@pytest.fixture
def dealer(world, gateway):
    """Ada, who was about to deal for Ben when the sign-up opened."""
    ada = at_a_table(gateway, "Ada")
    at_a_table(gateway, "Ben")
    world.console("tournament league")
    return ada.until(lambda: "not_now" in ada.actions)


def test_the_sign_up_takes_the_place_of_dealing(dealer):
    assert dealer.actions[0] == "tournament"
    assert on_enter(dealer) == ["tournament"]
    assert "sign up" in dealer.table.prompt.text


@pytest.mark.parametrize("no", ["not_now", "ready"])
def test_someone_who_says_no_is_left_in_peace(dealer, no):
    dealer.do(no)
    dealer.world.run(5)
    assert "tournament" not in on_enter(dealer)
    assert "tournament" in dealer.actions


def test_the_next_sign_up_leads_again(world, dealer):
    dealer.do("not_now")
    world.console("cancel")
    world.console("tournament knockout")
    dealer.until(lambda: on_enter(dealer) == ["tournament"])


def test_the_lobbys_cursor_goes_to_a_sign_up_that_opens(world):
    ada = Person(world)
    world.console("tournament league")
    world.run(3)
    assert ada.menu.items[ada.menu.cursor].id == "sign_up"
