"""Tells a host who has only a terminal that a device is asking to be let in, or that someone has met a limit."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress

from war_client.session.host_line import HostLine
from war_client.session.session import Session
from war_protocol import club
from war_protocol import host_commands as h
from war_protocol import messages as m
from war_protocol.host_words import words_to_agree
from war_shell import Failure


async def announce_news(session: Session, line: HostLine, has_console: bool, say: Callable[[str], None]) -> None:
    """Say each piece of news once, until cancelled. The caller keeps `session` connected."""
    has_news = asyncio.Event()

    def hear(event: object) -> None:
        if isinstance(event, m.Limits) or (isinstance(event, club.Standings) and event.requests):
            has_news.set()

    session.listener = hear
    session.club.follow()
    told = h.People([], locked=False)
    while await has_news.wait():
        has_news.clear()
        with suppress(Failure):  # the server has gone, and the device will ask again when it is back
            if isinstance(answer := await line.send(h.Who()), h.People):
                for request in _new_requests(answer, told):
                    how = f"type: {_words(request, answer)}" if has_console else f"open {line.page_file}"
                    wish = "come in as" if request.new else "be"
                    say(f"A device at {request.address} asks to {wish} {request.name}. To agree, {how}")
                times_told = {met.limit: met.times for met in told.limits}
                for met in answer.limits:
                    if met.times != times_told.get(met.limit):
                        say(met.text)
                told = answer


def _new_requests(everyone: h.People, told: h.People) -> Iterator[h.SignInRequest]:
    known = {(old.id, old.name) for old in told.requests}
    return (request for request in everyone.requests if (request.id, request.name) not in known)


def _words(request: h.SignInRequest, everyone: h.People) -> str:
    has_a_rival = any(other.name == request.name and other is not request for other in everyone.requests)
    return words_to_agree(request.name, request.id, has_a_rival)
