"""A browser's life at the gateway, on the virtual clock."""

import shutil
import sqlite3
from hashlib import sha256
from pathlib import Path

import pytest
from msgspec import structs

from virtual_gateway import ANY_GAME, VirtualGateway
from war_client.presenter import intents
from war_client.presenter.place import Place
from war_client.session.ticket import Ticket
from war_client.web import limits
from war_client.web.browsers import Browser, browser_id
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.wire import encode
from world import Wire, World

DATA = Path(__file__).parents[1] / "data"
BRIEF_GAME = structs.replace(ANY_GAME, rules="quick max-rounds=5")
HOME, ELSEWHERE = "10.0.0.2", "10.0.0.66"


@pytest.fixture
def world():
    return World()


@pytest.fixture
def gateway(world, tmp_path):
    return VirtualGateway(world, tmp_path, BRIEF_GAME)


def arrive(gateway, name, **where):
    """A new player, whose cookie is their name, in the waiting room."""
    tab = gateway.open(name, **where).type(name)
    return tab.until(lambda: tab.table and tab.table.room)


def dealt(gateway):
    ada = arrive(gateway, "Ada")
    ben = arrive(gateway, "Ben")
    ada.do("ready")
    ada.until(lambda: ada.table.felt)
    ben.until(lambda: ben.table.felt)
    return ada, ben


def on_the_results(*tabs):
    for tab in tabs:
        tab.do("auto")
    for tab in tabs:
        see_results(tab)


def see_results(tab):
    tab.until(lambda: tab.table and (tab.table.results or "results" in tab.actions), 300)
    return tab if tab.table.results else tab.do("results")


def in_the_lobby(tab):
    return tab.do("leave").until(lambda: "company" in tab.item_ids)


def at_a_private_table(gateway, name):
    tab = in_the_lobby(arrive(gateway, name)).pick("open")
    tab.pick(tab.item_ids[0]).pick("private").pick("go")
    return tab.until(lambda: tab.table and tab.table.room)


def seated(tab):
    room = tab.table.room if tab.table else None
    return [chair.name for chair in room.chairs if chair.taken] if room else []


def player(tab):
    return tab.view.player.name if tab.view.player else ""


def is_asked_its_name(tab):
    return bool(tab.menu and tab.menu.title == "Welcome to War")


def someone_else(tab):
    tab.act(intents.Me).pick("someone_else")
    return tab.pick("switch") if "switch" in tab.item_ids else tab


def tap_name(tab, name):
    tab.until(lambda: tab.view.top and tab.view.top.title == "Who is playing?")
    return tab.act(intents.Pick, next(item.id for item in tab.view.top.items if item.label == name))


def replays_of(tab):
    in_the_lobby(tab).pick("replays")
    return [item for item in tab.menu.items if item.label[:4].isdigit()] if tab.menu else []


def here(world):
    return [person.name for person in world.obey(h.Who()).people if person.here]


@pytest.fixture(params=["gateway", "server", "both, the gateway first", "both, stopped"])
def restart(request, gateway, world):
    """A function that restarts something, and gives the pages time to come back."""

    def restart():
        world.run(1)
        if request.param == "gateway":
            gateway.restart()
        elif request.param == "server":
            world.restart()
        elif request.param == "both, stopped":
            gateway.stop()
            world.stop()
            world.start()
            gateway.start()
        else:
            world.crash()
            gateway.restart()
            world.run(10)
            world.start()
        world.run(8)

    return restart


@pytest.fixture
def sent(monkeypatch, world):
    """Every frame that any client sends to this world's server. An earlier test's may send one as it is collected."""
    frames = []
    send = Wire.send

    def note_and_send(wire, data):
        if wire.world is world:
            frames.append(data)
        send(wire, data)

    monkeypatch.setattr(Wire, "send", note_and_send)
    return frames


def test_one_seed_gives_the_same_views(tmp_path):
    def views(folder):
        gateway = VirtualGateway(World(7), folder)
        ada, ben = dealt(gateway)
        seen = []
        ada.on_view = seen.append
        gateway.restart()
        gateway.world.restart()
        ada.do("auto")
        ben.do("auto")
        gateway.world.run(20)
        return seen

    first = views(tmp_path / "first")
    assert len(first) > 10
    assert views(tmp_path / "second") == first


def test_sockets_that_give_no_name_hold_nothing(gateway, world, tmp_path):
    for number in range(20):
        gateway.open(f"pest {number}").close()
        world.run(number / 100)
    world.run(1)
    assert gateway.visitors == []
    assert list(world.wires) == []
    assert list(tmp_path.glob("browsers/*/browser")) == []


