"""A table as the store holds it, and when it must be written again."""

from collections.abc import Iterable

from msgspec import Struct, structs

from war_game.events import Departure, Move
from war_game.marking import attempts
from war_game.rules import parse_rules
from war_protocol.counting import counted_winner
from war_protocol.errors import Refusal
from war_protocol.fairness import Record
from war_protocol.messages import Error
from war_protocol.reasons import Reason
from war_protocol.wire import pack, unpack
from war_server.table.checkpoint import Mark
from war_server.table.commands import Connection
from war_server.table.effects import Decided, Erase, Left, Row, Step, Store, StoreCopy
from war_server.table.play import Play
from war_server.table.roster import Roster, Seat
from war_server.table.setup import ID_SIZE, Setup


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
    bot: bool = False
    host: bool = False
    animal: str = ""
    ask_again: bool = False
    summoned: bool = False

    def seat(self, now: float) -> Seat:
        """The seat, with its owner away."""
        seat = Seat(self.name, self.token_hash, self.house, self.index, self.wins, self.gone, self.player, self.id)
        seat.bot, seat.host, seat.animal, seat.ask_again = self.bot, self.host, self.animal, self.ask_again
        seat.restored = True
        seat.away_since = now
        return seat


class SavedRoom(Struct, array_like=True):
    """What a table where a person sits keeps beside its match, so that it comes back as it was between matches."""

    rules: str  # for the next match
    gathers: bool
    split_from: str
    hosted: bool = False
    line: list[str] = []
    tally: dict[str, int] = {}


class SavedTable(Struct, array_like=True):
    """A table and its latest match, as they are stored in a row's `state`."""

    size: int
    fixed: bool
    code: str
    quick: bool
    seats: list[SavedSeat]
    record: Record | None
    """It is stored without its moves. They have rows of their own, so that a long match costs no more per move."""
    tournament: bool = False
    room: SavedRoom | None = None

    def setup(self, row: Row) -> Setup:
        """The table's setup. Raises ValueError if it names no game."""
        if not (game := self.room or self.record):
            raise ValueError("it has no game")
        rules = parse_rules(game.rules)
        setup = Setup(row.id, rules, self.size, self.fixed, self.code, self.quick, row.owner, self.tournament)
        if self.room:
            return structs.replace(setup, gathers=self.room.gathers, split_from=self.room.split_from)
        return setup


def read_row(row: Row) -> SavedTable:
    """Decode a stored table and its moves. Raises ValueError if the row is damaged."""
    saved = unpack(row.state or b"", SavedTable)
    for seat in saved.seats:  # releases up to 0.2.0 stored no ids
        seat.id = seat.id or (seat.index or 0) + 1
    if saved.record:
        saved.record.moves = [unpack(move, Move) for _, move in row.moves]
        if saved.record.result:
            saved.seats = [seat for seat in saved.seats if not seat.gone]
    return saved


def _packed(setup: Setup, seats: list[SavedSeat], record: Record | None, room: SavedRoom | None) -> bytes:
    record = record and structs.replace(record, moves=[])
    return pack(SavedTable(setup.size, setup.fixed, setup.code, setup.quick, seats, record, setup.tournament, room))


def copy_id(token_hash: bytes) -> str:
    """The id under which `keep_ending` stores a copy of a table for the seat with this token."""
    return token_hash[:ID_SIZE].hex()


def keep_ending(setup: Setup, play: Play, seat: Seat, step: Step) -> None:
    """Store a copy of the finished match for one seat, which the table is going on without.

    The seat's owner may have missed the end, and can still resume to the copy and get the result.
    """
    room = SavedRoom(setup.rules.text, setup.gathers, split_from=setup.id) if seat.is_person else None
    state, last = _packed(setup, _saved_seats([seat], play), play.feed.record, room), play.feed.last
    step.emit(StoreCopy(Row(copy_id(seat.token_hash), setup.owner, last, last, state, moves_of=setup.id)))


def _saved_seats(sitting: Iterable[Seat], play: Play | None) -> list[SavedSeat]:
    """These seats as they are stored.

    Once there is a result, those who have left are dropped, and the winner is stored with the win already counted.
    """
    seats = []
    for s in sitting:
        leaving = play.leaving.get(s.index) if play and s.index is not None else None
        seats.append(
            SavedSeat(
                s.name,
                s.token_hash,
                s.house,
                s.index,
                s.wins,
                s.gone,
                leaving,
                s.player,
                s.id,
                s.bot,
                s.host,
                s.animal,
                s.ask_again,
                summoned=play is not None and s.index in play.summoned,
            )
        )
    if play and play.decided:
        seats = [seat for seat in seats if not seat.gone]
        winner = None if play.stage == "over" else counted_winner(play.feed.record)
        for seat in seats:
            if winner is not None and seat.index == winner:
                seat.wins += 1
    return seats


