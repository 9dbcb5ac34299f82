"""All that the club can be told."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from war_protocol import club, host_commands
from war_protocol.limits import Limit
from war_server.table.commands import Connection
from war_server.table.effects import Decided
from war_server.table.setup import Setup

Reply = Callable[[host_commands.Answer], object]
"""The way back to whoever gave an order. The club never calls it, and only hands it back in an effect."""


class FromMember(Struct, frozen=True):
    """A client has sent one of the club's messages."""

    connection: Connection
    message: club.ToClub


class AdmitGuest(Struct, frozen=True):
    """A guest has been let in at a table, so a lock that comes later does not take them for a newcomer."""

    connection: Connection


class Presence(Struct, frozen=True):
    """A gateway says that nobody is looking at this connection's page, or that somebody is again."""

    connection: Connection
    away: bool


class Disconnected(Struct, frozen=True):
    connection: Connection


class Refresh(Struct, frozen=True):
    """Send these connections whatever they follow, if it has changed."""

    connections: Sequence[Connection]


class MatchDecided(Struct, frozen=True):
    """A table has a result. It comes with that table's write, so that both are saved in one commit."""

    setup: Setup
    decided: Decided


class Order(Struct, frozen=True):
    """One of the host's commands. It is answered once all that it changed is on the disk."""

    command: host_commands.Command
    reply: Reply


class MetLimit(Struct, frozen=True):
    """Someone has met a limit, which the host should know. `who` is a player's name, or an address."""

    limit: Limit
    who: str


class KeyLost(Struct, frozen=True):
    """The server has a new key. Devices' secrets were tied to the old one, so none of them will be seen again."""


class Saved(Struct, frozen=True):
    """Every `Save` up to this number is on the disk."""

    number: int


class SaveFailed(Struct, frozen=True):
    """The `Save`s up to this number will be tried again, until they can be answered with `Saved`."""

    number: int
    cause: str


class Tick(Struct, frozen=True):
    """Time has passed in a tournament that is being played."""


class Sweep(Struct, frozen=True):
    """A second has passed, so whatever has grown too old can be dropped."""


Command = (
    FromMember | AdmitGuest | Presence | Disconnected | Refresh | MatchDecided | Order | KeyLost
    | MetLimit | Saved | SaveFailed | Tick | Sweep
)  # fmt: skip
