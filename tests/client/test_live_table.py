"""A presenter at a table, with the real server, on a virtual clock."""

from copy import copy

import msgspec
import pytest
from prompt_toolkit.utils import get_cwidth

from person import Person, against_the_house, seated
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.settings import UNANIMATED, Settings
from war_client.presenter.table.outcome import MOST_SAMPLES
from war_client.presenter.view import TableView
from war_client.terminal import screen
from war_game.rules import VARIANTS
from war_protocol import messages as m
from war_shell import Failure
from world import Robot, World, bot_join

LONG = "classic face-down=0 max-rounds=30"  # cannot end early by luck


def pair(world, rules=LONG):
    ada, ben = seated(world, "Ada", rules), seated(world, "Ben", rules)
    ada.until(lambda: ada.table.felt and ben.table.felt)
    return ada, ben


def statuses(person):
    return [seat.status.kind for seat in person.table.felt.seats]


def test_each_sees_whom_they_wait_for_and_then_the_same_cards():
    ada, ben = pair(World())
    ada.do("flip").until(lambda: statuses(ada) == statuses(ben) == ["ready", "thinking"])
    assert (ada.prompt, ada.table.awaits_you, ben.table.awaits_you) == ("Waiting for Ben.", False, True)
    ben.do("flip")
    cards = [[seat.laid for seat in person.table.felt.seats] for person in (ada, ben)]
    assert cards[0] == cards[1] != [(), ()]
    assert ada.table.story[-1].spoken.startswith("Ada: ")


def test_a_countdown_wakes_the_presenter_once_a_second_and_an_idle_table_never():
    ada, _ = pair(World())
    ada.world.run(1)
    assert ada.presenter.wake_at is None
    ada.do("flip").until(lambda: ada.table.countdown)
    tick = ada.table.countdown
    ada.until(lambda: ada.table.countdown != tick)
    first, seen = int(ada.table.countdown.removesuffix("s")), []
    ada.on_view = lambda view: seen.append(view.top.countdown)
    ada.world.run(3.5)
    assert seen == [f"{first - passed}s" for passed in (1, 2, 3)]


def test_the_fastest_auto_play_stays_a_few_flips_ahead_of_the_screen_and_a_pause_withdraws_them():
    ada = against_the_house(World(), LONG)
    ada.sent.clear()
    ada.do("auto", "faster", "faster", "auto")
    assert (ada.sent, ada.table.facts) == ([m.Flip(1), m.Flip(4), m.Pause()], ("Round 1 of 30",))


def test_auto_play_changes_speed_and_pauses_for_a_dialog():
    ada = against_the_house(World(), LONG).do("auto", "slower", "slower")
    assert ada.prompt == "Auto-play: slow."
    ada.do("help")
    keys = "Keys: Space flip, A auto-play, F finish early, ? help, Tab more, Q leave."
    assert (ada.table.auto, ada.menu.text[-1]) == (False, keys)
    ada.act(intents.Back).until(lambda: ada.prompt == "The match is over. Press Space for the results.")


def test_auto_play_waits_for_a_choice_and_a_stale_intent_answers_no_later_one():
    ada = against_the_house(World(), "casino max-rounds=50").do("auto")
    ada.world.run(5)
    assert (ada.table.choice.kind, ada.table.facts) == ("amounts", ("Round 1 of 50",))
    tap = intents.Do(ada.view.id, "flip")
    ada.do("flip").until(lambda: ada.table.choice)
    ada.sent.clear()
    ada.presenter.act(tap, ada.world.now)
    assert (ada.sent, ada.table.choice is None) == ([], False)


def test_a_bad_bet_is_explained_in_the_story():
    ada = against_the_house(World(), "casino").act(intents.Digit, 3).do("flip")
    assert ada.story[-1].startswith("Bet an even number")


