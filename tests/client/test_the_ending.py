"""The ending as a table sees it: highlights, the tally, points, Help and the television."""

import pytest

from lesson import Lesson, projector
from person import Person, against_the_house, seated, walking_in
from war_client.presenter import endings
from war_client.presenter.flows.projector import ENDING_SECONDS
from war_client.presenter.settings import TOUCH
from war_client.terminal import screen
from war_game.events import Move, Result, Reveal
from world import World

NAMES = ["Ada", "Ben", "Cy"]


def finish(people):
    for person in people:
        person.until(lambda person=person: person.table and person.table.felt).do("auto")
    for person in people:
        person.until(lambda person=person: person.table.results or "results" in person.actions).play_to_the_results()


def watched_table(rules, names=NAMES):
    world = World()
    people = [seated(world, name, rules, len(names)) for name in names]
    television = projector(world)
    television.until(lambda: television.view.top.table)
    return people, television


def shown_on(television):
    table = television.view.top.table
    return table and table.results


def highlights_in(results):
    return {placing.name: placing.highlight for placing in results.placings}


def test_every_screen_shows_the_same_highlights_and_tally():
    people, television = watched_table("family max-rounds=8")
    finish(people)
    shown = shown_on(television.until(lambda: shown_on(television)))
    assert len({placing.highlight_picture for placing in shown.placings if placing.highlight}) == 3
    for person in people:
        assert highlights_in(person.table.results) == highlights_in(shown)
        assert person.table.results.tally == shown.tally
        assert person.table.results.picture == shown.picture


def test_each_win_is_a_star_and_the_leader_is_named():
    people, _ = watched_table("classic max-rounds=1", NAMES[:2])
    wins = dict.fromkeys(NAMES[:2], 0)
    for _ in range(3):
        finish(people)
        results = people[0].table.results
        wins[results.placings[0].name] += 1
        assert {placing.name: len(placing.stars) for placing in results.placings} == wins
        assert results.tally == endings.who_leads(wins)
        assert results.tally in results.spoken
        for person in people:
            person.do("rematch")


@pytest.mark.parametrize(
    ("wins", "told"),
    [
        ({"Ada": 1, "Ben": 2}, "Ben leads with 2 wins."),
        ({"Ada": 1, "Ben": 0, "Cy": 1}, "Ada and Cy are level on 1 win each."),
        ({"Ada": 0, "Ben": 0}, ""),
        ({"Ada": 3}, ""),
    ],
)
def test_who_leads(wins, told):
    assert endings.who_leads(wins) == told


def test_the_television_keeps_the_ending_although_the_table_deals_again():
    people, television = watched_table("classic max-rounds=1", NAMES[:2])
    finish(people)
    television.until(lambda: shown_on(television))
    began = television.world.now
    for person in people:
        person.do("rematch")
    people[0].until(lambda: people[0].table.felt)
    assert shown_on(television)
    television.until(lambda: television.view.top.table.felt, ENDING_SECONDS + 1)
    assert television.world.now - began > ENDING_SECONDS - 2


def test_a_replaced_name_does_not_stay_in_the_ending_that_the_television_keeps():
    world = World()
    people = [Person(world, name, walking_in(name, "classic max-rounds=1")) for name in NAMES[:2]]
    people[1].until(lambda: people[1].table and people[1].table.room)
    people[0].do("ready")
    television = projector(world)
    television.until(lambda: television.view.top.table)
    finish(people)
    television.until(lambda: shown_on(television))
    for person in people:
        person.do("rematch")
    people[0].until(lambda: people[0].table.felt)
    television.world.console("rename Ben = Bob")
    television.world.run(2)
    assert "Ben" not in str(television.view)


def test_the_television_shows_a_finals_ending_before_the_podium():
    lesson = Lesson("knockout quick max-rounds=6", 4)
    lesson.start()
    final = lesson.until(lambda screen: screen.table and screen.table.results)
    began = lesson.world.now
    lesson.finish()
    assert lesson.world.now - began > ENDING_SECONDS - 1
    assert not final.table.results.tally


def test_a_match_for_points_is_shown_in_points():
    ada = against_the_house(World(), "family score=points max-rounds=7").play_to_the_results()
    results = ada.table.results
    points = ada.session.match.record.result.points
    assert results.placings[0].count_text == f"{max(points)} points"
    assert results.chart.samples[-1] == tuple(points)
    assert results.facts[-1].endswith("Most points wins.")


