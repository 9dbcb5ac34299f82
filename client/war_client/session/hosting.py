"""Runs a server as a child process. It stops when its standard input closes, so it cannot outlive this client."""

import asyncio
import logging
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from io import BufferedReader, RawIOBase
from pathlib import Path
from typing import cast

from war_client.session.host_line import HostLine
from war_client.session.server_log import ServerLog
from war_protocol import host_commands
from war_protocol.text import DEFAULT_PORT, Address
from war_protocol.wire import MAX_REPLY, Reader
from war_shell import Failure
from war_words import tr

log = logging.getLogger("war")

RETRY_AFTER = 2
"""Seconds between tries at starting a server again."""


class Child:
    """A server process that we started, and what it has reported on its standard output."""

    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.log = folder.with_suffix(".log")
        command = [sys.executable, "-P", "-m", "war_server", "--typed-console", "--data-dir", str(folder), *options]
        log_file = ServerLog(self.log)
        try:
            self.process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )  # fmt: skip
        except OSError as error:
            log_file.close()
            raise Failure(tr("The server did not start. {reason}", reason=error)) from None
        errors = BufferedReader(cast(RawIOBase, self.process.stderr))
        self._logging = asyncio.create_task(asyncio.to_thread(log_file.copy_from, errors))
        self.address = Address("127.0.0.1")
        self.lan: list[str] = []  # the addresses that others should type
        self.fingerprint = self.warning = ""
        self.on_move: Callable[[list[str]], None] = lambda lan: None
        self.line = HostLine(folder)
        self._start_report: asyncio.Queue[host_commands.ToParent | None] = asyncio.Queue()  # None if it just exits
        self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        assert self.process.stdout
        reader = Reader(host_commands.TO_PARENT, MAX_REPLY)
        try:
            with self.process.stdout as output:
                while data := await asyncio.to_thread(output.read, 65536):
                    for news in map(reader.decode, reader.frames(data)):
                        self._take(news)
        finally:
            self._start_report.put_nowait(None)

    def _take(self, news: host_commands.ToParent | None) -> None:
        if isinstance(news, host_commands.Moved):
            self.lan = news.lan
            self.on_move(news.lan)
        else:
            self._start_report.put_nowait(news)

    async def started(self) -> None:
        """Wait until the server is listening. Raises Failure if it could not start."""
        match await self._start_report.get():
            case host_commands.Started(port, lan, fingerprint, warning):
                self.address, self.lan = Address("127.0.0.1", port), lan
                self.fingerprint, self.warning = fingerprint, warning
            case host_commands.Failed(message):
                raise Failure(tr("The server did not start. {reason}", reason=message))
            case _:
                raise Failure(tr("The server did not start. Its log is {path}.", path=self.log))

    async def ended(self) -> None:
        """Wait until the server has exited and its log is closed. Windows cannot rename a log that is open."""
        await asyncio.wait([self._reading, self._logging])

    async def stop(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        try:
            self.process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            self.process.kill()
        await self.ended()


@asynccontextmanager
async def child_server(folder: Path, options: Sequence[str]) -> AsyncIterator[Child]:
    """Run a server with this data folder and these options, for the length of the block."""
    child = Child(folder, options)
    try:
        await child.started()
        yield child
    finally:
        await child.stop()


@asynccontextmanager
async def hosting(folder: Path, host: str | None, any_port: bool) -> AsyncIterator[Child]:
    """Run a server for the length of the block, on the usual port if that is free. Restart it if it dies."""
    options = ["--host", host] if host else []
    port = 0 if any_port else DEFAULT_PORT
    async with AsyncExitStack() as stack:
        try:
            child = await stack.enter_async_context(child_server(folder, [*options, "--port", str(port)]))
        except Failure:  # most likely the usual port is taken
            child = await stack.enter_async_context(child_server(folder, [*options, "--port", "0"]))
        if child.warning:
            log.warning("%s", child.warning)
        if host and host not in ("0.0.0.0", "::"):
            child.address = Address(host, child.address.port)
        elif host == "::":
            child.address = Address("::1", child.address.port)
        restarting = asyncio.create_task(
            _restart_when_ended(child, folder, [*options, "--port", str(child.address.port)])
        )
        stack.push_async_callback(asyncio.wait, [restarting])
        stack.callback(restarting.cancel)
        yield child


async def _restart_when_ended(child: Child, folder: Path, options: list[str]) -> None:
    await child.ended()
    while True:
        await asyncio.sleep(0.5)  # if Ctrl-C stopped the server, this task is cancelled in the meantime
        log.warning("The server has stopped, and is being started again. Its log is %s", child.log)
        await _run_again(folder, options)


async def _run_again(folder: Path, options: list[str]) -> None:
    """Keep trying to start a server, and then wait until it ends. A cause of failure is logged only when it is new."""
    last_cause = ""
    while True:
        try:
            async with child_server(folder, options) as successor:
                log.warning("%s", f"The server is running again. {successor.warning}".strip())
                await successor.ended()
                return
        except Failure as error:
            if str(error) != last_cause:
                log.error("%s Trying again every %d seconds.", error, RETRY_AFTER)
            last_cause = str(error)
        await asyncio.sleep(RETRY_AFTER)
