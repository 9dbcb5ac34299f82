"""Each player's days and facts, the tournaments that are over, and commands that name what they mean."""

import pytest

from devices import Tablet, beat, newcomer
from war_game.cards import rank
from war_game.events import Ask
from war_game.marking import Attempt
from war_protocol import club, host_words
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.progress import MOST_DAYS, AskProgress, Day, Fact, Progress
from war_server.club import history
from war_server.club.history import History
from war_server.club.past import as_past
from war_server.club.players import Player, Score
from war_server.club.sums import Sums
from war_server.club.tournament import Tournament
from world import World


@pytest.fixture
def world():
    return World()


def at_sums(world, rounds):
    ada, ben = newcomer(world, "Ada"), newcomer(world, "Ben")
    for client in (ada, ben):
        client.join(rules=f"sums max-rounds={rounds}", players=2)
    for client in (ada, ben):
        client.open()
    return ada, ben


def answer(ada, ben):
    """Ada is right and Ben is wrong, so there is no war. Return Ada's numbers."""
    asks = [client.last(Ask) for client in (ada, ben)]
    ada.send(m.Choose(asks[0].n, sum(map(rank, asks[0].cards))))
    ben.send(m.Choose(asks[1].n, 99))
    return tuple(sorted(map(rank, asks[0].cards)))


def today_of(world, name):
    return next(person.today for person in world.obey(h.Who()).people if person.name == name)


def test_a_match_adds_a_day_and_its_facts(world):
    ada, ben = at_sums(world, 3)
    met = {answer(ada, ben) for _ in range(3)}
    progress = world.obey(h.ShowProgress("ada"))
    [day] = progress.days
    assert day == Day(day.date, played=1, won=1, answered=3, right=3)
    assert {(fact.smaller, fact.larger) for fact in progress.facts} == met
    assert {fact.mastery for fact in progress.facts} == {"known"}
    assert {fact.mastery for fact in world.obey(h.ShowProgress("Ben")).facts} == {"missed"}


def test_the_host_sees_sums_while_the_match_goes_on_and_none_twice(world):
    ada, ben = at_sums(world, 2)
    answer(ada, ben)
    assert (today_of(world, "Ada").right, today_of(world, "Ben").right) == (1, 0)
    answer(ada, ben)
    assert today_of(world, "Ben").answered == 2


def test_a_player_is_sent_only_their_own_and_a_guest_none(world):
    ada, ben = at_sums(world, 1)
    answer(ada, ben)
    assert ben.send(AskProgress()).last(Progress).name == "Ben"
    assert Tablet(world).send(AskProgress()).last(Progress) == Progress()


def test_progress_survives_a_crash(world):
    answer(*at_sums(world, 1))
    before = world.obey(h.ShowProgress("Ada"))
    world.crash()
    world.start()
    assert world.obey(h.ShowProgress("Ada")) == before


@pytest.mark.parametrize("command", [h.Forget("Ada"), h.Reset()])
def test_it_is_erased_with_the_player(world, command):
    ada, ben = at_sums(world, 1)
    answer(ada, ben)
    world.obey(command)
    assert history.HISTORY_PREFIX + ada.you.id not in world.store.records()


def test_merged_players_have_both_histories(world):
    ada, ben = at_sums(world, 1)
    answer(ada, ben)
    assert world.obey(h.Give("Ada", "Ben")).ok
    [day] = world.obey(h.ShowProgress("Ada")).days
    assert (day.answered, day.right) == (2, 1)


@pytest.mark.parametrize(
    ("answers", "mastery"), [("+", "known"), ("+-", "missed"), ("-++", "shaky"), ("-+++", "known"), ("+++-+", "shaky")]
)
def test_the_latest_answers_decide_whether_a_fact_is_known(answers, mastery):
    tried = [Attempt(3, 7, each == "+", False) for each in answers]
    [fact] = History().followed_by(history.of_one_match("2027-01-04", False, "product", tried)).facts
    assert fact.mastery == mastery
    assert fact.missed == answers.count("-")


def test_the_days_of_merged_histories_are_in_order():
    monday, tuesday, wednesday = (Day(f"2027-01-0{number}", 1) for number in (4, 5, 6))
    assert History((tuesday,)).followed_by(History((monday, wednesday))).days == (monday, tuesday, wednesday)


