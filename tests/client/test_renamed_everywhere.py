"""A name that the host has replaced is on no screen, and a right-to-left name keeps a sentence's order."""

import re
from types import SimpleNamespace

import pytest
from msgspec import json

from devices import SECRET, newcomer
from lesson import projector
from person import Person, seated, walking_in
from virtual_gateway import VirtualGateway
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.runner import replay_files
from war_client.session import replay_names, replays
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from world import Raw, World

RUDE = "Bumface"
SHORT = "classic face-down=0 max-rounds=3"


def on_screen(person):
    return json.encode(person.view).decode()


def phones_in_a_match(world, folder):
    gateway = VirtualGateway(world, folder, m.Join("", bytes(32), SHORT, 2))
    tabs = []
    for number, name in enumerate(["Ada", RUDE]):
        tab = gateway.open(f"cookie of {name}", f"10.0.0.{2 + number}")
        tab.until(lambda tab=tab: tab.menu).type(name)
        tabs.append(tab.until(lambda tab=tab: tab.table))
    ada, rude = tabs
    ada.until(lambda: ada.table.felt and rude.table.felt)
    return gateway, ada, rude


def play_to_the_results(*tabs):
    for tab in tabs:
        tab.do("auto")
    tabs[0].world.run(30)
    for tab in tabs:
        tab.until(lambda tab=tab: tab.table.results)
    tabs[0].world.run(5)


def rename(world):
    world.obey(h.Rename(RUDE, "Bob"))
    world.run(2)


def test_it_leaves_the_story_and_the_lines_that_are_still_to_be_told():
    world = World()
    ada, rude = (seated(world, name, "classic face-down=0 max-rounds=20") for name in ("Ada", RUDE))
    ada.until(lambda: ada.table.felt and rude.table.felt)
    rude.session.send(m.Say("Hello!"))
    ada.session.flip(10)
    rude.session.flip(10)
    world.run(2)
    assert RUDE in on_screen(ada)
    world.obey(h.Rename(RUDE, "Bob"))
    ada.until(lambda: ada.session.table.seats[1].name == "Bob")
    seen = []
    ada.on_view = lambda view: seen.append(json.encode(view).decode())
    world.run(10)
    assert seen
    assert not any(RUDE in view for view in seen)


def test_it_leaves_the_results_even_after_its_player_has_left(tmp_path):
    world = World()
    _, ada, rude = phones_in_a_match(world, tmp_path)
    play_to_the_results(ada, rude)
    rude.do("leave")
    world.run(5)
    assert RUDE in on_screen(ada)
    rename(world)
    assert RUDE not in on_screen(ada)
    assert "Bob" in [placing.name for placing in ada.table.results.placings]


@pytest.mark.parametrize("when", ["during the match", "afterwards"])
def test_it_leaves_a_rivals_replays_which_still_verify(tmp_path, when):
    world = World()
    _, ada, rude = phones_in_a_match(world, tmp_path)
    if when == "during the match":
        rename(world)
    play_to_the_results(ada, rude)
    if when == "afterwards":
        rename(world)
    paths = list(tmp_path.rglob("*.war"))
    assert len(paths) == 2
    for path in paths:
        replay, _ = replays.check(path)
        [listed] = replay_files.list_replays(path.parent, r.ListReplays(5)).latest_first
        assert RUDE in replay.record.names
        assert listed.names == ["Ada", "Bob"]
        assert replay_files._read_replay(path, list).names == ["Ada", "Bob"]


def play_out_and_keep(person, rival, folder):
    """Flip to the end of the match, and save its replay as the runner would."""
    match = person.session.match
    person.session.flip(99)
    rival.flip(99)
    person.until(lambda: match.record)
    replays.keep(folder, match)


def deal_again(person, rival):
    person.session.ready()
    rival.ready().open()
    person.until(lambda: not person.session.match.record)


def match_against(rival):
    ada = seated(rival.world, "Ada", SHORT)
    rival.join(name=RUDE, rules=SHORT, players=2).open()
    return ada.until(lambda: ada.table.felt)


