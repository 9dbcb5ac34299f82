"""What a teacher is told while a class signs in, and who may play once the list is closed."""

import logging
from functools import partial

import pytest
from msgspec import structs

from devices import Tablet, enrol, newcomer, other_than
from person import SCREEN, SERVER, Person, Teacher, against_the_house, at_the_hosts_menu
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.start import Launcher
from war_client.presenter.view import FacesView
from war_client.terminal.page_kind import Scene
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from world import World, dealt

ROUTER = "192.168.1.1"


@pytest.fixture
def world():
    return World()


def at_the_page(world, settings=SCREEN):
    flow = partial(
        host_page,
        server=r.OwnServer(SERVER, []),
        urls=lambda: ["http://10.0.0.9/"],
        download="/sheet.csv",
        may_stop=False,
    )
    teacher = Teacher(world, flow=flow, settings=settings)
    return teacher.until(lambda: teacher.menu)


def guess_until_stopped(world):
    ada, pictures = enrol(world, "Ada")["Ada"]
    joker = Tablet(world, reported=ROUTER)
    for _ in range(5):
        joker.sign_in(ada, other_than(pictures))
    return ada, pictures


def test_the_console_tells_of_a_stop_and_lifts_it(world, caplog):
    caplog.set_level(logging.INFO)
    ada, pictures = guess_until_stopped(world)
    unused = Tablet(world, reported=ROUTER)
    assert f"for Ada stopped a device at {ROUTER}" in caplog.text
    assert f"for Ada stopped a device at {ROUTER}" in world.console("who")
    assert world.obey(h.Unblock("10.9.9.9")).reason == "nobody_stopped"
    assert unused.sign_in(ada, pictures) == "too_many_guesses"
    world.console(f"unblock {ROUTER}")
    assert unused.sign_in(ada, pictures) == "Ada"


def test_the_menu_tells_of_a_stop_and_lifts_it_with_one_tap(world):
    teacher = at_the_hosts_menu(world)
    ada, pictures = guess_until_stopped(world)
    teacher.until(lambda: ROUTER in teacher.labels[1], 5)
    assert "Ada" in teacher.menu.items[1].detail
    teacher.pick(f"Let {ROUTER}")
    assert Tablet(world, reported=ROUTER).sign_in(ada, pictures) == "Ada"


def test_a_stop_leaves_the_menu_when_it_lapses(world):
    teacher = at_the_hosts_menu(world)
    guess_until_stopped(world)
    teacher.until(lambda: ROUTER in teacher.labels[1], 5)
    teacher.until(lambda: ROUTER not in teacher.labels[1], 305)


@pytest.mark.parametrize("path", [["Class list"], ["Class list", "Add names"], ["Players"], ["Standings"]])
def test_a_request_shows_in_a_submenu_and_moves_nothing(world, path):
    ada, _ = enrol(world, "Ada")["Ada"]
    teacher = at_the_hosts_menu(world).pick(*path)
    before = teacher.menu
    Tablet(world).send(club.AskHost(ada))
    teacher.until(lambda: "Ada asks" in teacher.menu.title, 5)
    assert teacher.menu.text == before.text
    assert len(teacher.menu.items) == len(before.items)


def test_a_request_is_agreed_to_from_the_class_list(world):
    ada, _ = enrol(world, "Ada")["Ada"]
    teacher = at_the_page(world).pick("Class list")
    tablet = Tablet(world).send(club.AskHost(ada))
    teacher.pick("Let Ada in")
    assert tablet.last(club.LetIn).face.name == "Ada"


def test_a_stranger_finishes_a_running_match_and_is_then_kept_out(world):
    stranger = against_the_house(world, "classic")
    world.console("class only")
    world.run(3)
    assert stranger.table.felt
    stranger.play_to_the_results()
    world.run(3)
    assert stranger.table.results
    stranger.do("rematch")
    world.run(1)
    assert not any(person.doing == "seated" for person in world.obey(h.Who()).people)


def test_guests_are_dealt_no_rematch_once_the_list_is_closed(world):
    ada, ben = dealt(world)
    world.console("class only")
    assert ada.errors == []
    ben.send(m.Resign())
    world.run(1)
    assert ada.got(m.End)
    ada.ready()
    assert ada.last(m.Error).reason == "only_the_class_now"
    assert ada.join().last(m.Error).reason == "not_on_the_list"


def test_closing_the_list_unseats_a_waiting_stranger_but_no_pupil(world):
    pupil = newcomer(world, "Ada").join(rules="classic", players=3)
    stranger = newcomer(world, "Sam").join(rules="classic", players=3)
    world.console("add Ada")
    world.console("class only")
    world.run(2)
    assert pupil.errors == []
    assert stranger.errors == ["unseated"]
    assert stranger.join().last(m.Error).reason == "not_on_the_list"


def test_good_news_and_errors_look_different(world):
    teacher = at_the_page(world).pick("Class list", "Add names").type("Ada").type("").pick("Add this")
    assert teacher.view.notice_is_good
    teacher.pick("Add names").type("Rude").type("").until(lambda: teacher.menu and not teacher.menu.typed)
    world.console("ban Rude")
    teacher.pick("Add this")
    assert teacher.view.notice
    assert not teacher.view.notice_is_good
    scene = Scene(1, "Done.", False, "", 0)
    assert scene.notice_style != scene._replace(notice_is_good=True).notice_style


@pytest.mark.parametrize("order", ["add Ada", "rename Ada = Bea"])
def test_a_name_that_only_the_host_can_change_is_not_offered(world, order):
    ada = Person(world).act(intents.Me)
    assert "Change my name" in ada.labels
    world.console(order)
    ada.until(lambda: "Change my name" not in ada.labels, 5)


def test_a_player_is_listed_once_by_where_they_are_here(world):
    tablet = newcomer(world, "Ada").join(rules="classic", players=2).send(m.Away(True))
    assert at_the_hosts_menu(world).pick("Players").menu.items[-1].detail == "not here"
    Tablet(world, tablet.secret).sign_in(tablet.you.id)
    listed = [(each.doing, each.here) for each in world.obey(h.Who()).people if each.name == "Ada"]
    assert listed == [("lobby", True)]


@pytest.mark.parametrize(("order", "asks_name"), [("class only", False), ("class open", True)])
def test_a_new_profile_is_asked_its_name_only_if_that_can_be_used(world, order, asks_name):
    world.console("add Ada")
    world.console(order)

    def flow(context):
        return Launcher(context, m.Join("", bytes(32)), "Login").guest(SERVER, straight=False)

    child = Person(world, flow=flow, answers={r.FindProfiles: r.FoundProfiles([], []), r.ClaimProfile: ""})
    child.until(lambda: child.view.top, 5)
    assert child.view.top.typed == asks_name
    assert isinstance(child.view.top, FacesView) != asks_name


@pytest.mark.parametrize(("length", "warns"), [(150, False), (200, True)])
def test_only_a_full_field_is_warned_of(world, length, warns):
    teacher = at_the_page(world, structs.replace(SCREEN, longest_line=200)).pick("Class list", "Add names")
    teacher.type(("Adam," * 40)[:length])
    assert ("was full" in teacher.menu.text[-1]) == warns
