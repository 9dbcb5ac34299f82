"""What a session does by itself about a drop."""

import pytest

from war_game.bots import Haphazard
from war_game.events import Reveal
from war_protocol import messages as m
from world import Raw, Robot, World, bot_join


def seated(rules="classic", seats=2):
    """A session whose bot has been switched off, at a table with raw clients."""
    world = World()
    robot = Robot(world, bot_join(rules, seats), Haphazard)
    robot.session.listener = lambda event: None
    world.run()
    others = [Raw(world).join(rules=rules, players=seats) for _ in range(seats - 1)]
    return world, robot, *[other.open() for other in others]


def lose(world, robot, move):
    robot.wire.swallows = True
    move()
    robot.hang_up()
    world.run(1)


def test_a_lost_flip_is_sent_again():
    world, robot, ben = seated()
    lose(world, robot, robot.session.flip)
    assert ben.flip(5).seen == 1


def test_a_lost_choice_is_sent_again():
    world, robot, ben = seated("original")
    card = robot.session.match.ask.cards[2]
    lose(world, robot, lambda: robot.session.choose(card))
    assert ben.send(m.Choose(1)).last(Reveal).cards[0] == card


def test_a_lost_resignation_is_sent_again():
    world, robot, ben = seated()
    lose(world, robot, robot.session.leave)
    assert (ben.last(m.End).record.result.reason, robot.session.table, robot.session.match) == ("resigned", None, None)


def test_a_flip_that_a_departure_used_up_is_made_again():
    _, robot, ben, cy = seated(seats=3)
    robot.session.flip()
    cy.send(m.Resign())
    assert ben.flip().last(Reveal).cards


def test_a_token_is_never_shown_to_another_server():
    world, robot, _ = seated()
    world.store.server_id, heard = "another", []
    robot.session.listener = heard.append
    world.restart()
    world.run(2)
    assert (robot.session.ticket, [event.code for event in heard if isinstance(event, m.Error)]) == (None, ["no_seat"])


def test_nothing_is_sent_while_a_session_is_held():
    world, robot, ben = seated()
    robot.session.hold(), robot.session.hold(), robot.session.flip(), robot.session.release()
    assert ben.flip().seen == 0
    robot.session.release(), world.run()
    assert ben.seen == 1


@pytest.mark.parametrize(
    "refused", [m.Watch(code="gone"), bot_join(code="full")], ids=["a table that has gone", "a full table"]
)
def test_a_late_refusal_from_one_table_is_not_taken_for_the_next_tables(refused):
    world, robot, _ = seated()
    for name in ("Cy", "Di"):
        Raw(world).join(name, rules="classic", players=2, code="full")
    session = robot.session
    session.leave()
    world.run()
    heard = []
    session.listener = heard.append
    session.seek(refused)
    session.leave()
    session.seek(bot_join(code="den"))
    world.run()
    assert session.table.code == "DEN"
    assert not [event for event in heard if isinstance(event, m.Error)]
