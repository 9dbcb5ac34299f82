"""Carries a tab's messages and updates over a WebSocket."""

import asyncio
import logging
from contextlib import suppress

from aiohttp import WSMsgType, web
from msgspec import json

from war_client.web.tab import Tab

log = logging.getLogger("war")

CLOSE_TIME = 0.5
"""Seconds that a page is given to answer the closing of its socket. A stopping gateway must wait longer."""
_ENDINGS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)


def new_socket(frame_size: int) -> web.WebSocketResponse:
    """Make a socket that answers no Ping frame by itself, so that those count against the tab's allowance too."""
    return web.WebSocketResponse(timeout=CLOSE_TIME, max_msg_size=frame_size, compress=False, autoping=False)


async def carry(tab: Tab, socket: web.WebSocketResponse) -> None:
    """Carry messages both ways, until the tab or the socket closes.

    Each way has its own task. The request's task is many calls deep in aiohttp, and all of those resume when it wakes.
    """
    reading = asyncio.create_task(_read_messages(tab, socket))
    try:
        await asyncio.create_task(_write_updates(tab, socket))
    finally:
        tab.close()
        reading.cancel()
        await asyncio.wait([reading])


async def _write_updates(tab: Tab, socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while update := await tab.next_update():
            await socket.send_frame(json.encode(update), WSMsgType.TEXT)


async def _read_messages(tab: Tab, socket: web.WebSocketResponse) -> None:
    try:
        with suppress(ConnectionError):
            while tab.is_open and (message := await socket.receive()).type not in _ENDINGS:
                if message.type is WSMsgType.TEXT:
                    tab.receive(message.data)
                elif message.type is WSMsgType.BINARY:
                    tab.refuse_nonsense()
                elif tab.spend(1) and message.type is WSMsgType.PING:  # Firefox sends one when its network changes
                    await socket.pong(message.data)
    except Exception:
        log.exception("A browser's session met a bug. Please report this.")
    finally:
        tab.close()
