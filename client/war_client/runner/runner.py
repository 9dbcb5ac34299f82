"""Runs a presenter on the event loop: gives it the time, wakes it, and sees its requests carried out."""

import asyncio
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


def _now() -> float:
    return asyncio.get_running_loop().time()


class Services(ABC):
    """Carries out a presenter's requests, for a terminal or for a browser."""

    @abstractmethod
    def save(self, request: SaveTicket | SaveReplay) -> Future[object]:
        """Start a save. Saves are made in order, and all are finished before `close` returns."""

    def send_after(self, saved: Future[object]) -> None:
        """Keep anything more from being sent to the server until this save is finished."""
        wait([saved])

    @abstractmethod
    async def carry_out(self, request: Request, runner: "Runner") -> object:
        """Do what is requested, and return the reply. Raises Failure if it cannot be done."""

    @abstractmethod
    async def close(self) -> None: ...


class Runner:
    """Drives one presenter: passes it intents, events and the time, and has its requests carried out in order."""

    def __init__(self, presenter: Presenter, services: Services) -> None:
        self.presenter, self.services = presenter, services
        self.changed: Callable[[], None] = lambda: None  # called when anything but an intent may have changed the view
        self._requests: asyncio.Queue[Request] = asyncio.Queue()
        self._timer: asyncio.TimerHandle | None = None
        self._wake_at: float | None = None

    async def run(self) -> None:
        """Run until the presenter exits. If it exits with an error, raise that."""
        try:
            self._wake(0)
            while not isinstance(request := await self._requests.get(), Exit):
                try:
                    reply = await self.services.carry_out(request, self)
                except Failure as error:
                    reply = error
                self._take(self.presenter.answer(request, reply, _now()))
                self._requests.task_done()
                self.changed()
        finally:
            self._take(self.presenter.close(_now()))
            await self.services.close()
        if request.error:
            raise request.error

    def act(self, intent: Intent) -> None:
        self._take(self.presenter.act(intent, _now()))

    def hear(self, event: Event | News) -> None:
        self._take(self.presenter.hear(event, _now()))
        self.changed()

    def abort(self, error: Exception) -> None:
        """End `run` with an error that arose outside it."""
        self._requests.put_nowait(Exit(error))

    def abort_for(self, context: dict[str, Any]) -> None:
        """End `run` with the error that the event loop gave to its exception handler."""
        self.abort(context.get("exception") or RuntimeError(context["message"]))

    async def idle(self) -> None:
        """Return once every request so far has been answered."""
        await self._requests.join()

    def _wake(self, due: float) -> None:
        self._wake_at = None
        self._take(self.presenter.wake(max(due, _now())))  # a loop's timer may ring a little early
        self.changed()

    def _take(self, requests: list[Request]) -> None:
        """Start or queue the presenter's new requests, and set the timer for when it next wants to be woken."""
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
                self._timer = asyncio.get_running_loop().call_later(max(0, due - _now()), self._wake, due)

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
            self._take(self.presenter.answer(request, error, _now()))
            self.changed()
