"""What a projector shows of a lesson, from the sign-up to the podium."""

import pytest
from msgspec import structs

from lesson import ADDRESS, Lesson, is_live, lines_of, names_on, projector
from person import seated
from war_client.presenter.screen.slides import ROWS, without_animal
from war_client.presenter.screen.stages import screen_of
from war_protocol import messages as m
from war_protocol.club import Entrant, Pairing, Standings, Tournament
from world import World, entrants

KNOCKOUT, LEAGUE = "knockout quick max-rounds=6", "league 2 quick max-rounds=6"


def check_everyone_is_on(screen, names):
    assert names_on(screen) == set(names)
    assert len(screen.slides) <= 8
    assert all(len(each.lines) + 2 * len(each.matches) <= ROWS for slide in screen.slides for each in slide.columns)


@pytest.mark.parametrize("players", [3, 17, 28, 40, 130])
@pytest.mark.parametrize("tournament", [KNOCKOUT, LEAGUE])
def test_everyone_can_find_their_name_at_every_stage(tournament, players):
    lesson = Lesson(tournament, players, idle=1)
    check_everyone_is_on(lesson.screen, lesson.names)
    check_everyone_is_on(lesson.start(), lesson.names)
    podium = lesson.finish()
    check_everyone_is_on(podium, lesson.names)
    assert lesson.projector.session.club.tournament.winners[0].name in podium.title


def test_the_sign_up_has_the_address_the_game_and_who_is_away():
    lesson = Lesson("knockout products", 3, idle=1)
    lesson.idlers[0].wire.cut()
    screen = lesson.until(lambda screen: lines_of(screen)[-1].note == "away")
    assert (screen.title, screen.invitation.address) == ("Join the knockout", "192.168.100.200:7728")
    assert screen.about.startswith("Multiplying")


def test_a_list_on_several_pages_goes_by_the_alphabet():
    names = ["zoe", "Émile", "Fay", "Dan", *(f"Bot {number}" for number in range(60, 0, -1))]
    screen = screen_of(Tournament("signing_up", rules="quick", entrants=[*map(Entrant, names)]), Standings(), "")
    assert [line.name for line in lines_of(screen)] == [*names[:3:-1], "Dan", "Émile", "Fay", "zoe"]
    assert [column.caption for column in screen.slides[1].columns] == ["B", "B to Z"]
    assert (screen.slides[1].caption, screen.footnote) == ("Page 2 of 2", "Just in: Bot 1")


def test_a_knockout_counts_down_and_shows_cards_byes_and_forfeits():
    lesson = Lesson(KNOCKOUT, 15, idle=2)
    screen = lesson.start()
    assert (screen.title, screen.figure_label) == ("Knockout round 1", "seconds to start")
    assert [each.caption for each in screen.slides[0].columns] == [
        "Knockout round 1",
        "Quarter-finals",
        "Semi-finals",
        "Final",
    ]
    (lucky,) = [line.name for line in lines_of(screen) if line.note == "bye"]
    assert [line.name for match in screen.slides[0].columns[1].matches for line in match if line.name] == [lucky]
    lesson.until(lambda screen: screen.figure == "3")
    live = lesson.until(is_live).slides[0].columns[0].matches
    counts = [pairing.counts for pairing in lesson.projector.session.club.tournament.pairings]
    assert [[int(count) for line in match for count in line.figures] for match in live] == counts
    screen = lesson.until(lambda screen: any(line.note == "forfeit" for line in lines_of(screen)))
    assert {without_animal(line.name) for line in lines_of(screen) if line.note == "forfeit"} <= set(lesson.names[-2:])


def test_the_final_is_shown_as_a_table_and_the_finalists_take_the_podium():
    lesson = Lesson(KNOCKOUT, 4)
    lesson.start()
    assert lesson.until(lambda screen: screen.kind == "match").title == "Final"
    screen = lesson.until(lambda screen: screen.table.felt)
    finalists = {seat.name for seat in screen.table.felt.seats}
    first, second = lesson.finish().podium
    assert set(map(without_animal, first.names + second.names)) == finalists
    assert {without_animal(line.name) for line in lines_of(lesson.screen) if not line.place} == set(
        lesson.names
    ) - finalists
    assert lesson.screen.table is None


def test_a_knockout_that_nobody_came_to_has_no_champion():
    lesson = Lesson(KNOCKOUT, 4, idle=4)
    lesson.start()
    screen = lesson.finish()
    assert (screen.title, screen.podium) == ("No champion this time", ())
    check_everyone_is_on(screen, lesson.names)


