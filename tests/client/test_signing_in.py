"""Becoming a player: by a name, by a face and secret pictures, or with the host's help."""

import pytest
from msgspec import structs

from person import SCREEN, SERVER, Person
from war_client.plain.narrator import Narrator
from war_client.presenter import intents
from war_client.presenter.context import SwitchPlayer
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.own_player import TIME_FOR_RESULTS
from war_client.presenter.view import FacesView, PicturesView
from war_client.session.membership import secret_for
from war_client.terminal import keys, screen
from war_protocol import club
from war_protocol import messages as m
from world import Raw, World

PAGE = structs.replace(SCREEN, can_quit=False)
SECRET = (3, 1, 4)


def device(world, secret=b"tablet", again=""):
    """Someone who opens the game on a device that may be shared, and goes to the lobby."""

    def flow(context):
        someone_else = False
        while True:
            try:
                with (yield from connect(context, SERVER)) as connection:
                    yield from connection.sign_in(again=again, someone_else=someone_else)
                    yield from Lobby(connection, connection.name).run()
            except SwitchPlayer:
                someone_else = True

    return Person(world, flow=flow, secret=secret, settings=PAGE)


def choose(person, *ids):
    for id in ids:
        person.act(intents.Pick, str(id))
    return person


def own_menu(person, item):
    return choose(person.act(intents.Me), item)


def name_of(person):
    return person.view.player.name if person.view.player else None


def with_pictures(world, name="Ada"):
    person = device(world, name.encode()).type(name)
    return choose(own_menu(person, "pictures"), *SECRET, *SECRET, "ok")


def at_a_table_with_a_bot(person):
    choose(person, "company").until(lambda: person.table and person.table.room)
    person.session.send(m.Invite("smart"))
    return person.until(lambda: "ready" in person.actions)


def in_a_match(person):
    return at_a_table_with_a_bot(person).do("ready").until(lambda: person.table.felt)


def to_the_results(person):
    return person.do("auto").until(lambda: "results" in person.actions).do("results")


def screen_text(person, size=(60, 18), ascii_only=False):
    return "\n".join("".join(row) for row in screen.draw(person.view, *size, ascii_only).text)


def press(person, pressed):
    for key in pressed:
        person.send(keys.intent_for(person.view, key))
    return person


def test_a_new_player_only_types_a_name():
    ada = device(World()).type("Ada")
    assert name_of(ada) == "Ada"
    assert ada.view.player.animal
    assert ada.menu.title == "Lobby"


@pytest.mark.parametrize("typed", ["", "  ", "\u3164", "A" * 25, "A" * 22 + "👩\u200d🚀"])
def test_an_empty_or_long_name_is_asked_for_again(typed):
    ada = device(World()).type(typed)
    assert ada.view.notice
    assert name_of(ada.type("Ada")) == "Ada"


def test_a_known_name_shows_its_animal_and_no_gives_a_numbered_name():
    world = World()
    ada = device(world, b"phone").type("Ada")
    other = device(world).type("Ada")
    assert other.menu.picture == ada.view.player.animal
    assert name_of(choose(other, "no")) == "Ada (2)"


def test_secret_pictures_sign_in_on_another_device_and_can_be_undone():
    world = World()
    player = with_pictures(world).session.club.player_id
    ada = choose(device(world).type("Ada"), "yes", 1, 1, 1)
    assert ada.view.notice == "Those are not the right pictures."
    assert ada.menu.taps == 0
    choose(ada, 3, 9).act(intents.Erase)
    assert ada.menu.taps == 1
    assert choose(ada, 1, 4).session.club.player_id == player


def test_a_view_never_says_which_pictures_were_tapped():
    world = World()
    with_pictures(world)
    ada = choose(device(world).type("Ada"), "yes")
    after_one = choose(ada, 1).view
    assert choose(ada.act(intents.Erase), 7).view == after_one


def test_after_too_many_tries_the_host_can_still_let_the_player_in():
    world = World()
    with_pictures(world)
    ada = choose(device(world).type("Ada"), "yes", *[9] * 18)
    assert "Too many wrong tries" in ada.view.notice
    choose(ada, "forgot")
    world.console("give Ada")
    assert name_of(ada.until(lambda: ada.view.player)) == "Ada"


def test_someone_let_in_during_a_match_finishes_it_and_sees_the_results_first():
    world = World()
    device(world, b"phone").type("Ada")
    ada = in_a_match(choose(device(world).type("Ada"), "yes", "meanwhile"))
    world.console("give Ada")
    world.run(2 * TIME_FOR_RESULTS)
    assert name_of(ada) == "Ada (2)"
    to_the_results(ada)
    assert ada.table.results
    ada.until(lambda: ada.menu, 2 * TIME_FOR_RESULTS)
    assert ada.menu.text == ("You are now Ada.",)
    assert name_of(choose(ada, "ok")) == "Ada"


def test_only_a_device_with_several_players_asks_who_is_playing_and_never_on_a_reload():
    world = World()
    device(world).type("Zoe").act(intents.Quit)
    tablet = device(world)
    assert name_of(tablet) == "Zoe"
    own_menu(tablet, "someone_else").type("Émile")
    emile = tablet.session.club.player_id
    tablet.act(intents.Quit)
    afresh = device(world)
    assert isinstance(afresh.menu, FacesView)
    assert afresh.labels == ["Émile", "Zoe", "Someone else"]
    assert name_of(afresh.pick("Zoe")) == "Zoe"
    afresh.act(intents.Quit)
    assert name_of(device(world, again=emile)) == "Émile"