class _Contents(Struct, gc=False):
    """A summary of what a table needs stored. It is compared with the last one to tell whether a write is due."""

    seats: list[SavedSeat]
    room: SavedRoom | None
    match: str = ""
    decided: bool = False
    moves: int = 0
    mark: Mark = Mark(0, 0)


def _contents(setup: Setup, roster: Roster, play: Play | None) -> _Contents | None:
    """What a table needs stored, if anything.

    A casual table where a person sits keeps everything. Any other keeps only its latest match and the seats that were
    dealt in, so it costs no write between matches.
    """
    room = None
    if not setup.tournament and any(seat.is_person for seat in roster.seats):
        tally = roster.tally.copy()
        room = SavedRoom(setup.rules.text, setup.gathers, setup.split_from, roster.hosted, roster.line.keys, tally)
    if not play:
        return _Contents(_saved_seats(roster.seats, None), room) if room else None
    seats = _saved_seats(roster.seats if room else play.seats.values(), play)
    return _with_match(seats, room, play)


def _with_match(seats: list[SavedSeat], room: SavedRoom | None, play: Play) -> _Contents:
    return _Contents(seats, room, play.id, play.decided, len(play.feed.record.moves), play.checkpoint.mark)


class Saving:
    """Asks for a write whenever a table differs from what was last written. One write is under way at a time."""

    __slots__ = (
        "_answerable",
        "_leavers",
        "_leavers_written",
        "_same_seats",
        "_stale",
        "_warned",
        "_written",
        "writing",
    )

    def __init__(self) -> None:
        self._written: _Contents | None = None
        self.writing = False
        self._same_seats = False  # the seats and the room are known to be as in `_written`
        self._stale = False  # a write is due even if nothing has changed
        self._warned = False  # the table has been told that this write failed
        self._leavers: list[Connection | None] = []  # to be answered after the next write
        self._leavers_written: list[Connection | None] = []  # to be answered after the write under way
        self._answerable: list[Connection | None] = []  # to be answered now

    def note_restored(self, setup: Setup, roster: Roster, play: Play | None) -> None:
        """Note that the store holds the table just as it is."""
        self._written = _contents(setup, roster, play)

    @property
    def has_row(self) -> bool:
        return self._written is not None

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

    def done(self, play: Play | None) -> None:
        """Note that the write under way is on the disk, which frees the reveals and answers that waited for it."""
        self.writing = self._warned = False
        self._answerable += self._leavers_written
        self._leavers_written.clear()
        if self._written and play:
            play.checkpoint.confirm(self._written.mark)

    def failed(self, cause: str, audience: tuple[Connection, ...], step: Step) -> None:
        """Tell everyone at the table that the server cannot save, once for each write that fails."""
        if not self._warned:
            step.send(audience, Error.of(Refusal(Reason.match_waits_for_store, cause=cause)))
        self._warned = True

    def erase(self, play: Play | None, step: Step) -> None:
        """Ask once for the table to be taken out of the store, if it is there and no write is under way."""
        if self._written and not self.writing:
            self._announce_result(play, step)
            self._written = None
            self._begin(Erase(), step)

    def _announce_result(self, play: Play | None, step: Step) -> None:
        """Emit `Decided` for a result that no write has held yet, unless only guests and house bots played."""
        if not (play and play.feed.record.result):
            return
        if self._written and self._written.decided and self._written.match == play.id:
            return
        if players := {index: seat.player for index, seat in play.seats.items() if seat.player}:
            match = play.feed.match
            tried = {seat: list(attempts(match, seat)) for seat in players}
            step.emit(Decided(players, play.feed.record, tried, match.last_standing()))

    def _begin(self, write: Store | Erase, step: Step) -> None:
        self.writing = True
        self._stale = False
        self._leavers, self._leavers_written = self._leavers_written, self._leavers
        step.emit(write)

    def save(self, setup: Setup, roster: Roster, play: Play | None, step: Step, same_seats: bool) -> None:
        """Ask for whatever has changed to be written, unless a write is already under way.

        `same_seats` says that only the match may have changed since the last call.
        """
        self._same_seats &= same_seats
        if self.writing:
            return
        old = self._written
        new: _Contents | None
        if self._same_seats and old and play:
            new = _with_match(old.seats, old.room, play)
        else:
            new = _contents(setup, roster, play)
        self._same_seats = True
        if new is None:
            self.erase(play, step)
            return
        if old and new == old and new.mark is old.mark and not (self._stale or self._leavers):
            return
        record, same_match = play.feed.record if play else None, old is not None and old.match == new.match
        state = None
        if not (old and same_match) or (old.decided, old.seats, old.room) != (new.decided, new.seats, new.room):
            state = _packed(setup, new.seats, record, new.room)
        old_moves = old.moves if old else 0
        moves = [(move.n, pack(move)) for move in record.moves[old_moves if same_match else 0 :]] if record else []
        drop_moves = old_moves > 0 and not same_match
        self._announce_result(play, step)
        self._written = new
        self._begin(Store(Row(setup.id, setup.owner, new.mark.shown, new.mark.bound, state, moves, drop_moves)), step)
