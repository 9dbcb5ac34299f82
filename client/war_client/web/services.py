"""Carries out the requests of one browser's presenter. No path of the host's computer reaches the browser."""

import asyncio
import logging
from collections.abc import Callable, Container
from concurrent.futures import Future
from copy import copy
from functools import partial
from typing import NamedTuple

from msgspec import structs

from war_client.presenter import requests as r
from war_client.runner import replay_files
from war_client.runner.link import Links
from war_client.runner.runner import Runner, Services
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.web.browsers import Browser, BrowserStore
from war_shell import Failure
from war_words import tr

log = logging.getLogger("war")


class Shared(NamedTuple):
    """What all browsers have in common."""

    destination: Destination
    store: BrowserStore
    saver: Saver
    in_use: Container[str]


class BrowserServices(Services):
    def __init__(self, shared: Shared, browser: str, kept: Browser) -> None:
        self.shared, self.browser, self.kept = shared, browser, kept
        self.links = Links()
        self._written: object = None

    def save(self, request: r.SaveTicket | r.SaveReplay) -> Future[object]:
        if isinstance(request, r.SaveReplay):
            return self._start(partial(self.shared.store.keep_replay, self.browser, request.match))
        self.kept.ticket = request.ticket
        return self.write(only_news=not request.urgent)

    def write(self, only_news: bool = False) -> Future[object]:
        """How far a match has been seen is no news: a room of phones would write that hundreds of times a second."""
        kept, ticket = copy(self.kept), self.kept.ticket
        news = (ticket.token, ticket.commit) if ticket else None
        if only_news and news == self._written:
            skipped: Future[object] = Future()
            skipped.set_result(None)
            return skipped
        self._written, kept.ticket = news, copy(ticket)
        return self._start(partial(self.shared.store.write, self.browser, kept, self.shared.in_use))

    def _start(self, save: Callable[[], object]) -> Future[object]:
        def discreetly() -> object:
            try:
                return save()
            except (Failure, OSError) as error:
                log.error("%s", error)
                raise Failure(tr("The host's computer cannot save just now.")) from None

        return self.shared.saver.start(discreetly)

    def send_after(self, saved: Future[object]) -> None:
        self.links.hold_until(saved)

    async def carry_out(self, request: r.Request, runner: Runner) -> object:
        folder = self.shared.store.replays_of(self.browser)
        match request:
            case r.Connect():
                return self.links.open(self.shared.destination, runner)
            case r.ConnectCompanion():
                return await self.links.open_companion(runner)
            case r.Disconnect():
                await self.links.close()
            case r.GetSecret():
                return await asyncio.wrap_future(self._start(partial(self.shared.store.secret_of, self.browser)))
            case r.PinServer():
                pass  # the gateway has done that, and the destination holds every connection to that key
            case r.ListTickets():
                return [self.kept.ticket] if self.kept.ticket else []
            case r.SaveName():
                self.kept.name = request.name
                self.write()
            case r.ListReplays():
                await self.shared.saver.idle()
                return structs.replace(replay_files.list_replays(folder, request), folder="")
            case r.ReadReplay():
                try:
                    return await replay_files.read_replay(request.path)
                except Failure as error:
                    log.warning("%s", error)
                    raise Failure(tr("That replay cannot be opened.")) from None
            case _:
                raise TypeError(f"Nothing carries out {request}.")
        return None

    async def close(self) -> None:
        await self.links.close()
