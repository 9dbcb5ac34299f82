"""The data folder, which one server uses at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock, Timeout

from war_server.storage.migrations import UnknownFormat, format_of
from war_server.storage.store import Store, StoreError, server_id

KEY_FILE = "key.pem"
"""The server's key. It is made only once the database is on the disk, so it shows that there has been one."""


class _Emptied(Exception):
    """The database holds nothing, although a server has used the folder."""


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Lock the data folder, and open or create its database. One that we cannot use is left as it is."""
    path = folder / "war.sqlite3"
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Wait a moment for the lock, since the previous server may still be stopping.
            stack.enter_context(FileLock(folder / "war.lock", timeout=2, mode=0o600))
            if not _inspect(path) and os.path.lexists(folder / KEY_FILE):
                raise _Emptied
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # SQLite gives its other files the same mode
            db = stack.enter_context(closing(sqlite3.connect(path, timeout=0.05, check_same_thread=False)))
            store = Store(db, reader=stack.enter_context(closing(sqlite3.connect(path, timeout=0.05))))
        except Timeout:
            raise StoreError(f"Another server is using {folder}. Stop it, or choose another --data-dir.") from None
        except _Emptied:
            raise StoreError(
                f"{path} is empty or missing, but a server has run here. Restore it from a backup. "
                f"To start afresh, with no players, bans or lock, delete {folder / KEY_FILE}"
            ) from None
        except UnknownFormat as error:
            raise StoreError(f"Cannot use {path}: {error}.") from None
        except (OSError, sqlite3.Error, StoreError) as error:
            raise StoreError(_explain(error, path)) from None
        yield store


def _inspect(path: Path) -> int:
    """Return the database's format, which is 0 if it is empty. Raise an error if it is damaged or is not ours.

    It is opened read-only, because an ordinary connection would fold the -wal file into it and delete that file.
    """
    logged = _size(path.with_name(f"{path.name}-wal")) > 0
    if not _size(path):
        if logged:
            raise sqlite3.DatabaseError("it is empty or missing, and only its -wal file is left")
        return 0
    uri = f"file:{quote(str(path))}?{'mode=ro' if logged else 'immutable=1'}"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        if found := format_of(db):
            server_id(db)
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
    return found


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _explain(error: Exception, path: Path) -> str:
    """A message for the host that says why the database cannot be used, and what to do."""
    lacks_a_table = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    if isinstance(error, OSError | sqlite3.OperationalError) and not lacks_a_table:
        cause = getattr(error, "strerror", None) or error
        advice = "Check its free space and permissions, or choose another --data-dir"
        return f"Cannot write to {path.parent}: {cause}. {advice}."
    advice = f"Restore it from a backup. To start afresh, move it away with its -wal file and {KEY_FILE}"
    return f"{path} is damaged: {error}. {advice}."
