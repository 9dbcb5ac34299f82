"""Players apart from devices: switching, animals, limits, and the host's ways to let a device in."""

import logging

import pytest

from devices import SECRET, Tablet, beat, matches_played, newcomer
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.pictures import ANIMALS
from war_server import settings
from war_server.club import register
from war_server.club.commands import KeyLost
from war_server.club.players import Player
from war_server.club.records import Records
from world import Raw, World


@pytest.fixture
def world():
    return World()


def test_a_shared_tablet_keeps_a_record_for_each_player(world):
    tablet = newcomer(world, "Ben")
    ben = tablet.you.id
    beat(tablet, newcomer(world, "Cy"))
    assert tablet.answer_to(club.NewPlayer("Hana")) == "Hana"
    assert len(tablet.got(club.Entry)) == 2
    world.restart()
    tablet = tablet.reopened()
    assert [face.name for face in tablet.faces.played_here] == ["Hana", "Ben"]
    assert tablet.faces.own == ben
    assert tablet.sign_in(ben) == "Ben"
    assert matches_played(world) == {"Ben": 1, "Cy": 1, "Hana": 0}


def test_a_seated_player_cannot_be_switched(world):
    tablet = newcomer(world, "Ben").join(code="den")
    assert tablet.answer_to(club.NewPlayer("Hana")) == "leave_first"


def test_a_player_in_line_for_a_seat_cannot_be_switched(world):
    pair = [newcomer(world, name).join(code="den", rules="classic", players=2) for name in ("Ada", "Cy")]
    for client in pair:
        client.open()
    tablet = newcomer(world, "Ben").join(code="den", wait=True)
    assert tablet.last(m.Table).you is None
    assert tablet.answer_to(club.NewPlayer("Hana")) == "leave_first"


def test_a_known_name_is_answered_with_its_owner_even_through_the_lock(world):
    ada = newcomer(world, "Ada", SECRET).you
    world.console("lock")
    tablet = Tablet(world).send(club.NewPlayer("ada"))
    assert tablet.last(club.Taken).owner == club.Face(ada.id, "Ada", ada.animal, has_pictures=True)
    assert tablet.answer_to(club.NewPlayer("Ada (2)")) == "locked"
    assert tablet.sign_in(ada.id, SECRET) == "Ada"


def test_coming_back_works_only_where_the_player_has_played(world):
    ada = newcomer(world, "Ada").you.id
    assert Tablet(world).sign_in(ada, again=True) == "host_needed"


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (club.NewPlayer("Ada"), "device_first"),
        (club.SignIn("x"), "device_first"),
        (club.AskHost("x"), "device_first"),
        (club.Edit(name="Ada"), "sign_in_first"),
    ],
)
def test_a_message_out_of_order_is_refused(world, message, reason):
    assert Raw(world).send(message).last(m.Error).reason == reason


def test_nobody_signs_in_as_a_bot_or_as_a_forgotten_player(world):
    bot = Raw(world).identify("Robo", bot=True).last(club.You)
    tablet = newcomer(world, "Ada")
    world.console("forget Ada")
    assert bot.animal == ""
    assert Tablet(world).sign_in(bot.id) == "unknown_player"
    assert tablet.reopened().sign_in(tablet.you.id, again=True) == "unknown_player"


def test_a_ban_spares_the_others_on_a_tablet_but_it_makes_no_new_player(world):
    tablet = newcomer(world, "Ben")
    ben = tablet.you.id
    tablet.send(club.NewPlayer("Rude"))
    world.console("ban Rude")
    tablet = tablet.reopened()
    assert [face.name for face in tablet.faces.played_here] == ["Ben"]
    assert tablet.sign_in(ben) == "Ben"
    assert tablet.answer_to(club.NewPlayer("Angel")) == "banned"


def test_a_second_player_of_the_last_release_moves_to_the_real_device(world):
    old = Raw(world).identify("Gran")
    tablet = newcomer(world, "Ada")
    assert tablet.sign_in(old.last(club.You).id, old_secret=bytes(32)) == "host_needed"
    assert tablet.sign_in(old.last(club.You).id, old_secret=old.secret) == "Gran"
    assert tablet.reopened().sign_in(old.last(club.You).id) == "Gran"


