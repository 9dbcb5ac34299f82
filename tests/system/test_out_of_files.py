"""A real server that can open no more files."""

import socket
import sys
from contextlib import suppress

import psutil
import pytest

from processes import PATIENCE, run


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit, to lower a running server's limit")
def test_callers_are_turned_away_with_one_line_in_the_log_until_there_is_room(either_loop, serve):
    server = serve()
    process = psutil.Process(server.process.pid)
    usual, hard = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (process.num_fds() + 5, hard))
    callers = [socket.create_connection(("127.0.0.1", server.port), PATIENCE) for _ in range(30)]
    with suppress(ConnectionError):
        assert callers[-1].recv(100) == b""
    assert server.log.count("Turning new connections away: Too many open files.") == 1

    for caller in callers:
        caller.close()
    process.rlimit(psutil.RLIMIT_NOFILE, (usual, hard))
    assert run("war-bot", server.address, "--count", 2).returncode == 0
    assert "Traceback" not in server.log
