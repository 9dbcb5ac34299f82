"""The web server: the page, its QR code, and a socket from each tab to its browser's presenter."""

import asyncio
import re
import secrets
import socket
import ssl
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import lru_cache, partial
from pathlib import Path

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from msgspec import DecodeError, json

from war_client.presenter.context import Context, Flow
from war_client.presenter.flows.host_menu import host_page
from war_client.presenter.flows.projector import project
from war_client.presenter.flows.walk_in import walk_in
from war_client.presenter.intents import Intent, Quit
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import OwnServer
from war_client.presenter.settings import PROJECTOR, TOUCH, Settings
from war_client.qr import qr_svg
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.session.host_line import HostLine
from war_client.web import guards, limits
from war_client.web.assets import load_assets
from war_client.web.browsers import Browser, BrowserStore, browser_id
from war_client.web.connection_limit import ConnectionLimit, address_of
from war_client.web.host_page import HOST, REFUSAL, HostPage, HostServices, turn_away
from war_client.web.services import BrowserServices, Shared
from war_client.web.visitor import Tab, Update, Visitor, refuse
from war_protocol.encryption import fingerprint
from war_protocol.messages import Join
from war_protocol.text import Address
from war_shell.allowance import Allowance
from war_shell.listening import from_this_computer, reachable_at
from war_words import tr