def test_a_replay_lots_and_an_empty_pairing_are_told():
    pairings = [
        Pairing(1, [0, 1], draws=1),
        Pairing(1, [2, 3], "lot", 3, counts=[26, 26]),
        *[Pairing(1, [], "bye")] * 2,
    ]
    people = [Entrant(name, here=True) for name in ("Ada", "Ben", "Cy", "Di")]
    screen = screen_of(Tournament("playing", "knockout", "quick", 1, 3, 0, people, pairings), Standings(), "")
    notes = [[line.note for line in match] for match in screen.slides[0].columns[0].matches]
    assert notes == [["replay", "replay"], ["", "by lot"], ["nobody", ""], ["nobody", ""]]
    assert screen.footnote.endswith("A drawn match is played again.")


def test_a_tournament_of_a_game_from_a_newer_release_is_followed():
    people = [Entrant("Ada"), Entrant("Ben")]
    tournament = Tournament("playing", "league", "snap", 1, 1, 0, people, [Pairing(1, [0, 1])])
    check_everyone_is_on(screen_of(tournament, Standings(), ""), ["Ada", "Ben"])


def test_a_table_that_the_session_refuses_is_asked_for_once():
    world = World()
    screen = projector(world)
    screen.tamper = lambda sent: structs.replace(sent, rules="snap") if isinstance(sent, m.Table) else sent
    seated(world, "Ada")
    world.run(10)
    assert sum(isinstance(message, m.Watch) for message in screen.sent) == 1
    assert screen.view.top.table is None


def test_a_league_invites_latecomers_until_its_last_round():
    lesson = Lesson(LEAGUE, 6, idle=1)
    assert lesson.start().invitation.call.startswith("Late?")
    lesson.world.console("lock")
    lesson.until(lambda screen: screen.invitation.call.startswith("The door is shut"))
    lesson.world.console("unlock")
    screen = lesson.until(lambda screen: screen.title == "League round 2 of 2")
    table, matches = screen.slides[0].columns
    assert screen.invitation is None
    assert [line.place for line in table.lines] == ["1", "1"]  # the third has points only from a forfeit
    assert len(matches.matches) == 3
    assert sum(int(line.figures[-1]) for line in table.lines) == 4


@pytest.mark.parametrize("kind", ["knockout", "match"])
def test_it_says_when_it_is_not_live_and_goes_on_after_a_crash_of_a_locked_server(kind):
    lesson = Lesson("knockout quick", 4)
    lesson.world.console("lock")
    lesson.start()
    lesson.until(lambda screen: screen.kind == kind)
    lesson.world.run(1)
    lesson.world.crash()
    assert lesson.until(lambda screen: screen.alert).kind == kind
    lesson.world.start()
    assert lesson.until(lambda screen: not screen.alert).kind == kind
    assert lesson.finish().podium


def test_calling_it_off_during_the_final_brings_back_the_code_with_todays_scores():
    lesson = Lesson(KNOCKOUT, 4)
    lesson.start()
    lesson.until(lambda screen: screen.kind == "match")
    lesson.world.console("cancel")
    screen = lesson.until(lambda screen: screen.kind == "invitation")
    assert [line.figures[-1] for line in lines_of(screen)] == ["1", "1"]


def shows_a_waiting_room(projector):
    screen = projector.view.top
    return screen and screen.table and screen.table.room


def test_it_leaves_a_casual_table_for_a_tournament_and_goes_back():
    seated(world := World(), "Ada")
    screen = projector(world)
    screen.until(lambda: shows_a_waiting_room(screen))
    entrants(world, 3)
    world.console("tournament league")
    assert screen.until(lambda: screen.view.top.figure == "3").view.top.table is None
    world.console("cancel")
    screen.until(lambda: shows_a_waiting_room(screen))
    assert sum(isinstance(message, m.Watch) for message in screen.sent) == 2


def test_after_a_restart_it_shows_the_address_and_then_the_next_table():
    screen = projector(world := World())
    screen.until(lambda: screen.view.top)
    world.stop()
    world.start()
    world.run(2)
    assert screen.view.top.link == ADDRESS
    assert screen.view.notice == ""
    assert screen.view.top.alert == ""
    seated(world, "Ada")
    screen.until(lambda: shows_a_waiting_room(screen))
