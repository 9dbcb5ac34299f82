"""Whether to trust the server that has answered. Until this is settled, it is sent no name and no token."""

from contextlib import suppress

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import pick
from war_client.presenter.requests import PinServer
from war_client.presenter.view import Item
from war_client.session.pins import Change, Contact
from war_protocol.encryption import fingerprint
from war_shell import Failure


def establish_trust(context: Context, contact: Contact, expected: str) -> Flow[None]:
    """Return once its key is pinned, or raise Failure. `expected` is its fingerprint, if the host has told us."""
    shown = fingerprint(contact.key)
    if expected and shown != expected:
        raise Failure(f"The server's fingerprint is {shown}, not {expected}, so it was told nothing. Ask the host.")
    if contact.address is None:
        with suppress(Failure):  # we know our own server without the pins, so their trouble need not stop the game
            yield PinServer(contact, replace=True)
    elif change := (yield PinServer(contact, replace=bool(expected))):
        yield from _ask(context, contact, change)
        yield PinServer(contact, replace=True)


def _ask(context: Context, contact: Contact, change: Change) -> Flow[None]:
    shown = fingerprint(contact.key)
    if change.same_server:
        title, news = "This server's key has changed", f"The server at {contact.address} has a new key."
        risk = "Its host may have lost the old one, or someone may be pretending to be it, to take your seat."
    else:
        title, news = "This is a different server", f"Another server than last time answers at {contact.address}."
        risk = "Someone else may be hosting today, or may be pretending to be your host."
    if context.settings.scripted:
        raise Failure(f"{news} If the host's screen shows the fingerprint {shown}, run this again with --trust {shown}")
    items = [Item("back", "No, or I cannot tell", "do not connect"), Item("trust", "Yes, it is the same", "connect")]
    if (yield pick(title, items, f"{news} {risk}", "Does the host's screen show this fingerprint?", shown)) != "trust":
        raise Failure(f"You did not connect to {contact.address}. Any seat that you had there is kept.")
