"""Secret pictures, the limits on guessing them, and the class list."""

import itertools
import logging

import msgpack
import pytest

from devices import SECRET, WRONG, Tablet, beat, enrol, matches_played, newcomer, other_than
from war_game.errors import BadInput
from war_protocol import club, host_words
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.pictures import SECRET_PICTURES
from war_server import settings
from war_server.club import register
from world import Raw, World

ROUTER = "192.168.1.1"


@pytest.fixture
def world():
    return World()


def test_pictures_are_needed_only_on_a_new_device(world):
    ada = newcomer(world, "Ada", SECRET)
    world.restart()
    new = Tablet(world)
    assert ada.reopened().sign_in(ada.you.id) == "Ada"
    assert new.sign_in(ada.you.id) == "pictures_needed"
    assert new.sign_in(ada.you.id, SECRET[::-1]) == "wrong_pictures"
    assert new.sign_in(ada.you.id, SECRET) == "Ada"
    assert new.reopened().sign_in(ada.you.id) == "Ada"


def test_pictures_are_offered_after_a_first_match_until_they_are_declined(world):
    ada, ben = newcomer(world, "Ada"), newcomer(world, "Ben", SECRET)
    beat(ada, ben)
    world.run(3)
    assert [you.offer_pictures for you in ada.got(club.You)] == [False, True]
    assert not ben.you.offer_pictures
    ada.send(club.Edit(declines_pictures=True))
    beat(ada, ben)
    world.restart()
    assert not ada.reopened().send(club.SignIn(ada.you.id)).you.offer_pictures


def test_changing_pictures_takes_the_old_ones_or_the_host(world):
    ada = newcomer(world, "Ada", SECRET)
    assert ada.answer_to(club.Edit(pictures=(4, 4, 4))) == "pictures_needed"
    assert ada.answer_to(club.Edit(pictures=(4, 4, 4), old_pictures=WRONG)) == "wrong_pictures"
    assert ada.answer_to(club.Edit(pictures=(4, 4, 4), old_pictures=SECRET)) == "Ada"
    assert Tablet(world).sign_in(ada.you.id, (4, 4, 4)) == "Ada"
    given = tuple(map(int, world.obey(h.NewPictures("Ada")).values["numbers"].split()))
    assert Tablet(world).sign_in(ada.you.id, (4, 4, 4)) == "wrong_pictures"
    assert Tablet(world).sign_in(ada.you.id, given) == "Ada"


def test_guesses_at_the_old_pictures_are_limited_too(world):
    ada = newcomer(world, "Ada", SECRET)
    for _ in range(5):
        ada.send(club.Edit(pictures=WRONG, old_pictures=WRONG))
    assert ada.answer_to(club.Edit(pictures=WRONG, old_pictures=SECRET)) == "too_many_guesses"


def test_five_wrong_tries_stop_a_device_and_its_new_cookies_and_nobody_else(world):
    ada, ben = newcomer(world, "Ada", SECRET).you.id, newcomer(world, "Ben", SECRET).you.id
    joker, neighbour = Tablet(world, reported=ROUTER), Tablet(world, reported=ROUTER)
    answers = [joker.sign_in(player, WRONG) for player in (ada, ben, ada, ben, ada)]
    assert answers == ["wrong_pictures"] * 4 + ["too_many_guesses"]
    assert joker.last(m.Error).values == {"count": 5}
    assert joker.reopened().sign_in(ben, SECRET) == "too_many_guesses"
    new_cookie = Tablet(world, reported=ROUTER)
    assert new_cookie.sign_in(ben, SECRET) == "too_many_guesses"
    assert neighbour.sign_in(ada, SECRET) == "Ada"
    assert Tablet(world, reported="192.168.1.2").sign_in(ada, SECRET) == "Ada"
    world.run(settings.GUESS_PAUSE)
    assert new_cookie.sign_in(ben, SECRET) == "Ben"


def test_a_right_try_at_ones_own_pictures_does_not_clear_the_wrong_ones(world):
    ada, joker = newcomer(world, "Ada", SECRET).you.id, newcomer(world, "Joker", SECRET).you.id
    tablet = Tablet(world)
    for _ in range(4):
        tablet.sign_in(ada, WRONG)
    assert tablet.sign_in(joker, SECRET) == "Joker"
    assert tablet.sign_in(ada, WRONG) == "too_many_guesses"


def test_the_pause_runs_from_the_last_wrong_try(world):
    ada = newcomer(world, "Ada", SECRET).you.id
    tablet = Tablet(world)
    for _ in range(settings.MAX_WRONG_TRIES):
        world.run(60)
        tablet.sign_in(ada, WRONG)
    world.run(settings.GUESS_PAUSE - 1)
    assert tablet.sign_in(ada, SECRET) == "too_many_guesses"
    world.run(2)
    assert tablet.sign_in(ada, SECRET) == "Ada"


