"""Finds a server again after its address has changed.

We look on the LAN for an announcement of its id, and then check its key, since anyone can announce an id.
"""

import asyncio
from contextlib import suppress

from war_client.session.destination import Destination, Unreachable
from war_client.session.discovery import Discovery
from war_client.session.session import Session
from war_protocol.text import Address, service_prefix
from war_shell import Failure

LOOK_EVERY = 0.5
PATIENCE = 10


class ServerSearch:
    """Looks for a lost server, and gives the destination its new address. A server on loopback cannot move."""

    def __init__(self, session: Session, destination: Destination) -> None:
        self.session, self.destination = session, destination
        self._task: asyncio.Task[None] | None = None

    def start(self, server_id: str) -> None:
        """Start searching, unless we are already. The search ends when the session is back online."""
        if not self.destination.on_loopback and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._run(server_id))

    async def leads_away_from(self, address: Address) -> bool:
        """Wait a few seconds, and return whether the server was found at some other address."""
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
        await asyncio.sleep(LOOK_EVERY)  # most connections are back by then
        async with self.destination.searching:  # sessions that share a destination need only one search
            if self.session.online:
                return
            discovery = Discovery(lambda: None, service_prefix(server_id))
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(discovery.run())
                while not self.session.online:
                    announced = [address for _, address in discovery.servers.values()]
                    await self._adopt_first_with_key(announced or [self.destination.first_address])
                    await asyncio.sleep(LOOK_EVERY)
                listening.cancel()

    async def _adopt_first_with_key(self, addresses: list[Address]) -> None:
        """Point the destination at the first of these addresses that shows the server's key."""
        for address in addresses:
            if address == self.destination.address:
                continue
            candidate = Destination(address)
            candidate.key = self.destination.key
            with suppress(Unreachable, Failure):
                transports = await candidate.reach(asyncio.Protocol())
                transports.tcp.close()
                self.destination.address = address
                return
