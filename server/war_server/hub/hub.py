"""The whole server, without sockets. The shell reports connections, bytes and the passing of time; the hub writes."""

import logging
from collections.abc import Callable
from itertools import count
from typing import get_args

from war_game.errors import BadInput
from war_protocol import host_commands
from war_protocol import messages as m
from war_protocol.errors import Fatal, Refusal
from war_protocol.text import clean
from war_protocol.wire import encode
from war_server.hub import host_handlers
from war_server.hub.dispatcher import Dispatcher
from war_server.hub.message_handlers import MessageHandlers
from war_server.hub.peers import Link, Peer
from war_server.hub.persistence import Persistence
from war_server.lobby.matchmaking import Matchmaker
from war_server.settings import HELLO_TIME, TICKS_PER_SECOND, Settings
from war_server.storage.store import Store
from war_server.table.commands import Sleep, Tick
from war_server.table.state import Random

log = logging.getLogger("war")

_FATAL = frozenset(get_args(Fatal))
_PING = encode(m.Ping())
_FLIPS = {encode(m.Flip(n)): n for n in range(1, 4096)}
"""Nearly all that a server reads is one flip, so those are known by sight. Any other spelling is decoded as usual."""
_STOPPED = "The server has stopped. Matches go on when it starts again."


class Hub:
    def __init__(
        self, settings: Settings, store: Store, now: Callable[[], float], random: Random, nudge: Callable[[], None]
    ) -> None:
        """`nudge` asks the shell to call `catch_up` once the input at hand has been dealt with."""
        self.settings, self.now = settings, now
        self.dispatcher = dispatcher = Dispatcher(now, nudge)
        self.peers, self.directory = dispatcher.peers, dispatcher.directory
        self.matchmaker = Matchmaker(self.directory, settings, random)
        self.persistence = Persistence(store, dispatcher, settings, random)
        self.handlers = MessageHandlers(dispatcher, self.matchmaker, self.persistence, settings)
        self._ids = count(1)
        self.ticks = 0

    def _finish_event(self) -> None:
        self.dispatcher.merge_twins()
        self.peers.flush()

    # Connections

    def new_peer(self, link: Link) -> Peer:
        return Peer(next(self._ids), link, self.now())

    def connect(self, peer: Peer, address: str) -> None:
        peers, settings = self.peers, self.settings
        peers.add(peer, address)
        if len(peers.by_id) > settings.max_connections or peers.addresses[address] > settings.max_per_address:
            self.dispatcher.hang_up(peer, Refusal("server_full", "The server has no room for another connection."))

    def disconnect(self, peer: Peer) -> None:
        self.dispatcher.disconnect(peer)
        self._finish_event()

    def receive(self, peer: Peer, data: bytes) -> None:
        n, table = _FLIPS.get(data), peer.table
        if n and table and (fast_path := table.fast_path) and not peer.reader.buffer:
            frame = fast_path.flip(peer.id, n)
            if frame is not None:
                peer.silent = 0
                if frame:
                    for write in peer.writers:
                        write(frame)
                return
        try:
            for body in () if peer.closed else peer.reader.frames(data):
                self._handle(peer, body)
        except Refusal as refusal:
            self.dispatcher.hang_up(peer, refusal)
        except Exception:
            log.exception("The lobby met a bug. Please report this.")
            self.dispatcher.hang_up(peer, Refusal("bad_frame", "The server failed to handle that message."))
        self._finish_event()

    def _handle(self, peer: Peer, body: bytes) -> None:
        advanced = False
        try:
            message = peer.reader.decode(body)
            if not peer.greeted and not isinstance(message, m.Hello):
                raise Refusal("hello_first", "This is a War server. The first message must be 'hello'.")
            if message is None:
                raise Refusal("bad_message", "The server does not know that type of message.")
            peer.silent = 0
            advanced = self.handlers.handle(peer, message)
        except BadInput as error:
            self.peers.send(peer, m.Error("bad_request", clean(str(error))))
        except Refusal as refusal:
            if refusal.code in _FATAL or not peer.greeted:
                raise
            self.peers.send(peer, m.Error(refusal.code, clean(str(refusal))))
        self.dispatcher.merge_twins()
        if not advanced and not peer.messages.spend(self.now()):
            raise Refusal("too_fast", "Too many messages that do not advance a match.")

    # Time

    def tick(self) -> None:
        """Call this `TICKS_PER_SECOND` times a second."""
        for table_id in self.dispatcher.alarms.due(self.now()):
            if table := self.directory.tables.get(table_id):
                self.dispatcher.tell(table, Tick())
        for peer in list(self.peers.slots[self.ticks % TICKS_PER_SECOND]):
            self._visit(peer)
        if self.persistence.failing and self.ticks % TICKS_PER_SECOND == 0:
            self.persistence.commit()
        if self.ticks % (3600 * TICKS_PER_SECOND) == 0:
            self.matchmaker.forget_misses(self.now())
            self.persistence.expire()
        self.ticks += 1
        self._finish_event()

    def _visit(self, peer: Peer) -> None:
        peer.silent += 1
        if peer.silent > (m.SILENCE_LIMIT if peer.greeted else HELLO_TIME):
            self.dispatcher.hang_up(peer, Refusal("timeout", "The server has heard nothing from you for too long."))
            return
        if peer.greeted and peer.silent > m.PING_AFTER and peer.silent % m.PING_AFTER == 1:
            self.peers.post(peer, _PING)
        if peer.listing is not None:
            self.handlers.show_tables(peer)

    def catch_up(self) -> None:
        """Store what is waiting, in one commit for all tables, and give the tables that are behind a turn."""
        dispatcher = self.dispatcher
        behind, dispatcher.behind = dispatcher.behind, {}
        if dispatcher.unsaved and not self.persistence.failing:
            self.persistence.commit()
        for table in behind:
            dispatcher.tell(table, Tick())
            self._finish_event()
        self._finish_event()

    # The host

    def obey(self, command: host_commands.Command) -> host_commands.Answer:
        answer = host_handlers.obey(self.dispatcher, command)
        self._finish_event()
        return answer

    def shut_down(self) -> None:
        """Store exactly where every match stands, and say goodbye."""
        for table in list(self.directory.tables.values()):
            self.dispatcher.tell(table, Sleep())
        while self.dispatcher.unsaved:
            self.persistence.commit()
            if self.persistence.failing:
                break
        for peer in list(self.peers.by_id.values()):
            self.dispatcher.hang_up(peer, Refusal("shutdown", _STOPPED))
