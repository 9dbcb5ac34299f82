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
    size: int
    fixed: bool
    code: str
    quick: bool
    seats: list[SavedSeat]
    record: Record
    """Without its moves, which have rows of their own so that a long match costs no more per move."""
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
    return token_hash[:ID_SIZE].hex()


def keep_ending(setup: Setup, play: Play, seat: Seat, step: Step) -> None:
    """The table goes on without this seat, so give it a copy of its own, where its owner can still get the result."""
    seats = [saved for saved in _saved_seats(play) if saved.index == seat.index]
    state, last = _packed(setup, seats, play.feed.record), play.feed.last
    step.emit(StoreCopy(Row(copy_id(seat.token_hash), setup.owner, last, last, state, moves_of=setup.id)))


def _saved_seats(play: Play) -> list[SavedSeat]:
    """Only a seat that has been dealt in is held. A result is stored with the win that it will bring."""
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
    if players := {index: seat.player for index, seat in play.seats.items() if seat.player}:
        step.emit(Decided(players, result, {seat: sums_of(play.feed.match, seat) for seat in players}))


class _Contents(Struct, gc=False):
    match: str
    decided: bool
    seats: list[SavedSeat]
    moves: int
    mark: Mark


def _contents(play: Play) -> _Contents:
    return _Contents(play.id, play.decided, _saved_seats(play), len(play.feed.record.moves), play.checkpoint.mark)


class Saving:
    """Compares a table with what was last written. One write is under way at a time."""

    __slots__ = ("_answerable", "_erased", "_leavers", "_leavers_written", "_stale", "_warned", "_written", "writing")

    def __init__(self, stored: Play | None = None) -> None:
        self._written = _contents(stored) if stored else None
        self.writing = self._stale = self._warned = self._erased = False
        # Who has left, and is owed a `Left`: after the next write, after the one under way, and now.
        self._leavers: list[Connection | None] = []
        self._leavers_written: list[Connection | None] = []
        self._answerable: list[Connection | None] = []

    @property
    def departure_unsaved(self) -> bool:
        return bool(self._leavers or self._leavers_written)

    def note_departure(self, connection: Connection | None, from_match: bool) -> None:
        """With the connection that is to be answered, if any."""
        (self._leavers if from_match else self._answerable).append(connection)

    def answer_leavers(self, step: Step) -> None:
        while self._answerable:
            if (connection := self._answerable.pop()) is not None:
                step.emit(Left(connection))

    def touch(self) -> None:
        """Write even if nothing has changed, so that the store knows that the table was in use."""
        self._stale = True

    def done(self, play: Play) -> None:
        self.writing = self._warned = False
        self._answerable += self._leavers_written
        self._leavers_written.clear()
        if self._written:
            play.checkpoint.confirm(self._written.mark)

    def failed(self, cause: str, audience: tuple[Connection, ...], step: Step) -> None:
        if not self._warned:
            step.send(audience, Error.of(Refusal(Reason.match_waits_for_store, cause=cause)))
        self._warned = True

    def erase(self, step: Step) -> None:
        if self._written and not self.writing and not self._erased:
            self._erased = True
            self._begin(Erase(), step)

    def _begin(self, write: Store | Erase, step: Step) -> None:
        self.writing, self._stale = True, False
        self._leavers, self._leavers_written = self._leavers_written, self._leavers
        step.emit(write)

    def save(self, setup: Setup, play: Play, step: Step) -> None:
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
