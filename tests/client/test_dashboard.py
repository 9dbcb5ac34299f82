"""The host's dashboard, with a real hub on the virtual clock."""

import pytest
from msgspec import structs

from devices import Tablet, newcomer
from person import SERVER, Person, Teacher, at_the_hosts_menu
from room import AtTheDashboard, answer, at_sums
from war_client.presenter import intents
from war_client.presenter.flows.host_names import add_names
from war_client.presenter.flows.lobby import Lobby
from war_client.presenter.flows.seating import connect
from war_client.presenter.person_tiles import ENOUGH_SUMS, needs_help
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import TOUCH
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.pictures import ANIMALS
from war_protocol.progress import Day
from world import Raw, World, entrants


@pytest.fixture
def world():
    return World()


def signed_up(world, *names):
    return [Raw(world).identify(name).send(club.Enter(True)) for name in names]


@pytest.mark.parametrize(
    ("right", "answered", "warned"), [(2, 5, True), (3, 5, False), (59, 100, True), (60, 100, False)]
)
def test_help_is_needed_below_sixty_percent_and_not_at_it(right, answered, warned):
    assert needs_help(h.Person("Ada", "lobby", today=Day(answered=answered, right=right))) == warned


def test_accuracy_follows_the_match_and_shows_who_needs_help(world):
    teacher = AtTheDashboard(world)
    ada, ben = at_sums(world, "Ada", "Ben")
    for _ in range(ENOUGH_SUMS - 1):
        answer(ada, ben)
    assert teacher.look_again().tile("Ben").sums == "0% (0 of 4)"
    assert not teacher.tile("Ben").warning
    answer(ada, ben)
    assert teacher.look_again().tile("Ben").warning
    assert teacher.tile("Ada").sums == "100% (5 of 5)"
    assert [tile.name for tile in teacher.room.tiles if "help" in tile.filters] == ["Ben"]


def test_the_terminals_list_follows_the_match_too(world):
    ada, ben = at_sums(world, "Ada", "Ben")
    teacher = at_the_hosts_menu(world).pick("Players")
    answer(ada, ben)
    teacher.until(lambda: "0% (0 of 1)" in teacher.menu.items[-1].detail, 2)


def test_a_table_keeps_its_number_when_another_empties(world):
    teacher = AtTheDashboard(world)
    at_sums(world, "Ada", "Ben")
    at_sums(world, "Cy", "Di")
    assert teacher.look_again().tile("Di").place == "Table 2 with Cy"
    world.console("remove Ada")
    world.console("remove Ben")
    assert teacher.look_again().tile("Ada").table == 0
    assert teacher.tile("Di").table == 2


def test_someone_who_is_away_keeps_their_table_only_while_its_match_is_played(world):
    teacher = AtTheDashboard(world)
    ada, ben = at_sums(world, "Ada", "Ben")
    answer(ada, ben)
    ben.wire.cut()
    assert teacher.look_again().tile("Ben").place == "Table 1 with Ada"
    ada.send(m.Resign())
    assert teacher.look_again().tile("Ben").place == ""
    assert teacher.tile("Ben").table == 0
    assert teacher.tile("Ada").place == "Table 1, alone"


def test_a_table_at_which_only_absent_people_are_left_gives_up_its_number(world):
    teacher = AtTheDashboard(world)
    ada = newcomer(world, "Ada").join(code="den")
    assert teacher.look_again().tile("Ada").place == "Table 1, alone"
    ada.send(m.Away(True))
    at_sums(world, "Ben", "Cy")
    assert teacher.look_again().tile("Ada").place == ""
    assert teacher.tile("Ben").place == "Table 1 with Cy"


def test_a_sleeping_watcher_is_not_said_to_be_watching(world):
    teacher = AtTheDashboard(world)
    ada, _ = at_sums(world, "Ada", "Ben")
    cy = newcomer(world, "Cy").send(m.Watch(ada.last(m.Table).table))
    assert teacher.look_again().tile("Cy").place == "Watching table 1"
    cy.send(m.Away(True))
    assert teacher.look_again().tile("Cy").place == ""


def test_someone_who_is_away_from_two_seats_is_shown_at_the_one_with_a_match(world):
    teacher = AtTheDashboard(world)
    waiting = Raw(world).identify("Ada").join(code="den")
    pair = [Raw(world).identify("Ada", waiting.secret), Raw(world).identify("Ben")]
    for client in pair:
        client.join(rules="classic", players=2)
    for client in pair:
        client.open()
    waiting.send(m.Away(True))
    pair[0].wire.cut()
    assert teacher.look_again().tile("Ada").place.endswith(" with Ben")