def test_only_the_latest_days_are_kept():
    days = tuple(Day(f"{number:04}", 1) for number in range(MOST_DAYS + 5))
    kept = History().followed_by(History(days))
    assert kept.days == days[5:]
    assert history.progress(Player("id", "Ada", ever=Score(club.Tally(len(days)))), kept).earlier.played == 5


def test_the_totals_of_the_last_release_carry_over():
    ever = Score(club.Tally(9, 4), Sums(50, (("7 - 3 = 4", 2), ("2/4 = 1/2", 1))))
    player = Player("id", "Ada", ever=ever, day="2026-12-01", on_that_day=Score(club.Tally(2, 1), Sums(10)))
    progress = history.progress(player, history.from_totals(player))
    assert progress.days == [Day("2026-12-01", 2, 1, 10, 10)]
    assert progress.earlier == Day("", 7, 3, 40, 37)
    assert progress.facts == [Fact("difference", 3, 7, missed=2), Fact("fraction", 2, 4, missed=1)]


def test_the_console_prints_progress(world):
    ada, ben = at_sums(world, 1)
    smaller, larger = answer(ada, ben)
    command = host_words.parse("progress Ada")
    assert f"known: {smaller} + {larger} = {smaller + larger}" in host_words.spell(command, world.obey(command))


# Tournaments


def league(world):
    entrants = [newcomer(world, name) for name in ("Ada", "Ben", "Cat")]
    world.obey(h.OpenSignUp("league", rounds=2))
    for entrant in entrants:
        entrant.send(club.Enter(True))
    world.obey(h.Start())
    world.run(12)
    return world.obey(h.ShowStandings()).tournament


def finished_league(world):
    league(world)
    while (tournament := world.obey(h.ShowStandings()).tournament).stage != "over":
        world.obey(h.FinishRound())
        world.run(12)
    return tournament


def places(tournament):
    return [(entrant.name, entrant.place, entrant.points) for entrant in tournament.entrants]


@pytest.mark.parametrize("command", [h.OpenSignUp("knockout"), h.CallOff()])
def test_a_finished_tournament_keeps_its_places(world, command):
    tournament = finished_league(world)
    assert world.obey(command).ok
    world.crash()
    world.start()
    [past] = world.obey(h.ShowPast()).tournaments
    assert places(past) == places(tournament)
    assert past.ended_on == tournament.ended_on


def test_a_league_that_ended_early_is_kept_with_the_rounds_that_it_had():
    tournament = Tournament("league", "quick", 3, entrants=list("abcd"))
    tournament.start(bytes)
    tournament.end("2026-03-02")
    assert (tournament.rounds, as_past(tournament, 1).rounds) == (3, 1)


def test_a_forgotten_name_leaves_past_tournaments(world):
    finished_league(world)
    world.obey(h.CallOff())
    world.obey(h.Forget("Ada"))
    [past] = world.obey(h.ShowPast()).tournaments
    assert sorted(entrant.name for entrant in past.entrants) == ["Ben", "Cat", "Someone"]
    assert not any(b"Ada" in row for row in world.store.records().values())


def test_a_reset_erases_past_tournaments(world):
    finished_league(world)
    world.obey(h.Reset())
    assert world.obey(h.ShowPast()).tournaments == []


def test_finishing_a_round_that_is_over_does_not_end_the_next(world):
    first = league(world)
    assert world.obey(h.FinishRound(first.id, first.round)).ok
    world.run(12)
    assert world.obey(h.FinishRound(first.id, first.round)).reason == "another_round"
    assert world.obey(h.ShowStandings()).tournament.stage == "playing"


def test_calling_off_an_old_sign_up_leaves_the_new_one(world):
    world.obey(h.OpenSignUp("league"))
    old = world.obey(h.ShowStandings()).tournament
    world.obey(h.OpenSignUp("knockout"))
    assert world.obey(h.CallOff(old.id)).reason == "another_tournament"


def test_the_console_can_name_the_round():
    assert host_words.parse("finish round 2") == h.FinishRound(round=2)


def test_the_host_sees_who_has_signed_up(world):
    ada, ben = newcomer(world, "Ada"), newcomer(world, "Ben")
    beat(ada, ben)
    world.obey(h.OpenSignUp("league"))
    ada.send(club.Enter(True))
    assert {person.name: person.entered for person in world.obey(h.Who()).people} == {"Ada": True, "Ben": False}
    assert today_of(world, "Ada").won == 1
