"""The database: a row for each stored table, for each move of its latest match, and for each record."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import Any, TypeGuard
from zlib import crc32

from war_server.storage.migrations import migrate
from war_server.table.effects import Row

_PUT = """INSERT INTO tables (touched, shown, bound, id, state, owner) VALUES (?, ?, ?, ?, ?, ?)
          ON CONFLICT (id) DO UPDATE SET (touched, shown, bound, state)
                                       = (excluded.touched, excluded.shown, excluded.bound, excluded.state)"""
_MARK = "UPDATE tables SET touched = ?, shown = ?, bound = ? WHERE id = ?"
_KEY_RECORD = "server key"
"""The one record that is not the club's."""


class StoreError(Exception):
    """The store cannot be opened, read or written. The message says why, in a sentence."""


def _seal(data: bytes) -> bytes:
    """Put a checksum in front of the data, so that damage is noticed when it is read."""
    return crc32(data).to_bytes(4) + data


def _is_sealed(data: object) -> TypeGuard[bytes]:
    return isinstance(data, bytes) and _seal(data[4:]) == data


def _unseal(data: object) -> bytes:
    if not _is_sealed(data):
        raise ValueError("its checksum is wrong")
    return data[4:]


def server_id(db: sqlite3.Connection) -> str:
    """The random id that the server was given when this database was made."""
    found: str = db.execute("SELECT max(id) FROM server").fetchone()[0]
    return found


class Store:
    """Reads and writes the database.

    `commit` waits for the disk, so it is called from a thread. Reads use the `reader` connection, if there is one, so
    that they need not wait for a commit.
    """

    def __init__(self, db: sqlite3.Connection, reader: sqlite3.Connection | None = None) -> None:
        self.db, self._reader = db, reader or db
        # Each commit is on the disk when it returns. Without `fullfsync`, macOS leaves it in the drive's cache.
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;")
        db.execute("PRAGMA secure_delete = ON")  # so that a forgotten child's rows do not linger in free pages
        migrate(db)
        self.server_id = server_id(db)

    def commit(
        self, rows: Sequence[Row], deleted: Sequence[str], now: float, records: Mapping[str, bytes | None]
    ) -> None:
        """Write rows, delete tables and set records, all in one transaction. A record set to None is deleted."""
        try:
            with self.db as db:
                for row in rows:
                    _write(db, row, now)
                for table_id in deleted:
                    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
                for key, value in records.items():
                    if value is None:
                        db.execute("DELETE FROM records WHERE key = ?", (key,))
                    else:
                        db.execute("REPLACE INTO records VALUES (?, ?)", (key, _seal(value)))
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def _read(self, sql: str, *values: object) -> list[Any]:
        try:
            return self._reader.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error

    def load(self, table_id: str) -> Row | None:
        """Read a table and its moves. Raises ValueError if a row of theirs is damaged."""
        found = self._read("SELECT shown, bound, state, owner FROM tables WHERE id = ?", table_id)
        if not found:
            return None
        [(shown, bound, state, owner)] = found
        sealed = self._read("SELECT n, move FROM moves WHERE id = ? ORDER BY n", table_id)
        moves = [(n, _unseal(move)) for n, move in sealed]
        return Row(table_id, str(owner), int(shown), int(bound), _unseal(state), moves)

    def states(self) -> list[tuple[str, bytes]]:
        """The id and state of each table whose row is not damaged, with the most recently written last."""
        rows = self._read("SELECT id, state FROM tables ORDER BY touched")
        return [(table_id, state[4:]) for table_id, state in rows if _is_sealed(state)]

    def records(self) -> dict[str, bytes]:
        """All the club's records, by key. A damaged one comes back as empty bytes."""
        rows = self._read("SELECT key, value FROM records WHERE key != ?", _KEY_RECORD)
        return {key: value[4:] if _is_sealed(value) else b"" for key, value in rows}

    def key_fingerprint(self) -> str:
        """The fingerprint of the server's key that the stored devices belong to, or "" if none is recorded."""
        rows = self._read("SELECT value FROM records WHERE key = ?", _KEY_RECORD)
        return "".join(value[4:].decode() for (value,) in rows if _is_sealed(value))

    def set_key_fingerprint(self, fingerprint: str, records: Mapping[str, bytes | None]) -> None:
        """Record the server's key, in one transaction with the changes to the records that it brings."""
        self.commit([], [], 0, {**records, _KEY_RECORD: fingerprint.encode()})

    def latest_touch(self) -> float:
        """The server's running time when a table was last written. A restarted server counts on from it."""
        [(latest,)] = self._read("SELECT total(latest) FROM (SELECT max(touched) AS latest FROM tables)")
        return float(latest)

    def stale(self, before: float) -> list[str]:
        """The ids of the tables that were last written before this running time."""
        return [table_id for (table_id,) in self._read("SELECT id FROM tables WHERE touched < ?", before)]

    def stale_states(self, before: float) -> list[tuple[str, str, bytes]]:
        """The id, the opener's address and the state of each of those tables. A damaged state is empty bytes."""
        rows = self._read("SELECT id, owner, state FROM tables WHERE touched < ?", before)
        return [(table_id, str(owner), state[4:] if _is_sealed(state) else b"") for table_id, owner, state in rows]

    def table_count(self) -> int:
        [(count,)] = self._read("SELECT stored_tables FROM server")
        return int(count)


def _write(db: sqlite3.Connection, row: Row, now: float) -> None:
    if row.state is None:
        db.execute(_MARK, (now, row.shown, row.bound, row.id))
    else:
        db.execute(_PUT, (now, row.shown, row.bound, row.id, _seal(row.state), row.owner))
    if row.drop_moves:
        db.execute("DELETE FROM moves WHERE id = ?", (row.id,))
    if row.moves_of:
        db.execute("REPLACE INTO moves SELECT ?, n, move FROM moves WHERE id = ?", (row.id, row.moves_of))
    for n, move in row.moves:
        db.execute("REPLACE INTO moves VALUES (?, ?, ?)", (row.id, n, _seal(move)))
