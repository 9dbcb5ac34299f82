"""A real server whose disk fills up."""

import signal
import subprocess
import sys

import pytest

from processes import wait_for


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit, to stand in for a full disk")
def test_stopping_on_a_full_disk_says_that_not_all_was_saved(serve, spawn):
    import resource

    server = serve()
    spawn("war-bot", server.address, "--count", 2, "--games", 10**6, stdout=subprocess.DEVNULL)
    wait_for(lambda: "was won by" in server.log)
    room = server.log_file.stat().st_size + 30_000  # for the log, but not for the database's, which is far longer
    wait_for(lambda: (server.log_file.with_suffix("") / "war.sqlite3-wal").stat().st_size > room)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))
    wait_for(lambda: "Cannot save" in server.log)
    server.process.send_signal(signal.SIGINT)
    assert (server.process.wait(30), "could not save" in server.log, "are saved" in server.log) == (1, True, False)