DEFAULT_WEB_PORT = 7728
COOKIE, COOKIE_AGE = "war", 400 * 24 * 3600
SCREEN = "screen"
"""The key in `Gateway.visitors` of the one visitor that all projectors share."""
_INTENTS = json.Decoder[Intent](Intent)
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
        self.game, self.bound, self.name = game, bound, name.lower()
        self.scheme = "http"
        self.visitors: dict[str, Visitor] = {}
        self.shared = Shared(destination, BrowserStore(folder / "browsers"), Saver(), self.visitors)
        self.assets = load_assets()
        self._qr_svg = lru_cache(1)(qr_svg)  # cached, since drawing it blocks the loop for milliseconds

    def urls(self) -> list[str]:
        """Return the URLs at which a phone can reach us just now, best first."""
        return self._urls_at(reachable_at(self.bound.host))

    def _urls_at(self, hosts: list[str]) -> list[str]:
        """Return our URL at each of these hosts. With none, return the one that works on this computer."""
        hosts = hosts or [from_this_computer(self.bound.host)]
        if self.scheme == "https" and self.name:  # the certificate is for that name
            hosts = [self.name]
        return [f"{self.scheme}://{Address(host, self.bound.port)}/" for host in hosts]

    @asynccontextmanager
    async def serving(self, listener: socket.socket, tls: ssl.SSLContext | None = None) -> AsyncIterator[None]:
        """Serve browsers on this socket for the length of the block."""
        self.scheme = "https" if tls else "http"
        app = web.Application(middlewares=[self._guard], client_max_size=limits.MESSAGE_SIZE)
        app.on_response_prepare.append(guards.add_policy)
        app.add_routes([
            web.get("/", self._page), web.get("/screen", self._page), web.get("/new", self._new_player),
            web.get("/socket", self._player_socket), web.get("/screen/socket", self._screen_socket),
            web.get("/host", turn_away), web.get("/host/{visit}", self._host_page),
            web.get("/host/{visit}/socket", self._host_socket),
            web.get("/qr.svg", self._qr_code), web.get("/{name}", self._asset),
        ])  # fmt: skip
        if page := self.host_page:
            app.add_routes([web.post("/host", page.let_in), web.get(page.download, page.export)])
        guards.silence_bad_requests()
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        assert runner.server
        self.connection_limit = ConnectionLimit(runner.server)
        handshake = limits.REQUEST_TIME if tls else None
        server = await asyncio.get_running_loop().create_server(
            self.connection_limit, sock=listener, backlog=1024, ssl=tls, ssl_handshake_timeout=handshake
        )
        try:
            with page.offered_at(self._urls_at([])[0]) if page else nullcontext():
                yield
        finally:
            server.close()
            await self._end_visits()
            await runner.cleanup()

    async def _end_visits(self) -> None:
        """Stop every visitor. Each is disconnected first, so that the server keeps its seat."""
        visitors = list(self.visitors.values())
        for visitor in visitors:
            await visitor.services.sessions.close()
            visitor.task.cancel()
        await asyncio.gather(*(visitor.task for visitor in visitors), return_exceptions=True)
        await self.shared.saver.idle()

    # Requests

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        guards.check_host(request, self.name)
        return await handler(request)

    async def _page(self, request: web.Request) -> web.Response:
        response = self.assets["index.html"].response(request)
        _give_cookie(request, response, _cookie_of(request))
        return response

    async def _host_page(self, request: web.Request) -> web.Response:
        """Serve the host's page to anyone, since it is empty until its socket is let in.

        The host's cookie could not be checked here: a browser leaves it out of a first visit that comes from a file.
        """
        return self.assets["index.html"].response(request)

    async def _new_player(self, request: web.Request) -> web.Response:
        """Give a browser a new cookie, which makes it a new player.

        Only a link on our own page may do this, or any site could make a browser forget its seat.
        """
        response = web.Response(status=303, headers={"Location": "/", "Cache-Control": "no-store"})
        if request.headers.get("Referer", "").startswith(f"{request.scheme}://{request.host}/"):
            _give_cookie(request, response, _new_cookie())
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        if asset := self.assets.get(request.match_info["name"]):
            return asset.response(request)
        raise web.HTTPNotFound(text=tr("There is no such page. War is at /.") + "\n")

    async def _qr_code(self, request: web.Request) -> web.Response:
        return web.Response(body=self._qr_svg(self.urls()[0]), content_type="image/svg+xml")

    # Sockets

    async def _open_socket(self, request: web.Request, cookie: str | None) -> web.WebSocketResponse:
        guards.check_origin(request)
        opened = web.WebSocketResponse(timeout=1, max_msg_size=limits.FRAME_SIZE, compress=False, autoping=False)
        if cookie:
            _give_cookie(request, opened, cookie)
        await opened.prepare(request)
        self.connection_limit.cancel_deadline(request.transport)
        return opened

    async def _player_socket(self, request: web.Request) -> web.WebSocketResponse:
        """Connect a player's tab to its browser's visitor, unless the browser must be refused."""
        cookie, address = _cookie_of(request), address_of(request.transport)
        opened, browser = await self._open_socket(request, cookie), browser_id(cookie)
        visitor = self.visitors.get(browser)
        kept = visitor.services.kept if visitor else self.shared.store.read(browser)
        flow = partial(walk_in, server=self._server(), name=kept.name, game=self.game)
        if address != kept.address and kept.ticket and kept.ticket.commit:
            # Start its session anyway. If the match is over, that clears the ticket, and the next try is let in.
            if not visitor and self._has_room(kept.address):
                self._admit(browser, kept, TOUCH, flow).fall_asleep()
            reason = tr(
                "This seat is in a match, and answers only to the device and network that it was dealt in from."
            )
            await refuse(opened, _offering_a_fresh_start(reason))
        elif address != kept.address and visitor and visitor.tabs and visitor.services.sessions.in_a_tournament:
            reason = tr("This player is in a tournament, on a page that is still open elsewhere.")
            await refuse(opened, _offering_a_fresh_start(reason))
        elif not visitor and not self._has_room(address):
            await refuse(opened, Update(refusal=tr("There are too many players here. Try again soon."), retry=True))
        else:
            if visitor and address != kept.address:
                visitor.dismiss_tabs(Update(refusal=tr("You have carried on from another address.")))
            kept.address = address
            await _serve_tab(Tab(opened, address), visitor or self._admit(browser, kept, TOUCH, flow), may_act=True)
        return opened

    async def _screen_socket(self, request: web.Request) -> web.WebSocketResponse:
        opened = await self._open_socket(request, None)
        flow = partial(project, server=self._server(), invitation=self.urls)
        visitor = self.visitors.get(SCREEN) or self._admit(SCREEN, Browser(), PROJECTOR, flow)
        await _serve_tab(Tab(opened, address_of(request.transport)), visitor, may_act=False)
        return opened

    async def _host_socket(self, request: web.Request) -> web.WebSocketResponse:
        opened, page = await self._open_socket(request, None), self.host_page
        if page and page.admits(request):
            flow = partial(host_page, server=self._server(), urls=self.urls, download=page.download)
            visitor = self.visitors.get(HOST) or self._start(HostServices(self.shared, page.line), TOUCH, flow)
            await _serve_tab(Tab(opened, address_of(request.transport)), visitor, may_act=True)
        else:
            await refuse(opened, Update(refusal=REFUSAL()))
        return opened

    def _server(self) -> OwnServer:
        """Describe the War server to a presenter."""
        destination = self.shared.destination
        return OwnServer(destination.address, [], fingerprint(destination.key))

    def _has_room(self, address: str) -> bool:
        """Whether the limits allow another visitor from this address."""
        neighbours = [each for each in self.visitors.values() if each.services.kept.address == address]
        return len(self.visitors) < limits.VISITORS and len(neighbours) < limits.VISITORS_PER_ADDRESS

    def _admit(self, browser: str, kept: Browser, settings: Settings, flow: Callable[[Context], Flow[None]]) -> Visitor:
        return self._start(BrowserServices(self.shared, browser, kept), settings, flow)

    def _start(self, services: BrowserServices, settings: Settings, flow: Callable[[Context], Flow[None]]) -> Visitor:
        """Start a visitor. Its views are numbered from a random start, so a tap from before a restart matches none."""
        presenter = Presenter(settings, flow, first_view=secrets.randbelow(2**48))
        visitor = self.visitors[services.browser] = Visitor(presenter, services)
        visitor.task.add_done_callback(lambda _: self.visitors.pop(services.browser))
        return visitor


