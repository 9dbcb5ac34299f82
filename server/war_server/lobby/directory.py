"""The tables in memory, filed so that no look-up grows with their number."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from war_game.rules import MAX_SEATS, Rules
from war_protocol import messages as m
from war_protocol.text import code_key
from war_protocol.wire import encode
from war_server.lobby.groups import Groups
from war_server.settings import MAX_LISTED
from war_server.table.table import Table


class Shelf(NamedTuple):
    """A group of tables that are alike to a quick match, which looks them up by these fields."""

    rules: Rules
    size: int  # 0 unless it is fixed
    seated: int
    barred: bool  # they take no newcomers for now, after a spoilt deal


class Company(NamedTuple):
    """A group of public tables that are alike to someone who asks to be with others."""

    waiting: bool  # they are between matches
    people: int
    free: bool  # a seat is empty, and does not have to give way


class Move(NamedTuple):
    """A person who waits alone, and the table that they should go to."""

    source: Table
    destination: Table


class Directory:
    """Every table that is awake, indexed by id, by code, for quick matches and for the public list."""

    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self.codes: dict[str, Table] = {}  # by `code_key`, as `last_with_code` is
        # These two hold the ids of tables that may be asleep or gone, so what they lead to has to be checked.
        self.last_with_code: dict[str, str] = {}  # the people's table that last used each code
        self.last_match_of: dict[str, str] = {}  # by player: the casual table where they were last dealt in
        # Dictionaries serve as ordered sets, oldest first.
        self.unattended: dict[Table, None] = {}
        self._with_people: dict[Table, None] = {}  # these have people, and a seat free now or after the match
        self._with_room: dict[Table, None] = {}
        self._without_room: dict[Table, None] = {}
        self._lone: dict[Table, None] = {}  # at each, a person waits alone who would sooner be with others
        self._shelves = Groups[Shelf]()
        self._companies = Groups[Company]()
        self._listing = b""
        self._players_at: dict[Table, list[str]] = {}
        self._tables_of: dict[str, list[Table]] = {}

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
        self._file_players(table)
        if awake and attended and table.unfinished:
            self.last_match_of.update({seat.player: setup.id for seat in seats if seat.player and not seat.away})
        if setup.code:
            self._file_code(table, awake and attended)
            return
        self._listing = b""
        listed = awake and (table.phase != "waiting" or any(seat.here for seat in seats))
        company = _company(table) if listed else None
        self._companies.put(table, company if table.barred_until is None else None)
        _include(self._with_people, table, company is not None)
        _include(self._with_room, table, listed and not company and table.has_room)
        _include(self._without_room, table, listed and not company and not table.has_room)
        _include(self._lone, table, awake and setup.gathers and table.lone is not None)
        # After a match, a table takes quick matches again only when all who stayed want to play on.
        wanted = listed and table.has_room and (not table.play or all(seat.ready for seat in seats))
        shelf = Shelf(setup.rules, setup.size if setup.fixed else 0, len(seats), table.barred_until is not None)
        self._shelves.put(table, shelf if wanted else None)

    def _file_players(self, table: Table) -> None:
        for player in self._players_at.pop(table, ()):
            self._tables_of[player].remove(table)
            if not self._tables_of[player]:
                del self._tables_of[player]
        keys = [seat.player for seat in table.roster.seats if seat.player and seat.is_person] + table.roster.line.keys
        if keys and table.life == "awake":
            self._players_at[table] = list(dict.fromkeys(keys))
            for player in self._players_at[table]:
                self._tables_of.setdefault(player, []).append(table)

    def players_at(self, table: Table) -> list[str]:
        """The keys of the people who have a seat or a place in line at this casual table, whether here or not."""
        return self._players_at.get(table, [])

    def tables_of(self, player: str) -> list[Table]:
        """The casual tables in memory where this player has a seat or a place in line."""
        return self._tables_of.get(player, [])

    def _file_code(self, table: Table, in_use: bool) -> None:
        """File a private table under its code while it is in use.

        A table that everyone has deserted gives up its code, though its players can still come back to it.
        """
        code = code_key(table.setup.code)
        if in_use:
            self.codes.setdefault(code, table)
        elif self.codes.get(code) is table:
            del self.codes[code]
        if self.codes.get(code) is table and any(seat.is_person for seat in table.roster.seats):
            self.last_with_code[code] = table.setup.id
        elif table.life == "closed" and self.last_with_code.get(code) == table.setup.id:
            del self.last_with_code[code]

    def with_people(self, bot: bool, wait: bool) -> Table | None:
        """The public table with most people here that would take one more. Those between matches come first.

        A running table is only for a person who will `wait`, and a program needs a seat that is empty.
        """
        return next(self._most_people_first(waiting_only=bot or not wait, free_only=bot), None)

    def _most_people_first(self, waiting_only: bool, free_only: bool) -> Iterator[Table]:
        for company in sorted(self._companies.keys(), reverse=True):
            if (company.waiting or not waiting_only) and (company.free or not free_only):
                yield from self._companies.tables(company)

    def move_for(self, table: Table) -> Move | None:
        """Find a lone person to move, now that this table has changed. It may be theirs, or the one that they go to."""
        if table.lone and table.life == "awake":
            origin = self.tables.get(table.setup.split_from)
            if origin and origin.roster.people_here():
                return Move(table, origin)
        source = table if table in self._lone else next(iter(self._lone), None)
        if source is None:
            return None
        has_bots = any(seat.house for seat in source.roster.seats)  # a game with them beats a place in line
        for other in self._most_people_first(waiting_only=has_bots, free_only=False):
            if other is not source:
                has_more_to_lose = other in self._lone and len(source.roster.seats) > len(other.roster.seats)
                return (
                    Move(other, source) if has_more_to_lose and self._companies.key_of(source) else Move(source, other)
                )
        return None

    def fullest(self, rules: Rules, sizes: Sequence[int]) -> Table | None:
        """The fullest table that takes quick matches and has one of these sizes.

        A size of 0 means one that is not fixed.
        """
        return next(self._fullest_first(rules, sizes, barred=False), None)

    def _fullest_first(self, rules: Rules, sizes: Sequence[int], barred: bool) -> Iterator[Table]:
        for seated in (3, 2, 1):
            for size in sizes:
                yield from self._shelves.tables(Shelf(rules, size, seated, barred))

    def merger_for(self, table: Table) -> tuple[Table, Table] | None:
        """Find a table to merge with this one, and return the two as (source, destination), or else None.

        Two half-empty tables for the same game would otherwise wait for ever.
        """
        setup = table.setup
        if setup.code:
            twin = self.codes.get(code_key(setup.code), table)
            alike = twin is not table and twin.setup.rules == setup.rules
            return (table, twin) if alike and table.has_room and twin.has_room else None
        if not (setup.quick and (shelf := self._shelves.key_of(table))):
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


def _company(table: Table) -> Company | None:
    """The table's group, if it has people here and a seat for one more, now or after the match."""
    roster, size = table.roster, table.setup.size
    people = len(roster.people_here())
    taken = len([seat for seat in roster.seats if seat.here]) + len(roster.line.here())
    if not people or taken >= size:
        return None
    return Company(table.phase == "waiting", people, len(roster.seats) < size)


def _listed(table: Table) -> m.Listing:
    setup, names = table.setup, [seat.name for seat in table.roster.seats]
    return m.Listing(setup.id, setup.rules.text, setup.size, names, table.phase, len(table.roster.people_here()))


def _include(tables: dict[Table, None], table: Table, belongs: bool) -> None:
    if belongs:
        tables[table] = None
    else:
        tables.pop(table, None)
