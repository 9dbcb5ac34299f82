"""The host's page: who is let in, and what its presenter may do.

The gateway makes a random key, and writes it into an HTML file that only the host can read. Opening that file posts the
key, and the browser gets it back as a cookie. The key lasts until the gateway stops. Some browsers cannot read that
file, so the commands that open the page use a link instead, with a pass that is made from the key.

A browser sends a computer's cookies to all its ports, so this cookie is limited to a random path. That path shows in
the address bar, but lets nobody in without the cookie.
"""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hmac import compare_digest
from html import escape
from ipaddress import ip_address

from aiohttp import web

from war_client.presenter import requests as r
from war_client.runner.runner import Runner
from war_client.session.host_line import HostLine
from war_client.session.host_pass import is_genuine
from war_client.web.browsers import Browser
from war_client.web.services import BrowserServices, Shared
from war_protocol.host_words import SHEET
from war_shell import Failure
from war_shell.disk import write_whole
from war_words import Phrase, language_code, tr

HOST = "host"
"""What stands for a browser's id in the visitor that all the host's tabs of one language share."""
COOKIE = "war-host"
REFUSAL = Phrase(
    "This page is for the host, and an old tab or link no longer works. To open a new one on the host's computer, "
    "double-click War again, run war-web --open, or use the host's menu."
)
_FILE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<title>{title}</title>
<form method="post" action="{action}">
  <input type="hidden" name="key" value="{key}">
  <button>{button}</button>
</form>
<script>document.forms[0].submit()</script>
</html>
"""


class HostPage:
    """The key to the host's page, and the requests that need it."""

    def __init__(self, line: HostLine) -> None:
        self.line = line
        self.key = secrets.token_urlsafe(32)
        self._used_passes: set[str] = set()
        self.path = f"/host/{secrets.token_urlsafe(12)}"
        self.download = f"{self.path}/{SHEET}"

    @contextmanager
    def offered_at(self, url: str) -> Iterator[None]:
        """Write the file that opens the host's page at this URL, and delete it at the end of the block."""
        file = self.line.page_file
        content = _FILE.format(
            language=escape(language_code()),
            title=escape(tr("War: the host's page"), quote=False),
            button=escape(tr("Open the host's page"), quote=False),
            action=escape(f"{url}host"),
            key=self.key,
        )
        try:
            write_whole(file, content.encode())
        except OSError as error:
            raise Failure(tr("Cannot write {path}: {cause}.", path=file, cause=error.strerror)) from None
        try:
            yield
        finally:
            with suppress(OSError):
                file.unlink()

    def admits(self, request: web.Request) -> bool:
        """Whether this request comes from the host's browser."""
        return self._is_host(request, request.cookies.get(COOKIE, ""))

    def _is_host(self, request: web.Request, key: str) -> bool:
        return _is_from_this_computer(request) and key.isascii() and compare_digest(key, self.key)

    async def take_key(self, request: web.Request) -> web.Response:
        """Swap a posted key for the cookie.

        The origin is not checked: a file has none, and other sites lack the key.
        """
        key = (await request.read()).decode("ascii", "replace").removeprefix("key=")
        return self._let_in(request) if self._is_host(request, key) else await turn_away(request)

    async def take_pass(self, request: web.Request) -> web.Response:
        """Swap the pass in a link for the cookie, unless it has been used."""
        host_pass = request.query.get("pass", "")
        if not (_is_from_this_computer(request) and is_genuine(host_pass, self.key)) or host_pass in self._used_passes:
            return await turn_away(request)
        self._used_passes.add(host_pass)
        return self._let_in(request)

    def _let_in(self, request: web.Request) -> web.Response:
        response = web.Response(status=303, headers={"Location": self.path, "Cache-Control": "no-store"})
        response.set_cookie(COOKIE, self.key, path=self.path, httponly=True, samesite="Strict", secure=request.secure)
        return response


async def turn_away(request: web.Request) -> web.Response:
    return web.Response(status=403, text=f"{REFUSAL()}\n")


def _is_from_this_computer(request: web.Request) -> bool:
    """Whether a request comes from this computer. Requiring that as well keeps the key off the network."""
    if not (transport := request.transport):
        return False
    theirs, ours = (transport.get_extra_info(end)[0].removeprefix("::ffff:") for end in ("peername", "sockname"))
    return bool(theirs == ours or ip_address(theirs).is_loopback)


class HostServices(BrowserServices):
    """A browser's services, which can also send the host's commands to the server."""

    def __init__(self, shared: Shared, line: HostLine, stop_hosting: Callable[[], None] | None) -> None:
        super().__init__(shared, f"{HOST}-{language_code()}", Browser())
        self.line = line
        self.stop_hosting = stop_hosting

    def stopped_words(self) -> str:
        return tr("War has stopped. You can close this page.")

    async def carry_out(self, request: r.Request, runner: Runner) -> object:
        if isinstance(request, r.Order):
            return await self.line.ask(request.command)
        if isinstance(request, r.StopHosting) and self.stop_hosting:
            self.stop_hosting()
            return None
        return await super().carry_out(request, runner)
