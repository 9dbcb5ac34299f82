"""Who is at a table: its seats, which outlive their owners' connections, and its watchers."""

from collections import deque
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import NamedTuple

from war_protocol.names import alike, free_name
from war_server.table.commands import Connection, Newcomer, key_of
from war_server.table.consent import Consent
from war_server.table.effects import Joined, Parted, Step
from war_server.table.line import Line

MOST_REMEMBERED = 32
"""How many of those who have left a table remembers, for their wins and for why their token stopped working."""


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
    ask_again: bool = False  # its client can agree to a deal again, after its agreement has been withdrawn
    restored: bool = False  # it came from the store or is changing device, and its owner has not been here since
    on_results: bool = False  # its owner was sent the last match's end on this connection, and may be reading it
    consent: Consent = field(default_factory=Consent)
    connection: Connection | None = None
    away_since: float = 0

    @property
    def here(self) -> bool:
        """Whether the owner is connected, and has not been said to be away. It is the one test of presence."""
        return self.connection is not None and not self.dozing

    @property
    def absent(self) -> bool:
        """Whether the seat is held for an owner who is not here."""
        return not (self.here or self.house or self.gone)

    @property
    def away(self) -> bool:
        """Whether the owner is absent and has lost the connection too. In a match, that starts their grace."""
        return self.connection is None and not self.house and not self.gone

    @property
    def is_person(self) -> bool:
        return not (self.bot or self.house)

    @property
    def key(self) -> str:
        return key_of(self.player, self.name)

    @property
    def ready(self) -> bool:
        return self.consent.given or bool(self.house)

    @property
    def owner(self) -> list[Connection]:
        """The owner's connection as a list to send to, which is empty if the owner is not connected."""
        return [] if self.connection is None else [self.connection]

    def as_newcomer(self) -> Newcomer:
        """The connected owner, as someone who wants another seat."""
        assert self.connection is not None
        return Newcomer(
            self.name,
            self.connection,
            self.consent.hash,
            self.ready,
            bot=self.bot,
            player=self.player,
            animal=self.animal,
            ask_again=self.ask_again,
            dozing=self.dozing,
        )


class Watcher(NamedTuple):
    name: str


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

    __slots__ = (
        "_last_id",
        "arrivals",
        "audience",
        "given_up",
        "hosted",
        "line",
        "seats",
        "tally",
        "unattended_since",
        "watchers",
    )

    def __init__(self, seats: list[Seat], now: float) -> None:
        self.seats = seats
        self._last_id = max((seat.id for seat in seats), default=0)
        self.watchers: dict[Connection, Watcher] = {}
        self.line = Line()
        self.hosted = False  # whether one seat is to be the dealer
        self.tally: dict[str, int] = {}  # the wins of those who have no seat now, by key
        self.given_up: deque[bytes] = deque(maxlen=MOST_REMEMBERED)  # token hashes of seats that went to others
        self.arrivals: list[Arrival] = []
        self.audience: tuple[Connection, ...] = ()
        self.unattended_since: float | None = now  # None while any seat's owner is connected

    @property
    def queue(self) -> dict[Connection, Newcomer]:
        """The watchers who want a seat, longest waiting first."""
        return self.line.waiting

    def seat_of(self, connection: Connection) -> Seat | None:
        for seat in self.seats:
            if seat.connection == connection:
                return seat
        return None

    def seat_with_id(self, seat_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == seat_id), None)

    def holder_of(self, token_hash: bytes) -> Seat | None:
        return next((seat for seat in self.seats if compare_digest(seat.token_hash, token_hash)), None)

    def people_here(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.here and seat.is_person]

    # Coming

    def add(self, seat: Seat) -> None:
        self._last_id += 1
        seat.id = self._last_id
        self._name(seat, seat.name)
        if not seat.house:
            seat.wins = self.tally.pop(seat.key, 0)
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
        if watcher := self.watchers.get(connection):
            if wins := self.tally.pop(key_of("", watcher.name), 0):
                self.tally[key_of("", name)] = wins
            self.watchers[connection] = Watcher(name)
            self.line.update(connection, name=name)

    def note_dozing(self, connection: Connection, dozing: bool, now: float) -> None:
        self.line.update(connection, dozing=dozing)
        if (seat := self.seat_of(connection)) and seat.dozing != dozing:
            seat.dozing = dozing
            seat.restored = False
            seat.away_since = now

    def make_dealer(self, dealer: Seat) -> None:
        self.hosted = True
        for seat in self.seats:
            seat.host = seat is dealer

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

    def seat_watcher(self, connection: Connection, seat: Seat) -> None:
        self.line.leave(connection)
        del self.watchers[connection]
        seat.connection = connection

    def make_watcher(self, seat: Seat) -> None:
        """Part a seat from its connection, which watches on. One that is away is put in line, for when it wakes."""
        assert seat.connection is not None
        self.watchers[seat.connection] = Watcher(seat.name)
        if seat.dozing:
            self.line.join(seat.as_newcomer())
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
            self.line.keep_place(connection)
        self.audience = tuple(other for other in self.audience if other != connection)
        step.emit(Parted(connection))

    def detach_all(self, step: Step) -> None:
        self.admit()
        for connection in self.audience:
            self.detach(connection, step)

    def vacate(self, seat: Seat, removed: bool) -> None:
        """Mark a seat as left for good, so that its token no longer works. `clear_vacated` takes it away."""
        seat.gone, seat.removed, seat.token_hash = True, removed, b""
        if seat.wins and not seat.house:
            self.tally[seat.key] = seat.wins
        if len(self.tally) > MOST_REMEMBERED:
            del self.tally[next(iter(self.tally))]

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

    def end_match(self, winner: int | None) -> None:
        """Count the win, and clear away the seats and the places in line that their owners have left."""
        for seat in self.seats:
            seat.on_results = seat.connection is not None
            if seat.index == winner and winner is not None:
                seat.wins += 1
        self.clear_vacated()
        self.line.forget_kept_places()
