"""How a server tells a client why: in English, and as a reason with values that the client can translate."""

from collections.abc import Callable

from war_game.names import name_if_known, variant_name
from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_protocol.text import Text, clean

Values = dict[str, Text | int]
"""What fills the placeholders of a reason's sentence."""

_SENTENCES: dict[str, Callable[..., str]] = {reason.name: reason.sentence for reason in Reason}
_SENTENCES |= {outcome.name: outcome.value for outcome in Outcome}
_GAME_VALUES = {Reason.variant_off.name: {"game": variant_name, "other": variant_name}}
"""How to name the values that are games, for a reason that has more than a `game` with the text of its rules."""


class Refusal(Exception):
    """The server will not do what a peer asked, and has changed nothing."""

    def __init__(self, reason: Reason, **values: str | int) -> None:
        self.reason = reason
        self.code = reason.code
        self.values = safe_values(values)
        super().__init__(clean(for_consoles(reason.name, self.values)))


def safe_values(values: Values) -> Values:
    """The values, without anything that could steer a terminal."""
    return {name: clean(value) if isinstance(value, str) else value for name, value in values.items()}


def for_consoles(reason: str, values: Values) -> str:
    """A reason's sentence as the server sends it, in which a game is named as it is typed."""
    return _SENTENCES[reason](**values)


def in_words(reason: str, values: Values, english: str = "") -> str:
    """A reason's sentence in the reader's language, in which a game is named as it is on screen.

    A reason from another release gets the server's own English.
    """
    namers = _GAME_VALUES.get(reason, {"game": name_if_known})
    named = {key: namers[key](str(value)) if key in namers else value for key, value in values.items()}
    try:
        return _SENTENCES[reason](**named)
    except (KeyError, TypeError):
        return english
