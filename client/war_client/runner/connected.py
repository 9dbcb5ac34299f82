"""The sessions that are kept connected for a presenter."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from war_client.presenter.requests import GaveUp, TicketChanged, ToCompanion
from war_client.runner.runner import Runner
from war_client.session.connection import stay_connected
from war_client.session.destination import Destination
from war_client.session.session import Dropped, Event, Session
from war_protocol.messages import Away
from war_shell import Failure


class ConnectedSession:
    """A session, and the task that keeps it connected. Its events go to a runner."""

    def __init__(self, session: Session, destination: Destination, runner: Runner, companion: bool = False) -> None:
        self.session = session
        self.destination = destination
        self.runner = runner
        self._is_companion = companion
        session.listener = self._tell
        session.on_ticket = lambda: self._tell(TicketChanged())
        self._task = asyncio.create_task(self._stay_connected())
        self._asleep = False
        self._hung_up = False
        self._said_away = False  # on the present connection

    def _tell(self, event: Event | TicketChanged | GaveUp) -> None:
        if isinstance(event, Dropped):
            self._said_away = False
        self.runner.hear(ToCompanion(event) if self._is_companion else event)
        self._report_presence()

    async def _stay_connected(self, after: asyncio.Task[None] | None = None) -> None:
        if after:
            await asyncio.wait([after])
        try:
            await stay_connected(self.session, self.destination)
        except Failure as error:
            self._tell(GaveUp(str(error)))
        except Exception as error:
            self.runner.abort(error)

    def set_asleep(self, asleep: bool) -> None:
        """Note that the player's browser has gone away, or has come back."""
        self._asleep = asleep
        if self._hung_up and not asleep:
            self._hung_up = False
            self._task = asyncio.create_task(self._stay_connected(after=self._task))
        self._report_presence()

    def _report_presence(self) -> None:
        """Tell the server whether the player is away, unless this connection has said so already.

        In a match we also hang up, so that the server's stand-in plays and our own auto-play does not.
        """
        session = self.session
        if session.has_gone or not session.online:
            return
        if self._said_away != self._asleep:
            self._said_away = self._asleep
            session.send(Away(self._asleep))
        is_playing = session.table and session.table.phase == "playing" and session.match and session.match.in_play
        if self._asleep and is_playing and not self._hung_up:
            self._hung_up = self._task.cancel()

    def hang_up(self) -> None:
        """Stop connecting, and send nothing more from this moment."""
        self._task.cancel()
        self.session.dropped()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])


class ConnectedSessions:
    """The session of one player, and that of a companion who shares their screen."""

    def __init__(self, random: Callable[[int], bytes] = os.urandom) -> None:
        self._random = random
        self._sessions: list[ConnectedSession] = []
        self._asleep = False

    def open(self, destination: Destination, runner: Runner, companion: bool = False) -> Session:
        connected = ConnectedSession(Session(self._random), destination, runner, companion)
        connected.set_asleep(self._asleep)
        self._sessions.append(connected)
        return connected.session

    async def open_companion(self, runner: Runner) -> Session:
        """Open a session for a second player, closing any earlier one."""
        if len(self._sessions) > 1:
            await self._sessions.pop().close()
        return self.open(self._sessions[0].destination, runner, companion=True)

    def set_asleep(self, asleep: bool) -> None:
        self._asleep = asleep
        for each in self._sessions:
            each.set_asleep(asleep)

    def hang_up(self) -> None:
        for each in self._sessions:
            each.hang_up()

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
