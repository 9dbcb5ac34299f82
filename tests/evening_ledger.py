"""What really happened in an evening, as read from the server's writes to its disk."""

from dataclasses import dataclass, field

from msgspec import structs

from war_game.events import Move
from war_protocol.wire import unpack
from war_server.club.records import Records, decode_rows
from war_server.table.saving import SavedTable


@dataclass
class StoredMatch:
    """A match that was dealt. Its record has a result once it is over."""

    table: str
    players: dict  # the id of the player at each seat, for the seats that have one
    is_a_tournaments: bool
    record: object = None
    moves: dict = field(default_factory=dict)
    entrants: set = field(default_factory=set)  # its players who were in a tournament at some time during it

    def seats_of(self, player):
        return [seat for seat, each in self.players.items() if each == player]


class Ledger:
    """Keeps every match that the server stores, also after the server has deleted it, and the club's latest records."""

    def __init__(self, store):
        self.store = store
        self.matches = {}  # by the id that clients know
        self.deleted = set()  # the ids of the matches whose tables are gone
        self.records = Records({})
        self._commit = store.commit
        store.commit = self._commit_and_note

    def _commit_and_note(self, rows, deleted, now, records):
        self._commit(rows, deleted, now, records)
        for row in rows:
            self._note(row)
        if deleted:
            self.deleted |= {id for id, match in self.matches.items() if match.table in deleted}
        if records:
            self.records = Records(decode_rows(self.store.records())[0])
        entrants = self.entrants
        for match in self.matches.values():
            if not match.record.result:
                match.entrants |= entrants.intersection(match.players.values())

    def _note(self, row):
        if row.state and (saved := unpack(row.state, SavedTable)).record:
            players = {seat.index: seat.player for seat in saved.seats if seat.player and seat.index is not None}
            match = self.matches.setdefault(saved.record.commit().id, StoredMatch(row.id, players, saved.tournament))
            match.record = saved.record
        else:
            match = next((each for each in reversed(self.matches.values()) if each.table == row.id), None)
        if match:
            match.moves |= {number: unpack(move, Move) for number, move in row.moves}
            match.record = structs.replace(match.record, moves=list(match.moves.values()))

    def finished(self):
        return {id: match for id, match in self.matches.items() if match.record.result}

    @property
    def entrants(self):
        """The players who are still in a tournament that has started."""
        tournament = self.records.tournament
        return tournament.still_in() if tournament and tournament.stage == "playing" else set()
