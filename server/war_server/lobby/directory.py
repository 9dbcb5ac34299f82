"""The tables in memory, filed so that no look-up grows with their number."""

from collections.abc import Iterable
from itertools import chain, islice

from war_game.rules import Rules
from war_protocol import messages as m
from war_protocol.wire import encode
from war_server.settings import MAX_LISTED
from war_server.table.table import Table

Shelf = tuple[Rules, int, int]
"""Where quick matches look for a table: its rules, its fixed size or 0, and how many are seated."""


class Directory:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.codes: dict[str, Table] = {}
        # Dictionaries serve as ordered sets, oldest first.
        self.unattended: dict[Table, None] = {}
        self._with_room: dict[Table, None] = {}
        self._without_room: dict[Table, None] = {}
        self._shelves: dict[Shelf, dict[Table, None]] = {}
        self._shelf_of: dict[Table, Shelf] = {}
        self._listing = b""

    def file(self, table: Table) -> None:
        """Put a new or changed table where it now belongs."""
        setup, seats = table.setup, table.roster.seats
        awake, attended = table.life == "awake", table.roster.unattended_since is None
        if awake:
            self.tables[setup.id] = table
        else:
            self.tables.pop(setup.id, None)
        _include(self.unattended, table, awake and not attended)
        if setup.code:
            self._file_code(table, awake and attended)
            return
        self._listing = b""
        _include(self._with_room, table, table.has_room)
        _include(self._without_room, table, awake and not table.has_room)
        # After a match, a table takes quick matches again only when all who stayed want to play on.
        wanted = table.has_room and (not table.play or all(seat.ready for seat in seats))
        self._shelve(table, (setup.rules, setup.size if setup.fixed else 0, len(seats)) if wanted else None)

    def _file_code(self, table: Table, in_use: bool) -> None:
        """A table that everyone has deserted gives up its code, though its players can still come back to it."""
        code = table.setup.code
        if in_use:
            self.codes.setdefault(code, table)
        elif self.codes.get(code) is table:
            del self.codes[code]

    def _shelve(self, table: Table, shelf: Shelf | None) -> None:
        if old := self._shelf_of.pop(table, None):
            del self._shelves[old][table]
            if not self._shelves[old]:
                del self._shelves[old]
        if shelf:
            self._shelf_of[table] = shelf
            self._shelves.setdefault(shelf, {})[table] = None

    def fullest(self, rules: Rules, sizes: Iterable[int], besides: Table | None = None) -> Table | None:
        """The fullest table that takes quick matches, of one of these fixed sizes or, for 0, of none."""
        shelves = (self._shelves.get((rules, size, seated), ()) for seated in (3, 2, 1) for size in sizes)
        return next((table for table in chain.from_iterable(shelves) if table is not besides), None)

    def twin_of(self, table: Table) -> Table | None:
        """Two half-empty tables for the same game would wait for ever. Return the other, if this is one of them."""
        setup, other = table.setup, None
        if setup.code:
            other = self.codes.get(setup.code)
        elif setup.quick and setup.fixed and table in self._shelf_of:
            other = self.fullest(setup.rules, [setup.size], besides=table)
        if other and other is not table and other.setup.rules == setup.rules and table.has_room and other.has_room:
            return other
        return None

    def listing(self) -> bytes:
        """The `tables` message."""
        if not self._listing:
            rows = [
                m.Listing(t.setup.id, t.setup.rules.text, t.setup.size, [seat.name for seat in t.roster.seats], t.phase)
                for t in islice(chain(self._with_room, self._without_room), MAX_LISTED)
            ]
            self._listing = encode(m.Tables(rows, len(self._with_room) + len(self._without_room)))
        return self._listing


def _include(tables: dict[Table, None], table: Table, belongs: bool) -> None:
    if belongs:
        tables[table] = None
    else:
        tables.pop(table, None)
