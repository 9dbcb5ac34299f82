"""A proxy like some schools', through which no WebSocket opens."""

import asyncio
from contextlib import suppress


class SchoolProxy:
    """Passes plain HTTP on, and lets each request for a WebSocket hang, or else hangs up on it."""

    def __init__(self, port, hangs=True):
        self.port, self.hangs, self.upgrades, self.writers = port, hangs, 0, []

    async def __aenter__(self):
        self.server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        for writer in self.writers:
            writer.transport.abort()

    async def _link(self, from_browser, to_browser):
        self.writers.append(to_browser)
        with suppress(OSError, EOFError):
            head = await from_browser.readuntil(b"\r\n\r\n")
            if b"upgrade: websocket" not in head.lower():
                from_gateway, to_gateway = await asyncio.open_connection("127.0.0.1", self.port)
                self.writers.append(to_gateway)
                to_gateway.write(head)
                await asyncio.gather(self._pump(from_browser, to_gateway), self._pump(from_gateway, to_browser))
            else:
                self.upgrades += 1
                if self.hangs:
                    await from_browser.read()
        to_browser.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()
