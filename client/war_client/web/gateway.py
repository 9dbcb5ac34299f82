"""The web server: the page, its QR code, and a socket from each tab to its browser's presenter."""

import asyncio
import logging
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import urlencode

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from msgspec import json, structs

from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.projector import project
from war_client.presenter.settings import PROJECTOR, TOUCH
from war_client.qr import qr_svg
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.session.web_address import WebAddress
from war_client.web import browser_languages, guards, limits
from war_client.web.assets import index_page, load_assets
from war_client.web.browsers import Browser, BrowserStore
from war_client.web.connection_limit import TOO_MANY, ConnectionLimit, address_of
from war_client.web.host_downloads import HostDownloads
from war_client.web.host_page import REFUSAL, HostPage, HostServices, turn_away
from war_client.web.limit_reports import LimitReports
from war_client.web.services import BrowserServices, Shared
from war_client.web.tab import Tab, Update
from war_client.web.visitors import Visitors
from war_protocol.limits import Limit
from war_protocol.messages import Join
from war_protocol.text import Address
from war_words import cached_per_language, language_code, speaking, tr

log = logging.getLogger("war")

DEFAULT_WEB_PORT = 7728
COOKIE, COOKIE_AGE = "war", 400 * 24 * 3600
SCREEN = "screen"
"""What stands for a browser's id in the visitor that all projectors of one language share."""
CLOSE_TIME = 0.5
"""Seconds that a page is given to answer the closing of its socket. A stopping gateway must wait longer."""
QR_CODES = 256
"""How many drawn QR codes are kept."""
_ENDINGS = (WSMsgType.CLOSE, WSMsgType.CLOSING, WSMsgType.CLOSED, WSMsgType.ERROR)