def test_each_new_player_gets_the_least_used_animal(world):
    animals = [newcomer(world, f"Pupil {n}").you.animal for n in range(len(ANIMALS))]
    assert sorted(animals) == sorted(ANIMALS)
    world.console("forget Pupil 7")
    assert newcomer(world, "Late").you.animal == animals[7]


def test_a_name_and_an_animal_can_be_changed_at_the_table(world):
    ada = newcomer(world, "Ada").join(code="den")
    assert ada.answer_to(club.Edit("Addie", "owl")) == "Addie"
    assert ada.you.animal == "owl"
    assert ada.last(m.Table).seats[0].name == "Addie"
    assert ada.last(m.Table).seats[0].animal == "owl"


def test_an_edit_that_is_refused_changes_nothing(world):
    ada = newcomer(world, "Ada")
    newcomer(world, "Ben")
    before = ada.you
    assert ada.answer_to(club.Edit("Ben", "owl")) == "taken"
    assert ada.answer_to(club.Edit("Addie", "yeti")) == "no_such_animal"
    assert ada.answer_to(club.Edit("Addie", pictures=(1, 2))) == "too_few_pictures"
    assert ada.send(club.Edit()).you == before


# Limits


def test_a_device_can_make_only_so_many_players(world):
    tablet = Tablet(world)
    answers = [tablet.answer_to(club.NewPlayer(f"Sock {n}")) for n in range(settings.MAX_MADE_ON_DEVICE + 1)]
    assert answers.index("device_has_too_many_players") == settings.MAX_MADE_ON_DEVICE


def test_a_player_with_too_many_devices_loses_the_one_longest_unused(world):
    first = newcomer(world, "Ada", SECRET)
    ada = first.you.id
    world.today = "2030-01-02"
    for _ in range(settings.MAX_DEVICES_OF_PLAYER):
        Tablet(world).sign_in(ada, SECRET)
    assert first.reopened().sign_in(ada) == "pictures_needed"
    assert len(world.store.records()) == 1 + settings.MAX_DEVICES_OF_PLAYER


def test_a_device_with_too_many_players_keeps_its_own_and_the_latest(world):
    tablet = newcomer(world, "Owner")
    for n in range(settings.MAX_PLAYERS_ON_DEVICE):
        tablet.sign_in(newcomer(world, f"Pupil {n}", SECRET).you.id, SECRET)
    names = [face.name for face in tablet.faces.played_here]
    assert len(names) == settings.MAX_PLAYERS_ON_DEVICE
    assert names[-2:] == ["Pupil 1", "Owner"]