# A page that stayed open


def test_friends_come_back_to_their_private_table(gateway, restart):
    ada = at_a_private_table(gateway, "Ada")
    code = ada.table.room.code
    ben = arrive(gateway, "Ben", table_code=code)
    restart()
    assert seated(ada) == seated(ben) == ["Ada", "Ben"]
    assert ben.table.room.code == code


def test_results_come_back_and_their_replay_is_saved_once(gateway, restart, tmp_path):
    ada, ben = dealt(gateway)
    on_the_results(ada, ben)
    placings = [(each.name, each.place) for each in ada.table.results.placings]
    restart()
    assert [(each.name, each.place) for each in ada.table.results.placings] == placings
    assert len(list(tmp_path.glob("browsers/*/replays/*.war"))) == 2


def test_someone_in_line_is_still_in_line(gateway, restart):
    ada, ben = dealt(gateway)
    cy = gateway.open("Cy").type("Cy")
    cy.until(lambda: cy.table and cy.table.felt)
    restart()
    on_the_results(ada, ben)
    ada.do("rematch")
    ben.do("rematch")
    cy.until(lambda: cy.table.felt and [seat.name for seat in cy.table.felt.seats if seat.you] == ["Cy"])


def test_a_watcher_is_still_only_watching(gateway, world, restart):
    dealt(gateway)
    cy = in_the_lobby(gateway.open("Cy").type("Cy")).pick("tables")
    cy.pick(world.tables[0].setup.id).until(lambda: cy.table and cy.table.felt)
    offered = cy.actions
    restart()
    assert cy.table.felt
    assert cy.actions == offered


def test_the_lobby_comes_back(gateway, restart):
    ada = in_the_lobby(arrive(gateway, "Ada"))
    restart()
    assert "company" in ada.item_ids


def test_one_entrant_comes_back_to_the_tournaments_screen_and_another_to_the_lobby(gateway, world, restart):
    world.console("tournament league")
    ada = gateway.open("Ada").type("Ada").pick("sign_up")
    ben = gateway.open("Ben").type("Ben").pick("sign_up").pick("lobby")
    restart()
    assert "withdraw" in ada.item_ids
    assert "company" in ben.item_ids


def test_the_second_player_of_a_tablet_is_asked_nothing(gateway, restart):
    tablet = someone_else(arrive(gateway, "Ada")).type("Ben")
    tablet.until(lambda: seated(tablet) == ["Ben"])
    tablet.reload()
    restart()
    assert player(tablet) == "Ben"
    assert seated(tablet) == ["Ben"]


def test_two_who_share_a_screen_are_both_still_themselves_at_their_next_table(gateway, world, restart):
    tablet = arrive(gateway, "Ada").do("share").type("Ben")
    tablet.until(lambda: seated(tablet) == ["Ada", "Ben"])
    ids = [person.id for person in world.obey(h.Who()).people]
    restart()
    cy = in_the_lobby(arrive(gateway, "Cy")).pick("open")
    cy.pick(cy.item_ids[0]).pick("go")
    tablet.until(lambda: "Cy is at another table." in tablet.table.elsewhere, 5).do("join_others")
    cy.until(lambda: len(seated(cy)) == 3, 5)
    assert [person.id for person in world.obey(h.Who()).people if person.name != "Cy"] == ids


def test_the_first_of_two_at_a_screen_stays_when_the_second_moves_to_their_own_phone(gateway, world):
    tablet = arrive(gateway, "Ada").do("share").type("Ben")
    tablet.until(lambda: seated(tablet) == ["Ada", "Ben"])
    world.console("give Ben")
    phone = gateway.open("Ben").type("Ben").pick("yes")
    phone.until(lambda: seated(phone) == ["Ada", "Ben"], 5)
    assert seated(tablet) == ["Ada", "Ben"]


def test_the_first_of_two_at_a_screen_stays_when_the_host_removes_the_second(gateway, world):
    tablet = arrive(gateway, "Ada").do("share").type("Ben")
    tablet.until(lambda: seated(tablet) == ["Ada", "Ben"])
    world.console("remove Ben")
    tablet.until(lambda: seated(tablet) == ["Ada"], 5)
    assert "Ben no longer plays at this screen." in [line.text for line in tablet.table.story]


