"""The real commands, and a proxy to put between them."""

import asyncio
import json
import os
import ssl
import subprocess
import sysconfig
import time
from contextlib import asynccontextmanager, contextmanager

from war_protocol.encryption import StartTls
from war_protocol.wire import encode
from war_server.net import sockets
from war_server.net.certificate import open_certificate
from war_server.net.opening import Encryption
from war_server.settings import Settings
from war_server.storage.folder import open_store
from war_shell.listening import listen

PATIENCE = 60
SCRIPTS = sysconfig.get_path("scripts")
STARTTLS = encode(StartTls())
ANY_KEY = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
ANY_KEY.check_hostname, ANY_KEY.verify_mode = False, ssl.CERT_NONE


def use_own_home(monkeypatch, folder):
    """The commands under test are this environment's, and keep their files out of the real home folder."""
    monkeypatch.setenv("PATH", SCRIPTS + os.pathsep + os.environ["PATH"])
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "share"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(folder / "share"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("SSL_CERT_FILE", os.devnull)  # or aiohttp would read all the system's authorities, to no end
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or each command would compile all that it imports


@contextmanager
def spawning():
    """Give a way to start processes that are ended with the block."""
    started = []

    def start(*command, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"} | options
        started.append(subprocess.Popen(list(map(str, command)), **options))
        return started[-1]

    try:
        yield start
    finally:
        for process in started:
            with process:
                process.kill()


def run(*command, **options):
    options = {"input": "", "timeout": PATIENCE} | options
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)


def results(process):
    """The lines of a `war-bot --json` that must succeed."""
    out, _ = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0
    return [json.loads(line) for line in out.splitlines()]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return value


class Server:
    def __init__(self, spawn, folder, options, prefix=(), host="127.0.0.1"):
        """With no `host` it listens everywhere, which is only for a `prefix` that enters a network namespace."""
        assert host or prefix
        self.spawn, self.folder, self.log_file = spawn, folder, folder.with_suffix(".log")
        self.command = [*prefix, "war-server", *(["--host", host] if host else []), "--data-dir", folder, *options]
        self.port = 0
        self.start()

    def start(self):
        with self.log_file.open("a") as log:
            self.process = self.spawn(*self.command, "--port", self.port, stderr=log)
        self.first_line = self.process.stdout.readline()
        assert self.first_line.startswith("Listening on "), self.log
        self.address = self.first_line.split()[-1]
        self.port = int(self.address.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text("utf-8")


@asynccontextmanager
async def server_in_process(folder):
    with open_store(folder) as store:
        server = sockets.Server(Settings(), store)
        await server.start(listen("127.0.0.1", 0), Encryption(open_certificate(folder).context))
        try:
            yield server
        finally:
            await server.stop()


class Proxy:
    """Passes bytes on, after `tamper(data, upstream)` has had its way with them. If that returns fewer, it cuts.

    It holds the key in `key_folder`, by default the server's own, and so `tamper` is given frames in the clear.
    """

    def __init__(self, server, tamper, key_folder=None):
        self.target, self.tamper, self.folder = server, tamper, key_folder or server.folder
        self.context = open_certificate(self.folder).context
        self.links, self.swallowed = [], set()

    async def __aenter__(self):
        self.server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.port = self.server.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        self.cut()

    def cut(self):
        for link in self.links:
            for writer in link:
                writer.transport.abort()

    def swallow(self):
        """From now on the latest link carries nothing, not even the news that an end has closed."""
        self.swallowed.add(self.links[-1])

    async def _link(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target.port)
        self.links.append(link := (to_client, to_server))
        try:
            await self._decrypt(from_client, to_client, from_server, to_server)
        except (OSError, EOFError):  # a client that dislikes our key may go before the handshake is over
            to_server.close()
            return
        await asyncio.gather(self._pump(link, from_client, True), self._pump(link, from_server, False))

    async def _decrypt(self, from_client, to_client, from_server, to_server):
        to_server.write(await from_client.readexactly(len(STARTTLS)))
        answer = await from_server.readexactly(len(STARTTLS))
        await to_server.start_tls(ANY_KEY)
        to_client.write(answer)
        await to_client.start_tls(self.context)

    async def _pump(self, link, reader, upstream):
        try:
            while data := await reader.read(65536):
                passed = b"" if link in self.swallowed else self.tamper(data, upstream)
                if link not in self.swallowed:
                    link[upstream].write(passed)
                    if len(passed) < len(data):
                        break
        except OSError:
            pass
        if link not in self.swallowed:
            for writer in link:
                writer.close()


class Wiretap(Proxy):
    """A proxy with no key, which is given the bytes as they cross the network."""

    async def _decrypt(self, *_):
        pass
