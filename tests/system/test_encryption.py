"""What crosses the network, and who is trusted with a token."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from in_process import call
from processes import ANY_KEY, PATIENCE, STARTTLS, Proxy, Wiretap, run, wait_for
from war_client.session import files
from war_client.session.profiles import Profile
from war_protocol import messages as m
from war_protocol.encryption import fingerprint, key_of
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_server.net.certificate import open_certificate
from war_server.storage.folder import open_store

HELLO = encode(m.Hello(1, 1))


def dial(server):
    return socket.create_connection(("127.0.0.1", server.port), PATIENCE)


def ask_for_tls(server, extra=b""):
    plain = dial(server)
    plain.sendall(STARTTLS + extra)
    assert plain.recv(100) == STARTTLS
    return plain


def messages(connection):
    reader = Reader(m.TO_CLIENT, MAX_REPLY)
    while data := connection.recv(65536):
        yield from map(reader.decode, reader.frames(data))


def shown_by(server):
    return next(line for line in server.process.stdout if line.startswith("Fingerprint: ")).split()[1]


def restart_with_a_new_key(server):
    server.kill()
    (server.folder / "key.pem").unlink()
    server.start()


def held_seats(data):
    return files.read(data / "profiles" / "1" / "profile", Profile).seats


def recorder(heard):
    return lambda data, upstream: heard.append(data) or data


class Ada:
    """A script at `war-client`, with a bot to play against. She flips once, and quits with her seat held."""

    def __init__(self, server, spawn, data):
        self.data, self.game = data, ["--table", "den", "--variant", "tactical", "--players", 2]
        spawn("war-bot", server.address, *self.game)

    def plays(self, address, *options, by=run):
        command = ["war-client", address, "--name", "Ada Lovelace", "--data-dir", self.data, *self.game, *options]
        return by(*command, input="\n")


# The wire


async def test_a_listener_sees_no_token_name_or_card(either_loop, serve, spawn, tmp_path):
    server, inside, outside = serve(), [], []
    ada = Ada(server, spawn, tmp_path / "ada")
    async with Proxy(server, recorder(inside)) as keyholder, Wiretap(keyholder, recorder(outside)) as tap:
        for _ in ("joins", "resumes"):
            assert (await asyncio.to_thread(ada.plays, tap.address)).returncode == 0
    [held] = held_seats(ada.data)
    for secret in (held.ticket.token, b"Ada Lovelace", b"\xa5cards", b"\xa6resume", b"\xa6reveal", b"\xa5hello"):
        assert (secret in b"".join(inside), secret in b"".join(outside)) == (True, False)


def test_tls_is_1_3_with_the_key_that_the_host_sees_and_plain_bytes_do_not_cross_the_switch(either_loop, serve):
    server = serve()
    with ANY_KEY.wrap_socket(ask_for_tls(server, HELLO + encode(m.Browse()) + b"\0\0")) as tls:
        assert (tls.version(), fingerprint(key_of(tls.getpeercert(True)))) == ("TLSv1.3", shown_by(server))
        tls.sendall(encode(m.Ping()))
        assert [message.code for message in messages(tls)] == ["hello_first"]
    old = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    old.check_hostname, old.verify_mode, old.maximum_version = False, ssl.CERT_NONE, ssl.TLSVersion.TLSv1_2
    with pytest.raises((ssl.SSLError, ConnectionError)):
        old.wrap_socket(ask_for_tls(server))
    assert "Traceback" not in server.log


def test_a_python_with_openssl_built_in_plays_too(either_loop, serve, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import ssl; ssl.SSLContext._aiofastnet_force_fallback_ssl = True")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    server = serve()
    done = run("war-bot", server.address, "--count", 2)
    assert (done.returncode, done.stderr, "Traceback" in server.log) == (0, "", False)


def test_a_handshake_that_stalls_is_counted_and_timed_out(either_loop, serve):
    server = serve("--max-connections", 2)
    with ask_for_tls(server) as silent, ask_for_tls(server) as halfway:
        halfway.sendall(b"\x16\x03\x01\x02\x00\x01")
        assert "no room for another connection" in call("war-bot", server.address).stderr
        for stalled in (silent, halfway):
            stalled.settimeout(30)  # well short of the TLS library's own limit
            with suppress(ConnectionError):
                assert stalled.recv(100) == b""
    assert call("war-bot", server.address, "--count", 2).returncode == 0
    assert "Traceback" not in server.log


def test_a_handshake_that_is_given_up_or_is_nonsense_leaves_nothing_in_the_log(either_loop, serve):
    server = serve()
    for sent in (b"", b"\x16\x03\x01", HELLO):
        with ask_for_tls(server) as peer, suppress(ConnectionError):
            peer.sendall(sent)
            peer.shutdown(socket.SHUT_WR)
            while peer.recv(100):
                pass
    assert server.log == ""


@pytest.mark.parametrize(("options", "allowed"), [([], False), (["--allow-plain"], True)])
def test_plain_tcp_from_another_machine_needs_the_hosts_leave(lan, serve, options, allowed):
    server = serve(*options, prefix=lan.on(1), host=None)
    say_hello = f"""
