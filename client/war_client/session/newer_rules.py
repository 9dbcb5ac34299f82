"""Recognises rules that only a newer release knows, which a server or a stored file may name."""

from textwrap import shorten

from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol.messages import Error
from war_words import tr


def are_known(rules: str) -> bool:
    """Whether this release can play these rules."""
    try:
        parse_rules(rules)
    except BadInput:
        return False
    return True


def needs_newer_release(rules: str) -> Error:
    """Make the error that tells a player to upgrade. It is an `Error`, so it is shown as a server's would be."""
    game = shorten(rules, 80, placeholder="...")
    return Error(
        "newer_rules",
        tr("That game needs a newer release of War: this one does not know the rules '{rules}'.", rules=game),
    )
