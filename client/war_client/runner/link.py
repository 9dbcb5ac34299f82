"""A session kept connected for a presenter."""

import asyncio
import os

from war_client.presenter.requests import GaveUp, TicketChanged
from war_client.runner.runner import Runner
from war_client.session.connection import stay_connected
from war_client.session.destination import Destination
from war_client.session.session import Session
from war_shell import Failure


class Link:
    def __init__(self, destination: Destination, runner: Runner) -> None:
        self.session = Session(os.urandom)
        self.session.listener = runner.hear
        self.session.on_ticket = lambda: runner.hear(TicketChanged())
        self._task = asyncio.create_task(self._keep_up(destination, runner))

    async def _keep_up(self, destination: Destination, runner: Runner) -> None:
        try:
            await stay_connected(self.session, destination)
        except Failure as error:
            runner.hear(GaveUp(str(error)))
        except Exception as error:
            runner.abort(error)

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
