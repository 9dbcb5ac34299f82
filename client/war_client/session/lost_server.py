"""Finding a server again once it has moved: by its id, and then by its key, since anyone can announce an id."""

import asyncio
from contextlib import suppress

from war_client.session.destination import Destination, Unreachable
from war_client.session.discovery import Discovery
from war_client.session.session import Session
from war_protocol.text import Address, service_prefix
from war_shell import Failure

LOOK_EVERY = 0.5
PATIENCE = 10


class Search:
    """Points a destination at wherever its server now is. One that was reached on loopback is never searched for."""

    def __init__(self, session: Session, destination: Destination) -> None:
        self.session, self.destination = session, destination
        self._task: asyncio.Task[None] | None = None

    def start(self, server_id: str) -> None:
        """It goes on until the session is back."""
        if not self.destination.on_loopback and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(server_id))

    async def leads_away_from(self, address: Address) -> bool:
        """Whether the server turns up elsewhere in the next few seconds."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                while self._task and self.destination.address == address:
                    await asyncio.sleep(LOOK_EVERY)
        return self.destination.address != address

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self, server_id: str) -> None:
        await asyncio.sleep(LOOK_EVERY)  # most links are back by then
        async with self.destination.searching:  # one search does for all the sessions that share it
            if self.session.online:
                return
            discovery = Discovery(lambda: None, service_prefix(server_id))
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(discovery.run())
                while not self.session.online:
                    announced = [address for _, address in discovery.servers.values()]
                    await self._try(announced or [self.destination.first_address])
                    await asyncio.sleep(LOOK_EVERY)
                listening.cancel()

    async def _try(self, addresses: list[Address]) -> None:
        """Take the first that shows the server's key."""
        for address in addresses:
            if address == self.destination.address:
                continue
            candidate = Destination(address)
            candidate.key = self.destination.key
            with suppress(Unreachable, Failure):
                line = await candidate.reach(asyncio.Protocol())
                line.tcp.close()
                self.destination.address = address
                return
