"""A teacher at the host's menu, with a real hub on the virtual clock."""

from functools import partial

import pytest

from person import SERVER, Teacher, at_the_hosts_menu
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.host_people import PAGE
from war_client.presenter.flows.hosting import host
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.host_words import SaveSheet
from world import Raw, World, entrants

OWN = r.OwnServer(SERVER, ["10.0.0.9:7727"])


def hosting_a_tournament(world):
    return Teacher(world, flow=partial(host, name="Miss"), answers={r.StartServer: OWN}).pick("A tournament")


def pupil(world, name, enter=False):
    raw = Raw(world).send(club.Identify(name.encode().ljust(32), name))
    return raw.send(club.Enter(True)) if enter else raw


def last_order(teacher):
    return [order.command for order in teacher.asked(r.Order) if order.command != h.Who()][-1]


def start_and_wait_out_the_break(teacher):
    teacher.pick("Start").until(lambda: teacher.session.club.tournament.seconds)
    teacher.until(lambda: "Still to finish" in " ".join(teacher.menu.text))


def test_the_first_line_leads_through_a_whole_league():
    teacher = at_the_hosts_menu(world := World())
    assert teacher.labels[0] == "Open a sign-up"
    assert "from 1 to 50" in teacher.pick("Open a sign-up", "League").type("51").menu.text[0]
    teacher.type("2").pick("Family game").until(lambda: teacher.labels[0] == "Start the league")
    assert "3" in teacher.pick("Start").view.notice
    entrants(world, 5)
    teacher.until(lambda: teacher.detail("Start the league") == "with these 5")
    assert len(teacher.menu.boards[0].rows) == 5
    teacher.pick("Start").until(lambda: teacher.labels[0] == "Export the results")
    assert teacher.session.club.tournament.rounds == 2
    assert [board.caption for board in teacher.pick("Standings").menu.boards] == ["Today", "All time"]
    teacher.pick("Back", "Put it away", "Yes").until(lambda: teacher.labels[0] == "Open a sign-up")
    assert teacher.pick("Past tournaments").menu.items[0].id == "past 0"
    [places] = teacher.pick("League").menu.boards
    assert len(places.rows) == 5


def test_a_round_is_finished_and_a_knockout_called_off_only_after_a_yes():
    teacher = hosting_a_tournament(world := World()).pick("Knockout", "House rules", "Cards face down", "1", "Play")
    assert (world.tables, teacher.menu.title) == ([], "Host's menu")
    pupils = [pupil(world, name, enter=True) for name in ("Ada", "Ben", "Cy")]
    start_and_wait_out_the_break(teacher)
    assert "face-down=1" in teacher.session.club.tournament.rules
    for each in pupils[:2]:
        each.wire.cut()
    teacher.until(lambda: teacher.menu.text[-1].startswith("Not here: "), 5)
    teacher.pick("Finish the round", "No").pick("Call it off", "No")
    assert isinstance(last_order(teacher), h.Start)
    teacher.pick("Call it off", "Yes").until(lambda: teacher.labels[0] == "Open a sign-up", 5)
    teacher.pick("Open a sign-up", "League").type("").pick("Family game")
    pupils += [pupil(world, name, enter=True) for name in ("Di", "Ed", "Flo")]
    start_and_wait_out_the_break(teacher)
    teacher.pick("Finish the round", "Yes").until(lambda: teacher.session.club.tournament.round == 2, 5)


def test_hosting_again_carries_on_with_the_tournament_that_there_is():
    world = World()
    world.console("tournament knockout")
    teacher = hosting_a_tournament(world)
    teacher.until(lambda: teacher.labels[0] == "Start the knockout", 5)


def test_the_hosting_client_saves_the_export_and_is_asked_about_entrants_between_rounds():
    teacher = hosting_a_tournament(world := World()).pick("League").type("").pick("Family game")
    for number in range(9):
        pupil(world, f"P{number}", enter=True)
    teacher.pick("Start", "Standings", "Export").type('"my class.csv"')
    assert last_order(teacher) == SaveSheet("my class.csv")
    assert teacher.view.notice.endswith("players. The file is my class.csv")
    teacher.act(intents.Quit).until(lambda: teacher.menu)
    assert (world.tables, teacher.menu.title) == ([], "Others are still playing")
    assert teacher.menu.text[0].startswith("Still here: ") and teacher.menu.text[0].endswith(" more.")