def test_an_empty_pile_does_not_end_a_line_where_there_are_rescues():
    ada = against_the_house(World(), "family max-rounds=2").play_to_the_results()
    assert not ada.table.results.chart.zero_is_out


@pytest.mark.parametrize(
    ("reason", "places", "points", "out", "told"),
    [
        ("round_limit", [1, 2, 3], [5, 4, 0], (), "That was the last round. Most points wins."),
        ("round_limit", [1, 2, 3], [5, 5, 0], (), "Ada and Ben are level on points, so their cards decide."),
        ("round_limit", [1, 1, 3], [5, 5, 0], (), "Ada and Ben are level on points."),
        ("round_limit", [1, 2, 3], [5, 4, 9], (2,), "only for those who were still in at the end."),
        ("last_seat", [1, 2, 3], [5, 6, 0], (1, 2), "only for those who were still in at the end."),
        ("last_seat", [1, 2, 3], [5, 4, 0], (1, 2), "Nobody else has any cards."),
        ("short_draw", [1, 2, 3], [5, 4, 0], (), "A war could not be paid for. Most points wins."),
    ],
)
def test_the_reason_agrees_with_the_points(reason, places, points, out, told):
    result = Result(0 if places.count(1) == 1 else None, places, reason, 9, 0, [9, 8, 0], points)
    last = Reveal(9, 9, (), result.counts, out=out)
    assert endings.why_it_ended(result, None, last, NAMES, None).endswith(told)


def test_cards_that_left_with_a_player_did_not_run_out_in_a_tie():
    result = Result(None, [1, 1, 3], "no_cards", 9, 0, [0, 0, 0])
    told = endings.why_it_ended(result, Move(12, seat=2), Reveal(12, 9, (), result.counts), NAMES, None)
    assert told == "Cy left, and nobody else had any cards."


def test_a_phone_has_the_check_and_the_code_in_help():
    ada = against_the_house(World(), "quick max-rounds=2", settings=TOUCH).play_to_the_results()
    results = ada.table.results
    assert not results.warning
    assert results.code not in results.spoken
    assert ada.do("help").menu.text[:2] == (results.verdict, results.code)


def test_four_players_highlights_fit_an_ordinary_terminal():
    ada = against_the_house(World(), "family max-rounds=9", 4).play_to_the_results()
    drawn = "\n".join(map("".join, screen.draw(ada.view, 80, 24).text))
    results = ada.table.results
    for text in (*(placing.highlight for placing in results.placings), results.tally, results.code, "again"):
        assert text in drawn


def test_the_chart_does_not_dip_while_cards_lie_in_a_war():
    results = against_the_house(World(), "automatic max-rounds=20").play_to_the_results().table.results
    assert " 0 wars" not in results.facts[0]
    assert {sum(counts) for counts in results.chart.samples} == {52}


def after_a_match():
    people, _ = watched_table("family max-rounds=2")
    finish(people)
    return people


def test_other_game_stays_in_sight_after_picking_one():
    ada, _, _ = after_a_match()
    ada.do("change_game").pick("Peace")
    assert "change_game" in [action.id for action in ada.table.actions if action.main]


def test_results_keep_their_title_when_another_game_is_next():
    ada, ben, _ = after_a_match()
    ada.do("change_game").pick("Peace")
    assert ben.table.title == "Family game, 2 rounds"
    assert ben.table.actions[0].label == "play"
    assert ben.do("help").menu.title == "The next game: Peace, 50 rounds"


def test_a_replaced_game_is_one_tap_away_and_everyone_reads_who_replaced_it():
    ada, ben, cy = after_a_match()
    ada.do("change_game").pick("Times tables", "The 3", "The 7", "Go")
    ben.do("change_game").pick("Classic")
    assert "Ben changed the next game to Classic, 50 rounds." in ada.story
    assert "Back to Family game, 2 rounds" in ada.do("change_game").labels
    ada.pick("Back to 3 and 7 times tables")
    assert "Ada changed the next game to 3 and 7 times tables." in cy.story


def test_the_results_come_up_unasked_on_every_screen_together():
    people, television = watched_table("family max-rounds=2")
    while "results" not in people[0].actions:
        television.world.run(5)
        for person in people:
            person.do("flip")
        television.until(lambda: people[0].prompt)
    assert not shown_on(television)
    television.until(lambda: shown_on(television))
    television.until(lambda: all(person.table.results for person in people), seconds=1)
    assert "space" not in people[0].table.actions[0].keys
    assert "enter" not in people[0].table.actions[0].keys
