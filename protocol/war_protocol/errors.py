"""How a server tells a client why: in English, and as a reason with values that the client can translate."""

from collections.abc import Callable

from war_protocol.outcomes import Outcome
from war_protocol.reasons import Reason
from war_protocol.text import Text, clean

Values = dict[str, Text | int]
"""What fills the placeholders of a reason's sentence."""

_SENTENCES: dict[str, Callable[..., str]] = {reason.name: reason.sentence for reason in Reason}
_SENTENCES |= {outcome.name: outcome.value for outcome in Outcome}


class Refusal(Exception):
    """The server will not do what a peer asked, and has changed nothing."""

    def __init__(self, reason: Reason, **values: str | int) -> None:
        self.reason = reason
        self.code = reason.code
        self.values = safe_values(values)
        super().__init__(clean(in_words(reason.name, self.values)))


def safe_values(values: Values) -> Values:
    """The values, without anything that could steer a terminal."""
    return {name: clean(value) if isinstance(value, str) else value for name, value in values.items()}


def in_words(reason: str, values: Values, english: str = "") -> str:
    """A reason's sentence in the reader's language. A reason from another release gets the server's own English."""
    try:
        return _SENTENCES[reason](**values)
    except (KeyError, TypeError):
        return english