def listed_names(folder):
    return [each.names for each in replay_files.list_replays(folder, r.ListReplays(5)).latest_first]


def test_it_leaves_the_replay_of_a_match_that_its_player_was_cut_off_from(tmp_path):
    world = World(grace=20)
    rude = Raw(world).identify(RUDE)
    ada = match_against(rude)
    rude.wire.cut()
    ada.until(lambda: ada.session.table.seats[1].state == "away")
    rename(world)
    match = ada.session.match
    ada.session.flip(99)
    ada.until(lambda: match.record)
    replays.keep(tmp_path, match)
    assert listed_names(tmp_path) == [["Ada", "Bob"]]


def test_it_leaves_the_seat_of_a_player_who_was_removed_from_a_match_that_goes_on():
    world = World()
    ada, _ = (seated(world, name, "classic", 3) for name in ("Ada", "Ben"))
    Raw(world).identify(RUDE).join(name=RUDE, rules="classic", players=3).open()
    ada.until(lambda: ada.table.felt)
    world.obey(h.Remove(RUDE))
    ada.until(lambda: ada.session.match.now.out)
    rename(world)
    assert ada.session.match.latest_names == ["Ada", "Ben", "Bob"]
    assert RUDE not in on_screen(ada)


def test_a_guest_who_is_renamed_in_a_match_is_renamed_in_earlier_replays(tmp_path):
    world = World()
    rude = Raw(world)
    ada = match_against(rude)
    play_out_and_keep(ada, rude, tmp_path)
    deal_again(ada, rude)
    rename(world)
    play_out_and_keep(ada, rude, tmp_path)
    assert listed_names(tmp_path) == [["Ada", "Bob"]] * 2


def test_it_leaves_a_replay_that_was_saved_without_its_players_ids(tmp_path):
    rude = Raw(World()).identify(RUDE)
    ada = match_against(rude)
    play_out_and_keep(ada, rude, tmp_path)
    (tmp_path / replay_names.FILE_NAME).unlink()  # as release 0.2.0 left it
    deal_again(ada, rude)
    play_out_and_keep(ada, rude, tmp_path)
    for name in ("Bob", "Robert"):
        replay_names.update(tmp_path, {ada.session.match.players[1]: name})
        assert listed_names(tmp_path) == [["Ada", name]] * 2


def test_a_folder_keeps_the_names_of_more_matches_and_players_than_a_stored_map_holds(tmp_path):
    numbers = range(70)
    for number in numbers:
        match = SimpleNamespace(id=f"{number:08}", players=[f"id {number}"], names=[f"Rude {number}"])
        match.latest_names = match.names
        (tmp_path / f"{match.id}.war").touch()
        replay_names.add(tmp_path, match)
    replay_names.update(tmp_path, {f"id {number}": f"Kind {number}" for number in numbers})
    stored = replay_names.read(tmp_path)
    for number in numbers:
        record = SimpleNamespace(names=[f"Rude {number}"])
        assert stored.of(f"{number:08}", record) == stored.of("not listed", record) == [f"Kind {number}"]


def test_a_replay_whose_names_are_lost_has_those_of_its_record(tmp_path):
    _, ada, rude = phones_in_a_match(World(), tmp_path)
    play_to_the_results(ada, rude)
    folder = next(tmp_path.rglob("*.war")).parent
    (folder / replay_names.FILE_NAME).write_bytes(b"damaged")
    [listed] = replay_files.list_replays(folder, r.ListReplays(5)).latest_first
    assert listed.names == ["Ada", RUDE]


def test_a_browser_whose_player_was_erased_is_asked_for_a_name(tmp_path):
    world = World()
    gateway, ada, rude = phones_in_a_match(world, tmp_path)
    play_to_the_results(ada, rude)
    rude.close()
    world.run(1200)
    world.obey(h.Reset())
    rude = gateway.open(f"cookie of {RUDE}", "10.0.0.3")
    world.run(5)
    assert rude.menu.typed
    assert RUDE not in on_screen(rude)


