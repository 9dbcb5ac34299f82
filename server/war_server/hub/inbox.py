"""Reading each peer's messages in order, at once if they are cheap and otherwise in turn, and limiting their rate."""

import logging
from functools import partial
from typing import get_args

from war_game.errors import BadInput
from war_protocol import club
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Fatal, Reason
from war_protocol.text import clean
from war_server.hub.dispatcher import Dispatcher
from war_server.hub.message_handlers import MessageHandlers
from war_server.hub.peers import Peer
from war_server.hub.turns import NotYet
from war_server.settings import MAX_UNREAD
from war_server.storage.store import StoreError

log = logging.getLogger("war")

AT_ONCE, AT_ONCE_EACH_TICK = 3, 32
"""The most cheap messages that are handled out of turn: from one read, and from one origin in one tick."""
TURN = 0.001
"""Seconds, after which a peer's next message waits for its next turn."""
_COSTLY = (m.Join, m.Resume, m.Watch, m.Browse, m.Change, m.Host, club.Identify, club.Follow)
_HEARTBEATS = (m.Ping, m.Pong)
_FATAL = frozenset(get_args(Fatal))


class Inbox:
    def __init__(self, dispatcher: Dispatcher, handlers: MessageHandlers) -> None:
        self.dispatcher, self.handlers, self.peers = dispatcher, handlers, dispatcher.peers
        self.tick = 0
        dispatcher.on_left = self._confirm_leave

    def receive(self, peer: Peer, data: bytes) -> None:
        if len(peer.reader.buffer) + len(data) > MAX_UNREAD:
            self.dispatcher.hang_up(peer, Refusal(Reason.too_many_unread))
        elif peer.queued or peer.leaving:
            peer.reader.buffer += data
        else:
            self._read(peer, data, turn_ends=None)

    def read_last_words(self, peer: Peer) -> None:
        """A client may say `leave` and close at once, before its turn has come."""
        if peer.queued and peer.table:
            peer.queued = False
            self._read(peer, b"", turn_ends=None)

    def _confirm_leave(self, peer: Peer) -> None:
        if peer.leaving:
            peer.leaving = False
            self.peers.send(peer, m.Left())
            if peer.reader.buffer:
                self._queue(peer)

    def _queue(self, peer: Peer) -> None:
        if not peer.queued:
            peer.queued = True
            self.dispatcher.turns.add(peer.origin, partial(self._take_turn, peer))

    def _take_turn(self, peer: Peer) -> None:
        peer.queued = False
        if not peer.closed:
            self._read(peer, b"", self.dispatcher.now() + TURN)

    def _read(self, peer: Peer, data: bytes, turn_ends: float | None) -> None:
        """Without `turn_ends`, this is out of turn."""
        try:
            for count, body in enumerate(peer.reader.frames(data)):
                if turn_ends is None:
                    over = count >= AT_ONCE or (peer.origin.serve(self.tick) > AT_ONCE_EACH_TICK and not peer.closed)
                else:
                    over = count > 0 and self.dispatcher.now() >= turn_ends
                if over or not self._handle(peer, body, in_turn=turn_ends is not None):
                    peer.reader.put_back(body)
                    self._queue(peer)
                if peer.queued or peer.leaving:
                    return
        except Refusal as refusal:
            self.dispatcher.hang_up(peer, refusal)
        except Exception:
            log.exception("The lobby met a bug. Please report this.")
            self.dispatcher.hang_up(peer, Refusal(Reason.server_bug))

    def _handle(self, peer: Peer, body: bytes, in_turn: bool) -> bool:
        """Return False if the message has to wait. Raises Refusal if the connection must close."""
        free = False
        try:
            message = peer.reader.decode(body)
            if not peer.greeted and not isinstance(message, m.Hello):
                raise Refusal(Reason.hello_first)
            if message is None:
                raise Refusal(Reason.unknown_type)
            if not in_turn and isinstance(message, _COSTLY):
                return False
            needed = not peer.greeted or (peer.silent > 0 and isinstance(message, _HEARTBEATS))
            free = self.handlers.handle(peer, message) or needed
        except NotYet:
            return False
        except StoreError as error:
            self.peers.send(peer, m.Error("storage", f"The server cannot read its saved matches: {error}."))
        except BadInput as error:
            self.peers.send(peer, m.Error("bad_request", clean(str(error))))
        except Refusal as refusal:
            if refusal.code in _FATAL or not peer.greeted:
                raise
            self.peers.send(peer, m.Error.of(refusal))
        peer.silent = 0
        if not free and not peer.origin.messages.spend(self.dispatcher.now()):
            raise Refusal(Reason.too_many_messages)
        if in_turn:
            self.dispatcher.finish_event()
        return True
