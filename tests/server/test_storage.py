"""The data folder, and databases of other formats."""

import os
import sqlite3
import stat
import sys
from pathlib import Path

import pytest

from war_game.events import Ask
from war_protocol import messages as m
from war_server.storage import migrations
from war_server.storage.folder import open_store
from war_server.storage.store import Store, StoreError
from world import Raw, World

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def released():
    db = sqlite3.connect(":memory:")
    db.executescript((DATA / "store-1.sql").read_text())
    return db


def resumed(db):
    ada = Raw(World(db=db)).send(m.Resume(bytes.fromhex((DATA / "store-1.token").read_text())))
    return ada.seen, ada.last(m.Snapshot).names, ada.last(Ask).kind


def with_steps(monkeypatch, *steps):
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, *steps])


def test_a_format_1_database_still_opens(released):
    assert resumed(released) == (2, ["Ada", "Ben"], "play")


def test_an_older_database_takes_each_missing_step_once_and_in_order(released, monkeypatch):
    with_steps(monkeypatch, "CREATE TABLE steps (n); INSERT INTO steps VALUES (1);", "INSERT INTO steps VALUES (2);")
    assert resumed(released) == resumed(released) == (2, ["Ada", "Ben"], "play")
    assert released.execute("SELECT n FROM steps").fetchall() == [(1,), (2,)]
    assert migrations.format_of(released) == len(migrations.MIGRATIONS)


def test_a_migration_that_fails_leaves_the_database_as_it_was(released, monkeypatch):
    before = list(released.iterdump())
    with_steps(monkeypatch, "DELETE FROM tables;", "DELETE FROM nowhere;")
    with pytest.raises(sqlite3.Error):
        Store(released)
    assert (list(released.iterdump()), migrations.format_of(released)) == (before, 1)


def test_a_migrated_database_has_the_schema_of_a_new_one(released):
    sql = "SELECT sql FROM sqlite_master ORDER BY name"
    old, new = ([row[0].split() for row in Store(db).db.execute(sql)] for db in (released, sqlite3.connect(":memory:")))
    assert old == new


def test_a_second_server_on_the_same_folder_is_refused(tmp_path):
    with open_store(tmp_path), pytest.raises(StoreError, match="Another server"), open_store(tmp_path):
        pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_files_are_the_owners_alone(tmp_path):
    with open_store(tmp_path / "data"):
        modes = {stat.S_IMODE(os.stat(path).st_mode) for path in (tmp_path / "data").iterdir()}
    assert (modes, stat.S_IMODE(os.stat(tmp_path / "data").st_mode)) == ({0o600}, 0o700)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 12288), "damaged"),
        (lambda path: sqlite3.connect(path).execute("PRAGMA user_version = 99").connection.close(), "newer release"),
        (lambda path: sqlite3.connect(path).execute("PRAGMA application_id = 7").connection.close(), "not War's"),
    ],
)
def test_a_database_that_we_cannot_use_is_named_and_left_alone(tmp_path, spoil, cause):
    with open_store(tmp_path):
        pass
    path = tmp_path / "war.sqlite3"
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=cause), open_store(tmp_path):
        pass
    assert path.read_bytes() == before


@pytest.mark.parametrize("damage", [lambda data: data[:4096] + b"\xff" * (len(data) - 4096), lambda data: b""])
def test_a_damaged_database_keeps_its_log(tmp_path, damage):
    with open_store(tmp_path / "live") as store:
        store.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        store.db.execute("UPDATE server SET id = 'new'").connection.commit()
        files = {name: (tmp_path / "live" / name).read_bytes() for name in ("war.sqlite3", "war.sqlite3-wal")}
    files["war.sqlite3"] = damage(files["war.sqlite3"])
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(StoreError, match="damaged"), open_store(tmp_path):
        pass
    assert {name: (tmp_path / name).read_bytes() for name in files} == files


def test_commits_are_synced_in_a_folder_of_any_name(tmp_path):
    for _ in range(2):
        with open_store(tmp_path / "50% #1 山") as store:
            modes = [store.db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]
        assert modes == [2, 1]


def test_the_dates_in_a_format_1_database_expire_nothing(released):
    released.execute("INSERT INTO tables SELECT 'future', 4e9, shown, bound, state FROM tables").connection.commit()
    assert resumed(released) == resumed(released) == (2, ["Ada", "Ben"], "play")