class Gateway:
    """The web server that lets browsers play on one War server."""

    def __init__(
        self,
        destination: Destination,
        folder: Path,
        game: Join,
        bound: Address,
        name: str,
        line: HostLine | None = None,
    ) -> None:
        """Set up a gateway to `destination`, which must have been reached once, so that its key is known.

        `game` is the table that the first player opens. `bound` is where we listen, and `name` is the host name that we
        were told to listen on, if any. There is a host's page only if `line` is given.
        """
        self.host_page = HostPage(line) if line else None
        self.limit_reports = LimitReports(line)
        self.bound = bound
        self.name = name.lower()
        self.scheme = "http"
        self.shared = Shared(destination, BrowserStore(folder / "browsers"), Saver())
        self.visitors = Visitors(self.shared, game, self.link_to)
        self.assets = load_assets()
        self._index_page = cached_per_language(index_page)
        self._catalogues = browser_languages.Catalogues()
        self._qr_svg = lru_cache(QR_CODES)(qr_svg)  # cached, since drawing it blocks the loop for milliseconds

    def urls(self) -> list[str]:
        """Return the URLs at which a phone can reach us just now, best first."""
        return self._address.urls()

    def link_to(self, table_code: str) -> str:
        """Return the link that leads to the private table with this code, or with none, to the other people."""
        url = self.urls()[0]
        return f"{url}?{urlencode({'table': table_code})}" if table_code else url

    @property
    def _address(self) -> WebAddress:
        return WebAddress(self.scheme, self.bound, self.name)

    @asynccontextmanager
    async def serving(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        """Serve browsers on this socket for the length of the block."""
        self.scheme = "https" if tls else "http"
        app = web.Application(middlewares=[self._speak, self._guard], client_max_size=limits.MESSAGE_SIZE)
        app.on_response_prepare.append(guards.add_policy)
        app.add_routes([
            web.get("/", self._page), web.get("/index.html", self._page), web.get("/screen", self._page),
            web.get("/socket", self._player_socket), web.get("/screen/socket", self._screen_socket),
            web.get("/host", turn_away), web.get("/host/{visit}", self._host_page),
            web.get("/host/{visit}/socket", self._host_socket),
            web.get("/qr.svg", self._qr_code), web.get("/{name}", self._asset),
        ])  # fmt: skip
        if page := self.host_page:
            app.add_routes([web.post("/host", page.let_in), *HostDownloads(page, lambda: self.urls()[0]).routes()])
        guards.silence_bad_requests()
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=3 * CLOSE_TIME)
        await runner.setup()
        assert runner.server
        self.connection_limit = ConnectionLimit(runner.server, self.limit_reports.note)
        handshake = limits.REQUEST_TIME if tls else None
        server = await asyncio.get_running_loop().create_server(
            self.connection_limit, sock=listener, backlog=1024, ssl=tls, ssl_handshake_timeout=handshake
        )
        reporting = asyncio.create_task(self.limit_reports.run())
        try:
            with ExitStack() as files:
                if page:
                    files.enter_context(page.offered_at(self._address.urls_at([])[0]))
                    files.enter_context(self._address.left_in(page.line.page_file.parent))
                yield
        finally:
            reporting.cancel()
            server.close()
            await self.visitors.close()
            await runner.cleanup()

    # Requests

    @web.middleware
    async def _speak(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Answer in the browser's language. A visitor that is started meanwhile keeps it."""
        with speaking(await self._catalogues.get(browser_languages.code_for(request))):
            return await handler(request)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        guards.check_host(request, self.name)
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        response = self._index(request)
        _give_cookie(request, response, _cookie_of(request))
        return response

    async def _host_page(self, request: web.Request) -> web.Response:
        """Serve the host's page to anyone, since it is empty until its socket is let in.

        The host's cookie could not be checked here: a browser leaves it out of a first visit that comes from a file.
        """
        return self._index(request)

    def _index(self, request: web.Request) -> web.Response:
        """Serve index.html, and make any choice of language last. The page's own cookie ends with the session."""
        response = self._index_page().response(request)
        if (name := browser_languages.cookie_name(request)) in request.cookies:
            response.set_cookie(name, language_code(), max_age=COOKIE_AGE, samesite="Lax")
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        if asset := self.assets.get(request.match_info["name"]):
            return asset.response(request)
        raise web.HTTPNotFound(text=tr("There is no such page. War is at /.") + "\n")

    async def _qr_code(self, request: web.Request) -> web.Response:
        """Draw the link to a private table only for a browser that is at it, so a script cannot have any code drawn."""
        code = request.query.get("table", "")
        if code and code != self.visitors.table_code_of(_cookie_of(request), address_of(request.transport)):
            code = ""
        drawn = self._qr_svg(self.link_to(code))
        return web.Response(body=drawn, content_type="image/svg+xml", headers={"Cache-Control": "no-store"})

    # Sockets

    async def _open_socket(
        self, request: web.Request, cookie: str | None, frame_size: int = limits.FRAME_SIZE
    ) -> web.WebSocketResponse:
        guards.check_origin(request)
        opened = web.WebSocketResponse(timeout=CLOSE_TIME, max_msg_size=frame_size, compress=False, autoping=False)
        if cookie:
            _give_cookie(request, opened, cookie)
        await opened.prepare(request)
        self.connection_limit.cancel_deadline(request.transport)
        return opened

    def _public_tab(self, request: web.Request, may_act: bool) -> Tab:
        """Make the tab for a player's or a projector's socket. It is closed at once if connections are running out."""
        tab = Tab(address_of(request.transport), self.limit_reports.note, may_act)
        if self.connection_limit.is_passed(tab.address, limits.SPARE_CONNECTIONS):
            tab.meet_limit(Limit.browser_connections, TOO_MANY())
        return tab

    async def _player_socket(self, request: web.Request) -> web.WebSocketResponse:
        cookie = _cookie_of(request)
        opened = await self._open_socket(request, cookie)
        tab = self._public_tab(request, may_act=True)
        self.visitors.add_player_tab(tab, cookie, "afresh" in request.query, request.query.get("table", ""))
        return await _carry(tab, opened)

    async def _screen_socket(self, request: web.Request) -> web.WebSocketResponse:
        opened = await self._open_socket(request, None)
        tab = self._public_tab(request, may_act=False)
        flow = partial(project, server=self.visitors.server, invitation=self.urls)
        services = BrowserServices(self.shared, f"{SCREEN}-{language_code()}", Browser())
        self.visitors.add_shared_tab(tab, services, PROJECTOR, flow)
        return await _carry(tab, opened)

    async def _host_socket(self, request: web.Request) -> web.WebSocketResponse:
        page = self.host_page if self.host_page and self.host_page.admits(request) else None
        opened = await self._open_socket(request, None, limits.HOST_MESSAGE_SIZE if page else limits.FRAME_SIZE)
        tab = Tab(address_of(request.transport), self.limit_reports.note)
        if page:
            tab.message_size = limits.HOST_MESSAGE_SIZE
            settings = structs.replace(TOUCH, host_files=page.path)
            flow = partial(host_page, server=self.visitors.server, urls=self.urls, download=page.download)
            self.visitors.add_shared_tab(tab, HostServices(self.shared, page.line), settings, flow)
        else:
            tab.dismiss(Update(refusal=REFUSAL()))
        return await _carry(tab, opened)


async def _carry(tab: Tab, opened: web.WebSocketResponse) -> web.WebSocketResponse:
    """Carry a tab's messages and updates over a WebSocket, until either closes."""
    reading = asyncio.create_task(_read_messages(tab, opened))
    try:
        with suppress(ConnectionError, TimeoutError):
            while update := await tab.next_update():
                async with asyncio.timeout(limits.SILENT_AFTER):
                    await opened.send_str(json.encode(update).decode())
    finally:
        tab.close()
        reading.cancel()
        await asyncio.wait([reading])
    return opened


async def _read_messages(tab: Tab, opened: web.WebSocketResponse) -> None:
    try:
        with suppress(ConnectionError):
            while tab.is_open and (message := await opened.receive()).type not in _ENDINGS:
                if message.type is WSMsgType.TEXT:
                    tab.receive(message.data)
                else:
                    tab.refuse_nonsense()
    except Exception:
        log.exception("A browser's session met a bug. Please report this.")
    finally:
        tab.close()


def _cookie_of(request: web.Request) -> str:
    """Return the browser's cookie, or a new one if it has none of the right form."""
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie) else secrets.token_urlsafe(32)


def _give_cookie(request: web.Request, response: web.StreamResponse, cookie: str) -> None:
    """Set the browser's cookie. Setting the same one again puts off its expiry."""
    response.set_cookie(COOKIE, cookie, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=request.secure)
