"""The database: one row for each table that has been dealt, and one for each move of its latest match."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from zlib import crc32

from war_server.storage.migrations import migrate
from war_server.table.effects import Row


class StoreError(Exception):
    """The store cannot be opened, read or written. The message says why, in a sentence."""


def _seal(data: bytes) -> bytes:
    return crc32(data).to_bytes(4) + data


def _unseal(data: object) -> bytes:
    if not isinstance(data, bytes) or _seal(data[4:]) != data:
        raise ValueError("its checksum is wrong")
    return data[4:]


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        migrate(db)
        self.server_id: str = db.execute("SELECT max(id) FROM server").fetchone()[0]
        # A killed process loses nothing in this mode. A power cut may lose the last commits, but damages nothing.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def commit(self, rows: Sequence[Row], deleted: Sequence[str], now: float) -> None:
        """Write all of it or none."""
        with self._transaction() as db:
            for row in rows:
                if row.state is None:
                    sql = "UPDATE tables SET touched = ?, shown = ?, bound = ? WHERE id = ?"
                    db.execute(sql, (now, row.shown, row.bound, row.id))
                else:
                    sql = "REPLACE INTO tables VALUES (?, ?, ?, ?, ?)"
                    db.execute(sql, (row.id, now, row.shown, row.bound, _seal(row.state)))
                if row.drop_moves:
                    db.execute("DELETE FROM moves WHERE id = ?", (row.id,))
                for n, move in row.moves:
                    db.execute("REPLACE INTO moves VALUES (?, ?, ?)", (row.id, n, _seal(move)))
            for table_id in deleted:
                db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def load(self, table_id: str) -> Row | None:
        """Raises ValueError if this table's rows are damaged."""
        with self._transaction() as db:
            found = db.execute("SELECT shown, bound, state FROM tables WHERE id = ?", (table_id,)).fetchone()
            if not found:
                return None
            moves = db.execute("SELECT n, move FROM moves WHERE id = ? ORDER BY n", (table_id,)).fetchall()
        return Row(table_id, int(found[0]), int(found[1]), _unseal(found[2]), [(n, _unseal(m)) for n, m in moves])

    def stale(self, before: float, keep: int) -> list[str]:
        """The tables last touched before that time, and those beyond the newest `keep`."""
        sql = """SELECT id FROM tables WHERE touched < ?
                 UNION SELECT id FROM (SELECT id FROM tables ORDER BY touched DESC LIMIT -1 OFFSET ?)"""
        with self._transaction() as db:
            return [table_id for (table_id,) in db.execute(sql, (before, keep))]