def test_a_second_player_who_has_left_the_screen_is_not_here(gateway, world):
    def here():
        world.run(3)
        return [person.name for person in world.obey(h.Who()).people if person.here]

    tablet = arrive(gateway, "Ada").do("share").type("Ben")
    tablet.until(lambda: seated(tablet) == ["Ada", "Ben"]).do("share")
    assert here() == ["Ada"]
    assert tablet.table.elsewhere == ""
    tablet.sleep()
    world.run(20)
    tablet.wake()
    assert here() == ["Ada"]
    world.restart()
    assert here() == ["Ada"]


def test_a_question_of_who_is_playing_is_not_skipped_by_a_restart(gateway, restart):
    tablet = someone_else(arrive(gateway, "Ada"))
    restart()
    assert player(tablet) == ""


# A page opened afresh


@pytest.mark.parametrize("gateway_restarts", [False, True])
def test_a_fresh_page_goes_to_its_unfinished_match(gateway, gateway_restarts):
    ada, _ = dealt(gateway)
    ada.close()
    if gateway_restarts:
        gateway.restart()
    ada = gateway.open("Ada")
    ada.until(lambda: "flip" in ada.actions)


def test_next_day_everyone_goes_to_one_table(gateway, world):
    ada, ben = dealt(gateway)
    on_the_results(ada, ben)
    cy = at_a_private_table(gateway, "Cy")
    gateway.stop()
    for tab in (ada, ben, cy):
        tab.close()
    world.restart()
    world.run(120)
    gateway.start()
    di = arrive(gateway, "Di")
    gateway.open("Ada")
    gateway.open("Cy", ELSEWHERE)
    di.until(lambda: {"Ada", "Cy", "Di"} <= set(seated(di)), 5)


def test_a_fresh_page_leaves_no_second_seat_behind(gateway, world):
    ada = arrive(gateway, "Ada")
    arrive(gateway, "Ben").close()
    gateway.open("Ben")
    world.run(3)
    assert seated(ada) == ["Ada", "Ben"]


def test_a_match_that_ended_unseen_leaves_a_replay_and_is_not_gone_back_to(tmp_path):
    gateway = VirtualGateway(World(grace=1), tmp_path, BRIEF_GAME)
    ada, ben = dealt(gateway)
    ben.close()
    on_the_results(ada)
    in_the_lobby(ada)
    ben = gateway.open("Ben")
    ben.until(lambda: seated(ben) == ["Ben"])
    assert len(replays_of(ben)) == 1


def test_a_second_tab_joins_the_first(gateway):
    in_the_lobby(arrive(gateway, "Ada"))
    second = gateway.open("Ada")
    second.until(lambda: "company" in second.item_ids, 1)


def test_a_link_leads_to_its_table_though_another_tab_is_open(gateway):
    ada = at_a_private_table(gateway, "Ada")
    code = ada.table.room.code
    assert f"http://gateway/?table={code}" in ada.table.room.invitation
    first = arrive(gateway, "Ben")
    gateway.open("Ben", table_code=code.lower())
    first.until(lambda: seated(first) == ["Ada", "Ben"])


@pytest.mark.parametrize("code", ["GONE", "x" * 500, " "])
def test_a_link_to_no_table_gets_a_sentence(gateway, world, code):
    ada = gateway.open("Ada", table_code=code).type("Ada")
    ada.until(lambda: "company" in ada.item_ids)
    assert "table" in ada.view.notice
    assert world.tables == []


# Several players at one browser


def test_each_player_has_their_own_seat_and_replays(gateway):
    tablet, ben = dealt(gateway)
    someone_else(tablet).type("Hana")
    assert player(tablet) == "Hana"
    assert not any(seat.you for seat in tablet.table.felt.seats)
    tap_name(someone_else(tablet), "Ada").until(lambda: "flip" in tablet.actions)
    on_the_results(tablet, ben)
    assert len(replays_of(tablet)) == 1
    tablet.close()
    tablet = tap_name(gateway.open("Ada"), "Hana")
    assert replays_of(tablet) == []


def test_only_the_latest_players_seats_are_kept():
    kept = Browser()
    for number in [*range(20), 19]:
        kept.hold(Ticket("server", bytes([number]), player=str(number)))
    assert [number for number in range(20) if kept.tickets_of(str(number))] == list(range(20 - limits.PLAYERS, 20))


def test_an_unnamed_ticket_is_the_first_players():
    kept = Browser(ticket=Ticket("server", b"old"), place=Place(player="hana"), own_player="ben")
    kept.hold(Ticket("server", b"new", player="hana"))
    assert [ticket.token for ticket in kept.tickets_of("ben")] == [b"old"]
    assert [ticket.token for ticket in kept.tickets_of("hana")] == [b"new"]