def test_arabic_names_keep_their_order_in_a_leagues_sentences(tmp_path):
    world = World()
    world.console("tournament league 3 quick max-rounds=3")
    gateway = VirtualGateway(world, tmp_path)
    names = ["ليلى", "عمر", "نور", "سارة"]
    phones = [gateway.open(str(n), f"10.0.1.{n}").type(name).pick("sign_up") for n, name in enumerate(names)]
    world.console("start")
    sentences = set()
    for _ in range(300):
        for phone in phones:
            if phone.table:
                sentences.update([phone.table.prompt.text, *(line.text for line in phone.table.story)])
                for action in {"flip", "results", "carry_on"}.intersection(phone.actions):
                    phone.do(action)
            elif phone.menu:
                sentences.update(phone.menu.text)
        if any(sentence.startswith(("2nd: ", "3rd: ")) for sentence in sentences):
            break
        world.run(1)
    assert any(sentence.startswith(("2nd: ", "3rd: ")) for sentence in sentences)
    for sentence in sentences:
        unfenced = re.sub("\N{FIRST STRONG ISOLATE}.*?\N{POP DIRECTIONAL ISOLATE}", "", sentence)
        assert not any(name in unfenced for name in names), sentence


def test_it_leaves_a_table_that_was_in_the_store_meanwhile(tmp_path):
    world = World()
    _, ada, rude = phones_in_a_match(world, tmp_path)
    ada.sleep()
    rude.sleep()
    world.run(3600)
    assert not world.hub.directory.tables
    rename(world)
    ada.wake()
    world.run(5)
    assert [seat.name for seat in ada.table.felt.seats] == ["Ada", "Bob"]
    assert RUDE not in on_screen(ada)


@pytest.mark.parametrize("link_drops", [False, True])
@pytest.mark.parametrize(
    "picks", [[], ["Yes"], ["Yes", "I forgot"]], ids=["is this you", "pictures", "waiting for the host"]
)
def test_it_leaves_the_screens_of_someone_who_is_signing_in_as_its_player(picks, link_drops):
    world = World()
    newcomer(world, RUDE, SECRET)
    phone = Person(world, flow=walking_in()).type(RUDE).pick(*picks)
    assert RUDE in on_screen(phone)
    if link_drops:
        phone.wire.cut()
    rename(world)
    own_wish = f"call me {RUDE} (2)"  # this comes from what the reader typed, and is not that player's name
    assert RUDE not in on_screen(phone).replace(own_wish, "")
    assert "Bob" in on_screen(phone)


@pytest.mark.parametrize("picks", [[], ["Someone else"]], ids=["the menu", "change player now"])
def test_it_leaves_its_players_own_menu(picks):
    world = World()
    rude = Person(world, flow=walking_in()).type(RUDE)
    rude.until(lambda: rude.table and rude.table.room).do("add_bot", "ready")
    rude.until(lambda: rude.table.felt).act(intents.Me).pick(*picks)
    assert RUDE in json.encode(rude.menu).decode()
    rename(world)
    assert RUDE not in on_screen(rude)


def test_it_leaves_the_ending_that_the_projector_keeps_after_the_next_deal():
    world = World()
    pair = [newcomer(world, name).join(rules=SHORT, players=2) for name in ("Ada", RUDE)]
    screen = projector(world)
    for player in pair:
        player.open()
    world.run(2)
    for player in pair:
        player.flip(99)
    screen.until(lambda: screen.view.top.table and screen.view.top.table.results)
    world.run(2)
    here = screen.session.club.here
    pair[0].send(club.Edit(animal="owl"))
    screen.until(lambda: screen.session.club.here is not here, 2)  # so that its next news is a whole second away
    world.obey(h.Rename(RUDE, "Bob"))
    for player in pair:
        player.ready()
    for player in pair:
        player.open()
    assert RUDE in on_screen(screen)
    world.run(2)
    assert RUDE not in on_screen(screen)
