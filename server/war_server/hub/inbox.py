"""Reading each peer's messages in order, and limiting their rate.

A cheap message is handled as soon as it comes. A costly one, or one of a flood, waits for its peer's turn.
"""

import logging
from collections.abc import Callable
from typing import get_args

from war_game.errors import BadInput
from war_protocol import club
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Fatal, Reason
from war_server.hub.message_handlers import MessageHandlers
from war_server.hub.peers import Peer
from war_server.hub.router import Router
from war_server.hub.turns import NotYet, Turns
from war_server.settings import MAX_UNREAD
from war_server.storage.store import StoreError

log = logging.getLogger("war")

AT_ONCE = 3
"""The most messages from one read that are handled without waiting for a turn."""
AT_ONCE_EACH_TICK = 32
"""The same, from one address in one tick."""
TURN_TIME = 0.001
"""Seconds that a peer's turn lasts. Its next message then waits for another."""
_COSTLY = frozenset([m.Join, m.Resume, m.Watch, m.Browse, m.Change, m.Host, *get_args(club.ToClub)])
_HEARTBEATS = (m.Ping, m.Pong)
_FATAL = frozenset(get_args(Fatal))


class Inbox:
    def __init__(self, handlers: MessageHandlers, router: Router, turns: Turns, now: Callable[[], float]) -> None:
        self._handlers, self._router, self._turns, self._now = handlers, router, turns, now
        self.tick = 0  # the hub's count of ticks

    def receive(self, peer: Peer, data: bytes) -> None:
        if len(peer.reader.buffer) + len(data) > MAX_UNREAD:
            self._router.hang_up(peer, Refusal(Reason.too_many_unread))
        elif peer.queued or peer.leaving:
            peer.reader.buffer += data
        else:
            self._read(peer, data, turn_ends=None)

    def take_turn(self, peer: Peer) -> None:
        if not peer.closed:
            self._read(peer, b"", self._now() + TURN_TIME)

    def read_last_words(self, peer: Peer) -> None:
        """Handle what a closed connection had waiting, since a client may say `leave` and close at once."""
        if peer.queued and peer.table:
            peer.queued = False
            self._read(peer, b"", turn_ends=None)

    def _read(self, peer: Peer, data: bytes, turn_ends: float | None) -> None:
        """Handle messages until one has to wait. `turn_ends` is None if it is not this peer's turn."""
        try:
            for count, body in enumerate(peer.reader.frames(data)):
                if self._has_had_enough(peer, count, turn_ends) or not self._handle(peer, body, turn_ends is not None):
                    peer.reader.put_back(body)
                    self._turns.add_peer(peer)
                if peer.queued or peer.leaving:
                    return
        except Refusal as refusal:
            self._router.hang_up(peer, refusal)
        except Exception:
            log.exception("The lobby met a bug. Please report this.")
            self._router.hang_up(peer, Refusal(Reason.server_bug))

    def _has_had_enough(self, peer: Peer, handled: int, turn_ends: float | None) -> bool:
        if turn_ends is not None:
            return handled > 0 and self._now() >= turn_ends
        return handled >= AT_ONCE or (peer.origin.serve(self.tick) > AT_ONCE_EACH_TICK and not peer.closed)

    def _handle(self, peer: Peer, body: bytes, in_turn: bool) -> bool:
        """Handle one message, or return False if it has to wait. Raises Refusal if the connection must close."""
        free = False  # of the rate limit
        try:
            message = peer.reader.decode(body)
            if not peer.greeted and not isinstance(message, m.Hello):
                raise Refusal(Reason.hello_first)
            if message is None:
                raise Refusal(Reason.unknown_type)
            if not in_turn and type(message) in _COSTLY:
                return False
            needed = not peer.greeted or (peer.silent > 0 and isinstance(message, _HEARTBEATS))
            free = self._handlers.handle(peer, message) or needed
        except NotYet:
            return False
        except StoreError as error:
            self._router.refuse(peer, Refusal(Reason.cannot_read, cause=str(error)))
        except BadInput as error:
            self._router.refuse(peer, Refusal(Reason.bad_input, detail=str(error)))
        except Refusal as refusal:
            if refusal.code in _FATAL or not peer.greeted:
                raise
            self._router.refuse(peer, refusal)
        peer.silent = 0
        if not (free or peer.messages.spend(self._now()) or peer.origin.messages.spend(self._now())):
            raise Refusal(Reason.too_many_messages)
        if in_turn:
            self._router.finish_event()
        return True
