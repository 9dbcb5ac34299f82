"""One table for a whole evening: the next game, seats, clocks, finishing early, and watching."""

from functools import partial
from pathlib import Path

import pytest

from person import SERVER, Person, against_the_house, seated
from war_client.presenter import requests as r
from war_client.presenter.flows.replays import watch_replay
from war_client.presenter.flows.seating import connect
from war_client.session import replays
from war_client.terminal import keys, screen
from war_protocol import messages as m
from world import World

LONG = "classic face-down=0 max-rounds=30"


def press(person, key):
    if intent := keys.intent_for(person.view, key):
        person.send(intent)
    person.world.run()
    return person


def party(world, names=("Ada", "Ben"), rules=LONG):
    people = [seated(world, name, rules, 0, code="DEN", host=True) for name in names]
    people[0].do("ready").until(lambda: all(person.table.felt for person in people))
    return people


def watcher(world, watch_only=False):
    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from connection.sit(m.Watch(code="DEN", name="Gran"), watch_only=watch_only)

    return Person(world, flow=flow)


def finish(*people):
    for person in people:
        person.do("finish").pick("Finish")
    while not all(person.table.results for person in people):
        for person in people:
            press(person, " ")


def test_the_host_deals_once_somebody_is_here():
    ada = seated(world := World(), "Ada", LONG, 0, code="DEN", host=True)
    assert (ada.prompt, "ready" in ada.actions) == ("Tell the others the code: DEN", False)
    ben = seated(world, "Ben", LONG, 0, code="DEN")
    assert (ada.prompt, ben.prompt) == ("Press Enter to deal. Ben is here.", "Ada will deal when everyone is here.")
    press(ada, "enter").until(lambda: ben.table.felt)


def test_hammering_leaves_the_results_up_and_then_enter_plays_again():
    ada = against_the_house(world := World(), LONG).do("flip")
    finish(ada)
    for key in ("enter", " ") * 5:
        assert press(ada, key).table.results.facts[0].startswith("Finished early")
    world.run(4)
    assert press(ada, " ").prompt == "Press Enter to play again."
    press(ada, "enter").until(lambda: ada.table.felt)


def test_another_game_is_announced_and_keeps_the_tally():
    ada, ben = party(world := World())
    for person in (ada, ben):
        person.do("flip")
    finish(ada, ben)
    wins = [seat.wins for seat in ada.session.table.seats]
    world.run(4)
    assert ada.do("change_game").pick("Family").prompt == "Waiting for Ben. Next: Family game."
    assert ben.prompt == "Press Enter to play Family game. Waiting for you."
    press(ben, "enter").until(lambda: ada.table.felt)
    assert (ada.table.title, [seat.wins for seat in ada.session.table.seats]) == ("Family game", wins)


def test_the_rest_start_without_someone_who_can_sit_down_again():
    ada, ben, cy = party(world := World(), ("Ada", "Ben", "Cy"))
    finish(ada, ben, cy)
    assert "start" not in ada.do("rematch").actions
    ben.do("rematch").until(lambda: "start" in ada.actions)
    assert press(ada, "enter").table.results
    ada.do("start").until(lambda: cy.table.felt)
    assert cy.prompt == "They started without you. Press Enter to play next."
    assert press(cy, "enter").prompt == "You are next: you play when this match is over."
    finish(ada, ben)
    world.run(4)
    assert (cy.table.results.verified, cy.session.table.you) == (True, 2)
    ada.do("rematch"), ben.do("rematch").until(lambda: cy.table.felt and cy.table.felt.seats[2].you)


def test_a_watcher_cheers_and_one_who_came_only_to_watch_is_offered_no_seat():
    ada, _ = party(world := World())
    gran = watcher(world, watch_only=True).do("chat").pick("Wow")
    assert (ada.story[-1], "take_seat" in gran.actions) == ("Gran (watching) says: Wow!", False)


def test_a_watcher_is_never_more_than_a_round_behind():
    players, lags = party(world := World(), rules="automatic max-rounds=60"), []
    gran = watcher(world)
    shown = gran.presenter._context.page.scene.playback
    gran.on_view = lambda view: lags.append(gran.session.match.now.round - (shown.war or shown.now).round)
    for player in players:
        player.session.flip(1000)
    gran.until(lambda: gran.table.results)
    assert max(lags) == 1


def test_a_watcher_who_was_cut_off_for_the_end_is_not_left_with_the_old_cards():
    players = party(world := World())
    gran = watcher(world)
    gran.wire.on_data = lambda data: None
    for player in players:
        player.session.flip(1000)
    players[0].until(lambda: players[0].session.match.record)
    gran.wire.cut()
    gran.until(lambda: gran.table.room)
    assert "The match ended while the connection was lost." in gran.story


def test_one_stops_the_clocks_and_another_starts_them():
    ada, ben = party(world := World())
    ada.do("flip"), ben.do("clocks")
    world.run(100)
    assert ada.table.facts[1:] == ("Round 1 of 30",)  # after the table's code
    assert ada.table.countdown == ""
    assert ada.story[-1] == "Ben is taking a break."
    ada.do("carry_on").until(lambda: ben.table.countdown)
    assert "clocks" not in against_the_house(world, LONG).actions


@pytest.mark.parametrize(("action", "stage"), [("skip_to_end", "results"), ("rematch", "playing")])
def test_knocked_out_against_the_house_one_can_skip_or_play_again(action, stage):
    ada = against_the_house(World(), "classic", players=4)
    first = ada.session.match
    ada.session.resign()
    ada.until(lambda: ada.prompt.endswith("You are out. Press Enter to skip to the result.")).do(action)
    ada.world.run(5)
    assert (first.verified, ada.table.stage) == (True, stage)


def test_tab_lists_every_action_and_the_main_ones_fit_the_smallest_screen():
    ada, ben = party(World())
    assert "".join(screen.draw(ada.view, 60, 18).text[-1]).rstrip().endswith("Tab more Q leave")
    assert {"Auto-play", "Take a break", "Finish early", "Chat", "Help", "Leave"} < set(press(ada, "tab").labels)
    ada.pick("Chat", "Hello")
    assert (ben.story[-1], press(ada, "tab").pick("Auto").table.auto) == ("Ada says: Hello!", True)


def test_free_chat_is_typed_at_once_and_an_empty_line_gives_the_phrases():
    ada, ben = party(World(free_chat=True))
    ada.do("chat").type("hi all").do("chat").type("").pick("Wow")
    assert ben.story[-2:] == ["Ada says: hi all", "Ada says: Wow!"]


def test_a_replay_steps_back_through_the_same_tables():
    replay, history = replays.check(Path(__file__).parents[1] / "data" / "replay-1.war")
    answers = {r.ReadReplay: r.CheckedReplay(replay.record, replay.you, history)}
    ada, felts = Person(World(), flow=partial(watch_replay, path="any"), answers=answers).do("auto"), []
    while not ada.table.results:
        if ada.table.felt.beat is None:
            felts.append(ada.table.felt)
        ada.do(ada.actions[0])
    assert len(felts) > 5
    assert [press(ada, "left").table.felt for _ in felts] == felts[::-1]
