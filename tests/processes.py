"""The real commands, and a proxy to put between them."""

import asyncio
import json
import subprocess
import time

PATIENCE = 60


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
        self.spawn, self.log_file = spawn, folder.with_suffix(".log")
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


class Proxy:
    """Passes bytes on, after `tamper(data, upstream)` has had its way with them. If that returns fewer, it cuts."""

    def __init__(self, port, tamper):
        self.port, self.tamper = port, tamper
        self.links, self.swallowed = [], set()

    async def __aenter__(self):
        self.server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        for link in self.links:
            for writer in link:
                writer.transport.abort()

    def swallow(self):
        """From now on the latest link carries nothing, not even the news that an end has closed."""
        self.swallowed.add(self.links[-1])

    async def _link(self, from_client, to_client):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self.links.append(link := (to_client, to_server))
        await asyncio.gather(self._pump(link, from_client, True), self._pump(link, from_server, False))

    async def _pump(self, link, reader, upstream):
        try:
            while data := await reader.read(65536):
                passed = b"" if link in self.swallowed else self.tamper(data, upstream)
                if link not in self.swallowed:
                    link[upstream].write(passed)
                    if len(passed) < len(data):
                        break
        except ConnectionError:
            pass
        if link not in self.swallowed:
            for writer in link:
                writer.close()
