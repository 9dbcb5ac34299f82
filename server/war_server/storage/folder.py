"""The data folder, which one server uses at a time."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from war_server.storage.migrations import UnknownFormat
from war_server.storage.store import Store, StoreError


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Lock the data folder, and open or create its database. One that we cannot use is left as it is."""
    path = folder / "war.sqlite3"
    lock = FileLock(folder / "war.lock", timeout=2, mode=0o600)  # the last server may be on its way out
    db = None
    try:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # SQLite gives its other files the same mode
            db = sqlite3.connect(path, timeout=0.05)
            if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("it fails SQLite's check")
            store = Store(db)
        except Timeout:
            raise StoreError(f"Another server is using {folder}. Stop it, or choose another --data-dir.") from None
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            advice = "Check its free space and permissions, or choose another --data-dir"
            raise StoreError(f"Cannot write to {folder}: {cause}. {advice}.") from None
        except sqlite3.Error as error:
            raise StoreError(f"{path} is damaged: {error}. Move it away, or choose another --data-dir.") from None
        except UnknownFormat as error:
            raise StoreError(f"Cannot use {path}: {error}.") from None
        yield store
    finally:
        if db:
            db.close()
        lock.release()
