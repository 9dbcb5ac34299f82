"""A queue for work that may take a while, so that no one address can keep the server to itself."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from war_server.hub.peers import Peer
from war_server.table.commands import Command, Tick
from war_server.table.table import Table

WORK_TIME = 0.001
"""Seconds of queued work between two looks at the sockets."""
WORK_TIME_WHEN_OVERLOADED = 0.01
"""The same while the server is overloaded, when each look at the sockets takes long too."""


class TableJob(NamedTuple):
    table: Table
    command: Command


Job = Peer | TableJob
"""A peer whose messages are waiting to be read, or a command for a table."""


class Turns:
    """The work that is waiting. Each address has a queue of its own, and the queues are served in rotation."""

    def __init__(self, now: Callable[[], float], nudge: Callable[[], None]) -> None:
        self._now, self._nudge = now, nudge
        self._queues: OrderedDict[object, deque[Job]] = OrderedDict()
        self._jobs = 0
        self._ticks_due: set[Table] = set()

    def add_peer(self, peer: Peer) -> None:
        if not peer.queued:
            peer.queued = True
            self._add(peer.origin, peer)

    def add_command(self, table: Table, command: Command) -> None:
        self._add(table.setup.owner, TableJob(table, command))

    def add_tick(self, table: Table) -> None:
        """Queue a `Tick` for the table, unless one is waiting already."""
        if table not in self._ticks_due:
            self._ticks_due.add(table)
            self.add_command(table, Tick())

    def _add(self, claimant: object, job: Job) -> None:
        self._queues.setdefault(claimant, deque()).append(job)
        self._jobs += 1
        self._nudge()

    def take(self, seconds: float) -> Iterator[Job]:
        """Give jobs for the caller to do, until that much time has gone on them or none of the present ones is left."""
        end = self._now() + seconds
        for _ in range(self._jobs):
            claimant, queue = self._queues.popitem(last=False)
            job = queue.popleft()
            self._jobs -= 1
            if queue:
                self._queues[claimant] = queue
            if isinstance(job, Peer):
                job.queued = False
            elif isinstance(job.command, Tick):
                self._ticks_due.remove(job.table)
            yield job
            if self._now() >= end:
                break
        if self._jobs:
            self._nudge()


class NotYet(Exception):
    """A message must wait for a write to finish. It has changed nothing, and is handled again at the next turn."""