def test_one_device_that_guesses_for_half_an_hour_never_stops_the_player(world):
    ada = newcomer(world, "Ada", SECRET).you.id
    joker, wiped = Tablet(world, reported=ROUTER), Tablet(world, reported=ROUTER)
    for _ in range(6):
        world.run(settings.GUESS_PAUSE)
        for _ in range(8):
            joker.sign_in(ada, WRONG)
    assert wiped.sign_in(ada, SECRET) == "Ada"


@pytest.mark.parametrize("address", [lambda n: "10.6.6.6", lambda n: f"127.0.0.{n + 1}"])
def test_a_script_gains_few_tries_by_making_devices_and_reporting_addresses(world, address):
    own = newcomer(world, "Ada", WRONG, address=address(0))
    ada = own.you.id
    devices = [Tablet(world, reported=f"192.168.7.{n}", address=address(n)) for n in range(183)]
    secrets = itertools.product(SECRET_PICTURES, repeat=3)
    answers = [devices[n // 4].sign_in(ada, secret) for n, secret in enumerate(secrets)]
    assert "Ada" not in answers
    assert answers.count("wrong_pictures") <= settings.GUESSES_AT_ONE[0] + 2
    assert own.answer_to(club.Edit(pictures=SECRET, old_pictures=WRONG)) == "Ada"
    assert Tablet(world, address="10.0.0.2").sign_in(ada, SECRET) == "Ada"


def test_a_script_gains_few_tries_by_spreading_them_over_the_class(world):
    pupils = list(enrol(world, *(f"Pupil {n}" for n in range(26))).values())
    devices = [Tablet(world, reported=f"192.168.7.{n}") for n in range(100)]
    tries = zip(devices * 4, itertools.cycle(pupils))
    answers = [device.sign_in(player, other_than(pictures)) for device, (player, pictures) in tries]
    assert answers.count("wrong_pictures") <= settings.GUESSES_AT_ANYONE[0] + 4


def test_a_script_behind_a_gateway_does_not_stop_its_other_browsers(world):
    ada = newcomer(world, "Ada", SECRET).you.id
    for cookie in [Tablet(world, reported="192.168.1.66") for _ in range(60)]:
        cookie.sign_in(ada, WRONG)
    assert Tablet(world, reported="192.168.1.7").sign_in(ada, SECRET) == "Ada"


def test_a_class_on_wiped_tablets_at_one_address_signs_in_through_the_lock_despite_slips(world):
    pupils = enrol(world, *(f"Pupil {n}" for n in range(26)))
    world.console("lock")
    world.console("class only")
    for name, (player, pictures) in pupils.items():
        tablet = Tablet(world, reported=ROUTER)
        for _ in range(4):
            tablet.sign_in(player, other_than(pictures))
        assert tablet.sign_in(player, pictures) == name


def values_in(data):
    """Every value, at any depth, in the frames of a stream."""
    pending = []
    while data:
        end = 4 + int.from_bytes(data[:4])
        pending.append(msgpack.unpackb(data[4:end], strict_map_key=False))
        data = data[end:]
    while pending:
        value = pending.pop()
        yield value
        if isinstance(value, dict):
            pending += [*value, *value.values()]
        elif isinstance(value, list):
            pending += value


def test_pictures_reach_nobody_but_the_host(caplog):
    caplog.set_level(logging.DEBUG)
    world = World(host_secret="s" * 64)
    ada, nosy = newcomer(world, "Ada", (7, 3, 7)).send(club.Follow()), newcomer(world, "Nosy").send(club.Follow())
    host = Raw(world).send(m.Host("s" * 64, h.Add("Ada")), m.Host("s" * 64, h.ShowClass()))
    beat(ada, nosy)
    nosy.send(club.NewPlayer("Ada"), club.SignIn(ada.you.id), club.SignIn(ada.you.id, WRONG))
    nosy.send(m.Host("guess", h.ShowClass()), club.AskHost(ada.you.id))
    world.console("give Ada")
    nosy.send(club.SignIn(ada.you.id), club.Edit(pictures=WRONG), m.Browse())
    world.run(3)
    assert [7, 3, 7] in values_in(host.bytes)
    for client in (ada, nosy):
        assert [7, 3, 7] not in values_in(client.bytes)
        assert "pictures" not in values_in(client.bytes)
        assert b"7 3 7" not in client.bytes
    assert "7 3 7" not in caplog.text
    assert "7 3 7" not in world.obey(h.Export()).csv.decode()


# The class list


def test_with_a_class_list_a_known_tablet_needs_pictures_unless_it_is_the_same_sitting(world):
    ada, pictures = enrol(world, "Ada")["Ada"]
    tablet = Tablet(world)
    tablet.sign_in(ada, pictures)
    tablet = tablet.reopened()
    assert not tablet.faces.played_here[0].open
    assert tablet.sign_in(ada) == "pictures_needed"
    assert tablet.sign_in(ada, again=True) == "Ada"


def test_the_hosts_agreement_spares_a_pupil_the_pictures_once(world):
    ada, _ = enrol(world, "Ada")["Ada"]
    tablet = Tablet(world).send(club.AskHost(ada))
    world.console("give Ada")
    assert tablet.sign_in(ada) == "Ada"
    assert tablet.reopened().sign_in(ada) == "pictures_needed"


def test_a_device_is_told_when_the_list_changes(world):
    tablet = Tablet(world)
    for line in ("add Zoe", "add Al", "add Bo", "unlist Bo", "class only"):
        world.console(line)
    world.run(2)
    assert [face.name for face in tablet.faces.class_list] == ["Al", "Zoe"]
    assert tablet.faces.closed


def test_adding_a_known_name_keeps_its_record_and_reset_keeps_the_list(world):
    ada, ben = newcomer(world, "Ada", SECRET), newcomer(world, "Ben")
    beat(ada, ben)
    assert world.console("add ada") == "Ada is on the class list. Their secret pictures are 🍎 🚗 ⭐ (1 2 3)."
    assert matches_played(world) == {"Ada": 1, "Ben": 1}
    world.restart()
    world.console("reset everything")
    world.restart()
    assert matches_played(world) == {"Ada": 0}
    assert world.console("class") == "Ada  (fox)  1 apple, 2 car, 3 star"


def test_a_closed_list_keeps_out_all_but_pupils_and_the_hosts_bots(world):
    known = newcomer(world, "Known")
    world.console("class only")
    world.console("unlock")
    world.restart()
    assert Tablet(world).answer_to(club.NewPlayer("New")) == "not_on_the_list"
    assert known.reopened().sign_in(known.you.id) == "not_on_the_list"
    assert known.reopened().sign_in(known.you.id, again=True) == "Known"
    assert Raw(world, address="127.0.0.1").join("Guest").errors == ["locked"]
    assert Raw(world, address="127.0.0.1").identify("Person").errors == ["locked"]
    assert Raw(world).identify("Far bot", bot=True).errors == ["locked"]
    assert Raw(world, address="127.0.0.1").identify("Robo", bot=True).got(club.You)
    assert Raw(world, address="127.0.0.1").join("Guest bot", bot=True).got(m.Seated)
    world.console("class open")
    assert Tablet(world).answer_to(club.NewPlayer("New")) == "New"


def test_closing_the_list_does_not_keep_anyone_from_their_match(world):
    ada, ben = Raw(world).identify("Ada").join(players=2), Raw(world).identify("Ben").join(players=2)
    ada.open()
    ben.open()
    world.console("class only")
    ada.wire.cut()
    assert Raw(world).identify("Ada", ada.secret).got(club.You)


def test_a_pupil_cannot_change_their_name(world):
    ada = newcomer(world, "Ada")
    world.console("add Ada")
    assert ada.answer_to(club.Edit("Rude")) == "name_set_by_host"


def test_a_pupil_who_has_never_come_does_not_give_way_and_is_exported(world, monkeypatch):
    monkeypatch.setattr(register, "MAX_PLAYERS", 1)
    world.console("add Ada")
    assert Tablet(world).answer_to(club.NewPlayer("New")) == "too_many_players"
    assert world.obey(h.Add("Ben")).reason == "no_room_for_pupil"
    assert matches_played(world) == {"Ada": 0}


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (h.Add("\u200b"), "blank_name"),
        (h.Add("Rude"), "is_banned"),
        (h.Add("Robo"), "is_a_bot"),
        (h.NewPictures("Nobody"), "no_such_player"),
        (h.Unlist("Robo"), "is_not_listed"),
        (h.Deny("Robo"), "no_request"),
    ],
)
def test_a_command_that_makes_no_sense_is_refused(world, command, reason):
    Raw(world).identify("Robo", bot=True)
    world.console("ban Rude")
    assert world.obey(command).reason == reason


@pytest.mark.parametrize("line", ["class shut", "give@x Ada", "add", "deny"])
def test_bad_words_are_refused(line):
    with pytest.raises(BadInput):
        host_words.parse(line)
