"""Joins a client's real connection code to a World's server, in place of sockets and TLS."""

from contextvars import copy_context

from person import SERVER
from war_client.session.destination import Destination, Transports, Unreachable
from world import Wire


class WireDestination(Destination):
    """The world's server. It counts as being on this computer, so no session searches the network for it."""

    def __init__(self, loop, key=bytes(32), seen_as="127.0.0.1"):
        super().__init__(SERVER)
        self.loop, self.key, self.seen_as = loop, key, seen_as
        self.on_loopback = True
        self.links = {}  # as an ordered set
        self.is_cut_off = False

    async def reach(self, protocol):
        world = self.loop.world
        if self.is_cut_off or not (world.hub and world.listening):
            raise Unreachable("Nothing is listening there.")
        link = Link(self, protocol)
        return Transports(link, link)

    def cut_off(self):
        self.is_cut_off = True
        for link in list(self.links):
            link.abort()


class Link:
    """A `Wire`, as the transport of an asyncio protocol."""

    def __init__(self, destination, protocol):
        self.destination = destination
        self.protocol = protocol
        self.closing = False
        self.context = copy_context()  # a real transport calls its protocol in the context that it was made in
        self.wire = Wire(destination.loop.world, self._receive, self.abort, destination.seen_as)
        destination.links[self] = None

    def _receive(self, data):
        if not self.closing:
            with self.destination.loop.running():
                self.context.run(self.protocol.data_received, data)

    def write(self, data):
        self.wire.send(data)

    def is_closing(self):
        return self.closing

    def close(self):
        """What has been sent still arrives."""
        self._lose()
        self.wire._carry("up", self.wire.cut)

    def abort(self):
        self._lose()
        self.wire.cut()

    def _lose(self):
        if not self.closing:
            self.closing = True
            del self.destination.links[self]
            self.destination.loop.call_soon(self.protocol.connection_lost, None)
