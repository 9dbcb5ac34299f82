"""All that the club can ask for, and the `ClubStep` that collects it."""

from collections.abc import Mapping

from msgspec import Struct

from war_protocol import host_commands
from war_protocol.errors import Refusal
from war_protocol.wire import encode
from war_server.club.commands import Reply
from war_server.table import commands as table_commands
from war_server.table.commands import Connection
from war_server.table.effects import HangUp
from war_server.table.table import Table


class Tell(Struct, frozen=True):
    connection: Connection
    frame: bytes


class Refuse(Struct, frozen=True):
    """Say why something is not done, and keep the connection."""

    connection: Connection
    why: Refusal


class TellTable(Struct, frozen=True):
    """Give a command to a table, if it is in memory."""

    table: str
    command: table_commands.Command


class TellFoundTable(Struct, frozen=True):
    """Give a command to a table that the club has found, in memory or in the store."""

    table: Table
    command: table_commands.Command


class CloseTable(Struct, frozen=True):
    """Close a table for good, even if it is asleep in the store."""

    table: str
    why: Refusal


class Save(Struct, frozen=True):
    """Write these rows in the next commit, and then answer with `Saved`. A row of None is erased."""

    number: int
    rows: Mapping[str, bytes | None]


class AnswerHost(Struct, frozen=True):
    reply: Reply
    answer: host_commands.Answer


class Log(Struct, frozen=True):
    text: str


Effect = Tell | Refuse | HangUp | TellTable | TellFoundTable | CloseTable | Save | AnswerHost | Log


class ClubStep:
    """The work on one command: its time, and its effects so far."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.effects: list[Effect] = []

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def send(self, connection: Connection, message: Struct) -> None:
        self.emit(Tell(connection, encode(message)))

    def refuse(self, connection: Connection, why: Refusal) -> None:
        """Send a refusal without raising it, for a command that has changed something or has more to do."""
        self.emit(Refuse(connection, why))
