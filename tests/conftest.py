import gc
import shutil
import sys
from uuid import uuid4

import pytest

import virtual_loop
from lan import Lan
from processes import Server, run, spawning, use_own_home

ORDER = ["tests", "system", "web", "server", "game", "words", "client"]
"""First the folders whose tests wait in real time, and then those with the longest files."""


def pytest_configure():
    """Make each worker cheaper to start and to run."""
    sys.dont_write_bytecode = False  # or every worker would compile every test, on every run
    gc.set_threshold(50_000, 2, 2)  # the simulations make millions of objects that need no collector


def pytest_collection_modifyitems(items):
    """Run the folders in `ORDER`, so that no worker is left waiting or working alone at the end."""
    items.sort(key=lambda item: ORDER.index(item.path.parent.name))


def pytest_collection_finish():
    """Keep the collector from visiting the modules and the tests again, since they live to the end."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_home(request, tmp_path_factory, monkeypatch):
    """A test's home is its `tmp_path`. Most need neither, so theirs is a new path that nobody troubles to make."""
    if "tmp_path" in request.fixturenames:
        use_own_home(monkeypatch, request.getfixturevalue("tmp_path"))
    else:
        use_own_home(monkeypatch, tmp_path_factory.getbasetemp() / f"home-{uuid4()}")


@pytest.fixture(params=["uvloop", "asyncio"])
def either_loop(request, tmp_path, monkeypatch):
    if request.param == "uvloop":
        pytest.importorskip("uvloop")
    else:
        (tmp_path / "uvloop.py").write_text("raise ImportError")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        monkeypatch.setitem(sys.modules, "uvloop", None)  # for a command that is called in this process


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
    with spawning() as start:
        yield start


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
