"""What players and the projector are shown when people sleep, or programs restart, during a tournament."""

from copy import deepcopy
from functools import partial

import pytest
from test_entering import at_the_table, play, says

from lesson import Lesson, lines_of, projector
from person import Person, walking_in
from war_client.presenter import boards, club_words
from war_client.presenter.screen.stages import screen_of
from war_client.session.membership import Membership
from war_protocol import club
from war_protocol import messages as m
from world import Raw, World


def browser(world, name, tickets=()):
    flow = walking_in(name)
    return Person(world, name, flow, tickets=tickets)


def everything_said(person):
    return f"{says(person)} {person.prompt}"


def refuse_waiting_rooms(person):
    def check(view):
        assert not (person.table and person.table.room)

    person.on_view = check


def semi_finalists_on_their_results():
    """Return the world, the winner and the loser of one semi-final. The other semi-final is still to be played."""
    world = World(grace=300, turn_time=300)
    world.console("tournament knockout quick max-rounds=9")
    people = {name: browser(world, name) for name in ("Ada", "Ben", "Cy", "Di")}
    for person in people.values():
        person.until(lambda person=person: person.menu and "Sign up" in person.labels).pick("Sign up")
    world.console("start")
    ada = at_the_table(people["Ada"])
    rival = at_the_table(people[ada.session.club.entry.rival]).do("auto")
    play(ada)
    rival.until(lambda: rival.table.results or "results" in rival.actions)
    if not rival.table.results:
        rival.do("results")
    world.run(1.5)
    winner, loser = sorted([ada, rival], key=lambda person: person.session.club.entry.state == "out")
    assert loser.session.club.entry.state == "out"
    return world, winner, loser


def after_its_gateway_restarts(person):
    """Kill the person's presenter, and start another that has only what was saved."""
    name = person.session.club.name
    tickets = deepcopy(list(person.tickets.values()))
    wire = person.wire
    person.wires = {}
    wire.cut()
    return partial(browser, person.world, name, tickets)


@pytest.mark.parametrize("restarted", ["server", "gateway", "server and gateway"])
def test_semi_finalists_on_their_results_are_told_how_they_stand_after_a_restart(restarted):
    world, winner, loser = semi_finalists_on_their_results()
    openers = [after_its_gateway_restarts(each) for each in (winner, loser) if "gateway" in restarted]
    if "server" in restarted:
        world.restart()
    if openers:
        winner, loser = (opener() for opener in openers)
    for person in (winner, loser):
        refuse_waiting_rooms(person)
    world.run(2)
    assert "You are through" in everything_said(winner)
    assert "You are out" in everything_said(loser)
    world.run(20)
    if winner.table:
        winner.do("carry_on")
    assert "You are through" in says(winner)
    assert world.hub.club.state.records.tournament.withdrawn == []


def test_a_finalist_with_an_old_ticket_is_taken_to_the_final():
    world, winner, _ = semi_finalists_on_their_results()
    reopen = after_its_gateway_restarts(winner)
    rival = next(seat for table in world.tables if table.unfinished for seat in table.roster.seats)
    world.console(f"remove {rival.name}")
    world.run(12)
    winner = at_the_table(reopen())
    assert winner.session.table.table == winner.session.club.entry.table


@pytest.mark.parametrize(("round", "said"), [(2, "from the next round"), (3, "you have no more matches")])
def test_someone_who_was_not_paired_is_promised_only_a_round_that_will_come(round, said):
    ada = Membership(send=lambda message: None)
    ada.you = club.You("Ada", "a")
    ada.tournament = club.Tournament("playing", "league", round=round, rounds=3, entrants=[club.Entrant("Ada", id="a")])
    ada.entry = club.Entry("waiting")
    assert said in club_words.own_part(ada)
    assert club_words.has_matches_left(ada) == (round == 2)


def test_a_hold_is_shown_to_the_player_who_waits_and_on_the_projector():
    lesson = Lesson("knockout", 3, idle=3)
    ada = browser(lesson.world, "Zed")
    ada.until(lambda: ada.menu and "Sign up" in ada.labels).pick("Sign up")
    lesson.start()
    for idler in lesson.idlers:
        idler.send(m.Away(True))
    lesson.until(lambda screen: screen.about == boards.on_hold())
    ada.until(lambda: ada.prompt == boards.on_hold(), 15)
    assert boards.on_hold() in boards.tournament_state(ada.session.club.tournament)
    for idler in lesson.idlers:
        idler.send(m.Away(False))
    ada.until(lambda: ada.prompt != boards.on_hold() and lesson.screen.about != boards.on_hold(), 2)


def test_the_projector_lists_those_who_are_here():
    world = World()
    screen = projector(world)
    Raw(world).identify("Ada")
    Raw(world).identify("Ben").send(m.Away(True))
    world.run(2)
    [line] = lines_of(screen.view.top)
    assert line.name.endswith("Ada")


def test_animals_go_before_names_and_do_not_change_their_order():
    entrants = [club.Entrant(f"Pupil {number}", animal=("fox", "bee")[number % 2]) for number in range(60)]
    screen = screen_of(club.Tournament("signing_up", rules="quick", entrants=entrants), club.Standings(), "")
    assert [line.name for line in lines_of(screen)[:2]] == ["🦊 Pupil 0", "🐝 Pupil 1"]
    assert screen.slides[0].columns[0].caption == "P"
