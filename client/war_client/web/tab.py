"""One open page, as the gateway sees it, whatever carries its messages."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from msgspec import DecodeError, Struct, json

from war_client.presenter.intents import Intent, Quit
from war_client.presenter.view import View
from war_client.web import limits
from war_client.web.changes import change
from war_protocol.limits import Limit
from war_shell.allowance import Allowance
from war_words import tr

_INTENTS = json.Decoder[Intent](Intent)

ReportLimit = Callable[[Limit, str], None]
"""Tells the host that a browser at some address has met a limit."""


class Update(Struct, omit_defaults=True):
    """A message from the gateway to a page. An empty one is the answer to a ping."""

    view: View | None = None
    change: Any = None
    """How the view differs from the last. Only a tab's first is sent whole."""
    refusal: str = ""
    """Why the page is being cut off."""
    retry: bool = False
    """Whether the page should come back by itself after that."""
    stopped: str = ""
    """That War has stopped. The page shows only this, until it can come back."""
    reload: bool = False
    """Whether the page must be fetched again, because another tab has changed the browser's language."""


class Shown(Protocol):
    """What a tab needs of the visitor that it shows."""

    allowance: Allowance

    def latest(self) -> View: ...
    def note_heard(self) -> None: ...
    def act(self, intent: Intent) -> None: ...
    def remove(self, tab: "Tab") -> None: ...


class Tab:
    """One open page. Its carrier, `websocket.py` or `polling.py`, calls `receive`, `next_update` and `close`.

    It is sent only what has changed in the latest view, so views do not pile up for a slow one.
    """

    def __init__(self, address: str, report: ReportLimit) -> None:
        self._report = report
        self.address = address
        self.may_act = True
        self.is_open = True
        self.message_size = limits.MESSAGE_SIZE
        self._loop = asyncio.get_running_loop()
        self._visitor: Shown | None = None
        self._allowance = Allowance(limits.MESSAGE_RATE, self._loop.time())
        self._has_news = asyncio.Event()
        self._sent: View | None = None  # the latest view that it was given
        self._ready: Update | None = None  # the update to that view, until the carrier takes it
        self._was_pinged = False
        self._farewell: Update | None = None
        self._heard_at = self._loop.time()
        self._silence = self._loop.call_later(limits.SILENT_AFTER, self._close_if_silent, self._heard_at)

    # For its carrier

    def receive(self, text: str) -> None:
        """Take a message from the page: a ping, or an intent as JSON."""
        if not (self.is_open and self.spend(1)):
            return
        self._heard_at = self._loop.time()
        if self._visitor:
            self._visitor.note_heard()
        if len(text) > self.message_size:
            self.meet_limit(Limit.page_message_too_long, tr("That was too long to send."))
        elif text == "ping":
            self._was_pinged = True
            self._has_news.set()
        else:
            self._take_intent(text)

    async def next_update(self) -> Update | None:
        """Wait for the next update to send to the page. Return None once there will be no more."""
        while self.is_open:
            self._has_news.clear()
            was_pinged = self._was_pinged
            self._was_pinged = False
            if update := self._ready or self._catch_up():
                self._ready = None
                return update
            if was_pinged:
                return Update()
            await self._has_news.wait()
        farewell = self._farewell
        self._farewell = None
        return farewell

    def _catch_up(self) -> Update | None:
        """Make the update that takes the page to the latest view, unless it has that already."""
        if not self._visitor or (view := self._visitor.latest()) == self._sent:
            return None
        before = self._sent
        self._sent = view
        return Update(change=change(before, view)) if before else Update(view)

    def close(self) -> None:
        """Note that the page has gone, or has been silent for too long."""
        if self.is_open:
            self.is_open = False
            self._silence.cancel()
            self._has_news.set()
            if self._visitor:
                self._visitor.remove(self)

    def _close_if_silent(self, since: float) -> None:
        if self._heard_at == since:
            self.close()
        else:
            due = self._heard_at + limits.SILENT_AFTER
            self._silence = self._loop.call_at(due, self._close_if_silent, self._heard_at)

    def spend(self, messages: int) -> bool:
        """Count some messages against the allowance. If they are too many, dismiss the tab and return False."""
        for _ in range(messages):
            if not self._allowance.spend(self._loop.time()):
                self.meet_limit(Limit.page_too_fast, tr("That was too fast. Wait a moment."))
                return False
        return True

    def refuse_nonsense(self) -> None:
        self.dismiss(Update(refusal=tr("The page sent something that makes no sense. Reload it.")))

    # For its visitor

    def show(self, visitor: Shown) -> None:
        """Start showing this visitor. The tabs that may act for it share its allowance of messages."""
        self._visitor = visitor
        if self.may_act:
            self._allowance = visitor.allowance
        self.spend(limits.OPENING_COST)
        self._has_news.set()

    def refresh(self) -> None:
        """The view may have changed. Make the update now, so that a whole batch is made before any is written."""
        self._has_news.set()
        self._ready = self._ready or self._catch_up()

    def dismiss(self, farewell: Update) -> None:
        """Close the tab, with this as its last update."""
        if self.is_open:
            self._farewell = farewell
            self.close()

    def meet_limit(self, limit: Limit, why: str, retry: bool = True) -> None:
        """Close the tab because of a limit, and tell both the page and the host."""
        self._report(limit, self.address)
        self.dismiss(Update(refusal=why, retry=retry))

    def _take_intent(self, text: str) -> None:
        try:
            intent = _INTENTS.decode(text)
        except (DecodeError, RecursionError):
            self.refuse_nonsense()
            return
        if self._visitor and self.may_act and not isinstance(intent, Quit):
            self._visitor.act(intent)
