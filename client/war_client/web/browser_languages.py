"""Which language each request is answered in.

A page, its socket and its visitor keep one language for life. To change it, the page sets a cookie and reloads, and
comes back to where it was as it would after a restart.
"""

import asyncio
from contextlib import suppress
from gettext import NullTranslations

from aiohttp import web

from war_shell import languages

COOKIE = "war-language"
"""The players' page's cookie. The projector's and the host's add the first part of their path, as globe.js does."""


def cookie_name(request: web.Request) -> str:
    page = request.path.strip("/").partition("/")[0]
    return f"{COOKIE}-{page}" if page in ("screen", "host") else COOKIE


def code_for(request: web.Request) -> str:
    """A page's link names the language that the page came in. Otherwise the cookie decides, or else the browser."""
    is_link = request.path.endswith("/socket") or request.method == "POST"
    of_page = request.query.get("language", "") if is_link else ""
    chosen = request.cookies.get(cookie_name(request), "")
    return languages.first_known([of_page, chosen, *accepted(request.headers.get("Accept-Language", ""))])


def accepted(header: str) -> list[str]:
    """The tags of an `Accept-Language` header, best first."""
    weights: dict[str, float] = {}
    for entry in header.split(","):
        tag, _, weight = entry.replace(" ", "").partition(";q=")
        with suppress(ValueError):
            weights.setdefault(tag, float(weight or 1))
    return sorted((tag for tag in weights if weights[tag] > 0), key=weights.__getitem__, reverse=True)


class Catalogues:
    """Loads each language once, when it is first wanted. That is done on a thread, so no match waits for it."""

    def __init__(self) -> None:
        self._loading: dict[str, asyncio.Task[NullTranslations]] = {}

    async def get(self, code: str) -> NullTranslations:
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(asyncio.to_thread(languages.load, code))
        return await asyncio.shield(self._loading[code])  # others may be waiting for it too