async def _serve_tab(tab: Tab, visitor: Visitor, may_act: bool) -> None:
    """Send a tab its visitor's views and read its intents, until its socket closes."""
    visitor.add(tab)
    sending = asyncio.create_task(tab.send_views(visitor.latest))
    try:
        with suppress(ConnectionError, TimeoutError):
            if farewell := await _read_intents(tab, visitor, may_act):
                await refuse(tab.socket, farewell)
    finally:
        visitor.remove(tab)
        sending.cancel()
        await asyncio.gather(sending, return_exceptions=True)


async def _read_intents(tab: Tab, visitor: Visitor, may_act: bool) -> Update | None:
    """Pass a tab's intents to its visitor until the socket closes. If the tab is to be refused, return why."""
    allowance = visitor.allowance if may_act else Allowance(limits.MESSAGE_RATE, time.monotonic())
    if not all(allowance.spend(time.monotonic()) for _ in range(limits.OPENING_COST)):
        return _too_fast()
    while (message := await tab.socket.receive(limits.SILENT_AFTER)).type not in _ENDINGS:
        if not allowance.spend(time.monotonic()):
            return _too_fast()
        if message.type is not WSMsgType.TEXT:
            return _nonsense()
        if len(message.data) > limits.MESSAGE_SIZE:
            return Update(refusal=tr("That was too long to send."), retry=True)
        if message.data == "ping":
            async with asyncio.timeout(limits.SILENT_AFTER):
                await tab.socket.send_str("{}")
            continue
        try:
            intent = _INTENTS.decode(message.data)
        except (DecodeError, RecursionError):
            return _nonsense()
        if may_act and not tab.farewell and not isinstance(intent, Quit):
            visitor.act(intent)
    return None


def _offering_a_fresh_start(reason: str) -> Update:
    return Update(refusal=reason, retry=True, afresh=tr("Join as someone new"))


def _too_fast() -> Update:
    return Update(refusal=tr("That was too fast. Wait a moment."), retry=True)


def _nonsense() -> Update:
    return Update(refusal=tr("The page sent something that makes no sense. Reload it."))


def _new_cookie() -> str:
    return secrets.token_urlsafe(32)


def _cookie_of(request: web.Request) -> str:
    """Return the browser's cookie, or a new one if it has none of the right form."""
    cookie = request.cookies.get(COOKIE, "")
    return cookie if re.fullmatch(r"[A-Za-z0-9_-]{43}", cookie) else _new_cookie()


def _give_cookie(request: web.Request, response: web.StreamResponse, cookie: str) -> None:
    """Set the browser's cookie. Setting the same one again puts off its expiry."""
    response.set_cookie(COOKIE, cookie, max_age=COOKIE_AGE, httponly=True, samesite="Lax", secure=request.secure)
