"""Carries a tab's messages and updates over plain HTTP requests, for a page whose WebSocket will not open.

The page posts to its socket's address, and the answer has the first update and an id for the tab. From then on it
posts each message to `/polled/send`, and always has a request to `/polled/next` waiting for the next update.
"""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web
from msgspec import json

from war_client.web import guards, limits
from war_client.web.connection_limit import address_of
from war_client.web.tab import Tab, Update

TAB_HEADER = "War-Tab"


@dataclass
class _PolledTab:
    tab: Tab
    body_size: int
    """The longest body that is read, like the longest frame of a socket."""
    updates: int = 1
    """How many updates the page has been sent, or is waiting for."""
    expiry: asyncio.TimerHandle | None = None


class Polling:
    """The tabs that are carried in this way, by their secret ids."""

    def __init__(self, keep_alive: Callable[[asyncio.BaseTransport | None], None]) -> None:
        """`keep_alive` is told of each connection that a tab is still using."""
        self._keep_alive = keep_alive
        self._tabs: dict[str, _PolledTab] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/polled/send", self._send),
            web.post("/polled/next", self._next),
            web.post("/polled/close", self._close),
        ]

    async def begin(self, request: web.Request, tab: Tab, body_size: int) -> web.Response:
        """Answer with a new tab's first update. A tab that is refused gets no id, so it leaves nothing behind."""
        self._keep_alive(request.transport)
        response = _answer(await tab.next_update())
        if tab.is_open:
            id = secrets.token_urlsafe(32)
            self._tabs[id] = _PolledTab(tab, body_size)
            self._put_off_expiry(id)
            response.headers[TAB_HEADER] = id
        return response

    async def _send(self, request: web.Request) -> web.Response:
        polled = self._find(request)
        try:
            body = await request.clone(client_max_size=polled.body_size).read()
        except web.HTTPRequestEntityTooLarge:
            polled.tab.close()
            raise
        polled.tab.receive(body.decode(errors="replace"))
        return web.Response(status=204)

    async def _next(self, request: web.Request) -> web.Response:
        """Wait for an update. The page says how many it has had, so a lost answer or a second request ends the tab."""
        polled = self._find(request)
        if request.query.get("had") != str(polled.updates):
            polled.tab.close()
        polled.updates += 1
        return _answer(await polled.tab.next_update())

    async def _close(self, request: web.Request) -> web.Response:
        self._find(request).tab.close()
        return web.Response(status=204)

    def _find(self, request: web.Request) -> _PolledTab:
        """Return the tab that a request names. Its id works only from the tab's own address, as it can be overheard."""
        guards.check_origin(request)
        id = request.headers.get(TAB_HEADER, "")
        polled = self._tabs.get(id)
        if not polled or polled.tab.address != address_of(request.transport):
            raise web.HTTPGone
        if polled.tab.is_open:
            self._keep_alive(request.transport)
            self._put_off_expiry(id)
        return polled

    def _put_off_expiry(self, id: str) -> None:
        """Forget a tab only after a silence, and not as it closes, so that its page can still fetch the farewell."""
        polled = self._tabs[id]
        if polled.expiry:
            polled.expiry.cancel()
        polled.expiry = asyncio.get_running_loop().call_later(limits.SILENT_AFTER, self._tabs.pop, id)


def _answer(update: Update | None) -> web.Response:
    """With no update the tab has closed, and the page is told to try again, as it does when a socket closes."""
    body = json.encode(update or Update(retry=True))
    return web.Response(body=body, content_type="application/json", headers={"Cache-Control": "no-store"})
