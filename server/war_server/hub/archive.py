"""The tables that sleep in the store: waking one, bounding their number, and clearing away the expired."""

import logging
from collections.abc import Callable

from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.messages import Resume
from war_protocol.reasons import Reason
from war_protocol.text import code_key
from war_protocol.wire import unpack
from war_server.club.state import AbandonedTable
from war_server.hub.committer import Committer, Write
from war_server.hub.turns import NotYet
from war_server.lobby.directory import Directory
from war_server.settings import EXPIRE_AFTER, MAX_STORED, SLEEP_AFTER, Settings
from war_server.storage.store import Store, StoreError
from war_server.table.saving import SavedTable, copy_id
from war_server.table.setup import ID_SIZE
from war_server.table.state import Random
from war_server.table.table import Table, from_row

log = logging.getLogger("war")

UNDEALT_EXPIRE_AFTER = 3600
"""Seconds of running time after which a table that was never dealt, and slept through a restart, leaves the store."""


class Archive:
    def __init__(
        self,
        store: Store,
        committer: Committer,
        directory: Directory,
        settings: Settings,
        random: Random,
        now: Callable[[], float],
    ) -> None:
        self._store, self._committer, self._directory = store, committer, directory
        self._settings, self._random, self._now = settings, random, now
        self._undealt: set[str] = set()  # the stored tables that had never been dealt when the server started
        try:
            for table_id, state in store.states():
                self._survey(table_id, state)
        except StoreError as error:
            log.error("Cannot read the stored tables: %s.", error)

    def _survey(self, table_id: str, state: bytes) -> None:
        """Note the code and the players that lead to a stored table, so that it can be found without a token."""
        try:
            saved = unpack(state, SavedTable)
        except ValueError:  # the damage is reported to whoever comes back for it
            return
        if saved.tournament:
            return
        people = [seat for seat in saved.seats if not (seat.bot or seat.house or seat.gone)]
        if people and saved.code and copy_id(people[0].token_hash) != table_id:
            self._directory.last_with_code[code_key(saved.code)] = table_id
        if not saved.record:
            self._undealt.add(table_id)
        elif not saved.record.result:
            self._directory.last_match_of.update({seat.player: table_id for seat in people if seat.player})

    # Waking

    def table_for(self, resume: Resume) -> Table:
        """Find the table where a token holds a seat. A token begins with its table's id, so this needs no index."""
        table_id, token_hash = resume.token[:ID_SIZE].hex(), hashed(resume.token)
        try:
            if table := self._holding(table_id, token_hash):
                return table
            copy = self._holding(copy_id(token_hash), token_hash) if resume.match else None  # see `keep_ending`
        except ValueError as error:
            log.warning("Table %s cannot be recovered: its record is damaged: %s", table_id, error)
            raise Refusal(Reason.damaged_match) from None
        if copy and copy.play and copy.play.id == resume.match:
            return copy
        table = self._directory.tables.get(table_id)
        raise Refusal(Reason.seat_given_up if table and token_hash in table.roster.given_up else Reason.seat_not_held)

    def casual_table(self, table_id: str) -> Table | None:
        """Find a table by its id alone, unless it is a pairing's, a copy or damaged."""
        try:
            table = self._find(table_id, b"") if table_id else None
        except ValueError:
            return None
        return table if table and table.life != "closed" and not (table.setup.tournament or table.is_copy) else None

    def table_of_pairing(self, table_id: str, player_id: str) -> Table | None:
        """Find a pairing's table, or return None if it has yet to be opened."""
        try:
            table = self._find(table_id, player_id.encode())
        except ValueError as error:
            log.warning("Table %s is dealt again: its record is damaged: %s", table_id, error)
            self._committer.write(table_id, Write(None))
            raise NotYet from None
        if table and table.life == "closed":  # a new table must not take the id while the old one is being erased
            raise NotYet
        return table

    def stored_table(self, table_id: str) -> Table | None:
        """Find a table by its id alone, unless it is damaged or gone. Raises Refusal if the store cannot be read."""
        if write := self._committer.pending(table_id):
            return write.table
        try:
            return self._find(table_id, b"")
        except StoreError as error:
            raise Refusal(Reason.cannot_read, cause=str(error)) from None
        except ValueError:
            return None

    def _holding(self, table_id: str, token_hash: bytes) -> Table | None:
        table = self._find(table_id, token_hash)
        return table if table and table.life != "closed" and table.roster.holder_of(token_hash) else None

    def _find(self, table_id: str, proof: bytes) -> Table | None:
        """Look in memory, and then in the store. A stored table is woken only if `proof` is somewhere in its row."""
        if table := self._directory.tables.get(table_id):
            return table
        if write := self._committer.pending(table_id):
            if write.table:
                return write.table
            if self._committer.failure:
                raise Refusal(Reason.cannot_save, cause=self._committer.failure)
            raise NotYet
        row = self._store.load(table_id)
        if not row or proof not in (row.state or b""):
            return None
        return from_row(row, self._settings, self._random, self._now())

    # Clearing away

    def note_woken(self, table_id: str) -> None:
        """Leave it to a table that is back in memory to clear itself away if it is never dealt."""
        self._undealt.discard(table_id)

    def check_room(self) -> None:
        if self._store.table_count() >= MAX_STORED:
            raise Refusal(Reason.store_full)

    def abandoned(self) -> list[AbandonedTable]:
        """The casual tables that are asleep, and were not in use just before a restart. It reads the whole store."""
        try:
            rows = self._store.stale_states(self._now() - SLEEP_AFTER)
        except StoreError as error:
            raise Refusal(Reason.cannot_read, cause=str(error)) from None
        tables = []
        for table_id, address, state in rows:
            if self._is_asleep(table_id) and (names := _casual_players(state)) is not None:
                tables.append(AbandonedTable(table_id, address, names))
        return tables

    def _is_asleep(self, table_id: str) -> bool:
        return table_id not in self._directory.tables and not self._committer.pending(table_id)

    def expire(self) -> None:
        """Erase the tables that nobody has come back to."""
        try:
            stale = set(self._store.stale(self._now() - EXPIRE_AFTER))
            if self._undealt:
                stale |= self._undealt.intersection(self._store.stale(self._now() - UNDEALT_EXPIRE_AFTER))
        except StoreError as error:
            log.error("Cannot clear away expired tables: %s.", error)
            return
        expired = [each for each in sorted(stale) if self._is_asleep(each)]
        self._undealt -= stale
        for table_id in expired:
            self._committer.write(table_id, Write(None))
        if expired:
            log.info("Clearing away the tables that nobody came back to: %d.", len(expired))


def _casual_players(state: bytes) -> list[str] | None:
    """The names at a stored table, or None if it is a tournament's. A damaged table has no names."""
    try:
        saved = unpack(state, SavedTable)
    except ValueError:
        return []
    return None if saved.tournament else [seat.name for seat in saved.seats if not seat.house]
