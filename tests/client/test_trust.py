"""Trust on first use: what is remembered of servers, and what a player is asked."""

from functools import partial

import pytest

from person import SERVER, Person
from war_client.presenter import intents
from war_client.presenter import requests as r
from war_client.presenter.flows.hosting import host
from war_client.presenter.flows.seating import connect
from war_client.session.pins import Change, Contact
from war_client.session.profile_store import ProfileStore
from war_client.session.ticket import Ticket
from war_game.errors import BadInput
from war_protocol import messages as m
from war_protocol.encryption import fingerprint, parse_fingerprint
from war_protocol.fairness import Commit
from war_shell import Failure
from world import World

DEN = Contact("den", b"1" * 32, "10.0.0.9:7727")


@pytest.mark.parametrize(
    ("contact", "change"),
    [
        (DEN, None),
        (Contact("den", DEN.key, "10.0.0.2:7727"), None),  # it has moved
        (Contact("new", DEN.key, DEN.address), None),  # its host has lost the database, but not the key
        (Contact("new", b"2", "10.0.0.2:7727"), None),
        (Contact("den", b"2", DEN.address), Change(True)),
        (Contact("den", b"2", "10.0.0.2:7727"), Change(True)),
        (Contact("new", b"2", DEN.address), Change(False)),
    ],
)
def test_a_change_is_reported_until_it_is_agreed_to(tmp_path, contact, change):
    assert ProfileStore(tmp_path).pin(DEN, replace=False) is None
    store = ProfileStore(tmp_path)
    assert [store.pin(contact, replace) for replace in (False, False, True, False)] == [change, change, None, None]


def test_a_server_of_our_own_is_welcome_at_any_address_but_cannot_be_imitated(tmp_path):
    store = ProfileStore(tmp_path)
    store.pin(DEN, replace=False)
    store.pin(Contact("mine", b"2", None), replace=True)
    assert store.pin(Contact("mine", b"3", "10.0.0.2:7727"), replace=False) == Change(True)
    assert store.pin(Contact("mine", b"2", DEN.address), replace=False) is None


def test_a_hundred_servers_are_remembered(tmp_path):
    store = ProfileStore(tmp_path)
    for n in range(100):
        store.pin(Contact(f"server {n}", bytes([n]), f"10.0.0.{n}:7727"), replace=False)
    assert store.pin(Contact("server 0", b"new", "elsewhere:7727"), replace=False) == Change(True)


def test_damaged_pins_trust_nobody_and_are_left_alone(tmp_path):
    store = ProfileStore(tmp_path)
    store.pin(DEN, replace=False)
    (store.root / "pins").write_bytes(b"scribble")
    with pytest.raises(Failure, match=r"pins is damaged.*Delete it"):
        store.pin(DEN, replace=False)
    assert (store.root / "pins").read_bytes() == b"scribble"


def test_a_fingerprint_is_read_however_it_is_typed():
    shown = fingerprint(bytes(range(160, 192)))
    assert shown == "A0A1-A2A3-A4A5-A6A7-A8A9"
    assert parse_fingerprint(" a0a1 a2a3 a4:a5a6a7-A8A9 ") == shown
    with pytest.raises(BadInput, match="not a fingerprint"):
        parse_fingerprint(shown[:-1])


def ticket(server):
    return Ticket(server, b"token", "Ada", commit=Commit("classic", ["Ada", "Ben"], bytes(32), [], []))


def facing_a_new_key(world):
    held = ticket(Person(world).session.welcome.server)
    return Person(world, tickets=[held], answers={r.PinServer: Change(True)})


def test_nothing_but_hello_is_sent_while_the_player_decides_or_after_a_no():
    ada = facing_a_new_key(World())
    assert (ada.menu.title, ada.menu.cursor, ada.labels[0][:2]) == ("This server's key has changed", 0, "No")
    assert "did not connect" in str(ada.pick("No").exit.error)
    assert ada.sent == [m.Hello(1, 1)]
    assert [request.replace for request in ada.asked(r.PinServer)] == [False]


def test_escape_is_no_yes():
    ada = facing_a_new_key(World()).act(intents.Back)
    assert ([request.replace for request in ada.asked(r.PinServer)], ada.sent) == ([False], [m.Hello(1, 1)])


def test_a_yes_pins_the_new_key_and_goes_back_to_the_seat():
    ada = facing_a_new_key(World()).pick("Yes")
    assert [request.replace for request in ada.asked(r.PinServer)] == [False, True]
    assert [type(message).__name__ for message in ada.sent[1:5]] == ["Follow", "Device", "Identify", "Resume"]


def test_a_trusted_server_gets_no_token_by_later_claiming_anothers_id():
    found = []

    def flow(context):
        with (yield from connect(context, SERVER)) as connection:
            connection.session.welcome = m.Welcome(1, "other", [], False)
            found.append((yield from connection.ticket_for(None)))

    Person(World(), flow=flow, tickets=[ticket("other")])
    assert found == [None]


def test_a_host_sees_the_fingerprint_and_any_warning_about_the_key():
    own = r.OwnServer(SERVER, ["10.0.0.9:7727"], fingerprint(DEN.key), "It has made a new key.")
    ada = Person(World(), flow=partial(host, name="Ada"), answers={r.StartServer: own}, server_key=DEN.key)
    assert f"Fingerprint: {own.fingerprint}" in ada.pick("Family game").do("leave").menu.text
    assert (ada.view.notice, ada.asked(r.PinServer)[0].contact.address) == (own.warning, None)
