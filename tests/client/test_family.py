"""A family at its phones: changing device, handing one over, private tables and restarts."""

import pytest
from msgspec import structs
from test_browsers import BRIEF_GAME, arrive, at_a_private_table, dealt, in_the_lobby, on_the_results

from virtual_gateway import VirtualGateway
from war_client.presenter import intents
from world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def gateway(world, tmp_path):
    return VirtualGateway(world, tmp_path, BRIEF_GAME)


def tables(world):
    return list(world.hub.directory.tables.values())


def seats(world):
    return sorted([seat.name for seat in table.roster.seats] for table in tables(world))


def dealers(world):
    return [seat.name for table in tables(world) for seat in table.roster.seats if seat.host]


def lines(world):
    return [key for table in tables(world) for key in table.roster.line.keys]


def names(world):
    return sorted(player.name for player in world.hub.club.state.records.players.values())


def story(tab):
    return " ".join(map(str, tab.table.story))


def on_a_new_phone(gateway, name, **where):
    gateway.world.console(f"give {name}")
    tab = gateway.open(f"{name}'s new phone", "10.0.0.3", **where).type(name).pick("yes")
    return tab.until(lambda: tab.table)


def own_menu(tab, item):
    return tab.act(intents.Me).pick(item)


def test_the_newest_sign_in_takes_over_the_seat_and_the_dealing(world, gateway):
    old = arrive(gateway, "Ben")
    arrive(gateway, "Ann")
    on_a_new_phone(gateway, "Ben")
    world.run(30)
    assert seats(world) == [["Ben", "Ann"]]
    assert dealers(world) == ["Ben"]
    assert old.item_ids == ["here", "someone_else"]


def test_the_older_screen_takes_the_seat_back_only_when_asked(world, gateway):
    old = arrive(gateway, "Ben")
    new = on_a_new_phone(gateway, "Ben")
    old.reload()
    world.run(30)
    assert new.table.room
    old.pick("here").until(lambda: old.table)
    new.until(lambda: "here" in new.item_ids)
    assert seats(world) == [["Ben"]]


def test_a_phone_that_slept_does_not_take_the_seat_back(world, gateway):
    old = arrive(gateway, "Ben")
    old.sleep()
    world.run(3600)
    new = on_a_new_phone(gateway, "Ben")
    old.wake()
    old.until(lambda: "here" in old.item_ids)
    assert new.table.room
    assert seats(world) == [["Ben"]]


def test_a_second_phone_watches_a_match_that_its_player_is_in(world, gateway):
    _, ben = dealt(gateway)
    new = on_a_new_phone(gateway, "Ben")
    new.until(lambda: new.table.felt)
    assert "another device" in str(new.table.prompt)
    assert "flip" in ben.actions
    assert lines(world) == []


def test_a_second_phone_can_take_the_match_over_once_the_first_sleeps(world, gateway):
    _, ben = dealt(gateway)
    new = on_a_new_phone(gateway, "Ben")
    new.until(lambda: new.table.felt)
    ben.sleep()
    new.until(lambda: "take_seat" in new.actions)
    new.do("take_seat")
    new.until(lambda: "auto" in new.actions)
    assert seats(world) == [["Ada", "Ben"]]


def test_the_newest_sign_in_takes_over_the_place_in_line(world, gateway):
    dealt(gateway)
    old = gateway.open("Cat").type("Cat")
    old.until(lambda: old.table)
    gateway.open("Dan").type("Dan")
    world.run(2)
    before = lines(world)
    on_a_new_phone(gateway, "Cat")
    old.until(lambda: "here" in old.item_ids)
    assert len(before) == 2
    assert lines(world) == before


@pytest.mark.parametrize("in_line", [False, True])
def test_a_player_who_is_here_keeps_no_place_at_another_table(world, gateway, in_line):
    code = at_a_private_table(gateway, "Eve").table.room.code
    if in_line:
        dealt(gateway)
    else:
        arrive(gateway, "Ada")
    old = gateway.open("Cat").type("Cat")
    old.until(lambda: old.table).close()
    world.run(10)
    on_a_new_phone(gateway, "Cat", table_code=code)
    assert seats(world) == [["Ada", "Ben"] if in_line else ["Ada"], ["Eve", "Cat"]]
    assert lines(world) == []


def test_the_next_player_at_a_device_gets_the_seat_that_it_left(world, gateway):
    code = at_a_private_table(gateway, "Ben").table.room.code
    tablet = arrive(gateway, "Ann", table_code=code)
    own_menu(tablet, "someone_else").type("Eve").until(lambda: tablet.table)
    assert seats(world) == [["Ben", "Eve"]]


def test_handing_over_in_a_match_is_told_as_being_away(world, gateway):
    ada, ben = dealt(gateway)
    own_menu(ada, "someone_else").pick("switch")
    world.run(3)
    assert "Ada is away." in story(ben)
    assert "lost the connection" not in story(ben)


def test_a_private_table_asks_for_its_code_to_be_told(world, gateway):
    ben = arrive(gateway, "Ben")
    ann = at_a_private_table(gateway, "Ann")
    world.run(3)
    assert ann.table.room.code in str(ann.table.prompt)
    assert [action.id for action in ann.table.actions if "enter" in action.keys and action.id != "add_bot"] == []
    assert ben.table.elsewhere == "Ann is at a private table."


