"""Keeps other web sites from using the gateway through a player's browser."""

import logging
import re
from ipaddress import ip_address

from aiohttp import web
from aiohttp.http import HttpProcessingError

from war_words import tr

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]+))(?::\d{1,5})?", re.IGNORECASE)
_LOCAL_DOMAINS = (".local", ".localhost", ".home.arpa", ".internal")


def check_host(request: web.Request, own_name: str) -> None:
    """Refuse a request that names us by a public domain name, other than our own.

    The owner of such a name could point it at this computer, and their page would then count as ours. Over HTTPS any
    name is allowed, since the browser has checked it against the certificate.
    """
    if found := _HOST.fullmatch(request.headers.get("Host", "")):
        name = (found[1] or found[2]).lower()
        if (
            request.secure
            or name == own_name
            or "." not in name
            or name.endswith(_LOCAL_DOMAINS)
            or _is_ip_address(name)
        ):
            return
    raise web.HTTPForbidden(text=tr("Open this page by the address that the host's screen shows.") + "\n")


def _is_ip_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def check_origin(request: web.Request) -> None:
    """Refuse a WebSocket, or a request in place of one, that comes from another site's page."""
    if request.headers.get("Origin", "").lower() != f"{request.scheme}://{request.host}".lower():
        raise web.HTTPForbidden(text=tr("Only War's own page may open this socket.") + "\n")


async def add_policy(request: web.Request, response: web.StreamResponse) -> None:
    """Add the security headers, which let the page load only our own files and keep it out of frames."""
    host = request.headers.get("Host", "")
    # Safari before 15.4 does not count a WebSocket as 'self', so it is named too.
    socket = f" {'wss' if request.secure else 'ws'}://{host}" if _HOST.fullmatch(host) else ""
    response.headers.setdefault(
        "Content-Security-Policy",
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{socket}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Server"] = "War"


def silence_bad_requests() -> None:
    """Stop aiohttp from logging malformed requests, which would scroll the QR code off the host's screen."""
    logging.getLogger("aiohttp").setLevel(logging.ERROR)
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))