def test_the_results_are_verified_and_saved_and_a_rematch_follows():
    ada, ben = pair(World(), "bettelmann")
    ada.do("auto"), ben.do("auto").until(lambda: "results" in ada.actions and "results" in ben.actions)
    results = ada.do("results").table.results
    assert (results.verified, results.placings[0].place, len(ada.asked(r.SaveReplay))) == (True, "1st", 1)
    assert ada.until(lambda: ada.prompt).prompt == "Press Enter to play again."
    assert ada.do("rematch").prompt == "Waiting for Ben. Next: German game."
    assert {p.name: p.rematch_text for p in ben.table.results.placings} == {"Ada": "rematch?", "Ben": ""}
    assert ben.do("rematch").story == ["The cards are dealt. Ada has 16 cards. Ben has 16 cards."]


def test_settings_change_the_pace_and_the_names_of_keys():
    settings = Settings(UNANIMATED, scripted=True, controls="touch")
    ada = against_the_house(World(), LONG, settings=settings)
    assert ada.prompt == "Tap your pile to flip."
    ada.do("auto").until(lambda: ada.table.results, seconds=5)


def test_a_lost_server_is_shown_and_the_match_goes_on_when_it_is_back():
    ada = against_the_house(world := World(), "original")
    world.crash()
    assert (ada.table.alert, ada.table.choice, ada.table.awaits_you) == ("Reconnecting...", None, False)
    world.start()
    ada.until(lambda: ada.table.choice)
    assert (ada.table.alert, "Connected again." in ada.story) == ("", True)


def test_a_table_says_that_the_host_has_stopped_until_the_match_goes_on():
    world = World()
    ada = against_the_house(world, "original")
    world.stop()
    world.run(30)
    assert ada.table.alert == "The host has stopped War."
    assert ada.prompt == "The host has stopped War. Wait for it to start again, or leave."
    assert not any("Reconnecting" in line for line in ada.story)
    world.start()
    ada.until(lambda: ada.table.choice, 5)
    assert ada.table.alert == ""


@pytest.mark.parametrize("is_over", [False, True])
def test_a_table_offers_nothing_that_needs_a_server_while_the_host_has_stopped(is_over):
    world = World()
    ada, ben = pair(world, "bettelmann")
    if is_over:
        ada.do("auto"), ben.do("auto").until(lambda: ada.table.results and ben.table.results)
    offered = set(ada.actions)
    assert {"chat", "rematch" if is_over else "flip"} <= offered
    world.stop()
    world.run(1)
    assert list(ada.actions) == ["help", "menu", "leave"]
    world.start()
    ada.until(lambda: "chat" in ada.actions, 10)


def test_the_lobby_tells_a_host_who_has_stopped_from_a_later_loss_of_the_connection():
    world = World()
    ada = Person(world)
    world.stop()
    world.run(30)
    assert ada.menu.text == ("The host has stopped War. Wait for it to start again, or leave.",)
    world.start()
    ada.until(lambda: ada.session.online, 5)
    assert ada.view.notice == ""
    world.crash()
    assert ada.menu.text == ("The connection was lost. Reconnecting...",)


def test_quitting_keeps_the_seat_even_on_the_way_back_to_it():
    ada, ben = pair(world := World())
    ada.do("leave").pick("Quit for now")
    assert (ada.exit, statuses(ben)) == (r.Exit(), ["away", "online"])
    [ticket] = ada.tickets.values()

    world.latency = lambda: 1
    ada = Person(world, tickets=[ticket])
    ada.until(lambda: ada.table).act(intents.Quit)
    assert (type(ada.sent[-1]), ada.asked(r.SaveTicket)[-1].ticket.commit is None) == (m.Resume, False)

    world.latency = lambda: 0.001
    world.run(3)
    ada = Person(world, tickets=[ticket])
    assert (ada.table.felt.seats[0].you, ben.story[-1]) == (True, "Ada is back.")


def test_the_ticket_is_saved_before_our_randomness_is_opened():
    ada, opened = seated(world := World()), []
    ada.on_view = lambda view: opened.append((m.Open in map(type, ada.sent), bool(ada.asked(r.SaveTicket))))
    seated(world, "Ben")
    assert (True, True) in opened
    assert (True, False) not in opened


