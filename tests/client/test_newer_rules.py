"""A server of a newer release has variants and options that this client has never heard of."""

from functools import partial

import msgpack
import pytest

from person import SERVER, Person, at_the_first_screen, seated
from war_client.presenter import requests as r
from war_client.presenter.flows.projector import project
from war_client.presenter.flows.walk_in import walk_in
from war_client.presenter.settings import PROJECTOR
from war_client.session.profiles import Held
from war_client.session.ticket import Ticket
from war_game.strategy import Strategy
from war_protocol import messages as m
from war_protocol.fairness import Commit
from war_shell import Failure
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


def test_the_lobby_lists_the_table_says_why_and_leads_elsewhere(monkeypatch, newer):
    rename_peace(monkeypatch, newer, in_tables=False)
    seated(world := World(), "Ada", "peace")
    ben = Person(world, "Ben")
    assert [(item.label, item.detail) for item in ben.menu.items][3] == ("Table of Ada", "needs a newer release")
    assert ben.pick("Table of Ada").view.notice == f"{WHY} '{newer}'."
    assert not [message for message in ben.sent if isinstance(message, m.Join | m.Watch)]
    ben.pick("Play").until(lambda: ben.table and ben.table.room)
    assert ben.table.title == "Short game"


def test_a_projector_passes_it_over(monkeypatch, newer):
    rename_peace(monkeypatch, newer, in_tables=False)
    seated(world := World(), "Ada", "peace")
    flow = partial(project, server=r.OwnServer(SERVER, []), invitation=list)
    screen = Person(world, flow=flow, settings=PROJECTOR)
    world.run(3)
    assert screen.table is None
    seated(world, "Ben", "jokers")
    assert screen.until(lambda: screen.table and screen.table.room).table.title == "jokers"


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
    ada = Person(world := World()).pick("Open a table", "Short game", "Open the table")
    ada.session.send(m.Change("peace"))
    world.run()
    assert (ada.menu.title, ada.view.notice) == ("Lobby", f"{WHY} '{newer}'.")
    assert ada.pick("Play").until(lambda: ada.table and ada.table.room).table.title == "Short game"


def test_with_no_lobby_a_quick_match_fails_with_the_reason(monkeypatch, newer):
    rename_peace(monkeypatch, newer)
    assert str(seated(World(), "Ada", "peace").exit.error) == f"{WHY} '{newer}'."


def test_a_bot_fails_with_the_reason(monkeypatch, newer):
    rename_peace(monkeypatch, newer)
    with pytest.raises(Failure, match=WHY):
        Robot(world := World(), bot_join("peace", 2), Strategy)
        world.run()


def newer_ticket(rules):
    return Ticket("server", b"token", "Ada", commit=Commit(rules, ["Ada", "Ben"], bytes(32), [bytes(32)] * 2, []))


def test_the_first_screen_names_a_stored_match_but_does_not_lead_to_it(newer):
    ada = at_the_first_screen(World(), "Ada", seats=[Held(newer_ticket(newer), solo=True, at=0)])
    ada.hear(r.Nearby(searching=False))
    assert ada.labels[0] == "Play alone"
    assert ada.pick("An unfinished match").view.notice == f"{WHY} '{newer}'."


@pytest.mark.parametrize(
    "flow", [None, partial(walk_in, server=r.OwnServer(SERVER, []), name="Ada", game=m.Join("", bytes(32)))]
)
def test_a_stored_seat_is_left_alone_for_the_release_that_knows_it(newer, flow):
    ada = Person(World(), flow=flow, tickets=[ticket := newer_ticket(newer)])
    assert (ada.exit, ticket.commit.rules) == (None, newer)
    assert not [message for message in ada.sent if isinstance(message, m.Resume)]
