"""Runs a presenter on the event loop: gives it the time, wakes it, and sees its requests carried out."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from war_client.presenter.intents import Intent
from war_client.presenter.presenter import Presenter
from war_client.presenter.requests import Exit, News, Request, SaveReplay, SaveTicket
from war_client.session.session import Event
from war_shell import Failure


class Services(ABC):
    """What carries out requests. It raises Failure for one that cannot be done."""

    @abstractmethod
    def save(self, request: SaveTicket | SaveReplay) -> Future[object]:
        """Begin a save. It follows those begun before it, and is finished before `close` returns."""

    def send_after(self, saved: Future[object]) -> None:
        """See that nothing more goes to the server until this save is made."""
        wait([saved])

    @abstractmethod
    async def carry_out(self, request: Request, runner: "Runner") -> object: ...

    @abstractmethod
    async def close(self) -> None: ...


class Runner:
    def __init__(self, presenter: Presenter, services: Services) -> None:
        self.presenter, self.services = presenter, services
        self.changed: Callable[[], None] = lambda: None  # the view may have, other than by an intent
        self._requests: asyncio.Queue[Request] = asyncio.Queue()
        self._timer: asyncio.TimerHandle | None = None
        self._wake_at: float | None = None

    async def run(self) -> None:
        """Return when the presenter has finished, or raise what ended it."""
        try:
            self._wake(0)
            while not isinstance(request := await self._requests.get(), Exit):
                try:
                    reply = await self.services.carry_out(request, self)
                except Failure as error:
                    reply = error
                self._take(self.presenter.answer(request, reply, time.monotonic()))
                self._requests.task_done()
                self.changed()
        finally:
            self._take(self.presenter.close(time.monotonic()))
            await self.services.close()
        if request.error:
            raise request.error

    def act(self, intent: Intent) -> None:
        self._take(self.presenter.act(intent, time.monotonic()))

    def hear(self, event: Event | News) -> None:
        self._take(self.presenter.hear(event, time.monotonic()))
        self.changed()

    def abort(self, error: Exception) -> None:
        """End `run` with an error that arose outside it."""
        self._requests.put_nowait(Exit(error))

    def abort_for(self, context: dict[str, Any]) -> None:
        """The same, as an event loop reports it."""
        self.abort(context.get("exception") or RuntimeError(context["message"]))

    async def idle(self) -> None:
        """Return once every request so far has been answered."""
        await self._requests.join()

    def _wake(self, due: float) -> None:
        self._wake_at = None
        self._take(self.presenter.wake(max(due, time.monotonic())))  # a loop's timer may ring a little early
        self.changed()

    def _take(self, requests: list[Request]) -> None:
        for request in requests:
            if isinstance(request, SaveTicket | SaveReplay):
                self._save(request)
            else:
                self._requests.put_nowait(request)
        if (due := self.presenter.wake_at) != self._wake_at:
            if self._timer:
                self._timer.cancel()
            self._wake_at = due
            if due is not None:
                self._timer = asyncio.get_running_loop().call_later(max(0, due - time.monotonic()), self._wake, due)

    def _save(self, request: SaveTicket | SaveReplay) -> None:
        saved = self.services.save(request)
        if isinstance(request, SaveTicket) and request.urgent:
            self.services.send_after(saved)
        asyncio.wrap_future(saved).add_done_callback(partial(self._report_failure, request))

    def _report_failure(self, request: Request, saved: asyncio.Future[object]) -> None:
        try:
            if not saved.cancelled():
                saved.result()
        except Failure as error:
            self._take(self.presenter.answer(request, error, time.monotonic()))
            self.changed()
