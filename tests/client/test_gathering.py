"""Getting everyone to one table: where Enter leads, on the first screen and in the lobby."""

import pytest
from msgspec import structs

from person import SCREEN, SERVER, Person, at_the_first_screen, seated
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.start import Launcher
from war_client.session.profiles import Held
from war_client.session.ticket import Ticket
from war_game.names import SHORT_GAME
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_protocol.messages import Join
from war_protocol.text import Address, service_prefix
from war_sim import simulate
from world import World

ELSEWHERE = Address("10.0.0.7")
LONG = "classic face-down=0"


def enter(person):
    menu = person.menu
    return person.act(intents.Pick, menu.items[menu.cursor].id)


def at_a_table(person):
    return person.until(lambda: person.session.table).session.table


def names(person):
    return [seat.name for seat in at_a_table(person).seats]


def hosting(world, rules="peace", name="Ada"):
    return seated(world, name, rules, players=0, open="public", host=True)


def playing(world, **where):
    """Ada and Ben, in a match at a table for four."""
    ada, ben = (seated(world, name, LONG, players=0, **where) for name in ("Ada", "Ben"))
    ada.do("ready"), ben.do("ready")
    return ada.until(lambda: ada.table.felt), ben


# The lobby


def test_enter_joins_whoever_is_waiting_whatever_their_game_and_names_them():
    hosting(world := World())
    ben = Person(world, "Ben")
    assert (ben.labels[0], ben.menu.items[0].detail) == ("Join Ada", "Peace: waiting for players")
    assert names(enter(ben)) == ["Ada", "Ben"]


def test_enter_before_the_list_has_come_joins_the_others():
    hosting(world := World())
    ben = Person(world, "Ben")
    ben.session.tables = None
    enter(ben)
    assert names(ben) == ["Ada", "Ben"]


def test_enter_finds_a_table_opened_since_the_list_came():
    ben = Person(world := World(), "Ben")
    hosting(world)
    assert ben.labels[0] == "Play"
    assert names(enter(ben)) == ["Ada", "Ben"]


def test_enter_goes_on_to_other_people_if_the_listed_ones_have_just_left():
    ada = hosting(world := World())
    ben = Person(world, "Ben")
    ada.do("leave"), hosting(world, name="Cy")
    assert ben.labels[0] == "Join Ada"
    assert names(enter(ben)) == ["Cy", "Ben"]


def test_six_who_press_enter_at_once_fill_one_short_game_and_share_another():
    world = World()
    people = [Person(world, name) for name in "ABCDEF"]
    for person in people:
        enter(person)
    world.run(5)
    assert sorted(len(names(person)) for person in people) == [2, 2, 4, 4, 4, 4]
    assert {person.table.title for person in people} == {"Family game"}


def test_those_who_race_for_the_last_seat_are_not_left_watching():
    hosting(world := World(), "bettelmann")
    ben, cy, di = [Person(world, name) for name in ("Ben", "Cy", "Di")]
    enter(ben), enter(cy), enter(di)
    world.run(5)
    assert (names(ben), sorted(names(cy))) == (["Ada", "Ben"], ["Cy", "Di"])


def test_a_latecomer_watches_and_then_has_a_seat():
    ada, ben = playing(world := World())
    cy = enter(Person(world, "Cy"))
    assert (at_a_table(cy).you, at_a_table(ada).next) == (None, ["Cy"])
    ben.do("leave").pick("Resign").do("leave")
    cy.until(lambda: cy.session.table.you is not None)
    assert names(cy) == ["Ada", "Cy"]


def test_people_who_wait_come_before_people_who_play():
    playing(world := World())
    hosting(world, name="Cy")
    assert Person(world, "Di").labels[0] == "Join Cy"


def test_without_the_family_game_enter_opens_the_first_that_is_on():
    ada = enter(Person(World(variants_off=frozenset({"family", "quick"}))))
    assert at_a_table(ada).rules == "classic rescue=6 max-rounds=50"


@pytest.mark.parametrize(
    ("scripted", "in_the_lobby", "alone"), [(False, "family", "family"), (True, "quick", "classic")]
)
def test_with_no_game_named_a_person_gets_the_family_game_and_a_script_what_it_always_did(
    scripted, in_the_lobby, alone
):
    settings = structs.replace(SCREEN, scripted=scripted)
    ada = enter(Person(World(), settings=settings))
    assert at_a_table(ada).rules.split()[0] == in_the_lobby

    ben = at_the_first_screen(World(), "Ben")
    blank = Join("Ben", bytes(32))
    ben = Person(
        World(), "Ben", lambda context: Launcher(context, blank, "Ben").alone(blank), settings, answers=ben.answers
    )
    assert at_a_table(ben).rules.split()[0] == alone


def test_whoever_opens_a_table_is_its_host():
    ada = Person(World()).pick("Open a table", "Family game", "Open the table")
    assert at_a_table(ada).seats[0].host


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_short_game_is_seldom_over_within_nine_rounds(seats):
    matches = simulate(SHORT_GAME.text, 4000, players=seats, seed=1)
    assert sum(match["rounds"] < 10 for match in matches) / len(matches) < 0.02


