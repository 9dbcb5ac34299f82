"""The sessions that are kept connected for a presenter."""

import asyncio
import os
from concurrent.futures import Future
from functools import partial

from war_client.presenter.requests import GaveUp, TicketChanged, ToCompanion
from war_client.presenter.tournament_call import STILL_IN
from war_client.runner.runner import Runner
from war_client.session.connection import stay_connected
from war_client.session.destination import Destination
from war_client.session.session import Event, Session
from war_protocol.messages import Away
from war_shell import Failure


class Link:
    def __init__(self, destination: Destination, runner: Runner, companion: bool = False) -> None:
        def tell(event: Event | TicketChanged) -> None:
            runner.hear(ToCompanion(event) if companion else event)

        self.destination, self.runner = destination, runner
        self.session = Session(os.urandom)
        self.session.listener, self.session.on_ticket = tell, lambda: tell(TicketChanged())
        self._task = asyncio.create_task(self._keep_up())
        self._hung_up = False
        self._away_from: object = None  # the ticket whose seat has been shown as away

    async def _keep_up(self, after: asyncio.Task[None] | None = None) -> None:
        if after:
            await asyncio.wait([after])
        try:
            await stay_connected(self.session, self.destination)
        except Failure as error:
            self.runner.hear(GaveUp(str(error)))
        except Exception as error:
            self.runner.abort(error)

    def doze(self) -> None:
        """Nobody is looking. In a match we hang up, which brings the stand-in; before one, that would lose the seat."""
        session = self.session
        if self._hung_up or not session.online:
            self._away_from = None
        elif session.match and session.match.in_play:
            self._hung_up = self._task.cancel()
        elif session.ticket and session.ticket is not self._away_from:
            self._away_from = session.ticket
            session.send(Away(True))

    def wake(self) -> None:
        if self._hung_up:
            self._task = asyncio.create_task(self._keep_up(after=self._task))
        elif self._away_from:
            self.session.send(Away(False))
        self._hung_up, self._away_from = False, None

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])


class Links:
    """One player's link, and that of anyone who shares the screen."""

    def __init__(self) -> None:
        self._links: list[Link] = []

    def open(self, destination: Destination, runner: Runner) -> Session:
        self._links.append(link := Link(destination, runner))
        return link.session

    async def open_companion(self, runner: Runner) -> Session:
        """A connection is one player's for good, so each companion has a new one."""
        if len(self._links) > 1:
            await self._links.pop().close()
        self._links.append(link := Link(self._links[0].destination, runner, companion=True))
        return link.session

    @property
    def in_a_tournament(self) -> bool:
        return any(link.session.club.entry.state in STILL_IN for link in self._links)

    def doze(self) -> None:
        for link in self._links:
            link.doze()

    def wake(self) -> None:
        for link in self._links:
            link.wake()

    def hold_until(self, saved: Future[object]) -> None:
        for link in self._links:
            link.session.hold()
            asyncio.wrap_future(saved).add_done_callback(partial(_release, link.session))

    async def close(self) -> None:
        while self._links:
            await self._links.pop().close()


def _release(session: Session, saved: asyncio.Future[object]) -> None:
    """A failure to save is reported by the runner, and play goes on."""
    if not saved.cancelled():
        saved.exception()
    session.release()
