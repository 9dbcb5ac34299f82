"""Keeping people at one table: a host, latecomers, another game, pausing, and finishing early."""

import pytest

from war_game.bots import Haphazard
from war_game.events import Reveal
from war_game.rules import VARIANTS
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_server.table.play import Play
from world import Raw, Robot, World, bot_join, dealt

LONG = "classic face-down=0"


def table_of(client):
    return client.last(m.Table)


def names(client):
    return [seat.name for seat in table_of(client).seats]


def between_matches(world, seats=3):
    """Ada has won a match at an open table of four."""
    players = [Raw(world).join(name, code="den") for name in ["Ada", "Ben", "Cy"][:seats]]
    for step in (Raw.ready, Raw.open, Raw.flip):
        for player in players:
            step(player)
    for player in players[1:]:
        player.send(m.Resign())
    return players


@pytest.mark.parametrize("rules", ["classic", "bettelmann"])
def test_the_host_says_when_to_deal(rules):
    world = World()
    ada = Raw(world).join(rules=rules, open="public", host=True)
    ben = Raw(world).join("Ben", table=table_of(ada).table, host=True)
    world.run(100)
    assert [(seat.host, seat.ready) for seat in table_of(ben).seats] == [(True, False), (False, True)]
    assert (ben.send(m.Start()).errors, table_of(ada.ready()).phase) == (["not_allowed"], "dealing")


def test_tables_with_people_and_a_free_seat_are_listed_first():
    world = World()
    Raw(world).join("Bot", bot=True, rules="peace")
    between_matches(world)
    Raw(world).join("Di", rules="quick")
    listed = Raw(world).send(m.Browse()).last(m.Tables).tables
    assert [(table.names, table.people) for table in listed] == [(["Di"], 1), (["Bot"], 0)]


def test_a_latecomer_and_a_watcher_are_seated_when_the_match_ends():
    world = World()
    ada, ben = between_matches(world, 2)
    ada.ready(), ben.ready(), ada.open(), ben.open()
    cy = Raw(world).join("Cy", code="den", wait=True)
    di = Raw(world).send(m.Watch(code="den")).join("Di", code="DEN", wait=True)
    ed = Raw(world).join("Ed", code="den", wait=True)
    assert (table_of(ada).next, table_of(cy).you, len(cy.got(m.Snapshot))) == (["Cy", "Di", "Ed"], None, 1)
    ben.send(m.Resign())
    assert (names(ada), table_of(ada).next, table_of(ada).watchers) == (["Ada", "Ben", "Cy", "Di"], ["Ed"], 1)
    assert list(map(type, di.inbox[-3:])) == [m.End, m.Seated, m.Table]
    ben.send(m.Leave()), ada.ready()
    for player in (ada, cy, di, ed):
        player.open()
    assert ed.last(m.Snapshot).you == 3


def test_another_game_keeps_the_seats_and_the_tally():
    world = World(variants_off=frozenset({"casino"}))
    ada, ben, cy = between_matches(world)
    ben.ready(), cy.ready()
    ada.send(m.Change("casino"), m.Change("bettelmann"), m.Change("nonsense"), m.Change("peace"))
    assert (ada.errors, table_of(cy).seats[0].wins) == (["variant_off", "bad_request", "bad_request"], 1)
    assert ada.ready().last(Commit).rules == table_of(cy).rules == "peace low-wins=yes"
    assert ada.send(m.Change("classic")).errors[-1] == "out_of_turn"


def test_a_table_shrinks_for_a_two_seat_game_and_grows_again():
    ada, _ = between_matches(World(), 2)
    assert [table_of(ada.send(m.Change(rules))).size for rules in ("bettelmann", "classic")] == [2, 4]


def test_those_who_agree_start_without_someone_who_then_watches_and_keeps_their_wins():
    world = World()
    ada, ben, cy = between_matches(world)
    assert ben.ready().send(m.Start()).errors == ["not_allowed"]
    world.run(10)
    assert "takes two" in ben.send(m.Start()).last(m.Error).message
    cy.ready(), ben.send(m.Start()), ben.open(), cy.open()
    assert (table_of(ada).you, ada.last(m.Snapshot).names, ada.last(m.Snapshot).you) == (None, ["Ben", "Cy"], None)
    ada.join("Ada", code="den", wait=True)
    ben.flip()
    cy.flip()
    cy.send(m.Resign())
    assert [(seat.name, seat.wins) for seat in table_of(ada).seats] == [("Ben", 1), ("Cy", 0), ("Ada", 1)]


