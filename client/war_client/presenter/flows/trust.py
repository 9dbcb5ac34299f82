"""Deciding whether to trust the server that has answered. Until this is settled, it is sent no name and no token."""

from contextlib import suppress

from war_client.presenter.context import Context, Flow
from war_client.presenter.menu import pick
from war_client.presenter.requests import PinServer
from war_client.presenter.view import Item
from war_client.session.pins import Change, Contact
from war_protocol.encryption import fingerprint
from war_shell import Failure
from war_words import tr


def establish_trust(context: Context, contact: Contact, expected: str) -> Flow[None]:
    """Check the server's key, and pin it: remember it for the next visit. Raises Failure if it is not to be trusted.

    `expected` is the fingerprint that the key must have, if the host has told us one.
    """
    actual = fingerprint(contact.key)
    if expected and actual != expected:
        raise Failure(
            tr(
                "The server's fingerprint is {actual}, not {expected}, so it was told nothing. Ask the host.",
                actual=actual,
                expected=expected,
            )
        )
    if contact.address is None:  # our own server, which we trust even if its key cannot be saved
        with suppress(Failure):
            yield PinServer(contact, replace=True)
    elif change := (yield PinServer(contact, replace=bool(expected))):
        yield from _confirm_new_key(context, contact, change)
        yield PinServer(contact, replace=True)


def _confirm_new_key(context: Context, contact: Contact, change: Change) -> Flow[None]:
    """Have the player compare an unexpected key with the host's screen. Raises Failure unless they say it matches."""
    actual = fingerprint(contact.key)
    if change.same_server:
        title = tr("This server's key has changed")
        news = tr("The server at {address} has a new key.", address=contact.address)
        risk = tr("Its host may have lost the old one, or someone may be pretending to be it, to take your seat.")
    else:
        title = tr("This is a different server")
        news = tr("Another server than last time answers at {address}.", address=contact.address)
        risk = tr("Someone else may be hosting today, or may be pretending to be your host.")
    if context.settings.scripted:
        advice = tr(
            "If the host's screen shows the fingerprint {fingerprint}, run this again with --trust {fingerprint}",
            fingerprint=actual,
        )
        raise Failure(f"{news} {advice}")
    items = [
        Item("back", tr("No, or I cannot tell"), tr("do not connect")),
        Item("trust", tr("Yes, it is the same"), tr("connect")),
    ]
    question = tr("Does the host's screen show this fingerprint?")
    if (yield pick(title, items, f"{news} {risk}", question, actual)) != "trust":
        raise Failure(
            tr("You did not connect to {address}. Any seat that you had there is kept.", address=contact.address)
        )
