"""The web server: the page, its QR code, and a socket from each tab to its browser's presenter."""

import asyncio
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import lru_cache, partial
from pathlib import Path
from urllib.parse import urlencode

from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import structs

from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.projector import project
from war_client.presenter.settings import PROJECTOR, TOUCH
from war_client.qr import qr_svg
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.session.web_address import WebAddress
from war_client.web import browser_languages, guards, limits, websocket
from war_client.web.assets import index_page, load_assets
from war_client.web.browsers import Browser, BrowserStore
from war_client.web.connection_limit import TOO_MANY, ConnectionLimit, address_of
from war_client.web.host_downloads import HostDownloads
from war_client.web.host_page import REFUSAL, HostPage, HostServices, turn_away
from war_client.web.limit_reports import LimitReports
from war_client.web.polling import Polling
from war_client.web.services import BrowserServices, Shared
from war_client.web.tab import Tab, Update
from war_client.web.visitors import Visitors
from war_protocol.limits import Limit
from war_protocol.messages import Join
from war_protocol.text import Address
from war_shell.accepting import Acceptor
from war_words import cached_per_language, language_code, speaking, tr

DEFAULT_WEB_PORT = 7728
COOKIE, COOKIE_AGE = "war", 400 * 24 * 3600
SCREEN = "screen"
"""What stands for a browser's id in the visitor that all projectors of one language share."""
QR_CODES = 256
"""How many drawn QR codes are kept."""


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
        stop: Callable[[], None] | None = None,
    ) -> None:
        """Set up a gateway to `destination`, which must have been reached once, so that its key is known.

        `game` is the table that the first player opens. `bound` is where we listen, and `name` is the host name that we
        were told to listen on, if any. There is a host's page only if `line` is given. That page offers to stop War
        only if `stop` is given, which it then calls.
        """
        self.host_page = HostPage(line) if line else None
        self._stop = stop
        self.limit_reports = LimitReports(line)
        self.bound = bound
        self.name = name.lower()
        self.scheme = "http"
        self.shared = Shared(destination, BrowserStore(folder / "browsers"), Saver())
        self.visitors = Visitors(self.shared, game, self.link_to)
        self.assets = load_assets()
        self._index_page = cached_per_language(index_page)
        self._catalogues = browser_languages.Catalogues()
        self._polling = Polling(lambda transport: self.connection_limit.restart_deadline(transport))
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
        return WebAddress(self.scheme, self.bound, self.name, self.host_page.key if self.host_page else "")

    @asynccontextmanager
    async def serving(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        """Serve browsers on this socket for the length of the block."""
        self.scheme = "https" if tls else "http"
        guards.silence_bad_requests()
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            auto_decompress=False,  # no page compresses what it sends
            shutdown_timeout=3 * websocket.CLOSE_TIME,
            max_field_size=limits.HEADER_SIZE,
            max_headers=limits.HEADERS,
        )
        await runner.setup()
        assert runner.server
        self.connection_limit = ConnectionLimit(runner.server, self.limit_reports.note)
        self.acceptor = Acceptor(listener, partial(self._accept_from, tls=tls))
        await self.acceptor.start()
        reporting = asyncio.create_task(self.limit_reports.run())
        try:
            with ExitStack() as files:
                if page := self.host_page:
                    files.enter_context(page.offered_at(self._address.urls_at([])[0]))
                    files.enter_context(self._address.left_in(page.line.page_file.parent))
                yield
        finally:
            reporting.cancel()
            self.acceptor.close()
            await self.visitors.close()
            await runner.cleanup()

    async def _accept_from(self, listener: socket.socket, tls: ssl.SSLContext | None) -> asyncio.AbstractServer:
        handshake = limits.REQUEST_TIME if tls else None
        return await asyncio.get_running_loop().create_server(
            self.connection_limit, sock=listener, backlog=1024, ssl=tls, ssl_handshake_timeout=handshake
        )

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._speak, self._guard], client_max_size=limits.MESSAGE_SIZE)
        app.on_response_prepare.append(guards.add_policy)
        app.add_routes(web.get(path, self._page) for path in ("/", "/index.html", "/screen"))
        sockets = {
            "/socket": self._player_socket,
            "/screen/socket": self._screen_socket,
            "/host/{visit}/socket": self._host_socket,
        }
        for path, handler in sockets.items():
            app.add_routes([web.get(path, handler), web.post(path, handler)])
        app.add_routes(self._polling.routes())
        app.add_routes([web.get("/host/{visit}", self._host_page)])
        if page := self.host_page:
            app.add_routes([web.get("/host", page.take_pass), web.post("/host", page.take_key)])
            app.add_routes(HostDownloads(page, lambda: self.urls()[0]).routes())
        else:
            app.add_routes([web.get("/host", turn_away)])
        app.add_routes([web.get("/qr.svg", self._qr_code), web.get("/{name}", self._asset)])
        return app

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

    async def _player_socket(self, request: web.Request) -> web.StreamResponse:
        cookie = _cookie_of(request)

        def admit(tab: Tab) -> None:
            self._check_for_room(tab)
            self.visitors.add_player_tab(tab, cookie, "afresh" in request.query, request.query.get("table", ""))

        return await self._carry(request, admit, cookie)

    async def _screen_socket(self, request: web.Request) -> web.StreamResponse:
        def admit(tab: Tab) -> None:
            tab.may_act = False
            self._check_for_room(tab)
            flow = partial(project, server=self.visitors.server, invitation=self.urls)
            services = BrowserServices(self.shared, f"{SCREEN}-{language_code()}", Browser())
            self.visitors.add_shared_tab(tab, services, PROJECTOR, flow)

        return await self._carry(request, admit)

    async def _host_socket(self, request: web.Request) -> web.StreamResponse:
        page = self.host_page
        if not (page and page.admits(request)):
            return await self._carry(request, lambda tab: tab.dismiss(Update(refusal=REFUSAL())))

        def admit(tab: Tab) -> None:
            tab.message_size = limits.HOST_MESSAGE_SIZE
            settings = structs.replace(TOUCH, host_files=page.path)
            may_stop = self._stop is not None
            flow = partial(
                host_page, server=self.visitors.server, urls=self.urls, download=page.download, may_stop=may_stop
            )
            self.visitors.add_shared_tab(tab, HostServices(self.shared, page.line, self._stop), settings, flow)

        return await self._carry(request, admit, frame_size=limits.HOST_MESSAGE_SIZE)

    def _check_for_room(self, tab: Tab) -> None:
        """Close a player's or a projector's tab if connections are running out."""
        if self.connection_limit.is_passed(tab.address, limits.SPARE_CONNECTIONS):
            tab.meet_limit(Limit.browser_connections, TOO_MANY())

    async def _carry(
        self, request: web.Request, admit: Callable[[Tab], None], cookie: str = "", frame_size: int = limits.FRAME_SIZE
    ) -> web.StreamResponse:
        """Make a tab for `admit`, and carry its messages: by polling if the request is a POST, or else by WebSocket."""
        guards.check_origin(request)
        if request.method == "POST":
            response = await self._polling.begin(request, self._new_tab(request, admit), frame_size)
            _give_cookie(request, response, cookie)
            return response
        opened = websocket.new_socket(frame_size)
        _give_cookie(request, opened, cookie)
        await opened.prepare(request)
        self.connection_limit.cancel_deadline(request.transport)
        await websocket.carry(self._new_tab(request, admit), opened)
        return opened

    def _new_tab(self, request: web.Request, admit: Callable[[Tab], None]) -> Tab:
        tab = Tab(address_of(request.transport), self.limit_reports.note)
        admit(tab)
        return tab


def _cookie_of(request: web.Request) -> str:
    """Return the browser's cookie, or a new one if it has none of the right form."""
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie) else secrets.token_urlsafe(32)


def _give_cookie(request: web.Request, response: web.StreamResponse, cookie: str) -> None:
    """Set the browser's cookie, if one is given. Setting the same one again puts off its expiry."""
    if cookie:
        response.set_cookie(COOKIE, cookie, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=request.secure)