def test_a_failure_to_save_is_told_and_play_goes_on():
    ada = against_the_house(World(), LONG)
    ada.answers[r.SaveTicket] = Failure("The disk is full.")
    ada.do("flip").until(lambda: ada.story[-1] == "The disk is full.")
    assert "flip" in ada.actions


def test_chat_can_be_muted():
    ada, ben = pair(World())
    ada.do("chat").pick("Good luck")
    ben.do("chat").pick("Mute")
    ada.do("chat").pick("Wow")
    assert (ada.story[-1], ben.story[-1]) == ("Ada says: Wow!", "Ada says: Good luck!")


def test_someone_whose_connection_drops_while_they_chat_is_told_that_nothing_was_sent():
    ada, _ = pair(world := World())
    ada.do("chat")
    world.crash()
    assert ada.pick("Good luck").story[-1] == "Your message was not sent, because there is no connection."


def test_a_view_does_not_grow_with_the_match():
    ada = against_the_house(World(), "classic pickup=seat-order max-rounds=2000", players=4)
    ada.do("auto", "faster", "faster").until(lambda: "results" in ada.actions).do("results")
    assert ada.session.match.now.n > len(ada.table.results.chart.samples) == MOST_SAMPLES
    assert len(msgspec.json.encode(ada.view)) < 10_000


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_moment_of_every_variant_survives_json_and_fits_the_smallest_screen(variant):
    ada = against_the_house(World(), f"{variant} max-rounds=25", VARIANTS[variant].rules.seats[-1])
    views = {}
    ada.on_view = views.setdefault  # hashable, so frozen all the way down
    while not ada.table.results:
        ada.until(lambda: ada.table.awaits_you or "results" in ada.actions).do(ada.actions[0])
    for view in views:
        assert msgspec.json.decode(msgspec.json.encode(view.top), type=TableView) == view.top
        rows = ["".join(row) for row in screen.draw(view, 60, 18).text]
        assert {get_cwidth(row) for row in rows} == {60}
        assert "Q" in rows[-1]
        page = "\n".join(rows)
        choice = view.top.choice
        if choice:
            assert view.top.prompt.text in " ".join(page.split())  # it may wrap
        if choice and choice.kind == "answer":  # a sum has the screen to itself
            continue
        for seat in view.top.felt.seats if view.top.felt else ():
            assert seat.name in page
            assert seat.count_text in page
        if choice:
            assert "▶" in page
    last = [view.top.felt for view in views if view.top.felt][-1]
    skipped_to_the_end = last.seats[0].out
    assert skipped_to_the_end or [seat.count for seat in last.seats] == list(ada.session.match.now.counts)


def test_an_intent_comes_from_json_and_a_bad_one_is_refused():
    decoder = msgspec.json.Decoder(intents.Intent)
    assert decoder.decode('{"type": "do", "view": 3, "action": "flip"}') == intents.Do(3, "flip")
    for bad in ('{"type": "do", "view": 3, "action": "win"}', '{"type": "choose", "view": 3, "option": -1}'):
        with pytest.raises(msgspec.ValidationError):
            decoder.decode(bad)


def test_whoever_returns_after_a_rematch_gets_the_result_and_is_not_dealt_in():
    world = World(grace=1)
    ada = seated(world, "Ada", "quick")
    robots = [Robot(world, bot_join("quick"), games=10**6, pace=0.01)]
    ada.until(lambda: ada.table.felt)
    [ticket] = map(copy, ada.tickets.values())
    ada.act(intents.Quit)
    robots.append(Robot(world, bot_join("quick"), games=10**6, pace=0.01))
    assert world.run(60, lambda: robots[1].matches)

    back = Person(world, tickets=[ticket])
    back.until(lambda: back.table and back.table.felt).play_to_the_results()
    world.run(60)
    assert [request.match.id for request in back.asked(r.SaveReplay)] == [robots[0].matches[0].id]
    assert (back.prompt, back.asked(r.SaveReplay)[0].match.problems) == ("Press Enter to play again.", [])
