"""Carries out the requests of one browser's presenter. No path of the host's computer reaches the browser."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from copy import copy
from functools import partial

from msgspec import Struct, structs

from war_client.presenter import requests as r
from war_client.runner import replay_files
from war_client.runner.connected import ConnectedSessions
from war_client.runner.runner import Runner, Services
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.web.browsers import Browser, BrowserStore
from war_shell import Failure
from war_words import tr

log = logging.getLogger("war")


class Shared(Struct):
    """What all browsers have in common."""

    destination: Destination
    store: BrowserStore
    saver: Saver
    random: Callable[[int], bytes] = os.urandom
    wall_clock: Callable[[], float] = time.time
    in_use: set[str] = set()
    """The browsers that have a visitor, whose folders must not be evicted."""


class BrowserServices(Services):
    """The services of a presenter that runs for a browser."""

    def __init__(self, shared: Shared, browser: str, kept: Browser) -> None:
        self.shared, self.browser, self.kept = shared, browser, kept
        self.sessions = ConnectedSessions(shared.random)
        self._written_seat: object = None

    def note_heard(self) -> None:
        """Note that the browser's page has just been heard from."""

    def save(self, request: r.SaveTicket | r.SaveReplay) -> Future[object]:
        if isinstance(request, r.SaveReplay):
            return self._start(partial(self.shared.store.keep_replay, self.browser, request.match))
        self.kept.ticket = request.ticket
        return self.write(only_if_seat_changed=not request.urgent)

    def write(self, only_if_seat_changed: bool = False) -> Future[object]:
        """Save the browser's name, address and ticket.

        A ticket changes with every reveal, and a room of phones would save hundreds a second. `only_if_seat_changed`
        skips the save unless the seat or the match is another one.
        """
        kept, ticket = copy(self.kept), self.kept.ticket
        seat = (ticket.token, ticket.commit) if ticket else None
        if only_if_seat_changed and seat == self._written_seat:
            skipped: Future[object] = Future()
            skipped.set_result(None)
            return skipped
        self._written_seat, kept.ticket = seat, copy(ticket)
        return self._start(partial(self.shared.store.write, self.browser, kept, self.shared.in_use))

    def _start(self, save: Callable[[], object]) -> Future[object]:
        """Queue a save. If it fails, the details go to the log and the browser gets a general message."""

        def save_hiding_paths() -> object:
            try:
                return save()
            except (Failure, OSError) as error:
                log.error("%s", error)
                raise Failure(tr("The host's computer cannot save just now.")) from None

        return self.shared.saver.start(save_hiding_paths)

    def send_after(self, saved: Future[object]) -> None:
        self.sessions.hold_until(saved)

    async def carry_out(self, request: r.Request, runner: Runner) -> object:
        folder = self.shared.store.replays_of(self.browser)
        match request:
            case r.Connect():
                return self.sessions.open(self.shared.destination, runner)
            case r.ConnectCompanion():
                return await self.sessions.open_companion(runner)
            case r.Disconnect():
                await self.sessions.close()
            case r.GetSecret():
                return await asyncio.wrap_future(self._start(partial(self.shared.store.secret_of, self.browser)))
            case r.PinServer():
                pass  # the gateway checked the key as it started, and every connection must show the same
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
        await self.sessions.close()
