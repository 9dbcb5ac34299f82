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


class ConnectedSession:
    """A session, and the task that keeps it connected. Its events go to a runner."""

    def __init__(self, destination: Destination, runner: Runner, companion: bool = False) -> None:
        def tell(event: Event | TicketChanged) -> None:
            runner.hear(ToCompanion(event) if companion else event)

        self.destination, self.runner = destination, runner
        self.session = Session(os.urandom)
        self.session.listener, self.session.on_ticket = tell, lambda: tell(TicketChanged())
        self._task = asyncio.create_task(self._stay_connected())
        self._hung_up = False
        self._away_from: object = None  # the ticket whose seat has been shown as away

    async def _stay_connected(self, after: asyncio.Task[None] | None = None) -> None:
        if after:
            await asyncio.wait([after])
        try:
            await stay_connected(self.session, self.destination)
        except Failure as error:
            self.runner.hear(GaveUp(str(error)))
        except Exception as error:
            self.runner.abort(error)

    def doze(self) -> None:
        """Let the table know that the player's browser has gone away.

        In a match we hang up, so that the server's stand-in plays. Before a match that would lose the seat, so we say
        that we are away instead.
        """
        session = self.session
        if self._hung_up or not session.online:
            self._away_from = None
        elif session.match and session.match.in_play:
            self._hung_up = self._task.cancel()
        elif session.ticket and session.ticket is not self._away_from:
            self._away_from = session.ticket
            session.send(Away(True))

    def wake(self) -> None:
        """Undo `doze`, now that the browser is back."""
        if self._hung_up:
            self._task = asyncio.create_task(self._stay_connected(after=self._task))
        elif self._away_from:
            self.session.send(Away(False))
        self._hung_up, self._away_from = False, None

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])


class ConnectedSessions:
    """The session of one player, and that of a companion who shares their screen."""

    def __init__(self) -> None:
        self._sessions: list[ConnectedSession] = []

    def open(self, destination: Destination, runner: Runner) -> Session:
        connected = ConnectedSession(destination, runner)
        self._sessions.append(connected)
        return connected.session

    async def open_companion(self, runner: Runner) -> Session:
        """Open a session for a second player, closing any earlier one. A connection cannot change its player."""
        if len(self._sessions) > 1:
            await self._sessions.pop().close()
        connected = ConnectedSession(self._sessions[0].destination, runner, companion=True)
        self._sessions.append(connected)
        return connected.session

    @property
    def in_a_tournament(self) -> bool:
        return any(each.session.club.entry.state in STILL_IN for each in self._sessions)

    def doze(self) -> None:
        for each in self._sessions:
            each.doze()

    def wake(self) -> None:
        for each in self._sessions:
            each.wake()

    def hold_until(self, saved: Future[object]) -> None:
        """Hold back what the sessions send until this save is finished."""
        for each in self._sessions:
            each.session.hold()
            asyncio.wrap_future(saved).add_done_callback(partial(_release, each.session))

    async def close(self) -> None:
        while self._sessions:
            await self._sessions.pop().close()


def _release(session: Session, saved: asyncio.Future[object]) -> None:
    """Let a session send again, even if the save failed. The runner reports the failure."""
    if not saved.cancelled():
        saved.exception()
    session.release()
