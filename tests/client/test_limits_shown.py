"""A class behind one address meets no limit, and the host's menu shows any that is met."""

from devices import newcomer
from person import Person, at_the_hosts_menu
from virtual_gateway import VirtualGateway
from war_client.presenter import intents
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_server import settings
from war_server.club import register
from war_server.hub import archive
from world import Raw, World


def test_a_class_behind_one_router_and_a_distant_gateway_signs_in_and_plays_at_once(tmp_path):
    world = World()
    gateway = VirtualGateway(world, tmp_path, address="10.0.0.50")
    world.console("tournament league 1 quick max-rounds=5")
    tabs = [gateway.open(f"Pupil {n}", address="192.168.1.1") for n in range(35)]

    def all_at_once(is_ready, intent):
        assert world.run(60, lambda: all(tab.is_live and is_ready(tab) for tab in tabs))
        world.run(1)
        for tab in tabs:
            tab.send(intent(tab))

    all_at_once(lambda tab: tab.view.ready, lambda tab: intents.Submit(tab.view.id, tab.cookie))
    all_at_once(lambda tab: "sign_up" in tab.item_ids, lambda tab: intents.Pick(tab.view.id, "sign_up"))
    world.run(1)
    assert "35 players" in world.console("start")
    for _ in range(600):  # everyone drums on their pile, ten times a second
        for tab in tabs:
            if "flip" in tab.actions:
                tab.send(intents.Do(tab.view.id, "flip"))
        world.run(0.1)
    gateway.restart()
    assert world.run(20, lambda: all(tab.is_live for tab in tabs))
    assert world.obey(h.ShowStandings()).tournament.stage == "over"
    assert world.obey(h.Who()).limits == []
    assert gateway.limits_met == []


def test_the_menu_tells_of_a_limit_and_moves_no_item():
    world = World()
    teacher = at_the_hosts_menu(world)
    before = list(teacher.labels)
    newcomer(world, "Ada").join().send(*[m.Say("Wow!")] * 4)
    teacher.until(lambda: len(teacher.labels) > len(before), 5)
    assert list(teacher.labels)[:-1] == before
    assert "Ada" in teacher.menu.items[-1].detail
    teacher.pick("Someone met a limit")
    teacher.until(lambda: "chat more slowly" in " ".join(teacher.menu.text), 5)


def test_the_host_clears_a_full_store_from_the_menu_after_seeing_whose_the_tables_are(monkeypatch):
    monkeypatch.setattr(archive, "MAX_STORED", 1)
    world = World()
    Raw(world, address="10.0.0.7").join("Pest", players=2, house=["smart"], open="private").open().wire.cut()
    world.run(2 * settings.SLEEP_AFTER + 5)
    Raw(world).join()
    teacher = at_the_hosts_menu(world).pick("Someone met a limit", "Clear abandoned tables")
    teacher.until(lambda: "1 table from 10.0.0.7" in teacher.labels, 5)
    assert teacher.detail("1 table from 10.0.0.7") == "Pest"
    teacher.pick("1 table from")
    assert world.store.table_count() == 1
    teacher.pick("Yes")
    teacher.until(lambda: world.store.table_count() == 0, 5)


def test_a_terminal_that_finds_no_room_is_told_that_it_is_a_guest(monkeypatch):
    monkeypatch.setattr(register, "MAX_PLAYERS", 0)
    ada = Person(World())
    ada.until(lambda: ada.menu and "as a guest" in ada.view.notice, 5)