def test_the_class_comes_first_and_guests_have_tiles_too(world):
    world.obey(h.Add("Zoe"))
    newcomer(world, "Ada")
    for code in ("den", "attic"):
        Raw(world).send(m.Join("Guest", bytes(32), code=code))
    Raw(world).send(m.Browse())
    teacher = AtTheDashboard(world)
    assert [tile.name for tile in teacher.room.tiles] == ["Zoe", "Ada", "Guest", "Guest"]
    assert len({tile.id for tile in teacher.room.tiles}) == 4
    assert teacher.tile("Zoe").filters == ("everyone",)
    assert teacher.tap("onlookers").labels[1:] == ["A guest"]


def test_those_who_are_here_and_not_signed_up_are_named_before_the_start(world):
    world.console("tournament league")
    world.obey(h.Add("Absent"))
    signed_up(world, "Ada")
    newcomer(world, "Ben")
    teacher = AtTheDashboard(world)
    assert teacher.room.text[-1] == "Here, but not signed up: Ben."
    assert [tile.name for tile in teacher.room.tiles if "missing" in tile.filters] == ["Ben"]


def test_the_lock_is_in_sight_whoever_turned_it(world):
    teacher = AtTheDashboard(world)
    terminal = at_the_hosts_menu(world)
    world.console("lock")
    assert [switch.on for switch in teacher.look_again().room.switches] == [True, False]
    terminal.until(lambda: terminal.menu.text[0].startswith("Locked"), 2)
    teacher.tap("unlock").tap("close_list")
    assert [switch.on for switch in teacher.room.switches] == [False, True]


def test_games_that_are_switched_off_are_named(world):
    teacher = AtTheDashboard(world)
    teacher.session.welcome.variants.remove("casino")
    teacher.look_again()
    assert teacher.room.games_off == "Switched off: Casino."


def test_a_withdrawn_request_keeps_its_place_and_the_others_take_one_tap(world):
    ids = [Raw(world).identify(name).last(club.You).id for name in ("Ada", "Ben", "Cy")]
    teacher = AtTheDashboard(world)
    _, ben, cy = [Tablet(world).send(club.AskHost(id)) for id in ids]
    before = teacher.look_again().room.requests
    world.console("deny Ada")
    assert teacher.look_again().room.requests[1:] == before[1:]
    teacher.tap(before[1].agree.id)
    assert ben.last(club.LetIn).face.name == "Ben"
    teacher.tap(before[2].refuse.id)
    assert cy.errors == ["name_refused"]
    assert teacher.room.requests == ()


def test_a_latecomer_is_let_in_by_name_and_the_lock_stays_on(world):
    teacher = AtTheDashboard(world).tap("lock")
    Tablet(world).send(club.AskHost(name="Zed"))
    [request] = teacher.look_again().room.requests
    assert request.agree.detail.startswith("a newcomer")
    assert teacher.tap(request.agree.id).tile("Zed")
    assert teacher.room.switches[0].on


def test_the_room_stays_live_beneath_a_menu(world):
    teacher = AtTheDashboard(world).tap("standings")
    question = teacher.view.id
    newcomer(world, "Ada")
    assert teacher.look_again().tile("Ada")
    assert teacher.view.id == question


@pytest.mark.parametrize("command", ["ban", "remove", "forget", "pictures"])
def test_what_cannot_be_undone_names_the_pupil_and_ignores_a_double_click(world, command):
    newcomer(world, "Ada")
    teacher = AtTheDashboard(world)
    teacher.tap(teacher.tile("Ada").id).tap(command)
    assert "Ada" in teacher.menu.title
    teacher.send(intents.Pick(teacher.view.id, "yes", again=True))
    assert [item.id for item in teacher.menu.items] == ["no", "yes"]
    assert teacher.tap("yes").view.notice_is_good


def test_starting_afresh_says_whom_the_lock_will_keep_out(world):
    newcomer(world, "Ada").wire.cut()
    newcomer(world, "Ben")
    world.console("lock")
    assert AtTheDashboard(world).tap("reset").menu.text[-1] == "The lock will then keep out Ada."


