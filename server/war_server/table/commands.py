"""All that a table can be told."""

from msgspec import Struct

from war_protocol import messages as m

Connection = int
"""A table knows connections only by these ids."""


class Newcomer(Struct, frozen=True):
    name: str
    connection: Connection
    hash: bytes
    ready: bool


class Sit(Struct, frozen=True):
    """Seat these players, and house bots of these strategies, all at once."""

    players: list[Newcomer]
    house: list[str] = []


class Resume(Struct, frozen=True):
    connection: Connection
    token_hash: bytes
    match: str
    seen: int


class Watch(Struct, frozen=True):
    connection: Connection


class Drop(Struct, frozen=True):
    """The connection is lost."""

    connection: Connection


class Leave(Struct, frozen=True):
    connection: Connection


class Remove(Struct, frozen=True):
    """The host takes a player off the table."""

    name: str


SeatMessage = m.Ready | m.Open | m.Invite | m.Dismiss | m.Say | m.Flip | m.Pause | m.Choose | m.Resign


class Request(Struct, frozen=True, gc=False):
    """A message that only someone with a seat may send."""

    connection: Connection
    message: SeatMessage


class Stored(Struct, frozen=True):
    """Answers `Store` and `Erase`."""


class StoreFailed(Struct, frozen=True):
    """The write will be tried again, until it can be answered with `Stored`."""

    cause: str


class Tick(Struct, frozen=True):
    """Answers `Wake`."""


class Sleep(Struct, frozen=True):
    """Leave memory, to be woken from the store by a `Resume`. Anyone still here is told `why`, if it is given."""

    why: str = ""


class Close(Struct, frozen=True):
    """Leave memory and the store, for good."""

    why: str


Command = Sit | Resume | Watch | Drop | Leave | Remove | Request | Stored | StoreFailed | Tick | Sleep | Close
