"""The `here` message: who is on the server, and what each is doing."""

from war_protocol import club
from war_protocol import messages as m
from war_server.club.neighbours import CONNECTIONS_PER_SECOND, MAX_NEIGHBOURS
from war_server.settings import ROUND_BREAK
from world import Raw, World, dealt


def follower(world):
    return Raw(world).send(club.Follow())


def doings(reader):
    reader.world.run(1.5)
    return {person.name: person.doing for person in reader.last(club.Here).people}


def test_players_and_guests_are_listed_with_what_they_are_doing():
    world = World()
    reader = follower(world).identify("Eve")
    ada, _ = dealt(world)
    table = ada.last(m.Table).table
    Raw(world).send(m.Watch(table, name="Cy"))
    Raw(world).identify("Di").join(rules="quick")
    assert doings(reader) == {"Eve": "lobby", "Ada": "playing", "Ben": "playing", "Cy": "watching", "Di": "waiting"}
    eve, guest, *_ = reader.last(club.Here).people
    assert eve.player == reader.last(club.You).id
    assert eve.animal == reader.last(club.You).animal
    assert guest.table == table


def test_bots_and_nameless_screens_are_left_out():
    world = World()
    reader = follower(world)
    Raw(world).identify("Entrant", bot=True)
    table = Raw(world).join("Guest bot", bot=True, players=3, house=["smart"]).last(m.Table).table
    Raw(world).send(m.Watch(table))
    assert doings(reader) == {}


def test_a_sleeping_page_is_not_here_until_it_wakes():
    world = World()
    reader = follower(world)
    ada = Raw(world).identify("Ada").send(m.Away(True))
    Raw(world).join("Ben").send(m.Away(True))
    assert doings(reader) == {}
    ada.send(m.Away(False))
    assert doings(reader) == {"Ada": "lobby"}


def test_a_player_with_two_connections_is_listed_once_and_at_their_table():
    world = World()
    ada = follower(world).identify("Ada")
    Raw(world).identify("Ada", ada.secret).join()
    assert doings(ada) == {"Ada": "waiting"}
    assert ada.last(club.Here).total == 1


def test_a_private_table_is_not_given_away():
    world = World()
    reader = follower(world)
    table = Raw(world).join(code="hideout").last(m.Table)
    assert doings(reader) == {"Ada": "waiting"}
    assert table.table.encode() not in reader.bytes
    assert table.code.encode() not in reader.bytes


def test_a_tournaments_table_is_not_offered_as_one_to_join():
    world = World()
    reader = follower(world)
    world.console("tournament knockout")
    entrants = [Raw(world).identify(name).send(club.Enter(True)) for name in ("Ada", "Ben", "Cy", "Di")]
    world.console("start")
    world.run(ROUND_BREAK + 1)
    ada = entrants[0]
    ada.join(table=ada.last(club.Entry).table)
    assert doings(reader)["Ada"] == "waiting"
    assert {person.table for person in reader.last(club.Here).people} == {""}


def test_it_is_sent_only_to_followers_and_only_when_it_changes():
    world = World()
    ada = Raw(world).identify("Ada")
    reader = follower(world)
    world.run(10)
    assert len(reader.got(club.Here)) == 1
    assert not ada.got(club.Here)


def test_a_crowd_is_counted_but_not_all_named_and_is_reported_less_often():
    world = World()
    reader = follower(world)
    crowd = [Raw(world, address="127.0.0.1") for _ in range(3 * CONNECTIONS_PER_SECOND)]
    for number, guest in enumerate(crowd[:60]):
        guest.identify(f"Pupil {number}")
        world.run(0.08)
    assert len(reader.got(club.Here)) <= 3
    world.run(4)
    assert reader.last(club.Here).total == 60
    assert len(reader.last(club.Here).people) == MAX_NEIGHBOURS


def test_followers_hear_within_a_second_how_many_are_asking_the_host():
    world = World()
    ada = Raw(world).identify("Ada").last(club.You)
    reader = follower(world)
    tablet = Raw(world).send(club.Device(b"t" * 32), club.AskHost(ada.id))
    world.run(1)
    assert tablet.errors == []
    assert reader.last(club.Standings).requests == 1
    world.console("give Ada")
    world.run(1)
    assert reader.last(club.Standings).requests == 0


def test_an_entrant_has_their_animal_and_is_not_here_while_their_page_sleeps():
    world = World()
    world.console("tournament league")
    ada = follower(world).identify("Ada").send(club.Enter(True), m.Away(True))
    world.run(1.5)
    [entrant] = ada.last(club.Tournament).entrants
    assert entrant.animal == ada.last(club.You).animal != ""
    assert not entrant.here
