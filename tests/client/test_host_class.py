"""The class list and the requests to be let in, at the host's menu."""

from functools import partial

from person import SERVER, Teacher, at_the_hosts_menu
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.hosting import host
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol.pictures import SECRET_PICTURES, emoji_of
from world import Raw, Robot, World, bot_join, entrants

OWN = r.OwnServer(SERVER, ["10.0.0.9:7727"])


def at_the_page(world):
    flow = partial(host_page, server=OWN, urls=lambda: ["http://10.0.0.9:7728/"], download="/sheet.csv", may_stop=False)
    teacher = Teacher(world, flow=flow)
    return teacher.until(lambda: teacher.menu)


def hosting(world):
    return Teacher(world, flow=partial(host, name="Miss"), answers={r.StartServer: OWN})


def the_class(world):
    return {pupil.name: pupil for pupil in world.obey(h.ShowClass()).pupils}


def asking_to_be(world, name):
    """Make a player, and return another device that asks the host to be them."""
    player = Raw(world).identify(name).last(club.You).id
    return Raw(world, address="10.0.0.5").send(club.Device(world.random.randbytes(32)), club.AskHost(player))


def ids(teacher):
    return [item.id for item in teacher.menu.items]


def test_typed_names_are_shown_as_read_and_added_only_after_a_yes():
    teacher = at_the_page(world := World()).pick("Class list", "Add names")
    teacher.type("Ada, Mary Jo;Ben\nada,, ").type("Oops").type("")
    teacher.pick("Leave it out")  # the second Ada
    assert teacher.menu.text == ("1. Ada, 2. Mary Jo, 3. Ben, 4. Oops",)
    assert the_class(world) == {}
    teacher.pick("Change one", "Oops", "Leave it out", "Add these 3")
    teacher.until(lambda: teacher.menu and teacher.menu.title == "Class list")
    assert set(the_class(world)) == {"Ada", "Mary Jo", "Ben"}


def test_once_every_name_is_left_out_there_is_none_to_change():
    teacher = at_the_page(World()).pick("Class list", "Add names").type("Oops").type("")
    assert ids(teacher.pick("Change one", "Oops", "Leave it out")) == ["back"]


def test_a_list_that_is_given_twice_takes_one_answer():
    teacher = at_the_page(World()).pick("Class list", "Add names")
    teacher.type("Ada, Ben, Ada, Ben").type("").pick("Leave out every repeat")
    assert teacher.menu.text == ("1. Ada, 2. Ben",)


def test_a_terminal_reads_a_file_and_asks_what_is_unclear():
    world = World()
    Raw(world).identify("Ada")
    answers = {r.StartServer: OWN, r.ReadList: "Li\tAda\nOkri\tSam\nOkri\tSam\n"}
    teacher = Teacher(world, flow=partial(host, name="Miss"), answers=answers)
    teacher.pick("A tournament", "Knockout", "Family game", "Class list", "Read names").type("class.txt")
    teacher.pick("Surname, then", "Type another").type("Sammy")
    assert teacher.menu.text == ("1. Ada (known here, and keeps their record), 2. Sam, 3. Sammy",)
    teacher.pick("Add these 3").until(lambda: teacher.menu and teacher.menu.title == "Class list")
    assert set(the_class(world)) == {"Ada", "Sam", "Sammy"}


def test_a_pupil_is_shown_with_their_pictures_gets_new_ones_and_is_taken_off():
    teacher = at_the_page(world := World())
    world.obey(h.Add("Ada"))
    ada = the_class(world)["Ada"]
    first = SECRET_PICTURES[ada.pictures[0]]
    shown = teacher.pick("Class list").detail(f"Ada {emoji_of(ada.animal)}")
    assert shown.startswith(f"{first.emoji} {ada.pictures[0]} {first.word()}, ")
    teacher.pick("Ada", "Give new pictures", "Yes")
    assert the_class(world)["Ada"].pictures != ada.pictures
    teacher.pick("Ada", "Take off")
    assert the_class(world) == {}


def test_the_list_is_closed_and_opened():
    teacher = at_the_page(world := World())
    world.obey(h.Add("Ada"))
    teacher.pick("Class list", "Let only the class")
    assert world.obey(h.ShowClass()).closed
    teacher.pick("Let others")
    assert not world.obey(h.ShowClass()).closed


def test_a_request_appears_by_itself_moves_no_line_and_takes_one_tap():
    teacher = at_the_hosts_menu(world := World())
    before = ids(teacher)
    tablet = asking_to_be(world, "Ada")
    teacher.until(lambda: teacher.labels[1] == "Let Ada in", 5)
    assert ids(teacher)[2:] == before[2:]
    teacher.pick("Let Ada in")
    assert tablet.last(club.LetIn).face.name == "Ada"
    assert teacher.menu.cursor == 1


