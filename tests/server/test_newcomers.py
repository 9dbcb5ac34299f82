"""A newcomer at a locked door, or a closed class list, asks the host by name."""

import pytest

from devices import Tablet
from war_protocol import club
from war_protocol import host_commands as h
from war_server import settings
from world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def locked(world):
    world.obey(h.Lock(True))
    return world


def asking(world, name, **where):
    return Tablet(world, **where).send(club.AskHost(name=name))


def id_of(world, name):
    return next(person.id for person in world.obey(h.Who()).people if person.name == name)


def test_the_host_sees_a_newcomers_name_and_no_player_is_made(locked):
    asking(locked, "Zed")
    everyone = locked.obey(h.Who())
    assert [(each.name, each.new) for each in everyone.requests] == [("Zed", True)]
    assert everyone.people == []


def test_give_lets_in_one_newcomer_and_the_door_stays_locked(locked):
    zed = asking(locked, "Zed")
    assert locked.obey(h.Give("zed")).reason == "let_in"
    assert zed.answer_to(club.SignIn(id_of(locked, "Zed"))) == "Zed"
    assert Tablet(locked).answer_to(club.NewPlayer("Yan")) == "locked"


def test_agreeing_puts_a_newcomer_on_a_closed_list(world):
    world.obey(h.CloseList(True))
    zed = asking(world, "Zed")
    assert world.obey(h.Give("Zed")).reason == "let_in_and_listed"
    assert zed.answer_to(club.SignIn(id_of(world, "Zed"))) == "Zed"
    assert [pupil.name for pupil in world.obey(h.ShowClass()).pupils] == ["Zed"]


def test_a_known_player_who_is_not_on_a_closed_list_can_ask_too(world):
    ada = Tablet(world).send(club.NewPlayer("Ada"))
    world.obey(h.CloseList(True))
    ada.send(club.AskHost(ada.you.id))
    assert world.obey(h.Give("Ada")).reason == "let_in_and_listed"


def test_two_newcomers_of_one_name_become_two_players(locked):
    asking(locked, "Sam")
    asking(locked, "Sam")
    locked.obey(h.Give("Sam", request=1))
    locked.obey(h.Give("Sam", request=2))
    assert [person.name for person in locked.obey(h.Who()).people if person.id] == ["Sam", "Sam (2)"]


def test_a_newcomer_who_is_turned_down_leaves_nothing_behind(locked):
    asking(locked, "Zed")
    assert locked.obey(h.Deny("Zed")).reason == "denied"
    everyone = locked.obey(h.Who())
    assert everyone.requests == []
    assert not any(person.id for person in everyone.people)


def test_newcomers_share_the_limit_on_requests(locked):
    for number in range(settings.MAX_REQUESTS_FROM_ADDRESS):
        asking(locked, f"Sock {number}")
    assert Tablet(locked).answer_to(club.AskHost(name="Zed")) == "too_many_requests"


def test_a_banned_name_cannot_ask(locked):
    locked.obey(h.Ban("Rude"))
    assert Tablet(locked).answer_to(club.AskHost(name="Rude")) == "name_banned"


def test_a_reset_says_that_the_lock_now_keeps_out_those_who_are_away(locked):
    assert locked.obey(h.Reset()).reason == "all_reset_while_locked"


@pytest.mark.parametrize("name", ["Ada = Ben", "Ada=Ben"])
def test_the_suggested_command_lets_in_a_name_that_looks_like_a_merge(world, caplog, name):
    Tablet(world).send(club.NewPlayer("Ada"))
    Tablet(world).send(club.NewPlayer("Ben"))
    world.obey(h.Lock(True))
    with caplog.at_level("INFO"):
        asking(world, name)
    world.console(caplog.messages[-1].partition("type: ")[2])
    assert {person.name for person in world.obey(h.Who()).people if person.id} == {"Ada", "Ben", name}
