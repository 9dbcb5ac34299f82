"""Whose act a departure was, and what a client may say of a match that it cannot check."""

from copy import copy

import pytest
from msgspec.structs import replace

from person import against_the_house, seated
from war_client.presenter import requests as r
from war_client.session import files, replays
from war_game.match import ENGINE
from war_protocol import messages as m
from war_server.table.feed import Feed
from war_shell import Failure
from world import Raw, Robot, World, bot_join

FORGED = "The record says that we resigned, and we did not."


def at_a_table():
    """A bot in a match that stands still, since its rival does not flip."""
    world = World()
    robot = Robot(world, bot_join(), games=2)
    world.run()
    return world, robot, Raw(world).join("Ben", players=2).open()


def forge_a_resignation(world, session):
    session.send(m.Resign())  # behind the session's back, so it is the same to it as if the server had made it up
    world.run(1)


def relaunch(world, robot, ticket):
    robot.launch(ticket)
    assert world.run(5, lambda: robot.matches)
    return robot.matches[0]


def test_a_resignation_that_we_never_made_is_not_verified():
    ada = against_the_house(world := World())
    forge_a_resignation(world, ada.session)
    results = ada.play_to_the_results().table.results
    assert (results.verified, results.verdict) == (False, f"NOT verified. {FORGED}")
    assert results.warning == f"{results.verdict} {results.code}"


@pytest.mark.parametrize("ours", [True, False])
def test_a_client_that_restarts_knows_whether_it_resigned(ours):
    world, robot, _ = at_a_table()
    stored = [copy(robot.session.ticket)]
    robot.session.on_ticket = lambda: stored.append(copy(robot.session.ticket))
    robot.tamper = lambda message: None  # it is closed before it hears any more
    if ours:
        robot.session.resign()
    forge_a_resignation(world, robot.session)
    robot.tamper = lambda message: message
    assert relaunch(world, robot, stored[-1]).problems == ([] if ours else [FORGED])


@pytest.mark.parametrize("way", ["resign", "leave"])
def test_a_resignation_is_stored_before_it_is_sent_and_sent_again_after_a_restart(way):
    world, robot, _ = at_a_table()
    session, done = robot.session, []
    session.on_ticket, session.send = lambda: done.append(copy(session.ticket)), done.append
    getattr(session, way)()
    match = relaunch(world, robot, done[0])
    assert (match.record.result.reason, match.verified) == ("resigned", True)


def test_one_resignation_does_not_excuse_another_in_the_rematch():
    world, robot, ben = at_a_table()
    robot.session.resign()
    world.run(1)
    ben.ready().open()
    assert robot.session.match.in_play
    forge_a_resignation(world, robot.session)
    assert [match.problems for match in robot.matches] == [[], [FORGED]]


def test_a_forfeit_is_shown_as_the_servers_act():
    ada = seated(world := World(grace=1, forfeit=True))
    Raw(world).join("Ben", players=2).open().wire.cut()
    world.run(3)
    assert "The server takes Ben out of the match, as a forfeit." in ada.story
    assert ada.play_to_the_results().table.results.verdict.endswith("The server declared a forfeit for Ben.")
    assert ada.table.results.warning == "The server declared a forfeit for Ben."


def test_a_match_on_a_newer_engine_says_to_upgrade_and_is_not_stored_as_failed(monkeypatch, tmp_path):
    honest = Feed.conclude

    def conclude(feed):
        honest(feed)
        feed.record = replace(feed.record, engine=ENGINE + 1)

    monkeypatch.setattr(Feed, "conclude", conclude)
    ada = against_the_house(World(), "quick max-rounds=2").play_to_the_results()
    assert (ada.table.results.verified, "Upgrade to check it" in ada.table.results.verdict) == (False, True)
    [saving] = ada.asked(r.SaveReplay)
    assert not saving.match.verified
    path = replays.keep(tmp_path, saving.match)
    assert files.read(path, replays.Replay).problems == []
    with pytest.raises(Failure, match="Upgrade War to open it"):
        replays.check(path)
