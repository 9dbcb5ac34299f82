"""Which screen follows which: the first menu, hosting, the lobby and replays."""

from functools import partial
from pathlib import Path

from person import SERVER, Person, at_the_first_screen, seated
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.context import Quitting
from war_client.presenter.flows.replays import watch_replay
from war_client.presenter.menu import pick
from war_client.session import replays
from war_protocol import messages as m
from war_protocol.host_commands import Done, People, Remove
from war_protocol.host_commands import Person as Listed
from world import World


def test_a_newcomer_is_asked_a_name_which_is_saved():
    ada = at_the_first_screen(World())
    assert (ada.menu.typed, ada.menu.default) == (True, "Login")
    assert ada.type("  Ada \x1b ").menu.text[0] == "Hello, Ada."
    assert ada.asked(r.SaveName) == [r.SaveName("Ada", afresh=True)]


def test_siblings_say_who_is_playing():
    ben = at_the_first_screen(World(), "Ada", "Ben")
    assert ben.labels == ["Ada", "Ben", "Someone else"]
    assert ben.pick("Ben").asked(r.ClaimProfile) == [r.ClaimProfile(1)]


def test_the_cursor_keeps_its_item_when_a_game_is_found_and_the_game_can_be_joined():
    ada = at_the_first_screen(World(), "Ada").act(intents.Move, 2)
    ada.hear(r.Nearby([r.NearbyServer("den", SERVER), r.NearbyServer("attic", SERVER._replace(port=1))]))
    assert ada.labels[ada.menu.cursor] == "Host a game"
    assert ada.pick("Join a game nearby", "Join den").menu.title == "Lobby"
    assert (ada.asked(r.Connect), len(ada.asked(r.StopDiscovery))) == ([r.Connect(SERVER)], 1)


def test_a_bad_or_dead_address_leads_back_to_the_first_screen_with_the_reason():
    ada = at_the_first_screen(world := World(), "Ada")
    assert "only a number" in ada.pick("Type an address").type("7727").view.notice
    world.crash()
    assert ada.pick("Type an address").type("war-client den").view.notice == "Connecting to den:7727..."
    ada.hear(r.GaveUp("Nothing is there."))
    world.run()
    assert (ada.view.notice, ada.labels[1], ada.session) == ("Nothing is there.", "Play alone", None)


def test_a_solo_game_starts_a_server_and_stops_it():
    ada = at_the_first_screen(World(), "Ada").pick("Play alone", "Family game", "2 bots")
    assert [seat.status.kind for seat in ada.table.felt.seats] == ["online", "bot", "bot"]
    assert ada.do("leave").pick("Resign").do("leave").labels[1] == "Play alone"
    assert ada.asked(r.StartServer | r.StopServer) == [r.StartServer(solo=True), r.StopServer()]


def test_a_host_sets_options_removes_a_player_and_is_asked_before_stopping():
    ada = at_the_first_screen(World(), "Ada").pick("Host a game", "Settings", "chat", "turn")
    assert ada.pick("With choices", "Casino", "Done", "Done").labels[0] == "Family game"
    assert "Casino" not in ada.pick("More", "With choices").labels
    ada.act(intents.Back).pick("With a twist", "Peace")
    assert ada.asked(r.StartServer) == [r.StartServer(False, True, ("casino",), 60, "Ada")]
    assert (ada.table.title, ada.session.table.seats[0].host) == ("Peace, 50 rounds", True)
    assert "Tell the others: war-client 10.0.0.9:7727" in ada.do("leave").menu.text
    ada.hear(r.OwnServerMoved([]))
    assert "not on a network" in ada.menu.text[1]
    people = ada.answers[r.Order] = People(
        [Listed("Ben", "seated", "T", "10.0.0.2", here=True), Listed("Cy", "seated", "T")], False
    )
    ada.pick("Host's menu", "Players", "Cy", "Remove").answers[r.Order] = Done("Removed Cy.")
    assert ada.pick("Yes").view.notice == "Removed Cy."
    assert r.Order(Remove("Cy")) in ada.asked(r.Order)
    ada.answers[r.Order] = people
    assert (ada.act(intents.Quit).menu.text, ada.exit) == (("Still here: Ben.",), None)
    assert ada.pick("Stop hosting").requests[-2:] == [r.StopServer(), r.Exit()]


def test_a_table_is_designed_listed_filled_and_watched():
    ada, fan = Person(world := World()), Person(world, "Fan")
    ada.pick("Open a table", "More", "With a twist", "Sneaky jacks", "Cards face down")
    assert "0" not in ada.labels
    ada.pick("1", "Open the table")
    assert [chair.state for chair in ada.table.room.chairs] == ["you, not ready", "", "", ""]
    fan.until(lambda: "Join Ada" in fan.labels)
    assert ada.do("add_bot").story[-1] == "Smart Bot sits down."
    fan.pick("All tables")
    ada.do("ready").until(lambda: "Watch Sneaky jacks, 1 face down" in fan.labels)
    assert fan.pick("Watch").prompt == "You are watching. Press Enter to play next."
    assert fan.do("leave").menu.title == "Lobby"
    assert {type(request) for request in fan.requests} == {
        r.Connect,
        r.PinServer,
        r.GetSecret,
        r.RenameInReplays,
        r.ListTickets,
    }


def test_a_private_table_is_joined_by_its_code_and_a_full_one_can_be_watched():
    world = World()
    seated(world, "Ada", code="DEN")
    ben = Person(world, "Ben").pick("Join a private").type(" den ")
    ben.until(lambda: ben.table.felt)
    fan = Person(world, "Fan").pick("Join a private").type("den")
    assert fan.menu.title == "That table is taken"
    assert fan.pick("Watch it").table.facts == ("1 watching", "table DEN", "Round 1")


def test_a_menu_takes_only_what_it_offers():
    ada = Person(World())
    before = ada.view
    assert ada.act(intents.Pick, "remove").type("quick").act(intents.Do, "flip").view == before


def test_a_dialog_closes_with_its_table():
    ada = Person(World()).pick("Play")
    ada.until(lambda: ada.table and ada.table.room).do("help")
    ada.session.receive(m.Error("unseated", "You were too slow."))
    ada.world.run()
    assert (ada.menu.title, ada.view.notice, ada.table) == ("Lobby", "You were too slow.", None)


def test_a_replay_plays_pauses_steps_and_starts_again():
    replay, history = replays.check(Path(__file__).parents[1] / "data" / "replay-1.war")
    answers = {r.ReadReplay: r.CheckedReplay(replay.record, replay.you, history)}
    ada = Person(world := World(), flow=partial(watch_replay, path="any"), answers=answers)
    assert ada.prompt == "Playing the replay (steady)."
    paused = ada.do("auto").table
    world.run(10)
    assert (ada.table, ada.prompt) == (paused, "The replay is paused.")
    assert ada.do("step").table.felt != paused.felt
    assert ada.play_to_the_results().table.results.chart.axis == "round 12"
    assert ada.do("restart").table.facts == paused.facts
    assert ada.do("leave").exit == r.Exit()


def test_word_of_a_wait_goes_even_if_the_wait_is_interrupted():
    def flow(context):
        try:
            yield from context.wait_saying("Looking...", lambda: False)
        except Quitting:
            yield pick("Really?", [])

    ada = Person(World(), flow=flow)
    assert ada.view.notice == "Looking..."
    ada.act(intents.Quit)
    assert (ada.menu.title, ada.view.notice) == ("Really?", "")