def test_a_code_matches_whatever_its_gaps_and_a_wrong_one_can_be_corrected(world, gateway):
    code = at_a_private_table(gateway, "Ann").table.room.code
    ben = in_the_lobby(arrive(gateway, "Ben")).pick("code").type("no such").pick("again")
    assert ben.menu.default == "no such"
    ben.type(f"{code[:3]} {code[3:]} ".lower()).until(lambda: ben.table)
    assert seats(world) == [["Ann", "Ben"]]


def test_a_stored_code_with_a_gap_matches_without_it(world, gateway):
    ann = in_the_lobby(arrive(gateway, "Ann")).pick("code").type("my den").pick("open")
    ann.until(lambda: ann.table and ann.table.room).close()
    world.run(2)
    gateway.crash()
    world.restart()
    gateway.start()
    assert arrive(gateway, "Ben", table_code="myden").table.room.code == "MY-DEN"


def waiting_as_a_numbered_cat(gateway):
    arrive(gateway, "Cat").close()
    tab = gateway.open("new phone").type("Cat").pick("yes").pick("meanwhile")
    return tab.until(lambda: tab.table)


def test_a_numbered_player_who_never_played_is_dropped_once_let_in(world, gateway):
    cat = waiting_as_a_numbered_cat(gateway)
    world.console("give Cat")
    cat.pick("ok")
    assert names(world) == ["Cat"]


def test_a_numbered_player_who_has_played_stays(world, gateway):
    ben = arrive(gateway, "Ben")
    cat = waiting_as_a_numbered_cat(gateway)
    world.run(10)
    ben.do("ready")
    on_the_results(ben, cat)
    world.console("give Cat")
    cat.pick("ok")
    assert names(world) == ["Ben", "Cat", "Cat (2)"]


def test_taking_a_known_name_asks_whether_it_is_you(world, gateway):
    cat = own_menu(waiting_as_a_numbered_cat(gateway), "name").type("Cat")
    assert cat.item_ids == ["yes", "no"]
    assert "Cat (3)" not in str(cat.menu)
    cat.pick("yes").until(lambda: "meanwhile" in cat.item_ids)
    world.console("give Cat")
    cat.until(lambda: cat.table)
    assert names(world) == ["Cat"]


def test_someone_who_comes_back_to_an_empty_table_is_put_in_line_with_the_others(world, gateway):
    dad = arrive(gateway, "Dad")
    dad.sleep()
    world.run(30)
    dealt(gateway)
    dad.wake()
    dad.until(lambda: dad.table.felt)
    assert len(lines(world)) == 1
    assert seats(world) == [["Ada", "Ben"]]
    assert "own_table" not in [action.id for action in dad.table.actions if action.main or "enter" in action.keys]


@pytest.mark.parametrize("server_too", [False, True])
def test_the_dealer_is_waited_for_after_a_restart(world, gateway, server_too):
    ann = arrive(gateway, "Ann")
    cat = arrive(gateway, "Cat")
    ann.sleep()
    gateway.crash()
    world.run(0.5)
    if server_too:
        world.restart()
    gateway.start()
    cat.until(lambda: cat.table and cat.table.room)
    world.run(3)
    ann.wake()
    world.run(10)
    assert dealers(world) == ["Ann"]


def test_a_new_name_is_told_with_the_animal(world, gateway):
    ann = arrive(gateway, "Ann")
    dan = own_menu(arrive(gateway, "Dan"), "name").type("Danny")
    ann.until(lambda: "is now called Danny." in story(ann))
    assert dan.view.player.animal in story(ann)


def test_the_animals_of_others_are_marked(world, gateway):
    ann = arrive(gateway, "Ann")
    dan = own_menu(arrive(gateway, "Dan"), "animal")
    assert [item.picture for item in dan.menu.items if item.detail] == [ann.view.player.animal]


@pytest.mark.parametrize("how", ["wake", "reopen"])
def test_coming_back_to_relieve_a_stand_in_is_not_told_as_going_away(world, tmp_path, how):
    gateway = VirtualGateway(world, tmp_path, structs.replace(BRIEF_GAME, rules="classic"))
    ada, ben = dealt(gateway)
    ada.sleep()
    ben.do("flip").until(lambda: "A stand-in is playing" in story(ben), 200)
    times_away = story(ben).count("Ada is away.")
    if how == "wake":
        ada.wake()
    else:
        ada.close()
        gateway.open(ada.cookie)
    ben.until(lambda: "Ada is back." in story(ben))
    assert story(ben).count("Ada is away.") == times_away


def test_a_watcher_who_moves_is_asked_before_their_second_player_resigns(world, gateway):
    ada, ben = dealt(gateway)
    own_menu(ben, "someone_else").pick("switch").type("Cat")
    ben.until(lambda: "own_table" in ben.actions).do("own_table")
    ben.until(lambda: "share" in ben.actions).do("share")
    ben.pick(next(item.id for item in ben.menu.items if item.label == "Ben"))
    ben.until(lambda: "join_others" in ben.actions).do("join_others")
    ada.until(lambda: ada.table.felt.seats[1].status.kind in ("online", "thinking"))
    ben.until(lambda: "own_table" in ben.actions).do("own_table")
    assert ben.item_ids == ["stay", "resign"]
    assert not ada.table.felt.seats[1].out
