"""A table as the store holds it, and when it must be written again."""

from msgspec import Struct, structs

from war_game.events import Departure, Move, Result
from war_protocol.errors import Refusal
from war_protocol.fairness import Record
from war_protocol.messages import Error
from war_protocol.reasons import Reason
from war_protocol.wire import pack, unpack
from war_server.table.checkpoint import Mark
from war_server.table.commands import Connection
from war_server.table.effects import Decided, Erase, Left, Row, Step, Store, StoreCopy
from war_server.table.play import Play
from war_server.table.roster import Seat
from war_server.table.setup import ID_SIZE, Setup
from war_server.table.sums import sums_of


class SavedSeat(Struct, array_like=True, gc=False):
    """A `Seat` as it is stored. The fields are stored by position, so a new one goes last, with a default."""

    name: str
    token_hash: bytes
    house: str
    index: int | None
    wins: int
    gone: bool
    leaving: Departure | None
    player: str = ""
    id: int = 0


class SavedTable(Struct, array_like=True):
    """A table and its latest match, as they are stored in a row's `state`."""

    size: int
    fixed: bool
    code: str
    quick: bool
    seats: list[SavedSeat]
    record: Record
    """It is stored without its moves. They have rows of their own, so that a long match costs no more per move."""
    tournament: bool = False


def read_row(row: Row) -> SavedTable:
    """Decode a stored table and its moves. Raises ValueError if the row is damaged."""
    saved = unpack(row.state or b"", SavedTable)
    for seat in saved.seats:  # releases up to 0.2.0 stored no ids
        seat.id = seat.id or (seat.index or 0) + 1
    saved.record.moves = [unpack(move, Move) for _, move in row.moves]
    if saved.record.result:
        saved.seats = [seat for seat in saved.seats if not seat.gone]
    return saved


def _packed(setup: Setup, seats: list[SavedSeat], record: Record) -> bytes:
    record = structs.replace(record, moves=[])
    return pack(SavedTable(setup.size, setup.fixed, setup.code, setup.quick, seats, record, setup.tournament))


def copy_id(token_hash: bytes) -> str:
    """The id under which `keep_ending` stores a copy of a table for the seat with this token."""
    return token_hash[:ID_SIZE].hex()


def keep_ending(setup: Setup, play: Play, seat: Seat, step: Step) -> None:
    """Store a copy of the finished match for one seat, which the table is going on without.

    The seat's owner may have missed the end, and can still resume to the copy and get the result.
    """
    seats = [saved for saved in _saved_seats(play) if saved.index == seat.index]
    state, last = _packed(setup, seats, play.feed.record), play.feed.last
    step.emit(StoreCopy(Row(copy_id(seat.token_hash), setup.owner, last, last, state, moves_of=setup.id)))


def _saved_seats(play: Play) -> list[SavedSeat]:
    """The seats to store, which are those that were dealt in.

    Once there is a result, those who have left are dropped, and the winner is stored with the win already counted.
    """
    seats = [
        SavedSeat(s.name, s.token_hash, s.house, index, s.wins, s.gone, play.leaving.get(index), s.player, s.id)
        for index, s in play.seats.items()
    ]
    if result := play.feed.record.result:
        seats = [seat for seat in seats if not seat.gone]
        for seat in seats:
            if seat.index == result.winner and play.stage != "over":
                seat.wins += 1
    return seats


def _announce_result(play: Play, result: Result, step: Step) -> None:
    """Emit `Decided` for the standings, unless only guests and house bots played."""
    if players := {index: seat.player for index, seat in play.seats.items() if seat.player}:
        step.emit(Decided(players, result, {seat: sums_of(play.feed.match, seat) for seat in players}))


class _Contents(Struct, gc=False):
    """A summary of what a table needs stored. It is compared with the last one to tell whether a write is due."""

    match: str
    decided: bool
    seats: list[SavedSeat]
    moves: int
    mark: Mark


def _contents(play: Play) -> _Contents:
    return _Contents(play.id, play.decided, _saved_seats(play), len(play.feed.record.moves), play.checkpoint.mark)


class Saving:
    """Asks for a write whenever a table differs from what was last written. One write is under way at a time."""

    __slots__ = ("_answerable", "_erased", "_leavers", "_leavers_written", "_stale", "_warned", "_written", "writing")

    def __init__(self, stored: Play | None = None) -> None:
        self._written = _contents(stored) if stored else None
        self.writing = False
        self._stale = False  # a write is due even if nothing has changed
        self._warned = False  # the table has been told that this write failed
        self._erased = False
        self._leavers: list[Connection | None] = []  # to be answered after the next write
        self._leavers_written: list[Connection | None] = []  # to be answered after the write under way
        self._answerable: list[Connection | None] = []  # to be answered now

    @property
    def departure_unsaved(self) -> bool:
        """Whether someone has left the match, and a crash could still undo that."""
        return bool(self._leavers or self._leavers_written)

    def note_departure(self, connection: Connection | None, from_match: bool) -> None:
        """Note that someone has left, and that their connection, if any, is owed a `Left`.

        Someone who left a match is answered only once that is stored.
        """
        (self._leavers if from_match else self._answerable).append(connection)

    def answer_leavers(self, step: Step) -> None:
        """Emit `Left` for each departure that no longer waits for a write."""
        while self._answerable:
            if (connection := self._answerable.pop()) is not None:
                step.emit(Left(connection))

    def touch(self) -> None:
        """Write even if nothing has changed, so that the store knows that the table was in use."""
        self._stale = True

    def done(self, play: Play) -> None:
        """Note that the write under way is on the disk, which frees the reveals and answers that waited for it."""
        self.writing = self._warned = False
        self._answerable += self._leavers_written
        self._leavers_written.clear()
        if self._written:
            play.checkpoint.confirm(self._written.mark)

    def failed(self, cause: str, audience: tuple[Connection, ...], step: Step) -> None:
        """Tell everyone at the table that the server cannot save, once for each write that fails."""
        if not self._warned:
            step.send(audience, Error.of(Refusal(Reason.match_waits_for_store, cause=cause)))
        self._warned = True

    def erase(self, step: Step) -> None:
        """Ask once for the table to be taken out of the store, if it is there and no write is under way."""
        if self._written and not self.writing and not self._erased:
            self._erased = True
            self._begin(Erase(), step)

    def _begin(self, write: Store | Erase, step: Step) -> None:
        self.writing = True
        self._stale = False
        self._leavers, self._leavers_written = self._leavers_written, self._leavers
        step.emit(write)

    def save(self, setup: Setup, play: Play, step: Step) -> None:
        """Ask for whatever has changed to be written, unless a write is already under way."""
        if self.writing:
            return
        old, new = self._written, _contents(play)
        if old and new == old and new.mark is old.mark and not (self._stale or self._leavers):
            return
        record, same_match = play.feed.record, old is not None and old.match == new.match
        state = None
        if old is None or (old.match, old.decided, old.seats) != (new.match, new.decided, new.seats):
            state = _packed(setup, new.seats, record)
        old_moves = old.moves if old else 0
        moves = [(move.n, pack(move)) for move in record.moves[old_moves if same_match else 0 :]]
        drop_moves = old_moves > 0 and not same_match
        if record.result and not (old and old.decided and same_match):
            _announce_result(play, record.result, step)
        self._written = new
        self._begin(Store(Row(setup.id, setup.owner, new.mark.shown, new.mark.bound, state, moves, drop_moves)), step)