@pytest.mark.parametrize(
    ("picks", "left"),
    [
        (["Ada", "Remove", "No"], {"Ada": "lobby", "Ben": "lobby"}),
        (["Ada", "Ban", "No"], {"Ada": "lobby", "Ben": "lobby"}),
        (["Ada", "Remove", "Yes"], {"Ada": "absent", "Ben": "lobby"}),
        (["Ada", "Ban", "Yes"], {"Ada": "banned", "Ben": "lobby"}),
        (["Ada", "Ban", "Yes", "Ada", "Unban"], {"Ada": "absent", "Ben": "lobby"}),
        (["Ada", "Forget", "No"], {"Ada": "lobby", "Ben": "lobby"}),
        (["Ada", "Forget", "Yes"], {"Ben": "lobby"}),
        (["Ada", "Remove", "Yes", "Ada", "Merge", "Ben", "Yes"], {"Ada": "lobby"}),
        (["Ada", "Remove", "Yes", "Start afresh", "No"], {"Ada": "absent", "Ben": "lobby"}),
        (["Ada", "Remove", "Yes", "Start afresh", "Yes"], {"Ben": "lobby"}),
    ],
)
def test_what_may_be_done_about_a_player(picks, left):
    teacher = at_the_hosts_menu(world := World())
    pupil(world, "Ada"), pupil(world, "Ben")
    teacher.pick("Players", *picks)
    assert {person.name: person.doing for person in world.obey(h.Who()).people} == left


def test_a_name_is_freed_for_the_next_device_and_the_door_is_locked():
    teacher = at_the_hosts_menu(world := World())
    pupil(world, "Ada").wire.cut()
    teacher.pick("Players", "Ada", "Let in on another")
    assert Raw(world).identify("Ada").last(club.You).name == "Ada"
    assert teacher.pick("Lock the server") and pupil(world, "Ben").errors == ["locked"]
    assert teacher.pick("Unlock the server") and pupil(world, "Ben").errors == []


def test_of_two_guests_with_one_name_only_the_one_picked_is_renamed():
    teacher = at_the_hosts_menu(world := World())
    for code in ("den", "attic"):
        Raw(world).send(m.Join("Rude", bytes(32), code=code))
    assert teacher.pick("Players").detail("Rude") == "at a table, a guest"
    assert teacher.pick("Rude", "Rename").type("Polite").labels[-2:] == ["Polite", "Rude"]


def test_a_name_is_found_among_256():
    teacher = at_the_hosts_menu(world := World(max_per_address=1000))
    for number in range(256):
        Raw(world, address=f"10.0.1.{number}").send(club.Identify(bytes([number]) * 32, f"Pupil {number:03}"))
    assert teacher.pick("Players").menu.text == ("256 here, 0 not here, 0 banned.",)
    assert teacher.labels[-2].startswith(f"Pupil {PAGE - 1:03}")
    assert teacher.labels[-1] == "More names"
    assert teacher.pick("More names", f"Pupil {PAGE:03}").menu.title == f"Pupil {PAGE:03}"
    teacher.act(intents.Back).pick("Find a name").type("L 255")
    assert teacher.labels[0].startswith("Pupil 255")
    assert teacher.labels[1:] == ["Find another"]
    assert teacher.pick("Pupil", "Ban", "Yes").menu.text == ("255 here, 0 not here, 1 banned.",)


def test_a_host_cannot_shut_themselves_out():
    teacher = hosting_a_tournament(World()).pick("Knockout", "Family game", "Players", "Lock the server", "Miss")
    assert teacher.labels == ["Progress", "Rename"]
    for _ in range(2):
        teacher.act(intents.Back).until(lambda: teacher.menu)
    assert teacher.pick("Go to the lobby").menu.title == "Lobby"


def test_a_host_who_has_signed_up_is_called_from_the_menu_to_the_table():
    teacher = hosting_a_tournament(world := World()).pick("League").type("").pick("Family game")
    teacher.session.club.enter(True)
    entrants(world, 3)
    teacher.until(lambda: len(teacher.session.club.tournament.entrants) == 4).pick("Start")
    teacher.until(lambda: teacher.table and teacher.table.felt, 20)
    assert teacher.session.table.tournament
