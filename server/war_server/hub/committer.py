"""Writes what all tables have waiting in one commit, off the event loop, and tells each when it is on the disk."""

import logging
from collections.abc import Callable
from functools import partial

from war_server.hub.dispatcher import Dispatcher, Write
from war_server.lobby.records import Records, Rows
from war_server.storage.store import Store, StoreError
from war_server.table.commands import Stored, StoreFailed
from war_server.table.table import Table

log = logging.getLogger("war")

Background = Callable[[Callable[[], str], Callable[[str], None]], object]
"""Runs a job on another thread, and then, on ours, a function of its result."""


class Committer:
    def __init__(self, store: Store, dispatcher: Dispatcher, background: Background) -> None:
        self.store, self.dispatcher, self.background = store, dispatcher, background
        self.stored = Records(store.records())  # as the last commit left them
        self._waiting: list[Callable[[], object]] = []  # for the next commit
        self.failure = ""  # why the last commit failed
        self.busy, self.last_begun = False, 0.0
        self._unanswered: dict[str, Write] = {}

    def pending(self, table_id: str) -> Write | None:
        """While a table has a write that is not yet answered, what the store holds of it is not the last word."""
        return self.dispatcher.unsaved.get(table_id) or self._unanswered.get(table_id)

    @property
    def idle(self) -> bool:
        return not (self._has_work or self.busy or self._unanswered)

    @property
    def _has_work(self) -> bool:
        return bool(self.dispatcher.unsaved or self.dispatcher.records.changed or self._waiting)

    def after_saving(self, then: Callable[[], object]) -> None:
        """Call this once all that has changed so far is on the disk, or has failed to get there."""
        self._waiting.append(then)
        self.dispatcher.nudge()

    def commit(self) -> None:
        """Whatever comes while a commit is under way goes into the next."""
        if self.busy or not self._has_work:
            return
        writes, self.dispatcher.unsaved = self.dispatcher.unsaved, {}
        records = self.dispatcher.records.take_changes()
        waiting, self._waiting = self._waiting, []
        self._unanswered |= writes
        self.busy, self.last_begun = True, self.dispatcher.now()
        write = partial(self._write, writes, records, self.last_begun)
        self.background(write, partial(self._written, writes, records, waiting))

    def _write(self, writes: dict[str, Write], records: Rows, now: float) -> str:
        rows = [write.row for write in writes.values() if write.row]
        try:
            self.store.commit(rows, [table_id for table_id, write in writes.items() if not write.row], now, records)
        except StoreError as error:
            return str(error)
        return ""

    def _written(
        self, writes: dict[str, Write], records: Rows, waiting: list[Callable[[], object]], failure: str
    ) -> None:
        if failure and not self.failure:
            log.error("Cannot save: %s. Matches wait until saving works again.", failure)
        elif self.failure and not failure:
            log.info("Saving works again.")
        self.busy, self.failure = False, failure
        dispatcher = self.dispatcher
        if failure:
            dispatcher.unsaved = writes | dispatcher.unsaved
            dispatcher.records.changed |= records.keys()
        elif records:
            self.stored.read(records)
        for table_id, (table, _) in writes.items():
            if table and not failure:
                dispatcher.turns.add(table.setup.owner, partial(self._answer, table))
                continue
            del self._unanswered[table_id]
            if table:
                dispatcher.turns.add(table.setup.owner, partial(dispatcher.tell, table, StoreFailed(failure)))
        for then in waiting:
            then()
        dispatcher.peers.flush()
        dispatcher.nudge()

    def _answer(self, table: Table) -> None:
        del self._unanswered[table.setup.id]
        self.dispatcher.tell(table, Stored())