def test_a_request_is_turned_down():
    teacher = at_the_hosts_menu(world := World())
    tablet = asking_to_be(world, "Ada")
    teacher.pick("Players", "Ada asks", "No")
    assert tablet.errors == ["name_refused"]
    assert world.obey(h.Who()).requests == []


def test_the_next_request_does_not_slip_under_the_hosts_finger():
    teacher = at_the_hosts_menu(world := World())
    asking_to_be(world, "Ada")
    second = asking_to_be(world, "Ben")
    teacher.until(lambda: "Ben" in teacher.detail("Players"), 5)
    world.console("deny Ada")
    teacher.until(lambda: teacher.labels[1] == "Ada has stopped asking", 5)
    teacher.pick("Ada has stopped")
    assert second.got(club.LetIn) == []
    assert teacher.labels[1] == "Let Ben in"


def test_a_host_in_a_waiting_room_is_told_of_a_request():
    teacher = hosting(world := World())
    teacher.act(intents.Pick, teacher.menu.items[0].id)
    teacher.until(lambda: teacher.table and teacher.table.room, 5)
    asking_to_be(world, "Ada")
    teacher.until(lambda: "asks to be let in" in teacher.table.room.invitation[-1], 5)


def test_a_host_in_a_match_is_told_of_a_request():
    teacher = hosting(world := World())
    teacher.act(intents.Pick, teacher.menu.items[0].id)
    teacher.until(lambda: teacher.table and teacher.table.room, 5)
    Robot(world, bot_join(None, 0, others=True))
    teacher.until(lambda: len(teacher.session.table.seats) == 2, 5).do("ready")
    teacher.until(lambda: teacher.table.felt, 5)
    asking_to_be(world, "Ada")
    teacher.until(lambda: any("asks to be let in" in line for line in teacher.story), 5)


def test_someone_else_takes_the_hosting_terminal_and_the_server_stays_up():
    teacher = hosting(World()).pick("A tournament", "Knockout", "Family game")
    teacher.act(intents.Me).pick("Someone else")
    teacher.until(lambda: teacher.menu and teacher.menu.typed, 5).type("Sir")
    teacher.until(lambda: teacher.menu.title == "Lobby", 5)
    assert teacher.view.player.name == "Sir"
    assert teacher.asked(r.StopServer) == []
    assert teacher.pick("Host's menu").labels[0] == "Start the knockout"


def test_going_back_from_someone_else_leaves_the_host_hosting():
    teacher = hosting(World()).pick("A tournament", "Knockout", "Family game")
    teacher.act(intents.Me).pick("Someone else")
    teacher.until(lambda: teacher.menu and teacher.menu.typed, 5).act(intents.Back)
    teacher.until(lambda: teacher.view.ready, 5).act(intents.Back)
    teacher.until(lambda: teacher.menu and teacher.menu.title == "Lobby", 5)
    assert teacher.view.player.name == "Miss"
    assert teacher.asked(r.StopServer) == []


def test_the_end_of_a_tournament_moves_none_of_the_other_lines():
    teacher = at_the_hosts_menu(world := World())
    before = ids(teacher)[1:]
    world.console("tournament knockout")
    entrants(world, 3)
    teacher.until(lambda: len(teacher.session.club.tournament.entrants) == 3)
    assert ids(teacher)[1 : len(before) + 1] == before
    teacher.pick("Start").until(lambda: teacher.session.club.tournament.stage == "over")
    assert ids(teacher)[1 : len(before) + 1] == before


def test_a_sign_up_is_changed_and_called_off():
    teacher = at_the_page(World()).pick("Open a sign-up", "Knockout", "Family game")
    teacher.pick("Change it", "Change the game", "League").type("").pick("Family game")
    teacher.until(lambda: teacher.session.club.tournament.kind == "league", 5)
    teacher.pick("Change it", "Call it off", "Yes")
    teacher.until(lambda: teacher.session.club.tournament.stage == "none", 5)


def test_merging_first_names_both_records_and_their_matches():
    teacher = at_the_hosts_menu(world := World())
    world.console("tournament league 1")
    entrants(world, 4)
    teacher.until(lambda: len(teacher.session.club.tournament.entrants) == 4)
    teacher.pick("Start").until(lambda: teacher.session.club.tournament.stage == "over")
    Raw(world).identify("Ada")
    [text] = teacher.pick("Players", "Ada", "Merge", "Bot 1").menu.text
    assert text.startswith("Ada has played 0 matches. Bot 1 has played 1 match.")


def test_a_hold_is_shown_and_the_round_can_still_be_finished():
    teacher = at_the_page(world := World())
    world.console("tournament league")
    pupils = [Raw(world).identify(name).send(club.Enter(True)) for name in ("Ada", "Ben", "Cy", "Di")]
    teacher.pick("Start").until(lambda: "Still to finish" in " ".join(teacher.menu.text))
    for pupil in pupils[:3]:
        pupil.wire.cut()
    teacher.until(lambda: "nobody forfeits" in " ".join(teacher.menu.text), 10)
    assert ids(teacher)[0] == "finish"
