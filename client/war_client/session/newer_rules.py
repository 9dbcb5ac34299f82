"""Rules that a server or a profile names, and that only a newer release knows."""

from textwrap import shorten

from war_game.errors import BadInput
from war_game.rules import parse_rules
from war_protocol.messages import Error
from war_words import tr


def are_known(rules: str) -> bool:
    try:
        parse_rules(rules)
    except BadInput:
        return False
    return True


def needs_newer_release(rules: str) -> Error:
    """Our own refusal, in the shape of a server's."""
    game = shorten(rules, 80, placeholder="...")
    return Error(
        "newer_rules",
        tr("That game needs a newer release of War: this one does not know the rules '{rules}'.", rules=game),
    )
