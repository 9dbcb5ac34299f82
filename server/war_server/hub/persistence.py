"""Between tables and the store: one commit for all that are waiting, waking a sleeping table, and expiry."""

import logging

from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_server.hub.dispatcher import Dispatcher
from war_server.lobby.matchmaking import ID_SIZE
from war_server.settings import EXPIRE_AFTER, MAX_STORED, Settings
from war_server.storage.store import Store, StoreError
from war_server.table.commands import Stored, StoreFailed
from war_server.table.handlers import NO_SEAT
from war_server.table.state import Random
from war_server.table.table import Table, from_row

log = logging.getLogger("war")


class Persistence:
    def __init__(self, store: Store, dispatcher: Dispatcher, settings: Settings, random: Random) -> None:
        self.store, self.dispatcher, self.settings, self.random = store, dispatcher, settings, random
        self.failing = False

    def commit(self) -> None:
        dispatcher = self.dispatcher
        writes = list(dispatcher.unsaved.values())
        rows, erased = [row for _, row in writes if row], [table.setup.id for table, row in writes if not row]
        answer: Stored | StoreFailed
        try:
            self.store.commit(rows, erased, dispatcher.now())
        except StoreError as error:
            if not self.failing:
                log.error("Cannot save: %s. Matches wait until saving works again.", error)
            self.failing, answer = True, StoreFailed(str(error))
        else:
            if self.failing:
                log.info("Saving works again.")
            self.failing, answer = False, Stored()
            dispatcher.unsaved.clear()
        for table, _ in writes:
            dispatcher.tell(table, answer)
            dispatcher.peers.flush()

    def table_of(self, token: bytes) -> Table:
        """A token begins with its table's id, so a sleeping table needs no index in memory."""
        table_id, proof = token[:ID_SIZE].hex(), hashed(token)
        table = self.dispatcher.directory.tables.get(table_id)
        if not table and table_id in self.dispatcher.unsaved:
            table, _ = self.dispatcher.unsaved[table_id]
        table = table or self._load(table_id, proof)
        if not table or table.life == "closed" or not table.roster.holder_of(proof):
            raise Refusal("no_seat", NO_SEAT)
        return table

    def _load(self, table_id: str, proof: bytes) -> Table | None:
        try:
            row = self.store.load(table_id)
            if row and proof in (row.state or b""):  # look for the token before replaying a whole match for a stranger
                return from_row(row, self.settings, self.random, self.dispatcher.now())
        except StoreError as error:
            raise Refusal("storage", f"The server cannot read its saved matches: {error}.") from None
        except ValueError as error:
            log.warning("Table %s cannot be recovered, because its record is damaged: %s", table_id, error)
            raise Refusal("no_seat", "The server's record of that match is damaged, so it cannot go on.") from None
        return None

    def expire(self) -> None:
        now = self.dispatcher.now()
        try:
            stale = self.store.stale(now - EXPIRE_AFTER, MAX_STORED)
            awake = self.dispatcher.directory.tables.keys() | self.dispatcher.unsaved.keys()
            self.store.commit([], [table_id for table_id in stale if table_id not in awake], now)
        except StoreError as error:
            log.error("Cannot clear away expired tables: %s.", error)
