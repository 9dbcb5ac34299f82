"""Recognises rules that only a newer release knows, which a server or a stored file may name."""

from war_game.errors import BadInput
from war_game.rules import parse_rules


def are_known(rules: str) -> bool:
    """Whether this release can play these rules."""
    try:
        parse_rules(rules)
    except BadInput:
        return False
    return True
