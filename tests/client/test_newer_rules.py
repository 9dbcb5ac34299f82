"""A server of a newer release has variants and options that this client has never heard of."""

from functools import partial

import msgpack
import pytest

from person import SERVER, Person, at_the_first_screen, seated, walking_in
from war_client.presenter import requests as r
from war_client.presenter.flows.projector import project
from war_client.presenter.flows.seating import connect
from war_client.presenter.settings import PROJECTOR
from war_client.session.profiles import Held
from war_client.session.ticket import Ticket
from war_game.strategy import Strategy
from war_protocol import messages as m
from war_protocol.fairness import Commit
from world import Robot, Wire, World, bot_join

WHY = "That game needs a newer release of War: this one does not know the rules"


@pytest.fixture(params=["spoon", "classic spoons=3", "classic deck=tarot"])
def newer(request):
    return request.param


def rename_peace(monkeypatch, newer, in_tables=True):
    """From now on the server calls `peace` something else, in all that it sends or only in its list and welcome."""
    write = Wire.write

    def renamed(message):
        for part in [*message.get("tables", []), *([message] if in_tables else [])]:
            if part.get("rules", "").startswith("peace"):
                part["rules"] = newer
        if "variants" in message:
            message["variants"].insert(0, "spoon")
        return message

    def rewrite(wire, data):
        while data:
            end = 4 + int.from_bytes(data[:4])
            body, data = msgpack.packb(renamed(msgpack.unpackb(data[4:end]))), data[end:]
            write(wire, len(body).to_bytes(4) + body)

    monkeypatch.setattr(Wire, "write", rewrite)


def test_the_lobby_lists_the_table_and_says_to_upgrade_when_it_is_picked(monkeypatch, newer):
    seated(world := World(), "Ada", "peace", 3)
    world.run()
    ada_wire = next(iter(world.wires))
    ada_wire.write = partial(Wire.write, ada_wire)
    rename_peace(monkeypatch, newer)
    ben = Person(world, "Ben")
    assert ben.menu.items[0].detail.startswith("a game that needs a newer release")
    ben.pick("Join Ada")
    assert ben.view.notice == f"{WHY} '{newer}'."
    assert [seat.name for seat in world.tables[0].roster.seats] == ["Ada"]
    ben.pick("Open a table", "Family game", "Open the table")
    ben.until(lambda: ben.table and ben.table.room)
    assert ben.table.title == "Family game"


def test_a_projector_passes_it_over(monkeypatch, newer):
    seated(world := World(), "Ada", "peace")
    world.run()
    ada_wire = next(iter(world.wires))
    ada_wire.write = partial(Wire.write, ada_wire)
    rename_peace(monkeypatch, newer)
    flow = partial(project, server=r.OwnServer(SERVER, []), invitation=list)
    screen = Person(world, flow=flow, settings=PROJECTOR)
    world.run(3)
    assert screen.view.top.table is None
    seated(world, "Ben", "jokers")
    screen.until(lambda: screen.view.top.table)
    assert screen.view.top.table.title == "Jokers"


def test_reached_by_its_code_it_is_left_again(monkeypatch, newer):
    seated(world := World(), "Ada", "peace", 3, code="DEN")
    world.run()
    ada_wire, write = next(iter(world.wires)), Wire.write
    rename_peace(monkeypatch, newer)
    ada_wire.write = partial(write, ada_wire)
    ben = Person(world, "Ben").pick("Join a private").type("den")
    assert (ben.menu.title, ben.view.notice) == ("Lobby", f"{WHY} '{newer}'.")
    assert [seat.name for seat in world.tables[0].roster.seats] == ["Ada"]


def test_a_change_of_game_leads_back_to_a_lobby_that_works(monkeypatch, newer):
    rename_peace(monkeypatch, newer)
    ada = Person(world := World()).pick("Open a table", "Family game", "Open the table")
    ada.session.send(m.Change("peace"))
    world.run()
    assert (ada.menu.title, ada.view.notice) == ("Lobby", f"{WHY} '{newer}'.")
    assert ada.pick("Play").until(lambda: ada.table and ada.table.room).table.title == "Family game"


def test_with_no_lobby_a_quick_match_fails_with_the_reason(monkeypatch, newer):
    rename_peace(monkeypatch, newer)
    assert str(seated(World(), "Ada", "peace").exit.error) == f"{WHY} '{newer}'."


def test_a_bot_fails_with_the_reason(monkeypatch, newer):
    rename_peace(monkeypatch, newer)
    robot = Robot(world := World(), bot_join("peace", 2), Strategy)
    world.run()
    assert WHY in str(robot.bot.failure)


def newer_ticket(rules):
    return Ticket("server", b"token", "Ada", commit=Commit(rules, ["Ada", "Ben"], bytes(32), [bytes(32)] * 2, []))


def test_the_first_screen_says_that_a_stored_match_needs_a_newer_release(newer):
    ada = at_the_first_screen(World(), "Ada", seats=[Held(newer_ticket(newer), solo=True, at=0)])
    ada.hear(r.Nearby(searching=False))
    assert ada.menu.items[0].detail == "a game that needs a newer release: Ada and Ben"
    ada.pick("Continue my match")
    assert ada.exit is None


@pytest.mark.parametrize("flow", [None, walking_in("Ada")])
def test_a_stored_seat_with_unknown_rules_does_not_stop_a_visit(newer, flow):
    ada = Person(World(), flow=flow, tickets=[newer_ticket(newer)])
    ada.until(lambda: ada.menu or ada.table)
    assert ada.exit is None


def test_a_stored_seat_with_unknown_rules_does_not_stop_a_quick_match(newer):
    world = World()
    ticket = newer_ticket(newer)

    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            ticket.server = connection.server_id
            found.append((yield from connection.ticket_for(m.Join("Ada", bytes(32), "classic"))))

    found = []
    Person(world, flow=flow, tickets=[ticket]).until(lambda: found)
    assert found == [None]