def test_a_watcher_cheers_with_the_set_phrases_only():
    world = World(free_chat=True)
    ada, _ = dealt(world, code="den")
    fan = Raw(world).send(m.Watch(code="den", name="Gran"), m.Say("play the ace"), m.Say("wow!"))
    assert (ada.got(m.Said), fan.errors) == ([m.Said("Gran", "Wow!", watcher=True)], ["not_allowed"])


def test_a_pause_stops_the_turn_and_the_grace_and_both_go_on_from_where_they_stood():
    world = World()
    ada, ben, cy = dealt(world, LONG, seats=3)
    ada.flip(), cy.wire.cut()
    world.run(20)
    assert table_of(ben.send(m.Clocks(paused=True))).paused == "Ben"
    world.run(300)
    assert (ben.got(m.Defaulted), ada.last(m.Waiting).seats) == ([], [])
    assert (table_of(ada.send(m.Clocks(paused=False))).paused, round(table_of(ada).seats[2].grace)) == ("", 40)
    assert round(ada.last(m.Waiting).seconds) == 10
    assert not world.run(9, lambda: ben.got(m.Defaulted))
    assert world.run(2, lambda: ben.got(m.Defaulted))
    assert not world.run(28, lambda: ada.seen)
    assert world.run(4, lambda: ada.seen)


def test_pausing_cannot_stall_a_match():
    world = World()
    ada, ben = dealt(world, LONG)
    ada.flip()
    for _ in range(6):
        ben.send(m.Clocks(paused=True)), ada.send(m.Clocks(paused=False))
    assert ben.errors == ["not_allowed"]
    ben.flip(), ben.flip(), ada.send(m.Clocks(paused=True))  # against someone who cannot resume, as a bot cannot
    assert not world.run(15 * 60, lambda: ada.seen > 1)
    assert world.run(32, lambda: ada.seen > 1)


def test_a_match_finishes_early_only_when_all_still_in_agree():
    world = World()
    ada, ben, cy = dealt(world, LONG, seats=3)
    ada.send(m.Finish(True)), ben.send(m.Finish(True), m.Finish(False)), cy.send(m.Resign())
    assert ([seat.finish for seat in table_of(ben).seats], ada.got(m.End)) == ([True, False, False], [])
    ada.flip(), ben.flip().send(m.Finish(True))
    while not ada.got(m.End):
        ada.flip(), ben.flip()
    record = ada.last(m.End).record
    assert (record.moves[-1].finish, record.result.reason, record.result.rounds) == (True, "round_limit", 1)
    assert record.result.counts[record.result.winner] == max(ada.last(Reveal).counts)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("reveals", [0, 3, 8])
def test_an_early_finish_ends_with_the_round_in_progress_and_verifies(variant, reveals):
    world = World(reveals)
    robots = [Robot(world, bot_join(f"{variant} max-rounds=99"), Haphazard, pace=0.1) for _ in range(2)]
    assert world.run(9, lambda: all(robot.session.match and robot.session.match.now.n >= reveals for robot in robots))
    played = robots[0].session.match.now.round
    for robot in robots:
        robot.session.agree_to_finish(True)
    assert world.run(9, lambda: all(robot.matches for robot in robots))
    for [finished] in (robot.matches for robot in robots):
        assert (finished.verified, finished.record.result.rounds) == (True, played)


def test_an_agreement_that_was_never_given_is_not_verified(monkeypatch):
    monkeypatch.setattr(Play, "agree_to_finish", lambda play, seat, agree: setattr(play, "finishers", {0, 1}))
    world = World()
    keen, other = (Robot(world, bot_join(), pace=0.1) for _ in range(2))
    world.run(1)
    keen.session.agree_to_finish(True)
    assert world.run(9, lambda: keen.matches and other.matches)
    assert (keen.matches[0].problems, other.matches[0].problems) == (
        [],
        ["The record says that we agreed to finish early, and we did not."],
    )


def test_a_dozing_host_keeps_the_seat_is_shown_away_and_is_left_out_of_the_deal():
    world = World()
    ada = Raw(world).join(open="public", host=True).send(m.Away(True))
    ben, _ = (Raw(world).join(name, table=table_of(ada).table) for name in ("Ben", "Cy"))
    world.run(100)
    assert table_of(ben).seats[0].state == "away"
    assert ben.ready().last(Commit).names == ["Ben", "Cy"]
    assert table_of(ada).you is None
