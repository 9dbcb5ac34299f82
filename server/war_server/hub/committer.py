"""Gathers what the tables and the club want written, and writes it all in one commit, off the event loop."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from war_server.storage.store import Store, StoreError
from war_server.table.effects import Row
from war_server.table.table import Table

log = logging.getLogger("war")

Background = Callable[[Callable[[], str], Callable[[str], None]], object]
"""Runs a job on another thread, and then, on ours, a function of its result."""


class Write(NamedTuple):
    row: Row | None  # None erases the table
    table: Table | None = None  # the table that asked, if it is waiting for an answer


@dataclass
class Batch:
    """All that goes into one commit."""

    writes: dict[str, Write] = field(default_factory=dict)  # by table id
    records: dict[str, bytes | None] = field(default_factory=dict)  # the club's rows
    club_save: int = 0  # the number of the club's latest `Save` in it, if it has any

    def __bool__(self) -> bool:
        return bool(self.writes or self.club_save)


class Committer:
    """Commits the writes in batches, one at a time. Whatever comes meanwhile goes into the next."""

    def __init__(self, store: Store, background: Background, nudge: Callable[[], None]) -> None:
        self._store, self._background, self._nudge = store, background, nudge
        self.next_batch = Batch()
        self._unanswered: dict[str, Write] = {}  # writes that have begun, and whose tables have not been told
        self.busy = False
        self.last_begun = 0.0
        self.failure = ""  # why the last commit failed

    def write(self, table_id: str, write: Write) -> None:
        self.next_batch.writes[table_id] = write
        self._nudge()

    def save_records(self, number: int, rows: Mapping[str, bytes | None]) -> None:
        self.next_batch.records.update(rows)
        self.next_batch.club_save = number
        self._nudge()

    def pending(self, table_id: str) -> Write | None:
        """A table's write that has not been answered. While there is one, the store's copy may be out of date."""
        return self.next_batch.writes.get(table_id) or self._unanswered.get(table_id)

    def note_answered(self, table_id: str) -> None:
        del self._unanswered[table_id]

    @property
    def idle(self) -> bool:
        return not (self.next_batch or self.busy or self._unanswered)

    def commit(self, now: float, then: Callable[[Batch], None]) -> None:
        """Begin a commit, if there is anything to write. `then` is called when it has succeeded or failed."""
        if self.busy or not self.next_batch:
            return
        batch, self.next_batch = self.next_batch, Batch()
        self._unanswered |= batch.writes
        self.busy = True
        self.last_begun = now
        self._background(partial(self._write, batch, now), partial(self._finish, batch, then))

    def _write(self, batch: Batch, now: float) -> str:
        """Runs on the other thread. Return why it failed, if it did."""
        rows = [write.row for write in batch.writes.values() if write.row]
        erased = [table_id for table_id, write in batch.writes.items() if not write.row]
        try:
            self._store.commit(rows, erased, now, batch.records)
        except StoreError as error:
            return str(error)
        return ""

    def _finish(self, batch: Batch, then: Callable[[Batch], None], failure: str) -> None:
        if failure and not self.failure:
            log.error("Cannot save: %s. Matches wait until saving works again.", failure)
        elif self.failure and not failure:
            log.info("Saving works again.")
        self.busy = False
        self.failure = failure
        for table_id, write in batch.writes.items():
            if failure or not write.table:
                self.note_answered(table_id)
        if failure:  # try it all again, beneath whatever has come since
            later = self.next_batch
            club_save = later.club_save or batch.club_save
            self.next_batch = Batch(batch.writes | later.writes, batch.records | later.records, club_save)
        then(batch)
        self._nudge()
