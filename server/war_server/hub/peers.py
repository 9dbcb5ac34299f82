"""The connections, as the hub sees them, and what is waiting to be written to each."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from war_protocol.messages import TO_SERVER
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_server.allowance import Allowance
from war_server.settings import CHAT_RATE, MESSAGE_RATE, TICKS_PER_SECOND
from war_server.table.commands import Connection
from war_server.table.table import Table

Write = Callable[[bytes], None]


class Link(Protocol):
    """Where a peer's bytes go. No call may block, or call back into the hub."""

    write: Write

    def make_room(self, size: int) -> None:
        """Let this much be queued on top of the usual limit, for one large frame."""

    def hang_up(self) -> None: ...


class Peer:
    __slots__ = (
        "address", "chat", "closed", "greeted", "id", "key", "link", "listing", "messages", "reader", "silent", "table",
        "writers",
    )  # fmt: skip

    def __init__(self, connection: Connection, link: Link, now: float) -> None:
        self.id, self.link = connection, link
        self.address = ""
        self.reader = Reader(TO_SERVER, MAX_REQUEST)
        self.messages = Allowance(MESSAGE_RATE, now)
        self.chat = Allowance(CHAT_RATE, now)
        self.greeted = self.closed = False
        self.key: bytes | None = None
        self.silent = 0  # whole seconds without a word
        self.listing: bytes | None = None  # the list of tables last sent, while it is in the lobby
        self.table: Table | None = None
        self.writers: list[Write] = []  # of everyone at that table, for its fast path


class Peers:
    def __init__(self) -> None:
        self.by_id: dict[Connection, Peer] = {}
        self.by_key: dict[bytes | None, Peer] = {}
        self.addresses: Counter[str] = Counter()
        # Each tick visits one slot, so every peer is visited once a second and no tick takes long.
        self.slots: list[dict[Peer, None]] = [{} for _ in range(TICKS_PER_SECOND)]
        self._outbox: dict[Peer, list[bytes]] = {}

    def add(self, peer: Peer, address: str) -> None:
        peer.address = address
        self.by_id[peer.id] = peer
        self.slots[peer.id % TICKS_PER_SECOND][peer] = None
        self.addresses[address] += 1

    def remove(self, peer: Peer) -> None:
        peer.closed = True
        peer.reader.buffer.clear()  # now, and not whenever the garbage collector comes by
        self.set_key(peer, None)
        del self.by_id[peer.id]
        del self.slots[peer.id % TICKS_PER_SECOND][peer]
        self.addresses[peer.address] -= 1
        if not self.addresses[peer.address]:
            del self.addresses[peer.address]

    def set_key(self, peer: Peer, key: bytes | None) -> None:
        self.by_key.pop(peer.key, None)
        peer.key = key
        if key:
            self.by_key[key] = peer

    def send(self, peer: Peer, message: Struct) -> None:
        self.post(peer, encode(message))

    def post(self, peer: Peer, frames: bytes) -> None:
        self._outbox.setdefault(peer, []).append(frames)

    def flush(self) -> None:
        """All that one event has for a peer leaves in one write, so a reveal and its next question arrive together."""
        for peer, frames in self._outbox.items():
            peer.link.write(b"".join(frames))
        self._outbox.clear()