def test_a_browser_of_the_last_release_keeps_its_player_seat_and_replays(tmp_path):
    db = sqlite3.connect(":memory:")
    db.executescript((DATA / "store-3.sql").read_text())
    folder = tmp_path / "browsers" / browser_id("cookie")
    (folder / "replays").mkdir(parents=True)
    shutil.copyfile(DATA / "browser-key-1", folder.parent / "key")
    shutil.copyfile(DATA / "browser-1", folder / "browser")
    shutil.copyfile(DATA / "replay-1.war", folder / "replays" / "2026-01-01-000000-12345678-1.war")
    gateway = VirtualGateway(World(db=db), tmp_path, server_key=sha256(b"key").digest())
    ben = gateway.open("cookie", gateway.process.visitors.shared.store.read(folder.name).address)
    ben.until(lambda: ben.table and ben.table.felt)
    assert [seat.name for seat in ben.table.felt.seats if seat.you] == ["Ben"]
    gateway.world.console("cancel")
    ben.pick("lobby").pick("replays")
    assert ben.menu.items[0].label.startswith("2026-01-01")


# Presence


def test_a_page_asleep_in_the_lobby_is_away_also_after_a_restart_of_the_server(gateway, world):
    ada = in_the_lobby(arrive(gateway, "Ada"))
    ada.sleep()
    world.run(10)
    assert here(world) == []
    world.restart()
    world.run(5)
    assert here(world) == []
    ada.wake()
    world.run(1)
    assert here(world) == ["Ada"]


@pytest.mark.parametrize("seconds_after_the_start", [1, 15], ids=["between matches", "in a match"])
@pytest.mark.parametrize("ending", ["forgotten", "stopped"])
def test_ending_a_visitor_gives_up_nothing(gateway, world, sent, ending, seconds_after_the_start):
    world.console("tournament league")
    tabs = [gateway.open(name).type(name).pick("sign_up") for name in ("Ada", "Ben", "Cy")]
    world.console("start")
    world.run(seconds_after_the_start)
    sent.clear()
    if ending == "stopped":
        gateway.stop()
    else:
        for tab in tabs:
            tab.close()
        assert world.run(limits.FORGOTTEN_AFTER + 5, lambda: not gateway.visitors)
    world.run(1)
    assert encode(m.Leave()) not in sent
    assert encode(m.Resign()) not in sent
    assert [entrant.out for entrant in world.obey(h.ShowStandings()).tournament.entrants] == [False] * 3


# A cookie from a new address


def test_a_phone_that_has_changed_address_is_itself(gateway, world):
    arrive(gateway, "Ada").close()
    world.run(limits.ADDRESS_HELD_FOR + 1)
    moved = gateway.open("Ada", ELSEWHERE)
    moved.until(lambda: player(moved) == "Ada" and seated(moved))
    assert [person.address for person in world.obey(h.Who()).people] == [ELSEWHERE]


@pytest.mark.parametrize("gateway_restarts", [False, True])
def test_a_cookie_cannot_displace_a_page_that_is_reloading(gateway, world, gateway_restarts):
    ada = arrive(gateway, "Ada")
    world.run(300)
    ada.close()
    if gateway_restarts:
        gateway.restart()
    other = gateway.open("Ada", ELSEWHERE, afresh=False)
    other.until(lambda: is_asked_its_name(other))
    ada = gateway.open("Ada", HOME, afresh=False)
    ada.until(lambda: seated(ada) == ["Ada"])


@pytest.mark.parametrize("gateway_restarts", [False, True])
@pytest.mark.parametrize("busy_with", ["match", "tournament"])
def test_a_cookie_cannot_take_a_sleeping_player_who_is_busy(tmp_path, busy_with, gateway_restarts):
    world = World(grace=600, turn_time=600)
    gateway = VirtualGateway(world, tmp_path)
    if busy_with == "match":
        ada, _ = dealt(gateway)
    else:
        world.console("tournament league")
        ada = gateway.open("Ada").type("Ada").pick("sign_up")
    ada.sleep()
    world.run(100)
    if gateway_restarts:
        gateway.restart()
    other = gateway.open("Ada", ELSEWHERE)
    other.until(lambda: is_asked_its_name(other))
    assert "Ada" not in here(world)
    ada.wake()
    ada.until(lambda: "flip" in ada.actions or "withdraw" in ada.item_ids)


