"""Who is at a table: its seats, which outlive their owners' connections, and its watchers."""

from dataclasses import dataclass, field
from hmac import compare_digest
from typing import NamedTuple

from msgspec import structs

from war_protocol.names import alike, free_name
from war_server.table.commands import Connection, Newcomer
from war_server.table.consent import Consent
from war_server.table.effects import Joined, Parted, Step


@dataclass(slots=True, eq=False)
class Seat:
    """A place at a table, held by a person, a client's bot or a house bot."""

    name: str
    token_hash: bytes = b""
    house: str = ""  # the strategy, for a house bot
    index: int | None = None  # its number in the table's latest match, if it was dealt in
    wins: int = 0
    gone: bool = False  # its owner has left for good; it is cleared away after the match
    player: str = ""  # whose standings its matches count for
    id: int = 0  # its number at this table, which the roster gives it
    animal: str = ""
    removed: bool = False  # it is gone because of the host
    bot: bool = False  # a client that says it is one
    dozing: bool = False  # connected, but its owner is not looking
    host: bool = False  # its owner says when to deal, so the others are ready as soon as they sit down
    consent: Consent = field(default_factory=Consent)
    connection: Connection | None = None
    away_since: float = 0

    @property
    def here(self) -> bool:
        return self.connection is not None

    @property
    def away(self) -> bool:
        """Whether the owner has lost the connection, and may still come back."""
        return self.connection is None and not self.house and not self.gone

    @property
    def ready(self) -> bool:
        return self.consent.given or bool(self.house)

    @property
    def owner(self) -> list[Connection]:
        """The owner's connection as a list to send to, which is empty if the owner is not connected."""
        return [] if self.connection is None else [self.connection]


class Watcher(NamedTuple):
    name: str
    wins: int = 0  # kept for someone who was left out of a deal, and may sit down again


class Arrival(NamedTuple):
    """A connection that has yet to be brought up to date, and the match that it says it has seen so far."""

    connection: Connection
    seat: Seat | None
    match: str = ""
    seen: int = 0


class Roster:
    """A table's seats and watchers, and their connections.

    A new connection waits in `arrivals` until it is brought up to date. It then joins `audience`, which is sent
    whatever is told to everyone.
    """

    __slots__ = ("_last_id", "arrivals", "audience", "queue", "seats", "unattended_since", "watchers")

    def __init__(self, seats: list[Seat], now: float) -> None:
        self.seats = seats
        self._last_id = max((seat.id for seat in seats), default=0)
        self.watchers: dict[Connection, Watcher] = {}
        self.queue: dict[Connection, Newcomer] = {}  # the watchers who want a seat, longest waiting first
        self.arrivals: list[Arrival] = []
        self.audience: tuple[Connection, ...] = ()
        self.unattended_since: float | None = now  # None while any seat's owner is connected

    def seat_of(self, connection: Connection) -> Seat | None:
        for seat in self.seats:
            if seat.connection == connection:
                return seat
        return None

    def seat_with_id(self, seat_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def holder_of(self, token_hash: bytes) -> Seat | None:
        return next((seat for seat in self.seats if compare_digest(seat.token_hash, token_hash)), None)

    # Coming

    def add(self, seat: Seat) -> None:
        self._last_id += 1
        seat.id = self._last_id
        self._name(seat, seat.name)
        self.seats.append(seat)

    def _name(self, seat: Seat, name: str) -> None:
        """Give a seat this name, or a variation of it if another seat's name is too like it."""
        others = [other.name for other in self.seats if other is not seat]
        seat.name = free_name(name, lambda each: any(alike(each, other) for other in others))

    def rename_seat(self, seat: Seat, name: str, player: str, animal: str) -> None:
        self._name(seat, name)
        seat.animal = animal or seat.animal
        seat.player = player or seat.player

    def rename_watcher(self, connection: Connection, name: str) -> None:
        if connection in self.watchers:
            self.watchers[connection] = self.watchers[connection]._replace(name=name)
        if connection in self.queue:
            self.queue[connection] = structs.replace(self.queue[connection], name=name)

    def note_dozing(self, seat: Seat, dozing: bool) -> None:
        seat.dozing = dozing

    def lock(self, seat: Seat, token_hash: bytes) -> None:
        """Set the token that resumes this seat, in place of any earlier one."""
        seat.token_hash = token_hash

    def attach(self, arrival: Arrival, news: str, step: Step) -> None:
        """Connect an arrival to its seat. `news` is a line for the log."""
        self.arrivals.append(arrival)
        step.emit(Joined(arrival.connection, news))
        assert arrival.seat
        arrival.seat.connection = arrival.connection
        if self.unattended_since is not None:  # nobody was waiting, so no grace has been used
            for seat in self.seats:
                seat.away_since = step.now

    def add_watcher(self, connection: Connection, name: str, step: Step) -> None:
        self.arrivals.append(Arrival(connection, None))
        self.watchers[connection] = Watcher(name)
        step.emit(Joined(connection))

    def enqueue(self, player: Newcomer) -> None:
        self.queue[player.connection] = player

    def seat_watcher(self, connection: Connection, seat: Seat) -> None:
        self.queue.pop(connection, None)
        seat.connection, seat.wins = connection, self.watchers.pop(connection).wins

    def make_watcher(self, seat: Seat) -> None:
        assert seat.connection is not None
        self.watchers[seat.connection] = Watcher(seat.name, seat.wins)
        seat.connection = None

    def admit(self) -> list[Arrival]:
        """Move the arrivals into the audience, and return them."""
        arrivals, self.arrivals = self.arrivals, []
        self.audience = (*self.audience, *(arrival.connection for arrival in arrivals))
        return arrivals

    # Going

    def detach(self, connection: Connection, step: Step) -> None:
        """Take a connection off the table. Its seat, if it has one, stays."""
        if seat := self.seat_of(connection):
            seat.connection, seat.away_since, seat.dozing = None, step.now, False
        else:
            del self.watchers[connection]
            self.queue.pop(connection, None)
        self.audience = tuple(other for other in self.audience if other != connection)
        step.emit(Parted(connection))

    def detach_all(self, step: Step) -> None:
        self.admit()
        for connection in self.audience:
            self.detach(connection, step)

    def vacate(self, seat: Seat, removed: bool) -> None:
        """Mark a seat as left for good, so that its token no longer works. `clear_vacated` takes it away."""
        seat.gone, seat.removed, seat.token_hash = True, removed, b""

    def clear_vacated(self) -> None:
        self.seats = [seat for seat in self.seats if not seat.gone]

    def note_attendance(self, now: float) -> None:
        """Bring `unattended_since` up to date."""
        for seat in self.seats:
            if seat.connection is not None:
                self.unattended_since = None
                return
        if self.unattended_since is None:
            self.unattended_since = now

    # Matches

    def deal_in(self) -> None:
        """Give each seat its index in the new match."""
        for index, seat in enumerate(self.seats):
            seat.index = index

    def credit_win(self, index: int | None) -> None:
        for seat in self.seats:
            if seat.index == index and index is not None:
                seat.wins += 1