def test_a_drop_asks_nothing_and_loses_no_change():
    ada = device(World()).type("Ada")
    own_menu(ada, "name")
    ada.wire.swallows = True
    ada.type("Addie")
    ada.wire.swallows = False
    ada.wire.cut()
    ada.until(lambda: name_of(ada) == "Addie", 5)
    assert ada.menu.title == "Lobby"


def test_a_name_and_an_animal_are_changed_without_leaving_the_table():
    ada = at_a_table_with_a_bot(device(World()).type("Ada"))
    seat = ada.session.ticket.token
    own_menu(ada, "name").type("Addie")
    choose(own_menu(ada, "animal"), "shark")
    assert ada.view.player.animal == "🦈"
    assert ada.table.room.chairs[0].name == "Addie"
    assert ada.session.ticket.token == seat
    assert ada.menu is None


def test_someone_else_in_a_match_asks_first_and_resigns_nothing():
    tablet = in_a_match(device(World()).type("Ada"))
    match = tablet.session.match.id
    choose(own_menu(tablet, "someone_else"), "stay")
    assert tablet.view.top == tablet.table
    choose(own_menu(tablet, "someone_else"), "switch").type("Ben")
    assert tablet.table is None
    own_menu(tablet, "someone_else").pick("Ada").until(lambda: tablet.table and tablet.table.felt)
    assert tablet.session.match.id == match
    assert not [sent for sent in tablet.sent if isinstance(sent, m.Resign)]


def test_pictures_are_offered_once_beside_the_results():
    world = World()
    ada = in_a_match(device(world).type("Ada"))
    assert not ada.view.player.offer
    to_the_results(ada)
    assert ada.view.player.offer
    assert ada.view.top.results
    ada.act(intents.Quit)
    assert not device(world).view.player.offer


def test_new_pictures_that_are_not_repeated_are_not_saved():
    ada = device(World()).type("Ada")
    choose(own_menu(ada, "pictures"), 1, 2, 3, 1, 2, 4)
    assert isinstance(ada.menu, PicturesView)
    assert not ada.session.club.you.has_pictures


def test_a_second_player_of_the_last_release_is_found_again():
    world = World()
    ben = Raw(world).identify("Ben", secret_for(b"tablet", b"", "ben")).last(club.You).id
    ada = device(world).type("Ada")
    choose(ada, "company").until(lambda: ada.table and ada.table.room)
    choose(ada.do("share").type("Ben"), "yes")
    assert [seat.player for seat in ada.session.table.seats] == [ada.session.club.player_id, ben]


def test_a_terminal_gets_in_where_the_server_does_not_know_devices(monkeypatch):
    monkeypatch.delitem(m.TO_SERVER, "device")
    world = World()
    ada = Person(world)
    assert name_of(ada) == "Ada"
    assert ada.view.notice == ""
    assert name_of(own_menu(ada, "name").type("Addie")) == "Addie"
    assert name_of(Person(world, "Addie").type("")) == "Addie (2)"


def test_someone_else_is_explained_where_the_server_does_not_know_devices(monkeypatch):
    monkeypatch.delitem(m.TO_SERVER, "device")
    ada = device(World()).type("Ada").pick("Someone else")
    assert "only one player" in ada.view.notice
    assert name_of(ada) == "Ada"


def test_a_profile_that_was_let_in_later_starts_as_that_player():
    world = World()
    Person(world)
    laptop = choose(device(world, b"laptop").type("Ada"), "yes", "meanwhile")
    world.console("give Ada")
    choose(laptop.until(lambda: laptop.menu.title != "Lobby"), "ok").act(intents.Quit)
    assert name_of(Person(world, secret=b"laptop")) == "Ada"


def a_class(world):
    names = [f"{letter}nna" for letter in "ABCDEFGHJKLMNOPQRSTUVWXYZ"] + [f"Sam {number}" for number in range(10)]
    for name in names:
        world.console(f"add {name}")
    return names


def test_a_whole_class_fits_the_smallest_terminal_and_a_letter_finds_a_name():
    world = World()
    names = a_class(world)
    pupil = device(world)
    assert [name for name in names if name not in screen_text(pupil)] == []
    press(pupil, ["q", "enter"])
    assert isinstance(pupil.menu, PicturesView)
    assert pupil.menu.title == "Qnna"


def test_digits_type_pictures_in_a_terminal_and_the_player_is_then_on_screen():
    world = World()
    with_pictures(world)
    ada = press(choose(device(world).type("Ada"), "yes"), "314")
    assert f"{ada.view.player.animal} Ada" in screen_text(ada)
    in_a_match(ada)
    assert "@ Ada" in screen_text(ada, ascii_only=True)
    assert "?" not in screen_text(ada, ascii_only=True).splitlines()[0]
    assert press(ada, "@").menu.title == "Ada"


@pytest.mark.parametrize("line", ["3 1 4", "314", "Star apple, tree"])
def test_plain_mode_takes_pictures_as_numbers_or_words(line):
    world = World()
    with_pictures(world)
    ada = choose(device(world).type("Ada"), "yes")
    narrator = Narrator(lambda said: None)
    assert narrator.take(ada.view, "3 1") is None
    assert name_of(ada.send(narrator.take(ada.view, line))) == "Ada"
