"""The files that only the host's browser may fetch: the workbook and the sign-in cards."""

import asyncio
from collections.abc import Callable

from aiohttp import web

from war_client.web.host_page import HostPage, turn_away
from war_host import errands
from war_protocol.host_words import CARDS, SHEET
from war_shell import Failure

_WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_CARDS_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; frame-ancestors 'none'"


class HostDownloads:
    """The routes for those files. Each one checks that the host is asking."""

    def __init__(self, page: HostPage, address: Callable[[], str]) -> None:
        """`address` gives the link that players open."""
        self._page = page
        self._address = address
        self._building = asyncio.Lock()  # so that an impatient host's clicks do not take every core

    def routes(self) -> list[web.RouteDef]:
        return [web.get(self._page.download, self._workbook), web.get(f"{self._page.path}/{CARDS}", self._cards)]

    async def _workbook(self, request: web.Request) -> web.Response:
        if not self._page.admits(request):
            return await turn_away(request)
        async with self._building:
            content = await self._make(errands.workbook())
        headers = {"Content-Disposition": f'attachment; filename="{SHEET}"', "Cache-Control": "no-store"}
        return web.Response(body=content, content_type=_WORKBOOK_TYPE, headers=headers)

    async def _cards(self, request: web.Request) -> web.Response:
        if not self._page.admits(request):
            return await turn_away(request)
        content = await self._make(errands.cards(self._address()))
        headers = {"Content-Security-Policy": _CARDS_POLICY, "Cache-Control": "no-store"}
        return web.Response(body=content, content_type="text/html", charset="utf-8", headers=headers)

    async def _make(self, steps: errands.Steps[tuple[bytes, int]]) -> bytes:
        try:
            content, _ = await self._page.line.follow(steps)
        except Failure as error:
            raise web.HTTPServiceUnavailable(text=f"{error}\n") from None
        return content
