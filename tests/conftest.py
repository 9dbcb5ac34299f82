import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

import virtual_loop
from lan import Lan
from processes import Server, run


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """The commands under test are this environment's, and keep their files out of the real home folder."""
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "share"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each command would compile all that it imports


@pytest.fixture(params=["uvloop", "asyncio"])
def either_loop(request, tmp_path, monkeypatch):
    if request.param == "uvloop":
        pytest.importorskip("uvloop")
    else:
        (tmp_path / "uvloop.py").write_text("raise ImportError")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@pytest.fixture
def lan():
    lan = Lan()
    if sys.platform != "linux" or not shutil.which("ip"):
        pytest.skip("network namespaces need Linux and iproute2")
    try:
        for name in lan.names:
            if (made := run("ip", "netns", "add", name)).returncode:
                pytest.skip(f"cannot make a network namespace: {made.stderr.strip()}")
        lan.build()
        yield lan
    finally:
        for name in lan.names:
            run("ip", "netns", "delete", name)


@pytest.fixture
def many_loopbacks():
    if sys.platform == "darwin":
        pytest.skip("macOS has only 127.0.0.1")


@pytest.fixture
def spawn():
    """Start a process that is ended with the test."""
    started = []

    def start(*command, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"} | options
        started.append(subprocess.Popen(list(map(str, command)), **options))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def serve(spawn, tmp_path):
    return lambda *options, **where: Server(spawn, tmp_path / "server", options, **where)


@pytest.fixture
def client(tmp_path):
    """Start `war-client` in a terminal."""
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    from terminal import Terminal

    started = []

    def start(*options, prefix=(), **terminal):
        started.append(Terminal([*prefix, "war-client", *map(str, options)], **terminal))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close()


@pytest.fixture(autouse=True)
def _end_virtual_tasks():
    yield
    virtual_loop.close_all()
