"""The directory of tables: finding, opening, listing and waking them. Nothing here grows with their number."""

import logging
from hmac import compare_digest
from itertools import chain, islice

from war_game.rules import MAX_SEATS, VARIANTS, Rules, parse_rules
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.text import table_code
from war_protocol.wire import encode
from war_server import seating
from war_server.agenda import Agenda
from war_server.peer import Allowance, Peer
from war_server.saved import from_row
from war_server.seat import Seat
from war_server.settings import CODE_MISS_RATE, MAX_LISTED
from war_server.storage.store import Store, StoreError
from war_server.table import Table

log = logging.getLogger("war")
ID_SIZE = 6
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that can be mistaken for another

Shelf = tuple[Rules, int, int]
"""Where quick matches look for a table: its rules, its fixed size or 0, and how many are seated."""


class Lobby:
    def __init__(self, agenda: Agenda, store: Store) -> None:
        self.agenda, self.store = agenda, store
        self.tables: dict[str, Table] = {}
        self.codes: dict[str, Table] = {}
        self.misses: dict[str, Allowance] = {}  # by address
        # Dictionaries serve as ordered sets, oldest first.
        self.shelves: dict[Shelf, dict[Table, None]] = {}
        self.shelf_of: dict[Table, Shelf] = {}
        self.with_room: dict[Table, None] = {}
        self.without_room: dict[Table, None] = {}
        self.unattended: dict[Table, None] = {}
        self._listing = b""

    def table_for(self, join: m.Join, address: str) -> Table:
        """Find or open the table that a `join` asks for."""
        rules = parse_rules(join.rules or "")
        if join.players and join.rules is not None:
            rules.check_seats(join.players)
        if join.table is not None:
            return self.find(join.table, None, address)
        code = "" if join.code is None else table_code(join.code)
        if code and (table := self._by_code(code, address)):
            if (join.rules is not None and rules != table.rules) or join.players not in (0, table.size):
                seats = f"{table.size}" if table.fixed else f"up to {table.size}"
                raise Refusal(
                    "other_rules", f"Table {code} plays {table.rules.title} for {seats}. Join it with no options."
                )
            return table
        self._check_allowed(rules)
        quick = not code and not join.open and not join.house
        if quick and (table := self._fullest(rules, [join.players] if join.players else range(MAX_SEATS + 1))):
            return table
        size = join.players or (2 if join.bot else rules.seats[-1])
        rules.check_seats(size)
        if len(join.house) >= size:
            raise Refusal("bad_request", f"A table of {size} has no room for {len(join.house)} house bots.")
        while join.open == "private" and (not code or code in self.codes):
            code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in self.agenda.random(6))
        self._make_room()
        fixed = bool(join.players) or size == 2
        table = self._add(Table(self.agenda, self.agenda.random(ID_SIZE).hex(), rules, size, fixed, code))
        table.quick = quick
        return table

    def find(self, table_id: str | None, code: str | None, address: str) -> Table:
        """A private table by its code, or a public one by its id."""
        table = self.tables.get(table_id or "") if code is None else self._by_code(table_code(code), address)
        if table is None or (table.code and code is None):
            raise Refusal("no_table", "There is no such table. It may have closed.")
        return table

    def seat_for(self, token: bytes) -> tuple[Table, Seat]:
        """A token begins with its table's id, so a sleeping table needs no index in memory."""
        table_id, proof = token[:ID_SIZE].hex(), hashed(token)
        table = self.tables.get(table_id) or self.agenda.unsaved.get(table_id) or self._load(table_id, proof)
        for seat in table.seats if table and not table.closed else ():
            if table and seat.token_hash and compare_digest(seat.token_hash, proof):
                if table_id not in self.tables:
                    self._make_room()
                    table.retired = False
                    self._add(table)
                return table, seat
        raise Refusal("no_seat", "That seat is no longer held: its match ended, and the table went on.")

    def _load(self, table_id: str, proof: bytes) -> Table | None:
        try:
            row = self.store.load(table_id)
            # Look for the token before replaying a whole match for a stranger.
            return from_row(row, self.agenda) if row and proof in (row.state or b"") else None
        except StoreError as error:
            raise Refusal("storage", f"The server cannot read its saved matches: {error}.") from None
        except ValueError as error:
            log.warning("Table %s cannot be recovered, because its record is damaged: %s", table_id, error)
            raise Refusal("no_seat", "The server's record of that match is damaged, so it cannot go on.") from None

    def _check_allowed(self, rules: Rules) -> None:
        off = self.agenda.settings.variants_off
        on = next((name for name in VARIANTS if name not in off), "none")
        for name in off:
            if rules.variant == name or rules == VARIANTS[name].rules:
                raise Refusal("variant_off", f"The host has switched {name} off. Try another, like {on}.")

    def _by_code(self, code: str, address: str) -> Table | None:
        """A table that everyone has deserted gives up its code, though its players can still come back to it."""
        now = self.agenda.now()
        misses = self.misses.setdefault(address, Allowance(CODE_MISS_RATE, now))
        if misses.available(now) < 1:
            raise Refusal("slow_down", "Too many unknown table codes have come from your address. Wait a moment.")
        table = self.codes.get(code)
        if table is None or table.unattended_since is not None:
            misses.spend(now)
            return None
        return table

    def forget_misses(self) -> None:
        now = self.agenda.now()
        self.misses = {at: each for at, each in self.misses.items() if each.available(now) < CODE_MISS_RATE[0]}

    def _fullest(self, rules: Rules, sizes: range | list[int], besides: Table | None = None) -> Table | None:
        shelves = (self.shelves.get((rules, size, seated), ()) for seated in (3, 2, 1) for size in sizes)
        return next((table for table in chain.from_iterable(shelves) if table is not besides), None)

    def _make_room(self) -> None:
        if len(self.tables) >= (most := self.agenda.settings.max_tables):
            if not self.unattended:
                raise Refusal("too_many_tables", f"The server already has {most} tables. Try again later.")
            next(iter(self.unattended)).retire("Nobody is at this table.")
            self.update()

    def _add(self, table: Table) -> Table:
        self.tables[table.id] = table
        holder = self.codes.get(table.code)
        if table.code and (holder is None or holder.unattended_since is not None):
            self.codes[table.code] = table
        return table

    def update(self) -> None:
        """File every changed table where it now belongs."""
        changed = self.agenda.changed
        while changed:
            table, _ = changed.popitem()
            public = not table.code and not table.retired
            self._listing = b"" if not table.code else self._listing
            for index, belongs in (
                (self.with_room, public and table.has_room),
                (self.without_room, public and not table.has_room),
                (self.unattended, not table.retired and table.unattended_since is not None),
            ):
                if belongs:
                    index[table] = None
                else:
                    index.pop(table, None)
            # After a match, a table takes quick matches again only when all who stayed want to play on.
            wanted = table in self.with_room and (not table.play or all(seat.ready for seat in table.seats))
            self._shelve(table, (table.rules, table.size * table.fixed, len(table.seats)) if wanted else None)
            if table.retired:
                self.tables.pop(table.id, None)
                if self.codes.get(table.code) is table:
                    del self.codes[table.code]
            elif table.code and table.unattended_since is None:
                self._merge(table, self.codes.setdefault(table.code, table))
            elif wanted and table.quick and table.fixed:
                self._merge(table, self._fullest(table.rules, [table.size], besides=table))

    def _shelve(self, table: Table, shelf: Shelf | None) -> None:
        if old := self.shelf_of.pop(table, None):
            del self.shelves[old][table]
            if not self.shelves[old]:
                del self.shelves[old]
        if shelf:
            self.shelf_of[table] = shelf
            self.shelves.setdefault(shelf, {})[table] = None

    def _merge(self, table: Table, other: Table | None) -> None:
        """Two half-empty tables for the same game would wait for ever, so the players at one move to the other."""
        if other is None or other is table or other.rules != table.rules or not (table.has_room and other.has_room):
            return
        players = [seat for seat in table.seats if not (seat.house and table.code)]
        if all(seat.peer and seat.ready for seat in players):
            for seat in players[: other.size - len(other.seats)]:
                peer = seat.peer
                seating.unseat(table, seat)
                seating.sit(other, Seat(seat.name, ready=True, hash=seat.hash), peer)
            other.refresh()
            other.review()

    def show(self, peer: Peer) -> None:
        """Send the list of public tables, if it differs from what this peer has."""
        if not self._listing:
            listed = islice(chain(self.with_room, self.without_room), MAX_LISTED)
            rows = [m.Listing(t.id, t.rules.text, t.size, [s.name for s in t.seats], t.phase) for t in listed]
            self._listing = encode(m.Tables(rows, len(self.with_room) + len(self.without_room)))
        if peer.listing != self._listing:
            peer.post(self._listing)
        peer.listing = self._listing
