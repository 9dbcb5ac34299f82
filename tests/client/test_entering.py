"""A person's way through a tournament, against bots."""

import re

import pytest

from person import SERVER, Person, seated, walking_in
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.start import Launcher
from war_client.presenter.table.tournament import LAST_RESULT_TIME, RESULT_TIME
from war_protocol import messages as m
from war_protocol.club import Enter
from world import Raw, World, entrants

CASUAL = {"clocks", "rematch", "change_game", "add_bot", "share", "take_seat"}


def signed_up(words="knockout", bots=3, seed=0, pace=0.0):
    world = World(seed)
    world.console(f"tournament {words}")
    entrants(world, bots, pace=pace)
    return world, Person(world).act(intents.Pick, "sign_up")


def says(person):
    return " ".join(person.menu.text) if person.menu else ""


def in_a_pairing(person):
    table = person.session.table
    return person.table and person.table.felt and table and table.tournament and table.you is not None


def at_the_table(person):
    return person.until(lambda: in_a_pairing(person))


def play(person):
    at_the_table(person).do("auto")
    assert CASUAL.isdisjoint(person.actions)
    person.until(lambda: person.table.results or "results" in person.actions)
    if not person.table.results:
        person.do("results")
    assert person.table.results.verified
    assert CASUAL.isdisjoint(person.actions)
    return person


def test_enter_signs_up_and_withdrawing_asks_first():
    ada = Person(world := World())
    world.console("tournament knockout")
    ada.until(lambda: ada.labels[0] == "Sign up for the tournament").pick("Sign up")
    ada.until(lambda: ada.menu.boards)
    assert (ada.menu.boards[0].rows, "You are in!" in says(ada)) == ((("1", "Ada"),), True)
    assert "You are in!" in says(ada.pick("Withdraw", "Stay in"))
    ada.pick("Withdraw", "Withdraw").until(lambda: ada.labels[0] == "Sign up", 1)
    assert ada.pick("Back to the lobby").menu.title == "Lobby"


def test_a_league_is_played_to_its_podium_with_no_key_but_for_the_cards():
    world, ada = signed_up("league 3")
    world.console("start")
    ada.until(lambda: "It starts in 9 seconds." in says(ada))
    assert "You play Bot" in says(ada)
    for _ in range(3):
        at_the_table(ada).until(lambda: ada.table.rings == 1, 1)
        play(ada)
    ada.until(lambda: ada.menu)
    [board] = ada.menu.boards
    place = board.rows[board.yours][0]
    assert "wins the league! 2nd: " in says(ada)
    assert ("champion" if place == "1" else f"You came {place}") in says(ada)
    assert ada.pick("Back to the lobby").menu.text[1].count("of 3") == 2


def test_the_last_results_of_a_league_tell_the_place_in_the_match_from_the_place_in_the_league():
    world, ada = signed_up("league 1")
    world.console("start")
    at_the_table(ada).do("leave").pick("Resign")
    ada.until(lambda: ada.table.results and ada.session.club.entry.state == "over")
    assert re.fullmatch(r"You came 2nd in this match\. You (came|share) (3rd|4th)( place)? in the league\.", ada.prompt)


@pytest.mark.parametrize(
    "wander",
    [["Back to the lobby"], ["Back to the lobby", "Open a table"], ["Play the house", "To the last card", "1 bot"]],
)
def test_a_player_is_taken_to_the_table_from_wherever_they_are(wander):
    world, ada = signed_up()
    ada.pick(*wander)
    world.console("start")
    assert ada.until(lambda: in_a_pairing(ada), 11).menu is None
    assert "of 1 today" in next(each.score_text for each in play(ada).table.results.placings if each.name == "Ada")


def test_someone_with_a_bye_watches_until_called_and_the_last_result_is_never_skipped():
    for seed in range(20):
        world, ada = signed_up(bots=2, seed=seed, pace=0.5)
        world.console("start")
        if "bye" in says(ada.until(lambda ada=ada: "Next" in says(ada))):
            break
    ada.until(lambda: "Watch a match" in ada.labels).pick("Watch a match", "Bot")
    assert CASUAL.isdisjoint(ada.actions)
    assert not any(seat.you for seat in ada.table.felt.seats)
    at_the_table(ada)

    world, ada = signed_up("league 2")
    world.console("start")
    at_the_table(ada).do("auto").until(lambda: ada.table.results)  # she never asks for them
    shown_at = world.now
    at_the_table(ada)
    assert RESULT_TIME <= world.now - shown_at < RESULT_TIME + 1


def test_resigning_asks_first_and_someone_who_is_out_can_watch_and_sees_the_podium():
    world, ada = signed_up(pace=0.3)
    world.console("start")
    assert "knocked out" in says(at_the_table(ada).do("leave"))
    ada.pick("Resign").do("leave")
    ada.until(lambda: "You are out of the knockout." in says(ada) and "Watch a match" in ada.labels)
    assert ada.labels == ["Watch a match", "Play the house", "Back to the lobby"]
    ada.pick("Back to the lobby").until(
        lambda: "You share 3rd place in the knockout." in says(ada) and "wins the knockout!" in says(ada)
    )


def test_a_drawn_knockout_says_that_it_is_played_again():
    for seed in range(60):
        world, ada = signed_up("knockout quick max-rounds=2", seed=seed)
        world.console("start")
        if play(ada).table.results.headline == "It is a draw.":
            break
    ada.until(lambda: "A draw is played again" in ada.prompt and "carry_on" in ada.actions, 6)
    rival = ada.session.club.entry.rival
    assert f"again: you play {rival}" in says(ada.do("carry_on"))
    assert rival in at_the_table(ada).session.match.names


