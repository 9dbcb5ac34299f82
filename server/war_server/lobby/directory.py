"""The tables in memory, filed so that no look-up grows with their number."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from war_game.rules import MAX_SEATS, Rules
from war_protocol import messages as m
from war_protocol.wire import encode
from war_server.settings import MAX_LISTED
from war_server.table.table import Table


class Shelf(NamedTuple):
    """A group of tables that are alike to a quick match, which looks them up by these fields."""

    rules: Rules
    size: int  # 0 unless it is fixed
    seated: int
    barred: bool  # they take no newcomers for now, after a spoilt deal


class Directory:
    """Every table that is awake, indexed by id, by code, for quick matches and for the public list."""

    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.codes: dict[str, Table] = {}
        # Dictionaries serve as ordered sets, oldest first.
        self.unattended: dict[Table, None] = {}
        self._with_people: dict[Table, None] = {}  # these have people, and a seat free now or after the match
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
        if table.is_copy or setup.tournament:
            return
        if setup.code:
            self._file_code(table, awake and attended)
            return
        self._listing = b""
        inviting = awake and len(seats) < setup.size and _people(table) > 0
        _include(self._with_people, table, inviting)
        _include(self._with_room, table, table.has_room and not inviting)
        _include(self._without_room, table, awake and not table.has_room and not inviting)
        # After a match, a table takes quick matches again only when all who stayed want to play on.
        wanted = table.has_room and (not table.play or all(seat.ready for seat in seats))
        shelf = Shelf(setup.rules, setup.size if setup.fixed else 0, len(seats), table.barred_until is not None)
        self._shelve(table, shelf if wanted else None)

    def _file_code(self, table: Table, in_use: bool) -> None:
        """File a private table under its code while it is in use.

        A table that everyone has deserted gives up its code, though its players can still come back to it.
        """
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

    def with_people(self, bot: bool, wait: bool) -> Table | None:
        """The public table with most people here that has a free seat. Those between matches come first."""
        tables = [table for table in self._with_people if table.has_room or (wait and not bot)]
        tables = [table for table in tables if table.barred_until is None]
        return max(tables, key=lambda table: (table.has_room, _people(table)), default=None)

    def fullest(self, rules: Rules, sizes: Iterable[int]) -> Table | None:
        """The fullest table that takes quick matches and has one of these sizes.

        A size of 0 means one that is not fixed.
        """
        return next(self._fullest_first(rules, sizes, barred=False), None)

    def _fullest_first(self, rules: Rules, sizes: Iterable[int], barred: bool) -> Iterator[Table]:
        for seated in (3, 2, 1):
            for size in sizes:
                yield from self._shelves.get(Shelf(rules, size, seated, barred), ())

    def merger_for(self, table: Table) -> tuple[Table, Table] | None:
        """Find a table to merge with this one, and return the two as (source, destination), or else None.

        Two half-empty tables for the same game would otherwise wait for ever.
        """
        setup = table.setup
        if setup.code:
            twin = self.codes.get(setup.code, table)
            alike = twin is not table and twin.setup.rules == setup.rules
            return (table, twin) if alike and table.has_room and twin.has_room else None
        if not (setup.quick and (shelf := self._shelf_of.get(table))):
            return None
        sizes = [shelf.size]
        if shelf.barred:  # after a spoilt deal, a table of no fixed size may merge with one of any size
            sizes = [shelf.size, 0] if shelf.size else list(range(MAX_SEATS + 1))
        for twin in self._fullest_first(shelf.rules, sizes, shelf.barred):
            if twin is not table:
                source = min(table, twin, key=_staying_power)
                return (twin, table) if source is twin and twin.setup.quick else (table, twin)
        return None

    def listing(self) -> bytes:
        """The encoded `tables` message, which is kept until a public table changes."""
        if not self._listing:
            groups = self._with_people, self._with_room, self._without_room
            rows = list(map(_listed, islice(chain(*groups), MAX_LISTED)))
            self._listing = encode(m.Tables(rows, sum(map(len, groups))))
        return self._listing


def _staying_power(table: Table) -> tuple[bool, int, int]:
    """A sort key for a merger, in which the greater table stays and the other's players move to it.

    A fixed size counts first, then more players, then more abandoned deals to record.
    """
    return table.setup.fixed, len(table.roster.seats), len(table.restarts)


def _people(table: Table) -> int:
    """How many of a table's seats have a person who is connected and looking."""
    return len([seat for seat in table.roster.seats if seat.here and not (seat.bot or seat.dozing)])


def _listed(table: Table) -> m.Listing:
    setup, names = table.setup, [seat.name for seat in table.roster.seats]
    return m.Listing(setup.id, setup.rules.text, setup.size, names, table.phase, _people(table))


def _include(tables: dict[Table, None], table: Table, belongs: bool) -> None:
    if belongs:
        tables[table] = None
    else:
        tables.pop(table, None)
