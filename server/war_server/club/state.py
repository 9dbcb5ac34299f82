"""The parts of the club, and what it may see of the rest of the server."""

from collections.abc import Callable, Container, Mapping
from typing import NamedTuple, Protocol

from war_protocol.limits import LimitTally
from war_protocol.text import clean
from war_server.club.guesses import Guesses, Source
from war_server.club.members import Member, Members
from war_server.club.players import Player
from war_server.club.records import Records, Value
from war_server.club.register import Register
from war_server.club.requests import Requests
from war_server.club.saving import ClubSaving
from war_server.club.timetable import Timetable
from war_server.origin import is_loopback
from war_server.settings import Settings
from war_server.table.commands import Connection
from war_server.table.state import Random
from war_server.table.table import Table


class Caller(Protocol):
    """Where a connection is from, and where it is now."""

    @property
    def address(self) -> str: ...

    @property
    def table(self) -> Table | None: ...

    @property
    def is_browsing(self) -> bool: ...


class AbandonedTable(NamedTuple):
    """A casual table in the store that is not in use."""

    id: str
    address: str  # that opened it
    names: list[str]


class ClubState:
    def __init__(
        self,
        stored: Mapping[str, Value],
        tables: Mapping[str, Table],
        callers: Mapping[Connection, Caller],
        settings: Settings,
        random: Random,
        today: Callable[[], str],
        now: float,
        abandoned_tables: Callable[[], list[AbandonedTable]],
        stored_table: Callable[[str], Table | None] = lambda table_id: None,
        dealt_in: Container[str] = (),
    ) -> None:
        """The club only reads `tables` and `callers`, and changes them through its effects.

        `today` gives the date, for the records. No deadline depends on it.
        `stored_table` finds a table that is not in memory, and raises Refusal if the store cannot be read.
        `dealt_in` has the players who have been dealt a casual match, which may be waiting for them in the store.
        """
        self.tables, self.callers = tables, callers
        self.settings, self.random, self.today = settings, random, today
        self.saving = ClubSaving(stored)
        self.records = Records(stored)
        self.register = Register(self.records)
        self.members = Members()
        self.requests = Requests()
        self.guesses = Guesses()
        self.limits = LimitTally()
        self.abandoned_tables = abandoned_tables
        self.stored_table = stored_table
        self.dealt_in = dealt_in
        self.timetable = Timetable(self.saving.on_disk, now)

    def player_at(self, connection: Connection) -> Player | None:
        member = self.members.by_connection.get(connection)
        return self.records.players.get(member.player) if member else None

    def source_of(self, member: Member) -> Source:
        """Where a member is. All of loopback is one address, since a program there can choose any of them."""
        address = self.callers[member.connection].address
        return Source("127.0.0.1" if is_loopback(address) else address, member.reported_address)

    def name_or_address(self, connection: Connection) -> str:
        """What the host would know a connection by: its player's name, or else where it is."""
        if player := self.player_at(connection):
            return player.name
        member = self.members.by_connection.get(connection)
        return (clean(member.reported_address) if member else "") or self.callers[connection].address

    def is_connected(self, player_id: str) -> bool:
        return player_id in self.members.by_player

    def is_here(self, player_id: str) -> bool:
        """Whether a live page or terminal of theirs has been heard from in the last few seconds."""
        return any(not member.away for member in self.members.by_player.get(player_id, ()))

    def is_in_tournament(self, player_id: str) -> bool:
        tournament = self.records.tournament
        return tournament is not None and player_id in tournament.still_in()

    def is_in_use(self, player_id: str) -> bool:
        """Whether they are connected, or the tournament names them, even as someone who is out."""
        tournament = self.records.tournament
        return self.is_connected(player_id) or bool(tournament and player_id in tournament.entrants)

    def withdraw(self, player_id: str) -> None:
        if self.records.tournament:
            self.records.tournament.withdraw(player_id)