import socket, sys
with socket.create_connection((sys.argv[1], {server.port}), 30) as plain:
    plain.sendall({HELLO})
    print(plain.recv(4096).hex())
"""

    def answer(machine, host):
        frame = bytes.fromhex(run(*lan.on(machine), sys.executable, "-c", say_hello, host).stdout)
        return Reader(m.TO_CLIENT, MAX_REPLY).decode(frame[4:])

    assert isinstance(answer(1, "127.0.0.1"), m.Welcome)
    far = answer(2, "10.77.0.1")
    assert isinstance(far, m.Welcome) if allowed else (far.code, "Upgrade War" in far.message) == ("version", True)


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        (encode(m.Error("hello_first", "This is a War server.")), "Ask the host to upgrade War"),
        (encode(m.Welcome(1, "id", [], False)), "not a War server"),
        (STARTTLS + encode(m.Welcome(1, "id", [], False)), "Cannot set up encryption"),
    ],
)
@pytest.mark.parametrize("command", ["war-bot", "war-client"])
def test_a_client_never_falls_back(command, answer, sentence):
    heard = []
    with socket.create_server(("127.0.0.1", 0)) as other:

        def talk():
            with other.accept()[0] as connection, suppress(ConnectionError):
                heard.append(connection.recv(100))
                connection.sendall(answer)
                heard.append(connection.recv(65536))

        (thread := threading.Thread(target=talk, daemon=True)).start()
        done = call(command, f"127.0.0.1:{other.getsockname()[1]}")
        thread.join()
    assert (done.returncode, sentence in done.stderr, heard[0]) == (1, True, STARTTLS)
    assert len(done.stderr.splitlines()) == 1
    assert b"hello" not in b"".join(heard)


# Pins


async def test_another_key_gets_no_token_until_the_player_trusts_it(serve, spawn, tmp_path):
    server, heard = serve(), []
    ada = Ada(server, spawn, tmp_path / "ada")
    assert ada.plays(server.address).returncode == 0
    [held] = held_seats(ada.data)
    async with Proxy(server, recorder(heard), key_folder=tmp_path) as impostor:
        refused = await asyncio.to_thread(ada.plays, impostor.address)
        mistaken = await asyncio.to_thread(ada.plays, impostor.address, "--trust", shown_by(server))
        assert (refused.returncode, mistaken.returncode, "told nothing" in mistaken.stderr) == (1, 1, True)
        assert (b"welcome" in b"".join(heard), b"Ada" in b"".join(heard)) == (True, False)
        assert (held.ticket.token in b"".join(heard), held_seats(ada.data)) == (False, [held])
        advice = re.search(r"has a new key.* again with (--trust) (\S+)", refused.stderr).groups()
        assert (await asyncio.to_thread(ada.plays, impostor.address, *advice)).returncode == 0
    assert (held.ticket.token in b"".join(heard), "is back" in server.log) == (True, True)


def test_a_seat_from_before_pins_is_resumed_and_pins_at_first_contact(serve, spawn, tmp_path):
    server = serve()
    ada = Ada(server, spawn, tmp_path / "ada")
    ada.plays(server.address, by=call)
    (ada.data / "profiles" / "pins").unlink()
    assert (ada.plays(server.address, by=call).returncode, "is back" in server.log) == (0, True)
    restart_with_a_new_key(server)
    assert "has a new key" in ada.plays(server.address, by=call).stderr


@pytest.mark.parametrize("command", ["war-bot", "war-client"])
async def test_a_reconnect_says_nothing_to_another_key(serve, spawn, tmp_path, command):
    server, heard = serve(), []
    async with Proxy(server, recorder(heard)) as proxy:
        player = spawn(command, proxy.address, "--table", "den", stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        await asyncio.to_thread(wait_for, lambda: b"seats" in b"".join(heard))
        proxy.context = Proxy(server, None, key_folder=tmp_path).context
        proxy.cut()
        heard.clear()
        assert await asyncio.to_thread(player.wait, PATIENCE) == 1
    assert ("now has another key" in player.stderr.read(), heard) == (True, [])


def test_a_player_compares_fingerprints_and_carries_on(serve, spawn, client):
    server = serve()
    game = [server.address, "--table", "den", "--players", 2]
    spawn("war-bot", *game)
    ada = client(*game, "--name", "Ada")
    ada.expect("Press Space")
    ada.press("?").expect(f"fingerprint: {shown_by(server)}")
    assert ada.press("\x03").wait() == 0
    restart_with_a_new_key(server)
    ada = client(*game, "--name", "Ada")
    ada.expect(f"(?s)key has changed.*{shown_by(server)}")
    ada.press("2").expect("Ada")
    wait_for(lambda: "Ada is back" in server.log)


def test_another_server_at_a_known_address_is_noticed(serve):
    server = serve()
    assert call("war-client", server.address, "--name", "Ada").returncode == 0
    server.kill()
    shutil.rmtree(server.folder)
    server.start()
    assert "Another server than last time" in call("war-client", server.address).stderr
    for options in (["--trust", shown_by(server).lower()], []):
        assert call("war-client", server.address, *options).returncode == 0


def test_a_solo_game_asks_nothing_whatever_became_of_its_key_or_the_pins(tmp_path):
    solo = ["war-client", "--solo", "--data-dir", tmp_path]
    assert call(*solo).returncode == 0
    (tmp_path / "profiles" / "1" / "solo" / "key.pem").unlink()
    assert call(*solo).returncode == 0
    (tmp_path / "profiles" / "pins").write_text("scribble")
    assert call(*solo).returncode == 0


# The server's key


def test_the_key_is_made_once_for_its_owner_alone_and_its_loss_is_reported(serve, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    server = serve()
    first = shown_by(server)
    assert sys.platform == "win32" or (server.folder / "key.pem").stat().st_mode & 0o777 == 0o600
    assert ("cryptography" in server.log, "new key" in server.log) == (True, False)
    server.kill()
    server.log_file.unlink()
    server.start()
    assert (shown_by(server), "cryptography" in server.log) == (first, False)
    restart_with_a_new_key(server)
    assert (shown_by(server) != first, "key.pem from a backup" in server.log) == (True, True)


@pytest.mark.parametrize("kept", [slice(0), slice(100), slice(400), slice(240, None)])
def test_a_damaged_key_stops_the_server_and_is_left_alone(tmp_path, kept):
    with open_store(tmp_path):
        open_certificate(tmp_path)
    key = tmp_path / "key.pem"
    key.write_bytes(damaged := key.read_bytes()[kept])
    done = run("war-server", "--host", "127.0.0.1", "--port", 0, "--data-dir", tmp_path)
    assert (done.returncode, len(done.stderr.splitlines()), key.read_bytes()) == (1, 1, damaged)
    assert "key.pem, is damaged. Restore it" in done.stderr
