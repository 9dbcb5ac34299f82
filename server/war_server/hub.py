"""The whole server, without sockets. The shell reports connections, bytes and the passing of time; the hub writes."""

import logging
from collections import Counter
from collections.abc import Callable
from typing import get_args

from war_game.errors import BadInput
from war_protocol import messages as m
from war_protocol.errors import Fatal, Refusal
from war_protocol.text import clean
from war_protocol.wire import encode
from war_server import seating
from war_server.agenda import Agenda
from war_server.lobby import Lobby
from war_server.peer import Link, Outbox, Peer
from war_server.requests import Requests
from war_server.saved import to_row
from war_server.settings import EXPIRE_AFTER, HELLO_TIME, MAX_STORED
from war_server.storage.store import Store, StoreError
from war_server.table import Table

log = logging.getLogger("war")

TICKS_PER_SECOND = 20
_FATAL = frozenset(get_args(Fatal))
_PING = encode(m.Ping())
_FLIPS = {encode(m.Flip(n)): n for n in range(1, 4096)}
"""Nearly all that a server reads is one flip, so those are known by sight. Any other spelling is decoded as usual."""


class Hub:
    def __init__(self, agenda: Agenda, store: Store) -> None:
        self.agenda, self.store = agenda, store
        self.lobby = Lobby(agenda, store)
        self.requests = Requests(self.lobby, self.hang_up)
        # Each tick visits one slot, so every peer is visited once a second and no tick takes long.
        self.slots: list[dict[Peer, None]] = [{} for _ in range(TICKS_PER_SECOND)]
        self.outbox = Outbox()
        self.addresses: Counter[str] = Counter()
        self.connections = self.arrivals = self.ticks = 0
        self.cannot_store = False

    # Connections

    def new_peer(self, link: Link) -> Peer:
        self.arrivals += 1
        return Peer(link, self.outbox, self.arrivals % TICKS_PER_SECOND, self.agenda.now())

    def connect(self, peer: Peer, address: str) -> None:
        peer.address = address
        self.slots[peer.slot][peer] = None
        self.addresses[address] += 1
        self.connections += 1
        settings = self.agenda.settings
        if self.connections > settings.max_connections or self.addresses[address] > settings.max_per_address:
            self.hang_up(peer, Refusal("server_full", "The server has no room for another connection."))

    def hang_up(self, peer: Peer, refusal: Refusal) -> None:
        peer.send(m.Error(refusal.code, clean(str(refusal))))
        self.outbox.flush()
        peer.link.hang_up()
        self.disconnect(peer)

    def disconnect(self, peer: Peer) -> None:
        if peer.closed:
            return
        peer.closed = True
        peer.reader.buffer.clear()  # now, and not whenever the garbage collector comes by
        del self.slots[peer.slot][peer]
        self.requests.forget_key(peer)
        self.connections -= 1
        self.addresses[peer.address] -= 1
        if not self.addresses[peer.address]:
            del self.addresses[peer.address]
        if table := peer.table:
            self.at(table, lambda: seating.drop(table, peer))

    def receive(self, peer: Peer, data: bytes) -> None:
        seat, table = peer.seat, peer.table
        try:
            n = _FLIPS.get(data)
            if n and seat and table and (play := table.play) and not peer.reader.buffer and play.flip_next(seat, n):
                peer.silent = 0
                if not self.outbox:
                    return
            elif not peer.closed:
                for frame in peer.reader.frames(data):
                    self._handle(peer, frame)
        except Refusal as refusal:
            self.hang_up(peer, refusal)
        except Exception:
            self._fail(peer.table or table)
            if not table:
                self.hang_up(peer, Refusal("bad_frame", "The server failed to handle that message."))
        self._settle()

    def _handle(self, peer: Peer, frame: bytes) -> None:
        table, advances = peer.table, None
        try:
            message = peer.reader.decode(frame)
            if not peer.greeted and not isinstance(message, m.Hello):
                raise Refusal("hello_first", "This is a War server. The first message must be 'hello'.")
            if message is None:
                raise Refusal("bad_message", "The server does not know that type of message.")
            peer.silent = 0
            advances = self.requests.handlers[type(message)](peer, message)
        except BadInput as error:
            peer.send(m.Error("bad_request", clean(str(error))))
        except Refusal as refusal:
            if refusal.code in _FATAL or not peer.greeted:
                raise
            peer.send(m.Error(refusal.code, clean(str(refusal))))
        if table := table or peer.table:
            table.review()
        self.lobby.update()
        if not advances and not peer.messages.spend(self.agenda.now()):
            raise Refusal("too_fast", "Too many messages that do not advance a match.")

    # Tables

    def at(self, table: Table, action: Callable[[], object]) -> None:
        """Do something at a table, then look at its clocks. A bug there ends that table alone."""
        try:
            action()
            table.review()
        except Exception:
            self._fail(table)
        self._settle()

    def _settle(self) -> None:
        self.lobby.update()
        self.outbox.flush()

    def _fail(self, table: Table | None) -> None:
        log.exception("%s met a bug. Please report this.", table or "The lobby")
        if table:
            table.retire("The server met a bug at this table, and had to close it.", close=True)

    def tick(self) -> None:
        """Call this `TICKS_PER_SECOND` times a second."""
        for table in self.agenda.due(self.lobby.tables):
            self.at(table, table.clocks.review)
        for peer in list(self.slots[self.ticks % TICKS_PER_SECOND]):
            peer.silent += 1
            if peer.silent > (m.SILENCE_LIMIT if peer.greeted else HELLO_TIME):
                self.hang_up(peer, Refusal("timeout", "The server has heard nothing from you for too long."))
            elif peer.greeted and peer.silent > m.PING_AFTER and peer.silent % m.PING_AFTER == 1:
                peer.post(_PING)
            if peer.listing is not None and not peer.closed:
                self.lobby.show(peer)
        if self.cannot_store and self.ticks % TICKS_PER_SECOND == 0:
            self._commit()
        if self.ticks % (3600 * TICKS_PER_SECOND) == 0:
            self._expire()
        self.outbox.flush()
        self.ticks += 1

    def catch_up(self) -> None:
        """Store what is waiting, in one commit for all tables, and give the tables that are far behind a turn."""
        if self.agenda.unsaved and not self.cannot_store:
            self._commit()
        unfinished, self.agenda.unfinished = self.agenda.unfinished, {}
        for table in unfinished:
            if table.play and not table.retired:
                self.at(table, table.play.advance)

    def _commit(self) -> None:
        tables = list(self.agenda.unsaved.values())
        rows = [to_row(table) for table in tables if not table.closed]
        try:
            self.store.commit(rows, [table.id for table in tables if table.closed], self.agenda.now())
        except StoreError as error:
            if not self.cannot_store:
                log.error("Cannot save: %s. Matches wait until saving works again.", error)
            self.cannot_store = True
            for table in tables:
                if not table.stalled:
                    table.stalled = True
                    table.tell(m.Error("storage", f"The server cannot save ({error}). The match waits until it can."))
            self.outbox.flush()
            return
        if self.cannot_store:
            log.info("Saving works again.")
        self.cannot_store = False
        self.agenda.unsaved.clear()
        for table in tables:
            table.stored()
        for table in tables:
            if not table.retired:
                self.at(table, table.carry_on)

    def _expire(self) -> None:
        self.lobby.forget_misses()
        now = self.agenda.now()
        try:
            stale = self.store.stale(now - EXPIRE_AFTER, MAX_STORED)
            awake = self.lobby.tables.keys() | self.agenda.unsaved.keys()
            self.store.commit([], [table_id for table_id in stale if table_id not in awake], now)
        except StoreError as error:
            log.error("Cannot clear away expired tables: %s.", error)

    def shut_down(self) -> None:
        """Store exactly where every match stands, and say goodbye."""
        for table in self.lobby.tables.values():
            table.retired = True
            if play := table.running:
                play.rest()
        self._commit()
        for peer in [peer for slot in self.slots for peer in slot]:
            peer.table = peer.seat = None
            self.hang_up(peer, Refusal("shutdown", "The server has stopped. Matches go on when it starts again."))
