"""One browser's presenter, which outlives its tabs: a phone sleeps, reloads, and opens a second tab."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import copy_context

from war_client.presenter.intents import Intent
from war_client.presenter.presenter import Presenter
from war_client.presenter.view import View
from war_client.runner.runner import Runner
from war_client.web import limits
from war_client.web.services import BrowserServices
from war_client.web.tab import Tab, Update
from war_protocol.limits import Limit
from war_shell import Failure
from war_shell.allowance import Allowance
from war_words import language_code, tr

log = logging.getLogger("war")


class Visitor:
    """One browser's running presenter, and the tabs that show it."""

    def __init__(self, presenter: Presenter, services: BrowserServices, replaces: "Visitor | None" = None) -> None:
        """Start the presenter, in the language that is being spoken. A visitor that it `replaces` is stopped first."""
        self.language = language_code()
        self._context = copy_context()
        self.services = services
        self._stopped_words = services.stopped_words()  # now, while its language is being spoken
        self.runner = Runner(presenter, services)
        self.runner.changed = self._changed
        self.tabs: list[Tab] = []
        self.is_stopped = False
        self.is_a_check = False  # whether it only asks the server about an absent player, and is not for showing
        self._has_acted = False
        self._loop = asyncio.get_running_loop()
        self.allowance: Allowance = Allowance(limits.MESSAGE_RATE, self._loop.time())
        self._view: View | None = None  # as last made, if it has not changed since
        self._timer: asyncio.TimerHandle | None = None
        if replaces:
            self.allowance = replaces.allowance
            replaces.stop()
        self.task: asyncio.Task[None] = asyncio.create_task(self._run(replaces.task if replaces else None))

    async def _run(self, after: asyncio.Task[None] | None) -> None:
        farewell = Update(retry=True)
        try:
            if after:
                await asyncio.wait([after])
            await self.runner.run()
        except Failure as error:
            farewell = Update(refusal=str(error), retry=True)
        except Exception:
            log.exception("A browser's session met a bug. Please report this.")
        finally:
            self._end(farewell)

    def reload_tabs(self) -> None:
        for tab in list(self.tabs):
            tab.dismiss(Update(retry=True, reload=True))

    def stop(self, with_the_gateway: bool = False) -> None:
        """End the presenter. It is cut off from the server first, so that it gives up no seat and no tournament."""
        if not self.is_stopped:
            self._end(Update(retry=True, stopped=self._stopped_words if with_the_gateway else ""))
            self.services.sessions.hang_up()
            self.task.cancel()

    def _end(self, farewell: Update) -> None:
        self.is_stopped = True
        self._set_timer(None)
        for tab in list(self.tabs):
            tab.dismiss(farewell)

    def act(self, intent: Intent) -> None:
        self._has_acted = True
        self.runner.act(intent)
        self._changed()

    def note_heard(self) -> None:
        self.services.note_heard()

    def latest(self) -> View:
        """Return the current view. It is made once for all tabs."""
        self._view = self._view or self.runner.presenter.view()
        return self._view

    def _changed(self) -> None:
        self._view = None
        self.services.shared.batches.add(self._refresh_tabs, self._context)

    def _refresh_tabs(self) -> None:
        for tab in self.tabs:
            tab.refresh()

    # Tabs

    def add(self, tab: Tab) -> None:
        """Show this visitor in another tab.

        A browser with too many tabs loses its oldest, which comes back when it is looked at. Among projector pages it
        is the newest that waits, so that phones which open `/screen` cannot displace the projector.
        """
        neighbours = [each for each in self.tabs if each.address == tab.address]
        if tab.may_act and len(neighbours) >= limits.TABS:
            neighbours[0].meet_limit(Limit.tabs, tr("War is open in too many other tabs."), retry=False)
        elif len(neighbours) >= limits.SCREENS:
            tab.meet_limit(Limit.screens, tr("Too many screens are showing this page. It will come when one closes."))
            return
        self.tabs.append(tab)
        self._set_timer(None)
        self.note_heard()
        self.services.sessions.set_asleep(False)
        tab.show(self)

    def remove(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        if self.tabs or self.is_stopped:
            return
        if self._has_acted or self.services.kept.has_played:
            self._set_timer(lambda: self.fall_asleep(limits.FORGOTTEN_AFTER), limits.AWAY_AFTER)
        else:  # there is nothing to come back to, and opening sockets must not use up the room for visitors
            self.stop()

    def fall_asleep(self, seconds: float) -> None:
        """Tell the server that the player is away, and stop unless a tab opens within so many seconds."""
        self.services.sessions.set_asleep(True)
        self._set_timer(self.stop, seconds)

    def _set_timer(self, action: Callable[[], object] | None, seconds: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, action) if action else None
