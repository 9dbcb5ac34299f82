"""The projector follows the play, and neither it nor a pupil's phone shows anyone as last, slow or wrong."""

import pytest

from devices import beat, newcomer
from lesson import Lesson, lines_of, projector
from person import seated
from war_client.presenter import boards
from war_client.presenter.leaders import leading_entrants
from war_client.presenter.screen.slides import without_animal
from war_client.presenter.screen.stages import screen_of
from war_protocol import messages as m
from war_protocol.club import Entrant, Pairing, Standings, Tournament
from world import World


def names_at_the_table(screen):
    table = screen.view.top.table
    return {seat.name for seat in table.felt.seats} if table and table.felt else set()


def dealt(world, *names, rules="classic"):
    people = [seated(world, name, rules, len(names)) for name in names]
    people[0].until(lambda: all(person.table and person.table.felt for person in people))
    return people


def playing(world, *names):
    for person in dealt(world, *names):
        person.do("auto")


def watches(screen):
    return sum(isinstance(message, m.Watch) for message in screen.sent)


def test_it_leaves_an_idle_pupil_for_a_match_and_stays_there():
    world = World()
    seated(world, "Idle", "quick")
    screen = projector(world)
    screen.until(lambda: screen.view.top and screen.view.top.table)
    playing(world, "Ada", "Ben")
    screen.until(lambda: names_at_the_table(screen) == {"Ada", "Ben"}, 5)
    playing(world, "Cy", "Di", "Ed")
    world.run(40)
    assert names_at_the_table(screen) == {"Ada", "Ben"}


def test_it_moves_on_from_a_stalled_match_though_that_has_more_people():
    world = World()
    dealt(world, "Cy", "Di", "Ed")
    screen = projector(world)
    screen.until(lambda: screen.view.top and names_at_the_table(screen))
    playing(world, "Ada", "Ben")
    screen.until(lambda: names_at_the_table(screen) == {"Ada", "Ben"}, 35)


def test_it_does_not_flit_between_stalled_matches():
    world = World()
    dealt(world, "Ada", "Ben")
    dealt(world, "Cy", "Di", "Ed")
    screen = projector(world)
    world.run(55)
    assert watches(screen) == 1
    assert screen.view.top.table is None


def test_todays_best_come_back_while_the_players_sit_at_their_results():
    world = World()
    beat(newcomer(world, "Zoe"), newcomer(world, "Yan"))
    people = dealt(world, "Ada", "Ben", rules="classic max-rounds=1")
    screen = projector(world)
    for person in people:
        person.do("auto")
    screen.until(lambda: screen.view.top and screen.view.top.table and screen.view.top.table.results)
    first, second = screen.view.top.table.results.placings
    assert first.place == "1st"
    assert second.place == second.count_text == ""
    screen.until(lambda: screen.view.top.table is None, 35)
    assert [without_animal(line.name) for line in screen.view.top.slides[0].columns[-1].lines] == ["Zoe"]


def test_nobody_is_shown_as_slow_at_a_sum():
    world = World()
    ada, _ = dealt(world, "Ada", "Ben", rules="sums")
    screen = projector(world)
    ada.until(lambda: ada.table.choice).type("0")
    world.run(10)
    table = screen.view.top.table
    assert {seat.status.kind for seat in table.felt.seats} == {"online"}
    assert {seat.score_text for seat in table.felt.seats} == {""}
    assert "Ben" not in table.holdup + table.prompt.text


def test_no_points_are_shown_until_someone_has_one():
    world = World()
    ada, _ = dealt(world, "Ada", "Ben", rules="times")
    screen = projector(world)
    screen.until(lambda: screen.view.top and names_at_the_table(screen))
    assert all(seat.score_text for seat in ada.table.felt.seats)
    assert [seat.score_text for seat in screen.view.top.table.felt.seats] == ["", ""]


def test_nothing_says_that_an_answer_was_wrong():
    world = World()
    ada, ben = dealt(world, "Ada", "Ben", rules="sums")
    screen = projector(world)
    world.run(1)
    ada.type("997")
    ben.type("998")
    screen.until(lambda: screen.view.top.table.felt.seats[0].sum)
    table = screen.view.top.table
    assert ada.table.felt.pot.why
    assert table.felt.pot.why == ""
    assert ada.table.felt.pot.why not in repr(table.story)


def league(places, stage="over"):
    entrants = [Entrant(f"P{9 - n}", place, points=9 - place, id=str(n), here=True) for n, place in enumerate(places)]
    return Tournament(stage, "league", "quick", 1, 1, 0, entrants)


@pytest.mark.parametrize(
    ("places", "public"),
    [
        ([1, 2, 3], [1]),
        ([1, 2, 3, 4], [1, 2]),
        ([1, 2, 3, 4, 5], [1, 2, 3]),
        ([1, 2, 2, 2, 5], [1]),
        ([1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4]),
        ([1, 2, 3, 4, 4, 6, 7, 8], [1, 2, 3]),
    ],
)
def test_the_leaders_never_give_away_who_is_last(places, public):
    assert [each.place for each in leading_entrants(league(places))] == public


def test_under_the_podium_the_others_go_by_name_with_no_places():
    screen = screen_of(league([1, 2, 3, 4]), Standings(), "")
    assert [step.place for step in screen.podium] == [1, 2]
    assert [(line.name, line.place, line.figures) for line in lines_of(screen)] == [("P6", "", ()), ("P7", "", ())]


def test_a_maths_match_in_a_league_shows_its_winner_and_no_points():
    people = league([1, 2]).entrants
    tournament = Tournament("playing", "league", "sums", 1, 2, 0, people, [Pairing(1, [0, 1], "played", 0, "", [9, 0])])
    [match] = screen_of(tournament, Standings(), "").slides[0].columns[-1].matches
    assert [(line.name, line.mark, line.figures) for line in match] == [("P8", "", ()), ("P9", "won", ())]


def test_a_big_league_gives_places_only_to_its_leaders():
    lesson = Lesson("league 2 quick max-rounds=2", 34)
    lesson.start()
    screen = lesson.until(lambda screen: screen.title == "League round 2 of 2")
    assert 0 < len({line.name for line in lines_of(screen) if line.place}) <= 10


def test_a_phone_lists_the_leaders_and_its_own_row():
    [board] = boards.tournament_boards(league([1, 2, 3, 4, 5, 6]), "4", leaders_only=True)
    assert [row[0] for row in board.rows] == ["1", "2", "3", "5"]
    assert board.yours == 3


def test_maths_matches_show_how_far_they_have_got_and_not_who_is_ahead():
    lesson = Lesson("league 2 times max-rounds=20", 4)
    lesson.start()
    screen = lesson.until(lambda screen: any(0.2 < (line.share or 0) < 1 for line in lines_of(screen)))
    one, other = max(screen.slides[0].columns[-1].matches, key=lambda match: match[0].share or 0)
    assert one.note == f"turn {round(one.share * 20)} of 20"
    assert (other.note, other.share, other.figures) == (one.note, one.share, ())
    assert "round" not in screen.about


def test_a_bye_alone_makes_nobody_a_leader():
    people = [Entrant("Bye", points=2), *(Entrant(name, 2) for name in "ABCD")]
    assert leading_entrants(Tournament("playing", "league", "times", 1, 2, 0, people)) == []
