"""The asyncio shell: sockets, the clock and the real randomness, plugged into a hub."""

import asyncio
import os
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import aiofastnet

from war_server.hub.hub import Hub
from war_server.net.connection import Connection, Lingering
from war_server.net.listener import Listener
from war_server.net.opening import Encryption, Opening
from war_server.net.socket_wakeup import SocketWakeup
from war_server.settings import TICKS_PER_SECOND, Settings
from war_server.storage.store import Store
from war_shell.accepting import Acceptor

OVERLOADED = 0.8
"""The share of a core, used over the last tick, above which the server counts as overloaded."""


def _today() -> str:
    return time.strftime("%Y-%m-%d")


class Server:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.loop = asyncio.get_running_loop()
        self.hub = Hub(settings, store, time.monotonic, os.urandom, self._nudge, self._in_background, _today)
        self.lingering: Lingering = {}
        self.nudged = False
        self._usage = time.monotonic(), time.process_time()
        self.writer, self.wakeup = ThreadPoolExecutor(1), SocketWakeup(self._catch_up)
        self._job: tuple[Future[str], Callable[[str], None]] | None = None

    async def start(self, listener: socket.socket, encryption: Encryption) -> None:
        """Begin to serve. This takes the socket over, so the caller must not use it again."""
        self.encryption = encryption
        await self.wakeup.open()
        self.acceptor = Acceptor(Listener(listener), self._accept_from)
        await self.acceptor.start()
        self._tick()

    async def _accept_from(self, listener: socket.socket) -> asyncio.AbstractServer:
        return await aiofastnet.create_server(self.loop, self._open, sock=listener, backlog=4096)

    def _open(self) -> Opening:
        return Opening(Connection(self.hub, self.lingering), self.encryption)

    async def stop(self) -> None:
        self.acceptor.close()
        self.ticker.cancel()
        self.hub.shut_down()
        await asyncio.sleep(0.05)  # for the goodbyes to leave
        while not self.hub.stopped:
            await asyncio.sleep(0.01)
        for connection in list(self.lingering):
            connection.close()
        self.wakeup.close()
        await asyncio.sleep(0)

    def _tick(self) -> None:
        self.ticker = self.loop.call_later(1 / TICKS_PER_SECOND, self._tick)
        (then, cpu_then), self._usage = self._usage, (time.monotonic(), time.process_time())
        self.hub.overloaded = self._usage[1] - cpu_then > OVERLOADED * (self._usage[0] - then)
        self.hub.tick()

    def _in_background(self, job: Callable[[], str], done: Callable[[str], None]) -> None:
        """Run a job on the writer's thread, and have `_catch_up` pass its result to `done`. One runs at a time."""
        future = self.writer.submit(job)
        self._job = future, done
        future.add_done_callback(lambda _: self.wakeup.wake())

    def _nudge(self) -> None:
        if not self.nudged:
            self.nudged = True
            if self.hub.overloaded:
                self.wakeup.wake()
            else:
                self.loop.call_soon(self._catch_up)

    def _catch_up(self) -> None:
        self.nudged = True  # for what follows from the job, since we are about to catch up anyway
        try:
            if self._job and self._job[0].done():
                (future, done), self._job = self._job, None
                done(future.result())
        finally:
            self.nudged = False
        self.hub.catch_up()
