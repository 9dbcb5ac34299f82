"""The tables that sleep in the store: waking one, bounding their number, and clearing away the expired."""

import logging

from war_protocol.errors import Refusal
from war_protocol.fairness import hashed
from war_protocol.messages import Resume
from war_protocol.reasons import Reason
from war_server.hub.committer import Committer
from war_server.hub.dispatcher import Dispatcher, Write
from war_server.hub.turns import NotYet
from war_server.settings import EXPIRE_AFTER, MAX_STORED, Settings
from war_server.storage.store import StoreError
from war_server.table.saving import copy_id
from war_server.table.setup import ID_SIZE
from war_server.table.state import Random
from war_server.table.table import Table, from_row

log = logging.getLogger("war")


class Archive:
    def __init__(self, committer: Committer, dispatcher: Dispatcher, settings: Settings, random: Random) -> None:
        self.committer, self.dispatcher, self.settings, self.random = committer, dispatcher, settings, random
        self.store = committer.store

    def _in_use(self, table_id: str) -> bool:
        awake = table_id in self.dispatcher.directory.tables
        return awake or self.committer.pending(table_id) is not None

    # Waking

    def table_for(self, resume: Resume) -> Table:
        """A token begins with its table's id, so a sleeping table needs no index in memory."""
        proof = hashed(resume.token)
        try:
            if table := self._holding(resume.token[:ID_SIZE].hex(), proof):
                return table
            copy = self._holding(copy_id(proof), proof) if resume.match else None  # see `keep_ending`
        except ValueError as error:
            log.warning("Table %s cannot be recovered: its record is damaged: %s", resume.token[:ID_SIZE].hex(), error)
            raise Refusal(Reason.damaged_match) from None
        if copy and copy.play and copy.play.id == resume.match:
            return copy
        raise Refusal(Reason.seat_not_held)

    def table_of_pairing(self, table_id: str, player_id: str) -> Table | None:
        """If it has been opened. A new one must not take the id while an old one's last write is under way."""
        try:
            table = self._find(table_id, player_id.encode())
        except ValueError as error:
            log.warning("Table %s is dealt again: its record is damaged: %s", table_id, error)
            self.dispatcher.write(table_id, Write(None, None))
            raise NotYet from None
        if table and table.life == "closed":
            raise NotYet
        return table

    def _holding(self, table_id: str, proof: bytes) -> Table | None:
        table = self._find(table_id, proof)
        return table if table and table.life != "closed" and table.roster.holder_of(proof) else None

    def _find(self, table_id: str, proof: bytes) -> Table | None:
        table = self.dispatcher.directory.tables.get(table_id)
        if not table and (write := self.committer.pending(table_id)):
            table = write.table
            if not table and self.committer.failure:
                raise Refusal(Reason.cannot_save, cause=self.committer.failure)
            if not table:
                raise NotYet
        return table or self._wake(table_id, proof)

    def _wake(self, table_id: str, proof: bytes) -> Table | None:
        row = self.store.load(table_id)
        if not row or proof not in (row.state or b""):  # a stranger gets no match replayed
            return None
        return from_row(row, self.settings, self.random, self.dispatcher.now())

    # Clearing away

    def check_room(self) -> None:
        if self.store.table_count() >= MAX_STORED:
            raise Refusal(Reason.store_full)

    def expire(self) -> None:
        try:
            stale = self.store.stale(self.dispatcher.now() - EXPIRE_AFTER)
        except StoreError as error:
            log.error("Cannot clear away expired tables: %s.", error)
            return
        expired = [table_id for table_id in stale if not self._in_use(table_id)]
        for table_id in expired:
            self.dispatcher.write(table_id, Write(None, None))
        if expired:
            log.info("Clearing away the tables that nobody came back to in 30 days of running: %d.", len(expired))
