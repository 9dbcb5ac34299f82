"""The database's formats, each as the step from the one before. A new database takes every step, as an old one does.

A released step never changes. To change the schema, add one, and pin a file of the new format in `tests/data`.
"""

import sqlite3

APPLICATION_ID = int.from_bytes(b"WAR!")
"""The number in SQLite's header that marks a database as War's."""
MIGRATIONS = [
    f"""
    CREATE TABLE server (id TEXT NOT NULL);
    CREATE TABLE tables (id TEXT PRIMARY KEY, touched REAL NOT NULL, shown INT NOT NULL, bound INT NOT NULL,
                         state BLOB NOT NULL) WITHOUT ROWID;
    CREATE TABLE moves (id TEXT, n INT, move BLOB NOT NULL, PRIMARY KEY (id, n)) WITHOUT ROWID;
    CREATE TRIGGER forget AFTER DELETE ON tables BEGIN DELETE FROM moves WHERE id = old.id; END;
    INSERT INTO server VALUES (lower(hex(randomblob(12))));
    PRAGMA application_id = {APPLICATION_ID};
    """,
    # `touched` was a date, and becomes the server's running time. `owner` is the address that opened the table.
    """
    UPDATE tables SET touched = 0;
    ALTER TABLE tables ADD owner TEXT NOT NULL DEFAULT '';
    CREATE INDEX unplayed ON tables (owner, touched) WHERE bound = 0;
    CREATE TABLE owners (owner TEXT PRIMARY KEY, held INT NOT NULL) WITHOUT ROWID;
    INSERT INTO owners SELECT owner, count(*) FROM tables GROUP BY owner;
    CREATE TRIGGER count_in AFTER INSERT ON tables BEGIN
        INSERT INTO owners VALUES (new.owner, 1) ON CONFLICT (owner) DO UPDATE SET held = held + 1;
    END;
    CREATE TRIGGER count_out AFTER DELETE ON tables BEGIN
        UPDATE owners SET held = held - 1 WHERE owner = old.owner;
        DELETE FROM owners WHERE owner = old.owner AND held = 0;
    END;
    """,
    # The players, the lock and the tournament.
    "CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;",
    # One count of the stored tables replaces a count for each address.
    """
    DROP TRIGGER count_in;
    DROP TRIGGER count_out;
    DROP TABLE owners;
    DROP INDEX unplayed;
    ALTER TABLE server ADD stored_tables INT NOT NULL DEFAULT 0;
    UPDATE server SET stored_tables = (SELECT count(*) FROM tables);
    CREATE TRIGGER count_in AFTER INSERT ON tables BEGIN UPDATE server SET stored_tables = stored_tables + 1; END;
    CREATE TRIGGER count_out AFTER DELETE ON tables BEGIN UPDATE server SET stored_tables = stored_tables - 1; END;
    """,
]


class UnknownFormat(Exception):
    """The database is another program's, or a newer release's. The message says which."""


def format_of(db: sqlite3.Connection) -> int:
    """The database's format, which is the number of migrations that it has had: 0 if it is empty."""
    application, version = (db.execute(f"PRAGMA {mark}").fetchone()[0] for mark in ("application_id", "user_version"))
    if application == version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        return 0
    if application != APPLICATION_ID or version < 1:
        raise UnknownFormat("it is not War's database. Choose another --data-dir")
    if version > len(MIGRATIONS):
        raise UnknownFormat(
            f"a newer release wrote it (format {version}; this one reads {len(MIGRATIONS)}). Upgrade War"
        )
    return int(version)


def migrate(db: sqlite3.Connection) -> None:
    """Bring the database up to the latest format.

    It is one transaction, so that after a failure the older release can still open the file.
    """
    steps = "".join(MIGRATIONS[format_of(db) :])
    with db:  # with no steps this is still a write, which finds out now if the disk takes none
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
