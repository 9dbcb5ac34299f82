"""Work that may take a while waits here, so that nobody can keep the server to themselves."""

from collections import OrderedDict, deque
from collections.abc import Callable

Job = Callable[[], object]
SLICE, LONG_SLICE = 0.001, 0.01
"""Seconds of jobs between two looks at the sockets. The long one is for when each look takes long too."""


class Turns:
    """A queue for each claimant, served in rotation. A job should be short, and add itself again if there is more."""

    def __init__(self, now: Callable[[], float], nudge: Callable[[], None]) -> None:
        self._now, self._nudge = now, nudge
        self._queues: OrderedDict[object, deque[Job]] = OrderedDict()
        self._jobs = 0

    def add(self, claimant: object, job: Job) -> None:
        self._queues.setdefault(claimant, deque()).append(job)
        self._jobs += 1
        self._nudge()

    def run(self, seconds: float, after_each: Job) -> None:
        end = self._now() + seconds
        for _ in range(self._jobs):
            claimant, queue = self._queues.popitem(last=False)
            job = queue.popleft()
            self._jobs -= 1
            if queue:
                self._queues[claimant] = queue
            job()
            after_each()
            if self._now() >= end:
                break
        if self._jobs:
            self._nudge()


class NotYet(Exception):
    """A message needs more work than one turn allows. It has changed nothing, and is handled again at the next."""
