"""Tells a host who has only a terminal that a device is asking to be let in."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from war_client.session.host_line import HostLine
from war_client.session.session import Session
from war_protocol import club
from war_protocol import host_commands as h
from war_shell import Failure


async def announce_requests(session: Session, line: HostLine, has_console: bool, say: Callable[[str], None]) -> None:
    """Say each new request once, with the way to agree to it, until cancelled. The caller keeps `session` connected."""
    someone_asks = asyncio.Event()

    def hear(event: object) -> None:
        if isinstance(event, club.Standings) and event.requests:
            someone_asks.set()

    session.listener = hear
    session.club.follow()
    told: list[h.SignInRequest] = []
    while await someone_asks.wait():
        someone_asks.clear()
        with suppress(Failure):  # the server has gone, and the device will ask again when it is back
            if isinstance(answer := await line.send(h.Who()), h.People):
                for request in answer.requests:
                    if not any((old.id, old.name) == (request.id, request.name) for old in told):
                        how = f"type: {_words(request, answer)}" if has_console else f"open {line.page_file}"
                        say(f"A device at {request.address} asks to be {request.name}. To agree, {how}")
                told = answer.requests


def _words(request: h.SignInRequest, everyone: h.People) -> str:
    has_a_rival = any(other.name == request.name and other is not request for other in everyone.requests)
    return f"give@{request.id} {request.name}" if has_a_rival else f"give {request.name}"
