"""The whole server, without sockets. `net` reports connections, bytes and the passing of time, and the hub writes."""

import logging
from collections.abc import Callable
from itertools import count

from war_protocol import host_commands
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.limits import Limit
from war_protocol.reasons import Reason
from war_protocol.wire import encode
from war_server.club import commands as club_commands
from war_server.club.club import Club
from war_server.club.records import decode_rows
from war_server.club.state import ClubState
from war_server.hub.alarms import Alarms
from war_server.hub.archive import Archive
from war_server.hub.clock import RunningTime
from war_server.hub.committer import Background, Batch, Committer
from war_server.hub.inbox import Inbox
from war_server.hub.message_handlers import MessageHandlers
from war_server.hub.peers import Link, Peer, Peers
from war_server.hub.router import Router
from war_server.hub.seating import Seating
from war_server.hub.turns import WORK_TIME, WORK_TIME_WHEN_OVERLOADED, Turns
from war_server.lobby.directory import Directory
from war_server.origin import is_loopback
from war_server.settings import HELLO_TIME, HOST_CONNECTIONS, TICKS_PER_SECOND, Settings
from war_server.storage.store import Store
from war_server.table import commands as c
from war_server.table.state import Random

log = logging.getLogger("war")
_PING = encode(m.Ping())
_FLIPS = {encode(m.Flip(n)): n for n in range(1, 4096)}
"""The number of each flip, by its frame. Nearly all that a server reads is one flip, so these are not decoded."""


