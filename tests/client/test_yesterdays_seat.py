"""A page that is opened afresh looks at the seat that it last had, before it goes to where the people are."""

from msgspec.structs import replace

from person import SERVER, Person
from war_client.presenter.context import Until
from war_client.presenter.flows.coming_back import look_at_seat, place_to_go_back_to
from war_client.presenter.flows.seating import connect
from war_client.presenter.place import Place
from war_client.session.session import Session
from war_client.session.ticket import Ticket
from war_protocol import messages as m
from war_server.table.giving_way import MOMENT
from world import Raw, World


def arrive(world, name):
    return Raw(world).join(name, others=True, rules="quick", host=True, wait=True, ask_again=True)


def ada_comes_back(step):
    """Ada and Ben sat together yesterday. Today Ada takes this step with her ticket, and then does nothing."""
    world = World()
    old = arrive(world, "Ada")
    arrive(world, "Ben")
    ticket = Ticket(old.last(m.Welcome).server, old.last(m.Seated).token)
    world.run(1)
    world.restart()

    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            yield from step(connection, ticket)
            yield Until(lambda: False)

    return Person(world, flow=flow)


def test_looking_draws_nobody_to_the_old_table():
    ada = ada_comes_back(look_at_seat)
    ada.until(lambda: ada.session.table)
    cy = arrive(ada.world, "Cy")
    ada.world.run(MOMENT + 1)
    assert [seat.name for seat in cy.last(m.Table).seats] == ["Cy"]


def test_a_place_in_line_is_given_up_too(monkeypatch):
    take = Session.receive

    def in_line(session, message):
        take(session, replace(message, you=None, in_line=1) if isinstance(message, m.Table) else message)

    monkeypatch.setattr(Session, "receive", in_line)
    ada = ada_comes_back(lambda connection, ticket: place_to_go_back_to(connection, ticket, Place("arriving")))
    ada.until(lambda: m.Leave() in ada.sent, 5)
    assert ada.session.wish is None