@pytest.mark.parametrize("when", ["waiting", "playing", "in the lobby"])
def test_calling_it_off_is_said(when):
    world, ada = signed_up()
    world.console("start")
    if when == "playing":
        at_the_table(ada)
    elif when == "in the lobby":
        ada.pick("Back to the lobby")
    world.console("cancel")
    ada.until(lambda: says(ada) == "The host has called the tournament off.", 2)
    assert ada.pick("Back to the lobby").labels[0] == "Play"


def test_a_rival_who_never_comes_is_waited_for_and_then_forfeits():
    world, ada = signed_up(bots=0)
    for name in ("Ben", "Cy", "Di"):  # they are here, so the tournament is not on hold
        Raw(world).identify(name).send(Enter(True))
    world.console("start")
    ada.until(lambda: ada.table and ada.table.room)
    assert (ada.table.room.chairs[1].state, CASUAL.isdisjoint(ada.actions)) == ("on the way", True)
    ada.do("leave").pick("Stay in").until(lambda: ada.menu)
    assert "forfeits to Ada" in ada.view.notice
    ada.until(lambda: "No champion" in says(ada) and "To come first" in says(ada))
    assert "2nd" not in says(ada)


def test_nobody_is_told_of_a_second_place_in_a_league_that_ends_before_a_card_is_turned():
    world, ada = signed_up("league 1 quick", bots=0)
    for name in ("Ben", "Cy", "Di"):
        Raw(world).identify(name).send(Enter(True))
    world.console("start")
    world.console("finish")
    ada.until(lambda: "No champion" in says(ada))
    assert "To come first, a player must finish on top and have won a match." in says(ada)
    assert "2nd" not in says(ada)


@pytest.mark.parametrize("flips", [None, 0, 3])
@pytest.mark.parametrize("what", ["server", "client"])
def test_it_survives_a_restart_in_the_break_or_in_a_match(what, flips):
    world, ada = signed_up("league 2")
    world.console("start")
    if flips is not None:
        at_the_table(ada).do(*["flip"] * flips)
    if what == "server":
        world.restart()
        world.run(2)
    else:
        ada = Person(world, tickets=ada.act(intents.Quit).tickets.values())
    play(play(ada)).until(lambda: ada.menu and ada.labels == ["Back to the lobby"])
    assert "of 2 today" in ada.pick("Back to the lobby").menu.text[1]


def test_a_browser_lands_on_an_open_sign_up_and_takes_no_casual_seat():
    world, _ = signed_up("league 3")
    world.console("start")
    flow = walking_in("")
    ben = Person(world, "Ben", flow).type("Ben")
    ben.until(lambda: "You can still join" in says(ben))
    assert not any(isinstance(message, m.Join) for message in ben.sent)
    ben.pick("Sign up").until(lambda: "You are in from the next round." in says(ben), 2)
    at_the_table(ben)


def test_someone_who_went_straight_to_a_table_is_told_and_signs_up_with_one_action():
    answers = {r.FindProfiles: r.FoundProfiles([], []), r.ClaimProfile: "Ada"}
    join = m.Join("Ada", bytes(32), code="den")
    ada = Person(
        world := World(), flow=lambda context: Launcher(context, join, "").guest(SERVER, True), answers=answers
    )
    world.console("tournament knockout")
    ada.until(lambda: ada.story[-1:] == ["A tournament is open! Press E to join in."], 2)
    ada.do("tournament").until(lambda: "You are in!" in says(ada), 2)
    assert world.tables == []


def test_the_podium_comes_up_by_itself_for_someone_who_leaves_the_last_cards_on_show():
    world, ada = signed_up("league 1 quick max-rounds=1")
    world.console("start")
    at_the_table(ada)
    while "The match is over" not in ada.table.prompt.text:
        ada.do("flip").until(lambda: ada.table.prompt.text)
    ada.until(lambda: ada.table.results, 2 * RESULT_TIME)
    ada.until(lambda: ada.menu and ada.menu.boards, LAST_RESULT_TIME + 1)


def test_the_results_say_that_a_match_with_no_card_does_not_count():
    world = World()
    ada = seated(world)
    ben = Raw(world).join("Ben", rules="classic", players=2)
    ben.open().send(m.Resign())
    ada.until(lambda: ada.table.results or "results" in ada.actions, 5)
    if not ada.table.results:
        ada.do("results")
    assert "does not count" in ada.table.results.facts[0]
    assert [placing.wins_text for placing in ada.table.results.placings] == ["0 wins", "0 wins"]


def test_a_seat_that_was_taken_over_before_its_deal_is_stored_is_not_resigned_by_quitting():
    world, ada = signed_up(bots=0)
    others = {name: Raw(world).identify(name).send(Enter(True)) for name in ("Ben", "Cy", "Di")}
    world.console("start")
    ada.until(lambda: ada.session.table, 15)
    rival = others[ada.session.club.entry.rival].join(table=ada.session.table.table)
    world.break_disk()  # so that the match begins, but cannot be shown
    rival.open()
    ada.act(intents.Quit)
    elsewhere = Person(world)
    elsewhere.until(lambda: elsewhere.session.table and elsewhere.session.table.phase == "dealing", 2).act(intents.Quit)
    assert m.Leave() not in elsewhere.sent
    world.break_disk(False)
    assert world.run(10, lambda: rival.got(m.Snapshot))
    assert [seat.state for seat in rival.last(m.Table).seats] == ["away", "here"]
