"""A server as a child process. It stops when its standard input closes, so it cannot outlive this client."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from war_protocol import host_commands
from war_protocol.text import Address
from war_protocol.wire import MAX_REPLY, Reader, encode
from war_shell import Failure


class Child:
    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.log = folder.with_suffix(".log")
        command = [sys.executable, "-P", "-m", "war_server", "--typed-console", "--data-dir", str(folder), *options]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )  # fmt: skip
        self._answers = self._read()
        self.address = Address("127.0.0.1")
        self.lan: list[str] = []  # the addresses that others should type

    def _read(self) -> Iterator[host_commands.Answer | None]:
        assert self.process.stdout
        reader = Reader(host_commands.ANSWERS, MAX_REPLY)
        while data := self.process.stdout.read(65536):
            yield from map(reader.decode, reader.frames(data))

    async def _answer(self) -> host_commands.Answer | None:
        """None once the server has stopped."""
        return await asyncio.to_thread(next, self._answers, None)

    async def _ask(self, command: host_commands.Command) -> host_commands.Answer | None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.write(encode(command))
        return await self._answer()

    async def started(self) -> None:
        match await self._answer():
            case host_commands.Started(port, lan):
                self.address, self.lan = Address("127.0.0.1", port), lan
            case host_commands.Failed(message):
                raise Failure(f"The server did not start. {message}")
            case _:
                raise Failure(f"The server did not start. Its log is {self.log}.")

    async def players(self) -> list[host_commands.Player]:
        answer = await self._ask(host_commands.Who())
        return answer.players if isinstance(answer, host_commands.Players) else []

    async def remove(self, player: host_commands.Player) -> str:
        """Return the sentence to show."""
        answer = await self._ask(host_commands.Remove(player.name, player.table))
        return answer.message if isinstance(answer, host_commands.Done) else "The server has stopped."

    def stop(self) -> None:
        try:
            self.process.communicate(timeout=5)
        except subprocess.TimeoutExpired:
            self.process.kill()


@asynccontextmanager
async def child_server(folder: Path, options: Sequence[str]) -> AsyncIterator[Child]:
    child = Child(folder, options)
    try:
        await child.started()
        yield child
    finally:
        child.stop()
