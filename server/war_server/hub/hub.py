"""The whole server, without sockets. The shell reports connections, bytes and the passing of time; the hub writes."""

from collections.abc import Callable
from itertools import count

from war_protocol import host_commands
from war_protocol import messages as m
from war_protocol.errors import Refusal
from war_protocol.reasons import Reason
from war_protocol.wire import encode
from war_server.hub.archive import Archive
from war_server.hub.clock import RunningTime
from war_server.hub.committer import Background, Committer
from war_server.hub.director import Director
from war_server.hub.dispatcher import Dispatcher
from war_server.hub.host_handlers import HostHandlers, Reply
from war_server.hub.inbox import Inbox
from war_server.hub.message_handlers import MessageHandlers
from war_server.hub.noticeboard import Noticeboard
from war_server.hub.peers import Link, Peer
from war_server.hub.reception import Reception
from war_server.hub.scoring import record_match
from war_server.hub.turns import LONG_SLICE, SLICE
from war_server.lobby.matchmaking import Matchmaker
from war_server.lobby.records import Records
from war_server.origin import is_loopback
from war_server.settings import HELLO_TIME, TICKS_PER_SECOND, Settings
from war_server.storage.store import Store
from war_server.table.commands import Sleep
from war_server.table.effects import Decided
from war_server.table.state import Random
from war_server.table.table import Table

_PING = encode(m.Ping())
_FLIPS = {encode(m.Flip(n)): n for n in range(1, 4096)}
"""Nearly all that a server reads is one flip, so those are known by sight. Any other spelling is decoded as usual."""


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
        """`nudge` asks the shell to call `catch_up` once the input at hand has been dealt with.

        `today` gives the date, which decides nothing but what counts as today in the standings.
        """
        self.settings, self.now = settings, RunningTime(monotonic, start=store.latest_touch()).now
        self.dispatcher = dispatcher = Dispatcher(self.now, nudge, Records(store.records()))
        self.peers, self.directory = dispatcher.peers, dispatcher.directory
        self.committer = Committer(store, dispatcher, background)
        self.archive = Archive(self.committer, dispatcher, settings, random)
        matchmaker = Matchmaker(self.directory, settings, random)
        self.reception = Reception(dispatcher, random)
        self.director = Director(dispatcher, self.committer, matchmaker, today)
        self.board = Noticeboard(self.committer, self.director, today)
        self.host = HostHandlers(self.committer, self.reception, self.director, self.board)
        self.handlers = MessageHandlers(matchmaker, self.archive, self.host, settings)
        dispatcher.on_decided, dispatcher.on_finished = self._note_result, self._show_standings
        self.inbox = Inbox(dispatcher, self.handlers)
        self._ids = count(1)
        self.ticks = 0
        self.overloaded = False  # the shell says so

    # Connections

    def new_peer(self, link: Link) -> Peer:
        return Peer(next(self._ids), link)

    def connect(self, peer: Peer, address: str) -> None:
        peers, settings = self.peers, self.settings
        peers.add(peer, address, self.now())
        unlimited = settings.max_per_address is None and is_loopback(address)
        if len(peers.by_id) > settings.max_connections:
            self.dispatcher.hang_up(peer, Refusal(Reason.server_full))
        elif not unlimited and peers.addresses[address] > settings.share(settings.max_connections):
            self.dispatcher.hang_up(peer, Refusal(Reason.address_full))

    def disconnect(self, peer: Peer) -> None:
        if not peer.closed:
            peer.closed = True
            self.inbox.read_last_words(peer)
            self.dispatcher.disconnect(peer)
            self.dispatcher.finish_event()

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
            self.dispatcher.finish_event()

    # Time

    def tick(self) -> None:
        """Call this `TICKS_PER_SECOND` times a second."""
        for table_id in self.dispatcher.alarms.due(self.now()):
            if table := self.directory.tables.get(table_id):
                self.dispatcher.give_a_turn(table)
        for peer in list(self.peers.slots[self.ticks % TICKS_PER_SECOND]):
            self._visit(peer)
        self.director.tick()
        self.board.tick()
        if self._every(seconds=1) or not self.committer.failure:
            self.committer.commit()
        if self._every(seconds=30):
            self.peers.forget_origins(self.now())
        if self._every(seconds=3600):
            self.archive.expire()
        self.ticks = self.inbox.tick = self.ticks + 1
        self.dispatcher.finish_event()

    def _every(self, seconds: int) -> bool:
        return self.ticks % (seconds * TICKS_PER_SECOND) == 0

    def _visit(self, peer: Peer) -> None:
        peer.silent += 1
        if peer.silent > (m.SILENCE_LIMIT if peer.greeted else HELLO_TIME) and not peer.queued:
            self.dispatcher.hang_up(peer, Refusal(Reason.silence))
            return
        if peer.greeted and peer.silent > m.PING_AFTER and peer.silent % m.PING_AFTER == 1:
            self.peers.post(peer, _PING)
        if peer.listing is not None:
            self.handlers.show_tables(peer)
        if peer.told:
            self.board.tell(peer)

    def catch_up(self) -> None:
        """Give a turn to whatever is waiting for one, and store what is waiting for that."""
        self.dispatcher.turns.run(LONG_SLICE if self.overloaded else SLICE, after_each=self.dispatcher.finish_event)
        if not (self.committer.failure or self._has_better_to_do()):
            self.committer.commit()

    def _has_better_to_do(self) -> bool:
        """A sync costs as much for one table as for many. So while most have work for us, a few wait for the tick."""
        few = len(self.dispatcher.unsaved) < len(self.directory.tables) // 4
        return self.overloaded and few and self.now() - self.committer.last_begun < 1 / TICKS_PER_SECOND

    # Results

    def _note_result(self, table: Table, decided: Decided) -> None:
        record_match(self.reception.register, table, decided, self.director.today())
        self.director.note_result(table, decided)

    def _show_standings(self, table: Table) -> None:
        for connection in table.roster.audience:
            if (peer := self.peers.by_id[connection]).told:
                self.board.tell(peer)

    # The host

    def obey(self, command: host_commands.Command, reply: Reply) -> None:
        self.host.obey(command, reply)
        self.dispatcher.finish_event()

    def shut_down(self) -> None:
        """Have it stored exactly where every match stands, and say goodbye. Go on catching up until `stopped`."""
        for table in list(self.directory.tables.values()):
            self.dispatcher.tell(table, Sleep())
        for peer in list(self.peers.by_id.values()):
            self.dispatcher.hang_up(peer, Refusal(Reason.shutdown))
        self.committer.commit()

    @property
    def stopped(self) -> bool:
        """Whether all is saved, or else `committer.failure` says why not."""
        return self.committer.idle or (bool(self.committer.failure) and not self.committer.busy)