def test_a_new_address_is_honoured_once_the_match_has_ended_unheard(tmp_path):
    gateway = VirtualGateway(World(grace=1), tmp_path, BRIEF_GAME)
    ada, ben = dealt(gateway)
    ben.close()
    on_the_results(ada)
    gateway.world.run(limits.ADDRESS_HELD_FOR)
    moved = gateway.open("Ben", ELSEWHERE)
    moved.until(lambda: player(moved) == "Ben")


def test_a_tab_that_waits_to_be_let_in_starts_no_visitor_once_the_gateway_has_stopped(gateway, world):
    _, ben = dealt(gateway)
    ben.close()
    world.run(limits.ADDRESS_HELD_FOR + 1)
    gateway.open("Ben", ELSEWHERE)  # it waits while the server is asked about Ben's match
    visitors = gateway.process.visitors
    gateway.stop()
    world.run(limits.CHECK_TIME + 1)
    assert visitors.running == {}


def test_a_page_is_told_that_war_has_stopped_only_when_the_gateway_stops(gateway, world):
    ada = arrive(gateway, "Ada")
    [visitor] = gateway.visitors
    gateway.open("Ada", table_code="DEN")  # following a link replaces the visitor
    world.run(2)
    assert visitor.is_stopped
    assert ada.stop_notices == []
    gateway.stop()
    world.run(1)
    [notice] = ada.stop_notices
    assert notice.startswith("The host has stopped War.")


def test_a_page_that_signed_in_as_another_device_stays_so_through_a_reload(gateway, world):
    arrive(gateway, "Ada").close()
    other = gateway.open("Ada", ELSEWHERE).type("Ben")
    world.run(2 * limits.ADDRESS_HELD_FOR)
    gateway.restart()
    world.run(5)
    assert player(other) == "Ben"


# A full disk


def test_a_failed_save_is_a_warning_and_play_goes_on(gateway, world, sent):
    world.run()
    gateway.break_disk()
    ada, ben = dealt(gateway)
    on_the_results(ada, ben)
    assert any("cannot save" in line.text for line in ada.table.story)
    assert encode(m.Leave()) not in sent


def test_a_restart_with_a_full_disk_resigns_nobody(gateway, world, sent):
    world.console("tournament league 3 quick max-rounds=3")
    tabs = [gateway.open(name).type(name).pick("sign_up") for name in ("Ada", "Ben", "Cy", "Di")]
    world.console("start")
    for tab in tabs:
        tab.until(lambda tab=tab: "flip" in tab.actions)
    gateway.break_disk()
    on_the_results(*tabs)
    for tab in tabs:
        tab.until(lambda tab=tab: "flip" in tab.actions and not tab.table.results)
    gateway.restart()
    world.run(3)
    for tab in tabs:
        tab.until(lambda tab=tab: "flip" in tab.actions and not tab.table.results, 20)
    on_the_results(*tabs)
    assert encode(m.Resign()) not in sent


def test_a_seat_is_saved_once_the_disk_has_room_again(gateway, world):
    world.run()
    gateway.break_disk()
    ada, _ = dealt(gateway)
    gateway.break_disk(False)
    world.run(7)
    gateway.restart()
    ada.until(lambda: "flip" in ada.actions)


@pytest.mark.parametrize("milliseconds", range(8))
def test_a_replay_is_saved_once_if_the_gateway_is_killed_as_the_match_ends(gateway, world, tmp_path, milliseconds):
    ada, ben = dealt(gateway)
    ada.do("auto")
    ben.do("auto")
    assert world.run(300, lambda: not world.tables[0].unfinished)
    world.run(milliseconds / 1000)
    gateway.restart()
    world.run(5)
    assert len(list(tmp_path.glob("browsers/*/replays/*.war"))) == 2


def ended_while_ben_was_gone(gateway):
    ada, ben = dealt(gateway)
    ben.close()
    on_the_results(ada)
    return ada


def test_a_page_that_is_opened_again_shows_the_result_that_the_others_are_looking_at(gateway):
    ada = ended_while_ben_was_gone(gateway)
    ben = gateway.open("Ben")
    ben.until(lambda: ben.table and ben.table.results, 5)
    assert [each.name for each in ben.table.results.placings] == [each.name for each in ada.table.results.placings]
    ben.do("rematch")
    ada.do("rematch").until(lambda: ada.table.felt and ben.table.felt, 5)


def test_nobody_is_led_to_a_missed_result_at_a_table_that_everyone_has_left(gateway):
    ended_while_ben_was_gone(gateway).close()
    gateway.world.run(30)
    ben = gateway.open("Ben")
    ben.until(lambda: ben.table and ben.table.room, 5)
    assert ben.table.results is None
