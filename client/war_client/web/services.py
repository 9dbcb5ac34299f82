"""Carries out the requests of one browser's presenter. No path of the host's computer reaches the browser."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from msgspec import Struct, field, structs

from war_client.presenter import requests as r
from war_client.runner import replay_files
from war_client.runner.connected import ConnectedSessions
from war_client.runner.runner import Runner, Services
from war_client.runner.saver import Saver
from war_client.session.destination import Destination
from war_client.web.batches import Batches
from war_client.web.browsers import Browser, BrowserStore
from war_shell import Failure
from war_words import ENGLISH, speaking, tr

log = logging.getLogger("war")

NOTE_HEARD_EVERY = 5
"""Seconds between the notes on disk that a browser's page is still open."""


class Shared(Struct):
    """What all browsers have in common."""

    destination: Destination
    store: BrowserStore
    saver: Saver
    random: Callable[[int], bytes] = os.urandom
    wall_clock: Callable[[], float] = time.time
    batches: Batches = field(default_factory=Batches)
    in_use: set[str] = set()
    """The browsers that have a visitor, whose folders must not be evicted."""


class BrowserServices(Services):
    """The services of a presenter that runs for a browser. Its tickets and replays are those of the present player."""

    def __init__(self, shared: Shared, browser: str, kept: Browser) -> None:
        self.shared = shared
        self.browser = browser
        self.kept = kept
        self.sessions = ConnectedSessions(shared.random)
        self._last_write: Future[object] | None = None
        self._noted_at = kept.heard_at
        self._is_failing = False  # whether the last save failed

    def stopped_words(self) -> str:
        """What the page says once the gateway has stopped."""
        return tr("The host has stopped War. Nothing is lost, and this page will carry on when it starts again.")

    def note_heard(self) -> None:
        """Note that the page has just been heard from. Now and then that is stored, and a failed write is retried."""
        now = self.kept.heard_at = self.shared.wall_clock()
        if abs(now - self._noted_at) < NOTE_HEARD_EVERY or not self.kept.has_played:
            return
        self._noted_at = now
        self.shared.saver.start(partial(self.shared.store.note_heard, self.browser, now))
        if self._last_write and self._last_write.done() and self._last_write.exception():
            self._write()

    def save(self, request: r.SaveTicket | r.SaveReplay) -> Future[object]:
        if isinstance(request, r.SaveReplay):
            return self._start(partial(self.shared.store.keep_replay, self.browser, self._shelf, request.match))
        self.kept.hold(request.ticket)
        return self._write()

    @property
    def _shelf(self) -> str:
        return self.kept.shelf_of(self.kept.place.player)

    def _write(self) -> Future[object]:
        write = partial(self.shared.store.write, self.browser, self.kept.snapshot(), self.shared.in_use)
        self._last_write = self._start(write)
        return self._last_write

    def _start(self, save: Callable[[], object]) -> Future[object]:
        """Queue a save. If it fails, the browser gets a general message. Only the first failure in a row is logged."""

        def save_hiding_paths() -> object:
            try:
                with speaking(ENGLISH):  # for the log
                    result = save()
            except (Failure, OSError) as error:
                if not self._is_failing:
                    log.error("%s", error)
                self._is_failing = True
                raise Failure(tr("The host's computer cannot save just now.")) from None
            self._is_failing = False
            return result

        return self.shared.saver.start(save_hiding_paths)

    def send_after(self, saved: Future[object]) -> None:
        self.sessions.hold_until(saved)

    async def carry_out(self, request: r.Request, runner: Runner) -> object:
        kept = self.kept
        match request:
            case r.Connect():
                session = self.sessions.open(self.shared.destination, runner)
                session.club.address = kept.address
                return session
            case r.ConnectCompanion():
                return await self.sessions.open_companion(runner)
            case r.Disconnect():
                await self.sessions.close()
            case r.GetSecret():
                return await asyncio.wrap_future(self._start(partial(self.shared.store.secret_of, self.browser)))
            case r.PinServer():
                pass  # the gateway checked the key as it started, and every connection must show the same
            case r.ListTickets():
                return kept.tickets_of(kept.place.player)
            case r.SavePlace():
                kept.place = request.place
                kept.name = request.name
                kept.own_player = kept.own_player or request.own_player
                if kept.has_played:
                    self._write()
            case r.RenameInReplays():
                self.shared.saver.start(partial(self.shared.store.rename_in_replays, self.browser, request.names))
            case r.ListReplays():
                await self.shared.saver.idle()
                folder = self.shared.store.replays_of(self.browser, self._shelf)
                return structs.replace(replay_files.list_replays(folder, request), folder="")
            case r.ReadReplay():
                try:
                    return await replay_files.read_replay(request.path)
                except Failure:
                    log.warning("The replay %s cannot be opened.", request.path)
                    raise Failure(tr("That replay cannot be opened.")) from None
            case _:
                raise TypeError(f"Nothing carries out {request}.")
        return None

    async def close(self) -> None:
        await self.sessions.close()
