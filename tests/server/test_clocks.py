"""Dropping, coming back, and running out of time."""

import pytest

from war_game.events import Ask, Reveal
from war_protocol import messages as m
from world import Raw, World, dealt

LONG = "classic face-down=0"  # no early war can end this one


def state(client, seat):
    return client.last(m.Table).seats[seat].state


def test_a_silent_peer_is_noticed_in_about_ten_seconds_and_an_idle_one_is_not():
    world = World()
    ada, ben = dealt(world)
    ben.wire.swallows = True
    world.run(9)
    assert state(ada, 1) == "here"
    world.run(2.1)
    assert (state(ada, 1), ada.last(m.Table).seats[1].grace, state(ada, 0)) == ("away", 60, "here")


def test_a_drop_withdraws_flips_and_a_resume_brings_what_was_missed():
    world = World()
    ada, ben = dealt(world, LONG)
    ben.flip(50).wire.swallows = True
    ada.flip(3)
    world.run(11)
    assert ada.flip(5).seen == 3
    assert ben.again().last(m.Snapshot).reveals == ada.got(Reveal)


def test_the_newest_connection_wins_and_the_old_ones_close_changes_nothing():
    ada, ben = dealt(World())
    new = ben.again()
    ben.wire.cut()
    assert (ben.errors, state(ada, 1)) == (["replaced"], "here")
    ada.flip()
    assert new.flip().seen == 1


def test_only_the_token_resumes_a_seat():
    world = World()
    ada, _ = dealt(world)
    token = ada.last(m.Seated).token
    for guess in (b"", token[:6], token[:-1] + bytes([token[-1] ^ 1]), bytes(38)):
        thief = Raw(world).send(m.Resume(guess))
        assert (thief.errors, thief.got(m.Table), ada.errors) == (["no_seat"], [], [])


def test_a_question_survives_a_reconnect_and_an_answer_does_too():
    ada, ben = dealt(World(), "original")
    assert ada.again().last(Ask) == ada.last(Ask)
    assert not ben.send(m.Choose(1)).again().got(Ask)


def test_after_the_grace_a_stand_in_plays_until_the_owner_is_back():
    world = World()
    ada, ben = dealt(world, LONG)
    ben.wire.cut()
    ada.flip(25)
    world.run(59)
    assert ada.seen == 0
    world.run(2)
    assert (ada.seen, state(ada, 1)) == (25, "stand_in")
    snapshot = ben.again().last(m.Snapshot)
    assert (snapshot.missed + len(snapshot.reveals), ada.flip().seen, state(ada, 1)) == (25, 25, "here")


def test_the_host_may_choose_forfeiting():
    world = World(forfeit=True, grace=5)
    ada, ben = dealt(world)
    ben.wire.cut()
    world.run(6)
    assert ada.last(m.End).record.result.reason == ben.again().last(m.End).record.result.reason == "forfeited"


def test_a_match_with_nobody_connected_stands_still_and_the_first_back_waits_a_full_grace():
    world = World(forfeit=True)
    ada, ben = dealt(world)
    ada.wire.cut(), ben.wire.cut()
    world.run(300)
    back = ada.again()
    assert (back.seen, back.last(m.Table).seats[1].grace) == (0, 60)


def test_stand_ins_alone_play_at_a_walk_and_only_while_someone_is_there():
    world = World(grace=1)
    ada, ben, cy = dealt(world, LONG, seats=3)
    ada.send(m.Resign()), ben.wire.cut(), cy.wire.cut()
    world.run(4)
    assert 4 < ada.seen < 12
    ada.wire.cut()
    world.run(60)
    assert ada.again().seen <= ada.seen + 1


def test_the_clock_runs_only_while_another_client_waits():
    world = World()
    ada, _ = dealt(world)
    alone = Raw(world).join(players=2, house=["smart"]).open()
    Raw(world).send(m.Watch(alone.last(m.Table).table))
    world.run(100)
    assert ada.seen == alone.seen == 0
    ada.flip()
    world.run(29)
    assert ada.seen == 0
    world.run(2)
    assert ada.seen == 1


def test_a_turn_time_of_zero_is_never():
    world = World(turn_time=0)
    ada, _ = dealt(world)
    ada.flip()
    world.run(200)
    assert ada.seen == 0


def test_a_question_times_out_to_the_default_move():
    world = World(turn_time=2)
    ada, ben = dealt(world, "original")
    ada.send(m.Choose(1))
    world.run(3)
    assert (ben.last(m.Defaulted).n, ada.last(Reveal).cards[1]) == (1, ben.got(Ask)[0].cards[0])


def test_someone_who_keeps_timing_out_gets_a_stand_in_until_they_move():
    world = World(turn_time=2)
    ada, ben = dealt(world, LONG)
    ada.flip(10)
    world.run(5)
    assert (ada.seen, state(ada, 1)) == (10, "stand_in")
    ben.flip()
    assert (state(ada, 1), ada.flip(5).seen) == ("here", 11)


def test_one_timeout_now_and_then_is_forgiven():
    world = World(turn_time=2)
    ada, ben = dealt(world, LONG)
    ada.flip(20)
    for _ in range(3):
        world.run(2.5)
        ben.flip()
    assert (ada.seen, state(ada, 1)) == (6, "here")


def test_reconnecting_cannot_stall_a_match():
    for away in (0, 20):
        world = World()
        ada, ben = dealt(world)
        ada.flip()
        start = world.now
        while not ada.seen:
            assert world.now - start < 30 + 60 + 5
            ben.wire.cut()
            world.run(away)
            ben = ben.again()
            world.run(2)
        assert world.now - start >= 30


def test_time_that_the_server_was_stopped_is_nobodys():
    world = World(forfeit=True, grace=20)
    ada, ben, cy = dealt(world, "casino", seats=3)
    ada.send(m.Choose(1))
    cy.wire.cut()
    world.run(1)
    world.stall(32)
    ben.send(m.Choose(1, [10, 0]))
    world.run(32.5)
    cy.again().send(m.Choose(1))
    assert (ben.got(m.Defaulted), [note.count for note in ben.last(Reveal).notes if note.seat == 1]) == ([], [10])


@pytest.mark.parametrize(
    ("settings", "bot", "hurried"), [({}, False, False), ({}, True, True), ({"maths_turn_time": 90}, False, True)]
)
def test_nobody_hurries_a_person_in_maths_unless_the_host_says_so(settings, bot, hurried):
    world = World(**settings)
    ada, ben = dealt(world, "sums", bot=bot)
    ada.send(m.Choose(1, 7))
    world.run(600)
    assert bool(ben.got(m.Defaulted)) == hurried


def test_in_maths_a_dropped_seat_is_still_held_only_for_the_grace():
    world = World()
    ada, ben = dealt(world, "sums")
    ada.send(m.Choose(1, 7)), ben.wire.cut()
    world.run(61)
    assert (ada.seen, ada.last(Reveal).answers) == (1, [7, None])


def test_a_war_does_not_wait_for_a_seat_that_sits_out_and_the_next_round_does():
    players = dealt(World(), "bataille deck=numbers highest=4 face-down=0", seats=4)
    ada = players[0]
    while not (ada.seen and ada.last(Reveal).sitting_out):
        for player in players:
            player.flip()
    tie = ada.last(Reveal)
    for seat, player in enumerate(players):
        if seat not in tie.sitting_out:
            player.flip(30)
    last = ada.last(Reveal)
    assert (last.n > tie.n, last.at_war, last.round) == (True, False, tie.round)
