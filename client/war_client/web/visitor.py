"""One browser's presenter, which outlives its sockets: a phone sleeps, reloads, and opens a second tab."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web
from msgspec import Struct, json

from war_client.presenter.intents import Intent
from war_client.presenter.presenter import Presenter
from war_client.presenter.view import View
from war_client.runner.runner import Runner
from war_client.web import limits
from war_client.web.services import BrowserServices
from war_shell import Failure
from war_shell.allowance import Allowance
from war_words import tr

log = logging.getLogger("war")


class Update(Struct, omit_defaults=True):
    """A message from the gateway to a page. An empty one is the answer to a ping."""

    view: View | None = None
    refusal: str = ""
    """Why the socket is being closed."""
    retry: bool = False
    """Whether the page should come back by itself after that."""
    afresh: str = ""
    """The label of a link to `/new`, which joins as another player. Empty if that would not help."""


async def refuse(socket: web.WebSocketResponse, update: Update) -> None:
    """Send a page the reason why it is refused, and close its socket."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(2):
            await socket.send_str(json.encode(update).decode())
            await socket.close()


class Tab:
    """One open page. It is sent only the latest view, so views do not pile up for a slow one."""

    def __init__(self, socket: web.WebSocketResponse, address: str) -> None:
        self.socket, self.address, self.stale = socket, address, asyncio.Event()
        self.farewell: Update | None = None

    def dismiss(self, farewell: Update) -> None:
        """Have the tab sent this last update, and then closed."""
        self.farewell = farewell
        self.stale.set()

    async def send_views(self, latest: Callable[[], str]) -> None:
        """Send the view whenever it changes, until the tab is dismissed."""
        sent = ""
        while not self.farewell:
            self.stale.clear()
            if (update := latest()) != sent:
                await self.socket.send_str(sent := update)
            await self.stale.wait()
        await refuse(self.socket, self.farewell)


class Visitor:
    """One browser's running presenter, and the tabs that show it."""

    def __init__(self, presenter: Presenter, services: BrowserServices) -> None:
        self.services, self.runner = services, Runner(presenter, services)
        self.runner.changed = self._changed
        self.tabs: list[Tab] = []
        self.allowance = Allowance(limits.MESSAGE_RATE, time.monotonic())
        self._update = ""  # the view as last encoded, if it has not changed since
        self._asleep = False
        self._timer: asyncio.TimerHandle | None = None
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        farewell = Update(retry=True)
        try:
            await self.runner.run()
        except Failure as error:
            farewell = Update(refusal=str(error), retry=True)
        except Exception:
            log.exception("A browser's session met a bug. Please report this.")
        finally:
            self._set_timer(None)
            self.dismiss_tabs(farewell)

    def act(self, intent: Intent) -> None:
        self.runner.act(intent)
        self._changed()

    def latest(self) -> str:
        """Return the current view as JSON. It is encoded once for all tabs."""
        self._update = self._update or json.encode(Update(self.runner.presenter.view())).decode()
        return self._update

    def _changed(self) -> None:
        self._update = ""
        for tab in self.tabs:
            tab.stale.set()
        if self._asleep:
            self.services.sessions.doze()

    # Tabs

    def add(self, tab: Tab) -> None:
        """Show this visitor in another tab.

        If that address has too many tabs, its oldest is closed. Other addresses keep theirs, so phones that open
        `/screen` cannot displace the projector.
        """
        if self.task.done():
            tab.dismiss(Update(retry=True))
            return
        neighbours = [each for each in self.tabs if each.address == tab.address]
        if len(neighbours) >= limits.TABS:
            self.tabs.remove(neighbours[0])
            neighbours[0].dismiss(Update(refusal=tr("War is open in too many other tabs.")))
        self.tabs.append(tab)
        self._set_timer(None)
        if self._asleep:
            self._asleep = False
            self.services.sessions.wake()

    def remove(self, tab: Tab) -> None:
        if tab in self.tabs:
            self.tabs.remove(tab)
        if not self.tabs and not self._timer and not self.task.done():
            self._set_timer(self.fall_asleep, limits.AWAY_AFTER)

    def dismiss_tabs(self, farewell: Update) -> None:
        while self.tabs:
            self.tabs.pop().dismiss(farewell)

    def fall_asleep(self) -> None:
        """Mark the player as away, and end the session unless a tab opens in time."""
        self._asleep = True
        self.services.sessions.doze()
        self._set_timer(self.task.cancel, limits.FORGOTTEN_AFTER)

    def _set_timer(self, action: Callable[[], object] | None, seconds: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action) if action else None