# Watching, and private tables


def watcher(world, code=None):
    def flow(context):
        start = Launcher(context, m.Join("Fan", bytes(32), code=code), "Login")
        return start.guest(SERVER, straight=bool(code), only_watching=True)

    return Person(world, flow=flow, answers={r.FindProfiles: r.FoundProfiles([], []), r.ClaimProfile: "Fan"})


def test_watching_opens_no_table_and_takes_no_seat():
    fan = enter(watcher(world := World()))
    assert fan.view.notice == "There is no game to watch yet."
    assert fan.labels[1:] == ["All tables", "Watch a private table", "Leave"]
    table = at_a_table(hosting(world)).table
    fan.until(lambda: fan.labels[0] == "Watch Ada")
    assert (at_a_table(enter(fan)).you, fan.sent[-1]) == (None, m.Watch(table, name="Fan"))
    assert "take_seat" not in fan.actions


def test_watching_by_code_needs_the_table_to_be_there():
    world = World()
    assert "no such table" in str(watcher(world, "DEN").exit.error)
    seated(world, code="DEN")
    fan = watcher(world, "DEN")
    assert (names(fan), "take_seat" in fan.actions) == (["Ada"], False)


def test_a_private_table_in_mid_match_offers_to_wait_for_a_seat():
    ada, ben = playing(world := World(), code="DEN")
    cy = seated(world, "Cy", None, 0, code="DEN")
    assert cy.labels[0] == "Wait for a seat"
    enter(cy)
    ben.do("leave").pick("Resign").do("leave")
    ada.until(lambda: names(ada) == ["Ada", "Cy"])


# The first screen


def test_enter_during_the_search_waits_and_goes_to_the_game_that_is_found():
    ben = enter(at_the_first_screen(World(), "Ben"))
    ben.hear(r.Nearby([r.NearbyServer("Ada", SERVER)]))
    ben.until(lambda: ben.menu)
    assert (ben.asked(r.Connect), ben.menu.title) == ([r.Connect(SERVER)], "Lobby")


def test_a_search_that_finds_nothing_says_so_and_offers_to_play_alone():
    ben = enter(at_the_first_screen(World(), "Ben"))
    ben.hear(r.Nearby([], searching=False))
    ben.until(lambda: ben.menu)
    assert ben.labels[ben.menu.cursor] == "Play alone"
    assert ben.menu.text[0].startswith("No games found")


def unfinished(solo=False, **where):
    commit = Commit(SHORT_GAME.text, ["Ada", "Ben"], bytes(32), [bytes(32)] * 2, [])
    return [Held(Ticket("0123456789abcdef", b"token", "Ada", commit=commit), solo, 0, **where)]


@pytest.mark.parametrize(
    ("seats", "started", "connected"),
    [
        (unfinished(solo=True), [r.StartServer(solo=True)], SERVER),
        (unfinished(hosted=True), [r.StartServer(name="Ada")], SERVER),
        (unfinished(address=str(ELSEWHERE)), [], ELSEWHERE),
    ],
)
def test_an_unfinished_match_comes_first_with_its_players(seats, started, connected):
    ada = at_the_first_screen(World(), "Ada", seats=seats)
    assert ada.menu.items[0].detail == "Short game: Ada and Ben"
    assert (enter(ada).asked(r.StartServer), ada.asked(r.Connect)) == (started, [r.Connect(connected)])


def test_a_guests_match_follows_its_host_and_gives_way_while_that_host_is_not_nearby():
    ada = at_the_first_screen(World(), "Ada", seats=unfinished(address=str(ELSEWHERE)))
    cy = r.NearbyServer("Cy", Address("10.0.0.3"))
    ada.hear(r.Nearby([cy]))
    assert ada.labels[:2] == ["Continue our match", "Join Cy"]
    assert ada.menu.cursor == 1
    ada.hear(r.Nearby([cy, r.NearbyServer("Ben", SERVER, service_prefix("0123456789abcdef") + "7727")]))
    assert enter(ada).asked(r.Connect) == [r.Connect(SERVER)]


@pytest.mark.parametrize(("level", "house"), [("Easy", "random"), ("Hard", "smart")])
def test_house_bots_come_easy_or_hard_where_there_are_choices(level, house):
    ada = at_the_first_screen(World(), "Ada").pick("Play alone", "Pick a card", "2 bots", level)
    assert [message.house for message in ada.sent if isinstance(message, m.Join)] == [[house, house]]


@pytest.mark.parametrize(("choice", "in_the_old_match"), [("Continue", True), ("Start a new", False)])
def test_hosting_offers_the_hosts_unfinished_match_however_its_seat_was_saved(choice, in_the_old_match):
    before, _ = playing(world := World())
    before.wire.on_data = lambda data: None
    ada = at_the_first_screen(world, "Ada")
    ada.tickets = before.tickets
    ada.pick("Host a game", "Family game", choice)
    assert (ada.session.table.table == before.session.table.table) == in_the_old_match
