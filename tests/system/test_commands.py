"""Wrong calls, missing files and dead addresses get a sentence and the right exit status."""

import socket
import threading

import pytest

from in_process import call
from processes import run
from war_game.options import OPTIONS
from war_game.rules import VARIANTS

COMMANDS = ["war-server", "war-client", "war-bot", "war-sim"]


def fails(status, cause, *command, by=run):
    done = by(*command)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1), done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_help_and_version(command):
    text = call(command, "--help").stdout
    assert "examples:" in text
    assert command == "war-server" or all(f"\n  {name} " in text for name in (*VARIANTS, *OPTIONS))
    assert run(command, "--version").stdout.startswith(f"{command} 0.")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("war-server --host 127.0.0.1 --port 70000", "--port"),
        ("war-server --host 127.0.0.1 --grace nan", "--grace"),
        ("war-server --host 127.0.0.1 --variant-off cassino", "'casino'"),
        ("war-bot", "HOST"),
        ("war-bot 127.0.0.1:x", "port"),
        ("war-bot 127.0.0.1 --count 0", "--count"),
        ("war-bot 127.0.0.1 --strategy smrt", "'smart'"),
        ("war-bot 127.0.0.1 --strategy missing.py:Mine", "missing.py"),
        ("war-bot 127.0.0.1 --variant bettelmann --players 3", "bettelmann"),
        ("war-client 127.0.0.1 --solo", "not both"),
        ("war-client --solo --variant Quik", "'quick'"),
        ("war-client --solo --table den", "--table"),
        ("war-client --solo --players 1", "2 to 4"),
        ("war-sim --rule hand=3 --rule prisoners=yes", "hand=3 does not go with prisoners=yes"),
        ("war-sim --deal AS|ZZ", "'ZZ'"),
        ("war-sim --deal AS|KS --players 3", "--players"),
        ("war-sim --games many", "--games"),
        ("war-sim --variant tactical --contest nowhere", "nowhere"),
    ],
)
def test_wrong_calls(line, cause):
    fails(2, cause, *line.split(), by=call)


@pytest.mark.parametrize("command", ["war-bot", "war-client"])
def test_a_server_that_is_not_there(command):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        fails(1, "Is war-server running", command, f"127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.parametrize("greeting", [b"SSH-2.0-OpenSSH_9.2\r\n", b""])
def test_a_server_that_is_not_ours(greeting):
    with socket.create_server(("127.0.0.1", 0)) as other:

        def answer():
            with other.accept()[0] as connection:
                connection.recv(100)
                connection.sendall(greeting)

        threading.Thread(target=answer, daemon=True).start()
        fails(1, "a War server", "war-bot", f"127.0.0.1:{other.getsockname()[1]}", by=call)


def test_a_wrong_call_ends_the_real_process_with_that_status():
    fails(2, "--games", "war-sim", "--games", "many")


def test_a_port_or_folder_in_use_and_a_folder_that_cannot_be_made(serve, tmp_path):
    server = serve("--variant-off", "Casino")
    second = ["war-server", "--host", "127.0.0.1", "--port"]
    fails(1, "in use", *second, server.port, "--data-dir", tmp_path / "other")
    fails(1, "Another server", *second, 0, "--data-dir", tmp_path / "server")
    fails(1, "Cannot write", *second, 0, "--data-dir", server.log_file / "below")
    fails(1, "Cannot use", "war-client", "--solo", "--data-dir", server.log_file / "below", by=call)
    fails(1, "switched casino off", "war-bot", server.address, "--variant", "casino", by=call)
    fails(1, "switched Casino off", "war-client", server.address, "--variant", "casino", by=call)


@pytest.mark.parametrize("option", ["--verify", "--replay"])
def test_a_replay_that_is_missing_or_is_something_else(option, tmp_path):
    fails(1, "Cannot read", "war-client", option, tmp_path / "missing.war", by=call)
    fails(1, "not a War replay", "war-client", option, __file__, by=call)
