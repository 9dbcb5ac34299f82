"""A server as a child process. It stops when its standard input closes, so it cannot outlive this client."""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from war_protocol.text import Address
from war_shell import Failure


class Child:
    def __init__(self, folder: Path, options: Sequence[str]) -> None:
        self.log = folder.with_suffix(".log")
        command = [sys.executable, "-P", "-m", "war_server", "--exit-with-stdin", "--data-dir", str(folder), *options]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, encoding="utf-8",
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )  # fmt: skip
        self.address = Address("127.0.0.1")
        self.lan: list[str] = []  # the addresses that others should type

    async def answer(self) -> list[str]:
        """The server's lines up to the blank one that ends each thing it says."""
        stdout = self.process.stdout
        assert stdout
        return await asyncio.to_thread(lambda: list(iter(lambda: stdout.readline().strip(), "")))

    async def command(self, line: str) -> list[str]:
        assert self.process.stdin
        with suppress(OSError):
            print(line, file=self.process.stdin, flush=True)
        return await self.answer()

    async def started(self) -> None:
        lines = await self.answer()
        if not lines:
            said = self.log.read_text("utf-8", "replace").strip().splitlines() or ["it gave no reason"]
            raise Failure(f"The server did not start. {said[-1].removeprefix('war-server: ')}")
        self.address = Address("127.0.0.1", int(lines[0].rpartition(":")[2]))
        self.lan = [line.split()[-1] for line in lines if line.startswith("Others join")]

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