def test_a_full_server_tells_the_player_and_the_log(world, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(register, "MAX_PLAYERS", 1)
    newcomer(world, "Ada")
    assert Tablet(world).answer_to(club.NewPlayer("Ben")) == "too_many_players"
    assert Raw(world).identify("Cy").last(club.You) == club.You("")
    world.run(1)
    assert caplog.text.count("no room for new players") == 1
    assert world.obey(h.Who()).limits[0].times == 2


def test_a_free_name_takes_no_more_tries_among_thousands_than_among_ten():
    def tries_among(count):
        names = ["Sam", *(f"Sam ({n})" for n in range(2, count + 1))]
        sams = register.Register(Records({name: Player(name, name, animal="fox") for name in names}))
        tried, called = [], sams.called
        sams.called = lambda name: tried.append(name) or called(name)
        assert sams.free_name("Sam") == f"Sam ({count + 1})"
        return len(tried)

    assert tries_among(4900) == tries_among(10)


# Asking the host


def test_the_host_lets_a_device_in_and_nothing_is_merged(world, caplog):
    caplog.set_level(logging.INFO)
    old = newcomer(world, "Ada")
    new = newcomer(world, "Ada (2)", reported="192.168.1.9")
    beat(old, new)
    new.send(club.AskHost(old.you.id))
    assert world.obey(h.Who()).requests == [h.SignInRequest(1, "Ada", "Ada (2)", "192.168.1.9", reported=True)]
    assert "Ada (2) at 192.168.1.9 (reported) asks to be Ada" in world.console("who")
    assert "give Ada" in caplog.text
    assert world.obey(h.Give("Ada")).reason == "let_in"
    assert new.last(club.LetIn).face.open
    assert Tablet(world).sign_in(old.you.id) == "host_needed"
    assert new.sign_in(old.you.id) == "Ada"
    assert old.errors == []
    assert matches_played(world) == {"Ada": 1, "Ada (2)": 1}


def test_the_standings_count_the_requests(world):
    ada = newcomer(world, "Ada").send(club.Follow())
    Tablet(world).send(club.AskHost(ada.you.id))
    assert world.run(3, lambda: ada.last(club.Standings).requests == 1)


def test_the_host_must_choose_between_two_requests(world):
    ada = newcomer(world, "Ada").you.id
    joker = Tablet(world).send(club.AskHost(ada))
    real = Tablet(world).send(club.AskHost(ada))
    assert world.obey(h.Give("Ada")).reason == "several_requests"
    world.console("give@2 Ada")
    world.console("deny Ada")
    assert joker.last(m.Error).reason == "host_said_no"
    assert joker.sign_in(ada) == "host_needed"
    assert real.sign_in(ada) == "Ada"


@pytest.mark.parametrize("is_new", [False, True])
def test_the_log_gives_a_command_that_lets_in_the_second_device_to_ask(world, caplog, is_new):
    caplog.set_level(logging.INFO)
    request = club.AskHost(name="Ada") if is_new else club.AskHost(newcomer(world, "Ada").you.id)
    Tablet(world).send(request)
    second = Tablet(world).send(request)
    command = caplog.messages[-1].partition("To agree, type: ")[2]
    assert world.console(command).strip() == "That device can now play as Ada."
    assert second.last(club.LetIn).face.name == "Ada"


def test_requests_are_bounded_and_lapse(world):
    ada = newcomer(world, "Ada").you.id
    tablets = [Tablet(world).send(club.AskHost(ada)) for _ in range(settings.MAX_REQUESTS_FROM_ADDRESS + 1)]
    assert tablets[-1].last(m.Error).reason == "too_many_requests"
    assert Tablet(world, address="10.0.0.2").send(club.AskHost(ada)).errors == []
    for tablet in tablets:
        tablet.wire.cut()
    world.run(settings.REQUEST_TIME + 2)
    assert world.obey(h.Who()).requests == []
    assert world.obey(h.Give("Ada", request=1)).reason == "no_request"


def test_give_admits_only_the_next_new_device_and_the_old_one_stays(world):
    old = newcomer(world, "Ada")
    ada = old.you.id
    world.console("give Ada")
    old = old.reopened()
    assert old.sign_in(ada) == "Ada"
    assert Tablet(world).sign_in(ada) == "Ada"
    assert Tablet(world).sign_in(ada) == "host_needed"
    assert old.errors == []


def test_deny_takes_back_a_give_that_nobody_has_used(world):
    ada = newcomer(world, "Ada").you.id
    world.console("give Ada")
    assert world.obey(h.Deny("Ada")).reason == "release_undone"
    assert Tablet(world).sign_in(ada) == "host_needed"


def test_a_released_name_typed_on_anothers_device_merges_nothing(world):
    chloe, ella = Raw(world).identify("Chloé"), Raw(world).identify("Ella")
    beat(chloe, ella)
    world.console("give Chloé")
    ella.identify("Chloé", ella.secret, rename=True)
    assert ella.last(club.You).id == chloe.last(club.You).id
    assert matches_played(world) == {"Chloé": 1, "Ella": 1}
    assert [face.name for face in Tablet(world, ella.secret).faces.played_here] == ["Chloé", "Ella"]


def test_after_the_key_is_lost_every_name_can_be_claimed_again(world):
    ada, ben, cy = newcomer(world, "Ada"), newcomer(world, "Ben"), newcomer(world, "Cy", SECRET)
    beat(ada, ben)
    world.restart()
    world.hub.tell_club(KeyLost())
    tablet = Tablet(world)
    assert tablet.sign_in(ada.you.id) == "Ada"
    assert tablet.sign_in(ben.you.id) == "Ben"
    assert tablet.sign_in(cy.you.id) == "pictures_needed"
    assert tablet.sign_in(cy.you.id, SECRET) == "Cy"
    assert matches_played(world) == {"Ada": 1, "Ben": 1, "Cy": 0}


def test_who_shows_who_is_here_their_animals_and_reported_addresses(world):
    newcomer(world, "Ada", reported="192.168.1.9")
    newcomer(world, "Ben").send(m.Away(True))
    assert [person.here for person in world.obey(h.Who()).people] == [True, False]
    assert world.console("who").splitlines()[1:] == [
        "Ada  192.168.1.9 (reported)  in the lobby  (fox)",
        "Ben  10.0.0.1  in the lobby  away  (panda)",
    ]


def test_who_shows_a_player_where_they_are_awake_and_not_at_a_seat_that_sleeps(world):
    asleep = Raw(world).identify("Ada").join().send(m.Away(True))
    Raw(world).identify("Ada", asleep.secret)
    assert [(person.doing, person.here) for person in world.obey(h.Who()).people] == [("lobby", True)]


def test_a_banned_player_is_not_merged_into_another(world):
    newcomer(world, "Ada")
    newcomer(world, "Pest")
    world.console("ban Pest")
    assert world.console("give Ada = Pest").startswith("Name the player who is on the new device")
    assert {person.name: person.doing for person in world.obey(h.Who()).people} == {"Ada": "lobby", "Pest": "banned"}


# Merging in a tournament


def play_round(world, clients, winners, meanwhile=lambda: None):
    """Seat all who have a match, call `meanwhile`, and have the rivals of the `winners` resign."""
    assert world.run(30, lambda: any(each.last(club.Entry).state == "playing" for each in clients))
    world.run(0.1)
    playing = [each for each in clients if each.last(club.Entry).state == "playing"]
    for client in playing:
        client.join(table=client.last(club.Entry).table)
    for client in playing:
        client.open()
    for client in playing:
        client.flip()
    meanwhile()
    for client in sorted(playing, key=lambda each: each in winners):
        client.send(m.Leave() if client in winners else m.Resign(), m.Leave())
    world.run(2)


@pytest.mark.parametrize("entered", [["Bo"], ["Bo (2)"], ["Bo", "Bo (2)"]])
@pytest.mark.parametrize("mid_match", [False, True])
def test_a_merged_player_plays_on_in_whichever_place_either_had(world, entered, mid_match):
    tablets = {name: newcomer(world, name) for name in ["Bo", "Bo (2)", "Ann", "Cy", "Di"]}
    world.console("tournament knockout")
    for name in [*entered, "Ann", "Cy", "Di"][:4]:
        tablets[name].send(club.Enter(True))
    world.console("start")
    old, new = tablets.pop("Bo"), tablets["Bo (2)"]
    old.wire.cut()

    def merge():
        assert world.obey(h.Give("Bo", "Bo (2)")).ok

    if mid_match and entered == ["Bo (2)"]:
        play_round(world, tablets.values(), [new], merge)
    else:
        world.run(settings.ROUND_BREAK + 1 if mid_match else 1)
        merge()
    for _ in range(2):
        world.run(2)
        if new.last(club.Entry).state != "over":
            play_round(world, tablets.values(), [new])
    names = [entrant.name for entrant in world.obey(h.ShowStandings()).tournament.entrants]
    assert new.last(club.Entry) == club.Entry("over", place=1)
    assert names[0] == "Bo"
    assert "Someone" not in names
    assert "Bo (2)" not in matches_played(world)


def test_a_device_that_sleeps_through_a_merge_finds_the_merged_player(world):
    tablets = [newcomer(world, name) for name in ["Bo", "Bo (2)", "Ann", "Cy"]]
    world.console("tournament league")
    for tablet in tablets:
        tablet.send(club.Enter(True))
    world.console("start")
    new = tablets[1].send(club.Enter(False))
    new.wire.cut()
    world.console("give Bo = Bo (2)")
    woken = new.reopened()
    assert woken.sign_in(new.you.id, again=True) == "unknown_player"
    assert woken.sign_in(woken.faces.own) == "Bo"


def test_a_numbered_player_is_kept_while_their_first_match_waits_in_the_store(world):
    ada = newcomer(world, "Ada", SECRET)
    numbered = newcomer(world, "Ada (2)")
    numbered.join(rules="classic", players=2, house=["smart"], ask_again=True)
    numbered.open()
    world.restart()
    assert numbered.reopened().sign_in(ada.you.id, SECRET) == "Ada"
    assert "Ada (2)" in matches_played(world)
