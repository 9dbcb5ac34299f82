"""The connections, as the hub sees them, and what is waiting to be written to each."""

from collections import Counter
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from war_protocol.messages import TO_SERVER
from war_protocol.reasons import Reason
from war_protocol.wire import MAX_REQUEST, Reader, encode
from war_server.origin import Allowances, Origin, is_loopback
from war_server.settings import CHAT_RATE, CODE_MISS_RATE_OF_PLAYER, MESSAGE_RATE_EACH, TICKS_PER_SECOND
from war_server.table.commands import Connection
from war_server.table.table import Table
from war_shell.allowance import Allowance

Writer = Callable[[bytes], None]


class Link(Protocol):
    """Where a peer's bytes go. No call may block, or call back into the hub."""

    write: Writer

    def make_room(self, size: int) -> None:
        """Let this much be queued on top of the usual limit, for one large frame."""

    def hang_up(self) -> None: ...


class Peer:
    """One client's connection."""

    __slots__ = (
        "away", "closed", "greeted", "id", "key", "leaving", "link", "listing", "messages", "no_room", "origin",
        "queued", "reader", "silent", "table", "writers",
    )  # fmt: skip
    origin: Origin
    messages: Allowance
    """What it may send before it draws on its address's allowance, which a neighbour may have used up."""

    def __init__(self, connection: Connection, link: Link) -> None:
        self.id, self.link = connection, link
        self.reader = Reader(TO_SERVER, MAX_REQUEST)
        self.greeted = self.closed = False
        self.no_room: Reason | None = None  # why it will be refused, unless its `hello` shows that it is the host's
        self.away = False  # it has said that its person is not looking
        self.queued = False  # its unread messages are waiting for their turn
        self.leaving = False  # they are waiting until its `leave` can be answered
        self.key: bytes | None = None  # from its latest `join`, by which a client's second try is known
        self.silent = 0  # whole seconds without a word
        self.listing: bytes | None = None  # the list of tables last sent, while it is in the lobby
        self.table: Table | None = None
        self.writers: list[Writer] = []  # of everyone at that table, for its fast path

    @property
    def address(self) -> str:
        return self.origin.address

    @property
    def is_browsing(self) -> bool:
        return self.listing is not None


class Peers:
    """All the connections, and the addresses that they come from."""

    def __init__(self) -> None:
        self.by_id: dict[Connection, Peer] = {}
        self.by_key: dict[bytes | None, Peer] = {}
        self.origins: dict[str, Origin] = {}  # by address; on loopback each connection has its own, which is not here
        self.addresses: Counter[str] = Counter()
        self.chat = Allowances(CHAT_RATE)  # by player, or by address for guests
        self.code_misses = Allowances(CODE_MISS_RATE_OF_PLAYER)  # by player
        # Each tick visits one slot, so every peer is visited once a second and no tick takes long.
        self.slots: list[dict[Peer, None]] = [{} for _ in range(TICKS_PER_SECOND)]
        self._writers: dict[Table, list[Writer]] = {}
        self._outbox: dict[Peer, list[bytes]] = {}

    def add(self, peer: Peer, address: str, now: float) -> None:
        peer.origin = self.origins.get(address) or Origin(address, now)
        if not is_loopback(address):
            self.origins[address] = peer.origin
        peer.origin.connect()
        peer.messages = Allowance(MESSAGE_RATE_EACH, now)
        peer.messages.left = 0  # so that reconnecting gains nothing
        self.by_id[peer.id] = peer
        self.slots[peer.id % TICKS_PER_SECOND][peer] = None
        self.addresses[address] += 1

    def remove(self, peer: Peer) -> None:
        peer.reader.buffer.clear()  # now, and not whenever the garbage collector comes by
        peer.origin.disconnect()
        self.set_key(peer, None)
        del self.by_id[peer.id]
        del self.slots[peer.id % TICKS_PER_SECOND][peer]
        self.addresses[peer.address] -= 1
        if not self.addresses[peer.address]:
            del self.addresses[peer.address]

    def forget_allowances(self, now: float) -> None:
        """Drop the allowances that are full again, and so are no different from new ones."""
        self.chat.forget_full(now)
        self.code_misses.forget_full(now)
        self.origins = {address: each for address, each in self.origins.items() if not each.can_be_forgotten(now)}

    def set_key(self, peer: Peer, key: bytes | None) -> None:
        self.by_key.pop(peer.key, None)
        peer.key = key
        if key:
            self.by_key[key] = peer

    def arrive(self, peer: Peer, table: Table) -> None:
        peer.table = table
        peer.listing = None
        peer.writers = self._writers.setdefault(table, [])
        peer.writers.append(peer.link.write)
        peer.origin.enter(table.setup.id)

    def depart(self, peer: Peer, table: Table) -> None:
        if peer.table is not table:  # a bug at the table kept us from hearing that it had arrived
            return
        peer.writers.remove(peer.link.write)
        peer.origin.exit(table.setup.id)
        if not peer.writers:
            del self._writers[table]
        peer.table = None
        peer.writers = []

    def send(self, peer: Peer, message: Struct, bulky: bool = False) -> None:
        self.post(peer, encode(message), bulky)

    def post(self, peer: Peer, frames: bytes, bulky: bool = False) -> None:
        """Queue frames until `flush`. Bulky ones, such as a match's record, do not count against a slow reader."""
        if bulky and not peer.closed:
            peer.link.make_room(len(frames))
        self._outbox.setdefault(peer, []).append(frames)

    def flush(self) -> None:
        """Send each peer all that is queued for it in one write, so a reveal and its next question arrive together."""
        for peer, frames in self._outbox.items():
            if not peer.closed:
                peer.link.write(b"".join(frames))
        self._outbox.clear()