class Hub:
    def __init__(
        self,
        settings: Settings,
        store: Store,
        monotonic: Callable[[], float],
        random: Random,
        nudge: Callable[[], None],
        background: Background,
        today: Callable[[], str],
    ) -> None:
        """`nudge` asks for `catch_up` to be called once the input at hand has been dealt with."""
        self.settings = settings
        self.now = now = RunningTime(monotonic, start=store.latest_touch()).now
        self.peers = peers = Peers()
        self.directory = directory = Directory()
        self.alarms = Alarms()
        self.turns = Turns(now, nudge)
        self.committer = Committer(store, background, nudge)
        records, warnings = decode_rows(store.records())
        for warning in warnings:
            log.warning("%s", warning)
        self.archive = archive = Archive(store, self.committer, directory, settings, random, now)
        club = ClubState(
            records,
            directory.tables,
            peers.by_id,
            settings,
            random,
            today,
            now(),
            archive.abandoned,
            archive.stored_table,
            directory.last_match_of,
        )
        self.club = Club(club)
        self.router = router = Router(now, peers, directory, self.club, self.committer, self.alarms, self.turns)
        seating = Seating(router, peers, directory, self.archive, club, settings, random, now)
        self.handlers = MessageHandlers(router, seating, peers, directory, club, settings, store.server_id, now)
        self.inbox = Inbox(self.handlers, router, self.turns, now)
        self._ids = count(1)
        self.ticks = 0
        self.overloaded = False  # `net` sets this while the server is using nearly a whole core

    # Connections

    def new_peer(self, link: Link) -> Peer:
        return Peer(next(self._ids), link)

    def connect(self, peer: Peer, address: str, is_from_own_address: bool = False) -> None:
        """Take in a connection, or refuse it. With no room, a local one waits to show that it is the host's."""
        self.peers.add(peer, address, self.now())
        peer.no_room = self._lack_of_room(address)
        is_local = is_from_own_address or is_loopback(address)
        may_be_the_host = is_local and len(self.peers.by_id) <= self.settings.max_connections + HOST_CONNECTIONS
        if peer.no_room and not may_be_the_host:
            self.router.hang_up(peer, Refusal(peer.no_room))

    def _lack_of_room(self, address: str) -> Reason | None:
        """Why there is no room for the connection that has just come from this address, if there is none."""
        peers, settings = self.peers, self.settings
        unlimited = settings.max_per_address is None and is_loopback(address)
        if len(peers.by_id) > settings.max_connections:
            return Reason.server_full
        if not unlimited and peers.addresses[address] > settings.share(settings.max_connections):
            return Reason.address_full
        return None

    def note_slow_reader(self, peer: Peer) -> None:
        self.router.note_limit(peer, Limit.slow_reader)
        self.router.finish_event()

    def disconnect(self, peer: Peer) -> None:
        if not peer.closed:
            peer.closed = True
            self.inbox.read_last_words(peer)
            self.router.disconnect(peer)
            self.router.finish_event()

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
        if not peer.closed:
            self.inbox.receive(peer, data)
            self.router.finish_event()

    # Time

    def tick(self) -> None:
        """Call this `TICKS_PER_SECOND` times a second."""
        for table_id in self.alarms.due(self.now()):
            if table := self.directory.tables.get(table_id):
                self.turns.add_tick(table)
        visited = list(self.peers.slots[self.ticks % TICKS_PER_SECOND])
        for peer in visited:
            self._visit(peer)
        if visited:
            self.router.tell_club(club_commands.Refresh([peer.id for peer in visited]))
        if self._every(seconds=1):
            self.router.tell_club(club_commands.Sweep())
        if self.club.needs_ticks:
            self.router.tell_club(club_commands.Tick())
        if self._every(seconds=1) or not self.committer.failure:
            self._commit()
        if self._every(seconds=30):
            self.peers.forget_allowances(self.now())
        if self._every(seconds=3600):
            self.archive.expire()
        self.ticks = self.inbox.tick = self.ticks + 1
        self.router.finish_event()

    def _every(self, seconds: int) -> bool:
        return self.ticks % (seconds * TICKS_PER_SECOND) == 0

    def _visit(self, peer: Peer) -> None:
        """What is done for each peer once a second: the heartbeat, and the list of tables."""
        peer.silent += 1
        if peer.silent > (m.SILENCE_LIMIT if peer.greeted else HELLO_TIME) and not peer.queued:
            self.router.hang_up(peer, Refusal(Reason.silence))
            return
        if peer.greeted and peer.silent > m.PING_AFTER and peer.silent % m.PING_AFTER == 1:
            self.peers.post(peer, _PING)
        if peer.is_browsing:
            self.handlers.show_tables(peer)

    def catch_up(self) -> None:
        """Do some of the work that is waiting for its turn, and store what is waiting for that."""
        for job in self.turns.take(WORK_TIME_WHEN_OVERLOADED if self.overloaded else WORK_TIME):
            if isinstance(job, Peer):
                self.inbox.take_turn(job)
            else:
                if isinstance(job.command, c.Stored):
                    self.committer.note_answered(job.table.setup.id)
                self.router.tell(job.table, job.command)
            self.router.finish_event()
        if not (self.committer.failure or self._should_gather_writes()):
            self._commit()

    # The store

    def _should_gather_writes(self) -> bool:
        """Whether to put off a commit until the next tick, because we are overloaded and few tables want one.

        A commit costs about as much for one table as for many.
        """
        few = len(self.committer.next_batch.writes) < len(self.directory.tables) // 4
        return self.overloaded and few and self.now() - self.committer.last_begun < 1 / TICKS_PER_SECOND

    def _commit(self) -> None:
        self.committer.commit(self.now(), then=self._answer_writes)

    def _answer_writes(self, batch: Batch) -> None:
        failure = self.committer.failure
        for write in batch.writes.values():
            if write.table:
                self.turns.add_command(write.table, c.StoreFailed(failure) if failure else c.Stored())
        if batch.club_save and failure:
            self.tell_club(club_commands.SaveFailed(batch.club_save, failure))
        elif batch.club_save:
            self.tell_club(club_commands.Saved(batch.club_save))

    # The host

    def obey(self, command: host_commands.Command, reply: club_commands.Reply) -> None:
        self.tell_club(club_commands.Order(command, reply))

    def tell_club(self, command: club_commands.Command) -> None:
        self.router.tell_club(command)
        self.router.finish_event()

    def shut_down(self) -> None:
        """Store exactly where every match stands, and say goodbye. Go on calling `catch_up` until `stopped`."""
        for table in list(self.directory.tables.values()):
            self.router.tell(table, c.Sleep())
        for peer in list(self.peers.by_id.values()):
            self.router.hang_up(peer, Refusal(Reason.shutdown))
        self._commit()

    @property
    def stopped(self) -> bool:
        """Whether all is saved, or else cannot be, in which case `committer.failure` says why."""
        return self.committer.idle or (bool(self.committer.failure) and not self.committer.busy)
