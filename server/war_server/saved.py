"""A table as the store holds it, and the way there and back."""

from msgspec import Struct, structs

from war_game.events import Departure, Move
from war_game.rules import parse_rules
from war_protocol.fairness import Record
from war_protocol.wire import pack, unpack
from war_server.agenda import Agenda
from war_server.play import Play
from war_server.seat import Seat
from war_server.storage.store import Row
from war_server.table import Table


class SavedSeat(Struct, array_like=True):
    name: str
    token_hash: bytes
    house: str
    index: int | None
    wins: int
    gone: bool
    leaving: Departure | None


class SavedTable(Struct, array_like=True):
    size: int
    fixed: bool
    code: str
    quick: bool
    seats: list[SavedSeat]
    record: Record
    """Without its moves, which have rows of their own so that a long match costs no more per move."""


def to_row(table: Table) -> Row:
    """What has changed since the table was last stored."""
    assert table.play
    play, record = table.play, table.play.feed.record
    fresh = play.id != table.stored_match
    moves = [(move.n, pack(move)) for move in record.moves[0 if fresh else table.stored_moves :]]
    state = None
    if table.seats_unsaved:
        seats = [SavedSeat(s.name, s.token_hash, s.house, s.index, s.wins, s.gone, s.leaving) for s in table.seats]
        bare = structs.replace(record, moves=[])
        state = pack(SavedTable(table.size, table.fixed, table.code, table.quick, seats, bare))
    return Row(table.id, play.shown, play.bound, state, moves, fresh and table.stored_moves > 0)


def from_row(row: Row, agenda: Agenda) -> Table:
    """Wake a table, with everyone away. Raises ValueError if its record is damaged."""
    saved = unpack(row.state or b"", SavedTable)
    record = saved.record
    record.moves = [unpack(move, Move) for _, move in row.moves]
    table = Table(agenda, row.id, parse_rules(record.rules), saved.size, saved.fixed, saved.code)
    table.quick = saved.quick
    table.seats = [Seat(**structs.asdict(seat), ready=bool(seat.house)) for seat in saved.seats]
    play = table.play = Play(table, record, row.shown, row.bound)
    play.begun, play.ended = True, record.result is not None
    if play.ended:
        table.seats = [seat for seat in table.seats if not seat.gone]
    table.stored_match, table.stored_moves = play.id, len(record.moves)
    return table
