"""What a host can ask of a server, and its answers. The console, the hosting client and the host's page all use these.

They travel in a `host` message, with the secret from the server's data folder. A client that starts
`war-server --typed-console` also reads a few frames from its standard output.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from war_protocol import club
from war_protocol.errors import Refusal, Values, in_words, safe_values
from war_protocol.outcomes import Outcome
from war_protocol.text import Text, clean
from war_protocol.wire import Message

LEAGUE_ROUNDS, MAX_LEAGUE_ROUNDS = 5, 50


class Who(Message): ...


class Remove(Message):
    """`table` tells apart guests of one name."""

    name: str
    table: str = ""


class Ban(Message):
    name: str


class Unban(Message):
    name: str


class Rename(Message):
    name: str
    new: str
    table: str = ""


class Give(Message):
    """Hands a name and its record to the device of the player `to`, or else to the next device that asks for it."""

    name: str
    to: str = ""


class Forget(Message):
    name: str


class Reset(Message):
    """Starts afresh. Only the bans and the lock stay."""


class Lock(Message):
    locked: bool


class OpenSignUp(Message):
    kind: club.Kind
    rules: str = ""
    rounds: Annotated[int, Meta(ge=1, le=MAX_LEAGUE_ROUNDS)] = LEAGUE_ROUNDS


class Start(Message): ...


class FinishRound(Message): ...


class CallOff(Message): ...


class ShowStandings(Message): ...


class Export(Message): ...


class Done(Message):
    message: Text
    ok: bool = True
    reason: Text = ""
    values: Values = {}

    @classmethod
    def of(cls, outcome: Outcome, **values: str | int) -> "Done":
        values = safe_values(values)
        return cls(clean(in_words(outcome.name, values)), True, outcome.name, values)

    @classmethod
    def refused(cls, refusal: Refusal) -> "Done":
        return cls(str(refusal), False, refusal.reason.name, refusal.values)

    @property
    def text(self) -> str:
        """The message in the reader's language."""
        return in_words(self.reason, self.values, self.message)


class Person(Struct, frozen=True):
    name: Text
    doing: Literal["seated", "watching", "lobby", "absent", "banned"]
    table: Text = ""
    address: Text | None = None
    """None while not connected."""
    guest: bool = False


class People(Message):
    people: list[Person]
    locked: bool


class Unclear(Message):
    """Several people fit the name, so nothing was done."""

    people: list[Person]


class Report(Message):
    standings: club.Standings
    tournament: club.Tournament


class Sheet(Message):
    csv: bytes
    players: int


Command = (
    Who | Remove | Ban | Unban | Rename | Give | Forget | Reset | Lock
    | OpenSignUp | Start | FinishRound | CallOff | ShowStandings | Export
)  # fmt: skip
Answer = Done | People | Unclear | Report | Sheet

# What a child server tells its parent


class Started(Message):
    """The server's first word."""

    port: int
    lan: list[str]
    """The addresses that others should type."""
    fingerprint: str
    warning: str = ""


class Moved(Message):
    """Comes unasked, whenever those addresses change."""

    lan: list[str]


class Failed(Message):
    """Comes in place of `Started`."""

    message: str


ToParent = Started | Moved | Failed
TO_PARENT: dict[str, type[ToParent]] = {kind.__struct_config__.tag: kind for kind in get_args(ToParent)}
