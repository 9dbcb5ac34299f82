"""All that a table can ask for, and the `Step` that collects it."""

from collections.abc import Iterable, Sequence
from math import inf

from msgspec import Struct

from war_game.marking import Attempt
from war_protocol.errors import Refusal
from war_protocol.fairness import Record
from war_protocol.wire import encode
from war_server.table.commands import Connection


class Send(Struct, frozen=True, gc=False):
    connections: Sequence[Connection]
    frames: bytes
    bulky: bool = False
    """Whether it holds a match's whole record, whose size must not count towards cutting off a slow reader."""


class Joined(Struct, frozen=True):
    """A connection is now at this table, seated or watching."""

    connection: Connection
    news: str = ""
    """A line for the log, if any, to which the hub adds the address."""


class Parted(Struct, frozen=True):
    """A connection is no longer at this table."""

    connection: Connection


class Left(Struct, frozen=True):
    """Answers `Leave`, once a crash can no longer undo it. The connection may have closed by then."""

    connection: Connection


class HangUp(Struct, frozen=True):
    """Tell a connection why, and close it."""

    connection: Connection
    why: Refusal


class Row(Struct, frozen=True):
    """A table in the store, or what has changed in it."""

    id: str
    owner: str  # the address that opened the table
    shown: int  # this and `bound` are a `checkpoint.Mark`
    bound: int
    state: bytes | None  # a packed `SavedTable`, or None to keep the stored one
    moves: Iterable[tuple[int, bytes]] = ()  # these are added
    drop_moves: bool = False  # first remove an earlier match's
    moves_of: str = ""  # the id of another table, whose moves are copied


class Store(Struct, frozen=True):
    """Write this row, and answer with `Stored`."""

    row: Row


class StoreCopy(Struct, frozen=True):
    """Store another table, which is split off from this one. It is not answered."""

    row: Row


class Erase(Struct, frozen=True):
    """Take the table out of the store."""


class Wake(Struct, frozen=True, gc=False):
    """Send a `Tick` no later than this. If it is now, the table has more to do once the others have had a turn."""

    at: float


class Advanced(Struct, frozen=True):
    """The request moved a match along, and so is not held against a rate limit."""


class Changed(Struct, frozen=True):
    """The seats or the phase have changed, or the table has retired."""


class Decided(Struct, frozen=True):
    """A match has its result, which goes into its players' standings.

    It comes once, together with the `Store` of that result or the `Erase` of its table, so that both are saved in one
    commit. A match between guests and house bots has none.
    """

    players: dict[int, str]  # by seat
    record: Record
    attempts: dict[int, list[Attempt]]
    counts: list[int]
    """Each seat's points, cards or chips at the end, or just before the departure that ended the match."""


class Finished(Struct, frozen=True):
    """A match is over, and everyone has been shown its end."""

    match: str
    record: Record
    removed: list[str]  # the names of those whom the host took off


class Log(Struct, frozen=True):
    text: str


Effect = (
    Send | Joined | Parted | Left | HangUp | Store | StoreCopy | Erase | Wake | Advanced | Changed | Decided | Finished
    | Log
)  # fmt: skip


class Step:
    """The work on one command: its time, its effects so far, and the nearest deadline that has not passed."""

    __slots__ = ("effects", "next_deadline", "now")

    def __init__(self, now: float) -> None:
        self.now = now
        self.effects: list[Effect] = []
        self.next_deadline = inf

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def send(self, connections: Sequence[Connection], message: Struct) -> None:
        if connections:
            self.effects.append(Send(connections, encode(message)))

    def wake(self, at: float) -> None:
        """Ask for a `Tick` no later than `at`."""
        if at < self.next_deadline:
            self.next_deadline = at

    def passed(self, deadline: float) -> bool:
        """Return whether a deadline has passed. If it has not, ask for the table to be woken then.

        A table keeps no timers. It works each deadline out afresh whenever it settles, and asks about it here.
        """
        if deadline <= self.now:
            return True
        self.wake(deadline)
        return False
