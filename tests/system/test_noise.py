"""Bad luck and odd machines get one sentence: no traceback, and nothing left on the screen."""

import asyncio
import io
import socket
import sys

import pytest
from filelock import FileLock
from tqdm import tqdm

from processes import run
from war_client.session import dial, profile_store
from war_protocol.text import Address
from war_shell import Failure
from war_sim import progress


def test_a_progress_bar_that_a_warning_drew_is_wiped(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    with progress.progress_bar(10, "matches"):
        tqdm.write("A warning.", screen)
    line = ""
    for overwrite in screen.getvalue().partition("A warning.\n")[2].split("\r"):
        line = overwrite + line[len(overwrite) :]
    assert ("0/10" in screen.getvalue(), line.strip()) == (True, "")


def test_a_locked_profile_folder_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(profile_store, "LOCK_TIME", 0)
    store = profile_store.ProfileStore(tmp_path)
    store.root.mkdir()
    with FileLock(store.root / "lock"), pytest.raises(Failure, match="another war-client has it locked"):
        store.claim(None)


@pytest.fixture
def at_start(tmp_path, monkeypatch):
    """Have every command run some code first."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "sitecustomize.py").write_text


def sentence(status, *command):
    done = run(*command)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1), done.stderr
    return done.stderr


@pytest.mark.parametrize("command", ["war-client", "war-bot"])
def test_a_name_service_that_never_answers(at_start, command):
    at_start("import socket, threading\nsocket.getaddrinfo = lambda *_, **__: threading.Event().wait()")
    said = sentence(1, command, "solo")
    assert "name service is down" in said
    assert ("war-client --solo" in said) == (command == "war-client")


async def test_each_address_of_a_name_is_tried(monkeypatch):
    places = [(0, 0, 0, "", ("::1", 0, 0, 0)), (0, 0, 0, "", ("127.0.0.1", 0))]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: places)
        transport = await dial.dial(asyncio.Protocol(), Address("den", listener.getsockname()[1]))
        assert transport.get_extra_info("peername") == listener.getsockname()
        transport.close()


@pytest.fixture
def no_home(at_start, monkeypatch):
    if sys.platform == "win32":
        pytest.skip("Windows asks the system for its folders")
    monkeypatch.delenv("HOME")
    monkeypatch.delenv("XDG_DATA_HOME")
    at_start("import pwd\npwd.getpwuid = lambda uid: {}[uid]")


def test_with_no_home_folder_a_data_dir_is_enough(no_home, serve, tmp_path):
    done = run("war-client", "--solo", "--variant", "bettelmann", "--data-dir", tmp_path / "client", input="a")
    assert (done.returncode, "Verified" in done.stdout, serve().port > 0) == (0, True, True)


def test_with_no_home_folder_and_no_data_dir(no_home):
    for command in (["war-server", "--host", "127.0.0.1", "--port", 0], ["war-client", "--solo"]):
        assert "no home folder. Say where to keep War's files with --data-dir" in sentence(1, *command)
    for call in ("war-client --solo --data-dir ~/war", "war-sim --strategy ~/a.py", "war-sim --contest ~/entries"):
        assert "no home folder for ~" in sentence(2, *call.split(), "--variant", "tactical")
