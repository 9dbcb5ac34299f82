"""A real server whose key, database or log is lost or cannot be written."""

import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest

from devices import Tablet, newcomer
from processes import PATIENCE, run
from war_client.session import hosting, server_log
from war_protocol import host_commands as h
from war_server.storage.folder import open_store
from war_shell import Failure
from world import World

LOCAL = ["--host", "127.0.0.1", "--port", "0"]


def start_and_stop(folder):
    return run("war-server", *LOCAL, "--data-dir", folder, "--exit-with-stdin")


def in_the_store(folder, action):
    """Do something in a world that has the folder's database."""
    with closing(sqlite3.connect(folder / "war.sqlite3")) as db:
        return action(World(db=db))


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("key_was_recorded", [True, False])
def test_names_are_released_although_the_start_that_made_the_new_key_failed(tmp_path, key_was_recorded):
    folder = tmp_path / "server"
    start_and_stop(folder)
    ada = in_the_store(folder, lambda world: newcomer(world, "Ada").you.id)
    if not key_was_recorded:  # as release 0.2.0 leaves it
        with closing(sqlite3.connect(folder / "war.sqlite3")) as db, db:
            assert db.execute("DELETE FROM records WHERE key = 'server key'").rowcount == 1
    (folder / "key.pem").unlink()
    (folder / "host.secret").write_text("short")
    assert start_and_stop(folder).returncode == 1
    assert (folder / "key.pem").exists()
    (folder / "host.secret").unlink()
    assert "new key" in start_and_stop(folder).stderr
    assert in_the_store(folder, lambda world: Tablet(world).sign_in(ada)) == "Ada"
    assert "new key" not in start_and_stop(folder).stderr
    assert in_the_store(folder, lambda world: Tablet(world, b"x" * 32).sign_in(ada)) == "host_needed"


@pytest.mark.parametrize("lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()])
def test_a_lost_database_beside_a_key_stops_the_server_until_the_key_is_deleted(tmp_path, lose):
    folder = tmp_path / "server"
    start_and_stop(folder)
    lose(folder / "war.sqlite3")

    def contents():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    before = contents()
    refused = start_and_stop(folder)
    assert refused.returncode == 1
    assert f"delete {folder / 'key.pem'}" in refused.stderr
    assert contents() == before
    (folder / "key.pem").unlink()
    assert start_and_stop(folder).returncode == 0


@pytest.mark.parametrize("has_its_tables", [False, True])
def test_a_first_start_that_was_killed_before_it_had_a_key_is_carried_on(tmp_path, has_its_tables):
    (tmp_path / "war.sqlite3").touch()
    if has_its_tables:
        with open_store(tmp_path):
            pass
    done = start_and_stop(tmp_path)
    assert done.returncode == 0
    assert "new key" not in done.stderr


async def test_a_crashed_server_keeps_its_log_and_is_started_once_it_can_be(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(hosting, "RETRY_AFTER", 0.05)
    caplog.set_level(logging.INFO)
    log, aside = tmp_path / "server.log", tmp_path / "aside"
    async with hosting.hosting(tmp_path / "server", "127.0.0.1", any_port=True) as child:
        await child.line.ask(h.Lock(True))
        await until(lambda: "Locked" in log.read_text("utf-8"))
        child.process.kill()
        await child.ended()
        log.rename(aside)
        log.mkdir()  # unlike a permission, this stops root too
        await until(lambda: "Cannot write to" in caplog.text)
        log.rmdir()
        aside.rename(log)
        await until(lambda: "running again" in caplog.text)
        assert (await child.line.ask(h.Who())).locked
    assert "Locked" in log.read_text("utf-8")
    assert "Stopped" in log.read_text("utf-8")


async def test_a_log_that_cannot_be_opened_is_a_failure_that_names_it(tmp_path):
    (tmp_path / "server.log").mkdir()
    with pytest.raises(Failure, match=r"Cannot write to .*server\.log"):
        async with hosting.child_server(tmp_path / "server", LOCAL):
            pass


async def test_the_log_is_bounded_while_the_server_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(server_log, "LOG_BYTES", 300)
    async with hosting.child_server(tmp_path / "server", LOCAL) as child:
        for _ in range(20):
            await child.line.ask(h.Lock(True))
    sizes = [path.stat().st_size for path in tmp_path.glob("server.log*")]
    assert len(sizes) == 2
    assert max(sizes) <= 310