def test_a_question_left_open_does_not_finish_the_next_round(world):
    world.console("tournament league 3")
    signed_up(world, "Ada", "Ben", "Cy", "Di")
    teacher = AtTheDashboard(world).tap("start")
    membership = teacher.session.club
    teacher.until(lambda: membership.tournament.stage == "playing" and not membership.tournament.seconds, 20)
    teacher.tap("finish")
    world.console("finish")
    teacher.until(lambda: membership.tournament.round == 2, 20)
    teacher.tap("yes")
    assert "round 1" in teacher.view.notice.lower()
    assert not teacher.view.notice_is_good


def test_a_question_left_open_does_not_call_off_the_next_tournament(world):
    world.console("tournament league")
    teacher = AtTheDashboard(world).pick("Change it", "Call it off")
    world.console("cancel")
    world.console("tournament knockout")
    teacher.tap("yes")
    assert world.obey(h.ShowStandings()).tournament.stage == "signing_up"


def test_a_tournaments_places_can_be_seen_after_the_next_sign_up_opens(world):
    world.console("tournament knockout")
    entrants(world, 3)
    teacher = AtTheDashboard(world)
    teacher.until(lambda: len(teacher.session.club.tournament.entrants) == 3).tap("start")
    teacher.until(lambda: teacher.room.steps[0].download)
    teacher.pick("Open another", "Knockout", "Family game")
    [places] = teacher.tap("past").pick("Knockout").menu.boards
    assert [row[0] for row in places.rows] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("locked", "closed", "others"),
    [(False, False, "Others"), (True, False, "Earlier players"), (False, True, "Only"), (True, True, "Only")],
)
def test_the_two_switches_agree_on_who_may_play(world, locked, closed, others):
    world.obey(h.Add("Ada"))
    world.obey(h.Lock(locked))
    world.obey(h.CloseList(closed))
    lock, class_only = AtTheDashboard(world).look_again().room.switches
    assert ("new names must ask" in lock.item.detail) == locked
    assert class_only.item.detail.startswith(others)


def test_progress_says_that_the_match_in_play_is_not_counted(world):
    answer(*at_sums(world, "Ada", "Ben"))
    teacher = at_the_hosts_menu(world).pick("Players", "Ada", "Progress")
    teacher.until(lambda: "not counted" in " ".join(teacher.view.top.text), 2)


def test_pasted_names_are_kept_until_they_are_added(world):
    settings = structs.replace(TOUCH, host_files="/files")
    teacher = Teacher(world, flow=add_three_times, settings=settings)
    teacher.until(lambda: teacher.view.top).act(intents.Submit, "Ada\nBen")
    teacher.until(lambda: teacher.view.top and not teacher.view.top.typed, 2)
    teacher.act(intents.Back).act(intents.Back)
    assert teacher.view.top.default == "Ada\nBen"
    teacher.act(intents.Submit, "Ada\nBen").pick("Add these")
    teacher.until(lambda: teacher.view.top and teacher.view.top.typed, 2)
    assert teacher.view.top.default == ""


def add_three_times(context):
    with (yield from connect(context, OwnServer(SERVER, []))):
        for _ in range(3):
            yield from add_names(context)


def test_a_latecomer_gets_an_animal_that_nobody_here_has(world):
    here = newcomer(world, "Ada").last(club.You).animal
    for number in range(len(ANIMALS) - 1):
        world.obey(h.Add(f"Pupil {number}"))
    assert newcomer(world, "Late").last(club.You).animal != here


def test_players_who_are_merged_have_one_place_in_a_past_tournament(world):
    world.console("tournament knockout")
    signed_up(world, "Ada", "Ben", "Cy")
    world.console("start")
    follower = Raw(world).send(club.Follow())
    for _ in range(2):
        world.run(20)
        world.console("finish")
    assert world.run(600, lambda: follower.last(club.Tournament).stage == "over")
    world.console("tournament league")
    world.obey(h.Give("Ada", "Ben"))
    [past] = world.obey(h.ShowPast()).tournaments
    assert sorted(each.name for each in past.entrants) == ["Ada", "Cy"]


def test_a_pupil_finds_their_progress_in_the_lobby(world):
    def lobby(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from Lobby(connection, "Ada").run()

    ada = Person(world, flow=lobby).pick("My progress")
    ada.until(lambda: ada.view.top.title == "Progress: Ada", 2)
